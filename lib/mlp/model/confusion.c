#include "mlp/model/confusion.h"

#include <stdlib.h>

#include "core/arena.h"
#include "core/parallel.h"
#include "core/ranks.h"
#include "mlp/model/dataset.h"
#include "mlp/model/model.h"
#include "text/word_table.h"

static const char PURPOSE[] = "the scores";

enum {
    BLOCK_ROWS = 1 << 15
};

/* Start it as {0}. */
typedef struct sparse_matrix {
    array cells;        /* clml_mlp_cell */
    word_table indices; /* Maps the bytes of a cell's two classes to its index. */
} sparse_matrix;

static clml_status add_cell(sparse_matrix *sum, clml_mlp_cell cell, clml_error *error)
{
    const text_span key = {(const char *)&cell, (const char *)&cell.rows};
    const uint32_t index = word_table_find(&sum->indices, key);
    if (index < sum->cells.count) {
        ((clml_mlp_cell *)sum->cells.items)[index].rows += cell.rows;
        return CLML_OK;
    }
    return word_table_add(&sum->indices, key, (uint32_t)sum->cells.count, NULL) == CLML_OK &&
                   array_add(&sum->cells, &cell, 1, sizeof cell)
               ? CLML_OK
               : FAIL_MEMORY(error, PURPOSE);
}

typedef struct count_job {
    size_t classes;
    size_t rows;
    const uint32_t *actual;
    const uint32_t *predicted;
    sparse_matrix *sums; /* For each thread. */
} count_job;

/* All classes that the model lacks are counted as one extra class, after its own. */
static clml_status count_block(size_t block, size_t thread, void *user, clml_error *error)
{
    const count_job *job = user;
    for (size_t r = block * BLOCK_ROWS; r < size_min((block + 1) * BLOCK_ROWS, job->rows); r++) {
        if (job->actual[r] != CLML_LABEL_MISSING) {
            const uint32_t actual = (uint32_t)size_min(job->actual[r], job->classes);
            TRY(add_cell(&job->sums[thread], (clml_mlp_cell){actual, job->predicted[r], 1}, error));
        }
    }
    return CLML_OK;
}

static clml_status add_cells(sparse_matrix *sum, const clml_mlp_cell *cells, size_t count,
                             clml_error *error)
{
    for (size_t i = 0; i < count; i++) {
        TRY(add_cell(sum, cells[i], error));
    }
    return CLML_OK;
}

static clml_status count_batch(const mlp_predictions *predictions, sparse_matrix *sum,
                               clml_error *error)
{
    const mlp_span batch = predictions->batch;
    const size_t blocks = size_div_up(batch.count, BLOCK_ROWS);
    const size_t threads = parallel_threads(blocks, predictions->predictor->thread_limit);
    g_auto(arena) memory = {0};
    sparse_matrix *sums = arena_alloc(&memory, threads, sizeof *sums);
    TRY(arena_check(&memory, PURPOSE, error));
    count_job job = {model_outputs(predictions->predictor->model), batch.count,
                     predictions->dataset->info.labels + batch.first, predictions->labels, sums};
    clml_status status = parallel_try(blocks, threads, count_block, &job, error);
    for (size_t i = 0; i < threads; i++) {
        if (status == CLML_OK) {
            status = add_cells(sum, sums[i].cells.items, sums[i].cells.count, error);
        }
        array_free(&sums[i].cells);
        word_table_free(&sums[i].indices);
    }
    return status;
}

static clml_status count_rows(mlp_predictions *predictions, sparse_matrix *sum, clml_error *error)
{
    for (size_t done = 0; done < predictions->rows.count; done += predictions->batch_rows) {
        TRY(mlp_predictions_seek(predictions, done, error));
        TRY(count_batch(predictions, sum, error));
    }
    return CLML_OK;
}

static clml_status add_other_ranks(const clml_ranks *ranks, sparse_matrix *sum, clml_error *error)
{
    g_auto(array) all = {0};
    TRY(ranks_gather(ranks, sum->cells.items, sum->cells.count * sizeof(clml_mlp_cell), true, &all,
                     error));
    for (size_t i = 0; i < sum->cells.count; i++) {
        ((clml_mlp_cell *)sum->cells.items)[i].rows = 0;
    }
    return add_cells(sum, all.items, all.count / sizeof(clml_mlp_cell), error);
}

static int compare_cells(const void *a, const void *b)
{
    const clml_mlp_cell *left = a;
    const clml_mlp_cell *right = b;
    return left->actual != right->actual
               ? (left->actual > right->actual) - (left->actual < right->actual)
               : (left->predicted > right->predicted) - (left->predicted < right->predicted);
}

static clml_status sum_classes(const array *cells, clml_mlp_scores *scores, clml_error *error)
{
    uint64_t *actual = calloc(scores->output_count, sizeof *actual);
    uint64_t *predicted = calloc(scores->output_count, sizeof *predicted);
    scores->actual_rows = actual;
    scores->predicted_rows = predicted;
    if (!actual || !predicted) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    if (cells->count > 0) {
        qsort(cells->items, cells->count, sizeof(clml_mlp_cell), compare_cells);
    }
    size_t majority = 0;
    for (size_t i = 0; i < cells->count; i++) {
        const clml_mlp_cell *cell = (const clml_mlp_cell *)cells->items + i;
        scores->row_count += cell->rows;
        scores->correct_rows += cell->actual == cell->predicted ? cell->rows : 0;
        predicted[cell->predicted] += cell->rows;
        if (cell->actual < scores->output_count) {
            actual[cell->actual] += cell->rows;
            majority = size_max(majority, actual[cell->actual]);
            scores->cell_count++;
        } else {
            scores->unknown_label_rows += cell->rows;
        }
    }
    scores->accuracy = (double)scores->correct_rows / (double)size_max(scores->row_count, 1);
    scores->majority_share = (double)majority / (double)size_max(scores->row_count, 1);
    return CLML_OK;
}

clml_status confusion_count(mlp_predictions *predictions, const clml_ranks *ranks,
                            clml_mlp_scores *scores, clml_error *error)
{
    sparse_matrix sum = {0};
    clml_status status = count_rows(predictions, &sum, error);
    if (status == CLML_OK) {
        status = add_other_ranks(ranks, &sum, error);
    }
    word_table_free(&sum.indices);
    scores->cells = sum.cells.items;
    return status == CLML_OK ? sum_classes(&sum.cells, scores, error) : status;
}
