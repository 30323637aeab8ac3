/* Predicting one row, from text or from numbers. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "mlp/model/forward.h"

/* `inputs` start as 0. */
static clml_status encode_numbers(const mlp_encoding *encoding, const double *values, float *inputs,
                                  clml_error *error)
{
    for (size_t c = 0; c < encoding->columns.count; c++) {
        const mlp_column *column = column_at(&encoding->columns, c);
        const double value = values[c];
        if (!column->category_count) {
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

/* From `cells` or, if that is NULL, from `values`. */
static clml_status predict(const clml_mlp_model *model, const char *const *cells,
                           const double *values, size_t count, double *outputs, uint32_t *label,
                           clml_error *error)
{
    if (count != model->encoding.columns.count) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the row has %zu values, but the model %zu columns",
                    count, model->encoding.columns.count);
    }
    float *inputs = calloc(model_inputs(model), sizeof *inputs);
    double *room = mlp_forward_room(model, 1);
    clml_status status = inputs && room ? CLML_OK : FAIL_MEMORY(error, "predicting");
    if (status == CLML_OK) {
        status = cells ? mlp_encode_row(&model->encoding, cells, inputs, NULL, error)
                       : encode_numbers(&model->encoding, values, inputs, error);
    }
    if (status == CLML_OK) {
        for (size_t i = 0; i < model_inputs(model); i++) {
            room[i] = inputs[i];
        }
        mlp_forward(model, room, 1, outputs, label);
    }
    free(inputs);
    free(room);
    return status;
}

clml_status clml_mlp_model_predict_cells(const clml_mlp_model *model, const char *const *cells,
                                         size_t cell_count, double *outputs, uint32_t *label,
                                         clml_error *error)
{
    REQUIRE(model, error);
    REQUIRE(cells, error);
    return predict(model, cells, NULL, cell_count, outputs, label, error);
}

clml_status clml_mlp_model_predict_numbers(const clml_mlp_model *model, const double *values,
                                           size_t value_count, double *outputs, uint32_t *label,
                                           clml_error *error)
{
    REQUIRE(model, error);
    REQUIRE(values, error);
    return predict(model, NULL, values, value_count, outputs, label, error);
}
