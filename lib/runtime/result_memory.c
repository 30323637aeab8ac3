/* Results that the device writes directly.
 *
 * Copying a large result out of a staging block can take the host longer than the device took to
 * compute it. So a result is put in a pinned block, which returns to a pool when the caller frees
 * it. The pool is small: a caller who keeps many results gets ordinary memory for the later ones.
 */
#include <stdlib.h>

#include "runtime/internal.h"

enum {
    MIN_PINNED_BYTES = 128 << 10,
    MAX_POOL_BYTES = 64 << 20, /* In all. */
    HEADER_BYTES = 64, /* Before each result: a pointer to its block, or NULL if from malloc. */
};

/* An idle block that is large enough, or else a new one. NULL if the pool is full. */
static rt_pinned *take_block(rt_device *device, size_t bytes)
{
    size_t pool_bytes = size_ceil_pow2(bytes);
    g_mutex_lock(&device->memory_lock);
    rt_pinned *block = device->pinned;
    for (; block && (!block->is_idle || block->bytes < bytes); block = block->next) {
        pool_bytes = size_add(pool_bytes, block->is_for_results ? block->bytes : 0);
    }
    if (!block && pool_bytes <= MAX_POOL_BYTES) {
        g_mutex_unlock(&device->memory_lock);
        rt_pinned_create(device, size_ceil_pow2(bytes), &block, NULL);
        g_mutex_lock(&device->memory_lock);
    }
    if (block) {
        block->is_for_results = true;
        block->is_idle = false;
        device->references++;
    }
    g_mutex_unlock(&device->memory_lock);
    return block;
}

void *rt_result_alloc(rt_device *device, size_t bytes)
{
    bytes = size_add(bytes, HEADER_BYTES);
    const bool gains =
        device && !device->description.traits.shares_host_memory && bytes >= MIN_PINNED_BYTES;
    rt_pinned *pooled = gains && !rt_is_forked() ? take_block(device, bytes) : NULL;
    void *block = pooled ? pooled->data : bytes <= PTRDIFF_MAX ? malloc(bytes) : NULL;
    if (!block) {
        return NULL;
    }
    *(rt_pinned **)block = pooled;
    return (char *)block + HEADER_BYTES;
}

void rt_result_free(void *result)
{
    if (!result) {
        return;
    }
    void *block = (char *)result - HEADER_BYTES;
    rt_pinned *pooled = *(rt_pinned **)block;
    if (!pooled) {
        free(block);
        return;
    }
    if (rt_is_forked()) {
        return;
    }
    rt_device *device = pooled->device;
    g_mutex_lock(&device->memory_lock);
    pooled->is_idle = true;
    g_mutex_unlock(&device->memory_lock);
    rt_device_release(device);
}
