#include "common/stop.h"

#include <clml/output.h>
#include <glib.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

#include "common/mpi_job.h"

/* timeout(1) and some job schedulers send their signal twice in a row. */
static const long long REPEAT_MILLISECONDS = 1000;
static const int SIGNAL_STATUS = 128; /* As shells report an end by a signal. */

static atomic_bool is_deferring;
static atomic_int requested_by;
static atomic_llong requested_at;

static long long milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

static G_GNUC_NORETURN void end_by(int number)
{
    clml_output_abandon_all();
    sigset_t others;
    sigfillset(&others);
    sigdelset(&others, number);
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_SETMASK, &others, NULL);
    raise(number);
    _exit(SIGNAL_STATUS + number); /* A container's first process ignores default actions. */
}

static void request(int number)
{
    atomic_store(&requested_at, milliseconds_now());
    atomic_store(&requested_by, number);
}

static void on_signal(int number)
{
    if (!atomic_load(&is_deferring) || number == SIGPIPE) {
        end_by(number);
    } else if (!stop_is_requested()) {
        request(number);
    } else if (milliseconds_now() - atomic_load(&requested_at) >= REPEAT_MILLISECONDS) {
        end_by(requested_by);
    }
}

void stop_install_handlers(void)
{
    static const int signals[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        struct sigaction before;
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(signals[i], &action, NULL);
        }
    }
}

void stop_defer(void)
{
    atomic_store(&is_deferring, true);
    stop_install_handlers();
}

bool stop_is_requested(void)
{
    return atomic_load(&requested_by) != 0;
}

bool stop_is_agreed(void)
{
    uint32_t requests[NSIG] = {0};
    requests[atomic_load(&requested_by)] = 1;
    mpi_job_sum(requests, NSIG, CLML_UINT32);
    for (int number = 1; number < NSIG; number++) {
        if (requests[number] > 0) {
            if (!stop_is_requested()) {
                request(number);
            }
            return true;
        }
    }
    return false;
}

void stop_obey(void)
{
    if (stop_is_agreed()) {
        mpi_job_barrier();
    }
    atomic_store(&is_deferring, false);
    if (stop_is_requested()) {
        end_by(requested_by);
    }
}
