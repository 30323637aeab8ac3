/* What the reference and the devices each do for block matching. All arguments are checked, and the
 * results are new tensors in C order that have elements. */
#ifndef TENSOR_BLOCK_MATCH_BACKEND_H
#define TENSOR_BLOCK_MATCH_BACKEND_H

#include <clml/block_match.h>
#include <float.h>
#include <math.h>

#include "tensor/stereo_layout.h"
#include "tensor/tensor.h"

enum {
    TEMPLATE_MAX_CHANNELS = 4
};

/* As in OpenCV, a window is flat if its spread is at most FLAT_SPREAD and at most FLAT_SHARE of its
 * energy. No 8-bit window with two values is. */
#define FLAT_SPREAD 0.5F
#define FLAT_SHARE (10 * FLT_EPSILON)

typedef struct template_job {
    clml_template_method method;
    size_t height; /* Of the template. */
    size_t width;
    size_t channels;
} template_job;

static inline bool template_is_normed(clml_template_method method)
{
    return method % 2 == 1;
}

static inline bool template_is_difference(clml_template_method method)
{
    return method <= CLML_TEMPLATE_SQDIFF_NORMED;
}

static inline bool template_is_centred(clml_template_method method)
{
    return method >= CLML_TEMPLATE_CCOEFF;
}

/* A template with less spread scores 1 everywhere. Only one method has this rule. */
static inline double template_flat_spread(const template_job *job)
{
    return job->method == CLML_TEMPLATE_CCOEFF_NORMED
               ? DBL_EPSILON * (double)(job->height * job->width)
               : -INFINITY;
}

typedef struct block_match_backend {
    clml_status (*match_template)(const template_job *job, clml_tensor *image, clml_tensor *pattern,
                                  clml_tensor *scores, clml_error *error);
    clml_status (*stereo)(const stereo_job *job, clml_tensor *left, clml_tensor *right,
                          clml_tensor *result, clml_error *error);
    clml_status (*motion)(const clml_motion_options *options, clml_tensor *before,
                          clml_tensor *after, clml_tensor *shifts, clml_tensor *costs,
                          clml_error *error);
} block_match_backend;

extern const block_match_backend BLOCK_MATCH_REFERENCE;

clml_status device_match_template(const template_job *job, clml_tensor *image, clml_tensor *pattern,
                                  clml_tensor *scores, clml_error *error);
clml_status device_stereo(const stereo_job *job, clml_tensor *left, clml_tensor *right,
                          clml_tensor *result, clml_error *error);
clml_status device_motion(const clml_motion_options *options, clml_tensor *before,
                          clml_tensor *after, clml_tensor *shifts, clml_tensor *costs,
                          clml_error *error);

#endif
