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

/* A coordinate's linear interpolation weights for two neighbouring cells; 0 outside the grid. */
typedef struct cell_weights {
    vint cell[2];
    vfloat weight[2];
} cell_weights;

SCHED_INLINE cell_weights interpolate_cells(vfloat from_centre)
{
    const vfloat position = from_centre + (0.5F * SIFT_CELLS - 0.5F);
    const vfloat first = floor(position);
    const vint cell = V_TO_INT(first);
    return (cell_weights){{cell & (SIFT_CELLS - 1), (cell + 1) & (SIFT_CELLS - 1)},
                          {((first >= 0) & (first < SIFT_CELLS)) ? 1 - (position - first) : 0,
                           ((first >= -1) & (first < SIFT_CELLS - 1)) ? position - first : 0}};
}

SCHED_INLINE void add_trilinear(SCHED_CACHED uint *histogram, sched_team team, cell_weights row,
                                cell_weights column, vfloat direction, vfloat amount)
{
    const vfloat first = floor(direction);
    const vfloat to_second = direction - first;
    const vint bin = V_TO_INT(first);
#pragma unroll
    for (int i = 0; i < 4; i++) {
        const vint cell = (row.cell[i / 2] * SIFT_CELLS + column.cell[i % 2]) * SIFT_BINS;
        const vfloat part = amount * row.weight[i / 2] * column.weight[i % 2];
        if (SCHED_VECTOR > 1 || V_ANY(part > 0)) {
            histogram_add(histogram, team, cell + (bin & (SIFT_BINS - 1)), part * (1 - to_second));
            histogram_add(histogram, team, cell + ((bin + 1) & (SIFT_BINS - 1)), part * to_second);
        }
    }
}

SCHED_INLINE void add_gradients(const patch *s, float angle, sched_team team,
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
            const vfloat u = dx * along + y * across;
            const vfloat v = y * along - dx * across;
            const vfloat amount =
                unit * g.magnitude * exp((u * u + v * v) * (-2.0F / (SIFT_CELLS * SIFT_CELLS)));
            add_trilinear(histogram, team, interpolate_cells(v), interpolate_cells(u),
                          (g.degrees + angle) * (SIFT_BINS / 360.0F),
                          x + V_LANES <= last ? amount : 0);
        }
    }
}

/* The length of the descriptor with its elements capped, summed in one order by every lane. */
SCHED_INLINE float capped_norm(SCHED_CACHED const uint *totals, float cap)
{
    float4 sums = 0;
    for (int i = 0; i < SIFT_ELEMENTS / 4; i++) {
        const float4 elements =
            min(as_float4(((SCHED_CACHED const uint4 *)totals)[i]), (float4)cap);
        sums += elements * elements;
    }
    return sqrt((sums.x + sums.y) + (sums.z + sums.w));
}

/* Collective. Scales the totals to bytes, which it leaves at the start of `histogram`. */
SCHED_INLINE void normalise(SCHED_CACHED uint *histogram, SCHED_CACHED const uint *totals,
                            sched_team team)
{
    const float cap = SIFT_ELEMENT_CAP * capped_norm(totals, FLT_MAX);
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

    for (uint first; (first = sched_queue_pop(keypoints, team.slots, &ticket)) != SCHED_NO_TASK;) {
        const size_t task = first + team.slot;
        histogram_clear(histogram, team, SIFT_ELEMENTS);
        if (task < count) {
            const sift_keypoint keypoint =
                ((global sift_keypoint *)sched_queue_items(keypoints))[task];
            const patch s = site_of(setup, PYRAMID, planes, keypoint);
            add_gradients(&s, keypoint.angle, team, histogram);
        }
        normalise(histogram, histogram_totals(histogram, team, SIFT_ELEMENTS), team);
        if (task < count) {
            write_descriptor(histogram, setup.root, team, descriptors + task * (SIFT_ELEMENTS / 4));
        }
    }
}
