/* A detector's part on one device, or on the reference: the searches that it has under way. */
#ifndef FACE_WORKER_H
#define FACE_WORKER_H

#include "face/device/device.h"
#include "face/device/input.h"
#include "sched/multi/dispatch.h"

typedef struct face_slot {
    face_input input; /* For a search that has its image to itself. */
    face_search search;
    face_job job;
    size_t level; /* The reference's next. */
    array hits;   /* face_hit */
} face_slot;

/* Start it as {0}. */
typedef struct face_worker {
    clml_context *context;
    const clml_cascade *cascade;
    face_program program;
    face_slot slots[SCHED_SLOTS];
    array strip_hits; /* Of all its strips of one image. */
} face_worker;

/* `context` has one device. The worker needs face_worker_destroy even if this fails. */
clml_status face_worker_open(face_worker *worker, clml_context *context,
                             const clml_cascade *cascade, clml_error *error);
/* Gives up the device memory of its searches, and plans the next for what is then free. */
void face_worker_reset(face_worker *worker);
void face_worker_destroy(face_worker *worker);

/* Does not wait. `input` must stay until the search is done or abandoned. */
clml_status face_worker_start(face_worker *worker, size_t slot, const face_input *input,
                              face_strip strip, bool wants_clusters, clml_error *error);
/* Adds the hits of one more part to the slot's: a pass on a device, a level in the reference. */
clml_status face_worker_advance(face_worker *worker, size_t slot, bool *is_done, clml_error *error);

#endif
