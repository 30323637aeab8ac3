/* Projective maps of the plane: applying one, and fitting one to pairs of points. */
#ifndef MATCH_MODEL_PLANE_MAP_H
#define MATCH_MODEL_PLANE_MAP_H

#include <clml/match.h>

enum {
    PLANE_MAP_SAMPLE = 4 /* Pairs that determine a map. */
};

typedef struct plane_map {
    double m[3][3];
} plane_map;

typedef struct plane_point {
    double x;
    double y;
    double w; /* What x and y were divided by. Its sign tells the sides of the horizon apart. */
} plane_point;

static inline plane_point plane_map_apply(const plane_map *map, double x, double y)
{
    const double(*m)[3] = map->m;
    const double w = m[2][0] * x + m[2][1] * y + m[2][2];
    return (plane_point){(m[0][0] * x + m[0][1] * y + m[0][2]) / w,
                         (m[1][0] * x + m[1][1] * y + m[1][2]) / w, w};
}

/* The squared error in image B. On the horizon it is infinite or not a number. */
static inline double plane_map_error(const plane_map *map, clml_point_pair pair)
{
    const plane_point p = plane_map_apply(map, pair.xa, pair.ya);
    return (p.x - pair.xb) * (p.x - pair.xb) + (p.y - pair.yb) * (p.y - pair.yb);
}

/* The exact map. False if three of the points lie on a line in either image. */
bool plane_map_through(const clml_point_pair pairs[PLANE_MAP_SAMPLE], plane_map *out);

/* The map with the least sum of squared errors. False if the pairs do not determine one. */
bool plane_map_fit(const clml_point_pair *pairs, size_t count, plane_map *out);

#endif
