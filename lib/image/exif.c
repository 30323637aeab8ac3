/* Reads the orientation tag, through libexif. */
#include <libexif/exif-data.h>
#include <string.h>

#include "core/arena.h"
#include "image/orientation.h"

enum {
    EXIF_MAX_BYTES = 1 << 16, /* libexif looks no further. */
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
    return value > 0 && value <= ORIENTATION_LAST ? value : ORIENTATION_UPRIGHT;
}

clml_status orientation_read(const uint8_t *exif, size_t size, uint32_t *orientation,
                             clml_error *error)
{
    size = size_min(size, EXIF_MAX_BYTES);
    g_auto(arena) memory = {0};
    uint8_t *prefixed = arena_alloc(&memory, sizeof EXIF_PREFIX + size, 1);
    ExifData *data = prefixed ? exif_data_new() : NULL;
    if (!data) {
        return FAIL_MEMORY(error, "the EXIF data");
    }
    memcpy(prefixed, EXIF_PREFIX, sizeof EXIF_PREFIX);
    memcpy(prefixed + sizeof EXIF_PREFIX, exif, size);
    exif_data_unset_option(data, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
    exif_data_load_data(data, prefixed, sizeof EXIF_PREFIX + size);
    *orientation = tag_value(data);
    exif_data_unref(data);
    return CLML_OK;
}
