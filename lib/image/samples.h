/* Conversions between a file's own channels and depth, and what a caller or an encoder wants. */
#ifndef IMAGE_SAMPLES_H
#define IMAGE_SAMPLES_H

#include "image/stored.h"

/* Writes the image in a format of stored_format's, which has colour if the image has. */
void samples_convert(const clml_image *image, clml_pixel_format format, uint8_t *pixels,
                     size_t stride_bytes);

/* Divides the colours by alpha, if there is one. */
void samples_unpremultiply(clml_picture *picture);

/* Takes a picture from a format of stored_format's to one that a codec_decode_fn may return. */
clml_status samples_adapt(clml_picture *picture, const clml_picture_options *options,
                          clml_error *error);

#endif
