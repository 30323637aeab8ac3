/* What the exporters share. */
#ifndef MLP_IO_EXPORT_H
#define MLP_IO_EXPORT_H

#include "mlp/model/model.h"

/* A network that takes (input - centre) * unit and gives logits, or targets in original units.
 *
 * Floats lose a column such as a year, whose mean is many times its spread, if that mean is folded
 * into a bias. Subtracting a centre that is itself a float and multiplying by a power of two lose
 * next to nothing, and leave only a small remainder to fold. */
typedef struct folded_network {
    float *centres; /* For each input. */
    float *units;
    float *weights; /* Laid out as the model's. */
} folded_network;

/* Unless `is_centred`, every centre is 0 and every unit 1. `out` needs freeing even on failure. */
clml_status mlp_fold_scaling(const clml_mlp_model *model, bool is_centred, folded_network *out,
                             clml_error *error);
void mlp_folded_free(folded_network *network);

#define FAIL_FLOAT_RANGE(error)         \
    FAIL(error, CLML_ERROR_UNSUPPORTED, \
         "the model's scaling is past the range of this format's floats; export it as C")

clml_status mlp_export_onnx(const clml_mlp_model *model, const char *name, clml_bytes **out,
                            clml_error *error);
clml_status mlp_export_fann(const clml_mlp_model *model, clml_bytes **out, clml_error *error);
clml_status mlp_export_c(const clml_mlp_model *model, const char *name, clml_bytes **out,
                         clml_error *error);

#endif
