#include "mlp/reading.h"

#include <stdlib.h>

#include "common/stream.h"
#include "mlp/listing.h"
#include <clml/input.h>

enum {
    MIN_ROWS_TO_SPLIT = 100, /* With fewer, the validation loss is mostly noise. */
};

/* Says nothing of an empty list, and frees it. */
static void tell_list(const char *title, listing *list)
{
    g_autofree char *names = listing_finish(list);
    if (names) {
        message_note("%s: %s", title, names);
    }
}

static void tell_role(const clml_dataset *dataset, const char *title, clml_column_role role)
{
    listing names = {0};
    const clml_dataset_column *column = NULL;
    for (size_t i = 0; (column = clml_dataset_get_column(dataset, i)); i++) {
        if (column->role == role) {
            listing_add(&names, column->name);
        }
    }
    tell_list(title, &names);
}

static void tell_format(const char *path, const clml_dataset_info *info)
{
    g_autoptr(GString) how = g_string_new(clml_dataset_format_name(info->format));
    if (info->format == CLML_DATASET_CSV) {
        if (info->delimiter == '\t') {
            g_string_append(how, ", split at tabs");
        } else if (info->delimiter == ' ') {
            g_string_append(how, ", split at spaces");
        } else if (info->delimiter && info->delimiter != ',') {
            g_string_append_printf(how, ", split at '%c'", info->delimiter);
        }
        g_string_append(how, info->has_header ? "" : ", without a header");
        g_string_append(how, info->has_decimal_comma ? ", with decimal commas" : "");
    }
    message_note("read %zu row%s of %s as %s", info->total_rows, info->total_rows == 1 ? "" : "s",
                 stream_name(path), how->str);
}

static void tell_columns(const clml_dataset *dataset)
{
    const clml_dataset_info *info = clml_dataset_get_info(dataset);
    tell_role(dataset, info->is_target_inferred ? "target, inferred (--target)" : "target",
              CLML_COLUMN_TARGET);
    message_note("task (--task): %s", info->task == CLML_TASK_CLASSIFY ? "classify" : "regress");
    listing classes = {0};
    for (size_t i = 0; clml_dataset_label(dataset, i); i++) {
        listing_add(&classes, clml_dataset_label(dataset, i));
    }
    tell_list("classes", &classes);
    if (info->format == CLML_DATASET_CSV) {
        tell_role(dataset, "numbers", CLML_COLUMN_NUMBER);
        tell_role(dataset, "categories", CLML_COLUMN_CATEGORY);
    }
    for (clml_column_role role = CLML_COLUMN_IGNORED; clml_column_role_name(role); role++) {
        g_autofree char *title = g_strconcat("left out as ", clml_column_role_name(role), NULL);
        tell_role(dataset, title, role);
    }
    if (info->total_validation_rows > 0) {
        message_note("rows held back for validation (--validation): %zu",
                     info->total_validation_rows);
    } else {
        message_note("no rows are held back for validation, so training will not stop early");
    }
}

static void tell_flaws(const clml_dataset *dataset, command purpose)
{
    listing constant = {0};
    listing filled = {0};
    listing unseen = {0};
    const clml_dataset_column *column = NULL;
    for (size_t i = 0; (column = clml_dataset_get_column(dataset, i)); i++) {
        if (column->is_constant && column->role < CLML_COLUMN_TARGET && purpose == COMMAND_TRAIN) {
            listing_add(&constant, column->name);
        }
        if (column->filled_cells > 0) {
            listing_add(&filled, column->name);
        }
        if (column->unseen_categories > 0) {
            listing_add(&unseen, column->name);
        }
    }
    const clml_dataset_info *info = clml_dataset_get_info(dataset);
    g_autofree char *filled_title =
        g_strdup_printf("missing cells filled in: %zu, in", info->filled_cells);
    g_autofree char *unseen_title =
        g_strdup_printf("cells with a category not in training: %zu, in", info->unseen_categories);
    tell_list("constant inputs, not scaled", &constant);
    tell_list(filled_title, &filled);
    tell_list(unseen_title, &unseen);
    if (info->rows_without_target > 0 && purpose != COMMAND_PREDICT) {
        message_warning(
            "rows left out for lack of a target: %zu%s", info->rows_without_target,
            info->format == CLML_DATASET_CSV && info->task == CLML_TASK_CLASSIFY
                ? "; if a word such as NA is a class, list the missing cells (--missing)"
                : "");
    }
}

static void tell_corrections(const clml_dataset *dataset)
{
    const clml_dataset_column *column = NULL;
    for (size_t i = 0; (column = clml_dataset_get_column(dataset, i)); i++) {
        if (column->respelled_cells > 0) {
            message_warning("cells of '%s' taken for a value in another case or spelling "
                            "(--keep-case): %zu",
                            column->name, column->respelled_cells);
        }
    }
    const clml_dataset_info *info = clml_dataset_get_info(dataset);
    if (info->title_rows > 0) {
        message_note("rows above the table left out as titles: %zu", info->title_rows);
    }
    if (info->totals_line > 0) {
        message_warning(
            "line %zu is left out, since it holds the totals or means of the rows above",
            info->totals_line);
    }
    if (info->notes_line > 0) {
        message_warning("the lines from %zu on are left out as notes below the table",
                        info->notes_line);
    }
}

/* From `piped`, if that holds the file. */
static bool load(const char *path, const clml_bytes *piped, const clml_dataset_options *options,
                 clml_dataset **out, clml_error *error)
{
    if (!piped) {
        return clml_dataset_load(stream_path(path), options, out, error) == CLML_OK;
    }
    clml_error cause;
    return clml_dataset_decode(piped->data, piped->size, options, out, &cause) == CLML_OK ||
           FAIL(error, "%s: %s", stream_name(path), cause.message);
}

/* Only reading shows whether there are rows enough to hold some back, so a small file is read
 * twice, and a pipe's bytes are kept for that. */
static bool load_with_default_split(job *work, clml_error *error)
{
    const char *path = work->given->data_path;
    clml_dataset_options options = work->given->reading;
    clml_bytes *piped = NULL;
    bool is_read = true;
    if (stream_is_standard(path) || !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        is_read = clml_input_read(path, NULL, options.max_bytes, &piped, error) == CLML_OK;
    }
    is_read = is_read && load(path, piped, &options, &work->dataset, error);
    if (is_read && clml_dataset_get_info(work->dataset)->total_rows < MIN_ROWS_TO_SPLIT) {
        g_clear_pointer(&work->dataset, clml_dataset_destroy);
        options.validation_fraction = 0;
        is_read = load(path, piped, &options, &work->dataset, error);
    }
    clml_bytes_free(piped);
    return is_read;
}

/* What was typed goes before what the model knows. */
static bool recall_options(const job *work, clml_dataset_options *options, clml_error *error)
{
    const clml_mlp_info *info = clml_mlp_model_get_info(work->model);
    if (!info->is_checkpoint) {
        return FAIL(error, "cannot resume %s: it %s", work->given->output,
                    info->is_imported ? "is a FANN network" : "was saved with --compact");
    }
    const typed_options *typed = &work->given->typed;
    const clml_dataset_options *given = &work->given->reading;
    if (clml_mlp_model_get_dataset_options(work->model, options, error) != CLML_OK) {
        return false;
    }
    options->encoding = typed->encoding ? given->encoding : options->encoding;
    options->format = typed->format ? given->format : options->format;
    options->header = typed->header ? given->header : options->header;
    options->delimiter = (char)(typed->delimiter ? given->delimiter : options->delimiter);
    options->seed = typed->seed ? given->seed : options->seed;
    options->validation_fraction =
        typed->validation ? given->validation_fraction : options->validation_fraction;
    return true;
}

bool reading_load(job *work, clml_error *error)
{
    const settings *given = work->given;
    const command purpose = given->typed.command;
    clml_dataset_options options = given->reading;
    options.model = purpose == COMMAND_TRAIN ? NULL : work->model;
    if (given->typed.resume && !recall_options(work, &options, error)) {
        return false;
    }
    if (!(!options.model && !given->typed.validation
              ? load_with_default_split(work, error)
              : load(given->data_path, NULL, &options, &work->dataset, error))) {
        return false;
    }
    const clml_dataset_info *info = clml_dataset_get_info(work->dataset);
    tell_format(given->data_path, info);
    if (purpose == COMMAND_TRAIN) {
        tell_columns(work->dataset);
    }
    tell_flaws(work->dataset, purpose);
    tell_corrections(work->dataset);
    if (purpose == COMMAND_PREDICT || info->labels || info->targets) {
        return true;
    }
    if (info->total_rows == 0) {
        return FAIL(error, "%s has no rows", stream_name(given->data_path));
    }
    if (info->format == CLML_DATASET_IDX) {
        return FAIL(error, "name the file of labels with --labels");
    }
    return FAIL(error, "%s lacks the answers, '%s'; --target can name another column",
                stream_name(given->data_path),
                work->model ? clml_mlp_model_target_name(work->model, 0) : "target");
}
