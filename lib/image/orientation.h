/* EXIF orientation: reading it, and turning pixels upright. */
#ifndef IMAGE_ORIENTATION_H
#define IMAGE_ORIENTATION_H

#include <clml/image.h>

#define EXIF_PREFIX "Exif\0" /* Two zeros, with the terminator. It opens a JPEG's EXIF marker. */

enum {
    ORIENTATION_UNSTATED = 0,
    ORIENTATION_UPRIGHT = 1,
    ORIENTATION_LAST = 8,
};

/* Reads EXIF data that starts at its TIFF header. Without the tag the orientation is unstated, and
 * an invalid value means upright. */
clml_status orientation_read(const uint8_t *exif, size_t size, uint32_t *orientation,
                             clml_error *error);

/* Whether the upright image's width is the stored one's height. */
bool orientation_swaps_axes(uint32_t orientation);

/* Writes the upright image as packed rows. */
void orientation_apply(const clml_image *stored, uint32_t orientation, uint8_t *upright);

#endif
