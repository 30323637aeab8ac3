/* A batch of images on two devices. */
#include "sift/extracting.h"

TestSuite(sift_batch, .timeout = 600);

enum {
    COUNT = 5
};

static bool count_up(const clml_progress *progress, void *user)
{
    uint64_t *done = user;
    return progress->done == ++*done;
}

Test(sift_batch, two_devices_give_one_devices_features_in_order)
{
    clml_context *two = test_context(test_two_devices(), "split=shifting");
    clml_context *one = test_context(test_device(), NULL);
    clml_image images[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        images[i] = sift_test_image(200 - 20 * i, 120 + 10 * i);
    }
    uint64_t done = 0;
    clml_sift_options options = CLML_SIFT_OPTIONS_INIT;
    options.progress = count_up;
    options.progress_user = &done;
    clml_sift *sift;
    ASSERT_OK(clml_sift_create(two, &options, &sift, &test_error));
    clml_features *got[COUNT];
    const size_t counts[] = {COUNT, 1, 2};
    for (size_t call = 0; call < G_N_ELEMENTS(counts); call++) {
        done = 0;
        ASSERT_OK(clml_sift_extract_batch(sift, images, NULL, counts[call], got, &test_error));
        cr_assert_eq(done, counts[call]);
        for (size_t i = 0; i < counts[call]; i++) {
            clml_features *expected = sift_test_extract(one, NULL, &images[i], NULL);
            cr_assert_gt(expected->count, 10);
            sift_assert_close(got[i], expected, 1, test_format("image %zu", i));
            clml_features_free(expected);
            clml_features_free(got[i]);
        }
    }

    done = 0;
    images[2].stride_bytes = images[3].stride_bytes = 1;
    ASSERT_FAILS(clml_sift_extract_batch(sift, images, NULL, COUNT, got, &test_error),
                 CLML_ERROR_ARGUMENT, "image 2: ");
    cr_assert_eq(done, 2);
    for (size_t i = 0; i < COUNT; i++) {
        cr_assert_null(got[i]);
        g_free((void *)images[i].data);
    }
    clml_sift_destroy(sift);
    clml_context_destroy(one);
    clml_context_destroy(two);
}

Test(sift_batch, the_references_threads_change_no_byte)
{
    clml_context *one = test_reference_context(1);
    clml_context *many = test_reference_context(7);
    clml_image images[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        images[i] = sift_test_image(i == 2 ? 400 : 150 + i, 120 + 10 * i);
    }
    clml_sift *sift;
    ASSERT_OK(clml_sift_create(many, NULL, &sift, &test_error));
    clml_features *got[COUNT];
    ASSERT_OK(clml_sift_extract_batch(sift, images, NULL, COUNT, got, &test_error));
    for (size_t i = 0; i < COUNT; i++) {
        clml_features *expected = sift_test_extract(one, NULL, &images[i], NULL);
        cr_assert_gt(expected->count, 10);
        sift_assert_identical(got[i], expected);
        clml_features_free(expected);
        clml_features_free(got[i]);
        g_free((void *)images[i].data);
    }
    clml_sift_destroy(sift);
    clml_context_destroy(one);
    clml_context_destroy(many);
}
