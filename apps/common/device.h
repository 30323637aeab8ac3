/* The library's context, set up as the common options ask. */
#ifndef COMMON_DEVICE_H
#define COMMON_DEVICE_H

#include <clml/context.h>

#include "common/cli.h"

/* For tools that read their input files before device_open. It reports a --device that is misspelt
 * or not there. If the files are large, the device starts to open on another thread, which then
 * makes that report and ends the process. */
exit_status device_prepare(const cli_options *options, const char *const *paths, size_t count);

/* What device_open asks of the library, for calls that make contexts of their own. */
clml_context_options device_options(const cli_options *options);

/* Sends the library's log to standard error, and reports a failure there. `options` must outlive
 * the context. */
exit_status device_open(const cli_options *options, const clml_job *job, clml_context **out);

/* With --verbose, prints each stage's time first. Accepts a NULL context, and must follow
 * device_prepare even if device_open did not. */
void device_close(const cli_options *options, clml_context *context);

#endif
