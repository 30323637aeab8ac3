/* A stage's samples and features, and the codes that the features give the samples. */
#ifndef FACE_TRAIN_BOOST_PROBLEM_H
#define FACE_TRAIN_BOOST_PROBLEM_H

#include "core/arena.h"
#include "face/boost_layout.h"
#include "face/train/boost.h"

/* Zeros fill up the last block of samples and the last strand of features. */
typedef struct boost_problem {
    clml_cascade_info cascade; /* The kind and the window. */
    size_t positive_count;
    size_t sample_count;
    size_t block_count;
    size_t cell_count; /* Of one integral image. */
    int32_t *sums;     /* The integral images, by block, cell and sample. */
    float *norms;      /* 0 if the detector rejects the window as flat. Otherwise 1 for LBP. */
    size_t feature_count;
    boost_feature *features;
} boost_problem;

/* The arrays lie in `memory`. */
clml_status boost_problem_make(const clml_cascade_info *cascade, const boost_samples *samples,
                               uint64_t seed, size_t thread_limit, arena *memory,
                               boost_problem *out, clml_error *error);

/* Gives the BOOST_BLOCK codes of a block. Haar codes rise with the feature's value. */
void boost_code_block(const boost_problem *problem, size_t feature, size_t block, uint8_t *codes);

/* The node, without leaves, that sends a window left if `goes_left` is set for its code. For Haar
 * features those must be the lowest codes, and neither all nor none. */
cascade_node boost_node(const boost_problem *problem, size_t feature,
                        const bool goes_left[BOOST_CODES]);

#endif
