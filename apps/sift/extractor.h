/* The device and the library's extractor, set up as the options ask. */
#ifndef SIFT_EXTRACTOR_H
#define SIFT_EXTRACTOR_H

#include "sift/view.h"

typedef struct extractor {
    const settings *given;
    clml_context *context;
    clml_sift *sift;
    view mask;
    view keypoints;
} extractor;

/* Reports a failure. Call it on the main thread, and close the extractor in any case. Without
 * `has_images` it opens the context alone. */
exit_status extractor_open(extractor *self, const settings *given, bool has_images);
/* Accepts a zeroed struct. */
void extractor_close(extractor *self);

/* Turns the view's grey picture, if it has one, into features. */
bool extractor_run(extractor *self, view *input, clml_error *error);

#endif
