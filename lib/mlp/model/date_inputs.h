/* A date or time as inputs: a trend, and then a sine and a cosine for each of some periods.
 *
 *     trend = (clamp(t, first, last) - mean) * factor        wave = sin(2 pi t / period)
 *
 * The clamp gives a date outside the training range the level of that range's nearer end, since a
 * network's extrapolation is arbitrary. All inputs of a missing date are 0. */
#ifndef MLP_MODEL_DATE_INPUTS_H
#define MLP_MODEL_DATE_INPUTS_H

#include "text/date.h"

typedef enum mlp_date_kind {
    MLP_NO_DATE,
    MLP_CALENDAR,
    MLP_CLOCK, /* Times without a date. */
} mlp_date_kind;

/* As it is stored. */
typedef struct mlp_date {
    uint64_t kind;  /* mlp_date_kind */
    uint64_t order; /* clml_date_order: of the training file, if a cell needed one. */
    uint64_t waves; /* A bit for each of MLP_WAVES. */
    double first;
    double last;
} mlp_date;

typedef struct mlp_wave {
    const char *cycle;
    double cycle_seconds;
    unsigned harmonic; /* From 1. */
} mlp_wave;

enum {
    MLP_WAVE_COUNT = 7
};

/* Stored models depend on its order. */
extern const mlp_wave MLP_WAVES[MLP_WAVE_COUNT];

static inline double mlp_wave_period(size_t wave)
{
    return MLP_WAVES[wave].cycle_seconds / MLP_WAVES[wave].harmonic;
}

static inline size_t mlp_date_width(const mlp_date *date)
{
    return 1 + 2 * (size_t)__builtin_popcountll(date->waves);
}

/* The period of one of its inputs after the first. The odd ones are sines. */
double mlp_date_period(const mlp_date *date, size_t input);

struct mlp_column;
/* `seconds` is NaN if the date is missing. */
void mlp_encode_date(const struct mlp_column *column, double seconds, float *inputs);
/* False unless the cell is a date of that kind. */
bool mlp_read_date(const mlp_date *date, const char *cell, double *seconds);

/* Sets the range and the waves from the training rows' times, which it sorts. There is at least
 * one. */
void mlp_learn_date(double *times, size_t count, mlp_date *date);

/* Such as "a date, 2011-01-01 to 2012-12-31 (trend, week, year)". Free it with g_free. */
char *mlp_describe_date(const mlp_date *date);

#endif
