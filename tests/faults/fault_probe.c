/* Runs jobs again and again, each time with another OpenCL call or allocation failing. It prints
 * how many did for each job, and what went wrong to standard error. The devices and the schedule
 * are those of the environment. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "faults/inject.h"
#include "faults/jobs.h"
#include "runtime/internal.h"

enum {
    HUNG_SECONDS = 300
};

static inject_plan plan = {.repeats = 1, .stride = 1};
static gboolean is_lasting;
static gboolean is_dying;
static gboolean is_tight;
static gboolean is_discrete;

static const GOptionEntry OPTIONS[] = {
    {"repeats", 0, 0, G_OPTION_ARG_INT, &plan.repeats, "Fail a site's first N calls", "N"},
    {"stride", 0, 0, G_OPTION_ARG_INT, &plan.stride, "Take one site in N", "N"},
    {"lasting", 0, 0, G_OPTION_ARG_NONE, &is_lasting, "Fail all later calls too", NULL},
    {"dying", 0, 0, G_OPTION_ARG_NONE, &is_dying, "Fail only launches, as they run", NULL},
    {"tight", 0, 0, G_OPTION_ARG_NONE, &is_tight, "Leave the job too little memory", NULL},
    {"discrete", 0, 0, G_OPTION_ARG_NONE, &is_discrete, "Stage transfers, as for a GPU", NULL},
    {0},
};

typedef struct sweep {
    const job *work;
    bool has_context;
    uint64_t memory_limit;
    attempt start; /* What every run begins as. */
} sweep;

typedef struct holdings {
    long blocks;
    long objects;
} holdings;

static const char *job_name;
static int findings;

static void report(const char *what, const char *detail)
{
    fprintf(stderr, "%s: %s: %s\n", job_name, what, detail);
    inject_print_site();
    findings++;
}

static void report_crash(int number)
{
    inject_print_site();
    raise(number);
}

static void check_failure(const attempt *run, clml_status status, const char *call)
{
    if (run->error.status != status || !*run->error.message) {
        report("the error is not filled in", call);
    } else if (status != CLML_ERROR_MEMORY &&
               (!run->context || (status != CLML_ERROR_DEVICE && status != CLML_ERROR_NO_DEVICE))) {
        report(clml_status_string(status), run->error.message);
    }
    if (!run->queues_work && driver_is_using(0, UINTPTR_MAX)) {
        report("a transfer outlives the call that failed", call);
    }
}

static void expect_no_room(const attempt *run, clml_status status, const char *call)
{
    if (status != CLML_ERROR_MEMORY) {
        die("%s: %s", call, run->error.message);
    }
}

static void open_context(sweep *s)
{
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.memory_limit = s->memory_limit;
    if (s->has_context) {
        MUST(clml_context_create(&options, &s->start.context, &must_error));
    }
}

static void close_context(sweep *s)
{
    clml_context_destroy(g_steal_pointer(&s->start.context));
}

/* Leaves no spare buffer, so that the next run has to make its own. */
static attempt run_once(const sweep *s)
{
    attempt run = s->start;
    alarm(HUNG_SECONDS);
    s->work->run(&run);
    if (run.queues_work && driver_is_using(0, UINTPTR_MAX)) {
        report("a transfer outlives", "the job's handles");
    }
    rt_device *device;
    for (size_t i = 0; run.context && (device = rt_context_device_at(run.context, i)); i++) {
        rt_pool_empty(device);
    }
    return run;
}

static holdings hold(void)
{
    return (holdings){(long)heap_in_use().blocks, driver_objects()};
}

static bool holds_more_than(holdings before)
{
    return hold().blocks > before.blocks || hold().objects != before.objects;
}

/* Takes the lowest of a few limits below the job's peak that it can run under. */
static void tighten(sweep *s)
{
    clml_stats *stats;
    MUST(clml_context_get_stats(s->start.context, &stats, &must_error));
    const uint64_t peak = stats->peak_device_bytes / s->start.context->device_count;
    clml_stats_free(stats);
    s->start.on_failure = expect_no_room;
    for (uint64_t eighths = 4; eighths < 8; eighths++) {
        close_context(s);
        s->memory_limit = peak * eighths / 8;
        open_context(s);
        if (!run_once(s).has_given_up) {
            s->start.on_failure = NULL;
            return;
        }
    }
    die("%s does not run with less memory", job_name);
}

/* A context may rightly keep more after a fault, such as another program. So if it does, it is
 * closed to see what remains. */
static void check_leaks(sweep *s, holdings *closed)
{
    close_context(s);
    if (holds_more_than(*closed)) {
        char text[64];
        snprintf(text, sizeof text, "%ld blocks and %ld OpenCL objects",
                 hold().blocks - closed->blocks, hold().objects - closed->objects);
        report("leaked", text);
    }
    *closed = hold();
}

static void fail_in_turn(sweep *s)
{
    inject_forget();
    open_context(s);
    run_once(s);
    if (is_tight && s->start.context) {
        tighten(s);
    }
    const attempt expected = run_once(s);
    close_context(s);
    holdings closed = hold();
    open_context(s);
    run_once(s);

    s->start.on_failure = check_failure;
    size_t counts[2] = {0};
    for (const char *failed = ""; failed;) {
        const holdings before = hold();
        inject_start(plan);
        const attempt run = run_once(s);
        failed = inject_stop();
        if (run.has_given_up ? !failed : !attempt_agrees(&run, &expected)) {
            report("wrong", "the result is not that of a run without faults");
        }
        if (driver_hides_a_death()) {
            report("unseen", "nothing asked how the launch ended");
            die("its queue stays dead");
        }
        if (!failed || holds_more_than(before)) {
            check_leaks(s, &closed);
        }
        if (failed && !s->start.context) {
            open_context(s);
            run_once(s);
        }
        counts[failed && strcmp(failed, "malloc") == 0] += failed != NULL;
    }
    printf("%s %zu %zu\n", job_name, counts[0], counts[1]);
}

int main(int argc, char **argv)
{
    g_autoptr(GOptionContext) parser = g_option_context_new("SAMPLES JOB...");
    g_option_context_add_main_entries(parser, OPTIONS, NULL);
    if (!g_option_context_parse(parser, &argc, &argv, NULL) || argc < 3) {
        die("%s", g_option_context_get_help(parser, TRUE, NULL));
    }
    plan.is_lasting = is_lasting;
    plan.is_dying = is_dying;
    if (is_discrete) {
        driver_pose_as_discrete();
    }
    setvbuf(stdout, NULL, _IONBF, 0);
    const struct sigaction action = {.sa_handler = report_crash, .sa_flags = SA_RESETHAND};
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGABRT, &action, NULL);
    sigaction(SIGALRM, &action, NULL);
    materials given = materials_make(argv[1]);
    /* GLib keeps each text from its first use. */
    g_free(g_strconcat(g_strerror(ENOMEM), g_strerror(ENOENT), NULL));
    for (int i = 2; i < argc; i++) {
        job_name = argv[i];
        const job *on_host = job_find(HOST_JOBS, job_name);
        sweep s = {.work = on_host ? on_host : job_find(DEVICE_JOBS, job_name),
                   .has_context = !on_host,
                   .start = {.given = &given}};
        if (!s.work) {
            die("no job is called %s", job_name);
        }
        heap_watch(on_host != NULL);
        fail_in_turn(&s);
    }
    materials_clear(&given);
    return findings > 0;
}
