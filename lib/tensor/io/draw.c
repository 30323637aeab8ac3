/* Making numbers visible. */
#include <math.h>
#include <string.h>

#include "core/error.h"
#include "image/pixels.h"
#include "tensor/io/io.h"
#include "tensor/tensor.h"

enum {
    RGB_BYTES = 3,
    HUE_SECTORS = 6,
};

double clml_host_tensor_get(const clml_host_tensor *tensor, size_t index)
{
    return dtype_get(tensor->dtype, tensor->data, (ptrdiff_t)index);
}

clml_status clml_host_tensor_quantize(const clml_host_tensor *tensor, double black, double white,
                                      uint8_t *levels, clml_error *error)
{
    size_t count = 0;
    TRY(host_tensor_check(tensor, &count, error));
    if (count > 0) {
        REQUIRE(levels, error);
    }
    if (!isfinite(black) || !isfinite(white)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "black and white must be finite, not %g and %g",
                    black, white);
    }
    if (black == white) {
        black = INFINITY;
        white = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            const double value = clml_host_tensor_get(tensor, i);
            black = isfinite(value) ? fmin(black, value) : black;
            white = isfinite(value) ? fmax(white, value) : white;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const double value = clml_host_tensor_get(tensor, i);
        /* The difference of two halves cannot overflow. */
        const double share = (value / 2 - black / 2) / (white / 2 - black / 2);
        levels[i] = share > 0 ? (uint8_t)lrint(MIN(share, 1) * UINT8_MAX) : 0;
    }
    return CLML_OK;
}

/* The direction is the hue and the length the saturation, at full brightness. */
static void colour_shift(const int32_t *shift, double longest, uint8_t *colour)
{
    static const int SECTOR_OFFSETS[RGB_BYTES] = {11, 9, 7};
    const double hue = atan2(shift[1], shift[0]) / (2 * G_PI) * HUE_SECTORS;
    const double saturation = hypot(shift[0], shift[1]) / longest;
    for (size_t c = 0; c < RGB_BYTES; c++) {
        const double sector = fmod(hue + SECTOR_OFFSETS[c], HUE_SECTORS);
        const double absence = fmax(0, fmin(1, fmin(sector, 4 - sector)));
        colour[c] = (uint8_t)lrint(UINT8_MAX * (1 - saturation * absence));
    }
}

clml_status clml_motion_draw(const clml_host_tensor *shifts, uint32_t block_size, uint32_t width,
                             uint32_t height, clml_picture **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    size_t count = 0;
    TRY(host_tensor_check(shifts, &count, error));
    const size_t side = size_max(block_size, 1);
    const clml_shape blocks = {3, {size_div_up(height, side), size_div_up(width, side), 2}};
    if (block_size == 0 || count == 0 || shifts->dtype != CLML_DTYPE_INT32 ||
        !shapes_equal(&shifts->shape, &blocks)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "%s of shape %s is not the motion of %ux%u pixels in blocks of %u",
                    clml_dtype_name(shifts->dtype), shape_to_text(&shifts->shape).text, width,
                    height, block_size);
    }
    const int32_t *pairs = shifts->data;
    double longest = 1;
    for (size_t i = 0; i < count; i += 2) {
        longest = fmax(longest, hypot(pairs[i], pairs[i + 1]));
    }
    TRY(pixels_create_picture(width, height, CLML_PIXEL_RGB, out, error));
    const size_t stride = (*out)->image.stride_bytes;
    for (size_t y = 0; y < height; y++) {
        uint8_t *row = (*out)->pixels + y * stride;
        if (y % side > 0) {
            memcpy(row, row - stride, stride);
            continue;
        }
        uint8_t colour[RGB_BYTES];
        for (size_t x = 0; x < width; x++) {
            if (x % side == 0) {
                colour_shift(pairs + 2 * (y / side * blocks.sides[1] + x / side), longest, colour);
            }
            memcpy(row + x * RGB_BYTES, colour, RGB_BYTES);
        }
    }
    return CLML_OK;
}
