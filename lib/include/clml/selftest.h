/* Checking a device against the C reference, on inputs that are built in. `clml selftest` is a loop
 * over these calls. A driver without CLML_DEVICE_TESTED may crash, so try each module with
 * clml_check_driver first. */
#ifndef CLML_SELFTEST_H
#define CLML_SELFTEST_H

#include <clml/context.h>

CLML_BEGIN_DECLS

/* The names of the checks from index 0, then NULL. A name is MODULE/VARIANT, such as "face/lbp",
 * and a module's checks are adjacent. The set may change between versions. */
CLML_API const char *clml_selftest_name(size_t index);

/* Runs a check once on the C reference and twice on the context. It gives CLML_ERROR_DEVICE, and
 * says what differs, unless the context agrees with the reference and with itself. */
CLML_API clml_status clml_selftest_run(clml_context *context, const char *name, clml_error *error);

/* For a check that has failed on a listed device: runs it under ever simpler schedules, and gives
 * advice that names the first to pass. The text is followed by a NUL. `options` are those of the
 * context that failed, and may be NULL. */
CLML_API clml_status clml_selftest_advise(const clml_device_info *device, const char *name,
                                          const clml_context_options *options, clml_bytes **out,
                                          clml_error *error);

CLML_END_DECLS

#endif
