/* Storing models, and predicting and scoring with them. */
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "mlp/model/networks.h"
#include "mlp/training.h"

TestSuite(mlp_model, .timeout = 60);

static clml_status copy_model(const clml_mlp_model *model, uint32_t flags, clml_mlp_model **copy)
{
    ASSERT_OK(clml_mlp_model_save(model, test_temp_path("a.mlp"), flags, &test_error));
    return clml_mlp_model_load(test_temp_path("a.mlp"), copy, &test_error);
}

Test(mlp_model, one_file_holds_scaling_categories_fill_values_and_labels)
{
    clml_mlp_model *model = network_of_kind(0);
    clml_mlp_model *copy = NULL;
    ASSERT_OK(copy_model(model, 0, &copy));
    const network_rows before = network_make_rows(model);
    const network_rows after = network_make_rows(copy);
    cr_assert_arr_eq(before.outputs, after.outputs, sizeof before.outputs);
    cr_assert_eq(clml_mlp_model_column_count(copy), NETWORK_COLUMNS);
    cr_assert_str_eq(clml_mlp_model_column_name(copy, 2), "year");
    cr_assert_eq(clml_mlp_model_column_kind(copy, 1), CLML_MLP_CATEGORY);
    cr_assert_str_eq(clml_mlp_model_category(copy, 1, 2), AWKWARD_NAME);
    cr_assert_null(clml_mlp_model_category(copy, 1, 3));
    cr_assert_str_eq(clml_mlp_model_label(copy, 1), "Adelie");
    double got[NETWORK_OUTPUTS];
    ASSERT_OK(clml_mlp_model_predict_cells(copy, (const char *[]){"NA", "Mars", "2007"}, 3, got,
                                           NULL, &test_error));
    cr_assert_arr_eq(got, before.outputs[0], sizeof got);
    ASSERT_FAILS(
        clml_mlp_model_predict_numbers(copy, (double[]){1, 3, 1}, 3, got, NULL, &test_error),
        CLML_ERROR_ARGUMENT, "\"island\"");
    clml_mlp_model_destroy(model);
    clml_mlp_model_destroy(copy);
}

Test(mlp_model, weights_that_are_not_finite_are_never_saved)
{
    clml_mlp_model *model = network_of_kind(0);
    model->weights[7] = INFINITY;
    ASSERT_FAILS(clml_mlp_model_save(model, test_temp_path("a.mlp"), 0, &test_error),
                 CLML_ERROR_DIVERGED, "training diverged by epoch 0");
    cr_assert_not(g_file_test(test_temp_path("a.mlp"), G_FILE_TEST_EXISTS));
    clml_mlp_model_destroy(model);
}

Test(mlp_model, an_inconsistent_file_is_refused)
{
    for (int fault = 0; fault < 5; fault++) {
        clml_mlp_model *model = network_of_kind(1);
        mlp_column *columns = model->encoding.columns.items;
        columns[1].category_count += fault == 0;
        columns[0].factor *= fault != 1;
        model->encoding.targets.count -= fault == 2;
        model->info.kept_epoch += fault == 3;
        *(char *)model->encoding.categories.text.items = fault == 4 ? '\xFF' : 'B';
        clml_mlp_model *copy = NULL;
        ASSERT_FAILS(copy_model(model, 0, &copy), CLML_ERROR_MALFORMED, "the model is damaged");
        clml_mlp_model_destroy(model);
    }
}

Test(mlp_model, huge_inputs_give_finite_predictions)
{
    for (size_t kind = 0; kind < NETWORK_KINDS; kind++) {
        clml_mlp_model *model = network_of_kind(kind);
        for (size_t i = 0; i < model_weights(model); i++) {
            model->weights[i] *= FLT_MAX;
        }
        double got[NETWORK_OUTPUTS];
        ASSERT_OK(clml_mlp_model_predict_numbers(model, (double[]){DBL_MAX, 0, -INFINITY}, 3, got,
                                                 NULL, &test_error));
        const double total = got[0] + got[1] + got[2];
        cr_assert(model_classifies(model) ? fabs(total - 1) < 1e-12 : isfinite(total));
        clml_mlp_model_destroy(model);
    }
}

static clml_dataset *make_dataset(clml_dataset_arrays arrays)
{
    clml_dataset *dataset = NULL;
    arrays.size = sizeof arrays;
    ASSERT_OK(clml_dataset_create(&arrays, &dataset, &test_error));
    return dataset;
}

static clml_mlp_model *train(const clml_dataset *dataset)
{
    clml_context_options where = CLML_CONTEXT_OPTIONS_INIT;
    where.device = "ref";
    clml_context *context = NULL;
    clml_mlp_trainer *trainer = NULL;
    clml_mlp_model *model = NULL;
    ASSERT_OK(clml_context_create(&where, &context, &test_error));
    ASSERT_OK(clml_mlp_trainer_create(context, dataset, NULL, &trainer, &test_error));
    ASSERT_OK(clml_mlp_trainer_run(trainer, 100, NULL, NULL, &test_error));
    ASSERT_OK(clml_mlp_trainer_get_model(trainer, &model, &test_error));
    clml_mlp_trainer_destroy(trainer);
    clml_context_destroy(context);
    return model;
}

static clml_mlp_model *train_on_two_groups(void)
{
    clml_dataset *dataset = make_dataset((clml_dataset_arrays){.row_count = 4,
                                                               .input_count = 1,
                                                               .output_count = 2,
                                                               .inputs = (float[]){1, 2, 8, 9},
                                                               .labels = (uint32_t[]){0, 0, 1, 1}});
    clml_mlp_model *model = train(dataset);
    clml_dataset_destroy(dataset);
    return model;
}

Test(mlp_model, the_checkpoint_is_kept_on_request)
{
    clml_mlp_model *model = train_on_two_groups();
    clml_mlp_model *copy = NULL;
    ASSERT_OK(copy_model(model, CLML_MLP_SAVE_CHECKPOINT, &copy));
    cr_assert_arr_eq(&copy->checkpoint, &model->checkpoint,
                     sizeof(mlp_settings) + sizeof(mlp_early_stopping));
    cr_assert_eq(copy->checkpoint.data_hash, model->checkpoint.data_hash);
    cr_assert_arr_eq(copy->checkpoint.arrays, model->checkpoint.arrays,
                     MLP_ARRAYS * model_weights(model) * sizeof(float));
    cr_assert_arr_eq(copy->info.records, model->info.records, 100 * sizeof(clml_mlp_record));
    clml_mlp_model_destroy(copy);
    ASSERT_OK(copy_model(model, 0, &copy));
    ASSERT_FAILS(
        clml_mlp_model_save(copy, test_temp_path("b"), CLML_MLP_SAVE_CHECKPOINT, &test_error),
        CLML_ERROR_ARGUMENT, "not a checkpoint");
    clml_mlp_model_destroy(copy);
    clml_mlp_model_destroy(model);
}

Test(mlp_model, many_rows_in_a_scaling_of_their_own_are_predicted_and_scored)
{
    enum {
        ROWS = 60001
    };
    g_autofree float *inputs = g_new(float, ROWS);
    g_autofree uint32_t *labels = g_new(uint32_t, ROWS);
    g_autofree double *outputs = g_new(double, 2 * ROWS);
    for (size_t r = 0; r < ROWS; r++) {
        inputs[r] = r % 4 ? 9 : 1;
        labels[r] = r % 2;
    }
    clml_dataset *dataset = make_dataset((clml_dataset_arrays){.row_count = ROWS,
                                                               .input_count = 1,
                                                               .output_count = 2,
                                                               .inputs = inputs,
                                                               .labels = labels});
    clml_mlp_model *model = train_on_two_groups();
    clml_mlp_scores *scores = NULL;
    ASSERT_OK(clml_mlp_model_score(model, dataset, 1, ROWS - 1, &scores, &test_error));
    cr_assert_eq(scores->accuracy, 0.75);
    const uint64_t confusion[] = {15000, 15000, 0, 30000};
    cr_assert_arr_eq(scores->confusion, confusion, sizeof confusion);
    ASSERT_OK(clml_mlp_model_predict_rows(model, dataset, 0, ROWS, outputs, NULL, &test_error));
    double one[2];
    ASSERT_OK(clml_mlp_model_predict_numbers(model, (double[]){1}, 1, one, NULL, &test_error));
    cr_assert(fabs(log(outputs[2 * ROWS - 1] / one[1])) < 1e-4);
    ASSERT_FAILS(clml_mlp_model_predict_rows(model, dataset, 1, ROWS, NULL, NULL, &test_error),
                 CLML_ERROR_ARGUMENT, "out of 60001");
    clml_mlp_scores_free(scores);
    clml_mlp_model_destroy(model);
    clml_dataset_destroy(dataset);
}

Test(mlp_model, a_regression_is_scored_in_original_units)
{
    clml_dataset *dataset = make_dataset((clml_dataset_arrays){.row_count = 2,
                                                               .input_count = 1,
                                                               .output_count = 2,
                                                               .inputs = (float[]){1, 2},
                                                               .targets = (float[]){10, 1, 30, 5}});
    clml_mlp_model *model = train(dataset);
    /* It now answers 25 and 3: the means, but half a deviation more for the first target. */
    memset(model->weights, 0, model_weights(model) * sizeof(float));
    model->weights[model_weights(model) - 2] =
        (float)(5 * column_at(&model->encoding.targets, 0)->factor);
    clml_mlp_scores *scores = NULL;
    ASSERT_OK(clml_mlp_model_score(model, dataset, 0, 2, &scores, &test_error));
    cr_assert_float_eq(scores->fits[0].rmse, sqrt(125), 1e-6);
    cr_assert_float_eq(scores->fits[0].r_squared, -0.25, 1e-6);
    cr_assert_float_eq(scores->fits[1].rmse, 2, 1e-6);
    cr_assert_float_eq(scores->overall.rmse, sqrt((125 + 4) / 2.0), 1e-6);
    cr_assert_float_eq(scores->overall.r_squared, -0.125, 1e-6);
    clml_mlp_scores_free(scores);
    clml_mlp_model_destroy(model);
    clml_dataset_destroy(dataset);
}

Test(mlp_model, a_missing_label_is_skipped_and_an_unknown_one_is_wrong)
{
    static const char TRAINING[] = "x,kind\n1,low\n2,low\n8,high\n9,high\n";
    static const char NEW[] = "kind,x\nlow,1\n,2\nother,5\nhigh,9\nhigh,1\n";
    clml_dataset_options options = CLML_DATASET_OPTIONS_INIT;
    options.target_columns = (clml_names){(const char *[]){"kind"}, 1};
    clml_dataset *dataset = NULL;
    ASSERT_OK(clml_dataset_decode(TRAINING, strlen(TRAINING), &options, &dataset, &test_error));
    clml_mlp_model *trained = train(dataset);
    clml_dataset_destroy(dataset);
    clml_mlp_model *model = NULL;
    ASSERT_OK(copy_model(trained, 0, &model));
    options.model = model;
    ASSERT_OK(clml_dataset_decode(NEW, strlen(NEW), &options, &dataset, &test_error));
    clml_mlp_scores *scores = NULL;
    ASSERT_OK(clml_mlp_model_score(model, dataset, 0, 5, &scores, &test_error));
    cr_assert(scores->row_count == 4 && scores->skipped_rows == 1);
    cr_assert(scores->unknown_label_rows == 1 && scores->accuracy == 0.5);
    clml_mlp_scores_free(scores);
    clml_dataset_destroy(dataset);
    clml_mlp_model_destroy(model);
    clml_mlp_model_destroy(trained);
}

Test(mlp_model, a_regression_has_a_target_for_each_output_and_a_classifier_one)
{
    static const char TABLE[] = "x,y\n1.5,a\n2.5,b\n3.5,c\n";
    clml_dataset *dataset;
    ASSERT_OK(clml_dataset_decode(TABLE, strlen(TABLE), NULL, &dataset, &test_error));
    clml_context *context = test_context("ref", "");
    clml_mlp_model *classifier = mlp_test_train(context, dataset, NULL, 1);
    cr_assert_eq(clml_mlp_model_output_count(classifier), 3);
    cr_assert_eq(clml_mlp_model_target_count(classifier), 1);
    cr_assert_str_eq(clml_mlp_model_target_name(classifier, 0), "y");
    clml_mlp_model *regression = network_of_kind(1);
    cr_assert_eq(clml_mlp_model_target_count(regression), NETWORK_OUTPUTS);
    cr_assert_str_eq(clml_mlp_model_target_name(regression, 1), "depth");
    cr_assert_null(clml_mlp_model_target_name(regression, NETWORK_OUTPUTS));
    cr_assert_eq(clml_mlp_model_target_count(NULL), 0);
    clml_mlp_model_destroy(regression);
    clml_mlp_model_destroy(classifier);
    clml_context_destroy(context);
    clml_dataset_destroy(dataset);
}

Test(mlp_model, the_weights_take_and_give_original_units)
{
    clml_mlp_model *model = network_make(CLML_TASK_REGRESS, CLML_ACTIVATION_RELU, 1);
    cr_assert_eq(clml_mlp_model_activation(model), CLML_ACTIVATION_RELU);
    double weights[NETWORK_INPUTS + 1][NETWORK_OUTPUTS];
    const size_t count = sizeof weights / sizeof(double);
    ASSERT_FAILS(clml_mlp_model_get_weights(model, *weights, count - 1, &test_error),
                 CLML_ERROR_ARGUMENT, "has 18 weights");
    ASSERT_OK(clml_mlp_model_get_weights(model, *weights, count, &test_error));
    const network_rows rows = network_make_rows(model);
    for (size_t r = 0; r < NETWORK_ROWS; r++) {
        double got[NETWORK_OUTPUTS];
        for (size_t j = 0; j < NETWORK_OUTPUTS; j++) {
            got[j] = weights[NETWORK_INPUTS][j];
            for (size_t i = 0; i < NETWORK_INPUTS; i++) {
                got[j] += rows.inputs[r][i] * weights[i][j];
            }
        }
        network_expect_near(model, got, rows.outputs[r]);
    }
    clml_mlp_model_destroy(model);
}

Test(mlp_model, arrays_of_doubles_are_scaled_as_the_model_was_before_they_are_rounded)
{
    const double times[] = {1.7e9, 1.7e9 + 1, 1.7e9 + 2, 1.7e9 + 3}; /* All are one float. */
    clml_dataset_arrays arrays = CLML_DATASET_ARRAYS_INIT;
    arrays.row_count = 4;
    arrays.input_count = 1;
    arrays.output_count = 2;
    arrays.double_inputs = times;
    arrays.labels = (const uint32_t[]){0, 0, 1, 1};
    arrays.class_names = (clml_names){(const char *[]){"early", "late"}, 1};
    clml_dataset *training = NULL;
    ASSERT_FAILS(clml_dataset_create(&arrays, &training, &test_error), CLML_ERROR_ARGUMENT,
                 "for each class");
    arrays.class_names.count = 2;
    ASSERT_OK(clml_dataset_create(&arrays, &training, &test_error));
    clml_context_options reference = CLML_CONTEXT_OPTIONS_INIT;
    reference.device = "ref";
    clml_context *context = NULL;
    clml_mlp_trainer *trainer = NULL;
    clml_mlp_model *model = NULL;
    ASSERT_OK(clml_context_create(&reference, &context, &test_error));
    ASSERT_OK(clml_mlp_trainer_create(context, training, NULL, &trainer, &test_error));
    ASSERT_OK(clml_mlp_trainer_run(trainer, 50, NULL, NULL, &test_error));
    ASSERT_OK(clml_mlp_trainer_get_model(trainer, &model, &test_error));

    arrays = (clml_dataset_arrays){.size = sizeof arrays,
                                   .row_count = 2,
                                   .input_count = 1,
                                   .output_count = 3,
                                   .double_inputs = times + 2,
                                   .model = model};
    clml_dataset *late = NULL;
    ASSERT_FAILS(clml_dataset_create(&arrays, &late, &test_error), CLML_ERROR_ARGUMENT,
                 "the model has 1 and 2");
    arrays.output_count = 2;
    ASSERT_OK(clml_dataset_create(&arrays, &late, &test_error));
    uint32_t labels[2];
    ASSERT_OK(clml_mlp_model_predict_rows(model, late, 0, 2, NULL, labels, &test_error));
    cr_assert_str_eq(clml_mlp_model_label(model, labels[0]), "late");
    cr_assert_eq(labels[1], labels[0]);
    cr_assert_arr_eq(clml_dataset_get_info(late)->inputs,
                     clml_dataset_get_info(training)->inputs + 2, 2 * sizeof(float));
    clml_dataset_destroy(late);
    clml_mlp_model_destroy(model);
    clml_mlp_trainer_destroy(trainer);
    clml_context_destroy(context);
    clml_dataset_destroy(training);
}
