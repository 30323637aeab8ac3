/* A sparse chain on an OpenCL device: the host's side of kernels/lda/lda_sparse.cl. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "lda/device.h"
#include "lda/sparse_plan.h"

extern const unsigned char lda_sparse_cl[];

enum {
    /* Most words have few tokens in a step, so a larger group would mostly idle. */
    PIECE_PARTS = 128,
    /* A group's share of a step is at least this many pieces, so that none ends long after the
     * others. A word with more than a share is too much for one group to update. */
    PIECES_PER_SHARE = 4,
    /* A group fills a row of all topics in each launch, which this many tokens for each repay. */
    TOPICS_PER_TOKEN = 16,
};

typedef enum buffer_name {
    /* In the order of the tally's parameters. */
    DOCUMENT_ROWS,
    DOCUMENT_ENTRIES,
    WORD_ROWS,
    WORD_ENTRIES,

    OFFSETS,
    SLOTS,
    PIECES,
    ASSIGNMENTS,
    COUNTED,
    SLOT_TOPICS,
    DEPARTURES,
    CHANGES,
    TOPIC_TOKENS,
    TOPICS,
    BARE_PHI,
    SMOOTHING,
    DEALT,
    BUFFER_COUNT,
} buffer_name;

/* A kernel whose groups each have a tile, and are dealt their tasks. */
typedef struct phase {
    sched_tiled tiled;
    size_t groups;
} phase;

typedef struct sparse {
    lda_device device;
    sched_kernel topics;
    phase sample;
    phase update;
    lda_step steps[LDA_MAX_STEPS];
    rt_buffer *buffers[BUFFER_COUNT];
} sparse;

/* Fills in the last two arguments, which are the tile's. */
static clml_status run_phase(sparse *s, phase *p, const char *stage, size_t tasks, rt_arg *args,
                             size_t arg_count, clml_error *error)
{
    args[arg_count - 2] = RT_VALUE(p->tiled.tile.bytes);
    TRY(sched_tiled_arg(&s->device.scheduler, &p->tiled, p->groups, &args[arg_count - 1], error));
    return sched_enqueue(s->device.stream, &p->tiled.kernel, stage, tasks,
                         size_min(p->groups, tasks), args, arg_count, error);
}

static clml_status table_topics(sparse *s, clml_error *error)
{
    rt_buffer **b = s->buffers;
    const rt_arg args[] = {RT_VALUE(s->device.setup),      RT_REPLICATED(s->device.alpha),
                           RT_REPLICATED(b[TOPIC_TOKENS]), RT_PRIVATE(b[TOPICS]),
                           RT_PRIVATE(b[BARE_PHI]),        RT_PRIVATE(b[SMOOTHING])};
    return sched_enqueue(s->device.stream, &s->topics, "lda.topics", 1, 1, args, COUNT_OF(args),
                         error);
}

static clml_status sample(sparse *s, const lda_step *step, clml_error *error)
{
    rt_buffer **b = s->buffers;
    rt_arg args[] = {RT_VALUE(s->device.setup),
                     RT_VALUE(*step),
                     RT_REPLICATED(b[PIECES]),
                     RT_REPLICATED(b[SLOTS]),
                     RT_REPLICATED(b[DOCUMENT_ROWS]),
                     RT_REPLICATED(b[DOCUMENT_ENTRIES]),
                     RT_REPLICATED(b[WORD_ROWS]),
                     RT_REPLICATED(b[WORD_ENTRIES]),
                     RT_REPLICATED(b[TOPICS]),
                     RT_REPLICATED(b[BARE_PHI]),
                     RT_REPLICATED(b[SMOOTHING]),
                     RT_PRIVATE(b[ASSIGNMENTS]),
                     RT_PRIVATE(b[SLOT_TOPICS]),
                     RT_PRIVATE(b[DEPARTURES]),
                     RT_SUMMED(b[CHANGES]),
                     RT_PRIVATE(b[DEALT]),
                     {0},
                     {0}};
    return run_phase(s, &s->sample, "lda.sample", step->pieces, args, COUNT_OF(args), error);
}

static clml_status update(sparse *s, const lda_step *step, uint32_t is_loading, clml_error *error)
{
    rt_buffer **b = s->buffers;
    rt_arg args[] = {RT_VALUE(s->device.setup),
                     RT_VALUE(*step),
                     RT_VALUE(is_loading),
                     RT_REPLICATED(b[PIECES]),
                     RT_REPLICATED(b[OFFSETS]),
                     RT_REPLICATED(b[ASSIGNMENTS]),
                     RT_REPLICATED(b[SLOT_TOPICS]),
                     RT_REPLICATED(b[DEPARTURES]),
                     RT_PRIVATE(b[COUNTED]),
                     RT_PRIVATE(b[CHANGES]),
                     RT_PRIVATE(b[DOCUMENT_ROWS]),
                     RT_PRIVATE(b[DOCUMENT_ENTRIES]),
                     RT_PRIVATE(b[WORD_ROWS]),
                     RT_PRIVATE(b[WORD_ENTRIES]),
                     RT_SUMMED(b[TOPIC_TOKENS]),
                     RT_PRIVATE(b[DEALT]),
                     {0},
                     {0}};
    return run_phase(s, &s->update, is_loading ? "lda.count" : "lda.update",
                     (size_t)step->pieces + s->device.setup.documents, args, COUNT_OF(args), error);
}

/* There is one for each step's sampling, then one for each step's update. */
static clml_status clear_dealers(sparse *s, clml_error *error)
{
    const lda_contents zeros = {.buffer = &s->buffers[DEALT], 2 * sizeof(uint32_t) * LDA_MAX_STEPS};
    return lda_device_fill(&s->device, &zeros, 1, error);
}

static clml_status sweep(lda_sampler *sampler, uint32_t number, clml_error *error)
{
    sparse *s = (sparse *)sampler;
    s->device.setup.sweep = number;
    TRY(clear_dealers(s, error));
    for (const lda_step *step = s->steps; step < s->steps + s->device.chain->steps; step++) {
        TRY(table_topics(s, error));
        TRY(sample(s, step, error));
        TRY(update(s, step, false, error));
    }
    return rt_finish(s->device.stream, error);
}

/* The tokens are counted as moves from no topic. */
static clml_status count_tokens(sparse *s, clml_error *error)
{
    TRY(clear_dealers(s, error));
    for (uint32_t step = 0; step < s->device.chain->steps; step++) {
        TRY(update(s, &s->steps[step], true, error));
    }
    return rt_finish(s->device.stream, error);
}

static clml_status tally_counts(lda_sampler *sampler, lda_tally *tally, clml_error *error)
{
    sparse *s = (sparse *)sampler;
    return lda_device_tally(&s->device, s->buffers, WORD_ENTRIES + 1, tally, error);
}

static clml_status read_assignments(lda_sampler *sampler, uint16_t *assignments, clml_error *error)
{
    sparse *s = (sparse *)sampler;
    return lda_device_read(&s->device, s->buffers[ASSIGNMENTS], assignments, error);
}

static void destroy(lda_sampler *sampler)
{
    sparse *s = (sparse *)sampler;
    lda_device_end(&s->device, s->buffers, BUFFER_COUNT);
    sched_tiled_destroy(&s->sample.tiled);
    sched_tiled_destroy(&s->update.tiled);
    rt_kernel_destroy(s->topics.kernel);
    free(s);
}

static size_t step_slots(const lda_chain *chain)
{
    return size_div_up(chain->corpus->token_count, chain->steps);
}

/* For a phase whose tile is planned. */
static clml_status build_phase(sparse *s, const rt_program *program, const char *name,
                               sched_shape shape, phase *p, clml_error *error)
{
    const sched *scheduler = &s->device.scheduler;
    const lda_chain *chain = s->device.chain;
    TRY(sched_tiled_build(scheduler, program, name, shape, &p->tiled, error));
    const size_t worthwhile = size_mul(step_slots(chain), TOPICS_PER_TOKEN) / chain->topics;
    p->groups = sched_kernel_groups(scheduler, &p->tiled.kernel,
                                    size_max(worthwhile, scheduler->model.units));
    return CLML_OK;
}

static clml_status build_kernels(sparse *s, clml_error *error)
{
    const sched *scheduler = &s->device.scheduler;
    const clml_corpus_info *corpus = s->device.chain->corpus;
    const uint32_t topics = s->device.chain->topics;
    const sched_shape shape =
        sched_choose(scheduler, (sched_work){corpus->word_count, PIECE_PARTS, true});
    /* A row is shared for the sake of its reads, so as if there were no other to work on. */
    const size_t row_entries = size_min(corpus->token_count / corpus->document_count, topics);
    const sched_work row = {1, row_entries / LDA_ROW_ALIGNMENT, false};
    char defines[32];
    snprintf(defines, sizeof defines, "-DROW_LANES=%zu",
             size_min(sched_choose(scheduler, row).team_items, LDA_WAYS));
    const rt_program program = {"topic sampling", (const char *)lda_sparse_cl, defines};

    const size_t sum_bytes = sched_sum_scratch_bytes(scheduler);
    s->sample.tiled.tile = sched_plan_memory(scheduler, lda_sample_tile_bytes(topics),
                                             sum_bytes + shape.group_items * sizeof(lda_seat));
    s->update.tiled.tile =
        sched_plan_memory(scheduler, lda_update_tile_words(topics) * sizeof(uint32_t), sum_bytes);
    TRY(build_phase(s, &program, "lda_sample", shape, &s->sample, error));
    TRY(build_phase(s, &program, "lda_update", shape, &s->update, error));
    TRY(sched_build(scheduler, &program, "lda_topics", shape, &s->update.tiled.tile, &s->topics,
                    error));
    return sched_build(scheduler, &program, "lda_sparse_tally", shape, &s->update.tiled.tile,
                       &s->device.tally, error);
}

static clml_status upload_corpus(sparse *s, const lda_sparse_plan *plan,
                                 const uint16_t *assignments, clml_error *error)
{
    const size_t tokens = s->device.chain->corpus->token_count;
    const size_t topics = s->device.setup.topics;
    const size_t documents = s->device.setup.documents;
    rt_buffer **b = s->buffers;
    const lda_contents contents[] = {
        {&b[OFFSETS], (documents + 1) * sizeof(uint32_t), .data = plan->offsets},
        {&b[SLOTS], tokens * sizeof(lda_slot), .data = plan->slots},
        {&b[PIECES], plan->pieces.count * sizeof(lda_piece), .data = plan->pieces.items},
        {&b[ASSIGNMENTS], tokens * sizeof(uint16_t), .data = assignments},
        {&b[SLOT_TOPICS], tokens * sizeof(uint16_t), .data = plan->slot_topics},
        {&b[DOCUMENT_ROWS], documents * sizeof(lda_row), .data = plan->document_rows},
        {&b[WORD_ROWS], s->device.setup.words * sizeof(lda_row), .data = plan->word_rows},
        {&b[COUNTED], tokens * sizeof(uint16_t), .pattern = LDA_NO_TOPIC},
        {&b[DEPARTURES], plan->most_slots * sizeof(uint16_t), .pattern = LDA_NO_TOPIC},
        {&b[CHANGES], size_max(plan->change_rows, 1) * topics * sizeof(uint32_t), .pattern = 0},
        {&b[DOCUMENT_ENTRIES], plan->document_fours * LDA_ROW_ALIGNMENT * sizeof(uint32_t),
         .pattern = 0},
        {&b[WORD_ENTRIES], plan->word_entries * 2 * sizeof(uint32_t), .pattern = 0},
        {&b[TOPIC_TOKENS], topics * sizeof(uint32_t), .pattern = 0},
        {&b[TOPICS], topics * sizeof(lda_topic), .pattern = 0},
        {&b[BARE_PHI], topics * sizeof(float), .pattern = 0},
        {&b[SMOOTHING], (topics + 1) * sizeof(int64_t), .pattern = 0},
    };
    memcpy(s->steps, plan->steps, sizeof s->steps);
    return lda_device_fill(&s->device, contents, COUNT_OF(contents), error);
}

static lda_cuts choose_cuts(const sparse *s)
{
    const size_t share = step_slots(s->device.chain) / s->sample.groups;
    const size_t piece_slots =
        size_round_up(share / PIECES_PER_SHARE + 1, s->sample.tiled.kernel.shape.group_items);
    return (lda_cuts){piece_slots, size_max(share, s->device.chain->topics)};
}

clml_status lda_sparse_device_create(clml_context *context, const lda_chain *chain,
                                     const uint16_t *assignments, lda_sampler **out,
                                     clml_error *error)
{
    sparse *s = calloc(1, sizeof *s);
    *out = (lda_sampler *)s;
    if (!s) {
        return FAIL_MEMORY(error, "the sampler");
    }
    const lda_sampler sampler = {.sweep = sweep, tally_counts, read_assignments, destroy};
    TRY(lda_device_start(&s->device, context, chain, sampler, error));
    TRY(build_kernels(s, error));

    const double start = rt_clock();
    lda_sparse_plan plan;
    clml_status status = lda_sparse_plan_make(chain, assignments, choose_cuts(s), &plan, error);
    rt_stage_done(context, "lda.arrange", start);
    if (status == CLML_OK) {
        status = upload_corpus(s, &plan, assignments, error);
    }
    lda_sparse_plan_free(&plan);
    TRY(status);
    return count_tokens(s, error);
}
