/* Histograms of the gradients around a keypoint, filled by a team.
 *
 * Bins hold fixed point, so their sums do not depend on the order of the additions, nor on how many
 * work-items share the keypoint. */
#ifndef SIFT_HISTOGRAM_CL
#define SIFT_HISTOGRAM_CL

#include "sched/queue.cl"
#include "sched/team.cl"
#include "sift/pyramid.cl"

#define MAX_GRADIENT 361.0F /* 255 times the root of 2. */
#define ROW_LANES 8U /* The lanes of a team that work on one row. The rest take other rows. */

/* A keypoint in the pixels of its own plane. */
typedef struct patch {
    global const float *centre;
    long pitch;
    float scale;
    int2 low; /* The offsets from the centre that have a gradient, inclusive. */
    int2 high;
} patch;

SCHED_INLINE patch site_of(sift_setup setup, pyramid p, global const sift_plane *restrict planes,
                           sift_keypoint k)
{
    const sift_plane plane = planes[(k.octave - setup.first_octave) * (setup.layers + 3) + k.layer];
    const float unit = ldexp(1.0F, -k.octave);
    const int2 centre = convert_int2_rte((float2)(k.x, k.y) * unit) - (int2)(plane.left, plane.top);
    return (patch){plane_pixels(p, plane) + (long)centre.y * plane.pitch + centre.x, plane.pitch,
                   0.5F * k.size * unit, 1 - centre,
                   (int2)(plane.width, plane.height) - 2 - centre};
}

/* Loop headers that divide the pixels among a team's lanes: rows, and a vector at a time along
 * each. */
#define FOR_OWN_ROWS(y, team, first, last)                                 \
    for (int(y) = (first) + (int)((team).lane / ROW_LANES); (y) <= (last); \
         (y) += sched_div_up((team).items, ROW_LANES))
#define FOR_OWN_VECTORS(x, team, first, last)                                             \
    for (int(x) = (first) + (int)((team).lane % ROW_LANES * SCHED_VECTOR); (x) <= (last); \
         (x) += min((team).items, ROW_LANES) * SCHED_VECTOR)

typedef struct gradient {
    vfloat magnitude;
    vfloat degrees; /* Anticlockwise on screen, from 0 to 360. */
} gradient;

SCHED_INLINE gradient gradient_at(const patch *s, int x, int y)
{
    global const float *pixel = s->centre + y * s->pitch + x;
    const vfloat gx = V_LOAD(pixel + 1) - V_LOAD(pixel - 1);
    const vfloat gy = V_LOAD(pixel - s->pitch) - V_LOAD(pixel + s->pitch);
    const vfloat t = min(fabs(gx), fabs(gy)) / (max(fabs(gx), fabs(gy)) + 2.2e-16F);
    vfloat degrees = SIFT_ARCTANGENT(t);
    degrees = fabs(gy) > fabs(gx) ? 90 - degrees : degrees;
    degrees = gx < 0 ? 180 - degrees : degrees;
    degrees = gy < 0 ? 360 - degrees : degrees;
    return (gradient){sqrt(gx * gx + gy * gy), degrees};
}

/* Fixed-point units in a gradient of 1, for a bin whose weights add up to at most `area`. One
 * pixel's amount then stays below 2^23, and the bin below 2^32. */
SCHED_INLINE float fixed_point_unit(float area)
{
    return min(0x1p14F, 0x1p31F / (MAX_GRADIENT * area));
}

/* Adds to one bin for each lane. */
SCHED_INLINE void histogram_add(SCHED_CACHED uint *histogram, sched_team team, vint bin,
                                vfloat amount)
{
    int places[SCHED_VECTOR];
    int amounts[SCHED_VECTOR];
    V_STORE(bin * SIFT_COPIES + (((int)team.lane + V_LANES) & (SIFT_COPIES - 1)), places);
    /* Adding 2^23 rounds to an integer in the low bits, faster than a GPU converts. */
    V_STORE(V_AS_INT(amount + 0x1p23F) - as_int(0x1p23F), amounts);
#pragma unroll
    for (int lane = 0; lane < SCHED_VECTOR; lane++) {
        sched_tile_add(histogram + places[lane], amounts[lane]);
    }
}

/* Collective. */
SCHED_INLINE void histogram_clear(SCHED_CACHED uint *histogram, sched_team team, uint bins)
{
    SCHED_FOR_PARTS (i, team, bins * SIFT_COPIES) {
        histogram[i] = 0;
    }
    sched_barrier();
}

/* Collective. Adds up the copies, and gives the totals, which lie after them. */
SCHED_INLINE SCHED_CACHED uint *histogram_totals(SCHED_CACHED uint *histogram, sched_team team,
                                                 uint bins)
{
    SCHED_CACHED uint *totals = histogram + bins * SIFT_COPIES;
    sched_barrier();
    SCHED_FOR_PARTS (i, team, bins) {
        uint total = 0;
        for (uint copy = 0; copy < SIFT_COPIES; copy++) {
            total += histogram[i * SIFT_COPIES + copy];
        }
        totals[i] = as_uint((float)total);
    }
    sched_barrier();
    return totals;
}

#endif
