/* The methods of convolution on a device. Each `_seconds` estimates one's time, for the choice. */
#ifndef TENSOR_CONV_DEVICE_H
#define TENSOR_CONV_DEVICE_H

#include "tensor/conv/backend.h"
#include "tensor/ranged/ranged.h"

/* How fast the methods run on a kind of device. A CPU's figures are fitted to times on PoCL, and a
 * GPU's to those on an H100. */
typedef struct conv_rates {
    double direct; /* Parts of the peak rate of arithmetic, */
    double product;
    double streams; /* and of the bandwidth, for Winograd's 36 planes. */
    double dilated; /* What its pixels cost with dilation, over those that are adjacent. */
    /* What pruned weights cost an output, in multiply-adds at the peak rate: for a weight, for the
     * start of a list of them, and for an element of a strip. */
    double entry;
    double list;
    double copy;
} conv_rates;

const conv_rates *conv_rates_of(const window_job *job);
/* The size of the input and the result. */
double conv_bytes(const window_job *job);

/* Gives a description `bias` and `negative_slope`; `channel` is the output channel. */
void conv_add_epilogue(const clml_conv *conv, clml_index channel, clml_inner_product *product);
/* `source`, after the definitions that kernels/tensor/conv_activation.cl needs. For g_free. */
char *conv_hook_functions(const clml_conv *conv, const unsigned char *source);

double winograd_seconds(clml_conv *conv, const window_job *job);
clml_status winograd_convolve(clml_conv *conv, const window_job *job, clml_tensor **out,
                              clml_error *error);

/* Sets conv->pruned if the options ask for that, or if enough weights are 0. */
clml_status sparse_conv_prune(clml_conv *conv, clml_error *error);
double sparse_conv_seconds(const clml_conv *conv, const window_job *job);
/* CLML_ERROR_MEMORY and CLML_ERROR_LIMIT say that the job needs another method. */
clml_status sparse_conv_convolve(clml_conv *conv, const window_job *job, clml_tensor **out,
                                 clml_error *error);

#endif
