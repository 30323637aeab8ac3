/* The sampler on an OpenCL device. The corpus and all counts stay there. */
#include <stdio.h>
#include <stdlib.h>

#include "core/error.h"
#include "lda/plan.h"
#include "sched/queue.h"

extern const unsigned char lda_sweep_cl[];
extern const unsigned char lda_tally_cl[];

enum {
    /* Most words have few tokens in a step, so a larger group would mostly idle. */
    PIECE_PARTS = 128,
    PIECE_SLOTS = 1024,
    /* A token's share of its document's row that is worth a work-item. */
    ENTRIES_PER_PART = 4,
    MAX_TOKEN_LANES = 8,
    /* A group fills a row of all topics in each phase, which this many tokens for each repay. */
    TOPICS_PER_TOKEN = 16,
    FIRST_LARGE_COUNTS = 1 << 12,
};

/* In the order of lda_sweep's parameters. */
typedef enum buffer_name {
    STEPS,
    OFFSETS,
    SLOTS,
    PIECES,
    ALPHA,
    ASSIGNMENTS,
    COUNTED,
    MOVES,
    DOCUMENT_ROWS,
    DOCUMENT_ENTRIES,
    WORD_ROWS,
    WORD_ENTRIES,
    TOPIC_TOKENS,
    TOPICS,
    BARE_PHI,
    SMOOTHING,
    DEALT,
    /* Those that it takes in other ways, or not at all. */
    SCRATCH,
    SYNC_STATE,
    TALLY_TABLE,
    BUFFER_COUNT,
} buffer_name;

typedef struct device {
    lda_sampler sampler;
    const lda_chain *chain;
    lda_setup setup;
    sched scheduler;
    rt_stream *stream;
    sched_kernel sweep;
    sched_kernel tally;
    sched_tile memory;
    size_t tasks; /* In the largest phase. */
    size_t groups;
    bool is_small; /* Launches would take longer than the phases. */
    rt_buffer *buffers[BUFFER_COUNT];
    sched_queue large_counts;
} device;

static clml_status run_phases(device *d, const char *stage, uint32_t first, uint32_t end,
                              size_t groups, clml_error *error)
{
    rt_arg args[SCRATCH + 2] = {RT_VALUE(d->setup)};
    for (size_t i = 0; i < SCRATCH; i++) {
        args[i + 1] = i <= ALPHA          ? RT_REPLICATED(d->buffers[i])
                      : i == TOPIC_TOKENS ? RT_SUMMED(d->buffers[i])
                                          : RT_PRIVATE(d->buffers[i]);
    }
    TRY(sched_tile_arg(&d->scheduler, &d->memory, d->groups, &d->buffers[SCRATCH],
                       &args[SCRATCH + 1], error));
    const rt_launch launch = sched_launch(&d->sweep, stage, d->tasks, groups, args, COUNT_OF(args));
    return sched_enqueue_phases(&d->scheduler, d->stream, &launch, first, end,
                                &d->buffers[SYNC_STATE], error);
}

static clml_status clear(device *d, buffer_name name, uint16_t pattern, size_t bytes,
                         const char *purpose, clml_error *error)
{
    TRY(rt_buffer_reserve(d->scheduler.device, &d->buffers[name], bytes, purpose, error));
    return rt_fill(d->stream, d->buffers[name], &pattern, sizeof pattern, bytes, error);
}

static clml_status sweep(lda_sampler *sampler, uint32_t number, clml_error *error)
{
    static const char *const STAGES[] = {"lda.topics", "lda.sample", "lda.update"};
    device *d = (device *)sampler;
    const uint32_t phases = d->chain->steps * LDA_PHASES;
    d->setup.sweep = number;
    TRY(clear(d, DEALT, 0, phases * sizeof(uint32_t), "the task counters", error));
    if (d->is_small) {
        TRY(run_phases(d, "lda.sweep", 0, phases, d->groups, error));
    }
    for (uint32_t phase = 0; !d->is_small && phase < phases; phase++) {
        const size_t groups = phase % LDA_PHASES == LDA_PHASE_TOPICS ? 1 : d->groups;
        TRY(run_phases(d, STAGES[phase % LDA_PHASES], phase, phase + 1, groups, error));
    }
    return rt_finish(d->stream, error);
}

static clml_status set_priors(lda_sampler *sampler, const double *alpha, double beta,
                              clml_error *error)
{
    device *d = (device *)sampler;
    d->setup.scales = lda_chain_scales(d->chain, alpha, beta);
    float *floats = malloc(d->chain->topics * sizeof *floats);
    if (!floats) {
        return FAIL_MEMORY(error, "the priors");
    }
    for (uint32_t k = 0; k < d->chain->topics; k++) {
        floats[k] = (float)alpha[k];
    }
    const clml_status status =
        rt_upload_table(d->stream, &d->buffers[ALPHA], floats, d->chain->topics * sizeof *floats,
                        "the priors", error);
    free(floats);
    if (status == CLML_OK && d->setup.is_loading) {
        TRY(sweep(sampler, 0, error));
        d->setup.is_loading = false;
    }
    return status;
}

static clml_status try_tally(device *d, lda_tally *tally, clml_error *error)
{
    TRY(clear(d, TALLY_TABLE, 0, lda_tally_table_bytes(tally), "the tally of counts", error));
    TRY(sched_queue_clear(&d->scheduler, &d->large_counts, d->stream, error));
    const rt_arg args[] = {
        RT_VALUE(d->setup),
        RT_REPLICATED(d->buffers[DOCUMENT_ROWS]),
        RT_REPLICATED(d->buffers[DOCUMENT_ENTRIES]),
        RT_REPLICATED(d->buffers[WORD_ROWS]),
        RT_REPLICATED(d->buffers[WORD_ENTRIES]),
        RT_VALUE(tally->width),
        RT_SUMMED(d->buffers[TALLY_TABLE]),
        RT_PRIVATE(d->large_counts.buffer),
    };
    const size_t tasks = (size_t)d->setup.documents + d->setup.words;
    const rt_launch launch =
        sched_launch(&d->tally, "lda.tally", tasks, sched_groups_for(d->tally.shape, tasks), args,
                     COUNT_OF(args));
    TRY(rt_enqueue(d->stream, &launch, error));
    TRY(sched_queue_fetch(&d->large_counts, d->stream, true, error));
    TRY(rt_download(d->stream, d->buffers[TALLY_TABLE], 0, tally->table,
                    lda_tally_table_bytes(tally), error));
    return rt_finish(d->stream, error);
}

static clml_status tally_counts(lda_sampler *sampler, lda_tally *tally, clml_error *error)
{
    device *d = (device *)sampler;
    do {
        TRY(try_tally(d, tally, error));
    } while (!sched_queue_settle(&d->large_counts));
    const void *items;
    size_t count;
    TRY(sched_queue_items(&d->large_counts, d->stream, &items, &count, error));
    for (const lda_large_count *large = items; count > 0; large++, count--) {
        TRY(lda_tally_add(tally, large->topic, large->count, error));
    }
    return CLML_OK;
}

static clml_status read_assignments(lda_sampler *sampler, uint16_t *assignments, clml_error *error)
{
    device *d = (device *)sampler;
    const size_t bytes = d->chain->corpus->token_count * sizeof *assignments;
    return rt_conclude(
        d->stream, rt_download(d->stream, d->buffers[ASSIGNMENTS], 0, assignments, bytes, error),
        error);
}

static void destroy(lda_sampler *sampler)
{
    device *d = (device *)sampler;
    rt_stream_destroy(d->stream);
    for (size_t i = 0; i < BUFFER_COUNT; i++) {
        rt_buffer_release(d->buffers[i]);
    }
    sched_queue_destroy(&d->large_counts);
    rt_kernel_destroy(d->sweep.kernel);
    rt_kernel_destroy(d->tally.kernel);
    free(d);
}

static clml_status build_kernels(device *d, const lda_plan *plan, clml_error *error)
{
    const sched *scheduler = &d->scheduler;
    const uint32_t topics = d->chain->topics;
    const size_t row_entries = size_min(d->chain->corpus->token_count / d->setup.documents, topics);
    const sched_shape shape =
        sched_choose(scheduler, (sched_work){plan->most_pieces, PIECE_PARTS, true});
    const sched_work tokens = {
        plan->most_slots, size_min(row_entries / ENTRIES_PER_PART, 2 * MAX_TOKEN_LANES), false};
    char defines[32];
    snprintf(defines, sizeof defines, "-DTOKEN_LANES=%zu",
             size_min(sched_choose(scheduler, tokens).team_items, shape.group_items));

    const size_t sample_bytes = topics * (sizeof(int64_t) + sizeof(uint16_t));
    const size_t update_bytes =
        (2 * topics + lda_mark_words(topics) + lda_summary_words(topics)) * sizeof(uint32_t);
    const size_t own_local_bytes = (4 * shape.group_items + SCHED_SUM_WAYS + 2) * sizeof(int64_t);
    d->memory =
        sched_plan_teams(scheduler, shape, size_max(sample_bytes, update_bytes), own_local_bytes);
    d->setup.memory_bytes = d->memory.bytes;
    TRY(sched_build(scheduler, &(rt_program){"topic sampling", (const char *)lda_sweep_cl, defines},
                    "lda_sweep", shape, &d->memory, &d->sweep, error));

    d->tasks = plan->most_pieces + d->setup.documents;
    const size_t worthwhile =
        size_max(plan->most_slots * TOPICS_PER_TOKEN / topics, scheduler->compute_units);
    d->groups = size_min(sched_groups_resident(scheduler, d->sweep.shape, &d->memory),
                         size_min(worthwhile, d->tasks));
    d->is_small = scheduler->use_global_sync &&
                  sched_phase_is_small(scheduler, plan->most_slots / shape.group_items);

    const sched_work rows = {(size_t)d->setup.documents + d->setup.words, row_entries, false};
    return sched_build(scheduler, &(rt_program){"topic counting", (const char *)lda_tally_cl, ""},
                       "lda_tally", sched_choose(scheduler, rows), NULL, &d->tally, error);
}

static clml_status upload_corpus(device *d, const lda_plan *plan, const uint16_t *assignments,
                                 clml_error *error)
{
    const size_t tokens = d->chain->corpus->token_count;
    const size_t topics = d->chain->topics;
    const size_t documents = d->setup.documents;
    const struct {
        buffer_name name;
        const void *data; /* NULL for zeros. */
        size_t bytes;
    } contents[] = {
        {STEPS, plan->steps, d->chain->steps * sizeof(lda_step)},
        {OFFSETS, plan->offsets, (documents + 1) * sizeof(uint32_t)},
        {SLOTS, plan->slots, tokens * sizeof(lda_slot)},
        {PIECES, plan->pieces.items, plan->pieces.count * sizeof(lda_piece)},
        {ASSIGNMENTS, assignments, tokens * sizeof(uint16_t)},
        {DOCUMENT_ROWS, plan->document_rows, documents * sizeof(lda_row)},
        {WORD_ROWS, plan->word_rows, d->setup.words * sizeof(lda_row)},
        {MOVES, NULL, plan->most_slots * 2 * sizeof(uint16_t)},
        {DOCUMENT_ENTRIES, NULL, plan->document_fours * LDA_ROW_ALIGNMENT * sizeof(uint32_t)},
        {WORD_ENTRIES, NULL, plan->word_entries * 2 * sizeof(uint32_t)},
        {TOPIC_TOKENS, NULL, topics * sizeof(uint32_t)},
        {TOPICS, NULL, topics * sizeof(lda_topic)},
        {BARE_PHI, NULL, topics * sizeof(int64_t)},
        {SMOOTHING, NULL, (topics + 1) * sizeof(int64_t)},
    };
    static const char PURPOSE[] = "the corpus and its counts";
    for (size_t i = 0; i < COUNT_OF(contents); i++) {
        TRY(contents[i].data ? rt_upload_table(d->stream, &d->buffers[contents[i].name],
                                               contents[i].data, contents[i].bytes, PURPOSE, error)
                             : clear(d, contents[i].name, 0, contents[i].bytes, PURPOSE, error));
    }
    return clear(d, COUNTED, LDA_NO_TOPIC, tokens * sizeof(uint16_t), PURPOSE, error);
}

clml_status lda_device_create(clml_context *context, const lda_chain *chain,
                              const uint16_t *assignments, lda_sampler **out, clml_error *error)
{
    device *d = malloc(sizeof *d);
    *out = (lda_sampler *)d;
    if (!d) {
        return FAIL_MEMORY(error, "the sampler");
    }
    *d = (device){
        .sampler = {set_priors, sweep, tally_counts, read_assignments, destroy},
        .chain = chain,
        .setup = {.seed = chain->seed,
                  .topics = chain->topics,
                  .topic_bits = chain->topic_bits,
                  .steps = chain->steps,
                  .documents = chain->corpus->document_count,
                  .words = chain->corpus->word_count,
                  .is_loading = true},
        .large_counts = SCHED_QUEUE_INIT("large counts", lda_large_count, FIRST_LARGE_COUNTS),
    };
    TRY(sched_init(&d->scheduler, context, SCHED_JOB_LDA, error));
    TRY(rt_stream_create(d->scheduler.device, &d->stream, error));

    const double start = rt_clock();
    lda_plan plan;
    clml_status status = lda_plan_make(chain, PIECE_SLOTS, &plan, error);
    rt_stage_done(context, "lda.arrange", start);
    if (status == CLML_OK) {
        status = build_kernels(d, &plan, error);
    }
    if (status == CLML_OK) {
        status = upload_corpus(d, &plan, assignments, error);
    }
    lda_plan_free(&plan);
    return status;
}
