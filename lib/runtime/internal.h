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
    RT_MAX_PLATFORMS = 64,
    RT_NAME_BYTES = 256,
    RT_EXTENSIONS_BYTES = 16 << 10,
};

/* A device as discovery describes it. The strings of `info` are interned, so it can be copied. */
typedef struct rt_description {
    clml_device_info info;
    rt_traits traits;
    cl_platform_id platform_id;
    cl_device_id id;
    bool is_pocl_cpu;
    bool is_oclgrind;
    bool finish_reports_failures; /* clFinish fails if a command did, so none needs an event. */
} rt_description;

struct rt_buffer {
    rt_device *device;
    cl_mem memory;
    size_t capacity;
    size_t bytes; /* As asked for. */
    rt_buffer *next_spare;
};

typedef struct rt_pinned {
    rt_device *device;
    cl_mem memory;
    void *data;
    size_t bytes;
    bool is_for_results; /* It belongs to the pool of result_memory.c, */
    bool is_idle;        /* and holds no result now. */
    struct rt_pinned *next;
} rt_pinned;

typedef struct rt_store_device rt_store_device;

/* The programs that a device has used last, and its account of the disk cache. */
typedef struct rt_programs {
    GHashTable *by_key; /* Entries of program.c, by the key of the disk cache. */
    GQueue by_use;      /* The most recent first. */
    size_t max_count;
    uint64_t max_disk_bytes;
    uint64_t bytes_until_trim; /* How much may be stored before the folder is measured again. */
    GHashTable *announced;     /* The names of the programs whose compiling has had a notice. */
} rt_programs;

struct rt_device {
    clml_context *context;
    rt_description description; /* Reduced to the part and to the memory limit. */
    bool is_part;
    bool is_limited; /* By the user, to less memory than it has. */
    cl_context cl;
    cl_command_queue map_queue; /* For mapping pinned memory, and for a buffer's first use. */

    GMutex memory_lock; /* Guards the fields down to the next lock. */
    rt_buffer *spares;  /* Most recently released first. */
    size_t held_bytes;  /* Spares included. */
    size_t peak_bytes;
    uint64_t usable_bytes;  /* What plans may use. It falls after an allocation has failed. */
    size_t confirmed_bytes; /* The most that has been allocated at once. */
    size_t measured_bytes;  /* What was available after the last failed allocation, */
    double measured_at;     /* and when that was, by rt_clock; 0 if never. */
    rt_pinned *pinned;
    size_t references; /* Held by the context, and by each result in a pinned block. */

    /* A clml_error for each module, guarded by the context's check lock. */
    GHashTable *check_results;

    GMutex build_lock; /* Guards the rest, and is held while a program compiles. */
    rt_programs programs;
    char *tuned_schedule; /* Made on first use. */
};

struct rt_stream {
    rt_device *device;
    cl_command_queue queue;
    rt_store_device *store_device; /* Set while its launches may use a store's buffers. */
    uint8_t *staging;              /* Pinned. */
    size_t staging_bytes;
    size_t staged_bytes;
    array pending_copies;
    array commands;
    bool keeps_failure;
    clml_error failure;
};

struct rt_kernel {
    cl_kernel cl;
    uint32_t max_group_items;
    size_t own_local_bytes; /* Without its local arguments. */
    size_t most_groups;     /* In any launch so far, where runtime/grid_guard.h needs it. */
};

struct clml_context {
    rt_device *devices[CLML_MAX_DEVICES];
    size_t device_count;   /* 0 for the reference. */
    clml_context *members; /* One for each device, if there are several. */
    clml_context *root; /* Itself, or the parent of a member or fallback. It has the statistics. */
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
    GMutex check_lock;                /* Held while a driver is checked. */
    GRWLock call_lock;                /* See replan.c. */
    atomic_size_t failed_allocations; /* Allocations that failed although the memory seemed free. */
    _Atomic uint64_t moved_bytes;

    GMutex stage_lock; /* Guards the rest, and the links to fallbacks. */
    array stages;      /* clml_stage_time, in the order first seen. */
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

/* Properties that are optional in OpenCL, and that the kernels need: the host's byte order, IEEE
 * rounding and infinities, and 64-bit integers. */
typedef struct rt_arithmetic {
    cl_bool is_little_endian;
    cl_device_fp_config floats;
    char profile[RT_NAME_BYTES];
    char extensions[RT_EXTENSIONS_BYTES];
} rt_arithmetic;

bool rt_suits_kernels(const rt_arithmetic *arithmetic);

/* Returns how many platforms there are; 0 without a loader. */
size_t rt_list_platforms(cl_platform_id platforms[RT_MAX_PLATFORMS]);
/* An interned string; "" if the query fails. */
const char *rt_platform_text(cl_platform_id platform, cl_platform_info what);
/* Lists the usable devices, best first. */
clml_status rt_discover(GPtrArray **out, clml_error *error);

static inline const rt_description *rt_description_at(const GPtrArray *devices, size_t index)
{
    return devices->pdata[index];
}

/* Whether `a` is the better device. */
bool rt_ranks_before(const rt_description *a, const rt_description *b);
/* Fills the traits of the compute unit. The other traits must be set. */
void rt_describe_units(cl_device_id id, rt_traits *traits);
/* What the user can do about a missing device, or NULL. Free it with g_free. */
char *rt_advice(const GPtrArray *devices);

/* The folder that clml_context_options.tuning_dir stands for. Free it with g_free. */
char *rt_tuning_folder(const char *given);

void rt_stage_add(clml_context *context, const char *stage, double seconds);

/* Opens what clml_context_options.device names. The caller closes them even if this fails. */
clml_status rt_choose_devices(clml_context *context, const char *given, clml_error *error);
/* Opens the device that "auto" tries after those opened so far. None may be left. */
clml_status rt_choose_next_device(clml_context *fallback, clml_error *error);
/* A member or a fallback of `root`, as yet without a device. */
clml_context rt_context_within(clml_context *root);
/* Adds one of a device's equal parts, counted from 0, to the context. */
clml_status rt_device_open(clml_context *context, const rt_description *found, uint32_t part,
                           uint32_t parts, clml_error *error);
/* Drops a reference to the device, and closes it with the last. */
void rt_device_release(rt_device *device);
void rt_programs_start(rt_programs *programs);
/* Releases them all. It may be called again. */
void rt_programs_end(rt_programs *programs);
/* Raises the usable memory again if another process has released some. */
void rt_pool_measure_again(rt_device *device);
void rt_pool_empty(rt_device *device);

/* Only for a device with memory of its own. rt_pinned_alloc is for any. */
clml_status rt_pinned_create(rt_device *device, size_t bytes, rt_pinned **out, clml_error *error);
clml_status rt_pinned_alloc(rt_device *device, size_t bytes, void **out, clml_error *error);
void rt_pinned_free(rt_device *device, void *memory);
/* Whether a transfer of this host memory runs at full speed without staging. */
bool rt_is_direct(rt_device *device, const void *data, size_t bytes);

/* Checks a launch against its declarations and the device, and sets the kernel's arguments.
 * `store_device` is the stream's, or NULL. */
clml_status rt_bind(const rt_device *device, rt_store_device *store_device, const rt_launch *launch,
                    clml_error *error);
/* Makes the launch's shared buffers current, and puts each one's memory at its argument's index. */
clml_status rt_store_prepare_launch(rt_store_device *store_device, const rt_launch *launch,
                                    cl_mem *memories, clml_error *error);
/* Records that all of the device's launches have ended. */
void rt_store_mark_idle(rt_store_device *store_device);

#endif
