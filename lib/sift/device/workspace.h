/* SIFT's launches on one device, over the planes of a plan: a whole pyramid, or a window of it.
 * They are queued, and only sift_workspace_end_detection waits. */
#ifndef SIFT_DEVICE_WORKSPACE_H
#define SIFT_DEVICE_WORKSPACE_H

#include "sched/queue.h"
#include "sift/device/plan.h"
#include "sift/device/program.h"

enum {
    /* Photos have under one keypoint in this many pixels of their first octave. */
    SIFT_PIXELS_PER_KEYPOINT = 128
};

typedef enum sift_queue {
    SIFT_CANDIDATES,
    SIFT_OTHER_CANDIDATES, /* Those of the later octaves; in a window, the deferred ones. */
    SIFT_POINTS,
    SIFT_KEYPOINTS,
    SIFT_QUEUES,
} sift_queue;

typedef struct sift_workspace {
    sift_program program;
    rt_stream *stream; /* Borrowed. */
    sift_setup setup;  /* Its first_octave is the octave at which the plan starts. */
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
    rt_buffer *descriptors[2]; /* For the stream, and for a second one. */
    rt_buffer *marks;
    sched_queue queues[SIFT_QUEUES];
} sift_workspace;

/* `workspace` starts as {0}, and needs sift_workspace_close even if this fails. */
clml_status sift_workspace_open(sift_workspace *workspace, rt_device *device, rt_stream *stream,
                                const sift_scales *scales, clml_error *error);
/* Frees the buffers that depend on the image. For this and for closing, the stream must be idle. */
void sift_workspace_release_buffers(sift_workspace *workspace);
void sift_workspace_close(sift_workspace *workspace);

/* Reserves each kernel's scratch memory once and for all, up to about `bytes` for each. */
clml_status sift_workspace_bound_scratch(sift_workspace *workspace, size_t bytes,
                                         clml_error *error);

sift_plan_limits sift_workspace_limits(const sift_workspace *workspace);
/* Reserves the plan's memory and uploads it, so it must not change until the next wait. */
clml_status sift_workspace_load_plan(sift_workspace *workspace, clml_error *error);

/* Runs the plan's phases `first` up to `end`. */
clml_status sift_workspace_blur(sift_workspace *workspace, rt_arg image, uint32_t first,
                                uint32_t end, clml_error *error);

/* Empties the queues, on any stream. */
clml_status sift_workspace_start_detection(sift_workspace *workspace, rt_stream *stream,
                                           clml_error *error);
/* Searches octaves `first` up to `end` of `planes`, which the device has in `table`. */
clml_status sift_workspace_search(sift_workspace *workspace, const sift_plane *planes,
                                  rt_buffer *table, int32_t first, int32_t end, sift_queue output,
                                  clml_error *error);
clml_status sift_workspace_refine(sift_workspace *workspace, sift_queue input, sift_bounds bounds,
                                  clml_error *error);
clml_status sift_workspace_orient(sift_workspace *workspace, clml_error *error);
/* Waits, and says whether everything fitted its queue. */
clml_status sift_workspace_end_detection(sift_workspace *workspace, bool *did_fit,
                                         clml_error *error);

clml_status sift_workspace_fetch(sift_workspace *workspace, rt_stream *stream,
                                 clml_keypoint *keypoints, size_t count, clml_error *error);
/* Describes the `count` keypoints that were detected. With a `second` stream, which may be NULL,
 * some descriptors are downloaded while others are computed; the keypoints must then be complete.
 */
clml_status sift_workspace_describe(sift_workspace *workspace, rt_stream *second, size_t count,
                                    uint8_t *descriptors, clml_error *error);
/* Describes given keypoints, at most `most` in a launch, and fewer for a watchdog. */
clml_status sift_workspace_describe_given(sift_workspace *workspace, const clml_keypoint *keypoints,
                                          size_t count, size_t most, uint8_t *descriptors,
                                          clml_error *error);

#endif
