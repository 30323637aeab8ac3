/* Fitting the scheduler to a device: measuring its peak rates, and finding and storing a
 * schedule for it.
 *
 * A stored tuning is a schedule, as in clml_context_options, that every context on that device and
 * driver applies before its own. clml_tuning_search finds one. It never changes boxes, matches or
 * topics, but may change the last bits of SIFT features, gradients and floating-point tensors. */
#ifndef CLML_TUNING_H
#define CLML_TUNING_H

#include <clml/context.h>

CLML_BEGIN_DECLS

/* A device's peak rates. Each is 1, 1.5, 2, 3, 5 or 7 times a power of ten, so that noise rarely
 * changes it. They are the values of the schedule's entries `bandwidth`, `gflops` and `launch`. */
typedef struct clml_ceilings {
    uint32_t gigabytes_per_second; /* Of a copy in device memory, read plus written. */
    uint32_t gflops;               /* In float32; a multiply-add counts as two. */
    uint32_t launch_nanoseconds;   /* For each of many queued kernels that do nothing. */
} clml_ceilings;

/* Takes under a second once its kernel is compiled. The device should be idle. The C reference is
 * CLML_ERROR_UNSUPPORTED. */
CLML_API clml_status clml_ceilings_measure(clml_context *context, clml_ceilings **out,
                                           clml_error *error);
CLML_API void clml_ceilings_free(clml_ceilings *ceilings);

/* In the calls below, `device` is an OpenCL device from clml_list_devices or clml_context_device,
 * and `folder` is as clml_context_options.tuning_dir. Devices of one name, driver and number of
 * compute units share a tuning. Contexts that exist already may or may not see a change. */

typedef struct clml_tuning {
    const char *schedule; /* NULL if none is stored. */
    const char *path;     /* Of the file, whether or not it exists; NULL if the folder is "". */
} clml_tuning;

/* Finding none is not an error. A damaged file is CLML_ERROR_MALFORMED, and one of a later format
 * CLML_ERROR_UNSUPPORTED. */
CLML_API clml_status clml_tuning_load(const clml_device_info *device, const char *folder,
                                      clml_tuning **out, clml_error *error);
CLML_API void clml_tuning_free(clml_tuning *tuning);

/* Replaces the device's tuning, whole or not at all. The schedule is up to 4096 characters of
 * printable ASCII. Its entries are checked when used: a wrong one is ignored, with a warning. */
CLML_API clml_status clml_tuning_save(const clml_device_info *device, const char *folder,
                                      const char *schedule, clml_error *error);

/* Removes the device's tuning, damaged or not. Finding none is not an error. */
CLML_API clml_status clml_tuning_remove(const clml_device_info *device, const char *folder,
                                        clml_error *error);

typedef enum clml_trial_result {
    CLML_TRIAL_UNTRIED = 0, /* The time ran out first. */
    CLML_TRIAL_SAME = 1,    /* No clear gain. */
    CLML_TRIAL_FASTER = 2,  /* By more than 3% on one workload, and slower on none; twice over. */
    CLML_TRIAL_SLOWER = 3,
    CLML_TRIAL_WRONG = 4,  /* The candidate fails, or changes the answer. */
    CLML_TRIAL_FAILED = 5, /* The module fails even without the candidate. */
} clml_trial_result;

/* A candidate, such as "group=128", against the best schedule before it. Fixed. */
typedef struct clml_tuning_trial {
    const char *entries;
    clml_trial_result result;
} clml_tuning_trial;

/* The median times of one run of a workload. Fixed. */
typedef struct clml_tuning_time {
    const char *workload;
    size_t size; /* In pixels, descriptors, tokens or rows. */
    double untuned_seconds;
    double tuned_seconds;
} clml_tuning_time;

typedef struct clml_module_tuning {
    const char *module;
    const char *winners; /* Kept besides the peak rates. NULL: it failed, or was not reached. */
    size_t trial_count;
    const clml_tuning_trial *trials; /* The first has the peak rates. */
    size_t time_count;
    const clml_tuning_time *times;
} clml_module_tuning;

typedef struct clml_tuning_report {
    const char *schedule; /* To save. A module without `winners` keeps its stored entries. */
    const clml_ceilings *ceilings;
    size_t module_count;
    const clml_module_tuning *const *modules;
} clml_tuning_report;

/* Searches for the fastest schedule of each of `modules`, or of all if there are none, and stores
 * nothing. It starts no trial, but for the first, that would end after about `seconds`, which are
 * also the unit of progress. The device should be idle. Of `options`, which may be NULL, it reads
 * the two folders, the memory limit and the log. */
CLML_API clml_status clml_tuning_search(const clml_device_info *device, clml_names modules,
                                        uint32_t seconds, const clml_context_options *options,
                                        clml_progress_fn progress, void *user,
                                        clml_tuning_report **out, clml_error *error);
CLML_API void clml_tuning_report_free(clml_tuning_report *report);

CLML_END_DECLS

#endif
