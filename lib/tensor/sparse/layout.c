#include "tensor/sparse/layout.h"

#include <stdlib.h>

#include "core/error.h"
#include "core/parallel.h"

enum {
    SERIAL_SEGMENT_ENTRIES = 1024,
    /* A work-item with many more entries than the others would hold up the end of the launch. */
    PARALLEL_SEGMENT_ENTRIES = 64,
    /* A later level has too few segments to fill a GPU, so its longest sets its time. */
    PARALLEL_SEGMENT_SUMS = 32,
    PARALLEL_SLICE = 32,
    /* So many segments are sorted together. More would part rows that read the same columns. */
    WINDOW_SEGMENTS = 1 << 14,
    SEGMENT_COST = 2, /* What a segment costs besides its entries, counted in entries. */
    SERIAL_TASK_COST = 4096,
    MAX_PIECE_COST = 1 << 27,
    MEMORY_PARTS = 8, /* A piece takes about this part of the device's memory at most. */
};

/* A segment, with its place among the entries of its level's rows. */
typedef struct cut {
    size_t from;
    sparse_segment segment;
} cut;

typedef struct level_plan {
    clml_tensor_engine *engine;
    /* After the first level it has no indices and no values: entry i takes partial sum i once. */
    const clml_csr *csr;
    array cuts;
    array next_starts; /* Of the next level's rows. */
    array next_targets;
} level_plan;

uint32_t sparse_slice(const sched *scheduler)
{
    return scheduler->max_group_items == 1 ? 1 : PARALLEL_SLICE;
}

/* Without `targets`, each row gives the same row of the result. False if memory is out. */
static bool cut_rows(level_plan *plan, const uint32_t *targets, size_t *partial_rows)
{
    const clml_csr *csr = plan->csr;
    const size_t longest = sparse_slice(plan->engine->scheduler) == 1 ? SERIAL_SEGMENT_ENTRIES
                           : csr->values                              ? PARALLEL_SEGMENT_ENTRIES
                                                                      : PARALLEL_SEGMENT_SUMS;
    int64_t partials = 0;
    bool fits = array_add(&plan->next_starts, &partials, 1, sizeof partials);
    for (size_t row = 0; row < csr->rows && fits; row++) {
        const size_t start = csr_index(csr, csr->row_starts, row);
        const size_t length = csr_index(csr, csr->row_starts, row + 1) - start;
        const uint32_t target = targets ? targets[row] : row;
        for (size_t done = 0; done < size_max(length, 1) && fits; done += longest) {
            const cut part = {start + done,
                              {.length = size_min(length - done, longest),
                               .target = length > longest ? SPARSE_PARTIAL + partials++ : target}};
            fits = array_add(&plan->cuts, &part, 1, sizeof part);
        }
        if (length > longest && fits) {
            fits = array_add(&plan->next_starts, &partials, 1, sizeof partials) &&
                   array_add(&plan->next_targets, &target, 1, sizeof target);
        }
    }
    *partial_rows = partials;
    return fits;
}

static int compare_cuts(const void *first, const void *second)
{
    const sparse_segment *a = &((const cut *)first)->segment;
    const sparse_segment *b = &((const cut *)second)->segment;
    return a->length != b->length ? (int)b->length - (int)a->length
                                  : (a->target > b->target) - (a->target < b->target);
}

static void sort_window(size_t window, size_t thread, void *user)
{
    (void)thread;
    const array *cuts = user;
    const size_t first = window * WINDOW_SEGMENTS;
    qsort((cut *)cuts->items + first, size_min(cuts->count - first, WINDOW_SEGMENTS), sizeof(cut),
          compare_cuts);
}

/* Places as many of the segments as make a piece, and gives their number. */
static size_t place_segments(const level_plan *plan, cut *cuts, size_t count, size_t *entries)
{
    const sched *scheduler = plan->engine->scheduler;
    const size_t slice = sparse_slice(scheduler);
    const size_t memory_bytes = clml_context_device(scheduler->context, 0)->memory_bytes;
    const size_t bytes = size_min(memory_bytes / MEMORY_PARTS, scheduler->buffer_bytes);
    const size_t most = size_min(bytes / (sizeof(uint32_t) + sizeof(double)), MAX_PIECE_COST);
    size_t placed = 0;
    *entries = 0;
    do {
        const size_t longest = cuts[placed].segment.length;
        for (size_t lane = 0; lane < slice && placed < count; lane++) {
            cuts[placed++].segment.first = *entries + lane;
        }
        *entries += longest * slice;
    } while (placed < count && *entries + placed * SEGMENT_COST < most);
    return placed;
}

static int compare_tasks(const void *first, const void *second)
{
    const sparse_task *a = first;
    const sparse_task *b = second;
    /* Tasks within a factor of two keep their order, and with it the locality of their columns. */
    const int order = (int)g_bit_storage(b->cost) - (int)g_bit_storage(a->cost);
    return order ? order : (int)a->first_segment - (int)b->first_segment;
}

/* A GPU's task has one segment for each work-item of a group. With several short ones, each would
 * wait for memory in turn. */
static clml_status deal_tasks(clml_tensor_engine *engine, const cut *cuts, size_t count,
                              sparse_piece *piece, clml_error *error)
{
    const size_t items = engine->scheduler->max_group_items;
    g_auto(array) tasks = {0};
    sparse_task task = {0};
    do {
        task = (sparse_task){task.end_segment, task.end_segment, 0};
        do {
            task.cost += cuts[task.end_segment++].segment.length + SEGMENT_COST;
        } while (task.end_segment < count &&
                 (items == 1 ? task.cost < SERIAL_TASK_COST : task.end_segment % items != 0));
        if (!array_add(&tasks, &task, 1, sizeof task)) {
            return FAIL_MEMORY(error, "a sparse matrix");
        }
    } while (task.end_segment < count);
    qsort(tasks.items, tasks.count, sizeof task, compare_tasks);
    piece->task_count = tasks.count;
    return clml_tensor_create(engine, CLML_DTYPE_UINT8,
                              &(clml_shape){2, {tasks.count, sizeof task}}, tasks.items,
                              &piece->tasks, error);
}

/* The items are zero, and go to the device when they are first used. */
static clml_status new_on_host(clml_tensor_engine *engine, size_t count, size_t item_bytes,
                               clml_tensor **out, void **items, clml_error *error)
{
    TRY(tensor_new(engine, CLML_DTYPE_UINT8, &(clml_shape){2, {count, item_bytes}}, out, error));
    return tensor_on_host(*out, items, error);
}

static clml_status fill_piece(const level_plan *plan, const cut *cuts, size_t count, size_t entries,
                              sparse_piece *piece, clml_error *error)
{
    clml_tensor_engine *engine = plan->engine;
    const clml_csr *csr = plan->csr;
    const size_t slice = sparse_slice(engine->scheduler);
    sparse_segment *segments;
    uint32_t *indices;
    void *values;
    TRY(new_on_host(engine, count, sizeof *segments, &piece->segments, (void **)&segments, error));
    TRY(new_on_host(engine, entries + SPARSE_PREFETCH_ENTRIES, sizeof *indices, &piece->indices,
                    (void **)&indices, error));
    TRY(new_on_host(engine, entries, clml_dtype_bytes(csr->dtype), &piece->values, &values, error));
    for (size_t i = 0; i < count; i++) {
        segments[i] = cuts[i].segment;
        for (size_t k = 0; k < segments[i].length; k++) {
            const size_t from = cuts[i].from + k;
            const size_t to = segments[i].first + k * slice;
            indices[to] = csr->values ? (size_t)csr_index(csr, csr->column_indices, from) : from;
            if (csr->dtype == CLML_DTYPE_FLOAT32) {
                ((float *)values)[to] = csr->values ? ((const float *)csr->values)[from] : 1;
            } else {
                ((double *)values)[to] = csr->values ? ((const double *)csr->values)[from] : 1;
            }
        }
    }
    return deal_tasks(engine, cuts, count, piece, error);
}

static clml_status fill_level(level_plan *plan, const uint32_t *targets, sparse_level *level,
                              clml_error *error)
{
    if (!cut_rows(plan, targets, &level->partial_rows)) {
        return FAIL_MEMORY(error, "a sparse matrix");
    }
    parallel_for(size_div_up(plan->cuts.count, WINDOW_SEGMENTS), plan->engine->thread_limit,
                 sort_window, &plan->cuts);
    for (size_t done = 0, count; done < plan->cuts.count; done += count) {
        cut *cuts = (cut *)plan->cuts.items + done;
        size_t entries;
        count = place_segments(plan, cuts, plan->cuts.count - done, &entries);
        sparse_piece *piece = array_append(&level->pieces, 1, sizeof *piece);
        TRY(piece ? fill_piece(plan, cuts, count, entries, piece, error)
                  : FAIL_MEMORY(error, "a sparse matrix"));
    }
    return CLML_OK;
}

clml_status sparse_lay_out(clml_tensor_engine *engine, const clml_csr *csr, sparse_level **out,
                           clml_error *error)
{
    clml_csr rows = *csr;
    g_auto(array) starts = {0};
    g_auto(array) targets = {0};
    do {
        level_plan plan = {.engine = engine, .csr = &rows};
        *out = g_new0(sparse_level, 1);
        const clml_status status = fill_level(&plan, targets.items, *out, error);
        array_free(&plan.cuts);
        array_free(&starts);
        array_free(&targets);
        starts = plan.next_starts;
        targets = plan.next_targets;
        TRY(status);
        rows = (clml_csr){.rows = targets.count,
                          .row_starts = starts.items,
                          .index_dtype = CLML_DTYPE_INT64,
                          .dtype = csr->dtype};
        out = &(*out)->next;
    } while (rows.rows > 0);
    return CLML_OK;
}

void sparse_level_free(sparse_level *level)
{
    while (level) {
        for (size_t i = 0; i < level->pieces.count; i++) {
            const sparse_piece *piece = (sparse_piece *)level->pieces.items + i;
            clml_tensor_destroy(piece->tasks);
            clml_tensor_destroy(piece->segments);
            clml_tensor_destroy(piece->indices);
            clml_tensor_destroy(piece->values);
        }
        array_free(&level->pieces);
        sparse_level *next = level->next;
        g_free(level);
        level = next;
    }
}
