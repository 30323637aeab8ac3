/* The command line of cascade. */
#ifndef CASCADE_OPTIONS_H
#define CASCADE_OPTIONS_H

#include <clml/cascade_train.h>

#include "common/checkpoint.h"
#include "common/cli.h"

typedef struct typed_options {
    char *class_name;
    char *size;
    char *backgrounds;
    char *features;
    char *seed;
    char *output;
    char *scale_factor;
    char *min_neighbors;
    char *threads;
    gboolean resume;
} typed_options;

typedef struct settings {
    typed_options typed;
    cli_options common;
    bool trains;
    const char *annotations_path;
    const char *cascade_path; /* To score or to resume; otherwise NULL. */
    checkpoint place;
    clml_cascade_train_options training; /* Its window is --size, for both commands. */
    clml_face_options search;
} settings;

/* Exits on wrong usage. */
void settings_parse(int argc, char **argv, settings *out);

#endif
