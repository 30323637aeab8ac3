/* Devices, and the context through which the modules use them. */
#ifndef CLML_CONTEXT_H
#define CLML_CONTEXT_H

#include <clml/base.h>
#include <clml/ranks.h>

CLML_BEGIN_DECLS

typedef enum clml_device_type {
    CLML_DEVICE_REFERENCE = 0, /* Plain C on the host's threads; needs no OpenCL driver. */
    CLML_DEVICE_CPU = 1,
    CLML_DEVICE_GPU = 2,
    CLML_DEVICE_OTHER = 3,
} clml_device_type;

typedef struct clml_device_info {
    int32_t index; /* Its number in clml_device_list; -1 for the reference. */
    clml_device_type type;
    const char *name; /* Identical devices share a name. */
    const char *platform;
    const char *driver_version;
    const char *opencl_version;
    uint32_t compute_units;
    uint32_t max_group_items;
    uint64_t memory_bytes;
    uint64_t max_buffer_bytes;
    uint64_t local_memory_bytes;
    uint64_t flags; /* CLML_DEVICE_... bits. */
    const char *platform_version;
} clml_device_info;

/* libclml is tested on this device and driver. On any other, each module is checked against the C
 * reference when it is first used; see clml_check_driver. */
#define CLML_DEVICE_TESTED UINT64_C(1)
/* A graphics driver that runs on the CPU, such as llvmpipe. "auto" never takes it. */
#define CLML_DEVICE_RASTERISER UINT64_C(2)

typedef struct clml_device_list {
    size_t count;
    const clml_device_info *const *devices; /* Best first, the order that "auto" tries. */
    const char *advice; /* How to get a missing or unregistered driver working, or NULL. */
} clml_device_list;

/* Lists the usable OpenCL devices. Finding none is not an error. */
CLML_API clml_status clml_list_devices(clml_device_list **out, clml_error *error);
CLML_API void clml_device_list_free(clml_device_list *list);

typedef enum clml_log_level {
    CLML_LOG_WARNING = 0, /* Something is wrong and was worked around. */
    CLML_LOG_NOTICE = 1,  /* Explains a wait, such as compiling kernels. */
    CLML_LOG_INFO = 2,    /* The device and the schedule chosen. */
} clml_log_level;

/* Runs on whichever thread is using the context or one of its devices, and so on several at once.
 * It must not call libclml. */
typedef void (*clml_log_fn)(clml_log_level level, const char *message, void *user);

/* All the work that a context is made for, as the calls of <clml/estimate.h> add it up. All zeros
 * mean that it is unknown, which counts as long. Fixed. */
typedef struct clml_job {
    /* Its time on the C reference, on a typical core. The caller may scale it, or set INFINITY. */
    double seconds;
    uint64_t kind;  /* Not 0 once the job holds an estimate. Only the estimates set it. */
    uint64_t flags; /* CLML_JOB_... bits. */
} clml_job;

/* Asks that the choice of device depend on `seconds` alone, which it always does. */
#define CLML_JOB_REPEATABLE UINT64_C(1)

/* "auto" gives a job of less than this many seconds to the C reference, since a GPU takes about as
 * long to start. Any other job gets the best device, so a caller can stop adding up here. */
#define CLML_SHORT_JOB_SECONDS 0.5
/* A job of this many seconds gets the best device in every version. */
#define CLML_LONG_JOB_SECONDS 5.0

#define CLML_MAX_DEVICES 16

typedef struct clml_context_options {
    size_t size;
    /* "gpu", "cpu" or an index: that OpenCL device, or CLML_ERROR_NO_DEVICE. "ref": the C
     * reference. "auto": the best there is, down to the reference; but the reference if `job` is
     * shorter than CLML_SHORT_JOB_SECONDS. NULL: $CLML_DEVICE, or else "auto".
     *
     * "all", or a list such as "0,2": several OpenCL devices, between which batches and training
     * are divided by their speed. "cpu:1/2": the first of a device's two equal parts. */
    const char *device;
    /* Overrides for the scheduler, such as "granularity=item,cache=off". NULL: $CLML_SCHEDULE. */
    const char *schedule;
    /* Where compiled kernels and the results of driver checks are kept; "" keeps none. NULL:
     * $CLML_CACHE_DIR, or else the folder clml in the user's cache folder. */
    const char *cache_dir;
    clml_log_fn log; /* May be NULL. */
    void *log_user;
    uint64_t flags; /* CLML_CONTEXT_... bits. */
    /* Where tunings are stored (clml/tuning.h); "" has none. NULL: $CLML_TUNING_DIR, or else the
     * folder clml in the user's configuration folder. */
    const char *tuning_dir;
    /* The most bytes to take on each device; 0 for all that it has. Larger data passes through in
     * tiles or shards. A call whose smallest tile does not fit gives CLML_ERROR_MEMORY. A handle
     * plans for what the others leave free, so one that works beside them under a tight limit may
     * give that too: a context for each, with its own limit, prevents it. */
    uint64_t memory_limit;
    /* Makes the context one rank of a job; it is copied. Trainers made on it are then collective,
     * and "auto" and "gpu" take the GPU of its local rank. NULL: it works alone. */
    const clml_ranks *ranks;
    clml_job job;
    /* The most threads on which a call does host work, such as decoding pictures or sorting tokens;
     * 0 suits the cores. Threads that only wait for a device do not count. No result depends on it.
     */
    size_t threads;
} clml_context_options;

/* Time each stage for clml_context_get_stats. It costs some microseconds a launch. */
#define CLML_CONTEXT_PROFILE UINT64_C(1)
/* Ignore the device's stored tuning. */
#define CLML_CONTEXT_UNTUNED UINT64_C(2)
/* Trust an untested driver without checking it. */
#define CLML_CONTEXT_UNCHECKED UINT64_C(4)

#define CLML_CONTEXT_OPTIONS_INIT                                                                  \
    {                                                                                              \
        sizeof(clml_context_options), NULL, NULL, NULL, NULL, NULL, 0, NULL, 0, NULL, {0, 0, 0}, 0 \
    }
CLML_API void clml_context_options_init(clml_context_options *options, size_t size);

/* Holds the devices, their compiled kernels and their memory pools. Any number of threads may share
 * one. It must outlive the handles and the pinned memory made from it.
 *
 * OpenCL does not survive fork(). In a child whose parent had listed or opened a device, every call
 * that needs one gives CLML_ERROR_DEVICE. The C reference still works there. */
typedef struct clml_context clml_context;

CLML_API clml_status clml_context_create(const clml_context_options *options, clml_context **out,
                                         clml_error *error);
CLML_API void clml_context_destroy(clml_context *context);

/* Fails as clml_context_create would if its option `device` is misspelt or names what is not there,
 * but opens nothing. For telling that before a long input is read. */
CLML_API clml_status clml_check_device(const char *device, clml_error *error);

/* Checks a module ("face", "sift", "match", "lda", "mlp" or "tensor") against the C reference on a
 * listed device, in a process of its own, and stores the verdict in the cache folder. It gives
 * CLML_ERROR_DEVICE unless the module passes. Of `options`, which may be NULL, it reads the
 * schedule, the cache folder and the log.
 *
 * Making a module's first handle on an untested driver does this by itself, unless a verdict is
 * stored. If the module fails, the handle of an "auto" context takes the next device, with a
 * warning, and that of any other context is not made. */
CLML_API clml_status clml_check_driver(const clml_device_info *device, const char *module,
                                       const clml_context_options *options, clml_error *error);

/* The context's devices by position from 0, then NULL. There is always a device 0. Their memory
 * is as the limit leaves it. */
CLML_API const clml_device_info *clml_context_device(const clml_context *context, size_t position);

/* For callers that divide work themselves: one of the devices as a context of its own, whose
 * handles use no other. It belongs to `context`, shares its memory and statistics, and is not
 * destroyed. NULL past the last device. */
CLML_API clml_context *clml_context_member(clml_context *context, size_t position);
/* The part of a long batch that the device is expected to do, from its description and tuning.
 * The parts add up to 1. It is 0 for one that would only slow the rest, and past the last. */
CLML_API double clml_context_share(clml_context *context, size_t position);

/* Host memory that the first device reads directly. An input that lies in it is uploaded without
 * the copy that ordinary memory needs. Allocating is slow, so reuse it. */
CLML_API clml_status clml_pinned_alloc(clml_context *context, size_t bytes, void **out,
                                       clml_error *error);
CLML_API void clml_pinned_free(clml_context *context, void *memory);

/* Fixed. */
typedef struct clml_stage_time {
    const char *name; /* Such as "face.scan". For people to read: the set of stages may change. */
    uint64_t calls;
    double seconds; /* In all calls together. Stages may overlap. */
} clml_stage_time;

/* Counted since the last reset. */
typedef struct clml_stats {
    uint64_t device_bytes;      /* Held now on all devices, spare buffers included. */
    uint64_t peak_device_bytes; /* The sum of the most that each has held. */
    size_t stage_count;         /* 0 without CLML_CONTEXT_PROFILE. */
    const clml_stage_time *stages;
    uint64_t moved_bytes; /* To and from devices, of the data that is divided or streamed. */
} clml_stats;

CLML_API clml_status clml_context_get_stats(clml_context *context, clml_stats **out,
                                            clml_error *error);
CLML_API void clml_context_reset_stats(clml_context *context);
CLML_API void clml_stats_free(clml_stats *stats);

CLML_END_DECLS

#endif
