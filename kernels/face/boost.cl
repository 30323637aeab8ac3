/* The booster's codes and its search, as lib/face/train/boost_reference.c defines them. Both work
 * on strands of BOOST_FEATURES features. A sample's codes in a strand are the bytes of one ulong.
 */
#include "face/boost_layout.h"
#include "sched/tile.cl"

#ifndef BOOST_LBP
#define BOOST_LBP 1
#endif

/* ---- Codes ---- */

/* One number for each of the samples that a work-item takes at once. */
#if SCHED_VECTOR > 1
#define PER_SAMPLE(name) name##8
#else
#define PER_SAMPLE(name) name
#endif
typedef PER_SAMPLE(int) ints;
typedef PER_SAMPLE(float) floats;
typedef PER_SAMPLE(ulong) ulongs;
#define BLOCK_VECTORS (BOOST_BLOCK / SCHED_VECTOR)

SCHED_INLINE ints rect_sum(global const ints *sums, boost_rect rect, int column, int row)
{
    const int top = rect.corner + column * rect.right + row * rect.down;
    const int bottom = top + rect.down;
    return sums[top * BLOCK_VECTORS] - sums[(top + rect.right) * BLOCK_VECTORS] -
           sums[bottom * BLOCK_VECTORS] + sums[(bottom + rect.right) * BLOCK_VECTORS];
}

SCHED_INLINE ints lbp_code(global const boost_feature *feature, global const ints *sums)
{
    const boost_rect cell = feature->rects[0];
    const ints below = rect_sum(sums, cell, 1, 1) - 1;
#define BIT(column, row, value) ((below - rect_sum(sums, cell, column, row)) >> 31 & (value))
    return BIT(0, 0, 128) | BIT(1, 0, 64) | BIT(2, 0, 32) | BIT(2, 1, 16) | BIT(2, 2, 8) |
           BIT(1, 2, 4) | BIT(0, 2, 2) | BIT(0, 1, 1);
}

SCHED_INLINE ints haar_code(global const boost_feature *feature, global const ints *sums,
                            floats norm)
{
    ints sum = 0;
#pragma unroll
    for (uint i = 0; i < BOOST_RECTS; i++) {
        const boost_rect rect = feature->rects[i];
        if (rect.weight != 0) {
            sum += rect.weight * rect_sum(sums, rect, 0, 0);
        }
    }
    const ints magnitude = PER_SAMPLE(as_int)(PER_SAMPLE(convert_float)(sum) * norm) & INT_MAX;
    const ints step = min(max((magnitude >> (int)BOOST_STEP_SHIFT) - feature->first_step, (ints)0),
                          (ints)(BOOST_STEPS - 1));
    return (step ^ sum >> 31) + (int)BOOST_STEPS;
}

/* A group codes one block of samples for one strand. Groups that follow each other share the block.
 * `codes` starts at `first_strand`. */
SCHED_KERNEL void boost_code(global const boost_feature *features, uint first_strand, uint strands,
                             global const ints *sums, uint cells, global const floats *norms,
                             uint blocks, global ulongs *codes)
{
    const uint block = get_group_id(0) / strands;
    const uint strand = get_group_id(0) % strands;
    features += (first_strand + strand) * BOOST_FEATURES;
    sums += block * cells * BLOCK_VECTORS;
    SCHED_FOR_EACH (i, BLOCK_VECTORS) {
        ulongs packed = 0;
        for (uint f = 0; f < BOOST_FEATURES; f++) {
            const ints code =
                BOOST_LBP ? lbp_code(features + f, sums + i)
                          : haar_code(features + f, sums + i, norms[block * BLOCK_VECTORS + i]);
            packed |= PER_SAMPLE(convert_ulong)(code) << (ulong)(f * BOOST_CODE_BITS);
        }
        codes[(strand * blocks + block) * BLOCK_VECTORS + i] = packed;
    }
}

/* ---- The search ----
 * A histogram has an int8 for each code, with a lane for each feature of the strand. The tile holds
 * that of the positives, and then that of the negatives. */

#define HALF (BOOST_CODES / 2)

SCHED_INLINE void add_entries(SCHED_CACHED int8 *histogram, global const ulong *codes,
                              global const boost_entry *entries, uint count)
{
    SCHED_FOR_EACH (i, count) {
        const boost_entry entry = entries[i];
        const ulong packed = codes[entry.sample];
#pragma unroll
        for (uint turn = 0; turn < BOOST_FEATURES; turn++) {
            /* Neighbours start at different features, and so in different banks. */
            const uint f = (turn + (SCHED_GROUP_ITEMS > 1 ? sched_item() : 0)) % BOOST_FEATURES;
            const size_t code = packed >> f * BOOST_CODE_BITS & (BOOST_CODES - 1);
            sched_tile_add((SCHED_CACHED uint *)(histogram + code) + f, entry.weight);
        }
    }
}

/* Collective. Each pass pairs the codes that differ in one bit. For LBP that smooths the
 * histograms; for Haar features it makes their prefix sums (Sklansky, 1960). */
SCHED_INLINE void run_passes(SCHED_CACHED int8 *histograms)
{
    for (uint bit = 1; bit < BOOST_CODES; bit *= 2) {
        SCHED_FOR_EACH (pair, 2 * HALF) {
            const uint low = pair + (pair & -bit);
            if (BOOST_LBP) {
                const int8 first = histograms[low];
                const int8 second = histograms[low + bit];
                const int8 moved =
                    (first >> (int)BOOST_FLIP_SHIFT) - (second >> (int)BOOST_FLIP_SHIFT);
                histograms[low] = first - moved;
                histograms[low + bit] = second + moved;
            } else {
                histograms[low + bit] += histograms[low | (bit - 1)];
            }
        }
        sched_barrier();
    }
}

SCHED_INLINE float8 side_score(int8 positive, int8 negative)
{
    const float8 lead = convert_float8(positive - negative);
    const float8 weight = convert_float8(positive + negative + (int)BOOST_LEAF_PRIOR);
    float8 reciprocal = as_float8((int)BOOST_RECIPROCAL_BITS - as_int8(weight));
#pragma unroll
    for (uint i = 0; i < BOOST_NEWTON_STEPS; i++) {
        reciprocal *= 2 - weight * reciprocal;
    }
    return lead * lead * reciprocal;
}

/* Collective. Each histogram is folded into the weights that go
 * left, in its lower half, and those that go right. Each half is then added up. */
SCHED_INLINE float8 lbp_scores(SCHED_CACHED int8 *positive, SCHED_CACHED int8 *negative)
{
    SCHED_FOR_EACH (code, HALF) {
        const int8 low_is_left = negative[code] > positive[code];
        const int8 high_is_left = negative[code + HALF] > positive[code + HALF];
        for (uint i = code; i < 2 * BOOST_CODES; i += BOOST_CODES) {
            const int8 left = (positive[i] & low_is_left) + (positive[i + HALF] & high_is_left);
            positive[i + HALF] += positive[i] - left;
            positive[i] = left;
        }
    }
    sched_barrier();
    for (uint span = HALF / 2; span > 0; span /= 2) {
        SCHED_FOR_EACH (i, 4 * span) {
            const uint at = i % 4 * HALF + i / 4;
            positive[at] += positive[at + span];
        }
        sched_barrier();
    }
    return side_score(positive[0], negative[0]) + side_score(positive[HALF], negative[HALF]);
}

/* Collective. Scores are not negative, so their bits are in their order. */
SCHED_INLINE float8 haar_scores(SCHED_CACHED int8 *positive, SCHED_CACHED int8 *negative)
{
    const uint last = BOOST_CODES - 1;
    SCHED_FOR_EACH (code, last) {
        positive[code] =
            as_int8(side_score(positive[code], negative[code]) +
                    side_score(positive[last] - positive[code], negative[last] - negative[code]));
    }
    sched_barrier();
    for (uint span = HALF; span > 0; span /= 2) {
        SCHED_FOR_EACH (code, span) {
            if (code + span < last) {
                positive[code] = max(positive[code], positive[code + span]);
            }
        }
        sched_barrier();
    }
    return as_float8(positive[0]);
}

/* A group takes one strand at a time. `codes` starts at `first_strand`. */
SCHED_KERNEL void boost_search(global const ulong *codes, uint first_strand, uint strands,
                               uint blocks, global const boost_entry *entries, uint positive_count,
                               uint count, global float8 *scores, uint tile_bytes,
                               SCHED_CACHED int8 *tile)
{
    SCHED_CACHED int8 *positive =
        (SCHED_CACHED int8 *)sched_tile_memory((SCHED_CACHED uint4 *)tile, tile_bytes);
    SCHED_CACHED int8 *negative = positive + BOOST_CODES;
    for (uint strand = get_group_id(0); strand < strands; strand += get_num_groups(0)) {
        SCHED_FOR_EACH (i, 2 * BOOST_CODES) {
            positive[i] = 0;
        }
        sched_barrier();
        global const ulong *own = codes + strand * blocks * BOOST_BLOCK;
        add_entries(positive, own, entries, positive_count);
        add_entries(negative, own, entries + positive_count, count - positive_count);
        sched_barrier();
        run_passes(positive);
        const float8 best =
            BOOST_LBP ? lbp_scores(positive, negative) : haar_scores(positive, negative);
        if (sched_item() == 0) {
            scores[first_strand + strand] = best;
        }
        sched_barrier();
    }
}
