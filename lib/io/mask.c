#include "io/mask.h"

#include <stdlib.h>

#include "core/error.h"
#include "core/sizes.h"

enum {
    ALPHA = 3,
    /* JPEG's ripples beside an edge stay below this part of the edge's height. */
    JPEG_RIPPLE_PARTS = 4,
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

typedef struct mask_survey {
    uint8_t brightest[2]; /* Of the transparent pixels, and of the visible ones. */
    bool has[2];
} mask_survey;

static mask_survey survey_pixels(const uint8_t *pixels, size_t count, size_t pixel_bytes)
{
    mask_survey survey = {0};
    for (size_t i = 0; i < count; i++) {
        const mask_pixel pixel = read_pixel(pixels + i * pixel_bytes, pixel_bytes);
        uint8_t *brightest = &survey.brightest[pixel.is_visible];
        *brightest = size_max(*brightest, pixel.brightness);
        survey.has[pixel.is_visible] = true;
    }
    return survey;
}

clml_status mask_from_picture(clml_picture *picture, clml_error *error)
{
    clml_image *image = &picture->image;
    const size_t count = (size_t)image->width * image->height;
    const size_t pixel_bytes = clml_pixel_bytes(image->format);
    const mask_survey survey = survey_pixels(picture->pixels, count, pixel_bytes);
    const bool uses_alpha = survey.has[false] && survey.has[true];
    const bool is_alpha_alone = uses_alpha && survey.brightest[true] == 0;
    if (is_alpha_alone && survey.brightest[false] > 0) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "the mask is black where it is opaque and light where it is transparent, so "
                    "either part could be the one to keep; save it without transparency, in white "
                    "where it keeps and black elsewhere");
    }
    const int black =
        picture->codec == CLML_CODEC_JPEG ? survey.brightest[true] / JPEG_RIPPLE_PARTS : 0;
    for (size_t i = 0; i < count; i++) {
        const mask_pixel pixel = read_pixel(picture->pixels + i * pixel_bytes, pixel_bytes);
        const bool is_kept =
            (pixel.is_visible || !uses_alpha) && (pixel.brightness > black || is_alpha_alone);
        picture->pixels[i] = is_kept ? UINT8_MAX : 0;
    }
    *image =
        (clml_image){picture->pixels, image->width, image->height, image->width, CLML_PIXEL_GRAY8};
    free((void *)picture->icc_profile);
    picture->icc_profile = NULL;
    picture->icc_profile_bytes = 0;
    return CLML_OK;
}
