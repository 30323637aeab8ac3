/* What the files of tensor/io share. */
#ifndef TENSOR_IO_IO_H
#define TENSOR_IO_IO_H

#include <clml/tensor_file.h>

#include "core/input.h"

/* Checks a caller's view, and counts its elements. */
clml_status host_tensor_check(const clml_host_tensor *tensor, size_t *count, clml_error *error);

/* Reads a table as doubles into `values`, which the caller frees even on failure. */
clml_status number_table_read(input_file *file, array *values, clml_shape *shape,
                              clml_error *error);

#endif
