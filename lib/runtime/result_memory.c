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

struct rt_result_block {
    rt_device *device;
    void *block;
    size_t bytes;
    bool is_in_use;
    rt_result_block *next;
};

/* Takes an idle block if one is large enough. Otherwise it sets the total size of the pool. */
static rt_result_block *take_idle(rt_device *device, size_t bytes, size_t *total_bytes)
{
    *total_bytes = 0;
    g_mutex_lock(&device->memory_lock);
    rt_result_block *pooled = device->result_blocks;
    for (; pooled && (pooled->is_in_use || pooled->bytes < bytes); pooled = pooled->next) {
        *total_bytes += pooled->bytes;
    }
    if (pooled) {
        pooled->is_in_use = true;
        device->references++;
    }
    g_mutex_unlock(&device->memory_lock);
    return pooled;
}

static rt_result_block *take_block(rt_device *device, size_t bytes)
{
    size_t total_bytes;
    rt_result_block *pooled = take_idle(device, bytes, &total_bytes);
    if (pooled || size_add(total_bytes, size_ceil_pow2(bytes)) > MAX_POOL_BYTES) {
        return pooled;
    }
    pooled = malloc(sizeof *pooled);
    if (!pooled) {
        return NULL;
    }
    *pooled =
        (rt_result_block){.device = device, .bytes = size_ceil_pow2(bytes), .is_in_use = true};
    if (rt_pinned_alloc(device, pooled->bytes, &pooled->block, NULL) != CLML_OK) {
        free(pooled);
        return NULL;
    }
    g_mutex_lock(&device->memory_lock);
    pooled->next = device->result_blocks;
    device->result_blocks = pooled;
    device->references++;
    g_mutex_unlock(&device->memory_lock);
    return pooled;
}

void *rt_result_alloc(rt_device *device, size_t bytes)
{
    bytes = size_add(bytes, HEADER_BYTES);
    const bool gains =
        device && !device->description.traits.shares_host_memory && bytes >= MIN_PINNED_BYTES;
    rt_result_block *pooled = gains && !rt_is_forked() ? take_block(device, bytes) : NULL;
    void *block = pooled ? pooled->block : bytes <= PTRDIFF_MAX ? malloc(bytes) : NULL;
    if (!block) {
        return NULL;
    }
    *(rt_result_block **)block = pooled;
    return (char *)block + HEADER_BYTES;
}

void rt_result_free(void *result)
{
    if (!result) {
        return;
    }
    void *block = (char *)result - HEADER_BYTES;
    rt_result_block *pooled = *(rt_result_block **)block;
    if (!pooled) {
        free(block);
        return;
    }
    if (rt_is_forked()) {
        return;
    }
    rt_device *device = pooled->device;
    g_mutex_lock(&device->memory_lock);
    pooled->is_in_use = false;
    g_mutex_unlock(&device->memory_lock);
    rt_device_release(device);
}

void rt_result_blocks_release(rt_device *device)
{
    while (device->result_blocks) {
        rt_result_block *pooled = device->result_blocks;
        device->result_blocks = pooled->next;
        rt_pinned_free(device, pooled->block);
        free(pooled);
    }
}
