/* The host's side of shared buffers. */
#include <stdlib.h>
#include <string.h>

#include "core/ranks.h"
#include "runtime/store.h"

rt_store *rt_store_create(rt_stream *const *streams, size_t count)
{
    rt_store *store = g_new0(rt_store, 1);
    store->context = streams[0]->device->context;
    store->count = count;
    store->working = (1U << count) - 1;
    for (uint32_t i = 0; i < count; i++) {
        store->devices[i] = (rt_store_device){.store = store, .index = i, .launches = streams[i]};
        g_mutex_init(&store->devices[i].lock);
        streams[i]->store_device = &store->devices[i];
    }
    return store;
}

void rt_store_destroy(rt_store *store)
{
    if (!store) {
        return;
    }
    while (store->buffers) {
        rt_shared_destroy(store->buffers);
    }
    for (rt_store_device *store_device = store->devices;
         store_device < store->devices + store->count; store_device++) {
        store_device->launches->store_device = NULL;
        rt_stream_destroy(store_device->transfers);
        g_mutex_clear(&store_device->lock);
        free(store_device->addends);
    }
    g_free(store);
}

void rt_store_retire(rt_store *store, size_t stream)
{
    store->working &= ~(1U << stream);
}

static size_t slice_start(const rt_slicing *slicing, size_t slice)
{
    return size_mul(slicing->offsets ? slicing->offsets[slice] : slice, slicing->unit_bytes);
}

static clml_status create(rt_store *store, rt_slicing slicing, const void *borrowed,
                          const char *purpose, rt_shared **out, clml_error *error)
{
    rt_shared *shared = *out = g_new(rt_shared, 1);
    const size_t bytes = slice_start(&slicing, slicing.slices);
    *shared = (rt_shared){.store = store,
                          .purpose = purpose,
                          .slicing = slicing,
                          .bytes = bytes,
                          .host = (uint8_t *)borrowed,
                          .is_borrowed = borrowed != NULL,
                          .next = store->buffers};
    g_mutex_init(&shared->lock);
    store->buffers = shared;
    if (slicing.offsets) {
        shared->slicing.offsets =
            duplicate_bytes(slicing.offsets, (slicing.slices + 1) * sizeof *slicing.offsets);
    }
    /* Pages that are never touched cost nothing, so what stays on a device has no copy here. */
    if (!borrowed && bytes <= PTRDIFF_MAX) {
        shared->host = calloc(size_max(bytes, 1), 1);
    }
    if (!coherence_init(&shared->table, bytes, HOLDER_HOST | (borrowed ? 0 : HOLDER_ZERO)) ||
        !shared->host || (slicing.offsets && !shared->slicing.offsets)) {
        rt_shared_destroy(shared);
        *out = NULL;
        return FAIL_MEMORY(error, purpose);
    }
    return CLML_OK;
}

clml_status rt_shared_create(rt_store *store, rt_slicing slicing, const char *purpose,
                             rt_shared **out, clml_error *error)
{
    return create(store, slicing, NULL, purpose, out, error);
}

clml_status rt_shared_adopt(rt_store *store, rt_slicing slicing, void *data, const char *purpose,
                            rt_shared **out, clml_error *error)
{
    *out = NULL;
    const clml_status status =
        data ? create(store, slicing, data, purpose, out, error) : FAIL_MEMORY(error, purpose);
    if (*out) {
        (*out)->is_borrowed = false;
    } else {
        free(data);
    }
    return status;
}

clml_status rt_shared_borrow(rt_store *store, rt_slicing slicing, const void *data,
                             const char *purpose, rt_shared **out, clml_error *error)
{
    return create(store, slicing, data, purpose, out, error);
}

void rt_shared_destroy(rt_shared *shared)
{
    if (!shared) {
        return;
    }
    rt_store *store = shared->store;
    for (size_t i = 0; i < store->count; i++) {
        views_discard(&store->devices[i], shared);
    }
    rt_shared **link = &store->buffers;
    while (*link != shared) {
        link = &(*link)->next;
    }
    *link = shared->next;
    if (!shared->is_borrowed) {
        free(shared->host);
    }
    free((void *)shared->slicing.offsets);
    coherence_free(&shared->table);
    g_mutex_clear(&shared->lock);
    g_free(shared);
}

clml_status shared_range(const rt_shared *shared, size_t first, size_t count, byte_range *out,
                         clml_error *error)
{
    const rt_slicing *slicing = &shared->slicing;
    if (size_add(first, count) > slicing->slices) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%zu slices from %zu are past the %zu of %s", count,
                    first, slicing->slices, shared->purpose);
    }
    *out = (byte_range){slice_start(slicing, first), slice_start(slicing, first + count)};
    return CLML_OK;
}

coherence_segment shared_first(rt_shared *shared, byte_range range)
{
    g_mutex_lock(&shared->lock);
    const coherence_segment segment = coherence_first(&shared->table, range);
    g_mutex_unlock(&shared->lock);
    return segment;
}

clml_status shared_change(rt_shared *shared, byte_range range, uint32_t lost, uint32_t gained,
                          clml_error *error)
{
    g_mutex_lock(&shared->lock);
    const bool has_changed = coherence_change(&shared->table, range, lost, gained);
    g_mutex_unlock(&shared->lock);
    return has_changed ? CLML_OK : FAIL_MEMORY(error, shared->purpose);
}

/* Writes the zeros that the host's copy lacks in a range. No device may be the only holder of any
 * of it. The caller holds the lock. */
static void write_zeros(rt_shared *shared, byte_range left)
{
    while (left.first < left.end) {
        const coherence_segment segment = coherence_first(&shared->table, left);
        if (!(segment.holders & HOLDER_HOST)) {
            memset(shared->host + left.first, 0, segment.range.end - left.first);
        }
        left.first = segment.range.end;
    }
}

clml_status shared_add(rt_shared *shared, size_t offset, const uint32_t *addends, size_t count,
                       clml_error *error)
{
    const byte_range range = {offset, offset + count * sizeof *addends};
    g_mutex_lock(&shared->lock);
    write_zeros(shared, range);
    const bool is_claimed = coherence_change(&shared->table, range, ALL_HOLDERS, HOLDER_HOST);
    uint32_t *restrict sums = (uint32_t *)(shared->host + offset);
    for (size_t i = 0; i < count; i++) {
        sums[i] += addends[i];
    }
    g_mutex_unlock(&shared->lock);
    return is_claimed ? CLML_OK : FAIL_MEMORY(error, shared->purpose);
}

clml_status rt_shared_host(rt_shared *shared, size_t first, size_t count, rt_access access,
                           void **out, clml_error *error)
{
    byte_range range;
    TRY(shared_range(shared, first, count, &range, error));
    *out = shared->host + range.first;
    if (access & RT_READ) {
        TRY(views_write_back(shared, range, 0, error));
        g_mutex_lock(&shared->lock);
        write_zeros(shared, range);
        g_mutex_unlock(&shared->lock);
    }
    return shared_change(shared, range, access & RT_WRITE ? ALL_HOLDERS : 0, HOLDER_HOST, error);
}

void rt_shared_clear(rt_shared *shared)
{
    coherence_reset(&shared->table, HOLDER_ZERO);
    for (size_t i = 0; i < shared->store->count; i++) {
        for (view *v = shared->views[i]; v; v = v->next) {
            v->is_partial = false;
        }
    }
}

/* The devices that add to the sums or will read them. One that has just retired may still have
 * partial sums. */
static uint32_t summing_devices(const rt_shared *shared)
{
    uint32_t devices = shared->store->working;
    for (size_t i = 0; i < shared->store->count; i++) {
        for (const view *v = shared->views[i]; v; v = v->next) {
            devices |= (uint32_t)v->is_partial << i;
        }
    }
    return devices;
}

static bool host_has_no_sums(rt_shared *shared, byte_range range)
{
    const coherence_segment segment = shared_first(shared, range);
    return segment.range.end == range.end && segment.holders & HOLDER_ZERO;
}

/* Adds each device's partial sums to the host's copy. If one device has all the sums and no other
 * device or rank needs them, they stay on it. */
static clml_status sum_devices(rt_shared *shared, clml_error *error)
{
    rt_store *store = shared->store;
    const uint32_t devices = summing_devices(shared);
    for (rt_store_device *store_device = store->devices;
         store_device < store->devices + store->count; store_device++) {
        const bool is_alone =
            store->context->ranks.count == 1 && devices == 1U << store_device->index;
        for (view *v = shared->views[store_device->index]; v; v = v->next) {
            if (v->is_partial && is_alone && host_has_no_sums(shared, v->range)) {
                v->is_partial = false;
                TRY(shared_change(shared, v->range, ALL_HOLDERS, 1U << store_device->index, error));
            } else if (v->is_partial) {
                TRY(view_add_to_host(store_device, shared, v, error));
            }
        }
    }
    return CLML_OK;
}

clml_status rt_shared_sum(rt_shared *shared, clml_error *error)
{
    TRY(sum_devices(shared, error));
    clml_context *context = shared->store->context;
    if (context->ranks.count == 1) {
        return CLML_OK;
    }
    void *sums;
    TRY(rt_shared_host(shared, 0, shared->slicing.slices, RT_READ_WRITE, &sums, error));
    const double start = rt_clock();
    TRY(ranks_sum_changes(&context->ranks, sums, shared->bytes / sizeof(uint32_t), error));
    rt_stage_done(context, "exchange", start);
    return CLML_OK;
}
