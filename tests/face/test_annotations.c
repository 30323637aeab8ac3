/* Reading annotations as labelling tools save them, and scoring boxes against them. */
#include <string.h>
#include <unistd.h>

#include "face/annotations/score.h"
#include "support/support.h"

TestSuite(annotations, .timeout = 60);

enum {
    WIDTH = 40,
    HEIGHT = 20,
};

static void put(const char *name, const char *text)
{
    test_temp_file(name, text, strlen(text));
    cr_assert_eq(chdir(test_temp_path("")), 0);
}

/* Pictures are told apart by content, so any name will do. */
static void put_picture(const char *name)
{
    put(name, test_format("P5 %d %d 255 %*s", WIDTH, HEIGHT, WIDTH * HEIGHT, ""));
}

static clml_status load(const char *path, const char *class_name, clml_annotations **out)
{
    clml_annotations_options options = CLML_ANNOTATIONS_OPTIONS_INIT;
    options.class_name = class_name;
    return clml_annotations_load(path, &options, out, &test_error);
}

/* Each picture as "name: x y w h, ...;", with ? for an ignored box; then the warnings. */
static const char *describe(clml_annotations *set)
{
    g_autoptr(GString) text = g_string_new("");
    const clml_annotated_picture *picture = NULL;
    for (size_t i = 0; (picture = clml_annotations_get_picture(set, i)); i++) {
        g_autofree char *name = g_path_get_basename(picture->name);
        g_string_append_printf(text, "%s:", name);
        for (size_t j = 0; j < picture->box_count; j++) {
            const clml_annotated_box box = picture->boxes[j];
            g_string_append_printf(text, "%s %g %g %g %g%s", j ? "," : "", box.x, box.y, box.width,
                                   box.height, box.is_ignored ? "?" : "");
        }
        g_string_append(text, ";");
    }
    const clml_names warnings = clml_annotations_get_info(set)->warnings;
    for (size_t i = 0; i < warnings.count; i++) {
        g_string_append_printf(text, "\n%s", warnings.items[i]);
    }
    clml_annotations_destroy(set);
    return test_format("%s", text->str);
}

static void expect(const char *path, const char *class_name, const char *expected)
{
    clml_annotations *set = NULL;
    ASSERT_OK(load(path, class_name, &set));
    const char *got = describe(set);
    cr_expect_str_eq(got, expected, "%s gave %s", path, got);
}

static void refuse(const char *path, const char *class_name, clml_status status, const char *text)
{
    clml_annotations *set = NULL;
    ASSERT_FAILS(load(path, class_name, &set), status, text);
    cr_assert_null(set);
}

#define CORNERS(x0, y0, x1, y1)                                                                \
    "<bndbox><xmin>" #x0 "</xmin><ymin>" #y0 "</ymin><xmax>" #x1 "</xmax><ymax>" #y1 "</ymax>" \
    "</bndbox>"
#define OBJECT(name, ...) "\n<object><name>" name "</name>" CORNERS(__VA_ARGS__) "</object>"
#define VOC(content) "<annotation verified='yes'>" content "</annotation>"
#define SIZE(w, h) "<size><width>" #w "</width><height>" #h "</height></size>"

Test(annotations, voc_counts_from_1_and_finds_its_pictures)
{
    put_picture("v/JPEGImages/a.jpg");
    put_picture("v/SegmentationClass/a.png");
    put_picture("v/JPEGImages/c.JPG");
    put("v/ImageSets/Main/train.txt", "a\nb\n");
    put("v/out.xml", "<opencv_storage/>");
    put("v/Annotations/a.xml",
        VOC("<filename>old.jpg</filename><path>C:\\me\\old.jpg</path>" SIZE(40, 20) OBJECT(
            "b\xC3\xA4r", 11, 3, 20, 12.5)
                OBJECT("dog", 1, 1, 5, 5) "<object><part><name>dog</name>" CORNERS(
                    1, 1, 2, 2) "</part><name> b\xC3\xA4r "
                                "</name><difficult>1</difficult>" CORNERS(0, 0, 8, 9) "</object>"));
    put("v/Annotations/b.xml", "\xEF\xBB\xBF" VOC("<filename>c.JPG</filename>" SIZE(0, 0)));
    expect(
        "v", "b\xC3\xA4r",
        "a.jpg: 10 2 10 10.5, 0 0 8 9?;c.JPG:;\nv/SegmentationClass/a.png: a picture that is not "
        "annotated is left out (1 in all)");
    expect("v/Annotations/", "dog", "a.jpg: 0 0 5 5;c.JPG:;");
    expect("v/JPEGImages", "dog", "a.jpg: 0 0 5 5;c.JPG:;");
    refuse("v", NULL, CLML_ERROR_ARGUMENT, "v: there are 2 classes, so choose one with --class");
    refuse("v", "Dog", CLML_ERROR_ARGUMENT,
           "class \"Dog\"; the classes are \"b\xC3\xA4r\", \"dog\"");
    refuse("v/Annotations/a.xml", NULL, CLML_ERROR_MALFORMED, "give the whole folder");
}

Test(annotations, bad_boxes_and_missing_pictures_name_their_file)
{
    put_picture("v/a.png");
    put("v/a.xml",
        VOC(OBJECT("x", 5, 5, 5, 9) OBJECT("x", 50, 1, 60, 9) OBJECT("x", 31, 1, 50, 9)));
    expect("v", NULL,
           "a.png: 30 0 10 9;\n"
           "v/a.xml: line 2: the box has no width in v/a.png (40x20), and is left out\n"
           "v/a.xml: line 3: the box lies outside v/a.png (40x20), and is left out\n"
           "v/a.xml: line 4: the box reaches outside v/a.png (40x20), and is clipped");
    put("v/a.xml", VOC(OBJECT("x", 50, 1, 60, 9)));
    refuse("v", NULL, CLML_ERROR_MALFORMED, "no object has a usable box: v/a.xml: line 2");
    put("v/a.xml", VOC(SIZE(80, 40) OBJECT("x", 1, 1, 9, 9)));
    refuse("v", NULL, CLML_ERROR_MALFORMED, "a picture of 80x40, but v/a.png is 40x20");
    put("v/a.png", "P5 40 20 255 short");
    refuse("v", NULL, CLML_ERROR_MALFORMED, "v/a.xml: v/a.png: ");
    put("v/b.xml", VOC("<filename>b.png</filename>"));
    refuse("v", NULL, CLML_ERROR_IO, "v/b.xml: its picture b.png is missing");
}

Test(annotations, yolo_has_scores_polygons_and_pictures_without_objects)
{
    put_picture("y/images/train/a.jpg");
    put_picture("y/images/val/a.jpg");
    put_picture("y/images/val/b.v2.png");
    put("y/README.txt", "3 classes, \xE9");
    put("y/labels/train/a.txt", "1 0.5 0.5 0.25 0.5 0.97\r\n\r\n0 .1 .1 .1 .1\r\n");
    put("y/labels/val/a.txt", "1.0 0.1 0.5 0.3 0.1 0.2 0.9");
    const char *const all = "a.jpg: 15 5 10 10;a.jpg: 4 2 8 16;b.v2.png:;";
    expect("y", "1", all);
    const char *const lists[] = {
        "nc: 2\nnames: ['a, b', \"red car\"]\n",
        "names: [a,\n  red car, # last\n]",
        "names: {0: a, 1: red car}",
        "# x\nnames: # y\n  0: a\n  1: red car # z\npath: .\n",
        "names:\r\n- a\r\n- 'red car'\r\nnc: 2\r\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        put("y/data.yaml", lists[i]);
        expect("y/data.yaml", "red car", all);
    }
    expect("y/images/train", "red car", "a.jpg: 15 5 10 10;");
    put("y/labels/train/a.txt", "\n2 .5 .5 .5 .5");
    refuse("y", "a", CLML_ERROR_MALFORMED, "a.txt: line 2: class 2 is unknown: y/data.yaml");
    put("y/labels/train/a.txt", "0 20 10 8 8");
    refuse("y", "a", CLML_ERROR_MALFORMED, "YOLO has shares");
    put("y/labels/train/a.txt", "");
    put("y/labels/val/c.txt", "0 .5 .5 .5 .5");
    refuse("y", "a", CLML_ERROR_IO, "y/labels/val/c.txt: its picture is missing");

    put_picture("z/a.jpg");
    put("z/a.txt", "1 .5 .5 1 1");
    put("z/classes.txt", "cat\ndog\n");
    put_picture("z/test/b.jpg");
    expect(
        "z", "dog",
        "a.jpg: 0 0 40 20;\nz/test/b.jpg: a picture that is not annotated is left out (1 in all)");
}

#define COCO(box)                                                                                \
    "{\"info\":{\"x\":NaN},\"annotations\":[" box ",\n{\"image_id\":90,\"category_id\":7,"       \
    "\"iscrowd\":1,\"bbox\":[0,0,9,9]}],\"categories\":[{\"id\":0,\"name\":\"all\"},{\"id\":7,"  \
    "\"name\":\"cat\"}],\"images\":[{\"id\":5,\"file_name\":\"a.jpg\"},{\"id\":90,\"width\":40," \
    "\"height\":20,\"file_name\":\"sub\\\\b.jpg\"}]}"

Test(annotations, coco_has_sparse_ids_fractions_and_crowds)
{
    const char *const path = "c/annotations/instances_val2017.json";
    put_picture("c/val2017/a.jpg");
    put(path, COCO("{\"image_id\":\"90\",\"category_id\":7,\"bbox\":[1.5,2,\"3.25\",4]}"));
    refuse(path, NULL, CLML_ERROR_IO, "val2017.json: the picture sub\\b.jpg is missing");
    put_picture("c/val2017/sub/b.jpg");
    expect(path, NULL, "a.jpg:;b.jpg: 1.5 2 3.25 4, 0 0 9 9?;");
    refuse("c", NULL, CLML_ERROR_MALFORMED, "has c/annotations/instances_val2017.json");
    put(path, COCO("{\"image_id\":5,\"category_id\":1,\"bbox\":[1,2,3,4]}"));
    refuse(path, NULL, CLML_ERROR_MALFORMED, "annotation 1 has the unknown category_id 1");
    put(path, "{\"shapes\":[]}");
    refuse(path, NULL, CLML_ERROR_MALFORMED, "not COCO");
    put(path, "\n");
    refuse(path, NULL, CLML_ERROR_MALFORMED, "the file is empty");
}

#define DLIB(file, boxes)                                                               \
    "<?xml version='1.0' encoding='ISO-8859-1'?>\n<?xml-stylesheet type='text/xsl'?>\n" \
    "<dataset><name>imglab</name><images><image file='" file "'>" boxes                 \
    "</image></images></dataset>"

Test(annotations, dlib_has_labels_parts_and_ignored_boxes)
{
    put_picture("d/\xC3\xA9.jpg");
    put("d/set.xml",
        DLIB("/home/them/\xC3\xA9.jpg",
             "<box top='2' left='1' width='3' height='4'><label>a</label><part name='0' x='1' "
             "y='2'/></box><box top='0' left='-5' width='10' height='6' ignore='1'/>"));
    expect("d/set.xml", NULL, "\xC3\xA9.jpg: 1 2 3 4, 0 0 5 6?;");
    put("d/set.xml", DLIB("\xE9.jpg", "<box top='2' left='1' width='3' height='4'/>"));
    expect("d/set.xml", NULL, "\xC3\xA9.jpg: 1 2 3 4;");
    refuse("d/set.xml", "a", CLML_ERROR_ARGUMENT, "these annotations name no classes");
}

Test(annotations, boxes_on_the_stored_pixels_turn_with_the_picture)
{
    static const uint8_t pixels[WIDTH * HEIGHT];
    static const char TURNED_RIGHT[] =
        "\xFF\xE1\0\x22"
        "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\6\0\0\0\0\0";
    clml_encode_options options = CLML_ENCODE_OPTIONS_INIT;
    options.codec = CLML_CODEC_JPEG;
    clml_bytes *jpeg = NULL;
    ASSERT_OK(clml_image_encode(&(clml_image){pixels, WIDTH, HEIGHT, 0, CLML_PIXEL_GRAY8}, &options,
                                &jpeg, &test_error));
    g_autoptr(GString) file = g_string_new_len((const char *)jpeg->data, (gssize)jpeg->size);
    clml_bytes_free(jpeg);
    g_string_insert_len(file, 2, TURNED_RIGHT, sizeof TURNED_RIGHT);
    test_temp_file("v/a.jpg", file->str, file->len);
    put("v/a.xml", VOC(SIZE(20, 40) OBJECT("x", 2, 3, 4, 6)));
    expect("v", NULL, "a.jpg: 1 2 3 4;");
    put("v/a.xml", VOC(SIZE(40, 20) OBJECT("x", 2, 3, 4, 6)));
    expect("v", NULL, "a.jpg: 14 1 4 3;");
    put("set.xml", DLIB("v/a.jpg", "<box top='2' left='1' width='3' height='4'/>"));
    expect("set.xml", NULL, "a.jpg: 14 1 4 3;");
}

Test(annotations, info_files_and_background_lists_take_any_path)
{
    put_picture("i/my 1 a.png");
    put_picture("i/pos/b.png");
    put("i/info.txt", test_format("my 1 a.png 1 1 2 3 4\r\n\r\npos\\b.png\t0\r\n%s 1 0 0 5 5\r\n"
                                  "my 1 a.png 1 5 6 7 8",
                                  test_temp_path("i/pos/b.png")));
    expect("i/info.txt", NULL, "my 1 a.png: 1 2 3 4, 5 6 7 8;b.png: 0 0 5 5;");
    refuse("i", NULL, CLML_ERROR_MALFORMED, "has i/info.txt");
    put("i/info.txt", "pos/b.png 2 1 1 1 0");
    refuse("i/info.txt", NULL, CLML_ERROR_MALFORMED, "i/info.txt: line 1: not a line of");

    clml_annotations *set = NULL;
    put("i/bg.txt", "# list\npos/b.png\n\ni/my 1 a.png\n");
    ASSERT_OK(clml_annotations_load_backgrounds("i/bg.txt", &set, &test_error));
    cr_expect_str_eq(describe(set), "b.png:;my 1 a.png:;");
    put("i/bg.txt", "gone.png\n");
    ASSERT_FAILS(clml_annotations_load_backgrounds("i/bg.txt", &set, &test_error), CLML_ERROR_IO,
                 "i/bg.txt: the picture gone.png is missing");
}

Test(annotations, crops_and_vec_samples_are_whole_objects)
{
    put_picture("crops/a.png");
    put_picture("crops/b.png");
    put("crops/LICENSE.txt", "Free");
    expect("crops", NULL, "a.png: 0 0 40 20;b.png: 0 0 40 20;");

    static const char VEC[] = "\xE8\3\0\0\2\0\0\0\0\0\0\0\0\1\0\2\0\0\3\0\xFF";
    test_temp_file("a.vec", VEC, sizeof VEC);
    refuse("a.vec", NULL, CLML_ERROR_ARGUMENT, "give them with --size; each has 2 pixels");
    clml_annotations_options options = CLML_ANNOTATIONS_OPTIONS_INIT;
    options.width = options.height = 2;
    clml_annotations *set = NULL;
    ASSERT_FAILS(clml_annotations_load("a.vec", &options, &set, &test_error), CLML_ERROR_ARGUMENT,
                 "not the size 2x2");
    options.height = 1;
    ASSERT_OK(clml_annotations_load("a.vec", &options, &set, &test_error));
    clml_picture *sample = NULL;
    ASSERT_OK(clml_annotations_read_picture(set, 1, &sample, &test_error));
    cr_expect_arr_eq(sample->pixels, "\3\xFF", 2);
    clml_picture_free(sample);
    cr_expect_str_eq(describe(set), "a.vec, sample 1: 0 0 2 1;a.vec, sample 2: 0 0 2 1;");
}

Test(annotations, the_score_allows_for_the_windows_shape_and_for_ignored_boxes)
{
    const clml_annotated_box boxes[] = {{10, 0, 10, 30, false},
                                        {100, 0, 20, 20, false},
                                        {200, 0, 90, 90, true},
                                        {0, 200, 20, 20, false}};
    const clml_face found[] = {
        {0, 0, 30, 30, 0, 0},    /* The narrow object, grown. */
        {101, 0, 20, 20, 0, 0},  /* The second object, */
        {102, 1, 20, 20, 0, 0},  /* and again. */
        {210, 10, 20, 20, 0, 0}, /* Inside a crowd. */
        {0, 200, 30, 30, 0, 0},  /* An overlap of 0.44. */
    };
    clml_cascade_score score = {0};
    score_picture(&(clml_cascade_info){.window_width = 24, .window_height = 24},
                  &(clml_annotated_picture){"", 300, 300, G_N_ELEMENTS(boxes), boxes},
                  &(clml_faces){G_N_ELEMENTS(found), found, NULL}, &score);
    cr_expect(score.objects == 3 && score.found == 2 && score.false_boxes == 2, "%zu %zu %zu",
              score.objects, score.found, score.false_boxes);
}
