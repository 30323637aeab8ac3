/* Made-up images and cascades, and running the detector on them. */
#ifndef TESTS_FACE_DETECTING_H
#define TESTS_FACE_DETECTING_H

#include "selftest/generate.h"
#include "support/device.h"

/* Noise on blocks of random contrast, some of them flat. Free its data with g_free. */
clml_image face_test_image(uint32_t width, uint32_t height);

/* As generate_cascade and generate_cascade_around describe them. */
clml_cascade *face_test_cascade(cascade_shape shape);
clml_cascade *face_test_cascade_of(cascade_shape shape, const char *stages, const char *features);

/* Options that give every window that passes. */
clml_face_options face_test_raw_options(double scale_factor);

/* Detects with a detector made for the occasion. */
clml_faces *face_test_detect(clml_context *context, const clml_cascade *cascade,
                             const clml_image *image, const clml_face_options *options);

/* Boxes, neighbours and scores must be identical. */
void face_assert_equal(const clml_faces *got, const clml_faces *expected, const char *what);

/* Compares the device with the reference, and gives the number of boxes. */
size_t face_assert_agreement(clml_context *context, const clml_cascade *cascade,
                             const clml_image *image, const clml_face_options *options,
                             const char *what);

#endif
