/* Histograms of the gradients around a keypoint, filled by a team.
 *
 * Bins hold fixed point, so their sums do not depend on the order of the additions, nor on how many
 * work-items share the keypoint. */
#ifndef SIFT_HISTOGRAM_CL
#define SIFT_HISTOGRAM_CL

#include "common/fast_math.cl"
#include "sched/prefetch.cl"
#include "sched/queue.cl"
#include "sched/team.cl"
#include "sift/pyramid.cl"

#define MAX_GRADIENT 361.0F /* 255 times the root of 2. */
#define PREFETCH_ROWS 4     /* A CPU asks for the pixels this far below. */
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

/* A loop header that divides the rows among a team's lanes. */
#define FOR_OWN_ROWS(y, team, first, last)                                 \
    for (int(y) = (first) + (int)((team).lane / ROW_LANES); (y) <= (last); \
         (y) += sched_div_up((team).items, ROW_LANES))

/* A lane's way along a row, a vector at a time. */
typedef struct walk {
    global const float *pixel;
    int x; /* Of the vector's first pixel, from the centre. */
    int last;
    int step;
} walk;

SCHED_INLINE walk start_walk(const patch *s, sched_team team, int y, int first, int last)
{
    const int x = first + (int)(team.lane % ROW_LANES * SCHED_VECTOR);
    global const float *pixel = s->centre + y * s->pitch + x;
    sched_prefetch(pixel + PREFETCH_ROWS * s->pitch - SCHED_VECTOR,
                   (max(last - first, 0) + 2 * SCHED_VECTOR) * sizeof(float));
    return (walk){pixel, x, last, min(team.items, ROW_LANES) * SCHED_VECTOR};
}

#define FOR_OWN_VECTORS(w, start) \
    for (walk w = (start); (w).x <= (w).last; (w).x += (w).step, (w).pixel += (w).step)

/* A loop header that gives the group's teams their tasks, from `first` on. */
#define FOR_OWN_TASKS(first, team, range)                                              \
    for (uint first = (range).x + get_group_id(0) * (team).slots; (first) < (range).y; \
         (first) += get_num_groups(0) * (team).slots)

typedef struct gradient {
    vfloat magnitude;
    vfloat degrees; /* Anticlockwise on screen, from 0 to 360. */
} gradient;

/* It is 0 past the walk's end. */
SCHED_INLINE gradient gradient_at(const patch *s, walk w)
{
    const vfloat gx = read_pixels(w.pixel + 1) - read_pixels(w.pixel - 1);
    const vfloat gy = read_pixels(w.pixel - s->pitch) - read_pixels(w.pixel + s->pitch);
    const vfloat t =
        min(fabs(gx), fabs(gy)) * sched_fast_reciprocal(max(fabs(gx), fabs(gy)) + 2.2e-16F);
    vfloat degrees = SIFT_ARCTANGENT(sched_mad, t);
    degrees = fabs(gy) > fabs(gx) ? 90 - degrees : degrees;
    degrees = gx < 0 ? 180 - degrees : degrees;
    degrees = gy < 0 ? 360 - degrees : degrees;
    const vfloat magnitude = sqrt(sched_mad(gx, gx, gy * gy));
    return (gradient){w.x + V_LANES <= w.last ? magnitude : 0, degrees};
}

/* Fixed-point units in a gradient of 1, for a bin whose weights add up to at most `area`. One
 * pixel's amount then stays below 2^23, and the bin below 2^32. */
SCHED_INLINE float fixed_point_unit(float area)
{
    return min(0x1p14F, 0x1p31F / (MAX_GRADIENT * area));
}

/* For a product from 0 to 2^23. Adding 2^23 rounds it to an integer in the low bits, faster than a
 * GPU converts. */
SCHED_INLINE vint round_product(vfloat a, vfloat b)
{
    return V_AS_INT(sched_mad(a, b, 0x1p23F)) - as_int(0x1p23F);
}

/* The offset in bytes of a lane's own copy of a bin. */
SCHED_INLINE vint bin_offset(vint bin)
{
    return (bin * SIFT_COPIES + (((int)sched_item() + V_LANES) & (SIFT_COPIES - 1))) * 4;
}

/* Adds to one bin for each lane. */
SCHED_INLINE void histogram_add(SCHED_CACHED uint *histogram, vint offset, vint amount)
{
#if SCHED_VECTOR == 1
    const int offsets[] = {offset};
    const int amounts[] = {amount};
#else
    /* A CPU reads a lane from memory faster than from a register. */
    const volatile vint stored[] = {offset, amount};
    const volatile int *offsets = (const volatile int *)stored;
    const volatile int *amounts = offsets + SCHED_VECTOR;
#endif
#pragma unroll
    for (int lane = 0; lane < SCHED_VECTOR; lane++) {
        sched_tile_add((SCHED_CACHED uint *)((SCHED_CACHED uchar *)histogram + (uint)offsets[lane]),
                       amounts[lane]);
    }
}

/* Collective. */
SCHED_INLINE void histogram_clear(SCHED_CACHED uint *histogram, sched_team team, uint bins)
{
    sched_barrier();
    SCHED_FOR_PARTS (i, team, bins) {
        ((SCHED_CACHED uint4 *)histogram)[i] = 0;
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
        const uint4 copies = ((SCHED_CACHED const uint4 *)histogram)[i];
        totals[i] = as_uint((float)(copies.x + copies.y + copies.z + copies.w));
    }
    sched_barrier();
    return totals;
}

#endif
