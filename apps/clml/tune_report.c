#include "clml/tune_report.h"

#include "clml/target.h"
#include "common/json_line.h"

static const search_trial *trial_at(const search *s, size_t i)
{
    return &g_array_index(s->trials, search_trial, i);
}

static bool is_timed(const search *s, size_t i)
{
    return search_has_result(s) && i < s->ground.count && s->times[i].holder > 0;
}

static void print_times(const search *s)
{
    if (!search_has_result(s)) {
        printf("%-14s %s\n", s->job, s->has_failed ? "failed" : "not reached");
    }
    for (size_t i = 0; is_timed(s, i); i++) {
        g_autofree char *name = g_strconcat(s->job, "/", s->ground.works[i]->name, NULL);
        printf("%-14s %8zu %10.3f %10.3f  %s\n", name, s->ground.sizes[i], 1e3 * s->times[i].holder,
               1e3 * s->times[i].challenger, *s->winners ? s->winners : "none");
    }
}

static void print_untried(const GPtrArray *searches)
{
    const char *heading = "\nLeft untried; a longer run goes further, and so does another, as the "
                          "kernels are kept:\n";
    for (size_t i = 0; i < searches->len; i++) {
        const search *s = searches->pdata[i];
        if (s->has_failed || s->tried == s->trials->len) {
            continue;
        }
        printf("%s  %s:", heading, s->job);
        heading = "";
        for (size_t k = s->tried; k < s->trials->len; k++) {
            printf(" %s", trial_at(s, k)->entries);
        }
        putchar('\n');
    }
}

void tune_report_text(const tune_report *report)
{
    const clml_ceilings *ceilings = report->ceilings;
    printf("Ceilings: about %u GB/s, %u GFLOP/s and %u ns a launch\n\n",
           ceilings->gigabytes_per_second, ceilings->gflops, ceilings->launch_nanoseconds);
    printf("%-14s %8s %10s %10s  %s\n", "Workload", "Size", "Untuned ms", "Tuned ms", "Winners");
    for (size_t i = 0; i < report->searches->len; i++) {
        print_times(report->searches->pdata[i]);
    }
    print_untried(report->searches);
    if (report->path) {
        printf("\nTook %.0f s. Stored in %s\n", report->seconds, report->path);
    } else {
        printf("\nTook %.0f s. Not stored; to try it, set\nCLML_SCHEDULE=%s\n", report->seconds,
               report->schedule);
    }
}

static json_t *describe_search(const search *s)
{
    json_t *workloads = json_array();
    for (size_t i = 0; is_timed(s, i); i++) {
        json_array_append_new(workloads,
                              json_pack("{ss sI sf sf}", "name", s->ground.works[i]->name, "size",
                                        (json_int_t)s->ground.sizes[i], "untuned_ms",
                                        1e3 * s->times[i].holder, "tuned_ms",
                                        1e3 * s->times[i].challenger));
    }
    json_t *trials = json_array();
    for (size_t i = 0; i < s->trials->len; i++) {
        const search_trial *trial = trial_at(s, i);
        const char *verdict = i < s->tried ? search_verdict_name(trial->verdict) : "untried";
        json_array_append_new(trials,
                              json_pack("{ss ss}", "entries", trial->entries, "verdict", verdict));
    }
    return json_pack("{ss ss? so so}", "job", s->job, "winners",
                     search_has_result(s) ? s->winners : NULL, "workloads", workloads, "candidates",
                     trials);
}

void tune_report_json(const tune_report *report)
{
    json_t *jobs = json_array();
    for (size_t i = 0; i < report->searches->len; i++) {
        json_array_append_new(jobs, describe_search(report->searches->pdata[i]));
    }
    const clml_ceilings *c = report->ceilings;
    json_t *ceilings = json_pack(
        "{sI sI sI}", "gigabytes_per_second", (json_int_t)c->gigabytes_per_second, "gflops",
        (json_int_t)c->gflops, "launch_nanoseconds", (json_int_t)c->launch_nanoseconds);
    json_line_print(stdout,
                    json_pack("{so ss so so so sf}", "device", target_describe(report->device),
                              "schedule", report->schedule, "file", json_line_text(report->path),
                              "ceilings", ceilings, "jobs", jobs, "seconds", report->seconds));
}
