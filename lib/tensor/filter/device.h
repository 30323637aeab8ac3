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

/* A product with these loop axes, for hooks that are right for vectors. `sides` may be NULL. */
clml_inner_product filter_product(const clml_shape *shape, const int64_t sides[2]);
/* The pixel of `image` that lies under a cell of the job's window. */
clml_operand filter_window_input(const filter_job *job, clml_tensor *image, const char *name);
/* A tensor with one axis, from doubles. */
clml_status filter_upload(const filter_job *job, const double *values, size_t count,
                          clml_tensor **out, clml_error *error);

/* The type in which `cells` pixels are folded. A box adds integers exactly. */
clml_dtype filter_work_dtype(const filter_job *job, int64_t cells);
/* Adds the state `folded`, which FOLD(x) adds a value to, and the result, which `post` is extended
 * to set. The last pass of a sum scales and rounds it. The caller sets the first constant. */
void filter_describe_fold(const filter_job *job, clml_dtype work, bool is_last, GString *post,
                          clml_inner_product *product);

/* A separable filter in one launch. *out stays NULL if the job is not one that the kernel takes, or
 * does not fit the device. */
filter_fn filter_run_fused;
/* A mask, or a rectangle without weights. */
filter_fn filter_fold_runs;
filter_fn filter_device_median;
filter_fn filter_device_bilateral;

#endif
