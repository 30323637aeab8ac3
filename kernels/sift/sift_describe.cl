/* Descriptors: 4x4 cells of 8 gradient directions, in the keypoint's own frame. */
#include "sift/histogram.cl"

#define REACH (0.5F * SIFT_CELLS + 0.5F) /* Pixels count up to this many cells from the centre. */
#define ROUNDER 0x1.8p23F /* Adding it rounds a number of either sign, into the low bits. */

/* A pixel adds to two neighbouring rows, columns and bins: to an even and an odd one of each. So
 * the histogram is in groups of 8 corners, one for each set of parities. With its copies a group
 * fills a GPU's 32 banks, and as its lanes start at different corners, their atomics never
 * conflict. */
#define CORNERS 8

SCHED_INLINE uint place_of(uint element)
{
    const uint row = element / (SIFT_CELLS * SIFT_BINS);
    const uint column = element / SIFT_BINS % SIFT_CELLS;
    const uint bin = element % SIFT_BINS;
    return (row / 2 * 8 + column / 2 * 4 + bin / 2) * CORNERS + row % 2 * 4 + column % 2 * 2 +
           bin % 2;
}

/* One of the two places that a coordinate is interpolated between. */
typedef struct share {
    vint pair;   /* Half of its row, column or bin. */
    vint offset; /* In bytes. */
    vfloat weight;
} share;

#define BIN_BYTES (SIFT_COPIES * 4)

/* For the row or column of that parity. Its weight is 0 outside the grid. */
SCHED_INLINE share cell_share(vfloat from_centre, int parity, int corner, int group)
{
    const vfloat past_middle = from_centre + (0.5F - parity);
    const int offset = parity * corner * BIN_BYTES;
    return (share){past_middle > 0 ? (vint)1 : (vint)0,
                   past_middle > 0 ? (vint)(offset + group * CORNERS * BIN_BYTES) : (vint)offset,
                   clamp(1 - fabs(fabs(past_middle) - 1), 0.0F, 1.0F)};
}

/* NVIDIA's GPUs take subnormal numbers at full speed. A product that is scaled by 2^-149 is one,
 * and its bits are the rounded integer. */
#define AMOUNT_SCALE (SCHED_PTX ? 0x1p-74F : 1)
#define BIN_SCALE (SCHED_PTX ? 0x1p-75F : 1)

SCHED_INLINE vint scaled_product(vfloat amount, vfloat bin_weight)
{
    return SCHED_PTX ? V_AS_INT(amount * bin_weight) : round_product(amount, bin_weight);
}

/* For the bin of that parity. `angle` is the keypoint's. */
SCHED_INLINE share bin_share(vfloat degrees, float angle, int parity)
{
    const float pairs_per_degree = SIFT_BINS / 720.0F;
    const vfloat own =
        sched_mad(degrees, pairs_per_degree, angle * pairs_per_degree - 0.5F * parity);
    const vfloat rounded = own + ROUNDER;
    return (share){V_AS_INT(rounded),
                   (V_AS_INT(rounded) & 3) * (CORNERS * BIN_BYTES) + bin_offset(parity),
                   sched_mad(fabs(own - (rounded - ROUNDER)), -2 * BIN_SCALE, BIN_SCALE)};
}

/* A CPU adds a pixel's corners as one vector, to a sum for all pixels that have the same corners.
 */
#define ADDS_VECTORS (SCHED_GROUP_ITEMS == 1 && SCHED_VECTOR == CORNERS)
#define CORNER_SETS (3 * 3 * SIFT_BINS)

typedef struct sums {
    SCHED_CACHED uint *histogram;
#if ADDS_VECTORS
    uint8 sets[CORNER_SETS][2]; /* Neighbouring pixels take turns, and so do not wait. */
#endif
} sums;

#if ADDS_VECTORS
SCHED_INLINE void add_vectors(sums *to, int8 set, int8 amounts[CORNERS])
{
#pragma unroll
    for (int round = 0; round < 3; round++) { /* A transposition. */
        int8 mixed[CORNERS];
#pragma unroll
        for (int i = 0; i < CORNERS / 2; i++) {
            mixed[i] = (int8)(amounts[2 * i].even, amounts[2 * i + 1].even);
            mixed[i + CORNERS / 2] = (int8)(amounts[2 * i].odd, amounts[2 * i + 1].odd);
        }
#pragma unroll
        for (int i = 0; i < CORNERS; i++) {
            amounts[i] = mixed[i];
        }
    }
    const volatile int8 stored = set;
#pragma unroll
    for (int lane = 0; lane < SCHED_VECTOR; lane++) {
        to->sets[((const volatile uint *)&stored)[lane]][lane % 2] += as_uint8(amounts[lane]);
    }
}

SCHED_INLINE uint8 set_sum(const sums *from, int cells, int bin)
{
    const uint8 *copies = from->sets[cells * SIFT_BINS + (bin & (SIFT_BINS - 1))];
    return copies[0] + copies[1];
}
#endif

/* Along each axis, a set's number is the sum of its even and its odd pair. So pair p has all of
 * number 2p, the even corners of the one before, and the odd corners of the one after. */
SCHED_INLINE void finish_sums(const sums *from)
{
#if ADDS_VECTORS
    for (int group = 0; group < SIFT_ELEMENTS / CORNERS; group++) {
        const int row = group / 8;
        const int column = group / 4 % 2;
        const int bin = group % 4 * 2;
        uint8 total = 0;
#pragma unroll
        for (int i = 0; i < 4; i++) {
            const int cells = (i / 2 ? 1 : 2 * row) * 3 + (i % 2 ? 1 : 2 * column);
            const int8 is_left_out = (i / 2 ? V_LANES / 4 == row : (int8)0) |
                                     (i % 2 ? V_LANES / 2 % 2 == column : (int8)0);
            const uint8 beside =
                V_LANES % 2 == 0 ? set_sum(from, cells, bin - 1) : set_sum(from, cells, bin + 1);
            total += is_left_out ? 0 : set_sum(from, cells, bin) + beside;
        }
        histogram_add(from->histogram, bin_offset(group * CORNERS + V_LANES), as_int8(total));
    }
#else
    (void)from;
#endif
}

SCHED_INLINE void add_trilinear(sums *to, vfloat u, vfloat v, vfloat degrees, float angle,
                                vfloat amount)
{
    const int first = ADDS_VECTORS ? 0 : sched_item() / SIFT_COPIES;
    const share rows[] = {cell_share(v, first >> 2 & 1, 4, 8),
                          cell_share(v, ~first >> 2 & 1, 4, 8)};
    const share columns[] = {cell_share(u, first >> 1 & 1, 2, 4),
                             cell_share(u, ~first >> 1 & 1, 2, 4)};
    const share bins[] = {bin_share(degrees, angle, first & 1),
                          bin_share(degrees, angle, ~first & 1)};
    vint amounts[CORNERS];
#pragma unroll
    for (int i = 0; i < CORNERS; i++) {
        amounts[i] = scaled_product(amount * rows[i / 4].weight * columns[i / 2 % 2].weight,
                                    bins[i % 2].weight);
    }
#if ADDS_VECTORS
    const vint cells = (rows[0].pair + rows[1].pair) * 3 + columns[0].pair + columns[1].pair;
    const vint bin = (bins[0].pair & (SIFT_BINS - 1)) + (bins[1].pair & (SIFT_BINS - 1));
    add_vectors(to, cells * SIFT_BINS + (bin & (SIFT_BINS - 1)), amounts);
#else
#pragma unroll
    for (int i = 0; i < CORNERS; i++) {
        histogram_add(to->histogram,
                      rows[i / 4].offset + columns[i / 2 % 2].offset + bins[i % 2].offset,
                      amounts[i]);
    }
#endif
}

/* Narrows a row's range of x to about where |x / inverse_slope + offset| < REACH. */
SCHED_INLINE float2 narrow(float2 range, float inverse_slope, float offset)
{
    const float middle = -offset * inverse_slope;
    const float reach = REACH * fabs(inverse_slope);
    return (float2)(max(range.x, middle - reach), min(range.y, middle + reach));
}

SCHED_INLINE float safe_inverse(float slope)
{
    return 1 / (fabs(slope) < 1e-12F ? 1e-12F : slope);
}

SCHED_INLINE void add_gradients(const patch *s, float angle, sched_team team,
                                SCHED_CACHED uint *histogram)
{
    const float width = SIFT_CELL_WIDTH * s->scale;
    const float along = cospi(angle / 180) / width;
    const float across = sinpi(angle / 180) / width;
    const float2 inverse = (float2)(safe_inverse(along), safe_inverse(-across));
    const float side = min(width, (float)max(s->high.x - s->low.x, s->high.y - s->low.y)) + 2;
    const float unit = AMOUNT_SCALE * fixed_point_unit(side * side);
    const int radius = convert_int_sat(REACH * width * width * (fabs(along) + fabs(across)));
    const int2 low = max(s->low, (int2)-radius);
    const int2 high = min(s->high, (int2)radius);
    const float falloff = -2 * M_LOG2E_F / (SIFT_CELLS * SIFT_CELLS);

    sums sum = {.histogram = histogram};
    FOR_OWN_ROWS (y, team, low.y, low.x <= high.x ? high.y : low.y - 1) {
        float2 range = (float2)(low.x, high.x);
        range = narrow(narrow(range, inverse.x, y * across), inverse.y, y * along);
        /* Either end may gain a pixel, whose weight is 0. */
        const int first = clamp(convert_int_sat(range.x), low.x, high.x + 1);
        const int last = clamp(convert_int_sat(range.y), low.x - 1, high.x);
        FOR_OWN_VECTORS (w, start_walk(s, team, y, first, last)) {
            const gradient g = gradient_at(s, w);
            const vfloat dx = V_TO_FLOAT(w.x + V_LANES);
            const vfloat u = sched_mad(dx, along, y * across);
            const vfloat v = sched_mad(dx, -across, y * along);
            const vfloat amount =
                unit * g.magnitude * sched_fast_exp2(sched_mad(u, u, v * v) * falloff);
            add_trilinear(&sum, u, v, g.degrees, angle, amount);
        }
    }
    finish_sums(&sum);
}

/* Collective. The length of the descriptor with its elements capped, summed in an order that does
 * not depend on the team. `parts` has a word for each 8 elements. */
SCHED_INLINE float capped_norm(SCHED_CACHED const uint *totals, float cap, sched_team team,
                               SCHED_CACHED uint *parts)
{
    SCHED_FOR_PARTS (i, team, SIFT_ELEMENTS / 8) {
        const float4 a = min(as_float4(((SCHED_CACHED const uint4 *)totals)[2 * i]), cap);
        const float4 b = min(as_float4(((SCHED_CACHED const uint4 *)totals)[2 * i + 1]), cap);
        const float4 squares = a * a + b * b;
        parts[i] = as_uint((squares.x + squares.y) + (squares.z + squares.w));
    }
    sched_barrier();
    float sum = 0;
#pragma unroll
    for (int i = 0; i < SIFT_ELEMENTS / 8; i++) {
        sum += as_float(parts[i]);
    }
    return sqrt(sum);
}

/* Collective. Scales the totals to bytes, which it leaves in order at the start of `histogram`. */
SCHED_INLINE void normalise(SCHED_CACHED uint *histogram, SCHED_CACHED const uint *totals,
                            sched_team team)
{
    const float cap =
        SIFT_ELEMENT_CAP * capped_norm(totals, FLT_MAX, team, histogram + SIFT_ELEMENTS);
    const float norm = capped_norm(totals, cap, team, histogram + 2 * SIFT_ELEMENTS);
    const float gain = SIFT_DESCRIPTOR_NORM / max(norm, FLT_EPSILON);
    SCHED_FOR_PARTS (i, team, SIFT_ELEMENTS) {
        const float element = min(as_float(totals[place_of(i)]), cap) * gain;
        histogram[i] = as_int(min(element, 255.0F) + ROUNDER) - as_int(ROUNDER);
    }
    sched_barrier();
}

SCHED_INLINE void write_descriptor(SCHED_CACHED const uint *bytes, bool root, sched_team team,
                                   global uchar4 *out)
{
    uint sum = 0;
#pragma unroll 1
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
                                global uchar4 *restrict descriptors, uint2 range, uint memory_bytes,
                                SCHED_CACHED uint4 *memory)
{
    range.y = min(range.y, sched_queue_count(keypoints));
    const sched_team team = sched_team_for(range.y - range.x);
    SCHED_CACHED uint *histogram = (SCHED_CACHED uint *)sched_tile_memory(memory, memory_bytes) +
                                   team.slot * SIFT_DESCRIBE_WORDS;

    FOR_OWN_TASKS (first, team, range) {
        const size_t task = first + team.slot;
        histogram_clear(histogram, team, SIFT_ELEMENTS);
        if (task < range.y) {
            const sift_keypoint keypoint =
                ((global sift_keypoint *)sched_queue_items(keypoints))[task];
            const patch s = site_of(setup, PYRAMID, planes, keypoint);
            add_gradients(&s, keypoint.angle, team, histogram);
        }
        normalise(histogram, histogram_totals(histogram, team, SIFT_ELEMENTS), team);
        if (task < range.y) {
            write_descriptor(histogram, setup.root, team,
                             descriptors + (task - range.x) * (SIFT_ELEMENTS / 4));
        }
    }
}
