/* A dataset in memory. */
#ifndef MLP_MODEL_DATASET_H
#define MLP_MODEL_DATASET_H

#include "mlp/model/encoding.h"

typedef struct mlp_span {
    size_t first;
    size_t count;
} mlp_span;

typedef struct mlp_fold {
    clml_dataset *training;
    clml_dataset *test;
} mlp_fold;

struct clml_dataset {
    clml_dataset_info info; /* The dataset owns its arrays, and frees them with free(). */
    mlp_encoding encoding;
    array columns; /* clml_dataset_column, whose names lie in column_names. */
    string_list column_names;
    string_list kept_names;
    string_list kept_cells; /* Row after row. */
    size_t rank;            /* The rank whose shard of the rows this is. */
    size_t rank_count;
    mlp_span own_training; /* Where this shard's rows lie among all ranks' rows. */
    mlp_span own_validation;
    mlp_fold *folds;
    size_t repeated_rows; /* Counted only for folds that are drawn at random. */
    bool is_from_frame;   /* Its format is csv only in name. */
    /* Only while reading: each column's moments over all ranks' training rows. */
    struct moments *input_moments;
    struct moments *target_moments;
};

static inline bool role_is_input(clml_column_role role)
{
    return role <= CLML_COLUMN_CATEGORY || role == CLML_COLUMN_DATE_INPUT;
}

static inline bool format_is_table(clml_dataset_format format)
{
    return format == CLML_DATASET_CSV || format >= CLML_DATASET_ARFF;
}

/* Cuts the rows into consecutive shards whose sizes differ by at most one, and returns one. */
static inline mlp_span mlp_shard_of(size_t rows, size_t shard, size_t shards)
{
    const size_t longer = rows % shards;
    return (mlp_span){shard * (rows / shards) + size_min(shard, longer),
                      rows / shards + (shard < longer)};
}

#endif
