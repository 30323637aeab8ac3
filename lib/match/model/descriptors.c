#include "match/model/descriptors.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/parallel.h"
#include "core/sizes.h"

_Static_assert(MATCH_BYTES == CLML_SIFT_DESCRIPTOR_BYTES, "the kernels' size must be the API's");

enum {
    WORKING_BYTES = 16 << 20,
    TASK_KEYS = 1 << 14, /* Enough to outweigh starting a thread. */
};

static int32_t key_of(const uint8_t *descriptor, size_t index)
{
    int32_t norm = 0;
    for (size_t k = 0; k < MATCH_BYTES; k++) {
        norm += descriptor[k] * descriptor[k];
    }
    return norm * MATCH_BLOCK + (int32_t)(index % MATCH_BLOCK);
}

static size_t padded_count(const clml_descriptors *set)
{
    return size_div_up(set->count, MATCH_BLOCK) * MATCH_BLOCK;
}

typedef struct key_job {
    clml_descriptors *set;
    const uint8_t *data;
} key_job;

static void make_some_keys(size_t task, G_GNUC_UNUSED size_t thread, void *user)
{
    const key_job *job = user;
    const size_t end = size_min((task + 1) * TASK_KEYS, padded_count(job->set));
    for (size_t i = task * TASK_KEYS; i < end; i++) {
        job->set->host_keys[i] =
            i < job->set->count ? key_of(job->data + i * MATCH_BYTES, i) : MATCH_NO_KEY;
    }
}

static clml_status make_keys(clml_descriptors *set, const uint8_t *data, clml_error *error)
{
    set->host_keys = malloc(padded_count(set) * sizeof *set->host_keys);
    if (!set->host_keys) {
        return FAIL_MEMORY(error, "the descriptors' norms");
    }
    parallel_for(size_div_up(padded_count(set), TASK_KEYS), rt_context_thread_limit(set->context),
                 make_some_keys, &(key_job){set, data});
    return CLML_OK;
}

static clml_status upload(clml_descriptors *set, rt_stream *stream, const uint8_t *data,
                          clml_error *error)
{
    static const uint8_t zeros[MATCH_BLOCK * MATCH_BYTES];
    const size_t bytes = set->count * MATCH_BYTES;
    const size_t padded = padded_count(set);
    TRY(rt_buffer_reserve(rt_context_device(set->context), &set->bytes, padded * MATCH_BYTES,
                          "the descriptors", error));
    TRY(rt_upload(stream, set->bytes, 0, data, bytes, error));
    TRY(rt_upload(stream, set->bytes, bytes, zeros, padded * MATCH_BYTES - bytes, error));
    TRY(make_keys(set, data, error));
    return rt_upload_table(stream, &set->keys, set->host_keys, padded * sizeof *set->host_keys,
                           "the descriptors' norms", error);
}

static clml_status copy_to_device(clml_descriptors *set, const uint8_t *data, clml_error *error)
{
    rt_stream *stream;
    TRY(rt_stream_create(rt_context_device(set->context), &stream, error));
    const clml_status status = upload(set, stream, data, error);
    rt_stream_destroy(stream);
    g_clear_pointer(&set->host_keys, free);
    return status;
}

static clml_status copy_to_host(clml_descriptors *set, const uint8_t *data, clml_error *error)
{
    set->host = calloc(padded_count(set), MATCH_BYTES);
    if (!set->host) {
        return FAIL_MEMORY(error, "the descriptors");
    }
    memcpy(set->host, data, set->count * MATCH_BYTES);
    return rt_context_device(set->context) ? make_keys(set, data, error) : CLML_OK;
}

/* Resident sets must leave enough device memory for a matcher's working buffers. */
static bool may_stay_on_device(const clml_descriptors *set)
{
    rt_device *device = rt_context_device(set->context);
    if (!device) {
        return false;
    }
    const size_t bytes = padded_count(set) * MATCH_BYTES;
    if (bytes > rt_device_traits(device)->max_buffer_bytes) {
        return false;
    }
    rt_device_probe_free_bytes(device, 2 * bytes + WORKING_BYTES);
    return rt_device_free_bytes(device) >= 2 * bytes + WORKING_BYTES;
}

/* Falls back to the host if another thread or program has taken the free device memory. */
static clml_status place(clml_descriptors *set, const uint8_t *data, clml_error *error)
{
    if (may_stay_on_device(set)) {
        clml_error cause;
        const clml_status status = copy_to_device(set, data, &cause);
        if (status != CLML_ERROR_MEMORY) {
            return status == CLML_OK ? CLML_OK : FAIL(error, status, "%s", cause.message);
        }
        g_clear_pointer(&set->bytes, rt_buffer_release);
        g_clear_pointer(&set->keys, rt_buffer_release);
    }
    return copy_to_host(set, data, error);
}

clml_status clml_descriptors_create(clml_context *context, const uint8_t *data, size_t count,
                                    clml_descriptors **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(context, error);
    if (count > 0) {
        REQUIRE(data, error);
    }
    if (count > MATCH_MAX_COUNT) {
        return FAIL(error, CLML_ERROR_LIMIT, "there are %zu descriptors; the limit is %d", count,
                    MATCH_MAX_COUNT);
    }
    TRY(rt_context_for(context, "match", &context, error));
    clml_descriptors *set = malloc(sizeof *set);
    if (!set) {
        return FAIL_MEMORY(error, "the descriptors");
    }
    *set = (clml_descriptors){.context = context, .count = count};
    const clml_status status = count == 0 ? CLML_OK : place(set, data, error);
    if (status != CLML_OK) {
        clml_descriptors_destroy(set);
        return status;
    }
    *out = set;
    return CLML_OK;
}

clml_status match_descriptors_on_host(const clml_descriptors *set, arena *memory,
                                      const uint8_t **out, clml_error *error)
{
    *out = set->host;
    if (set->host) {
        return CLML_OK;
    }
    uint8_t *copy = arena_alloc(memory, set->count, MATCH_BYTES);
    TRY(arena_check(memory, "the descriptors", error));
    rt_stream *stream;
    TRY(rt_stream_create(rt_context_device(set->context), &stream, error));
    const clml_status status = rt_finish_or_abandon(
        stream, rt_download(stream, set->bytes, 0, copy, set->count * MATCH_BYTES, error), error);
    rt_stream_destroy(stream);
    *out = copy;
    return status;
}

void clml_descriptors_destroy(clml_descriptors *descriptors)
{
    if (descriptors) {
        free(descriptors->host);
        free(descriptors->host_keys);
        rt_buffer_release(descriptors->bytes);
        rt_buffer_release(descriptors->keys);
        free(descriptors);
    }
}

size_t clml_descriptors_count(const clml_descriptors *descriptors)
{
    return descriptors ? descriptors->count : 0;
}
