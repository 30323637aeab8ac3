#include <math.h>

#include "apps/sift_photos.h"

TestSuite(app_sift_extract, .init = sift_make_photos, .timeout = 300);

#define HEADER "x\ty\tsize\tangle\tresponse\toctave\tlayer\tdescriptor_hex"

static double count_of(const char *options)
{
    json_t *line = sift_json(test_format("sift extract a.png --json %s", options));
    const double count = json_number_at(line, "count");
    cr_assert_eq(json_array_size(json_object_get(line, "keypoints")), count);
    json_decref(line);
    return count;
}

Test(app_sift_extract, needs_no_display_and_reads_standard_input)
{
    shell_expect("env -u DISPLAY -u WAYLAND_DISPLAY sift extract a.png -o a.tsv --draw k.png && "
                 "cat a.png | sift extract - | cmp - a.tsv && head -n 1 a.tsv",
                 0, HEADER "\n", NULL);
    clml_picture *drawn = shell_load("k.png", CLML_PIXEL_RGB);
    size_t coloured = 0;
    for (size_t i = 0; i < (size_t)PHOTO_WIDTH * PHOTO_HEIGHT; i++) {
        coloured += drawn->pixels[3 * i] != drawn->pixels[3 * i + 2];
    }
    cr_assert_gt(coloured, 200);
    clml_picture_free(drawn);
}

Test(app_sift_extract, featureless_picture_gives_a_valid_empty_file)
{
    shell_expect("for f in tsv lowe colmap vlfeat; do sift extract flat.png --format $f; done", 0,
                 HEADER "\n0 128\n0 128\n", NULL);
    shell_expect("for f in tsv lowe colmap vlfeat npz; do sift extract flat.png --format $f -o $f/ "
                 "&& sift convert $f/* && sift match $f/* a.png || exit; done | sort -u",
                 0, "a\tb\txa\tya\txb\tyb\tdistance\n" HEADER "\n", NULL);
}

Test(app_sift_extract, options_reach_the_library)
{
    const double all = count_of("");
    cr_assert_gt(all, 50);
    cr_assert_eq(count_of("--max-keypoints 7"), 7);
    cr_assert_eq(count_of("--mask flat.png"), 0);
    static const char *const fewer[] = {
        "--contrast-threshold 0.15", "--edge-threshold 3", "--sigma 3",          "--layers 1",
        "--doubling none",           "--upright",          "--max-image-size 80"};
    for (size_t i = 0; i < G_N_ELEMENTS(fewer); i++) {
        cr_assert_lt(count_of(fewer[i]), all, "%s", fewer[i]);
    }
    shell_expect("sift extract a.png -o a.tsv; sift extract --root a.png | cmp -s - a.tsv", 1, "",
                 NULL);
}

Test(app_sift_extract, describes_given_keypoints)
{
    shell_expect(
        "sift extract a.png -o a.npz && sift convert a.npz -o a.tsv && "
        "sift extract a.png --keypoints a.npz | cut -f 1-7 > b && cut -f 1-7 a.tsv | cmp - b",
        0, "", NULL);
    shell_expect(
        "printf 'x,y,size\\r\\n50,60,8\\r\\n' | sift extract a.png --keypoints - | cut -f -4", 0,
        "x\ty\tsize\tangle\n50.0000\t60.0000\t8.0000\t0.000\n", NULL);
}

Test(app_sift_extract, given_keypoints_follow_their_layer_and_the_options)
{
    shell_expect(
        "sift extract a.png -o a.tsv && cut -f -4 a.tsv > bare.tsv && "
        "printf 'x y size octave layer\\n5 6 20 -1 1\\n5 6 20 0 -1\\n5 6 20 0 7\\n5 6 20 1 0' "
        "| sift extract a.png --keypoints - | cut -f 6,7",
        0, "octave\tlayer\n-1\t1\n2\t2\n2\t2\n1\t0\n", NULL);
    shell_expect("cut -f -3 a.tsv | sift extract a.png --keypoints - | cut -f 4,8 > want && "
                 "sift extract a.png --keypoints bare.tsv --upright | cut -f 4,8 | cmp - want",
                 0, "", NULL);
}

Test(app_sift_extract, a_table_of_several_images_or_of_nothing_is_not_read_back)
{
    shell_expect("sift extract a.png b.png > t.tsv && sift convert t.tsv", 1, "",
                 "names a second image, 'b.png'");
    shell_expect("sift extract a.png > a.tsv && grep -v b.png t.tsv | sift convert - | cmp - a.tsv",
                 0, "", NULL);
    shell_expect(": | sift match - a.png", 1, "", "it is empty");
    shell_expect(": | sift convert - --input-format vlfeat", 0, HEADER "\n", NULL);
}

Test(app_sift_extract, converted_files_are_named_after_their_images)
{
    shell_expect("mkdir in && sift extract a.png --format lowe | gzip > in/a.key.gz && "
                 "sift convert in -o out && sift convert in --format lowe -o out && ls out",
                 0, "a.key\na.tsv\n", NULL);
    shell_expect("sift convert in --format colmap -o f", 0, "", "rename files such as f/a.txt");
    shell_expect("mv in/a.key.gz in/a.png.key.gz && sift convert in --format colmap -o g && ls g",
                 0, "a.png.txt\n", NULL);
}

Test(app_sift_extract, converting_needs_no_device_whichever_is_named)
{
    shell_expect("sift extract a.png -o a.npz && sift convert a.npz -o a.tsv && "
                 "sift convert a.npz -o b.tsv --device 20,21,22,23,24,25,26,27,28,29 && "
                 "cmp a.tsv b.tsv",
                 0, "", NULL);
}

Test(app_sift_extract, folders_are_mirrored_in_each_formats_naming)
{
    shell_expect(
        "mkdir -p in/sub && cp a.png in && cp b.png in/sub && for f in tsv lowe colmap; do "
        "sift extract in --format $f -o out; done; find out -type f | sort",
        0,
        "out/a.key\nout/a.png.txt\nout/a.tsv\nout/sub/b.key\nout/sub/b.png.txt\n"
        "out/sub/b.tsv\n",
        NULL);
    shell_expect("sift extract in | cut -f 9 | uniq", 0, "file\nin/a.png\nin/sub/b.png\n", NULL);
    shell_expect("echo no > in/0.png; sift extract in -o more; echo $?; ls more", 0,
                 "1\na.tsv\nsub\n", "in/0.png");
    shell_expect("cp plain.jpg in/a.jpg; sift extract in -o again", 1, "", "would both be written");
}

Test(app_sift_extract, writes_through_links_and_into_pipes)
{
    shell_expect(": > real; ln -s real link.tsv; sift extract flat.png -o link.tsv; cat real", 0,
                 HEADER "\n", NULL);
    shell_expect("mkfifo pipe; timeout 60 cat pipe & sift extract flat.png -o pipe; wait", 0,
                 HEADER "\n", NULL);
}

Test(app_sift_extract, colmap_gets_the_stored_pixels)
{
    shell_expect("sift extract plain.jpg --format colmap -o p.txt && "
                 "sift extract turned.jpg --format colmap | cmp - p.txt",
                 0, "", NULL);
    json_t *line = sift_json("sift extract turned.jpg --json");
    cr_assert_eq(json_number_at(line, "width"), PHOTO_HEIGHT);
    json_decref(line);
}

Test(app_sift_extract, in_a_folder_only_features_are_replaced)
{
    shell_expect("mkdir set && cp a.png b.png set && echo labels >set/a.tsv && "
                 "sift extract a.png >set/b.tsv && sift extract set -o set",
                 1, "", "will not replace set/a.tsv");
    shell_expect("sift extract b.png | cmp - set/b.tsv && cat set/a.tsv", 0, "labels\n", NULL);
}

Test(app_sift_extract, refuses_wrong_usage_and_spares_inputs)
{
    static const char *const cases[][2] = {
        {"", "name a command"},
        {"a.png", "extract, match, search, convert"},
        {"extract a.png --format xml", "tsv, lowe, colmap, vlfeat, npz"},
        {"extract a.png --sigma 0", "--sigma must be above 0"},
        {"extract a.png --ratio 0.5", "--ratio is for 'sift match'\nTry 'sift extract --help'"},
        {"convert a.key --sigma=2", "--sigma is for 'sift extract' and 'sift match'"},
        {"extract a.png b.png --format lowe", "give -o FOLDER"},
        {"extract a.png -o b.png", "use --draw"},
        {"extract a.png b.png -o all.npz", "-o takes a folder"},
        {"match a.png b.png -o m.png", "use --draw"},
        {"match a.png b.png -o m.npz", "as plain text"},
        {"match a.png", "two files"},
        {"match a.png b.png --ratio 1.5", "--ratio must be"},
        {"match a.png b.png --seed 1", "need --homography"},
        {"match a.png b.png --homography --fundamental", "choose either --homography"},
        {"match a.png b.png --format npz", "matches are written as"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        shell_expect(test_format("sift %s", cases[i][0]), 2, "", cases[i][1]);
    }
    shell_expect("sift extract a.png --mask b.png --draw b.png", 1, "", "will not overwrite b.png");
    shell_expect("sift -o match extract a.png --draw a.png", 1, "", "will not overwrite a.png");
    shell_expect("cp b.png b && sift match a.png b -o b", 1, "", "will not overwrite b");
    shell_expect("sift match a.png b.png --draw a.png", 1, "", "will not overwrite a.png");
}

/* Lowe's own program wrote box.key, so this checks our reading against an outside source. */
Test(app_sift_extract, lowes_features_agree_with_ours)
{
    const char *key = test_data_path("sift/lowe/box.key");
    const char *image = test_data_path("sift/lowe/box.png");
    shell_expect(test_format("sift extract '%s' -o box.npz", image), 0, "", NULL);
    json_t *line = sift_json(test_format("sift match '%s' box.npz --json", key));
    clml_features *his = NULL;
    clml_features *ours = NULL;
    ASSERT_OK(clml_features_load(key, NULL, &his, &test_error));
    ASSERT_OK(clml_features_load(test_temp_path("box.npz"), NULL, &ours, &test_error));
    cr_assert_eq(his->count, 638);
    const json_t *matches = json_object_get(line, "matches");
    size_t agreeing = 0;
    for (size_t i = 0; i < json_array_size(matches); i++) {
        const json_t *match = json_array_get(matches, i);
        const clml_keypoint *a = &his->keypoints[(size_t)json_number_at(match, "a")];
        const clml_keypoint *b = &ours->keypoints[(size_t)json_number_at(match, "b")];
        /* A missed quarter-pixel shift would be 0.35 away. */
        agreeing += hypotf(a->x - b->x, a->y - b->y) < 0.2 && fabsf(a->size / b->size - 1) < 0.1 &&
                    fabsf(remainderf(a->angle - b->angle, 360)) < 10;
    }
    cr_assert_gt(agreeing, his->count / 2, "%zu agree", agreeing);
    clml_features_free(his);
    clml_features_free(ours);
    json_decref(line);
}

Test(app_sift_extract, files_in_work_together_get_their_own_features)
{
    shell_make_photos();
    shell_expect("mkdir in; for i in $(seq 16); do cp face.png in/$i.png; done", 0, "", NULL);
    shell_expect(test_format("export CLML_DEVICE=%s; sift extract face.png > one.tsv && "
                             "sift extract in -o out --threads 8 && ls out | wc -l && "
                             "for file in out/*; do cmp one.tsv $file || exit; done",
                             test_device()),
                 0, "16\n", "");
}

Test(app_sift_extract, a_signal_leaves_no_temporary_file_of_any_thread)
{
    shell_expect("mkdir in; for i in $(seq 300); do echo 'P2 1 1 255 0' > in/$i.pgm; done; "
                 "mkfifo never; sift extract in never -o out --threads 8 & "
                 "while [ ! -e out/in/1.tsv ] && kill -0 $!; do :; done; kill $!; wait $!; "
                 "echo $?; find out -type f ! -name '*.tsv'",
                 0, "143\n", "");
}
