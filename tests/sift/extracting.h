/* Running the extractor, and comparing sets of features. */
#ifndef TESTS_SIFT_EXTRACTING_H
#define TESTS_SIFT_EXTRACTING_H

#include "support/device.h"

/* Blobs of many sizes on a ramp, with a little noise. Free its data with g_free. */
clml_image sift_test_image(uint32_t width, uint32_t height);

/* Extracts with an extractor made for the occasion. `options` and `mask` may be NULL. */
clml_features *sift_test_extract(clml_context *context, const clml_sift_options *options,
                                 const clml_image *image, const clml_image *mask);

/* How many of `expected` have a feature in `got` within 0.01 pixels, 0.1 degrees and 0.1% of size,
 * whose descriptor is within `tolerance` in every element. Both are sorted by x. */
size_t sift_count_tight(const clml_features *got, const clml_features *expected, int tolerance);

/* Counts within 0.5% and 99% tight, each with one feature to spare for small sets. */
void sift_assert_close(const clml_features *got, const clml_features *expected, int tolerance,
                       const char *what);
void sift_assert_identical(const clml_features *a, const clml_features *b);

/* Compares the context with the reference, and gives the number of features. */
size_t sift_assert_agreement(clml_context *context, const clml_sift_options *options,
                             const clml_image *image, const char *what);

#endif
