#include "match/geometry/homography.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/options.h"
#include "match/geometry/plane_fit.h"
#include "match/geometry/plausible.h"

OPTIONS_DEFINE(clml_homography_options, CLML_HOMOGRAPHY_OPTIONS_INIT, seed);

enum {
    MIN_CELLS = 10,
    /* With more pairs, the samples of one plane all lead to nearly the same fit, and at a cost. */
    MAX_PAIRS_TO_REFINE_ALL = 2000
};

typedef struct homography_state {
    bool has_any_map;
    uint32_t refined_rounds; /* search->rounds at the last refinement, which tells its wave. */
    bool flags[];            /* Scratch, for each pair. */
} homography_state;

static size_t state_bytes(size_t count)
{
    return sizeof(homography_state) + count * sizeof(bool);
}

static size_t propose(ransac_search *search, ransac_hypothesis out[RANSAC_MAX_SOLUTIONS])
{
    homography_state *state = search->state;
    const bool is_checked = search->settings.check_plausibility;
    clml_point_pair sample[PLANE_MAP_SAMPLE];
    ransac_draw(search->random, search->count, PLANE_MAP_SAMPLE, out->sample);
    for (int i = 0; i < PLANE_MAP_SAMPLE; i++) {
        sample[i] = search->pairs[out->sample[i]];
    }
    /* Most samples of unrelated photos end here, before they are solved. */
    if (is_checked && state->has_any_map && !plane_map_keeps_turns(sample)) {
        return 0;
    }
    if (!plane_map_through(sample, &out->matrix)) {
        return 0;
    }
    state->has_any_map = true;
    return !is_checked || plausible_shape(&out->matrix, sample, PLANE_MAP_SAMPLE, NULL);
}

static bool has_plausible_shape(const matrix3 *map, void *user)
{
    const ransac_search *search = user;
    bool *flags = ((homography_state *)search->state)->flags;
    plane_map_mark(map, search->pairs, search->count, search->settings.threshold, flags);
    return plausible_shape(map, search->pairs, search->count, flags);
}

static bool is_on_best_plane(const ransac_search *search, const ransac_hypothesis *hypothesis)
{
    const double limit = search->settings.threshold * search->settings.threshold;
    bool is_on = true;
    for (int i = 0; i < PLANE_MAP_SAMPLE; i++) {
        is_on &=
            plane_map_error(&search->best.matrix, search->pairs[hypothesis->sample[i]]) <= limit;
    }
    return is_on;
}

static clml_point_pair farthest_from_horizon(const ransac_search *search,
                                             const ransac_hypothesis *hypothesis)
{
    clml_point_pair farthest = {0};
    double distance = -1;
    for (int i = 0; i < PLANE_MAP_SAMPLE; i++) {
        const clml_point_pair pair = search->pairs[hypothesis->sample[i]];
        const double w = fabs(plane_map_apply(&hypothesis->matrix, pair.xa, pair.ya).w);
        if (w > distance) {
            farthest = pair;
            distance = w;
        }
    }
    return farthest;
}

static ransac_fit refine(ransac_search *search, const ransac_hypothesis *hypothesis)
{
    homography_state *state = search->state;
    const bool is_best_of_wave = state->refined_rounds != search->rounds;
    state->refined_rounds = search->rounds;
    if (!is_best_of_wave && search->count > MAX_PAIRS_TO_REFINE_ALL &&
        is_on_best_plane(search, hypothesis)) {
        return (ransac_fit){.cost = INFINITY};
    }
    plane_problem problem = {search->pairs, search->count, search->settings.threshold,
                             farthest_from_horizon(search, hypothesis), .user = search};
    const ransac_fit fit = plane_fit_refine(&problem, hypothesis->matrix);
    if (!search->settings.check_plausibility || !(fit.cost < search->best.cost) ||
        has_plausible_shape(&fit.matrix, search)) {
        return fit;
    }
    /* Testing the shape takes as long as a step, so only now is it tested after each. */
    problem.allows = has_plausible_shape;
    return plane_fit_refine(&problem, hypothesis->matrix);
}

static double rounds_needed(ransac_search *search)
{
    return ransac_rounds_for(search, (double)search->best.inlier_count / (double)search->count,
                             PLANE_MAP_SAMPLE);
}

/* Scales the matrix so that its last entry is 1 or, if that entry is nearly 0, its largest is. */
static matrix3 rescale(matrix3 map)
{
    double largest = 0;
    for (int i = 0; i < 9; i++) {
        largest = fmax(largest, fabs(map.m[i / 3][i % 3]));
    }
    const double unit = fabs(map.m[2][2]) > DBL_EPSILON * largest ? map.m[2][2] : largest;
    for (int i = 0; i < 9; i++) {
        double *entry = &map.m[i / 3][i % 3];
        *entry = *entry == 0 ? 0 : *entry / unit; /* Avoids printing -0. */
    }
    return map;
}

/* The outcome, but for the plausibility test of the final map. */
static clml_homography_outcome outcome_of(const ransac_search *search)
{
    const homography_state *state = search->state;
    if (search->count < PLANE_MAP_SAMPLE) {
        return CLML_HOMOGRAPHY_TOO_FEW_MATCHES;
    }
    if (search->best.inlier_count >= PLANE_MAP_SAMPLE) {
        return CLML_HOMOGRAPHY_FOUND;
    }
    return state->has_any_map && search->settings.check_plausibility ? CLML_HOMOGRAPHY_IMPLAUSIBLE
                                                                     : CLML_HOMOGRAPHY_DEGENERATE;
}

/* A wrong match is taken to land anywhere in the bounding box of B's points. */
static plausible_rule support_rule(const ransac_search *search)
{
    const double threshold = search->settings.threshold;
    const plausible_box box = plausible_box_of(search->pairs, search->count);
    return (plausible_rule){threshold, PLANE_MAP_SAMPLE, MIN_CELLS,
                            M_PI * threshold * threshold / (box.width * box.height), .margin = 1};
}

/* Fills in the best map and its inliers, if it passes the test. False if memory is out. */
static bool accept_best(const ransac_search *search, clml_homography *result, bool *inliers)
{
    const double threshold = search->settings.threshold;
    const matrix3 map = rescale(search->best.matrix);
    const size_t inlier_count =
        plane_map_mark(&map, search->pairs, search->count, threshold, inliers);
    bool is_plausible = !search->settings.check_plausibility;
    if (!is_plausible && plausible_shape(&map, search->pairs, search->count, inliers) &&
        plausible_spread(search->pairs, search->count, inliers, threshold) &&
        !plausible_support(search->pairs, search->count, inliers, support_rule(search),
                           &is_plausible)) {
        return false;
    }
    if (is_plausible) {
        result->inlier_count = inlier_count;
        memcpy(result->matrix, map.m, sizeof result->matrix);
    } else {
        result->outcome = CLML_HOMOGRAPHY_IMPLAUSIBLE;
        memset(inliers, 0, search->count * sizeof *inliers);
    }
    return true;
}

static void *finish(ransac_search *search)
{
    clml_homography *result = calloc(1, sizeof *result + search->count * sizeof(bool));
    if (!result) {
        return NULL;
    }
    bool *inliers = (bool *)(result + 1);
    result->outcome = outcome_of(search);
    result->pair_count = search->count;
    result->inliers = inliers;
    if (result->outcome == CLML_HOMOGRAPHY_FOUND && !accept_best(search, result, inliers)) {
        free(result);
        return NULL;
    }
    return result;
}

const ransac_model HOMOGRAPHY_MODEL = {
    VERIFY_TRANSFER, PLANE_MAP_SAMPLE, state_bytes, propose, refine, rounds_needed, finish,
};

clml_status homography_settings(const clml_homography_options *options, ransac_settings *out,
                                clml_error *error)
{
    clml_homography_options given = CLML_HOMOGRAPHY_OPTIONS_INIT;
    TRY(options_read(&given, options, "clml_homography_options", error));
    *out = (ransac_settings){
        .model = &HOMOGRAPHY_MODEL,
        .threshold = given.threshold,
        .confidence = given.confidence,
        .max_rounds = given.max_rounds,
        .check_plausibility = given.check_plausibility,
        .seed = given.seed,
    };
    return ransac_check_settings(out, error);
}

clml_status clml_homography_find(const clml_point_pair *pairs, size_t count,
                                 const clml_homography_options *options, clml_homography **out,
                                 clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    if (count > 0) {
        REQUIRE(pairs, error);
    }
    ransac_settings settings;
    TRY(homography_settings(options, &settings, error));
    void *result;
    TRY(ransac_find(&settings, pairs, count, &result, error));
    *out = result;
    return CLML_OK;
}

void clml_homography_free(clml_homography *homography)
{
    free(homography);
}

const char *clml_homography_outcome_string(clml_homography_outcome outcome)
{
    switch (outcome) {
    case CLML_HOMOGRAPHY_FOUND:
        return "found";
    case CLML_HOMOGRAPHY_TOO_FEW_MATCHES:
        return "too few matches";
    case CLML_HOMOGRAPHY_DEGENERATE:
        return "the points coincide or lie on a line";
    case CLML_HOMOGRAPHY_IMPLAUSIBLE:
        return "the matches agree on no plausible map";
    }
    return "unknown outcome";
}
