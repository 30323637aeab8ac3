/* Refines extrema to keypoints, by fitting a quadratic to the differences around each. */
#include "sift/candidate.cl"

/* The quadratic through a candidate's neighbours, in (x, y, layer), for intensities from 0 to 1. */
typedef struct quadratic {
    float value;
    float3 gradient;
    float3 curvature; /* xx, yy, ll */
    float3 mixed;     /* xy, xl, yl */
} quadratic;

SCHED_INLINE quadratic fit(pyramid p, global const sift_plane *restrict octave, sift_candidate c)
{
    const long pitch = octave->pitch;
    float d[3][3][3];
#pragma unroll
    for (int l = 0; l < 3; l++) {
        global const float *sharper = plane_pixels(p, octave[c.layer + l - 1]) + c.y * pitch + c.x;
        global const float *softer = plane_pixels(p, octave[c.layer + l]) + c.y * pitch + c.x;
#pragma unroll
        for (int i = 0; i < 9; i++) {
            const long at = (i / 3 - 1) * pitch + i % 3 - 1;
            d[l][i / 3][i % 3] = softer[at] - sharper[at];
        }
    }
    const float3 after = (float3)(d[1][1][2], d[1][2][1], d[2][1][1]);
    const float3 before = (float3)(d[1][1][0], d[1][0][1], d[0][1][1]);
    const float3 mixed = (float3)(d[1][2][2] - d[1][2][0] - d[1][0][2] + d[1][0][0],
                                  d[2][1][2] - d[2][1][0] - d[0][1][2] + d[0][1][0],
                                  d[2][2][1] - d[2][0][1] - d[0][2][1] + d[0][0][1]);
    const float unit = 1.0F / 255;
    return (quadratic){d[1][1][1] * unit, (after - before) * (0.5F * unit),
                       (after + before - 2 * d[1][1][1]) * unit, mixed * (0.25F * unit)};
}

/* The step to the quadratic's extremum, by Cramer's rule; none if it has no single one. */
SCHED_INLINE float3 solve(quadratic q)
{
    const float3 a = (float3)(q.curvature.x, q.mixed.x, q.mixed.y);
    const float3 b = (float3)(q.mixed.x, q.curvature.y, q.mixed.z);
    const float3 c = (float3)(q.mixed.y, q.mixed.z, q.curvature.z);
    const float determinant = dot(a, cross(b, c));
    const float3 step = (float3)(dot(q.gradient, cross(b, c)), dot(q.gradient, cross(c, a)),
                                 dot(q.gradient, cross(a, b)));
    return determinant == 0 ? (float3)0 : -step / determinant;
}

typedef enum refinement {
    REJECTED,
    CONVERGED,
    DEFERRED,
} refinement;

/* Moves the candidate to the pixel nearest its extremum. */
SCHED_INLINE refinement converge(pyramid p, global const sift_plane *restrict octave,
                                 sift_bounds bounds, sift_candidate *c, quadratic *q, float3 *step)
{
    for (;;) {
        *q = fit(p, octave, *c);
        *step = solve(*q);
        if (all(fabs(*step) < 0.5F)) {
            return CONVERGED;
        }
        if (!all(fabs(*step) < 1e8F)) {
            return REJECTED;
        }
        const int3 move = convert_int3_rte(*step);
        const int layer = c->layer + move.z;
        if (layer < 1 || layer > LAYERS || c->solves + 1 == SIFT_MAX_SOLVES) {
            return REJECTED;
        }
        *c = (sift_candidate){c->x + move.x, c->y + move.y, c->octave, layer, c->solves + 1};
        if (c->x < bounds.left || c->y < bounds.top || c->x >= octave->width - bounds.right ||
            c->y >= octave->height - bounds.bottom) {
            return bounds.may_defer ? DEFERRED : REJECTED;
        }
    }
}

/* Different candidates can converge on one pixel. True for the first, so that it is kept once. */
SCHED_INLINE bool claim(global uint *marks, sift_plane plane, sift_candidate c)
{
    const ulong mark = plane.first_mark + (ulong)c.y * plane.width + c.x;
    const uint bit = 1U << (mark % 32);
    return !(atomic_or(marks + mark / 32, bit) & bit);
}

/* Turns candidates into keypoints without an angle, dropping faint ones and those on edges. */
SCHED_KERNEL void sift_refine(sift_setup setup, PYRAMID_PARAMETERS,
                              global const sift_plane *restrict planes, sift_bounds bounds,
                              global sched_queue_header *candidates, global uint *marks,
                              global sched_queue_header *points,
                              global sched_queue_header *deferred)
{
    for (size_t i = get_global_id(0); i < sched_queue_count(candidates); i += get_global_size(0)) {
        sift_candidate c = ((global sift_candidate *)sched_queue_items(candidates))[i];
        quadratic q;
        float3 step;
        global const sift_plane *own = planes + c.octave * PLANES;
        c.x += bounds.shift_x;
        c.y += bounds.shift_y;
        const refinement end = converge(PYRAMID, own, bounds, &c, &q, &step);
        if (end == DEFERRED) {
            push_candidate(c, deferred);
        }
        if (end != CONVERGED) {
            continue;
        }
        const float response = fabs(q.value + 0.5F * dot(q.gradient, step));
        const float trace = q.curvature.x + q.curvature.y;
        const float determinant = q.curvature.x * q.curvature.y - q.mixed.x * q.mixed.x;
        if (response * LAYERS < setup.contrast || determinant <= 0 ||
            trace * trace * setup.edge >= (setup.edge + 1) * (setup.edge + 1) * determinant) {
            continue;
        }
        const uint place = claim(marks, own[c.layer], c) ? sched_queue_push(points) : SCHED_NO_TASK;
        if (place != SCHED_NO_TASK) {
            const int octave = c.octave + setup.first_octave;
            const float unit = ldexp(1.0F, octave);
            const float scale = setup.sigma * exp2((c.layer + step.z) / LAYERS);
            ((global sift_keypoint *)sched_queue_items(points))[place] =
                (sift_keypoint){((own->left + c.x) + step.x) * unit,
                                ((own->top + c.y) + step.y) * unit,
                                2 * scale * unit,
                                0,
                                response,
                                octave,
                                c.layer};
        }
    }
}
