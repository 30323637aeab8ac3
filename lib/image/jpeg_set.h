/* JPEG files that hold several pictures: MPO, Motion JPEG, and files joined end to end. */
#ifndef IMAGE_JPEG_SET_H
#define IMAGE_JPEG_SET_H

#include <clml/base.h>

/* Whether the picture in the first `first_bytes` of the file is one of a set. A preview, a gain map
 * or a depth map belongs to that picture, and does not count. */
bool jpeg_is_set(const uint8_t *data, size_t size, size_t first_bytes);

#endif
