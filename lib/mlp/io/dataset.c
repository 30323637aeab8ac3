/* Finishing datasets, and looking into them. */
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/options.h"
#include "mlp/io/scaling.h"
#include "mlp/model/model.h"

clml_status dataset_check_shape(size_t rows, size_t width, clml_error *error)
{
    if (rows > CLML_DATASET_MAX_ROWS || width > CLML_DATASET_MAX_INPUTS ||
        size_mul(rows, width) > CLML_DATASET_MAX_VALUES) {
        return FAIL(error, CLML_ERROR_LIMIT,
                    "%zu rows of %zu numbers are past the limit of %d rows, %d numbers a row and "
                    "%zu in all",
                    rows, width, CLML_DATASET_MAX_ROWS, CLML_DATASET_MAX_INPUTS,
                    (size_t)CLML_DATASET_MAX_VALUES);
    }
    return CLML_OK;
}

clml_status dataset_add_column(clml_dataset *set, const char *name, clml_column_role role,
                               clml_error *error)
{
    clml_dataset_column *column = array_append(&set->columns, 1, sizeof *column);
    if (!column) {
        return FAIL_MEMORY(error, "the columns");
    }
    column->role = role;
    return strings_add_text(&set->column_names, name, error);
}

clml_status dataset_finish(clml_dataset *set, clml_status status, clml_dataset **out)
{
    free(set->input_moments);
    free(set->target_moments);
    set->input_moments = set->target_moments = NULL;
    if (status != CLML_OK) {
        clml_dataset_destroy(set);
        return status;
    }
    set->info.task = set->encoding.task;
    set->info.column_count = set->columns.count;
    set->info.kept_count = strings_count(&set->kept_names);
    for (size_t c = 0; c < set->columns.count; c++) {
        clml_dataset_column *column = dataset_column(set, c);
        column->name = strings_get(&set->column_names, c);
        set->info.filled_cells += column->filled_cells;
        set->info.unseen_categories += column->unseen_categories;
    }
    *out = set;
    return CLML_OK;
}

clml_status clml_mlp_model_get_dataset_options(const clml_mlp_model *model,
                                               clml_dataset_options *options, clml_error *error)
{
    REQUIRE(model, error);
    REQUIRE(options, error);
    clml_dataset_options saved = CLML_DATASET_OPTIONS_INIT;
    TRY(options_read(&saved, options, "clml_dataset_options", error));
    const mlp_encoding *encoding = &model->encoding;
    saved.size = options->size;
    saved.model = model;
    saved.flags |= CLML_DATASET_RESUME;
    if (encoding->source.format != CLML_DATASET_AUTO) {
        saved.format = (clml_dataset_format)encoding->source.format;
        saved.validation_fraction = encoding->source.validation_fraction;
        saved.seed = encoding->source.seed;
    } else if (!model->info.has_validation) {
        saved.validation_fraction = 0;
    }
    if (strings_count(&encoding->text_encoding) > 0) {
        saved.encoding = strings_get(&encoding->text_encoding, 0);
    }
    if (strings_count(&encoding->reading) > 0 && encoding->source.format < CLML_DATASET_ARFF) {
        saved.format = CLML_DATASET_CSV;
        saved.delimiter = mlp_reading_mark(encoding, MLP_READING_DELIMITER);
        saved.header =
            mlp_reading_mark(encoding, MLP_READING_HEADER) ? CLML_CHOICE_YES : CLML_CHOICE_NO;
    }
    memcpy(options, &saved, saved.size);
    return CLML_OK;
}

/* NOLINTNEXTLINE(misc-no-recursion): a fold has no folds. */
void clml_dataset_destroy(clml_dataset *dataset)
{
    if (!dataset) {
        return;
    }
    for (size_t f = 0; f < dataset->info.fold_count; f++) {
        clml_dataset_destroy(dataset->folds[f].training);
        clml_dataset_destroy(dataset->folds[f].test);
    }
    free(dataset->folds);
    free((void *)dataset->info.inputs);
    free((void *)dataset->info.labels);
    free((void *)dataset->info.targets);
    free((void *)dataset->info.true_targets);
    mlp_encoding_free(&dataset->encoding);
    free(dataset->columns.items);
    strings_free(&dataset->column_names);
    strings_free(&dataset->kept_names);
    strings_free(&dataset->kept_cells);
    free(dataset);
}

const clml_dataset_info *clml_dataset_get_info(const clml_dataset *dataset)
{
    return dataset ? &dataset->info : NULL;
}

const clml_dataset *clml_dataset_fold_training(const clml_dataset *dataset, size_t fold)
{
    return dataset && fold < dataset->info.fold_count ? dataset->folds[fold].training : NULL;
}

const clml_dataset *clml_dataset_fold_test(const clml_dataset *dataset, size_t fold)
{
    return dataset && fold < dataset->info.fold_count ? dataset->folds[fold].test : NULL;
}

const clml_dataset_column *clml_dataset_get_column(const clml_dataset *dataset, size_t column)
{
    return dataset && column < dataset->columns.count ? dataset_column(dataset, column) : NULL;
}

const char *clml_dataset_label(const clml_dataset *dataset, size_t label)
{
    return dataset ? strings_get_or_null(&dataset->encoding.labels, label) : NULL;
}

const char *clml_dataset_kept_name(const clml_dataset *dataset, size_t kept)
{
    return dataset ? strings_get_or_null(&dataset->kept_names, kept) : NULL;
}

const char *clml_dataset_cell(const clml_dataset *dataset, size_t row, size_t kept)
{
    if (!dataset || row >= dataset->info.row_count || kept >= dataset->info.kept_count) {
        return NULL;
    }
    return strings_get(&dataset->kept_cells, row * dataset->info.kept_count + kept);
}

const char *clml_dataset_format_name(clml_dataset_format format)
{
    static const char *const NAMES[] = {"auto", "csv", "fann", "libsvm", "idx", "arff", "jsonl"};
    return (size_t)format < COUNT_OF(NAMES) ? NAMES[format] : NULL;
}

const char *clml_column_role_name(clml_column_role role)
{
    static const char *const NAMES[] = {"number",       "category",  "target",    "ignored",
                                        "identifier",   "date",      "free text", "constant",
                                        "mostly empty", "date input"};
    return (size_t)role < COUNT_OF(NAMES) ? NAMES[role] : NULL;
}
