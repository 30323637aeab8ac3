/* What the files of the tool clml share. */
#ifndef CLML_TOOL_H
#define CLML_TOOL_H

#include <clml/clml.h>

#include "common/cli.h"
#include "common/json_line.h"

typedef enum command {
    COMMAND_DEVICES,
    COMMAND_SELFTEST,
    COMMAND_TUNE,
    COMMAND_COUNT,
} command;

typedef struct typed_options {
    char **jobs;
    char *seconds;
    gboolean dry_run;
    gboolean show;
    gboolean reset;
} typed_options;

typedef struct settings {
    command command;
    cli_options common;
    typed_options typed;
    clml_names modules; /* None stands for all. */
    uint32_t seconds;
} settings;

/* Exits on wrong usage. */
void settings_parse(int argc, char **argv, settings *out);

exit_status devices_run(const cli_options *options, const clml_device_list *list);
/* For these two, `given` names the device. */
exit_status selftest_run(const settings *given, const clml_device_info *device);
exit_status tune_run(const settings *given, const clml_device_info *device);

/* The device as `clml devices --json` lists it. */
json_t *devices_describe(const clml_device_info *device);

#endif
