/* The trainer through its public functions. */
#include <math.h>

#include "mlp/training.h"

TestSuite(mlp_trainer, .timeout = 600);

static void assert_same_bytes(const clml_mlp_model *a, const clml_mlp_model *b)
{
    cr_assert(a->info.epochs == b->info.epochs && a->info.kept_epoch == b->info.kept_epoch);
    cr_assert_arr_eq(a->info.records, b->info.records, a->info.epochs * sizeof(clml_mlp_record));
    cr_assert_arr_eq(a->checkpoint.arrays, b->checkpoint.arrays,
                     MLP_ARRAYS * mlp_test_weight_count(a) * sizeof(float));
}

static const char *const PLACES[][2] = {{"ref", ""}, {NULL, ""}, {NULL, "fuse=off,sync=launch"}};

static clml_context *open_place(size_t i)
{
    return test_context(PLACES[i][0] ? PLACES[i][0] : test_device(), PLACES[i][1]);
}

Test(mlp_trainer, a_resumed_run_ends_with_the_bytes_of_an_unbroken_one)
{
    clml_dataset *dataset = mlp_test_dataset((mlp_recipe){900, 100, 6, 3, false});
    for (size_t i = 0; i < 4 * G_N_ELEMENTS(PLACES); i++) {
        clml_context *context = open_place(i / 4);
        clml_mlp_options options = mlp_test_options((uint32_t[]){9, 7}, 2);
        options.rule = i % 4;
        clml_mlp_model *unbroken = mlp_test_train(context, dataset, &options, 40);
        clml_mlp_model *part = mlp_test_train(context, dataset, &options, 17);
        clml_mlp_model *resumed = mlp_test_resume(context, dataset, part, 23);
        assert_same_bytes(resumed, unbroken);
        cr_assert_lt(unbroken->info.records[39].training_loss,
                     0.6F * unbroken->info.records[0].training_loss);
        clml_mlp_model_destroy(unbroken);
        clml_mlp_model_destroy(part);
        clml_mlp_model_destroy(resumed);
        clml_context_destroy(context);
    }
    clml_dataset_destroy(dataset);
}

Test(mlp_trainer, on_a_gpu_epochs_in_one_launch_give_the_bytes_of_a_launch_for_each_phase)
{
    clml_context *probe = test_context(test_device(), NULL);
    const bool is_gpu = clml_context_device(probe, 0)->type == CLML_DEVICE_GPU;
    clml_context_destroy(probe);
    if (!is_gpu) {
        cr_skip_test("it needs a GPU");
    }
    clml_dataset *dataset = mlp_test_dataset((mlp_recipe){500, 100, 6, 3, false});
    const clml_mlp_options options = mlp_test_options((uint32_t[]){9}, 1);
    const char *const schedules[] = {"", "sync=launch"};
    clml_mlp_model *models[2];
    for (size_t i = 0; i < 2; i++) {
        clml_context *context = test_context(test_device(), schedules[i]);
        models[i] = mlp_test_train(context, dataset, &options, 12);
        clml_context_destroy(context);
    }
    assert_same_bytes(models[0], models[1]);
    clml_mlp_model_destroy(models[0]);
    clml_mlp_model_destroy(models[1]);
    clml_dataset_destroy(dataset);
}

Test(mlp_trainer, early_stopping_keeps_the_best_epoch)
{
    clml_dataset *dataset = mlp_test_dataset((mlp_recipe){90, 50, 8, 2, true});
    clml_mlp_options options = mlp_test_options((uint32_t[]){30}, 1);
    options.patience = 15;
    for (size_t i = 0; i < G_N_ELEMENTS(PLACES); i++) {
        clml_context *context = open_place(i);
        clml_mlp_model *model = mlp_test_train(context, dataset, &options, 2000);
        const clml_mlp_info *info = &model->info;
        cr_assert(info->kept_epoch > 0 && info->epochs == info->kept_epoch + 16);
        for (uint32_t epoch = 0; epoch < info->epochs; epoch++) {
            cr_assert_geq(info->records[epoch].validation_loss,
                          info->records[info->kept_epoch].validation_loss);
        }
        clml_mlp_model *then = mlp_test_train(context, dataset, &options, info->kept_epoch);
        cr_assert_arr_eq(model->weights, then->checkpoint.arrays,
                         mlp_test_weight_count(model) * sizeof(float));
        clml_mlp_model_destroy(then);
        clml_mlp_model_destroy(model);
        clml_context_destroy(context);
    }
    clml_dataset_destroy(dataset);
}

Test(mlp_trainer, rows_in_several_chunks_and_blocks_agree_with_the_reference)
{
    clml_dataset *dataset = mlp_test_dataset((mlp_recipe){70000, 9000, 3, 2, false});
    const clml_mlp_options options = mlp_test_options((uint32_t[]){20}, 1);
    mlp_assert_agreement("fuse=off,sync=launch,buffer=1", dataset, &options, 2);
    mlp_assert_agreement("", dataset, &options, 2);
    clml_dataset_destroy(dataset);
}

Test(mlp_trainer, huge_inputs_saturate_and_divergence_names_its_epoch)
{
    const clml_dataset_arrays arrays = {.size = sizeof arrays,
                                        .row_count = 2,
                                        .input_count = 1,
                                        .output_count = 2,
                                        .inputs = (float[]){1e30F, -1e30F},
                                        .labels = (uint32_t[]){0, 1},
                                        .flags = CLML_DATASET_UNSCALED};
    clml_dataset *huge;
    ASSERT_OK(clml_dataset_create(&arrays, &huge, &test_error));
    clml_dataset *plain = mlp_test_dataset((mlp_recipe){50, 0, 2, 1, true});
    for (size_t i = 0; i < G_N_ELEMENTS(PLACES); i++) {
        clml_context *context = open_place(i);
        clml_mlp_options options = mlp_test_options((uint32_t[]){4}, 1);
        clml_mlp_model *model = mlp_test_train(context, huge, &options, 30);
        cr_assert_lt(model->info.records[29].training_loss, 0.01F);
        clml_mlp_model_destroy(model);

        options.activation = CLML_ACTIVATION_LINEAR;
        options.first_step = options.max_step = 1e30F;
        clml_mlp_trainer *trainer;
        ASSERT_OK(clml_mlp_trainer_create(context, plain, &options, &trainer, &test_error));
        ASSERT_FAILS(clml_mlp_trainer_run(trainer, 9, NULL, NULL, &test_error), CLML_ERROR_DIVERGED,
                     "at epoch 2");
        ASSERT_FAILS(clml_mlp_trainer_get_model(trainer, &model, &test_error), CLML_ERROR_DIVERGED,
                     "diverged");
        clml_mlp_trainer_destroy(trainer);
        clml_context_destroy(context);
    }
    clml_dataset_destroy(huge);
    clml_dataset_destroy(plain);
}

static bool refuse(const clml_progress *progress, void *user)
{
    *(clml_progress *)user = *progress;
    return false;
}

Test(mlp_trainer, bad_options_are_named_and_progress_can_cancel)
{
    clml_dataset *dataset = mlp_test_dataset((mlp_recipe){20, 0, 2, 2, false});
    clml_context *context = open_place(0);
    clml_mlp_trainer *trainer;
    const char *causes[] = {"width 0", "weights; the limit", "in that order", "decay is -2",
                            "class 1 has weight 0"};
    for (size_t i = 0; i < G_N_ELEMENTS(causes); i++) {
        const uint32_t hidden[] = {i == 0 ? 0 : 9, i == 1 ? 20000 : 2, i == 1 ? 20000 : 2};
        clml_mlp_options options = mlp_test_options(hidden, 3);
        options.first_step = i == 2 ? NAN : 0.1F;
        options.weight_decay = i == 3 ? -2 : 0;
        options.class_weights = (float[]){1, i != 4};
        ASSERT_FAILS(clml_mlp_trainer_create(context, dataset, &options, &trainer, &test_error),
                     i == 1 ? CLML_ERROR_LIMIT : CLML_ERROR_ARGUMENT, causes[i]);
    }
    clml_progress last;
    clml_mlp_model *model;
    ASSERT_OK(clml_mlp_trainer_create(context, dataset, NULL, &trainer, &test_error));
    ASSERT_FAILS(clml_mlp_trainer_run(trainer, 9, refuse, &last, &test_error), CLML_CANCELLED,
                 "cancelled");
    ASSERT_OK(clml_mlp_trainer_get_model(trainer, &model, &test_error));
    cr_assert(last.done == 1 && last.total == 9 && model->info.epochs == 1);
    clml_mlp_trainer_destroy(trainer);

    clml_dataset *other = mlp_test_dataset((mlp_recipe){20, 0, 2, 2, false});
    ASSERT_FAILS(clml_mlp_trainer_resume(context, other, model, &trainer, &test_error),
                 CLML_ERROR_ARGUMENT, "not the ones");
    clml_mlp_model_destroy(model);
    clml_dataset_destroy(other);
    clml_dataset_destroy(dataset);
    clml_context_destroy(context);
}

Test(mlp_trainer, balanced_classes_have_the_same_total_weight_in_the_training_rows)
{
    clml_dataset_arrays arrays = CLML_DATASET_ARRAYS_INIT;
    arrays.row_count = 8;
    arrays.validation_rows = 2;
    arrays.input_count = 1;
    arrays.output_count = 3;
    arrays.inputs = (const float[]){1, 2, 3, 4, 5, 6, 7, 8};
    arrays.labels = (const uint32_t[]){0, 0, 1, 0, 1, 0, 2, 2};
    clml_dataset *dataset;
    ASSERT_OK(clml_dataset_create(&arrays, &dataset, &test_error));
    float weights[3];
    ASSERT_OK(clml_mlp_balance_classes(dataset, NULL, weights, 3, &test_error));
    cr_assert(weights[0] == 0.5F && weights[1] == 1 && weights[2] == 2);
    ASSERT_FAILS(clml_mlp_balance_classes(dataset, NULL, weights, 2, &test_error),
                 CLML_ERROR_ARGUMENT, "has 3 classes");
    clml_dataset_destroy(dataset);
    dataset = mlp_test_dataset((mlp_recipe){10, 0, 2, 3, true});
    ASSERT_FAILS(clml_mlp_balance_classes(dataset, NULL, weights, 3, &test_error),
                 CLML_ERROR_ARGUMENT, "has 0 classes");
    clml_dataset_destroy(dataset);
}

Test(mlp_trainer, the_reference_gives_the_same_bytes_on_any_threads)
{
    /* Several blocks of rows, one of which has both training and validation rows. */
    clml_dataset *dataset = mlp_test_dataset((mlp_recipe){2500, 1300, 1001, 3, false});
    const clml_mlp_options options = mlp_test_options((uint32_t[]){5, 35}, 2);
    clml_mlp_model *models[2];
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        clml_context *context = test_reference_context(1 + 4 * i);
        models[i] = mlp_test_train(context, dataset, &options, 2);
        clml_context_destroy(context);
    }
    cr_assert_arr_eq(models[0]->checkpoint.arrays, models[1]->checkpoint.arrays,
                     MLP_ARRAYS * model_weights(models[0]) * sizeof(float));
    cr_assert_arr_eq(models[0]->info.records, models[1]->info.records, 2 * sizeof(clml_mlp_record));
    clml_mlp_model_destroy(models[0]);
    clml_mlp_model_destroy(models[1]);
    clml_dataset_destroy(dataset);
}
