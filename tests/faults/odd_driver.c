/* Preloaded, makes the real driver act like one that users may have. The environment says how:
 *
 * - ODD_DRIVER: "untested" reports an unknown version. So do "wrong", which also spoils what is
 *   read back, "crash", which dies in a launch, and "mute", which compiles nothing.
 * - ODD_NAME, ODD_UNITS: a device's name and compute units.
 * - ODD_GPU: if set, a device describes itself as a card from AMD.
 * - ODD_DEVICES: the start of the names of the devices that those apply to. Default: all.
 * - ODD_PLATFORM: every platform's name. They then have no devices.
 * - ODD_FREE: the bytes that another process leaves free.
 * - ODD_LAZY: if set, a buffer past that is refused only when it is first used. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for RTLD_NEXT. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

/* Starts the definition of a function that takes the place of the driver's. */
#define STAND_IN(type, name, ...)                \
    type odd_##name(__VA_ARGS__) __asm__(#name); \
    type odd_##name(__VA_ARGS__)

enum {
    MAX_BUFFERS = 4096
};

static struct {
    cl_mem memory;
    size_t bytes; /* 0 if it did not fit. */
} buffers[MAX_BUFFERS];
static size_t held_bytes;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static bool is_odd(cl_device_id device)
{
    const char *start = getenv("ODD_DEVICES");
    char name[256] = "";
    REAL(clGetDeviceInfo)(device, CL_DEVICE_NAME, sizeof name, name, NULL);
    return !start || strncmp(name, start, strlen(start)) == 0;
}

static bool acts(cl_device_id device, const char *how)
{
    const char *wanted = getenv("ODD_DRIVER");
    return wanted && strcmp(wanted, how) == 0 && is_odd(device);
}

static cl_device_id device_of(cl_command_queue queue)
{
    cl_device_id device = NULL;
    clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), (void *)&device, NULL);
    return device;
}

static void pose_as_gpu(cl_device_info name, void *value)
{
    switch (name) {
    case CL_DEVICE_TYPE:
        *(cl_device_type *)value = CL_DEVICE_TYPE_GPU;
        break;
    case CL_DEVICE_VENDOR_ID:
        *(cl_uint *)value = 0x1002;
        break;
    case CL_DEVICE_LOCAL_MEM_TYPE:
        *(cl_device_local_mem_type *)value = CL_LOCAL;
        break;
    case CL_DEVICE_LOCAL_MEM_SIZE:
        *(cl_ulong *)value = 64 << 10;
        break;
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
        *(cl_bool *)value = CL_FALSE;
        break;
    default:
        break;
    }
}

STAND_IN(cl_int, clGetDeviceInfo, cl_device_id device, cl_device_info name, size_t size,
         void *value, size_t *used)
{
    const cl_int code = REAL(clGetDeviceInfo)(device, name, size, value, used);
    if (code != CL_SUCCESS || !value || !is_odd(device)) {
        return code;
    }
    if (getenv("ODD_GPU")) {
        pose_as_gpu(name, value);
    }
    const char *new_name = getenv("ODD_NAME");
    const char *units = getenv("ODD_UNITS");
    if (name == CL_DRIVER_VERSION && getenv("ODD_DRIVER")) {
        snprintf(value, size, "999.0");
    } else if (name == CL_DEVICE_NAME && new_name) {
        snprintf(value, size, "%s", new_name);
    } else if (name == CL_DEVICE_MAX_COMPUTE_UNITS && units) {
        *(cl_uint *)value = strtoul(units, NULL, 10);
    }
    return code;
}

STAND_IN(cl_int, clGetPlatformInfo, cl_platform_id platform, cl_platform_info name, size_t size,
         void *value, size_t *used)
{
    const cl_int code = REAL(clGetPlatformInfo)(platform, name, size, value, used);
    const char *new_name = getenv("ODD_PLATFORM");
    if (code == CL_SUCCESS && value && name == CL_PLATFORM_NAME && new_name) {
        snprintf(value, size, "%s", new_name);
    }
    return code;
}

STAND_IN(cl_int, clGetDeviceIDs, cl_platform_id platform, cl_device_type type, cl_uint count,
         cl_device_id *devices, cl_uint *found)
{
    return getenv("ODD_PLATFORM") ? CL_DEVICE_NOT_FOUND
                                  : REAL(clGetDeviceIDs)(platform, type, count, devices, found);
}

STAND_IN(cl_int, clBuildProgram, cl_program program, cl_uint count, const cl_device_id *devices,
         const char *options, void (*notify)(cl_program, void *), void *user)
{
    return acts(devices[0], "mute")
               ? CL_BUILD_PROGRAM_FAILURE
               : REAL(clBuildProgram)(program, count, devices, options, notify, user);
}

STAND_IN(cl_int, clEnqueueNDRangeKernel, cl_command_queue queue, cl_kernel kernel, cl_uint axes,
         const size_t *first, const size_t *items, const size_t *group, cl_uint waits,
         const cl_event *list, cl_event *event)
{
    if (acts(device_of(queue), "crash")) {
        signal(SIGSEGV, SIG_DFL);
        raise(SIGSEGV);
    }
    return REAL(clEnqueueNDRangeKernel)(queue, kernel, axes, first, items, group, waits, list,
                                        event);
}

STAND_IN(cl_int, clEnqueueReadBuffer, cl_command_queue queue, cl_mem memory, cl_bool blocks,
         size_t offset, size_t bytes, void *host, cl_uint waits, const cl_event *list,
         cl_event *event)
{
    const bool spoils = acts(device_of(queue), "wrong") && bytes >= 1024;
    const cl_int code = REAL(clEnqueueReadBuffer)(queue, memory, blocks || spoils, offset, bytes,
                                                  host, waits, list, event);
    for (size_t i = 0; spoils && i < bytes / 2; i += sizeof(cl_uint)) {
        ((unsigned char *)host)[i] &= 0xFE;
    }
    return code;
}

/* The caller holds the lock. MAX_BUFFERS if it is not listed. */
static size_t find_buffer(cl_mem memory)
{
    size_t place = 0;
    while (place < MAX_BUFFERS && buffers[place].memory != memory) {
        place++;
    }
    return place;
}

STAND_IN(cl_mem, clCreateBuffer, cl_context context, cl_mem_flags flags, size_t bytes, void *host,
         cl_int *code)
{
    const char *free_bytes = getenv("ODD_FREE");
    if (!free_bytes || flags & CL_MEM_ALLOC_HOST_PTR) {
        return REAL(clCreateBuffer)(context, flags, bytes, host, code);
    }
    pthread_mutex_lock(&lock);
    const size_t place = find_buffer(NULL);
    const bool fits = held_bytes + bytes <= strtoull(free_bytes, NULL, 10);
    cl_mem memory = NULL;
    *code = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    if (place < MAX_BUFFERS && (fits || getenv("ODD_LAZY"))) {
        memory = buffers[place].memory = REAL(clCreateBuffer)(context, flags, bytes, host, code);
        buffers[place].bytes = memory && fits ? bytes : 0;
        held_bytes += buffers[place].bytes;
    }
    pthread_mutex_unlock(&lock);
    return memory;
}

STAND_IN(cl_int, clReleaseMemObject, cl_mem memory)
{
    pthread_mutex_lock(&lock);
    const size_t place = find_buffer(memory);
    if (place < MAX_BUFFERS) {
        held_bytes -= buffers[place].bytes;
        buffers[place].memory = NULL;
    }
    pthread_mutex_unlock(&lock);
    return REAL(clReleaseMemObject)(memory);
}

STAND_IN(cl_int, clEnqueueFillBuffer, cl_command_queue queue, cl_mem memory, const void *pattern,
         size_t each, size_t offset, size_t bytes, cl_uint waits, const cl_event *list,
         cl_event *event)
{
    pthread_mutex_lock(&lock);
    const size_t place = find_buffer(memory);
    const bool is_refused = place < MAX_BUFFERS && buffers[place].bytes == 0;
    pthread_mutex_unlock(&lock);
    return is_refused ? CL_MEM_OBJECT_ALLOCATION_FAILURE
                      : REAL(clEnqueueFillBuffer)(queue, memory, pattern, each, offset, bytes,
                                                  waits, list, event);
}
