#include "mlp/io/scaling.h"

#include <math.h>
#include <stdlib.h>

#include "core/error.h"

/* The most that a scaled input's training values may span. */
enum {
    WIDEST_SPAN = 16,
    TWO_VALUED_SPAN = 2
};

static inline void add_value(moments *seen, double value)
{
    if (seen->count++ == 0) {
        seen->low = value;
        seen->high = value;
    }
    if (!seen->has_third_value) {
        seen->has_third_value = seen->low < seen->high && value != seen->low && value != seen->high;
    }
    seen->low = value < seen->low ? value : seen->low;
    seen->high = value > seen->high ? value : seen->high;
    /* Welford's update, which a large mean does not disturb. */
    const double distance = value - seen->mean;
    seen->mean += distance / (double)seen->count;
    seen->squares += distance * (value - seen->mean);
}

void moments_add_all(moments *seen, const double *values, size_t count)
{
    moments now = *seen;
    for (size_t i = 0; i < count; i++) {
        add_value(&now, values[i]);
    }
    *seen = now;
}

void moments_add_row(moments *seen, const float *values, size_t width)
{
    for (size_t c = 0; c < width; c++) {
        add_value(&seen[c], values[c]);
    }
}

void moments_add_double_row(moments *seen, const double *values, size_t width)
{
    for (size_t c = 0; c < width; c++) {
        add_value(&seen[c], values[c]);
    }
}

static double find_divisor(const moments *seen, scaling kind)
{
    const double range = seen->high - seen->low;
    if (kind == SCALING_PIXELS || range == 0) {
        return range;
    }
    const double deviation = sqrt(seen->squares / (double)seen->count);
    const double span = seen->has_third_value ? WIDEST_SPAN : TWO_VALUED_SPAN;
    return kind == SCALING_TARGET ? deviation : fmax(deviation, range / span);
}

clml_status scaling_add_column(array *columns, const moments *seen, scaling kind, clml_error *error)
{
    mlp_column *column = array_append(columns, 1, sizeof *column);
    if (!column) {
        return FAIL_MEMORY(error, "the columns");
    }
    *column = (mlp_column){.factor = 1, .fill = seen->mean};
    if (kind != SCALING_NONE) {
        const double divisor = find_divisor(seen, kind);
        column->mean = seen->mean;
        column->factor = isnormal((float)divisor) ? 1 / divisor : 1;
    }
    return CLML_OK;
}

static clml_status learn_inputs(clml_dataset *set, scaling kind, clml_error *error)
{
    const size_t width = set->info.input_count;
    const moments *seen = set->input_moments;
    double widest = 0;
    for (size_t c = 0; c < width; c++) {
        widest = fmax(widest, seen[c].high - seen[c].low);
        dataset_column(set, c)->is_constant = seen[c].low == seen[c].high;
    }
    for (size_t c = 0; c < width; c++) {
        const moments pixel = {.mean = seen[c].mean, .high = widest};
        TRY(scaling_add_column(&set->encoding.columns, kind == SCALING_PIXELS ? &pixel : &seen[c],
                               kind, error));
    }
    return CLML_OK;
}

clml_status dataset_describe_inputs(clml_dataset *set, scaling kind, clml_error *error)
{
    const size_t width = set->info.input_count;
    const bool is_learning = set->encoding.columns.count == 0;
    if (strings_count(&set->encoding.column_names) == 0) {
        TRY(strings_add_numbers(&set->encoding.column_names, "", 1, width, error));
    }
    for (size_t c = 0; c < width; c++) {
        TRY(dataset_add_column(set, strings_get(&set->encoding.column_names, c), CLML_COLUMN_NUMBER,
                               error));
    }
    return is_learning ? learn_inputs(set, kind, error) : CLML_OK;
}

clml_status dataset_scale_targets(clml_dataset *set, scaling kind, clml_error *error)
{
    const size_t width = set->info.output_count;
    const double *values = set->info.true_targets;
    for (size_t c = set->encoding.targets.count; c < width; c++) {
        TRY(scaling_add_column(&set->encoding.targets, &set->target_moments[c], kind, error));
    }
    const size_t count = set->info.row_count * width;
    float *targets = calloc(size_max(count, 1), sizeof *targets);
    if (!targets) {
        return FAIL_MEMORY(error, "the targets");
    }
    const mlp_column *columns = set->encoding.targets.items;
    for (size_t i = 0; i < count; i++) {
        targets[i] = isnan(values[i]) ? 0 : mlp_scale(&columns[i % width], values[i]);
    }
    set->info.targets = targets;
    return CLML_OK;
}
