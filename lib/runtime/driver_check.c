#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for dladdr. */
#include "runtime/driver_check.h"

#include <dlfcn.h>
#include <glib.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>

#include "core/error.h"
#include "core/sizes.h"
#include "runtime/cache.h"
#include "selftest/protocol.h"

static const char PROGRAM[] = "clml-check";
static const char PASSED[] = "passed";

/* clml-check is beside libclml in a build, and in the subfolder clml once installed. A program that
 * has libclml linked into it relies on the path that was configured. */
static char *find_program(void)
{
    const char *given = g_getenv("CLML_CHECK_PROGRAM");
    if (given && *given) {
        return g_strdup(given);
    }
    Dl_info library;
    if (dladdr(PROGRAM, &library) && g_path_is_absolute(library.dli_fname)) {
        g_autofree char *folder = g_path_get_dirname(library.dli_fname);
        static const char *const SUBFOLDERS[] = {"", "clml"};
        for (size_t i = 0; i < COUNT_OF(SUBFOLDERS); i++) {
            g_autofree char *path = g_build_filename(folder, SUBFOLDERS[i], PROGRAM, NULL);
            if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE)) {
                return g_steal_pointer(&path);
            }
        }
    }
    return g_strdup(CLML_CHECK_PROGRAM);
}

/* A hash of everything that the verdict depends on. */
static char *make_key(const driver_check *check)
{
    const clml_device_info *device = check->device;
    g_autofree char *text = g_strdup_printf(
        "%s\n%s\n%s\n%s\n%s\n%s\n%s\n%s\n%d %u", CLML_VERSION, check->module, check->schedule,
        device->platform, device->platform_version, device->name, device->driver_version,
        device->opencl_version, (int)device->type, device->max_group_items);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

/* A verdict is PASSED, or what went wrong. */
static clml_status report(const driver_check *check, const char *verdict, clml_error *error)
{
    if (strcmp(verdict, PASSED) == 0) {
        return CLML_OK;
    }
    const clml_device_info *device = check->device;
    return FAIL(error, CLML_ERROR_DEVICE, "%s (%s %s) fails the check of %s: %s", device->name,
                device->platform, device->driver_version, check->module, verdict);
}

static clml_status fail_undecided(const driver_check *check, const char *cause, clml_error *error)
{
    return FAIL(error, CLML_ERROR_DEVICE, "the untested driver of %s could not be checked: %s",
                check->device->name, cause);
}

/* The program's last line, without its mark; "" if it printed none. Drivers print too. */
static const char *last_report(char *output)
{
    char *line = g_strrstr(output, SELFTEST_MARK);
    if (!line) {
        return "";
    }
    line += strlen(SELFTEST_MARK);
    line[strcspn(line, "\n")] = '\0';
    return line;
}

static bool is_fault(int signal)
{
    return signal == SIGSEGV || signal == SIGBUS || signal == SIGILL || signal == SIGFPE ||
           signal == SIGABRT || signal == SIGTRAP;
}

/* Explains why clml-check ended in the middle of a check. NULL if the user or the system killed it.
 */
static char *describe_crash(const char *check_name, int wait_status)
{
    if (!WIFSIGNALED(wait_status)) {
        return g_strdup_printf("the driver ended the process in %s", check_name);
    }
    const int signal = WTERMSIG(wait_status);
    if (signal == SIGALRM) {
        return g_strdup_printf("%s did not end in %d s", check_name, SELFTEST_SECONDS);
    }
    return is_fault(signal)
               ? g_strdup_printf("the driver crashed in %s (%s)", check_name, g_strsignal(signal))
               : NULL;
}

/* Gives a verdict, to be freed with g_free. */
static clml_status run_program(const driver_check *check, char **verdict, clml_error *error)
{
    g_autofree char *program = find_program();
    g_autofree char *index = g_strdup_printf("%d", check->device->index);
    const char *arguments[] = {program,         check->module,    index, check->device->name,
                               check->schedule, check->cache_dir, NULL};
    g_autofree char *output = NULL;
    g_autofree char *error_output = NULL;
    g_autoptr(GError) failure = NULL;
    int wait_status = 0;
    if (!g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output,
                      &error_output, &wait_status, &failure)) {
        g_autofree char *cause = g_strdup_printf(
            "%s. Install libclml's %s, or set CLML_CHECK_PROGRAM to it", failure->message, PROGRAM);
        return fail_undecided(check, cause, error);
    }
    const char *line = last_report(output);
    switch (*line) {
    case SELFTEST_PASSED:
        *verdict = g_strdup(PASSED);
        return CLML_OK;
    case SELFTEST_FAILED:
        *verdict = g_strdup(line + 1);
        return CLML_OK;
    case SELFTEST_RUNNING:
        *verdict = describe_crash(line + 1, wait_status);
        return *verdict ? CLML_OK : fail_undecided(check, "the check was interrupted", error);
    case SELFTEST_UNDECIDED:
        return fail_undecided(check, line + 1, error);
    default: {
        g_autofree char *cause = g_strdup_printf(
            "%s gave no result. %s", program, g_strdelimit(g_strstrip(error_output), "\r\n", ' '));
        return fail_undecided(check, cause, error);
    }
    }
}

clml_status driver_check_run(const driver_check *check, bool may_use_cache, clml_error *error)
{
    const bool has_cache = *check->cache_dir != '\0';
    g_autofree char *folder = g_build_filename(check->cache_dir, "verdicts", NULL);
    g_autofree char *key = make_key(check);
    g_autofree char *verdict = NULL;
    clml_bytes *stored;
    if (has_cache && may_use_cache && cache_load(folder, key, &stored, NULL) == CLML_OK) {
        verdict = g_strndup((const char *)stored->data, stored->size);
        clml_bytes_free(stored);
        return report(check, verdict, error);
    }
    log_message(check->log, CLML_LOG_NOTICE,
                "checking %s against the reference on %s, whose driver is untested%s",
                check->module, check->device->name, has_cache ? " (first run only)" : "");
    TRY(run_program(check, &verdict, error));
    clml_error cause;
    if (has_cache && cache_store(folder, key, verdict, strlen(verdict), &cause) != CLML_OK) {
        log_message(check->log, CLML_LOG_WARNING,
                    "%s; every run will check the driver until CLML_CACHE_DIR names a writable "
                    "folder",
                    cause.message);
    }
    return report(check, verdict, error);
}
