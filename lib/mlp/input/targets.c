/* The task, the labels or target values, and which rows are for training and for validation. */
#include <glib.h>
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "io/cell.h"
#include "mlp/input/reader.h"

/* Up to so many different whole numbers are classes. The other formats are made for classes. */
enum {
    MOST_TABLE_CLASSES = 20,
    MOST_LABEL_CLASSES = 256,
    SEED_HALF_BITS = 32
};

static clml_task infer_task(const reader *in)
{
    const column_survey *survey = &in->surveys[index_at(&in->targets, 0)];
    if (in->targets.count > 1) {
        return CLML_TASK_REGRESS;
    }
    const size_t most =
        in->set->info.format == CLML_DATASET_CSV ? MOST_TABLE_CLASSES : MOST_LABEL_CLASSES;
    const bool are_codes = survey->whole_numbers == survey->numbers && survey->distinct <= most &&
                           (survey->distinct <= 2 || 2 * survey->distinct <= survey->filled);
    return !survey_is_numeric(survey) || are_codes ? CLML_TASK_CLASSIFY : CLML_TASK_REGRESS;
}

static clml_status learn_targets(reader *in)
{
    mlp_encoding *encoding = &in->set->encoding;
    if (in->targets.count == 0) {
        return FAIL(in->error, CLML_ERROR_MALFORMED, "the rows have no targets");
    }
    const size_t column = index_at(&in->targets, 0);
    const bool is_inferred = encoding->task == CLML_TASK_AUTO;
    encoding->task = is_inferred ? infer_task(in) : encoding->task;
    for (size_t t = 0; t < in->targets.count; t++) {
        const char *name = reader_column_name(in, index_at(&in->targets, t));
        TRY(strings_add(&encoding->target_names, name, strlen(name), in->error));
    }
    if (encoding->task == CLML_TASK_REGRESS || strings_count(&encoding->labels)) {
        return CLML_OK;
    }
    if (in->targets.count > 1) {
        return FAIL(in->error, CLML_ERROR_ARGUMENT, "classes come from one target column, not %zu",
                    in->targets.count);
    }
    /* A stray word among numbers must not become a class unasked. */
    for (size_t r = 0; is_inferred && survey_is_numeric(&in->surveys[column]) && r < in->row_count;
         r++) {
        double value;
        if (survey_read_number(in, r, column, &value) != CLML_OK) {
            error_prefix(in->error, "the task is not evident, so name it");
            return CLML_ERROR_MALFORMED;
        }
    }
    /* Every class gets a training row, so these are the training rows' labels too. */
    TRY(values_collect(in, column, NULL, in->row_count, true, &encoding->labels));
    if (strings_count(&encoding->labels) < 2) {
        return FAIL(in->error, CLML_ERROR_MALFORMED, "the target '%s' has fewer than two classes",
                    reader_column_name(in, column));
    }
    return CLML_OK;
}

/* Gives each row of the file its class; in a regression, 0 if it has all its targets. */
static clml_status classify_rows(reader *in, word_table *index, uint32_t *classes)
{
    const mlp_encoding *encoding = &in->set->encoding;
    const bool has_labels = encoding->task == CLML_TASK_CLASSIFY;
    TRY(values_index(in, &encoding->labels, 0, strings_count(&encoding->labels), true, index));
    for (size_t r = 0; r < in->row_count; r++) {
        classes[r] = in->targets.count ? 0 : CLML_LABEL_MISSING;
        for (size_t t = 0; t < in->targets.count; t++) {
            const char *cell = table_cell(&in->sheet, r, index_at(&in->targets, t));
            if (has_labels ? cell_is_missing(cell) : cell_lacks_number(cell)) {
                classes[r] = CLML_LABEL_MISSING;
            } else if (has_labels) {
                const uint32_t label = values_find(index, cell, true);
                classes[r] = label == NO_WORD ? CLML_LABEL_UNSEEN : label;
            }
        }
        in->set->info.rows_without_target += classes[r] == CLML_LABEL_MISSING;
        in->set->info.unseen_labels += classes[r] == CLML_LABEL_UNSEEN;
    }
    return CLML_OK;
}

typedef struct stratum {
    size_t rows;   /* Still to come. */
    size_t wanted; /* Of those, for validation. */
} stratum;

/* Training rows first, and each part in the file's order. */
static void split_rows(reader *in, const uint32_t *classes, stratum *strata, size_t stratum_count)
{
    clml_dataset_info *info = &in->set->info;
    for (size_t r = 0; r < in->row_count; r++) {
        if (classes[r] != CLML_LABEL_MISSING) {
            strata[classes[r]].rows++;
        }
    }
    /* What rounding takes from one class is made up in the next. */
    for (stratum *part = strata; part < strata + stratum_count; part++) {
        info->row_count += part->rows;
        const size_t due = (size_t)round((double)info->row_count * in->options.validation_fraction);
        part->wanted = part->rows ? size_min(due - info->validation_rows, part->rows - 1) : 0;
        info->validation_rows += part->wanted;
    }
    const guint32 seed[] = {(guint32)in->options.seed,
                            (guint32)(in->options.seed >> SEED_HALF_BITS)};
    GRand *random = g_rand_new_with_seed_array(seed, COUNT_OF(seed));
    size_t next[] = {0, dataset_training_rows(in->set)};
    for (size_t r = 0; r < in->row_count; r++) {
        if (classes[r] != CLML_LABEL_MISSING) {
            stratum *part = &strata[classes[r]];
            const bool is_held =
                ((uint64_t)g_rand_int(random) * part->rows >> SEED_HALF_BITS) < part->wanted;
            part->rows--;
            part->wanted -= is_held;
            in->order[next[is_held]++] = r;
        }
    }
    g_rand_free(random);
}

static clml_status order_rows(reader *in, const uint32_t *classes)
{
    if (in->model) {
        for (size_t r = 0; r < in->row_count; r++) {
            in->order[in->set->info.row_count++] = r;
        }
        return CLML_OK;
    }
    const size_t stratum_count = size_max(strings_count(&in->set->encoding.labels), 1);
    stratum *strata = calloc(stratum_count, sizeof *strata);
    if (!strata) {
        return FAIL_MEMORY(in->error, "the classes");
    }
    split_rows(in, classes, strata, stratum_count);
    free(strata);
    return in->set->info.row_count ? CLML_OK
                                   : FAIL(in->error, CLML_ERROR_MALFORMED, "no row has a target");
}

static clml_status store_labels(reader *in, const uint32_t *classes)
{
    uint32_t *labels = calloc(size_max(in->set->info.row_count, 1), sizeof *labels);
    if (!labels) {
        return FAIL_MEMORY(in->error, "the labels");
    }
    for (size_t r = 0; r < in->set->info.row_count; r++) {
        labels[r] = classes[in->order[r]];
    }
    in->set->info.labels = labels;
    return CLML_OK;
}

static clml_status store_values(reader *in)
{
    const size_t width = in->targets.count;
    double *values = calloc(size_max(in->set->info.row_count * width, 1), sizeof *values);
    if (!values) {
        return FAIL_MEMORY(in->error, "the targets");
    }
    in->set->info.true_targets = values;
    for (size_t r = 0; r < in->set->info.row_count; r++) {
        for (size_t t = 0; t < width; t++) {
            TRY(survey_read_number(in, in->order[r], index_at(&in->targets, t), values++));
        }
    }
    return dataset_scale_targets(in->set, reader_scaling(in, SCALING_TARGET), in->error);
}

static clml_status read_rows(reader *in, word_table *index, uint32_t *classes)
{
    const mlp_encoding *encoding = &in->set->encoding;
    const bool has_labels = encoding->task == CLML_TASK_CLASSIFY;
    const size_t expected = has_labels  ? 1
                            : in->model ? encoding->targets.count
                                        : in->targets.count;
    if (in->targets.count && in->targets.count != expected) {
        return FAIL(in->error, CLML_ERROR_MALFORMED, "a row has %zu targets, but the model has %zu",
                    in->targets.count, expected);
    }
    in->set->info.output_count = has_labels ? strings_count(&encoding->labels) : expected;
    TRY(classify_rows(in, index, classes));
    TRY(order_rows(in, classes));
    if (in->model && in->set->info.rows_without_target == in->row_count) {
        return CLML_OK;
    }
    return has_labels ? store_labels(in, classes) : store_values(in);
}

clml_status targets_read(reader *in)
{
    if (!in->model) {
        TRY(learn_targets(in));
    }
    in->order = calloc(size_max(in->row_count, 1), sizeof *in->order);
    uint32_t *classes = calloc(size_max(in->row_count, 1), sizeof *classes);
    word_table index = {0};
    const clml_status status =
        in->order && classes ? read_rows(in, &index, classes) : FAIL_MEMORY(in->error, "the rows");
    word_table_free(&index);
    free(classes);
    return status;
}
