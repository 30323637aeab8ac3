/* A workaround for a bug in PoCL's CPU driver, seen in 3.1 and 5.0.
 *
 * It loads a kernel anew for each grid larger than the last, and counts every ending launch against
 * the newest copy. If launches on other queues were running from an older one, that count falls
 * below zero and the process aborts. So a launch with a larger grid than its kernel has had runs
 * alone. The driver's table is the process's, and so is the list of queues here. */
#ifndef RUNTIME_GRID_GUARD_H
#define RUNTIME_GRID_GUARD_H

#include "runtime/internal.h"

/* Streams of other drivers are not listed, and their launches go straight through. */
void grid_guard_add(rt_stream *stream);
void grid_guard_remove(rt_stream *stream);

/* Queues a launch whose arguments are bound. */
clml_status grid_guard_enqueue(rt_stream *stream, const rt_launch *launch, cl_event *event,
                               clml_error *error);

#endif
