/* Gauss-Newton steps, each on the inliers of the map before it. One pass over the pairs gives both
 * a map's cost and the equations of the next step. */
#include "match/geometry/plane_fit.h"

#include <math.h>

#include "core/simd.h"
#include "match/geometry/lanes.h"

enum {
    UNKNOWNS = 8, /* The last entry stays as it is. */
    MAX_STEPS = 30,
    MAX_HALVINGS = 3,
};

/* A pivot below this fraction of its original diagonal entry means a singular matrix. */
static const double MIN_PIVOT_RATIO = 1e-12;
/* Refinement ends when a step would lower the cost by less than this fraction. */
static const double CONVERGENCE_RATIO = 1e-10;

/* With u = (xa, ya, 1) / w and the mapped point p, a pair's two rows of the Jacobian are
 * (u, 0, -p.x u) and (0, u, -p.y u). So the normal equations consist of these sums over inliers. */
enum {
    OUTER = 0,        /* The upper triangle of u u', by rows; */
    OUTER_X = 6,      /* times p.x; */
    OUTER_Y = 12,     /* times p.y; */
    OUTER_NORM = 18,  /* times |p|^2. */
    GRADIENT = 24,    /* The Jacobian's transpose times the residual. */
    INLIER_COST = 33, /* The squared errors. */
    INLIERS,
    SUMS,
};

ALWAYS_INLINE void add_pairs(const clml_point_pair pairs[LANES], clml_point_pair origin,
                             const matrix3 *map, double limit, lanes sums[SUMS])
{
    const double(*m)[3] = map->m;
    const lanes xa = LANES_OF(pairs, xa) - (double)origin.xa;
    const lanes ya = LANES_OF(pairs, ya) - (double)origin.ya;
    const lanes scale = 1 / (m[2][0] * xa + m[2][1] * ya + m[2][2]);
    const lanes x = (m[0][0] * xa + m[0][1] * ya + m[0][2]) * scale;
    const lanes y = (m[1][0] * xa + m[1][1] * ya + m[1][2]) * scale;
    const lanes dx = LANES_OF(pairs, xb) - (double)origin.xb - x;
    const lanes dy = LANES_OF(pairs, yb) - (double)origin.yb - y;
    const lanes error = dx * dx + dy * dy;
    const lane_mask is_inlier = error <= limit;

    const lanes u[] = {WHERE(is_inlier, xa * scale), WHERE(is_inlier, ya * scale),
                       WHERE(is_inlier, scale)};
    const lanes p[] = {WHERE(is_inlier, x), WHERE(is_inlier, y), WHERE(is_inlier, x * x + y * y)};
    const lanes r[] = {WHERE(is_inlier, dx), WHERE(is_inlier, dy),
                       WHERE(is_inlier, -(x * dx + y * dy))};
    const lanes outer[] = {u[0] * u[0], u[0] * u[1], u[0] * u[2],
                           u[1] * u[1], u[1] * u[2], u[2] * u[2]};
#pragma GCC unroll 6
    for (int i = 0; i < 6; i++) {
        sums[OUTER + i] += outer[i];
        sums[OUTER_X + i] += outer[i] * p[0];
        sums[OUTER_Y + i] += outer[i] * p[1];
        sums[OUTER_NORM + i] += outer[i] * p[2];
    }
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        sums[GRADIENT + i] += r[i / 3] * u[i % 3];
    }
    sums[INLIER_COST] += WHERE(is_inlier, error);
    sums[INLIERS] += WHERE(is_inlier, ((lanes){1, 1, 1, 1}));
}

ALWAYS_INLINE void add_all(const plane_problem *problem, const matrix3 *map, double totals[SUMS])
{
    const double limit = problem->threshold * problem->threshold;
    const size_t whole = problem->count / LANES * LANES;
    clml_point_pair last[LANES]; /* Padded with outliers. */
    for (size_t i = 0; i < LANES; i++) {
        last[i] = whole + i < problem->count ? problem->pairs[whole + i]
                                             : (clml_point_pair){0, 0, NAN, NAN};
    }
    lanes sums[SUMS] = {0};
    for (size_t i = 0; i < problem->count; i += LANES) {
        add_pairs(i < whole ? problem->pairs + i : last, problem->origin, map, limit, sums);
    }
    for (int i = 0; i < SUMS; i++) {
        totals[i] = LANES_SUM(sums[i]);
    }
}

SIMD_FUNCTION(sum_pairs, add_all,
              (const plane_problem *problem, const matrix3 *map, double totals[SUMS]),
              (problem, map, totals))

/* A map between the centred images. */
typedef struct measured_map {
    matrix3 map;
    double cost;
    double sums[SUMS];
} measured_map;

static measured_map measure(const plane_problem *problem, matrix3 map)
{
    measured_map result = {.map = map};
    sum_pairs(problem, &map, result.sums);
    const double outliers = (double)problem->count - result.sums[INLIERS];
    result.cost = result.sums[INLIER_COST] + outliers * problem->threshold * problem->threshold;
    return result;
}

/* An entry of the normal equations' matrix, with row <= column. */
static double coefficient(const double sums[SUMS], int row, int column)
{
    static const int PLACES[3][3] = {{0, 1, 2}, {1, 3, 4}, {2, 4, 5}};
    const int place = PLACES[row % 3][column % 3];
    if (column / 3 < 2) {
        return row / 3 == column / 3 ? sums[OUTER + place] : 0;
    }
    return row / 3 == 2 ? sums[OUTER_NORM + place] : -sums[(row < 3 ? OUTER_X : OUTER_Y) + place];
}

/* Gives how much the step should lower the cost; 0 if the inliers determine no map. The matrix is
 * positive definite, so it needs no pivoting. */
static double solve_step(const double sums[SUMS], double step[UNKNOWNS])
{
    double e[UNKNOWNS][UNKNOWNS];
    for (int i = 0; i < UNKNOWNS; i++) {
        step[i] = sums[GRADIENT + i];
        for (int j = i; j < UNKNOWNS; j++) {
            e[i][j] = coefficient(sums, i, j);
        }
    }
    for (int i = 0; i < UNKNOWNS; i++) {
        if (!(e[i][i] > MIN_PIVOT_RATIO * coefficient(sums, i, i))) {
            return 0;
        }
        for (int k = i + 1; k < UNKNOWNS; k++) {
            const double factor = e[i][k] / e[i][i];
            for (int j = k; j < UNKNOWNS; j++) {
                e[k][j] -= factor * e[i][j];
            }
            step[k] -= factor * step[i];
        }
    }
    double gain = 0;
    for (int i = UNKNOWNS - 1; i >= 0; i--) {
        step[i] /= e[i][i];
        for (int k = 0; k < i; k++) {
            step[k] -= e[k][i] * step[i];
        }
        gain += step[i] * sums[GRADIENT + i];
    }
    return gain;
}

/* The same map, with each image's origin moved to `sign` times the given point. */
static matrix3 move_origin(matrix3 map, clml_point_pair origin, double sign)
{
    const matrix3 a = {{{1, 0, sign * origin.xa}, {0, 1, sign * origin.ya}, {0, 0, 1}}};
    const matrix3 b = {{{1, 0, -sign * origin.xb}, {0, 1, -sign * origin.yb}, {0, 0, 1}}};
    return matrix3_multiply(b, matrix3_multiply(map, a));
}

/* Takes a step, which is halved if it overshoots. False if none lowers the cost. */
static bool step_from(const plane_problem *problem, const measured_map *from, measured_map *to)
{
    double step[UNKNOWNS];
    if (!(solve_step(from->sums, step) > CONVERGENCE_RATIO * from->cost)) {
        return false;
    }
    for (int halvings = 0; halvings <= MAX_HALVINGS; halvings++) {
        matrix3 map = from->map;
        for (int i = 0; i < UNKNOWNS; i++) {
            map.m[i / 3][i % 3] += step[i] / (1 << halvings);
        }
        *to = measure(problem, map);
        if (to->cost < from->cost) {
            return true;
        }
    }
    return false;
}

ransac_fit plane_fit_refine(const plane_problem *problem, matrix3 map)
{
    measured_map best = measure(problem, move_origin(map, problem->origin, 1));
    measured_map next;
    for (int i = 0; i < MAX_STEPS && step_from(problem, &best, &next); i++) {
        const matrix3 in_pixels = move_origin(next.map, problem->origin, -1);
        if (problem->allows && !problem->allows(&in_pixels, problem->user)) {
            break;
        }
        best = next;
        map = in_pixels;
    }
    return (ransac_fit){map, best.cost, (size_t)best.sums[INLIERS]};
}
