/* How a row of the user's columns becomes a network's inputs, and its outputs an answer. */
#ifndef MLP_MODEL_ENCODING_H
#define MLP_MODEL_ENCODING_H

#include <clml/dataset.h>

#include "mlp/model/date_inputs.h"
#include "text/names.h"

/* A number is one input, (value - mean) * factor, where a missing value counts as `fill`. A
 * category is one input for each of its values, which is 1 for that value; all are 0 for any other.
 * A date is as in date_inputs.h. */
typedef struct mlp_column {
    double mean;
    double factor;
    double fill;
    uint64_t category_count; /* 0 for a number or a date. */
    mlp_date date;
} mlp_column;

static inline const mlp_column *column_at(const array *columns, size_t index)
{
    return (const mlp_column *)columns->items + index;
}

static inline bool column_is_number(const mlp_column *column)
{
    return !column->category_count && !column->date.kind;
}

/* How many inputs the column fills. */
static inline size_t column_width(const mlp_column *column)
{
    return column->category_count ? (size_t)column->category_count : mlp_date_width(&column->date);
}

/* The options that, with the encoding, read the training rows again. */
typedef struct mlp_source {
    double validation_fraction;
    uint64_t seed;
    uint64_t format; /* A clml_dataset_format; CLML_DATASET_AUTO if none of this is known. */
} mlp_source;

/* Start it as {0}. */
typedef struct mlp_encoding {
    clml_task task;
    string_list column_names;
    array columns;          /* mlp_column, in the order of the inputs. */
    string_list categories; /* Those of each column in turn. */
    array indexes;          /* mlp_value_index: for each column; see mlp_encoding_index. */
    string_list target_names;
    array targets;      /* mlp_column, for a regression: an output is (value - mean) * factor. */
    string_list labels; /* For each class. */
    /* How the training file was read, for reading others like it. Only the readers look inside. */
    string_list reading;
    bool keeps_case; /* Categories and classes are case-sensitive. */
    /* Release 0.1.0 made it, so that release's rules for matching cells apply: see docs/formats.md.
     */
    bool has_first_rules;
    string_list missing; /* The spellings of a missing cell; none for the usual ones. */
    mlp_source source;
    string_list text_encoding; /* The name that was given for the training file, or none. */
} mlp_encoding;

/* `to` starts as {0}, and needs mlp_encoding_free even if this fails. */
clml_status mlp_encoding_copy(mlp_encoding *to, const mlp_encoding *from, clml_error *error);
/* Builds `indexes` anew, for a valid encoding. mlp_encoding_copy does so too. */
clml_status mlp_encoding_index(mlp_encoding *encoding, clml_error *error);
void mlp_encoding_free(mlp_encoding *encoding);

/* Reads a number as programs write it: with a decimal point, or with a comma that cannot be a
 * thousands separator. */
bool mlp_read_plain_number(text_span text, double *value);
/* Whether the cell is among the encoding's own spellings of a missing one, or the same plain
 * number. */
bool mlp_is_listed_missing(const mlp_encoding *encoding, const char *cell);
/* Whether a category or class is missing. The caller has already emptied the listed spellings. */
bool mlp_is_missing(const mlp_encoding *encoding, const char *cell);

/* Ways to match a cell with a category or class. They are tried in order, until one finds a match.
 */
typedef enum mlp_match {
    MLP_MATCH_TEXT,
    MLP_MATCH_NORMALIZED, /* "Red" and "red"; "4", "+4" and "4.0". In training these are one. */
    MLP_MATCH_NUMBER,     /* "01" and "1"; "3.1" and "3.10". */
    MLP_MATCHES,
} mlp_match;

/* A key that is equal for all cells that match in that way. It may point into `buffer`. */
text_span mlp_match_key(const mlp_encoding *encoding, const char *cell, mlp_match way,
                        char buffer[NAME_KEY_BYTES]);

/* Finds a column's categories, or the classes, by each kind of key. Start it as {0}. */
typedef struct mlp_value_index {
    size_t first; /* Its first value in the list. */
    word_table keys[MLP_MATCHES];
} mlp_value_index;

#define MLP_MISSING_VALUE (AMBIGUOUS_WORD - 1)

/* Indexes `count` strings of `values`, from index->first. */
clml_status mlp_index_values(const mlp_encoding *encoding, const string_list *values, size_t count,
                             mlp_value_index *index, clml_error *error);
void mlp_value_index_free(mlp_value_index *index);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mlp_value_index, mlp_value_index_free)

static inline const mlp_value_index *mlp_column_index(const mlp_encoding *encoding, size_t column)
{
    return (const mlp_value_index *)encoding->indexes.items + column;
}

/* The number of the only value that the cell matches; else MLP_MISSING_VALUE if it `may_be_missing`
 * and is; else NO_WORD. A match in another spelling is counted in `respelled`. */
uint32_t mlp_find_value(const mlp_encoding *encoding, const mlp_value_index *index,
                        const char *cell, bool may_be_missing, size_t *respelled);

/* Whether each column is one number, so that rows need not come as a table. */
bool mlp_takes_only_numbers(const mlp_encoding *encoding);
/* The number of the network's inputs. */
size_t mlp_encoding_width(const mlp_encoding *encoding);

/* Inputs and the units' values are clamped to this, so that their sums cannot overflow. */
#define MLP_SATURATION 1e18

/* A number as the network sees it. */
static inline float mlp_scale(const mlp_column *column, double value)
{
    const double scaled = (value - column->mean) * column->factor;
    return (float)CLAMP(scaled, -MLP_SATURATION, MLP_SATURATION);
}

/* Encodes one cell for each column into mlp_encoding_width inputs. A cell that is NULL, empty, "NA"
 * or the like is missing. Numbers have a decimal point or, if the training file did, a comma. */
clml_status mlp_encode_row(const mlp_encoding *encoding, const char *const *cells, float *inputs,
                           clml_error *error);

/* The strings of `reading`, which is empty unless the training file was a table. */
enum {
    MLP_READING_DECIMAL_MARK,
    MLP_READING_DELIMITER,
    MLP_READING_HEADER, /* Empty if there was none. */
    MLP_READING_NAMES,  /* From here on, those of all the file's columns. */
};

/* The first character of one of those strings; 0 if there is none. */
char mlp_reading_mark(const mlp_encoding *encoding, size_t which);

#endif
