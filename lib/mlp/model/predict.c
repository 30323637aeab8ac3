/* The public calls that predict: a dataset's rows on several threads, or a single row. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/arena.h"
#include "core/parallel.h"
#include "mlp/model/dataset.h"
#include "mlp/model/forward.h"

enum {
    BLOCK_ROWS = 16,
    PRODUCTS_PER_THREAD = 1 << 20, /* Fewer multiplications do not pay for starting a thread. */
};

typedef struct row_job {
    const clml_mlp_model *model;
    const clml_dataset *dataset;
    size_t first;
    size_t count;
    double *outputs;
    uint32_t *labels;
    double *scratch; /* For each thread. */
} row_job;

static bool same_strings(const string_list *a, const string_list *b)
{
    return a->text.count == b->text.count &&
           (a->text.count == 0 || memcmp(a->text.items, b->text.items, a->text.count) == 0);
}

clml_status mlp_check_rows(const clml_mlp_model *model, const clml_dataset *dataset, size_t first,
                           size_t count, clml_error *error)
{
    if (size_add(first, count) > dataset->info.row_count) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%zu rows from row %zu are asked for, out of %zu",
                    count, first, dataset->info.row_count);
    }
    if (dataset->info.input_count != model_inputs(model)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the dataset has %zu inputs, but the model %zu",
                    dataset->info.input_count, model_inputs(model));
    }
    const mlp_encoding *ours = &model->encoding;
    const mlp_encoding *theirs = &dataset->encoding;
    bool is_alike = same_strings(&ours->column_names, &theirs->column_names) &&
                    same_strings(&ours->categories, &theirs->categories);
    for (size_t c = 0; is_alike && c < ours->columns.count; c++) {
        is_alike = column_at(&ours->columns, c)->category_count ==
                   column_at(&theirs->columns, c)->category_count;
    }
    return is_alike ? CLML_OK
                    : FAIL(error, CLML_ERROR_ARGUMENT,
                           "the dataset's columns or categories are not the model's");
}

/* A dataset that was made without the model has a scaling of its own, which is undone. */
static void load_row(const row_job *job, size_t row, double *inputs)
{
    const size_t width = model_inputs(job->model);
    for (size_t i = 0; i < width; i++) {
        inputs[i] = mlp_saturate(job->dataset->info.inputs[row * width + i]);
    }
    const array *columns = &job->model->encoding.columns;
    for (size_t c = 0; c < columns->count; c++) {
        const mlp_column *ours = column_at(columns, c);
        const mlp_column *theirs = column_at(&job->dataset->encoding.columns, c);
        if (!ours->category_count &&
            (ours->mean != theirs->mean || ours->factor != theirs->factor)) {
            *inputs = mlp_scale(ours, mlp_unscale(theirs, *inputs));
        }
        inputs += column_width(ours);
    }
}

static void predict_block(size_t block, size_t thread, void *user)
{
    const row_job *job = user;
    const clml_mlp_model *model = job->model;
    double *scratch = job->scratch + thread * mlp_forward_doubles(model, BLOCK_ROWS);
    const size_t start = block * BLOCK_ROWS;
    const size_t rows = size_min(BLOCK_ROWS, job->count - start);
    for (size_t r = 0; r < rows; r++) {
        load_row(job, job->first + start + r, scratch + r * model_inputs(model));
    }
    mlp_forward(model, scratch, rows,
                job->outputs ? job->outputs + start * model_outputs(model) : NULL,
                job->labels ? job->labels + start : NULL);
}

clml_status clml_mlp_model_predict_rows(const clml_mlp_model *model, const clml_dataset *dataset,
                                        size_t first, size_t count, double *outputs,
                                        uint32_t *labels, clml_error *error)
{
    REQUIRE(model, error);
    REQUIRE(dataset, error);
    TRY(mlp_check_rows(model, dataset, first, count, error));
    const size_t worthwhile =
        size_min(size_mul(count, model_weights(model)) / PRODUCTS_PER_THREAD, count / BLOCK_ROWS);
    const size_t threads = parallel_threads(size_max(worthwhile, 1), 0);
    g_autofree double *scratch =
        calloc(mlp_forward_doubles(model, threads * BLOCK_ROWS), sizeof *scratch);
    if (!scratch) {
        return FAIL_MEMORY(error, "predicting");
    }
    row_job job = {model, dataset, first, count, outputs, labels, scratch};
    parallel_for(size_div_up(count, BLOCK_ROWS), threads, predict_block, &job);
    return CLML_OK;
}

/* `inputs` must be zeroed. */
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
    mlp_forward(model, scratch, 1, outputs, label);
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
