#include "clml/duel.h"

#include <math.h>
#include <stdlib.h>

#include "clml/target.h"

enum {
    HOLDER,
    CHALLENGER,
    SIDES,
    MAX_TURN_RUNS = 32,
    ROUT_ROUNDS = 3,
};

static const double MARGIN = 1.03;
static const double ROUT_RATIO = 1.1;
/* A GPU needs a while to settle after changing between contexts. */
static const double TURN_SECONDS = 0.01;

typedef struct bout {
    const workload_steps *steps;
    duel_terms terms;
    void *handles[SIDES];
    clml_error *problem;
} bout;

static int compare_reals(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

static double sort_for_median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_reals);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

bool duel_judge(const double *ratios, size_t count, size_t rounds, duel_verdict *verdict)
{
    size_t wins = 0;
    size_t losses = 0;
    size_t routs = 0;
    for (size_t i = 0; i < count; i++) {
        wins += ratios[i] < 1 / MARGIN;
        losses += ratios[i] > MARGIN;
        routs += ratios[i] > ROUT_RATIO;
    }
    const size_t needed = rounds - rounds / 4;
    const bool is_routed = routs == count && count >= ROUT_ROUNDS;
    *verdict = wins >= needed                  ? DUEL_FASTER
               : losses >= needed || is_routed ? DUEL_SLOWER
                                               : DUEL_SAME;
    return *verdict != DUEL_SAME || MAX(wins, losses) + (rounds - count) < needed;
}

static duel_verdict failure_of(int side)
{
    return side == HOLDER ? DUEL_BROKEN : DUEL_WRONG;
}

/* Gives each side the least time of so many runs. Both get as many, because a trainer's speed
 * changes as it goes. */
static duel_verdict play_round(const bout *b, int first_side, size_t runs, double *seconds)
{
    for (int turn = 0; turn < SIDES; turn++) {
        const int side = (first_side + turn) % SIDES;
        seconds[side] = INFINITY;
        for (size_t i = 0; i < runs; i++) {
            const gint64 start = g_get_monotonic_time();
            if (!b->steps->run(b->handles[side], NULL, b->problem)) {
                return failure_of(side);
            }
            const gint64 microseconds = g_get_monotonic_time() - start;
            seconds[side] = fmin(seconds[side], (double)MAX(microseconds, 1) / G_USEC_PER_SEC);
        }
    }
    return DUEL_SAME;
}

static duel_verdict play_rounds(const bout *b, duel_times *times)
{
    double seconds[SIDES][DUEL_MAX_ROUNDS];
    double ratios[DUEL_MAX_ROUNDS];
    duel_verdict verdict = DUEL_SAME;
    size_t runs = 0; /* Until the first round has shown how many fill a turn. */
    size_t count = 0;
    for (bool is_over = false; !is_over;) {
        double round[SIDES];
        const duel_verdict fault = play_round(b, (int)(count % SIDES), MAX(runs, 1), round);
        if (fault != DUEL_SAME) {
            return fault;
        }
        if (runs == 0) {
            runs = (size_t)fmin(ceil(TURN_SECONDS / round[HOLDER]), MAX_TURN_RUNS);
            if (runs > 1) {
                continue;
            }
        }
        seconds[HOLDER][count] = round[HOLDER];
        seconds[CHALLENGER][count] = round[CHALLENGER];
        ratios[count++] = round[CHALLENGER] / round[HOLDER];
        is_over = duel_judge(ratios, count, b->terms.rounds, &verdict);
    }
    *times = (duel_times){sort_for_median(seconds[HOLDER], count),
                          sort_for_median(seconds[CHALLENGER], count)};
    return verdict;
}

/* The first run, which also warms up, gives the answer. */
static duel_verdict open_sides(bout *b, const void *input, clml_context *const *contexts)
{
    g_autoptr(GByteArray) expected = g_byte_array_new();
    g_autoptr(GByteArray) got = g_byte_array_new();
    for (int side = 0; side < SIDES; side++) {
        b->handles[side] = b->steps->open(input, contexts[side], b->problem);
        if (!b->handles[side] ||
            !b->steps->run(b->handles[side], side == HOLDER ? expected : got, b->problem)) {
            return failure_of(side);
        }
    }
    return b->steps->compare(got, expected, b->problem) ? DUEL_SAME : DUEL_WRONG;
}

static void fight_workloads(const duel_ground *ground, duel_terms terms,
                            clml_context *const *contexts, duel_result *result)
{
    const duel_verdict fatal = terms.times_all ? DUEL_WRONG : DUEL_SLOWER;
    for (size_t i = 0; i < ground->count && result->verdict < fatal; i++) {
        bout b = {.steps = ground->works[i]->steps, .terms = terms, .problem = &result->problem};
        duel_verdict verdict = open_sides(&b, ground->inputs[i], contexts);
        if (verdict == DUEL_SAME) {
            verdict = play_rounds(&b, &result->times[i]);
        }
        g_clear_pointer(&b.handles[HOLDER], b.steps->close);
        g_clear_pointer(&b.handles[CHALLENGER], b.steps->close);
        result->verdict = MAX(result->verdict, verdict);
    }
}

duel_result duel_fight(const duel_ground *ground, duel_terms terms)
{
    duel_result result = {.verdict = DUEL_SAME};
    clml_context *contexts[SIDES] = {target_reopen(ground->device, terms.holder, &result.problem)};
    if (contexts[HOLDER]) {
        contexts[CHALLENGER] = target_reopen(ground->device, terms.challenger, &result.problem);
    }
    if (contexts[CHALLENGER]) {
        fight_workloads(ground, terms, contexts, &result);
    } else {
        result.verdict = failure_of(contexts[HOLDER] ? CHALLENGER : HOLDER);
    }
    clml_context_destroy(contexts[HOLDER]);
    clml_context_destroy(contexts[CHALLENGER]);
    return result;
}
