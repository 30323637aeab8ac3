/* Comparing predictions with a dataset's labels or targets. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/arena.h"
#include "core/parallel.h"
#include "core/ranks.h"
#include "mlp/model/confusion.h"
#include "mlp/model/dataset.h"
#include "mlp/model/rows.h"
#include "mlp/predictor.h"

enum {
    BLOCK_ROWS = 1 << 14,    /* Sums run over blocks, which the threads do not change. */
    SUMS_BETWEEN_BLOCKS = 4, /* So that no two threads write to one cache line. */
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

G_DEFINE_AUTOPTR_CLEANUP_FUNC(clml_mlp_scores, clml_mlp_scores_free)

clml_status mlp_check_targets(const clml_mlp_model *model, const clml_dataset *dataset,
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

typedef struct fit_job {
    size_t width;
    size_t rows;
    const double *truths;
    const double *predicted;
    target_sums *block_sums;
    size_t block_stride;
} fit_job;

static void sum_block(size_t block, size_t thread G_GNUC_UNUSED, void *user)
{
    const fit_job *job = user;
    target_sums *sums = job->block_sums + block * job->block_stride;
    memset(sums, 0, job->width * sizeof *sums);
    for (size_t r = block * BLOCK_ROWS; r < size_min((block + 1) * BLOCK_ROWS, job->rows); r++) {
        add_row(job->truths + r * job->width, job->predicted + r * job->width, sums, job->width);
    }
}

static void add_rows(fit_job *job, size_t thread_limit, target_sums *sums)
{
    const size_t blocks = size_div_up(job->rows, BLOCK_ROWS);
    parallel_for(blocks, thread_limit, sum_block, job);
    for (size_t block = 0; block < blocks; block++) {
        for (size_t j = 0; j < job->width; j++) {
            merge_sums(&sums[j], &job->block_sums[block * job->block_stride + j]);
        }
    }
}

static clml_status score_targets(mlp_predictions *predictions, const clml_ranks *ranks,
                                 clml_mlp_scores *scores, clml_error *error)
{
    const size_t width = scores->output_count;
    const size_t batch = predictions->batch_rows;
    clml_mlp_fit *fits = calloc(width, sizeof *fits);
    scores->fits = fits;
    g_auto(arena) memory = {0};
    target_sums *sums = arena_alloc(&memory, width, sizeof *sums);
    fit_job job = {.width = width, .block_stride = width + SUMS_BETWEEN_BLOCKS};
    job.predicted = predictions->outputs;
    job.block_sums =
        arena_alloc(&memory, size_div_up(batch, BLOCK_ROWS) * job.block_stride, sizeof *sums);
    TRY(fits ? arena_check(&memory, "the scores", error) : FAIL_MEMORY(error, "the scores"));
    for (size_t done = 0; done < predictions->rows.count; done += batch) {
        TRY(mlp_predictions_seek(predictions, done, error));
        job.rows = predictions->batch.count;
        job.truths = predictions->dataset->info.true_targets + predictions->batch.first * width;
        add_rows(&job, predictions->predictor->thread_limit, sums);
    }
    TRY(merge_ranks(ranks, sums, width, error));
    if (sums->count > 0) {
        finish_fits(sums, fits, scores);
    }
    return CLML_OK;
}

clml_status mlp_score(mlp_predictions *predictions, const clml_ranks *ranks, clml_mlp_scores **out,
                      clml_error *error)
{
    const clml_mlp_model *model = predictions->predictor->model;
    clml_ranks all;
    TRY(ranks_read(ranks, &all, error));
    if (predictions->rows.count == 0 && all.count == 1) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "there are no rows to score");
    }
    const clml_mlp_scores empty = {.task = model->info.task, .output_count = model_outputs(model)};
    g_autoptr(clml_mlp_scores) scores = duplicate_bytes(&empty, sizeof empty);
    if (!scores) {
        return FAIL_MEMORY(error, "the scores");
    }
    TRY(model_classifies(model) ? confusion_count(predictions, &all, scores, error)
                                : score_targets(predictions, &all, scores, error));
    uint64_t given_rows = predictions->rows.count;
    TRY(ranks_sum(&all, &given_rows, 1, CLML_UINT64, error));
    scores->skipped_rows = given_rows - scores->row_count;
    if (scores->row_count == 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "no row has a label or targets to score against");
    }
    *out = g_steal_pointer(&scores);
    return CLML_OK;
}

clml_status clml_mlp_score(clml_mlp_predictor *predictor, const clml_dataset *dataset, size_t first,
                           size_t count, const clml_ranks *ranks, clml_mlp_scores **out,
                           clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(predictor, error);
    REQUIRE(dataset, error);
    g_auto(arena) memory = {0};
    mlp_predictions predictions = {predictor, dataset, .rows = {first, count}};
    TRY(mlp_predictions_start(&predictions, !model_classifies(predictor->model), &memory, error));
    return mlp_score(&predictions, ranks, out, error);
}

clml_status clml_mlp_model_score_sparse(const clml_mlp_model *model, const clml_dataset *dataset,
                                        size_t first, size_t count, const clml_ranks *ranks,
                                        clml_mlp_scores **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(model, error);
    return clml_mlp_score(&(clml_mlp_predictor){.model = model}, dataset, first, count, ranks, out,
                          error);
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
        g_clear_pointer(out, clml_mlp_scores_free);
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
