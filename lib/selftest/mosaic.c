#include "selftest/mosaic.h"

#include <glib.h>
#include <math.h>

extern const unsigned char mosaic_photo[];
extern const size_t mosaic_photo_bytes;

static const double ASPECT = 1.5;

/* The photo as it is and, in every other square of its size, four copies at half the size. */
static uint8_t pixel_at(const clml_image *photo, size_t x, size_t y)
{
    const size_t step = 1 + (x / photo->width + y / photo->height) % 2;
    const size_t left = x * step % photo->width;
    const size_t right = (left + step - 1) % photo->width;
    const size_t top = y * step % photo->height;
    const uint8_t *pixels = photo->data;
    const uint8_t *upper = pixels + top * photo->stride_bytes;
    const uint8_t *lower = pixels + (top + step - 1) % photo->height * photo->stride_bytes;
    return (upper[left] + upper[right] + lower[left] + lower[right]) / 4;
}

clml_image *mosaic_make(size_t pixels, clml_error *error)
{
    clml_picture_options options = CLML_PICTURE_OPTIONS_INIT;
    options.format = CLML_PIXEL_GRAY8;
    clml_picture *photo;
    if (clml_picture_decode(mosaic_photo, mosaic_photo_bytes, &options, &photo, error) != CLML_OK) {
        return NULL;
    }
    const uint32_t height = (uint32_t)sqrt((double)pixels / ASPECT) | 1;
    const uint32_t width = (uint32_t)(pixels / height) | 1;
    clml_image *image = g_malloc(sizeof *image + (size_t)width * height);
    uint8_t *next = (uint8_t *)(image + 1);
    *image = (clml_image){next, width, height, 0, CLML_PIXEL_GRAY8};
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            *next++ = pixel_at(&photo->image, x, y);
        }
    }
    clml_picture_free(photo);
    return image;
}
