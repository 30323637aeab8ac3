/* facedetect's command line. */
#ifndef FACEDETECT_SETTINGS_H
#define FACEDETECT_SETTINGS_H

#include <clml/face_edit.h>

#include "common/cli.h"
#include "common/outputs.h"

typedef enum face_choice {
    CHOOSE_ALL,
    CHOOSE_BEST,
    CHOOSE_BIGGEST,
} face_choice;

typedef struct settings {
    cli_options common;
    char **list_paths; /* NULL without --files-from. */
    name_list list;    /* How they are read. */
    clml_picture_options decoding;
    size_t thread_count;

    char **cascade_paths;     /* NULL for the built-in cascade. */
    clml_face_options search; /* Without the sizes, which may depend on the picture. */
    clml_extent min_size;
    clml_extent max_size;

    face_choice choice;
    gboolean query;
    gboolean center;

    char *output; /* NULL if no pictures are written. */
    gboolean crop;
    gboolean blur;
    clml_extent margin;
    uint64_t hold_frames;
} settings;

/* Exits on wrong usage. */
void settings_parse(int argc, char **argv, settings *out);
void settings_clear(settings *given);

/* As outputs_plan, for -o. The files that options name count as inputs too. */
bool settings_plan_outputs(const settings *given, const inputs *sources, const output_kind *kind,
                           outputs *out, clml_error *error);

#endif
