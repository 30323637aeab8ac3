/* Checking a model before it is written, and after it is read. */
#ifndef MLP_MODEL_VALIDATE_H
#define MLP_MODEL_VALIDATE_H

#include "mlp/model/model.h"

/* Checks the layer widths, from which the arrays' lengths follow. */
clml_status mlp_validate_widths(const clml_mlp_model *model, clml_error *error);
/* Checks the rest, once the arrays have those lengths. Both fail with CLML_ERROR_MALFORMED. */
clml_status mlp_validate_model(const clml_mlp_model *model, clml_error *error);
/* Before writing: a weight that is not finite is CLML_ERROR_DIVERGED. */
clml_status mlp_refuse_diverged(const clml_mlp_model *model, bool with_checkpoint,
                                clml_error *error);

#endif
