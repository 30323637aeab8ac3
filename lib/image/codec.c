#include "image/codec.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/sizes.h"

enum {
    MAX_SIDE = 1 << 22, /* A decoder holds some rows before it has read a pixel. */
    ICC_COLOUR_SPACE_OFFSET = 16,
    ICC_SIGNATURE_OFFSET = 36,
    ICC_MIN_BYTES = 132,         /* The header and an empty tag table. */
    ICC_MAX_BYTES = 255 * 65519, /* What JPEG's markers can hold. */
};

clml_status codec_check_size(uint32_t width, uint32_t height, size_t least_bytes, size_t file_bytes,
                             const clml_picture_options *options, clml_error *error)
{
    if ((uint64_t)width * height > options->max_pixels) {
        return FAIL(error, CLML_ERROR_LIMIT,
                    "the image is %ux%u, more than the limit of %" PRIu64 " pixels", width, height,
                    options->max_pixels);
    }
    if (size_max(width, height) > MAX_SIDE) {
        return FAIL(error, CLML_ERROR_LIMIT, "the image is %ux%u; the limit is %d pixels a side",
                    width, height, MAX_SIDE);
    }
    if (least_bytes > file_bytes) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "the file is cut short or damaged: %zu bytes cannot hold a %ux%u image",
                    file_bytes, width, height);
    }
    return CLML_OK;
}

clml_status codec_allocate(clml_picture *picture, uint32_t width, uint32_t height,
                           clml_pixel_format format, clml_error *error)
{
    const size_t stride_bytes = size_mul(width, stored_pixel_bytes(format));
    uint8_t *pixels = malloc(size_mul(stride_bytes, height));
    if (!pixels) {
        return FAIL(error, CLML_ERROR_MEMORY, "out of memory for a %ux%u image", width, height);
    }
    picture->pixels = pixels;
    picture->image = (clml_image){pixels, width, height, stride_bytes, format};
    return CLML_OK;
}

int codec_printable_length(const char *message)
{
    int length = 0;
    while (g_ascii_isprint(message[length])) {
        length++;
    }
    return length;
}

bool codec_profile_fits(const uint8_t *profile, size_t size, clml_pixel_format format)
{
    const char *space = stored_channels(format) <= 2 ? "GRAY" : "RGB ";
    return size >= ICC_MIN_BYTES && size <= ICC_MAX_BYTES &&
           memcmp(profile + ICC_SIGNATURE_OFFSET, "acsp", 4) == 0 &&
           memcmp(profile + ICC_COLOUR_SPACE_OFFSET, space, 4) == 0;
}

clml_status codec_keep_profile(clml_picture *picture, const uint8_t *profile, size_t size,
                               clml_pixel_format format, clml_error *error)
{
    if (!codec_profile_fits(profile, size, format)) {
        return CLML_OK;
    }
    picture->icc_profile = duplicate_bytes(profile, size);
    picture->icc_profile_bytes = size;
    return picture->icc_profile ? CLML_OK : FAIL_MEMORY(error, "the ICC profile");
}
