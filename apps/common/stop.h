/* What Ctrl-C, SIGTERM and SIGHUP do to a tool. Signals that were ignored at the start stay so. */
#ifndef COMMON_STOP_H
#define COMMON_STOP_H

#include <stdbool.h>

/* From now on a signal removes the temporary files before it ends the process. */
void stop_install_handlers(void);

/* From now on a signal only asks the work to stop; another, a second or more later, ends the
 * process. Call it after the device is open and its programs are built, because PoCL's LLVM
 * installs handlers of its own. */
void stop_defer(void);
bool stop_is_requested(void);
/* Collective: whether a signal has asked any rank to stop. Then it counts as having asked all. */
bool stop_is_agreed(void);

/* Collective: if a signal has asked any rank to stop, waits until rank 0 has saved its work, and
 * ends the process by that signal, so that a calling script stops too. Otherwise signals end the
 * process at once again. */
void stop_obey(void);

#endif
