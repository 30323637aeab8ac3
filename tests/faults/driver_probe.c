/* Runs one job on the environment's device, and prints its results and costs as JSON. The library's
 * log goes to standard error. */
#include <inttypes.h>
#include <stdio.h>

#include "faults/jobs.h"

static void print_log(clml_log_level level, const char *message, void *user)
{
    (void)user;
    fprintf(stderr, "%s%s\n", level == CLML_LOG_WARNING ? "warning: " : "", message);
}

int main(int argc, char **argv)
{
    const job *work = argc == 3 ? job_find(DEVICE_JOBS, argv[2]) : NULL;
    if (!work) {
        die("Usage: driver-probe SAMPLES JOB");
    }
    materials given = materials_make(argv[1]);
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.log = print_log;
    options.flags = CLML_CONTEXT_PROFILE;
    attempt run = {.given = &given};
    MUST(clml_context_create(&options, &run.context, &must_error));
    work->run(&run);

    clml_stats *stats;
    MUST(clml_context_get_stats(run.context, &stats, &must_error));
    printf("{\"digest\": \"%" PRIx64 "\", \"measure\": %.9g, \"peak_bytes\": %" PRIu64 "}\n",
           run.digest, run.measure, stats->peak_device_bytes);
    clml_stats_free(stats);
    clml_context_destroy(run.context);
    materials_clear(&given);
    return 0;
}
