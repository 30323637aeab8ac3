/* Dropping keypoints from an array of clml_keypoint. The rest keep their order. */
#ifndef SIFT_MODEL_SELECT_H
#define SIFT_MODEL_SELECT_H

#include "core/sizes.h"
#include "sift/model/frame.h"

/* Drops those on a zero of the mask, which has the size of the frame's image as given. */
void sift_apply_mask(array *keypoints, const sift_frame *frame, const clml_image *mask);

/* Keeps the `limit` strongest; of equals, the earlier. */
clml_status sift_keep_strongest(array *keypoints, size_t limit, clml_error *error);

#endif
