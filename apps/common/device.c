#include "common/device.h"

#include <clml/output.h>
#include <glib/gstdio.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>

#include "common/message.h"
#include "common/mpi_job.h"

enum {
    LARGE_INPUT_BYTES = 8 << 20 /* Hardly any job on so much input is a short one. */
};

/* The context that is opened, for a long job, while the input is read. */
static struct {
    GThread *thread;
    clml_context_options wanted;
    clml_context *context;
    clml_status status;
    clml_error error;
} early;

static void print_log(clml_log_level level, const char *text, void *user)
{
    const cli_options *options = user;
    if (level == CLML_LOG_WARNING || options->verbose) {
        message_print(level == CLML_LOG_WARNING ? MESSAGE_WARNING : MESSAGE_NOTE, true, "%s", text);
    } else if (level == CLML_LOG_NOTICE) {
        message_note("%s", text);
    }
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

/* The main thread may have minutes of reading left, and nothing to save. */
static void exit_if_device_is_wrong(void)
{
    clml_error error;
    const exit_status status = cli_report(clml_check_device(early.wanted.device, &error), &error);
    if (status != STATUS_DONE) {
        clml_output_abandon_all();
        _Exit((int)status);
    }
}

/* PoCL 3.1's LLVM replaces the signal stack of the thread that loads it. AddressSanitizer aborts if
 * a thread ends like that, so the stack is put back. */
static void *open_early(G_GNUC_UNUSED void *user)
{
    stack_t signal_stack;
    sigaltstack(NULL, &signal_stack);
    early.status = clml_context_create(&early.wanted, &early.context, &early.error);
    sigaltstack(&signal_stack, NULL);
    if (early.status != CLML_OK && early.wanted.ranks->count == 1) {
        exit_if_device_is_wrong();
    }
    return NULL;
}

static bool is_large(const char *const *paths, size_t count)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < count && bytes < LARGE_INPUT_BYTES; i++) {
        GStatBuf file;
        bytes += paths[i] && g_stat(paths[i], &file) == 0 ? file.st_size : 0;
    }
    return bytes >= LARGE_INPUT_BYTES;
}

exit_status device_prepare(const cli_options *options, const char *const *paths, size_t count)
{
    const bool opens_early = is_large(paths, count);
    /* Checking a name loads the drivers, which is much of the wait. But ranks must end together. */
    if (!opens_early || mpi_job_ranks()->count > 1) {
        clml_error error;
        const exit_status status = cli_report(clml_check_device(options->device, &error), &error);
        if (status != STATUS_DONE) {
            return status;
        }
    }
    if (opens_early) {
        early.wanted = device_options(options);
        early.thread = g_thread_try_new("open device", open_early, NULL, NULL);
    }
    return STATUS_DONE;
}

static void discard_early_context(void)
{
    g_clear_pointer(&early.thread, g_thread_join);
    g_clear_pointer(&early.context, clml_context_destroy);
}

exit_status device_open(const cli_options *options, const clml_job *job, clml_context **out)
{
    if (early.thread && (job->kind == 0 || job->seconds >= CLML_SHORT_JOB_SECONDS)) {
        g_clear_pointer(&early.thread, g_thread_join);
        *out = g_steal_pointer(&early.context);
        return cli_report(early.status, &early.error);
    }
    /* The choice of "auto" follows from the job, however large its files are. */
    discard_early_context();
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
    discard_early_context();
}
