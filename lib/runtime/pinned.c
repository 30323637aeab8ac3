/* Page-locked host memory. OpenCL has no call for it; drivers for discrete GPUs give it for a
 * mapped CL_MEM_ALLOC_HOST_PTR buffer. A device that shares the host's memory needs none. */
#include <stdlib.h>

#include "runtime/internal.h"

static bool needs_pinning(const rt_device *device)
{
    return device && !device->description.traits.shares_host_memory;
}

static clml_status map_block(rt_device *device, rt_pinned *block, clml_error *error)
{
    cl_int code;
    block->memory = opencl.clCreateBuffer(device->cl, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR,
                                          block->bytes, NULL, &code);
    TRY(rt_check(code, "clCreateBuffer", error));
    block->data = opencl.clEnqueueMapBuffer(device->map_queue, block->memory, CL_TRUE,
                                            CL_MAP_READ | CL_MAP_WRITE, 0, block->bytes, 0, NULL,
                                            NULL, &code);
    if (code != CL_SUCCESS) {
        opencl.clReleaseMemObject(block->memory);
    }
    return rt_check(code, "clEnqueueMapBuffer", error);
}

clml_status rt_pinned_create(rt_device *device, size_t bytes, rt_pinned **out, clml_error *error)
{
    TRY(rt_check_fork(error));
    rt_pinned mapped = {.device = device, .bytes = bytes};
    const clml_status status = map_block(device, &mapped, error);
    if (status != CLML_OK) {
        error_prefix(error, "cannot pin %zu bytes", bytes);
        return status;
    }
    rt_pinned *block = *out = g_memdup2(&mapped, sizeof mapped);
    g_mutex_lock(&device->memory_lock);
    block->next = device->pinned;
    device->pinned = block;
    g_mutex_unlock(&device->memory_lock);
    return CLML_OK;
}

clml_status rt_pinned_alloc(rt_device *device, size_t bytes, void **out, clml_error *error)
{
    bytes = size_max(bytes, 1);
    if (!needs_pinning(device)) {
        *out = bytes <= PTRDIFF_MAX ? malloc(bytes) : NULL;
        return *out ? CLML_OK : FAIL_MEMORY(error, "a block of host memory");
    }
    rt_pinned *block;
    TRY(rt_pinned_create(device, bytes, &block, error));
    *out = block->data;
    return CLML_OK;
}

void rt_pinned_free(rt_device *device, void *memory)
{
    if (!needs_pinning(device)) {
        free(memory);
        return;
    }
    if (rt_is_forked()) {
        return;
    }
    g_mutex_lock(&device->memory_lock);
    rt_pinned **link = &device->pinned;
    while (*link && (*link)->data != memory) {
        link = &(*link)->next;
    }
    rt_pinned *block = *link;
    if (block) {
        *link = block->next;
    }
    g_mutex_unlock(&device->memory_lock);

    if (block) {
        opencl.clEnqueueUnmapMemObject(device->map_queue, block->memory, block->data, 0, NULL,
                                       NULL);
        opencl.clFinish(device->map_queue);
        opencl.clReleaseMemObject(block->memory);
        g_free(block);
    }
}

bool rt_is_direct(rt_device *device, const void *data, size_t bytes)
{
    if (!needs_pinning(device)) {
        return true;
    }
    bool is_pinned = false;
    g_mutex_lock(&device->memory_lock);
    for (const rt_pinned *block = device->pinned; block && !is_pinned; block = block->next) {
        const uintptr_t offset = (uintptr_t)data - (uintptr_t)block->data;
        is_pinned = offset < block->bytes && bytes <= block->bytes - offset;
    }
    g_mutex_unlock(&device->memory_lock);
    return is_pinned;
}

clml_status rt_host_reserve(rt_device *device, rt_host_block *block, size_t bytes,
                            clml_error *error)
{
    TRY(device ? rt_check_fork(error) : CLML_OK);
    if (block->data && bytes <= block->bytes) {
        return CLML_OK;
    }
    /* Pinning is slow, so a block that has to grow gets a margin. */
    const size_t wanted = block->data ? size_add(bytes, bytes / 4) : bytes;
    rt_host_release(block);
    TRY(rt_pinned_alloc(device, wanted, &block->data, error));
    block->device = device;
    block->bytes = wanted;
    return CLML_OK;
}

void rt_host_release(rt_host_block *block)
{
    rt_pinned_free(block->device, block->data);
    *block = (rt_host_block){0};
}

clml_status clml_pinned_alloc(clml_context *context, size_t bytes, void **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(context, error);
    return rt_pinned_alloc(context->devices[0], bytes, out, error);
}

void clml_pinned_free(clml_context *context, void *memory)
{
    if (context) {
        rt_pinned_free(context->devices[0], memory);
    }
}
