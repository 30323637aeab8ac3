/* The dense sampler on OpenCL devices: the host side of kernels/lda/lda_dense.cl. */
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "lda/device/dense_plan.h"
#include "lda/device/device.h"

extern const unsigned char lda_dense_cl[];

static const char PURPOSE[] = "the corpus and its counts";

enum {
    OPERATIONS_PER_TOPIC = 8
};

typedef struct dense_worker {
    sched_kernel sweep;
    sched_kernel apply;
    rt_buffer *sync_state;
    rt_shared *words; /* A slice for each word shard, and one more for the topics' totals. */
} dense_worker;

typedef struct dense {
    lda_device device;
    lda_dense_plan plan;
    bool is_single_launch; /* A sweep is one launch, with grid barriers between its phases. */
    rt_shared *steps;
    rt_shared *slots;
    rt_shared *drawn;
    rt_shared *counted;
    rt_shared *documents;
    dense_worker workers[CLML_MAX_DEVICES];
} dense;

/* The buffer that takes the changes to a word shard's counts, or to the totals. */
static rt_arg changes_arg(const dense *d, const dense_worker *own, size_t word_shard)
{
    return d->device.is_direct ? RT_SLICES(own->words, RT_READ_WRITE, word_shard, 1)
                               : RT_SUMS(d->device.changes, word_shard, 1);
}

static clml_status run_phases(dense *d, const sched_worker *worker, lda_shard_pair rows,
                              const char *stage, uint32_t first, uint32_t end, clml_error *error)
{
    dense_worker *own = &d->workers[worker->index];
    const uint32_t steps = d->device.chain->steps;
    const lda_shards *word_shards = &d->plan.sharding.words;
    const lda_dense_word_shard word_shard = {word_shards->starts[rows.word_shard],
                                             lda_shard_size(word_shards, rows.word_shard)};
    const size_t run = rows.shard * steps + (d->is_single_launch ? 0 : first / LDA_DENSE_PHASES);
    const size_t runs = d->is_single_launch ? steps : 1;
    const rt_arg args[] = {RT_VALUE(d->device.setup),
                           RT_VALUE(word_shard),
                           RT_VALUE(d->plan.steps[run].first_slot),
                           RT_SLICES(d->steps, RT_READ, rows.shard, 1),
                           RT_SLICES(d->slots, RT_READ, run, runs),
                           RT_SLICES(d->drawn, RT_READ_WRITE, run, runs),
                           RT_SLICES(d->counted, RT_READ_WRITE, run, runs),
                           RT_REPLICATED(d->device.workers[worker->index].alpha),
                           RT_SLICES(d->documents, RT_READ_WRITE, rows.shard, 1),
                           RT_SLICES(own->words, RT_READ, rows.word_shard, 1),
                           RT_SLICES(own->words, RT_READ, word_shards->count, 1),
                           changes_arg(d, own, rows.word_shard),
                           changes_arg(d, own, word_shards->count)};
    const size_t slots =
        size_div_up(d->plan.slot_starts[run + runs] - d->plan.slot_starts[run], runs);
    const size_t groups = sched_kernel_groups(&worker->scheduler, &own->sweep,
                                              sched_groups_for(own->sweep.shape, slots));
    const rt_launch launch = sched_launch(&own->sweep, stage, slots, groups, args, COUNT_OF(args));
    return sched_enqueue_cooperative(&worker->scheduler, worker->stream, &launch, first, end,
                                     &own->sync_state, error);
}

static clml_status step_shard(const sched_worker *worker, size_t shard, void *user,
                              clml_error *error)
{
    static const char *const STAGES[] = {"lda.sample", "lda.update"};
    dense *d = user;
    for (uint32_t kind = d->device.is_loading ? LDA_DENSE_UPDATE : 0; kind < LDA_DENSE_PHASES;
         kind++) {
        const uint32_t phase = d->device.step * LDA_DENSE_PHASES + kind;
        for (size_t word_shard = 0; word_shard < d->plan.sharding.words.count; word_shard++) {
            TRY(run_phases(d, worker, (lda_shard_pair){shard, 1, word_shard, 1},
                           d->device.is_loading ? "lda.count" : STAGES[kind], phase, phase + 1,
                           error));
        }
    }
    return CLML_OK;
}

static clml_status apply_changes(const sched_worker *worker, void *user, clml_error *error)
{
    const dense *d = user;
    const dense_worker *own = &d->workers[worker->index];
    const lda_shards *word_shards = &d->plan.sharding.words;
    for (size_t word_shard = 0; word_shard <= word_shards->count; word_shard++) {
        const uint32_t vectors =
            (word_shard < word_shards->count ? lda_shard_size(word_shards, word_shard) : 1) *
            (lda_dense_pitch(d->device.chain->topics) / LDA_WAYS);
        const rt_arg args[] = {RT_VALUE(vectors),
                               RT_SLICES(d->device.changes, RT_DRAIN, word_shard, 1),
                               RT_SLICES(own->words, RT_READ_WRITE, word_shard, 1)};
        const size_t groups = sched_kernel_groups(&worker->scheduler, &own->apply,
                                                  sched_groups_for(own->apply.shape, vectors));
        TRY(sched_enqueue(worker->stream, &own->apply, "lda.apply", vectors, groups, args,
                          COUNT_OF(args), error));
    }
    return CLML_OK;
}

static clml_status sweep_in_one_launch(lda_backend *backend, uint32_t number, clml_error *error)
{
    dense *d = (dense *)backend;
    d->device.setup.sweep = number;
    TRY(run_phases(d, d->device.partition.workers, (lda_shard_pair){0, 1, 0, 1}, "lda.sweep", 0,
                   d->device.chain->steps * LDA_DENSE_PHASES, error));
    return sched_partition_finish(&d->device.partition, error);
}

static size_t declare_counts(const lda_device *device, size_t worker, lda_shard_pair rows,
                             rt_arg *args)
{
    const dense *d = (const dense *)device;
    args[0] = RT_SLICES(d->documents, RT_READ, rows.shard, rows.has_documents);
    args[1] = RT_SLICES(d->workers[worker].words, RT_READ, rows.word_shard, rows.has_words);
    return 2;
}

static clml_status histogram_on_host(const lda_device *device, void *const *counts,
                                     size_t documents, size_t words, lda_histogram *histogram,
                                     clml_error *error)
{
    (void)device;
    TRY(lda_histogram_add_dense(histogram, counts[0], documents, false, error));
    return lda_histogram_add_dense(histogram, counts[1], words, true, error);
}

static clml_status read_assignments(lda_backend *backend, uint16_t *assignments, clml_error *error)
{
    dense *d = (dense *)backend;
    const lda_chain *chain = d->device.chain;
    void *by_slot;
    TRY(rt_shared_host(d->drawn, 0, d->plan.sharding.documents.count * chain->steps, RT_READ,
                       &by_slot, error));
    lda_dense_topics_by_token(chain, &d->plan, by_slot, assignments);
    return CLML_OK;
}

static void destroy(lda_backend *backend)
{
    dense *d = (dense *)backend;
    lda_device_end(&d->device);
    for (dense_worker *own = d->workers; own < d->workers + d->device.partition.count; own++) {
        rt_buffer_release(own->sync_state);
        rt_kernel_destroy(own->sweep.kernel);
        rt_kernel_destroy(own->apply.kernel);
    }
    lda_dense_plan_free(&d->plan);
    free(d);
}

static clml_status prepare_worker(const sched_worker *worker, void *user, clml_error *error)
{
    dense *d = user;
    dense_worker *own = &d->workers[worker->index];
    const sched *scheduler = &worker->scheduler;
    const rt_program program = {"topic sampling", (const char *)lda_dense_cl, ""};
    const sched_shape shape = sched_item_shape(scheduler);
    TRY(lda_device_zeros(worker, &own->sync_state, sizeof(sched_grid_state), error));
    TRY(sched_build(scheduler, &program, "lda_dense_sweep", shape, NULL, &own->sweep, error));
    TRY(sched_build(scheduler, &program, "lda_dense_apply", shape, NULL, &own->apply, error));
    return sched_build(scheduler, &program, "lda_dense_histogram", shape, NULL,
                       &d->device.workers[worker->index].histogram, error);
}

static clml_status create_corpus_buffers(dense *d, clml_error *error)
{
    const lda_chain *chain = d->device.chain;
    rt_store *store = d->device.partition.store;
    lda_dense_plan *plan = &d->plan;
    const lda_shards *shards = &plan->sharding.documents;
    const size_t runs = shards->count * chain->steps;
    const rt_slicing topics = {runs, sizeof(uint16_t), plan->slot_starts};
    TRY(rt_shared_adopt(store, topics, g_steal_pointer(&plan->slot_topics), PURPOSE, &d->drawn,
                        error));
    TRY(rt_shared_create(store, topics, PURPOSE, &d->counted, error));
    void *counted;
    TRY(rt_shared_host(d->counted, 0, runs, RT_WRITE, &counted, error));
    memset(counted, (uint8_t)LDA_NO_TOPIC, chain->corpus->token_count * sizeof(uint16_t));
    TRY(rt_shared_borrow(store, (rt_slicing){runs, sizeof(lda_dense_slot), plan->slot_starts},
                         plan->slots, PURPOSE, &d->slots, error));
    TRY(rt_shared_borrow(store,
                         (rt_slicing){shards->count, chain->steps * sizeof(lda_dense_step), NULL},
                         plan->steps, PURPOSE, &d->steps, error));
    return rt_shared_create(store,
                            (rt_slicing){shards->count, lda_dense_row_bytes(chain), shards->starts},
                            PURPOSE, &d->documents, error);
}

static clml_status create_word_buffers(dense *d, clml_error *error)
{
    const lda_shards *word_shards = &d->plan.sharding.words;
    rt_store *store = d->device.partition.store;
    uint64_t *starts = arena_alloc(&d->plan.memory, word_shards->count + 2, sizeof *starts);
    TRY(arena_check(&d->plan.memory, PURPOSE, error));
    memcpy(starts, word_shards->starts, (word_shards->count + 1) * sizeof *starts);
    starts[word_shards->count + 1] = starts[word_shards->count] + 1;
    const rt_slicing slicing = {word_shards->count + 1, lda_dense_row_bytes(d->device.chain),
                                starts};
    for (size_t i = 0; i < d->device.partition.count; i++) {
        TRY(rt_shared_create(store, slicing, PURPOSE, &d->workers[i].words, error));
    }
    return rt_shared_create(store, slicing, PURPOSE, &d->device.changes, error);
}

/* Only the word rows count as traffic, because a document's row is reused by consecutive slots. */
static sched_round_cost step_cost(const lda_chain *chain)
{
    const double cells = (double)lda_step_slots(chain) * lda_dense_pitch(chain->topics);
    return (sched_round_cost){{cells * sizeof(int32_t), cells * OPERATIONS_PER_TOPIC},
                              2 * (double)chain->corpus->word_count *
                                  (double)lda_dense_row_bytes(chain)};
}

static double all_bytes(const lda_chain *chain)
{
    const clml_corpus_info *corpus = chain->corpus;
    return (double)corpus->token_count * LDA_DENSE_TOKEN_BYTES +
           (double)(corpus->document_count + 2 * corpus->word_count) *
               (double)lda_dense_row_bytes(chain);
}

clml_status lda_dense_device_create(clml_context *context, const lda_chain *chain,
                                    const uint16_t *assignments, lda_backend **out,
                                    clml_error *error)
{
    dense *d = calloc(1, sizeof *d);
    *out = (lda_backend *)d;
    if (!d) {
        return FAIL_MEMORY(error, "the sampler");
    }
    lda_device *device = &d->device;
    static const lda_sampler_ops OPS = {prepare_worker, NULL,           step_shard,
                                        apply_changes,  declare_counts, histogram_on_host};
    device->backend = (lda_backend){.read_assignments = read_assignments, .destroy = destroy};
    device->ops = &OPS;
    device->sharding = &d->plan.sharding;
    TRY(lda_device_start(device, context, chain, step_cost(chain), all_bytes(chain), error));

    const double start = rt_clock();
    TRY(lda_dense_plan_make(chain, assignments, lda_device_shard_limits(device), &d->plan, error));
    rt_stage_done(context, "lda.arrange", start);
    const sched *first = &device->partition.workers[0].scheduler;
    d->device.is_direct = lda_device_is_alone(device) && device->sharding->documents.count == 1;
    d->is_single_launch = d->device.is_direct && device->fits_in_memory &&
                          device->sharding->words.count == 1 && first->use_grid_barrier &&
                          sched_grid_barrier_pays_off(first, step_cost(chain).work);
    if (d->is_single_launch) {
        device->backend.sweep = sweep_in_one_launch;
    }
    TRY(create_corpus_buffers(d, error));
    TRY(create_word_buffers(d, error));
    return lda_device_load(device, error);
}
