/* Cascades and videos as people have them. */
#include <string.h>

#include "apps/shell.h"

static void copy_cases(void)
{
    shell_make_photos();
    shell_expect(test_format("cp '%s'/* .", test_source_path("tests/cases/faces")), 0, "", NULL);
}

TestSuite(cases_faces, .init = copy_cases, .timeout = 300);

Test(cases_faces, a_cascade_loads_with_a_banner_of_dashes_and_gzipped)
{
    shell_expect("facedetect --cascade dashes.xml edge.png", 0, "7 8 25 25\n", NULL);
    shell_expect("gzip dashes.xml; facedetect --cascade dashes.xml.gz edge.png", 0, "7 8 25 25\n",
                 NULL);
}

Test(cases_faces, every_cascade_searches)
{
    const char *faces = test_format(
        "--cascade '%s'", test_source_path("data/cascades/haarcascade_frontalface_alt2.xml"));
    const char *edges = shell_run("facedetect --cascade dashes.xml face.png").out;
    cr_assert_str_not_empty(edges);
    const char *both =
        shell_run(test_format("printf '%s" FACE_BOX "\n' | sort -n -k1,1 -k2,2 -k3,3", edges)).out;
    shell_expect(test_format("facedetect %s --cascade dashes.xml face.png", faces), 0, both, NULL);
    shell_expect(test_format("facedetect --cascade dashes.xml %s face.png", faces), 0, both, NULL);
    shell_expect(test_format("facedetect %s %s face.png", faces, faces), 0, FACE_BOX "\n", NULL);
    shell_expect(test_format("facedetect --cascade gone.xml %s face.png", faces), 1, "",
                 "gone.xml");
    shell_expect(
        test_format("cp dashes.xml c.png; facedetect --cascade c.png %s face.png -o c.png", faces),
        1, "", "which is an input");
}

Test(cases_faces, two_cascades_search_within_the_memory_limit_of_one)
{
    const char *command =
        test_format("facedetect --cascade dashes.xml --cascade '%s' astronaut.jpg face.png",
                    test_source_path("data/cascades/haarcascade_frontalface_alt2.xml"));
    shell_expect(test_format("%s --device %s --memory-limit 1500K", command, test_device()), 0,
                 shell_run(command).out, "");
}

Test(cases_faces, every_list_is_read)
{
    shell_expect("cp face.png b.png; echo face.png > a; echo b.png | facedetect --files-from a "
                 "--files-from -",
                 0, FACE_BOX " face.png\n" FACE_BOX " b.png\n", NULL);
    shell_expect("facedetect --files-from - --files-from -", 2, "", "only once");
}

/* OpenCV 4.14 finds 72 56 116 116 with and without the tag, and no face if it says FULL. */
Test(cases_faces, limited_range_is_stretched)
{
    const char *const edits[] = {"", "1s/ XCOLORRANGE=LIMITED//", "1s/ X/ XCOLORRANGE=FULL X/"};
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        const json_t *frame =
            shell_json(test_format("sed '%s' dim-face.y4m | facedetect --json -", edits[i]));
        const json_t *face = json_array_get(json_object_get(frame, "faces"), 0);
        cr_assert_not_null(face);
        cr_assert_float_eq(shell_number(face, "x"), 72, 2);
        cr_assert_float_eq(shell_number(face, "y"), 56, 2);
        cr_assert_float_eq(shell_number(face, "width"), 116, 2);
    }
    shell_expect("sed 1s/LIMITED/FULL/ dim-face.y4m | facedetect -", 0, "", NULL);
}

Test(cases_faces, the_layout_may_be_stated_in_xyscss_alone)
{
    shell_expect("printf 'YUV4MPEG2 W2 H2 XYSCSS=444\\nFRAME\\n123456789012' > in.y4m; "
                 "facedetect in.y4m -o - | cmp - in.y4m",
                 0, "", NULL);
    shell_expect("echo YUV4MPEG2 W2 H2 XYSCSS=420P32 | facedetect -", 1, "", "420P32");
}

enum {
    PAIR_WIDTH = 512,
    PAIR_HEIGHT = 256,
};

/* For each frame of two-faces.mp4: X if the row through this pixel is flat there, or a dot. */
static const char *flat_frames(const char *name, size_t x, size_t y)
{
    const size_t frame_bytes = strlen("FRAME\n") + PAIR_WIDTH * PAIR_HEIGHT * 3 / 2;
    g_autofree char *video = NULL;
    size_t size = 0;
    cr_assert(g_file_get_contents(test_temp_path(name), &video, &size, NULL));
    const char *pattern = "";
    for (const char *frame = strchr(video, '\n') + 1; frame < video + size; frame += frame_bytes) {
        const char *luma = frame + strlen("FRAME\n") + y * PAIR_WIDTH + x;
        pattern = test_format("%s%c", pattern, memcmp(luma, luma + 1, 4) == 0 ? 'X' : '.');
    }
    return pattern;
}

Test(cases_faces, a_lost_face_stays_covered_beside_a_found_one)
{
    if (shell_run("command -v ffmpeg").status != 0) {
        cr_skip_test("missing program: ffmpeg");
    }
    shell_expect("ffmpeg -v error -i two-faces.mp4 -pix_fmt yuv420p in.y4m && "
                 "facedetect -q --blur --detector cascade in.y4m -o out.y4m && "
                 "facedetect -q --blur --detector cascade --hold 0 in.y4m -o bare.y4m",
                 0, "", NULL);
    cr_assert_str_eq(flat_frames("bare.y4m", 104, 50), "XXXXX...XXXX");
    cr_assert_str_eq(flat_frames("out.y4m", 104, 50), "XXXXXXXXXXXX");
    /* In frames 5 to 7 the left head is tilted, and its eyes and mouth lie a face's width away. */
    static const size_t features[][2] = {{157, 52}, {174, 66}, {153, 76}};
    for (size_t i = 0; i < G_N_ELEMENTS(features); i++) {
        const size_t *at = features[i];
        cr_assert(g_str_has_prefix(flat_frames("bare.y4m", at[0], at[1]) + 5, "..."), "%zu", i);
        cr_assert(g_str_has_prefix(flat_frames("out.y4m", at[0], at[1]) + 5, "XXX"), "%zu", i);
    }
    cr_assert_str_eq(flat_frames("out.y4m", 360, 50), "XXXXXXXXXXXX");
}
