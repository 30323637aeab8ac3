/* Exports as C and ONNX, run by a compiler and by ONNX Runtime. */
#include <locale.h>
#include <math.h>
#include <string.h>

#include "apps/shell.h"
#include "mlp/model/networks.h"
#include "support/commas.h"

TestSuite(mlp_export, .timeout = 120);

static const char DRIVER[] =
    "#include <stdio.h>\n"
    "static void run(const char *path, int (*predict)(const double *, double *)) {\n"
    "    FILE *file = fopen(path, \"rb\");\n"
    "    double in[3], out[3];\n"
    "    while (fread(in, sizeof in, 1, file) == 1) {\n"
    "        predict(in, out);\n"
    "        printf(\"%.17g %.17g %.17g \", out[0], out[1], out[2]);\n"
    "    }\n"
    "    fclose(file);\n"
    "}\n"
    "int main(void) {\n";

/* Checks the outputs of every kind of network in turn, and returns the rest. */
static const char *expect_all_kinds(shell_result result)
{
    cr_assert_eq(result.status, 0, "%s", result.err);
    const char *text = result.out;
    for (size_t kind = 0; kind < NETWORK_KINDS; kind++) {
        clml_mlp_model *model = network_of_kind(kind);
        const network_rows rows = network_make_rows(model);
        text = network_expect_printed(model, &rows, text);
        clml_mlp_model_destroy(model);
    }
    return text;
}

Test(mlp_export, compiled_c_gives_our_predictions_and_names)
{
    const char *source = DRIVER;
    for (size_t kind = 0; kind < NETWORK_KINDS; kind++) {
        clml_mlp_model *model = network_of_kind(kind);
        const network_rows rows = network_make_rows(model);
        const char *name = test_format("net%zu", kind);
        network_export(model, CLML_MLP_FORMAT_C, name, test_format("%s.c", name));
        test_temp_file(name, rows.values, sizeof rows.values);
        source = test_format("#include \"%s.c\"\n%srun(\"%s\", %s_predict);\n", name, source, name,
                             name);
        clml_mlp_model_destroy(model);
    }
    source = test_format("%sprintf(\"%%d %%d %%s\", net0_category(1, net0_output_names[2]),\n"
                         "net0_category(1, \"Mars\"), net0_output_names[2]);\n}\n",
                         source);
    test_temp_file("main.c", source, strlen(source));
    cr_assert_str_eq(expect_all_kinds(shell_run(
                         "cc -std=c99 -Wall -Wextra -pedantic -Werror main.c -lm && ./a.out")),
                     " 2 -1 " AWKWARD_NAME);
}

Test(mlp_export, onnx_runtime_gives_our_predictions)
{
    if (!g_getenv("CLML_TEST_PYTHON")) {
        cr_skip_test("missing onnxruntime: set CLML_TEST_PYTHON to a Python that has it");
    }
    const char *command =
        test_format("\"$CLML_TEST_PYTHON\" '%s'", test_source_path("tests/mlp/model/run_onnx.py"));
    for (size_t kind = 0; kind < NETWORK_KINDS; kind++) {
        clml_mlp_model *model = network_of_kind(kind);
        const network_rows rows = network_make_rows(model);
        const char *file = test_format("%zu.onnx", kind);
        network_export(model, CLML_MLP_FORMAT_ONNX, NULL, file);
        test_temp_file(test_format("%s.inputs", file), rows.inputs, sizeof rows.inputs);
        command = test_format("%s %s", command, file);
        clml_mlp_model_destroy(model);
    }
    json_t *lines = shell_json_lines(expect_all_kinds(shell_run(command)) + 1);
    json_t *expected = json_pack(
        "[[{sssf}{ssss}{ssss}{ssss}{sssf}][sss]]", "column", "length", "fill", 11.5, "column",
        "island", "category", "Biscoe", "column", "island", "category", "Dream", "column", "island",
        "category", AWKWARD_NAME, "column", "year", "fill", 1.0, "mass", "depth", AWKWARD_NAME);
    cr_assert(json_equal(lines, expected));
    json_decref(lines);
    json_decref(expected);
}

Test(mlp_export, the_description_has_a_line_for_each_input_and_output)
{
    clml_mlp_model *model = network_of_kind(0);
    clml_bytes *text = NULL;
    ASSERT_OK(clml_mlp_model_describe_export(model, CLML_MLP_FORMAT_FANN, &text, &test_error));
    g_auto(GStrv) lines = g_strsplit((const char *)text->data, "\n", -1);
    cr_assert_eq(g_strv_length(lines), NETWORK_INPUTS + NETWORK_OUTPUTS + 1);
    cr_assert_str_eq(lines[0], "input 0: \"length\", unscaled; if missing, give 11.5");
    cr_assert_str_eq(lines[2], "input 2: \"island\", 1 if it is \"Dream\", else 0");
    cr_assert_str_eq(lines[6], "output 1: \"Adelie\", its logit (a softmax gives probabilities)");
    clml_bytes_free(text);
    clml_mlp_model_destroy(model);
}

Test(mlp_export, what_cannot_be_written_is_refused)
{
    clml_mlp_model *model = network_of_kind(1);
    clml_bytes *bytes = NULL;
    ASSERT_FAILS(clml_mlp_model_export(model, CLML_MLP_FORMAT_C, "a-b", &bytes, &test_error),
                 CLML_ERROR_ARGUMENT, "\"a-b\"");
    ((mlp_column *)model->encoding.targets.items)->mean = 1e100;
    ASSERT_FAILS(clml_mlp_model_export(model, CLML_MLP_FORMAT_ONNX, NULL, &bytes, &test_error),
                 CLML_ERROR_UNSUPPORTED, "export it as C");
    model->weights[3] = NAN;
    ASSERT_FAILS(clml_mlp_model_export(model, CLML_MLP_FORMAT_C, NULL, &bytes, &test_error),
                 CLML_ERROR_DIVERGED, "diverged");
    clml_mlp_model_destroy(model);
}

Test(mlp_export, a_locale_with_decimal_commas_changes_nothing)
{
    const char *commas = test_comma_locale();
    if (!commas) {
        cr_skip_test("missing locale: de_DE cannot be compiled");
    }
    clml_mlp_model *model = network_of_kind(1);
    for (int pass = 0; pass < 2; pass++) {
        cr_assert(setlocale(LC_NUMERIC, pass ? commas : "C"));
        network_export(model, CLML_MLP_FORMAT_C, NULL, test_format("%d.c", pass));
        network_export(model, CLML_MLP_FORMAT_ONNX, NULL, test_format("%d.onnx", pass));
        const char *path =
            network_export(model, CLML_MLP_FORMAT_FANN, NULL, test_format("%d.net", pass));
        clml_mlp_model *imported = NULL;
        ASSERT_OK(clml_mlp_model_load(path, &imported, &test_error));
        ASSERT_OK(clml_mlp_model_save(imported, test_temp_path(test_format("%d.mlp", pass)), 0,
                                      &test_error));
        clml_mlp_model_destroy(imported);
    }
    cr_assert_str_eq(localeconv()->decimal_point, ",");
    setlocale(LC_NUMERIC, "C");
    shell_expect("for type in c onnx net mlp; do cmp 0.$type 1.$type; done", 0, "", NULL);
    clml_mlp_model_destroy(model);
}
