/* Drops the cycles of dates that the targets of a small table do not follow, and flattens the trend
 * of a date that they do not follow at all. A network with few rows would learn noise from them.
 *
 * This is the F test of a linear model. The other inputs are projected out of the targets, and then
 * each cycle in turn. What a cycle takes, over the variance that remains after all, is about
 * chi-squared if the cycle means nothing. Classes count as targets of 0 and 1. */
#include <math.h>

#include "core/error.h"
#include "mlp/io/reader.h"

enum {
    MOST_TESTED_ROWS = 2000,
    FEWEST_TREND_ROWS = 50, /* With fewer, the test would miss too many trends. */
    TREND_DEGREE = 4,
    MOST_CONTROLS = 200,
    MOST_RANK = 400, /* No further date is tested past it. */
    MOST_TARGETS = 32,
    DEVIATIONS = 3, /* Chance passes it about once in 100. */
};

static const double ROUNDING = 1e-9; /* Of a sum of squares, relative. */

typedef struct linear_fit {
    size_t rows;
    size_t width;
    float *inputs; /* Row after row. */
    size_t target_count;
    double *targets; /* Column after column: what is not yet explained. */
    double *basis;   /* Likewise; orthonormal. */
    size_t rank;
    const mlp_value_index *labels;
} linear_fit;

static clml_status gather_block(reader *in, const row_block *block, size_t thread, void *user,
                                clml_error *error)
{
    (void)thread;
    (void)error;
    const linear_fit *fit = user;
    encode_training_rows(in, block, fit->inputs, fit->width);
    uint32_t labels[BLOCK_ROWS];
    double values[BLOCK_ROWS];
    if (fit->labels) {
        values_find(in, block, columns_get(&in->targets, 0), NULL, fit->labels, labels);
    }
    for (size_t t = 0; t < fit->target_count; t++) {
        if (!fit->labels) {
            numbers_read(in, block, columns_get(&in->targets, t), values);
        }
        for (size_t r = 0; r < block->count; r++) {
            if (reader_is_training(in, block->first_row + r)) {
                fit->targets[t * fit->rows + in->places[block->first_row + r]] =
                    fit->labels ? labels[r] == t : values[r];
            }
        }
    }
    return CLML_OK;
}

static double dot(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

/* Returns the sum of squares that this takes from `values`. */
static double project_out(const double *unit, double *values, size_t count)
{
    const double length = dot(unit, values, count);
    for (size_t i = 0; i < count; i++) {
        values[i] -= length * unit[i];
    }
    return length * length;
}

/* Adds a power of an input to the model, and what it explains to `gains`. */
static void add_input(linear_fit *fit, size_t input, int power, double gains[MOST_TARGETS])
{
    const size_t rows = fit->rows;
    double *unit = fit->basis + fit->rank * rows;
    for (size_t r = 0; r < rows; r++) {
        unit[r] = pow(fit->inputs[r * fit->width + input], power);
    }
    const double whole = dot(unit, unit, rows);
    for (size_t b = 0; b < fit->rank; b++) {
        project_out(fit->basis + b * rows, unit, rows);
    }
    const double own = dot(unit, unit, rows);
    if (own <= ROUNDING * whole) {
        return;
    }
    for (size_t r = 0; r < rows; r++) {
        unit[r] /= sqrt(own);
    }
    fit->rank++;
    for (size_t t = 0; t < fit->target_count; t++) {
        gains[t] += project_out(unit, fit->targets + t * rows, rows);
    }
}

typedef struct tested_date {
    mlp_column *column;
    double trend[MOST_TARGETS];
    double cycles[MLP_WAVE_COUNT][MOST_TARGETS]; /* At each one's first wave. */
} tested_date;

static size_t first_wave(size_t wave)
{
    return wave + 1 - MLP_WAVES[wave].harmonic;
}

/* The trend's bends come last, or they would take the place of a cycle that is spanned once. */
static void add_date(linear_fit *fit, size_t first, tested_date *tested)
{
    add_input(fit, first, 1, tested->trend);
    for (size_t w = 0, input = first + 1; w < MLP_WAVE_COUNT; w++) {
        if (tested->column->date.waves >> w & 1) {
            add_input(fit, input++, 1, tested->cycles[first_wave(w)]);
            add_input(fit, input++, 1, tested->cycles[first_wave(w)]);
        }
    }
    for (int power = 2; power <= TREND_DEGREE; power++) {
        add_input(fit, first, power, tested->trend);
    }
}

static bool is_chance(const linear_fit *fit, const double *gains, size_t inputs,
                      const double *noise)
{
    double statistic = 0;
    for (size_t t = 0; t < fit->target_count; t++) {
        statistic += gains[t] / noise[t] * ((double)fit->rows - (double)fit->rank);
    }
    const double freedom = (double)(inputs * fit->target_count);
    return statistic < freedom + DEVIATIONS * sqrt(2 * freedom);
}

static void drop_idle(const linear_fit *fit, const tested_date *tested, const double *noise)
{
    mlp_date *date = &tested->column->date;
    const bool is_only_column = column_width(tested->column) == fit->width;
    uint64_t cycles[MLP_WAVE_COUNT] = {0};
    for (size_t w = 0; w < MLP_WAVE_COUNT; w++) {
        cycles[first_wave(w)] |= date->waves & UINT64_C(1) << w;
    }
    for (size_t w = 0; w < MLP_WAVE_COUNT; w++) {
        if (is_chance(fit, tested->cycles[w], 2 * (size_t)__builtin_popcountll(cycles[w]), noise)) {
            date->waves &= ~cycles[w];
        }
    }
    if (!date->waves && !is_only_column && fit->rows >= FEWEST_TREND_ROWS &&
        is_chance(fit, tested->trend, TREND_DEGREE, noise)) {
        date->first = date->last = tested->column->mean;
    }
}

/* A column that the options name is not tested. */
static bool is_tested(const reader *in, size_t feature)
{
    return column_at(&in->set->encoding.columns, feature)->date.kind &&
           !in->profiles[columns_get(&in->features, feature)].is_chosen;
}

static void test_dates(const reader *in, linear_fit *fit, tested_date *dates)
{
    mlp_column *columns = in->set->encoding.columns.items;
    double noise[MOST_TARGETS] = {0}; /* First what the other columns explain. */
    add_input(fit, 0, 0, (double[MOST_TARGETS]){0});
    size_t tried = 0;
    for (size_t f = 0, first = 0; f < in->features.count; first += column_width(&columns[f++])) {
        for (size_t i = 0; !is_tested(in, f) && i < column_width(&columns[f]) &&
                           tried++ < size_min(MOST_CONTROLS, fit->rows / 2);
             i++) {
            add_input(fit, first + i, 1, noise);
        }
    }
    size_t count = 0;
    for (size_t f = 0, first = 0; f < in->features.count; first += column_width(&columns[f++])) {
        if (is_tested(in, f) && fit->rank < MOST_RANK) {
            dates[count].column = &columns[f];
            add_date(fit, first, &dates[count++]);
        }
    }
    for (size_t t = 0; t < fit->target_count; t++) {
        const double *left = fit->targets + t * fit->rows;
        noise[t] = fmax(dot(left, left, fit->rows) + ROUNDING * noise[t], DBL_MIN);
    }
    for (size_t d = 0; d < count; d++) {
        drop_idle(fit, &dates[d], noise);
    }
}

clml_status cycles_drop_idle(reader *in)
{
    const mlp_encoding *encoding = &in->set->encoding;
    const size_t classes = strings_count(&encoding->labels);
    linear_fit fit = {
        .rows = in->set->info.total_rows - in->set->info.total_validation_rows,
        .width = mlp_encoding_width(encoding),
        .target_count = size_min(classes ? classes - 1 : in->targets.count, MOST_TARGETS),
    };
    size_t count = 0;
    for (size_t f = 0; f < in->features.count; f++) {
        count += is_tested(in, f);
    }
    if (count == 0 || fit.rows > MOST_TESTED_ROWS) {
        return CLML_OK;
    }
    TRY(dataset_check_shape(fit.rows, fit.width, in->error));
    g_auto(arena) memory = {0};
    fit.inputs = arena_alloc(&memory, fit.rows * fit.width, sizeof *fit.inputs);
    fit.targets = arena_alloc(&memory, fit.rows * fit.target_count, sizeof *fit.targets);
    const size_t most_rank = MOST_RANK + 2 * MLP_WAVE_COUNT + TREND_DEGREE;
    fit.basis = arena_alloc(&memory, fit.rows * most_rank, sizeof *fit.basis);
    tested_date *dates = arena_alloc(&memory, count, sizeof *dates);
    TRY(arena_check(&memory, "the dates", in->error));
    g_auto(mlp_value_index) labels = {0};
    TRY(mlp_index_values(encoding, &encoding->labels, classes, &labels, in->error));
    fit.labels = classes ? &labels : NULL;
    TRY(rows_visit_blocks(in, rows_threads(in), gather_block, &fit));
    test_dates(in, &fit, dates);
    return CLML_OK;
}
