/* Fitting the scheduler to a device: measuring its ceilings, and storing a schedule for it.
 *
 * A stored tuning is a schedule, as in clml_context_options, that every context on that device and
 * driver applies before its own. `clml tune` finds one. It never changes boxes, matches or topics,
 * but may change the last bits of SIFT features and gradients. */
#ifndef CLML_TUNING_H
#define CLML_TUNING_H

#include <clml/context.h>

CLML_BEGIN_DECLS

/* Each is 1, 1.5, 2, 3, 5 or 7 times a power of ten, so that noise rarely changes it. They are the
 * values of the schedule's entries `bandwidth`, `gflops` and `launch`. */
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

CLML_END_DECLS

#endif
