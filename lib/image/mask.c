#include "image/mask.h"

#include <stdlib.h>

#include "core/sizes.h"

enum {
    ALPHA = 3,
    /* JPEG's ringing beside an edge stays below the edge's contrast divided by this. */
    JPEG_RINGING_DIVISOR = 4,
};

typedef struct mask_pixel {
    uint8_t brightness; /* That of the brightest channel. */
    bool is_visible;
} mask_pixel;

static mask_pixel read_pixel(const uint8_t *pixel, size_t pixel_bytes)
{
    const size_t brightest =
        pixel_bytes == 1 ? pixel[0] : size_max(pixel[0], size_max(pixel[1], pixel[2]));
    return (mask_pixel){(uint8_t)brightest, pixel_bytes <= ALPHA || pixel[ALPHA] > 0};
}

typedef struct mask_summary {
    bool has_visible;
    uint8_t brightest; /* Of the visible pixels. */
} mask_summary;

static mask_summary summarize_pixels(const uint8_t *pixels, size_t count, size_t pixel_bytes)
{
    mask_summary summary = {0};
    for (size_t i = 0; i < count; i++) {
        const mask_pixel pixel = read_pixel(pixels + i * pixel_bytes, pixel_bytes);
        if (pixel.is_visible) {
            summary = (mask_summary){true, size_max(summary.brightest, pixel.brightness)};
        }
    }
    return summary;
}

void mask_from_picture(clml_picture *picture)
{
    clml_image *image = &picture->image;
    const size_t count = (size_t)image->width * image->height;
    const size_t pixel_bytes = clml_pixel_bytes(image->format);
    const mask_summary summary = summarize_pixels(picture->pixels, count, pixel_bytes);
    const bool is_lossy = picture->codec == CLML_CODEC_JPEG || picture->codec == CLML_CODEC_HEIC ||
                          picture->codec == CLML_CODEC_AVIF ||
                          (picture->codec == CLML_CODEC_WEBP && !picture->is_lossless_webp);
    const int black = is_lossy ? summary.brightest / JPEG_RINGING_DIVISOR : 0;
    for (size_t i = 0; i < count; i++) {
        const mask_pixel pixel = read_pixel(picture->pixels + i * pixel_bytes, pixel_bytes);
        /* An alpha channel that is 0 everywhere was never filled in, and is ignored. */
        const bool is_background = !pixel.is_visible && summary.has_visible;
        const bool is_kept = is_background ? summary.brightest == 0 : pixel.brightness > black;
        picture->pixels[i] = is_kept ? UINT8_MAX : 0;
    }
    *image =
        (clml_image){picture->pixels, image->width, image->height, image->width, CLML_PIXEL_GRAY8};
    free((void *)picture->icc_profile);
    picture->icc_profile = NULL;
    picture->icc_profile_bytes = 0;
}
