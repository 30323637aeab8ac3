/* The task, the labels or target values, and which rows are for training and for validation. */
#include <math.h>

#include "core/error.h"
#include "mlp/io/reader.h"

enum {
    SEED_HALF_BITS = 32
};

static clml_task infer_task(const reader *in)
{
    const size_t column = columns_get(&in->targets, 0);
    const column_profile *profile = &in->profiles[column];
    if (in->targets.count > 1) {
        return CLML_TASK_REGRESS;
    }
    const size_t most = reader_column_type(in, column) == TYPE_NUMERIC ? 2
                        : !format_is_table(in->set->info.format)       ? MOST_LABEL_CLASSES
                        : name_means_class(reader_column_name(in, column))
                            ? CLML_DATASET_MAX_CATEGORIES
                            : MOST_TABLE_CLASSES;
    const bool are_codes = profile->values.whole == profile->numbers && profile->distinct <= most &&
                           (profile->distinct <= 2 || 2 * profile->distinct <= profile->filled);
    return !profile_is_numeric(profile) || are_codes ? CLML_TASK_CLASSIFY : CLML_TASK_REGRESS;
}

static clml_status add_classes(reader *in, const row_block *block, size_t target, void *classes,
                               clml_error *error)
{
    const bool *wanted = in->selected ? in->selected + block->first_row : NULL;
    return values_add(in, block, columns_get(&in->targets, target), wanted, classes, error);
}

static clml_status learn_targets(reader *in)
{
    mlp_encoding *encoding = &in->set->encoding;
    if (in->targets.count == 0) {
        return FAIL(in->error, CLML_ERROR_MALFORMED, "the rows have no targets");
    }
    const size_t column = columns_get(&in->targets, 0);
    const bool is_inferred = encoding->task == CLML_TASK_AUTO;
    encoding->task = is_inferred ? infer_task(in) : encoding->task;
    TRY(columns_name(&in->sheet, &in->targets, &encoding->target_names, in->error));
    if (encoding->task == CLML_TASK_REGRESS || strings_count(&encoding->labels)) {
        return CLML_OK;
    }
    if (in->targets.count > 1) {
        return FAIL(in->error, CLML_ERROR_ARGUMENT, "classes come from one target column, not %zu",
                    in->targets.count);
    }
    /* Every class gets a training row, so these are the training rows' labels too. */
    g_auto(value_set) classes = {0};
    /* A stray word among numbers must not become a class unasked. */
    const bool wants_numbers = is_inferred && profile_is_numeric(&in->profiles[column]);
    const clml_status status = wants_numbers ? numbers_check_column(in, column) : CLML_OK;
    if (status == CLML_ERROR_MALFORMED) {
        error_prefix(in->error, "the task is not evident, so name it (--task)");
    }
    TRY(status);
    TRY(rows_keep_spellings(in, &in->targets));
    rows_narrow_next_pass(in, &in->targets);
    TRY(rows_visit_columns(in, 1, add_classes, &classes));
    TRY(values_check_limit(in, column, &classes));
    TRY(values_sort(in, &classes, &encoding->labels));
    if (strings_count(&encoding->labels) < 2) {
        const bool has_merged = classes.uses.count > 1 && !encoding->keeps_case;
        return FAIL(in->error, CLML_ERROR_MALFORMED, "the target '%s' has fewer than two classes%s",
                    reader_column_name(in, column),
                    has_merged ? ", unless upper and lower case differ (--keep-case)" : "");
    }
    return CLML_OK;
}

typedef struct classifier {
    const mlp_value_index *index;
    size_t respelled;
} classifier;

static void find_labels(reader *in, const row_block *block, classifier *with, uint32_t *classes)
{
    reader_count(&with->respelled,
                 values_find(in, block, columns_get(&in->targets, 0), NULL, with->index, classes));
    for (size_t r = 0; r < block->count; r++) {
        classes[r] = classes[r] == MLP_MISSING_VALUE ? CLML_LABEL_MISSING
                     : classes[r] == NO_WORD         ? CLML_LABEL_UNSEEN
                                                     : classes[r];
    }
}

static void mark_missing_values(const reader *in, const row_block *block, size_t column,
                                uint32_t *classes)
{
    const cell_run cells = block_column(block, column);
    cell_groups groups;
    cells_group_texts(&cells, &groups);
    bool is_missing[BLOCK_ROWS];
    for (size_t g = 0; g < groups.count; g++) {
        cell_view cell;
        reader_get_cell(in, &cells, groups.first_row[g], &cell);
        is_missing[g] = cell_lacks_number(cell.text);
    }
    for (size_t r = 0; r < cells.count; r++) {
        if (packed_is_text(cells_get(&cells, r)) && is_missing[groups.of_row[r]]) {
            classes[r] = CLML_LABEL_MISSING;
        }
    }
}

static clml_status refuse_class(const reader *in, const row_block *block, size_t row,
                                clml_error *error)
{
    const cell_run cells = block_column(block, columns_get(&in->targets, 0));
    cell_view cell;
    reader_get_cell(in, &cells, row, &cell);
    return in->model ? FAIL(error, CLML_ERROR_ARGUMENT,
                            "line %zu: the model was not trained on the class '%.60s'", cell.line,
                            cell.text)
                     : FAIL_CHANGED(error);
}

/* Puts each row's class where its place will be. In a regression that is 0 if the row has all its
 * targets. */
static clml_status classify_block(reader *in, const row_block *block, size_t thread, void *user,
                                  clml_error *error)
{
    (void)thread;
    uint32_t *classes = in->places + block->first_row;
    for (size_t r = 0; r < block->count; r++) {
        classes[r] = in->targets.count ? 0 : CLML_LABEL_MISSING;
    }
    for (size_t t = 0; t < in->targets.count; t++) {
        if (in->set->encoding.task == CLML_TASK_CLASSIFY) {
            find_labels(in, block, user, classes);
        } else {
            mark_missing_values(in, block, columns_get(&in->targets, t), classes);
        }
    }
    size_t missing = 0;
    size_t unseen = 0;
    for (size_t r = 0; r < block->count; r++) {
        if (in->selected && !in->selected[block->first_row + r]) {
            classes[r] = CLML_LABEL_MISSING;
        }
        if (classes[r] == CLML_LABEL_UNSEEN && reader_trains(in)) {
            return refuse_class(in, block, r, error);
        }
        missing += classes[r] == CLML_LABEL_MISSING;
        unseen += classes[r] == CLML_LABEL_UNSEEN;
    }
    reader_count(&in->set->info.rows_without_target, missing);
    reader_count(&in->set->info.unseen_labels, unseen);
    return CLML_OK;
}

/* A small table's model records that the fraction was automatic, so that it resumes as one. A model
 * that is resumed without knowing its fraction had validation rows, however few. */
static void choose_validation_fraction(reader *in)
{
    clml_dataset_info *info = &in->set->info;
    info->is_small = in->model
                         ? in->model->source.validation_fraction == CLML_DATASET_AUTO_VALIDATION
                         : in->row_count - info->rows_without_target < CLML_DATASET_LARGE_ROWS;
    in->options.validation_fraction = info->is_small ? 0 : CLML_DATASET_VALIDATION;
    in->set->encoding.source.validation_fraction =
        info->is_small ? CLML_DATASET_AUTO_VALIDATION : CLML_DATASET_VALIDATION;
}

typedef struct stratum {
    size_t rows;   /* Still to come. */
    size_t wanted; /* Of those, for validation. */
} stratum;

/* Settles how many rows of each class are for validation. */
static void size_strata(reader *in, stratum *strata, size_t stratum_count)
{
    clml_dataset_info *info = &in->set->info;
    if (in->options.validation_fraction == CLML_DATASET_AUTO_VALIDATION) {
        choose_validation_fraction(in);
    }
    for (size_t r = 0; r < in->row_count; r++) {
        if (in->places[r] != CLML_LABEL_MISSING) {
            strata[in->places[r]].rows++;
        }
    }
    /* What rounding takes from one class is made up in the next. */
    for (stratum *part = strata; part < strata + stratum_count; part++) {
        info->total_rows += part->rows;
        const size_t due =
            (size_t)round((double)info->total_rows * in->options.validation_fraction);
        part->wanted = part->rows ? size_min(due - info->total_validation_rows, part->rows - 1) : 0;
        info->total_validation_rows += part->wanted;
    }
}

/* Puts the training rows first, and keeps each part in the file's order. */
static void split_rows(reader *in, stratum *strata)
{
    const clml_dataset_info *info = &in->set->info;
    const guint32 seed[] = {(guint32)in->options.seed,
                            (guint32)(in->options.seed >> SEED_HALF_BITS)};
    g_autoptr(GRand) random = g_rand_new_with_seed_array(seed, COUNT_OF(seed));
    size_t next[] = {0, info->total_rows - info->total_validation_rows};
    for (size_t r = 0; r < in->row_count; r++) {
        const uint32_t label = in->places[r];
        in->places[r] = NO_PLACE;
        if (label != CLML_LABEL_MISSING) {
            stratum *part = &strata[label];
            const bool is_held =
                ((uint64_t)g_rand_int(random) * part->rows >> SEED_HALF_BITS) < part->wanted;
            part->rows--;
            part->wanted -= is_held;
            in->places[r] = (uint32_t)next[is_held]++;
            dataset_put_label(in->set, in->places[r], label);
        }
    }
}

static bool has_targets(const reader *in)
{
    return in->set->info.rows_without_target < in->row_count;
}

/* Turns the rows' classes into their places, and stores them as labels. */
static clml_status place_rows(reader *in)
{
    clml_dataset *set = in->set;
    const size_t stratum_count = size_max(strings_count(&set->encoding.labels), 1);
    stratum *strata = arena_alloc(&in->memory, stratum_count, sizeof *strata);
    TRY(arena_check(&in->memory, "the classes", in->error));
    if (!reader_trains(in)) {
        set->info.total_rows = in->row_count - (in->selected ? set->info.rows_without_target : 0);
    } else if (has_targets(in)) {
        size_strata(in, strata, stratum_count);
    } else {
        return FAIL(in->error, CLML_ERROR_MALFORMED, "no row has a target");
    }
    dataset_choose_shard(set, &in->ranks);
    if (set->encoding.task == CLML_TASK_CLASSIFY && has_targets(in)) {
        TRY(dataset_allocate_labels(set, in->error));
    }
    if (reader_trains(in)) {
        split_rows(in, strata);
        return CLML_OK;
    }
    for (uint32_t r = 0, next = 0; r < in->row_count; r++) {
        const uint32_t place = !in->selected || in->selected[r] ? next++ : NO_PLACE;
        dataset_put_label(set, place, in->places[r]);
        in->places[r] = place;
    }
    return CLML_OK;
}

static clml_status store_block(reader *in, const row_block *block, size_t target, void *user,
                               clml_error *error)
{
    (void)user;
    (void)error;
    double values[BLOCK_ROWS];
    numbers_read(in, block, columns_get(&in->targets, target), values);
    const uint32_t *places = in->places + block->first_row;
    for (size_t r = 0; r < block->count; r++) {
        dataset_put_target(in->set, places[r], target, values[r]);
    }
    dataset_measure(in->set, places, block->count, values, &in->set->target_moments[target]);
    return CLML_OK;
}

static clml_status store_values(reader *in)
{
    TRY(dataset_allocate_targets(in->set, in->error));
    rows_narrow_next_pass(in, &in->targets);
    TRY(rows_visit_columns(in, in->targets.count, store_block, NULL));
    return dataset_scale_targets(in->set, reader_scaling(in, SCALING_TARGET), in->error);
}

clml_status targets_read(reader *in)
{
    TRY(in->model ? CLML_OK : learn_targets(in));
    TRY(reader_trains(in) ? resume_record_source(in) : CLML_OK);
    TRY(in->model && reader_trains(in) ? resume_check_options(in) : CLML_OK);
    const mlp_encoding *encoding = &in->set->encoding;
    const bool has_labels = encoding->task == CLML_TASK_CLASSIFY;
    const size_t expected = has_labels  ? 1
                            : in->model ? encoding->targets.count
                                        : in->targets.count;
    if (in->targets.count && in->targets.count != expected) {
        return FAIL(in->error, CLML_ERROR_MALFORMED, "a row has %zu targets, but the model has %zu",
                    in->targets.count, expected);
    }
    in->set->info.output_count = has_labels ? strings_count(&encoding->labels) : expected;
    g_auto(mlp_value_index) index = {0};
    TRY(mlp_index_values(encoding, &encoding->labels, strings_count(&encoding->labels), &index,
                         in->error));
    in->places = arena_alloc(&in->memory, in->row_count, sizeof *in->places);
    TRY(arena_check(&in->memory, "the rows", in->error));
    classifier with = {&index, 0};
    TRY(has_labels ? rows_keep_spellings(in, &in->targets) : CLML_OK);
    rows_narrow_next_pass(in, &in->targets);
    TRY(rows_visit_blocks(in, rows_threads(in), classify_block, &with));
    if (with.respelled && format_is_table(in->set->info.format)) {
        dataset_column(in->set, columns_get(&in->targets, 0))->respelled_cells = with.respelled;
    }
    TRY(place_rows(in));
    TRY(numbers_check(in));
    return has_labels || !has_targets(in) ? CLML_OK : store_values(in);
}
