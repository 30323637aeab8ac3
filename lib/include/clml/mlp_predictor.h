/* Predicting many rows on a context's devices, or on its reference within its limit on threads.
 *
 * The reference gives exactly what the calls of <clml/mlp_model.h> give. A device computes in
 * floats where they use doubles, so its outputs differ by rounding; docs/mlp.md says how much. A
 * row's result never depends on the other rows of a call, on the threads or on the free memory. */
#ifndef CLML_MLP_PREDICTOR_H
#define CLML_MLP_PREDICTOR_H

#include <clml/context.h>
#include <clml/mlp_model.h>

CLML_BEGIN_DECLS

/* The context and the model must outlive it. One thread at a time. */
typedef struct clml_mlp_predictor clml_mlp_predictor;

/* Compiles the kernels and uploads the weights. Of unlike devices it takes only the fastest, since
 * they round differently. It is not collective. */
CLML_API clml_status clml_mlp_predictor_create(clml_context *context, const clml_mlp_model *model,
                                               clml_mlp_predictor **out, clml_error *error);
CLML_API void clml_mlp_predictor_destroy(clml_mlp_predictor *predictor);

/* As clml_mlp_model_predict_rows: `outputs` gets a row of values for each of the `count` rows from
 * `first` on, and `labels` a class for each. Either may be NULL. */
CLML_API clml_status clml_mlp_predict(clml_mlp_predictor *predictor, const clml_dataset *dataset,
                                      size_t first, size_t count, double *outputs, uint32_t *labels,
                                      clml_error *error);

/* As clml_mlp_model_score_sparse, and so collective unless `ranks` is NULL. */
CLML_API clml_status clml_mlp_score(clml_mlp_predictor *predictor, const clml_dataset *dataset,
                                    size_t first, size_t count, const clml_ranks *ranks,
                                    clml_mlp_scores **out, clml_error *error);

CLML_END_DECLS

#endif
