/* A filter after validation, and what the reference and the devices provide for it. */
#ifndef TENSOR_FILTER_BACKEND_H
#define TENSOR_FILTER_BACKEND_H

#include <clml/filter.h>
#include <math.h>

#include "tensor/tensor.h"

/* The axes of an image, and of the pairs below. */
enum {
    FILTER_Y,
    FILTER_X,
    FILTER_CHANNEL
};

/* How the pixels under a window are combined. */
typedef enum filter_fold {
    FILTER_SUM,
    FILTER_LEAST,
    FILTER_GREATEST
} filter_fold;

typedef struct filter_job {
    clml_tensor *image; /* It has all three axes, and is not empty. */
    clml_dtype dtype;   /* Of the result. */
    int64_t sides[2];
    int64_t anchors[2];
    clml_border border;
    double border_value;

    filter_fold fold;
    const double *axis_weights[2]; /* Of a separable sum; NULL for a box. */
    const double *weights;         /* Of each cell, for another sum or the bilateral filter. */
    const uint8_t *mask;           /* The cells of an element that is no rectangle. */
    /* A sum becomes sum * scale + delta. */
    double scale;
    double delta;
    /* The Gaussian of UINT8. Each axis has whole weights that add up to 256, so no sum is rounded
     * in float32. The result is rounded down. */
    bool is_fixed_point;

    /* The bilateral filter weighs a distance d between colours by 2^(color_exponent * d * d). */
    double color_exponent;
    const double *color_weights; /* The same for each distance, if the image is UINT8. */
} filter_job;

/* Makes a contiguous result with three axes. */
typedef clml_status filter_fn(const filter_job *job, clml_tensor **out, clml_error *error);

typedef struct filter_backend {
    filter_fn *separable; /* Folds a whole rectangle. */
    filter_fn *general;   /* Folds by `weights` or by `mask`. */
    filter_fn *median;
    filter_fn *bilateral;
} filter_backend;

extern const filter_backend filter_reference;
extern const filter_backend filter_device;

/* The type in which weighted sums are taken. */
static inline clml_dtype filter_real_dtype(const filter_job *job)
{
    return job->image->info.dtype == CLML_DTYPE_FLOAT64 || job->dtype == CLML_DTYPE_FLOAT64
               ? CLML_DTYPE_FLOAT64
               : CLML_DTYPE_FLOAT32;
}

/* The fold of no pixels. */
static inline double filter_fold_start(const filter_job *job)
{
    return job->fold == FILTER_SUM ? 0 : job->fold == FILTER_LEAST ? INFINITY : -INFINITY;
}

/* The value of a type that is nearest to `value`. */
static inline double filter_nearest(clml_dtype dtype, double value)
{
    uint64_t element;
    dtype_set(dtype, &element, 0, dtype_is_float(dtype) ? value : rint(value));
    return dtype_get(dtype, &element, 0);
}

#endif
