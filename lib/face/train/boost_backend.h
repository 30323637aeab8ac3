/* The search for the best node, on a device or in the C reference. */
#ifndef FACE_TRAIN_BOOST_BACKEND_H
#define FACE_TRAIN_BOOST_BACKEND_H

#include "face/train/boost_problem.h"

/* Samples in rising order, so the positives come first. */
typedef struct boost_list {
    boost_entry *entries;
    uint32_t positive_count;
    uint32_t count;
} boost_list;

typedef struct boost_backend {
    /* If `*state` is set, destroy follows even after a failure. */
    clml_status (*create)(clml_context *context, clml_cascade_kind kind, void **state,
                          clml_error *error);
    void (*destroy)(void *state);
    /* Takes the problem that the next searches are about. It must last through them. */
    clml_status (*load)(void *state, const boost_problem *problem, clml_error *error);
    /* Gives each feature the score of boost_split. */
    clml_status (*search)(void *state, const boost_list *list, float *scores, clml_error *error);
} boost_backend;

extern const boost_backend BOOST_REFERENCE;
extern const boost_backend BOOST_DEVICE;

/* Divides one feature's codes into two sides, and gives the score. `codes` is indexed by sample. */
float boost_split(clml_cascade_kind kind, const uint8_t *codes, const boost_list *list,
                  bool goes_left[BOOST_CODES]);

#endif
