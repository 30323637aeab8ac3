#include "image/pixels.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/simd.h"
#include "core/sizes.h"

enum {
    LEVELS = 256,
    /* The BT.601 weights in the fixed point of OpenCV's cvtColor. */
    RED_WEIGHT = 9798,
    GREEN_WEIGHT = 19235,
    BLUE_WEIGHT = 3735,
    WEIGHT_BITS = 15,
};

/* Where the colours lie in a pixel. Alpha, if there is one, is the fourth byte. */
typedef struct layout {
    size_t bytes, red, green, blue;
} layout;

static const layout layouts[] = {
    [CLML_PIXEL_GRAY8] = {1, 0, 0, 0}, [CLML_PIXEL_RGB] = {3, 0, 1, 2},
    [CLML_PIXEL_BGR] = {3, 2, 1, 0},   [CLML_PIXEL_RGBA] = {4, 0, 1, 2},
    [CLML_PIXEL_BGRA] = {4, 2, 1, 0},
};

size_t clml_pixel_bytes(clml_pixel_format format)
{
    return (size_t)format < COUNT_OF(layouts) ? layouts[format].bytes : 0;
}

clml_status pixels_check(const clml_image *image, clml_image *checked, clml_error *error)
{
    if (!image || !image->data) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the image%s is NULL", image ? "'s data" : "");
    }
    if (image->width == 0 || image->height == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the image is empty: %ux%u", image->width,
                    image->height);
    }
    const size_t row_bytes = size_mul(image->width, clml_pixel_bytes(image->format));
    if (row_bytes == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "unknown pixel format %d", (int)image->format);
    }
    const size_t stride_bytes = image->stride_bytes ? image->stride_bytes : row_bytes;
    if (stride_bytes < row_bytes) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "stride_bytes is %zu, but a row takes %zu bytes",
                    stride_bytes, row_bytes);
    }
    if (size_mul(stride_bytes, image->height) > PTRDIFF_MAX) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%u rows with stride_bytes %zu cannot be addressed",
                    image->height, stride_bytes);
    }
    *checked = *image;
    checked->stride_bytes = stride_bytes;
    return CLML_OK;
}

/* Inlined with a constant pixel size, which the compiler needs in order to vectorise the loop. */
ALWAYS_INLINE void mix_pixels(const uint8_t *restrict from, size_t pixel_bytes, bool is_red_first,
                              uint8_t *restrict to, size_t width)
{
    const uint16_t first_weight = is_red_first ? RED_WEIGHT : BLUE_WEIGHT;
    const uint16_t third_weight = is_red_first ? BLUE_WEIGHT : RED_WEIGHT;
    for (size_t x = 0; x < width; x++) {
        const uint8_t *pixel = from + x * pixel_bytes;
        const int sum = pixel[0] * first_weight + pixel[1] * GREEN_WEIGHT + pixel[2] * third_weight;
        to[x] = (uint8_t)((sum + (1 << (WEIGHT_BITS - 1))) >> WEIGHT_BITS);
    }
}

ALWAYS_INLINE void mix_row(const uint8_t *from, const layout *source, uint8_t *to, size_t width)
{
    if (source->bytes == 3) {
        mix_pixels(from, 3, source->red == 0, to, width);
    } else {
        mix_pixels(from, 4, source->red == 0, to, width);
    }
}

/* Baseline x86-64 lacks the byte shuffle that takes 3-byte pixels apart. */
SIMD_FUNCTION(row_to_grey, mix_row,
              (const uint8_t *from, const layout *source, uint8_t *to, size_t width),
              (from, source, to, width))

static void row_to_colour(const uint8_t *restrict from, layout source, uint8_t *restrict to,
                          layout target, size_t width)
{
    for (size_t x = 0; x < width; x++, from += source.bytes, to += target.bytes) {
        to[target.red] = from[source.red];
        to[target.green] = from[source.green];
        to[target.blue] = from[source.blue];
        if (target.bytes == 4) {
            to[3] = source.bytes == 4 ? from[3] : UINT8_MAX;
        }
    }
}

void pixels_convert(const clml_image *image, clml_pixel_format format, uint8_t *pixels,
                    size_t stride_bytes)
{
    const layout *source = &layouts[image->format];
    for (size_t y = 0; y < image->height; y++) {
        const uint8_t *from = (const uint8_t *)image->data + y * image->stride_bytes;
        uint8_t *to = pixels + y * stride_bytes;
        if (format == image->format) {
            memcpy(to, from, image->width * source->bytes);
        } else if (format == CLML_PIXEL_GRAY8) {
            row_to_grey(from, source, to, image->width);
        } else {
            row_to_colour(from, *source, to, layouts[format], image->width);
        }
    }
}

clml_status clml_image_convert(const clml_image *image, clml_pixel_format format, void *pixels,
                               size_t stride_bytes, clml_error *error)
{
    REQUIRE(pixels, error);
    clml_image source;
    TRY(pixels_check(image, &source, error));
    clml_image target = {pixels, source.width, source.height, stride_bytes, format};
    TRY(pixels_check(&target, &target, error));
    pixels_convert(&source, format, pixels, target.stride_bytes);
    return CLML_OK;
}

clml_status pixels_create_picture(uint32_t width, uint32_t height, clml_pixel_format format,
                                  clml_picture **out, clml_error *error)
{
    const size_t stride_bytes = size_mul(width, clml_pixel_bytes(format));
    uint8_t *pixels = calloc(height, stride_bytes);
    *out = pixels ? malloc(sizeof **out) : NULL;
    if (!*out) {
        free(pixels);
        return FAIL(error, CLML_ERROR_MEMORY, "out of memory for a %ux%u image", width, height);
    }
    **out = (clml_picture){
        .image = {pixels, width, height, stride_bytes, format}, .pixels = pixels, .orientation = 1};
    return CLML_OK;
}

void pixels_equalize(uint8_t *pixels, size_t count)
{
    size_t histogram[LEVELS] = {0};
    for (size_t i = 0; i < count; i++) {
        histogram[pixels[i]]++;
    }
    size_t darkest = 0;
    while (darkest < LEVELS - 1 && histogram[darkest] == 0) {
        darkest++;
    }
    if (histogram[darkest] == count) {
        return;
    }
    /* Single precision and ties to even, as in OpenCV. */
    const float scale = (float)(LEVELS - 1) / (float)(count - histogram[darkest]);
    uint8_t table[LEVELS] = {0};
    size_t sum = 0;
    for (size_t level = darkest + 1; level < LEVELS; level++) {
        sum += histogram[level];
        table[level] = (uint8_t)lrintf((float)sum * scale);
    }
    for (size_t i = 0; i < count; i++) {
        pixels[i] = table[pixels[i]];
    }
}
