/* The sparse sampler on OpenCL devices: the host side of kernels/lda/lda_sparse.cl. */
#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/error.h"
#include "lda/device/device.h"
#include "lda/device/sparse_plan.h"
#include "lda/model/counts.h"

extern const unsigned char lda_sparse_cl[];

static const char PURPOSE[] = "the corpus and its counts";

enum {
    /* Most words have few tokens in a step, so a larger group would mostly idle. */
    SEGMENT_ITEMS = 128,
    /* Each group gets at least this many segments in a step, which balances the load. */
    SEGMENTS_PER_GROUP = 4,
    /* A group initializes a row of all topics in each launch. That pays off only if it then samples
     * at least one token for every so many topics. */
    TOPICS_PER_TOKEN = 16,
    /* Each launch claims its tasks from a fresh counter. This many are zeroed at once. */
    TASK_COUNTERS = 1024,
    DRAW_OPERATIONS = 400,
};

typedef enum buffer_name {
    TOPIC_TOKENS,
    TOPICS,
    ZERO_PHI,
    SMOOTHING,
    MOVES,
    COUNTERS,
    BUFFER_COUNT,
} buffer_name;

/* A kernel whose groups each have a tile, and claim their tasks dynamically. */
typedef struct phase {
    sched_tiled tiled;
    size_t groups;
    rt_arg tile;
} phase;

typedef struct sparse_worker {
    sched_kernel topics;
    sched_kernel load;
    phase sample;
    phase update;
    uint32_t next_counter;
    rt_buffer *buffers[BUFFER_COUNT];
    rt_shared *word_rows;
    rt_shared *word_entries;
} sparse_worker;

typedef struct sparse {
    lda_device device;
    lda_sparse_plan plan;
    rt_shared *slots;
    rt_shared *slot_topics;
    rt_shared *segments;
    rt_shared *updates;
    rt_shared *document_rows;
    rt_shared *document_entries;
    rt_shared *move_ends;
    sparse_worker workers[CLML_MAX_DEVICES];
} sparse;

enum {
    PHASE_ARGS = 4
};

/* Fills in the last PHASE_ARGS arguments. */
static clml_status run_phase(const sched_worker *worker, sparse_worker *own, phase *p,
                             const char *stage, size_t tasks, rt_arg *args, size_t arg_count,
                             clml_error *error)
{
    const uint32_t counter = own->next_counter++ % TASK_COUNTERS;
    if (counter == 0) {
        TRY(lda_device_zeros(worker, &own->buffers[COUNTERS], TASK_COUNTERS * sizeof(uint32_t),
                             error));
    }
    rt_arg *last = args + arg_count - PHASE_ARGS;
    last[0] = RT_PRIVATE(own->buffers[COUNTERS]);
    last[1] = RT_VALUE(counter);
    last[2] = RT_VALUE(p->tiled.tile.bytes);
    last[3] = p->tile;
    return sched_enqueue(worker->stream, &p->tiled.kernel, stage, tasks, size_min(p->groups, tasks),
                         args, arg_count, error);
}

static size_t declare_counts(const sparse *s, size_t worker, lda_shard_pair rows, rt_access access,
                             rt_arg *args)
{
    const sparse_worker *own = &s->workers[worker];
    args[0] = RT_SLICES(s->document_rows, access, rows.shard, rows.has_documents);
    args[1] = RT_SLICES(s->document_entries, access, rows.shard, rows.has_documents);
    args[2] = RT_SLICES(own->word_rows, access, rows.word_shard, rows.has_words);
    args[3] = RT_SLICES(own->word_entries, access, rows.word_shard, rows.has_words);
    return LDA_MAX_COUNT_ARGS;
}

static clml_status fill_topic_tables(const sched_worker *worker, void *user, clml_error *error)
{
    sparse *s = user;
    sparse_worker *own = &s->workers[worker->index];
    rt_buffer **b = own->buffers;
    const rt_arg args[] = {
        RT_VALUE(s->device.setup),      RT_REPLICATED(s->device.workers[worker->index].alpha),
        RT_REPLICATED(b[TOPIC_TOKENS]), RT_PRIVATE(b[TOPICS]),
        RT_PRIVATE(b[ZERO_PHI]),        RT_PRIVATE(b[SMOOTHING])};
    return sched_enqueue(worker->stream, &own->topics, "lda.topics", 1, 1, args, COUNT_OF(args),
                         error);
}

static clml_status sample(sparse *s, const sched_worker *worker, lda_shard_pair rows,
                          clml_error *error)
{
    enum {
        LOAD_ARGS = 7,
        TABLE_ARGS = LOAD_ARGS + LDA_MAX_COUNT_ARGS,
    };
    const lda_chain *chain = s->device.chain;
    const lda_sparse_plan *plan = &s->plan;
    const size_t i = lda_block_number(&plan->sharding, s->device.step, rows.shard, rows.word_shard);
    const lda_block block = {
        chain->first_token + chain->corpus->offsets[plan->sharding.documents.starts[rows.shard]],
        plan->slot_starts[i + 1] - plan->slot_starts[i],
        plan->segment_starts[i + 1] - plan->segment_starts[i]};
    sparse_worker *own = &s->workers[worker->index];
    rt_arg args[TABLE_ARGS + 3 + PHASE_ARGS] = {
        RT_VALUE(s->device.setup),
        RT_VALUE(block),
        RT_SLICES(s->segments, RT_READ, i, 1),
        RT_SLICES(s->slots, RT_READ, i, 1),
        RT_SLICES(s->slot_topics, s->device.is_loading ? RT_READ : RT_READ_WRITE, i, 1),
        RT_PRIVATE(own->buffers[MOVES]),
        RT_SUMS(s->device.changes, rows.word_shard, 1),
        [TABLE_ARGS] = RT_REPLICATED(own->buffers[TOPICS]),
        RT_REPLICATED(own->buffers[ZERO_PHI]),
        RT_REPLICATED(own->buffers[SMOOTHING])};
    if (s->device.is_loading) {
        return sched_enqueue(worker->stream, &own->load, "lda.count", block.segments,
                             sched_kernel_groups(&worker->scheduler, &own->load, block.segments),
                             args, LOAD_ARGS, error);
    }
    declare_counts(s, worker->index, rows, RT_READ, args + LOAD_ARGS);
    return run_phase(worker, own, &own->sample, "lda.sample", block.segments, args, COUNT_OF(args),
                     error);
}

static clml_status update(sparse *s, const sched_worker *worker, lda_shard_pair rows,
                          clml_error *error)
{
    enum {
        OWN_ARGS = 8
    };
    const lda_sparse_plan *plan = &s->plan;
    const size_t i = s->device.step * plan->sharding.words.count + rows.word_shard;
    const uint32_t words = plan->update_starts[i + rows.has_words] - plan->update_starts[i];
    const uint32_t documents =
        rows.has_documents * lda_shard_size(&plan->sharding.documents, rows.shard);
    sparse_worker *own = &s->workers[worker->index];
    rt_arg args[OWN_ARGS + LDA_MAX_COUNT_ARGS + PHASE_ARGS] = {
        RT_VALUE(s->device.setup),
        RT_VALUE(words),
        RT_VALUE(documents),
        RT_SLICES(s->updates, RT_READ, i, rows.has_words),
        RT_SLICES(s->device.changes, RT_DRAIN, rows.word_shard, rows.has_words),
        RT_PRIVATE(own->buffers[TOPIC_TOKENS]),
        RT_SLICES(s->move_ends, RT_READ, rows.shard, rows.has_documents),
        RT_PRIVATE(own->buffers[MOVES])};
    declare_counts(s, worker->index, rows, RT_READ_WRITE, args + OWN_ARGS);
    return run_phase(worker, own, &own->update, s->device.is_loading ? "lda.count" : "lda.update",
                     (size_t)words + documents, args, COUNT_OF(args), error);
}

/* With one shard on one device, the documents' update is deferred to the launch that updates the
 * words. */
static bool defers_document_update(const sparse *s)
{
    return s->device.partition.count == 1 && s->plan.sharding.documents.count == 1;
}

static clml_status step_shard(const sched_worker *worker, size_t shard, void *user,
                              clml_error *error)
{
    sparse *s = user;
    for (size_t word_shard = 0; word_shard < s->plan.sharding.words.count; word_shard++) {
        TRY(sample(s, worker, (lda_shard_pair){shard, 1, word_shard, 1}, error));
    }
    return defers_document_update(s) ? CLML_OK
                                     : update(s, worker, (lda_shard_pair){shard, 1, 0, 0}, error);
}

static clml_status update_words(const sched_worker *worker, void *user, clml_error *error)
{
    sparse *s = user;
    for (size_t word_shard = 0; word_shard < s->plan.sharding.words.count; word_shard++) {
        TRY(update(s, worker,
                   (lda_shard_pair){0, word_shard == 0 && defers_document_update(s), word_shard, 1},
                   error));
    }
    return CLML_OK;
}

static size_t declare_for_histogram(const lda_device *device, size_t worker, lda_shard_pair rows,
                                    rt_arg *args)
{
    return declare_counts((const sparse *)device, worker, rows, RT_READ, args);
}

static clml_status histogram_on_host(const lda_device *device, void *const *counts,
                                     size_t documents, size_t words, lda_histogram *histogram,
                                     clml_error *error)
{
    const uint32_t bits = device->chain->topic_bits;
    for (size_t d = 0; d < documents; d++) {
        const lda_row row = ((const lda_row *)counts[0])[d];
        const uint32_t *entries =
            (const uint32_t *)counts[1] + (size_t)row.first * LDA_ROW_ALIGNMENT;
        for (size_t i = 0; i < row.used; i++) {
            TRY(lda_histogram_add(histogram, entries[i] & ((1U << bits) - 1), entries[i] >> bits,
                                  error));
        }
    }
    for (size_t word = 0; word < words; word++) {
        const lda_row row = ((const lda_row *)counts[2])[word];
        const clml_lda_count *entries = (const clml_lda_count *)counts[3] + row.first;
        for (size_t i = 0; i < row.used; i++) {
            TRY(lda_histogram_add(histogram, histogram->topics, entries[i].count, error));
        }
    }
    return CLML_OK;
}

static size_t block_count(const sparse *s)
{
    return lda_block_number(&s->plan.sharding, s->device.chain->steps, 0, 0);
}

static clml_status read_assignments(lda_backend *backend, uint16_t *assignments, clml_error *error)
{
    sparse *s = (sparse *)backend;
    void *by_slot;
    TRY(rt_shared_host(s->slot_topics, 0, block_count(s), RT_READ, &by_slot, error));
    lda_sparse_topics_by_token(s->device.chain, &s->plan, by_slot, assignments);
    return CLML_OK;
}

static void destroy(lda_backend *backend)
{
    sparse *s = (sparse *)backend;
    lda_device_end(&s->device);
    for (sparse_worker *own = s->workers; own < s->workers + s->device.partition.count; own++) {
        for (size_t i = 0; i < BUFFER_COUNT; i++) {
            rt_buffer_release(own->buffers[i]);
        }
        sched_tiled_destroy(&own->sample.tiled);
        sched_tiled_destroy(&own->update.tiled);
        rt_kernel_destroy(own->topics.kernel);
        rt_kernel_destroy(own->load.kernel);
    }
    lda_sparse_plan_free(&s->plan);
    free(s);
}

/* The phase's tile must be planned already. */
static clml_status build_phase(const sched *scheduler, const lda_chain *chain,
                               const rt_program *program, const char *name, sched_shape shape,
                               phase *p, clml_error *error)
{
    TRY(sched_tiled_build(scheduler, program, name, shape, &p->tiled, error));
    const size_t worthwhile = size_mul(lda_step_slots(chain), TOPICS_PER_TOKEN) / chain->topics;
    p->groups = sched_kernel_groups(scheduler, &p->tiled.kernel,
                                    size_max(worthwhile, scheduler->model.units));
    return sched_tiled_arg(scheduler, &p->tiled, p->groups, &p->tile, error);
}

static size_t usual_row_entries(const lda_chain *chain)
{
    return size_min(chain->all_tokens / chain->all_documents, chain->topics);
}

static clml_status build_kernels(const sched *scheduler, const lda_chain *chain, sparse_worker *own,
                                 sched_kernel *histogram, clml_error *error)
{
    const uint32_t topics = chain->topics;
    const sched_shape shape =
        sched_choose(scheduler, (sched_work){chain->corpus->word_count, SEGMENT_ITEMS, true});
    /* A team shares a row to coalesce its reads, so its size is chosen as if that row were the only
     * task. */
    const sched_work row = {1, usual_row_entries(chain) / LDA_ROW_ALIGNMENT, false};
    char defines[32];
    snprintf(defines, sizeof defines, "-DROW_LANES=%zu",
             size_min(sched_choose(scheduler, row).team_items, LDA_WAYS));
    const rt_program program = {"topic sampling", (const char *)lda_sparse_cl, defines};

    const size_t sum_bytes = sched_sum_scratch_bytes(scheduler);
    own->sample.tiled.tile =
        sched_plan_memory(scheduler, lda_sample_tile_bytes(topics),
                          sum_bytes + shape.group_items * sizeof(lda_draw_state));
    own->update.tiled.tile =
        sched_plan_memory(scheduler, lda_update_tile_words(topics) * sizeof(uint32_t), sum_bytes);
    TRY(build_phase(scheduler, chain, &program, "lda_sample", shape, &own->sample, error));
    TRY(build_phase(scheduler, chain, &program, "lda_update", shape, &own->update, error));
    const sched_tile *tile = &own->update.tiled.tile;
    TRY(sched_build(scheduler, &program, "lda_topics", shape, tile, &own->topics, error));
    TRY(sched_build(scheduler, &program, "lda_load", shape, tile, &own->load, error));
    return sched_build(scheduler, &program, "lda_sparse_histogram", shape, tile, histogram, error);
}

static clml_status prepare_worker(const sched_worker *worker, void *user, clml_error *error)
{
    sparse *s = user;
    sparse_worker *own = &s->workers[worker->index];
    const size_t topics = s->device.chain->topics;
    const size_t bytes[BUFFER_COUNT] = {[TOPIC_TOKENS] = topics * sizeof(uint32_t),
                                        [TOPICS] = topics * sizeof(lda_topic),
                                        [ZERO_PHI] = topics * sizeof(float),
                                        [SMOOTHING] = (topics + 1) * sizeof(int64_t),
                                        [COUNTERS] = TASK_COUNTERS * sizeof(uint32_t)};
    for (size_t i = 0; i < BUFFER_COUNT; i++) {
        TRY(lda_device_zeros(worker, &own->buffers[i], bytes[i], error));
    }
    return build_kernels(&worker->scheduler, s->device.chain, own,
                         &s->device.workers[worker->index].histogram, error);
}

static clml_status create_corpus_buffers(sparse *s, clml_error *error)
{
    rt_store *store = s->device.partition.store;
    lda_sparse_plan *plan = &s->plan;
    const lda_shards *shards = &plan->sharding.documents;
    const size_t blocks = block_count(s);
    const size_t update_lists = s->device.chain->steps * plan->sharding.words.count;
    TRY(rt_shared_borrow(store, (rt_slicing){blocks, sizeof(lda_slot), plan->slot_starts},
                         plan->slots, PURPOSE, &s->slots, error));
    TRY(rt_shared_borrow(store, (rt_slicing){blocks, sizeof(lda_segment), plan->segment_starts},
                         plan->segments.items, PURPOSE, &s->segments, error));
    TRY(rt_shared_borrow(store,
                         (rt_slicing){update_lists, sizeof(lda_segment), plan->update_starts},
                         plan->updates.items, PURPOSE, &s->updates, error));
    TRY(rt_shared_borrow(store, (rt_slicing){shards->count, sizeof(uint32_t), shards->starts},
                         plan->move_ends, PURPOSE, &s->move_ends, error));
    TRY(rt_shared_adopt(store, (rt_slicing){blocks, sizeof(uint16_t), plan->slot_starts},
                        g_steal_pointer(&plan->slot_topics), PURPOSE, &s->slot_topics, error));
    TRY(rt_shared_adopt(store, (rt_slicing){shards->count, sizeof(lda_row), shards->starts},
                        g_steal_pointer(&plan->document_rows), PURPOSE, &s->document_rows, error));
    return rt_shared_create(
        store, (rt_slicing){shards->count, LDA_ROW_ALIGNMENT * sizeof(uint32_t), plan->four_starts},
        PURPOSE, &s->document_entries, error);
}

static clml_status create_word_buffers(sparse *s, clml_error *error)
{
    rt_store *store = s->device.partition.store;
    const lda_sparse_plan *plan = &s->plan;
    const lda_shards *word_shards = &plan->sharding.words;
    const size_t row_bytes = s->device.chain->corpus->word_count * sizeof(lda_row);
    for (size_t i = 0; i < s->device.partition.count; i++) {
        sparse_worker *own = &s->workers[i];
        TRY(rt_shared_adopt(
            store, (rt_slicing){word_shards->count, sizeof(lda_row), word_shards->starts},
            duplicate_bytes(plan->word_rows, row_bytes), PURPOSE, &own->word_rows, error));
        TRY(rt_shared_create(
            store, (rt_slicing){word_shards->count, sizeof(clml_lda_count), plan->entry_starts},
            PURPOSE, &own->word_entries, error));
        TRY(lda_device_zeros(&s->device.partition.workers[i], &own->buffers[MOVES],
                             plan->max_moves * sizeof(uint32_t), error));
    }
    return rt_shared_create(store,
                            (rt_slicing){word_shards->count, sizeof(uint32_t), plan->cell_starts},
                            PURPOSE, &s->device.changes, error);
}

/* Treating a word as frequent takes the least memory and communication, but costs atomic additions.
 * A lone device with enough memory therefore does so only for a word with more slots than one group
 * samples in a step. */
static lda_plan_limits choose_limits(const sparse *s)
{
    const lda_device *device = &s->device;
    const phase *sampling = &s->workers[0].sample;
    const size_t group_slots = device->fits_in_memory && lda_device_is_alone(device)
                                   ? lda_step_slots(device->chain) / sampling->groups
                                   : 0;
    return (lda_plan_limits){.shards = lda_device_shard_limits(device),
                             .segments = sampling->groups * SEGMENTS_PER_GROUP,
                             .segment_quantum = sampling->tiled.kernel.shape.group_items,
                             .max_moves = size_max(group_slots, device->chain->topics)};
}

static sched_round_cost step_cost(const lda_chain *chain)
{
    const double slots = (double)lda_step_slots(chain);
    const double entries = (double)usual_row_entries(chain);
    const double cells = fmin(slots, (double)chain->corpus->word_count * chain->topics);
    return (sched_round_cost){
        {slots * entries * sizeof(uint32_t), slots * (DRAW_OPERATIONS + entries * LDA_WAYS)},
        2 * cells * sizeof(uint32_t)};
}

static double all_bytes(const lda_chain *chain)
{
    const double words = (double)chain->corpus->word_count;
    const double tokens = (double)chain->all_tokens;
    return (double)chain->corpus->token_count *
               (sizeof(lda_slot) + sizeof(uint16_t) + 2 * sizeof(uint32_t)) +
           fmin(tokens, words * chain->topics) * (sizeof(clml_lda_count) + sizeof(uint32_t)) +
           (fmin(tokens, words * chain->steps) + (double)chain->corpus->document_count + words) *
               2 * sizeof(lda_segment);
}

clml_status lda_sparse_device_create(clml_context *context, const lda_chain *chain,
                                     const uint16_t *assignments, lda_backend **out,
                                     clml_error *error)
{
    sparse *s = calloc(1, sizeof *s);
    *out = (lda_backend *)s;
    if (!s) {
        return FAIL_MEMORY(error, "the sampler");
    }
    lda_device *device = &s->device;
    static const lda_sampler_ops OPS = {prepare_worker, fill_topic_tables,     step_shard,
                                        update_words,   declare_for_histogram, histogram_on_host};
    device->backend = (lda_backend){.read_assignments = read_assignments, .destroy = destroy};
    device->ops = &OPS;
    device->sharding = &s->plan.sharding;
    TRY(lda_device_start(device, context, chain, step_cost(chain), all_bytes(chain), error));
    TRY(sched_partition_finish(&device->partition, error));

    const double start = rt_clock();
    TRY(lda_sparse_plan_make(chain, assignments, choose_limits(s), &s->plan, error));
    rt_stage_done(context, "lda.arrange", start);
    TRY(create_corpus_buffers(s, error));
    TRY(create_word_buffers(s, error));
    return lda_device_load(device, error);
}
