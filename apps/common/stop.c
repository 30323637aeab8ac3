#include "common/stop.h"

#include <glib.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

/* timeout(1) and some job schedulers send their signal twice in a row. */
static const long long ECHO_MILLISECONDS = 1000;

static _Atomic(const char *) open_draft;
static atomic_bool is_deferring;
static atomic_int requested_by;
static atomic_llong requested_at;

static long long milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

static void end_by(int number)
{
    const char *path = atomic_load(&open_draft);
    if (path) {
        unlink(path);
    }
    signal(number, SIG_DFL);
    raise(number);
}

static void on_signal(int number)
{
    if (!atomic_load(&is_deferring) || number == SIGPIPE) {
        end_by(number);
    } else if (!stop_is_requested()) {
        atomic_store(&requested_at, milliseconds_now());
        atomic_store(&requested_by, number);
    } else if (milliseconds_now() - atomic_load(&requested_at) >= ECHO_MILLISECONDS) {
        end_by(requested_by);
    }
}

static void install_handlers(void)
{
    static const int endings[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        struct sigaction before;
        if (sigaction(endings[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(endings[i], &action, NULL);
        }
    }
}

void stop_defer(void)
{
    atomic_store(&is_deferring, true);
    install_handlers();
}

bool stop_is_requested(void)
{
    return atomic_load(&requested_by) != 0;
}

void stop_obey(void)
{
    atomic_store(&is_deferring, false);
    if (stop_is_requested()) {
        end_by(requested_by);
    }
}

void stop_guard_draft(const char *path)
{
    atomic_store(&open_draft, path);
    if (path) {
        install_handlers();
    }
}
