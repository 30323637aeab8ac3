/* Stands between the library and OpenCL, by replacing the functions in the library's table. */
#include <pthread.h>
#include <stdatomic.h>

#include "faults/inject.h"
#include "faults/jobs.h"
#include "runtime/opencl.h"

enum {
    MAX_TRANSFERS = 4096
};

typedef struct transfer {
    cl_command_queue queue;
    uintptr_t host;
    uint64_t number;
} transfer;

static opencl_functions real;
static atomic_long objects;
static bool poses_as_discrete;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static transfer transfers[MAX_TRANSFERS];
static size_t transfer_count;
static _Atomic uint64_t next_transfer;
static _Atomic(cl_command_queue) dead_queue;
static _Atomic(cl_event) dead_event;

void driver_pose_as_discrete(void)
{
    poses_as_discrete = true;
}

bool driver_hides_a_death(void)
{
    return dead_queue != NULL;
}

long driver_objects(void)
{
    return objects;
}

bool driver_is_using(uintptr_t first, uintptr_t end)
{
    bool is_used = false;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < transfer_count; i++) {
        is_used |= transfers[i].host >= first && transfers[i].host < end;
    }
    pthread_mutex_unlock(&lock);
    return is_used;
}

static cl_int start_transfer(cl_command_queue queue, const void *host, cl_bool waits, cl_int code)
{
    pthread_mutex_lock(&lock);
    if (code == CL_SUCCESS && !waits && transfer_count < MAX_TRANSFERS) {
        transfers[transfer_count++] = (transfer){queue, (uintptr_t)host, next_transfer++};
    }
    pthread_mutex_unlock(&lock);
    return code;
}

static void end_transfers(cl_command_queue queue, uint64_t before)
{
    pthread_mutex_lock(&lock);
    for (size_t i = transfer_count; i-- > 0;) {
        if (transfers[i].queue == queue && transfers[i].number < before) {
            transfers[i] = transfers[--transfer_count];
        }
    }
    pthread_mutex_unlock(&lock);
}

/* The library answers a lack of memory otherwise than a failure, so the two alternate. */
static cl_int fault(const char *name)
{
    const unsigned turn = inject_turn(INJECT_DRIVER, name);
    return turn == 0 ? CL_SUCCESS : turn % 2 ? CL_OUT_OF_RESOURCES : CL_OUT_OF_HOST_MEMORY;
}

static cl_int count(cl_int code, long change)
{
    objects += code == CL_SUCCESS ? change : 0;
    return code;
}

#define LIST(...) __VA_ARGS__

/* Starts the definition of a stand-in. */
#define WRAP(type, name, ...) static type wrapped_##name(__VA_ARGS__)

/* A call that gives a code, and `made` objects. */
#define FALLIBLE(name, made, arguments, ...)                         \
    WRAP(cl_int, name, __VA_ARGS__)                                  \
    {                                                                \
        const cl_int code = fault(#name);                            \
        return code ? code : count(real.name(LIST arguments), made); \
    }

#define MAKER(type, name, arguments, ...)                         \
    WRAP(type, name, __VA_ARGS__, cl_int *code)                   \
    {                                                             \
        cl_int own = fault(#name);                                \
        type made = own ? NULL : real.name(LIST arguments, &own); \
        *(code ? code : &own) = count(own, 1);                    \
        return made;                                              \
    }

/* A release that fails leaves a caller nothing to do, so none does. */
#define RELEASE(type, name)                  \
    WRAP(cl_int, name, type object)          \
    {                                        \
        return count(real.name(object), -1); \
    }

#define QUERY_PARAMETERS cl_uint name, size_t bytes, void *value, size_t *used
#define QUERY name, bytes, value, used
#define EVENT_PARAMETERS cl_uint waits, const cl_event *list, cl_event *event
#define EVENTS waits, list, event

#define TRANSFER(name, pointer)                                                              \
    WRAP(cl_int, name, cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, \
         size_t bytes, pointer host, EVENT_PARAMETERS)                                       \
    {                                                                                        \
        cl_int code = fault(#name);                                                          \
        code = code ? code : real.name(queue, buffer, blocks, offset, bytes, host, EVENTS);  \
        return start_transfer(queue, host, blocks, count(code, event != NULL));              \
    }

/* clang-format off */
MAKER(cl_context, clCreateContext, (properties, n, ids, notify, user),
      const cl_context_properties *properties, cl_uint n, const cl_device_id *ids,
      void (*notify)(const char *, const void *, size_t, void *), void *user)
MAKER(cl_command_queue, clCreateCommandQueue, (context, id, flags),
      cl_context context, cl_device_id id, cl_command_queue_properties flags)
MAKER(cl_mem, clCreateBuffer, (context, flags, bytes, host),
      cl_context context, cl_mem_flags flags, size_t bytes, void *host)
MAKER(cl_program, clCreateProgramWithSource, (context, n, texts, lengths),
      cl_context context, cl_uint n, const char **texts, const size_t *lengths)
MAKER(cl_program, clCreateProgramWithBinary, (context, n, ids, lengths, binaries, codes),
      cl_context context, cl_uint n, const cl_device_id *ids, const size_t *lengths,
      const unsigned char **binaries, cl_int *codes)
MAKER(cl_kernel, clCreateKernel, (program, name), cl_program program, const char *name)
MAKER(void *, clEnqueueMapBuffer, (queue, buffer, blocks, flags, offset, bytes, EVENTS),
      cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags, size_t offset,
      size_t bytes, EVENT_PARAMETERS)

RELEASE(cl_device_id, clReleaseDevice)
RELEASE(cl_context, clReleaseContext)
RELEASE(cl_command_queue, clReleaseCommandQueue)
RELEASE(cl_mem, clReleaseMemObject)
RELEASE(cl_program, clReleaseProgram)
RELEASE(cl_kernel, clReleaseKernel)
RELEASE(cl_event, clReleaseEvent)

FALLIBLE(clGetPlatformIDs, 0, (n, ids, found), cl_uint n, cl_platform_id *ids, cl_uint *found)
FALLIBLE(clGetDeviceIDs, 0, (platform, type, n, ids, found),
         cl_platform_id platform, cl_device_type type, cl_uint n, cl_device_id *ids, cl_uint *found)
FALLIBLE(clGetPlatformInfo, 0, (platform, QUERY), cl_platform_id platform, QUERY_PARAMETERS)
FALLIBLE(clGetProgramInfo, 0, (program, QUERY), cl_program program, QUERY_PARAMETERS)
FALLIBLE(clGetProgramBuildInfo, 0, (program, id, QUERY),
         cl_program program, cl_device_id id, QUERY_PARAMETERS)
FALLIBLE(clGetKernelWorkGroupInfo, 0, (kernel, id, QUERY),
         cl_kernel kernel, cl_device_id id, QUERY_PARAMETERS)
FALLIBLE(clGetEventProfilingInfo, 0, (event, QUERY), cl_event event, QUERY_PARAMETERS)
FALLIBLE(clCreateSubDevices, ids ? n : 0, (id, properties, n, ids, found),
         cl_device_id id, const cl_device_partition_property *properties, cl_uint n,
         cl_device_id *ids, cl_uint *found)
FALLIBLE(clBuildProgram, 0, (program, n, ids, options, notify, user),
         cl_program program, cl_uint n, const cl_device_id *ids, const char *options,
         void (*notify)(cl_program, void *), void *user)
FALLIBLE(clSetKernelArg, 0, (kernel, index, bytes, value),
         cl_kernel kernel, cl_uint index, size_t bytes, const void *value)
FALLIBLE(clEnqueueFillBuffer, event != NULL, (queue, buffer, pattern, each, offset, bytes, EVENTS),
         cl_command_queue queue, cl_mem buffer, const void *pattern, size_t each, size_t offset,
         size_t bytes, EVENT_PARAMETERS)
FALLIBLE(clEnqueueMarkerWithWaitList, 1, (queue, EVENTS), cl_command_queue queue, EVENT_PARAMETERS)
FALLIBLE(clRetainEvent, 1, (event), cl_event event)
FALLIBLE(clWaitForEvents, 0, (n, events), cl_uint n, const cl_event *events)
FALLIBLE(clFlush, 0, (queue), cl_command_queue queue)

TRANSFER(clEnqueueReadBuffer, void *)
TRANSFER(clEnqueueWriteBuffer, const void *)

WRAP(cl_int, clEnqueueUnmapMemObject, cl_command_queue queue, cl_mem buffer, void *host,
     EVENT_PARAMETERS)
/* clang-format on */
{
    return count(real.clEnqueueUnmapMemObject(queue, buffer, host, EVENTS), -1);
}

/* A queue that has failed runs nothing more, which is imitated by waiting all the same. */
WRAP(cl_int, clFinish, cl_command_queue queue)
{
    const uint64_t queued = next_transfer;
    const cl_int code = real.clFinish(queue);
    end_transfers(queue, queued);
    return code ? code : fault("clFinish");
}

/* A launch that dies does nothing, nor do those after it in its queue. Only its event tells. */
WRAP(cl_int, clEnqueueNDRangeKernel, cl_command_queue queue, cl_kernel kernel, cl_uint n,
     const size_t *first, const size_t *items, const size_t *group, EVENT_PARAMETERS)
{
    cl_int code = fault("clEnqueueNDRangeKernel");
    const bool dies = inject_turn(INJECT_DEATH, "a running launch") != 0;
    if (dies || queue == dead_queue) {
        code = real.clEnqueueMarkerWithWaitList(queue, EVENTS);
    } else if (code == CL_SUCCESS) {
        code = real.clEnqueueNDRangeKernel(queue, kernel, n, first, items, group, EVENTS);
    }
    if (dies) {
        dead_queue = queue;
        dead_event = event ? *event : NULL;
    }
    return count(code, event != NULL);
}

WRAP(cl_int, clGetEventInfo, cl_event event, QUERY_PARAMETERS)
{
    cl_int code = fault("clGetEventInfo");
    code = code ? code : real.clGetEventInfo(event, QUERY);
    if (event == dead_event && name == CL_EVENT_COMMAND_EXECUTION_STATUS) {
        *(cl_int *)value = CL_OUT_OF_RESOURCES;
        dead_event = NULL;
        dead_queue = NULL;
    }
    return code;
}

WRAP(cl_int, clGetDeviceInfo, cl_device_id id, QUERY_PARAMETERS)
{
    cl_int code = fault("clGetDeviceInfo");
    code = code ? code : real.clGetDeviceInfo(id, QUERY);
    if (poses_as_discrete && name == CL_DEVICE_HOST_UNIFIED_MEMORY) {
        *(cl_bool *)value = CL_FALSE;
    }
    return code;
}

__attribute__((constructor)) static void install_stand_ins(void)
{
    const char *problem = opencl_load();
    if (problem) {
        die("%s", problem);
    }
    real = opencl;
#define INSTALL(name) opencl.name = wrapped_##name;
    OPENCL_FUNCTIONS(INSTALL)
}
