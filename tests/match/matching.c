#include "match/matching.h"

#include <math.h>
#include <string.h>

test_matcher test_matcher_open(const char *device, const char *schedule)
{
    test_matcher rig = {test_context(device, schedule), NULL, schedule ? schedule : ""};
    ASSERT_OK(clml_matcher_create(rig.context, &rig.matcher, &test_error));
    return rig;
}

void test_matcher_close(test_matcher rig)
{
    clml_matcher_destroy(rig.matcher);
    clml_context_destroy(rig.context);
}

uint8_t *test_random_descriptors(GRand *random, size_t count)
{
    uint32_t *words = g_malloc_n(count, CLML_SIFT_DESCRIPTOR_BYTES);
    for (size_t i = 0; i < count * CLML_SIFT_DESCRIPTOR_BYTES / sizeof *words; i++) {
        words[i] = g_rand_int(random);
    }
    return (uint8_t *)words;
}

uint8_t *test_hard_descriptors(GRand *random, size_t count)
{
    uint8_t *data = test_random_descriptors(random, count);
    for (size_t i = 1; i < count; i++) {
        const int kind = g_rand_int_range(random, 0, 16);
        if (kind < 2) {
            memset(data + i * CLML_SIFT_DESCRIPTOR_BYTES, kind * UINT8_MAX,
                   CLML_SIFT_DESCRIPTOR_BYTES);
        } else if (kind < 5) {
            memcpy(data + i * CLML_SIFT_DESCRIPTOR_BYTES,
                   data + g_rand_int_range(random, 0, (int)i) * CLML_SIFT_DESCRIPTOR_BYTES,
                   CLML_SIFT_DESCRIPTOR_BYTES);
        }
    }
    return data;
}

clml_matches *test_match(test_matcher rig, const uint8_t *a, size_t a_count, const uint8_t *b,
                         size_t b_count, const clml_match_options *options)
{
    clml_descriptors *first;
    clml_descriptors *second;
    clml_matches *matches;
    ASSERT_OK(clml_descriptors_create(rig.context, a, a_count, &first, &test_error));
    ASSERT_OK(clml_descriptors_create(rig.context, b, b_count, &second, &test_error));
    cr_assert_eq(clml_descriptors_count(first), a_count);
    ASSERT_OK(clml_match_descriptors(rig.matcher, first, second, options, &matches, &test_error));
    clml_descriptors_destroy(first);
    clml_descriptors_destroy(second);
    return matches;
}

clml_point_pair test_transfer(const double *matrix, float x, float y)
{
    const double w = matrix[6] * x + matrix[7] * y + matrix[8];
    return (clml_point_pair){x, y, (matrix[0] * x + matrix[1] * y + matrix[2]) / w,
                             (matrix[3] * x + matrix[4] * y + matrix[5]) / w};
}

double test_transfer_error(const double *matrix, clml_point_pair pair)
{
    const clml_point_pair mapped = test_transfer(matrix, pair.xa, pair.ya);
    return hypotf(mapped.xb - pair.xb, mapped.yb - pair.yb);
}
