/* clml-check MODULE INDEX NAME SCHEDULE CACHE_DIR
 *
 * Checks a module against the C reference on one device. The library starts it, so that a driver
 * that crashes or hangs cannot take the caller's process with it; see runtime/driver_check.h. */
#include <clml/selftest.h>
#include <glib.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "selftest/protocol.h"

enum {
    ARG_MODULE = 1,
    ARG_INDEX,
    ARG_NAME,
    ARG_SCHEDULE,
    ARG_CACHE_DIR,
    ARG_COUNT,
};

static void report(char letter, const char *text)
{
    printf(SELFTEST_MARK "%c%s\n", letter, text);
    fflush(stdout);
}

/* The caller may have blocked or ignored the alarm, and wants no core file. */
static void prepare_to_crash(void)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGALRM, SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

/* Runs the module's checks, and reports the first that does not pass. */
static bool check_module(const char *module, clml_context *context)
{
    size_t passed = 0;
    g_autofree char *prefix = g_strconcat(module, "/", NULL);
    const char *name;
    for (size_t i = 0; (name = clml_selftest_name(i)); i++) {
        if (!g_str_has_prefix(name, prefix)) {
            continue;
        }
        report(SELFTEST_RUNNING, name);
        alarm(SELFTEST_SECONDS);
        clml_error error;
        if (clml_selftest_run(context, name, &error) != CLML_OK) {
            g_autofree char *text = g_strdup_printf("in %s, %s", name, error.message);
            report(error.status == CLML_ERROR_DEVICE || error.status == CLML_ERROR_DIVERGED
                       ? SELFTEST_FAILED
                       : SELFTEST_UNDECIDED,
                   text);
            return false;
        }
        passed++;
    }
    if (passed == 0) {
        report(SELFTEST_UNDECIDED, "there is no such module");
    }
    return passed > 0;
}

int main(int argc, char **argv)
{
    if (argc != ARG_COUNT) {
        fputs("libclml runs this program by itself. To check a device, run `clml selftest`.\n",
              stderr);
        return 2;
    }
    prepare_to_crash();
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = argv[ARG_INDEX];
    options.schedule = argv[ARG_SCHEDULE];
    options.cache_dir = argv[ARG_CACHE_DIR];
    options.flags = CLML_CONTEXT_UNCHECKED | CLML_CONTEXT_UNTUNED;
    clml_context *context = NULL;
    clml_error error;
    bool has_passed = false;
    alarm(SELFTEST_SECONDS);
    if (clml_context_create(&options, &context, &error) != CLML_OK) {
        report(SELFTEST_UNDECIDED, error.message);
    } else if (strcmp(clml_context_device(context, 0)->name, argv[ARG_NAME]) != 0) {
        report(SELFTEST_UNDECIDED, "a new process does not list the same devices");
    } else {
        has_passed = check_module(argv[ARG_MODULE], context);
    }
    clml_context_destroy(context);
    if (has_passed) {
        report(SELFTEST_PASSED, "");
    }
    return 0;
}
