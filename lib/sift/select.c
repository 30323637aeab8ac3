#include "sift/select.h"

#include <stdlib.h>

#include "core/error.h"

static const char PURPOSE[] = "sorting the keypoints";

enum {
    SMALL_BUCKET = 12
};

typedef struct entry {
    const clml_keypoint *keypoint;
} entry;

static int compare_floats(float a, float b)
{
    return (a > b) - (a < b);
}

static int compare_places(const clml_keypoint *a, const clml_keypoint *b)
{
    return a->x != b->x         ? compare_floats(a->x, b->x)
           : a->y != b->y       ? compare_floats(a->y, b->y)
           : a->size != b->size ? compare_floats(b->size, a->size)
                                : compare_floats(a->angle, b->angle);
}

static int compare_entries(const void *first, const void *second)
{
    const clml_keypoint *a = ((const entry *)first)->keypoint;
    const clml_keypoint *b = ((const entry *)second)->keypoint;
    const int by_place = compare_places(a, b);
    return by_place ? by_place : compare_floats(b->response, a->response);
}

static void sort_bucket(entry *entries, size_t count)
{
    if (count > SMALL_BUCKET) {
        qsort(entries, count, sizeof *entries, compare_entries);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        const entry moving = entries[i];
        size_t j = i;
        for (; j > 0 && compare_entries(&moving, &entries[j - 1]) < 0; j--) {
            entries[j] = entries[j - 1];
        }
        entries[j] = moving;
    }
}

/* A bucket sort on x, with a bucket for each keypoint. `ends` starts as count + 2 zeros. */
static void sort_entries(const clml_keypoint *keypoints, size_t count, uint32_t width,
                         uint32_t *ends, entry *entries)
{
    const double buckets_per_pixel = (double)count / width;
    for (size_t i = 0; i < count; i++) {
        ends[(size_t)(keypoints[i].x * buckets_per_pixel) + 1]++;
    }
    for (size_t i = 1; i <= count; i++) {
        ends[i] += ends[i - 1];
    }
    for (size_t i = 0; i < count; i++) {
        entries[ends[(size_t)(keypoints[i].x * buckets_per_pixel)]++].keypoint = &keypoints[i];
    }
    for (size_t i = 0, start = 0; i <= count; start = ends[i++]) {
        sort_bucket(entries + start, ends[i] - start);
    }
}

clml_status sift_sort(const clml_keypoint *keypoints, size_t count, uint32_t width, array *order,
                      clml_error *error)
{
    order->count = 0;
    uint32_t *indices = array_append(order, count, sizeof *indices);
    uint32_t *ends = calloc(count + 2, sizeof *ends);
    entry *entries = calloc(count + 1, sizeof *entries);
    const bool has_memory = indices && ends && entries;
    if (has_memory) {
        sort_entries(keypoints, count, width, ends, entries);
        order->count = 0;
        /* Different candidates can settle on the same pixel. */
        for (size_t i = 0; i < count; i++) {
            if (i == 0 || compare_places(entries[i - 1].keypoint, entries[i].keypoint) != 0) {
                indices[order->count++] = entries[i].keypoint - keypoints;
            }
        }
    }
    free(ends);
    free(entries);
    return has_memory ? CLML_OK : FAIL_MEMORY(error, PURPOSE);
}

static int compare_falling(const void *a, const void *b)
{
    return compare_floats(*(const float *)b, *(const float *)a);
}

clml_status sift_keep_strongest(const clml_keypoint *keypoints, size_t limit, array *order,
                                clml_error *error)
{
    if (order->count <= limit) {
        return CLML_OK;
    }
    uint32_t *indices = order->items;
    float *responses = malloc(order->count * sizeof *responses);
    if (!responses) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    for (size_t i = 0; i < order->count; i++) {
        responses[i] = keypoints[indices[i]].response;
    }
    qsort(responses, order->count, sizeof *responses, compare_falling);
    const float weakest = responses[limit - 1];
    size_t ties_left = 0;
    for (size_t i = 0; i < limit; i++) {
        ties_left += responses[i] == weakest;
    }
    free(responses);

    size_t kept = 0;
    for (size_t i = 0; i < order->count; i++) {
        const float response = keypoints[indices[i]].response;
        if (response > weakest || (response == weakest && ties_left > 0)) {
            ties_left -= response == weakest;
            indices[kept++] = indices[i];
        }
    }
    order->count = kept;
    return CLML_OK;
}
