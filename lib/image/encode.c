/* From pixels to an image file. */
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/file.h"
#include "core/options.h"
#include "core/sizes.h"
#include "image/codec.h"
#include "image/pixels.h"

OPTIONS_DEFINE(clml_encode_options, CLML_ENCODE_OPTIONS_INIT, color_transfer);

static codec_encode_fn *const encoders[] = {
    [CLML_CODEC_AUTO] = codec_encode_png,  [CLML_CODEC_PNG] = codec_encode_png,
    [CLML_CODEC_JPEG] = codec_encode_jpeg, [CLML_CODEC_WEBP] = codec_encode_webp,
    [CLML_CODEC_TIFF] = codec_encode_tiff, [CLML_CODEC_HEIC] = codec_encode_heif,
    [CLML_CODEC_AVIF] = codec_encode_heif,
};

static clml_status read_options(const clml_encode_options *given, clml_encode_options *options,
                                clml_error *error)
{
    *options = (clml_encode_options)CLML_ENCODE_OPTIONS_INIT;
    TRY(options_read(options, given, "clml_encode_options", error));
    if (options->codec == CLML_CODEC_PNM) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED, "PGM and PPM are not written: use PNG or JPEG");
    }
    if ((unsigned)options->codec >= COUNT_OF(encoders)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "unknown codec %d", (int)options->codec);
    }
    if (options->jpeg_quality < 1 || options->jpeg_quality > 100) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "jpeg_quality is %u, but must be from 1 to 100",
                    options->jpeg_quality);
    }
    if (options->color_primaries > UINT8_MAX || options->color_transfer > UINT8_MAX) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "color_primaries is %u and color_transfer %u, but H.273's codes end at 255",
                    options->color_primaries, options->color_transfer);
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
    clml_status status = encoders[options->codec](image, options, stream, error);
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
    const bool is_webp = checked.codec == CLML_CODEC_WEBP;
    if ((checked.codec == CLML_CODEC_JPEG || is_webp) && stored_is_deep(image->format)) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED, "%s cannot hold 16-bit samples: use PNG",
                    is_webp ? "WebP" : "JPEG");
    }
    /* These write grey as RGB, which a grey profile does not describe. */
    if (stored_channels(image->format) <= 2 &&
        (is_webp || checked.codec == CLML_CODEC_HEIC || checked.codec == CLML_CODEC_AVIF)) {
        checked.icc_profile = NULL;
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

clml_image_codec clml_image_codec_for_path(const char *path)
{
    static const struct {
        const char *extension;
        clml_image_codec codec;
    } written[] = {
        {".png", CLML_CODEC_PNG},   {".jpg", CLML_CODEC_JPEG},  {".jpeg", CLML_CODEC_JPEG},
        {".webp", CLML_CODEC_WEBP}, {".tif", CLML_CODEC_TIFF},  {".tiff", CLML_CODEC_TIFF},
        {".heic", CLML_CODEC_HEIC}, {".heif", CLML_CODEC_HEIC}, {".hif", CLML_CODEC_HEIC},
        {".avif", CLML_CODEC_AVIF},
    };
    const char *dot = path ? strrchr(path, '.') : NULL;
    for (size_t i = 0; dot && i < COUNT_OF(written); i++) {
        if (g_ascii_strcasecmp(dot, written[i].extension) == 0) {
            return written[i].codec;
        }
    }
    return CLML_CODEC_AUTO;
}

clml_status clml_image_save(const clml_image *image, const char *path,
                            const clml_encode_options *options, clml_error *error)
{
    REQUIRE(path, error);
    clml_encode_options checked;
    TRY(read_options(options, &checked, error));
    checked.codec = checked.codec ? checked.codec : clml_image_codec_for_path(path);
    if (checked.codec == CLML_CODEC_AUTO) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "cannot write %s: the name must end in .png, .jpg, .webp, .tif, .heic or .avif",
                    path);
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
