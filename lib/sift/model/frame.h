/* The image as the extractor works on it: grey, packed, and shrunk to the maximum size. */
#ifndef SIFT_MODEL_FRAME_H
#define SIFT_MODEL_FRAME_H

#include "runtime/runtime.h"
#include "sift/model/scales.h"

/* Start it as {0}, and end it with rt_host_release(&frame->copy). */
typedef struct sift_frame {
    clml_image gray; /* The caller's pixels, or `copy`. */
    rt_host_block copy;
    uint32_t width; /* Of the image as given. */
    uint32_t height;
    double origin; /* Where keypoint coordinates put the image's top left corner. */
} sift_frame;

clml_status sift_frame_load(sift_frame *frame, clml_context *context, const clml_image *image,
                            const clml_sift_options *options, clml_error *error);

bool sift_frame_is_shrunk(const sift_frame *frame);

/* A keypoint of `gray` in the coordinates of the image as given, and the reverse. */
clml_keypoint sift_frame_to_image(const sift_frame *frame, clml_keypoint keypoint);
clml_keypoint sift_frame_from_image(const sift_frame *frame, clml_keypoint keypoint);

#endif
