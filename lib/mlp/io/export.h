/* What the exporters share. */
#ifndef MLP_IO_EXPORT_H
#define MLP_IO_EXPORT_H

#include <clml/output.h>

#include "core/arena.h"
#include "mlp/model/model.h"

#define MLP_FLOAT_FORMAT "%.8e" /* A float reads back exactly. */

/* A network with the model's scaling folded into its weights. It takes (input - centre) * unit, and
 * gives logits, or targets in their original units.
 *
 * If a column's mean is many times its spread, as a year's is, folding the mean into a float bias
 * would lose the column's precision. Subtracting a float centre and multiplying by a power of two
 * are almost exact, and leave only a small remainder to fold. */
typedef struct folded_network {
    float *centres; /* For each input. */
    float *units;
    float *weights; /* Laid out as the model's. */
} folded_network;

/* Unless `is_centred`, every centre is 0 and every unit 1. `memory` owns the arrays. */
clml_status mlp_fold_scaling(const clml_mlp_model *model, bool is_centred, arena *memory,
                             folded_network *out, clml_error *error);

#define FAIL_FLOAT_RANGE(error)         \
    FAIL(error, CLML_ERROR_UNSUPPORTED, \
         "the model's scaling is past the range of this format's floats; export it as C")

clml_status mlp_export_onnx(const clml_mlp_model *model, const char *name, clml_bytes **out,
                            clml_error *error);
clml_status mlp_export_fann(const clml_mlp_model *model, clml_output *text, clml_error *error);
void mlp_export_c(const clml_mlp_model *model, const char *name, clml_output *text);

/* Writes a name in double quotes, with quotes, backslashes and control characters escaped as in C.
 * `for_c` also escapes trigraphs and all that is not ASCII. */
void mlp_put_quoted(clml_output *text, const char *name, bool for_c);

#endif
