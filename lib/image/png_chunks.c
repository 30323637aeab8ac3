#include "image/png_chunks.h"

#include <png.h>
#include <string.h>
#include <zlib.h>

#include "core/sizes.h"

enum {
    SIGNATURE_BYTES = 8,
    WORD_BYTES = 4,
    FRAME_BYTES = 3 * WORD_BYTES, /* A chunk's length, type and checksum. */
    SRGB_GAMMA = 45455,
    /* What every version of png_set_gamma takes: 0.01 to 100. */
    MIN_GAMMA = PNG_FP_1 / 100,
    MAX_GAMMA = PNG_FP_1 * 100,
};

typedef struct chunk {
    const uint8_t *type; /* The content follows it, and then the checksum. */
    size_t length;
} chunk;

typedef struct colour_chunks {
    bool has_gama;
    bool has_cicp;
    uint32_t gamma; /* 0 while no chunk has stated one. */
} colour_chunks;

static bool has_type(chunk found, const char *type)
{
    return memcmp(found.type, type, WORD_BYTES) == 0;
}

static bool is_valid_chunk(chunk found, const char *type, size_t length)
{
    return has_type(found, type) && found.length == length &&
           crc32(0, found.type, WORD_BYTES + length) ==
               png_get_uint_32(found.type + WORD_BYTES + length);
}

static void note_colour(chunk found, colour_chunks *seen)
{
    const uint8_t *content = found.type + WORD_BYTES;
    if (is_valid_chunk(found, "gAMA", WORD_BYTES) && !seen->has_gama) {
        seen->has_gama = true;
        seen->gamma = seen->gamma ? seen->gamma : png_get_uint_32(content);
    } else if (is_valid_chunk(found, "sRGB", 1) && content[0] < PNG_sRGB_INTENT_LAST) {
        /* libpng takes no gamma from cICP, but lets it protect one that is already there. */
        seen->gamma = seen->has_cicp && seen->gamma ? seen->gamma : SRGB_GAMMA;
    }
    seen->has_cicp |= is_valid_chunk(found, "cICP", WORD_BYTES);
}

png_summary png_summarize_chunks(const uint8_t *data, size_t size)
{
    png_summary summary = {0};
    colour_chunks seen = {0};
    bool is_past_colour = false; /* Those chunks count only before the palette and the pixels. */
    for (size_t at = SIGNATURE_BYTES; at + FRAME_BYTES <= size && !summary.is_complete;) {
        const chunk found = {data + at + WORD_BYTES, png_get_uint_32(data + at)};
        const size_t left = size - at - FRAME_BYTES;
        summary.compressed_bytes += has_type(found, "IDAT") ? size_min(found.length, left) : 0;
        if (found.length > left) {
            break;
        }
        is_past_colour |= has_type(found, "PLTE") || has_type(found, "IDAT");
        if (!is_past_colour) {
            note_colour(found, &seen);
        }
        summary.is_complete = has_type(found, "IEND");
        at += FRAME_BYTES + found.length;
        summary.has_more_pictures |=
            has_type(found, "acTL") || (summary.is_complete && size - at >= SIGNATURE_BYTES &&
                                        png_sig_cmp(data + at, 0, SIGNATURE_BYTES) == 0);
    }
    const bool is_usable = seen.gamma >= MIN_GAMMA && seen.gamma <= MAX_GAMMA;
    summary.gamma = is_usable ? (int32_t)seen.gamma : PNG_FP_1;
    return summary;
}
