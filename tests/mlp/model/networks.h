/* Networks with random weights over awkward columns, and rows for them. */
#ifndef TESTS_MLP_MODEL_NETWORKS_H
#define TESTS_MLP_MODEL_NETWORKS_H

#include "mlp/model/model.h"
#include "support/support.h"

/* The columns are a length, an island with three categories, and a year. */
enum {
    NETWORK_COLUMNS = 3,
    NETWORK_INPUTS = 5,
    NETWORK_OUTPUTS = 3,
    NETWORK_ROWS = 40,
    NETWORK_KINDS = 16,
};

#define AWKWARD_NAME "Tørg\"er\\sen */ ?\?/ @ %s\n1"

clml_mlp_model *network_make(clml_task task, clml_activation activation, uint32_t layers);
/* Each task and activation, with and without hidden layers and a year that is far from 0. */
clml_mlp_model *network_of_kind(size_t kind);

typedef struct network_rows {
    double values[NETWORK_ROWS][NETWORK_COLUMNS];
    float inputs[NETWORK_ROWS][NETWORK_INPUTS]; /* Unscaled, as ONNX and FANN take them. */
    double outputs[NETWORK_ROWS][NETWORK_OUTPUTS];
} network_rows;

network_rows network_make_rows(const clml_mlp_model *model);
/* To 1e-5, of a target's deviation in a regression. */
void network_expect_near(const clml_mlp_model *model, const double *got, const double *expected);
/* The same for all rows, given as text. Returns where they end. */
const char *network_expect_printed(const clml_mlp_model *model, const network_rows *rows,
                                   const char *text);

/* Writes a file in the test's folder, and returns its path. */
const char *network_export(const clml_mlp_model *model, clml_mlp_format format, const char *name,
                           const char *file);

#endif
