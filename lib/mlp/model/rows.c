#include "mlp/model/rows.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/parallel.h"
#include "mlp/model/dataset.h"
#include "mlp/model/forward.h"

enum {
    BLOCK_ROWS = 16,
    PRODUCTS_PER_THREAD = 1 << 20, /* Fewer multiplications do not pay for starting a thread. */
};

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
        const mlp_column *a = column_at(&ours->columns, c);
        const mlp_column *b = column_at(&theirs->columns, c);
        is_alike = a->category_count == b->category_count && a->date.kind == b->date.kind &&
                   a->date.waves == b->date.waves && a->date.first == b->date.first &&
                   a->date.last == b->date.last;
    }
    return is_alike ? CLML_OK
                    : FAIL(error, CLML_ERROR_ARGUMENT,
                           "the dataset's columns or categories are not the model's");
}

static bool is_scaled_alike(const mlp_column *ours, const mlp_column *theirs)
{
    return ours->category_count || (ours->mean == theirs->mean && ours->factor == theirs->factor);
}

clml_status mlp_row_job_start(mlp_row_job *job, clml_error *error)
{
    TRY(mlp_check_rows(job->model, job->dataset, job->first, job->count, error));
    const array *columns = &job->model->encoding.columns;
    job->is_rescaled = false;
    for (size_t c = 0; c < columns->count; c++) {
        job->is_rescaled |=
            !is_scaled_alike(column_at(columns, c), column_at(&job->dataset->encoding.columns, c));
    }
    return CLML_OK;
}

void mlp_load_row(const mlp_row_job *job, size_t row, double *inputs)
{
    const size_t width = model_inputs(job->model);
    const float *stored = job->dataset->info.inputs + (job->first + row) * width;
    for (size_t i = 0; i < width; i++) {
        inputs[i] = mlp_saturate(stored[i]);
    }
    const array *columns = &job->model->encoding.columns;
    for (size_t c = 0; job->is_rescaled && c < columns->count; c++) {
        const mlp_column *ours = column_at(columns, c);
        const mlp_column *theirs = column_at(&job->dataset->encoding.columns, c);
        if (!is_scaled_alike(ours, theirs)) {
            *inputs = mlp_scale(ours, mlp_unscale(theirs, *inputs));
        }
        inputs += column_width(ours);
    }
}

void mlp_store_row(const mlp_row_job *job, size_t row, const double *last)
{
    mlp_read_answer(job->model, last,
                    job->outputs ? job->outputs + row * model_outputs(job->model) : NULL,
                    job->labels ? job->labels + row : NULL);
}

void mlp_reference_predict_block(const mlp_row_job *job, size_t first, size_t count,
                                 double *scratch)
{
    for (size_t r = 0; r < count; r++) {
        mlp_load_row(job, first + r, scratch + r * model_inputs(job->model));
    }
    const double *last = mlp_forward(job->model, scratch, count);
    for (size_t r = 0; r < count; r++) {
        mlp_store_row(job, first + r, last + r * model_outputs(job->model));
    }
}

typedef struct block_job {
    const mlp_row_job *rows;
    double *scratch; /* For each thread. */
} block_job;

static void predict_block(size_t block, size_t thread, void *user)
{
    const block_job *job = user;
    const size_t first = block * BLOCK_ROWS;
    mlp_reference_predict_block(job->rows, first, size_min(BLOCK_ROWS, job->rows->count - first),
                                job->scratch +
                                    thread * mlp_forward_doubles(job->rows->model, BLOCK_ROWS));
}

clml_status mlp_reference_predict(const mlp_row_job *job, clml_error *error)
{
    const size_t worthwhile =
        size_min(size_mul(job->count, model_weights(job->model)) / PRODUCTS_PER_THREAD,
                 job->count / BLOCK_ROWS);
    const size_t threads = parallel_threads(worthwhile, job->thread_limit);
    g_autofree double *scratch =
        calloc(mlp_forward_doubles(job->model, threads * BLOCK_ROWS), sizeof *scratch);
    if (!scratch) {
        return FAIL_MEMORY(error, "predicting");
    }
    parallel_for(size_div_up(job->count, BLOCK_ROWS), threads, predict_block,
                 &(block_job){job, scratch});
    return CLML_OK;
}
