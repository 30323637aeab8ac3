/* The ranged inner product through boxes in local memory, for inputs that are read many times.
 *
 * A group takes a tile of the outputs, and goes through the steps in stages. For each stage it
 * fills a box of each input. Its workers then take that stage's steps, each for a register block of
 * RANGED_SLOTS vectors. A work-item of a GPU is one worker or a few, and that of a CPU is all. */
#include "sched/copy.cl"
#include "sched/prefetch.cl"
#include "tensor/ranged.cl"

#ifndef RANGED_TILE
#define RANGED_TILE \
    {               \
        16, 64, 8   \
    } /* In points, along every axis. */
#define RANGED_BLOCK \
    {                \
        4, 1, 1      \
    } /* In vectors. */
#define RANGED_SLOTS 4
#define RANGED_WORKERS 64
#define RANGED_HAS_STAGES 1 /* There is more than one. */
#endif

/* There may be any number of workers, and so of work-items. A group that had to shrink may not
 * divide them. */
#define ITEM_WORKERS ((RANGED_WORKERS + SCHED_GROUP_ITEMS - 1) / SCHED_GROUP_ITEMS)
#define IS_WORKER(worker) (RANGED_WORKERS % SCHED_GROUP_ITEMS == 0 || (worker) < RANGED_WORKERS)
#define NO_BOXES ((ranged_boxed){0})

/* `corner` is the first point of the tile and the stage. */
#define RANGED_FILL_BOXES \
    SCHED_INLINE void ranged_fill_boxes(const ranged_context *c, ranged_point corner)
/* From the corner to a worker's first point. */
#define RANGED_WORKER_OFFSET SCHED_INLINE ranged_point ranged_worker_offset(uint worker)
/* `k` is that first point. Without accumulation axes, it calls ranged_finish_slot for each slot. */
#define RANGED_TAKE_STEPS                                                                         \
    SCHED_INLINE void ranged_take_steps(const ranged_context *c, ranged_state *s, ranged_point k, \
                                        ranged_point offset)

RANGED_FILL_BOXES;
RANGED_WORKER_OFFSET;
RANGED_TAKE_STEPS;

SCHED_INLINE tensor_index ranged_spacing(uint axis)
{
    const tensor_index tile[] = RANGED_TILE;
    return tile[axis];
}

typedef struct ranged_range {
    tensor_index start;
    tensor_index end;
} ranged_range;

/* Of `count` places that are `grain` apart from `low` on: those within a side of `size`. */
SCHED_INLINE ranged_range ranged_places_inside(tensor_index low, tensor_index grain,
                                               tensor_index count, tensor_index size)
{
    const tensor_index start = low < 0 ? min((grain - 1 - low) / grain, count) : 0;
    const tensor_index end = low < size ? min((size - low + grain - 1) / grain, count) : 0;
    return (ranged_range){start, max(start, end)};
}

/* Of `fillers` work-items that go along a side together, this one is at `first` + `at`. */
SCHED_INLINE tensor_index ranged_place_within(tensor_index first, int at, int fillers, int extent)
{
    return at + fillers <= extent ? first + at : min(first + at, (tensor_index)extent - 1);
}

/* A loop head. `turn` counts the workers of this work-item. */
#define RANGED_FOR_OWN_WORKERS(worker)                                                     \
    for (uint turn = 0, (worker) = sched_item(); turn < ITEM_WORKERS && IS_WORKER(worker); \
         turn++, (worker) += SCHED_GROUP_ITEMS)

/* A loop head for the places below `count` that are not from `start` up to `end`. */
#define RANGED_FOR_OUTSIDE(i, start, end, count)                                  \
    _Pragma("unroll 1") for (tensor_index i = (start) ? 0 : (end); (i) < (count); \
                             (i) = (i) + 1 == (start) ? (end) : (i) + 1)

/* The points of a tile along an axis that lie past the last register block with an output. */
SCHED_INLINE tensor_index ranged_overhang(const ranged_context *c, ranged_point corner, uint axis)
{
    const tensor_index slots[] = RANGED_BLOCK;
    const tensor_index block = slots[axis] * (axis == RANGED_LANE_AXIS ? TENSOR_LANES : 1);
    const tensor_index past = corner.at[axis] + ranged_spacing(axis) - c->sizes[axis];
    return past > 0 ? past / block * block : 0;
}

SCHED_INLINE ranged_point ranged_add(ranged_point k, ranged_point offset)
{
#pragma unroll
    for (uint j = 0; j < RANGED_AXES; j++) {
        k.at[j] += offset.at[j];
    }
    return k;
}

SCHED_INLINE ranged_point ranged_slot_point(ranged_point k, uint slot)
{
    const uint block[] = RANGED_BLOCK;
#pragma unroll
    for (int j = RANGED_PARALLEL - 1; j >= 0; j--) {
        k.at[j] += (tensor_index)(slot % block[j] * (j == RANGED_LANE_AXIS ? TENSOR_LANES : 1));
        slot /= block[j];
    }
    return k;
}

SCHED_INLINE bool ranged_is_output(const ranged_context *c, ranged_point k)
{
    bool is_inside = true;
#pragma unroll
    for (uint j = 0; j < RANGED_PARALLEL; j++) {
        is_inside &= k.at[j] < c->sizes[j];
    }
    return is_inside;
}

SCHED_INLINE void ranged_finish_slot(const ranged_context *c, ranged_point k, ranged_boxed boxed)
{
    if (ranged_is_output(c, k)) {
        ranged_single_step(c, k, boxed);
    }
}

/* A slot past the edge starts as the first output does. */
SCHED_INLINE void ranged_start_block(const ranged_context *c, ranged_state *s, ranged_point first)
{
#pragma unroll
    for (uint slot = 0; slot < RANGED_SLOTS; slot++) {
        ranged_point k = ranged_slot_point(first, slot);
#pragma unroll
        for (uint j = 0; j < RANGED_PARALLEL; j++) {
            k.at[j] = k.at[j] < c->sizes[j] ? k.at[j] : 0;
        }
        ranged_pre(c, &s[slot], k, NO_BOXES);
    }
}

SCHED_INLINE void ranged_finish_block(const ranged_context *c, ranged_state *s, ranged_point first)
{
#pragma unroll
    for (uint slot = 0; slot < RANGED_SLOTS; slot++) {
        const ranged_point k = ranged_slot_point(first, slot);
        if (ranged_is_output(c, k)) {
            ranged_post(c, &s[slot], k, NO_BOXES);
        }
    }
}

SCHED_INLINE void ranged_copy_block(ranged_state *to, const ranged_state *from)
{
#pragma unroll
    for (uint slot = 0; slot < RANGED_SLOTS; slot++) {
        to[slot] = from[slot];
    }
}

#if RANGED_ACCUMULATES && RANGED_HAS_STAGES

/* The states of a CPU's workers wait in memory between the stages. */
SCHED_INLINE void ranged_run_tile(const ranged_context *c, ranged_point corner)
{
    ranged_state waiting[ITEM_WORKERS][RANGED_SLOTS];
    RANGED_FOR_OWN_WORKERS (worker) {
        const ranged_point offset = ranged_worker_offset(worker);
        ranged_start_block(c, waiting[turn], ranged_add(corner, offset));
    }
    const tensor_index stages = ranged_count(c, RANGED_PARALLEL, RANGED_AXES);
    for (tensor_index stage = 0; stage < stages; stage++) {
        corner = ranged_place(c, corner, RANGED_PARALLEL, RANGED_AXES, stage);
        ranged_fill_boxes(c, corner);
#if SCHED_PTX >= SCHED_PTX_ASYNC_COPY
        sched_copy_commit();
        SCHED_COPY_WAIT(0);
#else
        sched_barrier();
#endif
        RANGED_FOR_OWN_WORKERS (worker) {
            const ranged_point offset = ranged_worker_offset(worker);
            if (!RANGED_IS_SERIAL || ranged_is_output(c, ranged_add(corner, offset))) {
                ranged_state s[RANGED_SLOTS];
                ranged_copy_block(s, waiting[turn]);
                ranged_take_steps(c, s, ranged_add(corner, offset), offset);
                ranged_copy_block(waiting[turn], s);
            }
        }
        sched_barrier();
    }
    RANGED_FOR_OWN_WORKERS (worker) {
        const ranged_point offset = ranged_worker_offset(worker);
        ranged_finish_block(c, waiting[turn], ranged_add(corner, offset));
    }
}

#else

SCHED_INLINE void ranged_run_tile(const ranged_context *c, ranged_point corner)
{
    ranged_fill_boxes(c, corner);
    sched_barrier();
#pragma unroll 1
    RANGED_FOR_OWN_WORKERS (worker) {
        const ranged_point offset = ranged_worker_offset(worker);
        const ranged_point first = ranged_add(corner, offset);
        ranged_state s[RANGED_SLOTS];
        if (!RANGED_ACCUMULATES) {
            ranged_take_steps(c, s, first, offset);
        } else if (ranged_is_output(c, first)) {
            ranged_start_block(c, s, first);
            ranged_take_steps(c, s, first, offset);
            ranged_finish_block(c, s, first);
        }
    }
}

#endif

#define RANGED_RUN_GROUP(c)                                                     \
    ranged_run_tile(c, ranged_place(c, (ranged_point){{0}}, 0, RANGED_PARALLEL, \
                                    (c)->first_group + get_group_id(0)))
