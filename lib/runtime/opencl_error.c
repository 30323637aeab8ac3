/* OpenCL's error codes in words. */
#include "runtime/internal.h"

#define NAMED(code) \
    {               \
        code, #code \
    }

static const struct {
    cl_int code;
    const char *name;
} CODE_NAMES[] = {
    NAMED(CL_DEVICE_NOT_FOUND),
    NAMED(CL_DEVICE_NOT_AVAILABLE),
    NAMED(CL_COMPILER_NOT_AVAILABLE),
    NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
    NAMED(CL_OUT_OF_RESOURCES),
    NAMED(CL_OUT_OF_HOST_MEMORY),
    NAMED(CL_BUILD_PROGRAM_FAILURE),
    NAMED(CL_MAP_FAILURE),
    NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
    NAMED(CL_INVALID_VALUE),
    NAMED(CL_INVALID_DEVICE),
    NAMED(CL_INVALID_CONTEXT),
    NAMED(CL_INVALID_COMMAND_QUEUE),
    NAMED(CL_INVALID_MEM_OBJECT),
    NAMED(CL_INVALID_BINARY),
    NAMED(CL_INVALID_BUILD_OPTIONS),
    NAMED(CL_INVALID_KERNEL_NAME),
    NAMED(CL_INVALID_ARG_INDEX),
    NAMED(CL_INVALID_ARG_VALUE),
    NAMED(CL_INVALID_ARG_SIZE),
    NAMED(CL_INVALID_KERNEL_ARGS),
    NAMED(CL_INVALID_WORK_GROUP_SIZE),
    NAMED(CL_INVALID_WORK_ITEM_SIZE),
    NAMED(CL_INVALID_OPERATION),
    NAMED(CL_INVALID_BUFFER_SIZE),
};

clml_status rt_record_failure(clml_error *error, const char *call, cl_int code)
{
    const char *name = "an error of the driver's own";
    for (size_t i = 0; i < COUNT_OF(CODE_NAMES); i++) {
        if (CODE_NAMES[i].code == code) {
            name = CODE_NAMES[i].name;
        }
    }
    if (code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_HOST_MEMORY) {
        return FAIL(error, CLML_ERROR_MEMORY, "out of memory: %s gave %s", call, name);
    }
    return FAIL(error, CLML_ERROR_DEVICE, "the OpenCL call %s gave %s (%d)", call, name, code);
}
