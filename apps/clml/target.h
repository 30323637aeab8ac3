/* The OpenCL device that `selftest` and `tune` work on. */
#ifndef CLML_TOOL_TARGET_H
#define CLML_TOOL_TARGET_H

#include <clml/context.h>
#include <jansson.h>

#include "common/cli.h"

/* As device_open, but `auto` is device 0 and the C reference is refused. */
exit_status target_open(cli_options *options, clml_context **out);

/* The int32_t indices of the context's devices, each once. Twins share a tuning, so with
 * `skips_twins` the first stands for them all. */
GArray *target_list(const clml_context *context, bool skips_twins);

/* Another context on the device, with as much memory: silent, untuned, and under `schedule` alone.
 * NULL on failure. */
clml_context *target_reopen(const clml_device_info *device, const char *schedule,
                            clml_error *error);

/* The line that heads a report. */
void target_print(const clml_device_info *device);
/* The device as `clml devices --json` lists it. */
json_t *target_describe(const clml_device_info *device);
const char *target_type_name(clml_device_type type);

/* The stored tuning, to be freed with g_free. NULL if there is none, or it cannot be read. */
char *target_stored_schedule(const clml_device_info *device, clml_error *error);

#endif
