/* clml tune: finds, stores, shows and removes a device's tuning. */
#ifndef CLML_TOOL_TUNE_H
#define CLML_TOOL_TUNE_H

#include <clml/context.h>

#include "clml/settings.h"

exit_status tune_run(const settings *given, clml_context *context);

#endif
