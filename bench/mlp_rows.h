/* The rows of the mlp-letter workload. */
#ifndef BENCH_MLP_ROWS_H
#define BENCH_MLP_ROWS_H

#include <clml/dataset.h>

/* The first rows of UCI's Letter Recognition, into arrays of the sizes in `shape`. */
bool mlp_rows_read_letter(const char *data_dir, const clml_dataset_arrays *shape, float *inputs,
                          uint32_t *labels, clml_error *error);

#endif
