#include "mlp/model/confusion.h"

#include <stdlib.h>

#include "core/error.h"
#include "core/ranks.h"
#include "mlp/model/dataset.h"
#include "mlp/model/model.h"
#include "text/word_table.h"

static const char PURPOSE[] = "the scores";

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

/* All classes that the model lacks are counted as one extra class, after its own. */
static clml_status count_rows(const clml_mlp_model *model, const clml_dataset *dataset,
                              size_t first, size_t count, sparse_matrix *sum, clml_error *error)
{
    g_autofree uint32_t *predicted = calloc(size_max(count, 1), sizeof *predicted);
    if (!predicted) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    TRY(clml_mlp_model_predict_rows(model, dataset, first, count, NULL, predicted, error));
    for (size_t r = 0; r < count; r++) {
        const uint32_t label = dataset->info.labels[first + r];
        if (label != CLML_LABEL_MISSING) {
            const uint32_t actual = (uint32_t)size_min(label, model_outputs(model));
            TRY(add_cell(sum, (clml_mlp_cell){actual, predicted[r], 1}, error));
        }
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
    for (size_t i = 0; i < all.count / sizeof(clml_mlp_cell); i++) {
        TRY(add_cell(sum, ((const clml_mlp_cell *)all.items)[i], error));
    }
    return CLML_OK;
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

clml_status confusion_count(const clml_mlp_model *model, const clml_dataset *dataset,
                            const clml_ranks *ranks, size_t first, size_t count,
                            clml_mlp_scores *scores, clml_error *error)
{
    sparse_matrix sum = {0};
    clml_status status = count_rows(model, dataset, first, count, &sum, error);
    if (status == CLML_OK) {
        status = add_other_ranks(ranks, &sum, error);
    }
    word_table_free(&sum.indices);
    scores->cells = sum.cells.items;
    return status == CLML_OK ? sum_classes(&sum.cells, scores, error) : status;
}
