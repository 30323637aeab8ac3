#include "mlp/model/date_inputs.h"

#include <math.h>
#include <stdlib.h>

#include "mlp/model/encoding.h"
#include "text/table.h"

#define WEEK_SECONDS (7.0 * DAY_SECONDS)
#define YEAR_SECONDS (365.2425 * DAY_SECONDS)

enum {
    TENTH = 10,
    FENCE_SPANS = 3,
    ROWS_PER_HARMONIC = 100,
};

/* The mean of the phases' unit vectors is longer than this if they lie within a sixth of a turn. */
static const double BUNCHED = 0.95;

/* The three waves of a week can give each of its days a level of its own. */
const mlp_wave MLP_WAVES[MLP_WAVE_COUNT] = {
    {"day", DAY_SECONDS, 1},   {"day", DAY_SECONDS, 2},   {"week", WEEK_SECONDS, 1},
    {"week", WEEK_SECONDS, 2}, {"week", WEEK_SECONDS, 3}, {"year", YEAR_SECONDS, 1},
    {"year", YEAR_SECONDS, 2},
};

double mlp_date_period(const mlp_date *date, size_t input)
{
    uint64_t waves = date->waves;
    for (size_t skipped = 0; skipped < (input - 1) / 2; skipped++) {
        waves &= waves - 1;
    }
    return mlp_wave_period((size_t)__builtin_ctzll(waves));
}

static double phase_of(double seconds, double period)
{
    const double turns = seconds / period;
    return 2 * G_PI * (turns - floor(turns));
}

void mlp_encode_date(const mlp_column *column, double seconds, float *inputs)
{
    const mlp_date *date = &column->date;
    const bool is_known = isfinite(seconds);
    inputs[0] = is_known ? mlp_scale(column, CLAMP(seconds, date->first, date->last)) : 0;
    for (size_t i = 1; i < mlp_date_width(date); i += 2) {
        const double phase = is_known ? phase_of(seconds, mlp_date_period(date, i)) : 0;
        inputs[i] = (float)sin(phase);
        inputs[i + 1] = is_known ? (float)cos(phase) : 0;
    }
}

bool mlp_read_date(const mlp_date *date, const char *cell, double *seconds)
{
    date_cell parsed;
    return date_parse(cell, &parsed) && parsed.is_clock == (date->kind == MLP_CLOCK) &&
           date_to_seconds(&parsed, (clml_date_order)date->order, seconds);
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Monthly dates fall on all days of the week, but only by aliasing: a wave needs two samples a
 * period, here in a tenth of the steps. Bursts at one time of day have those, but no other phase.
 */
static bool resolves(const double *times, size_t count, double period)
{
    size_t steps = 0;
    size_t short_steps = 0;
    double sines = 0;
    double cosines = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || times[i] > times[i - 1]) {
            steps++;
            short_steps += i > 0 && 2 * (times[i] - times[i - 1]) <= period;
            sines += sin(phase_of(times[i], period));
            cosines += cos(phase_of(times[i], period));
        }
    }
    return TENTH * short_steps >= steps && hypot(sines, cosines) < BUNCHED * (double)steps;
}

void mlp_learn_date(double *times, size_t count, mlp_date *date)
{
    qsort(times, count, sizeof *times, compare_times);
    /* A placeholder such as 1900-01-01 must not squeeze the trend of all other rows. */
    const double low = times[count / TENTH];
    const double high = times[count - 1 - count / TENTH];
    const double fence = high > low ? FENCE_SPANS * (high - low) : INFINITY;
    for (; times[0] < low - fence; count--) {
        times++;
    }
    while (times[count - 1] > high + fence) {
        count--;
    }
    date->first = times[0];
    date->last = times[count - 1];
    date->waves = 0;
    for (size_t w = 0; w < MLP_WAVE_COUNT; w++) {
        const mlp_wave *wave = &MLP_WAVES[w];
        const bool may_add =
            wave->harmonic == 1
                ? is_nearly_all(date->last - date->first, wave->cycle_seconds)
                : date->waves >> (w - 1) & 1 && count >= (size_t)ROWS_PER_HARMONIC * wave->harmonic;
        date->waves |= (uint64_t)(may_add && resolves(times, count, mlp_wave_period(w))) << w;
    }
}

char *mlp_describe_date(const mlp_date *date)
{
    const bool is_clock = date->kind == MLP_CLOCK;
    char ends[2][DATE_TEXT_BYTES];
    GString *text = g_string_new(is_clock ? "a time of day" : "a date");
    if (date->order != CLML_DATE_AUTO) {
        g_string_append_printf(text, " in the order %s",
                               clml_date_order_name((clml_date_order)date->order));
    }
    if (date->first == date->last) {
        return g_string_free(g_string_append(text, ", unused, since the target does not follow it"),
                             FALSE);
    }
    g_string_append_printf(text, ", %s to %s (trend", date_format(date->first, is_clock, ends[0]),
                           date_format(date->last, is_clock, ends[1]));
    for (size_t w = 0; w < MLP_WAVE_COUNT; w++) {
        if (date->waves >> w & 1 && MLP_WAVES[w].harmonic == 1) {
            g_string_append_printf(text, ", %s", MLP_WAVES[w].cycle);
        }
    }
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}
