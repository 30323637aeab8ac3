/* Projective maps of the plane: applying one, and finding the one through four pairs of points. */
#ifndef MATCH_GEOMETRY_PLANE_MAP_H
#define MATCH_GEOMETRY_PLANE_MAP_H

#include <clml/match.h>

#include "match/geometry/matrix3.h"

enum {
    PLANE_MAP_SAMPLE = 4 /* Pairs that determine a map. */
};

typedef struct plane_point {
    double x;
    double y;
    double w; /* What x and y were divided by. Its sign tells the sides of the horizon apart. */
} plane_point;

static inline plane_point plane_map_apply(const matrix3 *map, double x, double y)
{
    const double(*m)[3] = map->m;
    const double w = m[2][0] * x + m[2][1] * y + m[2][2];
    return (plane_point){(m[0][0] * x + m[0][1] * y + m[0][2]) / w,
                         (m[1][0] * x + m[1][1] * y + m[1][2]) / w, w};
}

/* The squared error in image B. On the horizon it is infinite or not a number. */
static inline double plane_map_error(const matrix3 *map, clml_point_pair pair)
{
    const plane_point p = plane_map_apply(map, pair.xa, pair.ya);
    return (p.x - pair.xb) * (p.x - pair.xb) + (p.y - pair.yb) * (p.y - pair.yb);
}

/* The exact map. False if three of the points lie on a line in either image. */
bool plane_map_through(const clml_point_pair pairs[PLANE_MAP_SAMPLE], matrix3 *out);

/* Whether every three of the points turn the same way in both images. If not, the map through them
 * mirrors the image or folds it. */
bool plane_map_keeps_turns(const clml_point_pair pairs[PLANE_MAP_SAMPLE]);

/* Marks the pairs whose error is within the threshold, and counts them. */
size_t plane_map_mark(const matrix3 *map, const clml_point_pair *pairs, size_t count,
                      double threshold, bool *inliers);

#endif
