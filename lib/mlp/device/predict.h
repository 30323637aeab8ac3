/* Prediction on a context's OpenCL devices. */
#ifndef MLP_DEVICE_PREDICT_H
#define MLP_DEVICE_PREDICT_H

#include <clml/context.h>

#include "mlp/model/rows.h"

typedef struct mlp_device_predictor mlp_device_predictor;

/* Whether some inputs could make a unit's sum too large for a float. A device cannot take such a
 * network. */
bool mlp_may_overflow_floats(const clml_mlp_model *model);

/* `*out`, unless NULL, must be destroyed even on failure. */
clml_status mlp_device_predictor_create(clml_context *context, const clml_mlp_model *model,
                                        mlp_device_predictor **out, clml_error *error);
void mlp_device_predictor_destroy(mlp_device_predictor *predictor);

clml_status mlp_device_predict(mlp_device_predictor *predictor, const mlp_row_job *rows,
                               clml_error *error);

#endif
