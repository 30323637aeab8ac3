/* Allocating and filling a clml_features. */
#ifndef SIFT_MODEL_FEATURES_H
#define SIFT_MODEL_FEATURES_H

#include <clml/sift.h>

#include "runtime/runtime.h"

/* A result and its arrays in one allocation, which clml_features_free(&block->result) frees. */
typedef struct features_block {
    clml_features result;
    clml_keypoint *keypoints; /* The result's arrays, writable and not yet filled. */
    uint8_t *descriptors;
} features_block;

/* With a device, which may be NULL, the block is in pinned memory that it can write directly. */
clml_status features_create(rt_device *device, size_t count, features_block **out,
                            clml_error *error);

/* Copies each of `count` descriptors to the place in `target` that its index names. */
void features_scatter(uint8_t *target, const size_t *indices, const uint8_t *descriptors,
                      size_t count);

#endif
