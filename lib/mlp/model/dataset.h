/* A dataset in memory. */
#ifndef MLP_MODEL_DATASET_H
#define MLP_MODEL_DATASET_H

#include "mlp/model/encoding.h"

typedef struct mlp_span {
    size_t first;
    size_t count;
} mlp_span;

struct clml_dataset {
    clml_dataset_info info; /* It owns the arrays, which are malloc's. */
    mlp_encoding encoding;
    array columns; /* clml_dataset_column, whose names lie in column_names. */
    string_list column_names;
    string_list kept_names;
    string_list kept_cells; /* Row after row. */
    size_t rank;            /* Whose shard it is, of so many. */
    size_t rank_count;
    mlp_span own_training; /* Among the rows of all shards. */
    mlp_span own_validation;
    /* While it is made: of each column, over the training rows of all shards. */
    struct moments *input_moments;
    struct moments *target_moments;
};

/* One of so many consecutive shards of the rows, which differ by one row at most. */
static inline mlp_span mlp_shard_of(size_t rows, size_t shard, size_t shards)
{
    const size_t longer = rows % shards;
    return (mlp_span){shard * (rows / shards) + size_min(shard, longer),
                      rows / shards + (shard < longer)};
}

#endif
