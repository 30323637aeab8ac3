/* Rows of numbers with their targets: what networks are trained on and applied to. */
#ifndef CLML_DATASET_H
#define CLML_DATASET_H

#include <clml/base.h>
#include <clml/ranks.h>

CLML_BEGIN_DECLS

/* Read-only once made: any number of threads may share one. */
typedef struct clml_dataset clml_dataset;
struct clml_mlp_model;
struct ArrowArrayStream;

/* Past these a dataset is CLML_ERROR_LIMIT. */
#define CLML_DATASET_MAX_ROWS 100000000
#define CLML_DATASET_MAX_INPUTS 1000000             /* After encoding; also of outputs. */
#define CLML_DATASET_MAX_VALUES (UINT64_C(1) << 31) /* Rows times inputs. */
#define CLML_DATASET_MAX_CATEGORIES 10000           /* In one column, or classes in a file. */
#define CLML_DATASET_MAX_FOLDS 100
#define CLML_DATASET_MAX_BYTES (UINT64_C(1) << 32) /* Of a file, unpacked. */

typedef enum clml_task {
    CLML_TASK_AUTO = 0,
    CLML_TASK_CLASSIFY = 1,
    CLML_TASK_REGRESS = 2,
} clml_task;

/* Give either labels or targets. Rows for a model need neither. */
typedef struct clml_dataset_arrays {
    size_t size;
    size_t row_count;
    size_t validation_rows; /* The last this many rows are not trained on, but watched. */
    size_t input_count;
    size_t output_count;     /* Classes, or targets in a row. */
    const float *inputs;     /* Row after row; all finite. */
    const uint32_t *labels;  /* For each row, its class, below output_count. */
    const float *targets;    /* Row after row; all finite. */
    uint64_t flags;          /* CLML_DATASET_... bits. */
    const clml_ranks *ranks; /* As in clml_dataset_options. */

    /* In place of `inputs` and `targets`. They are scaled before they are rounded to floats. */
    const double *double_inputs;
    const double *double_targets;
    clml_names class_names; /* One for each class, in UTF-8. Default: their numbers. */
    /* Makes rows for this model, with its names, scaling and outputs. Its columns must all be
     * numbers. A label may then be CLML_LABEL_UNSEEN. */
    const struct clml_mlp_model *model;
} clml_dataset_arrays;

/* Use inputs and targets as they are, instead of standardising them by the training rows. */
#define CLML_DATASET_UNSCALED UINT64_C(1)
/* For reading a table: categories and classes that differ in letter case are different. A model
 * that is trained on such rows keeps to it. */
#define CLML_DATASET_KEEP_CASE UINT64_C(2)
/* With `model`: these are its training rows, to be split as they were. See
 * clml_mlp_model_get_dataset_options. */
#define CLML_DATASET_RESUME UINT64_C(4)
/* With `folds`: the rows are in time order, as if time_column held their numbers. */
#define CLML_DATASET_IN_ORDER UINT64_C(8)
/* For arrays: they are a small table, as CLML_DATASET_AUTO_VALIDATION makes of a short file. */
#define CLML_DATASET_SMALL UINT64_C(16)

#define CLML_DATASET_ARRAYS_INIT                                                                   \
    {                                                                                              \
        sizeof(clml_dataset_arrays), 0, 0, 0, 0, NULL, NULL, NULL, 0, NULL, NULL, NULL, {NULL, 0}, \
            NULL                                                                                   \
    }
CLML_API void clml_dataset_arrays_init(clml_dataset_arrays *options, size_t size);

/* Copies the arrays. Columns are named by their numbers from 1, and classes from 0. */
CLML_API clml_status clml_dataset_create(const clml_dataset_arrays *arrays, clml_dataset **out,
                                         clml_error *error);
CLML_API void clml_dataset_destroy(clml_dataset *dataset);

typedef enum clml_dataset_format {
    CLML_DATASET_AUTO = 0, /* From the first lines. A dataset of arrays has this too. */
    CLML_DATASET_CSV = 1,  /* With commas, semicolons, tabs or bars, or aligned by spaces. */
    CLML_DATASET_FANN = 2,
    CLML_DATASET_LIBSVM = 3,
    CLML_DATASET_IDX = 4,
    CLML_DATASET_ARFF = 5,  /* These two are tables, as csv is. */
    CLML_DATASET_JSONL = 6, /* An object for each row: one a line, or in one array. */
} clml_dataset_format;

/* "auto", "csv", "fann", "libsvm", "idx", "arff" or "jsonl"; NULL past the last format. */
CLML_API const char *clml_dataset_format_name(clml_dataset_format format);

/* How to read a date such as 01/02/03. One that starts with a year of four digits, or names its
 * month, needs no order. */
typedef enum clml_date_order {
    CLML_DATE_AUTO = 0, /* The model's, or what the cells allow. If they leave it open, an error. */
    CLML_DATE_DMY = 1,
    CLML_DATE_MDY = 2,
    CLML_DATE_YMD = 3,
} clml_date_order;

/* "auto", "dmy", "mdy" or "ymd"; NULL past the last order. */
CLML_API const char *clml_date_order_name(clml_date_order order);

/* Every field's default is 0 or NULL. docs/formats.md has the rules for what is inferred. */
typedef struct clml_dataset_options {
    size_t size;
    const char *encoding;    /* An ICU name. NULL: UTF-8, or what a byte-order mark says. */
    const char *labels_path; /* For idx: the file of labels. */

    /* For tables. Columns are named as in the header, or in another case or spacing; without a
     * header, "1", "2"... */
    clml_names target_columns;      /* Several make a regression. Default: the evident one. */
    clml_names feature_columns;     /* Exactly these are inputs. Default: all that are of use. */
    clml_names ignore_columns;      /* Never inputs. */
    clml_names keep_columns;        /* For clml_dataset_cell. They may be inputs as well. */
    clml_names numeric_columns;     /* Inputs, read as numbers. */
    clml_names categorical_columns; /* Inputs, read as categories. */

    /* Reads rows for this model, encoded as it was trained: one for each row of the input, in
     * order, but see totals_line. Columns are matched by name or, without a header, by position.
     * The targets may be absent, and target_columns may give their names in this file. The other
     * options that choose inputs, the task, the validation rows and the scaling do not apply. */
    const struct clml_mlp_model *model;

    /* The fraction of each class's rows to hold back: from 0 to below 1, or
     * CLML_DATASET_AUTO_VALIDATION. Each class keeps a training row. */
    double validation_fraction;
    uint64_t seed; /* Chooses the validation rows. */
    clml_dataset_format format;
    clml_task task;
    clml_choice header;        /* Whether a csv has one. Default: inferred. */
    clml_choice decimal_comma; /* Whether 1,5 is one and a half. Default: inferred. */
    char delimiter; /* Of a csv: an ASCII character; a space for any blanks. 0: inferred. */
    uint64_t flags; /* CLML_DATASET_... bits. */

    /* Keeps only this rank's shard of the training rows and of the validation rows, which may be
     * empty. All else is found from all rows, as without ranks, and nothing is exchanged.
     * clml_dataset_load then reads a regular file several times instead of holding it. */
    const clml_ranks *ranks;

    /* For tables: the spellings of a missing cell, in place of "NA" and the like. An empty cell is
     * always one. The model keeps them. Default: the model's, or the usual ones. */
    clml_names missing_cells;

    /* A longer file, packed or unpacked, is CLML_ERROR_LIMIT. 0 means CLML_DATASET_MAX_BYTES, which
     * is also the most. */
    size_t max_bytes;

    size_t threads; /* The most that read at once; 0 is one for each core. The rows are the same. */

    clml_date_order date_order;
    clml_names date_columns; /* Inputs, read as dates or times. */

    /* Also cuts the rows into so many folds, for cross-validation: at random by `seed`, and evenly
     * for each class. Each fold takes as much memory as the dataset. */
    size_t folds;
    /* Rows with the same value here share a fold. It is an input only if the options name it. */
    const char *group_column;
    /* A column of dates or numbers. Each fold is tested on later rows than it is trained on. */
    const char *time_column;
} clml_dataset_options;

/* A validation_fraction of CLML_DATASET_VALIDATION. But fewer than CLML_DATASET_LARGE_ROWS rows
 * make a small table, which has no rows to spare: none is held back, and other defaults keep a
 * network from overfitting. See clml/mlp.h. */
#define CLML_DATASET_AUTO_VALIDATION (-1.0)
#define CLML_DATASET_VALIDATION 0.15
#define CLML_DATASET_LARGE_ROWS 2000

#define CLML_DATASET_OPTIONS_INIT                                                                  \
    {                                                                                              \
        sizeof(clml_dataset_options), NULL, NULL, {NULL, 0}, {NULL, 0}, {NULL, 0}, {NULL, 0},      \
            {NULL, 0}, {NULL, 0}, NULL, 0, 1, CLML_DATASET_AUTO, CLML_TASK_AUTO,                   \
            CLML_CHOICE_DEFAULT, CLML_CHOICE_DEFAULT, 0, 0, NULL, {NULL, 0}, 0, 0, CLML_DATE_AUTO, \
            {NULL, 0}, 0, NULL, NULL                                                               \
    }
CLML_API void clml_dataset_options_init(clml_dataset_options *options, size_t size);

/* Reads a file, which may be gzipped or a pipe. Scaling, categories and fill values come from the
 * training rows alone. The same file and options always give the same rows. */
CLML_API clml_status clml_dataset_load(const char *path, const clml_dataset_options *options,
                                       clml_dataset **out, clml_error *error);
/* The same, from a file's bytes. */
CLML_API clml_status clml_dataset_decode(const void *data, size_t size,
                                         const clml_dataset_options *options, clml_dataset **out,
                                         clml_error *error);
/* The same, from a table in Arrow's C stream interface, which counts as a csv with a header. It
 * reads the stream to its end, and the caller releases it. Every row is data. Nulls, NaN and empty
 * strings are missing, but "NA" is not. Strings and dictionaries are never taken for numbers, nor a
 * pandas index for an input, unless the options or the model say so. A nested or binary column is
 * CLML_ERROR_UNSUPPORTED, unless they leave it out. */
CLML_API clml_status clml_dataset_read_arrow(struct ArrowArrayStream *stream,
                                             const clml_dataset_options *options,
                                             clml_dataset **out, clml_error *error);

/* Labels that only rows read for a model can have. */
#define CLML_LABEL_MISSING UINT32_MAX      /* The target's cell is empty. */
#define CLML_LABEL_UNSEEN (UINT32_MAX - 1) /* The model has no such class. */

/* The rows as the network sees them: encoded and scaled, with the validation rows last. */
typedef struct clml_dataset_info {
    clml_task task;
    size_t row_count;
    size_t validation_rows;
    size_t input_count;
    size_t output_count;
    const float *inputs;
    const uint32_t *labels;     /* NULL unless classes are known. */
    const float *targets;       /* NULL unless the targets of a regression are known. */
    const double *true_targets; /* The same in the file's units; NaN where missing, and 0 above. */

    size_t column_count;        /* For clml_dataset_get_column. */
    size_t kept_count;          /* For clml_dataset_cell. */
    size_t rows_without_target; /* Left out of the rows, unless they were read for a model. */
    size_t unseen_labels;       /* Rows with CLML_LABEL_UNSEEN. */
    size_t filled_cells;        /* The sums over the columns. */
    size_t unseen_categories;   /* For libsvm, the values whose index the model lacks. */

    /* How it was read, whether given or inferred. */
    clml_dataset_format format;
    char delimiter;
    bool has_header;
    bool has_decimal_comma;
    bool is_target_inferred; /* A csv's target was not named. */

    /* In all ranks' shards together, as are the counts of cells and of rows with flaws. */
    size_t total_rows;
    size_t total_validation_rows;

    size_t totals_line; /* Of a table's last row, if that was left out as its totals; else 0. */
    size_t title_rows;  /* Left out above a table. Empty ones do not count. */
    size_t notes_line;  /* Where the notes start that were left out below a table; else 0. */
    size_t fold_count;

    bool is_small; /* See CLML_DATASET_AUTO_VALIDATION. */
} clml_dataset_info;

/* Valid as long as the dataset is. */
CLML_API const clml_dataset_info *clml_dataset_get_info(const clml_dataset *dataset);

/* A fold's rows, which belong to the dataset; NULL past the last fold. The training rows are split
 * and encoded as a file of only those would be, and the test rows as if read for their model. Only
 * the task and the way to read each column are settled from the whole file. */
CLML_API const clml_dataset *clml_dataset_fold_training(const clml_dataset *dataset, size_t fold);
CLML_API const clml_dataset *clml_dataset_fold_test(const clml_dataset *dataset, size_t fold);

typedef enum clml_column_role {
    CLML_COLUMN_NUMBER = 0,
    CLML_COLUMN_CATEGORY = 1,
    CLML_COLUMN_TARGET = 2,
    /* These six are left out. */
    CLML_COLUMN_IGNORED = 3, /* By the options, or because the model does not use it. */
    CLML_COLUMN_IDENTIFIER = 4,
    CLML_COLUMN_DATE = 5, /* It looks like dates, but in no form that can be read. */
    CLML_COLUMN_FREE_TEXT = 6,
    CLML_COLUMN_CONSTANT = 7,
    CLML_COLUMN_MOSTLY_EMPTY = 8,

    CLML_COLUMN_DATE_INPUT = 9, /* A date or time, as a trend and cycles. */
} clml_column_role;

/* "number", "category", "target", "ignored", "identifier", "date", "free text", "constant",
 * "mostly empty" or "date input"; NULL past the last role. */
CLML_API const char *clml_column_role_name(clml_column_role role);

typedef struct clml_dataset_column {
    const char *name;
    clml_column_role role;
    bool is_constant; /* An input with one value in all training rows. It is not stretched. */
    size_t category_count;
    size_t filled_cells;      /* Missing: a number gets the training mean, a category all zeros. */
    size_t unseen_categories; /* Cells with a value that no training row has: all zeros too. */
    size_t respelled_cells;   /* Taken for a category or class that is spelled otherwise. */
} clml_dataset_column;

/* These are valid as long as the dataset is. An index out of range gives NULL. */
/* A csv's columns in the file's order; otherwise the inputs, then the targets. */
CLML_API const clml_dataset_column *clml_dataset_get_column(const clml_dataset *dataset,
                                                            size_t column);
CLML_API const char *clml_dataset_label(const clml_dataset *dataset, size_t label);
/* Kept columns are in the order of keep_columns. */
CLML_API const char *clml_dataset_kept_name(const clml_dataset *dataset, size_t kept);
CLML_API const char *clml_dataset_cell(const clml_dataset *dataset, size_t row, size_t kept);

typedef enum clml_dataset_use {
    CLML_DATASET_FOR_TRAINING = 0,
    CLML_DATASET_FOR_SCORING = 1,
    CLML_DATASET_FOR_PREDICTING = 2,
} clml_dataset_use;

/* `text` is one line. `option` is NULL, or names the choice that would change what it reports:
 * "target", "task", "validation", "folds", "missing" or "keep-case". */
typedef void (*clml_dataset_note_fn)(const char *text, const char *option, bool is_warning,
                                     void *user);

/* Tells the user how the file was read, as far as that matters for the use: the format, the
 * columns' roles, and all that was filled in or left out. `name` stands for the file in the notes.
 */
CLML_API clml_status clml_dataset_explain(const clml_dataset *dataset, const char *name,
                                          clml_dataset_use use, clml_dataset_note_fn note,
                                          void *user, clml_error *error);

CLML_END_DECLS

#endif
