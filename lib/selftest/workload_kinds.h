/* Each job's steps, and the settings that they take. */
#ifndef SELFTEST_WORKLOAD_KINDS_H
#define SELFTEST_WORKLOAD_KINDS_H

#include "selftest/random_cascade.h"
#include "selftest/workload.h"

typedef struct face_settings {
    face_recipe cascade; /* With no stages, the built-in one. */
    double scale_factor;
    uint32_t min_neighbors;
} face_settings;

typedef struct lda_settings {
    uint32_t topics;
    uint32_t first_sweeps; /* Run on opening: a chain's first sweeps are unlike the later ones. */
    uint32_t optimize_interval;
} lda_settings;

enum {
    MLP_MOST_HIDDEN = 2,
};

typedef struct mlp_settings {
    uint32_t inputs;
    uint32_t hidden[MLP_MOST_HIDDEN]; /* 0 for a layer that is left out. */
    uint32_t outputs;
    uint32_t epochs; /* In a run; at least 3. */
    bool is_regression;
} mlp_settings;

extern const workload_steps FACE_STEPS;
extern const workload_steps SIFT_STEPS;  /* Takes no settings. */
extern const workload_steps MATCH_STEPS; /* Takes a bool: whether to cross-check. */
extern const workload_steps LDA_STEPS;
extern const workload_steps MLP_STEPS;

#endif
