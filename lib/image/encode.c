/* From pixels to an image file. */
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/file.h"
#include "core/options.h"
#include "image/codec.h"
#include "image/pixels.h"

OPTIONS_DEFINE(clml_encode_options, CLML_ENCODE_OPTIONS_INIT, icc_profile_bytes);

static clml_status read_options(const clml_encode_options *given, clml_encode_options *options,
                                clml_error *error)
{
    *options = (clml_encode_options)CLML_ENCODE_OPTIONS_INIT;
    TRY(options_read(options, given, "clml_encode_options", error));
    if (options->codec == CLML_CODEC_PNM) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED, "PGM and PPM are not written: use PNG or JPEG");
    }
    if ((unsigned)options->codec > CLML_CODEC_PNM) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "unknown codec %d", (int)options->codec);
    }
    if (options->jpeg_quality < 1 || options->jpeg_quality > 100) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "jpeg_quality is %u, but must be from 1 to 100",
                    options->jpeg_quality);
    }
    return CLML_OK;
}

static clml_status encode_to_memory(const clml_image *image, const clml_encode_options *options,
                                    clml_bytes **out, clml_error *error)
{
    char *data = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&data, &size);
    if (!stream) {
        return FAIL_MEMORY(error, "the encoded image");
    }
    codec_encode_fn *encode =
        options->codec == CLML_CODEC_JPEG ? codec_encode_jpeg : codec_encode_png;
    clml_status status = encode(image, options, stream, error);
    if ((fclose(stream) != 0 || !data) && status == CLML_OK) {
        status = FAIL_MEMORY(error, "the encoded image");
    }
    if (status != CLML_OK) {
        free(data);
        return status;
    }
    return bytes_adopt(data, size, out, error);
}

clml_status stored_encode(const clml_image *image, const clml_encode_options *options,
                          clml_bytes **out, clml_error *error)
{
    clml_encode_options checked;
    TRY(read_options(options, &checked, error));
    if (checked.icc_profile &&
        !codec_profile_fits(checked.icc_profile, checked.icc_profile_bytes, image->format)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "icc_profile (%zu bytes) is not an ICC profile for %s pixels",
                    checked.icc_profile_bytes,
                    stored_channels(image->format) <= 2 ? "grey" : "RGB");
    }
    if (checked.codec == CLML_CODEC_JPEG && stored_is_deep(image->format)) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED, "JPEG cannot hold 16-bit samples: use PNG");
    }
    return encode_to_memory(image, &checked, out, error);
}

clml_status clml_image_encode(const clml_image *image, const clml_encode_options *options,
                              clml_bytes **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    clml_image view;
    TRY(pixels_check(image, &view, error));
    return stored_encode(&view, options, out, error);
}

static clml_status codec_from_path(const char *path, clml_image_codec *codec, clml_error *error)
{
    const char *dot = strrchr(path, '.');
    const char *extension = dot ? dot + 1 : "";
    if (g_ascii_strcasecmp(extension, "png") == 0) {
        *codec = CLML_CODEC_PNG;
    } else if (g_ascii_strcasecmp(extension, "jpg") == 0 ||
               g_ascii_strcasecmp(extension, "jpeg") == 0) {
        *codec = CLML_CODEC_JPEG;
    } else {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "cannot write %s: the name must end in .png, .jpg or .jpeg", path);
    }
    return CLML_OK;
}

clml_status clml_image_save(const clml_image *image, const char *path,
                            const clml_encode_options *options, clml_error *error)
{
    REQUIRE(path, error);
    clml_encode_options checked;
    TRY(read_options(options, &checked, error));
    if (checked.codec == CLML_CODEC_AUTO) {
        TRY(codec_from_path(path, &checked.codec, error));
    }
    clml_bytes *file;
    clml_status status = clml_image_encode(image, &checked, &file, error);
    if (status != CLML_OK) {
        error_prefix(error, "cannot write %s", path);
        return status;
    }
    status = file_write(path, file->data, file->size, error);
    clml_bytes_free(file);
    return status;
}
