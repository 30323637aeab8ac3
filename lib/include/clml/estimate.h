/* Estimates of work, from which the device "auto" decides whether starting OpenCL pays off:
 *
 *     clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
 *     clml_face_estimate(&options.job, cascade, image.width, image.height, NULL, &error);
 *     clml_context_create(&options, &context, &error);
 *
 * Each call adds one piece of work to `job`, which a failure leaves as it was. Estimates are rough,
 * and depend on the arguments and the library's version alone. Options may be NULL. */
#ifndef CLML_ESTIMATE_H
#define CLML_ESTIMATE_H

#include <clml/face.h>
#include <clml/lda.h>
#include <clml/lda_apply.h>
#include <clml/mlp.h>
#include <clml/sift.h>

CLML_BEGIN_DECLS

/* Searching one image. A NULL cascade is the built-in one, which this call then has to read. */
CLML_API clml_status clml_face_estimate(clml_job *job, const clml_cascade *cascade, uint32_t width,
                                        uint32_t height, const clml_face_options *options,
                                        clml_error *error);

/* The same with a network. */
CLML_API clml_status clml_face_network_estimate(clml_job *job, uint32_t width, uint32_t height,
                                                const clml_face_options *options,
                                                clml_error *error);

/* Extracting one image's features. */
CLML_API clml_status clml_sift_estimate(clml_job *job, uint32_t width, uint32_t height,
                                        const clml_sift_options *options, clml_error *error);

/* Comparing so many pairs of descriptors: for two sets, the product of their counts. */
CLML_API clml_status clml_match_estimate(clml_job *job, uint64_t pairs, clml_error *error);

CLML_API clml_status clml_lda_estimate(clml_job *job, const clml_corpus *corpus, uint32_t topics,
                                       uint64_t sweeps, clml_error *error);

/* Inferring the topic proportions of a whole corpus. Its perplexity takes half as long. */
CLML_API clml_status clml_lda_infer_estimate(clml_job *job, const clml_lda_model *model,
                                             const clml_corpus *corpus,
                                             const clml_lda_infer_options *options,
                                             clml_error *error);

/* Training for all of `epochs`, whatever the patience. To resume on
 * the same device, give the epochs of the whole run again. */
CLML_API clml_status clml_mlp_estimate(clml_job *job, const clml_dataset *dataset,
                                       const clml_mlp_options *options, uint64_t epochs,
                                       clml_error *error);

/* Predicting or scoring so many rows. */
CLML_API clml_status clml_mlp_predict_estimate(clml_job *job, const clml_mlp_model *model,
                                               uint64_t rows, clml_error *error);

typedef enum clml_tensor_work {
    CLML_WORK_PRODUCTS = 0,  /* Weighted sums: a general filter, a convolution, a matrix product. */
    CLML_WORK_SEPARABLE = 1, /* Separable, Gaussian and box filters. */
    CLML_WORK_MEDIAN = 2,
    CLML_WORK_BILATERAL = 3,
    CLML_WORK_MORPHOLOGY = 4,
    CLML_WORK_TEMPLATE = 5, /* The elements are the scores times the channels. */
    CLML_WORK_STEREO = 6, /* They are a picture's pixels, and the window is the disparities by 1. */
    CLML_WORK_MOTION = 7, /* The same, and the window is the shifts that are tried. */
} clml_tensor_work;

/* Computing so many elements, each from a window of this size. */
CLML_API clml_status clml_tensor_estimate(clml_job *job, clml_tensor_work kind, uint64_t elements,
                                          uint64_t width, uint64_t height, clml_error *error);

CLML_END_DECLS

#endif
