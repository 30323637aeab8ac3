/* Devices, and the context through which the modules use one. */
#ifndef CLML_CONTEXT_H
#define CLML_CONTEXT_H

#include <clml/base.h>

CLML_BEGIN_DECLS

typedef enum clml_device_type {
    CLML_DEVICE_REFERENCE = 0, /* Plain C on the calling thread; needs no OpenCL driver. */
    CLML_DEVICE_CPU = 1,
    CLML_DEVICE_GPU = 2,
    CLML_DEVICE_OTHER = 3,
} clml_device_type;

typedef struct clml_device_info {
    int32_t index; /* Its number in clml_device_list; -1 for the reference. */
    clml_device_type type;
    const char *name; /* Twin devices share a name. */
    const char *platform;
    const char *driver_version;
    const char *opencl_version;
    uint32_t compute_units;
    uint32_t max_group_items;
    uint64_t memory_bytes;
    uint64_t max_buffer_bytes;
    uint64_t local_memory_bytes;
} clml_device_info;

typedef struct clml_device_list {
    size_t count;
    const clml_device_info *const *devices; /* Best first: "auto" takes device 0 or none. */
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

/* Runs on whichever thread is using the context. It must not call libclml. */
typedef void (*clml_log_fn)(clml_log_level level, const char *message, void *user);

/* All the work that a context is made for, as the calls of <clml/estimate.h> add it up. All zeros
 * mean that it is unknown, which counts as long. */
typedef struct clml_job {
    /* Its time on the C reference, on a typical core. The caller may scale it, or set INFINITY. */
    double seconds;
    uint64_t kind;  /* Jobs of one kind use the same kernels. Set by the estimates alone. */
    uint64_t flags; /* CLML_JOB_... bits. */
} clml_job;

/* The choice of device must depend on `seconds` alone, never on the cache or on earlier runs. */
#define CLML_JOB_REPEATABLE UINT64_C(1)

/* From this many seconds on, a job always takes the best device, so adding up can stop. */
#define CLML_LONG_JOB_SECONDS 5.0

typedef struct clml_context_options {
    size_t size;
    /* "gpu", "cpu" or an index: that OpenCL device, or CLML_ERROR_NO_DEVICE. "ref": the C
     * reference. "auto": the best there is, down to the reference; but the reference if `job` is
     * too small to repay starting a device. NULL: $CLML_DEVICE, or else "auto". */
    const char *device;
    /* Overrides for the scheduler, such as "granularity=item,cache=off". NULL: $CLML_SCHEDULE. */
    const char *schedule;
    /* Where compiled kernels and the times of past jobs are kept; "" keeps none. NULL:
     * $CLML_CACHE_DIR, or else the folder clml in the user's cache folder. */
    const char *cache_dir;
    clml_log_fn log; /* May be NULL. */
    void *log_user;
    uint64_t flags; /* CLML_CONTEXT_... bits. */
    /* Where tunings are stored (clml/tuning.h); "" has none. NULL: $CLML_TUNING_DIR, or else the
     * folder clml in the user's configuration folder. */
    const char *tuning_dir;
    clml_job job;
} clml_context_options;

/* Time each stage for clml_context_get_stats. It costs some microseconds a launch. */
#define CLML_CONTEXT_PROFILE UINT64_C(1)
/* Ignore the device's stored tuning. */
#define CLML_CONTEXT_UNTUNED UINT64_C(2)

#define CLML_CONTEXT_OPTIONS_INIT                                            \
    {                                                                        \
        sizeof(clml_context_options), NULL, NULL, NULL, NULL, NULL, 0, NULL, \
        {                                                                    \
            0, 0, 0                                                          \
        }                                                                    \
    }

/* Holds the device, its compiled kernels and its memory pool. Any number of threads may share one.
 * It must outlive the handles and the pinned memory made from it, and does not survive fork(). */
typedef struct clml_context clml_context;

CLML_API clml_status clml_context_create(const clml_context_options *options, clml_context **out,
                                         clml_error *error);
CLML_API void clml_context_destroy(clml_context *context);

/* The context's devices by position from 0, then NULL. There is always a device 0. */
CLML_API const clml_device_info *clml_context_device(const clml_context *context, size_t position);

/* Host memory that the device reads directly. An input that lies in it is uploaded without the
 * copy that ordinary memory needs. Allocating is slow, so reuse it. */
CLML_API clml_status clml_pinned_alloc(clml_context *context, size_t bytes, void **out,
                                       clml_error *error);
CLML_API void clml_pinned_free(clml_context *context, void *memory);

typedef struct clml_stage_time {
    const char *name; /* Such as "face.scan". For people to read: the set of stages may change. */
    uint64_t calls;
    double seconds; /* In all calls together. Stages may overlap. */
} clml_stage_time;

typedef struct clml_stats {
    uint64_t device_bytes;      /* Device memory held now, the pool's spare buffers included. */
    uint64_t peak_device_bytes; /* The most held since the last reset. */
    size_t stage_count;         /* 0 without CLML_CONTEXT_PROFILE. */
    const clml_stage_time *stages;
} clml_stats;

CLML_API clml_status clml_context_get_stats(clml_context *context, clml_stats **out,
                                            clml_error *error);
CLML_API void clml_context_reset_stats(clml_context *context);
CLML_API void clml_stats_free(clml_stats *stats);

CLML_END_DECLS

#endif
