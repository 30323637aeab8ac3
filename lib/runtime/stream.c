/* Command queues: transfers, launches and their timing.
 *
 * A discrete GPU moves pinned memory about four times as fast as ordinary memory, and without
 * blocking the caller. So other memory is staged through a pinned block, piece by piece: the device
 * fetches one piece while the host copies the next. */
#include <stdlib.h>

#include "runtime/grid_guard.h"
#include "runtime/host_copy.h"
#include "runtime/internal.h"

enum {
    PIECE_BYTES = 512 << 10,
    /* A long transfer goes in pieces that are worth several threads. */
    LONG_TRANSFER_BYTES = 64 << 20,
    LONG_PIECE_BYTES = 16 << 20,
    MAX_STAGING_BYTES = 32 << 20,
    STAGING_ALIGNMENT = 256,
};

/* A queued command whose outcome or time rt_finish will ask for. */
typedef struct command {
    const char *stage;
    cl_event event; /* NULL if the driver refused it. */
} command;

/* A downloaded piece that rt_finish has yet to copy out of the staging block. */
typedef struct delivery {
    void *to;
    const void *from;
    size_t bytes;
} delivery;

struct rt_stream {
    rt_device *device;
    cl_command_queue queue;
    guarded_queue guard;
    rt_place *place;
    uint8_t *staging;
    size_t staging_bytes;
    size_t staged_bytes;
    array deliveries;
    array commands;
};

clml_status rt_stream_create(rt_device *device, rt_stream **out, clml_error *error)
{
    *out = NULL;
    TRY(rt_check_fork(error));
    cl_int code;
    cl_command_queue queue = opencl.clCreateCommandQueue(
        device->cl, device->found.id, device->context->profile ? CL_QUEUE_PROFILING_ENABLE : 0,
        &code);
    TRY(rt_check(code, "clCreateCommandQueue", error));
    *out = malloc(sizeof **out);
    if (!*out) {
        opencl.clReleaseCommandQueue(queue);
        return FAIL_MEMORY(error, "a stream");
    }
    **out = (rt_stream){.device = device, .queue = queue};
    grid_guard_add(&(*out)->guard, &device->found, queue);
    return CLML_OK;
}

void rt_stream_destroy(rt_stream *stream)
{
    if (!stream || rt_is_forked()) {
        return;
    }
    rt_abandon(stream);
    grid_guard_remove(&stream->guard);
    opencl.clReleaseCommandQueue(stream->queue);
    rt_pinned_free(stream->device, stream->staging);
    free(stream->deliveries.items);
    free(stream->commands.items);
    free(stream);
}

rt_device *rt_stream_device(const rt_stream *stream)
{
    return stream->device;
}

cl_command_queue rt_stream_queue(const rt_stream *stream)
{
    return stream->queue;
}

void rt_stream_attach(rt_stream *stream, rt_place *place)
{
    stream->place = place;
}

/* Gives the place for the next command's event, or NULL if none is needed. OpenCL promises to tell
 * of a command that failed as it ran only through its event. */
static clml_status follow(rt_stream *stream, const char *stage, cl_event **event, clml_error *error)
{
    *event = NULL;
    if (stream->device->found.finish_tells_failures && !stream->device->context->profile) {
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

clml_status rt_finish(rt_stream *stream, clml_error *error)
{
    const clml_status status = end_commands(stream, error);
    if (stream->place && status == CLML_OK) {
        rt_place_rest(stream->place);
    }
    const delivery *deliveries = stream->deliveries.items;
    for (size_t i = 0; status == CLML_OK && i < stream->deliveries.count; i++) {
        host_copy(deliveries[i].to, deliveries[i].from, deliveries[i].bytes,
                  stream->device->context->thread_limit);
    }
    stream->deliveries.count = 0;
    stream->staged_bytes = 0;
    return status;
}

void rt_abandon(rt_stream *stream)
{
    stream->deliveries.count = 0;
    rt_finish(stream, NULL);
}

clml_status rt_conclude(rt_stream *stream, clml_status queued, clml_error *error)
{
    if (queued != CLML_OK) {
        rt_abandon(stream);
        return queued;
    }
    return rt_finish(stream, error);
}

static size_t whole_piece(size_t transfer_bytes)
{
    return transfer_bytes < LONG_TRANSFER_BYTES ? PIECE_BYTES : LONG_PIECE_BYTES;
}

/* Finds room for the next piece of a transfer with `left_bytes` to go. A block that fills up has to
 * be waited for, so it is then enlarged to spare the next round that wait. */
static clml_status stage_piece(rt_stream *stream, size_t piece_bytes, size_t left_bytes,
                               void **piece, clml_error *error)
{
    const size_t bytes = size_round_up(piece_bytes, STAGING_ALIGNMENT);
    if (stream->staged_bytes + bytes > stream->staging_bytes) {
        const size_t needed = size_round_up(stream->staged_bytes + left_bytes, PIECE_BYTES);
        const size_t wanted = size_min(needed + PIECE_BYTES, MAX_STAGING_BYTES);
        TRY(rt_finish(stream, error));
        if (wanted > stream->staging_bytes) {
            void *block;
            TRY(rt_pinned_alloc(stream->device, wanted, &block, error));
            rt_pinned_free(stream->device, stream->staging);
            stream->staging = block;
            stream->staging_bytes = wanted;
        }
    }
    *piece = stream->staging + stream->staged_bytes;
    stream->staged_bytes += bytes;
    return CLML_OK;
}

static clml_status write_direct(rt_stream *stream, rt_buffer *buffer, size_t offset,
                                const void *data, size_t bytes, clml_error *error)
{
    cl_event *event;
    TRY(follow(stream, "upload", &event, error));
    return CL_CALL(error, clEnqueueWriteBuffer, stream->queue, buffer->memory, CL_FALSE, offset,
                   bytes, data, 0, NULL, event);
}

static clml_status read_direct(rt_stream *stream, rt_buffer *buffer, size_t offset, void *data,
                               size_t bytes, clml_error *error)
{
    cl_event *event;
    TRY(follow(stream, "download", &event, error));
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
    for (size_t done = 0; done < bytes; done += whole_piece(bytes)) {
        const size_t piece_bytes = size_min(bytes - done, whole_piece(bytes));
        void *piece;
        TRY(stage_piece(stream, piece_bytes, bytes - done, &piece, error));
        const double start = rt_clock();
        host_copy_for_device(piece, (const uint8_t *)data + done, piece_bytes,
                             stream->device->context->thread_limit);
        rt_stage_done(stream->device->context, "copy to pinned", start);
        TRY(write_direct(stream, buffer, offset + done, piece, piece_bytes, error));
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
    for (size_t done = 0; done < bytes; done += whole_piece(bytes)) {
        const size_t piece_bytes = size_min(bytes - done, whole_piece(bytes));
        void *piece;
        TRY(stage_piece(stream, piece_bytes, bytes - done, &piece, error));
        delivery *pending = array_append(&stream->deliveries, 1, sizeof *pending);
        if (!pending) {
            return FAIL_MEMORY(error, "a download");
        }
        *pending = (delivery){(uint8_t *)data + done, piece, piece_bytes};
        TRY(read_direct(stream, buffer, offset + done, piece, piece_bytes, error));
    }
    return CLML_OK;
}

clml_status rt_upload_table(rt_stream *stream, rt_buffer **buffer, const void *data, size_t bytes,
                            const char *purpose, clml_error *error)
{
    TRY(rt_buffer_reserve(stream->device, buffer, bytes, purpose, error));
    return rt_conclude(stream, rt_upload(stream, *buffer, 0, data, bytes, error), error);
}

clml_status rt_fill(rt_stream *stream, rt_buffer *buffer, const void *pattern, size_t pattern_bytes,
                    size_t bytes, clml_error *error)
{
    return rt_fill_at(stream, buffer, 0, pattern, pattern_bytes, bytes, error);
}

clml_status rt_fill_at(rt_stream *stream, rt_buffer *buffer, size_t offset, const void *pattern,
                       size_t pattern_bytes, size_t bytes, clml_error *error)
{
    if (bytes == 0) {
        return CLML_OK;
    }
    cl_event *event;
    TRY(follow(stream, "fill", &event, error));
    return CL_CALL(error, clEnqueueFillBuffer, stream->queue, buffer->memory, pattern,
                   pattern_bytes, offset, bytes, 0, NULL, event);
}

static clml_status bind_and_enqueue(rt_stream *stream, const rt_launch *launch, clml_error *error)
{
    TRY(rt_bind(stream->device, stream->place, launch, error));
    cl_event *event;
    TRY(follow(stream, launch->stage, &event, error));
    return grid_guard_enqueue(&stream->guard, launch, event, error);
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
