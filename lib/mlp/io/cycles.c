/* Drops the cycles of dates that the targets of a small table do not follow. Each cycle is up to
 * six inputs, on which a network with few rows would learn noise.
 *
 * This is the F test of a linear model. The other inputs are projected out of the targets, and then
 * each cycle in turn. What a cycle takes, over the variance that remains after all, is about
 * chi-squared if the cycle means nothing. Classes count as targets of 0 and 1. */
#include <math.h>

#include "core/error.h"
#include "mlp/io/reader.h"

enum {
    MOST_TESTED_ROWS = 2000,
    MOST_CONTROLS = 200,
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

/* Adds an input to the model, or a constant if it is `width`, and what it explains to `gains`. */
static void add_input(linear_fit *fit, size_t input, double gains[MOST_TARGETS])
{
    const size_t rows = fit->rows;
    double *unit = fit->basis + fit->rank * rows;
    for (size_t r = 0; r < rows; r++) {
        unit[r] = input < fit->width ? fit->inputs[r * fit->width + input] : 1;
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

typedef struct tested_cycle {
    mlp_date *date;
    uint64_t waves;
    double gains[MOST_TARGETS];
} tested_cycle;

/* Returns how many cycles there are. Those of a column that the options name are not tested. */
static size_t add_cycles(const reader *in, linear_fit *fit, tested_cycle *cycles)
{
    mlp_column *columns = in->set->encoding.columns.items;
    size_t count = 0;
    for (size_t f = 0, first = 0; f < in->features.count; first += column_width(&columns[f++])) {
        const bool is_named = in->profiles[columns_get(&in->features, f)].is_chosen;
        for (size_t w = 0, input = first + 1; w < MLP_WAVE_COUNT && !is_named; w++) {
            if (columns[f].date.waves >> w & 1 && fit->rank < MOST_CONTROLS * (size_t)2) {
                count += MLP_WAVES[w].harmonic == 1;
                cycles[count - 1].date = &columns[f].date;
                cycles[count - 1].waves |= UINT64_C(1) << w;
                add_input(fit, input++, cycles[count - 1].gains);
                add_input(fit, input++, cycles[count - 1].gains);
            }
        }
    }
    return count;
}

static void test_cycles(const reader *in, linear_fit *fit, tested_cycle *cycles)
{
    double explained[MOST_TARGETS] = {0};
    add_input(fit, fit->width, (double[MOST_TARGETS]){0});
    for (size_t f = 0, first = 0, tried = 0; f < in->features.count; f++) {
        const mlp_column *column = column_at(&in->set->encoding.columns, f);
        const size_t controls = column->date.kind ? 1 : column_width(column);
        for (size_t i = 0; i < controls && tried++ < size_min(MOST_CONTROLS, fit->rows / 2); i++) {
            add_input(fit, first + i, explained);
        }
        first += column_width(column);
    }
    const size_t count = add_cycles(in, fit, cycles);
    for (size_t c = 0; c < count; c++) {
        double statistic = 0;
        for (size_t t = 0; t < fit->target_count; t++) {
            const double *left = fit->targets + t * fit->rows;
            const double noise = dot(left, left, fit->rows) + ROUNDING * explained[t];
            statistic +=
                cycles[c].gains[t] / fmax(noise, DBL_MIN) * ((double)fit->rows - (double)fit->rank);
        }
        const double freedom =
            2.0 * __builtin_popcountll(cycles[c].waves) * (double)fit->target_count;
        if (statistic < freedom + DEVIATIONS * sqrt(2 * freedom)) {
            cycles[c].date->waves &= ~cycles[c].waves;
        }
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
    size_t waves = 0;
    for (size_t c = 0; c < encoding->columns.count; c++) {
        waves += (size_t)__builtin_popcountll(column_at(&encoding->columns, c)->date.waves);
    }
    if (waves == 0 || fit.rows > MOST_TESTED_ROWS) {
        return CLML_OK;
    }
    TRY(dataset_check_shape(fit.rows, fit.width, in->error));
    g_auto(arena) memory = {0};
    fit.inputs = arena_alloc(&memory, fit.rows * fit.width, sizeof *fit.inputs);
    fit.targets = arena_alloc(&memory, fit.rows * fit.target_count, sizeof *fit.targets);
    fit.basis =
        arena_alloc(&memory, fit.rows * (size_min(fit.width, MOST_CONTROLS * (size_t)2) + 2),
                    sizeof *fit.basis);
    tested_cycle *cycles = arena_alloc(&memory, waves, sizeof *cycles);
    TRY(arena_check(&memory, "the dates", in->error));
    g_auto(mlp_value_index) labels = {0};
    TRY(mlp_index_values(encoding, &encoding->labels, classes, &labels, in->error));
    fit.labels = classes ? &labels : NULL;
    TRY(rows_visit_blocks(in, rows_threads(in), gather_block, &fit));
    test_cycles(in, &fit, cycles);
    return CLML_OK;
}
