/* Replaces the JPEG and PNG codecs in a build without the feature codecs. */
#include <glib.h>

#include "core/error.h"
#include "image/codec.h"

static const char LIBRARIES[] = "libjpeg-turbo, libpng and libexif";

clml_status codec_decode_jpeg(G_GNUC_UNUSED const uint8_t *data, G_GNUC_UNUSED size_t size,
                              G_GNUC_UNUSED const clml_picture_options *options,
                              G_GNUC_UNUSED clml_picture *picture, clml_error *error)
{
    return FAIL_WITHOUT_FEATURE(error, "codecs", LIBRARIES);
}

clml_status codec_decode_png(const uint8_t *data, size_t size, const clml_picture_options *options,
                             clml_picture *picture, clml_error *error)
{
    return codec_decode_jpeg(data, size, options, picture, error);
}

clml_status codec_encode_jpeg(G_GNUC_UNUSED const clml_image *image,
                              G_GNUC_UNUSED const clml_encode_options *options,
                              G_GNUC_UNUSED FILE *stream, clml_error *error)
{
    return FAIL_WITHOUT_FEATURE(error, "codecs", LIBRARIES);
}

clml_status codec_encode_png(const clml_image *image, const clml_encode_options *options,
                             FILE *stream, clml_error *error)
{
    return codec_encode_jpeg(image, options, stream, error);
}
