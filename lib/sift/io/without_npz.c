/* Replaces npz.c in a build without the feature npz. */
#include <glib.h>

#include "core/error.h"
#include "sift/io/formats.h"

clml_status npz_write(G_GNUC_UNUSED const clml_features *features, G_GNUC_UNUSED clml_bytes **out,
                      clml_error *error)
{
    return FAIL_WITHOUT_FEATURE(error, "npz", "libzip");
}

clml_status npz_read(G_GNUC_UNUSED const void *data, G_GNUC_UNUSED size_t size,
                     G_GNUC_UNUSED const clml_feature_read_options *options,
                     G_GNUC_UNUSED clml_features **out, clml_error *error)
{
    return FAIL_WITHOUT_FEATURE(error, "npz", "libzip");
}
