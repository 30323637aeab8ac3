/* Reading a dataset. A format's reader gives the rows in the file's order, in blocks of packed
 * cells; then the targets decide which rows are used, and for what; then the inputs are encoded.
 * Each step is a pass over all blocks. The blocks are usually held. Otherwise the reading is paged:
 * each pass reads the file again. That is so on a rank, and for a table with very much text. */
#ifndef MLP_IO_READER_H
#define MLP_IO_READER_H

#include "core/arena.h"
#include "mlp/io/pack.h"
#include "mlp/io/scaling.h"
#include "text/arrow_table.h"
#include "text/cell.h"
#include "text/named_table.h"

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
    bool has_comma_group;    /* A comma that may do so. */
    bool has_quoted_missing; /* A word such as "NA", whose quotes make it a value. */
    bool has_doubles;        /* Some cells were packed without their spelling. */
    size_t point_votes;      /* Numbers that can be read only with a decimal point, */
    size_t comma_votes;      /* or only with a decimal comma. */
    char mark;               /* The decimal mark; 0 if the file does not settle it. */
    bool is_text;            /* By its type, so digits do not make it numeric. */
    bool is_chosen;          /* The options or the model give its role. */
    mlp_date date;           /* The kind and the order of its dates, once they are settled. */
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
typedef struct row_pass row_pass;

#define NO_PLACE UINT32_MAX

struct reader {
    clml_dataset_options options;
    const mlp_encoding *model; /* Or NULL. */
    clml_dataset *set;
    clml_error *error;
    size_t row_count;   /* In the file. */
    table sheet;        /* A table's layout; of the other formats, the targets until packed. */
    name_index columns; /* Of a table. */
    column_profile *profiles; /* For each column of the sheet. */
    array targets;            /* size_t: columns of the sheet. */
    array features;           /* size_t: the sheet's column for each of the model's. */
    array values;             /* float: the inputs of the other formats, `width` in a row. */
    size_t width;
    bool has_ambiguous_points; /* A point may separate thousands; the file does not settle it. */
    uint32_t *places;          /* Each row's index among the rows of all shards, or NO_PLACE. */
    const bool *selected; /* For each row, whether it is in this part of a fold. NULL: all are. */
    arena memory;         /* Arrays that are freed when the reading ends. */
    clml_ranks ranks;
    input_file file;
    text_reader *text;
    const arrow_table *frame; /* In place of a file; or NULL. */
    named_table named;        /* Of ARFF or JSON; otherwise it has no columns. */

    table_packing packing;
    packer *packers; /* For each thread. */
    size_t packer_count;
    array blocks; /* row_block. Empty if it is paged. */
    size_t collected_rows;
    size_t held_bytes;
    bool has_much_text; /* That is why it is paged. */
    bool is_last_pass;  /* It frees each block that it is done with. */

    /* If it is paged, `sheet` and `values` hold only the current rows, from first_row. */
    bool is_paged;
    size_t first_row;
    const row_pass *visit; /* NULL in the first reading. */
    bool skips_values;     /* This pass does not need `values`. */
    size_t first_index;    /* libsvm's. */
    size_t fann_outputs;
    array idx_labels; /* double */
};

/* Adds to a count that threads share. */
static inline void reader_count(size_t *count, size_t more)
{
    if (more > 0) {
        __atomic_fetch_add(count, more, __ATOMIC_RELAXED);
    }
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

static inline bool reader_is_named(const reader *in)
{
    return in->named.columns.count > 0;
}

static inline column_type reader_column_type(const reader *in, size_t column)
{
    if (in->frame) {
        return arrow_table_column(in->frame, column)->is_text ? TYPE_TEXT : TYPE_POINTED;
    }
    return reader_is_named(in) ? named_table_column(&in->named, column)->type : TYPE_OPEN;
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

/* Fills the dataset from the rows, once they are parsed. */
clml_status reader_encode(reader *in);

/* folds.c */
clml_status folds_check_options(const clml_dataset_options *options, const clml_ranks *ranks,
                                clml_error *error);
/* Appends the group or time column, if there is one. */
clml_status folds_find_column(reader *in, array *columns);
/* In place of reader_encode: fills the dataset, and makes its folds. */
clml_status folds_encode(reader *in);

/* passes.c */
typedef clml_status block_fn(reader *in, const row_block *block, size_t thread, void *user,
                             clml_error *error);
typedef clml_status column_fn(reader *in, const row_block *block, size_t column, void *user,
                              clml_error *error);
/* The most threads that a pass has use for. */
size_t rows_threads(const reader *in);
/* Gives each block to one of `threads` threads; one thread gets them in order. The first block's
 * failure wins. */
clml_status rows_visit_blocks(reader *in, size_t threads, block_fn *visit_block, void *user);
/* For each `column` below `count`, gives all blocks in order. Threads take different columns. */
clml_status rows_visit_columns(reader *in, size_t count, column_fn *visit_column, void *user);

/* Gives the block that ends with a table's last row. If paged, it has only that row. */
clml_status rows_visit_last(reader *in, block_fn *visit_block, void *user);
/* Says that the next pass looks only at these columns, which makes a paged pass quicker. */
void rows_narrow_next_pass(reader *in, const array *columns);
/* Makes sure that these columns' cells have their spellings. If some were packed as doubles, the
 * table is read again. */
clml_status rows_keep_spellings(reader *in, const array *columns);

/* If it is paged for its text, this tries to hold just these columns. No pass may then look at
 * another. */
clml_status rows_hold_only(reader *in, const array *columns);
/* For tests: by how much a table's texts may exceed its cells before the reading is paged. */
void rows_set_spare_bytes(size_t bytes);

/* Forgets all blocks, and gets ready to pack the sheet's columns on so many threads. */
clml_status rows_start_packing(reader *in, size_t threads, clml_error *error);
/* A thread packs some rows. Then, in the file's order, they are held or given to the pass. */
clml_status rows_pack(reader *in, const table *rows, size_t count, size_t thread,
                      clml_error *error);
clml_status rows_collect(reader *in, size_t thread, clml_error *error);
/* Both, for the sheet's rows. */
clml_status rows_take_sheet(reader *in, size_t count);
/* For the other formats' readers, when `count` more rows are complete. If paged, it visits and
 * drops them. */
clml_status rows_hand_over(reader *in, size_t count);
/* Frees the threads' memory, and with rows_free the blocks too. */
void rows_end_packing(reader *in);
void rows_free(reader *in);

#define FAIL_CHANGED(error) FAIL(error, CLML_ERROR_IO, "the file changed while it was read")
clml_status rows_fail_changed(reader *in);

/* A cell as text. */
typedef struct cell_view {
    const char *text; /* Empty if it is listed as missing. */
    bool is_quoted;   /* Quotes mark it as text: another cell of its row has none. */
    size_t line;
    char buffer[CELL_TEXT_BYTES];
} cell_view;

void reader_get_cell(const reader *in, const cell_run *cells, size_t row, cell_view *cell);

/* A format's first reading checks and counts the rows. Its scan reads them again. */
clml_status csv_read(reader *in); /* These two read any table. */
clml_status csv_scan(reader *in);
clml_status csv_scan_last_row(reader *in);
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
/* In a column of categories or classes. */
bool profile_is_missing(const reader *in, size_t column, const cell_view *cell);
/* distinct.c */
clml_status profile_count_distinct(reader *in);
/* Whether its count of distinct values is exact, though past CLML_DATASET_MAX_CATEGORIES. */
bool profile_may_be_long_run(const column_profile *profile);

/* numbers.c. These give NaN for a cell that is no number with the column's mark, or the given one.
 */
void numbers_read(const reader *in, const row_block *block, size_t column, double *values);
void numbers_read_with(const reader *in, const cell_run *cells, char mark, double *values);
/* These name the first cell that is neither a number nor missing: in one column, or in all that
 * hold numbers. Once there are `places`, rows without one do not count. */
clml_status numbers_check_column(reader *in, size_t column);
clml_status numbers_check(reader *in);

/* dates.c: settles the columns that may be dates, and makes inputs of those that can be read. */
clml_status dates_choose_inputs(reader *in);
/* Settles any one column. It names the first cell that is ambiguous, or no date and not missing. */
clml_status dates_settle(reader *in, size_t column);
/* A settled column's times, as in text/date.h; NaN where they are missing. */
void dates_read(const reader *in, const row_block *block, size_t column, double *seconds);

/* column_kinds.c */
clml_column_role infer_column_role(const reader *in, size_t column);
/* Such as "label", "class_id" or "Kategorie". */
bool name_means_class(const char *name);

/* roles.c: parses a table, and gives each column its role. */
clml_status roles_read(reader *in);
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
/* totals.c: takes the last row off row_count if its first cell says "total" or "mean", and it holds
 * the sum or the mean of a column. */
clml_status totals_leave_out(reader *in);
/* targets.c: settles the task, the labels and `places`, and fills in the targets. */
clml_status targets_read(reader *in);
/* encode.c: fills in a table's inputs and kept cells. */
clml_status encode_table(reader *in);
/* Encodes the block's training rows, of all ranks, into zeroed `inputs`. It counts no cells. */
void encode_training_rows(reader *in, const row_block *block, float *inputs, size_t width);
/* cycles.c: in a small table, takes the cycles that the targets do not follow out of the encoding.
 */
clml_status cycles_drop_idle(reader *in);

/* categories.c: the different values of a column. Spellings that are equal once normalized are one
 * value, which the commonest of them names. */
typedef struct value_set {
    word_table seen; /* Numbers the spellings. */
    word_table keys; /* Numbers the values. */
    string_list spellings;
    array uses; /* For each spelling. */
    size_t count;
    bool has_missing;
    bool is_past_limit;
} value_set;

/* Adds the cells of the block's `wanted` rows, or of all if that is NULL. */
clml_status values_add(const reader *in, const row_block *block, size_t column, const bool *wanted,
                       value_set *values, clml_error *error);
clml_status values_check_limit(const reader *in, size_t column, const value_set *values);
/* Appends them to `sorted`. */
clml_status values_sort(reader *in, const value_set *values, string_list *sorted);
/* Of a set with one value: the cells that do not have its commonest spelling. */
size_t values_respelled(const value_set *values);
void values_free(value_set *values);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(value_set, values_free)
/* mlp_find_value for the block's `wanted` rows, or for all. Returns how many were respelled. */
size_t values_find(const reader *in, const row_block *block, size_t column, const bool *wanted,
                   const mlp_value_index *index, uint32_t *values);

#endif
