#include "image/orientation.h"

#include <libexif/exif-data.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/sizes.h"

enum {
    EXIF_MAX_BYTES = 1 << 16, /* libexif looks no further. */
    STRIP_PIXELS = 64,
};

/* How an upright position finds its stored one: swap x and y, then count from the far edges. */
static const struct turn {
    bool swaps_axes, from_right, from_bottom;
} turns[] = {
    [1] = {false, false, false}, [2] = {false, true, false}, [3] = {false, true, true},
    [4] = {false, false, true},  [5] = {true, false, false}, [6] = {true, false, true},
    [7] = {true, true, true},    [8] = {true, true, false},
};

static uint32_t tag_value(ExifData *data)
{
    /* IFD 1 may hold the same tag, but for the thumbnail. */
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    const ExifByteOrder order = exif_data_get_byte_order(data);
    if (!entry) {
        return ORIENTATION_UNSTATED;
    }
    uint32_t value = 0;
    if (exif_format_get_size(entry->format) == sizeof(ExifShort) &&
        entry->size >= sizeof(ExifShort)) {
        value = exif_get_short(entry->data, order);
    } else if (exif_format_get_size(entry->format) == sizeof(ExifLong) &&
               entry->size >= sizeof(ExifLong)) {
        value = exif_get_long(entry->data, order);
    }
    return value > 0 && value < COUNT_OF(turns) ? value : ORIENTATION_UPRIGHT;
}

clml_status orientation_read(const uint8_t *exif, size_t size, uint32_t *orientation,
                             clml_error *error)
{
    size = size_min(size, EXIF_MAX_BYTES);
    uint8_t *prefixed = malloc(sizeof EXIF_PREFIX + size);
    ExifData *data = prefixed ? exif_data_new() : NULL;
    if (!data) {
        free(prefixed);
        return FAIL_MEMORY(error, "the EXIF data");
    }
    memcpy(prefixed, EXIF_PREFIX, sizeof EXIF_PREFIX);
    memcpy(prefixed + sizeof EXIF_PREFIX, exif, size);
    exif_data_unset_option(data, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
    exif_data_load_data(data, prefixed, sizeof EXIF_PREFIX + size);
    *orientation = tag_value(data);
    exif_data_unref(data);
    free(prefixed);
    return CLML_OK;
}

bool orientation_swaps_axes(uint32_t orientation)
{
    return turns[orientation].swaps_axes;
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
    const struct turn turn = turns[orientation];
    const size_t pixel_bytes = clml_pixel_bytes(stored->format);
    const size_t width = turn.swaps_axes ? stored->height : stored->width;
    const size_t height = turn.swaps_axes ? stored->width : stored->height;
    const ptrdiff_t across = (turn.from_right ? -1 : 1) * (ptrdiff_t)pixel_bytes;
    const ptrdiff_t down = (turn.from_bottom ? -1 : 1) * (ptrdiff_t)stored->stride_bytes;
    const ptrdiff_t x_step = turn.swaps_axes ? down : across;
    const ptrdiff_t y_step = turn.swaps_axes ? across : down;
    const uint8_t *origin = (const uint8_t *)stored->data +
                            (turn.from_right ? (stored->width - 1) * pixel_bytes : 0) +
                            (turn.from_bottom ? (stored->height - 1) * stored->stride_bytes : 0);

    /* Narrow strips keep the stored rows in the cache while their columns are read. */
    const size_t strip = turn.swaps_axes ? STRIP_PIXELS : width;
    for (size_t x = 0; x < width; x += strip) {
        const size_t count = size_min(strip, width - x);
        for (size_t y = 0; y < height; y++) {
            const uint8_t *from = origin + (ptrdiff_t)x * x_step + (ptrdiff_t)y * y_step;
            uint8_t *to = upright + (y * width + x) * pixel_bytes;
            /* A constant size turns each memcpy into a move. */
            if (pixel_bytes == 1) {
                gather(from, x_step, to, count, 1);
            } else if (pixel_bytes == 3) {
                gather(from, x_step, to, count, 3);
            } else {
                gather(from, x_step, to, count, 4);
            }
        }
    }
}
