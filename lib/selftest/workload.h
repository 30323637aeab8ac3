/* Synthetic work for each module, on which the self-test checks a device and the tuner times it. */
#ifndef SELFTEST_WORKLOAD_H
#define SELFTEST_WORKLOAD_H

#include "core/error.h"
#include "selftest/generate.h"

typedef struct workload workload;
typedef struct tensor_operands tensor_operands;

typedef enum tensor_family {
    TENSOR_ARRAYS,
    TENSOR_PRODUCTS,
    TENSOR_WINDOWS,
} tensor_family;

/* A workload's data, which serves any context. Each module fills its own fields. */
typedef struct workload_input {
    const workload *work;
    size_t size;
    clml_image image;
    clml_cascade *cascade;
    uint8_t *descriptors;
    clml_point_pair *points;
    clml_corpus *corpus;
    clml_dataset *dataset;
} workload_input;

/* A workload's handles on one context. */
typedef struct workload_handles {
    const workload_input *input;
    clml_context *context; /* For a workload that makes handles as it runs. */
    clml_face_detector *detector;
    clml_sift *sift;
    clml_matcher *matcher;
    clml_descriptors *sets[2];
    clml_lda_trainer *lda;
    clml_mlp_trainer *mlp;
    tensor_operands *tensors;
} workload_handles;

/* Clear the input and the handles even after a failure. */
void workload_clear_input(workload_input *input);
void workload_clear_handles(workload_handles *handles);

typedef struct workload_ops {
    const char *module;
    /* Fills an input that has its `work` and `size`, and handles that have their `input`. */
    clml_status (*generate)(workload_input *input, clml_error *error);
    clml_status (*open)(workload_handles *handles, clml_context *context, clml_error *error);
    /* Does the work once more, and appends the result to `answer` unless that is NULL. */
    clml_status (*run)(workload_handles *handles, GByteArray *answer, clml_error *error);
    /* Gives CLML_ERROR_DEVICE if the answers of two first runs differ by more than devices may. */
    clml_status (*compare)(const GByteArray *got, const GByteArray *expected, clml_error *error);
} workload_ops;

extern const workload_ops FACE_OPS, FACE_NETWORK_OPS, FACE_BOOST_OPS, SIFT_OPS, MATCH_OPS,
    VERIFY_OPS, LDA_OPS, LDA_INFER_OPS, MLP_OPS, TENSOR_OPS;

struct workload {
    const char *name; /* MODULE/VARIANT. NULL ends a list. */
    const workload_ops *ops;
    size_t size;      /* In pixels, descriptors, matches, tokens or rows. */
    size_t full_size; /* The tuner's size on the fastest devices. */
    union {
        struct {
            cascade_shape cascade; /* With no stages, the built-in cascade. */
            double scale_factor;
            uint32_t min_neighbors;
        } face;
        bool cross_check;
        struct {
            uint32_t topics;
            uint32_t first_sweeps; /* Run on opening, since they are unlike later ones. */
            uint32_t optimize_interval;
        } lda;
        struct {
            uint32_t inputs;
            uint32_t hidden[2]; /* The second may be 0. */
            uint32_t outputs;
            uint32_t epochs; /* In a run; at least 3. */
            bool is_regression;
            bool predicts; /* Its answer includes a check of the predictor. */
        } mlp;
        tensor_family tensor;
    };
};

/* Small workloads that reach each module's different kernels, and typical ones for timing. */
extern const workload WORKLOAD_CHECKS[];
extern const workload WORKLOAD_TIMED[];

/* Opens the handles, and appends the answer of their first run. */
clml_status workload_start(workload_handles *handles, clml_context *context, GByteArray *answer,
                           clml_error *error);

/* Fails unless the context gives the C reference's answer, and the same bytes a second time. */
clml_status workload_check(const workload *work, clml_context *context, clml_error *error);

/* Another context on the device, with the cache and the memory limit of `options`. It logs nothing,
 * and has no schedule but `schedule`. */
clml_status workload_open_context(const clml_device_info *device,
                                  const clml_context_options *options, const char *schedule,
                                  clml_context **out, clml_error *error);

/* ---- For the ops ---- */

/* Accepts NULL. */
void workload_clear_tensors(tensor_operands *in);

/* A `generate` that tiles the built-in photo. */
clml_status workload_generate_image(workload_input *input, clml_error *error);

/* A `compare` for arrays that must be identical. `noun` is such as "box", and the text from
 * `describe` is freed with g_free. */
clml_status workload_compare_exactly(const GByteArray *got, const GByteArray *expected,
                                     size_t item_bytes, const char *noun,
                                     char *(*describe)(const void *item), clml_error *error);

#endif
