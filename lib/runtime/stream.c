/* Command queues: transfers, launches and their timing.
 *
 * A discrete GPU moves pinned memory about four times as fast as ordinary memory, and without
 * blocking the caller. So other memory is staged through a pinned block, chunk by chunk: the device
 * fetches one chunk while the host copies the next. */
#include "runtime/grid_guard.h"
#include "runtime/host_copy.h"
#include "runtime/internal.h"

enum {
    CHUNK_BYTES = 512 << 10,
    /* A long transfer uses chunks that are large enough for several threads. */
    LONG_TRANSFER_BYTES = 8 << 20,
    LONG_CHUNK_BYTES = 16 << 20,
    MAX_STAGING_BYTES = 32 << 20,
    STAGING_ALIGNMENT = 256,
};

/* A queued command whose outcome or time rt_finish will ask for. */
typedef struct command {
    const char *stage;
    cl_event event; /* NULL if the driver refused it. */
} command;

/* A downloaded chunk that rt_finish has yet to copy out of the staging block. */
typedef struct pending_copy {
    void *to;
    const void *from;
    size_t bytes;
} pending_copy;

clml_status rt_stream_create(rt_device *device, rt_stream **out, clml_error *error)
{
    *out = NULL;
    TRY(rt_check_fork(error));
    cl_int code;
    cl_command_queue queue = opencl.clCreateCommandQueue(
        device->cl, device->description.id,
        device->context->profile ? CL_QUEUE_PROFILING_ENABLE : 0, &code);
    TRY(rt_check(code, "clCreateCommandQueue", error));
    *out = g_new(rt_stream, 1);
    **out = (rt_stream){.device = device, .queue = queue};
    grid_guard_add(*out);
    return CLML_OK;
}

void rt_stream_destroy(rt_stream *stream)
{
    if (!stream || rt_is_forked()) {
        return;
    }
    rt_abandon(stream);
    grid_guard_remove(stream);
    opencl.clReleaseCommandQueue(stream->queue);
    rt_pinned_free(stream->device, stream->staging);
    array_free(&stream->pending_copies);
    array_free(&stream->commands);
    g_free(stream);
}

/* Gives the slot for the next command's event, or NULL if none is needed. OpenCL promises to tell
 * of a command that failed as it ran only through its event. */
static clml_status track_command(rt_stream *stream, const char *stage, cl_event **event,
                                 clml_error *error)
{
    *event = NULL;
    if (stream->device->description.finish_reports_failures && !stream->device->context->profile) {
        return CLML_OK;
    }
    command *next = array_append(&stream->commands, 1, sizeof *next);
    if (!next) {
        return FAIL_MEMORY(error, "a command");
    }
    next->stage = stage;
    *event = &next->event;
    return CLML_OK;
}

static clml_status check_outcome(const command *ended, clml_error *error)
{
    cl_int state;
    TRY(CL_CALL(error, clGetEventInfo, ended->event, CL_EVENT_COMMAND_EXECUTION_STATUS,
                sizeof state, &state, NULL));
    if (state >= 0) {
        return CLML_OK;
    }
    const clml_status status = rt_check(state, "clGetEventInfo", error);
    error_prefix(error, "%s failed on the device", ended->stage);
    return status;
}

static void add_time(clml_context *context, const command *ended)
{
    cl_ulong start_ns;
    cl_ulong end_ns;
    if (!opencl.clGetEventProfilingInfo(ended->event, CL_PROFILING_COMMAND_START, sizeof start_ns,
                                        &start_ns, NULL) &&
        !opencl.clGetEventProfilingInfo(ended->event, CL_PROFILING_COMMAND_END, sizeof end_ns,
                                        &end_ns, NULL)) {
        rt_stage_add(context, ended->stage, 1e-9 * (double)(end_ns - start_ns));
    }
}

/* Waits for the commands, and gives the first failure. */
static clml_status end_commands(rt_stream *stream, clml_error *error)
{
    TRY(rt_check_fork(error));
    clml_status status = CL_CALL(error, clFinish, stream->queue);
    const command *commands = stream->commands.items;
    for (size_t i = 0; i < stream->commands.count; i++) {
        if (!commands[i].event) {
            continue;
        }
        status = status == CLML_OK ? check_outcome(&commands[i], error) : status;
        if (stream->device->context->profile) {
            add_time(stream->device->context, &commands[i]);
        }
        opencl.clReleaseEvent(commands[i].event);
    }
    stream->commands.count = 0;
    return status;
}

clml_status rt_flush(rt_stream *stream, clml_error *error)
{
    return CL_CALL(error, clFlush, stream->queue);
}

void rt_stream_keep_failure(rt_stream *stream)
{
    stream->keeps_failure = true;
}

static clml_status end_commands_or_recall(rt_stream *stream, clml_error *error)
{
    if (!stream->keeps_failure) {
        return end_commands(stream, error);
    }
    clml_error *kept = &stream->failure;
    end_commands(stream, kept->status == CLML_OK ? kept : NULL);
    return kept->status == CLML_OK ? CLML_OK : FAIL(error, CLML_ERROR_DEVICE, "%s", kept->message);
}

clml_status rt_finish(rt_stream *stream, clml_error *error)
{
    const clml_status status = end_commands_or_recall(stream, error);
    if (stream->store_device && status == CLML_OK) {
        rt_store_mark_idle(stream->store_device);
    }
    const pending_copy *pending_copies = stream->pending_copies.items;
    for (size_t i = 0; status == CLML_OK && i < stream->pending_copies.count; i++) {
        host_copy(pending_copies[i].to, pending_copies[i].from, pending_copies[i].bytes, false,
                  stream->device->context->thread_limit);
    }
    stream->pending_copies.count = 0;
    stream->staged_bytes = 0;
    return status;
}

void rt_abandon(rt_stream *stream)
{
    stream->pending_copies.count = 0;
    rt_finish(stream, NULL);
}

clml_status rt_finish_or_abandon(rt_stream *stream, clml_status queued, clml_error *error)
{
    if (queued != CLML_OK) {
        rt_abandon(stream);
        return queued;
    }
    return rt_finish(stream, error);
}

static size_t chunk_size(size_t transfer_bytes)
{
    return transfer_bytes < LONG_TRANSFER_BYTES ? CHUNK_BYTES : LONG_CHUNK_BYTES;
}

/* Finds room for the next chunk of a transfer with `left_bytes` to go. When the staging block is
 * full, the stream has to finish first, so the block then grows to avoid that wait next time. */
static clml_status stage_chunk(rt_stream *stream, size_t chunk_bytes, size_t left_bytes,
                               void **chunk, clml_error *error)
{
    const size_t bytes = size_round_up(chunk_bytes, STAGING_ALIGNMENT);
    if (stream->staged_bytes + bytes > stream->staging_bytes) {
        const size_t needed = size_round_up(stream->staged_bytes + left_bytes, CHUNK_BYTES);
        const size_t wanted = size_min(needed + CHUNK_BYTES, MAX_STAGING_BYTES);
        TRY(rt_finish(stream, error));
        if (wanted > stream->staging_bytes) {
            void *block;
            TRY(rt_pinned_alloc(stream->device, wanted, &block, error));
            rt_pinned_free(stream->device, stream->staging);
            stream->staging = block;
            stream->staging_bytes = wanted;
        }
    }
    *chunk = stream->staging + stream->staged_bytes;
    stream->staged_bytes += bytes;
    return CLML_OK;
}

static clml_status write_direct(rt_stream *stream, rt_buffer *buffer, size_t offset,
                                const void *data, size_t bytes, clml_error *error)
{
    cl_event *event;
    TRY(track_command(stream, "upload", &event, error));
    return CL_CALL(error, clEnqueueWriteBuffer, stream->queue, buffer->memory, CL_FALSE, offset,
                   bytes, data, 0, NULL, event);
}

static clml_status read_direct(rt_stream *stream, rt_buffer *buffer, size_t offset, void *data,
                               size_t bytes, clml_error *error)
{
    cl_event *event;
    TRY(track_command(stream, "download", &event, error));
    return CL_CALL(error, clEnqueueReadBuffer, stream->queue, buffer->memory, CL_FALSE, offset,
                   bytes, data, 0, NULL, event);
}

clml_status rt_upload(rt_stream *stream, rt_buffer *buffer, size_t offset, const void *data,
                      size_t bytes, clml_error *error)
{
    TRY(rt_check_fork(error));
    if (bytes > 0 && rt_is_direct(stream->device, data, bytes)) {
        return write_direct(stream, buffer, offset, data, bytes, error);
    }
    for (size_t done = 0; done < bytes; done += chunk_size(bytes)) {
        const size_t chunk_bytes = size_min(bytes - done, chunk_size(bytes));
        void *chunk;
        TRY(stage_chunk(stream, chunk_bytes, bytes - done, &chunk, error));
        const double start = rt_clock();
        host_copy(chunk, (const uint8_t *)data + done, chunk_bytes, true,
                  stream->device->context->thread_limit);
        rt_stage_done(stream->device->context, "copy to pinned", start);
        TRY(write_direct(stream, buffer, offset + done, chunk, chunk_bytes, error));
        TRY(rt_flush(stream, error));
    }
    return CLML_OK;
}

clml_status rt_download(rt_stream *stream, rt_buffer *buffer, size_t offset, void *data,
                        size_t bytes, clml_error *error)
{
    TRY(rt_check_fork(error));
    if (bytes > 0 && rt_is_direct(stream->device, data, bytes)) {
        return read_direct(stream, buffer, offset, data, bytes, error);
    }
    for (size_t done = 0; done < bytes; done += chunk_size(bytes)) {
        const size_t chunk_bytes = size_min(bytes - done, chunk_size(bytes));
        void *chunk;
        TRY(stage_chunk(stream, chunk_bytes, bytes - done, &chunk, error));
        pending_copy *pending = array_append(&stream->pending_copies, 1, sizeof *pending);
        if (!pending) {
            return FAIL_MEMORY(error, "a download");
        }
        *pending = (pending_copy){(uint8_t *)data + done, chunk, chunk_bytes};
        TRY(read_direct(stream, buffer, offset + done, chunk, chunk_bytes, error));
    }
    return CLML_OK;
}

clml_status rt_upload_table(rt_stream *stream, rt_buffer **buffer, const void *data, size_t bytes,
                            const char *purpose, clml_error *error)
{
    TRY(rt_buffer_reserve(stream->device, buffer, bytes, purpose, error));
    return rt_finish_or_abandon(stream, rt_upload(stream, *buffer, 0, data, bytes, error), error);
}

clml_status rt_fill(rt_stream *stream, rt_buffer *buffer, size_t offset, const void *pattern,
                    size_t pattern_bytes, size_t bytes, clml_error *error)
{
    if (bytes == 0) {
        return CLML_OK;
    }
    cl_event *event;
    TRY(track_command(stream, "fill", &event, error));
    return CL_CALL(error, clEnqueueFillBuffer, stream->queue, buffer->memory, pattern,
                   pattern_bytes, offset, bytes, 0, NULL, event);
}

static clml_status bind_and_enqueue(rt_stream *stream, const rt_launch *launch, clml_error *error)
{
    TRY(rt_bind(stream->device, stream->store_device, launch, error));
    cl_event *event;
    TRY(track_command(stream, launch->stage, &event, error));
    return grid_guard_enqueue(stream, launch, event, error);
}

clml_status rt_enqueue(rt_stream *stream, const rt_launch *launch, clml_error *error)
{
    TRY(rt_check_fork(error));
    if (launch->groups == 0) {
        return CLML_OK;
    }
    const clml_status status = bind_and_enqueue(stream, launch, error);
    if (status != CLML_OK) {
        error_prefix(error, "cannot launch %s", launch->stage);
    }
    return status;
}
