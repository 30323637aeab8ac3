#include "common/device.h"

#include <inttypes.h>

#include "common/message.h"
#include "common/mpi_job.h"

static void print_log(clml_log_level level, const char *text, void *user)
{
    const cli_options *options = user;
    if (level == CLML_LOG_WARNING || options->verbose) {
        message_print(level == CLML_LOG_WARNING ? MESSAGE_WARNING : MESSAGE_NOTE, true, "%s", text);
    } else if (level == CLML_LOG_NOTICE) {
        message_note("%s", text);
    }
}

exit_status device_check(const cli_options *options)
{
    clml_error error;
    return cli_report(clml_check_device(options->device, &error), &error);
}

clml_context_options device_options(const cli_options *options)
{
    clml_context_options wanted = CLML_CONTEXT_OPTIONS_INIT;
    wanted.device = options->device;
    wanted.memory_limit = options->memory_limit;
    wanted.threads = options->thread_limit;
    wanted.log = print_log;
    wanted.log_user = (void *)options;
    wanted.flags = options->verbose ? CLML_CONTEXT_PROFILE : 0;
    wanted.ranks = mpi_job_ranks();
    return wanted;
}

exit_status device_open(const cli_options *options, const clml_job *job, clml_context **out)
{
    clml_context_options wanted = device_options(options);
    wanted.job = *job;
    clml_error error;
    return cli_report(clml_context_create(&wanted, out, &error), &error);
}

static void print_stats(clml_context *context)
{
    clml_stats *stats = NULL;
    clml_error error;
    if (clml_context_get_stats(context, &stats, &error) != CLML_OK) {
        message_warning("%s", error.message);
        return;
    }
    for (size_t i = 0; i < stats->stage_count; i++) {
        const clml_stage_time *stage = &stats->stages[i];
        message_note("%-24s %10.3f ms in %" PRIu64 " call%s", stage->name, stage->seconds * 1e3,
                     stage->calls, stage->calls == 1 ? "" : "s");
    }
    if (stats->peak_device_bytes > 0) {
        message_note("peak device memory: %.1f MB", (double)stats->peak_device_bytes / 1e6);
    }
    if (stats->moved_bytes > 0) {
        message_note("shared data moved: %.1f MB", (double)stats->moved_bytes / 1e6);
    }
    if (mpi_job_exchanged_bytes() > 0) {
        message_note("exchanged with other ranks: %.1f MB",
                     (double)mpi_job_exchanged_bytes() / 1e6);
    }
    clml_stats_free(stats);
}

void device_close(const cli_options *options, clml_context *context)
{
    if (context && options->verbose) {
        print_stats(context);
    }
    clml_context_destroy(context);
}
