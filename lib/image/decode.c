/* From an image file to upright pixels in the caller's format. */
#include <stdlib.h>

#include "core/error.h"
#include "core/file_type.h"
#include "core/input.h"
#include "core/options.h"
#include "core/sizes.h"
#include "image/codec.h"
#include "image/mask.h"
#include "image/orientation.h"
#include "image/pixels.h"

OPTIONS_DEFINE(clml_picture_options, CLML_PICTURE_OPTIONS_INIT, flags);

/* A file is read whole, up to what 16-bit RGBA takes uncompressed and some metadata. */
enum {
    FILE_BYTES_PER_PIXEL = 8,
    FILE_METADATA_BYTES = 64 << 20,
    HEADER_BYTES = 1 << 18,
    LARGE_FILE_BYTES = 32 << 20, /* Its header is checked before the rest is read. */
};

static codec_decode_fn *const decoders[] = {
    [CLML_CODEC_PNG] = codec_decode_png,   [CLML_CODEC_JPEG] = codec_decode_jpeg,
    [CLML_CODEC_PNM] = codec_decode_pnm,   [CLML_CODEC_WEBP] = codec_decode_webp,
    [CLML_CODEC_TIFF] = codec_decode_tiff, [CLML_CODEC_HEIC] = codec_decode_heif,
    [CLML_CODEC_AVIF] = codec_decode_heif,
};

static clml_status read_options(const clml_picture_options *given, clml_picture_options *options,
                                clml_error *error)
{
    *options = (clml_picture_options)CLML_PICTURE_OPTIONS_INIT;
    TRY(options_read(options, given, "clml_picture_options", error));
    if (clml_pixel_bytes(options->format) == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "unknown pixel format %d", (int)options->format);
    }
    if (options->max_pixels == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "max_pixels is 0, but must be at least 1");
    }
    if (options->flags & ~CLML_PICTURE_AS_MASK) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "unknown flags %#jx", (uintmax_t)options->flags);
    }
    if (options->flags && options->format != CLML_PIXEL_GRAY8) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "a mask's format must be CLML_PIXEL_GRAY8");
    }
    return CLML_OK;
}

static clml_status change_format(clml_picture *picture, clml_pixel_format format, clml_error *error)
{
    const clml_image stored = picture->image;
    TRY(codec_allocate(picture, stored.width, stored.height, format, error));
    pixels_convert(&stored, format, picture->pixels, picture->image.stride_bytes);
    free((void *)stored.data);
    return CLML_OK;
}

static clml_status turn_upright(clml_picture *picture, clml_error *error)
{
    const clml_image stored = picture->image;
    const bool swaps_axes = orientation_swaps_axes(picture->orientation);
    TRY(codec_allocate(picture, swaps_axes ? stored.height : stored.width,
                       swaps_axes ? stored.width : stored.height, stored.format, error));
    orientation_apply(&stored, picture->orientation, picture->pixels);
    free((void *)stored.data);
    return CLML_OK;
}

static clml_status fill_picture(const uint8_t *data, size_t size,
                                const clml_picture_options *options, clml_picture *picture,
                                clml_error *error)
{
    const bool is_mask = options->flags & CLML_PICTURE_AS_MASK;
    clml_picture_options decoding = *options;
    decoding.format = is_mask ? CLML_PIXEL_RGBA : options->format;
    TRY(sniff_image(data, size, &picture->codec, error));
    TRY(decoders[picture->codec](data, size, &decoding, picture, error));
    if (is_mask) {
        mask_from_picture(picture);
    }
    if (picture->orientation == ORIENTATION_UNSTATED) {
        picture->orientation = ORIENTATION_UPRIGHT;
    }
    if (picture->orientation != ORIENTATION_UPRIGHT && !options->ignore_orientation) {
        TRY(turn_upright(picture, error));
    }
    if (picture->image.format != options->format && !stored_is_request(options->format)) {
        TRY(change_format(picture, options->format, error));
    }
    return CLML_OK;
}

static clml_status decode(const void *data, size_t size, const clml_picture_options *options,
                          clml_picture **out, clml_error *error)
{
    *out = calloc(1, sizeof **out);
    if (!*out) {
        return FAIL_MEMORY(error, "a picture");
    }
    const clml_status status = fill_picture(data, size, options, *out, error);
    if (status != CLML_OK) {
        g_clear_pointer(out, clml_picture_free);
    }
    return status;
}

clml_status clml_picture_decode(const void *data, size_t size, const clml_picture_options *options,
                                clml_picture **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    if (size > 0) {
        REQUIRE(data, error);
    }
    clml_picture_options checked;
    TRY(read_options(options, &checked, error));
    return decode(data, size, &checked, out, error);
}

/* Refuses another format, and an image past a limit, by the file's first bytes. */
static clml_status check_header(const array *start, const clml_picture_options *options,
                                clml_error *error)
{
    clml_image_codec codec;
    TRY(sniff_image(start->items, start->count, &codec, error));
    clml_picture *picture;
    clml_error cause;
    const clml_status status = decode(start->items, HEADER_BYTES, options, &picture, &cause);
    clml_picture_free(picture);
    return status == CLML_ERROR_LIMIT ? FAIL(error, status, "%s", cause.message) : CLML_OK;
}

clml_status stored_read(input_file *file, const clml_picture_options *options, clml_picture **out,
                        clml_error *error)
{
    TRY(input_fill(file, LARGE_FILE_BYTES, error));
    TRY(file->is_at_end ? CLML_OK : check_header(&file->buffer, options, error));
    TRY(input_fill(file, SIZE_MAX, error));
    return decode(file->buffer.items, file->buffer.count, options, out, error);
}

static clml_status load(input_source source, const clml_picture_options *options,
                        clml_picture **out, clml_error *error)
{
    g_auto(input_file) file = {0};
    TRY(input_open(&file, source, error));
    return stored_read(&file, options, out, error);
}

clml_status clml_picture_load(const char *path, const clml_picture_options *options,
                              clml_picture **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(path, error);
    clml_picture_options checked;
    TRY(read_options(options, &checked, error));
    const size_t max_pixels = checked.max_pixels < SIZE_MAX ? checked.max_pixels : SIZE_MAX;
    const size_t max_bytes =
        size_add(size_mul(max_pixels, FILE_BYTES_PER_PIXEL), FILE_METADATA_BYTES);
    const input_source source = {.path = path, .max_bytes = max_bytes, .is_raw = true};
    return error_in_file(path, load(source, &checked, out, error), error);
}

void clml_picture_free(clml_picture *picture)
{
    if (picture) {
        free(picture->pixels);
        free((void *)picture->icc_profile);
        free(picture);
    }
}
