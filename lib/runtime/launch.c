/* Checking what a launch declares, and handing its arguments to the kernel. */
#include "runtime/internal.h"

static clml_status bind_arg(const rt_launch *launch, cl_uint index, const cl_mem *shared,
                            clml_error *error)
{
    const rt_arg *arg = &launch->args[index];
    cl_kernel kernel = launch->kernel->cl;
    if (arg->kind == RT_ARG_VALUE || arg->kind == RT_ARG_LOCAL) {
        return CL_CALL(error, clSetKernelArg, kernel, index, arg->bytes, arg->value);
    }
    if (arg->shared) {
        return CL_CALL(error, clSetKernelArg, kernel, index, sizeof(cl_mem), &shared[index]);
    }
    const size_t needed = size_mul(launch->tasks, arg->bytes);
    if (arg->kind == RT_ARG_SLICED && needed > arg->buffer->bytes) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%zu slices need %zu bytes of a buffer of %zu",
                    launch->tasks, needed, arg->buffer->bytes);
    }
    return CL_CALL(error, clSetKernelArg, kernel, index, sizeof(cl_mem), &arg->buffer->memory);
}

clml_status rt_bind(const rt_device *device, rt_store_device *store_device, const rt_launch *launch,
                    clml_error *error)
{
    if (launch->arg_count > RT_MAX_ARGS) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "it has too many arguments");
    }
    cl_mem shared[RT_MAX_ARGS] = {0}; /* Empty slices stay NULL. */
    TRY(rt_store_prepare_launch(store_device, launch, shared, error));
    size_t local_bytes = launch->kernel->own_local_bytes;
    for (cl_uint i = 0; i < launch->arg_count; i++) {
        const clml_status status = bind_arg(launch, i, shared, error);
        if (status != CLML_OK) {
            error_prefix(error, "argument %u", i);
            return status;
        }
        if (launch->args[i].kind == RT_ARG_LOCAL) {
            local_bytes = size_add(local_bytes, launch->args[i].bytes);
        }
    }
    /* PoCL 3.1 accepts too much local memory, then aborts the process. */
    if (local_bytes > device->description.traits.local_bytes) {
        return FAIL(error, CLML_ERROR_DEVICE, "it needs %zu bytes of local memory, and %s has %zu",
                    local_bytes, rt_device_name(device), device->description.traits.local_bytes);
    }
    return CLML_OK;
}
