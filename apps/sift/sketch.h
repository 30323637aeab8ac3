/* What --draw writes. The views must be images. */
#ifndef SIFT_SKETCH_H
#define SIFT_SKETCH_H

#include "sift/report.h"

/* A circle of each keypoint's size, with a radius at its angle. */
bool sketch_keypoints(const view *input, const settings *given, const outputs *plan,
                      const char *path, clml_error *error);

/* A and B side by side, with a line for each match: green for inliers and red for the others. */
bool sketch_matches(const matched_pair *result, const settings *given, const outputs *plan,
                    const char *path, clml_error *error);

#endif
