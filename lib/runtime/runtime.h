/* The runtime as the scheduler and the modules see it. Only lib/runtime calls OpenCL.
 *
 * A device may be shared by threads. A stream, a kernel and a buffer belong to one handle. */
#ifndef RUNTIME_RUNTIME_H
#define RUNTIME_RUNTIME_H

#include <clml/context.h>

#include "core/log.h"

typedef struct rt_device rt_device;
typedef struct rt_buffer rt_buffer;
typedef struct rt_stream rt_stream;
typedef struct rt_kernel rt_kernel;
typedef struct rt_shared rt_shared;

/* ---- The context ---- */

/* One compute unit. */
typedef struct rt_unit {
    uint32_t items; /* The work-items, groups and local memory that it holds at once. */
    uint32_t groups;
    size_t local_bytes;
    uint32_t lockstep_items; /* Work-items that share each instruction. */
    uint32_t lanes;          /* FP32 multiply-adds per cycle. */
} rt_unit;

/* What the scheduler needs to know. Vendors are told apart here and nowhere else. */
typedef struct rt_traits {
    uint32_t compute_units;
    rt_unit unit;
    uint32_t megahertz;
    uint32_t max_group_items;
    size_t local_bytes;
    size_t max_buffer_bytes;
    bool local_is_dedicated; /* Otherwise local memory is plain RAM. */
    bool items_are_serial;   /* A group is one CPU thread that loops over its work-items. */
    bool shares_host_memory;
    bool has_doubles;
    bool can_round_division; /* It takes -cl-fp32-correctly-rounded-divide-sqrt. */
    bool has_watchdog;       /* It may drive a display, and so reset a launch that takes long. */
    bool groups_can_wait; /* A started group keeps running, and kernels have a device-wide fence. */
    uint32_t ptx_level;   /* The compute capability, such as 90, if kernels may hold inline PTX. */
} rt_traits;

/* For a module's estimate: adds work that takes the C reference so many seconds. */
void rt_job_add(clml_job *job, double seconds);

/* The context that a module's handle is to use: `context`, unless one of its drivers is untested
 * and fails the module's check. Then it is that of the next device under "auto", and otherwise an
 * error. `module` is a literal, as a schedule names it. */
clml_status rt_context_for(clml_context *context, const char *module, clml_context **out,
                           clml_error *error);
/* The first device; NULL if the context runs the C reference. */
rt_device *rt_context_device(clml_context *context);
/* NULL past the last. */
rt_device *rt_context_device_at(clml_context *context, size_t position);
/* For parallel_for. */
size_t rt_context_thread_limit(const clml_context *context);
uint64_t rt_context_memory_limit(const clml_context *context); /* 0 if there is none. */
const clml_ranks *rt_context_ranks(const clml_context *context);
const log_sink *rt_context_log(const clml_context *context);
/* The entries of the device's stored tuning, then the user's; "" if none.
 * Stored entries that fail the check are left out, with one warning each. */
typedef bool (*rt_entry_check)(const char *entry);
const char *rt_device_schedule(rt_device *device, rt_entry_check is_valid);
const rt_traits *rt_device_traits(const rt_device *device);
const char *rt_device_name(const rt_device *device);
clml_context *rt_device_context(const rt_device *device);

/* Times a stage that runs on the host: pass rt_clock() from its start. `stage` is a literal. */
double rt_clock(void);
void rt_stage_done(clml_context *context, const char *stage, double start);

/* Adds to clml_stats.moved_bytes, for data that is divided without shared buffers. */
void rt_context_count_moved(clml_context *context, size_t bytes);

/* ---- Buffers ----
 * They come from the device's pool with undefined contents. Release or enlarge one only while
 * no queued work uses it. */

/* Makes `*buffer`, which may be NULL, hold at least `bytes`. `purpose` goes into error messages. */
clml_status rt_buffer_reserve(rt_device *device, rt_buffer **buffer, size_t bytes,
                              const char *purpose, clml_error *error);
void rt_buffer_release(rt_buffer *buffer);
/* The unused device memory within the user's limit; and how much of it a buffer takes. */
size_t rt_device_free_bytes(rt_device *device);
size_t rt_buffer_footprint(size_t bytes);

/* Another process may hold part of a device's memory, which shows only when the driver refuses a
 * buffer. rt_device_free_bytes then falls to what is really free. Work that cannot be retried calls
 * this before it plans, to find out by trial allocations whether `bytes` more are free. */
void rt_device_probe_free_bytes(rt_device *device, size_t bytes);

/* A call that can be planned again and retried. */
typedef struct rt_replanned_call {
    clml_status (*run)(void *user, clml_error *error);
    /* Releases the buffers that `run` keeps, and forgets its plans. May be NULL. */
    void (*reset)(void *user);
    void *user;
} rt_replanned_call;

/* Runs the call, and retries it if it fails because less memory is free than it planned for. */
clml_status rt_run_replanning(clml_context *context, const rt_replanned_call *call,
                              clml_error *error);

/* Host memory that a handle keeps for transfers, pinned if the device gains from that. Start it as
 * {0}. Like a buffer, it may be released or enlarged only while no queued work uses it. */
typedef struct rt_host_block {
    rt_device *device;
    void *data;
    size_t bytes;
} rt_host_block;

/* Makes the block hold at least `bytes`; its contents are lost if it grows. `device` may be NULL.
 */
clml_status rt_host_reserve(rt_device *device, rt_host_block *block, size_t bytes,
                            clml_error *error);
void rt_host_release(rt_host_block *block);

/* Memory for a result that is downloaded and handed to the caller; NULL if there is none. It may
 * outlive the context, and be freed on any thread. `device` may be NULL. */
void *rt_result_alloc(rt_device *device, size_t bytes);
void rt_result_free(void *result);

/* ---- Kernels ---- */

typedef struct rt_program {
    const char *name; /* For messages, such as "face detection". */
    const char *source;
    const char *defines; /* "-DNAME=value ..." */
} rt_program;

/* Builds the program, unless the device or the disk cache has it already. */
clml_status rt_kernel_create(rt_device *device, const rt_program *program, const char *name,
                             rt_kernel **out, clml_error *error);
void rt_kernel_destroy(rt_kernel *kernel);
uint32_t rt_kernel_max_group_items(const rt_kernel *kernel);
/* Of its own arrays, without its arguments. */
size_t rt_kernel_local_bytes(const rt_kernel *kernel);

/* ---- Launches ----
 * A launch works through a number of tasks, and declares how they use each buffer. From that the
 * runtime knows which data a device needs for its range of the tasks. A plain buffer belongs to one
 * device; runtime/shared.h has those that follow the tasks. */

typedef enum rt_arg_kind {
    RT_ARG_VALUE,
    RT_ARG_LOCAL,
    RT_ARG_SLICED,     /* Each task uses a slice of its own. */
    RT_ARG_REPLICATED, /* Any task may read any of it; none writes. */
    RT_ARG_SUMMED,     /* Tasks only add integers to it, so devices' copies can be added up. */
    RT_ARG_PRIVATE,    /* Scratch or queues that each device keeps for itself. */
} rt_arg_kind;

typedef enum rt_access {
    RT_READ = 1,
    RT_WRITE = 2,
    RT_READ_WRITE = RT_READ | RT_WRITE,
    RT_DRAIN =
        RT_READ | 4, /* Reads sums that are not needed again, and leaves zeros for the next. */
} rt_access;

typedef struct rt_arg {
    rt_arg_kind kind;
    rt_access access;
    const void *value;
    rt_buffer *buffer;
    size_t bytes;      /* Of the value, of the local memory, or of one slice. */
    rt_shared *shared; /* In place of `buffer`, with the slices of it that the launch uses. */
    size_t first_slice;
    size_t slices;
} rt_arg;

#define RT_VALUE(v) ((rt_arg){.kind = RT_ARG_VALUE, .value = &(v), .bytes = sizeof(v)})
#define RT_LOCAL(size) ((rt_arg){.kind = RT_ARG_LOCAL, .bytes = (size)})
#define RT_REPLICATED(b) ((rt_arg){.kind = RT_ARG_REPLICATED, .access = RT_READ, .buffer = (b)})
#define RT_PRIVATE(b) ((rt_arg){.kind = RT_ARG_PRIVATE, .access = RT_READ_WRITE, .buffer = (b)})
#define RT_SLICED(b, how, task_bytes) \
    ((rt_arg){.kind = RT_ARG_SLICED, .access = (how), .buffer = (b), .bytes = (task_bytes)})

enum {
    RT_MAX_ARGS = 48
};

typedef struct rt_launch {
    const char *stage; /* A literal, under which its time is counted. */
    rt_kernel *kernel;
    size_t tasks;
    size_t groups; /* 0 launches nothing. */
    uint32_t group_items;
    const rt_arg *args;
    size_t arg_count;
} rt_launch;

/* ---- Streams ----
 * Work runs in the order queued, and no call waits for it except rt_finish. Host memory given to a
 * transfer must be left alone until then. */

clml_status rt_stream_create(rt_device *device, rt_stream **out, clml_error *error);
void rt_stream_destroy(rt_stream *stream);

clml_status rt_upload(rt_stream *stream, rt_buffer *buffer, size_t offset, const void *data,
                      size_t bytes, clml_error *error);
clml_status rt_download(rt_stream *stream, rt_buffer *buffer, size_t offset, void *data,
                        size_t bytes, clml_error *error);
/* Repeats a pattern of 1, 2, 4, 8 or 16 bytes, which is copied at once. */
clml_status rt_fill(rt_stream *stream, rt_buffer *buffer, size_t offset, const void *pattern,
                    size_t pattern_bytes, size_t bytes, clml_error *error);
/* Refuses a launch whose slices or local memory do not fit, which some drivers crash on. */
clml_status rt_enqueue(rt_stream *stream, const rt_launch *launch, clml_error *error);

/* For a stream whose results stay on the device: once its work has failed, they are undefined, so
 * every later rt_finish gives that failure too. */
void rt_stream_keep_failure(rt_stream *stream);

/* Starts the queued work without waiting for it. */
clml_status rt_flush(rt_stream *stream, clml_error *error);
clml_status rt_finish(rt_stream *stream, clml_error *error);
/* After a failure: waits until the device has let go of host memory, and drops the results. */
void rt_abandon(rt_stream *stream);

/* Finishes if queueing gave CLML_OK, and otherwise abandons and gives that status. */
clml_status rt_finish_or_abandon(rt_stream *stream, clml_status queued, clml_error *error);

/* Reserves a buffer, fills it with `data` and waits. For tables that are set up once. */
clml_status rt_upload_table(rt_stream *stream, rt_buffer **buffer, const void *data, size_t bytes,
                            const char *purpose, clml_error *error);

#endif
