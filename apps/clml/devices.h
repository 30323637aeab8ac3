/* clml devices: lists the OpenCL devices, and says how to get a missing driver working. */
#ifndef CLML_TOOL_DEVICES_H
#define CLML_TOOL_DEVICES_H

#include "common/cli.h"

exit_status devices_run(const cli_options *options);

#endif
