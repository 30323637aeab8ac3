/* The public calls that predict a single row. */
#include <inttypes.h>
#include <math.h>

#include "core/arena.h"
#include "mlp/model/forward.h"

/* `inputs` must be zeroed. */
static clml_status encode_numbers(const mlp_encoding *encoding, const double *values, float *inputs,
                                  clml_error *error)
{
    for (size_t c = 0; c < encoding->columns.count; c++) {
        const mlp_column *column = column_at(&encoding->columns, c);
        const double value = values[c];
        if (column->date.kind) {
            mlp_encode_date(column, value, inputs);
        } else if (!column->category_count) {
            *inputs = mlp_scale(column, isnan(value) ? column->fill : value);
        } else if (value >= 0 && value < (double)column->category_count && value == floor(value)) {
            inputs[(size_t)value] = 1;
        } else if (value != -1 && !isnan(value)) {
            return FAIL(error, CLML_ERROR_ARGUMENT,
                        "the column \"%s\" takes a category's index below %" PRIu64 ", or -1",
                        strings_get(&encoding->column_names, c), column->category_count);
        }
        inputs += column_width(column);
    }
    return CLML_OK;
}

/* Predicts one row from `cells` or, if that is NULL, from `values`. */
static clml_status predict_one(const clml_mlp_model *model, const char *const *cells,
                               const double *values, size_t count, double *outputs, uint32_t *label,
                               clml_error *error)
{
    if (count != model->encoding.columns.count) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the row has %zu values, but the model %zu columns",
                    count, model->encoding.columns.count);
    }
    g_auto(arena) memory = {0};
    float *inputs = arena_alloc(&memory, model_inputs(model), sizeof *inputs);
    double *scratch = arena_alloc(&memory, mlp_forward_doubles(model, 1), sizeof *scratch);
    TRY(arena_check(&memory, "predicting", error));
    TRY(cells ? mlp_encode_row(&model->encoding, cells, inputs, error)
              : encode_numbers(&model->encoding, values, inputs, error));
    for (size_t i = 0; i < model_inputs(model); i++) {
        scratch[i] = inputs[i];
    }
    mlp_read_answer(model, mlp_forward(model, scratch, 1), outputs, label);
    return CLML_OK;
}

clml_status clml_mlp_model_predict_cells(const clml_mlp_model *model, const char *const *cells,
                                         size_t cell_count, double *outputs, uint32_t *label,
                                         clml_error *error)
{
    REQUIRE(model, error);
    REQUIRE(cells, error);
    return predict_one(model, cells, NULL, cell_count, outputs, label, error);
}

clml_status clml_mlp_model_predict_numbers(const clml_mlp_model *model, const double *values,
                                           size_t value_count, double *outputs, uint32_t *label,
                                           clml_error *error)
{
    REQUIRE(model, error);
    REQUIRE(values, error);
    return predict_one(model, NULL, values, value_count, outputs, label, error);
}
