#include "common/stop.h"

#include <glib.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

#include "common/ranks.h"

/* timeout(1) and some job schedulers send their signal twice in a row. */
static const long long ECHO_MILLISECONDS = 1000;
static const int SIGNAL_STATUS = 128; /* As shells report an end by a signal. */

/* The holds, with ENDING added once a signal is to end the process. Drafts and handlers change only
 * in a hold, and the process ends only outside all holds, so a handler needs no lock. */
static atomic_uint holds;
static const unsigned ENDING = 1U << 31;
static atomic_int ending_by;
static _Thread_local unsigned own_holds; /* A thread's nested holds count as one. */

static GMutex drafts_lock; /* Among the threads that hold. */
static stop_draft *drafts;
static atomic_bool is_deferring;
static atomic_int requested_by;
static atomic_llong requested_at;

static long long milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

static G_GNUC_NORETURN void end_now(void)
{
    for (const stop_draft *draft = drafts; draft; draft = draft->next) {
        unlink(draft->path);
    }
    const int number = atomic_load(&ending_by);
    sigset_t others;
    sigfillset(&others);
    sigdelset(&others, number);
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_SETMASK, &others, NULL);
    raise(number);
    _exit(SIGNAL_STATUS + number); /* A container's first process ignores default actions. */
}

/* Returns if a thread holds, which then ends the process. */
static void end_by(int number)
{
    atomic_compare_exchange_strong(&ending_by, &(int){0}, number);
    if ((atomic_fetch_or(&holds, ENDING) & ~ENDING) == 0) {
        end_now();
    }
}

static G_GNUC_NORETURN void await_end(void)
{
    for (;;) {
        pause();
    }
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

void stop_hold(void)
{
    if (own_holds++ > 0) {
        return;
    }
    unsigned before = atomic_load(&holds);
    do {
        if (before & ENDING) {
            await_end();
        }
    } while (!atomic_compare_exchange_weak(&holds, &before, before + 1));
    install_handlers(); /* Each time, because PoCL's LLVM installs its own. */
}

void stop_release(void)
{
    if (--own_holds == 0 && atomic_fetch_sub(&holds, 1) == (ENDING | 1)) {
        end_now();
    }
}

void stop_defer(void)
{
    atomic_store(&is_deferring, true);
    stop_hold();
    stop_release();
}

bool stop_is_requested(void)
{
    return atomic_load(&requested_by) != 0;
}

bool stop_is_agreed(void)
{
    uint32_t askers[NSIG] = {0};
    askers[atomic_load(&requested_by)] = 1;
    ranks_add_up(askers, NSIG, CLML_UINT32);
    for (int number = 1; number < NSIG; number++) {
        if (askers[number] > 0) {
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
    atomic_store(&is_deferring, false);
    if (stop_is_requested()) {
        end_by(requested_by);
        await_end();
    }
}

void stop_guard_draft(stop_draft *draft, const char *path)
{
    *draft = (stop_draft){.path = path};
    if (path) {
        stop_hold();
        g_mutex_lock(&drafts_lock);
        draft->next = drafts;
        drafts = draft;
        g_mutex_unlock(&drafts_lock);
        stop_release();
    }
}

void stop_forget_draft(stop_draft *draft)
{
    stop_hold();
    g_mutex_lock(&drafts_lock);
    stop_draft **link = &drafts;
    while (*link && *link != draft) {
        link = &(*link)->next;
    }
    if (*link) {
        *link = draft->next;
    }
    g_mutex_unlock(&drafts_lock);
    stop_release();
}
