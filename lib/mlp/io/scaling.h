/* Learning how to scale numbers, and making a dataset's arrays. */
#ifndef MLP_IO_SCALING_H
#define MLP_IO_SCALING_H

#include "mlp/model/dataset.h"

/* Start it as {0}. */
typedef struct moments {
    size_t count;
    double mean;
    double squares; /* Of the distances from the mean. */
    double low;
    double high;
    bool has_third_value;
} moments;

void moments_add_all(moments *seen, const double *values, size_t count);
/* Adds one value to each of `width` moments. */
void moments_add_row(moments *seen, const float *values, size_t width);
void moments_add_double_row(moments *seen, const double *values, size_t width);

typedef enum scaling {
    SCALING_NONE,
    SCALING_INPUT,  /* Standardises, but does not blow up rare values. */
    SCALING_TARGET, /* Standardises. */
    SCALING_PIXELS, /* Centres each input, and divides all by the widest range. */
} scaling;

/* Appends the mlp_column for those numbers. */
clml_status scaling_add_column(array *columns, const moments *seen, scaling kind,
                               clml_error *error);

/* Refuses a shape that is past the limits. */
clml_status dataset_check_shape(size_t rows, size_t width, clml_error *error);
/* Describes one more column. */
clml_status dataset_add_column(clml_dataset *set, const char *name, clml_column_role role,
                               clml_error *error);
/* For inputs that hold plain numbers: describes them, and learns their encoding from input_moments
 * unless there is one. */
clml_status dataset_describe_inputs(clml_dataset *set, scaling kind, clml_error *error);
/* Learns the targets' encoding likewise, and makes info.targets from info.true_targets. */
clml_status dataset_scale_targets(clml_dataset *set, scaling kind, clml_error *error);
/* Completes the info and hands the dataset over, or destroys it if `status` is a failure. */
clml_status dataset_finish(clml_dataset *set, clml_status status, clml_dataset **out);

/* shard.c. A place is a row's index among the rows of all shards, those for training first. */
/* Call it first, once the totals in the info are known. */
void dataset_choose_shard(clml_dataset *set, const clml_ranks *ranks);
/* These make zeroed arrays for the shard. */
clml_status dataset_allocate_inputs(clml_dataset *set, size_t width, clml_error *error);
clml_status dataset_allocate_targets(clml_dataset *set, clml_error *error);
clml_status dataset_allocate_labels(clml_dataset *set, clml_error *error);
/* These keep what belongs to the shard; threads may give different rows at once. The first scales
 * the plain numbers, and the last does nothing in a dataset without labels. */
void dataset_put_inputs(clml_dataset *set, size_t place, const float *values);
void dataset_put_target(clml_dataset *set, size_t place, size_t column, double value);
void dataset_put_label(clml_dataset *set, size_t place, uint32_t label);
/* Adds the training rows' values that are not NaN to `seen`. It overwrites `values`. */
void dataset_measure(const clml_dataset *set, const uint32_t *places, size_t count, double *values,
                     moments *seen);
/* NULL if the row is not in the shard. */
float *dataset_own_inputs(clml_dataset *set, size_t place);

static inline bool dataset_is_training(const clml_dataset *set, size_t place)
{
    return place < set->info.total_rows - set->info.total_validation_rows;
}

static inline clml_dataset_column *dataset_column(const clml_dataset *set, size_t column)
{
    return (clml_dataset_column *)set->columns.items + column;
}

#endif
