#include "picture.h"

#include <glib.h>
#include <math.h>
#include <string.h>

clml_image picture_tile(const clml_image *source, double scale)
{
    clml_image image = *source;
    image.width = (uint32_t)ceil(source->width * sqrt(scale));
    image.height = (uint32_t)ceil(source->height * sqrt(scale));
    image.stride_bytes = image.width;
    uint8_t *pixels = g_malloc_n(image.height, image.stride_bytes);
    for (size_t y = 0; y < image.height; y++) {
        const uint8_t *row =
            (const uint8_t *)source->data + y % source->height * source->stride_bytes;
        for (size_t x = 0; x < image.width; x += source->width) {
            memcpy(pixels + y * image.stride_bytes + x, row, MIN(source->width, image.width - x));
        }
    }
    image.data = pixels;
    return image;
}
