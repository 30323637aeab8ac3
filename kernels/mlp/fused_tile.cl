/* A fused tile: the values of MLP_TILE_ROWS rows in every layer, and how a group shares the work.
 *
 * The tile is feature-major, so that its strides are constants whatever the network's shape, and a
 * vector holds one feature of several rows. Four features make a quad.
 *
 * A task is a register block: a quad of outputs by a span, which is a run of adjacent rows or
 * inputs. Long spans need the fewest loads for each multiplication, and short ones keep the group
 * busy on a narrow layer. No sum's order depends on the span. */
#ifndef MLP_FUSED_TILE_CL
#define MLP_FUSED_TILE_CL

#include "common/vector.cl"
#include "mlp/layout.h"
#include "sched/tile.cl"

#ifndef MLP_TILE_ROWS
#define MLP_TILE_ROWS 64
#endif

#define QUAD_FLOATS MLP_QUAD_FLOATS(MLP_TILE_ROWS, SCHED_VECTOR)
#define TILE_VECTORS (MLP_TILE_ROWS / SCHED_VECTOR) /* Of one feature. */

/* Span lengths, in vectors. A CPU has too few registers for a longer span. */
#define SHORT_SPAN (SCHED_VECTOR == 1 ? 4 : 2)
#define LONG_SPAN (SCHED_VECTOR == 1 ? 8 : 2)

/* Loop heads, unrolled so that arrays stay in registers. Compilers unroll a function's loops before
 * they inline it and learn its `span`, so the bound must be a constant already. */
#define FOR_QUAD(j) _Pragma("unroll") for (uint j = 0; (j) < MLP_QUAD; (j)++)
#define FOR_SPAN(i, span) \
    _Pragma("unroll") for (uint i = 0; (i) < LONG_SPAN; (i)++) if ((i) < (span))

#define PATCH_SIDE (SCHED_GROUP_ITEMS >= 16 && SCHED_VECTOR == 1 ? 4 : 1)

/* A feature's offset from the start of its layer's values. */
SCHED_INLINE uint feature_at(uint feature)
{
    return feature / MLP_QUAD * QUAD_FLOATS + feature % MLP_QUAD * MLP_TILE_ROWS;
}

SCHED_INLINE void unpack(float4 four, float to[4])
{
    to[0] = four.x;
    to[1] = four.y;
    to[2] = four.z;
    to[3] = four.w;
}

/* Reads `span` vectors, which are aligned to their size, with a GPU's widest loads. */
SCHED_INLINE void load_span(SCHED_CACHED const float *from, uint span, vfloat to[LONG_SPAN])
{
#if SCHED_VECTOR == 1
    unpack(((SCHED_CACHED const float4 *)from)[0], to);
    if (span == LONG_SPAN) {
        unpack(((SCHED_CACHED const float4 *)from)[1], to + 4);
    }
#else
    FOR_SPAN (i, span) {
        to[i] = V_LOAD(from + i * SCHED_VECTOR);
    }
#endif
}

SCHED_INLINE void store_span(const vfloat from[LONG_SPAN], uint span, SCHED_CACHED float *to)
{
#if SCHED_VECTOR == 1
    ((SCHED_CACHED float4 *)to)[0] = (float4)(from[0], from[1], from[2], from[3]);
    if (span == LONG_SPAN) {
        ((SCHED_CACHED float4 *)to)[1] = (float4)(from[4], from[5], from[6], from[7]);
    }
#else
    FOR_SPAN (i, span) {
        V_STORE(from[i], to + i * SCHED_VECTOR);
    }
#endif
}

SCHED_INLINE float sum_lanes(vfloat value)
{
#if SCHED_VECTOR == 1
    return value;
#else
    const float4 four = value.lo + value.hi;
    return (four.x + four.y) + (four.z + four.w);
#endif
}

/* Whether `length` by `quads` results, in long spans, fill patches and most of the group. */
SCHED_INLINE bool suits_long_spans(uint length, uint quads)
{
    const uint spans = length / LONG_SPAN;
    return LONG_SPAN > SHORT_SPAN && length % LONG_SPAN == 0 && spans >= PATCH_SIDE &&
           spans * quads > SCHED_GROUP_ITEMS / 2;
}

/* Tasks are numbered in square patches. At the edges, some tasks lie outside the result. */
SCHED_INLINE uint task_count(uint spans, uint quads)
{
    return sched_div_up(spans, PATCH_SIDE) * sched_div_up(quads, PATCH_SIDE) * PATCH_SIDE *
           PATCH_SIDE;
}

/* A task's span and quad. In a patch, each work-item reads the same span as one neighbour and the
 * same quad as another, and there are no bank conflicts. */
SCHED_INLINE uint2 task_place(uint task, uint spans)
{
    const uint patch = task / (PATCH_SIDE * PATCH_SIDE);
    const uint across = sched_div_up(spans, PATCH_SIDE);
    const uint2 inside = (uint2)(task >> 1 & 3, (task & 1) | (task >> 2 & 2));
    return (uint2)(patch % across, patch / across) * PATCH_SIDE + inside % PATCH_SIDE;
}

#endif
