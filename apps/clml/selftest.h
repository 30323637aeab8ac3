/* clml selftest: checks every module on the user's device against the C reference. */
#ifndef CLML_TOOL_SELFTEST_H
#define CLML_TOOL_SELFTEST_H

#include <clml/context.h>

#include "clml/settings.h"

/* `given` names the device, which this opens. */
exit_status selftest_run(settings *given, const clml_device_info *device);

#endif
