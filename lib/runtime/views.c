/* The devices' side of shared buffers: uploading a launch's ranges, and evicting others.
 *
 * Transfers have a queue of their own, and the host waits for each. So the table is always exact,
 * and the device meanwhile runs the launches that were queued before. */
#include <stdlib.h>

#include "runtime/store.h"

enum {
    ADDENDS_AT_ONCE = 1 << 20
};

static size_t length(byte_range range)
{
    return range.end - range.first;
}

static byte_range overlap(byte_range a, byte_range b)
{
    const size_t first = size_max(a.first, b.first);
    return (byte_range){first, size_max(first, size_min(a.end, b.end))};
}

static uint32_t holder(const rt_store_device *store_device)
{
    return 1U << store_device->index;
}

static void drop_last_use(view *v)
{
    if (v->last_use && !rt_is_forked()) {
        opencl.clReleaseEvent(v->last_use);
        v->last_use = NULL;
    }
}

/* Starts the queued launches, and lets each view be waited for without those queued later. */
static clml_status mark_queue(rt_store_device *store_device, clml_error *error)
{
    cl_command_queue queue = store_device->launches->queue;
    cl_event marker;
    TRY(CL_CALL(error, clEnqueueMarkerWithWaitList, queue, 0, NULL, &marker));
    for (rt_shared *shared = store_device->store->buffers; shared; shared = shared->next) {
        for (view *v = shared->views[store_device->index]; v; v = v->next) {
            if (!v->last_use && opencl.clRetainEvent(marker) == CL_SUCCESS) {
                v->last_use = marker;
            }
        }
    }
    opencl.clReleaseEvent(marker);
    return CL_CALL(error, clFlush, queue);
}

void rt_store_mark_idle(rt_store_device *store_device)
{
    g_mutex_lock(&store_device->lock);
    for (rt_shared *shared = store_device->store->buffers; shared; shared = shared->next) {
        for (view *v = shared->views[store_device->index]; v; v = v->next) {
            v->is_idle = true;
        }
    }
    g_mutex_unlock(&store_device->lock);
}

static clml_status wait_for(rt_store_device *store_device, view *v, clml_error *error)
{
    if (v->is_idle) {
        return CLML_OK;
    }
    return v->last_use ? CL_CALL(error, clWaitForEvents, 1, &v->last_use)
                       : CL_CALL(error, clFinish, store_device->launches->queue);
}

static clml_status transfer(rt_store_device *store_device, view *v, byte_range range, void *host,
                            bool is_upload, clml_error *error)
{
    if (!store_device->transfers) {
        TRY(rt_stream_create(store_device->launches->device, &store_device->transfers, error));
    }
    TRY(wait_for(store_device, v, error));
    store_device->store->context->moved_bytes += length(range);
    const size_t offset = range.first - v->range.first;
    rt_stream *stream = store_device->transfers;
    return rt_finish_or_abandon(
        stream,
        is_upload ? rt_upload(stream, v->buffer, offset, host, length(range), error)
                  : rt_download(stream, v->buffer, offset, host, length(range), error),
        error);
}

/* Downloads the parts of a range that are valid only on this device. */
static clml_status write_back(rt_store_device *store_device, rt_shared *shared, view *v,
                              byte_range range, clml_error *error)
{
    const byte_range within = overlap(v->range, range);
    SHARED_FOR_SEGMENTS (segment, shared, within) {
        if (segment.holders == holder(store_device)) {
            TRY(transfer(store_device, v, segment.range, shared->host + segment.range.first, false,
                         error));
            TRY(shared_change(shared, segment.range, 0, HOLDER_HOST, error));
        }
    }
    return CLML_OK;
}

clml_status views_write_back(rt_shared *shared, byte_range range, uint32_t skipped,
                             clml_error *error)
{
    SHARED_FOR_SEGMENTS (segment, shared, range) {
        if (segment.holders == 0 || segment.holders & (skipped | HOLDER_HOST | HOLDER_ZERO)) {
            continue;
        }
        rt_store_device *store_device = &shared->store->devices[__builtin_ctz(segment.holders)];
        clml_status status = CLML_OK;
        g_mutex_lock(&store_device->lock);
        for (view *v = shared->views[store_device->index]; status == CLML_OK && v; v = v->next) {
            status = write_back(store_device, shared, v, segment.range, error);
        }
        g_mutex_unlock(&store_device->lock);
        TRY(status);
    }
    return CLML_OK;
}

clml_status view_add_to_host(rt_store_device *store_device, rt_shared *shared, view *v,
                             clml_error *error)
{
    const size_t most_bytes = ADDENDS_AT_ONCE * sizeof *store_device->addends;
    if (!store_device->addends) {
        store_device->addends = malloc(most_bytes);
    }
    if (!store_device->addends) {
        return FAIL_MEMORY(error, shared->purpose);
    }
    for (size_t first = v->range.first; first < v->range.end; first += most_bytes) {
        const byte_range part = {first, size_min(first + most_bytes, v->range.end)};
        TRY(transfer(store_device, v, part, store_device->addends, false, error));
        TRY(shared_add(shared, first, store_device->addends, length(part) / sizeof(uint32_t),
                       error));
    }
    v->is_partial = false;
    return CLML_OK;
}

/* Unlinks an idle view, and gives its buffer. */
static rt_buffer *remove_view(rt_store_device *store_device, rt_shared *shared, view *v)
{
    view **link = &shared->views[store_device->index];
    while (*link != v) {
        link = &(*link)->next;
    }
    *link = v->next;
    rt_buffer *buffer = v->buffer;
    drop_last_use(v);
    g_free(v);
    return buffer;
}

void views_discard(rt_store_device *store_device, rt_shared *shared)
{
    for (view *v; (v = shared->views[store_device->index]);) {
        wait_for(store_device, v, NULL);
        rt_buffer_release(remove_view(store_device, shared, v));
    }
}

/* Saves a view's contents, and replaces `*freed` with its buffer. */
static clml_status evict(rt_store_device *store_device, rt_shared *shared, view *v,
                         rt_buffer **freed, clml_error *error)
{
    TRY(v->is_partial ? view_add_to_host(store_device, shared, v, error)
                      : write_back(store_device, shared, v, v->range, error));
    TRY(wait_for(store_device, v, error));
    TRY(shared_change(shared, v->range, holder(store_device), 0, error));
    rt_buffer_release(*freed);
    *freed = remove_view(store_device, shared, v);
    return CLML_OK;
}

typedef struct victim {
    rt_shared *shared;
    view *view;
    size_t candidates;
} victim;

/* The view that has been idle longest, of those that the current launch does not use. */
static void find_oldest(const rt_store_device *store_device, rt_shared *shared, size_t least_bytes,
                        victim *best)
{
    for (view *v = shared->views[store_device->index]; v; v = v->next) {
        if (v->last_launch < store_device->launch_count && v->buffer->capacity >= least_bytes) {
            best->candidates++;
            if (!best->view || v->last_launch < best->view->last_launch) {
                *best = (victim){shared, v, best->candidates};
            }
        }
    }
}

/* Drivers take long to free and allocate, so a view prefers the memory of an earlier view of the
 * same shared buffer, unless that is the only one and so probably still in use. */
static victim choose_victim(const rt_store_device *store_device, rt_shared *wanting, size_t bytes)
{
    victim best = {0};
    find_oldest(store_device, wanting, bytes, &best);
    if (best.candidates < 2 || best.view->buffer->capacity / 2 > bytes) {
        for (rt_shared *shared = store_device->store->buffers; shared; shared = shared->next) {
            find_oldest(store_device, shared, 0, &best);
        }
    }
    return best;
}

/* `*buffer` may be an evicted view's, and is the caller's to release if this fails. */
static clml_status make_room(rt_store_device *store_device, rt_shared *shared, byte_range range,
                             rt_buffer **buffer, clml_error *error)
{
    for (view *v = shared->views[store_device->index], *next; v; v = next) {
        next = v->next;
        if (length(overlap(v->range, range)) == 0) {
            continue;
        }
        if (v->last_launch == store_device->launch_count) {
            return FAIL(error, CLML_ERROR_ARGUMENT, "two ranges of %s overlap", shared->purpose);
        }
        TRY(evict(store_device, shared, v, buffer, error));
    }
    rt_device *device = store_device->launches->device;
    const size_t footprint = rt_buffer_footprint(length(range));
    for (;;) {
        if (*buffer &&
            ((*buffer)->capacity < length(range) || (*buffer)->capacity / 2 >= footprint)) {
            rt_buffer_release(*buffer);
            *buffer = NULL;
        }
        const victim oldest = *buffer || rt_device_free_bytes(device) >= footprint
                                  ? (victim){0}
                                  : choose_victim(store_device, shared, length(range));
        if (oldest.view) {
            TRY(evict(store_device, oldest.shared, oldest.view, buffer, error));
            continue;
        }
        /* A failed allocation lowers the free memory, so views may have to be evicted after all. */
        clml_error cause;
        const clml_status status =
            rt_buffer_reserve(device, buffer, length(range), shared->purpose, &cause);
        if (status != CLML_ERROR_MEMORY || rt_device_free_bytes(device) >= footprint ||
            !choose_victim(store_device, shared, length(range)).view) {
            return status == CLML_OK ? CLML_OK : FAIL(error, status, "%s", cause.message);
        }
    }
}

static view *find_view(const rt_store_device *store_device, const rt_shared *shared,
                       byte_range range)
{
    view *v = shared->views[store_device->index];
    while (v && (v->range.first != range.first || v->range.end != range.end)) {
        v = v->next;
    }
    return v;
}

static clml_status add_view(rt_store_device *store_device, rt_shared *shared, byte_range range,
                            view **out, clml_error *error)
{
    rt_buffer *buffer = NULL;
    const clml_status status = make_room(store_device, shared, range, &buffer, error);
    if (status != CLML_OK) {
        rt_buffer_release(buffer);
        return status;
    }
    view **first = &shared->views[store_device->index];
    const view added = {.range = range, .buffer = buffer, .is_idle = true, .next = *first};
    *first = *out = g_memdup2(&added, sizeof added);
    return CLML_OK;
}

static clml_status fill_zeros(rt_store_device *store_device, view *v, byte_range range,
                              clml_error *error)
{
    if (v->is_zero) {
        return CLML_OK;
    }
    v->is_idle = false;
    drop_last_use(v);
    const uint32_t zero = 0;
    const size_t offset = range.first - v->range.first;
    const size_t pattern_bytes = (offset | length(range)) % sizeof zero == 0 ? sizeof zero : 1;
    return rt_fill(store_device->launches, v->buffer, offset, &zero, pattern_bytes, length(range),
                   error);
}

/* Uploads come first, since they must not wait for the fills. */
static clml_status refresh(rt_store_device *store_device, rt_shared *shared, view *v,
                           clml_error *error)
{
    const uint32_t cheap = holder(store_device) | HOLDER_ZERO;
    SHARED_FOR_SEGMENTS (segment, shared, v->range) {
        if (!(segment.holders & cheap) && segment.holders & HOLDER_HOST) {
            TRY(transfer(store_device, v, segment.range, shared->host + segment.range.first, true,
                         error));
            TRY(shared_change(shared, segment.range, 0, holder(store_device), error));
        }
    }
    SHARED_FOR_SEGMENTS (segment, shared, v->range) {
        if (!(segment.holders & holder(store_device))) {
            TRY(fill_zeros(store_device, v, segment.range, error));
            TRY(shared_change(shared, segment.range, 0, holder(store_device), error));
        }
    }
    return CLML_OK;
}

/* Makes the view's contents valid for the launch, and records what the launch does to them. */
static clml_status use_view(rt_store_device *store_device, const rt_arg *arg, view *v,
                            clml_error *error)
{
    rt_shared *shared = arg->shared;
    if (arg->kind == RT_ARG_SUMMED) {
        if (!v->is_partial) {
            TRY(fill_zeros(store_device, v, v->range, error));
            TRY(shared_change(shared, v->range, holder(store_device), 0, error));
        }
        v->is_partial = true;
    } else if (v->is_partial) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%s have not been summed", shared->purpose);
    } else if (arg->access & RT_READ) {
        TRY(refresh(store_device, shared, v, error));
    }
    v->is_zero = arg->access == RT_DRAIN;
    v->is_idle = false;
    if (arg->access == RT_DRAIN) {
        return shared_change(shared, v->range, holder(store_device), 0, error);
    }
    return arg->kind != RT_ARG_SUMMED && arg->access & RT_WRITE
               ? shared_change(shared, v->range, ALL_HOLDERS, holder(store_device), error)
               : CLML_OK;
}

typedef struct use {
    byte_range range;
    view *view;
} use;

/* The views that exist are claimed first, so that none is evicted for another of the same launch.
 */
static clml_status use_views(rt_store_device *store_device, const rt_launch *launch, use *uses,
                             clml_error *error)
{
    store_device->launch_count++;
    bool lacks_any = false;
    for (size_t i = 0; i < launch->arg_count; i++) {
        if (length(uses[i].range) > 0) {
            view *v = uses[i].view = find_view(store_device, launch->args[i].shared, uses[i].range);
            lacks_any |= !v;
            if (v) {
                v->last_launch = store_device->launch_count;
            }
        }
    }
    TRY(lacks_any ? mark_queue(store_device, error) : CLML_OK);
    for (size_t i = 0; i < launch->arg_count; i++) {
        const rt_arg *arg = &launch->args[i];
        if (length(uses[i].range) > 0 && !uses[i].view) {
            uses[i].view = find_view(store_device, arg->shared, uses[i].range);
            TRY(uses[i].view
                    ? CLML_OK
                    : add_view(store_device, arg->shared, uses[i].range, &uses[i].view, error));
            uses[i].view->last_launch = store_device->launch_count;
        }
        TRY(uses[i].view ? use_view(store_device, arg, uses[i].view, error) : CLML_OK);
    }
    return CLML_OK;
}

static clml_status derive_range(const rt_store_device *store_device, const rt_arg *arg,
                                byte_range *out, clml_error *error)
{
    rt_shared *shared = arg->shared;
    if (!store_device || shared->store != store_device->store ||
        (shared->is_borrowed && arg->access != RT_READ)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "this launch cannot use %s in that way",
                    shared->purpose);
    }
    *out = (byte_range){0, shared->bytes};
    if (arg->kind != RT_ARG_REPLICATED) {
        TRY(shared_range(shared, arg->first_slice, arg->slices, out, error));
    }
    const bool is_read = arg->kind != RT_ARG_SUMMED && arg->access & RT_READ;
    return is_read ? views_write_back(shared, *out, holder(store_device), error) : CLML_OK;
}

clml_status rt_store_prepare_launch(rt_store_device *store_device, const rt_launch *launch,
                                    cl_mem *memories, clml_error *error)
{
    use uses[RT_MAX_ARGS] = {0};
    for (size_t i = 0; i < launch->arg_count; i++) {
        if (launch->args[i].shared) {
            TRY(derive_range(store_device, &launch->args[i], &uses[i].range, error));
        }
    }
    if (!store_device) {
        return CLML_OK;
    }
    g_mutex_lock(&store_device->lock);
    const clml_status status = use_views(store_device, launch, uses, error);
    for (size_t i = 0; i < launch->arg_count; i++) {
        if (uses[i].view) {
            memories[i] = uses[i].view->buffer->memory;
            drop_last_use(uses[i].view);
        }
    }
    g_mutex_unlock(&store_device->lock);
    return status;
}
