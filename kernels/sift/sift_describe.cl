/* Descriptors: 4x4 cells of 8 gradient directions, in the keypoint's own frame. */
#include "sift/histogram.cl"

#define REACH (0.5F * SIFT_CELLS + 0.5F) /* Pixels count up to this many cells from the centre. */

/* Narrows a row's range of x to about where |slope * x + offset| < REACH. */
SCHED_INLINE float2 narrow(float2 range, float slope, float offset)
{
    if (fabs(slope) < 1e-12F) {
        return range;
    }
    const float2 ends = ((float2)(-REACH, REACH) - offset) / slope;
    return (float2)(max(range.x, min(ends.x, ends.y)), min(range.y, max(ends.x, ends.y)));
}

/* How a coordinate is shared between a bin and the next. */
typedef struct shares {
    vint first; /* Only its low bits count. */
    vfloat weight[2];
} shares;

SCHED_INLINE shares share_out(vfloat position)
{
    /* This rounds down, faster than a GPU's floor does. A whole number goes to the even side. */
    const vfloat shifted = (position - 0.5F) + 0x1.8p23F;
    const vfloat to_second = position - (shifted - 0x1.8p23F);
    return (shares){V_AS_INT(shifted), {1 - to_second, to_second}};
}

/* Anything beyond the reach goes to the rim. */
SCHED_INLINE shares share_cells(vfloat from_centre)
{
    return share_out(clamp(from_centre + REACH, (vfloat)0, (vfloat)(2 * REACH)));
}

SCHED_INLINE void add_trilinear(SCHED_CACHED uint *histogram, sched_team team, shares row,
                                shares column, shares direction, vfloat amount)
{
    const vint cell = (row.first & 7) * SIFT_RIMMED_CELLS + (column.first & 7);
    const places p =
        histogram_places(team, cell * SIFT_RIMMED_BINS + (direction.first & (SIFT_BINS - 1)));
#pragma unroll
    for (int i = 0; i < 4; i++) {
        const int bins_on = (i / 2 * SIFT_RIMMED_CELLS + i % 2) * SIFT_RIMMED_BINS;
        const vfloat part = amount * row.weight[i / 2] * column.weight[i % 2];
        histogram_add(histogram, &p, bins_on, part, direction.weight[0]);
        histogram_add(histogram, &p, bins_on + 1, part, direction.weight[1]);
    }
}

SCHED_INLINE void add_gradients(const site *s, float angle, sched_team team,
                                SCHED_CACHED uint *histogram)
{
    const float width = SIFT_CELL_WIDTH * s->scale;
    const float along = cospi(angle / 180) / width;
    const float across = sinpi(angle / 180) / width;
    const float side = min(width, (float)max(s->high.x - s->low.x, s->high.y - s->low.y)) + 2;
    const float unit = fixed_point_unit(side * side);
    const int radius = convert_int_sat(REACH * width * width * (fabs(along) + fabs(across)));

    FOR_OWN_ROWS (y, team, max(s->low.y, -radius), min(s->high.y, radius)) {
        float2 range = (float2)(max(s->low.x, -radius), min(s->high.x, radius));
        range = narrow(narrow(range, along, y * across), -across, y * along);
        const int last = min(convert_int_sat(floor(range.y)), s->high.x);
        const int first = clamp(convert_int_sat(ceil(range.x)), s->low.x, s->high.x + 1);
        FOR_OWN_VECTORS (x, team, first, last) {
            const gradient g = gradient_at(s, x, y);
            const vfloat dx = V_TO_FLOAT(x + V_LANES);
            const vfloat u = mad(dx, (vfloat)along, (vfloat)(y * across));
            const vfloat v = mad(dx, (vfloat)-across, (vfloat)(y * along));
            const vfloat amount =
                unit * g.magnitude *
                EXPONENTIAL(mad(u, u, v * v) * (-2.0F / (SIFT_CELLS * SIFT_CELLS)));
            add_trilinear(histogram, team, share_cells(v), share_cells(u),
                          share_out((g.degrees + angle) * (SIFT_BINS / 360.0F)),
                          x + V_LANES <= last ? amount : 0);
        }
    }
}

/* Collective. Gives the elements, without the rim, as floats that lie after the histogram. */
SCHED_INLINE SCHED_CACHED uint *total_elements(SCHED_CACHED uint *histogram, sched_team team)
{
    SCHED_CACHED uint *totals = histogram + SIFT_RIMMED_ELEMENTS * SIFT_COPIES;
    sched_barrier();
    SCHED_FOR_PARTS (i, team, SIFT_ELEMENTS) {
        const uint row = i / SIFT_BINS / SIFT_CELLS + 1;
        const uint column = i / SIFT_BINS % SIFT_CELLS + 1;
        const uint bin = (row * SIFT_RIMMED_CELLS + column) * SIFT_RIMMED_BINS + i % SIFT_BINS;
        const uint repeated = i % SIFT_BINS == 0 ? histogram_total(histogram, bin + SIFT_BINS) : 0;
        totals[i] = as_uint((float)(histogram_total(histogram, bin) + repeated));
    }
    sched_barrier();
    return totals;
}

/* The length of the descriptor with its elements capped, summed in one order by every lane. */
SCHED_INLINE float capped_norm(SCHED_CACHED const uint *totals, float cap)
{
    float4 sums = 0;
    for (int i = 0; i < SIFT_ELEMENTS / 4; i++) {
        const float4 elements =
            min(as_float4(((SCHED_CACHED const uint4 *)totals)[i]), (float4)cap);
        sums = mad(elements, elements, sums);
    }
    return sqrt((sums.x + sums.y) + (sums.z + sums.w));
}

/* Collective. Scales the totals to bytes, which it leaves at the start of `histogram`. */
SCHED_INLINE void normalise(SCHED_CACHED uint *histogram, SCHED_CACHED const uint *totals,
                            sched_team team)
{
    const float cap = SIFT_ELEMENT_CAP * capped_norm(totals, INFINITY);
    const float gain = SIFT_DESCRIPTOR_NORM / max(capped_norm(totals, cap), FLT_EPSILON);
    SCHED_FOR_PARTS (i, team, SIFT_ELEMENTS) {
        histogram[i] = convert_uchar_sat_rte(min(as_float(totals[i]), cap) * gain);
    }
    sched_barrier();
}

SCHED_INLINE void write_descriptor(SCHED_CACHED const uint *bytes, bool root, sched_team team,
                                   global uchar4 *out)
{
    uint sum = 0;
    for (int i = 0; root && i < SIFT_ELEMENTS; i++) {
        sum += bytes[i];
    }
    SCHED_FOR_PARTS (i, team, SIFT_ELEMENTS / 4) {
        const uint4 four = vload4(i, bytes);
        out[i] = sum == 0 ? convert_uchar4(four)
                          : convert_uchar4_sat_rte(SIFT_DESCRIPTOR_NORM *
                                                   sqrt(convert_float4(four) / (float)sum));
    }
}

SCHED_KERNEL void sift_describe(sift_setup setup, PYRAMID_PARAMETERS,
                                global const sift_plane *restrict planes,
                                global sched_queue_header *keypoints,
                                global uchar4 *restrict descriptors, uint memory_bytes,
                                SCHED_CACHED uint4 *memory)
{
    local uint ticket;
    const uint count = sched_queue_count(keypoints);
    const sched_team team = sched_team_for(count);
    SCHED_CACHED uint *histogram = (SCHED_CACHED uint *)sched_tile_memory(memory, memory_bytes) +
                                   team.slot * SIFT_DESCRIBE_WORDS;

    for (uint first;
         (first = sched_queue_deal_some(keypoints, team.slots, &ticket)) != SCHED_NO_TASK;) {
        const size_t task = first + team.slot;
        histogram_clear(histogram, team, SIFT_RIMMED_ELEMENTS);
        if (task < count) {
            const sift_keypoint keypoint =
                ((global sift_keypoint *)sched_queue_items(keypoints))[task];
            const site s = site_of(setup, PYRAMID, planes, keypoint);
            add_gradients(&s, keypoint.angle, team, histogram);
        }
        normalise(histogram, total_elements(histogram, team), team);
        if (task < count) {
            write_descriptor(histogram, setup.root, team, descriptors + task * (SIFT_ELEMENTS / 4));
        }
    }
}
