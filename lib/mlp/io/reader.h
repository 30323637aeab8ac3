/* Reading a dataset. A format's reader gives the rows in the file's order; then the targets decide
 * which rows are used, and for what; then the inputs are encoded. Each step is a pass over all
 * rows. A single process holds them; a rank reads its file again for each pass. */
#ifndef MLP_IO_READER_H
#define MLP_IO_READER_H

#include "core/arena.h"
#include "mlp/io/scaling.h"
#include "text/cell.h"
#include "text/table.h"

typedef struct number_range {
    size_t whole; /* How many of the numbers are whole. */
    double low;
    double high;
} number_range;

/* What is known of one column of the sheet. */
typedef struct column_profile {
    size_t filled;
    size_t numbers;      /* With either decimal mark. */
    number_range values; /* With a decimal point, until the mark is settled. */
    number_range with_comma;
    size_t dates;
    size_t sure_dates;
    size_t measures;      /* Numbers with a unit, like "3.5 kg". */
    size_t words;         /* In all cells that are no numbers. */
    size_t maybe_missing; /* Cells such as "-", which are missing only among numbers. */
    /* Not counted among fractions, nor far past CLML_DATASET_MAX_CATEGORIES unless the numbers may
     * be a run. */
    size_t distinct;
    double largest_bare;     /* The largest magnitude among the numbers without a mark. */
    bool has_group;          /* A point that may separate thousands, as in 5.471. */
    bool has_padded_group;   /* The same with a last zero, as in 5.470. */
    bool has_quoted_missing; /* A word such as "NA", whose quotes make it a value. */
    size_t point_votes;
    size_t comma_votes;
    char mark;      /* The decimal mark; 0 if the file does not settle it. */
    bool is_chosen; /* The options or the model give its role. */
} column_profile;

enum {
    IDX_MAGIC_BYTES = 4
};

/* How many whole numbers there are from its lowest to its highest. */
static inline double profile_span(const column_profile *profile)
{
    return profile->values.high - profile->values.low + 1;
}

typedef struct reader reader;
/* `row` counts from the file's first. */
typedef clml_status row_fn(reader *in, size_t row, void *user);

#define NO_PLACE UINT32_MAX

struct reader {
    clml_dataset_options options;
    const mlp_encoding *model; /* Or NULL. */
    clml_dataset *set;
    clml_error *error;
    size_t row_count;         /* In the file. */
    table sheet;              /* All of a table; of the other formats, the targets. */
    name_index columns;       /* Of a table. */
    column_profile *profiles; /* For each column of the sheet. */
    array targets;            /* size_t: columns of the sheet. */
    array features;           /* size_t: the sheet's column for each of the model's. */
    array values;             /* float: the inputs of the other formats, `width` in a row. */
    size_t width;
    bool has_ambiguous_points; /* A point may separate thousands; the file does not settle it. */
    uint32_t *places;          /* Each row's index among the rows of all shards, or NO_PLACE. */
    arena memory;              /* Arrays that are freed when the reading ends. */
    clml_ranks ranks;
    input_file file;
    text_reader *text;

    /* If it is paged, `sheet` and `values` hold only the current rows, from first_row. */
    bool is_paged;
    size_t first_row;
    row_fn *visit; /* NULL in the first reading. */
    void *visit_user;
    bool skips_values;  /* This pass does not need `values`. */
    size_t totals_line; /* totals_candidate of the last rows that were read. */
    size_t first_index; /* libsvm's. */
    size_t fann_outputs;
    array idx_labels; /* double */
};

/* Empty if it is listed as missing. */
static inline const char *reader_cell(const reader *in, size_t row, size_t column)
{
    const char *cell = table_cell(&in->sheet, row - in->first_row, column);
    const mlp_encoding *encoding = &in->set->encoding;
    return strings_count(&encoding->missing) && mlp_is_listed_missing(encoding, cell) ? "" : cell;
}

/* Whether the rows are to be trained on, with or without a model. */
static inline bool reader_trains(const reader *in)
{
    return !in->model || in->options.flags & CLML_DATASET_RESUME;
}

static inline float *reader_values(const reader *in, size_t row)
{
    return (float *)in->values.items + (row - in->first_row) * in->width;
}

static inline bool reader_is_training(const reader *in, size_t row)
{
    return dataset_is_training(in->set, in->places[row]);
}

static inline const char *reader_column_name(const reader *in, size_t column)
{
    return strings_get(&in->sheet.names, column);
}

static inline scaling reader_scaling(const reader *in, scaling usual)
{
    return in->options.flags & CLML_DATASET_UNSCALED ? SCALING_NONE : usual;
}

/* load.c */
/* Sets the width, if it and row_count suit the limits and the model. */
clml_status reader_check_width(reader *in, size_t width);
/* The same, and allocates `values`. */
clml_status reader_allocate_values(reader *in, size_t width);
/* Adds a cell to the sheet, in a new row if it is the row's first. */
clml_status reader_add_target(reader *in, text_span cell, size_t column, size_t line);

/* passes.c */
/* Gives `visit` each row in turn. */
clml_status rows_visit(reader *in, row_fn *visit, void *user);
/* For the formats' readers, when `count` more rows are complete. If paged, it visits and drops
 * them. */
clml_status rows_hand_over(reader *in, size_t count);
clml_status rows_fail_changed(reader *in);

/* A format's first reading checks and counts the rows. Its scan reads them again. */
bool fann_sniff(text_lines lines);
clml_status fann_read(reader *in);
clml_status fann_scan(reader *in);
bool libsvm_sniff(text_lines lines);
clml_status libsvm_read(reader *in);
clml_status libsvm_scan(reader *in);
/* Whether the file's buffer starts with an IDX header. It needs IDX_MAGIC_BYTES to tell. */
bool idx_sniff(const input_file *file);
clml_status idx_read(reader *in);
clml_status idx_scan(reader *in);

/* profile.c */
clml_status profile_sheet(reader *in);
bool profile_is_numeric(const column_profile *profile);
/* Whether its count of distinct values is exact, though past CLML_DATASET_MAX_CATEGORIES. */
bool profile_may_be_long_run(const column_profile *profile);
/* In a column of categories or classes. */
bool profile_is_missing(const reader *in, size_t row, size_t column);
/* NaN for a missing cell. Anything else but a number is an error that names the cell. */
clml_status profile_read_number(reader *in, size_t row, size_t column, double *value);

/* column_kinds.c */
clml_column_role infer_column_role(const reader *in, size_t column);
/* Such as "label", "class_id" or "Kategorie". */
bool name_means_class(const char *name);

/* roles.c: parses a table, and gives each column its role. */
clml_status roles_read(reader *in);
clml_status roles_scan(reader *in);
clml_status roles_choose(reader *in, size_t column, clml_column_role role);
clml_status roles_choose_named(reader *in, clml_names names, clml_column_role role);
/* model_columns.c: gives the columns the roles that they have in the model. */
clml_status model_columns_match(reader *in);
/* The names by which the model knows the sheet's columns. */
clml_status model_columns_name(reader *in, string_list *names);
/* resume.c: notes in the encoding how the training rows are read. */
clml_status resume_record_source(reader *in);
/* Fails if an option contradicts the model. Call it once the columns have their roles. */
clml_status resume_check_options(reader *in);
/* totals.c. The line of the sheet's last row if its first cell says "total" or "mean"; else 0. */
size_t totals_candidate(const table *sheet);
/* Takes the row at in->totals_line off row_count if it holds the sum or the mean of a column. */
clml_status totals_leave_out(reader *in);
/* targets.c: settles the task, the labels and `places`, and fills in the targets. */
clml_status targets_read(reader *in);
/* encode.c: fills in a table's inputs and kept cells. */
clml_status encode_table(reader *in);

/* categories.c: the different values of a column. Spellings that are equal once normalized are one
 * value, which the commonest of them names. */
typedef struct value_set {
    word_table seen; /* Numbers the spellings. */
    word_table keys; /* Numbers the values. */
    string_list spellings;
    array uses; /* For each spelling. */
    size_t count;
    bool has_missing;
} value_set;

clml_status values_add(reader *in, size_t row, size_t column, value_set *values);
/* Appends them to `sorted`. */
clml_status values_sort(reader *in, const value_set *values, string_list *sorted);
/* Of a set with one value: the cells that do not have its commonest spelling. */
size_t values_respelled(const value_set *values);
void values_free(value_set *values);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(value_set, values_free)
/* mlp_find_value for a cell of the sheet. */
uint32_t values_find(const reader *in, size_t row, size_t column, const mlp_value_index *index,
                     size_t *respelled);

#endif
