/* The rows of the mlp-* workloads. Both calls fill arrays of the sizes that `shape` gives. */
#ifndef BENCH_MLP_ROWS_H
#define BENCH_MLP_ROWS_H

#include <clml/dataset.h>

/* Seeded inputs, uniform with a variance of 1. The label is the place of the largest of a row's
 * first inputs, so there must be as many inputs as classes. Every tenth label is random, or
 * the loss would soon vanish and later epochs would time arithmetic on zeros. */
void mlp_rows_synthesize(const clml_dataset_arrays *shape, float *inputs, uint32_t *labels);

/* The first rows of UCI's Letter Recognition. */
bool mlp_rows_read_letter(const char *data_dir, const clml_dataset_arrays *shape, float *inputs,
                          uint32_t *labels, clml_error *error);

#endif
