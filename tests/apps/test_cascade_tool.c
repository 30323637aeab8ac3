/* The tool cascade, on rings that lie among blobs. */
#include <math.h>
#include <string.h>

#include "apps/shell.h"

enum {
    SIDE = 64,
    RING = 16,
    BLOBS = 40,
};

static void draw(uint8_t *pixels, int left, int top, int side, int hole, int grey)
{
    for (int y = MAX(top, 0); y < MIN(top + side, SIDE); y++) {
        for (int x = MAX(left, 0); x < MIN(left + side, SIDE); x++) {
            const double across = hypot(2 * (x - left) + 1 - side, 2 * (y - top) + 1 - side);
            if (across <= side) {
                pixels[y * SIDE + x] = (uint8_t)(across < hole ? 255 - grey : grey);
            }
        }
    }
}

/* A VOC folder with one ring in each picture. */
static void make_folder(const char *folder, int count)
{
    GRand *random = test_random();
    for (int i = 0; i < count; i++) {
        uint8_t pixels[SIDE * SIDE];
        memset(pixels, 128, sizeof pixels);
        for (int blob = 0; blob < BLOBS; blob++) {
            int at[4];
            for (size_t j = 0; j < G_N_ELEMENTS(at); j++) {
                at[j] = g_rand_int_range(random, 0, SIDE);
            }
            draw(pixels, at[0] - 4, at[1] - 4, 4 + at[2] / 5, 0, at[3] * 4);
        }
        const int x = g_rand_int_range(random, 2, SIDE - RING - 2);
        const int y = g_rand_int_range(random, 2, SIDE - RING - 2);
        draw(pixels, x, y, RING, RING / 2, 20);
        const char *xml = test_format(
            "<annotation><object><name>ring</name><bndbox><xmin>%d</xmin><ymin>%d</ymin><xmax>%d"
            "</xmax><ymax>%d</ymax></bndbox></object></annotation>",
            x + 1, y + 1, x + RING, y + RING);
        test_temp_file(test_format("%s/%d.xml", folder, i), xml, strlen(xml));
        ASSERT_OK(clml_image_save(&(clml_image){pixels, SIDE, SIDE, 0, CLML_PIXEL_GRAY8},
                                  test_temp_path(test_format("%s/%d.png", folder, i)), NULL,
                                  &test_error));
    }
}

static void make_rings(void)
{
    make_folder("rings", 30);
}

TestSuite(app_cascade, .init = make_rings, .timeout = 240);

#define TRAIN "cascade train rings --size 10 "

Test(app_cascade, trains_without_counts_and_finds_unseen_objects)
{
    const shell_result got = shell_run(TRAIN "-o rings/out.xml --json");
    cr_assert_eq(got.status, 0, "%s", got.err);
    cr_expect(g_regex_match_simple("as VOC: 30 objects(?s:.*)stage 1: \\d+ trees; held out: recall "
                                   ".* false box(es)?; about \\d+:\\d\\d left(?s:.*)has ended: ",
                                   got.err, 0, 0),
              "%s", got.err);
    cr_expect(strstr(got.out, "\"end_reason\""));
    make_folder("new", 20);
    const json_t *score = shell_json("cascade eval - new --json <rings/out.xml");
    cr_expect_eq(shell_number(score, "objects"), 20);
    cr_expect_geq(shell_number(score, "found"), 18);
    cr_expect_leq(shell_number(score, "false_boxes"), 4);
    shell_expect("cascade eval rings/out.xml rings | head -2", 0,
                 "pictures     30\nobjects      30\n", NULL);
}

Test(app_cascade, an_interrupted_run_spares_the_old_cascade_and_resumes_to_the_same_bytes)
{
    shell_expect(TRAIN "--features lbp -o whole.xml 2>log && cp whole.xml a.xml; "
                       "env --default-signal " TRAIN "--features lbp -o a.xml 2>log & "
                       "while [ ! -e a.xml.unfinished-1 ] && kill -0 $!; do sleep 0.002; done; "
                       "kill -INT $!; wait $!; echo $?; grep -c -e --resume log; "
                       "cmp a.xml whole.xml && cascade eval a.xml.unfinished-1 rings >score && "
                       ": >a.xml && " TRAIN "-o a.xml --resume && cmp a.xml whole.xml && ls a.*",
                 0, "130\n1\na.xml\n", "resuming after stage");
    shell_expect(TRAIN "-o a.xml --resume --features haar", 1, "", "with another --features");
}

Test(app_cascade, bad_input_names_its_cause_and_fails)
{
    shell_expect(TRAIN "-o a.xml --class rnig", 1, "", "\"rnig\"; the classes are \"ring\"");
    shell_expect(TRAIN "-o rings/1.xml", 1, "", "rings/1.xml");
    shell_expect("echo a,b >table.csv; " TRAIN "-o table.csv; cat table.csv", 0, "a,b\n",
                 "will not replace table.csv, which is not a cascade");
    shell_expect("echo gone.png >bg.txt; " TRAIN "-o a.xml --backgrounds bg.txt", 1, "",
                 "bg.txt: the picture gone.png is missing");
    shell_expect("mkdir crops; cp rings/*.png crops; cascade train crops -o a.xml", 1, "",
                 "add background pictures");
    shell_expect("printf 'P5 30 28 255 %840s' x >tiny.pgm; "
                 "cascade train crops -o a.xml --backgrounds tiny.pgm",
                 1, "", "too little background");
    shell_expect(TRAIN "-o a.xml --backgrounds ./rings", 1, "",
                 "0.png is among the backgrounds, but has an object");
    shell_expect("rm rings/7.png; " TRAIN "-o a.xml", 1, "", "rings/7.xml: its picture is missing");
    shell_expect(TRAIN "-o a.xml --numPos 9", 2, "", "--numPos");
    shell_expect(TRAIN, 2, "", "-o CASCADE.xml");
    shell_expect("test ! -e a.xml", 0, "", NULL);
}

Test(app_cascade, a_box_of_no_width_is_only_a_warning_and_a_crop_is_one_window)
{
    shell_make_photos();
    const char *face = test_source_path("data/cascades/haarcascade_frontalface_alt2.xml");
    shell_expect(test_format("printf 'face.png 2 " FACE_BOX " 1 1 0 9\\nnone.jpg 1 9 9 99 99' | "
                             "cascade eval '%s' - --json | tr -d ' '",
                             face),
                 0, "{\"pictures\":2,\"objects\":2,\"found\":1,\"false_boxes\":0}\n",
                 "standard input: line 1: the box has no width in face.png");
    const json_t *score =
        shell_json(test_format("facedetect --crop face.png -o crops/ >boxes && cp none.jpg crops "
                               "&& cascade eval '%s' crops --json",
                               face));
    cr_expect(shell_number(score, "objects") == 2 && shell_number(score, "found") == 1);
}
