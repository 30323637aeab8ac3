/* Datasets: tables, ARFF, JSON, FANN, libsvm and idx. */
#include <math.h>
#include <string.h>

#include "fuzz/fuzz.h"

enum {
    FORMAT_BITS = 7,
    NAMING_TARGET = CLML_DATASET_JSONL + 1, /* In place of a format. */
    VALIDATING = 8,
    REGRESSING = 16,
    UNSCALED = 32,
    LABELLED = 64, /* The input is also its own file of labels. */
    TRAINING = 128,
    MAX_CHECKED = 1 << 10, /* A few bytes of libsvm can stand for millions of zeros. */
};

clml_mlp_model *fuzz_train_network(const clml_dataset *dataset, size_t hidden_layers)
{
    static const uint32_t WIDTHS[] = {2};
    clml_mlp_options options = CLML_MLP_OPTIONS_INIT;
    options.hidden = WIDTHS;
    options.hidden_count = hidden_layers;
    clml_mlp_trainer *trainer = NULL;
    clml_mlp_model *model = NULL;
    if (fuzz_accepted(
            clml_mlp_trainer_create(fuzz_reference(), dataset, &options, &trainer, &fuzz_error)) &&
        clml_mlp_trainer_run(trainer, 1, NULL, NULL, &fuzz_error) != CLML_ERROR_DIVERGED) {
        MUST_WORK(clml_mlp_trainer_get_model(trainer, &model, &fuzz_error));
    }
    clml_mlp_trainer_destroy(trainer);
    return model;
}

static void check_arrays(const clml_dataset *dataset)
{
    const clml_dataset_info *info = clml_dataset_get_info(dataset);
    MUST(info->validation_rows < info->row_count && info->input_count > 0);
    for (size_t i = 0; i < info->row_count * info->input_count; i++) {
        MUST(isfinite(info->inputs[i]));
    }
    for (size_t i = 0; info->targets && i < info->row_count * info->output_count; i++) {
        MUST(isfinite(info->targets[i]));
    }
    for (size_t row = 0; info->labels && row < info->row_count; row++) {
        fuzz_check_text(clml_dataset_label(dataset, info->labels[row]));
    }
    for (size_t column = 0; column < info->column_count; column++) {
        fuzz_check_text(clml_dataset_get_column(dataset, column)->name);
    }
}

/* A saved model must read its own training file, and score it. */
static void check_round_trip(const clml_dataset *dataset, fuzz_input input,
                             clml_dataset_options options)
{
    clml_mlp_model *trained = fuzz_train_network(dataset, 0);
    if (!trained) {
        return;
    }
    clml_mlp_model *model = NULL;
    clml_bytes *file = NULL;
    clml_dataset *again = NULL;
    clml_mlp_scores *scores = NULL;
    MUST_WORK(clml_mlp_model_encode(trained, 0, &file, &fuzz_error));
    MUST_WORK(clml_mlp_model_decode(file->data, file->size, &model, &fuzz_error));
    options.model = model;
    MUST_WORK(clml_dataset_decode(input.data, input.size, &options, &again, &fuzz_error));
    const clml_dataset_info *a = clml_dataset_get_info(dataset);
    const clml_dataset_info *b = clml_dataset_get_info(again);
    MUST(b->row_count == a->row_count && b->input_count == a->input_count);
    if (fuzz_accepted(clml_mlp_model_score(model, again, 0, b->row_count, &scores, &fuzz_error))) {
        MUST(scores->row_count == a->row_count);
    }
    clml_mlp_scores_free(scores);
    clml_dataset_destroy(again);
    clml_bytes_free(file);
    clml_mlp_model_destroy(model);
    clml_mlp_model_destroy(trained);
}

clml_dataset_options fuzz_dataset_options(fuzz_input input, const char *path)
{
    static const char *const TARGETS[] = {"sex"};
    clml_dataset_options options = CLML_DATASET_OPTIONS_INIT;
    options.format = (input.choices & FORMAT_BITS) % (CLML_DATASET_JSONL + 1);
    options.target_columns = (clml_names){TARGETS, (input.choices & FORMAT_BITS) == NAMING_TARGET};
    options.validation_fraction = input.choices & VALIDATING ? 0.3 : 0;
    options.task = input.choices & REGRESSING ? CLML_TASK_REGRESS : CLML_TASK_AUTO;
    options.flags = input.choices & UNSCALED ? CLML_DATASET_UNSCALED : 0;
    options.labels_path = input.choices & LABELLED ? path : NULL;
    return options;
}

static bool run(fuzz_input input)
{
    const clml_dataset_options options =
        fuzz_dataset_options(input, input.choices & LABELLED ? fuzz_file(input) : NULL);
    clml_dataset *dataset = NULL;
    if (!fuzz_accepted(
            clml_dataset_decode(input.data, input.size, &options, &dataset, &fuzz_error))) {
        return false;
    }
    const clml_dataset_info *info = clml_dataset_get_info(dataset);
    if (info->row_count * (info->input_count + info->output_count) <= MAX_CHECKED) {
        check_arrays(dataset);
        /* Training never looks at the cells of a row without a target. */
        if (input.choices & TRAINING && info->rows_without_target == 0) {
            check_round_trip(dataset, input, options);
        }
    }
    clml_dataset_destroy(dataset);
    return true;
}

static void add_seeds(GPtrArray *seeds, const char *source)
{
    g_autofree char *sample = sample_lines(source, "penguins.csv", 6);
    seed_add(seeds, sample, strlen(sample), NAMING_TARGET | VALIDATING);
    SEED(seeds, "id,x,kind,label\n1,.5,a,no\n2,NA,\"b,\"\"\",yes\n3,-1e3,a,no\n4,2,b,\n", TRAINING);
    seed_repeat_packed(seeds);
    SEED(seeds,
         "\xEF\xBB\xBF"
         "day;x;y\r\n2020-01-02;1,5;2\r\n2020-01-03;2,5;3,25\r\n",
         REGRESSING | TRAINING);
    SEED(seeds, "1\t2\t0\n3\t4\t1\n5\t7\t1\n", VALIDATING | TRAINING);
    SEED(seeds,
         "% c\n@relation r\n@attribute 'a b' real\n@attribute d date dd/MM/yyyy\n@attribute s "
         "string\n"
         "@attribute k {x,'y\\'z'}\n@data\n1,02/01/2020,\"s\",x\n?,?,t,'y\\'z',{1}\n{0 2,1 "
         "13/01/2020}\n",
         TRAINING);
    SEED(seeds,
         "{\"a\":{\"b\":[1,2.5]},\"t\":[\"x\"],\"label\":true}\n{\"c\":NaN,\"a\":{\"b\":[3]},"
         "\"label\":false}\n",
         TRAINING);
    SEED(seeds, "[{\"x\":1,\"y\":0.5},\n{\"y\":2,\"x\":\"3\"}]", CLML_DATASET_JSONL | TRAINING);
    SEED(seeds,
         "a,b,date,y\n13/2/24 1:30 PM,09:00,45000,.5\n2024-03-01T10:00+01:00,17:30:01.5,,1.5\n1 "
         "Jan 2025,23:00,45900,2\n",
         TRAINING);
    SEED(seeds, "3 2 1\n0 1\n1\n1 1\n-1\n.5 0\n1\n", TRAINING);
    SEED(seeds, "2 1 2\n0\n1 0\n1\n0 1\n", UNSCALED);
    SEED(seeds, "+1 1:.5 3:2 # c\n-1 2:1e-2\n1 1:4\n", TRAINING);
    SEED(seeds, "\0\0\x08\1\0\0\0\3\1\2\1", LABELLED | TRAINING);
    SEED(seeds, "\0\0\x0D\1\0\0\0\2\x3F\x80\0\0\x40\0\0\0", LABELLED | REGRESSING);
}

const fuzz_target FUZZ_DATASET = {"dataset", run, add_seeds};
