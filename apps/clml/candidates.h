/* The changes of schedule that `tune` tries. */
#ifndef CLML_TOOL_CANDIDATES_H
#define CLML_TOOL_CANDIDATES_H

#include <clml/context.h>

/* Most promising first. The list ends with NULL, and is freed with g_strfreev. */
char **candidates_list(const char *job, clml_device_type type);

#endif
