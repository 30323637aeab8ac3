/* Networks that go to libfann and come from it. */
#include <floatfann.h>
#include <math.h>

#include "mlp/model/networks.h"

TestSuite(mlp_libfann, .timeout = 60);

static void expect_same_in_libfann(clml_mlp_model *model)
{
    network_rows rows = network_make_rows(model);
    struct fann *net =
        fann_create_from_file(network_export(model, CLML_MLP_FORMAT_FANN, NULL, "a.net"));
    cr_assert(net);
    for (size_t r = 0; r < NETWORK_ROWS; r++) {
        const float *raw = fann_run(net, rows.inputs[r]);
        double got[NETWORK_OUTPUTS];
        for (size_t j = 0; j < NETWORK_OUTPUTS; j++) {
            const double own = raw[j];
            const double total = exp(raw[0] - own) + exp(raw[1] - own) + exp(raw[2] - own);
            got[j] = model_classifies(model) ? 1 / total : own;
        }
        network_expect_near(model, got, rows.outputs[r]);
    }
    fann_destroy(net);
    clml_mlp_model_destroy(model);
}

Test(mlp_libfann, exports_give_our_predictions)
{
    for (size_t kind = 0; kind < NETWORK_KINDS; kind++) {
        expect_same_in_libfann(network_of_kind(kind));
    }
}

Test(mlp_libfann, logits_past_the_clamp_stay_apart)
{
    clml_mlp_model *model = network_of_kind(0);
    model->weights[model_weights(model) - 1] = 200;
    model->weights[model_weights(model) - 2] = 400;
    expect_same_in_libfann(model);
}

static struct fann *random_net(void)
{
    struct fann *net = fann_create_standard(3, 2, 4, 2);
    g_autoptr(GRand) random = g_rand_copy(test_random());
    for (unsigned i = 0; i < net->total_connections; i++) {
        net->weights[i] = (float)g_rand_double_range(random, -2, 2);
    }
    fann_set_activation_function_output(net, FANN_LINEAR);
    return net;
}

/* Also after a round trip through our own format. */
static void expect_same_when_imported(struct fann *net, double reach)
{
    const char *path = test_temp_path("a.net");
    cr_assert_eq(fann_save(net, path), 0);
    clml_mlp_model *model = NULL;
    ASSERT_OK(clml_mlp_model_load(path, &model, &test_error));
    path = test_temp_path("a.mlp");
    ASSERT_OK(clml_mlp_model_save(model, path, 0, &test_error));
    clml_mlp_model_destroy(model);
    ASSERT_OK(clml_mlp_model_load(path, &model, &test_error));
    cr_assert(clml_mlp_model_get_info(model)->is_imported);
    g_autoptr(GRand) random = g_rand_copy(test_random());
    for (size_t r = 0; r < NETWORK_ROWS; r++) {
        float inputs[] = {(float)g_rand_double_range(random, -reach, reach),
                          (float)g_rand_double_range(random, -reach, reach)};
        double got[2];
        ASSERT_OK(clml_mlp_model_predict_numbers(model, (double[]){inputs[0], inputs[1]}, 2, got,
                                                 NULL, &test_error));
        if (net->scale_mean_in) {
            fann_scale_input(net, inputs);
        }
        float *expected = fann_run(net, inputs);
        if (net->scale_mean_in) {
            fann_descale_output(net, expected);
        }
        for (size_t j = 0; j < 2; j++) {
            cr_assert(fabs(got[j] - expected[j]) <= 1e-5 * fmax(1, reach / 3),
                      "code %d: %g, not %g", fann_get_activation_function(net, 1, 0), got[j],
                      expected[j]);
        }
    }
    clml_mlp_model_destroy(model);
    fann_destroy(net);
}

Test(mlp_libfann, every_activation_and_steepness_is_imported)
{
    for (int code = FANN_LINEAR; code <= FANN_COS; code++) {
        struct fann *net = random_net();
        for (int neuron = 0; neuron < 3; neuron++) {
            fann_set_activation_function(net, (enum fann_activationfunc_enum)code, 1, neuron);
            fann_set_activation_steepness(net, 0.25F + 0.5F * (float)neuron, 1, neuron);
        }
        expect_same_when_imported(net, 3);
    }
}

Test(mlp_libfann, imported_linear_neurons_are_clamped)
{
    struct fann *net = random_net();
    fann_set_activation_function_hidden(net, FANN_LINEAR);
    expect_same_when_imported(net, 1000);
}

Test(mlp_libfann, imported_scaling_is_applied)
{
    struct fann *net = random_net();
    struct fann_train_data *data = fann_create_train(2, 2, 2);
    for (int j = 0; j < 2; j++) {
        data->input[0][j] = data->output[1][j] = 1;
        data->input[1][j] = data->output[0][j] = 4.0F + (float)j;
    }
    cr_assert_eq(fann_set_scaling_params(net, data, -1, 2, 0.5F, 1), 0);
    fann_destroy_train(data);
    expect_same_when_imported(net, 6);
}
