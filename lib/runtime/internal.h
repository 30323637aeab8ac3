/* What the files of lib/runtime share. */
#ifndef RUNTIME_INTERNAL_H
#define RUNTIME_INTERNAL_H

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <CL/cl_ext.h>
#include <pthread.h>

#include "core/error.h"
#include "core/sizes.h"
#include "runtime/runtime.h"
#include "runtime/startup.h"

enum {
    RT_NAME_BYTES = 256
};

/* A device as discovery describes it. `info` points into the struct, so see rt_found_copy. */
typedef struct rt_found {
    clml_device_info info;
    rt_traits traits;
    cl_platform_id platform_id;
    cl_device_id id;
    char name[RT_NAME_BYTES];
    char platform[RT_NAME_BYTES];
    char platform_version[RT_NAME_BYTES];
    char driver_version[RT_NAME_BYTES];
    char opencl_version[RT_NAME_BYTES];
} rt_found;

struct rt_buffer {
    rt_device *device;
    cl_mem memory;
    size_t capacity;
    size_t bytes; /* As asked for. */
    rt_buffer *next_spare;
};

typedef struct rt_pinned rt_pinned;
typedef struct rt_loan rt_loan;
typedef struct rt_built rt_built;

struct rt_device {
    clml_context *context;
    rt_found found;
    cl_context cl;
    cl_command_queue map_queue; /* For mapping pinned memory. */

    pthread_mutex_t memory_lock; /* Guards the fields down to the next lock. */
    rt_buffer *spares;           /* Most recently released first. */
    size_t held_bytes;           /* Spares included. */
    size_t peak_bytes;
    rt_pinned *pinned;
    rt_loan *loans; /* Pinned blocks for results, lent or not. */
    size_t owners;  /* The context, and each result that is lent. */

    pthread_mutex_t build_lock; /* Guards `programs`, and is held while one compiles. */
    rt_built *programs;
};

struct rt_kernel {
    cl_kernel cl;
    uint32_t max_group_items;
    size_t own_local_bytes; /* Without its local arguments. */
};

struct clml_context {
    rt_device *device;
    log_sink log;
    char *schedule;
    char *cache_dir;
    char *tuning_dir;
    char *tuned_schedule; /* Made on first use, under the device's build_lock. */
    bool profile;

    clml_job job;
    bool is_device_named; /* Not left to "auto". */
    char *history_path;   /* NULL if this run adds nothing to a history. */
    double ready_at;      /* By rt_clock. */
    startup_costs costs;  /* The device's build lock guards the kernels' part. */

    pthread_mutex_t stage_lock;
    array stages; /* clml_stage_time, in the order first seen. */
};

/* Records a failed OpenCL call, and gives the status for its code. */
clml_status rt_record_failure(clml_error *error, const char *call, cl_int code);

static inline clml_status rt_check(cl_int code, const char *call, clml_error *error)
{
    if (code == CL_SUCCESS) {
        return CLML_OK;
    }
    return rt_record_failure(error, call, code) == CLML_ERROR_MEMORY ? CLML_ERROR_MEMORY
                                                                     : CLML_ERROR_DEVICE;
}

#define CL_CALL(error, function, ...) rt_check(function(__VA_ARGS__), #function, error)

/* Appends the usable devices to `devices` as rt_found, best first. */
clml_status rt_discover(array *devices, clml_error *error);
/* Completes traits that have all else. */
void rt_describe_units(cl_device_id id, rt_traits *traits);
void rt_found_copy(rt_found *to, const rt_found *from);
/* What the user can do about a missing device, or NULL. */
const char *rt_advice(const array *devices);

/* The folder that clml_context_options.tuning_dir stands for. Free it with g_free. */
char *rt_tuning_folder(const char *given);

void rt_stage_add(clml_context *context, const char *stage, double seconds);

/* Gives up one ownership of the device, and closes it with the last. */
void rt_device_release(rt_device *device);
void rt_loans_release(rt_device *device);
void rt_pool_empty(rt_device *device);
void rt_programs_release(rt_device *device);

clml_status rt_pinned_alloc(rt_device *device, size_t bytes, void **out, clml_error *error);
void rt_pinned_free(rt_device *device, void *memory);
/* Whether a transfer of this host memory runs at full speed without staging. */
bool rt_is_direct(rt_device *device, const void *data, size_t bytes);

/* Checks a launch against its declarations and the device, and sets the kernel's arguments. */
clml_status rt_bind(const rt_device *device, const rt_launch *launch, clml_error *error);

#endif
