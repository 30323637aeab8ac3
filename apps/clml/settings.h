/* The command line of clml. */
#ifndef CLML_TOOL_SETTINGS_H
#define CLML_TOOL_SETTINGS_H

#include "common/cli.h"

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
    unsigned jobs; /* A bit for each of WORKLOAD_JOBS; 0 for all. */
    double seconds;
    bool reports_trials;
} settings;

/* Exits on wrong usage. */
void settings_parse(int argc, char **argv, settings *out);
void settings_clear(settings *given);

bool settings_has_job(const settings *given, const char *job);

#endif
