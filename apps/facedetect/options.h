/* facedetect's command line. */
#ifndef FACEDETECT_OPTIONS_H
#define FACEDETECT_OPTIONS_H

#include <clml/face_edit.h>

#include "common/cli.h"
#include "common/inputs.h"

typedef struct tool_options {
    cli_options common;
    char **list_paths; /* NULL without --files-from. */
    name_list list;    /* How they are read. */
    clml_picture_options decoding;

    bool uses_network;
    char *model_path;     /* NULL for the built-in network. */
    char *boxes_path;     /* Unless NULL, it replaces the search. */
    char **cascade_paths; /* NULL for the built-in cascade. */
    clml_face_options search;

    bool keeps_one; /* With --best or --biggest. */
    clml_face_criterion criterion;
    gboolean query;
    gboolean center;

    char *output; /* NULL if no pictures are written. */
    gboolean crop;
    gboolean blur;
    clml_face_blur_options cover; /* --crop takes its margin too. */
    char *sheet_path;             /* NULL without --sheet. */
    uint64_t hold_frames;
} tool_options;

/* Exits on wrong usage. */
void options_parse(int argc, char **argv, tool_options *out);

#endif
