/* A dataset in memory. */
#ifndef MLP_DATASET_H
#define MLP_DATASET_H

#include "mlp/encoding.h"

struct clml_dataset {
    clml_dataset_info info; /* It owns the arrays, which are malloc's. */
    mlp_encoding encoding;
    array columns; /* clml_dataset_column, whose names lie in column_names. */
    string_list column_names;
    string_list kept_names;
    string_list kept_cells; /* Row after row. */
};

#endif
