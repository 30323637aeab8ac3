#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "selftest/mosaic.h"
#include "selftest/workload_kinds.h"

/* The tolerances between devices, from docs/sift.md. */
static const double COUNT_SHARE = 0.005;
static const double STRAY_SHARE = 0.01;
static const float PIXELS = 0.01F;
static const float DEGREES = 0.1F;
static const float SIZE_SHARE = 0.001F;
static const int DESCRIPTOR_STEPS = 1;

typedef struct feature {
    clml_keypoint at;
    uint8_t descriptor[CLML_SIFT_DESCRIPTOR_BYTES];
} feature;

typedef struct extraction {
    const clml_image *image;
    clml_sift *sift;
} extraction;

static void *make_image(const void *settings, size_t pixels, clml_error *error)
{
    (void)settings;
    return mosaic_make(pixels, error);
}

static void *open_extraction(const void *input, clml_context *context, clml_error *error)
{
    g_autofree extraction *e = g_new(extraction, 1);
    e->image = input;
    return clml_sift_create(context, NULL, &e->sift, error) == CLML_OK ? g_steal_pointer(&e) : NULL;
}

static bool extract(void *handle, GByteArray *answer, clml_error *error)
{
    const extraction *e = handle;
    clml_features *found;
    if (clml_sift_extract(e->sift, e->image, NULL, &found, error) != CLML_OK) {
        return false;
    }
    for (size_t i = 0; answer && i < found->count; i++) {
        feature each = {.at = found->keypoints[i]};
        memcpy(each.descriptor, found->descriptors + i * sizeof each.descriptor,
               sizeof each.descriptor);
        g_byte_array_append(answer, (const guint8 *)&each, sizeof each);
    }
    clml_features_free(found);
    return true;
}

static void close_extraction(void *handle)
{
    clml_sift_destroy(((extraction *)handle)->sift);
    g_free(handle);
}

static bool is_alike(const feature *a, const feature *b)
{
    bool is_close = hypotf(a->at.x - b->at.x, a->at.y - b->at.y) <= PIXELS &&
                    fabsf(remainderf(a->at.angle - b->at.angle, 360)) <= DEGREES &&
                    fabsf(a->at.size - b->at.size) <= SIZE_SHARE * b->at.size;
    for (size_t i = 0; is_close && i < sizeof a->descriptor; i++) {
        is_close = abs(a->descriptor[i] - b->descriptor[i]) <= DESCRIPTOR_STEPS;
    }
    return is_close;
}

/* Moves `*from` past the features that lie left of `wanted`: both lists are sorted by x. */
static bool has_twin(const feature **from, const feature *end, const feature *wanted)
{
    while (*from < end && (*from)->at.x < wanted->at.x - PIXELS) {
        ++*from;
    }
    for (const feature *each = *from; each < end && each->at.x <= wanted->at.x + PIXELS; each++) {
        if (is_alike(each, wanted)) {
            return true;
        }
    }
    return false;
}

static bool compare_features(const GByteArray *got, const GByteArray *expected, clml_error *error)
{
    const size_t got_count = got->len / sizeof(feature);
    const size_t count = expected->len / sizeof(feature);
    if (fabs((double)got_count - (double)count) > COUNT_SHARE * (double)count) {
        return WORKLOAD_FAIL(error, "the keypoint count is %zu, not within %g%% of %zu", got_count,
                             100 * COUNT_SHARE, count);
    }
    const feature *wanted = (const feature *)expected->data;
    const feature *from = (const feature *)got->data;
    const feature *end = from + got_count;
    size_t strays = 0;
    size_t last = 0;
    for (size_t i = 0; i < count; i++) {
        if (!has_twin(&from, end, &wanted[i])) {
            strays++;
            last = i;
        }
    }
    return (double)strays <= STRAY_SHARE * (double)count ||
           WORKLOAD_FAIL(
               error,
               "%zu of %zu features differ in place, size, angle or descriptor, such as that at "
               "(%.2f, %.2f); %g%% may",
               strays, count, wanted[last].at.x, wanted[last].at.y, 100 * STRAY_SHARE);
}

const workload_steps SIFT_STEPS = {make_image, g_free,           open_extraction,
                                   extract,    close_extraction, compare_features};
