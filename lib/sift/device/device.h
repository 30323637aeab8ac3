/* SIFT on OpenCL devices. An image's whole pyramid stays on one device if the memory and the
 * watchdog allow. Otherwise, or if the context's devices are faster together, tiled.h takes over.
 */
#ifndef SIFT_DEVICE_DEVICE_H
#define SIFT_DEVICE_DEVICE_H

#include "sift/device/tiled.h"
#include "sift/device/workspace.h"

typedef struct sift_device {
    rt_device *on; /* The device for images that are not tiled. */
    rt_stream *stream;
    sift_workspace workspace;
    uint32_t width; /* The image size that the workspace's plan is for; 0 without a plan. */
    uint32_t height;
    rt_buffer *image;
    rt_buffer *sort_spare;
    sift_request request; /* For the last image loaded. */
    bool is_tiled;
    features_block *tiled_result; /* Tiled detection also describes. NULL until it has run. */
    clml_keypoint *fetched;       /* The array that sift_device_fetch was given. */
} sift_device;

/* `on` is one of the context's devices. */
clml_status sift_device_create(clml_context *context, rt_device *on, const sift_scales *scales,
                               sift_device **out, clml_error *error);
/* Frees the buffers that are kept between images. The stream must be idle. */
void sift_device_release_buffers(sift_device *device);
void sift_device_destroy(sift_device *device);

/* `gray` is packed, has at least one octave, and must stay valid until it is described.
 */
clml_status sift_device_load(sift_device *device, const clml_image *gray, clml_error *error);

/* Queues the blurs, without detection. */
clml_status sift_device_build(sift_device *device, clml_error *error);

/* Builds the pyramid, waits for the number of keypoints, and queues sorting them. */
clml_status sift_device_detect(sift_device *device, size_t *count, clml_error *error);
/* Queues the download of the keypoints detected. */
clml_status sift_device_fetch(sift_device *device, clml_keypoint *keypoints, size_t count,
                              clml_error *error);

/* Describes `count` keypoints, those given or else all that were fetched, and waits. After
 * detection, those given are some of the fetched ones, in their order. */
clml_status sift_device_describe(sift_device *device, const clml_keypoint *keypoints, size_t count,
                                 uint8_t *descriptors, clml_error *error);

#endif
