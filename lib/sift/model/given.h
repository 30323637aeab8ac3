/* The keypoints that a caller wants described.
 *
 * OpenCV's compute reads each from the plane that its octave and layer name, whatever its size.
 * Those of other detectors have layer 0, the octave's base, and for them it does not double the
 * image. So they are described in a scale space of their own, apart from SIFT's keypoints. */
#ifndef SIFT_MODEL_GIVEN_H
#define SIFT_MODEL_GIVEN_H

#include <clml/sift.h>

/* Describes keypoints of one kind: either all of them lie on base planes, or none does. */
typedef clml_status sift_describe_fn(void *user, bool are_on_bases, const clml_keypoint *keypoints,
                                     size_t count, clml_features **out, clml_error *error);

/* Checks the keypoints, has each kind described, and joins the results in the order given. */
clml_status sift_describe_given(const clml_keypoint *keypoints, size_t count,
                                sift_describe_fn *describe, void *user, clml_features **out,
                                clml_error *error);

#endif
