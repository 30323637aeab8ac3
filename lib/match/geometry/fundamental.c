#include "match/geometry/fundamental.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/options.h"
#include "core/sizes.h"
#include "match/geometry/epipolar_fit.h"
#include "match/geometry/epipolar_polish.h"
#include "match/geometry/frame.h"
#include "match/geometry/plausible.h"
#include "match/geometry/probes.h"

OPTIONS_DEFINE(clml_fundamental_options, CLML_FUNDAMENTAL_OPTIONS_INIT, seed);

enum {
    PRETEST_PAIRS = 256,
    PRETEST_STEP = 16,
    PRETEST_DEVIATIONS = 2,
    LOCAL_CUTOFF = 8, /* The first, in thresholds. It is halved down to 2. */
    LOCAL_STEPS = 2,
    MIN_CELLS = 15,
    SUPPORT_HALVINGS = 2,
};

typedef struct fundamental_state {
    double best_share; /* Of inliers in the pretest. */
    /* The probes stand for all pairs until the search is over. */
    epipolar_problem probe;
    clml_point_pair probes[];
} fundamental_state;

static size_t state_bytes(size_t count)
{
    return sizeof(fundamental_state) + size_min(count, MAX_PROBES) * sizeof(clml_point_pair);
}

static void choose_probes(const ransac_search *search, fundamental_state *state)
{
    clml_point_pair *probes = state->probes;
    const size_t count = probes_choose(search->pairs, search->count, search->random, probes);
    const pair_frame units = frame_choose(probes, count, search->settings.threshold);
    const epipolar_frame frame = {units.a.x, units.a.y, units.b.x, units.b.y,
                                  2 / (units.a.unit + units.b.unit)};
    state->probe = (epipolar_problem){probes, count, frame, NULL};
}

/* ---- The search ---- */

/* Samples of seven are seldom all right, so most hypotheses are far worse than the best so far. A
 * few dozen probes show that, which saves scoring them against every pair. */
static bool passes_pretest(fundamental_state *state, const matrix3 *f, double threshold)
{
    const size_t count = size_min(state->probe.count, PRETEST_PAIRS);
    const double share = state->best_share;
    double hits = 0;
    for (size_t done = 0; done < count;) {
        const size_t step = size_min(count - done, PRETEST_STEP);
        hits +=
            (double)epipolar_assess(state->probes + done, step, *f, threshold, NULL).inlier_count;
        done += step;
        const double expected = share * (double)done;
        if (hits < expected - PRETEST_DEVIATIONS * sqrt(expected * (1 - share))) {
            return false;
        }
    }
    state->best_share = fmax(share, hits / (double)count);
    return true;
}

static size_t propose(ransac_search *search, ransac_hypothesis out[RANSAC_MAX_SOLUTIONS])
{
    fundamental_state *state = search->state;
    if (state->probe.count == 0) {
        choose_probes(search, state);
    }
    if (state->probe.count < EPIPOLAR_SAMPLE) {
        return 0;
    }
    ransac_hypothesis drawn = {0};
    clml_point_pair sample[EPIPOLAR_SAMPLE];
    ransac_draw(search->random, state->probe.count, EPIPOLAR_SAMPLE, drawn.sample);
    for (int i = 0; i < EPIPOLAR_SAMPLE; i++) {
        sample[i] = state->probes[drawn.sample[i]];
    }
    matrix3 matrices[EPIPOLAR_MAX_SOLUTIONS];
    const size_t count = epipolar_through(sample, matrices);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        out[kept] = drawn;
        out[kept].matrix = matrices[i];
        kept += passes_pretest(state, &matrices[i], search->settings.threshold);
    }
    return kept;
}

/* A wide cutoff first draws in the pairs that a noisy sample misses. The result's cost and inliers
 * are those of the probes. */
static ransac_fit refine(ransac_search *search, const ransac_hypothesis *hypothesis)
{
    const epipolar_problem *probe = &((const fundamental_state *)search->state)->probe;
    const double threshold = search->settings.threshold;
    ransac_fit best =
        epipolar_assess(probe->pairs, probe->count, hypothesis->matrix, threshold, NULL);
    matrix3 f = best.matrix;
    for (int cutoff = LOCAL_CUTOFF; cutoff >= 2; cutoff /= 2) {
        f = epipolar_refine(probe, f, cutoff * threshold, LOCAL_STEPS);
        const ransac_fit fit = epipolar_assess(probe->pairs, probe->count, f, threshold, NULL);
        best = fit.cost < best.cost ? fit : best;
    }
    return best;
}

/* It does not search on for a matrix with too few inliers to be plausible. */
static double rounds_needed(ransac_search *search)
{
    const double probes = (double)((const fundamental_state *)search->state)->probe.count;
    const double least =
        search->settings.check_plausibility ? MIN_CELLS / (double)search->count : 0;
    const double share = fmax((double)search->best.inlier_count / probes, least);
    return ransac_rounds_for(search, fmin(share, 1), EPIPOLAR_SAMPLE);
}

/* ---- The result ---- */

/* The probability that a wrong match is an inlier. It is at least the share of B's bounding box
 * that a band along the diagonal covers. Where points crowd along the epipolar lines it is more,
 * which matching each probe with the next one shows. */
static double hit_chance(const epipolar_problem *probe, const matrix3 *f, double threshold)
{
    double hits = 0;
    for (size_t i = 1; i < probe->count; i++) {
        const clml_point_pair *p = &probe->pairs[i - 1];
        const clml_point_pair wrong = {p[0].xa, p[0].ya, p[1].xb, p[1].yb};
        hits += epipolar_error(f, wrong) <= threshold * threshold;
    }
    const plausible_box box = plausible_box_of(probe->pairs, probe->count);
    const double diagonal = sqrt(box.width * box.width + box.height * box.height);
    const double band = 2 * M_SQRT2 * threshold * diagonal;
    return fmax(band / (box.width * box.height), hits / (double)probe->count);
}

/* A few precise inliers are evidence too, so it also tries smaller thresholds. `flags` is scratch.
 */
static clml_status check_plausibility(const ransac_search *search, const matrix3 *f, bool *flags,
                                      bool *out)
{
    const fundamental_state *state = search->state;
    *out = false;
    for (int halvings = 0; halvings <= SUPPORT_HALVINGS && !*out; halvings++) {
        const double threshold = ldexp(search->settings.threshold, -halvings);
        const plausible_rule rule = {search->settings.threshold, EPIPOLAR_SAMPLE, MIN_CELLS,
                                     hit_chance(&state->probe, f, threshold), .margin = 1};
        epipolar_assess(search->pairs, search->count, *f, threshold, flags);
        if (plausible_spread(search->pairs, search->count, flags, rule.threshold) &&
            !plausible_support(search->pairs, search->count, flags, rule, out)) {
            return CLML_ERROR_MEMORY;
        }
    }
    return CLML_OK;
}

/* `result` and `inliers` start as zeros. It fails only if memory is out. */
static clml_status fill_result(const ransac_search *search, clml_fundamental *result, bool *inliers)
{
    if (search->count < EPIPOLAR_SAMPLE) {
        result->outcome = CLML_FUNDAMENTAL_TOO_FEW_MATCHES;
        return CLML_OK;
    }
    epipolar_estimate best;
    TRY(epipolar_polish(search, &((const fundamental_state *)search->state)->probe, &best));
    if (!best.is_found) {
        result->outcome = CLML_FUNDAMENTAL_DEGENERATE;
        return CLML_OK;
    }
    const matrix3 f = epipolar_normalise(best.matrix);
    bool is_plausible = true;
    if (search->settings.check_plausibility) {
        TRY(check_plausibility(search, &f, inliers, &is_plausible));
    }
    const ransac_fit fit =
        epipolar_assess(search->pairs, search->count, f, search->settings.threshold, inliers);
    if (!is_plausible || fit.inlier_count < EPIPOLAR_SAMPLE) {
        result->outcome = is_plausible ? CLML_FUNDAMENTAL_DEGENERATE : CLML_FUNDAMENTAL_IMPLAUSIBLE;
        memset(inliers, 0, search->count * sizeof *inliers);
        return CLML_OK;
    }
    memcpy(result->matrix, f.m, sizeof result->matrix);
    result->is_planar = best.is_planar;
    result->inlier_count = fit.inlier_count;
    return CLML_OK;
}

static void *finish(ransac_search *search)
{
    g_autofree clml_fundamental *result = calloc(1, sizeof *result + search->count * sizeof(bool));
    if (!result) {
        return NULL;
    }
    bool *inliers = (bool *)(result + 1);
    result->pair_count = search->count;
    result->inliers = inliers;
    return fill_result(search, result, inliers) == CLML_OK ? g_steal_pointer(&result) : NULL;
}

static const ransac_model FUNDAMENTAL_MODEL = {
    VERIFY_SAMPSON, EPIPOLAR_SAMPLE, state_bytes, propose, refine, rounds_needed, finish,
};

clml_status fundamental_settings(const clml_fundamental_options *options, ransac_settings *out,
                                 clml_error *error)
{
    clml_fundamental_options given = CLML_FUNDAMENTAL_OPTIONS_INIT;
    TRY(options_read(&given, options, "clml_fundamental_options", error));
    *out = (ransac_settings){
        .model = &FUNDAMENTAL_MODEL,
        .threshold = given.threshold,
        .confidence = given.confidence,
        .max_rounds = given.max_rounds,
        .check_plausibility = given.check_plausibility,
        .seed = given.seed,
    };
    return ransac_check_settings(out, error);
}

clml_status clml_fundamental_find(const clml_point_pair *pairs, size_t count,
                                  const clml_fundamental_options *options, clml_fundamental **out,
                                  clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    if (count > 0) {
        REQUIRE(pairs, error);
    }
    ransac_settings settings;
    TRY(fundamental_settings(options, &settings, error));
    void *result;
    TRY(ransac_find(&settings, pairs, count, &result, error));
    *out = result;
    return CLML_OK;
}

void clml_fundamental_free(clml_fundamental *fundamental)
{
    free(fundamental);
}

const char *clml_fundamental_outcome_string(clml_fundamental_outcome outcome)
{
    return outcome == CLML_FUNDAMENTAL_IMPLAUSIBLE
               ? "the matches agree no better than by chance"
               : clml_homography_outcome_string((clml_homography_outcome)outcome);
}
