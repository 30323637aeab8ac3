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
    const size_t most = in->set->info.format != CLML_DATASET_CSV ? MOST_LABEL_CLASSES
                        : name_means_class(reader_column_name(in, column))
                            ? CLML_DATASET_MAX_CATEGORIES
                            : MOST_TABLE_CLASSES;
    const bool are_codes = profile->values.whole == profile->numbers && profile->distinct <= most &&
                           (profile->distinct <= 2 || 2 * profile->distinct <= profile->filled);
    return !profile_is_numeric(profile) || are_codes ? CLML_TASK_CLASSIFY : CLML_TASK_REGRESS;
}

static clml_status add_class(reader *in, size_t row, void *classes)
{
    return values_add(in, row, columns_get(&in->targets, 0), classes);
}

/* A stray word among numbers must not become a class unasked. */
static clml_status add_numeric_class(reader *in, size_t row, void *classes)
{
    if (profile_read_number(in, row, columns_get(&in->targets, 0), &(double){0}) != CLML_OK) {
        error_prefix(in->error, "the task is not evident, so name it (--task)");
        return CLML_ERROR_MALFORMED;
    }
    return add_class(in, row, classes);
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
    const bool wants_numbers = is_inferred && profile_is_numeric(&in->profiles[column]);
    TRY(rows_visit(in, wants_numbers ? add_numeric_class : add_class, &classes));
    TRY(values_sort(in, &classes, &encoding->labels));
    if (strings_count(&encoding->labels) < 2) {
        return FAIL(in->error, CLML_ERROR_MALFORMED, "the target '%s' has fewer than two classes",
                    reader_column_name(in, column));
    }
    return CLML_OK;
}

typedef struct classifier {
    const mlp_value_index *index;
    size_t respelled;
    uint32_t *classes; /* For each row of the file; in a regression, 0 if it has all its targets. */
} classifier;

static clml_status classify_row(reader *in, size_t row, void *user)
{
    classifier *with = user;
    const bool has_labels = in->set->encoding.task == CLML_TASK_CLASSIFY;
    uint32_t found = in->targets.count ? 0 : CLML_LABEL_MISSING;
    for (size_t t = 0; t < in->targets.count; t++) {
        const size_t column = columns_get(&in->targets, t);
        if (has_labels) {
            const uint32_t label = values_find(in, row, column, with->index, &with->respelled);
            found = label == MLP_MISSING_VALUE ? CLML_LABEL_MISSING
                    : label == NO_WORD         ? CLML_LABEL_UNSEEN
                                               : label;
        } else if (cell_lacks_number(reader_cell(in, row, column))) {
            found = CLML_LABEL_MISSING;
        }
    }
    with->classes[row] = found;
    in->set->info.rows_without_target += found == CLML_LABEL_MISSING;
    in->set->info.unseen_labels += found == CLML_LABEL_UNSEEN;
    if (found != CLML_LABEL_UNSEEN || !reader_trains(in)) {
        return CLML_OK;
    }
    return in->model ? FAIL(in->error, CLML_ERROR_ARGUMENT,
                            "line %zu: the model was not trained on the class '%.60s'",
                            table_get_row(&in->sheet, row - in->first_row)->line,
                            reader_cell(in, row, columns_get(&in->targets, 0)))
                     : rows_fail_changed(in);
}

/* A model that is resumed without knowing its fraction had validation rows, however few. */
static double auto_validation_fraction(const reader *in)
{
    const size_t MIN_ROWS = 100;
    const double FRACTION = 0.15;
    return in->model || in->row_count - in->set->info.rows_without_target >= MIN_ROWS ? FRACTION
                                                                                      : 0;
}

typedef struct stratum {
    size_t rows;   /* Still to come. */
    size_t wanted; /* Of those, for validation. */
} stratum;

/* Puts the training rows first, and keeps each part in the file's order. */
static void split_rows(reader *in, const uint32_t *classes, stratum *strata, size_t stratum_count)
{
    clml_dataset_info *info = &in->set->info;
    for (size_t r = 0; r < in->row_count; r++) {
        if (classes[r] != CLML_LABEL_MISSING) {
            strata[classes[r]].rows++;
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
    const guint32 seed[] = {(guint32)in->options.seed,
                            (guint32)(in->options.seed >> SEED_HALF_BITS)};
    g_autoptr(GRand) random = g_rand_new_with_seed_array(seed, COUNT_OF(seed));
    size_t next[] = {0, info->total_rows - info->total_validation_rows};
    for (size_t r = 0; r < in->row_count; r++) {
        in->places[r] = NO_PLACE;
        if (classes[r] != CLML_LABEL_MISSING) {
            stratum *part = &strata[classes[r]];
            const bool is_held =
                ((uint64_t)g_rand_int(random) * part->rows >> SEED_HALF_BITS) < part->wanted;
            part->rows--;
            part->wanted -= is_held;
            in->places[r] = (uint32_t)next[is_held]++;
        }
    }
}

static clml_status order_rows(reader *in, const uint32_t *classes)
{
    in->places = arena_alloc(&in->memory, in->row_count, sizeof *in->places);
    TRY(arena_check(&in->memory, "the rows", in->error));
    if (!reader_trains(in)) {
        for (size_t r = 0; r < in->row_count; r++) {
            in->places[r] = (uint32_t)in->set->info.total_rows++;
        }
        return CLML_OK;
    }
    const size_t stratum_count = size_max(strings_count(&in->set->encoding.labels), 1);
    stratum *strata = arena_alloc(&in->memory, stratum_count, sizeof *strata);
    TRY(arena_check(&in->memory, "the classes", in->error));
    if (in->options.validation_fraction == CLML_DATASET_AUTO_VALIDATION) {
        in->options.validation_fraction = auto_validation_fraction(in);
        in->set->encoding.source.validation_fraction = in->options.validation_fraction;
    }
    split_rows(in, classes, strata, stratum_count);
    return in->set->info.total_rows ? CLML_OK
                                    : FAIL(in->error, CLML_ERROR_MALFORMED, "no row has a target");
}

static clml_status store_row(reader *in, size_t row, void *user)
{
    (void)user;
    for (size_t t = 0; in->places[row] != NO_PLACE && t < in->targets.count; t++) {
        double value;
        TRY(profile_read_number(in, row, columns_get(&in->targets, t), &value));
        dataset_put_target(in->set, in->places[row], t, value);
    }
    return CLML_OK;
}

static clml_status store_values(reader *in)
{
    TRY(dataset_allocate_targets(in->set, in->error));
    TRY(rows_visit(in, store_row, NULL));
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
    g_auto(arena) memory = {0};
    classifier with = {&index, 0, arena_alloc(&memory, in->row_count, sizeof *with.classes)};
    TRY(arena_check(&memory, "the rows", in->error));
    TRY(rows_visit(in, classify_row, &with));
    if (with.respelled && in->set->info.format == CLML_DATASET_CSV) {
        dataset_column(in->set, columns_get(&in->targets, 0))->respelled_cells = with.respelled;
    }
    TRY(order_rows(in, with.classes));
    dataset_choose_shard(in->set, &in->ranks);
    if (in->model && in->set->info.rows_without_target == in->row_count) {
        return CLML_OK;
    }
    return has_labels
               ? dataset_store_labels(in->set, with.classes, in->places, in->row_count, in->error)
               : store_values(in);
}
