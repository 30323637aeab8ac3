/* The extractor through its public functions. */
#include <math.h>
#include <string.h>

#include "sift/extracting.h"

static clml_context *context;
static clml_context *reference;
static clml_image image;

static void set_up(void)
{
    context = test_context(test_device(), NULL);
    reference = test_context("ref", NULL);
    image = sift_test_image(301, 203);
}

static void tear_down(void)
{
    g_free((void *)image.data);
    clml_context_destroy(reference);
    clml_context_destroy(context);
}

TestSuite(extractor, .timeout = 600, .init = set_up, .fini = tear_down);

/* Each test that checks a promise checks it on the device, then on the reference. */
#define FOR_BOTH(c) for (clml_context * (c) = context; (c); (c) = (c) == context ? reference : NULL)

static const uint8_t *descriptor(const clml_features *features, size_t i)
{
    return features->descriptors + i * CLML_SIFT_DESCRIPTOR_BYTES;
}

Test(extractor, the_device_agrees_with_the_reference_even_with_small_groups)
{
    cr_assert_gt(sift_assert_agreement(context, NULL, &image, "defaults"), 200);
    clml_context *limited = test_context(test_device(), TEST_SCHEDULES[1]);
    sift_assert_agreement(limited, NULL, &image, TEST_SCHEDULES[1]);
    clml_context_destroy(limited);
}

Test(extractor, each_option_agrees_with_the_reference)
{
    for (int i = 0; i < 6; i++) {
        clml_sift_options options = CLML_SIFT_OPTIONS_INIT;
        options.doubling = i < 3 ? i : CLML_SIFT_DOUBLING_OPENCV;
        options.root = i == 0;
        options.upright = i == 3;
        options.contrast_threshold = i == 4 ? 0.07 : 0.04;
        options.edge_threshold = i == 4 ? 5 : 10;
        options.max_image_size = i == 5 ? 200 : 0;
        cr_assert_gt(sift_assert_agreement(context, &options, &image, test_format("case %d", i)),
                     30);
    }
}

Test(extractor, an_image_gives_the_same_bytes_whatever_came_before)
{
    clml_image images[] = {image, sift_test_image(640, 97), sift_test_image(9, 9), image};
    FOR_BOTH (c) {
        clml_sift *sift;
        clml_features *results[4];
        ASSERT_OK(clml_sift_create(c, NULL, &sift, &test_error));
        ASSERT_OK(clml_sift_extract_batch(sift, images, NULL, 4, results, &test_error));
        sift_assert_identical(results[0], results[3]);
        for (size_t i = 0; i < 4; i++) {
            clml_features *alone = sift_test_extract(c, NULL, &images[i], NULL);
            sift_assert_identical(results[i], alone);
            clml_features_free(alone);
            clml_features_free(results[i]);
        }
        clml_sift_destroy(sift);
    }
    g_free((void *)images[1].data);
    g_free((void *)images[2].data);
}

/* Dots every five pixels: far more keypoints than the queues are first sized for. */
static void add_dots(const clml_image *gray)
{
    uint8_t *pixels = (uint8_t *)gray->data;
    for (size_t i = 0; i < (size_t)gray->width * gray->height; i++) {
        pixels[i] = pixels[i] / 4 + (i % gray->width % 5 < 2 && i / gray->width % 5 < 2 ? 190 : 0);
    }
}

Test(extractor, queues_that_overflow_lose_nothing)
{
    add_dots(&image);
    cr_assert_gt(sift_assert_agreement(context, NULL, &image, "dots"), 4 * 301 * 203 / 128);
}

Test(extractor, many_keypoints_are_described_in_parts)
{
    const clml_image dots = sift_test_image(401, 303);
    add_dots(&dots);
    clml_context *cached = test_context(test_device(), TEST_SCHEDULES[1]);
    cr_assert_gt(sift_assert_agreement(cached, NULL, &dots, "dots"), 4096);
    clml_context_destroy(cached);
    g_free((void *)dots.data);
}

Test(extractor, flat_and_tiny_images_have_no_features)
{
    static uint8_t flat[200 * 200];
    memset(flat, 77, sizeof flat);
    const clml_image images[] = {
        {flat, 200, 200, 0, CLML_PIXEL_GRAY8},
        {image.data, 1, 1, 0, CLML_PIXEL_GRAY8},
        {image.data, 5, 200, 0, CLML_PIXEL_RGB},
        {image.data, 3000, 2, 0, CLML_PIXEL_GRAY8},
    };
    FOR_BOTH (c) {
        for (size_t i = 0; i < G_N_ELEMENTS(images); i++) {
            clml_features *features = sift_test_extract(c, NULL, &images[i], NULL);
            cr_assert(features->count == 0 && features->image_width == images[i].width);
            clml_features_free(features);
        }
    }
}

/* `part` must be a subsequence of `all`. Gives the strongest response among the rest. */
static float strongest_left_out(const clml_features *all, const clml_features *part)
{
    float strongest = 0;
    size_t j = 0;
    for (size_t i = 0; i < all->count; i++) {
        const clml_keypoint *k = &all->keypoints[i];
        if (j < part->count && k->x == part->keypoints[j].x &&
            k->angle == part->keypoints[j].angle) {
            cr_assert_arr_eq(descriptor(all, i), descriptor(part, j), CLML_SIFT_DESCRIPTOR_BYTES);
            j++;
        } else {
            strongest = fmaxf(strongest, k->response);
        }
    }
    cr_assert_eq(j, part->count);
    return strongest;
}

Test(extractor, a_limit_keeps_exactly_that_many_of_the_strongest)
{
    clml_features *all = sift_test_extract(context, NULL, &image, NULL);
    size_t split_ties = 0;
    for (uint32_t limit = 1; limit <= 24; limit++) {
        clml_sift_options options = CLML_SIFT_OPTIONS_INIT;
        options.max_keypoints = limit;
        clml_features *kept = sift_test_extract(context, &options, &image, NULL);
        cr_assert_eq(kept->count, limit);
        const float strongest = strongest_left_out(all, kept);
        for (size_t i = 0; i < limit; i++) {
            cr_assert_geq(kept->keypoints[i].response, strongest);
            split_ties += kept->keypoints[i].response == strongest;
        }
        clml_features_free(kept);
    }
    cr_assert_gt(split_ties, 0);
    clml_features_free(all);
}

Test(extractor, a_mask_applies_before_the_limit)
{
    static uint8_t bytes[400 * 203];
    clml_image mask = {bytes, image.width, image.height, 400, CLML_PIXEL_GRAY8};
    FOR_BOTH (c) {
        clml_features *all = sift_test_extract(c, NULL, &image, NULL);
        size_t inside = 0;
        for (size_t i = 0; i < all->count; i++) {
            inside += all->keypoints[i].y < 99.5F;
        }
        const uint32_t cases[][3] = {
            {0, 0, 0}, {100, 0, inside}, {100, 50, 50}}; /* Rows, limit, count. */
        for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
            memset(bytes, 0, (size_t)400 * image.height);
            memset(bytes, 1, (size_t)400 * cases[i][0]);
            clml_sift_options options = CLML_SIFT_OPTIONS_INIT;
            options.max_keypoints = cases[i][1];
            clml_features *masked = sift_test_extract(c, &options, &image, &mask);
            cr_assert_eq(masked->count, cases[i][2]);
            strongest_left_out(all, masked);
            clml_features_free(masked);
        }
        clml_features_free(all);
    }
}

Test(extractor, a_blob_is_found_where_the_documented_origin_says)
{
    uint8_t *pixels = (uint8_t *)image.data;
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        const double distance =
            hypot((double)(i % image.width) - 128, floor((double)i / image.width) - 96);
        pixels[i] = (uint8_t)lrint(20 + 200 * exp(-distance * distance / (2 * 6 * 6)));
    }
    FOR_BOTH (c) {
        for (int i = 0; i < 6; i++) {
            clml_sift_options options = CLML_SIFT_OPTIONS_INIT;
            options.doubling = i % 3;
            options.max_image_size = i < 3 ? 0 : 170;
            options.max_keypoints = 1;
            clml_features *features = sift_test_extract(c, &options, &image, NULL);
            const clml_keypoint k = features->keypoints[0];
            const float shift = options.doubling == CLML_SIFT_DOUBLING_OPENCV ? 0.25F : 0;
            cr_assert(features->count == 1 && features->doubling == options.doubling &&
                      features->image_width == 301);
            cr_assert(fabsf(k.x - 128 - shift) < 0.08F && fabsf(k.y - 96 - shift) < 0.08F &&
                          fabsf(k.size - 10.7F) < 0.5F,
                      "case %d: %g, %g, size %g", i, k.x, k.y, k.size);
            cr_assert(i >= 3 || (k.octave == 1 && k.layer == 2));
            clml_features_free(features);
        }
    }
}

Test(extractor, a_descriptor_depends_only_on_its_own_keypoint)
{
    FOR_BOTH (c) {
        clml_sift *sift;
        clml_features *all;
        clml_features *again;
        ASSERT_OK(clml_sift_create(c, NULL, &sift, &test_error));
        ASSERT_OK(clml_sift_extract(sift, &image, NULL, &all, &test_error));
        ASSERT_OK(
            clml_sift_describe(sift, &image, all->keypoints, all->count, &again, &test_error));
        sift_assert_identical(all, again);
        for (size_t i = 0; i < all->count; i += 37) {
            clml_keypoint lone = all->keypoints[i];
            lone.octave = 0;
            lone.layer = CLML_SIFT_LAYER_BY_SIZE;
            clml_features *one;
            ASSERT_OK(clml_sift_describe(sift, &image, &lone, 1, &one, &test_error));
            sift_assert_identical(
                one, &(clml_features){.count = 1, &all->keypoints[i], descriptor(all, i)});
            clml_features_free(one);
        }
        clml_features_free(again);
        clml_features_free(all);
        clml_sift_destroy(sift);
    }
}

Test(extractor, given_keypoints_may_be_anywhere_and_of_any_size)
{
    const clml_keypoint given[] = {
        {-4e6F, 50, 4, 0, 0, 0, 0},   {-3, 20, 6, -30, 0, 0, 0},     {0, 0, 3, 90, 0, 9, 9},
        {20, 20, 0.001F, 0, 0, 0, 0}, {150, 100, 4e6F, 45, 0, 0, 0}, {151, 100, 900, 180, 0, -1, 1},
        {300, 202, 8, 1e6F, 0, 0, 0}, {301, 4e6F, 1, 270, 0, 0, 0},
    };
    clml_context *contexts[] = {context, reference};
    clml_features *results[2];
    for (size_t i = 0; i < 2; i++) {
        clml_sift *sift;
        ASSERT_OK(clml_sift_create(contexts[i], NULL, &sift, &test_error));
        ASSERT_OK(
            clml_sift_describe(sift, &image, given, G_N_ELEMENTS(given), &results[i], &test_error));
        clml_sift_destroy(sift);
    }
    cr_assert_eq(sift_count_tight(results[0], results[1], 1), G_N_ELEMENTS(given));
    const uint8_t zeros[CLML_SIFT_DESCRIPTOR_BYTES] = {0};
    cr_assert_arr_eq(descriptor(results[0], 0), zeros, sizeof zeros);
    cr_assert_arr_neq(descriptor(results[0], 1), zeros, sizeof zeros);
    clml_features_free(results[0]);
    clml_features_free(results[1]);
}

Test(extractor, root_descriptors_are_the_roots_of_the_plain_ones)
{
    clml_sift_options options = CLML_SIFT_OPTIONS_INIT;
    options.root = true;
    clml_features *plain = sift_test_extract(context, NULL, &image, NULL);
    clml_features *root = sift_test_extract(context, &options, &image, NULL);
    cr_assert_eq(plain->count, root->count);
    double largest = 0;
    for (size_t i = 0; i < plain->count; i++) {
        double sum = 0;
        for (size_t k = 0; k < CLML_SIFT_DESCRIPTOR_BYTES; k++) {
            sum += descriptor(plain, i)[k];
        }
        for (size_t k = 0; k < CLML_SIFT_DESCRIPTOR_BYTES; k++) {
            largest = fmax(largest, fabs(descriptor(root, i)[k] -
                                         fmin(512 * sqrt(descriptor(plain, i)[k] / sum), 255)));
        }
    }
    cr_assert_leq(largest, 0.501);
    clml_features_free(plain);
    clml_features_free(root);
}

static bool refuse(const clml_progress *progress, void *user)
{
    *(clml_progress *)user = *progress;
    return false;
}

Test(extractor, bad_arguments_are_named_and_progress_can_cancel)
{
    const char *causes[] = {"layers is 0", "layers is 17", "sigma is",
                            "contrast",    "edge",         "radius"};
    clml_sift *sift;
    for (size_t i = 0; i < G_N_ELEMENTS(causes); i++) {
        clml_sift_options options = CLML_SIFT_OPTIONS_INIT;
        options.layers = i < 2 ? 17 * i : 3;
        options.sigma = i == 2 ? NAN : i == 5 ? 40 : 1.6;
        options.contrast_threshold = i == 3 ? -1 : 0;
        options.edge_threshold = i == 4 ? 0 : 1;
        ASSERT_FAILS(clml_sift_create(context, &options, &sift, &test_error),
                     i == 5 ? CLML_ERROR_LIMIT : CLML_ERROR_ARGUMENT, causes[i]);
    }
    clml_progress last = {0};
    clml_sift_options options = CLML_SIFT_OPTIONS_INIT;
    options.progress = refuse;
    options.progress_user = &last;
    ASSERT_OK(clml_sift_create(context, &options, &sift, &test_error));
    clml_features *features[2];
    const clml_image small = {image.data, 9, 9, 0, CLML_PIXEL_GRAY8};
    ASSERT_FAILS(clml_sift_extract(sift, &image, &small, features, &test_error),
                 CLML_ERROR_ARGUMENT, "mask is 9x9");
    ASSERT_FAILS(
        clml_sift_describe(sift, &image, &(clml_keypoint){.x = 1}, 1, features, &test_error),
        CLML_ERROR_ARGUMENT, "keypoint 0");
    ASSERT_FAILS(
        clml_sift_extract_batch(sift, (clml_image[]){image, image}, NULL, 2, features, &test_error),
        CLML_CANCELLED, "cancelled");
    cr_assert(last.done == 1 && last.total == 2 && !features[0]);
    clml_sift_destroy(sift);
}
