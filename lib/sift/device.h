/* SIFT on an OpenCL device. The pyramid of the last image loaded stays there. */
#ifndef SIFT_DEVICE_H
#define SIFT_DEVICE_H

#include "sched/queue.h"
#include "sift/plan.h"
#include "sift/program.h"

typedef struct sift_device {
    sift_program program;
    rt_stream *stream;
    uint32_t width; /* What the plan is for; 0 while there is none. */
    uint32_t height;
    sift_plan plan;
    rt_buffer *image;
    rt_buffer *weights;
    rt_buffer *planes;
    rt_buffer *jobs;
    rt_buffer *phases;
    rt_buffer *sync_state;
    rt_buffer *segments[SIFT_SEGMENTS];
    rt_buffer *descriptors;
    rt_buffer *marks;
    rt_buffer *sort_spare;
    sched_queue candidates[2]; /* Of the first octave, and of the others. */
    sched_queue points;
    sched_queue keypoints;
} sift_device;

clml_status sift_device_create(clml_context *context, const sift_scales *scales, sift_device **out,
                               clml_error *error);
void sift_device_destroy(sift_device *device);

/* Queues the upload of a packed grey image that has at least one octave. */
clml_status sift_device_load(sift_device *device, const clml_image *gray, clml_error *error);

/* Queues the pyramid alone. */
clml_status sift_device_build(sift_device *device, clml_error *error);

/* Builds the pyramid, waits for the number of keypoints, and queues sorting them. */
clml_status sift_device_detect(sift_device *device, size_t *count, clml_error *error);
/* Queues the download of the keypoints detected. */
clml_status sift_device_fetch(sift_device *device, clml_keypoint *keypoints, size_t count,
                              clml_error *error);

/* Describes `count` keypoints, those given or else all that were detected, and waits. */
clml_status sift_device_describe(sift_device *device, const clml_keypoint *keypoints, size_t count,
                                 uint8_t *descriptors, clml_error *error);

#endif
