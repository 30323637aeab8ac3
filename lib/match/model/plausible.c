#include "match/model/plausible.h"

#include <math.h>
#include <stdlib.h>

#include "core/sizes.h"

enum {
    MAX_ZOOM = 50,
    /* How much more one direction may be stretched than another: a tilt of 84 degrees. */
    MAX_STRETCH = 10,
    MIN_CELLS = 10,
};

bool plausible_shape(const plane_map *map, const clml_point_pair *pairs, size_t count)
{
    const double(*m)[3] = map->m;
    for (size_t i = 0; i < count; i++) {
        const plane_point p = plane_map_apply(map, pairs[i].xa, pairs[i].ya);
        const double xx = (m[0][0] - p.x * m[2][0]) / p.w;
        const double xy = (m[0][1] - p.x * m[2][1]) / p.w;
        const double yx = (m[1][0] - p.y * m[2][0]) / p.w;
        const double yy = (m[1][1] - p.y * m[2][1]) / p.w;
        /* The Jacobian's determinant is negative for a mirror image and beyond the horizon. With
         * singular values s and t it is st, and the sum of squares is st (s/t + t/s). */
        const double area = xx * yy - xy * yx;
        const double squares = xx * xx + xy * xy + yx * yx + yy * yy;
        if (!(area >= 1.0 / (MAX_ZOOM * MAX_ZOOM) && area <= MAX_ZOOM * MAX_ZOOM &&
              squares <= area * (MAX_STRETCH + 1.0 / MAX_STRETCH))) {
            return false;
        }
    }
    return true;
}

/* The standard deviation of B's points across the line that fits them best. */
static double minor_axis_deviation(const clml_point_pair *pairs, size_t count)
{
    double x = 0, y = 0, xx = 0, xy = 0, yy = 0;
    for (size_t i = 0; i < count; i++) {
        const double u = (double)pairs[i].xb - pairs[0].xb;
        const double v = (double)pairs[i].yb - pairs[0].yb;
        x += u / (double)count;
        y += v / (double)count;
        xx += u * u / (double)count;
        xy += u * v / (double)count;
        yy += v * v / (double)count;
    }
    xx -= x * x;
    xy -= x * y;
    yy -= y * y;
    return sqrt(fmax((xx + yy) / 2 - hypot((xx - yy) / 2, xy), 0));
}

static int compare_in_a(const void *first, const void *second)
{
    const clml_point_pair *p = first;
    const clml_point_pair *q = second;
    return p->xa != q->xa ? (p->xa > q->xa) - (p->xa < q->xa) : (p->ya > q->ya) - (p->ya < q->ya);
}

/* Counts the grid cells that hold a point of A, then swaps A and B. */
static size_t count_cells_and_swap(clml_point_pair *pairs, size_t count, double side)
{
    for (size_t i = 0; i < count; i++) {
        pairs[i].xa = (float)floor(pairs[i].xa / side);
        pairs[i].ya = (float)floor(pairs[i].ya / side);
    }
    qsort(pairs, count, sizeof *pairs, compare_in_a);
    size_t cells = 0;
    for (size_t i = 0; i < count; i++) {
        cells += i + 1 == count || compare_in_a(&pairs[i], &pairs[i + 1]) != 0;
        pairs[i] = (clml_point_pair){pairs[i].xb, pairs[i].yb, pairs[i].xa, pairs[i].ya};
    }
    return cells;
}

static double log_choose(size_t n, size_t k)
{
    double sum = 0;
    for (size_t i = 0; i < k; i++) {
        sum += log((double)(n - i) / (double)(i + 1));
    }
    return sum;
}

/* The probability that a uniform random point in the bounding box of B's points is an inlier. */
static double hit_chance(const clml_point_pair *pairs, size_t count, double threshold)
{
    double left = INFINITY, right = -INFINITY, top = INFINITY, bottom = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        left = fmin(left, pairs[i].xb);
        right = fmax(right, pairs[i].xb);
        top = fmin(top, pairs[i].yb);
        bottom = fmax(bottom, pairs[i].yb);
    }
    return M_PI * threshold * threshold / ((right - left) * (bottom - top));
}

bool plausible_support(const clml_point_pair *pairs, size_t count, clml_point_pair *inliers,
                       size_t inlier_count, double threshold)
{
    if (minor_axis_deviation(inliers, inlier_count) <= threshold) {
        return false;
    }
    /* Many matches to one point, or one point under several angles, are one piece of evidence. */
    const size_t in_a = count_cells_and_swap(inliers, inlier_count, 2 * threshold);
    const size_t in_b = count_cells_and_swap(inliers, inlier_count, 2 * threshold);
    const size_t cells = size_min(in_a, in_b);
    if (cells < MIN_CELLS) {
        return false;
    }
    /* The a-contrario test: with random pairs, fewer than one sample is expected to have this many
     * inliers. */
    const size_t hits = cells - PLANE_MAP_SAMPLE;
    return log_choose(count, PLANE_MAP_SAMPLE) + log_choose(count - PLANE_MAP_SAMPLE, hits) +
               (double)hits * log(hit_chance(pairs, count, threshold)) <
           0;
}
