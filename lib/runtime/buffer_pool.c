/* Device buffers, kept for reuse because drivers take long to allocate and free them. */
#include <stdio.h>

#include "runtime/internal.h"

enum {
    SMALLEST_BYTES = 4096,
    SIZES_PER_DOUBLING = 8,
    MAX_SPARE_BYTES = 64 << 20,
    /* On a device that another process has partly filled, the free memory is measured to 1/32,
     * and plans leave 1/8 of it unused. */
    BISECTION_PARTS = 32,
    MARGIN_PARTS = 8,
    MAX_TRIAL_BUFFERS = 64,
};

/* Measuring takes all free memory for a moment, so a measurement is reused for this long. */
static const double MEASUREMENT_SECONDS = 5;

/* Rounds up by at most an eighth, so that inputs of similar size can share a buffer. */
size_t rt_buffer_footprint(size_t bytes)
{
    size_t granule = SMALLEST_BYTES;
    while (bytes / granule >= 2 * SIZES_PER_DOUBLING) {
        granule *= 2;
    }
    return size_round_up(size_max(bytes, 1), granule);
}

typedef struct size_text {
    char text[32];
} size_text;

static size_text in_units(uint64_t bytes)
{
    const bool is_small = bytes < 1 << 20;
    size_text out;
    snprintf(out.text, sizeof out.text, "%.1f %s", (double)bytes / (is_small ? 1 << 10 : 1 << 20),
             is_small ? "KB" : "MB");
    return out;
}

static const char *limit_note(const rt_device *device)
{
    return device->is_limited ? " under the memory limit" : "";
}

/* Frees the oldest spare buffers until they hold at most `keep_bytes`. The caller holds the lock.
 */
static void trim_spares(rt_device *device, size_t keep_bytes)
{
    size_t kept_bytes = 0;
    for (rt_buffer **link = &device->spares; *link;) {
        rt_buffer *spare = *link;
        if (kept_bytes + spare->capacity <= keep_bytes) {
            kept_bytes += spare->capacity;
            link = &spare->next_spare;
        } else {
            *link = spare->next_spare;
            device->held_bytes -= spare->capacity;
            opencl.clReleaseMemObject(spare->memory);
            g_free(spare);
        }
    }
}

static rt_buffer *take_spare(rt_device *device, size_t capacity)
{
    /* Plans under a limit count on each buffer taking no more than its size class. */
    const bool is_tight = device->is_limited || device->context->failed_allocations > 0;
    const size_t most = is_tight ? capacity : size_mul(capacity, 2) - 1;
    for (rt_buffer **link = &device->spares; *link; link = &(*link)->next_spare) {
        rt_buffer *spare = *link;
        if (spare->capacity >= capacity && spare->capacity <= most) {
            *link = spare->next_spare;
            return spare;
        }
    }
    return NULL;
}

/* Some drivers allocate only at a buffer's first use, where running out would be blamed on a later
 * call. So a new buffer is used at once. */
static clml_status create_buffer(rt_device *device, size_t bytes, cl_mem *out, clml_error *error)
{
    cl_int code;
    const char *call = "clCreateBuffer";
    *out = opencl.clCreateBuffer(device->cl, CL_MEM_READ_WRITE, bytes, NULL, &code);
    /* After this short fill, Oclgrind 21.10 takes what is written later for uninitialised. */
    if (code == CL_SUCCESS && !device->description.is_oclgrind) {
        const uint32_t zero = 0;
        cl_event filled;
        call = "clEnqueueFillBuffer";
        code = opencl.clEnqueueFillBuffer(device->map_queue, *out, &zero, sizeof zero, 0,
                                          sizeof zero, 0, NULL, &filled);
        if (code == CL_SUCCESS) {
            code = opencl.clWaitForEvents(1, &filled);
            opencl.clReleaseEvent(filled);
        }
        if (code != CL_SUCCESS) {
            opencl.clReleaseMemObject(*out);
        }
    }
    if (code == CL_SUCCESS) {
        device->confirmed_bytes = size_max(device->confirmed_bytes, device->held_bytes + bytes);
        return CLML_OK;
    }
    const clml_status status = rt_check(code, call, error);
    const bool is_refused =
        code == CL_OUT_OF_RESOURCES || code == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    return is_refused ? CLML_ERROR_MEMORY : status;
}

/* Finds out by trial allocations whether `bytes` more are free. */
static bool has_free(rt_device *device, size_t bytes)
{
    cl_mem trials[MAX_TRIAL_BUFFERS];
    size_t count = 0;
    size_t found = 0;
    while (found < bytes && count < MAX_TRIAL_BUFFERS) {
        const size_t next = size_min(size_max(bytes - found, SMALLEST_BYTES),
                                     device->description.traits.max_buffer_bytes);
        if (create_buffer(device, next, &trials[count], NULL) != CLML_OK) {
            break;
        }
        count++;
        found += next;
    }
    const bool is_free = found >= bytes || count == MAX_TRIAL_BUFFERS;
    while (count > 0) {
        opencl.clReleaseMemObject(trials[--count]);
    }
    return is_free;
}

/* After an allocation of `refused_bytes` has failed, finds by bisection how much is free. Plans
 * leave part of that to the driver and to the other process. The caller holds the lock. */
static void measure_free_memory(rt_device *device, size_t refused_bytes)
{
    size_t free_bytes = 0;
    while (refused_bytes - free_bytes >
           size_max((device->held_bytes + free_bytes) / BISECTION_PARTS, SMALLEST_BYTES)) {
        const size_t middle = free_bytes + (refused_bytes - free_bytes) / 2;
        *(has_free(device, middle) ? &free_bytes : &refused_bytes) = middle;
    }
    const size_t all_bytes = device->held_bytes + free_bytes;
    device->measured_bytes = all_bytes;
    device->measured_at = rt_clock();
    device->usable_bytes = device->confirmed_bytes = all_bytes - all_bytes / MARGIN_PARTS;
    if (device->context->failed_allocations++ == 0) {
        log_message(&device->context->log, CLML_LOG_INFO,
                    "schedule: only %s of %s's memory are free, so the work is planned for that",
                    in_units(all_bytes).text, rt_device_name(device));
    }
}

/* Whether `bytes` in total exceed a recent measurement. */
static bool is_past_measurement(const rt_device *device, size_t bytes)
{
    return device->measured_at > 0 && bytes > device->measured_bytes &&
           rt_clock() - device->measured_at < MEASUREMENT_SECONDS;
}

static clml_status create_or_shrink(rt_device *device, size_t capacity, cl_mem *out,
                                    clml_error *error)
{
    clml_error cause;
    clml_status status = create_buffer(device, capacity, out, &cause);
    if (status == CLML_ERROR_MEMORY) {
        trim_spares(device, 0);
        status = create_buffer(device, capacity, out, &cause);
    }
    if (status == CLML_ERROR_MEMORY) {
        if (is_past_measurement(device, device->held_bytes + capacity)) {
            device->context->failed_allocations++;
        } else {
            measure_free_memory(device, capacity);
        }
        return FAIL(error, status, "only %s of %s's memory are free for this program (%s)",
                    in_units(device->usable_bytes).text, rt_device_name(device), cause.message);
    }
    return status == CLML_OK ? CLML_OK : FAIL(error, status, "%s", cause.message);
}

static clml_status allocate(rt_device *device, size_t capacity, rt_buffer **out, clml_error *error)
{
    const uint64_t memory_bytes = device->description.info.memory_bytes;
    if (device->held_bytes + capacity > device->usable_bytes) {
        trim_spares(device, 0);
    }
    if (device->held_bytes + capacity > memory_bytes) {
        return FAIL(error, CLML_ERROR_MEMORY, "%s has %s%s, and %s of it are in use",
                    rt_device_name(device), in_units(memory_bytes).text, limit_note(device),
                    in_units(device->held_bytes).text);
    }
    cl_mem memory;
    TRY(create_or_shrink(device, capacity, &memory, error));
    *out = g_new(rt_buffer, 1);
    **out = (rt_buffer){.device = device, .memory = memory, .capacity = capacity};
    device->held_bytes += capacity;
    device->peak_bytes = size_max(device->peak_bytes, device->held_bytes);
    /* The other process may have ended. */
    device->usable_bytes = MAX(device->usable_bytes, device->held_bytes);
    return CLML_OK;
}

static clml_status acquire(rt_device *device, size_t bytes, rt_buffer **out, clml_error *error)
{
    const size_t largest = device->description.traits.max_buffer_bytes;
    if (bytes > largest) {
        return FAIL(error, CLML_ERROR_MEMORY, "the largest buffer on %s is %s%s",
                    rt_device_name(device), in_units(largest).text, limit_note(device));
    }
    const size_t capacity = size_min(rt_buffer_footprint(bytes), largest);
    g_mutex_lock(&device->memory_lock);
    *out = take_spare(device, capacity);
    const clml_status status = *out ? CLML_OK : allocate(device, capacity, out, error);
    g_mutex_unlock(&device->memory_lock);
    return status;
}

clml_status rt_buffer_reserve(rt_device *device, rt_buffer **buffer, size_t bytes,
                              const char *purpose, clml_error *error)
{
    TRY(rt_check_fork(error));
    if (!*buffer || (*buffer)->capacity < bytes) {
        rt_buffer_release(*buffer);
        *buffer = NULL;
        const clml_status status = acquire(device, bytes, buffer, error);
        if (status != CLML_OK) {
            error_prefix(error, "no room for %s (%s)", purpose, in_units(bytes).text);
            return status;
        }
    }
    (*buffer)->bytes = bytes;
    return CLML_OK;
}

void rt_buffer_release(rt_buffer *buffer)
{
    if (!buffer || rt_is_forked()) {
        return;
    }
    rt_device *device = buffer->device;
    g_mutex_lock(&device->memory_lock);
    buffer->next_spare = device->spares;
    device->spares = buffer;
    trim_spares(device, MAX_SPARE_BYTES);
    g_mutex_unlock(&device->memory_lock);
}

/* The caller holds the lock. */
static size_t used_bytes(const rt_device *device)
{
    size_t used = device->held_bytes;
    for (const rt_buffer *spare = device->spares; spare; spare = spare->next_spare) {
        used -= spare->capacity;
    }
    return used;
}

size_t rt_device_free_bytes(rt_device *device)
{
    if (rt_is_forked()) {
        return 0;
    }
    g_mutex_lock(&device->memory_lock);
    const uint64_t room = device->usable_bytes - MIN(used_bytes(device), device->usable_bytes);
    g_mutex_unlock(&device->memory_lock);
    return room < SIZE_MAX ? room : SIZE_MAX;
}

/* It first tries twice the confirmed amount, so that a growing caller needs few trials. */
static void confirm(rt_device *device, size_t wanted)
{
    const size_t doubled = MIN(size_mul(device->confirmed_bytes, 2), device->usable_bytes / 2);
    if (doubled > wanted && has_free(device, doubled - device->held_bytes)) {
        wanted = doubled;
    } else if (!has_free(device, wanted - device->held_bytes)) {
        measure_free_memory(device, wanted - device->held_bytes);
        return;
    }
    device->confirmed_bytes = wanted;
    device->usable_bytes = MAX(device->usable_bytes, wanted);
}

void rt_device_probe_free_bytes(rt_device *device, size_t bytes)
{
    if (rt_is_forked()) {
        return;
    }
    g_mutex_lock(&device->memory_lock);
    const uint64_t memory_bytes = device->description.info.memory_bytes;
    const size_t wanted = MIN(size_add(used_bytes(device), bytes), memory_bytes);
    if (wanted > size_max(device->confirmed_bytes, device->held_bytes) &&
        !is_past_measurement(device, wanted)) {
        confirm(device, wanted);
    }
    g_mutex_unlock(&device->memory_lock);
}

void rt_pool_measure_again(rt_device *device)
{
    g_mutex_lock(&device->memory_lock);
    const uint64_t usable_bytes = device->usable_bytes;
    g_mutex_unlock(&device->memory_lock);
    if (usable_bytes < device->description.info.memory_bytes) {
        rt_device_probe_free_bytes(device, size_add(size_mul(usable_bytes, 2), MAX_SPARE_BYTES));
    }
}

void rt_pool_empty(rt_device *device)
{
    trim_spares(device, 0);
}
