#include "image/jpeg_set.h"

#include <string.h>

#include "core/input.h"

enum {
    MARKER_START = 0xFF,
    MARKER_SOF0 = 0xC0,
    MARKER_DHT = 0xC4,
    MARKER_DAC = 0xCC,
    MARKER_SOF15 = 0xCF,
    MARKER_SOS = 0xDA,
    FRAME_BYTES = 6, /* The precision, the height, the width and the number of channels. */
    /* The index of the Multi-Picture Format, CIPA DC-007, is laid out as TIFF. */
    TIFF_FIELD_BYTES = 12,
    MPF_ENTRIES_TAG = 0xB002,
    MPF_ENTRY_BYTES = 16,
    MPF_CLASS_SHIFT = 16,
    MPF_CLASS_UNDEFINED = 0,
    MPF_CLASS_MULTI_FRAME = 2,
};

static const char MPF_PREFIX[] = "MPF";
static const char XMP_PREFIX[] = "http://ns.adobe.com/xap/1.0/";
static const char GAIN_MAP_PREFIX[] = "urn:iso:std:iso:ts:21496:-1";

typedef struct span {
    const uint8_t *data;
    size_t size;
} span;

typedef struct header {
    const uint8_t *frame; /* NULL if this is no JPEG. */
    span index;
    bool is_described; /* By XMP or ISO 21496, with which phones announce gain and depth maps. */
} header;

/* Gives 0 past the end. */
static size_t read_number(span bytes, size_t at, size_t width, bool is_little_endian)
{
    const bool fits = at <= bytes.size && width <= bytes.size - at;
    return fits ? read_unsigned(bytes.data + at, width, !is_little_endian) : 0;
}

static bool starts_with(span bytes, const char *prefix, size_t length)
{
    return bytes.size >= length && memcmp(bytes.data, prefix, length) == 0;
}

static void note_segment(uint8_t marker, span content, header *found)
{
    if (marker >= MARKER_SOF0 && marker <= MARKER_SOF15 && marker != MARKER_DHT &&
        marker != MARKER_DAC && content.size >= FRAME_BYTES) {
        found->frame = content.data;
    } else if (starts_with(content, MPF_PREFIX, sizeof MPF_PREFIX)) {
        found->index = (span){content.data + sizeof MPF_PREFIX, content.size - sizeof MPF_PREFIX};
    }
    found->is_described |= starts_with(content, XMP_PREFIX, sizeof XMP_PREFIX) ||
                           starts_with(content, GAIN_MAP_PREFIX, sizeof GAIN_MAP_PREFIX);
}

static header read_header(span file)
{
    header found = {0};
    size_t at = starts_with(file, "\xFF\xD8", 2) ? 2 : file.size;
    while (file.size - at >= 4 && file.data[at] == MARKER_START) {
        const uint8_t marker = file.data[at + 1];
        const size_t length = read_number(file, at + 2, 2, false);
        if (marker == MARKER_SOS || length < 2 || length > file.size - at - 2) {
            break;
        }
        note_segment(marker, (span){file.data + at + 4, length - 2}, &found);
        at += 2 + length;
    }
    return found;
}

/* Whether the index gives this class to a picture other than the first. */
static bool lists_class(span index, uint8_t class)
{
    const bool is_little = starts_with(index, "II", 2);
    const size_t directory = read_number(index, 4, 4, is_little);
    for (size_t i = 0; i < read_number(index, directory, 2, is_little); i++) {
        const size_t field = directory + 2 + i * TIFF_FIELD_BYTES;
        if (read_number(index, field, 2, is_little) != MPF_ENTRIES_TAG) {
            continue;
        }
        const size_t bytes = read_number(index, field + 4, 4, is_little);
        const size_t start = read_number(index, field + 8, 4, is_little);
        for (size_t at = MPF_ENTRY_BYTES; at < bytes && start + at < index.size;
             at += MPF_ENTRY_BYTES) {
            if ((uint8_t)(read_number(index, start + at, 4, is_little) >> MPF_CLASS_SHIFT) ==
                class) {
                return true;
            }
        }
        break;
    }
    return false;
}

bool jpeg_is_set(const uint8_t *data, size_t size, size_t first_bytes)
{
    size_t start = first_bytes;
    while (start < size && data[start] == 0) {
        start++;
    }
    if (start >= size) {
        return false;
    }
    const header first = read_header((span){data, first_bytes});
    if (lists_class(first.index, MPF_CLASS_MULTI_FRAME)) {
        return true;
    }
    const header next = read_header((span){data + start, size - start});
    if (!first.frame || !next.frame || first.is_described || next.is_described) {
        return false;
    }
    /* Without an MPF index, only a different frame size marks the next picture as a preview. */
    return first.index.data ? lists_class(first.index, MPF_CLASS_UNDEFINED) &&
                                  first.frame[FRAME_BYTES - 1] == next.frame[FRAME_BYTES - 1]
                            : memcmp(first.frame, next.frame, FRAME_BYTES) == 0;
}
