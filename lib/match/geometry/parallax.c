#include "match/geometry/parallax.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "match/geometry/epipolar_fit.h"
#include "match/geometry/homography.h"
#include "match/geometry/plane_fit.h"
#include "match/geometry/plausible.h"
#include "match/geometry/probes.h"

enum {
    EPIPOLE_SAMPLE = 2,
    PLANE_ROUNDS = 100, /* Enough to find a plane with MIN_PLANE_SHARE 19 times in 20. */
    MAX_EPIPOLE_ROUNDS = 2000,
    /* Fewer pairs that agree on an epipole are neither sought nor taken as evidence. */
    MIN_EPIPOLE_INLIERS = 5,
    PARALLAX_BANDS = 8,
    BAND_RATIO = 4,
    PARALLAX_MARGIN = 30,
};

static const double MIN_PLANE_SHARE = 0.42;
/* A pair is off the plane from this many tolerances. */
static const double OFF_PLANE = 1.5;

/* ---- The plane ---- */

/* Copies the pairs whose distance from the plane's map is above `least` and at most `most`. */
static size_t select_band(const matrix3 *plane, const clml_point_pair *pairs, size_t count,
                          double least, double most, clml_point_pair *out)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const double error = plane_map_error(plane, pairs[i]);
        out[kept] = pairs[i];
        kept += error > least * least && error <= most * most;
    }
    return kept;
}

clml_status parallax_find_plane(parallax_scene *scene, const clml_point_pair *sample, size_t count)
{
    const ransac_search *search = scene->search;
    ransac_settings settings = search->settings;
    settings.model = &HOMOGRAPHY_MODEL;
    settings.threshold = scene->tolerance;
    settings.max_rounds = PLANE_ROUNDS;
    settings.check_plausibility = false;
    g_autofree void *result = NULL;
    TRY(ransac_find(&settings, sample, count, &result, NULL));
    const clml_homography *found = result;
    scene->has_plane = found->outcome == CLML_HOMOGRAPHY_FOUND &&
                       (double)found->inlier_count >= MIN_PLANE_SHARE * (double)count;
    if (scene->has_plane) {
        size_t inlier = 0;
        while (!found->inliers[inlier]) {
            inlier++;
        }
        memcpy(scene->plane.m, found->matrix, sizeof found->matrix);
        const plane_problem problem = {search->pairs, search->count, scene->tolerance,
                                       .origin = sample[inlier]};
        scene->plane = plane_fit_refine(&problem, scene->plane).matrix;
        scene->off_count = select_band(&scene->plane, search->pairs, search->count,
                                       OFF_PLANE * scene->tolerance, INFINITY, scene->off_plane);
    }
    return CLML_OK;
}

/* ---- The epipole, as a model for RANSAC ---- */

typedef struct vector3 {
    double x, y, z;
} vector3;

static vector3 cross(vector3 p, vector3 q)
{
    return (vector3){p.y * q.z - p.z * q.y, p.z * q.x - p.x * q.z, p.x * q.y - p.y * q.x};
}

static matrix3 from_epipole(const matrix3 *plane, vector3 e)
{
    return matrix3_multiply((matrix3){{{0, -e.z, e.y}, {e.z, 0, -e.x}, {-e.y, e.x, 0}}}, *plane);
}

/* The line through B's point and where the plane would put it. The epipole is on that line. */
static vector3 parallax_line(const matrix3 *plane, clml_point_pair pair)
{
    const plane_point p = plane_map_apply(plane, pair.xa, pair.ya);
    return cross((vector3){p.x, p.y, 1}, (vector3){pair.xb, pair.yb, 1});
}

static size_t no_state(G_GNUC_UNUSED size_t count)
{
    return 0;
}

/* The pairs are sorted by their parallax. Wrong matches tend to have more than right ones, so it
 * favours the first. */
static size_t propose(ransac_search *search, ransac_hypothesis out[RANSAC_MAX_SOLUTIONS])
{
    const matrix3 *plane = search->settings.user;
    const size_t nearest =
        g_rand_int_range(search->random, EPIPOLE_SAMPLE, (int32_t)search->count + 1);
    ransac_draw(search->random, nearest, EPIPOLE_SAMPLE, out->sample);
    const clml_point_pair two[] = {search->pairs[out->sample[0]], search->pairs[out->sample[1]]};
    out->matrix =
        from_epipole(plane, cross(parallax_line(plane, two[0]), parallax_line(plane, two[1])));
    return 1;
}

/* The caller refines the best matrix, with the plane's pairs too. */
static ransac_fit assess(ransac_search *search, const ransac_hypothesis *hypothesis)
{
    return epipolar_assess(search->pairs, search->count, hypothesis->matrix,
                           search->settings.threshold, NULL);
}

static double rounds_needed(ransac_search *search)
{
    const double inliers = (double)MAX(search->best.inlier_count, MIN_EPIPOLE_INLIERS);
    return ransac_rounds_for(search, fmin(inliers / (double)search->count, 1), EPIPOLE_SAMPLE);
}

static void *finish(ransac_search *search)
{
    ransac_fit *result = malloc(sizeof *result);
    if (result) {
        *result = search->best;
    }
    return result;
}

/* The settings' `user` is the plane, and the result is a ransac_fit. */
static const ransac_model EPIPOLE_MODEL = {
    VERIFY_SAMPSON, EPIPOLE_SAMPLE, no_state, propose, assess, rounds_needed, finish,
};

static int compare_parallax(const void *first, const void *second, void *plane)
{
    const double p = plane_map_error(plane, *(const clml_point_pair *)first);
    const double q = plane_map_error(plane, *(const clml_point_pair *)second);
    return (p > q) - (p < q);
}

clml_status parallax_find_matrix(const parallax_scene *scene, matrix3 *out)
{
    matrix3 plane = scene->plane;
    clml_point_pair pairs[MAX_PROBES];
    const size_t count =
        probes_choose(scene->off_plane, scene->off_count, scene->search->random, pairs);
    g_qsort_with_data(pairs, (int)count, sizeof *pairs, compare_parallax, &plane);
    ransac_settings settings = scene->search->settings;
    settings.model = &EPIPOLE_MODEL;
    settings.user = &plane;
    settings.max_rounds = MIN(settings.max_rounds, MAX_EPIPOLE_ROUNDS);
    settings.threshold = scene->tolerance / 2;
    g_autofree void *result = NULL;
    TRY(ransac_find(&settings, pairs, count, &result, NULL));
    const ransac_fit *best = result;
    *out = best->inlier_count > 0 ? best->matrix : from_epipole(&scene->plane, (vector3){1, 0, 0});
    return CLML_OK;
}

/* ---- Whether there is parallax ---- */

/* A pair at a distance d from the plane's map, in a random direction, is within t of its epipolar
 * line with a probability of about t / d. So a few far pairs can be evidence, or many near ones,
 * and each band of distances is tested by itself. */
clml_status parallax_is_shown(const parallax_scene *scene, const matrix3 *f, bool *out)
{
    const double threshold = scene->tolerance / 2;
    g_autofree clml_point_pair *pairs = malloc((scene->off_count + 1) * sizeof *pairs);
    g_autofree bool *inliers = malloc(scene->off_count + 1);
    if (!pairs || !inliers) {
        /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): g_autofree frees it. */
        return CLML_ERROR_MEMORY;
    }
    *out = false;
    for (int band = 0; band < PARALLAX_BANDS && !*out; band++) {
        const double least = ldexp(OFF_PLANE * scene->tolerance, band);
        const double most = band + 1 < PARALLAX_BANDS ? least * BAND_RATIO : INFINITY;
        const size_t count =
            select_band(&scene->plane, scene->off_plane, scene->off_count, least, most, pairs);
        plausible_rule rule = {threshold, EPIPOLE_SAMPLE, .min_cells = MIN_EPIPOLE_INLIERS,
                               .margin = PARALLAX_MARGIN};
        for (size_t i = 0; i < count; i++) {
            const double distance = sqrt(plane_map_error(&scene->plane, pairs[i]));
            rule.chance += threshold / distance / (double)count;
        }
        epipolar_assess(pairs, count, *f, threshold, inliers);
        if (!plausible_support(pairs, count, inliers, rule, out)) {
            return CLML_ERROR_MEMORY;
        }
    }
    return CLML_OK;
}
