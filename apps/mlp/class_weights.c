#include "mlp/class_weights.h"

#include <string.h>

#include "common/cli.h"
#include "common/memory.h"
#include "common/message.h"
#include "common/ranks.h"

static const char BALANCED[] = "balanced";
static const double MIN_WEIGHT = 1e-9;
static const double MAX_WEIGHT = 1e9;

/* Leaves in `item` only the class's name, if it has one. */
static float take_weight(char *item)
{
    char *sign = strrchr(item, '=');
    if (sign) {
        *sign = '\0';
    }
    return (float)cli_real_within("--class-weights", g_strstrip(sign ? sign + 1 : item), MIN_WEIGHT,
                                  MAX_WEIGHT, 1);
}

void class_weights_check(const char *text)
{
    if (strcmp(text, BALANCED) == 0) {
        return;
    }
    const bool are_named = strchr(text, '=');
    g_auto(GStrv) items = g_strsplit(text, ",", -1);
    for (char **item = items; *item; item++) {
        if (are_named && !strchr(*item, '=')) {
            cli_refuse("--class-weights takes a name with every weight, or with none");
        }
        take_weight(*item);
    }
}

/* Each class gets the same part of the loss, and the rows' mean weight stays 1. */
static bool balance(const clml_dataset_info *info, float *weights, clml_error *error)
{
    g_autofree uint64_t *counts = memory_new(info->output_count, sizeof *counts, error);
    if (!counts) {
        return false;
    }
    for (size_t row = 0; row < info->row_count - info->validation_rows; row++) {
        counts[info->labels[row]]++;
    }
    ranks_add_up(counts, info->output_count, CLML_UINT64);
    const size_t rows = info->total_rows - info->total_validation_rows;
    for (size_t i = 0; i < info->output_count; i++) {
        weights[i] = (float)((double)rows / (double)info->output_count / (double)MAX(counts[i], 1));
    }
    return true;
}

static bool find_class(const clml_dataset *dataset, const char *name, size_t *place,
                       clml_error *error)
{
    for (*place = 0; clml_dataset_label(dataset, *place); ++*place) {
        if (strcmp(clml_dataset_label(dataset, *place), name) == 0) {
            return true;
        }
    }
    return FAIL(error, "--class-weights: no class is called '%s'", name);
}

bool class_weights_find(const char *text, const clml_dataset *dataset, float **out,
                        clml_error *error)
{
    const clml_dataset_info *info = clml_dataset_get_info(dataset);
    if (info->task != CLML_TASK_CLASSIFY) {
        return FAIL(error, "--class-weights does not apply to a regression; see --task");
    }
    float *weights = *out = memory_new(info->output_count, sizeof *weights, error);
    if (!weights) {
        return false;
    }
    if (strcmp(text, BALANCED) == 0) {
        return balance(info, weights, error);
    }
    const bool are_named = strchr(text, '=');
    g_auto(GStrv) items = g_strsplit(text, ",", -1);
    if (!are_named && g_strv_length(items) != info->output_count) {
        return FAIL(error, "--class-weights has %u weights for %zu classes", g_strv_length(items),
                    info->output_count);
    }
    for (size_t i = 0; i < info->output_count; i++) {
        weights[i] = 1;
    }
    for (size_t i = 0; items[i]; i++) {
        const float weight = take_weight(items[i]);
        size_t place = i;
        if (are_named && !find_class(dataset, g_strstrip(items[i]), &place, error)) {
            return false;
        }
        weights[place] = weight;
    }
    return true;
}
