/* Reading FANN's network files. */
#include <math.h>
#include <string.h>

#include "support/support.h"

TestSuite(mlp_import, .timeout = 60);

/* One leaky ReLU of 0.5 * (1.5 x - 2). It has none of the keys that concern training. */
static const char NET[] = "FANN_FLO_2.1\nlayer_sizes=2 2 \nnum_layers=2\nnetwork_type=0\n"
                          "connection_rate=1.000\n"
                          "neurons (num_inputs, activation_function, activation_steepness)="
                          "(0, 0, 0) (0, 0, 0) (2, 19, 0.5) (0, 0, 0) \n"
                          "connections (connected_to_neuron, weight)=(0, 1.5) (1, -2.0e+00) \n";

static clml_status decode_changed(const char *from, const char *to, clml_mlp_model **model)
{
    g_auto(GStrv) parts = g_strsplit(NET, from, -1);
    g_autofree char *text = g_strjoinv(to, parts);
    return clml_mlp_model_decode(text, strlen(text), model, &test_error);
}

Test(mlp_import, keys_are_read_by_name_however_the_file_was_saved)
{
    static const char *const CHANGES[][2] = {
        {"\n", "\r\n"},
        {"\n", "\n\n"},
        {"FANN", "\xEF\xBB\xBF"
                 "FANN"},
        {"1.5) (1, -2.0", "1,5) (1, -2,0"},
        {", ", ","},
        {"network_type=0", "cascade_min_out_epochs=50\nfrom_the_future=yes"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CHANGES); i++) {
        clml_mlp_model *model = NULL;
        ASSERT_OK(decode_changed(CHANGES[i][0], CHANGES[i][1], &model));
        double got = 0;
        ASSERT_OK(clml_mlp_model_predict_numbers(model, (double[]){4}, 1, &got, NULL, &test_error));
        cr_assert_eq(got, 2);
        ASSERT_OK(clml_mlp_model_predict_numbers(model, (double[]){0}, 1, &got, NULL, &test_error));
        cr_assert_eq(got, -0.01);
        clml_mlp_model_destroy(model);
    }
}

Test(mlp_import, each_fault_has_its_message)
{
    static const struct {
        const char *from, *to;
        clml_status status;
        const char *message;
    } FAULTS[] = {
        {"FLO_2.1", "FIX_2.0", CLML_ERROR_UNSUPPORTED, "fixed-point"},
        {"type=0", "type=1", CLML_ERROR_UNSUPPORTED, "shortcut"},
        {"1.000", "0.500", CLML_ERROR_UNSUPPORTED, "sparse"},
        {"19", "20", CLML_ERROR_UNSUPPORTED, "function 20"},
        {"2 2 ", "99999 99999", CLML_ERROR_LIMIT, "weights"},
        {"2 2 ", "9999 9999", CLML_ERROR_MALFORMED, "ends early"},
        {"1.5", "nan", CLML_ERROR_MALFORMED, "\"nan\""},
        {"(1, ", "(7, ", CLML_ERROR_MALFORMED, "neuron 7"},
        {"num_layers=2", "", CLML_ERROR_MALFORMED, "no num_layers"},
        {"network_type=0", "num_layers=2", CLML_ERROR_MALFORMED, "again"},
        {"network_type=0", "scale_included=1", CLML_ERROR_MALFORMED, "no scale_mean_in"},
    };
    clml_mlp_model *model = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(FAULTS); i++) {
        ASSERT_FAILS(decode_changed(FAULTS[i].from, FAULTS[i].to, &model), FAULTS[i].status,
                     FAULTS[i].message);
    }
    for (size_t size = 0; size < strlen(NET) - strlen(" \n"); size++) {
        cr_assert_neq(clml_mlp_model_decode(NET, size, &model, NULL), CLML_OK, "%zu", size);
    }
}

static double next_number(char **text)
{
    const char *start = *text;
    const double number = g_ascii_strtod(start, text);
    cr_assert_neq(*text, start);
    return number;
}

static void expect_recorded_outputs(const char *name)
{
    g_autofree char *rows = NULL;
    g_autofree char *outputs = NULL;
    const char *stem = test_data_path(test_format("mlp/nets/diabetes-%s", name));
    cr_assert(g_file_get_contents(test_data_path("mlp/fann/diabetes.test"), &rows, NULL, NULL));
    cr_assert(g_file_get_contents(test_format("%s.outputs.tsv", stem), &outputs, NULL, NULL));
    clml_mlp_model *model = NULL;
    ASSERT_OK(clml_mlp_model_load(test_format("%s.net", stem), &model, &test_error));
    char *row = rows;
    char *expected = outputs;
    const int count = (int)next_number(&row);
    cr_assert(count > 0 && next_number(&row) == 8 && next_number(&row) == 2);
    for (int r = 0; r < count; r++) {
        double values[8 + 2];
        for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
            values[i] = next_number(&row);
        }
        double got[2];
        ASSERT_OK(clml_mlp_model_predict_numbers(model, values, 8, got, NULL, &test_error));
        for (size_t j = 0; j < 2; j++) {
            cr_assert(fabs(got[j] - next_number(&expected)) < 2e-6, "row %d", r);
        }
    }
    clml_mlp_model_destroy(model);
}

Test(mlp_import, saved_networks_give_the_outputs_that_libfann_recorded)
{
    expect_recorded_outputs("stepwise");
    expect_recorded_outputs("tanh");
}
