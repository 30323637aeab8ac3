/* What the filters' ranged inner products share. */
#ifndef TENSOR_FILTER_DEVICE_H
#define TENSOR_FILTER_DEVICE_H

#include "tensor/filter/backend.h"
#include "tensor/ranged/ranged.h"

/* The loop axes are those of an image, and then these two. */
enum {
    WINDOW_Y = FILTER_CHANNEL + 1,
    WINDOW_X
};

/* A product with these loop axes, for hooks that are right for vectors. */
clml_inner_product filter_product(const clml_shape *shape, const int64_t sides[2]);
/* The pixel of `image` that lies under a cell of the job's window. */
clml_operand filter_window_input(const filter_job *job, clml_tensor *image, const char *name);
/* A tensor with one axis, from doubles. */
clml_status filter_upload(const filter_job *job, const double *values, size_t count,
                          clml_tensor **out, clml_error *error);

/* A separable filter in one launch, which folds in the type `work`. *out stays NULL if the job is
 * not one that the kernel takes, or does not fit the device. */
clml_status filter_run_fused(const filter_job *job, clml_dtype work, clml_tensor **out,
                             clml_error *error);

filter_fn filter_device_separable;
filter_fn filter_device_general;
filter_fn filter_device_median;

#endif
