/* Notes for the user on how a dataset was read. */
#include <glib.h>

#include "core/error.h"
#include "mlp/model/dataset.h"

enum {
    MAX_LISTED_NAMES = 12,
    ROWS_PER_HARMLESS_REPEAT = 50, /* Such repeats add at most two points to an accuracy. */
};

typedef struct notes {
    const clml_dataset *dataset;
    clml_dataset_note_fn note;
    void *user;
    GString *names; /* The next note ends with these. */
    size_t name_count;
} notes;

static void add_name(notes *out, const char *name)
{
    if (out->name_count++ < MAX_LISTED_NAMES) {
        g_string_append_printf(out->names, "%s'%s'", out->name_count > 1 ? ", " : "", name);
    }
}

PRINTF_LIKE(4)
static void say(notes *out, bool is_warning, const char *option, const char *format, ...)
{
    g_autoptr(GString) text = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(text, format, arguments);
    va_end(arguments);
    g_string_append(text, out->names->str);
    if (out->name_count > MAX_LISTED_NAMES) {
        g_string_append_printf(text, " and %zu more", out->name_count - MAX_LISTED_NAMES);
    }
    out->note(g_strdelimit(text->str, "\r\n", ' '), option, is_warning, out->user);
    g_string_truncate(out->names, 0);
    out->name_count = 0;
}

static void explain_format(notes *out, const char *name, bool trains)
{
    const clml_dataset_info *info = &out->dataset->info;
    const char quoted[] = {'\'', info->delimiter, '\'', '\0'};
    const bool is_table = format_is_table(info->format);
    const char *delimiter = info->delimiter == '\t'  ? "tabs"
                            : info->delimiter == ' ' ? "spaces"
                                                     : quoted;
    const bool is_unusual = is_table && info->delimiter && info->delimiter != ',';
    const size_t rows = info->total_rows + (trains ? info->rows_without_target : 0);
    g_autofree char *format =
        out->dataset->is_from_frame
            ? g_strdup("")
            : g_strconcat(" as ", clml_dataset_format_name(info->format), NULL);
    say(out, false, NULL, "read %zu row%s of %s%s%s%s%s%s", rows, rows == 1 ? "" : "s", name,
        format, is_unusual ? ", split at " : "", is_unusual ? delimiter : "",
        is_table && !info->has_header ? ", without a header" : "",
        is_table && info->has_decimal_comma ? ", with decimal commas" : "");
}

/* Lists the columns that have the role, and returns whether there are any. */
static bool list_role(notes *out, clml_column_role role)
{
    const clml_dataset_column *column;
    for (size_t i = 0; (column = clml_dataset_get_column(out->dataset, i)); i++) {
        if (column->role == role) {
            add_name(out, column->name);
        }
    }
    return out->name_count > 0;
}

static void explain_training(notes *out)
{
    const clml_dataset_info *info = &out->dataset->info;
    if (list_role(out, CLML_COLUMN_TARGET)) {
        say(out, false, info->is_target_inferred ? "target" : NULL,
            "target%s: ", info->is_target_inferred ? ", inferred" : "");
    }
    say(out, false, "task", "task: %s", info->task == CLML_TASK_CLASSIFY ? "classify" : "regress");
    for (size_t i = 0; clml_dataset_label(out->dataset, i); i++) {
        add_name(out, clml_dataset_label(out->dataset, i));
    }
    if (out->name_count > 0) {
        say(out, false, NULL, "classes: ");
    }
    if (format_is_table(info->format) && list_role(out, CLML_COLUMN_NUMBER)) {
        say(out, false, NULL, "numbers: ");
    }
    if (list_role(out, CLML_COLUMN_CATEGORY)) {
        say(out, false, NULL, "categories: ");
    }
    const mlp_encoding *encoding = &out->dataset->encoding;
    for (size_t c = 0; c < encoding->columns.count; c++) {
        if (column_at(&encoding->columns, c)->date.kind) {
            g_autofree char *date = mlp_describe_date(&column_at(&encoding->columns, c)->date);
            say(out, false, NULL, "'%s' is %s", strings_get(&encoding->column_names, c), date);
        }
    }
    for (clml_column_role role = CLML_COLUMN_IGNORED; role <= CLML_COLUMN_MOSTLY_EMPTY; role++) {
        if (list_role(out, role)) {
            say(out, false, NULL, "left out as %s%s: ", clml_column_role_name(role),
                role == CLML_COLUMN_DATE ? " in an unknown form" : "");
        }
    }
    if (info->total_validation_rows > 0) {
        say(out, false, "validation", "rows held back for validation: %zu",
            info->total_validation_rows);
    } else if (info->is_small) {
        say(out, false, "folds",
            "so small a table is trained on whole; cross-validation scores it on new rows");
    } else {
        say(out, false, NULL,
            "no rows are held back for validation, so training will not stop early");
    }
    const clml_dataset_column *column;
    for (size_t i = 0; (column = clml_dataset_get_column(out->dataset, i)); i++) {
        if (column->is_constant && role_is_input(column->role)) {
            add_name(out, column->name);
        }
    }
    if (out->name_count > 0) {
        say(out, false, NULL, "inputs that are constant in the training rows: ");
    }
}

/* Lists the columns whose count at `offset` is not 0, and returns the total. */
static size_t list_cells(notes *out, size_t offset)
{
    size_t total = 0;
    const clml_dataset_column *column;
    for (size_t i = 0; (column = clml_dataset_get_column(out->dataset, i)); i++) {
        const size_t cells = G_STRUCT_MEMBER(size_t, column, offset);
        total += cells;
        if (cells > 0) {
            add_name(out, column->name);
        }
    }
    return total;
}

static void explain_cells(notes *out, bool trains)
{
    const clml_dataset_info *info = &out->dataset->info;
    if (list_cells(out, offsetof(clml_dataset_column, filled_cells)) > 0) {
        say(out, false, NULL, "missing cells filled in: %zu, in ", info->filled_cells);
    }
    if (list_cells(out, offsetof(clml_dataset_column, unseen_categories)) > 0) {
        say(out, !trains, NULL, "cells with a category not in training: %zu, in ",
            info->unseen_categories);
    } else if (info->unseen_categories > 0) {
        say(out, true, NULL, "values left out because the model has no input with their index: %zu",
            info->unseen_categories);
    }
    const size_t respelled = list_cells(out, offsetof(clml_dataset_column, respelled_cells));
    if (respelled > 0) {
        say(out, true, out->dataset->encoding.keeps_case ? NULL : "keep-case",
            "cells matched to a value in another case or spelling: %zu, in ", respelled);
    }
}

static void explain_rows(notes *out, bool needs_targets)
{
    const clml_dataset_info *info = &out->dataset->info;
    if (info->rows_without_target > 0 && needs_targets) {
        const bool may_be_class = format_is_table(info->format) && info->task == CLML_TASK_CLASSIFY;
        say(out, true, may_be_class ? "missing" : NULL, "rows left out for lack of a target: %zu%s",
            info->rows_without_target,
            may_be_class ? "; if a word such as NA is a class, list the missing cells" : "");
    }
    if (out->dataset->repeated_rows > info->row_count / ROWS_PER_HARMLESS_REPEAT) {
        say(out, true, "group",
            "rows with the same inputs and target as another: %zu; if they are copies, the folds' "
            "scores are too good, so remove them or keep them together",
            out->dataset->repeated_rows);
    }
    if (info->title_rows > 0) {
        say(out, false, NULL, "rows above the table left out as titles: %zu", info->title_rows);
    }
    if (info->totals_line > 0) {
        say(out, true, NULL,
            "line %zu is left out, since it holds the totals or means of the rows above",
            info->totals_line);
    }
    if (info->notes_line > 0) {
        say(out, true, NULL, "the lines from %zu on are left out as notes below the table",
            info->notes_line);
    }
}

clml_status clml_dataset_explain(const clml_dataset *dataset, const char *name,
                                 clml_dataset_use use, clml_dataset_note_fn note, void *user,
                                 clml_error *error)
{
    REQUIRE(dataset, error);
    REQUIRE(name, error);
    REQUIRE(note, error);
    if ((unsigned)use > CLML_DATASET_FOR_PREDICTING) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the use %d is unknown", (int)use);
    }
    g_autoptr(GString) names = g_string_new(NULL);
    notes out = {dataset, note, user, names, 0};
    explain_format(&out, name, use == CLML_DATASET_FOR_TRAINING);
    if (use == CLML_DATASET_FOR_TRAINING) {
        explain_training(&out);
    }
    explain_cells(&out, use == CLML_DATASET_FOR_TRAINING);
    explain_rows(&out, use != CLML_DATASET_FOR_PREDICTING);
    return CLML_OK;
}
