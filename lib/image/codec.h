/* The image codecs, and what they share. */
#ifndef IMAGE_CODEC_H
#define IMAGE_CODEC_H

#include <clml/image.h>
#include <stdio.h>

#include "image/stored.h"

enum {
    CODEC_BEST_QUALITY = 100,
};

/* Fills a zeroed picture with the pixels as stored, in the format asked for or else in one that
 * pixels_convert turns into it; or, if stored_is_request, in the file's own. For a mask, only a
 * sample of 0 becomes 0. The caller frees the picture, also on failure. */
typedef clml_status codec_decode_fn(const uint8_t *data, size_t size,
                                    const clml_picture_options *options, clml_picture *picture,
                                    clml_error *error);
codec_decode_fn codec_decode_jpeg, codec_decode_png, codec_decode_pnm;
codec_decode_fn codec_decode_webp, codec_decode_tiff, codec_decode_heif;

/* Writes a checked image, with checked options, to a stream in memory. */
typedef clml_status codec_encode_fn(const clml_image *image, const clml_encode_options *options,
                                    FILE *stream, clml_error *error);
codec_encode_fn codec_encode_jpeg, codec_encode_png;
codec_encode_fn codec_encode_webp, codec_encode_tiff, codec_encode_heif;

/* Refuses an image over the caller's limit, or whose file is smaller than `least_bytes`, the
 * smallest that could hold it. Decoders call this before any large allocation. */
clml_status codec_check_size(uint32_t width, uint32_t height, size_t least_bytes, size_t file_bytes,
                             const clml_picture_options *options, clml_error *error);

/* Gives the picture new, unset pixels. Any former ones are the caller's to free. */
clml_status codec_allocate(clml_picture *picture, uint32_t width, uint32_t height,
                           clml_pixel_format format, clml_error *error);

static inline uint8_t *codec_row(const clml_picture *picture, size_t y)
{
    return picture->pixels + y * picture->image.stride_bytes;
}

/* The format whose profile the caller wants, for a picture that is still in the file's own. */
static inline clml_pixel_format codec_final_format(const clml_picture *picture,
                                                   const clml_picture_options *options)
{
    return stored_is_request(options->format) ? picture->image.format : options->format;
}

/* OpenCV's grey for PPM, TIFF and CMYK files, which has one bit less than cvtColor's. */
static inline uint8_t codec_grey(unsigned red, unsigned green, unsigned blue)
{
    return (uint8_t)((4899 * red + 9617 * green + 1868 * blue + 8192) >> 14);
}

/* How much of a library's message to show. It may have several lines, or quote a damaged file. */
int codec_printable_length(const char *message);

/* Whether the bytes are an ICC profile for pixels of this format. */
bool codec_profile_fits(const uint8_t *profile, size_t size, clml_pixel_format format);

/* Copies the profile into the picture if it fits the format. */
clml_status codec_keep_profile(clml_picture *picture, const uint8_t *profile, size_t size,
                               clml_pixel_format format, clml_error *error);

#endif
