/* clml-bench: times workloads through the public API and checks every answer. */
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/byte_size.h"
#include "common/message.h"
#include "common/mpi_job.h"
#include "report.h"

enum {
    EXIT_USAGE = 2,
    DEFAULT_RUNS = 20,
    MAX_RUNS = 1000000,
};

static const workload *const modules[] = {face_workloads, sift_workloads, lda_workloads,
                                          mlp_workloads, tensor_workloads};

typedef struct arguments {
    char *device;
    uint64_t memory_limit;
    char *data_dir;
    char *cascade_dir;
    char **schedules;
    char **filters;
    int runs;
    gboolean tuned;
    double seconds;
    gboolean turns;
    gboolean profile;
    gboolean json;
    gboolean list;
    gboolean mpi;
} arguments;

static G_GNUC_PRINTF(1, 2) int usage_error(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    message_error("%s", message);
    return EXIT_USAGE;
}

static int parse_arguments(int argc, char **argv, arguments *args)
{
    g_autofree char *memory_limit = NULL;
    /* FILENAME takes the bytes as they are; STRING would convert them from the locale. */
    const GOptionEntry entries[] = {
        {"device", 0, 0, G_OPTION_ARG_FILENAME, &args->device,
         "auto, gpu, cpu, ref, all or indices", "DEVICE"},
        {"memory-limit", 0, 0, G_OPTION_ARG_FILENAME, &memory_limit,
         "Use at most this much of each device's memory, such as 4G", "SIZE"},
        {"mpi", 0, 0, G_OPTION_ARG_NONE, &args->mpi, MPI_JOB_HELP, NULL},
        {"data", 0, 0, G_OPTION_ARG_FILENAME, &args->data_dir,
         "The inputs (default: $CLML_TEST_DATA)", "DIR"},
        {"cascades", 0, 0, G_OPTION_ARG_FILENAME, &args->cascade_dir,
         "Holds haarcascades/ and lbpcascades/ (default: /usr/share/opencv4)", "DIR"},
        {"runs", 0, 0, G_OPTION_ARG_INT, &args->runs, "Timed runs of each workload (default: 20)",
         "N"},
        {"seconds", 0, 0, G_OPTION_ARG_DOUBLE, &args->seconds,
         "Limit each workload to S seconds, and time no stages", "S"},
        {"schedule", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &args->schedules,
         "As CLML_SCHEDULE, or '' for none; repeat it to compare several", "LIST"},
        {"tuned", 0, 0, G_OPTION_ARG_NONE, &args->tuned, "Apply what 'clml tune' stored", NULL},
        {"profile", 0, 0, G_OPTION_ARG_NONE, &args->profile,
         "Time the stages with --seconds, and of long workloads", NULL},
        {"turns", 0, 0, G_OPTION_ARG_NONE, &args->turns,
         "After setting up, print an empty line and wait for input", NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &args->json, "Print a line of JSON for each workload",
         NULL},
        {"list", 0, 0, G_OPTION_ARG_NONE, &args->list, "List the workloads without running them",
         NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &args->filters, NULL,
         "[WORKLOAD...]"},
        {0},
    };
    g_autoptr(GOptionContext) parser = g_option_context_new(NULL);
    g_option_context_add_main_entries(parser, entries, NULL);
    g_option_context_set_summary(parser, "Times libclml and checks its answers. A WORKLOAD is a "
                                         "name, the part before its /, or a pattern.");
    g_option_context_set_description(
        parser, "Examples:\n"
                "  clml-bench --device gpu face-1080p\n"
                "  clml-bench '*/alt2' --schedule '' --schedule cache=off --json\n");
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(parser, &argc, &argv, &error)) {
        return usage_error("%s", error->message);
    }
    mpi_job_start(args->mpi);
    if (memory_limit && !byte_size_read(memory_limit, &args->memory_limit)) {
        return usage_error("--memory-limit is '%s', but must be a size such as 4G", memory_limit);
    }
    if (args->runs < 1 || args->runs > MAX_RUNS) {
        return usage_error("--runs is %d, but must be 1 to %d", args->runs, MAX_RUNS);
    }
    if (!(args->seconds >= 0)) {
        return usage_error("--seconds is %g, but must be 0 or more", args->seconds);
    }
    return EXIT_SUCCESS;
}

/* NAME-tenth and NAME-tenfold are NAME at other sizes. */
static bool mentions_size(const char *text)
{
    return strstr(text, "-ten") != NULL;
}

/* Adds the workloads that the filter names, each once. Returns whether it names any. */
static bool select_workloads(const char *filter, bool takes_long, GPtrArray *selected)
{
    g_autofree char *family = g_strconcat(filter, "/*", NULL);
    bool names_any = false;
    for (size_t i = 0; i < G_N_ELEMENTS(modules); i++) {
        for (const workload *work = modules[i]; work->name; work++) {
            const bool is_left_out =
                work->steps->is_long || (mentions_size(work->name) && !mentions_size(filter));
            if ((takes_long || !is_left_out) && (g_pattern_match_simple(filter, work->name) ||
                                                 g_pattern_match_simple(family, work->name))) {
                names_any = true;
                g_ptr_array_remove(selected, (void *)work);
                g_ptr_array_add(selected, (void *)work);
            }
        }
    }
    return names_any;
}

static const char *setting(const char *given, const char *variable, const char *fallback)
{
    const char *value = given ? given : getenv(variable);
    return value && *value ? value : fallback;
}

static bool run_plan(const measure_plan *plan, bool as_json)
{
    const measurement result = measure(plan);
    if (!result.is_valid) {
        message_error("%s%s%s: %s", plan->work->name, *plan->schedule ? " with " : "",
                      plan->schedule, result.error.message);
    }
    (as_json ? report_json : report_text)(plan, &result);
    clml_stats_free(result.profile);
    return fflush(stdout) == 0 && result.is_valid;
}

static int run_workloads(const arguments *args, const GPtrArray *selected)
{
    measure_plan plan = {
        .inputs = {setting(args->data_dir, "CLML_TEST_DATA", NULL),
                   setting(args->cascade_dir, "CLML_TEST_CASCADES", "/usr/share/opencv4")},
        .device = args->device,
        .memory_limit = args->memory_limit,
        .is_tuned = args->tuned,
        .seconds = args->seconds,
        .waits_turn = args->turns,
        .profiles_timed_runs = args->profile,
    };
    if (!plan.inputs.data_dir) {
        return usage_error("name the folder of inputs with --data or CLML_TEST_DATA");
    }
    const char *const inherited[] = {setting(NULL, "CLML_SCHEDULE", ""), NULL};
    const char *const *schedules = args->schedules ? (const char **)args->schedules : inherited;
    bool all_valid = true;
    for (size_t i = 0; i < selected->len; i++) {
        plan.work = selected->pdata[i];
        plan.runs = plan.work->steps->is_long ? 1 : (unsigned)args->runs;
        for (size_t k = 0; schedules[k]; k++) {
            plan.schedule = schedules[k];
            all_valid &= run_plan(&plan, args->json);
            if (!all_valid && args->mpi) {
                return EXIT_FAILURE; /* The ranks may be out of step. */
            }
        }
    }
    if (args->turns) {
        getchar(); /* A GPU's driver is busy while a process ends, which would disturb the next. */
    }
    return all_valid ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run_command(const arguments *args)
{
    g_autoptr(GPtrArray) selected = g_ptr_array_new();
    const char *const everything[] = {"*", NULL};
    const char *const *filters = args->filters ? (const char **)args->filters : everything;
    for (size_t i = 0; filters[i]; i++) {
        const bool takes_long = !strpbrk(filters[i], "*?") || (args->list && !args->filters);
        if (!select_workloads(filters[i], takes_long, selected)) {
            return usage_error("no workload is named %s; --list names them", filters[i]);
        }
    }
    if (!args->list) {
        return run_workloads(args, selected);
    }
    for (size_t i = 0; i < selected->len; i++) {
        puts(((const workload *)selected->pdata[i])->name);
    }
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    arguments args = {.runs = DEFAULT_RUNS};
    g_set_prgname("clml-bench");
    int status = parse_arguments(argc, argv, &args);
    if (status == EXIT_SUCCESS) {
        status = run_command(&args);
    }
    g_free(args.device);
    g_free(args.data_dir);
    g_free(args.cascade_dir);
    g_strfreev(args.schedules);
    g_strfreev(args.filters);
    return mpi_job_end(status);
}
