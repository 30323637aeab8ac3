/* Fills a dataset: takes statistics of all training rows, and keeps this rank's shard. */
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/memory.h"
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
    return memory_large(size_mul(set->info.row_count, width), item_bytes);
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
    const mlp_column *columns = set->encoding.columns.items;
    float *own = dataset_own_inputs(set, place);
    for (size_t c = 0; own && c < set->info.input_count; c++) {
        own[c] = mlp_scale(&columns[c], values[c]);
    }
}

clml_status dataset_allocate_labels(clml_dataset *set, clml_error *error)
{
    set->info.labels = allocate_rows(set, 1, sizeof *set->info.labels);
    return set->info.labels ? CLML_OK : FAIL_MEMORY(error, "the labels");
}

void dataset_put_label(clml_dataset *set, size_t place, uint32_t label)
{
    size_t row;
    if (set->info.labels && find_row(set, place, &row)) {
        ((uint32_t *)set->info.labels)[row] = label;
    }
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
    size_t row;
    if (find_row(set, place, &row)) {
        ((double *)set->info.true_targets)[row * set->info.output_count + column] = value;
    }
}

void dataset_measure(const clml_dataset *set, const uint32_t *places, size_t count, double *values,
                     moments *seen)
{
    size_t kept = 0;
    for (size_t r = 0; r < count; r++) {
        const double value = values[r];
        values[kept] = value;
        kept += dataset_is_training(set, places[r]) & !isnan(value);
    }
    moments_add_all(seen, values, kept);
}
