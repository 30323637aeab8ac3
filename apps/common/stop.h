/* What Ctrl-C, SIGTERM and SIGHUP do to a tool. Signals that were ignored at the start stay so. */
#ifndef COMMON_STOP_H
#define COMMON_STOP_H

#include <stdbool.h>

/* From now on a signal only asks the work to stop; another, a second or more later, ends the
 * process. Call it after the device is open and its programs are built, because PoCL's LLVM
 * installs handlers of its own. */
void stop_defer(void);
bool stop_is_requested(void);
/* Collective: whether a signal has asked any rank to stop. Then it counts as having asked all. */
bool stop_is_agreed(void);

/* Ends the process by the signal that asked, if one did, so that a calling script stops too.
 * Otherwise signals end it at once again. */
void stop_obey(void);

/* Between these two calls a signal does not end the process; it does so when the last thread
 * releases. Hold only for work that cannot wait for another process. Holds may nest. */
void stop_hold(void);
void stop_release(void);

/* A file that is removed if a signal ends the process. It must not move while it is guarded. */
typedef struct stop_draft {
    const char *path;
    struct stop_draft *next;
} stop_draft;

/* Any thread may call these. To make a file and guard it in one step, hold around both. The path is
 * borrowed; with NULL nothing is guarded. */
void stop_guard_draft(stop_draft *draft, const char *path);
void stop_forget_draft(stop_draft *draft);

#endif
