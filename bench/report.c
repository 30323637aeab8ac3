#include "report.h"

#include <glib.h>
#include <jansson.h>
#include <stdio.h>

#include "common/mpi_job.h"

enum {
    JSON_DIGITS = 10 /* Enough for a checksum. */
};

static double stage_ms(const measurement *result, const clml_stage_time *stage)
{
    return stage->seconds * 1e3 / result->profiled_items;
}

static double stage_calls(const measurement *result, const clml_stage_time *stage)
{
    return (double)stage->calls / result->profiled_items;
}

void report_text(const measure_plan *plan, const measurement *result)
{
    if (!result->is_valid) {
        return;
    }
    printf("%s on %s", plan->work->name, result->device);
    if (mpi_job_ranks()->count > 1) {
        printf(", as rank 0 of %zu", mpi_job_ranks()->count);
    }
    if (*plan->schedule) {
        printf(" with %s", plan->schedule);
    }
    printf("\n  median %.3f ms, min %.3f, max %.3f; runs: %u", result->median_ms, result->min_ms,
           result->max_ms, result->runs);
    if (result->items > 1) {
        printf("; for each of %u in a batch", result->items);
    }
    printf("\n  peak device memory %.1f MB\n", (double)result->peak_device_bytes / 1e6);
    if (result->moved_bytes > 0 || result->exchanged_bytes > 0) {
        printf("  moved %.3f MB to and from devices, exchanged %.3f MB with other ranks\n",
               result->moved_bytes / 1e6, result->exchanged_bytes / 1e6);
    }
    for (size_t i = 0; i < WORKLOAD_MAX_FIGURES && result->figures[i].name; i++) {
        printf("  %s %.10g\n", result->figures[i].name, result->figures[i].value);
    }
    for (size_t i = 0; i < result->profile->stage_count; i++) {
        const clml_stage_time *stage = &result->profile->stages[i];
        printf("    %-24s %10.3f ms  x%g\n", stage->name, stage_ms(result, stage),
               stage_calls(result, stage));
    }
}

/* Messages hold paths, which need not be UTF-8. */
static json_t *json_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

static json_t *json_figures(const measurement *result)
{
    json_t *stages = json_array();
    for (size_t i = 0; i < result->profile->stage_count; i++) {
        const clml_stage_time *stage = &result->profile->stages[i];
        json_array_append_new(stages, json_pack("{ss sf sf}", "name", stage->name, "ms",
                                                stage_ms(result, stage), "calls",
                                                stage_calls(result, stage)));
    }
    json_t *figures = json_pack("{si si sf sf sf sI sI sI so}", "runs", (int)result->runs, "items",
                                (int)result->items, "median_ms", result->median_ms, "min_ms",
                                result->min_ms, "max_ms", result->max_ms, "peak_device_bytes",
                                (json_int_t)result->peak_device_bytes, "moved_bytes",
                                (json_int_t)result->moved_bytes, "exchanged_bytes",
                                (json_int_t)result->exchanged_bytes, "stages", stages);
    for (size_t i = 0; i < WORKLOAD_MAX_FIGURES && result->figures[i].name; i++) {
        json_object_set_new(figures, result->figures[i].name, json_real(result->figures[i].value));
    }
    return figures;
}

void report_json(const measure_plan *plan, const measurement *result)
{
    json_t *line = json_pack("{ss so so si sI sI so}", "workload", plan->work->name, "program",
                             json_sprintf("libclml %s", clml_version()), "device",
                             json_text(result->device), "compute_units", (int)result->compute_units,
                             "ranks", (json_int_t)mpi_job_ranks()->count, "memory_limit",
                             (json_int_t)plan->memory_limit, "schedule", json_text(plan->schedule));
    json_t *rest = result->is_valid ? json_figures(result)
                                    : json_pack("{so}", "error", json_text(result->error.message));
    json_object_update(line, rest);
    json_dumpf(line, stdout, JSON_REAL_PRECISION(JSON_DIGITS));
    putchar('\n');
    json_decref(rest);
    json_decref(line);
}
