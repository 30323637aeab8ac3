#include "match/model/plane_map.h"

#include <float.h>
#include <math.h>

enum {
    UNKNOWNS = 8, /* The last entry is 1. */
    MAX_REFINE_STEPS = 20,
};

/* The relative rounding error within which points count as collinear. */
static const double LINE_TOLERANCE = 4 * FLT_EPSILON;
/* A pivot below this fraction of its original diagonal entry means a singular matrix. */
static const double MIN_PIVOT_RATIO = 1e-12;
static const double INITIAL_DAMPING = 1e-4;
static const double DAMPING_FACTOR = 10;
/* Refinement ends when a step changes the error by less than this fraction. */
static const double CONVERGENCE_RATIO = 1e-9;

static plane_map multiply(plane_map p, plane_map q)
{
    plane_map product;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            product.m[i][j] = p.m[i][0] * q.m[0][j] + p.m[i][1] * q.m[1][j] + p.m[i][2] * q.m[2][j];
        }
    }
    return product;
}

/* The adjugate, which is the same map as the inverse. */
static plane_map invert(plane_map p)
{
    plane_map inverse;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            const double *u = p.m[(i + 1) % 3];
            const double *v = p.m[(i + 2) % 3];
            inverse.m[j][i] = u[(j + 1) % 3] * v[(j + 2) % 3] - u[(j + 2) % 3] * v[(j + 1) % 3];
        }
    }
    return inverse;
}

/* ---- Four pairs ---- */

/* Twice the triangle's signed area; 0 if the points are collinear within float precision. */
static double triangle_area(plane_point p, plane_point q, plane_point r)
{
    const double area = (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
    const double extent = fabs(q.x - p.x) + fabs(q.y - p.y) + fabs(r.x - p.x) + fabs(r.y - p.y);
    const double magnitude = fabs(p.x) + fabs(p.y) + extent;
    return fabs(area) > LINE_TOLERANCE * magnitude * extent ? area : 0;
}

/* The map that takes the three axes and (1, 1, 1) to the four points. */
static bool map_from_axes(const plane_point p[PLANE_MAP_SAMPLE], plane_map *out)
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

bool plane_map_through(const clml_point_pair pairs[PLANE_MAP_SAMPLE], plane_map *out)
{
    plane_point a[PLANE_MAP_SAMPLE];
    plane_point b[PLANE_MAP_SAMPLE];
    for (int i = 0; i < PLANE_MAP_SAMPLE; i++) {
        a[i] = (plane_point){pairs[i].xa, pairs[i].ya, 1};
        b[i] = (plane_point){pairs[i].xb, pairs[i].yb, 1};
    }
    plane_map to_a;
    plane_map to_b;
    if (!map_from_axes(a, &to_a) || !map_from_axes(b, &to_b)) {
        return false;
    }
    *out = multiply(to_b, invert(to_a));
    return true;
}

/* ---- Least squares ---- */

/* The pairs, and for each image the map that centres its points and scales their mean L1 distance
 * to 1. That keeps the equations well conditioned, and A's centre off the horizon. */
typedef struct problem {
    const clml_point_pair *pairs;
    size_t count;
    plane_map normalise_a;
    plane_map normalise_b;
} problem;

/* Normal equations: the upper triangle, with the right-hand side as the last column. */
typedef struct equations {
    double m[UNKNOWNS][UNKNOWNS + 1];
    double error; /* The sum of the squared right-hand sides. */
} equations;

static plane_map find_normaliser(const clml_point_pair *pairs, size_t count, bool of_b)
{
    double x = 0;
    double y = 0;
    for (size_t i = 0; i < count; i++) {
        x += (of_b ? pairs[i].xb : pairs[i].xa) / (double)count;
        y += (of_b ? pairs[i].yb : pairs[i].ya) / (double)count;
    }
    double spread = 0;
    for (size_t i = 0; i < count; i++) {
        spread += fabs((of_b ? pairs[i].xb : pairs[i].xa) - x) +
                  fabs((of_b ? pairs[i].yb : pairs[i].ya) - y);
    }
    const double scale = spread > 0 ? (double)count / spread : 1;
    return (plane_map){{{scale, 0, -scale * x}, {0, scale, -scale * y}, {0, 0, 1}}};
}

static void add_equation(equations *sums, const double row[UNKNOWNS + 1])
{
    for (int i = 0; i < UNKNOWNS; i++) {
        for (int j = i; j <= UNKNOWNS; j++) {
            sums->m[i][j] += row[i] * row[j];
        }
    }
    sums->error += row[UNKNOWNS] * row[UNKNOWNS];
}

/* The equations of a Gauss-Newton step from `map` or, if that is NULL, of the direct linear
 * transform, which has the same form with B's points in place of the mapped ones. */
static equations normal_equations(const problem *given, const plane_map *map)
{
    equations sums = {0};
    for (size_t i = 0; i < given->count; i++) {
        const clml_point_pair pair = given->pairs[i];
        const plane_point a = plane_map_apply(&given->normalise_a, pair.xa, pair.ya);
        const plane_point b = plane_map_apply(&given->normalise_b, pair.xb, pair.yb);
        const plane_point p = map ? plane_map_apply(map, a.x, a.y) : b;
        const double x = a.x / p.w;
        const double y = a.y / p.w;
        const double residual_x = map ? b.x - p.x : b.x;
        const double residual_y = map ? b.y - p.y : b.y;
        add_equation(&sums, (double[]){x, y, 1 / p.w, 0, 0, 0, -x * p.x, -y * p.x, residual_x});
        add_equation(&sums, (double[]){0, 0, 0, x, y, 1 / p.w, -x * p.y, -y * p.y, residual_y});
    }
    return sums;
}

/* Adds the solution to the map. The matrix is positive definite, so it needs no pivoting. */
static bool add_solution(const equations *sums, double damping, plane_map *map)
{
    equations e = *sums;
    for (int i = 0; i < UNKNOWNS; i++) {
        e.m[i][i] += damping * sums->m[i][i];
        if (!(e.m[i][i] > MIN_PIVOT_RATIO * sums->m[i][i])) {
            return false;
        }
        for (int k = i + 1; k < UNKNOWNS; k++) {
            for (int j = k; j <= UNKNOWNS; j++) {
                e.m[k][j] -= e.m[i][k] / e.m[i][i] * e.m[i][j];
            }
        }
    }
    for (int i = UNKNOWNS - 1; i >= 0; i--) {
        const double value = e.m[i][UNKNOWNS] / e.m[i][i];
        for (int k = 0; k < i; k++) {
            e.m[k][UNKNOWNS] -= e.m[k][i] * value;
        }
        map->m[i / 3][i % 3] += value;
    }
    return true;
}

/* Levenberg-Marquardt. */
static plane_map refine(const problem *given, plane_map map)
{
    equations sums = normal_equations(given, &map);
    double damping = INITIAL_DAMPING;
    for (int step = 0; step < MAX_REFINE_STEPS; step++) {
        plane_map tried = map;
        if (!add_solution(&sums, damping, &tried)) {
            break;
        }
        const equations next = normal_equations(given, &tried);
        const double gain = sums.error - next.error;
        if (gain > 0) {
            map = tried;
            sums = next;
        }
        if (fabs(gain) <= CONVERGENCE_RATIO * sums.error) {
            break;
        }
        damping = gain > 0 ? damping / DAMPING_FACTOR : damping * DAMPING_FACTOR;
    }
    return map;
}

bool plane_map_fit(const clml_point_pair *pairs, size_t count, plane_map *out)
{
    const problem given = {pairs, count, find_normaliser(pairs, count, false),
                           find_normaliser(pairs, count, true)};
    const equations linear = normal_equations(&given, NULL);
    plane_map map = {.m[2][2] = 1};
    if (count < PLANE_MAP_SAMPLE || !add_solution(&linear, 0, &map)) {
        return false;
    }
    *out = multiply(invert(given.normalise_b), multiply(refine(&given, map), given.normalise_a));
    return true;
}
