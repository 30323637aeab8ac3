/* Predicting a dataset's rows, in blocks that are dealt to threads. */
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/parallel.h"
#include "mlp/model/dataset.h"
#include "mlp/model/forward.h"

enum {
    BLOCK_ROWS = 16,
    PRODUCTS_PER_THREAD = 1 << 20, /* Fewer do not pay for starting one. */
};

typedef struct row_job {
    const clml_mlp_model *model;
    const clml_dataset *dataset;
    size_t first;
    size_t count;
    double *outputs;
    uint32_t *labels;
    atomic_size_t dealt;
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

/* A thread without memory leaves its rows to the others. */
static void predict_blocks(size_t worker, size_t thread, void *argument)
{
    (void)thread;
    (void)worker;
    row_job *job = argument;
    const clml_mlp_model *model = job->model;
    double *room =
        atomic_load(&job->dealt) < job->count ? mlp_forward_room(model, BLOCK_ROWS) : NULL;
    while (room) {
        const size_t start = atomic_fetch_add(&job->dealt, BLOCK_ROWS);
        if (start >= job->count) {
            break;
        }
        const size_t rows = size_min(BLOCK_ROWS, job->count - start);
        for (size_t r = 0; r < rows; r++) {
            load_row(job, job->first + start + r, room + r * model_inputs(model));
        }
        mlp_forward(model, room, rows,
                    job->outputs ? job->outputs + start * model_outputs(model) : NULL,
                    job->labels ? job->labels + start : NULL);
    }
    free(room);
}

clml_status clml_mlp_model_predict_rows(const clml_mlp_model *model, const clml_dataset *dataset,
                                        size_t first, size_t count, double *outputs,
                                        uint32_t *labels, clml_error *error)
{
    REQUIRE(model, error);
    REQUIRE(dataset, error);
    TRY(mlp_check_rows(model, dataset, first, count, error));
    row_job job = {model, dataset, first, count, outputs, labels, 0};
    const size_t worthwhile =
        size_min(size_mul(count, model_weights(model)) / PRODUCTS_PER_THREAD, count / BLOCK_ROWS);
    parallel_for(size_max(worthwhile, 1), 0, predict_blocks, &job);
    return atomic_load(&job.dealt) >= count ? CLML_OK : FAIL_MEMORY(error, "predicting");
}
