/* The runtime's pool takes a buffer back only when no queued work uses it. An engine has one
 * stream, whose work runs in order, so it can reuse its own spare buffers without waiting. */
#include "tensor/storage.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/memory.h"

enum {
    /* Spare buffers take at most this part of the device's memory. */
    SPARE_PARTS = 4,
    MAX_SPARES = 256,
    STAGING_BYTES = 1 << 20,
    STAGING_ALIGNMENT = 64,
    MAX_STAGED_BYTES = 64 << 10,
};

tensor_storage *storage_create(clml_tensor_engine *engine, size_t bytes)
{
    tensor_storage *storage = g_new(tensor_storage, 1);
    *storage = (tensor_storage){engine, 1, bytes, .link = {.data = storage}};
    return storage;
}

tensor_storage *storage_retain(tensor_storage *storage)
{
    storage->references++;
    return storage;
}

static rt_buffer *take_buffer_of_spare(tensor_storage *spare)
{
    rt_buffer *buffer = spare->buffer;
    g_queue_unlink(&spare->engine->spares, &spare->link);
    spare->engine->spare_bytes -= rt_buffer_footprint(spare->bytes);
    g_free(spare);
    return buffer;
}

clml_status storage_release_spares(clml_tensor_engine *engine, clml_error *error)
{
    const clml_status status = engine->spares.length ? rt_finish(engine->stream, error) : CLML_OK;
    while (engine->spares.length > 0) {
        rt_buffer_release(take_buffer_of_spare(engine->spares.tail->data));
    }
    return status;
}

void storage_release(tensor_storage *storage)
{
    if (!storage || --storage->references > 0) {
        return;
    }
    clml_tensor_engine *engine = storage->engine;
    if (storage->buffer) {
        g_queue_unlink(&engine->resident, &storage->link);
        g_queue_push_head_link(&engine->spares, &storage->link);
        engine->spare_bytes += rt_buffer_footprint(storage->bytes);
    } else {
        free(storage->host);
        g_free(storage);
    }
}

static clml_status allocate_on_host(const tensor_storage *storage, void **out, clml_error *error)
{
    *out = memory_large(storage->bytes, 1);
    return *out ? CLML_OK
                : FAIL(error, CLML_ERROR_MEMORY, "out of memory for a tensor of %zu bytes",
                       storage->bytes);
}

clml_status storage_read(tensor_storage *storage, size_t offset, void *data, size_t bytes,
                         clml_error *error)
{
    if (storage->buffer) {
        rt_stream *stream = storage->engine->stream;
        return rt_finish_or_abandon(
            stream, rt_download(stream, storage->buffer, offset, data, bytes, error), error);
    }
    TRY(storage_move_to_host(storage, error));
    memcpy(data, (const char *)storage->host + offset, bytes);
    return CLML_OK;
}

clml_status storage_move_to_host(tensor_storage *storage, clml_error *error)
{
    if (storage->host) {
        return CLML_OK;
    }
    void *host;
    TRY(allocate_on_host(storage, &host, error));
    if (storage->buffer) {
        rt_stream *stream = storage->engine->stream;
        const clml_status status = rt_finish_or_abandon(
            stream, rt_download(stream, storage->buffer, 0, host, storage->bytes, error), error);
        if (status != CLML_OK) {
            free(host);
            return status;
        }
        g_queue_unlink(&storage->engine->resident, &storage->link);
        g_clear_pointer(&storage->buffer, rt_buffer_release);
    }
    storage->host = host;
    return CLML_OK;
}

clml_status storage_make_room(clml_tensor_engine *engine, size_t bytes, clml_error *error)
{
    TRY(storage_release_spares(engine, error));
    while (engine->resident.length > 0 && rt_device_free_bytes(engine->scheduler->device) < bytes) {
        TRY(storage_move_to_host(engine->resident.tail->data, error));
    }
    return CLML_OK;
}

static rt_buffer *find_spare(clml_tensor_engine *engine, size_t bytes)
{
    const size_t footprint = rt_buffer_footprint(bytes);
    for (GList *link = engine->spares.head; link; link = link->next) {
        tensor_storage *spare = link->data;
        if (rt_buffer_footprint(spare->bytes) == footprint) {
            return take_buffer_of_spare(spare);
        }
    }
    return NULL;
}

static clml_status acquire_buffer(clml_tensor_engine *engine, size_t bytes, rt_buffer **out,
                                  clml_error *error)
{
    rt_device *device = engine->scheduler->device;
    *out = find_spare(engine, bytes);
    if (!*out && (engine->spares.length > MAX_SPARES ||
                  engine->spare_bytes > rt_device_free_bytes(device) / (SPARE_PARTS - 1))) {
        TRY(storage_release_spares(engine, error));
    }
    for (;;) {
        clml_error cause;
        const clml_status status = rt_buffer_reserve(device, out, bytes, "a tensor", &cause);
        tensor_storage *oldest = g_queue_peek_tail(&engine->resident);
        if (status == CLML_OK) {
            return status;
        }
        if (status == CLML_ERROR_MEMORY && engine->spares.length > 0) {
            TRY(storage_release_spares(engine, error));
        } else if (status == CLML_ERROR_MEMORY && oldest && oldest->hold != engine->holds) {
            TRY(storage_move_to_host(oldest, error));
        } else {
            return FAIL(error, status, "%s", cause.message);
        }
    }
}

/* A small upload, such as a filter's weights, goes from a copy, so that nothing waits for it. */
static clml_status upload(clml_tensor_engine *engine, rt_buffer *buffer, const void *data,
                          size_t bytes, clml_error *error)
{
    if (bytes > MAX_STAGED_BYTES) {
        TRY(rt_upload(engine->stream, buffer, 0, data, bytes, error));
        return rt_finish(engine->stream, error);
    }
    TRY(rt_host_reserve(engine->scheduler->device, &engine->staging, STAGING_BYTES, error));
    if (engine->staged_bytes + bytes > STAGING_BYTES) {
        TRY(rt_finish(engine->stream, error));
        engine->staged_bytes = 0;
    }
    void *copy = memcpy((char *)engine->staging.data + engine->staged_bytes, data, bytes);
    engine->staged_bytes += size_round_up(bytes, STAGING_ALIGNMENT);
    return rt_upload(engine->stream, buffer, 0, copy, bytes, error);
}

static clml_status move_to_device(tensor_storage *storage, const void *data, clml_error *error)
{
    clml_tensor_engine *engine = storage->engine;
    rt_buffer *buffer;
    TRY(acquire_buffer(engine, storage->bytes, &buffer, error));
    const clml_status status = data ? upload(engine, buffer, data, storage->bytes, error) : CLML_OK;
    if (status != CLML_OK) {
        rt_abandon(engine->stream);
        rt_buffer_release(buffer);
        return status;
    }
    g_clear_pointer(&storage->host, free);
    storage->buffer = buffer;
    g_queue_push_head_link(&engine->resident, &storage->link);
    return CLML_OK;
}

/* Marks the storages as the most recently used, and refuses them if they can never fit. */
static clml_status start_hold(clml_tensor_engine *engine, tensor_storage *const *storages,
                              size_t count, clml_error *error)
{
    const sched *scheduler = engine->scheduler;
    const uint64_t memory_bytes = clml_context_device(scheduler->context, 0)->memory_bytes;
    size_t total = 0;
    size_t largest = 0;
    engine->holds++;
    for (size_t i = 0; i < count; i++) {
        tensor_storage *storage = storages[i];
        if (!storage || storage->hold == engine->holds) {
            continue;
        }
        storage->hold = engine->holds;
        total = size_add(total, rt_buffer_footprint(storage->bytes));
        largest = size_max(largest, storage->bytes);
        if (storage->buffer) {
            g_queue_unlink(&engine->resident, &storage->link);
            g_queue_push_head_link(&engine->resident, &storage->link);
        }
    }
    if (total > memory_bytes || largest > scheduler->buffer_bytes) {
        return FAIL(error, CLML_ERROR_MEMORY,
                    "the operation needs %zu bytes, %zu of them for one tensor, and %s takes "
                    "%" G_GUINT64_FORMAT " bytes, %zu of them in one buffer",
                    total, largest, rt_device_name(scheduler->device), memory_bytes,
                    scheduler->buffer_bytes);
    }
    return CLML_OK;
}

clml_status storage_hold_on_device(clml_tensor_engine *engine, tensor_storage *const *storages,
                                   size_t count, clml_error *error)
{
    TRY(start_hold(engine, storages, count, error));
    for (size_t i = 0; i < count; i++) {
        if (storages[i] && !storages[i]->buffer) {
            TRY(move_to_device(storages[i], storages[i]->host, error));
        }
    }
    return CLML_OK;
}

static clml_status fill_on_device(tensor_storage *storage, const void *data, clml_error *error)
{
    const uint8_t zero = 0;
    TRY(start_hold(storage->engine, &storage, 1, error));
    TRY(move_to_device(storage, data, error));
    return data ? CLML_OK
                : rt_fill(storage->engine->stream, storage->buffer, 0, &zero, sizeof zero,
                          storage->bytes, error);
}

clml_status storage_fill(tensor_storage *storage, const void *data, clml_error *error)
{
    if (!engine_is_reference(storage->engine)) {
        clml_error cause;
        const clml_status status = fill_on_device(storage, data, &cause);
        if (status != CLML_ERROR_MEMORY || storage->buffer) {
            return status == CLML_OK ? CLML_OK : FAIL(error, status, "%s", cause.message);
        }
    }
    TRY(allocate_on_host(storage, &storage->host, error));
    if (data) {
        memcpy(storage->host, data, storage->bytes);
    }
    return CLML_OK;
}
