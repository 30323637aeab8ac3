/* Replaces the TIFF codec in a build without the feature tiff. */
#include <glib.h>

#include "core/error.h"
#include "image/codec.h"

static const char LIBRARIES[] = "libtiff 4.5 or later";

clml_status codec_decode_tiff(G_GNUC_UNUSED const uint8_t *data, G_GNUC_UNUSED size_t size,
                              G_GNUC_UNUSED const clml_picture_options *options,
                              G_GNUC_UNUSED clml_picture *picture, clml_error *error)
{
    return FAIL_WITHOUT_FEATURE(error, "tiff", LIBRARIES);
}

clml_status codec_encode_tiff(G_GNUC_UNUSED const clml_image *image,
                              G_GNUC_UNUSED const clml_encode_options *options,
                              G_GNUC_UNUSED FILE *stream, clml_error *error)
{
    return FAIL_WITHOUT_FEATURE(error, "tiff", LIBRARIES);
}
