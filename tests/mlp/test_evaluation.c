/* Folds and metrics on devices and ranks. tests/python/test_evaluation.py checks their values. */
#include <clml/mlp_evaluation.h>
#include <math.h>

#include "mlp/model/dataset.h"
#include "mlp/training.h"
#include "support/ranks.h"

TestSuite(mlp_evaluation, .timeout = 600);

enum {
    FOLDS = 3,
    EPOCHS = 12,
    RANKS = 3,
};

static const uint32_t HIDDEN[] = {9, 7};

/* In libsvm's format, so that a file that is no table is cut too. */
static clml_dataset *make_folds(size_t rows)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t r = 0; r < rows; r++) {
        g_string_append_printf(text, "%zu", r % 3);
        for (size_t c = 1; c <= 6; c++) {
            g_string_append_printf(text, " %zu:%zu", c, r % 3 * c + r * r * c % 11);
        }
        g_string_append_c(text, '\n');
    }
    clml_dataset_options options = CLML_DATASET_OPTIONS_INIT;
    options.folds = FOLDS;
    options.validation_fraction = 0.2;
    clml_dataset *dataset;
    ASSERT_OK(clml_dataset_decode(text->str, text->len, &options, &dataset, &test_error));
    return dataset;
}

static clml_status measure(const clml_mlp_model *model, const clml_dataset *dataset, mlp_span rows,
                           const clml_ranks *ranks, clml_mlp_results **out)
{
    clml_context *context = test_reference_context(1);
    clml_mlp_predictor *predictor;
    clml_status status = clml_mlp_predictor_create(context, model, &predictor, NULL);
    if (status == CLML_OK) {
        status = clml_mlp_measure(predictor, dataset, rows.first, rows.count, ranks, out, NULL);
    }
    clml_mlp_predictor_destroy(predictor);
    clml_context_destroy(context);
    return status;
}

static void assert_folds_as_alone(clml_context *context, const clml_dataset *dataset)
{
    const clml_mlp_options options = mlp_test_options(HIDDEN, 2);
    clml_mlp_results *together;
    ASSERT_OK(clml_mlp_cross_validate(context, dataset, &options, EPOCHS, 0, NULL, NULL, &together,
                                      &test_error));
    cr_assert(together->sample_count == FOLDS && together->row_count == dataset->info.row_count);
    for (size_t f = 0; f < FOLDS; f++) {
        const clml_dataset *test = clml_dataset_fold_test(dataset, f);
        clml_mlp_model *model =
            mlp_test_train(context, clml_dataset_fold_training(dataset, f), &options, EPOCHS);
        clml_mlp_results *alone = NULL;
        cr_assert_eq(measure(model, test, (mlp_span){0, test->info.row_count}, NULL, &alone),
                     CLML_OK);
        for (size_t i = 0; clml_mlp_results_get(alone, i); i++) {
            cr_assert_eq(clml_mlp_results_get(together, i)->samples[f],
                         clml_mlp_results_get(alone, i)->mean);
        }
        clml_mlp_results_free(alone);
        clml_mlp_model_destroy(model);
    }
    clml_mlp_results_free(together);
    clml_context_destroy(context);
}

Test(mlp_evaluation, folds_that_train_together_score_as_they_do_alone)
{
    clml_dataset *dataset = make_folds(900);
    assert_folds_as_alone(test_reference_context(2), dataset);
    assert_folds_as_alone(test_context(test_device(), ""), dataset);
    clml_dataset_destroy(dataset);
}

Test(mlp_evaluation, folds_take_turns_where_memory_is_short)
{
    clml_dataset *dataset = make_folds(60000);
    assert_folds_as_alone(test_limited_context(test_device(), "", 1 << 20), dataset);
    clml_dataset_destroy(dataset);
}

static bool refuse(const clml_progress *progress, void *total)
{
    *(uint64_t *)total = progress->total;
    return false;
}

Test(mlp_evaluation, folds_can_be_cancelled)
{
    clml_dataset *dataset = make_folds(30);
    clml_context *context = test_reference_context(2);
    clml_mlp_results *results;
    uint64_t total = 0;
    cr_assert_eq(
        clml_mlp_cross_validate(context, dataset, NULL, EPOCHS, 0, refuse, &total, &results, NULL),
        CLML_CANCELLED);
    cr_assert(!results && total == (uint64_t)FOLDS * EPOCHS);
    cr_assert_null(clml_dataset_fold_test(dataset, FOLDS));
    clml_context_destroy(context);
    clml_dataset_destroy(dataset);
}

Test(mlp_evaluation, metrics_and_scores_come_from_one_prediction)
{
    for (int is_regression = 0; is_regression < 2; is_regression++) {
        clml_context_options profiled = CLML_CONTEXT_OPTIONS_INIT;
        profiled.device = "ref";
        profiled.flags = CLML_CONTEXT_PROFILE;
        clml_context *context;
        ASSERT_OK(clml_context_create(&profiled, &context, &test_error));
        const clml_mlp_options options = mlp_test_options(HIDDEN, 1);
        clml_dataset *dataset = mlp_test_dataset((mlp_recipe){201, 0, 6, 3, is_regression});
        clml_mlp_model *model = mlp_test_train(context, dataset, &options, EPOCHS);
        clml_mlp_predictor *predictor;
        clml_mlp_results *metrics;
        clml_mlp_scores *scores;
        ASSERT_OK(clml_mlp_predictor_create(context, model, &predictor, &test_error));
        ASSERT_OK(clml_mlp_measure(predictor, dataset, 1, 200, NULL, &metrics, &test_error));
        cr_assert_eq(test_stage_calls(context, "mlp.predict"), 1);
        ASSERT_OK(clml_mlp_score(predictor, dataset, 1, 200, NULL, &scores, &test_error));
        cr_assert_eq(metrics->scores->row_count, 200);
        cr_assert_eq(metrics->scores->accuracy, scores->accuracy);
        cr_assert_eq(metrics->scores->overall.rmse, scores->overall.rmse);
        clml_mlp_scores_free(scores);
        clml_mlp_results_free(metrics);
        clml_mlp_predictor_destroy(predictor);
        clml_mlp_model_destroy(model);
        clml_dataset_destroy(dataset);
        clml_context_destroy(context);
    }
}

typedef struct ranks_job {
    clml_mlp_model *model;
    clml_dataset *dataset;
    clml_mlp_results *results[RANKS];
} ranks_job;

/* The last rank has no rows. */
static void measure_shard(const clml_ranks *ranks, void *user)
{
    ranks_job *job = user;
    const mlp_span own = ranks->rank + 1 < RANKS
                             ? mlp_shard_of(job->dataset->info.row_count, ranks->rank, RANKS - 1)
                             : (mlp_span){0, 0};
    measure(job->model, job->dataset, own, ranks, &job->results[ranks->rank]);
}

Test(mlp_evaluation, ranks_measure_their_rows_as_one_process_does)
{
    for (int is_regression = 0; is_regression < 2; is_regression++) {
        clml_context *context = test_reference_context(1);
        const clml_mlp_options options = mlp_test_options(HIDDEN, 1);
        ranks_job job = {.dataset = mlp_test_dataset((mlp_recipe){201, 0, 6, 3, is_regression})};
        job.model = mlp_test_train(context, job.dataset, &options, EPOCHS);
        clml_mlp_results *whole = NULL;
        cr_assert_eq(measure(job.model, job.dataset, (mlp_span){0, 201}, NULL, &whole), CLML_OK);
        test_run_ranks(RANKS, measure_shard, &job);
        for (size_t r = 0; r < RANKS; r++) {
            cr_assert(job.results[r] && job.results[r]->row_count == 201);
            for (size_t i = 0; clml_mlp_results_get(whole, i); i++) {
                const clml_mlp_result *got = clml_mlp_results_get(job.results[r], i);
                cr_assert_float_eq(got->mean, clml_mlp_results_get(whole, i)->mean, 1e-12);
                cr_assert_float_eq(got->baseline, clml_mlp_results_get(whole, i)->baseline, 1e-12);
            }
            clml_mlp_results_free(job.results[r]);
        }
        clml_mlp_results_free(whole);
        clml_mlp_model_destroy(job.model);
        clml_dataset_destroy(job.dataset);
        clml_context_destroy(context);
    }
}
