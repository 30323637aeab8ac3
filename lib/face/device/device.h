/* A job searches one image, or one strip of it, on a device. A detector keeps two jobs for each
 * device, so that the host groups the hits of one while the device runs the other. */
#ifndef FACE_DEVICE_DEVICE_H
#define FACE_DEVICE_DEVICE_H

#include "face/device/plan.h"
#include "face/model/group.h"
#include "sched/queue.h"

/* Start it as {0}. */
typedef struct face_job {
    const face_program *program;
    rt_stream *stream;
    const face_search *search;
    face_plan plan;
    size_t pass;        /* The pass that is queued or running. */
    rt_host_block rows; /* Staging for the image rows that the pass uploads. */
    rt_buffer *image;
    rt_buffer *axes;
    rt_buffer *bands;
    rt_buffer *fails_first;
    rt_buffer *tile_scratch;
    rt_buffer *patch_scratch;
    sched_queue tiles;
    sched_queue survivors;
    sched_queue hits;
    bool has_image; /* The whole image is on the device. */
    bool wants_clusters;
    array label_memory;
    face_labels labels; /* The hits' clusters, if face_link found them. */
} face_job;

/* Queues the upload and the first pass, and returns without waiting. `search` and what it points to
 * must stay until the job is done or abandoned. */
clml_status face_job_start(face_job *job, const face_program *program, const face_search *search,
                           bool wants_clusters, clml_error *error);

/* Waits for the current pass, appends its face_hits, and queues the next one unless `*is_done`.
 * `hits` must hold nothing else, because it is emptied if the search restarts in smaller passes. */
clml_status face_job_advance(face_job *job, array *hits, bool *is_done, clml_error *error);

/* Turns face_link's union-find forest into cluster numbers. `labels` has room for `count`. */
face_labels face_label_hits(const face_pass_hit *hits, size_t count, uint32_t *labels);

void face_job_abandon(face_job *job);
void face_job_destroy(face_job *job);

#endif
