#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "selftest/workload.h"

/* The tolerances between devices, from docs/sift.md. */
static const double COUNT_TOLERANCE = 0.005;
static const double UNMATCHED_FRACTION = 0.01;
static const float PIXELS = 0.01F;
static const float DEGREES = 0.1F;
static const float SIZE_TOLERANCE = 0.001F;
static const int DESCRIPTOR_STEPS = 1;

typedef struct feature {
    clml_keypoint at;
    uint8_t descriptor[CLML_SIFT_DESCRIPTOR_BYTES];
} feature;

static clml_status open_sift(workload_handles *handles, clml_context *context, clml_error *error)
{
    return clml_sift_create(context, NULL, &handles->sift, error);
}

static clml_status extract(workload_handles *handles, GByteArray *answer, clml_error *error)
{
    clml_features *found;
    TRY(clml_sift_extract(handles->sift, &handles->input->image, NULL, &found, error));
    for (size_t i = 0; answer && i < found->count; i++) {
        feature each = {.at = found->keypoints[i]};
        memcpy(each.descriptor, found->descriptors + i * sizeof each.descriptor,
               sizeof each.descriptor);
        g_byte_array_append(answer, (const guint8 *)&each, sizeof each);
    }
    clml_features_free(found);
    return CLML_OK;
}

static bool is_within_tolerance(const feature *a, const feature *b)
{
    bool is_close = hypotf(a->at.x - b->at.x, a->at.y - b->at.y) <= PIXELS &&
                    fabsf(remainderf(a->at.angle - b->at.angle, 360)) <= DEGREES &&
                    fabsf(a->at.size - b->at.size) <= SIZE_TOLERANCE * b->at.size;
    for (size_t i = 0; is_close && i < sizeof a->descriptor; i++) {
        is_close = abs(a->descriptor[i] - b->descriptor[i]) <= DESCRIPTOR_STEPS;
    }
    return is_close;
}

/* Moves `*from` past the features that lie left of `wanted`: both lists are sorted by x. */
static bool has_match(const feature **from, const feature *end, const feature *wanted)
{
    while (*from < end && (*from)->at.x < wanted->at.x - PIXELS) {
        ++*from;
    }
    for (const feature *each = *from; each < end && each->at.x <= wanted->at.x + PIXELS; each++) {
        if (is_within_tolerance(each, wanted)) {
            return true;
        }
    }
    return false;
}

static clml_status compare(const GByteArray *got, const GByteArray *expected, clml_error *error)
{
    const size_t got_count = got->len / sizeof(feature);
    const size_t count = expected->len / sizeof(feature);
    if (fabs((double)got_count - (double)count) > COUNT_TOLERANCE * (double)count) {
        return FAIL(error, CLML_ERROR_DEVICE, "the keypoint count is %zu, not within %g%% of %zu",
                    got_count, 100 * COUNT_TOLERANCE, count);
    }
    const feature *wanted = (const feature *)expected->data;
    const feature *from = (const feature *)got->data;
    const feature *end = from + got_count;
    size_t unmatched = 0;
    size_t last = 0;
    for (size_t i = 0; i < count; i++) {
        if (!has_match(&from, end, &wanted[i])) {
            unmatched++;
            last = i;
        }
    }
    if ((double)unmatched > UNMATCHED_FRACTION * (double)count) {
        return FAIL(
            error, CLML_ERROR_DEVICE,
            "%zu of %zu features differ in position, size, angle or descriptor, such as that "
            "at (%.2f, %.2f); at most %g%% may",
            unmatched, count, wanted[last].at.x, wanted[last].at.y, 100 * UNMATCHED_FRACTION);
    }
    return CLML_OK;
}

const workload_ops SIFT_OPS = {"sift", workload_generate_image, open_sift, extract, compare};
