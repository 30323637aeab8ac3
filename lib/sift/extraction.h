/* A worker of an extractor: it takes one image after another through a backend. */
#ifndef SIFT_EXTRACTION_H
#define SIFT_EXTRACTION_H

#include "core/sizes.h"
#include "sift/backend.h"
#include "sift/model/features.h"
#include "sift/model/frame.h"

typedef struct sift_extraction {
    clml_context *shared;
    clml_context *context;
    const clml_sift_options *options;
    const sift_backend *backend;
    void *state; /* The backend's, for `scales`. NULL after a failure to make it. */
    sift_scales scales;
    sift_frame frame;
    uint32_t octaves; /* Of the frame. */
    array chosen;     /* The clml_keypoints to describe, in the frame's coordinates. */
} sift_extraction;

/* The contexts are as in sift_backend. The options must outlive the extraction, which needs
 * sift_extraction_destroy if `*out` is set. */
clml_status sift_extraction_create(clml_context *shared, clml_context *own,
                                   const clml_sift_options *options, void **out, clml_error *error);
/* Frees the device memory that it keeps between images. */
void sift_extraction_release_buffers(void *extraction);
void sift_extraction_destroy(void *extraction);

/* Describes the keypoints of `given` or, if that is NULL, extracts. `mask` may be NULL. */
clml_status sift_extraction_run(sift_extraction *sift, const clml_image *image,
                                const clml_image *mask, const clml_features *given,
                                clml_features **out, clml_error *error);

/* Gives the image to the backend, in the usual scale space or the one that given.c explains. */
clml_status sift_load_image(sift_extraction *sift, const clml_image *image, bool is_for_bases,
                            clml_error *error);
/* May leave a block behind when it fails. */
clml_status sift_describe_given(sift_extraction *sift, const clml_image *image,
                                const clml_features *given, features_block **block,
                                clml_error *error);

#endif
