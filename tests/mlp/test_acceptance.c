/* Test scores against those recorded for libfann and scikit-learn. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "mlp/training.h"

TestSuite(slow_mlp, .timeout = 1800);

enum {
    SEEDS = 5,
    LETTER_TRAINING_ROWS = 16000,
};

/* The columns of expected.tsv. */
enum {
    NAME,
    TRAINING_ROWS,
    TEST_ROWS,
    TOPOLOGY,
    METRIC,
    EPOCHS = 6,
    FANN_MEDIAN,
    SKLEARN_MEDIAN = 12
};

typedef struct source {
    const char *name;
    const char *file; /* Of a set that is not FANN's, which the test splits. */
    const char *target;
    bool has_header;
} source;

static const source TABLES[] = {
    {"penguins", "csv/penguins.csv", "species", true},
    {"winequality-red", "csv/winequality-red.csv", "quality", true},
    {"winequality-white", "csv/winequality-white.csv.gz", "quality", true},
    {"heart_scale", "libsvm/heart_scale", NULL, false},
    {"letter", "csv/letter-recognition.data.gz", "1", false},
};

typedef struct split {
    const char *paths[2]; /* Training and test. */
    const char *label_paths[2];
    const char *target;
    clml_task task;
    clml_mlp_precision precision;
} split;

/* Every fourth row is a test row, except in letter, where the last ones are. */
static split split_table(const source *table)
{
    GString *parts[] = {g_string_new(""), g_string_new("")};
    gzFile file = gzopen(test_data_path(test_format("mlp/%s", table->file)), "rb");
    char line[4096];
    for (int row = !table->has_header; gzgets(file, line, sizeof line); row++) {
        const bool is_test =
            strcmp(table->name, "letter") == 0 ? row > LETTER_TRAINING_ROWS : row % 4 == 0;
        g_string_append(parts[is_test], line);
        g_string_append(parts[!is_test], row == 0 ? line : "");
    }
    gzclose(file);
    split result = {.target = table->target};
    for (size_t i = 0; i < 2; i++) {
        result.paths[i] =
            test_temp_file(test_format("%s.%zu", table->name, i), parts[i]->str, parts[i]->len);
        g_string_free(parts[i], TRUE);
    }
    return result;
}

static split split_of(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(TABLES); i++) {
        if (strcmp(TABLES[i].name, name) == 0) {
            return split_table(&TABLES[i]);
        }
    }
    const char *stem = test_data_path(test_format("mlp/fann/%s", name));
    const char *ending =
        g_file_test(test_format("%s.train", stem), G_FILE_TEST_EXISTS) ? "" : ".gz";
    return (split){
        .paths = {test_format("%s.train%s", stem, ending), test_format("%s.test%s", stem, ending)}};
}

static clml_dataset *load_part(const split *s, const clml_mlp_model *model)
{
    clml_dataset_options options = CLML_DATASET_OPTIONS_INIT;
    options.target_columns = (clml_names){&s->target, s->target && !model};
    options.labels_path = s->label_paths[model != NULL];
    options.task = s->task;
    options.model = model;
    clml_dataset *dataset;
    ASSERT_OK(clml_dataset_load(s->paths[model != NULL], &options, &dataset, &test_error));
    return dataset;
}

static int compare_scores(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median accuracy in percent, or RMSE, with default options but for the hidden layers. */
static double median_score(const split *s, const char *topology, uint32_t epochs, size_t seeds)
{
    char **widths = g_strsplit(topology, "-", -1);
    uint32_t hidden[8];
    clml_mlp_options options = CLML_MLP_OPTIONS_INIT;
    options.hidden = hidden;
    options.precision = s->precision;
    for (char **width = widths + 1; width[1]; width++) {
        hidden[options.hidden_count++] = strtoul(*width, NULL, 10);
    }
    g_strfreev(widths);
    clml_context *context = test_context(test_device(), NULL);
    clml_dataset *training = load_part(s, NULL);
    double scores[SEEDS];
    for (size_t i = 0; i < seeds; i++) {
        options.seed = i + 1;
        clml_mlp_model *model = mlp_test_train(context, training, &options, epochs);
        clml_dataset *test = load_part(s, model);
        clml_mlp_scores *result;
        ASSERT_OK(clml_mlp_model_score(model, test, 0, clml_dataset_get_info(test)->row_count,
                                       &result, &test_error));
        scores[i] =
            result->task == CLML_TASK_CLASSIFY ? 100 * result->accuracy : result->overall.rmse;
        clml_mlp_scores_free(result);
        clml_dataset_destroy(test);
        clml_mlp_model_destroy(model);
    }
    clml_dataset_destroy(training);
    clml_context_destroy(context);
    qsort(scores, seeds, sizeof *scores, compare_scores);
    return scores[seeds / 2];
}

static void check_set(char **cells)
{
    const bool is_rmse = strcmp(cells[METRIC], "rmse") == 0;
    split s = split_of(cells[NAME]);
    s.task = is_rmse ? CLML_TASK_REGRESS : CLML_TASK_CLASSIFY;
    const double score = median_score(&s, cells[TOPOLOGY], strtoul(cells[EPOCHS], NULL, 10), SEEDS);
    const double fann = g_ascii_strtod(cells[FANN_MEDIAN], NULL);
    const double sklearn = g_ascii_strtod(cells[SKLEARN_MEDIAN], NULL);
    const double two_rows = 200 / g_ascii_strtod(cells[TEST_ROWS], NULL);
    cr_log_info("%s: %.4g; libfann %.4g, scikit-learn %.4g", cells[NAME], score, fann, sklearn);
    cr_expect(is_rmse ? score <= 1.03 * fmax(fann, sklearn)
                      : score >= fmin(fann, sklearn) - fmax(1.5, two_rows),
              "%s: %.4g for %.4g and %.4g", cells[NAME], score, fann, sklearn);
}

Test(slow_mlp, every_set_scores_like_the_weaker_peer)
{
    char *table = NULL;
    cr_assert(g_file_get_contents(test_data_path("mlp/expected.tsv"), &table, NULL, NULL));
    char **lines = g_strsplit(g_strstrip(table), "\n", -1);
    cr_assert_eq(g_strv_length(lines), 1 + 13);
    for (char **line = lines + 1; *line; line++) {
        char **cells = g_strsplit(*line, "\t", -1);
        check_set(cells);
        g_strfreev(cells);
    }
    g_strfreev(lines);
    g_free(table);
}

Test(slow_mlp, letter_reaches_93_percent)
{
    const split s = split_of("letter");
    const double score = median_score(&s, "16-128-26", 600, 1);
    cr_log_info("letter: %.2f", score);
    cr_assert_geq(score, 93, "%.2f", score);
}

Test(slow_mlp, fashion_mnist_reaches_87_percent_on_a_gpu_in_either_precision)
{
    const char *folder = g_getenv("CLML_TEST_FASHION") ? g_getenv("CLML_TEST_FASHION")
                                                       : "/usr/share/datasets/fashion-mnist";
    clml_context *context = test_context(test_device(), NULL);
    const bool is_gpu = clml_context_device(context, 0)->type == CLML_DEVICE_GPU;
    clml_context_destroy(context);
    if (!is_gpu || !g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        cr_skip_test("it needs a GPU, and dataset-fashion-mnist in %s", folder);
    }
    split s = {
        .paths = {test_format("%s/train-images-idx3-ubyte.gz", folder),
                  test_format("%s/t10k-images-idx3-ubyte.gz", folder)},
        .label_paths = {test_format("%s/train-labels-idx1-ubyte.gz", folder),
                        test_format("%s/t10k-labels-idx1-ubyte.gz", folder)},
    };
    const double score = median_score(&s, "784-512-256-10", 150, 3);
    s.precision = CLML_MLP_TF32;
    const double rounded = median_score(&s, "784-512-256-10", 150, 3);
    cr_log_info("Fashion-MNIST: %.2f, and %.2f in TF32", score, rounded);
    /* Half a point is what seeds differ by. */
    cr_assert(fmin(score, rounded) >= 87 && rounded >= score - 0.5, "%.2f, %.2f", score, rounded);
}
