/* Cuts the rows into folds for cross-validation. The file is parsed once. Each fold's training rows
 * are then encoded as if the file had no others, and its test rows as if read for its model. */
#include <math.h>
#include <stdlib.h>

#include "common/random.h"
#include "core/error.h"
#include "core/sort.h"
#include "mlp/io/reader.h"
#include "text/word_slots.h"

enum {
    NO_PART = UINT8_MAX,
    RANDOM_STREAM = 1, /* The first weights take stream 0. */
};

_Static_assert(CLML_DATASET_MAX_FOLDS < NO_PART, "a byte holds a row's part");

/* A row that has a target. Rows with the same key stay together. */
typedef struct keyed_row {
    double key;    /* Its time, its group's number, or its own number. */
    uint64_t rank; /* Rows are dealt out by rank, and then by key. */
    uint32_t row;  /* In the file. */
} keyed_row;

typedef struct splitter {
    size_t column;
    keyed_row *rows; /* By their places, until they are sorted. */
    word_table groups;
    uint32_t group_count;
} splitter;

static bool is_in_order(const clml_dataset_options *options)
{
    return options->time_column || options->flags & CLML_DATASET_IN_ORDER;
}

static const char *key_name(const clml_dataset_options *options)
{
    return options->group_column ? options->group_column : options->time_column;
}

clml_status folds_check_options(const clml_dataset_options *options, const clml_ranks *ranks,
                                clml_error *error)
{
    const int ways = !!options->group_column + !!options->time_column +
                     !!(options->flags & CLML_DATASET_IN_ORDER);
    if (ways > (options->folds > 0)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "a group column, a time column and the file's order are ways to cut folds: "
                    "give at most one, with the number of folds");
    }
    if (options->folds == 1 || options->folds > CLML_DATASET_MAX_FOLDS) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "there must be 2 to %d folds, not %zu",
                    CLML_DATASET_MAX_FOLDS, options->folds);
    }
    return options->folds && (options->model || ranks->count > 1)
               ? FAIL(error, CLML_ERROR_ARGUMENT, "folds go with neither a model nor several ranks")
               : CLML_OK;
}

clml_status folds_find_column(reader *in, array *columns)
{
    const char *name = key_name(&in->options);
    return columns_find(&in->columns, (clml_names){&name, name != NULL}, columns, in->error);
}

/* ---- Each row's part ---- */

/* Groups are told apart as categories are, but there may be any number of them. */
static clml_status find_group(const reader *in, splitter *s, const cell_view *cell, double *group,
                              clml_error *error)
{
    if (profile_is_missing(in, s->column, cell)) {
        *group = NAN;
        return CLML_OK;
    }
    char buffer[NAME_KEY_BYTES];
    const text_span key =
        mlp_match_key(&in->set->encoding, cell->text, MLP_MATCH_NORMALIZED, buffer);
    const uint32_t known = word_table_find(&s->groups, key);
    *group = known == NO_WORD ? s->group_count : known;
    return known == NO_WORD ? word_table_add(&s->groups, key, s->group_count++, error) : CLML_OK;
}

static clml_status read_keys(reader *in, const row_block *block, size_t thread G_GNUC_UNUSED,
                             void *user, clml_error *error)
{
    splitter *s = user;
    double keys[BLOCK_ROWS];
    (in->profiles[s->column].date.kind ? dates_read : numbers_read)(in, block, s->column, keys);
    const cell_run cells = block_column(block, s->column);
    for (size_t r = 0; r < block->count; r++) {
        const uint32_t place = in->places[block->first_row + r];
        if (place == NO_PLACE) {
            continue;
        }
        cell_view cell;
        reader_get_cell(in, &cells, r, &cell);
        TRY(in->options.group_column ? find_group(in, s, &cell, &keys[r], error) : CLML_OK);
        if (isnan(keys[r])) {
            return FAIL(error, CLML_ERROR_MALFORMED,
                        "%s %zu, column '%s': the folds need %s, and not '%.60s'",
                        in->frame ? "row" : "line", cell.line, reader_column_name(in, s->column),
                        in->options.group_column ? "a group" : "a date or a number", cell.text);
        }
        s->rows[place].key = keys[r];
    }
    return CLML_OK;
}

static int compare_rows(const void *a, const void *b)
{
    const keyed_row *left = a;
    const keyed_row *right = b;
    return left->rank != right->rank ? (left->rank > right->rank) - (left->rank < right->rank)
                                     : (left->key > right->key) - (left->key < right->key);
}

/* The row after the last with this one's key. */
static size_t end_of_key(const keyed_row *rows, size_t count, size_t first)
{
    size_t end = first + 1;
    while (end < count && rows[end].key == rows[first].key) {
        end++;
    }
    return end;
}

static clml_status refuse_few(const reader *in, size_t keys)
{
    return FAIL(in->error, CLML_ERROR_ARGUMENT, "%zu folds need %zu %s, but there are %zu",
                in->options.folds, in->options.folds + is_in_order(&in->options),
                in->options.group_column  ? "groups"
                : in->options.time_column ? "different times"
                                          : "rows",
                keys);
}

/* One more part than folds, of equal size except that the first takes what is left over. Rows of
 * one time share a part, and no part is empty. */
static void cut_in_order(const reader *in, const keyed_row *rows, size_t keys, uint8_t *parts)
{
    const size_t count = in->set->info.row_count;
    const size_t size = count / size_add(in->options.folds, 1);
    size_t parts_left = in->options.folds;
    for (size_t r = 0; r < count; keys--) {
        parts_left -= r > 0 && (count - r <= parts_left * size || keys <= parts_left);
        for (const size_t end = end_of_key(rows, count, r); r < end; r++) {
            parts[rows[r].row] = (uint8_t)(in->options.folds - parts_left);
        }
    }
}

static size_t class_of(const reader *in, const keyed_row *row)
{
    return in->set->info.labels ? in->set->info.labels[in->places[row->row]] : 0;
}

/* The largest groups go first, and equal ones in random order. Each joins the fold that has the
 * least share of its rows' classes so far, or of those the smallest. Without groups, each row is
 * one, so the folds' counts of a class differ by at most 1. */
static clml_status deal_groups(reader *in, keyed_row *rows, uint8_t *parts)
{
    const size_t count = in->set->info.row_count;
    const size_t folds = in->options.folds;
    const size_t classes = in->set->info.output_count;
    g_auto(arena) memory = {0};
    double *totals = arena_alloc(&memory, classes, sizeof *totals);
    uint32_t *dealt =
        arena_alloc(&memory, in->set->info.labels ? classes : 1, folds * sizeof *dealt);
    TRY(arena_check(&memory, "the folds", in->error));
    for (size_t r = 0; r < count;) {
        const size_t end = end_of_key(rows, count, r);
        const uint64_t rank =
            (uint64_t)(count - (end - r)) << 32 |
            (uint32_t)sched_random_at(in->options.seed, (uint64_t)rows[r].key, 0, RANDOM_STREAM)
                .first;
        for (; r < end; r++) {
            rows[r].rank = rank;
            totals[class_of(in, &rows[r])]++;
        }
    }
    qsort(rows, count, sizeof *rows, compare_rows);
    size_t sizes[CLML_DATASET_MAX_FOLDS] = {0};
    for (size_t r = 0; r < count;) {
        const size_t end = end_of_key(rows, count, r);
        size_t best = 0;
        double least = INFINITY;
        for (size_t f = 0; f < folds; f++) {
            double shares = 0;
            for (size_t i = r; i < end; i++) {
                const size_t label = class_of(in, &rows[i]);
                shares += dealt[label * folds + f] / (totals[label] * totals[label]);
            }
            if (shares < least || (shares == least && sizes[f] < sizes[best])) {
                best = f;
                least = shares;
            }
        }
        for (; r < end; r++) {
            parts[rows[r].row] = (uint8_t)best;
            dealt[class_of(in, &rows[r]) * folds + best]++;
            sizes[best]++;
        }
    }
    return CLML_OK;
}

static clml_status assign_parts(reader *in, uint8_t *parts)
{
    const size_t count = in->set->info.row_count;
    g_auto(arena) memory = {0};
    splitter s = {.rows = arena_alloc(&memory, count, sizeof *s.rows)};
    TRY(arena_check(&memory, "the folds", in->error));
    for (size_t r = 0; r < in->row_count; r++) {
        parts[r] = NO_PART;
        if (in->places[r] != NO_PLACE) {
            s.rows[in->places[r]] = (keyed_row){.key = (double)r, .row = (uint32_t)r};
        }
    }
    g_auto(array) column = {0};
    TRY(folds_find_column(in, &column));
    if (column.count > 0) {
        s.column = columns_get(&column, 0);
        TRY(rows_keep_spellings(in, &column));
        if (in->options.time_column) {
            const column_profile *profile = &in->profiles[s.column];
            const bool has_numbers = profile_is_numeric(profile) && !profile->date.kind;
            TRY((has_numbers ? numbers_check_column : dates_settle)(in, s.column));
        }
        rows_narrow_next_pass(in, &column);
        const clml_status status = rows_visit_blocks(in, 1, read_keys, &s);
        word_table_free(&s.groups);
        TRY(status);
    }
    qsort(s.rows, count, sizeof *s.rows, compare_rows);
    size_t keys = 0;
    for (size_t r = 0; r < count; r = end_of_key(s.rows, count, r)) {
        keys++;
    }
    if (keys < in->options.folds + is_in_order(&in->options)) {
        return refuse_few(in, keys);
    }
    if (!is_in_order(&in->options)) {
        return deal_groups(in, s.rows, parts);
    }
    cut_in_order(in, s.rows, keys, parts);
    return CLML_OK;
}

static uint64_t hash_floats(uint64_t hash, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        hash = word_hash(hash ^ hash >> WORD_PLACE_SHIFT, bits);
    }
    return hash;
}

/* Counts the rows that have an earlier one's inputs and target. Whether they are copies, which a
 * fold may learn by heart, or other cases that look the same, only the user knows. */
static clml_status count_repeats(clml_dataset *set, clml_error *error)
{
    const clml_dataset_info *info = &set->info;
    g_auto(arena) memory = {0};
    sort_item *rows = arena_alloc(&memory, info->row_count, sizeof *rows);
    TRY(arena_check(&memory, "the folds", error));
    for (size_t r = 0; r < info->row_count; r++) {
        const uint64_t target =
            info->labels
                ? word_hash(info->labels[r], 0)
                : hash_floats(0, info->targets + r * info->output_count, info->output_count);
        rows[r].key = hash_floats(target, info->inputs + r * info->input_count, info->input_count);
    }
    if (!sort_by_key(rows, info->row_count)) {
        return FAIL_MEMORY(error, "the folds");
    }
    for (size_t r = 1; r < info->row_count; r++) {
        set->repeated_rows += rows[r].key == rows[r - 1].key;
    }
    return CLML_OK;
}

/* ---- The folds' datasets ---- */

/* Starts a dataset like `blank`, with the encoding and the columns' roles of `like`. */
static clml_status start_dataset(const clml_dataset *blank, const clml_dataset *like,
                                 clml_dataset **out, clml_error *error)
{
    clml_dataset *set = *out = calloc(1, sizeof *set);
    if (!set) {
        return FAIL_MEMORY(error, "the folds");
    }
    set->info = blank->info;
    for (size_t c = 0; c < blank->columns.count; c++) {
        TRY(dataset_add_column(set, strings_get(&blank->column_names, c),
                               dataset_column(like, c)->role, error));
    }
    return mlp_encoding_copy(&set->encoding, &like->encoding, error);
}

/* Encodes the selected rows for training, or else as `training` was. */
static clml_status encode_part(reader *in, const clml_dataset *blank, const clml_dataset *training,
                               clml_dataset **out)
{
    clml_dataset *whole = in->set;
    in->model = training ? &training->encoding : NULL;
    in->features.count = training ? in->features.count : 0;
    clml_status status = start_dataset(blank, training ? training : blank, &in->set, in->error);
    if (status == CLML_OK) {
        status = reader_encode(in);
    }
    if (in->set) {
        in->set->info.rows_without_target = 0;
        status = dataset_finish(in->set, status, out);
    }
    in->set = whole;
    return status;
}

static clml_status encode_folds(reader *in, clml_dataset *blank)
{
    TRY(reader_encode(in));
    clml_dataset *whole = in->set;
    /* A fold is a small table only if the whole is, so that it measures the same defaults. */
    const double validation_fraction =
        whole->info.is_small ? CLML_DATASET_AUTO_VALIDATION : in->options.validation_fraction;
    blank->encoding.task = whole->encoding.task;
    uint8_t *parts = arena_alloc(&in->memory, in->row_count, sizeof *parts);
    bool *selected = arena_alloc(&in->memory, in->row_count, sizeof *selected);
    TRY(arena_check(&in->memory, "the folds", in->error));
    TRY(assign_parts(in, parts));
    whole->folds = calloc(in->options.folds, sizeof *whole->folds);
    if (!whole->folds) {
        return FAIL_MEMORY(in->error, "the folds");
    }
    whole->info.fold_count = in->options.folds;
    in->selected = selected;
    const bool is_ordered = is_in_order(&in->options);
    TRY(is_ordered || in->options.group_column ? CLML_OK : count_repeats(whole, in->error));
    for (size_t f = 0; f < in->options.folds; f++) {
        mlp_fold *fold = &whole->folds[f];
        for (size_t r = 0; r < in->row_count; r++) {
            selected[r] = is_ordered ? parts[r] <= f : parts[r] != f && parts[r] != NO_PART;
        }
        in->options.validation_fraction = validation_fraction;
        const clml_status status = encode_part(in, blank, NULL, &fold->training);
        if (status != CLML_OK) {
            error_prefix(in->error, "the training rows of fold %zu", f + 1);
            return status;
        }
        for (size_t r = 0; r < in->row_count; r++) {
            selected[r] = parts[r] == f + is_ordered;
        }
        TRY(encode_part(in, blank, fold->training, &fold->test));
    }
    return CLML_OK;
}

clml_status folds_encode(reader *in)
{
    clml_dataset *blank;
    clml_status status = start_dataset(in->set, in->set, &blank, in->error);
    if (status == CLML_OK) {
        status = encode_folds(in, blank);
    }
    clml_dataset_destroy(blank);
    return status;
}
