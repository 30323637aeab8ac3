#include "measure.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/mpi_job.h"

enum {
    WARM_UP_MS = 200, /* Long enough for an idle GPU to raise its clock. */
    MAX_PROFILED_RUNS = 10,
};

static double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void print_notice(clml_log_level level, const char *message, void *user)
{
    (void)user;
    if (level == CLML_LOG_WARNING || (level == CLML_LOG_NOTICE && mpi_job_is_root())) {
        fprintf(stderr, "clml-bench: %s\n", message);
    }
}

/* All ranks must make the same number of runs, so the first whose time is up stops them. */
static bool is_past(double end_ms)
{
    uint32_t late = now_ms() >= end_ms;
    mpi_job_sum(&late, 1, CLML_UINT32);
    return late > 0;
}

static bool run_untimed(const workload *work, void *state, clml_error *error)
{
    return work->steps->run(state, error) && work->steps->check(state, error);
}

static double limit_ms(const measure_plan *plan)
{
    return plan->seconds > 0 ? plan->seconds * 1e3 : INFINITY;
}

static bool warm_up(const measure_plan *plan, void *state, clml_error *error)
{
    const double end = now_ms() + fmin(WARM_UP_MS, limit_ms(plan));
    do {
        if (!run_untimed(plan->work, state, error)) {
            return false;
        }
    } while (!is_past(end));
    return true;
}

/* A first run compiles whatever the set-up has not. */
static bool wait_turn(const workload *work, void *state, clml_error *error)
{
    if (!work->steps->is_long && !run_untimed(work, state, error)) {
        return false;
    }
    putchar('\n');
    fflush(stdout);
    getchar();
    return true;
}

static void name_devices(const clml_context *context, measurement *result)
{
    const clml_device_info *device = NULL;
    result->device[0] = '\0';
    result->compute_units = 0;
    for (size_t i = 0; (device = clml_context_device(context, i)); i++) {
        g_strlcat(result->device, i > 0 ? " + " : "", sizeof result->device);
        g_strlcat(result->device, device->name, sizeof result->device);
        result->compute_units += device->compute_units;
    }
}

typedef struct traffic {
    double moved;
    double exchanged;
} traffic;

static bool add_traffic(clml_context *context, double sign, traffic *sum, clml_error *error)
{
    clml_stats *stats;
    if (clml_context_get_stats(context, &stats, error) != CLML_OK) {
        return false;
    }
    sum->moved += sign * (double)stats->moved_bytes;
    sum->exchanged += sign * (double)mpi_job_exchanged_bytes();
    clml_stats_free(stats);
    return true;
}

/* Fills times_ms[0 to *runs - 1], and lowers *runs if the plan's time runs out. */
static bool time_runs(const measure_plan *plan, clml_context *context, void *state, unsigned *runs,
                      double *times_ms, measurement *result)
{
    const workload *work = plan->work;
    clml_error *error = &result->error;
    mpi_job_barrier();
    const double end = now_ms() + limit_ms(plan);
    traffic in_runs = {0};
    for (unsigned i = 0; i < *runs; i++) {
        bool is_ok = add_traffic(context, -1, &in_runs, error);
        const double start = now_ms();
        is_ok = is_ok && work->steps->run(state, error);
        times_ms[i] = (now_ms() - start) / result->items;
        if (!is_ok || !add_traffic(context, 1, &in_runs, error) ||
            !work->steps->check(state, error)) {
            return false;
        }
        *runs = is_past(end) ? i + 1 : *runs;
    }
    result->moved_bytes = in_runs.moved / *runs / result->items;
    result->exchanged_bytes = in_runs.exchanged / *runs / result->items;
    return true;
}

/* Warms up on a new context, then times the runs and gives their stats. */
static bool run_series(const measure_plan *plan, uint64_t flags, unsigned *runs, double *times_ms,
                       clml_stats **stats, measurement *result)
{
    clml_error *error = &result->error;
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = plan->device;
    options.schedule = plan->schedule;
    options.memory_limit = plan->memory_limit;
    options.ranks = mpi_job_ranks();
    options.log = print_notice;
    options.flags = flags | (plan->is_tuned ? 0 : CLML_CONTEXT_UNTUNED);
    clml_context *context = NULL;
    if (clml_context_create(&options, &context, error) != CLML_OK) {
        return false;
    }
    name_devices(context, result);

    const workload *work = plan->work;
    result->items = work->items == WORKLOAD_QUEUED ? workload_queued_calls(context) : work->items;
    g_autofree void *state = g_malloc0(work->steps->state_bytes);
    bool is_ok = work->steps->prepare(state, work->settings, &plan->inputs, context, error);
    is_ok = is_ok && (!plan->waits_turn || wait_turn(work, state, error));
    if (!work->steps->is_long) {
        is_ok = is_ok && warm_up(plan, state, error);
        clml_context_reset_stats(context);
    }
    is_ok = is_ok && time_runs(plan, context, state, runs, times_ms, result);
    is_ok = is_ok && clml_context_get_stats(context, stats, error) == CLML_OK;
    if (is_ok && work->steps->describe && !result->figures[0].name) {
        work->steps->describe(state, result->figures);
    }
    work->steps->finish(state);
    clml_context_destroy(context);
    return is_ok;
}

static int compare_times(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

/* `times_ms` has room for every run. */
static measurement measure_in(const measure_plan *plan, double *times_ms)
{
    measurement result = {0};
    unsigned runs = plan->runs;
    clml_stats *stats = NULL;
    const bool has_one_series = plan->work->steps->is_long || plan->seconds > 0;
    const uint64_t flags = has_one_series && plan->profiles_timed_runs ? CLML_CONTEXT_PROFILE : 0;
    if (!run_series(plan, flags, &runs, times_ms, &stats, &result)) {
        return result;
    }
    result.runs = runs;
    result.peak_device_bytes = stats->peak_device_bytes;
    qsort(times_ms, runs, sizeof *times_ms, compare_times);
    result.min_ms = times_ms[0];
    result.max_ms = times_ms[runs - 1];
    result.median_ms = (times_ms[(runs - 1) / 2] + times_ms[runs / 2]) / 2;

    unsigned profiled_runs = has_one_series ? runs : MIN(runs, MAX_PROFILED_RUNS);
    result.profiled_items = profiled_runs * result.items;
    if (has_one_series) {
        result.profile = stats;
        result.is_valid = true;
        return result;
    }
    clml_stats_free(stats);
    measure_plan profiled = *plan;
    profiled.waits_turn = false;
    result.is_valid = run_series(&profiled, CLML_CONTEXT_PROFILE, &profiled_runs, times_ms,
                                 &result.profile, &result);
    return result;
}

measurement measure(const measure_plan *plan)
{
    double *times_ms = g_new0(double, plan->runs);
    const measurement result = measure_in(plan, times_ms);
    g_free(times_ms);
    return result;
}
