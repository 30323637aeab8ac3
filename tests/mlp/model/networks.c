#include "mlp/model/networks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TOLERANCE 1e-5

static void add_names(string_list *list, const char *first, const char *second, const char *third)
{
    const char *names[] = {first, second, third};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ASSERT_OK(strings_add(list, names[i], strlen(names[i]), &test_error));
    }
}

static void add_column(array *columns, mlp_column column)
{
    *(mlp_column *)array_append(columns, 1, sizeof column) = column;
}

static void fill_encoding(mlp_encoding *encoding, clml_task task)
{
    encoding->task = task;
    add_names(&encoding->column_names, "length", "island", "year");
    add_column(&encoding->columns, (mlp_column){10.3, 0.19, 11.5, 0, {0}});
    add_column(&encoding->columns, (mlp_column){0, 1, 0, 3, {0}});
    add_column(&encoding->columns, (mlp_column){2008.03, 1.22, 2008, 0, {0}});
    add_names(&encoding->categories, "Biscoe", "Dream", AWKWARD_NAME);
    ASSERT_OK(mlp_encoding_index(encoding, &test_error));
    if (task == CLML_TASK_CLASSIFY) {
        add_names(&encoding->labels, "Gentoo", "Adelie", AWKWARD_NAME);
        return;
    }
    add_names(&encoding->target_names, "mass", "depth", AWKWARD_NAME);
    add_column(&encoding->targets, (mlp_column){4201.7, 1 / 801.9, 0, 0, {0}});
    add_column(&encoding->targets, (mlp_column){17.1, 0.5, 0, 0, {0}});
    add_column(&encoding->targets, (mlp_column){-0.002, 1000, 0, 0, {0}});
}

clml_mlp_model *network_make(clml_task task, clml_activation activation, uint32_t layers)
{
    clml_mlp_model *model = calloc(1, sizeof *model);
    uint32_t *widths = model->widths;
    widths[0] = NETWORK_INPUTS;
    for (uint32_t l = 1; l <= layers; l++) {
        widths[l] = l < layers ? 6 + l : NETWORK_OUTPUTS;
    }
    model->info = (clml_mlp_info){.task = task, .layer_count = layers, .widths = widths};
    model->activation = activation;
    fill_encoding(&model->encoding, task);
    g_autoptr(GRand) random = g_rand_copy(test_random());
    const size_t count = size_max(model_weights(model), 1);
    model->weights = calloc(count, sizeof *model->weights);
    for (size_t i = 0; i < count; i++) {
        model->weights[i] = (float)g_rand_double_range(random, -1, 1);
    }
    return model;
}

clml_mlp_model *network_of_kind(size_t kind)
{
    const bool is_plain = kind >= NETWORK_KINDS / 2;
    const clml_activation activation = (clml_activation)(kind / 2 % 4);
    clml_mlp_model *model = network_make(kind % 2 ? CLML_TASK_REGRESS : CLML_TASK_CLASSIFY,
                                         activation, is_plain ? 1 + kind / 4 % 2 : 3);
    if (is_plain) {
        ((mlp_column *)model->encoding.columns.items)[2] = (mlp_column){1.5, 1.22, 1, 0, {0}};
    }
    return model;
}

network_rows network_make_rows(const clml_mlp_model *model)
{
    network_rows rows = {0};
    g_autoptr(GRand) random = g_rand_copy(test_random());
    for (int r = 0; r < NETWORK_ROWS; r++) {
        const float length = (float)g_rand_double_range(random, 0, 20);
        const int island = r % 4 - 1;
        const float year = (float)column_at(&model->encoding.columns, 2)->fill + (float)(r % 3 - 1);
        rows.values[r][0] = r == 0 ? NAN : length;
        rows.values[r][1] = island;
        rows.values[r][2] = year;
        rows.inputs[r][0] = r == 0 ? (float)column_at(&model->encoding.columns, 0)->fill : length;
        for (int k = 0; k < 3; k++) {
            rows.inputs[r][1 + k] = island == k;
        }
        rows.inputs[r][4] = year;
        ASSERT_OK(clml_mlp_model_predict_numbers(model, rows.values[r], NETWORK_COLUMNS,
                                                 rows.outputs[r], NULL, &test_error));
    }
    return rows;
}

void network_expect_near(const clml_mlp_model *model, const double *got, const double *expected)
{
    for (size_t j = 0; j < NETWORK_OUTPUTS; j++) {
        const double factor =
            model_classifies(model) ? 1 : column_at(&model->encoding.targets, j)->factor;
        cr_assert(fabs(got[j] - expected[j]) * factor <= TOLERANCE,
                  "task %d, activation %d: %.9g, not %.9g", model->info.task, model->activation,
                  got[j], expected[j]);
    }
}

const char *network_expect_printed(const clml_mlp_model *model, const network_rows *rows,
                                   const char *text)
{
    for (size_t r = 0; r < NETWORK_ROWS; r++) {
        double got[NETWORK_OUTPUTS];
        for (size_t j = 0; j < NETWORK_OUTPUTS; j++) {
            char *end = NULL;
            got[j] = g_ascii_strtod(text, &end);
            cr_assert_neq(end, text, "%s", text);
            text = end;
        }
        network_expect_near(model, got, rows->outputs[r]);
    }
    return text;
}

const char *network_export(const clml_mlp_model *model, clml_mlp_format format, const char *name,
                           const char *file)
{
    clml_bytes *bytes = NULL;
    ASSERT_OK(clml_mlp_model_export(model, format, name, &bytes, &test_error));
    const char *path = test_temp_file(file, bytes->data, bytes->size);
    clml_bytes_free(bytes);
    return path;
}
