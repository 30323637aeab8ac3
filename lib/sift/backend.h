/* The steps of SIFT on one image. The C reference and the OpenCL device each implement them, behind
 * one table of functions. The order is load, then either detect and fetch or build, then describe,
 * and at last end_image. */
#ifndef SIFT_BACKEND_H
#define SIFT_BACKEND_H

#include "runtime/runtime.h"
#include "sift/model/scales.h"

typedef struct sift_backend {
    /* A large image may be tiled over all devices of `shared`. The others run on `own`, which is
     * `shared` or one of its members. The scales must outlive the state. Even a failure may leave
     * a state to destroy. */
    clml_status (*create)(clml_context *shared, clml_context *own, const sift_scales *scales,
                          void **state, clml_error *error);
    void (*destroy)(void *state);
    /* Frees the device memory that is kept between images. May be NULL. */
    void (*release_buffers)(void *state);

    /* `gray` is packed, has at least one octave, and stays valid until end_image. */
    clml_status (*load)(void *state, const clml_image *gray, clml_error *error);
    /* Builds the pyramid for given keypoints. NULL if load has done that. */
    clml_status (*build)(void *state, clml_error *error);
    /* Builds the pyramid, and counts its keypoints. */
    clml_status (*detect)(void *state, size_t *count, clml_error *error);
    /* Copies those out, sorted. Unless `should_wait`, they may arrive only with the descriptors. */
    clml_status (*fetch)(void *state, clml_keypoint *keypoints, size_t count, bool should_wait,
                         clml_error *error);
    /* NULL keypoints are all that were fetched. After detection, any given are some of those, in
     * their order. */
    clml_status (*describe)(void *state, const clml_keypoint *keypoints, size_t count,
                            uint8_t *descriptors, clml_error *error);
    void (*end_image)(void *state, bool has_failed);
} sift_backend;

extern const sift_backend SIFT_REFERENCE;
extern const sift_backend SIFT_DEVICE;

#endif
