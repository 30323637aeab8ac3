#include "image/orientation.h"

#include <string.h>

#include "core/sizes.h"
#include "image/stored.h"

enum {
    TILE_PIXELS = 64,
};

/* Maps an upright position to the stored one: x and y are swapped, then counted from the far edges.
 */
static const struct transform {
    bool swaps_axes, from_right, from_bottom;
} TRANSFORMS[] = {
    [1] = {false, false, false}, [2] = {false, true, false}, [3] = {false, true, true},
    [4] = {false, false, true},  [5] = {true, false, false}, [6] = {true, false, true},
    [7] = {true, true, true},    [8] = {true, true, false},
};

bool orientation_swaps_axes(uint32_t orientation)
{
    return TRANSFORMS[orientation].swaps_axes;
}

static inline void gather(const uint8_t *from, ptrdiff_t step, uint8_t *to, size_t count,
                          size_t pixel_bytes)
{
    for (size_t i = 0; i < count; i++) {
        memcpy(to + i * pixel_bytes, from + (ptrdiff_t)i * step, pixel_bytes);
    }
}

void orientation_apply(const clml_image *stored, uint32_t orientation, uint8_t *upright)
{
    const struct transform transform = TRANSFORMS[orientation];
    const size_t pixel_bytes = stored_pixel_bytes(stored->format);
    const size_t width = transform.swaps_axes ? stored->height : stored->width;
    const size_t height = transform.swaps_axes ? stored->width : stored->height;
    const ptrdiff_t across = (transform.from_right ? -1 : 1) * (ptrdiff_t)pixel_bytes;
    const ptrdiff_t down = (transform.from_bottom ? -1 : 1) * (ptrdiff_t)stored->stride_bytes;
    const ptrdiff_t x_step = transform.swaps_axes ? down : across;
    const ptrdiff_t y_step = transform.swaps_axes ? across : down;
    const uint8_t *origin =
        (const uint8_t *)stored->data +
        (transform.from_right ? (stored->width - 1) * pixel_bytes : 0) +
        (transform.from_bottom ? (stored->height - 1) * stored->stride_bytes : 0);

    /* Narrow tiles keep the stored rows in the cache while their columns are read. */
    const size_t tile_width = transform.swaps_axes ? TILE_PIXELS : width;
    for (size_t x = 0; x < width; x += tile_width) {
        const size_t count = size_min(tile_width, width - x);
        for (size_t y = 0; y < height; y++) {
            const uint8_t *from = origin + (ptrdiff_t)x * x_step + (ptrdiff_t)y * y_step;
            uint8_t *to = upright + (y * width + x) * pixel_bytes;
            /* A constant size turns each memcpy into a move. */
            if (pixel_bytes == 1) {
                gather(from, x_step, to, count, 1);
            } else if (pixel_bytes == 3) {
                gather(from, x_step, to, count, 3);
            } else if (pixel_bytes == 4) {
                gather(from, x_step, to, count, 4);
            } else {
                gather(from, x_step, to, count, pixel_bytes);
            }
        }
    }
}
