/* The search for faces, as the command line asks for it. */
#ifndef FACEDETECT_FINDER_H
#define FACEDETECT_FINDER_H

#include "common/lanes.h"
#include "common/survey.h"
#include "facedetect/settings.h"

typedef struct finder {
    const settings *given;
    exit_status status; /* Of finder_load and finder_open. */
    size_t cascade_count;
    clml_cascade **cascades;
    survey expected;
    clml_context *context;
    lanes lanes;
    clml_face_detector **detectors; /* For each lane, one for each cascade. */
} finder;

/* What was found in one picture. */
typedef struct findings {
    uint32_t width;
    uint32_t height;
    clml_faces all;          /* Those of every cascade, sorted. */
    const clml_face *chosen; /* A part of `all`: one face with --best or --biggest. */
    size_t chosen_count;
} findings;

void findings_clear(findings *found);

/* Reads the cascades. Reports a failure. Close the finder in any case. */
bool finder_load(finder *self, const settings *given);
/* Adds an image to the work for which the device is chosen. NULL stands for any number of them. */
void finder_expect(finder *self, const clml_image *image);
/* Opens the device, to search up to so many images at once. Reports a failure. */
bool finder_open(finder *self, size_t image_count);
/* `image` is GRAY8, with its stride set. The caller clears `out`. Any thread may call it. */
bool finder_search(finder *self, const clml_image *image, const char *path, findings *out,
                   clml_error *error);
void finder_close(finder *self);

#endif
