/* The confusion matrix of a model's predictions, kept as the cells that are not 0. */
#ifndef MLP_MODEL_CONFUSION_H
#define MLP_MODEL_CONFUSION_H

#include "mlp/predictor.h"

/* Collective. Sets a classifier's scores, except `confusion` and `skipped_rows`. */
clml_status confusion_count(mlp_predictions *predictions, const clml_ranks *ranks,
                            clml_mlp_scores *scores, clml_error *error);

#endif
