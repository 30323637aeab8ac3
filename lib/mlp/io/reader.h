/* Reading a dataset. A format's reader gives the rows in the file's order; then the targets decide
 * which rows are used, and for what; then the inputs are encoded. Each step is a pass over all
 * rows. A lone process holds them; a rank reads its file again for each pass. */
#ifndef MLP_IO_READER_H
#define MLP_IO_READER_H

#include "mlp/io/scaling.h"
#include "text/normalized_name.h"
#include "text/table.h"
#include "text/word_table.h"

typedef struct number_range {
    size_t whole; /* How many of the numbers are. */
    double low;
    double high;
} number_range;

/* What is known of one column of the sheet. */
typedef struct column_survey {
    size_t filled;
    size_t numbers;      /* With either decimal mark. */
    number_range values; /* With a decimal point, until the mark is settled. */
    number_range with_comma;
    size_t dates;
    size_t sure_dates;
    size_t measures; /* Numbers with a unit, like "3.5 kg". */
    size_t words;    /* In all cells that are no numbers. */
    size_t dashes;   /* Cells that are missing only among numbers. */
    /* Not counted among fractions, nor far past CLML_DATASET_MAX_CATEGORIES unless the numbers may
     * be a run. */
    size_t distinct;
    double largest_bare;   /* In size, of the numbers that have no mark. */
    bool has_group;        /* A point that may part thousands, as in 5.471. */
    bool has_padded_group; /* The same with a last zero, as in 5.470. */
    bool has_quoted_gap;   /* A word such as "NA", whose quotes make it a value. */
    size_t point_votes;
    size_t comma_votes;
    char mark;      /* The decimal mark; 0 if the file does not settle it. */
    bool is_chosen; /* The options or the model say what becomes of it. */
} column_survey;

enum {
    IDX_MAGIC_BYTES = 4,
    FEW_VALUES = 10 /* So few are categories even if none comes twice. */
};

static inline bool is_nearly_all(double part, double whole)
{
    const double NEARLY_ALL = 0.9;
    return part >= NEARLY_ALL * whole;
}

/* How many whole numbers there are from its lowest to its highest. */
static inline double survey_span(const column_survey *survey)
{
    return survey->values.high - survey->values.low + 1;
}

typedef struct reader reader;
/* Looks at the file's `row`. */
typedef clml_status row_fn(reader *in, size_t row, void *user);

#define NO_PLACE UINT32_MAX

struct reader {
    clml_dataset_options options;
    const mlp_encoding *model; /* Or NULL. */
    clml_dataset *set;
    clml_error *error;
    size_t row_count;       /* In the file. */
    table sheet;            /* All of a table; of the other formats, the targets. */
    table_index columns;    /* Of a table. */
    column_survey *surveys; /* For each column of the sheet. */
    array targets;          /* size_t: columns of the sheet. */
    array features;         /* size_t: the sheet's column for each of the model's. */
    array values;           /* float: the inputs of the other formats, `width` in a row. */
    size_t width;
    bool doubts_points; /* They may part thousands, and nothing in the file settles it. */
    uint32_t *places;   /* Each row's among the rows of all shares, or NO_PLACE. */
    clml_ranks ranks;
    input_file file;
    text_reader *text;

    /* If it is paged, `sheet` and `values` hold only the rows at hand, from first_row. */
    bool is_paged;
    size_t first_row;
    row_fn *visit; /* NULL in the first reading. */
    void *visit_user;
    bool skips_values;  /* This pass has no use for them. */
    size_t last_line;   /* totals_candidate of the last rows that were read. */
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

static inline size_t index_at(const array *indices, size_t at)
{
    return ((const size_t *)indices->items)[at];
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
clml_status reader_add_index(reader *in, array *indices, size_t index);
/* Sets the width, if it and row_count suit the limits and the model. */
clml_status reader_check_width(reader *in, size_t width);
/* The same, and makes zeroed `values`. */
clml_status reader_allocate_values(reader *in, size_t width);
/* Adds a cell to the sheet, in a new row if it is the row's first. */
clml_status reader_add_target(reader *in, text_span cell, size_t column, size_t line);
/* A number in the plain form that programs write, within a float's range. */
bool field_read_number(text_span field, double *value);
/* Digits alone; too many give SIZE_MAX. */
bool field_read_count(text_span field, size_t *count);

/* passes.c */
/* Gives `visit` each row in turn, for its cells. */
clml_status rows_visit(reader *in, row_fn *visit, void *user);
/* The same, for its `values` too. */
clml_status rows_visit_values(reader *in, row_fn *visit, void *user);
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

/* survey.c */
clml_status survey_sheet(reader *in);
bool survey_is_numeric(const column_survey *survey);
/* Whether its count of distinct values is exact, though past CLML_DATASET_MAX_CATEGORIES. */
bool survey_may_be_long_run(const column_survey *survey);
/* In a column of categories or classes. */
bool survey_is_missing(const reader *in, size_t row, size_t column);
/* NaN for a missing cell. Anything else but a number is an error that names the cell. */
clml_status survey_read_number(reader *in, size_t row, size_t column, double *value);

/* kinds.c */
clml_column_role kinds_infer(const reader *in, size_t column);

/* names.c: what a column's name says of it. */
typedef enum name_sense {
    NAME_OTHER,
    NAME_QUANTITY,   /* "year", "week_no", "age" */
    NAME_DATE,       /* "Date Egg" */
    NAME_MAYBE_ID,   /* "index", "customer_no", "Kundennummer" */
    NAME_IDENTIFIER, /* "id", "PassengerId", "SKU" */
} name_sense;

name_sense names_find_sense(const char *name);
/* "label", "class_id", "Kategorie" */
bool names_mean_class(const char *name);

/* roles.c: parses a table, and gives each column its role. */
clml_status roles_read(reader *in);
clml_status roles_scan(reader *in);
clml_status roles_choose(reader *in, size_t column, clml_column_role role);
clml_status roles_choose_named(reader *in, clml_names names, clml_column_role role);
/* matching.c: gives the columns the roles that they have in the model. */
clml_status matching_choose(reader *in);
/* The names by which the model knows the sheet's columns. */
clml_status matching_name_columns(reader *in, string_list *names);
/* resume.c: notes in the encoding how the training rows are read. */
clml_status resume_record_source(reader *in);
/* Fails if an option contradicts the model. Call it once the columns have their roles. */
clml_status resume_check_options(reader *in);
/* totals.c. The line of the sheet's last row, of which it has one, if that is called a total; or 0.
 */
size_t totals_candidate(const table *sheet);
/* Takes that row off row_count if it holds the sum or the mean of a column. `first_column` is the
 * name by which a model knows the sheet's first. */
clml_status totals_leave_out(reader *in, size_t line, const char *first_column);
/* targets.c: settles the task, the labels and `places`, and fills in the targets. */
clml_status targets_read(reader *in);
/* encode.c: fills in a table's inputs and kept cells. */
clml_status encode_table(reader *in);

/* values.c: the different values of a column. Spellings with one key are one value, and the
 * commonest stands for them. */
typedef struct value_set {
    word_table seen; /* Numbers the spellings. */
    word_table keys; /* Numbers the values. */
    string_list spellings;
    array uses; /* For each spelling. */
    size_t count;
    bool has_gaps;
} value_set;

clml_status values_note(reader *in, size_t row, size_t column, value_set *values);
/* Appends them to `sorted`. */
clml_status values_sort(reader *in, const value_set *values, string_list *sorted);
/* Of a set with one value: the cells that do not have its commonest spelling. */
size_t values_respelled(const value_set *values);
void values_free(value_set *values);

/* Start it as {0}. */
typedef struct value_index {
    word_table keys[MLP_MATCHES];
    word_table shared_keys[MLP_MATCHES]; /* Of several values, so that they find none. */
    size_t ways;
} value_index;

#define MISSING_VALUE (NO_WORD - 1)

/* Numbers `count` strings from `first`, for values_find. */
clml_status values_index(reader *in, const string_list *values, size_t first, size_t count,
                         value_index *index);
/* NO_WORD if the cell is none of them, or MISSING_VALUE. Counts it in `respelled` if it is one in
 * another spelling. */
uint32_t values_find(const reader *in, size_t row, size_t column, const value_index *index,
                     size_t *respelled);
void values_index_free(value_index *index);

#endif
