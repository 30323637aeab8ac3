/* lda train: the sweeps, with checkpoints, and then the outputs. */
#ifndef LDA_TRAIN_H
#define LDA_TRAIN_H

#include "common/checkpoint.h"
#include "lda/job.h"

/* After a signal it saves the model and ends the process by that signal. */
bool train_run(job *work, const checkpoint *place, clml_error *error);

/* Runs until the trainer has done `until` sweeps in all, or a signal asks it to stop. The bar shows
 * `label` before the likelihood, and the way to `total` since `start`. */
typedef struct train_leg {
    const char *label;
    progress_start start;
    uint32_t until;
    uint32_t total;
} train_leg;
bool train_advance(clml_lda_trainer *trainer, const train_leg *leg, clml_error *error);

#endif
