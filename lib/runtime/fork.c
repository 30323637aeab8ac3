/* A driver's threads and its connection to the card do not survive fork(), so any call into it from
 * the child may hang. So calls in the child fail, and release nothing that the parent opened. */
#include <pthread.h>

#include "runtime/internal.h"

static atomic_bool is_forked;

static void note_fork(void)
{
    is_forked = true;
}

void rt_watch_for_fork(void)
{
    static gsize once;
    if (g_once_init_enter(&once)) {
        pthread_atfork(NULL, NULL, note_fork); /* GLib has nothing like it. */
        g_once_init_leave(&once, 1);
    }
}

bool rt_is_forked(void)
{
    return atomic_load_explicit(&is_forked, memory_order_relaxed);
}

void rt_record_fork(clml_error *error)
{
    error_record(error, CLML_ERROR_DEVICE,
                 "this process was made by fork() after its parent had started OpenCL, and drivers "
                 "do not survive that. Fork before devices are first listed or opened, start the "
                 "process with exec or spawn, or use the device \"ref\" in it");
}
