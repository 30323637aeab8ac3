/* FANN's networks: their neurons, and reading their files. */
#ifndef MLP_MODEL_FANN_H
#define MLP_MODEL_FANN_H

#include "mlp/model/model.h"

double mlp_fann_activate(mlp_neuron neuron, double sum);

/* Whether decoded text starts as FANN's networks do. */
bool mlp_is_fann(const char *text);
/* Fills a zeroed model, which the caller destroys even if this fails. */
clml_status mlp_fann_read(const char *text, clml_mlp_model *model, clml_error *error);

#endif
