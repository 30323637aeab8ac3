/* A video frame as the 8-bit grey or RGB pixels that a detector searches. */
#include <clml/video.h>
#include <glib.h>

#include "core/error.h"
#include "image/draw.h"

enum {
    LIMITED_BLACK = 16,
    LIMITED_WHITE = 235,
    LIMITED_CHROMA_SPAN = 224,
    NO_CHROMA = 128,
    FRACTION_BITS = 16,
    CHROMA_REACH = 320, /* No chroma moves a colour this far from its grey. */
};

/* The shares of red and blue in luma. */
static const struct {
    double red, blue;
} SHARES[] = {[CLML_MATRIX_BT601] = {0.299, 0.114},
              [CLML_MATRIX_BT709] = {0.2126, 0.0722},
              [CLML_MATRIX_BT2020] = {0.2627, 0.0593}};

/* A file's deep samples may be past their depth. */
static inline int32_t byte_at(const canvas *plane, size_t x, size_t y)
{
    return (int32_t)MIN(canvas_get(plane, (int64_t)x, (int64_t)y) >> plane->extra_bits, UINT8_MAX);
}

clml_status clml_video_frame_to_gray(const clml_video_frame *frame, void *pixels, clml_error *error)
{
    REQUIRE(frame, error);
    REQUIRE(pixels, error);
    const clml_video_info *video = frame->video;
    const bool is_full = video->range == CLML_RANGE_FULL ||
                         (video->range == CLML_RANGE_UNSTATED && video->plane_count == 1);
    /* The table rounds down, as FFmpeg does for 4:2:0. */
    uint8_t grey_of[UINT8_MAX + 1];
    for (int luma = 0; luma <= UINT8_MAX; luma++) {
        grey_of[luma] = is_full ? luma
                                : (CLAMP(luma, LIMITED_BLACK, LIMITED_WHITE) - LIMITED_BLACK) *
                                      UINT8_MAX / (LIMITED_WHITE - LIMITED_BLACK);
    }
    const canvas lumas = canvas_of_plane(frame, 0);
    uint8_t *grey = pixels;
    for (size_t y = 0; y < lumas.height; y++) {
        for (size_t x = 0; x < lumas.width; x++) {
            *grey++ = grey_of[byte_at(&lumas, x, y)];
        }
    }
    return CLML_OK;
}

/* What chroma adds to grey, rounded, as an index into a table that has CHROMA_REACH entries before
 * black. */
static size_t offset_of(int32_t fixed)
{
    return (fixed + ((2 * CHROMA_REACH + 1) << (FRACTION_BITS - 1))) >> FRACTION_BITS;
}

clml_status clml_video_frame_to_rgb(const clml_video_frame *frame, void *pixels, clml_error *error)
{
    REQUIRE(frame, error);
    REQUIRE(pixels, error);
    const clml_video_info video = *frame->video;
    /* The grey values wait at the end, where the colours reach each only after it was read. */
    uint8_t *rgb = pixels;
    uint8_t *grey = rgb + 2 * (size_t)video.width * video.height;
    TRY(clml_video_frame_to_gray(frame, grey, error));
    const double gain =
        (2 << FRACTION_BITS) *
        (video.range == CLML_RANGE_FULL ? 1 : (double)UINT8_MAX / LIMITED_CHROMA_SPAN);
    const double red_share = SHARES[video.matrix].red;
    const double blue_share = SHARES[video.matrix].blue;
    const int32_t to_red = (int32_t)(gain * (1 - red_share));
    const int32_t to_blue = (int32_t)(gain * (1 - blue_share));
    const int32_t red_to_green = (int32_t)(to_red * red_share / (1 - red_share - blue_share));
    const int32_t blue_to_green = (int32_t)(to_blue * blue_share / (1 - red_share - blue_share));
    const canvas blues = canvas_of_plane(frame, 1);
    const canvas reds = canvas_of_plane(frame, 2);
    uint8_t clamped[UINT8_MAX + 2 * CHROMA_REACH];
    for (int i = 0; i < (int)sizeof clamped; i++) {
        clamped[i] = CLAMP(i - CHROMA_REACH, 0, UINT8_MAX);
    }
    const size_t span = (size_t)1 << video.chroma_shift_x;
    for (size_t y = 0; y < video.height; y++) {
        const size_t row = y >> video.chroma_shift_y;
        for (size_t x = 0, column = 0; x < video.width; column++) {
            const int32_t blue = blues.samples ? byte_at(&blues, column, row) - NO_CHROMA : 0;
            const int32_t red = reds.samples ? byte_at(&reds, column, row) - NO_CHROMA : 0;
            const uint8_t *red_of = clamped + offset_of(to_red * red);
            const uint8_t *green_of =
                clamped + offset_of(-blue_to_green * blue - red_to_green * red);
            const uint8_t *blue_of = clamped + offset_of(to_blue * blue);
            for (const size_t end = MIN(x + span, video.width); x < end; x++) {
                const uint8_t luma = *grey++;
                *rgb++ = red_of[luma];
                *rgb++ = green_of[luma];
                *rgb++ = blue_of[luma];
            }
        }
    }
    return CLML_OK;
}
