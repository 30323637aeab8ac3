/* Retrying a call with less memory, on a device that another process has partly filled.
 *
 * Until an allocation fails, calls run concurrently and handles keep their buffers. From then on
 * the calls of a context run one at a time, and each releases its buffers as it ends, so that the
 * next can plan for all that is free. */
#include "runtime/internal.h"

enum {
    MAX_ATTEMPTS = 4 /* The other process may be growing. */
};

/* The context whose call lock this thread holds. A progress callback may make a nested call. */
static _Thread_local const clml_context *locked_context;

static void reset(const rt_replanned_call *call)
{
    if (call->reset) {
        call->reset(call->user);
    }
}

/* `*was_refused` tells whether a driver refused memory that the call's plan counted on. */
static clml_status run_once(clml_context *context, const rt_replanned_call *call, bool *was_refused,
                            clml_error *error)
{
    clml_context *root = context->root;
    const bool is_alone = root->failed_allocations > 0;
    (is_alone ? g_rw_lock_writer_lock : g_rw_lock_reader_lock)(&root->call_lock);
    if (is_alone) {
        reset(call);
        for (size_t i = 0; i < context->device_count; i++) {
            rt_pool_measure_again(context->devices[i]);
        }
    }
    const size_t earlier_failures = is_alone ? root->failed_allocations : 0;
    const clml_context *outer = locked_context;
    locked_context = root;
    const clml_status status = call->run(call->user, error);
    locked_context = outer;
    const size_t failed_allocations = root->failed_allocations;
    if (failed_allocations > 0) {
        reset(call);
    }
    (is_alone ? g_rw_lock_writer_unlock : g_rw_lock_reader_unlock)(&root->call_lock);
    *was_refused = failed_allocations > earlier_failures;
    return status;
}

clml_status rt_run_replanning(clml_context *context, const rt_replanned_call *call,
                              clml_error *error)
{
    if (context->device_count == 0) {
        return call->run(call->user, error);
    }
    TRY(rt_check_fork(error));
    clml_error cause; /* A retry that succeeds must leave the caller's error alone. */
    bool was_refused = false;
    clml_status status = locked_context == context->root
                             ? call->run(call->user, &cause)
                             : run_once(context, call, &was_refused, &cause);
    for (int i = 1; i < MAX_ATTEMPTS && status == CLML_ERROR_MEMORY && was_refused; i++) {
        status = run_once(context, call, &was_refused, &cause);
    }
    return status == CLML_OK ? CLML_OK : FAIL(error, status, "%s", cause.message);
}
