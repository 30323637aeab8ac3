#include "match/geometry/plane_map.h"

#include <float.h>
#include <math.h>

/* The relative rounding error within which points count as collinear. */
static const double LINE_TOLERANCE = 4 * FLT_EPSILON;

/* Twice the triangle's signed area; 0 if the points are collinear within float precision. */
static double triangle_area(plane_point p, plane_point q, plane_point r)
{
    const double area = (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
    const double extent = fabs(q.x - p.x) + fabs(q.y - p.y) + fabs(r.x - p.x) + fabs(r.y - p.y);
    const double magnitude = fabs(p.x) + fabs(p.y) + extent;
    return fabs(area) > LINE_TOLERANCE * magnitude * extent ? area : 0;
}

/* The map that takes the three axes and (1, 1, 1) to the four points. */
static bool map_from_axes(const plane_point p[PLANE_MAP_SAMPLE], matrix3 *out)
{
    for (int i = 0; i < 3; i++) {
        const double weight = triangle_area(p[3], p[(i + 1) % 3], p[(i + 2) % 3]);
        if (weight == 0) {
            return false;
        }
        out->m[0][i] = weight * p[i].x;
        out->m[1][i] = weight * p[i].y;
        out->m[2][i] = weight;
    }
    return triangle_area(p[0], p[1], p[2]) != 0;
}

bool plane_map_through(const clml_point_pair pairs[PLANE_MAP_SAMPLE], matrix3 *out)
{
    plane_point a[PLANE_MAP_SAMPLE];
    plane_point b[PLANE_MAP_SAMPLE];
    for (int i = 0; i < PLANE_MAP_SAMPLE; i++) {
        a[i] = (plane_point){pairs[i].xa, pairs[i].ya, 1};
        b[i] = (plane_point){pairs[i].xb, pairs[i].yb, 1};
    }
    matrix3 to_a;
    matrix3 to_b;
    if (!map_from_axes(a, &to_a) || !map_from_axes(b, &to_b)) {
        return false;
    }
    *out = matrix3_multiply(to_b, matrix3_adjugate(to_a));
    return true;
}

static bool turns_left(double px, double py, double qx, double qy, double rx, double ry)
{
    return (qx - px) * (ry - py) > (qy - py) * (rx - px);
}

bool plane_map_keeps_turns(const clml_point_pair pairs[PLANE_MAP_SAMPLE])
{
    bool keeps = true;
#pragma GCC unroll 4
    for (int i = 0; i < PLANE_MAP_SAMPLE; i++) {
        const clml_point_pair p = pairs[i];
        const clml_point_pair q = pairs[(i + 1) % PLANE_MAP_SAMPLE];
        const clml_point_pair r = pairs[(i + 2) % PLANE_MAP_SAMPLE];
        keeps &= turns_left(p.xa, p.ya, q.xa, q.ya, r.xa, r.ya) ==
                 turns_left(p.xb, p.yb, q.xb, q.yb, r.xb, r.yb);
    }
    return keeps;
}

size_t plane_map_mark(const matrix3 *map, const clml_point_pair *pairs, size_t count,
                      double threshold, bool *inliers)
{
    const matrix3 copy = *map; /* A store to a flag cannot change this one. */
    size_t inlier_count = 0;
    for (size_t i = 0; i < count; i++) {
        inliers[i] = plane_map_error(&copy, pairs[i]) <= threshold * threshold;
        inlier_count += inliers[i];
    }
    return inlier_count;
}
