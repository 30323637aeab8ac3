/* What must hold of a model before it is written or, once read, used. */
#ifndef MLP_MODEL_VALIDATE_H
#define MLP_MODEL_VALIDATE_H

#include "mlp/model/model.h"

/* The layers alone, which give the arrays' lengths. */
clml_status mlp_validate_widths(const clml_mlp_model *model, clml_error *error);
/* All else, in a model whose arrays have the right lengths. A fault is CLML_ERROR_MALFORMED. */
clml_status mlp_validate_model(const clml_mlp_model *model, clml_error *error);
/* Before writing: a weight that is not finite is CLML_ERROR_DIVERGED. */
clml_status mlp_refuse_diverged(const clml_mlp_model *model, bool with_checkpoint,
                                clml_error *error);

#endif
