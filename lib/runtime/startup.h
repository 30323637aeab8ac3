/* Whether a job repays starting an OpenCL device, decided before any driver is loaded.
 *
 * A job whose results depend on the device goes by its size alone. Any other also goes by the
 * history of its kind, which is a small file in the cache folder. */
#ifndef RUNTIME_STARTUP_H
#define RUNTIME_STARTUP_H

#include <clml/context.h>

/* Adds work of some seconds on the reference. `variant` tells apart the work of one module that
 * needs other kernels. */
void startup_add_work(clml_job *job, const char *module, uint64_t variant, double seconds);

/* What the runs of one kind of job have shown. All zeros before the first. */
typedef struct startup_history {
    double pace;            /* The reference's time here, over the estimate. */
    double start_seconds;   /* What the device takes besides the work; 0 until it has compiled. */
    double device_share;    /* The device's time for the work, over the reference's. */
    double forgone_seconds; /* The most that the device could have saved since it last ran. */
    double device_runs;     /* Since the pace was last measured. */
} startup_history;

typedef struct startup_choice {
    bool takes_device;
    bool needs_gpu; /* Only a GPU repays it, so if there is none the reference does the job. */
    char reason[200];
} startup_choice;

startup_choice startup_choose(const clml_job *job, const startup_history *history);

/* The reference has taken `seconds` for the job, by the caller's wish or else by "auto"'s. */
void startup_note_reference(startup_history *history, const clml_job *job, double seconds,
                            bool is_named);

typedef struct startup_costs {
    double open_seconds; /* With listing the devices. */
    double close_seconds;
    double kernel_seconds; /* Loading or compiling. */
    bool has_compiled;
} startup_costs;

/* The best device has done a job. */
void startup_note_device(startup_history *history, const clml_device_info *device,
                         const startup_costs *costs);

/* The file for the history of such jobs, to be freed with g_free; NULL if they keep none. */
char *startup_history_path(const char *cache_dir, const char *schedule, const clml_job *job);
/* Zeros if the path is NULL, or the file is missing or damaged. */
startup_history startup_history_load(const char *path);
/* A history is only a hint, so a failure is no error. */
void startup_history_store(const char *path, const startup_history *history);

#endif
