/* Converts a decoded picture to a binary mask. */
#ifndef IMAGE_MASK_H
#define IMAGE_MASK_H

#include <clml/image.h>

/* Turns a picture with packed GRAY8, RGB or RGBA pixels into GRAY8 of 0 and 255, in place, by the
 * rule of CLML_PICTURE_AS_MASK. */
void mask_from_picture(clml_picture *picture);

#endif
