/* Files of every format version, as a release wrote them. They are never written again: each later
 * release must open them whole, and give the same answers. notes.txt, fruit.csv and codes.csv
 * trained them. */
#include "apps/shell.h"

static void copy_files(void)
{
    shell_expect(test_format("cp -r '%s'/* .", test_source_path("tests/stored")), 0, "", NULL);
}

TestSuite(stored, .init = copy_files, .timeout = 60);

Test(stored, a_topic_model_of_version_1_opens_whole)
{
    clml_lda_model *model;
    ASSERT_OK(clml_lda_model_load(test_temp_path("lda-1.lda"), &model, &test_error));
    const clml_lda_info *info = clml_lda_model_get_info(model);
    cr_assert(info->topic_count == 2 && info->word_count == 12 && info->document_count == 5);
    cr_assert(info->sweeps == 30 && info->seed == 5 && info->record_count == 4);
    cr_assert(info->optimize_interval == 10 && info->burn_in == 100);
    cr_assert(info->alpha[1] == 2.5 && info->beta == 0.01);
    cr_assert(info->topic_tokens[0] == 10 && info->topic_tokens[1] == 12 && info->assignments);
    cr_assert_float_eq(info->log_likelihood, -4.45749353207502, 1e-12);
    cr_assert_str_eq(clml_lda_model_id(model, 4), "4");
    cr_assert_eq(clml_lda_model_document_length(model, 2), 5);

    clml_lda_top_words *top;
    ASSERT_OK(clml_lda_model_top_words(model, 4, &top, &test_error));
    /* Equal counts go by the sorted vocabulary: the order in the file is that of the text. */
    const char *const words[] = {"wind", "snow", "mouse",  "lifts",
                                 "rain", "cat",  "sleeps", "mouse"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        cr_assert_str_eq(clml_lda_model_word(model, top->words[i].word), words[i]);
    }
    cr_assert_float_eq(top->words[0].probability, 3.01 / 10.12, 1e-12);
    clml_lda_top_words_free(top);
    clml_lda_model_destroy(model);
}

Test(stored, a_topic_model_of_version_1_splits_text_as_it_did_and_resumes)
{
    shell_expect("lda infer lda-1.lda notes.txt | cut -d, -f2", 0, "tokens\n6\n5\n5\n0\n6\n", "");
    const json_t *summary =
        shell_json("lda train notes.txt -k 2 -o lda-1.lda --resume --iterations 35 --json");
    cr_assert_eq(shell_number(summary, "iterations"), 35);
}

Test(stored, networks_of_version_1_predict_as_they_did)
{
    const json_t *rows = shell_json_all("mlp predict mlp-1.mlp fruit.csv --json");
    const json_t *chances = json_object_get(json_array_get(rows, 0), "probabilities");
    cr_assert_float_eq(shell_number(chances, "apple"), 0.3115439, 1e-6);
    cr_assert_float_eq(shell_number(chances, "banana"), 0.5786861, 1e-6);
    shell_expect("mlp predict mlp-1-regression.mlp fruit.csv | head -n 3 | cut -c1-6", 0,
                 "predic\n154.72\n152.70\n", "");
}

Test(stored, a_network_checkpoint_of_version_1_has_its_settings_and_resumes)
{
    clml_mlp_model *model;
    clml_mlp_options options = CLML_MLP_OPTIONS_INIT;
    ASSERT_OK(clml_mlp_model_load(test_temp_path("mlp-1.mlp"), &model, &test_error));
    ASSERT_OK(clml_mlp_model_get_options(model, &options, &test_error));
    const clml_mlp_info *info = clml_mlp_model_get_info(model);
    cr_assert(info->epochs == 30 && info->kept_epoch == 15 && info->has_validation);
    cr_assert(options.hidden[0] == 3 && options.patience == 100 &&
              options.precision == CLML_MLP_TF32);
    clml_mlp_model_destroy(model);
    const json_t *summary = shell_json("mlp train fruit.csv --target fruit --validation 0.25 "
                                       "-o mlp-1.mlp --resume --epochs 33 --json");
    cr_assert_eq(shell_number(summary, "epochs"), 33);
}

/* It has the categories 4 and 4.0, one class for 1 and 01, and no class "NA". */
Test(stored, a_network_of_version_1_reads_cells_by_the_rules_that_it_was_trained_by)
{
    shell_expect("mlp predict mlp-1-codes.mlp codes-new.csv | cmp - codes-predicted.csv", 0, "",
                 "");
    const json_t *scores = shell_json("mlp eval mlp-1-codes.mlp codes.csv --json");
    cr_assert_eq(shell_number(scores, "unknown_label_rows"), 0);
    shell_expect("mlp train codes.csv -o mlp-1-codes.mlp --resume --validation 0.2 --seed 5 "
                 "--epochs 20 >out && "
                 "mlp predict mlp-1-codes.mlp codes-new.csv | cmp - codes-predicted.csv && "
                 "mlp train codes.csv -o mlp-1-codes.mlp --resume --epochs 25 >out",
                 0, "", "after epoch 25");
}

Test(stored, a_tuning_of_version_1_is_found_by_its_device)
{
    const clml_device_info device = {.type = CLML_DEVICE_GPU,
                                     .name = "A device",
                                     .platform = "A platform",
                                     .driver_version = "1.0",
                                     .compute_units = 4};
    clml_tuning *tuning;
    ASSERT_OK(clml_tuning_load(&device, test_temp_path("tuning-1"), &tuning, &test_error));
    cr_assert_str_eq(tuning->schedule,
                     "face:bandwidth=3000,face:gflops=70000,face:launch=3000,face:bundle=4");
    clml_tuning_free(tuning);
}
