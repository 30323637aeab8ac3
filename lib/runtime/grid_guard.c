#include "runtime/grid_guard.h"

/* Held for writing while the list changes or a launch runs alone, and for reading to queue another.
 */
static GRWLock lock;
static GSList *queues;

void grid_guard_add(rt_stream *stream)
{
    /* GLib would set the lock up on first use, but in a way that ThreadSanitizer reports. */
    static gsize once;
    if (g_once_init_enter(&once)) {
        g_rw_lock_init(&lock);
        g_once_init_leave(&once, 1);
    }
    if (stream->device->description.is_pocl_cpu) {
        g_rw_lock_writer_lock(&lock);
        queues = g_slist_prepend(queues, stream->queue);
        g_rw_lock_writer_unlock(&lock);
    }
}

void grid_guard_remove(rt_stream *stream)
{
    if (stream->device->description.is_pocl_cpu) {
        g_rw_lock_writer_lock(&lock);
        queues = g_slist_remove(queues, stream->queue);
        g_rw_lock_writer_unlock(&lock);
    }
}

static clml_status enqueue(cl_command_queue queue, const rt_launch *launch, cl_event *event,
                           clml_error *error)
{
    const size_t group_items = launch->group_items;
    const size_t items = size_mul(launch->groups, group_items);
    return CL_CALL(error, clEnqueueNDRangeKernel, queue, launch->kernel->cl, 1, NULL, &items,
                   &group_items, 0, NULL, event);
}

static clml_status run_alone(cl_command_queue queue, const rt_launch *launch, cl_event *event,
                             clml_error *error)
{
    for (const GSList *other = queues; other; other = other->next) {
        TRY(CL_CALL(error, clFinish, other->data));
    }
    TRY(enqueue(queue, launch, event, error));
    launch->kernel->most_groups = launch->groups;
    return CL_CALL(error, clFinish, queue);
}

clml_status grid_guard_enqueue(rt_stream *stream, const rt_launch *launch, cl_event *event,
                               clml_error *error)
{
    if (!stream->device->description.is_pocl_cpu) {
        return enqueue(stream->queue, launch, event, error);
    }
    const bool grows = launch->groups > launch->kernel->most_groups;
    (grows ? g_rw_lock_writer_lock : g_rw_lock_reader_lock)(&lock);
    const clml_status status = (grows ? run_alone : enqueue)(stream->queue, launch, event, error);
    (grows ? g_rw_lock_writer_unlock : g_rw_lock_reader_unlock)(&lock);
    return status;
}
