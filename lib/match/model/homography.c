/* RANSAC for a homography. A map's cost is the sum of its squared errors, each capped at the
 * threshold's square, and a sample that beats the earlier ones is refitted to its inliers. */
#include <float.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/options.h"
#include "match/model/plausible.h"

OPTIONS_DEFINE(clml_homography_options, CLML_HOMOGRAPHY_OPTIONS_INIT, seed);

enum {
    MAX_PAIRS = 1 << 24,
    MAX_REFITS = 10,
    /* The stopping rule assumes that any four inliers give the map; noisy ones need more rounds. */
    MIN_ROUNDS = 200,
};

typedef struct ransac {
    const clml_point_pair *pairs;
    size_t count;
    clml_homography_options options;
    clml_point_pair *inliers; /* Room for every pair. */
} ransac;

typedef struct candidate {
    plane_map map;
    double cost;
    size_t inlier_count;
} candidate;

/* Also leaves the map's inliers in search->inliers, and marks them in `flags` if that is given. */
static candidate assess(const ransac *search, plane_map map, bool *flags)
{
    const double limit = search->options.threshold * search->options.threshold;
    candidate result = {map, 0, 0};
    for (size_t i = 0; i < search->count; i++) {
        const double error = plane_map_error(&map, search->pairs[i]);
        const bool is_inlier = error <= limit;
        result.cost += is_inlier ? error : limit;
        if (is_inlier) {
            search->inliers[result.inlier_count++] = search->pairs[i];
        }
        if (flags) {
            flags[i] = is_inlier;
        }
    }
    return result;
}

static bool is_allowed(const ransac *search, const plane_map *map, const clml_point_pair *pairs,
                       size_t count)
{
    return !search->options.check_plausibility || plausible_shape(map, pairs, count);
}

/* Refits to the inliers while the cost falls. `best` must come from the latest call of assess. */
static candidate refit(const ransac *search, candidate best)
{
    plane_map map;
    for (int i = 0; i < MAX_REFITS && plane_map_fit(search->inliers, best.inlier_count, &map);
         i++) {
        const candidate next = assess(search, map, NULL);
        if (!(next.cost < best.cost) ||
            !is_allowed(search, &map, search->inliers, next.inlier_count)) {
            break;
        }
        best = next;
    }
    return best;
}

static void draw_sample(const ransac *search, GRand *random, clml_point_pair *sample)
{
    int32_t drawn[PLANE_MAP_SAMPLE];
    for (int i = 0; i < PLANE_MAP_SAMPLE;) {
        drawn[i] = g_rand_int_range(random, 0, (int32_t)search->count);
        sample[i] = search->pairs[drawn[i]];
        bool is_new = true;
        for (int k = 0; k < i; k++) {
            is_new &= drawn[k] != drawn[i];
        }
        i += is_new;
    }
}

/* Whether a sample of inliers alone has been drawn by now, with the confidence asked for. */
static bool is_confident(const ransac *search, size_t inlier_count, uint32_t rounds)
{
    const double inlier_ratio = (double)inlier_count / (double)search->count;
    const double miss = 1 - inlier_ratio * inlier_ratio * inlier_ratio * inlier_ratio;
    return rounds >= MIN_ROUNDS && pow(miss, rounds) < 1 - search->options.confidence;
}

static clml_homography_outcome find_best(const ransac *search, candidate *best)
{
    const uint32_t seed[] = {(uint32_t)search->options.seed, search->options.seed >> 32};
    g_autoptr(GRand) random = g_rand_new_with_seed_array(seed, G_N_ELEMENTS(seed));
    bool has_any_map = false;
    double best_sample_cost = INFINITY;
    *best = (candidate){.cost = INFINITY};
    for (uint32_t round = 0;
         round < search->options.max_rounds && !is_confident(search, best->inlier_count, round);
         round++) {
        clml_point_pair sample[PLANE_MAP_SAMPLE];
        plane_map map;
        draw_sample(search, random, sample);
        if (!plane_map_through(sample, &map)) {
            continue;
        }
        has_any_map = true;
        if (!is_allowed(search, &map, sample, PLANE_MAP_SAMPLE)) {
            continue;
        }
        const candidate tried = assess(search, map, NULL);
        if (tried.cost < best_sample_cost) {
            best_sample_cost = tried.cost;
            const candidate refitted = refit(search, tried);
            *best = refitted.cost < best->cost ? refitted : *best;
        }
    }
    if (best->inlier_count >= PLANE_MAP_SAMPLE) {
        return CLML_HOMOGRAPHY_FOUND;
    }
    return has_any_map && search->options.check_plausibility ? CLML_HOMOGRAPHY_IMPLAUSIBLE
                                                             : CLML_HOMOGRAPHY_DEGENERATE;
}

/* Scales the matrix so that its last entry is 1 or, if that entry is nearly 0, its largest is. */
static plane_map rescale(plane_map map)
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

/* Leaves the result and the flags zeroed unless it finds a homography. */
static clml_homography_outcome estimate(const ransac *search, clml_homography *result, bool *flags)
{
    if (search->count < PLANE_MAP_SAMPLE) {
        return CLML_HOMOGRAPHY_TOO_FEW_MATCHES;
    }
    candidate best;
    const clml_homography_outcome outcome = find_best(search, &best);
    if (outcome != CLML_HOMOGRAPHY_FOUND) {
        return outcome;
    }
    best = assess(search, rescale(best.map), NULL);
    if (search->options.check_plausibility &&
        !(plausible_shape(&best.map, search->inliers, best.inlier_count) &&
          plausible_support(search->pairs, search->count, search->inliers, best.inlier_count,
                            search->options.threshold))) {
        return CLML_HOMOGRAPHY_IMPLAUSIBLE;
    }
    result->inlier_count = assess(search, best.map, flags).inlier_count;
    memcpy(result->matrix, best.map.m, sizeof result->matrix);
    return CLML_HOMOGRAPHY_FOUND;
}

static clml_status check_input(const ransac *search, clml_error *error)
{
    const clml_homography_options *options = &search->options;
    if (!(options->threshold > 0 && options->threshold <= FLT_MAX)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the threshold is %g; it must be a number above 0",
                    options->threshold);
    }
    if (!(options->confidence > 0 && options->confidence <= 1)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the confidence is %g; it must be above 0 and at most 1", options->confidence);
    }
    if (options->max_rounds == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "max_rounds is 0; it must be at least 1");
    }
    if (search->count > MAX_PAIRS) {
        return FAIL(error, CLML_ERROR_LIMIT, "there are %zu pairs of points; the limit is %d",
                    search->count, MAX_PAIRS);
    }
    for (size_t i = 0; i < search->count; i++) {
        const clml_point_pair p = search->pairs[i];
        if (!isfinite((double)p.xa + p.ya + p.xb + p.yb)) {
            return FAIL(error, CLML_ERROR_ARGUMENT,
                        "pair %zu is (%g, %g) and (%g, %g); coordinates must be finite", i, p.xa,
                        p.ya, p.xb, p.yb);
        }
    }
    return CLML_OK;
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
    ransac search = {pairs, count, CLML_HOMOGRAPHY_OPTIONS_INIT, NULL};
    TRY(options_read(&search.options, options, "clml_homography_options", error));
    TRY(check_input(&search, error));

    g_autofree clml_point_pair *inliers = search.inliers = malloc((count + 1) * sizeof *pairs);
    clml_homography *result = *out =
        inliers ? calloc(1, sizeof *result + count * sizeof(bool)) : NULL;
    if (!result) {
        return FAIL_MEMORY(error, "the homography");
    }
    bool *flags = (bool *)(result + 1);
    result->outcome = estimate(&search, result, flags);
    result->pair_count = count;
    result->inliers = flags;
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
