/* RANSAC for one pair of images, with any model of their geometry that is a 3x3 matrix.
 *
 * A search goes in waves. The host draws a wave's samples and solves them, in doubles. A backend
 * scores the hypotheses against every match, in the exact arithmetic of kernels/match/residual.h.
 * The host then refines those that beat all earlier ones. Nothing depends on who scored them. */
#ifndef MATCH_GEOMETRY_RANSAC_H
#define MATCH_GEOMETRY_RANSAC_H

#include <clml/match.h>
#include <glib.h>

#include "match/geometry/matrix3.h"
#include "match/residual.h"

enum {
    RANSAC_MAX_SAMPLE = 7,
    RANSAC_MAX_SOLUTIONS = 3,
};

typedef struct ransac_model ransac_model;

typedef struct ransac_settings {
    const ransac_model *model;
    double threshold;
    double confidence;
    uint32_t max_rounds;
    bool check_plausibility;
    uint64_t seed;
    const void *user; /* For the model. */
} ransac_settings;

/* A matrix, in pixels, and the matches that it was solved from. */
typedef struct ransac_hypothesis {
    matrix3 matrix;
    uint32_t sample[RANSAC_MAX_SAMPLE];
} ransac_hypothesis;

typedef struct ransac_fit {
    matrix3 matrix;
    double cost; /* Lower is better. Only the model computes it; INFINITY stands for no fit. */
    size_t inlier_count;
} ransac_fit;

/* What a model sees of a search. One thread at a time works on it. */
typedef struct ransac_search {
    ransac_settings settings;
    const clml_point_pair *pairs;
    size_t count;
    GRand *random;
    uint32_t rounds; /* Samples drawn so far. */
    ransac_fit best;
    void *state; /* The model's `state_bytes`, which start as zeros. */
} ransac_search;

/* Only `finish` is called if there are fewer matches than a sample has. */
struct ransac_model {
    verify_residual residual;
    size_t sample_size;
    /* The size of search->state, for so many matches. */
    size_t (*state_bytes)(size_t count);
    /* One round: draws a sample, and gives the number of its hypotheses that are worth scoring. */
    size_t (*propose)(ransac_search *search, ransac_hypothesis out[RANSAC_MAX_SOLUTIONS]);
    /* Local optimisation of a hypothesis that scored better than all drawn before it. Of a wave's,
     * the best comes first. The driver keeps the result in search->best if it costs less. */
    ransac_fit (*refine)(ransac_search *search, const ransac_hypothesis *hypothesis);
    /* How many rounds are needed in all, asked after each wave. See ransac_rounds_for. */
    double (*rounds_needed)(ransac_search *search);
    /* Makes the public result from search->best, as one block for free(). NULL if out of memory. */
    void *(*finish)(ransac_search *search);
};

/* Draws `size` different numbers below `count`. */
void ransac_draw(GRand *random, size_t count, size_t size, uint32_t *sample);

/* After how many rounds a sample of `size` inliers has been drawn, with the confidence asked for.
 */
double ransac_rounds_for(const ransac_search *search, double inlier_ratio, size_t size);

/* Checks the settings' ranges. */
clml_status ransac_check_settings(const ransac_settings *settings, clml_error *error);

/* The whole search on the calling thread, with the reference's scores. `*result` is the model's. */
clml_status ransac_find(const ransac_settings *settings, const clml_point_pair *pairs, size_t count,
                        void **result, clml_error *error);

#endif
