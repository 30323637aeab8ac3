/* Which keypoints are kept, and in what order. Devices find them in any order, so this is what
 * makes results repeat. */
#ifndef SIFT_SELECT_H
#define SIFT_SELECT_H

#include <clml/sift.h>

#include "core/sizes.h"

/* Sets `order` to the uint32_t indices of the distinct keypoints, by x, y, falling size and angle.
 * Every x is from 0 to `width`. */
clml_status sift_sort(const clml_keypoint *keypoints, size_t count, uint32_t width, array *order,
                      clml_error *error);

/* Keeps the `limit` strongest of `order`, in their order; of equals, the earlier. */
clml_status sift_keep_strongest(const clml_keypoint *keypoints, size_t limit, array *order,
                                clml_error *error);

#endif
