/* Fold-in on one device, as a worker of the dispatcher. */
#ifndef LDA_DEVICE_FOLD_IN_H
#define LDA_DEVICE_FOLD_IN_H

#include "lda/model/fold_in.h"
#include "sched/multi/dispatch.h"

/* What the cost model counts for one draw, idle lanes included. */
#define LDA_FOLD_DRAW_OPERATIONS 4000.0

/* The dispatcher's handle is an lda_fold_in. */
extern const dispatch_worker_ops LDA_FOLD_WORKERS;

/* A task of the dispatcher, whose `user` is an lda_fold_batch. It marks the documents that it has
 * sampled, and leaves those that are empty or too long for the device. */
clml_status lda_fold_on_device(void *opaque, void *user, clml_error *error);

/* How many documents a worker's device samples at once. */
size_t lda_fold_resident_documents(const void *opaque);

#endif
