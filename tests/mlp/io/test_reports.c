/* What the library tells a person about a dataset and a model. */
#include <string.h>

#include "mlp/model/networks.h"
#include "mlp/training.h"

TestSuite(mlp_reports, .timeout = 60);

static clml_output *start_text(void)
{
    clml_output *output;
    ASSERT_OK(clml_output_create_memory(0, &output, &test_error));
    return output;
}

static const char *take_text(clml_output *output)
{
    clml_bytes *bytes;
    ASSERT_OK(clml_output_take_bytes(output, &bytes, &test_error));
    const char *text = test_format("%s", (const char *)bytes->data);
    clml_bytes_free(bytes);
    clml_output_destroy(output);
    return text;
}

static clml_dataset *decode(const char *text, const clml_dataset_options *options)
{
    clml_dataset *dataset;
    ASSERT_OK(clml_dataset_decode(text, strlen(text), options, &dataset, &test_error));
    return dataset;
}

static clml_mlp_model *train(const clml_dataset *dataset, uint32_t epochs)
{
    clml_context *context = test_context("ref", "");
    clml_mlp_model *model = mlp_test_train(context, dataset, NULL, epochs);
    clml_context_destroy(context);
    return model;
}

static void keep_note(const char *text, const char *option, bool is_warning, void *output)
{
    clml_output_printf(output, "%s%s [%s]\n", is_warning ? "! " : "", text, option ? option : "");
}

static const char *explain(const clml_dataset *dataset, clml_dataset_use use)
{
    clml_output *output = start_text();
    ASSERT_OK(clml_dataset_explain(dataset, "t", use, keep_note, output, &test_error));
    return take_text(output);
}

Test(mlp_reports, a_dataset_explains_what_it_left_out_in_a_line_each)
{
    clml_dataset_options options = CLML_DATASET_OPTIONS_INIT;
    options.target_columns = (clml_names){(const char *[]){"y"}, 1};
    clml_dataset *dataset = decode("x;flat;y\n1;7;\"a\nb\"\n;7;c\n5;7;C\n4;7;c\n9;7;\n", &options);
    cr_assert_str_eq(
        explain(dataset, CLML_DATASET_FOR_TRAINING),
        "read 5 rows of t as csv, split at ';' []\n"
        "target: 'y' []\n"
        "task: classify [task]\n"
        "classes: 'a b', 'c' []\n"
        "numbers: 'x' []\n"
        "left out as constant: 'flat' []\n"
        "no rows are held back for validation, so training will not stop early []\n"
        "missing cells filled in: 1, in 'x' []\n"
        "! cells matched to a value in another case or spelling: 1, in 'y' [keep-case]\n"
        "! rows left out for lack of a target: 1; if a word such as NA is a class, "
        "list the missing cells [missing]\n");
    ASSERT_FAILS(clml_dataset_explain(dataset, "t", 3, keep_note, NULL, &test_error),
                 CLML_ERROR_ARGUMENT, "unknown");
    clml_dataset_destroy(dataset);
}

Test(mlp_reports, libsvm_values_that_the_model_has_no_input_for_get_a_warning)
{
    clml_dataset *training = decode("1 1:1 2:5\n2 1:3 2:1\n", NULL);
    clml_mlp_model *model = train(training, 1);
    clml_dataset_options options = CLML_DATASET_OPTIONS_INIT;
    options.model = model;
    clml_dataset *rows = decode("1 1:1 7:2 9:1\n", &options);
    cr_assert_str_eq(explain(rows, CLML_DATASET_FOR_PREDICTING),
                     "read 1 row of t as libsvm []\n"
                     "! values left out because the model has no input with their index: 2 []\n");
    clml_dataset_destroy(rows);
    clml_dataset_destroy(training);
    clml_mlp_model_destroy(model);
}

Test(mlp_reports, the_summary_keeps_each_name_on_its_line)
{
    clml_mlp_model *model = network_of_kind(1);
    clml_output *output = start_text();
    ASSERT_OK(clml_mlp_model_write_summary(model, output, &test_error));
    char *name = g_strdelimit((char *)test_format("%s", AWKWARD_NAME), "\n", ' ');
    cr_assert_str_eq(
        take_text(output),
        test_format("task: regress\nnetwork: 5-7-8-3\nepochs: 0\nkept epoch: 0\nresumable: no\n"
                    "targets: mass, depth, %s\ncolumns:\n  length: a number\n  island: one of "
                    "Biscoe, Dream, %s\n  year: a number\n",
                    name, name));
    ASSERT_FAILS(clml_mlp_model_write_summary(model, NULL, &test_error), CLML_ERROR_ARGUMENT,
                 "NULL");
    clml_mlp_model_destroy(model);
}

Test(mlp_reports, the_curve_needs_epochs_and_marks_the_kept_one)
{
    clml_dataset *dataset = mlp_test_dataset((mlp_recipe){60, 20, 3, 2, false});
    clml_mlp_model *untrained = train(dataset, 0);
    clml_mlp_model *model = train(dataset, 9);
    clml_output *output = start_text();
    ASSERT_FAILS(clml_mlp_model_write_curve(untrained, output, &test_error), CLML_ERROR_ARGUMENT,
                 "no epochs");
    ASSERT_OK(clml_mlp_model_write_curve(model, output, &test_error));
    const char *svg = take_text(output);
    cr_assert(g_str_has_prefix(svg, "<svg") && strstr(svg, "cross-entropy") &&
                  strstr(svg, test_format("kept: epoch %u<", model->info.kept_epoch)),
              "%s", svg);
    clml_mlp_model_destroy(untrained);
    clml_mlp_model_destroy(model);
    clml_dataset_destroy(dataset);
}

Test(mlp_reports, the_confusion_matrix_lines_up_under_wide_names)
{
    clml_dataset *dataset = decode("x,y\n1.5,\"a\nb\"\n2.5,\"a\nb\"\n9.5,日本語\n", NULL);
    clml_mlp_model *model = train(dataset, 50);
    clml_mlp_scores *scores;
    ASSERT_OK(clml_mlp_model_score_sparse(model, dataset, 0, 3, NULL, &scores, &test_error));
    clml_mlp_model *other = network_of_kind(0);
    clml_output *output = start_text();
    ASSERT_FAILS(clml_mlp_model_write_scores(other, scores, output, &test_error),
                 CLML_ERROR_ARGUMENT, "another model");
    ASSERT_OK(clml_mlp_model_write_scores(model, scores, output, &test_error));
    cr_assert_str_eq(take_text(output), "True classes down, predicted across:\n"
                                        "        a b  日本語\n"
                                        "   a b    2       0\n"
                                        "日本語    0       1\n");
    clml_mlp_scores_free(scores);
    clml_mlp_model_destroy(other);
    clml_mlp_model_destroy(model);
    clml_dataset_destroy(dataset);
}
