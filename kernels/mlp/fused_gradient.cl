/* A layer's gradient over the rows of a fused tile. It contains no barrier. */
#ifndef MLP_FUSED_GRADIENT_CL
#define MLP_FUSED_GRADIENT_CL

#include "common/fast_math.cl"
#include "mlp/fused_tile.cl"
#include "sched/accumulate.cl"

/* Vectors of a feature that are read at a time, and their rows. */
#define RUN (SCHED_VECTOR == 1 ? SHORT_SPAN : 1)
#define RUN_ROWS (RUN * SCHED_VECTOR)

/* partial += transposed inputs * deltas, and in its last row the sums of the deltas. */
typedef struct gradient {
    SCHED_CACHED const float *inputs;
    SCHED_CACHED const float *deltas;
    global float *partial; /* `height` rows of `width`, and then the biases'. */
    uint height;
    uint width;
    bool is_first; /* The partial holds nothing yet. */
} gradient;

/* The sum of each vector's lanes. */
SCHED_INLINE float4 reduce_quad(const vfloat v[MLP_QUAD])
{
#if SCHED_VECTOR == 1
    return (float4)(v[0], v[1], v[2], v[3]);
#else
    const float8 ab = (float8)(v[0].s02, v[1].s02, v[0].s46, v[1].s46) +
                      (float8)(v[0].s13, v[1].s13, v[0].s57, v[1].s57);
    const float8 cd = (float8)(v[2].s02, v[3].s02, v[2].s46, v[3].s46) +
                      (float8)(v[2].s13, v[3].s13, v[2].s57, v[3].s57);
    const float8 halves =
        (float8)(ab.s02, cd.s02, ab.s46, cd.s46) + (float8)(ab.s13, cd.s13, ab.s57, cd.s57);
    return halves.lo + halves.hi;
#endif
}

SCHED_INLINE void gradient_task(gradient g, uint span, uint2 place)
{
    g.inputs += feature_at(place.x * span);
    g.deltas += place.y * QUAD_FLOATS;
    vfloat sums[LONG_SPAN][MLP_QUAD] = {0};
#pragma unroll 2
    for (uint row = 0; row < MLP_TILE_ROWS; row += RUN_ROWS) {
        vfloat deltas[MLP_QUAD][LONG_SPAN];
        FOR_QUAD (j) {
            load_span(g.deltas + feature_at(j), RUN, deltas[j]);
        }
        FOR_SPAN (i, span) {
            vfloat inputs[LONG_SPAN];
            load_span(g.inputs + feature_at(i), RUN, inputs);
            FOR_SPAN (n, RUN) {
                FOR_QUAD (j) {
                    sums[i][j] = sched_mad(inputs[n], deltas[j][n], sums[i][j]);
                }
            }
        }
        g.inputs += RUN_ROWS;
        g.deltas += RUN_ROWS;
    }
    float4 terms[LONG_SPAN];
    FOR_SPAN (i, span) {
        terms[i] = reduce_quad(sums[i]);
    }
    const uint quads = g.width / MLP_QUAD;
    sched_accumulate((global float4 *)g.partial + (place.x * span * quads + place.y), quads, terms,
                     span, g.is_first);
}

SCHED_INLINE void gradient_in_spans(gradient g, uint span)
{
    const uint spans = g.height / span;
    const uint quads = g.width / MLP_QUAD;
    SCHED_FOR_EACH (task, task_count(spans, quads)) {
        const uint2 place = task_place(task, spans);
        if (place.x < spans && place.y < quads) {
            gradient_task(g, span, place);
        }
    }
}

/* The group's last work-items do this, since they are the likeliest to have no other task. */
SCHED_INLINE void bias_gradient(gradient g)
{
    for (uint j = SCHED_GROUP_ITEMS - 1 - sched_item(); j < g.width; j += SCHED_GROUP_ITEMS) {
        global float *total = g.partial + g.height * g.width + j;
        const float before = g.is_first ? 0 : *total;
        vfloat sum = 0;
#pragma unroll 4
        for (uint row = 0; row < MLP_TILE_ROWS; row += RUN_ROWS) {
            /* A quad's features start in the same bank, so each starts at a different row. */
            const uint rotated = (row + j % MLP_QUAD * 2 * RUN_ROWS) % MLP_TILE_ROWS;
            vfloat deltas[LONG_SPAN];
            load_span(g.deltas + feature_at(j) + rotated, RUN, deltas);
            vfloat run = deltas[0];
            FOR_SPAN (i, RUN - 1) {
                run += deltas[i + 1];
            }
            sum += run;
        }
        *total = before + sum_lanes(sum);
    }
}

SCHED_INLINE void run_gradient(gradient g)
{
    bias_gradient(g);
    if (suits_long_spans(g.height, g.width / MLP_QUAD)) {
        gradient_in_spans(g, LONG_SPAN);
    } else {
        gradient_in_spans(g, SHORT_SPAN);
    }
}

#endif
