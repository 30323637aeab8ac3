/* Opening and closing one device of a context. */
#include "runtime/internal.h"

void rt_device_release(rt_device *device)
{
    g_mutex_lock(&device->memory_lock);
    const bool is_last = --device->references == 0;
    g_mutex_unlock(&device->memory_lock);
    if (!is_last) {
        return;
    }
    for (rt_pinned *block = device->pinned, *next; block; block = next) {
        next = block->next;
        if (block->is_for_results) {
            rt_pinned_free(device, block->data);
        }
    }
    if (device->map_queue) {
        opencl.clReleaseCommandQueue(device->map_queue);
    }
    if (device->cl) {
        opencl.clReleaseContext(device->cl);
    }
    if (device->is_part) {
        opencl.clReleaseDevice(device->description.id);
    }
    g_mutex_clear(&device->memory_lock);
    g_mutex_clear(&device->build_lock);
    rt_programs_end(&device->programs);
    g_hash_table_unref(device->check_results);
    g_free(device->tuned_schedule);
    g_free(device);
}

static void limit_memory(rt_description *found, uint64_t bytes)
{
    found->info.memory_bytes = MIN(found->info.memory_bytes, bytes);
    found->info.max_buffer_bytes = MIN(found->info.max_buffer_bytes, found->info.memory_bytes);
    found->traits.max_buffer_bytes = MIN(found->info.max_buffer_bytes, SIZE_MAX);
}

/* Drivers partition a device the same way every time, so parts opened separately are disjoint.
 */
static clml_status narrow_to_part(rt_device *device, uint32_t part, uint32_t parts,
                                  clml_error *error)
{
    rt_description *found = &device->description;
    const uint32_t units = found->info.compute_units / parts;
    const cl_device_partition_property equally[] = {CL_DEVICE_PARTITION_EQUALLY, units, 0};
    const cl_uint made = units > 0 ? found->info.compute_units / units : 0;
    cl_device_id *ids = g_new(cl_device_id, made);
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

static clml_status create_cl_context(rt_device *device, clml_error *error)
{
    const rt_description *found = &device->description;
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)found->platform_id, 0};
    cl_int code;
    device->cl = opencl.clCreateContext(properties, 1, &found->id, NULL, NULL, &code);
    TRY(rt_check(code, "clCreateContext", error));
    device->map_queue = opencl.clCreateCommandQueue(device->cl, found->id, 0, &code);
    return rt_check(code, "clCreateCommandQueue", error);
}

clml_status rt_device_open(clml_context *context, const rt_description *found, uint32_t part,
                           uint32_t parts, clml_error *error)
{
    rt_device *device = g_new0(rt_device, 1);
    device->context = context->root;
    device->references = 1;
    device->description = *found;
    rt_programs_start(&device->programs);
    device->check_results = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_mutex_init(&device->memory_lock);
    g_mutex_init(&device->build_lock);

    clml_status status = parts > 1 ? narrow_to_part(device, part, parts, error) : CLML_OK;
    if (status == CLML_OK) {
        status = create_cl_context(device, error);
    }
    if (status != CLML_OK) {
        error_prefix(error, "cannot open %s", found->info.name);
        rt_device_release(device);
        return status;
    }
    const uint64_t limit = context->root->memory_limit;
    device->is_limited = limit > 0 && limit < device->description.info.memory_bytes;
    if (device->is_limited) {
        limit_memory(&device->description, limit);
    }
    device->usable_bytes = device->description.info.memory_bytes;
    context->devices[context->device_count++] = device;
    return CLML_OK;
}

const rt_traits *rt_device_traits(const rt_device *device)
{
    return &device->description.traits;
}

const char *rt_device_name(const rt_device *device)
{
    return device->description.info.name;
}

clml_context *rt_device_context(const rt_device *device)
{
    return device->context;
}
