#include "sift/match/descriptors.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/sizes.h"

_Static_assert(MATCH_BYTES == CLML_SIFT_DESCRIPTOR_BYTES, "the kernels' size must be the API's");

static int32_t key_of(const uint8_t *descriptor, size_t index)
{
    int32_t norm = 0;
    for (size_t k = 0; k < MATCH_BYTES; k++) {
        norm += descriptor[k] * descriptor[k];
    }
    return norm * MATCH_BLOCK + (int32_t)(index % MATCH_BLOCK);
}

/* `keys` has room for `padded` of them, and is in use until the stream is idle. */
static clml_status upload(clml_descriptors *set, rt_stream *stream, const uint8_t *data,
                          int32_t *keys, size_t padded, clml_error *error)
{
    static const uint8_t zeros[MATCH_BLOCK * MATCH_BYTES];
    const size_t bytes = set->count * MATCH_BYTES;
    TRY(rt_buffer_reserve(rt_context_device(set->context), &set->bytes, padded * MATCH_BYTES,
                          "the descriptors", error));
    TRY(rt_upload(stream, set->bytes, 0, data, bytes, error));
    TRY(rt_upload(stream, set->bytes, bytes, zeros, padded * MATCH_BYTES - bytes, error));
    for (size_t i = 0; i < padded; i++) {
        keys[i] = i < set->count ? key_of(data + i * MATCH_BYTES, i) : MATCH_NO_KEY;
    }
    return rt_upload_table(stream, &set->keys, keys, padded * sizeof *keys,
                           "the descriptors' norms", error);
}

static clml_status copy_to_device(clml_descriptors *set, const uint8_t *data, clml_error *error)
{
    rt_stream *stream;
    TRY(rt_stream_create(rt_context_device(set->context), &stream, error));
    const size_t padded = size_round_up(set->count, MATCH_BLOCK);
    int32_t *keys = malloc(padded * sizeof *keys);
    const clml_status status = keys ? upload(set, stream, data, keys, padded, error)
                                    : FAIL_MEMORY(error, "the descriptors' norms");
    rt_stream_destroy(stream);
    free(keys);
    return status;
}

static clml_status copy_to_host(clml_descriptors *set, const uint8_t *data, clml_error *error)
{
    set->host = malloc(set->count * MATCH_BYTES);
    if (!set->host) {
        return FAIL_MEMORY(error, "the descriptors");
    }
    memcpy(set->host, data, set->count * MATCH_BYTES);
    return CLML_OK;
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
    clml_descriptors *set = malloc(sizeof *set);
    if (!set) {
        return FAIL_MEMORY(error, "the descriptors");
    }
    *set = (clml_descriptors){.context = context, .count = count};
    const clml_status status = count == 0                   ? CLML_OK
                               : rt_context_device(context) ? copy_to_device(set, data, error)
                                                            : copy_to_host(set, data, error);
    if (status != CLML_OK) {
        clml_descriptors_destroy(set);
        return status;
    }
    *out = set;
    return CLML_OK;
}

void clml_descriptors_destroy(clml_descriptors *descriptors)
{
    if (descriptors) {
        free(descriptors->host);
        rt_buffer_release(descriptors->bytes);
        rt_buffer_release(descriptors->keys);
        free(descriptors);
    }
}

size_t clml_descriptors_count(const clml_descriptors *descriptors)
{
    return descriptors ? descriptors->count : 0;
}
