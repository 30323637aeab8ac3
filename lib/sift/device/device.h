/* SIFT on OpenCL devices. An image's whole pyramid stays on one device if the memory and the
 * watchdog allow. Otherwise, or if the context's devices are faster together, tiled.h takes over.
 */
#ifndef SIFT_DEVICE_DEVICE_H
#define SIFT_DEVICE_DEVICE_H

#include "sift/backend.h"
#include "sift/device/tiled.h"
#include "sift/device/workspace.h"

/* The state of the backend SIFT_DEVICE. */
typedef struct sift_device {
    rt_device *on; /* The device for images that are not tiled. */
    rt_stream *stream;
    rt_stream *side; /* For work beside the stream's. The host orders the two by waiting. */
    sift_workspace workspace;
    uint32_t width; /* The image size that the workspace's plan is for; 0 without a plan. */
    uint32_t height;
    rt_buffer *image;
    rt_buffer *sort_spare;
    sift_request request; /* For the last image loaded. */
    bool is_tiled;
    features_block *tiled_result; /* Tiled detection also describes. NULL until it has run. */
    clml_keypoint *fetched;       /* The array that fetch was given. */
} sift_device;

#endif
