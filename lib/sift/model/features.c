#include "sift/model/features.h"

#include <string.h>

#include "core/error.h"
#include "core/sizes.h"

clml_status features_create(rt_device *device, size_t count, features_block **out,
                            clml_error *error)
{
    const size_t bytes =
        size_add(sizeof **out, size_mul(count, sizeof(clml_keypoint) + CLML_SIFT_DESCRIPTOR_BYTES));
    features_block *block = *out = rt_result_alloc(device, bytes);
    if (!block) {
        return FAIL_MEMORY(error, "the features");
    }
    block->keypoints = (clml_keypoint *)(block + 1);
    block->descriptors = (uint8_t *)(block->keypoints + count);
    block->result = (clml_features){
        .count = count, .keypoints = block->keypoints, .descriptors = block->descriptors};
    return CLML_OK;
}

void features_scatter(uint8_t *target, const size_t *indices, const uint8_t *descriptors,
                      size_t count)
{
    for (size_t i = 0; i < count; i++) {
        memcpy(target + indices[i] * CLML_SIFT_DESCRIPTOR_BYTES,
               descriptors + i * CLML_SIFT_DESCRIPTOR_BYTES, CLML_SIFT_DESCRIPTOR_BYTES);
    }
}

void clml_features_free(clml_features *features)
{
    rt_result_free(features);
}
