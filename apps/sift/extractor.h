/* The device and the library's extractor, set up as the options ask. */
#ifndef SIFT_EXTRACTOR_H
#define SIFT_EXTRACTOR_H

#include "common/lanes.h"
#include "common/survey.h"
#include "sift/view.h"

/* Start it as {.given = ...}, and close it in any case. */
typedef struct extractor {
    const settings *given;
    survey expected; /* The work for which the device is chosen. */
    clml_context *context;
    lanes lanes;
    clml_sift *sifts[MAX_LANES];
    view mask;
    view keypoints;
} extractor;

/* Adds the view's picture, if it has one, to the expected work. */
void extractor_expect(extractor *self, const view *input);

/* Opens the device, for up to so many images at once. Reports a failure. Call it on the main
 * thread. */
exit_status extractor_open(extractor *self, size_t image_count);
/* Frees the device's memory once all images are done. */
void extractor_retire(extractor *self);
void extractor_close(extractor *self);

/* Turns the view's grey picture, if it has one, into features. Any thread may call it. */
bool extractor_run(extractor *self, view *input, clml_error *error);

#endif
