#include "image/samples.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/sizes.h"
#include "image/codec.h"
#include "image/pixels.h"

enum {
    DEEP_STEP = UINT16_MAX / UINT8_MAX,
};

static unsigned load(const uint8_t *row, size_t index, bool is_deep)
{
    uint16_t deep;
    return is_deep ? *(uint16_t *)memcpy(&deep, row + 2 * index, sizeof deep)
                   : (unsigned)row[index] * DEEP_STEP;
}

/* Like OpenCV, it rounds colours to 8 bits, and takes the high byte of grey. */
static void store(uint8_t *row, size_t index, bool is_deep, bool is_grey, unsigned value)
{
    if (is_deep) {
        memcpy(row + 2 * index, &(uint16_t){(uint16_t)value}, sizeof(uint16_t));
    } else {
        row[index] = (uint8_t)(is_grey ? value >> 8 : (value + DEEP_STEP / 2) / DEEP_STEP);
    }
}

static void convert_row(const uint8_t *from, clml_pixel_format source, uint8_t *to,
                        clml_pixel_format target, size_t width)
{
    const size_t given = stored_channels(source);
    const size_t wanted = stored_channels(target);
    const bool is_grey = given <= 2;
    for (size_t x = 0; x < width; x++) {
        for (size_t i = 0; i < wanted; i++) {
            const bool is_alpha = wanted % 2 == 0 && i == wanted - 1;
            const size_t channel = is_alpha ? given - 1 : is_grey ? 0 : i;
            const unsigned value = is_alpha && given % 2 == 1
                                       ? UINT16_MAX
                                       : load(from, x * given + channel, stored_is_deep(source));
            store(to, x * wanted + i, stored_is_deep(target), is_grey, value);
        }
    }
}

void samples_convert(const clml_image *image, clml_pixel_format format, uint8_t *pixels,
                     size_t stride_bytes)
{
    if (clml_pixel_bytes(image->format) > 0 && clml_pixel_bytes(format) > 0) {
        pixels_convert(image, format, pixels, stride_bytes);
        return;
    }
    for (size_t y = 0; y < image->height; y++) {
        convert_row((const uint8_t *)image->data + y * image->stride_bytes, image->format,
                    pixels + y * stride_bytes, format, image->width);
    }
}

void samples_unpremultiply(clml_picture *picture)
{
    const size_t channels = stored_channels(picture->image.format);
    const bool is_deep = stored_is_deep(picture->image.format);
    const size_t count = (size_t)picture->image.width * picture->image.height * channels;
    for (size_t at = 0; channels % 2 == 0 && at < count; at += channels) {
        const unsigned alpha = load(picture->pixels, at + channels - 1, is_deep);
        for (size_t i = at; alpha > 0 && i < at + channels - 1; i++) {
            const unsigned value = load(picture->pixels, i, is_deep) * UINT16_MAX + alpha / 2;
            store(picture->pixels, i, is_deep, false, MIN(value / alpha, UINT16_MAX));
        }
    }
}

/* So that no sample but 0 becomes 0 in 8 bits. */
static void raise_for_mask(clml_picture *picture)
{
    uint16_t *samples = (uint16_t *)picture->pixels;
    for (size_t i = 0; i < picture->image.stride_bytes / 2 * picture->image.height; i++) {
        samples[i] = samples[i] ? MAX(samples[i], DEEP_STEP) : 0;
    }
}

clml_status samples_adapt(clml_picture *picture, const clml_picture_options *options,
                          clml_error *error)
{
    const clml_image own = picture->image;
    const size_t channels = stored_channels(own.format);
    const clml_pixel_format format =
        options->format == PIXEL_STORED ? own.format
        : options->format == PIXEL_STORED_OPAQUE
            ? stored_format(channels - (channels % 2 == 0), stored_is_deep(own.format))
            : stored_format(channels == 2 ? 4 : channels, false);
    if (format == own.format) {
        return CLML_OK;
    }
    if ((options->flags & CLML_PICTURE_AS_MASK) && stored_is_deep(own.format)) {
        raise_for_mask(picture);
    }
    TRY(codec_allocate(picture, own.width, own.height, format, error));
    samples_convert(&own, format, picture->pixels, picture->image.stride_bytes);
    free((void *)own.data);
    return CLML_OK;
}
