/* What both kernels of the ranged inner product share. lib/tensor/ranged/source.c puts the
 * definitions of one operation before this, and the functions that are only declared here after it.
 * The defaults let tools compile a kernel file alone. */
#ifndef TENSOR_RANGED_CL
#define TENSOR_RANGED_CL

#include "tensor/lanes.cl"

#ifndef RANGED_AXES
#pragma clang diagnostic ignored "-Wundefined-internal"
#define RANGED_AXES 3
#define RANGED_PARALLEL 2  /* The first axes. The others accumulate. */
#define RANGED_LANE_AXIS 1 /* A vector's lanes are neighbours along this axis. */
#define RANGED_IS_FULL 0   /* Its size is a multiple of the lanes. */
#define RANGED_IS_SERIAL 0 /* A group is one work-item. */
#define RANGED_INDEX int
#define RANGED_CONTEXT_FIELDS \
    tensor_index first_group; \
    tensor_index item_tasks;
#define RANGED_VARIABLE_FIELDS vfloat value0;
#define RANGED_KEPT_FIELDS
#define RANGED_BOXED_FIELDS vfloat input0;
#endif

#define RANGED_ACCUMULATES (RANGED_AXES > RANGED_PARALLEL)

typedef RANGED_INDEX tensor_index;
typedef unsigned RANGED_INDEX unsigned_index;
typedef TENSOR_JOIN(v, RANGED_INDEX) vindex;

#include "tensor/border_rules.h"

/* The launch's sizes, strides, constants and memory. */
typedef struct ranged_context {
    tensor_index sizes[RANGED_AXES];
    RANGED_CONTEXT_FIELDS
} ranged_context;

typedef struct ranged_point {
    tensor_index at[RANGED_AXES];
} ranged_point;

typedef struct ranged_variables {
    RANGED_VARIABLE_FIELDS
} ranged_variables;

/* Of one vector of outputs: the strategy's variables, and the inputs that all its steps share. */
typedef struct ranged_state {
    ranged_variables variables;
    RANGED_KEPT_FIELDS
} ranged_state;

/* The inputs that come from boxes, or are held between two passes. A hook loads the others itself,
 * and stores its results. */
typedef struct ranged_boxed {
    RANGED_BOXED_FIELDS
} ranged_boxed;

#define RANGED_HOOK(name)                                                          \
    SCHED_INLINE void name(const ranged_context *ranged_c, ranged_state *ranged_s, \
                           ranged_point ranged_k, ranged_boxed ranged_b)

RANGED_HOOK(ranged_pre);
RANGED_HOOK(ranged_loop);
RANGED_HOOK(ranged_post);

#define RANGED_LOOK_UP(table, i)                                   \
    (sizeof(i) > sizeof(vint) ? table##_long(ranged_c, to_long(i)) \
                              : table##_int(ranged_c, to_int(i)))

#if TENSOR_LANES == 1
#define LANE_NUMBERS ((vindex)0)
#elif TENSOR_LANES == 2
#define LANE_NUMBERS ((vindex)(0, 1))
#elif TENSOR_LANES == 4
#define LANE_NUMBERS ((vindex)(0, 1, 2, 3))
#elif TENSOR_LANES == 8
#define LANE_NUMBERS ((vindex)(0, 1, 2, 3, 4, 5, 6, 7))
#else
#define LANE_NUMBERS ((vindex)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
#endif

#define ranged_get(pointer) (*(pointer))
#define ranged_put(value, pointer) (*(pointer) = (value))
#define ranged_get_half(pointer) vload_half(0, pointer)
#define ranged_put_half(value, pointer) vstore_half(value, 0, pointer)

SCHED_INLINE bool ranged_is_within(tensor_index at, tensor_index size)
{
    return (unsigned_index)at < (unsigned_index)size;
}

/* The borders without a branch, for an index that is less than `size` past an edge. Any other gives
 * some element of the side. */
SCHED_INLINE tensor_index ranged_near_constant(tensor_index at, tensor_index size)
{
    return ranged_is_within(at, size) ? at : 0;
}

SCHED_INLINE tensor_index ranged_near_wrap(tensor_index at, tensor_index size)
{
    return ranged_near_constant(at < 0 ? at + size : at < size ? at : at - size, size);
}

SCHED_INLINE tensor_index ranged_near_reflect(tensor_index at, tensor_index size)
{
    at = max(at, -1 - at);
    return max(min(at, 2 * size - 1 - at), (tensor_index)0);
}

SCHED_INLINE tensor_index ranged_near_reflect_101(tensor_index at, tensor_index size)
{
    at = max(at, -at);
    return max(min(at, 2 * size - 2 - at), (tensor_index)0);
}

SCHED_INLINE ranged_point ranged_moved(ranged_point k, uint axis, tensor_index distance)
{
    k.at[axis] += distance;
    return k;
}

/* The lanes of the vector at `k` that lie within the lane axis. */
SCHED_INLINE int ranged_lanes_at(const ranged_context *c, ranged_point k)
{
    const tensor_index left = c->sizes[RANGED_LANE_AXIS] - k.at[RANGED_LANE_AXIS];
    return RANGED_IS_FULL || left >= TENSOR_LANES ? TENSOR_LANES : (int)left;
}

/* The distance between the points that a kernel visits along an axis. */
SCHED_INLINE tensor_index ranged_spacing(uint axis);

SCHED_INLINE tensor_index ranged_count_along(const ranged_context *c, uint axis)
{
    return (unsigned_index)(c->sizes[axis] + ranged_spacing(axis) - 1) / ranged_spacing(axis);
}

/* The points that are visited in the axes from `first` up to `end`. */
SCHED_INLINE tensor_index ranged_count(const ranged_context *c, uint first, uint end)
{
    tensor_index count = 1;
#pragma unroll
    for (uint j = 0; j < RANGED_AXES; j++) {
        count *= j >= first && j < end ? ranged_count_along(c, j) : 1;
    }
    return count;
}

/* Moves those axes of `k` to the point with this number, in C order. */
SCHED_INLINE ranged_point ranged_place(const ranged_context *c, ranged_point k, uint first,
                                       uint end, unsigned_index number)
{
#pragma unroll
    for (int j = RANGED_AXES - 1; j >= 0; j--) {
        if (j >= (int)first && j < (int)end) {
            const tensor_index count = ranged_count_along(c, j);
            k.at[j] = (j == (int)first ? number : number % count) * ranged_spacing(j);
            number /= count;
        }
    }
    return k;
}

/* An output without accumulation axes has one step. */
SCHED_INLINE void ranged_single_step(const ranged_context *c, ranged_point k, ranged_boxed boxed)
{
    ranged_state s;
    ranged_pre(c, &s, k, boxed);
    ranged_loop(c, &s, k, boxed);
    ranged_post(c, &s, k, boxed);
}

#endif
