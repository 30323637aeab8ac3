#include "sift/model/select.h"

#include <stdlib.h>

#include "core/error.h"

void sift_apply_mask(array *keypoints, const sift_frame *frame, const clml_image *mask)
{
    clml_keypoint *all = keypoints->items;
    size_t kept = 0;
    for (size_t i = 0; i < keypoints->count; i++) {
        const clml_keypoint k = sift_frame_to_image(frame, all[i]);
        const uint8_t *row =
            (const uint8_t *)mask->data + (size_t)(k.y + 0.5F) * mask->stride_bytes;
        if (row[(size_t)(k.x + 0.5F)]) {
            all[kept++] = all[i];
        }
    }
    keypoints->count = kept;
}

static int compare_falling(const void *first, const void *second)
{
    const float a = *(const float *)first;
    const float b = *(const float *)second;
    return (a < b) - (a > b);
}

clml_status sift_keep_strongest(array *keypoints, size_t limit, clml_error *error)
{
    if (keypoints->count <= limit) {
        return CLML_OK;
    }
    clml_keypoint *all = keypoints->items;
    float *responses = malloc(keypoints->count * sizeof *responses);
    if (!responses) {
        return FAIL_MEMORY(error, "choosing the strongest keypoints");
    }
    for (size_t i = 0; i < keypoints->count; i++) {
        responses[i] = all[i].response;
    }
    qsort(responses, keypoints->count, sizeof *responses, compare_falling);
    const float weakest = responses[limit - 1];
    size_t ties_left = 0;
    for (size_t i = 0; i < limit; i++) {
        ties_left += responses[i] == weakest;
    }
    free(responses);

    size_t kept = 0;
    for (size_t i = 0; i < keypoints->count; i++) {
        if (all[i].response > weakest || (all[i].response == weakest && ties_left > 0)) {
            ties_left -= all[i].response == weakest;
            all[kept++] = all[i];
        }
    }
    keypoints->count = kept;
    return CLML_OK;
}
