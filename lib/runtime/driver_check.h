/* Checking a module against the C reference on a driver that libclml is not tested on.
 *
 * The check runs in the child process clml-check (lib/selftest), so that a crash of the driver does
 * not end the caller. Its verdict is kept in the subfolder "verdicts" of the kernel cache. */
#ifndef RUNTIME_DRIVER_CHECK_H
#define RUNTIME_DRIVER_CHECK_H

#include <clml/context.h>

#include "core/log.h"

typedef struct driver_check {
    const clml_device_info *device;
    const char *module; /* As a schedule names it. */
    const char *schedule;
    const char *cache_dir; /* "" keeps no verdict. */
    const log_sink *log;
} driver_check;

/* Gives CLML_ERROR_DEVICE, with the cause, unless the module passes. It runs the check and stores
 * the verdict, unless `may_use_cache` and one is stored. A check that could not run fails too, but
 * leaves no verdict. */
clml_status driver_check_run(const driver_check *check, bool may_use_cache, clml_error *error);

#endif
