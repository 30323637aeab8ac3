/* The image files of the acceptance data, against the grey pixels that OpenCV reads from them. */
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "image/fixtures.h"

TestSuite(image_cases, .timeout = 60);

static void check_colour_formats(const char *path)
{
    g_autoptr(clml_picture) rgba = NULL;
    ASSERT_OK(clml_picture_load(path, fixture_options(CLML_PIXEL_RGBA), &rgba, &test_error));
    for (clml_pixel_format format = CLML_PIXEL_RGB; format <= CLML_PIXEL_BGRA; format++) {
        g_autoptr(clml_picture) picture = NULL;
        ASSERT_OK(clml_picture_load(path, fixture_options(format), &picture, &test_error));
        cr_expect_eq(fixture_difference(&picture->image, &rgba->image), 0, "%s", path);
    }
}

static void check_case(char **fields)
{
    const char *path = test_data_path(test_format("images/%s", fields[0]));
    g_autoptr(clml_picture) picture = NULL;
    const clml_status status = clml_picture_load(path, NULL, &picture, &test_error);
    if (strcmp(fields[1], "ok") != 0) {
        ASSERT_FAILS(status, CLML_ERROR_MALFORMED, path);
        cr_assert_null(picture);
        return;
    }
    ASSERT_OK(status);
    const clml_image *image = &picture->image;
    const uLong crc = crc32(0, picture->pixels, image->width * image->height);
    cr_expect_str_eq(test_format("%s %u %u %08lx", path, image->width, image->height, crc),
                     test_format("%s %s %s %s", path, fields[2], fields[3], fields[4]));
    check_colour_formats(path);
}

Test(image_cases, every_file_gives_its_stated_result)
{
    const char *path = test_data_path("images/expected.tsv");
    g_autofree char *table = NULL;
    cr_assert(g_file_get_contents(path, &table, NULL, NULL), "cannot read %s", path);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(table), "\n", 0);
    cr_assert_gt(g_strv_length(lines), 1);
    for (char **line = lines + 1; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "\t", 0);
        cr_assert_geq(g_strv_length(fields), 5);
        check_case(fields);
    }
}
