/* A driver's threads and its connection to the card do not survive fork(), so any call into it from
 * the child may hang. The child is told so, and leaves all that the parent opened alone. */
#include <stdatomic.h>

#include "runtime/internal.h"

static atomic_bool is_forked;

static void note_fork(void)
{
    is_forked = true;
}

static void register_handler(void)
{
    pthread_atfork(NULL, NULL, note_fork);
}

void rt_watch_for_fork(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, register_handler);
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
