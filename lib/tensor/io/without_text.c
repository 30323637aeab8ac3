/* Stands in for number_table.c in a build without the feature `text`. */
#include "tensor/io/io.h"
#include "text/text_reader.h"

clml_status number_table_read(G_GNUC_UNUSED input_file *file, G_GNUC_UNUSED array *values,
                              G_GNUC_UNUSED clml_shape *shape, clml_error *error)
{
    return text_check_feature(error);
}
