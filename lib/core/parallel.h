/* Running a known number of independent tasks on the host's threads. */
#ifndef CORE_PARALLEL_H
#define CORE_PARALLEL_H

#include <clml/base.h>

/* `thread` is below parallel_threads(), and no two tasks run with the same number at once, so it
 * can index scratch memory. */
typedef void parallel_task(size_t task, size_t thread, void *user);

size_t parallel_cores(void);

/* How many threads parallel_for uses at most. A `thread_limit` of 0 is one for each core. */
size_t parallel_threads(size_t count, size_t thread_limit);

/* Hands out tasks 0 to count - 1 in order, and returns when all have ended. The caller is
 * thread 0, so this cannot fail, and a single task starts no thread. */
void parallel_for(size_t count, size_t thread_limit, parallel_task *run, void *user);

/* The same for tasks that can fail. It gives the failure of the lowest task that failed, and may
 * leave out the tasks after it. */
typedef clml_status parallel_fallible_task(size_t task, size_t thread, void *user,
                                           clml_error *error);
clml_status parallel_try(size_t count, size_t thread_limit, parallel_fallible_task *run, void *user,
                         clml_error *error);

#endif
