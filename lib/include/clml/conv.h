/* The layers of a convolutional network, with PyTorch's meaning: convolution and pooling.
 *
 * An input has the shape (N, C, H, W) or (C, H, W), and the result has as many axes. Every pair in
 * the options is {height, width}. A side of the result is
 *
 *     (side + padding - dilation (window - 1) - 1) / stride + 1, rounded down,
 *
 * where `padding` counts both ends. It must be 1 at least. N may be 0, but no other side. */
#ifndef CLML_CONV_H
#define CLML_CONV_H

#include <clml/tensor.h>

CLML_BEGIN_DECLS

/* ---- Convolution ---- */

/* Applied after the bias. Each passes NaN on. */
typedef enum clml_conv_activation {
    CLML_CONV_LINEAR = 0,
    CLML_CONV_RELU = 1,
    CLML_CONV_LEAKY_RELU = 2, /* x if it is positive, and otherwise negative_slope * x. */
    CLML_CONV_SIGMOID = 3,
    CLML_CONV_TANH = 4,
} clml_conv_activation;

/* How a device computes the sums. The C reference always does so directly. */
typedef enum clml_conv_method {
    /* The one with the least estimated cost. It depends on the shapes, the number of zero weights
     * and the device's description, and never on a timing. */
    CLML_CONV_AUTO = 0,
    CLML_CONV_DIRECT = 1,
    /* Winograd's F(4x4, 3x3), for 3x3 weights with stride 1 and any dilation. It rounds
     * differently: in float32 the error is about 2e-6 of the outputs' size, where the direct sum's
     * is 4e-7. One input that is infinite or NaN can make NaN of all outputs in the 4x4 tiles that
     * read it. */
    CLML_CONV_WINOGRAD = 2,
    /* For pruned weights, and not for FLOAT64. It skips the zeros, so an infinite or NaN input does
     * not reach an output through a weight of 0. */
    CLML_CONV_SPARSE = 3,
} clml_conv_method;

/* Pad so that a side of the result is side / stride, rounded up. An odd total has the extra one
 * after. With stride 1 this is PyTorch's "same". The options' own padding must be 0. */
#define CLML_CONV_SAME UINT64_C(1)

typedef struct clml_conv_options {
    size_t size;
    uint64_t flags; /* CLML_CONV_SAME, or 0. */
    uint32_t stride[2];
    uint32_t dilation[2];
    uint32_t padding_before[2]; /* Zeros above and to the left, */
    uint32_t padding_after[2];  /* and below and to the right. */
    /* It divides C and O. Block g of the outputs sees only block g of the inputs, so groups = C is
     * a depthwise convolution. */
    size_t groups;
    clml_conv_method method;
    clml_conv_activation activation;
    double negative_slope;
} clml_conv_options;

#define CLML_CONV_OPTIONS_INIT                                                           \
    {                                                                                    \
        sizeof(clml_conv_options), 0, {1, 1}, {1, 1}, {0, 0}, {0, 0}, 1, CLML_CONV_AUTO, \
            CLML_CONV_LINEAR, 0.01                                                       \
    }
CLML_API void clml_conv_options_init(clml_conv_options *options, size_t size);

/* activation(bias[o] + the sum of weights[o, c, i, j] * input[n, c, y + i, x + j]), before stride,
 * dilation and padding: the weights are not flipped. They are (O, C / groups, height, width), and
 * the bias is (O,) or NULL. All have one floating-point type, which is also the result's. FLOAT16
 * is summed in FLOAT32.
 *
 * This call does not look at the weights' values, so CLML_CONV_AUTO never skips zeros. */
CLML_API clml_status clml_tensor_conv2d(clml_tensor *input, clml_tensor *weights, clml_tensor *bias,
                                        const clml_conv_options *options, clml_tensor **out,
                                        clml_error *error);

/* A layer for many inputs, of any size: a copy of its weights and bias, and the transformed or
 * pruned forms of them. It is used like a tensor of their engine, which must outlive it. */
typedef struct clml_conv clml_conv;

/* Waits for the weights, to count their zeros. */
CLML_API clml_status clml_conv_create(clml_tensor *weights, clml_tensor *bias,
                                      const clml_conv_options *options, clml_conv **out,
                                      clml_error *error);
CLML_API void clml_conv_destroy(clml_conv *conv);
CLML_API clml_status clml_conv_run(clml_conv *conv, clml_tensor *input, clml_tensor **out,
                                   clml_error *error);

/* ---- Pooling ---- */

/* Round the result's sides up, but let no window start after the input's end. */
#define CLML_POOL_CEIL UINT64_C(1)
/* A mean divides by the elements of the input alone: PyTorch's count_include_pad=False. */
#define CLML_POOL_EXCLUDE_PADDING UINT64_C(2)

typedef struct clml_pool_options {
    size_t size;
    uint64_t flags; /* CLML_POOL_... bits. */
    uint32_t window[2];
    uint32_t stride[2];   /* 0 is the window's side. */
    uint32_t padding[2];  /* At each end, and at most half the window. */
    uint32_t dilation[2]; /* A mean takes only 1. */
} clml_pool_options;

#define CLML_POOL_OPTIONS_INIT                                \
    {                                                         \
        sizeof(clml_pool_options), 0, {2, 2}, {0, 0}, {0, 0}, \
        {                                                     \
            1, 1                                              \
        }                                                     \
    }
CLML_API void clml_pool_options_init(clml_pool_options *options, size_t size);

/* The largest element of each window, or NaN if it has one. Padding is ignored. The input is
 * floating-point, or has integers of up to 32 bits. */
CLML_API clml_status clml_tensor_max_pool2d(clml_tensor *input, const clml_pool_options *options,
                                            clml_tensor **out, clml_error *error);
/* The mean of each window, in which padding counts as zeros. The input is floating-point. */
CLML_API clml_status clml_tensor_avg_pool2d(clml_tensor *input, const clml_pool_options *options,
                                            clml_tensor **out, clml_error *error);

CLML_END_DECLS

#endif
