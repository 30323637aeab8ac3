/* The search for faces, as the command line asks for it. One thread at a time. */
#ifndef FACEDETECT_FINDER_H
#define FACEDETECT_FINDER_H

#include "facedetect/settings.h"

typedef struct finder {
    const settings *given;
    exit_status status; /* Of finder_open. */
    clml_cascade *cascade;
    clml_context *context;
    clml_face_detector *detector;
} finder;

/* What was found in one picture. */
typedef struct findings {
    uint32_t width;
    uint32_t height;
    clml_faces *all;
    const clml_face *chosen; /* A part of `all`: one face with --best or --biggest. */
    size_t chosen_count;
} findings;

/* Reports a failure. Close the finder in any case. */
bool finder_open(finder *self, const settings *given);
/* `image` is GRAY8, with its stride set. The caller frees out->all. */
bool finder_search(finder *self, const clml_image *image, const char *path, findings *out,
                   clml_error *error);
void finder_close(finder *self);

#endif
