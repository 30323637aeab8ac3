/* Convolution and pooling, after their arguments are checked. */
#ifndef TENSOR_CONV_BACKEND_H
#define TENSOR_CONV_BACKEND_H

#include <clml/conv.h>

#include "tensor/tensor.h"

enum {
    /* For a side with its padding, a stride and a dilation. Kernels index a side with an int. */
    WINDOW_MAX_SIDE = 1 << 29
};

/* Along this axis, output k reads the inputs k * stride + i * dilation - before, for i < window. */
typedef struct window_axis {
    int64_t input;
    int64_t window;
    int64_t stride;
    int64_t dilation;
    int64_t before;
    int64_t after;
    int64_t output;
} window_axis;

/* The input and the result are (N, C, H, W), and have elements. */
typedef struct window_job {
    clml_tensor *input;
    clml_shape result;
    window_axis y;
    window_axis x;
} window_job;

/* The weights that are not zero, as kernels/tensor/conv_sparse.cl reads them. */
typedef struct pruned_weights {
    clml_tensor *entries; /* NULL if the layer has no such form. */
    clml_tensor *starts;
    clml_tensor *bias;
} pruned_weights;

struct clml_conv {
    clml_conv_options options;
    clml_tensor *weights;
    clml_tensor *bias;        /* Or NULL. */
    clml_tensor *transformed; /* For Winograd's method, from its first use on. */
    pruned_weights pruned;
};

typedef enum pool_kind {
    POOL_MAX,
    POOL_MEAN,
    POOL_MEAN_OF_INPUT, /* Padding does not count. */
} pool_kind;

typedef struct conv_backend {
    /* Looks at the weights' values, and may set conv->pruned. It may be NULL. */
    clml_status (*prune)(clml_conv *conv, clml_error *error);
    clml_status (*convolve)(clml_conv *conv, const window_job *job, clml_tensor **out,
                            clml_error *error);
    clml_status (*pool)(pool_kind kind, const window_job *job, clml_tensor *result,
                        clml_error *error);
} conv_backend;

extern const conv_backend CONV_REFERENCE;
extern const conv_backend CONV_DEVICE;

static inline bool winograd_applies(const clml_shape *weights, const clml_conv_options *options)
{
    return weights->sides[2] == 3 && weights->sides[3] == 3 && options->stride[0] == 1 &&
           options->stride[1] == 1;
}

#endif
