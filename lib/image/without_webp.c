/* Replaces the WebP codec in a build without the feature webp. */
#include <glib.h>

#include "core/error.h"
#include "image/codec.h"

static const char LIBRARIES[] = "libwebp, libjpeg-turbo, libpng and libexif";

clml_status codec_decode_webp(G_GNUC_UNUSED const uint8_t *data, G_GNUC_UNUSED size_t size,
                              G_GNUC_UNUSED const clml_picture_options *options,
                              G_GNUC_UNUSED clml_picture *picture, clml_error *error)
{
    return FAIL_WITHOUT_FEATURE(error, "webp", LIBRARIES);
}

clml_status codec_encode_webp(G_GNUC_UNUSED const clml_image *image,
                              G_GNUC_UNUSED const clml_encode_options *options,
                              G_GNUC_UNUSED FILE *stream, clml_error *error)
{
    return FAIL_WITHOUT_FEATURE(error, "webp", LIBRARIES);
}
