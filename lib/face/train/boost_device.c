/* The search for the best node on a device. The codes stay there through a stage. If they do not
 * fit, each search goes through the features in pieces, and computes their codes again. */
#include <stdlib.h>

#include "face/train/boost_backend.h"
#include "sched/sched.h"

extern const unsigned char boost_cl[];

enum {
    HISTOGRAM_BYTES = sizeof(int32_t) * 2 * BOOST_CODES * BOOST_FEATURES,
    SCRATCH_BYTES = 4 << 20, /* For histograms that are not in local memory. */
};

typedef struct device_state {
    sched scheduler;
    rt_stream *stream;
    sched_kernel code;
    sched_tiled search;
    rt_buffer *features, *sums, *norms, *codes, *entries, *scores;

    const boost_problem *problem;
    uint32_t blocks;
    uint32_t strands;
    uint32_t piece_strands;
    size_t search_groups;
    rt_arg tile;
} device_state;

static clml_status create(clml_context *context, clml_cascade_kind kind, void **out,
                          clml_error *error)
{
    device_state *d = *out = calloc(1, sizeof *d);
    if (!d) {
        return FAIL_MEMORY(error, "a booster");
    }
    const sched *scheduler = &d->scheduler;
    TRY(sched_init(&d->scheduler, rt_context_device(context), "face", error));
    TRY(rt_stream_create(scheduler->device, &d->stream, error));
    const rt_program program = {"boosting", (const char *)boost_cl,
                                kind == CLML_CASCADE_LBP ? "-DBOOST_LBP=1" : "-DBOOST_LBP=0"};
    /* One shape and one tile for both kernels make them one program. */
    const sched_shape shape =
        sched_choose(scheduler, (sched_work){.parts = BOOST_CODES, .needs_group = true});
    d->search.tile = sched_plan_memory(scheduler, HISTOGRAM_BYTES, 0);
    TRY(sched_build(scheduler, &program, "boost_code", shape, &d->search.tile, &d->code, error));
    return sched_tiled_build(scheduler, &program, "boost_search", shape, &d->search, error);
}

static void release_buffers(device_state *d)
{
    rt_buffer **buffers[] = {&d->features, &d->sums, &d->norms, &d->codes, &d->entries, &d->scores};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        g_clear_pointer(buffers[i], rt_buffer_release);
    }
}

static void destroy(void *state)
{
    device_state *d = state;
    rt_stream_destroy(d->stream);
    release_buffers(d);
    rt_kernel_destroy(d->code.kernel);
    sched_tiled_destroy(&d->search);
    free(d);
}

static clml_status enqueue_codes(device_state *d, uint32_t first, uint32_t strands,
                                 clml_error *error)
{
    const uint32_t cells = d->problem->cell_count;
    const size_t tasks = (size_t)strands * d->blocks;
    const rt_arg args[] = {RT_REPLICATED(d->features), RT_VALUE(first),     RT_VALUE(strands),
                           RT_REPLICATED(d->sums),     RT_VALUE(cells),     RT_REPLICATED(d->norms),
                           RT_VALUE(d->blocks),        RT_PRIVATE(d->codes)};
    return sched_enqueue(d->stream, &d->code, "face.boost_code", tasks, tasks, args, COUNT_OF(args),
                         error);
}

/* Reserves all but the codes. */
static clml_status upload_problem(device_state *d, clml_error *error)
{
    const boost_problem *p = d->problem;
    rt_device *device = d->scheduler.device;
    const size_t samples = p->block_count * BOOST_BLOCK;
    const size_t features = (size_t)d->strands * BOOST_FEATURES;
    TRY(rt_upload_table(d->stream, &d->sums, p->sums, samples * p->cell_count * sizeof *p->sums,
                        "the samples' integral images", error));
    TRY(rt_upload_table(d->stream, &d->norms, p->norms, samples * sizeof *p->norms,
                        "the samples' norms", error));
    TRY(rt_upload_table(d->stream, &d->features, p->features, features * sizeof *p->features,
                        "the features", error));
    TRY(rt_buffer_reserve(device, &d->entries, samples * sizeof(boost_entry),
                          "the samples' weights", error));
    TRY(rt_buffer_reserve(device, &d->scores, features * sizeof(float), "the features' scores",
                          error));
    const sched_tile *tile = &d->search.tile;
    const size_t resident = sched_kernel_groups(&d->scheduler, &d->search.kernel, d->strands);
    const size_t scratch = size_min(SCRATCH_BYTES, rt_device_free_bytes(device) / 4);
    d->search_groups = tile->is_cached ? d->strands : sched_groups_within(tile, scratch, resident);
    return sched_tiled_arg(&d->scheduler, &d->search, d->search_groups, &d->tile, error);
}

static clml_status load(void *state, const boost_problem *problem, clml_error *error)
{
    device_state *d = state;
    rt_device *device = d->scheduler.device;
    release_buffers(d);
    d->problem = problem;
    d->blocks = problem->block_count;
    d->strands = size_div_up(problem->feature_count, BOOST_FEATURES);
    TRY(upload_problem(d, error));

    /* The codes leave half of the free memory to the search for negatives. */
    const size_t strand_bytes = problem->block_count * BOOST_BLOCK * BOOST_FEATURES;
    rt_device_probe_free_bytes(device, 2 * strand_bytes * d->strands);
    const size_t room = size_min(rt_device_free_bytes(device) / 2, d->scheduler.buffer_bytes);
    d->piece_strands = size_min(size_max(room / strand_bytes, 1), d->strands);
    TRY(rt_buffer_reserve(device, &d->codes, d->piece_strands * strand_bytes, "the features' codes",
                          error));
    if (d->piece_strands < d->strands) {
        return CLML_OK;
    }
    return rt_finish_or_abandon(d->stream, enqueue_codes(d, 0, d->strands, error), error);
}

static clml_status enqueue_search(device_state *d, const boost_list *list, float *scores,
                                  clml_error *error)
{
    TRY(rt_upload(d->stream, d->entries, 0, list->entries, list->count * sizeof(boost_entry),
                  error));
    for (uint32_t first = 0; first < d->strands; first += d->piece_strands) {
        const uint32_t strands = size_min(d->piece_strands, d->strands - first);
        if (strands < d->strands) {
            TRY(enqueue_codes(d, first, strands, error));
        }
        const rt_arg args[] = {RT_REPLICATED(d->codes),
                               RT_VALUE(first),
                               RT_VALUE(strands),
                               RT_VALUE(d->blocks),
                               RT_REPLICATED(d->entries),
                               RT_VALUE(list->positive_count),
                               RT_VALUE(list->count),
                               RT_PRIVATE(d->scores),
                               RT_VALUE(d->search.tile.bytes),
                               d->tile};
        TRY(sched_enqueue(d->stream, &d->search.kernel, "face.boost_search", strands,
                          size_min(strands, d->search_groups), args, COUNT_OF(args), error));
    }
    return rt_download(d->stream, d->scores, 0, scores, d->problem->feature_count * sizeof *scores,
                       error);
}

static clml_status search(void *state, const boost_list *list, float *scores, clml_error *error)
{
    device_state *d = state;
    return rt_finish_or_abandon(d->stream, enqueue_search(d, list, scores, error), error);
}

const boost_backend BOOST_DEVICE = {create, destroy, load, search};
