/* Stands in for the dataset readers in a build without the feature `text`. */
#include <clml/dataset.h>

#include "core/error.h"
#include "text/text_reader.h"

clml_status clml_dataset_load(const char *path G_GNUC_UNUSED,
                              const clml_dataset_options *options G_GNUC_UNUSED, clml_dataset **out,
                              clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    return text_check_feature(error);
}

clml_status clml_dataset_read_arrow(struct ArrowArrayStream *stream G_GNUC_UNUSED,
                                    const clml_dataset_options *options, clml_dataset **out,
                                    clml_error *error)
{
    return clml_dataset_load(NULL, options, out, error);
}

clml_status clml_dataset_decode(const void *data G_GNUC_UNUSED, size_t size G_GNUC_UNUSED,
                                const clml_dataset_options *options, clml_dataset **out,
                                clml_error *error)
{
    return clml_dataset_load(NULL, options, out, error);
}
