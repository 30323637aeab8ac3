/* Calls that start again with less memory, on a device that another process has partly filled.
 *
 * Until a driver has refused memory, calls run side by side and handles keep their buffers. From
 * then on the calls of a context take turns, and each gives its buffers up as it ends, so that the
 * next can plan for all that is free. */
#include "runtime/internal.h"

enum {
    MAX_ATTEMPTS = 4 /* The other process may be growing. */
};

/* A progress callback may make a call of its own, within its caller's turn. */
static _Thread_local const clml_context *in_turn;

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
    clml_context *whole = context->whole;
    const bool is_alone = whole->refusals > 0;
    (is_alone ? g_rw_lock_writer_lock : g_rw_lock_reader_lock)(&whole->turn_lock);
    if (is_alone) {
        reset(call);
        for (size_t i = 0; i < context->device_count; i++) {
            rt_pool_seek_more_room(context->devices[i]);
        }
    }
    const size_t earlier_refusals = is_alone ? whole->refusals : 0;
    const clml_context *outer = in_turn;
    in_turn = whole;
    const clml_status status = call->run(call->user, error);
    in_turn = outer;
    const size_t refusals = whole->refusals;
    if (refusals > 0) {
        reset(call);
    }
    (is_alone ? g_rw_lock_writer_unlock : g_rw_lock_reader_unlock)(&whole->turn_lock);
    *was_refused = refusals > earlier_refusals;
    return status;
}

clml_status rt_run_replanning(clml_context *context, const rt_replanned_call *call,
                              clml_error *error)
{
    if (context->device_count == 0) {
        return call->run(call->user, error);
    }
    TRY(rt_check_fork(error));
    clml_error cause; /* Also of a lack of memory that is then overcome. */
    bool was_refused = false;
    clml_status status = in_turn == context->whole ? call->run(call->user, &cause)
                                                   : run_once(context, call, &was_refused, &cause);
    for (int i = 1; i < MAX_ATTEMPTS && status == CLML_ERROR_MEMORY && was_refused; i++) {
        status = run_once(context, call, &was_refused, &cause);
    }
    return status == CLML_OK ? CLML_OK : FAIL(error, status, "%s", cause.message);
}
