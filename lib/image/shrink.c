/* Downscales by area averaging: each new pixel is the mean of the area that it covers. */
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/sizes.h"
#include "image/pixels.h"

/* An axis shrinks from `from` to `to` pixels. Returns the target pixel in which a source pixel
 * starts. That target gets `*weight` / `to` of the source pixel, and the next target gets the rest.
 */
static size_t first_target(size_t pixel, size_t from, size_t to, uint64_t *weight)
{
    const size_t target = pixel * to / from;
    *weight = size_min((target + 1) * from - pixel * to, to);
    return target;
}

/* Writes a finished row, from sums over the old columns. `narrow` has room for width + 1. */
static void finish_row(const uint64_t *wide, const clml_image *image, size_t width,
                       uint64_t *narrow, uint8_t *out)
{
    memset(narrow, 0, (width + 1) * sizeof *narrow);
    for (size_t x = 0; x < image->width; x++) {
        uint64_t weight;
        const size_t target = first_target(x, image->width, width, &weight);
        narrow[target] += wide[x] * weight;
        narrow[target + 1] += wide[x] * (width - weight);
    }
    const uint64_t area = (uint64_t)image->width * image->height;
    for (size_t x = 0; x < width; x++) {
        out[x] = (narrow[x] + area / 2) / area;
    }
}

clml_status pixels_shrink_to_gray(const clml_image *image, uint32_t width, uint32_t height,
                                  uint8_t *pixels, clml_error *error)
{
    uint8_t *gray = malloc(image->width);
    uint64_t *wide = calloc((size_t)image->width + width + 1, sizeof *wide);
    const bool has_memory = gray && wide;
    clml_image row = *image;
    row.height = 1;
    for (size_t y = 0; has_memory && y < image->height; y++) {
        row.data = (const uint8_t *)image->data + y * image->stride_bytes;
        pixels_convert(&row, CLML_PIXEL_GRAY8, gray, image->width);
        uint64_t weight;
        const size_t target = first_target(y, image->height, height, &weight);
        for (size_t x = 0; x < image->width; x++) {
            wide[x] += gray[x] * weight;
        }
        if ((y + 1) * height >= (target + 1) * image->height) {
            finish_row(wide, image, width, wide + image->width, pixels + target * width);
            for (size_t x = 0; x < image->width; x++) {
                wide[x] = gray[x] * (height - weight);
            }
        }
    }
    free(gray);
    free(wide);
    return has_memory ? CLML_OK : FAIL_MEMORY(error, "shrinking the image");
}
