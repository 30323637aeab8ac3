/* Platt scaling for several classes: logit_c = scale score_c + shift_c, fitted to held-out scores
 * by their log loss. As in Platt's method, an example of a class that has n gives 1 / (n + 2) of
 * its weight to the other classes, so that a few examples never make a prediction certain.
 *
 * Newton's method fits it. Twice their diagonal, which bounds it, stands for the shifts' block of
 * the Hessian, so that a step costs no more than the scores do. */
#include <math.h>
#include <string.h>

#include "lda/classifier/classifier.h"

enum {
    MAX_PASSES = 40
};

/* A weak Gaussian prior holds the shifts near 0, and the scale near that of most corpora. */
static const double PRIOR_PRECISION = 0.25;
static const double USUAL_SCALE = 4;
/* Scores that tell nothing must not be turned upside down. */
static const double LEAST_SCALE = 0.05;
static const double TOLERANCE = 1e-5; /* Of the loss for each example. */

uint32_t lda_softmax(double *values, size_t count)
{
    uint32_t best = 0;
    for (uint32_t c = 1; c < count; c++) {
        best = values[c] > values[best] ? c : best;
    }
    const double largest = values[best];
    double sum = 0;
    for (size_t c = 0; c < count; c++) {
        sum += values[c] = exp(values[c] - largest);
    }
    for (size_t c = 0; c < count; c++) {
        values[c] /= sum;
    }
    return best;
}

/* Of the loss. The last is the scale's, and those before it are the shifts'. */
typedef struct derivatives {
    double gradient;
    double curvature;
    double with_scale; /* The Hessian's entry for this and the scale. */
} derivatives;

typedef struct calibration {
    const lda_examples *examples;
    const float *scores;
    size_t held_fold;
    size_t *sizes; /* The fitted examples of each class. */
    double *probabilities;
    derivatives *slopes;
} calibration;

/* Adds to the derivatives, and gives the example's loss. */
static double add_example(const calibration *job, size_t example, const double *fit)
{
    const size_t count = job->examples->class_count;
    const uint32_t label = job->examples->labels[example];
    const float *scores = job->scores + example * count;
    double *p = job->probabilities;
    for (size_t c = 0; c < count; c++) {
        p[c] = fit[count] * scores[c] + fit[c];
    }
    const uint32_t best = lda_softmax(p, count);
    double loss = fit[count] * scores[best] + fit[best] - log(p[best]);
    double mean = 0;
    for (size_t c = 0; c < count; c++) {
        mean += p[c] * scores[c];
    }
    const double doubt = 1.0 / (job->sizes[label] + 2);
    const double each_other = doubt / (count - 1);
    for (size_t c = 0; c < count; c++) {
        const double target = c == label ? 1 - doubt : each_other;
        const double centred = scores[c] - mean;
        loss -= target * (fit[count] * scores[c] + fit[c]);
        job->slopes[c].gradient += p[c] - target;
        job->slopes[c].curvature += 2 * p[c] * (1 - p[c]);
        job->slopes[c].with_scale += p[c] * centred;
        job->slopes[count].gradient += (p[c] - target) * scores[c];
        job->slopes[count].curvature += p[c] * centred * centred;
    }
    return loss;
}

static double measure(const calibration *job, const double *fit)
{
    const size_t count = job->examples->class_count;
    double loss = 0;
    for (size_t c = 0; c <= count; c++) {
        const double distance = c < count ? fit[c] : fit[c] - USUAL_SCALE;
        loss += PRIOR_PRECISION * distance * distance / 2;
        job->slopes[c] = (derivatives){PRIOR_PRECISION * distance, PRIOR_PRECISION, 0};
    }
    for (size_t e = 0; e < job->examples->count; e++) {
        loss += lda_is_fitted(job->examples, e, job->held_fold) ? add_example(job, e, fit) : 0;
    }
    return loss;
}

/* Eliminates the shifts, solves for the scale, and substitutes back. */
static void take_step(const derivatives *slopes, size_t count, const double *from, double *to)
{
    double gradient = slopes[count].gradient;
    double curvature = slopes[count].curvature;
    for (size_t c = 0; c < count; c++) {
        gradient -= slopes[c].with_scale * slopes[c].gradient / slopes[c].curvature;
        curvature -= slopes[c].with_scale * slopes[c].with_scale / slopes[c].curvature;
    }
    to[count] = MAX(from[count] - gradient / curvature, LEAST_SCALE);
    for (size_t c = 0; c < count; c++) {
        const double moved = slopes[c].with_scale * (to[count] - from[count]);
        to[c] = from[c] - (slopes[c].gradient + moved) / slopes[c].curvature;
    }
}

clml_status lda_calibrate(const lda_examples *examples, const float *scores, size_t held_fold,
                          double *fit, clml_error *error)
{
    const size_t count = examples->class_count;
    g_auto(arena) memory = {0};
    const calibration job = {examples,
                             scores,
                             held_fold,
                             arena_alloc(&memory, count, sizeof *job.sizes),
                             arena_alloc(&memory, count, sizeof *job.probabilities),
                             arena_alloc(&memory, count + 1, sizeof *job.slopes)};
    double *trial = arena_alloc(&memory, count + 1, sizeof *trial);
    TRY(arena_check(&memory, "the calibration", error));
    for (size_t e = 0; e < examples->count; e++) {
        job.sizes[examples->labels[e]] += lda_is_fitted(examples, e, held_fold);
    }
    trial[count] = USUAL_SCALE;
    double best = INFINITY;
    for (size_t pass = 0; pass < MAX_PASSES; pass++) {
        const double loss = measure(&job, trial);
        if (loss > best) {
            for (size_t c = 0; c <= count; c++) {
                trial[c] = (trial[c] + fit[c]) / 2;
            }
            continue;
        }
        memcpy(fit, trial, (count + 1) * sizeof *fit);
        if (best - loss < TOLERANCE * examples->count) {
            break;
        }
        best = loss;
        take_step(job.slopes, count, fit, trial);
    }
    return CLML_OK;
}
