#include "match/geometry/plausible.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/sizes.h"

enum {
    MAX_ZOOM = 50,
    /* How much more one direction may be stretched than another: a tilt of 84 degrees. */
    MAX_STRETCH = 10,
};

static const uint64_t HASH_FACTOR = 0x9E3779B97F4A7C15; /* 2^64 over the golden ratio. */

static bool is_plausible_at(const matrix3 *map, clml_point_pair pair)
{
    const double(*m)[3] = map->m;
    const double x = pair.xa;
    const double y = pair.ya;
    const double scale = 1 / (m[2][0] * x + m[2][1] * y + m[2][2]);
    const double u = (m[0][0] * x + m[0][1] * y + m[0][2]) * scale;
    const double v = (m[1][0] * x + m[1][1] * y + m[1][2]) * scale;
    const double xx = (m[0][0] - u * m[2][0]) * scale;
    const double xy = (m[0][1] - u * m[2][1]) * scale;
    const double yx = (m[1][0] - v * m[2][0]) * scale;
    const double yy = (m[1][1] - v * m[2][1]) * scale;
    /* The Jacobian's determinant is negative for a mirror image and beyond the horizon. With
     * singular values s and t it is st, and the sum of squares is st (s/t + t/s). */
    const double area = xx * yy - xy * yx;
    const double squares = xx * xx + xy * xy + yx * yx + yy * yy;
    return area >= 1.0 / (MAX_ZOOM * MAX_ZOOM) && area <= MAX_ZOOM * MAX_ZOOM &&
           squares <= area * (MAX_STRETCH + 1.0 / MAX_STRETCH);
}

bool plausible_shape(const matrix3 *map, const clml_point_pair *pairs, size_t count,
                     const bool *inliers)
{
    for (size_t i = 0; i < count; i++) {
        if ((!inliers || inliers[i]) && !is_plausible_at(map, pairs[i])) {
            return false;
        }
    }
    return true;
}

/* The standard deviation of the inliers' points in B, across the line that fits them best. */
static double minor_axis_deviation(const clml_point_pair *pairs, size_t count, const bool *inliers)
{
    const clml_point_pair *first = NULL;
    double n = 0, x = 0, y = 0, xx = 0, xy = 0, yy = 0;
    for (size_t i = 0; i < count; i++) {
        if (inliers[i]) {
            first = first ? first : &pairs[i];
            const double u = (double)pairs[i].xb - first->xb;
            const double v = (double)pairs[i].yb - first->yb;
            n += 1;
            x += u;
            y += v;
            xx += u * u;
            xy += u * v;
            yy += v * v;
        }
    }
    if (!first) {
        return 0;
    }
    xx = (xx - x * x / n) / n;
    xy = (xy - x * y / n) / n;
    yy = (yy - y * y / n) / n;
    return sqrt(fmax((xx + yy) / 2 - hypot((xx - yy) / 2, xy), 0));
}

bool plausible_spread(const clml_point_pair *pairs, size_t count, const bool *inliers,
                      double threshold)
{
    return minor_axis_deviation(pairs, count, inliers) > threshold;
}

plausible_box plausible_box_of(const clml_point_pair *pairs, size_t count)
{
    float left = INFINITY, right = -INFINITY, top = INFINITY, bottom = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        left = MIN(left, pairs[i].xb);
        right = MAX(right, pairs[i].xb);
        top = MIN(top, pairs[i].yb);
        bottom = MAX(bottom, pairs[i].yb);
    }
    return (plausible_box){(double)right - left, (double)bottom - top};
}

/* The a-contrario test: the fewest inliers that, with random pairs, fewer than one sample is
 * expected to have. It is above `count` if chance explains any number. The logarithm of that
 * expectation is concave in the number, so it stays below 0 once it has fallen there. */
static size_t least_unexpected(size_t count, plausible_rule rule)
{
    double log_expected = log(rule.margin);
    size_t inliers = 0;
    for (; inliers < rule.sample_size; inliers++) {
        log_expected += log((double)(count - inliers) / (double)(inliers + 1));
    }
    for (; inliers < count && !(log_expected < 0); inliers++) {
        const size_t hits = inliers + 1 - rule.sample_size;
        log_expected += log((double)(count - inliers) / (double)hits * rule.chance);
    }
    return log_expected < 0 ? inliers : count + 1;
}

/* A set of grid cells, with open addressing. 0 marks an empty slot. */
typedef struct cell_set {
    uint64_t *slots;
    size_t size; /* A power of two. */
} cell_set;

/* Whether the cell is new. */
static bool add_cell(cell_set set, double column, double row)
{
    /* Adding 0 turns -0 into 0. No cell's key is 0, since no cell's number is NaN. */
    const float cell[] = {(float)floor(column) + 0.0F, (float)floor(row) + 0.0F};
    uint64_t key;
    memcpy(&key, cell, sizeof key);
    key = ~key;
    uint64_t hash = key * HASH_FACTOR;
    hash = (hash ^ hash >> 32) * HASH_FACTOR >> 32;
    while (set.slots[hash & (set.size - 1)] != 0 && set.slots[hash & (set.size - 1)] != key) {
        hash++;
    }
    uint64_t *slot = &set.slots[hash & (set.size - 1)];
    const bool is_new = *slot == 0;
    *slot = key;
    return is_new;
}

/* Whether the inliers lie in `needed` cells of one image's grid. */
static bool fills_cells(const clml_point_pair *pairs, size_t count, const bool *inliers, bool is_b,
                        double side, size_t needed, cell_set set)
{
    memset(set.slots, 0, set.size * sizeof *set.slots);
    size_t cells = 0;
    for (size_t i = 0; i < count && cells < needed; i++) {
        const clml_point_pair p = pairs[i];
        cells +=
            inliers[i] && add_cell(set, (is_b ? p.xb : p.xa) / side, (is_b ? p.yb : p.ya) / side);
    }
    return cells == needed;
}

bool plausible_support(const clml_point_pair *pairs, size_t count, const bool *inliers,
                       plausible_rule rule, bool *out)
{
    *out = false;
    if (count < rule.min_cells) {
        return true;
    }
    /* Many matches to one point, or one point under several angles, are one piece of evidence. */
    const size_t needed = size_max(least_unexpected(count, rule), rule.min_cells);
    const size_t size = size_ceil_pow2(2 * needed);
    const cell_set set = {malloc(size * sizeof *set.slots), size};
    if (!set.slots) {
        return false;
    }
    *out = fills_cells(pairs, count, inliers, false, 2 * rule.threshold, needed, set) &&
           fills_cells(pairs, count, inliers, true, 2 * rule.threshold, needed, set);
    free(set.slots);
    return true;
}
