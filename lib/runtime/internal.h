/* What the files of lib/runtime share. */
#ifndef RUNTIME_INTERNAL_H
#define RUNTIME_INTERNAL_H

#include <glib.h>
#include <stdatomic.h>

#include "core/error.h"
#include "core/sizes.h"
#include "runtime/opencl.h"
#include "runtime/runtime.h"

enum {
    RT_NAME_BYTES = 256,
    RT_EXTENSIONS_BYTES = 16 << 10,
};

/* A device as discovery describes it. `info` points into the struct, so see rt_found_copy. */
typedef struct rt_found {
    clml_device_info info;
    rt_traits traits;
    cl_platform_id platform_id;
    cl_device_id id;
    bool is_pocl_cpu;
    bool is_oclgrind;
    bool finish_tells_failures; /* clFinish fails if a command did, so none needs an event. */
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
typedef struct rt_place rt_place;
typedef struct rt_verdict rt_verdict;

struct rt_device {
    clml_context *context;
    rt_found found; /* As far as the part and the memory limit go. */
    bool is_part;
    bool is_limited; /* By the user, to less memory than it has. */
    cl_context cl;
    cl_command_queue map_queue; /* For mapping pinned memory, and for a buffer's first use. */

    GMutex memory_lock; /* Guards the fields down to the next lock. */
    rt_buffer *spares;  /* Most recently released first. */
    size_t held_bytes;  /* Spares included. */
    size_t peak_bytes;
    uint64_t usable_bytes;  /* What plans may count on: less than it has, once it has refused. */
    size_t confirmed_bytes; /* The most that it has been seen to give. */
    size_t measured_bytes;  /* All that it gave after its last refusal, */
    double measured_at;     /* and when that was, by rt_clock; 0 if never. */
    rt_pinned *pinned;
    rt_loan *loans; /* Pinned blocks for results, lent or not. */
    size_t owners;  /* The context, and each result that is lent. */

    rt_verdict *verdicts; /* Guarded by the context's check lock. */

    GMutex build_lock; /* Guards the rest, and is held while a program compiles. */
    rt_built *programs;
    char *tuned_schedule; /* Made on first use. */
};

struct rt_kernel {
    cl_kernel cl;
    uint32_t max_group_items;
    size_t own_local_bytes; /* Without its local arguments. */
    size_t most_groups;     /* In any launch so far, where runtime/grid_guard.h needs it. */
};

struct clml_context {
    rt_device *devices[CLML_MAX_DEVICES];
    size_t device_count;    /* 0 for the reference. */
    clml_context *members;  /* One for each device, if there are several. */
    clml_context *whole;    /* Itself, or the one that it is a member of, which keeps the counts. */
    clml_context *fallback; /* For modules that fail their check here. Made on first need. */
    uint64_t memory_limit;
    size_t thread_limit;
    clml_ranks ranks;
    log_sink log;
    char *schedule;
    char *cache_dir;
    char *tuning_dir;
    bool profile;

    clml_job job;
    bool is_device_named; /* Not left to "auto". */
    size_t auto_position; /* Of the next device, in the order in which "auto" tries them. */

    bool checks_drivers;
    GMutex check_lock;      /* Held while a driver is checked. */
    GRWLock turn_lock;      /* See replan.c. */
    atomic_size_t refusals; /* Of memory that a device was thought to have. */

    GMutex stage_lock; /* Guards the rest, and the links to fallbacks. */
    array stages;      /* clml_stage_time, in the order first seen. */
    uint64_t moved_bytes;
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

/* Call the first before any driver is loaded. In a child that is forked from then on, calls fail
 * before they take a lock or reach a driver, and nothing is released. */
void rt_watch_for_fork(void);
bool rt_is_forked(void);
void rt_record_fork(clml_error *error);

#define FAIL_FORKED(error) (rt_record_fork(error), CLML_ERROR_DEVICE)

static inline clml_status rt_check_fork(clml_error *error)
{
    return rt_is_forked() ? FAIL_FORKED(error) : CLML_OK;
}

#define CL_CALL(error, function, ...) \
    (rt_is_forked() ? FAIL_FORKED(error) : rt_check(opencl.function(__VA_ARGS__), #function, error))

/* What OpenCL leaves to a device, and the kernels count on: the host's byte order, IEEE rounding
 * and infinities, and 64-bit integers. */
typedef struct rt_arithmetic {
    cl_bool is_little_endian;
    cl_device_fp_config floats;
    char profile[RT_NAME_BYTES];
    char extensions[RT_EXTENSIONS_BYTES];
} rt_arithmetic;

bool rt_suits_kernels(const rt_arithmetic *arithmetic);

/* Appends the usable devices to `devices` as rt_found, best first. */
clml_status rt_discover(array *devices, clml_error *error);
/* Whether `a` is the better device. */
bool rt_ranks_before(const rt_found *a, const rt_found *b);
/* Completes traits that have all else. */
void rt_describe_units(cl_device_id id, rt_traits *traits);
void rt_found_copy(rt_found *to, const rt_found *from);
/* What the user can do about a missing device, or NULL. Free it with g_free. */
char *rt_advice(const array *devices);

/* The folder that clml_context_options.tuning_dir stands for. Free it with g_free. */
char *rt_tuning_folder(const char *given);

void rt_stage_add(clml_context *context, const char *stage, double seconds);
void rt_count_moved(clml_context *context, size_t bytes);

rt_device *rt_stream_device(const rt_stream *stream);
cl_command_queue rt_stream_queue(const rt_stream *stream);
/* Lets the stream's launches use a store's buffers; NULL ends that. */
void rt_stream_attach(rt_stream *stream, rt_place *place);
clml_status rt_fill_at(rt_stream *stream, rt_buffer *buffer, size_t offset, const void *pattern,
                       size_t pattern_bytes, size_t bytes, clml_error *error);

/* Opens what clml_context_options.device names. The caller closes them even if this fails. */
clml_status rt_choose_devices(clml_context *context, const char *name, clml_error *error);
/* Opens the device that "auto" tries after those opened so far. None may be left. */
clml_status rt_choose_next_device(clml_context *fallback, clml_error *error);
/* A member or a fallback of `whole`, as yet without a device. */
clml_context rt_context_within(clml_context *whole);
clml_status rt_check_devices(const char *name, clml_error *error);
/* Adds one of a device's equal parts, counted from 0, to the context. */
clml_status rt_device_open(clml_context *context, const rt_found *found, uint32_t part,
                           uint32_t parts, clml_error *error);
/* Gives up one ownership of the device, and closes it with the last. */
void rt_device_release(rt_device *device);
void rt_verdicts_release(rt_device *device);
void rt_loans_release(rt_device *device);
/* Lets a room that has shrunk grow again, if the other process has given memory back. */
void rt_pool_seek_more_room(rt_device *device);
void rt_pool_empty(rt_device *device);
void rt_programs_release(rt_device *device);

clml_status rt_pinned_alloc(rt_device *device, size_t bytes, void **out, clml_error *error);
void rt_pinned_free(rt_device *device, void *memory);
/* Whether a transfer of this host memory runs at full speed without staging. */
bool rt_is_direct(rt_device *device, const void *data, size_t bytes);

/* Checks a launch against its declarations and the device, and sets the kernel's arguments. `place`
 * is the stream's, or NULL. */
clml_status rt_bind(const rt_device *device, rt_place *place, const rt_launch *launch,
                    clml_error *error);
/* Makes the launch's shared buffers current, and puts each one's memory at its argument's index. */
clml_status rt_place_launch(rt_place *place, const rt_launch *launch, cl_mem *memories,
                            clml_error *error);
/* The place's launches have all ended. */
void rt_place_rest(rt_place *place);

#endif
