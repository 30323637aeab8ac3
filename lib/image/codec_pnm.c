/* PGM and PPM, in ASCII (P2, P3) and binary (P5, P6). Only the first image of a file is read. */
#include <glib.h>
#include <string.h>

#include "core/error.h"
#include "core/sizes.h"
#include "image/codec.h"

typedef struct pnm_reader {
    const uint8_t *next, *end;
    bool is_ascii;
    bool is_mask;
    size_t channels;
    uint32_t width, height, maxval;
} pnm_reader;

static void skip_comment(pnm_reader *reader)
{
    if (reader->next < reader->end && *reader->next == '#') {
        while (reader->next < reader->end && *reader->next != '\n' && *reader->next != '\r') {
            reader->next++;
        }
    }
}

/* Returns whether anything follows. */
static bool skip_blanks(pnm_reader *reader)
{
    for (skip_comment(reader); reader->next < reader->end; skip_comment(reader)) {
        if (!g_ascii_isspace(*reader->next)) {
            return true;
        }
        reader->next++;
    }
    return false;
}

static clml_status read_number(pnm_reader *reader, const char *name, uint32_t least, uint32_t most,
                               uint32_t *number, clml_error *error)
{
    if (!skip_blanks(reader)) {
        return FAIL(error, CLML_ERROR_MALFORMED, "damaged PGM or PPM: it ends before %s", name);
    }
    uint64_t value = 0;
    while (reader->next < reader->end && g_ascii_isdigit(*reader->next) && value <= most) {
        value = value * 10 + (*reader->next++ - '0');
    }
    const bool has_ended =
        reader->next == reader->end || g_ascii_isspace(*reader->next) || *reader->next == '#';
    if (!has_ended || value < least || value > most) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "damaged PGM or PPM: %s is not a whole number from %u to %u", name, least,
                    most);
    }
    *number = (uint32_t)value;
    return CLML_OK;
}

/* The exact size of binary samples, or the least of ASCII ones: a digit each, and blanks between.
 */
static size_t raster_bytes(const pnm_reader *reader)
{
    const size_t samples = size_mul(size_mul(reader->width, reader->height), reader->channels);
    if (reader->is_ascii) {
        return size_mul(samples, 2) - 1;
    }
    return size_mul(samples, reader->maxval > UINT8_MAX ? 2 : 1);
}

static clml_status read_header(pnm_reader *reader, clml_error *error)
{
    const uint8_t kind = reader->next[1];
    reader->next += 2;
    reader->is_ascii = kind == '2' || kind == '3';
    reader->channels = kind == '3' || kind == '6' ? 3 : 1;
    TRY(read_number(reader, "the width", 1, UINT32_MAX, &reader->width, error));
    TRY(read_number(reader, "the height", 1, UINT32_MAX, &reader->height, error));
    TRY(read_number(reader, "the maximum value", 1, UINT16_MAX, &reader->maxval, error));
    skip_comment(reader);

    /* One blank ends the header. CR LF counts as one only if the LF cannot be the first sample. */
    const size_t left = (size_t)(reader->end - reader->next);
    const bool is_crlf =
        left >= 2 && left - 2 >= raster_bytes(reader) && memcmp(reader->next, "\r\n", 2) == 0;
    reader->next += is_crlf ? 2 : size_min(left, 1);
    return CLML_OK;
}

/* The size of a binary file has been checked. */
static clml_status read_sample(pnm_reader *reader, bool is_deep, uint8_t *sample, clml_error *error)
{
    uint32_t value;
    if (reader->is_ascii) {
        TRY(read_number(reader, "a sample", 0, reader->maxval, &value, error));
    } else {
        value = *reader->next++;
        if (reader->maxval > UINT8_MAX) {
            value = value << 8 | *reader->next++;
        }
        if (value > reader->maxval) {
            return FAIL(error, CLML_ERROR_MALFORMED,
                        "damaged PGM or PPM: a sample is %u, above the maximum value %u", value,
                        reader->maxval);
        }
    }
    if (is_deep) {
        const uint16_t wide = (value * UINT16_MAX + reader->maxval / 2) / reader->maxval;
        memcpy(sample, &wide, sizeof wide);
        return CLML_OK;
    }
    const bool is_scaled = reader->maxval == UINT8_MAX;
    *sample = is_scaled ? value : (value * UINT8_MAX + reader->maxval / 2) / reader->maxval;
    *sample += reader->is_mask && value > 0 && *sample == 0;
    return CLML_OK;
}

static clml_status read_raster(pnm_reader *reader, clml_picture *picture, clml_error *error)
{
    const size_t count = (size_t)reader->width * reader->height;
    const size_t pixel_bytes = stored_pixel_bytes(picture->image.format);
    const bool is_deep = stored_is_deep(picture->image.format);
    const bool is_mixed = stored_channels(picture->image.format) != reader->channels;
    if (!reader->is_ascii && reader->maxval == UINT8_MAX && !is_mixed) {
        memcpy(picture->pixels, reader->next, count * pixel_bytes);
        reader->next += count * pixel_bytes;
        return CLML_OK;
    }
    for (size_t i = 0; i < count; i++) {
        uint8_t colour[3] = {0};
        uint8_t *samples = is_mixed ? colour : picture->pixels + i * pixel_bytes;
        for (size_t channel = 0; channel < reader->channels; channel++) {
            TRY(read_sample(reader, is_deep, &samples[channel << is_deep], error));
        }
        if (is_mixed) {
            picture->pixels[i] = codec_grey(colour[0], colour[1], colour[2]);
        }
    }
    if (reader->is_ascii && skip_blanks(reader)) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "damaged PGM or PPM: it goes on after the last sample of a %ux%u image",
                    reader->width, reader->height);
    }
    return CLML_OK;
}

clml_status codec_decode_pnm(const uint8_t *data, size_t size, const clml_picture_options *options,
                             clml_picture *picture, clml_error *error)
{
    pnm_reader reader = {
        .next = data, .end = data + size, .is_mask = options->flags & CLML_PICTURE_AS_MASK};
    TRY(read_header(&reader, error));
    const size_t least_bytes = size_add((size_t)(reader.next - data), raster_bytes(&reader));
    TRY(codec_check_size(reader.width, reader.height, least_bytes, size, options, error));
    const bool is_grey = reader.channels == 1 || options->format == CLML_PIXEL_GRAY8;
    picture->is_deep = reader.maxval > UINT8_MAX;
    const bool stays_deep = picture->is_deep && stored_is_request(options->format);
    TRY(codec_allocate(picture, reader.width, reader.height,
                       stored_format(is_grey ? 1 : 3, stays_deep), error));
    TRY(read_raster(&reader, picture, error));
    picture->has_more_pictures = skip_blanks(&reader) && reader.end - reader.next > 2 &&
                                 reader.next[0] == 'P' && g_ascii_isdigit(reader.next[1]);
    return CLML_OK;
}
