/* Folding a model's scaling into its first and last layers. */
#include <float.h>
#include <math.h>

#include "mlp/io/export.h"
#include "mlp/model/forward.h"

static bool narrow(double value, float *out)
{
    const bool fits = fabs(value) <= FLT_MAX;
    *out = fits ? (float)value : 0;
    return fits;
}

static bool fold_inputs(const clml_mlp_model *model, bool is_centred, double *weights,
                        folded_network *out)
{
    const size_t width = model->info.widths[1];
    double *biases = weights + model_inputs(model) * width;
    for (size_t i = 0; i < model_inputs(model); i++) {
        out->units[i] = 1;
    }
    size_t next = 0;
    for (size_t c = 0; c < model->encoding.columns.count; c++) {
        const mlp_column *column = column_at(&model->encoding.columns, c);
        const size_t i = next;
        next += column_width(column);
        if (!column_is_number(column)) {
            continue;
        }
        if (is_centred &&
            !(narrow(column->mean, &out->centres[i]) &&
              narrow(ldexp(1, ilogb(column->factor)), &out->units[i]) && isnormal(out->units[i]))) {
            return false;
        }
        for (size_t j = 0; j < width; j++) {
            const double weight = weights[i * width + j] * column->factor;
            biases[j] -= weight * (column->mean - out->centres[i]);
            weights[i * width + j] = weight / out->units[i];
        }
    }
    return true;
}

static void fold_targets(const clml_mlp_model *model, double *weights)
{
    const size_t width = model_outputs(model);
    const size_t inputs = model->info.widths[model->info.layer_count - 1];
    double *biases = weights + model_weights(model) - width;
    double *layer = biases - inputs * width;
    for (size_t j = 0; j < model->encoding.targets.count; j++) {
        const mlp_column *target = column_at(&model->encoding.targets, j);
        for (size_t i = 0; i < inputs; i++) {
            layer[i * width + j] /= target->factor;
        }
        biases[j] = mlp_unscale(target, biases[j]);
    }
}

/* Only centring can fail. */
static bool fold(const clml_mlp_model *model, bool is_centred, double *weights, folded_network *out)
{
    const size_t count = model_weights(model);
    for (size_t i = 0; i < count; i++) {
        weights[i] = model->weights[i];
    }
    const bool fits = fold_inputs(model, is_centred, weights, out);
    fold_targets(model, weights);
    return fits;
}

clml_status mlp_fold_scaling(const clml_mlp_model *model, bool is_centred, arena *memory,
                             folded_network *out, clml_error *error)
{
    const size_t count = model_weights(model);
    out->centres = arena_alloc(memory, model_inputs(model), sizeof *out->centres);
    out->units = arena_alloc(memory, model_inputs(model), sizeof *out->units);
    out->weights = arena_alloc(memory, count, sizeof *out->weights);
    g_auto(arena) scratch = {0};
    double *exact = arena_alloc(&scratch, count, sizeof *exact);
    TRY(arena_check(memory, "the export", error));
    TRY(arena_check(&scratch, "the export", error));
    bool fits = fold(model, is_centred, exact, out);
    for (size_t i = 0; fits && i < count; i++) {
        fits = narrow(exact[i], &out->weights[i]);
    }
    return fits ? CLML_OK : FAIL_FLOAT_RANGE(error);
}

clml_status clml_mlp_model_get_weights(const clml_mlp_model *model, double *weights, size_t count,
                                       clml_error *error)
{
    REQUIRE(model, error);
    REQUIRE(weights, error);
    if (model->info.is_imported) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED,
                    "the weights of a FANN network mean nothing without its neurons' functions");
    }
    if (count != model_weights(model)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the model has %zu weights, not %zu",
                    model_weights(model), count);
    }
    g_auto(arena) memory = {0};
    folded_network plain = {
        .centres = arena_alloc(&memory, model_inputs(model), sizeof *plain.centres),
        .units = arena_alloc(&memory, model_inputs(model), sizeof *plain.units),
    };
    TRY(arena_check(&memory, "the weights", error));
    fold(model, false, weights, &plain);
    return CLML_OK;
}
