/* Opening and closing one device of a context. */
#include <stdlib.h>

#include "runtime/internal.h"

void rt_device_release(rt_device *device)
{
    g_mutex_lock(&device->memory_lock);
    const bool is_last = --device->owners == 0;
    g_mutex_unlock(&device->memory_lock);
    if (!is_last) {
        return;
    }
    rt_loans_release(device);
    if (device->map_queue) {
        opencl.clReleaseCommandQueue(device->map_queue);
    }
    if (device->cl) {
        opencl.clReleaseContext(device->cl);
    }
    if (device->is_part) {
        opencl.clReleaseDevice(device->found.id);
    }
    g_mutex_clear(&device->memory_lock);
    g_mutex_clear(&device->build_lock);
    g_free(device->tuned_schedule);
    free(device);
}

static void limit_memory(rt_found *found, uint64_t bytes)
{
    found->info.memory_bytes = MIN(found->info.memory_bytes, bytes);
    found->info.max_buffer_bytes = MIN(found->info.max_buffer_bytes, found->info.memory_bytes);
    found->traits.max_buffer_bytes = MIN(found->info.max_buffer_bytes, SIZE_MAX);
}

/* Drivers cut a device the same way every time, so parts that are opened one by one are disjoint.
 */
static clml_status narrow_to_part(rt_device *device, uint32_t part, uint32_t parts,
                                  clml_error *error)
{
    rt_found *found = &device->found;
    const uint32_t units = found->info.compute_units / parts;
    const cl_device_partition_property equally[] = {CL_DEVICE_PARTITION_EQUALLY, units, 0};
    const cl_uint made = units > 0 ? found->info.compute_units / units : 0;
    cl_device_id *ids = g_new0(cl_device_id, made);
    if (made == 0 || opencl.clCreateSubDevices(found->id, equally, made, ids, NULL) != CL_SUCCESS) {
        g_free(ids);
        return FAIL(error, CLML_ERROR_NO_DEVICE, "its %u compute units cannot be cut into %u parts",
                    found->info.compute_units, parts);
    }
    for (cl_uint i = 0; i < made; i++) {
        if (i != part) {
            opencl.clReleaseDevice(ids[i]);
        }
    }
    found->id = ids[part];
    g_free(ids);
    found->info.compute_units = found->traits.compute_units = units;
    limit_memory(found, found->info.memory_bytes / parts);
    device->is_part = true;
    return CLML_OK;
}

static clml_status connect(rt_device *device, clml_error *error)
{
    const rt_found *found = &device->found;
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)found->platform_id, 0};
    cl_int code;
    device->cl = opencl.clCreateContext(properties, 1, &found->id, NULL, NULL, &code);
    TRY(rt_check(code, "clCreateContext", error));
    device->map_queue = opencl.clCreateCommandQueue(device->cl, found->id, 0, &code);
    return rt_check(code, "clCreateCommandQueue", error);
}

clml_status rt_device_open(clml_context *context, const rt_found *found, uint32_t part,
                           uint32_t parts, clml_error *error)
{
    rt_device *device = calloc(1, sizeof *device);
    if (!device) {
        return FAIL_MEMORY(error, "a device");
    }
    device->context = context->whole;
    device->owners = 1;
    rt_found_copy(&device->found, found);
    g_mutex_init(&device->memory_lock);
    g_mutex_init(&device->build_lock);

    clml_status status = parts > 1 ? narrow_to_part(device, part, parts, error) : CLML_OK;
    if (status == CLML_OK) {
        status = connect(device, error);
    }
    if (status != CLML_OK) {
        error_prefix(error, "cannot open %s", found->name);
        rt_device_release(device);
        return status;
    }
    const uint64_t limit = context->whole->memory_limit;
    device->is_limited = limit > 0 && limit < device->found.info.memory_bytes;
    if (device->is_limited) {
        limit_memory(&device->found, limit);
    }
    device->usable_bytes = device->found.info.memory_bytes;
    context->devices[context->device_count++] = device;
    return CLML_OK;
}

const rt_traits *rt_device_traits(const rt_device *device)
{
    return &device->found.traits;
}

const char *rt_device_name(const rt_device *device)
{
    return device->found.name;
}

clml_context *rt_device_context(const rt_device *device)
{
    return device->context;
}
