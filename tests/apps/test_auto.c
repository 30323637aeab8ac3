/* What each tool tells "auto" about its job. No driver is visible, so nothing compiles, and
 * --verbose shows the choice. */
#include <string.h>

#include "apps/shell.h"

TestSuite(app_auto, .timeout = 120, .init = shell_make_photos);

#define SMALL "auto takes the reference"
#define LARGE "auto takes the best device"

static const char *expect_choice(const char *command, const char *choice)
{
    const shell_result got = shell_run(
        test_format("unset OCL_ICD_FILENAMES; mkdir -p empty; export OCL_ICD_VENDORS=$PWD/empty "
                    "CLML_DEVICE=auto CLML_CACHE_DIR=; %s --verbose",
                    command));
    cr_assert(got.status == 0 && strstr(got.err, choice), "%s: %s", command, got.err);
    return got.out;
}

Test(app_auto, facedetect_starts_a_device_for_many_files_and_for_streams)
{
    cr_assert_str_eq(expect_choice("facedetect face.png", SMALL), FACE_BOX "\n");
    cr_assert_str_eq(expect_choice("cat face.png | facedetect -", SMALL), FACE_BOX "\n");
    expect_choice("printf 'P2 1 1 255 0 ' > dot.pgm; facedetect dot.pgm face.png dot.pgm", SMALL);
    expect_choice("facedetect $(yes dot.pgm | head -n 100)", LARGE);
    expect_choice("{ echo P5 3000 3000 255; head -c 9000000 /dev/zero; } > big.pgm; "
                  "facedetect --min-size 90% big.pgm",
                  SMALL);
    expect_choice("facedetect --min-size 90% big.pgm dot.pgm", LARGE);
    expect_choice("cat dot.pgm | facedetect dot.pgm -", LARGE);
    expect_choice("printf 'YUV4MPEG2 W2 H2 Cmono\\nFRAME\\nabcd' | facedetect -", LARGE);
}

Test(app_auto, sift_sizes_extraction_and_matching_alike)
{
    const char *features = expect_choice("sift extract face.png", SMALL);
    cr_assert_str_eq(expect_choice("cat face.png | sift extract -", SMALL), features);
    expect_choice("cat face.png | sift match - face.png", SMALL);
    expect_choice("sift extract astronaut.jpg astronaut.jpg --json", LARGE);
    expect_choice("sift match astronaut.jpg astronaut.jpg", LARGE);
    test_temp_file("a.tsv", features, strlen(features));
    expect_choice("sift match a.tsv a.tsv", SMALL);
}

Test(app_auto, training_goes_by_the_data_and_the_rounds)
{
    const char *mlp = test_format("mlp train '%s' --target species --patience 1 -o m --epochs",
                                  test_source_path("data/samples/penguins.csv"));
    expect_choice(test_format("%s 2", mlp), SMALL);
    expect_choice(test_format("%s 3 --resume", mlp), SMALL);
    expect_choice(test_format("%s 100000", mlp), LARGE);
    expect_choice("seq -f 'red blue w%g' 9 > c; lda train c -k 2 -o t --iterations 5", SMALL);
    expect_choice("lda train c -k 2 -o t --iterations 9 --resume", SMALL);
    expect_choice("lda sweep c -k 2,3 --iterations 5", SMALL);
}
