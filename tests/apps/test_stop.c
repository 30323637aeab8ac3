/* The signal handler of apps/common/stop.c, while other threads write files. */
#include <clml/output.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "common/stop.h"
#include "support/support.h"

TestSuite(app_stop, .timeout = 120);

enum {
    ROUNDS = 300,
    THREADS = 4,
    HUNG_SECONDS = 10,
    HEAD_START_MICROSECONDS = 2000,
};

/* A file that replaces another has a temporary name before its rename. */
static void *replace_for_ever(G_GNUC_UNUSED void *user)
{
    for (;;) {
        clml_output_save("file", "", 0, NULL);
    }
    return NULL;
}

static G_GNUC_NORETURN void signal_among_writers(void)
{
    /* A hung process has every signal blocked, so a timer must kill it. */
    timer_t timer;
    timer_create(CLOCK_MONOTONIC,
                 &(struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGKILL}, &timer);
    timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_sec = HUNG_SECONDS}, NULL);
    stop_install_handlers();
    for (size_t i = 0; i < THREADS; i++) {
        g_thread_unref(g_thread_new("writer", replace_for_ever, NULL));
    }
    g_usleep(HEAD_START_MICROSECONDS);
    raise(SIGTERM);
    for (;;) {
        pause();
    }
}

Test(app_stop, a_signal_ends_a_process_whose_threads_are_replacing_a_file)
{
    const char *folder = test_temp_path("out");
    cr_assert(mkdir(folder, S_IRWXU) == 0 && chdir(folder) == 0);
    for (int round = 0; round < ROUNDS; round++) {
        const pid_t child = fork();
        if (child == 0) {
            signal_among_writers();
        }
        int status;
        cr_assert_eq(waitpid(child, &status, 0), child);
        cr_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM, "round %d: status %d", round,
                  status);
    }
    unlink("file");
    cr_assert_eq(rmdir(folder), 0, "a temporary file was left");
}
