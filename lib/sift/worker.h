/* SIFT's launches on one device, over the planes of a plan: a whole pyramid, or a window of it.
 * They are queued, and only sift_worker_end_detection waits. */
#ifndef SIFT_WORKER_H
#define SIFT_WORKER_H

#include "sched/queue.h"
#include "sift/plan.h"
#include "sift/program.h"

enum {
    /* Photos have under one keypoint in this many pixels of their first octave. */
    SIFT_PIXELS_PER_KEYPOINT = 128
};

typedef enum sift_queue {
    SIFT_CANDIDATES,
    SIFT_OTHER_CANDIDATES, /* Those of a whole pyramid's later octaves, or a window's strays. */
    SIFT_POINTS,
    SIFT_KEYPOINTS,
    SIFT_QUEUES,
} sift_queue;

typedef struct sift_worker {
    sift_program program;
    rt_stream *stream; /* Not its own. */
    sift_setup setup;  /* Its first octave is the plan's. */
    sift_plan plan;
    size_t scratch_bytes; /* For one kernel's tiles. */
    /* What a watchdog lets one launch take: pixels of an octave, and keypoints. */
    size_t launch_pixels;
    size_t launch_keypoints;
    rt_buffer *weights;
    rt_buffer *planes;
    rt_buffer *jobs;
    rt_buffer *phases;
    rt_buffer *sync_state;
    rt_buffer *segments[SIFT_SEGMENTS];
    rt_buffer *descriptors;
    rt_buffer *marks;
    sched_queue queues[SIFT_QUEUES];
} sift_worker;

/* `worker` starts as {0}, and needs sift_worker_close even if this fails. */
clml_status sift_worker_open(sift_worker *worker, rt_device *device, rt_stream *stream,
                             const sift_scales *scales, clml_error *error);
/* Gives up the memory that depends on the image. For this and the next, the stream is idle. */
void sift_worker_empty(sift_worker *worker);
void sift_worker_close(sift_worker *worker);
/* Releases a buffer, and leaves NULL. */
void sift_release(rt_buffer **buffer);

/* Reserves all that the kernels' tiles will ever take: about `bytes` at most for each kernel. */
clml_status sift_worker_bound_scratch(sift_worker *worker, size_t bytes, clml_error *error);

sift_plan_limits sift_worker_limits(const sift_worker *worker);
/* Reserves the plan's memory and uploads it, so it must not change until the next wait. */
clml_status sift_worker_load_plan(sift_worker *worker, clml_error *error);

/* Runs the plan's phases `first` up to `end`. */
clml_status sift_worker_blur(sift_worker *worker, rt_arg image, uint32_t first, uint32_t end,
                             clml_error *error);

/* Empties the queues. */
clml_status sift_worker_start_detection(sift_worker *worker, clml_error *error);
/* Searches octaves `first` up to `end` of `planes`, which the device has in `table`. */
clml_status sift_worker_search(sift_worker *worker, const sift_plane *planes, rt_buffer *table,
                               int32_t first, int32_t end, sift_queue output, clml_error *error);
clml_status sift_worker_refine(sift_worker *worker, sift_queue input, sift_bounds bounds,
                               clml_error *error);
/* Orients the points, waits, and says whether everything fitted its queue. */
clml_status sift_worker_end_detection(sift_worker *worker, bool *did_fit, clml_error *error);

clml_status sift_worker_fetch(sift_worker *worker, clml_keypoint *keypoints, size_t count,
                              clml_error *error);
/* Describes `count` keypoints: those given, or else all that were detected. */
clml_status sift_worker_describe(sift_worker *worker, const clml_keypoint *keypoints, size_t count,
                                 uint8_t *descriptors, clml_error *error);
/* Describes given keypoints, at most `most` in a launch, and fewer for a watchdog. */
clml_status sift_worker_describe_given(sift_worker *worker, const clml_keypoint *keypoints,
                                       size_t count, size_t most, uint8_t *descriptors,
                                       clml_error *error);

#endif
