/* SIFT on an OpenCL device. An image's pyramid stays there whole if it fits the memory and the
 * watchdog, and otherwise goes through in pieces. So it does if the context's other devices are
 * worth giving some. */
#ifndef SIFT_DEVICE_DEVICE_H
#define SIFT_DEVICE_DEVICE_H

#include "sift/device/pieces.h"
#include "sift/device/whole.h"

typedef struct sift_device {
    rt_device *on; /* Where whole pyramids go. */
    rt_stream *stream;
    sift_whole whole;
    sift_request request; /* For the last image loaded. */
    bool is_in_pieces;
    features_block *found;  /* By pieces, which describe as they detect; or NULL. */
    clml_keypoint *fetched; /* Where the keypoints went. */
} sift_device;

/* `on` is one of the context's devices. */
clml_status sift_device_create(clml_context *context, rt_device *on, const sift_scales *scales,
                               sift_device **out, clml_error *error);
/* Those that it keeps between images. */
void sift_device_release_buffers(sift_device *device);
void sift_device_destroy(sift_device *device);

/* Starts on a packed grey image that has at least one octave, and that stays until it is described.
 */
clml_status sift_device_load(sift_device *device, const clml_image *gray, clml_error *error);

/* Queues the pyramid alone. */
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
