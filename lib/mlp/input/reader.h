/* Reading a dataset. A format's reader gives the rows in the file's order; then the targets decide
 * which rows are used, and for what; then the inputs are encoded. */
#ifndef MLP_INPUT_READER_H
#define MLP_INPUT_READER_H

#include "io/table.h"
#include "io/word_table.h"
#include "mlp/input/scaling.h"

/* What is known of one column of the sheet. */
typedef struct column_survey {
    size_t filled;
    size_t numbers; /* With either decimal mark. */
    size_t whole_numbers;
    size_t counting; /* Numbers that are one more than the one above. */
    size_t dates;
    size_t measures; /* Numbers with a unit, like "3.5 kg". */
    size_t words;    /* In all cells that are no numbers. */
    size_t distinct; /* Counted only a little past CLML_DATASET_MAX_CATEGORIES. */
    size_t point_votes;
    size_t comma_votes;
    char mark;      /* The decimal mark; 0 if the file does not settle it. */
    bool is_chosen; /* The options or the model say what becomes of it. */
} column_survey;

typedef struct reader {
    clml_dataset_options options;
    const mlp_encoding *model; /* Or NULL. */
    clml_dataset *set;
    clml_error *error;
    size_t row_count;       /* In the file. */
    table sheet;            /* All of a table; of the other formats, the targets. */
    column_survey *surveys; /* For each column of the sheet. */
    array targets;          /* size_t: columns of the sheet. */
    array features;         /* size_t: the sheet's column for each of the model's. */
    array values;           /* float: the inputs of the other formats, `width` in a row. */
    size_t width;
    size_t *order; /* The file's row for each of the dataset's. */
} reader;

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
/* Makes zeroed `values` for row_count rows, if the width suits the limits and the model. */
clml_status reader_allocate_values(reader *in, size_t width);
/* Adds a cell to the sheet, in a new row if it is the row's first. */
clml_status reader_add_target(reader *in, text_span cell, size_t column, size_t line);
/* A number in the plain form that programs write, within a float's range. */
bool field_read_number(text_span field, double *value);
/* Digits alone; too many give SIZE_MAX. */
bool field_read_count(text_span field, size_t *count);

bool fann_sniff(const char *text);
clml_status fann_read(reader *in, const char *text);
bool libsvm_sniff(const char *text);
clml_status libsvm_read(reader *in, const char *text);
bool idx_sniff(const uint8_t *data, size_t size);
clml_status idx_read(reader *in, const uint8_t *data, size_t size);

/* survey.c */
clml_status survey_sheet(reader *in);
bool survey_is_numeric(const column_survey *survey);
/* What a column is, going by its cells and its name. */
clml_column_role survey_role(const reader *in, size_t column);
/* NaN for a missing cell. Anything else but a number is an error that names the cell. */
clml_status survey_read_number(reader *in, size_t row, size_t column, double *value);

/* roles.c: parses a table, and gives each column its role. */
clml_status roles_read(reader *in, const char *text);
/* targets.c: settles the task, the labels and `order`, and fills in the targets. */
clml_status targets_read(reader *in);
/* encode.c: fills in a table's inputs and kept cells. */
clml_status encode_table(reader *in);
/* Appends the different values of a column's cells in `rows`, sorted; NULL rows means the first
 * `count`. With `by_value`, numbers that are equal are one. */
clml_status values_collect(reader *in, size_t column, const size_t *rows, size_t count,
                           bool by_value, string_list *values);
/* Numbers `count` strings from `first`, for values_find. */
clml_status values_index(reader *in, const string_list *values, size_t first, size_t count,
                         bool by_value, word_table *index);
uint32_t values_find(const word_table *index, const char *cell, bool by_value);

#endif
