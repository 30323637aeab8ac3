/* One stage of a cascade, by Gentle AdaBoost on trees (Friedman, Hastie and Tibshirani, 2000).
 *
 * Each feature gives each sample a code of one byte. A node divides one feature's codes into two
 * sides. With W the weight of a side's samples, and S that of its positives less that of its
 * negatives, the best node has the largest sum of S^2/W, and a side's leaf is S/W. Each weight is
 * then multiplied by exp(-leaf) for a positive, and by exp(leaf) for a negative. The two classes
 * start with equal weight.
 *
 * An LBP tree is one node. A Haar node only compares, so each of its sides is divided once more.
 *
 * The result is the same on every device and in the reference. */
#ifndef FACE_TRAIN_BOOST_H
#define FACE_TRAIN_BOOST_H

#include "core/sizes.h"
#include "face/model/cascade.h"

enum {
    BOOST_TREE_NODES = 3,  /* At most. */
    BOOST_MAX_TREES = 2000 /* A stage ends here at the latest, so its sums are exact floats. */
};

typedef struct booster booster;

typedef struct boost_samples {
    const uint8_t *pixels; /* Windows of width * height, one after another; the positives first. */
    size_t positive_count;
    size_t negative_count;
} boost_samples;

typedef struct boost_goal {
    double min_hit_rate;         /* Of the positives. */
    double max_false_alarm_rate; /* Of the negatives. */
    uint32_t min_trees;
    uint32_t max_trees;
    uint64_t seed; /* Chooses the features, where a stage cannot try them all. */
} boost_goal;

/* The rates are the detector's on the samples. With Haar features it rejects every flat window, so
 * flat positives can make the hit rate miss its goal. */
typedef struct boost_stage {
    array nodes;         /* cascade_node, linked as a first stage. The caller frees it. */
    uint32_t tree_count; /* At least 1. */
    float threshold;     /* As in the XML file. */
    double hit_rate;
    double false_alarm_rate;
} boost_stage;

static inline bool boost_ends_tree(const boost_stage *stage, uint32_t node)
{
    const uint32_t *next = ((const cascade_node *)stage->nodes.items)[node].next;
    return next[0] == node + 1 && next[1] == node + 1;
}

/* The window's sides are at least 3, and within the limits of cascade.h. */
clml_status booster_create(clml_context *context, clml_cascade_kind kind, uint32_t width,
                           uint32_t height, booster **out, clml_error *error);
void booster_destroy(booster *boost);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(booster, booster_destroy)

/* The most samples that a stage takes. */
size_t booster_max_samples(uint32_t width, uint32_t height);

/* Adds trees until the goal is met, or none helps. `progress` counts them, and may cancel. */
clml_status booster_train_stage(booster *boost, const boost_samples *samples,
                                const boost_goal *goal, clml_progress_fn progress, void *user,
                                boost_stage *out, clml_error *error);

#endif
