/* Fills a dataset: takes statistics of all training rows, and keeps this rank's shard. */
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "mlp/io/scaling.h"

void dataset_choose_shard(clml_dataset *set, const clml_ranks *ranks)
{
    clml_dataset_info *info = &set->info;
    const size_t training = info->total_rows - info->total_validation_rows;
    set->rank = ranks->rank;
    set->rank_count = ranks->count;
    set->own_training = mlp_shard_of(training, ranks->rank, ranks->count);
    set->own_validation = mlp_shard_of(info->total_validation_rows, ranks->rank, ranks->count);
    set->own_validation.first += training;
    info->row_count = set->own_training.count + set->own_validation.count;
    info->validation_rows = set->own_validation.count;
}

/* False if the place is another rank's, or none at all. */
static bool find_row(const clml_dataset *set, size_t place, size_t *row)
{
    const bool is_training = dataset_is_training(set, place);
    const mlp_span own = is_training ? set->own_training : set->own_validation;
    *row = place - own.first + (is_training ? 0 : set->own_training.count);
    return place >= own.first && place - own.first < own.count;
}

static void *allocate_rows(const clml_dataset *set, size_t width, size_t item_bytes)
{
    return calloc(size_max(size_mul(set->info.row_count, width), 1), item_bytes);
}

clml_status dataset_allocate_inputs(clml_dataset *set, size_t width, clml_error *error)
{
    TRY(dataset_check_shape(set->info.total_rows, width, error));
    set->info.input_count = width;
    set->info.inputs = allocate_rows(set, width, sizeof(float));
    set->input_moments = calloc(size_max(width, 1), sizeof(moments));
    return set->info.inputs && set->input_moments ? CLML_OK : FAIL_MEMORY(error, "the rows");
}

float *dataset_own_inputs(clml_dataset *set, size_t place)
{
    size_t row;
    return find_row(set, place, &row) ? (float *)set->info.inputs + row * set->info.input_count
                                      : NULL;
}

void dataset_put_inputs(clml_dataset *set, size_t place, const float *values)
{
    const size_t width = set->info.input_count;
    if (set->encoding.columns.count == 0 && dataset_is_training(set, place)) {
        moments_add_row(set->input_moments, values, width);
    }
    float *own = dataset_own_inputs(set, place);
    if (own) {
        memcpy(own, values, width * sizeof *own);
    }
}

clml_status dataset_store_labels(clml_dataset *set, const uint32_t *labels, const uint32_t *places,
                                 size_t count, clml_error *error)
{
    uint32_t *own = allocate_rows(set, 1, sizeof *own);
    for (size_t r = 0, row; own && r < count; r++) {
        if (find_row(set, places ? places[r] : r, &row)) {
            own[row] = labels[r];
        }
    }
    set->info.labels = own;
    return own ? CLML_OK : FAIL_MEMORY(error, "the labels");
}

clml_status dataset_allocate_targets(clml_dataset *set, clml_error *error)
{
    set->info.true_targets = allocate_rows(set, set->info.output_count, sizeof(double));
    set->target_moments = calloc(size_max(set->info.output_count, 1), sizeof(moments));
    return set->info.true_targets && set->target_moments ? CLML_OK
                                                         : FAIL_MEMORY(error, "the targets");
}

void dataset_put_target(clml_dataset *set, size_t place, size_t column, double value)
{
    if (dataset_is_training(set, place)) {
        moments_add(&set->target_moments[column], value);
    }
    size_t row;
    if (find_row(set, place, &row)) {
        ((double *)set->info.true_targets)[row * set->info.output_count + column] = value;
    }
}
