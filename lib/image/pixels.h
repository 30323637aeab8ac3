/* Checks and conversions on image views, for the codecs and the modules. */
#ifndef IMAGE_PIXELS_H
#define IMAGE_PIXELS_H

#include <clml/image.h>

/* Validates a caller's view and copies it to `checked`, with a stride of 0 replaced by the real
 * one. */
clml_status pixels_check(const clml_image *image, clml_image *checked, clml_error *error);

/* clml_image_convert for a checked view and a real stride. */
void pixels_convert(const clml_image *image, clml_pixel_format format, uint8_t *pixels,
                    size_t stride_bytes);

/* Makes a picture whose bytes are all 0. Free it with clml_picture_free. */
clml_status pixels_create_picture(uint32_t width, uint32_t height, clml_pixel_format format,
                                  clml_picture **out, clml_error *error);

/* Equalises the histogram of `count` grey pixels in place, as cv::equalizeHist does. */
void pixels_equalize(uint8_t *pixels, size_t count);

/* Writes a checked view as packed grey pixels, of a size no larger in either direction. */
clml_status pixels_shrink_to_gray(const clml_image *image, uint32_t width, uint32_t height,
                                  uint8_t *pixels, clml_error *error);

#endif
