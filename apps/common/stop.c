#include "common/stop.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

#include "common/ranks.h"

/* timeout(1) and some job schedulers send their signal twice in a row. */
static const long long ECHO_MILLISECONDS = 1000;
static const int SIGNAL_STATUS = 128; /* As shells report an end by a signal. */

/* A handler may wait for this lock, because its holder takes no signal and allocates nothing. */
static GMutex drafts_lock;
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

/* Gives the signals that were blocked before. */
static sigset_t lock_drafts(void)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    g_mutex_lock(&drafts_lock);
    return before;
}

static void unlock_drafts(const sigset_t *blocked)
{
    g_mutex_unlock(&drafts_lock);
    pthread_sigmask(SIG_SETMASK, blocked, NULL);
}

/* It keeps the lock, so that no other thread makes one more draft. */
static void end_by(int number)
{
    sigset_t blocked = lock_drafts();
    for (const stop_draft *draft = drafts; draft; draft = draft->next) {
        unlink(draft->path);
    }
    signal(number, SIG_DFL);
    raise(number);
    sigfillset(&blocked);
    sigdelset(&blocked, number);
    pthread_sigmask(SIG_SETMASK, &blocked, NULL);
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
    } else if (milliseconds_now() - atomic_load(&requested_at) >= ECHO_MILLISECONDS) {
        end_by(requested_by);
    }
}

/* Under the lock, or end_by could meet its own handler in place of the default action, and hang. */
static void install_handlers(void)
{
    static const int endings[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    const sigset_t blocked = lock_drafts();
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        struct sigaction before;
        if (sigaction(endings[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(endings[i], &action, NULL);
        }
    }
    unlock_drafts(&blocked);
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
    }
}

int stop_create_draft(stop_draft *draft, mode_t permissions)
{
    install_handlers();
    const sigset_t blocked = lock_drafts();
    const int descriptor = g_mkstemp_full(draft->path, O_WRONLY | O_CLOEXEC, (int)permissions);
    const int cause = errno;
    if (descriptor >= 0) {
        draft->next = drafts;
        drafts = draft;
    }
    unlock_drafts(&blocked);
    errno = cause;
    return descriptor;
}

void stop_forget_draft(stop_draft *draft)
{
    const sigset_t blocked = lock_drafts();
    stop_draft **link = &drafts;
    while (*link && *link != draft) {
        link = &(*link)->next;
    }
    if (*link) {
        *link = draft->next;
    }
    unlock_drafts(&blocked);
}
