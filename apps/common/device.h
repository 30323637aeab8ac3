/* The library's context, set up as the common options ask. */
#ifndef COMMON_DEVICE_H
#define COMMON_DEVICE_H

#include <clml/context.h>

#include "common/cli.h"

/* Reports a --device that is misspelt or not there, for tools that read before they open it. */
exit_status device_check(const cli_options *options);

/* What device_open asks of the library, for calls that make contexts of their own. */
clml_context_options device_options(const cli_options *options);

/* Sends the library's log to standard error, and reports a failure there. `options` must outlive
 * the context. Call it on the main thread: PoCL 3.1's LLVM replaces the signal stack of the thread
 * that loads it, and AddressSanitizer aborts when that thread ends. */
exit_status device_open(const cli_options *options, const clml_job *job, clml_context **out);

/* With --verbose, prints each stage's time first. Accepts a NULL context. */
void device_close(const cli_options *options, clml_context *context);

#endif
