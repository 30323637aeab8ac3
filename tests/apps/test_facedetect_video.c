/* facedetect on YUV4MPEG2. */
#include <string.h>

#include "apps/shell.h"
#include "support/device.h"

TestSuite(app_video, .init = shell_make_photos, .timeout = 300);

enum {
    LUMA_BYTES = FACE_PICTURE_WIDTH * FACE_PICTURE_HEIGHT,
    CHROMA_420_BYTES = LUMA_BYTES / 2,
};

/* Writes in.y4m with a frame for each letter of the script: F is the face, and any other letter
 * the face upside down, which is not found. Chroma is noise. */
static void make_video(const char *layout, size_t chroma_bytes, const char *script)
{
    clml_picture *face = shell_load("face.png", CLML_PIXEL_GRAY8);
    g_autoptr(GString) video = g_string_new("");
    g_string_printf(video, "YUV4MPEG2 W%d H%d F25:1 Ip A1:1 %s\n", FACE_PICTURE_WIDTH,
                    FACE_PICTURE_HEIGHT, layout);
    for (const char *frame = script; *frame; frame++) {
        g_string_append(video, "FRAME\n");
        for (size_t i = 0; i < LUMA_BYTES; i++) {
            g_string_append_c(video, face->pixels[*frame == 'F' ? i : LUMA_BYTES - 1 - i]);
        }
        for (size_t i = 0; i < chroma_bytes; i++) {
            g_string_append_c(video, g_rand_int(test_random()));
        }
    }
    test_temp_file("in.y4m", video->str, video->len);
    clml_picture_free(face);
}

/* For each frame of out.y4m, which is 4:2:0: X if the face is covered in every plane, or a dot. */
static const char *covered_frames(void)
{
    g_autofree char *video = NULL;
    size_t size = 0;
    cr_assert(g_file_get_contents(test_temp_path("out.y4m"), &video, &size, NULL));
    const char *pattern = "";
    for (const char *frame = strchr(video, '\n') + 1; frame < video + size;
         frame += LUMA_BYTES + CHROMA_420_BYTES) {
        frame += strlen("FRAME\n");
        const char *luma = frame + 80 * FACE_PICTURE_WIDTH + 82;
        const char *blue = frame + LUMA_BYTES + 40 * (FACE_PICTURE_WIDTH / 2) + 41;
        const char *red = blue + CHROMA_420_BYTES / 2;
        const bool is_flat = memcmp(luma, luma + 1, 8) == 0 && memcmp(blue, blue + 1, 4) == 0 &&
                             memcmp(red, red + 1, 4) == 0;
        pattern = test_format("%s%c", pattern, is_flat ? 'X' : '.');
    }
    return pattern;
}

Test(app_video, numbers_the_frames)
{
    make_video("C420jpeg", CHROMA_420_BYTES, "F.F");
    shell_expect("cp in.y4m odd.png; facedetect odd.png", 0, FACE_BOX " 0\n" FACE_BOX " 2\n", NULL);
    shell_expect(test_format("cat in.y4m | facedetect --device %s -", test_device()), 0,
                 FACE_BOX " 0\n" FACE_BOX " 2\n", "");
    shell_expect("facedetect --json - < in.y4m | sed -n 2p", 0,
                 "{\"file\": \"-\", \"frame\": 1, \"width\": 240, \"height\": 208, "
                 "\"orientation\": 1, \"faces\": []}\n",
                 NULL);
    shell_expect("facedetect -q in.y4m", 0, "", NULL);
}

Test(app_video, order_does_not_depend_on_threads_or_devices)
{
    make_video("C420", CHROMA_420_BYTES, "F..FF.....F.");
    const char *boxes = FACE_BOX " 0\n" FACE_BOX " 3\n" FACE_BOX " 4\n" FACE_BOX " 10\n";
    const char *command = "facedetect --min-size 60 in.y4m";
    shell_expect(test_format("%s --threads 1 -o one.y4m", command), 0, boxes, NULL);
    shell_expect(test_format("%s --threads 20 --device %s -o many.y4m && cmp one.y4m many.y4m",
                             command, test_two_devices()),
                 0, boxes, ""); /* It may say that it checks the second device's driver. */
}

Test(app_video, passes_every_layout_through_at_odd_sizes)
{
    static const struct {
        const char *tag;
        int frame_bytes; /* At 5x3. */
    } layouts[] = {{"", 27},        {"C420mpeg2", 27}, {"C420paldv", 27}, {"C411", 27},
                   {"C422", 33},    {"C444", 45},      {"C444alpha", 60}, {"Cmono", 15},
                   {"C420p10", 54}, {"Cmono16", 30}};
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
        const int bytes = layouts[i].frame_bytes;
        shell_expect(test_format("printf 'YUV4MPEG2 W5 H3 %s XA=B\\nFRAME\\n%%0%dd"
                                 "FRAME Ip\\n%%0%dd' 1 2 > in.y4m; "
                                 "facedetect in.y4m -o - | cmp - in.y4m",
                                 layouts[i].tag, bytes, bytes),
                     0, "", NULL);
    }
}

Test(app_video, blur_carries_a_face_for_a_second_each_way)
{
    make_video("C420 F12:1", CHROMA_420_BYTES, "..............F...F..............");
    shell_expect("facedetect -q --min-size 60 --blur --detector cascade in.y4m -o out.y4m", 0, "",
                 "no face in 4 of 33 frames, the first being frame 0");
    cr_assert_str_eq(covered_frames(), "..XXXXXXXXXXXXXXXXXXXXXXXXXXXXX..");
}

Test(app_video, hold_sets_how_far_a_face_is_carried)
{
    make_video("C420", CHROMA_420_BYTES, ".F...F.");
    shell_expect("facedetect -q --blur --detector cascade --hold 0 in.y4m -o out.y4m", 0, "",
                 "no face in 5 of 7 frames");
    cr_assert_str_eq(covered_frames(), ".X...X.");
    shell_expect("facedetect --blur --detector cascade --hold 1 in.y4m -o - > out.y4m", 0, "",
                 "no face in 1 of 7 frames, the first being frame 3");
    cr_assert_str_eq(covered_frames(), "XXX.XXX");
    shell_expect("facedetect --blur --detector cascade --hold 2147483647 in.y4m -o - > out.y4m", 0,
                 "", "1 GiB");
    cr_assert_str_eq(covered_frames(), "XXXXXXX");
}

Test(app_video, frames_that_wait_are_written_in_order_after_an_error)
{
    make_video("C420", CHROMA_420_BYTES, "..F.");
    shell_expect("(cat in.y4m; echo FRAME) | facedetect --blur --detector cascade - -o - > out.y4m",
                 1, "", "frame 4 is cut off");
    cr_assert_str_eq(covered_frames(), "XXXX");
    shell_expect("(echo YUV4MPEG2 W1 H3 Cmono; seq -f 'FRAME X%g' 10 99 | sed 'p;s/.*X//') "
                 "> in.y4m; (cat in.y4m; echo FRAME) | facedetect --blur --detector cascade - -o - "
                 "| cmp - in.y4m",
                 0, "", "frame 90 is cut off");
    shell_expect("facedetect --blur --detector cascade in.y4m -o /dev/full 2>&1 | grep -c error", 0,
                 "1\n", NULL);
}

Test(app_video, outlines_the_face_in_the_videos_range)
{
    const char *const cases[][2] = {{"Cmono", "  16 235 235  16\n"},
                                    {"Cmono XCOLORRANGE=FULL", "   0 255 255   0\n"}};
    const int from_end = LUMA_BYTES - (90 * FACE_PICTURE_WIDTH + FACE_X - 1);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        make_video(cases[i][0], 0, "F");
        shell_expect(
            test_format("facedetect in.y4m -o out && tail -c %d out/in.y4m | od -An -N4 -tu1",
                        from_end),
            0, test_format(FACE_BOX " 0\n%s", cases[i][1]), NULL);
    }
}

Test(app_video, bad_video_names_the_cause_and_leaves_no_file)
{
    static const char *const cases[][2] = {
        {"YUV4MPEG2 W2 H2 C420p32\\n", "C420p32"},
        {"YUV4MPEG2 W0 H2\\n", "no valid width and height"},
        {"YUV4MPEG2 W2 H2", "header is cut off"},
        {"YUV4MPEG2 W99999 H99999\\n", "limit of 268435456 pixels"},
        {"YUV4MPEG2 W2 H2\\nFRAME\\n123456FRAME\\n12", "frame 1 is cut off after 2 of 6 bytes"},
        {"YUV4MPEG2 W2 H2\\nFRAME\\n1234567FRAME\\n123456", "frame 1 does not start with FRAME"},
        {"Yes\\n", "not a YUV4MPEG2 video"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        shell_expect(test_format("printf '%s' | facedetect - -o out.y4m", cases[i][0]), 1, "",
                     cases[i][1]);
    }
    shell_expect("find . -name 'out*'", 0, "", NULL);
    make_video("Cmono", 0, "F");
    shell_expect("facedetect in.y4m face.png", 0, FACE_BOX " face.png\n" FACE_BOX " 0 in.y4m\n",
                 NULL);
    shell_expect("facedetect - face.png < in.y4m", 1, FACE_BOX " face.png\n",
                 "needs its extension");
    shell_expect("facedetect in.y4m -o in.y4m", 1, "", "which is an input");
    shell_expect("facedetect in.y4m -o - > /dev/full", 1, "", "cannot write to standard output");
}

Test(app_video, an_interrupted_run_leaves_no_file)
{
    make_video("Cmono", 0, "F");
    shell_expect(
        "mkfifo frames boxes; facedetect frames -o out.y4m > boxes & exec 4< boxes 3> frames;"
        "cat in.y4m >&3; read -r box <&4; echo $box; kill $!; wait; find . -name 'out*'",
        0, FACE_BOX " 0\n", "");
}

Test(app_video, works_between_two_ffmpeg_commands)
{
    if (shell_run("command -v ffmpeg").status != 0) {
        cr_skip_test("missing program: ffmpeg");
    }
    shell_expect("ffmpeg -v error -loop 1 -i face.png -frames:v 4 -vf crop=239:207:0:0 "
                 "-pix_fmt yuv420p -f yuv4mpegpipe - | tee in.y4m | facedetect --blur --detector "
                 "cascade - -o - | "
                 "ffmpeg -v error -i - -c:v ffv1 out.mkv && facedetect in.y4m | cut -d ' ' -f 5",
                 0, "0\n1\n2\n3\n", NULL);
    shell_expect(
        "ffmpeg -v error -i out.mkv -f yuv4mpegpipe - | facedetect --json --min-size 60 - |"
        "grep -c '\"width\": 239, .*\"faces\": \\[\\]'",
        0, "4\n", NULL);
}
