#include <string.h>

#include "core/sizes.h"
#include "image/pixels.h"
#include "support/support.h"

TestSuite(pixels, .timeout = 30);

/* Each format's channels, by clml_pixel_format. */
static const char *const channels[] = {"Y", "RGB", "BGR", "RGBA", "BGRA"};

static int stored_channel(const uint8_t *pixel, const char *names, char name)
{
    const char *found = strchr(names, name);
    if (found) {
        return pixel[found - names];
    }
    return name == 'A' ? 255 : pixel[0];
}

static int expected_channel(const uint8_t *pixel, const char *names, char name)
{
    if (name != 'Y') {
        return stored_channel(pixel, names, name);
    }
    const int sum = 9798 * stored_channel(pixel, names, 'R') +
                    19235 * stored_channel(pixel, names, 'G') +
                    3735 * stored_channel(pixel, names, 'B');
    return (sum + 16384) >> 15;
}

Test(pixels, every_format_converts_to_every_other_within_its_stride)
{
    enum {
        WIDTH = 101, /* Whole vectors and a remainder. */
        HEIGHT = 3,
        STRIDE = WIDTH * 4 + 3,
        UNTOUCHED = 0xa5,
    };
    uint8_t input[HEIGHT * STRIDE], output[HEIGHT * STRIDE], expected[HEIGHT * STRIDE];
    for (size_t i = 0; i < sizeof input; i++) {
        input[i] = i < STRIDE / 2 ? 255 : g_rand_int(test_random());
    }
    for (size_t pair = 0; pair < COUNT_OF(channels) * COUNT_OF(channels); pair++) {
        const clml_pixel_format from = pair / COUNT_OF(channels), to = pair % COUNT_OF(channels);
        const size_t to_bytes = strlen(channels[to]);
        cr_assert_eq(clml_pixel_bytes(to), to_bytes);
        memset(output, UNTOUCHED, sizeof output);
        memset(expected, UNTOUCHED, sizeof expected);
        for (size_t y = 0; y < HEIGHT; y++) {
            for (size_t i = 0; i < WIDTH * to_bytes; i++) {
                const uint8_t *pixel = input + y * STRIDE + i / to_bytes * strlen(channels[from]);
                expected[y * STRIDE + i] =
                    expected_channel(pixel, channels[from], channels[to][i % to_bytes]);
            }
        }
        const clml_image image = {input, WIDTH, HEIGHT, STRIDE, from};
        ASSERT_OK(clml_image_convert(&image, to, output, STRIDE, &test_error));
        cr_assert_arr_eq(output, expected, sizeof output, "%s to %s", channels[from], channels[to]);
    }
}

Test(pixels, a_stride_of_zero_means_packed_rows)
{
    const uint8_t primaries[] = {255, 0, 0, 0, 255, 0, 0, 0, 255}, expected[] = {76, 150, 29};
    uint8_t grey[3];
    const clml_image image = {primaries, 1, 3, 0, CLML_PIXEL_RGB};
    ASSERT_OK(clml_image_convert(&image, CLML_PIXEL_GRAY8, grey, 0, &test_error));
    cr_assert_arr_eq(grey, expected, sizeof grey);
}

Test(pixels, bad_views_are_refused)
{
    uint8_t data[12] = {0};
    const struct {
        clml_image image;
        const char *text;
    } cases[] = {
        {{NULL, 2, 2, 0, CLML_PIXEL_RGB}, "NULL"},
        {{data, 0, 2, 0, CLML_PIXEL_RGB}, "0x2"},
        {{data, 2, 2, 5, CLML_PIXEL_RGB}, "a row takes 6"},
        {{data, 2, 2, (size_t)-6, CLML_PIXEL_RGB}, "cannot be addressed"},
        {{data, 2, 2, 0, (clml_pixel_format)7}, "format 7"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ASSERT_FAILS(clml_image_convert(&cases[i].image, CLML_PIXEL_GRAY8, data, 0, &test_error),
                     CLML_ERROR_ARGUMENT, cases[i].text);
    }
    const clml_image good = {data, 2, 2, 0, CLML_PIXEL_GRAY8};
    ASSERT_FAILS(clml_image_convert(&good, CLML_PIXEL_RGBA, data, 7, &test_error),
                 CLML_ERROR_ARGUMENT, "a row takes 8");
}

Test(pixels, equalising_spreads_the_levels_and_rounds_ties_to_even)
{
    uint8_t levels[] = {10, 10, 11, 12, 12, 13, 13, 200};
    const uint8_t spread[] = {0, 0, 42, 128, 128, 212, 212, 255};
    pixels_equalize(levels, sizeof levels);
    cr_assert_arr_eq(levels, spread, sizeof levels);

    uint8_t flat[] = {77, 77};
    pixels_equalize(flat, sizeof flat);
    cr_assert(flat[0] == 77 && flat[1] == 77);
}
