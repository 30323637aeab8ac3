/* Prepares an image for the search: checks it, converts it to packed grey, and lists its levels. */
#ifndef FACE_DEVICE_INPUT_H
#define FACE_DEVICE_INPUT_H

#include "face/model/levels.h"
#include "runtime/runtime.h"

/* Start it as {0}. */
typedef struct face_input {
    clml_image gray; /* The caller's pixels, or `copy`. Unconverted if there are no levels. */
    rt_host_block copy;
    array levels;
} face_input;

clml_status face_input_load(face_input *input, clml_context *context,
                            const clml_cascade_info *cascade, const clml_image *image,
                            const clml_face_options *options, clml_error *error);
void face_input_destroy(face_input *input);

#endif
