/* clml selftest: checks every module on the user's device against the C reference. */
#ifndef CLML_TOOL_SELFTEST_H
#define CLML_TOOL_SELFTEST_H

#include <clml/context.h>

#include "clml/settings.h"

exit_status selftest_run(const settings *given, clml_context *context);

#endif
