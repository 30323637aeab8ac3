#include "face/model/reveal.h"

#include <glib.h>

enum {
    ALPHA = 3,
    DARK = 32, /* A nearly black picture has only samples below this. */
};

typedef struct survey {
    unsigned brightest; /* Exact only if it is below DARK. */
    bool has_varying_alpha;
    int64_t lightness; /* Above 0 if what is visible is lighter than mid-grey. */
} survey;

static survey take_survey(const clml_image *image, size_t channels)
{
    const uint8_t *first = image->data;
    survey found = {0};
    for (size_t y = 0; y < image->height && (channels > ALPHA || found.brightest < DARK); y++) {
        const uint8_t *pixel = first + y * image->stride_bytes;
        for (size_t x = 0; x < image->width; x++, pixel += channels) {
            for (size_t c = 0; c < MIN(channels, ALPHA); c++) {
                found.brightest = MAX(found.brightest, pixel[c]);
            }
            if (channels > ALPHA) {
                found.has_varying_alpha |= pixel[ALPHA] != first[ALPHA];
                found.lightness += (int64_t)(pixel[1] - UINT8_MAX / 2) * pixel[ALPHA];
            }
        }
    }
    return found;
}

clml_status face_reveal(const clml_image *image, arena *memory, clml_image *out, clml_error *error)
{
    const size_t channels = clml_pixel_bytes(image->format);
    const survey found = take_survey(image, channels);
    const bool is_dark = found.brightest > 0 && found.brightest < DARK;
    *out = *image;
    if (!is_dark && !found.has_varying_alpha) {
        return CLML_OK;
    }
    out->stride_bytes = image->width * channels;
    uint8_t *to = arena_alloc(memory, image->height, out->stride_bytes);
    TRY(arena_check(memory, "a copy of the image", error));
    out->data = to;
    const unsigned gain = found.has_varying_alpha ? 1 : UINT8_MAX / found.brightest;
    const unsigned backdrop = found.lightness > 0 ? 0 : UINT8_MAX;
    for (size_t y = 0; y < image->height; y++) {
        const uint8_t *from = (const uint8_t *)image->data + y * image->stride_bytes;
        for (size_t x = 0; x < image->width; x++, from += channels) {
            const unsigned alpha = found.has_varying_alpha ? from[ALPHA] : UINT8_MAX;
            for (size_t c = 0; c < channels; c++) {
                *to++ = c == ALPHA
                            ? UINT8_MAX
                            : (from[c] * gain * alpha + backdrop * (UINT8_MAX - alpha)) / UINT8_MAX;
            }
        }
    }
    return CLML_OK;
}
