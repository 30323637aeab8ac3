/* How a row of the user's columns becomes a network's inputs, and its outputs an answer. */
#ifndef MLP_ENCODING_H
#define MLP_ENCODING_H

#include <clml/dataset.h>

#include "core/string_list.h"

/* A number is one input, (value - mean) * factor, where a missing value counts as `fill`. A
 * category is one input for each of its values, which is 1 for that value; all are 0 for any other.
 */
typedef struct mlp_column {
    double mean;
    double factor;
    double fill;
    uint64_t category_count; /* 0 for a number. */
} mlp_column;

/* Start it as {0}. */
typedef struct mlp_encoding {
    clml_task task;
    string_list column_names;
    array columns;          /* mlp_column, in the order of the inputs. */
    string_list categories; /* Those of each column in turn. */
    string_list target_names;
    array targets;      /* mlp_column, for a regression: an output is (value - mean) * factor. */
    string_list labels; /* For each class. */
    /* How the training file was read, for reading others like it. Only the readers look inside. */
    string_list reading;
} mlp_encoding;

/* `to` starts as {0}, and needs mlp_encoding_free even if this fails. */
clml_status mlp_encoding_copy(mlp_encoding *to, const mlp_encoding *from, clml_error *error);
void mlp_encoding_free(mlp_encoding *encoding);

#endif
