/* Cuts a batch of documents into launches of fold-in that fit a device. */
#ifndef LDA_DEVICE_FOLD_IN_PLAN_H
#define LDA_DEVICE_FOLD_IN_PLAN_H

#include "lda/device/fold_in_rows.h"
#include "lda/fold_in/layout.h"
#include "lda/model/fold_in.h"

typedef struct lda_fold_limits {
    size_t bytes;        /* For all buffers of a launch. */
    size_t buffer_bytes; /* For each. */
    size_t longest;      /* A document with more tokens gets no task. */
    /* A launch ends once it has reached both of these. */
    size_t tokens;
    size_t tasks;
    bool has_model; /* Otherwise each launch brings the rows of its own words. */
} lda_fold_limits;

/* Start it with its first two fields, and the rest zeroed. */
typedef struct lda_fold_plan {
    const clml_lda_model *model;
    lda_fold_limits limits;
    size_t first; /* The launch's documents, of which some may have no task. */
    size_t end;
    array tasks; /* lda_fold_in_task, the longest first. */
    const uint32_t *words;
    size_t token_count;
    /* For a launch that brings its rows. */
    array used_words;  /* uint32_t: the model's number of each. */
    uint32_t *numbers; /* For each word of the model, its place there plus one, or 0. */
    size_t run_count;
    array own_words; /* What `words` points to. */
} lda_fold_plan;

/* Plans the launch after the last one. It has no tasks once the batch is done. A document that is
 * too large for a launch of its own gets no task. */
clml_status lda_fold_plan_next(lda_fold_plan *plan, const lda_fold_batch *batch, clml_error *error);
void lda_fold_plan_free(lda_fold_plan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(lda_fold_plan, lda_fold_plan_free)

#endif
