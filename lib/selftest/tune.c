/* The search for each module's schedule. It starts from none, adds the measured peak rates unless
 * they slow the module, and then adds each candidate that beats the best schedule so far. */
#include <string.h>

#include "core/options.h"
#include "core/progress.h"
#include "runtime/runtime.h"
#include "sched/entries.h"
#include "selftest/compare.h"

/* Most promising first. `waves` comes early because it compiles nothing. */
static const struct {
    const char *module;
    const char *on_gpu;
    const char *on_cpu;
} CANDIDATES[] = {
    {"face", "bundle=4 group=128 waves=200 local=32 bundle=1 group=512 waves=50 cache=off",
     "bundle=8 waves=400 bundle=2 waves=25 cache=on"},
    {"sift", "group=128 waves=200 sync=launch waves=50 local=32 group=512 group=64",
     "waves=400 waves=25 cache=on bundle=8"},
    {"match", "group=128 waves=200 waves=50 group=64 vendor=off cache=off",
     "waves=400 waves=25 cache=on"},
    {"lda", "group=128 waves=200 waves=50 sync=launch group=512 granularity=item group=64",
     "waves=25 waves=400 cache=on"},
    {"mlp", "group=128 waves=200 group=512 local=32 sync=launch waves=50 fuse=off",
     "waves=400 waves=25 cache=on fuse=off"},
    {"tensor", "waves=200 waves=50 group=128 local=32 group=512", "waves=400 waves=25"},
};

enum {
    MODULES = G_N_ELEMENTS(CANDIDATES),
    MAX_TRIALS = 16,
    MAX_WORKLOADS = 4,
    FULL_SIZE_GFLOPS = 20000, /* From this speed on, a device gets the workloads' full sizes. */
};

typedef struct search {
    clml_module_tuning result;
    clml_tuning_trial trials[MAX_TRIALS]; /* The first has the peak rates. */
    clml_tuning_time times[MAX_WORKLOADS];
    workload_input inputs[MAX_WORKLOADS];
    size_t input_count;
    size_t tried;
    const char *best; /* The winners and, if they were kept, the peak rates. */
} search;

typedef struct tuner {
    clml_tuning_report report;
    const clml_module_tuning *results[MODULES];
    search searches[MODULES];
    GPtrArray *strings; /* All that the report points to. */
    const clml_device_info *device;
    clml_context_options options;
    log_sink log;
} tuner;

static const char *keep(tuner *self, char *text)
{
    g_ptr_array_add(self->strings, text);
    return text;
}

/* "" if there is none, or it cannot be read. */
static const char *stored_schedule(tuner *self)
{
    clml_tuning *tuning;
    clml_tuning_load(self->device, self->options.tuning_dir, &tuning, NULL);
    char *schedule = g_strdup(tuning && tuning->schedule ? tuning->schedule : "");
    clml_tuning_free(tuning);
    return keep(self, schedule);
}

static void add_search(tuner *self, const char *module, const char *candidates)
{
    search *s = &self->searches[self->report.module_count];
    self->results[self->report.module_count++] = &s->result;
    *s = (search){.result = {.module = module, .trials = s->trials, .times = s->times}, .best = ""};
    const clml_ceilings *peak = self->report.ceilings;
    const char *rates =
        keep(self, g_strdup_printf("bandwidth=%u,gflops=%u,launch=%u", peak->gigabytes_per_second,
                                   peak->gflops, peak->launch_nanoseconds));
    s->trials[s->result.trial_count++].entries = rates;
    const char *last_winners = keep(self, sched_entries_of(module, stored_schedule(self), rates));
    if (*last_winners) {
        s->trials[s->result.trial_count++].entries = last_winners;
    }
    g_auto(GStrv) list = g_strsplit(candidates, " ", MAX_TRIALS - 2);
    for (char **entry = list; *entry; entry++) {
        if (strcmp(*entry, last_winners) != 0) {
            s->trials[s->result.trial_count++].entries = keep(self, g_strdup(*entry));
        }
    }
}

static clml_status generate_inputs(const tuner *self, search *s, clml_error *error)
{
    const double scale = MIN((double)self->report.ceilings->gflops / FULL_SIZE_GFLOPS, 1);
    for (const workload *work = WORKLOAD_TIMED; work->name; work++) {
        if (strcmp(work->ops->module, s->result.module) == 0 && s->input_count < MAX_WORKLOADS) {
            const size_t size = MAX((size_t)(scale * (double)work->full_size), work->size);
            s->times[s->input_count] = (clml_tuning_time){strchr(work->name, '/') + 1, size, 0, 0};
            s->inputs[s->input_count] = (workload_input){.work = work, .size = size};
            TRY(work->ops->generate(&s->inputs[s->input_count++], error));
        }
    }
    return CLML_OK;
}

/* The candidate's worst result over the module's workloads, where FASTER counts above SAME. */
static clml_trial_result compare_all(const tuner *self, const search *s, clml_context *contexts[2],
                                     double medians[][2], clml_error *problem)
{
    clml_trial_result worst = CLML_TRIAL_SAME;
    for (size_t i = 0; i < s->input_count && worst < CLML_TRIAL_WRONG; i++) {
        const clml_trial_result result =
            compare_contexts(&s->inputs[i], contexts, medians[i], problem);
        worst = MAX(worst, result);
        if (result < CLML_TRIAL_WRONG) {
            log_message(&self->log, CLML_LOG_INFO, "%s with %s: %.3f ms against %.3f",
                        s->inputs[i].work->name, s->trials[s->tried].entries,
                        1e3 * medians[i][CANDIDATE], 1e3 * medians[i][BASELINE]);
        }
    }
    return worst;
}

static clml_status check_module(const char *module, clml_context *context, clml_error *error)
{
    for (const workload *work = WORKLOAD_CHECKS; work->name; work++) {
        TRY(strcmp(work->ops->module, module) == 0 ? workload_check(work, context, error)
                                                   : CLML_OK);
    }
    return CLML_OK;
}

/* Of many candidates some win by luck, so a winner has to win again, and pass the self-test. */
static clml_trial_result measure(const tuner *self, const search *s, const char *candidate,
                                 double medians[][2], clml_error *problem)
{
    clml_context *contexts[2] = {NULL, NULL};
    clml_trial_result result = CLML_TRIAL_FAILED;
    if (workload_open_context(self->device, &self->options, s->best, &contexts[BASELINE],
                              problem) == CLML_OK &&
        workload_open_context(self->device, &self->options, candidate, &contexts[CANDIDATE],
                              problem) == CLML_OK) {
        result = compare_all(self, s, contexts, medians, problem);
    }
    if (result == CLML_TRIAL_FASTER) {
        result = compare_all(self, s, contexts, medians, problem);
    }
    if (result == CLML_TRIAL_FASTER &&
        check_module(s->result.module, contexts[CANDIDATE], problem) != CLML_OK) {
        result = CLML_TRIAL_WRONG;
    }
    clml_context_destroy(contexts[BASELINE]);
    clml_context_destroy(contexts[CANDIDATE]);
    return result;
}

static void run_trial(tuner *self, search *s)
{
    const bool is_first = s->tried == 0;
    clml_tuning_trial *trial = &s->trials[s->tried];
    const char *candidate = keep(self, sched_entries_merge(s->best, trial->entries));
    double medians[MAX_WORKLOADS][2] = {{0}};
    clml_error problem;
    trial->result = is_first && generate_inputs(self, s, &problem) != CLML_OK
                        ? CLML_TRIAL_FAILED
                        : measure(self, s, candidate, medians, &problem);
    s->tried++;
    if (trial->result >= CLML_TRIAL_WRONG) {
        log_message(&self->log, CLML_LOG_WARNING, "%s with %s is left out: %s", s->result.module,
                    trial->entries, problem.message);
    }
    const bool is_kept =
        trial->result == CLML_TRIAL_FASTER || (is_first && trial->result == CLML_TRIAL_SAME);
    for (size_t i = 0; (is_first || is_kept) && i < s->input_count; i++) {
        s->times[i].untuned_seconds = is_first ? medians[i][BASELINE] : s->times[i].untuned_seconds;
        s->times[i].tuned_seconds = medians[i][is_kept ? CANDIDATE : BASELINE];
    }
    s->best = is_kept ? candidate : s->best;
    if (trial->result == CLML_TRIAL_FAILED) {
        s->result.winners = NULL;
    } else if (is_first) {
        s->result.winners = "";
    } else if (is_kept) {
        s->result.winners = keep(self, sched_entries_merge(s->result.winners, trial->entries));
    }
    s->result.time_count = s->result.winners ? s->input_count : 0;
}

/* A module without a new result keeps its stored entries. They are read only now, in case another
 * process has tuned it meanwhile. */
static const char *join_results(tuner *self)
{
    const char *stored = stored_schedule(self);
    const char *schedule = "";
    for (size_t i = 0; i < MODULES; i++) {
        const char *module = CANDIDATES[i].module;
        const char *entries = keep(self, sched_entries_of(module, stored, ""));
        for (const search *s = self->searches; s < self->searches + MODULES; s++) {
            entries = s->result.winners && s->result.module == module ? s->best : entries;
        }
        g_autofree char *scoped = sched_entries_scope(module, entries);
        schedule = keep(self, sched_entries_merge(schedule, scoped));
    }
    return schedule;
}

static clml_status plan(tuner *self, clml_names modules, clml_error *error)
{
    bool is_named[MODULES] = {false};
    for (size_t n = 0; n < modules.count; n++) {
        size_t i = 0;
        while (i < MODULES && g_strcmp0(modules.items[n], CANDIDATES[i].module) != 0) {
            i++;
        }
        if (i == MODULES) {
            return FAIL(error, CLML_ERROR_ARGUMENT, "module %zu is none of %s", n + 1,
                        CLML_MODULES);
        }
        is_named[i] = true;
    }
    clml_context *context;
    TRY(workload_open_context(self->device, &self->options, "", &context, error));
    const clml_status status =
        clml_ceilings_measure(context, (clml_ceilings **)&self->report.ceilings, error);
    clml_context_destroy(context);
    for (size_t i = 0; status == CLML_OK && i < MODULES; i++) {
        if (is_named[i] || modules.count == 0) {
            const bool is_cpu = self->device->type == CLML_DEVICE_CPU;
            add_search(self, CANDIDATES[i].module,
                       is_cpu ? CANDIDATES[i].on_cpu : CANDIDATES[i].on_gpu);
        }
    }
    return status;
}

clml_status clml_tuning_search(const clml_device_info *device, clml_names modules, uint32_t seconds,
                               const clml_context_options *options, clml_progress_fn progress,
                               void *user, clml_tuning_report **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(device, error);
    if (device->type == CLML_DEVICE_REFERENCE) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the C reference has no tuning");
    }
    clml_context_options settings = CLML_CONTEXT_OPTIONS_INIT;
    TRY(options_read(&settings, options, "clml_context_options", error));
    const double start = rt_clock();
    tuner *self = g_new(tuner, 1);
    *self = (tuner){.report.modules = self->results,
                    .strings = g_ptr_array_new_with_free_func(g_free),
                    .device = device,
                    .options = settings,
                    .log = {settings.log, settings.log_user}};
    clml_status status = plan(self, modules, error);
    /* Each module gets an equal part of the time that is left. The very first trial always runs. */
    const size_t count = self->report.module_count;
    for (size_t i = 0; i < count; i++) {
        search *s = &self->searches[i];
        const double begun = rt_clock();
        const double deadline = begun + (start + seconds - begun) / (double)(count - i);
        for (bool goes_on = i == 0 || begun < deadline; goes_on && status == CLML_OK;) {
            run_trial(self, s);
            const double now = rt_clock();
            goes_on = s->result.winners && s->tried < s->result.trial_count &&
                      now + (now - begun) / (double)s->tried < deadline;
            const clml_progress done = {MIN((uint64_t)(now - start), seconds), seconds};
            status = progress_report(progress, user, done, error);
        }
        while (s->input_count > 0) {
            workload_clear_input(&s->inputs[--s->input_count]);
        }
    }
    if (status != CLML_OK) {
        clml_tuning_report_free(&self->report);
        return status;
    }
    self->report.schedule = join_results(self);
    *out = &self->report;
    return CLML_OK;
}

void clml_tuning_report_free(clml_tuning_report *report)
{
    if (report) {
        clml_ceilings_free((clml_ceilings *)report->ceilings);
        g_ptr_array_unref(((tuner *)report)->strings);
        g_free(report);
    }
}
