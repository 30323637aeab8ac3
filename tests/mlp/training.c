#include "mlp/training.h"

#include <math.h>

clml_dataset *mlp_test_dataset(mlp_recipe recipe)
{
    float *inputs = g_new0(float, recipe.rows *recipe.inputs);
    float *targets = g_new0(float, recipe.rows *recipe.outputs);
    uint32_t *labels = g_new0(uint32_t, recipe.rows);
    for (size_t row = 0; row < recipe.rows; row++) {
        float *in = inputs + row * recipe.inputs;
        float *out = targets + row * recipe.outputs;
        for (size_t i = 0; i < recipe.inputs; i++) {
            in[i] = (float)g_rand_double_range(test_random(), -2, 2);
        }
        for (size_t j = 0; j < recipe.outputs; j++) {
            out[j] = sinf(in[j % recipe.inputs] + (float)j) +
                     (float)g_rand_double_range(test_random(), -0.5, 0.5);
            labels[row] = out[j] > out[labels[row]] ? j : labels[row];
        }
    }
    const clml_dataset_arrays arrays = {.size = sizeof arrays,
                                        .row_count = recipe.rows,
                                        .validation_rows = recipe.validation_rows,
                                        .input_count = recipe.inputs,
                                        .output_count = recipe.outputs,
                                        .inputs = inputs,
                                        .labels = recipe.is_regression ? NULL : labels,
                                        .targets = recipe.is_regression ? targets : NULL,
                                        .flags = CLML_DATASET_UNSCALED};
    clml_dataset *dataset;
    ASSERT_OK(clml_dataset_create(&arrays, &dataset, &test_error));
    g_free(inputs);
    g_free(targets);
    g_free(labels);
    return dataset;
}

clml_mlp_options mlp_test_options(const uint32_t *hidden, size_t hidden_count)
{
    clml_mlp_options options = CLML_MLP_OPTIONS_INIT;
    options.hidden = hidden;
    options.hidden_count = hidden_count;
    options.rule = CLML_RPROP_MINUS;
    options.weight_decay = 0;
    return options;
}

static clml_mlp_model *run_and_end(clml_mlp_trainer *trainer, uint32_t epochs)
{
    clml_mlp_model *model;
    ASSERT_OK(clml_mlp_trainer_run(trainer, epochs, NULL, NULL, &test_error));
    ASSERT_OK(clml_mlp_trainer_get_model(trainer, &model, &test_error));
    clml_mlp_trainer_destroy(trainer);
    return model;
}

clml_mlp_model *mlp_test_train(clml_context *context, const clml_dataset *dataset,
                               const clml_mlp_options *options, uint32_t epochs)
{
    clml_mlp_trainer *trainer;
    ASSERT_OK(clml_mlp_trainer_create(context, dataset, options, &trainer, &test_error));
    return run_and_end(trainer, epochs);
}

clml_mlp_model *mlp_test_resume(clml_context *context, const clml_dataset *dataset,
                                const clml_mlp_model *model, uint32_t epochs)
{
    clml_mlp_trainer *trainer;
    ASSERT_OK(clml_mlp_trainer_resume(context, dataset, model, &trainer, &test_error));
    return run_and_end(trainer, epochs);
}

size_t mlp_test_weight_count(const clml_mlp_model *model)
{
    return mlp_weight_count(model->info.widths, model->info.layer_count);
}

/* Terms are of the order of 1 and a mean of them errs by some 1e-7, whatever is left after they
 * cancel. Rounding through several layers makes that a few times larger. */
void mlp_assert_same_epoch(const clml_mlp_model *got, const clml_mlp_model *expected,
                           const char *what)
{
    const clml_mlp_record a = got->info.records[got->info.epochs - 1];
    const clml_mlp_record b = expected->info.records[expected->info.epochs - 1];
    cr_assert(fabsf(a.training_loss - b.training_loss) <= 1e-5F * b.training_loss &&
                  fabsf(a.validation_loss - b.validation_loss) <= 1e-5F * b.validation_loss,
              "%s: losses %g and %g for %g and %g", what, a.training_loss, a.validation_loss,
              b.training_loss, b.validation_loss);
    const size_t count = mlp_test_weight_count(got);
    for (size_t i = MLP_GRADIENTS * count; i < (MLP_GRADIENTS + 1) * count; i++) {
        const float wanted = expected->checkpoint.arrays[i];
        if (!(fabsf(got->checkpoint.arrays[i] - wanted) <= 3e-6F + 1e-5F * fabsf(wanted))) {
            cr_assert_fail("%s: gradient %zu is %g for %g", what, i % count,
                           got->checkpoint.arrays[i], wanted);
        }
    }
}

void mlp_assert_agreement(const char *schedule, const clml_dataset *dataset,
                          const clml_mlp_options *options, uint32_t epochs)
{
    clml_context *reference = test_context("ref", NULL);
    clml_context *device = test_context(test_device(), schedule);
    clml_mlp_model *before = mlp_test_train(reference, dataset, options, 0);
    for (uint32_t epoch = 0; epoch < epochs; epoch++) {
        clml_mlp_model *expected = mlp_test_resume(reference, dataset, before, 1);
        clml_mlp_model *got = mlp_test_resume(device, dataset, before, 1);
        mlp_assert_same_epoch(got, expected, test_format("epoch %u under \"%s\"", epoch, schedule));
        clml_mlp_model_destroy(got);
        clml_mlp_model_destroy(before);
        before = expected;
    }
    clml_mlp_model_destroy(before);
    clml_context_destroy(device);
    clml_context_destroy(reference);
}
