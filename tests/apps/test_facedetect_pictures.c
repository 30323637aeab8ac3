/* The pictures that facedetect writes. */
#include <string.h>

#include "apps/shell.h"

TestSuite(app_pictures, .init = shell_make_photos, .timeout = 300);

static uint32_t colour_at(const clml_picture *picture, size_t x, size_t y)
{
    const uint8_t *pixel = picture->pixels + y * picture->image.stride_bytes +
                           x * clml_pixel_bytes(picture->image.format);
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

static uint32_t colour_in_file(const char *name, size_t x, size_t y)
{
    clml_picture *picture = shell_load(name, CLML_PIXEL_RGB);
    const uint32_t colour = colour_at(picture, x, y);
    clml_picture_free(picture);
    return colour;
}

Test(app_pictures, outlines_the_face)
{
    shell_expect("facedetect face.png -o all.png", 0, FACE_BOX "\n", NULL);
    cr_assert_eq(colour_in_file("all.png", FACE_X, FACE_Y), 0xFFFFFF);
    cr_assert_eq(colour_in_file("all.png", FACE_X + FACE_SIDE - 1, 90), 0xFFFFFF);
    cr_assert_eq(colour_in_file("all.png", FACE_X + FACE_SIDE, 90), 0);
    cr_assert_eq(colour_in_file("all.png", 90, 90), colour_in_file("face.png", 90, 90));
    shell_expect("facedetect --best face.png -o best.png", 0, FACE_BOX "\n", NULL);
    cr_assert_eq(colour_in_file("best.png", FACE_X, FACE_Y), 0xFFFF00);
    shell_expect("facedetect - -o - < face.png | cmp - all.png", 0, "", NULL);
    shell_expect("facedetect --json face.png -o - | cmp - all.png", 0, "", "\"faces\": [{");
}

Test(app_pictures, go_into_pipes_devices_and_open_files)
{
    shell_expect("facedetect face.png -o all.png && facedetect face.png -o /dev/null", 0,
                 FACE_BOX "\n" FACE_BOX "\n", NULL);
    shell_expect("facedetect face.png -o /dev/fd/3 3>&1 >boxes | cmp - all.png", 0, "", NULL);
    shell_expect("mkfifo pipe && facedetect face.png --crop -o pipe", 2, "", "needs --best");
    shell_expect("facedetect face.png -o /dev/fd/3 3>open && cmp open all.png", 0, FACE_BOX "\n",
                 NULL);
}

Test(app_pictures, blur_replaces_the_face_and_its_margin_by_block_means)
{
    const size_t margin = (FACE_SIDE + 2) / 4;
    const size_t side = FACE_SIDE + 2 * margin;
    shell_expect("facedetect --blur --detector cascade --blocks 6 face.png -o out.png", 0,
                 FACE_BOX "\n", NULL);
    clml_picture *before = shell_load("face.png", CLML_PIXEL_RGB);
    clml_picture *after = shell_load("out.png", CLML_PIXEL_RGB);
    g_autoptr(GHashTable) colours = g_hash_table_new(NULL, NULL);
    double red_change = 0;
    for (size_t y = 0; y < FACE_PICTURE_HEIGHT; y++) {
        for (size_t x = 0; x < FACE_PICTURE_WIDTH; x++) {
            const uint32_t colour = colour_at(after, x, y);
            if (x + margin - FACE_X < side && y + margin - FACE_Y < side) {
                g_hash_table_add(colours, (void *)g_intern_string(test_format("%x", colour)));
                red_change += (int)(colour >> 16) - (int)(colour_at(before, x, y) >> 16);
            } else {
                cr_assert_eq(colour, colour_at(before, x, y), "at %zu, %zu", x, y);
            }
        }
    }
    cr_assert_eq(g_hash_table_size(colours), 36);
    cr_assert_float_eq(red_change / (double)(side * side), 0, 0.5);
    clml_picture_free(before);
    clml_picture_free(after);
}

Test(app_pictures, blur_lists_and_still_writes_files_with_no_face)
{
    shell_expect("facedetect -q --blur --detector cascade face.png none.jpg -o out 2>&1; ls out", 0,
                 "facedetect: no face in none.jpg\nface.png\nnone.jpg\n", NULL);
}

Test(app_pictures, crops_with_a_margin_that_stops_at_the_edge)
{
    shell_expect("facedetect -q --crop --margin 10x500 face.png none.jpg -o out; ls out", 0,
                 "face-1.png\n", "no face in none.jpg");
    clml_picture *crop = shell_load("out/face-1.png", CLML_PIXEL_RGB);
    cr_assert_eq(crop->image.width, FACE_SIDE + 20);
    cr_assert_eq(crop->image.height, FACE_PICTURE_HEIGHT);
    cr_assert_eq(colour_at(crop, 10, 70), colour_in_file("face.png", FACE_X, 70));
    clml_picture_free(crop);
    shell_expect("facedetect -q --crop --biggest face.png -o one.png", 0, "", NULL);
    cr_assert_eq(colour_in_file("one.png", 0, 0), colour_in_file("face.png", FACE_X, FACE_Y));
}

Test(app_pictures, folders_mirror_the_inputs)
{
    shell_expect("mkdir -p in/a in/ab; cp face.png in/a/x.png; cp face.png in/ab/x.png; "
                 "cp face.png in/a/bare; echo 'P2 1 1 255 7' > in/dot.pgm; "
                 "facedetect -q in -o out && find out -type f | sort",
                 0, "out/a/bare.png\nout/a/x.png\nout/ab/x.png\nout/dot.png\n", NULL);
    shell_expect("facedetect -q in/a/x.png $PWD/in/ab/x.png -o two && find two -type f | sort", 0,
                 "two/a/x.png\ntwo/ab/x.png\n", NULL);
}

Test(app_pictures, nothing_is_overwritten_or_lost)
{
    shell_expect("cp face.png face.ppm; facedetect face.png face.ppm -o out", 1, "",
                 "face.png and face.ppm would both be written to out/face.png");
    shell_expect("facedetect face.png -o ./face.png", 1, "", "which is an input");
    shell_expect("facedetect - -o face.png < face.png", 1, "", "which is an input");
    shell_expect("ln -s . link; facedetect none.jpg face.png -o link", 1, "", "which is an input");
    shell_expect("cp face.png face-1.png; facedetect -q --crop face.png face-1.png -o .", 1, "",
                 "./face-1.png, which is an input");
    shell_expect("facedetect -q face.png -o none.jpg/out.png", 1, "", "cannot make the folder");
    shell_expect("facedetect face.png -o - > /dev/full", 1, "", "cannot write to standard output");
    shell_expect("cmp face.png face.ppm && cmp face-1.png face.ppm && test ! -e out", 0, "", NULL);
}

Test(app_pictures, png_keeps_its_transparency)
{
    const uint8_t pixel[] = {10, 20, 30, 40};
    const clml_image image = {pixel, 1, 1, 0, CLML_PIXEL_RGBA};
    ASSERT_OK(clml_image_save(&image, test_temp_path("clear.png"), NULL, &test_error));
    shell_expect("facedetect clear.png -o out.png", 0, "", NULL);
    clml_picture *written = shell_load("out.png", CLML_PIXEL_RGBA);
    cr_assert_arr_eq(written->pixels, pixel, sizeof pixel);
    clml_picture_free(written);
}

/* Writes turned.jpg: the face stored upside down, with EXIF orientation 3 and `profile`. */
static void make_turned_photo(const uint8_t *profile, size_t profile_bytes)
{
    static const char start[] = "\xFF\xD8\xFF\xE1\0\x22"
                                "Exif\0\0MM\0\x2A\0\0\0\x08\0\x01"
                                "\x01\x12\0\x03\0\0\0\x01\0\x03\0\0\0\0\0\0";
    const size_t count = FACE_PICTURE_WIDTH * FACE_PICTURE_HEIGHT;
    clml_picture *face = shell_load("face.png", CLML_PIXEL_RGB);
    g_autofree uint8_t *pixels = g_malloc(3 * count);
    for (size_t i = 0; i < count; i++) {
        memcpy(pixels + 3 * i, face->pixels + 3 * (count - 1 - i), 3);
    }
    clml_image turned = face->image;
    turned.data = pixels;
    const clml_encode_options options = {
        sizeof options, CLML_CODEC_JPEG, 95, profile, profile_bytes, 0, 0};
    clml_bytes *jpeg = NULL;
    ASSERT_OK(clml_image_encode(&turned, &options, &jpeg, &test_error));
    test_temp_file("start", start, sizeof start - 1);
    test_temp_file("rest", jpeg->data + 2, jpeg->size - 2);
    shell_expect("cat start rest > turned.jpg", 0, "", NULL);
    clml_bytes_free(jpeg);
    clml_picture_free(face);
}

Test(app_pictures, are_upright_with_the_profile_and_without_exif)
{
    /* The header of an ICC profile for an RGB display, with no tags. */
    const uint8_t profile[132] =
        "\0\0\0\x84\0\0\0\0\x02\0\0\0mntrRGB XYZ \0\0\0\0\0\0\0\0\0\0\0\0acsp";
    make_turned_photo(profile, sizeof profile);
    shell_expect("facedetect -q --min-size 80 --ignore-orientation turned.jpg", 2, "", NULL);
    shell_expect("facedetect --json turned.jpg -o out.jpg | grep -o '\"orientation\": 3, .*{'", 0,
                 "\"orientation\": 3, \"faces\": [{\n", NULL);
    shell_expect("facedetect -q --min-size 80 --ignore-orientation out.jpg", 0, "", NULL);
    shell_expect("grep -c Exif turned.jpg out.jpg", 0, "turned.jpg:1\nout.jpg:0\n", NULL);
    clml_picture *written = shell_load("out.jpg", CLML_PIXEL_RGB);
    cr_assert_eq(written->icc_profile_bytes, sizeof profile);
    cr_assert_arr_eq(written->icc_profile, profile, sizeof profile);
    clml_picture_free(written);
}
