/* Comparing predictions with a dataset's labels or targets. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/ranks.h"
#include "mlp/model/confusion.h"
#include "mlp/model/dataset.h"
#include "mlp/model/forward.h"

enum {
    VALUES_AT_ONCE = 1 << 20
};

/* The running sums of one target. Welford's method updates the mean and the squared deviation. */
typedef struct target_sums {
    double count;
    double mean;
    double squared_deviation;
    double squared_error;
} target_sums;

void clml_mlp_scores_free(clml_mlp_scores *scores)
{
    if (scores) {
        free((void *)scores->confusion);
        free((void *)scores->fits);
        free((void *)scores->cells);
        free((void *)scores->actual_rows);
        free((void *)scores->predicted_rows);
        free(scores);
    }
}

static clml_status check_targets(const clml_mlp_model *model, const clml_dataset *dataset,
                                 clml_error *error)
{
    if (!model_classifies(model)) {
        if (!dataset->info.true_targets || dataset->info.output_count != model_outputs(model)) {
            return FAIL(error, CLML_ERROR_ARGUMENT, "the dataset lacks the model's %zu targets",
                        model_outputs(model));
        }
        return CLML_OK;
    }
    if (!dataset->info.labels) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the dataset has no labels to score against");
    }
    const string_list *theirs = &dataset->encoding.labels;
    for (size_t k = 0; k < size_min(strings_count(theirs), model_outputs(model)); k++) {
        const char *ours = strings_get(&model->encoding.labels, k);
        if (strcmp(ours, strings_get(theirs, k)) != 0) {
            return FAIL(error, CLML_ERROR_ARGUMENT,
                        "class %zu is \"%s\" in the dataset, but \"%s\" in the model", k,
                        strings_get(theirs, k), ours);
        }
    }
    return CLML_OK;
}

static void add_row(const double *truths, const double *predicted, target_sums *sums, size_t width)
{
    for (size_t j = 0; j < width; j++) {
        if (isnan(truths[j])) {
            return;
        }
    }
    for (size_t j = 0; j < width; j++) {
        const double shift = truths[j] - sums[j].mean;
        sums[j].mean += shift / ++sums[j].count;
        sums[j].squared_deviation += shift * (truths[j] - sums[j].mean);
        sums[j].squared_error += (predicted[j] - truths[j]) * (predicted[j] - truths[j]);
    }
}

static void finish_fits(const target_sums *sums, clml_mlp_fit *fits, clml_mlp_scores *scores)
{
    scores->row_count = (size_t)sums->count;
    double mean_square = 0;
    for (size_t j = 0; j < scores->output_count; j++) {
        const double square = sums[j].squared_error / sums[j].count;
        fits[j] = (clml_mlp_fit){
            .rmse = sqrt(square),
            .r_squared = sums[j].squared_deviation > 0
                             ? 1 - sums[j].squared_error / sums[j].squared_deviation
                             : square == 0,
        };
        mean_square += square / (double)scores->output_count;
        scores->overall.r_squared += fits[j].r_squared / (double)scores->output_count;
    }
    scores->overall.rmse = sqrt(mean_square);
}

static void merge_sums(target_sums *sums, const target_sums *more)
{
    if (more->count > 0) {
        const double shift = more->mean - sums->mean;
        const double part = more->count / (sums->count + more->count);
        sums->mean += shift * part;
        sums->squared_deviation += more->squared_deviation + shift * part * sums->count * shift;
        sums->squared_error += more->squared_error;
        sums->count += more->count;
    }
}

static clml_status merge_ranks(const clml_ranks *ranks, target_sums *sums, size_t width,
                               clml_error *error)
{
    g_auto(array) all = {0};
    TRY(ranks_gather(ranks, sums, width * sizeof *sums, true, &all, error));
    memset(sums, 0, width * sizeof *sums);
    for (size_t i = 0; i < all.count / sizeof *sums; i++) {
        merge_sums(&sums[i % width], (const target_sums *)all.items + i);
    }
    return CLML_OK;
}

static clml_status score_targets(const clml_mlp_model *model, const clml_dataset *dataset,
                                 const clml_ranks *ranks, size_t first, size_t count,
                                 clml_mlp_scores *scores, clml_error *error)
{
    const size_t width = scores->output_count;
    const size_t batch = size_min(size_div_up(VALUES_AT_ONCE, width), count);
    clml_mlp_fit *fits = calloc(width, sizeof *fits);
    scores->fits = fits;
    target_sums *sums = calloc(width, sizeof *sums);
    double *predicted = calloc(size_max(batch * width, 1), sizeof *predicted);
    clml_status status = fits && sums && predicted ? CLML_OK : FAIL_MEMORY(error, "the scores");
    for (size_t done = 0; status == CLML_OK && done < count; done += batch) {
        const size_t rows = size_min(batch, count - done);
        const double *truths = dataset->info.true_targets + (first + done) * width;
        status =
            clml_mlp_model_predict_rows(model, dataset, first + done, rows, predicted, NULL, error);
        for (size_t r = 0; status == CLML_OK && r < rows; r++) {
            add_row(truths + r * width, predicted + r * width, sums, width);
        }
    }
    if (status == CLML_OK) {
        status = merge_ranks(ranks, sums, width, error);
    }
    if (status == CLML_OK && sums->count > 0) {
        finish_fits(sums, fits, scores);
    }
    free(sums);
    free(predicted);
    return status;
}

clml_status clml_mlp_model_score_sparse(const clml_mlp_model *model, const clml_dataset *dataset,
                                        size_t first, size_t count, const clml_ranks *ranks,
                                        clml_mlp_scores **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(model, error);
    REQUIRE(dataset, error);
    clml_ranks all;
    TRY(ranks_read(ranks, &all, error));
    if (count == 0 && all.count == 1) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "there are no rows to score");
    }
    TRY(mlp_check_rows(model, dataset, first, count, error));
    TRY(check_targets(model, dataset, error));
    clml_mlp_scores *scores = calloc(1, sizeof *scores);
    if (!scores) {
        return FAIL_MEMORY(error, "the scores");
    }
    scores->task = model->info.task;
    scores->output_count = model_outputs(model);
    clml_status status = model_classifies(model)
                             ? confusion_count(model, dataset, &all, first, count, scores, error)
                             : score_targets(model, dataset, &all, first, count, scores, error);
    uint64_t given_rows = count;
    if (status == CLML_OK) {
        status = ranks_sum(&all, &given_rows, 1, CLML_UINT64, error);
    }
    scores->skipped_rows = given_rows - scores->row_count;
    if (status == CLML_OK && scores->row_count == 0) {
        status = FAIL(error, CLML_ERROR_ARGUMENT, "no row has a label or targets to score against");
    }
    if (status != CLML_OK) {
        clml_mlp_scores_free(scores);
        return status;
    }
    *out = scores;
    return CLML_OK;
}

clml_status clml_mlp_model_score_shares(const clml_mlp_model *model, const clml_dataset *dataset,
                                        size_t first, size_t count, const clml_ranks *ranks,
                                        clml_mlp_scores **out, clml_error *error)
{
    TRY(clml_mlp_model_score_sparse(model, dataset, first, count, ranks, out, error));
    if (!model_classifies(model)) {
        return CLML_OK;
    }
    const size_t classes = model_outputs(model);
    uint64_t *matrix = calloc(size_mul(classes, classes), sizeof *matrix);
    if (!matrix) {
        clml_mlp_scores_free(*out);
        *out = NULL;
        return FAIL_MEMORY(error, "the scores");
    }
    for (size_t i = 0; i < (*out)->cell_count; i++) {
        const clml_mlp_cell *cell = &(*out)->cells[i];
        matrix[cell->actual * classes + cell->predicted] = cell->rows;
    }
    (*out)->confusion = matrix;
    return CLML_OK;
}

clml_status clml_mlp_model_score(const clml_mlp_model *model, const clml_dataset *dataset,
                                 size_t first, size_t count, clml_mlp_scores **out,
                                 clml_error *error)
{
    return clml_mlp_model_score_shares(model, dataset, first, count, NULL, out, error);
}
