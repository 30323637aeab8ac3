#include "match/geometry/epipolar_polish.h"

#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "match/geometry/epipolar_fit.h"
#include "match/geometry/parallax.h"

enum {
    STEPS = 6,
    ROUGH_STEPS = 2,
    RESTART_SAMPLE = 14,
    MAX_RESTARTS = 32,
    RESTART_PAIRS = 6144, /* All restarts together work on at most so many. */
    NOISE_ROUNDS = 3,
    MAX_SELECTED = 128,
};

/* In standard deviations. With this cutoff Tukey's loss is 95% as efficient as least squares. */
static const double TUKEY_CUTOFF = 4.685;
/* In thresholds. */
static const double LEAST_CUTOFF = 0.25;
static const double FIRST_CUTOFF = 2;
static const double MOST_CUTOFF = 4;

static const double MIN_INLIER_GAIN = 1.004;

/* The threshold is the user's bound on the noise, which is often far smaller. Wrong matches between
 * the two would bend the matrix. */
static void fit_to_noise(const epipolar_problem *probe, double threshold, epipolar_estimate *best)
{
    for (int round = 0; round < NOISE_ROUNDS; round++) {
        const double wanted = TUKEY_CUTOFF * epipolar_noise(probe, &best->matrix, best->cutoff);
        best->cutoff = fmin(fmax(wanted, LEAST_CUTOFF * threshold), MOST_CUTOFF * threshold);
        best->matrix = epipolar_refine(probe, best->matrix, best->cutoff, STEPS);
    }
}

/* Copies the first probes that fit the matrix well, or any if there is no matrix. */
static size_t select_inliers(const epipolar_problem *probe, const epipolar_estimate *best,
                             clml_point_pair out[MAX_SELECTED])
{
    const double limit = best->cutoff * best->cutoff / 4;
    size_t count = 0;
    for (size_t i = 0; i < probe->count && count < MAX_SELECTED; i++) {
        out[count] = probe->pairs[i];
        count += !best->is_found || epipolar_error(&best->matrix, probe->pairs[i]) <= limit;
    }
    return count;
}

/* A few wrong matches can hold the fit in a local minimum. It starts again from fits to small sets
 * of inliers, of which some lack those matches. */
static void restart_from_inliers(const ransac_search *search, const epipolar_problem *probe,
                                 epipolar_estimate *best)
{
    clml_point_pair inliers[MAX_SELECTED];
    const size_t count = select_inliers(probe, best, inliers);
    const size_t size = MIN(count / 2, RESTART_SAMPLE);
    const size_t restarts = MIN(RESTART_PAIRS / probe->count, MAX_RESTARTS);
    double least = epipolar_loss(probe, &best->matrix, best->cutoff);
    for (size_t round = 0; round < restarts && size > EPIPOLAR_SAMPLE; round++) {
        uint32_t drawn[RESTART_SAMPLE];
        clml_point_pair sample[RESTART_SAMPLE];
        ransac_draw(search->random, count, size, drawn);
        for (size_t i = 0; i < size; i++) {
            sample[i] = inliers[drawn[i]];
        }
        const epipolar_problem few = {sample, size, probe->frame, NULL};
        matrix3 f = epipolar_refine(&few, best->matrix, 2 * best->cutoff, ROUGH_STEPS);
        f = epipolar_refine(probe, f, 2 * best->cutoff, ROUGH_STEPS);
        f = epipolar_refine(probe, f, best->cutoff, STEPS);
        const double loss = epipolar_loss(probe, &f, best->cutoff);
        if (loss < least) {
            least = loss;
            best->matrix = f;
        }
    }
}

/* Chooses between two matrices that fit the plane. Where either shows parallax, the pairs off the
 * plane decide alone: the noise of the many on it would outvote them. */
static clml_status choose(const parallax_scene *scene, const epipolar_problem *all, matrix3 other,
                          epipolar_estimate *best)
{
    bool best_shows;
    bool other_shows;
    TRY(parallax_is_shown(scene, &best->matrix, &best_shows));
    TRY(parallax_is_shown(scene, &other, &other_shows));
    best->is_planar = !best_shows && !other_shows;
    const epipolar_problem off_plane = {scene->off_plane, scene->off_count, all->frame, NULL};
    const epipolar_problem *judges = best->is_planar ? all : &off_plane;
    if (epipolar_loss(judges, &other, best->cutoff) <
        epipolar_loss(judges, &best->matrix, best->cutoff)) {
        best->matrix = other;
    }
    return CLML_OK;
}

/* DEGENSAC (Chum, Werner and Matas, 2005), once for the best matrix rather than for each sample. */
static clml_status look_off_plane(const ransac_search *search, const epipolar_problem *probe,
                                  const epipolar_problem *all, epipolar_estimate *best)
{
    g_autofree clml_point_pair *off_plane = malloc(search->count * sizeof *off_plane);
    if (!off_plane) {
        return CLML_ERROR_MEMORY;
    }
    const double cutoff = best->cutoff;
    parallax_scene scene = {search, cutoff, .off_plane = off_plane};
    /* Exact pairs on a plane determine no matrix, so it may have to be sought without one. */
    clml_point_pair inliers[MAX_SELECTED];
    TRY(parallax_find_plane(&scene, inliers, select_inliers(probe, best, inliers)));
    if (!scene.has_plane) {
        return CLML_OK;
    }
    matrix3 other;
    TRY(parallax_find_matrix(&scene, &other));
    other = epipolar_refine(all, other, cutoff, STEPS);
    if (!best->is_found) {
        best->matrix = other;
        best->is_found = true;
    }
    return choose(&scene, all, other, best);
}

static clml_status fit_with_bounded_leverage(epipolar_problem all, epipolar_estimate *best)
{
    g_autofree float *weights = malloc(all.count * sizeof *weights);
    if (!weights) {
        return CLML_ERROR_MEMORY;
    }
    epipolar_limit_leverage(&all, best->matrix, best->cutoff, weights);
    all.weights = weights;
    best->matrix = epipolar_refine(&all, best->matrix, best->cutoff, STEPS);
    return CLML_OK;
}

static double count_within(const epipolar_problem *all, matrix3 f, double distance)
{
    return (double)epipolar_assess(all->pairs, all->count, f, distance, NULL).inlier_count;
}

/* Whether pairs lie over three times as densely just beyond the threshold as further out, where
 * only wrong matches are. */
static bool cuts_into_noise(const epipolar_problem *all, matrix3 f, double threshold)
{
    const double near = count_within(all, f, 2 * threshold);
    const double tail = near - count_within(all, f, threshold);
    const double background = (count_within(all, f, 6 * threshold) - near) / 4;
    return tail > 3 * background + 1;
}

/* A fit that gives the noise's tails more weight may keep more right matches. It is a little less
 * exact, so it must gain enough. */
static void widen(const epipolar_problem *all, double threshold, epipolar_estimate *best)
{
    matrix3 f = best->matrix;
    double to_beat = MIN_INLIER_GAIN * count_within(all, f, threshold);
    const double cutoffs[] = {MOST_CUTOFF, FIRST_CUTOFF};
    for (size_t i = 0; i < G_N_ELEMENTS(cutoffs); i++) {
        f = epipolar_refine(all, f, cutoffs[i] * threshold, STEPS);
        const double inliers = count_within(all, f, threshold);
        if (inliers > to_beat) {
            to_beat = inliers;
            best->matrix = f;
        }
    }
}

clml_status epipolar_polish(const ransac_search *search, const epipolar_problem *probe,
                            epipolar_estimate *out)
{
    const double threshold = search->settings.threshold;
    const epipolar_problem all = {search->pairs, search->count, probe->frame, NULL};
    *out = (epipolar_estimate){search->best.matrix, FIRST_CUTOFF * threshold,
                               .is_found = search->best.inlier_count > 0};
    if (out->is_found) {
        fit_to_noise(probe, threshold, out);
        restart_from_inliers(search, probe, out);
        out->matrix = epipolar_refine(&all, out->matrix, out->cutoff, STEPS);
    }
    TRY(look_off_plane(search, probe, &all, out));
    if (!out->is_found) {
        return CLML_OK;
    }
    TRY(fit_with_bounded_leverage(all, out));
    if (cuts_into_noise(&all, out->matrix, threshold)) {
        widen(&all, threshold, out);
    }
    return CLML_OK;
}
