/* Annotations of a small picture: a file on its own, or one file of a VOC or YOLO folder. */
#include <glib/gstdio.h>

#include "fuzz/fuzz.h"

enum {
    AS_FILE,
    AS_VOC,
    AS_YOLO,
    AS_CLASSES,
    PLACE_COUNT,
    CHOOSES_CLASS = 4,
};

static char *put(const char *name, const void *data, size_t size)
{
    char *path = g_build_filename(fuzz_folder(), name, NULL);
    MUST(g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}

static void check(const clml_annotations *set)
{
    size_t objects = 0;
    const clml_annotated_picture *picture = NULL;
    for (size_t i = 0; (picture = clml_annotations_get_picture(set, i)); i++) {
        for (size_t j = 0; j < picture->box_count; j++) {
            const clml_annotated_box box = picture->boxes[j];
            MUST(box.x >= 0 && box.width >= 1 && box.x + box.width <= picture->width + 0.001);
            MUST(box.y >= 0 && box.height >= 1 && box.y + box.height <= picture->height + 0.001);
            objects += !box.is_ignored;
        }
        clml_picture *pixels = NULL;
        MUST_WORK(clml_annotations_read_picture(set, i, &pixels, &fuzz_error));
        clml_picture_free(pixels);
    }
    MUST(objects > 0 && objects == clml_annotations_get_info(set)->object_count);
}

static bool run(fuzz_input input)
{
    static const char PICTURE[] = "P5 4 4 255 0123456789abcdef";
    static const char LABEL[] = "1 .5 .5 .5 .5";
    static const char *const NAMES[PLACE_COUNT] = {"boxes", "a.xml", "a.txt", "data.yaml"};
    const int place = input.choices % PLACE_COUNT;
    g_autofree char *picture = put("a.pgm", PICTURE, sizeof PICTURE - 1);
    g_autofree char *label = put("a.txt", LABEL, sizeof LABEL - 1);
    g_unlink(place == AS_CLASSES ? "" : label);
    g_autofree char *path = put(NAMES[place], input.data, input.size);
    clml_annotations_options options = CLML_ANNOTATIONS_OPTIONS_INIT;
    options.class_name = input.choices & CHOOSES_CLASS ? "b" : NULL;
    options.width = options.height = 2;
    clml_annotations *set = NULL;
    const clml_status status =
        clml_annotations_load(place == AS_FILE ? path : fuzz_folder(), &options, &set, &fuzz_error);
    /* The input may name a picture that is not there. */
    const bool is_accepted = status != CLML_ERROR_IO && fuzz_accepted(status);
    if (is_accepted) {
        check(set);
    }
    clml_annotations_destroy(set);
    g_unlink(path);
    g_unlink(label);
    g_unlink(picture);
    return is_accepted;
}

static void add_seeds(GPtrArray *seeds, G_GNUC_UNUSED const char *source)
{
    SEED(seeds, "a.pgm 2 0 0 2 2 1 1 9 2\n# c\n\"a.pgm\" 0\n", AS_FILE);
    seed_repeat_packed(seeds);
    SEED(seeds, "\2\0\0\0\4\0\0\0\0\0\0\0\0a\0b\0c\0d\0\0e\0f\0g\0h\0", AS_FILE);
    SEED(seeds,
         "{\"images\":[{\"id\":7,\"file_name\":\"C:\\\\a.pgm\",\"width\":4,\"height\":4}],"
         "\"categories\":[{\"id\":3,\"name\":\"b\"}],\"annotations\":[{\"image_id\":\"7\","
         "\"category_id\":3,\"bbox\":[0.5,1,\"2\",2],\"iscrowd\":0}]}",
         AS_FILE | CHOOSES_CLASS);
    SEED(seeds,
         "<?xml version='1.0' encoding='ISO-8859-1'?><dataset><name>\xE9</name><images>"
         "<image file='a.pgm'><box top='1' left='0' width='2' height='3'><label>b</label></box>"
         "<box top='0' left='0' width='1' height='1' ignore='1'/></image></images></dataset>",
         AS_FILE);
    SEED(seeds,
         "<annotation><filename>a.pgm</filename><size><width>4</width><height>4</height></size>"
         "<object><name>b</name><difficult>0</difficult><bndbox><xmin>1</xmin><ymin>2</ymin>"
         "<xmax>3.5</xmax><ymax>4</ymax></bndbox></object></annotation>",
         AS_VOC | CHOOSES_CLASS);
    SEED(seeds, "0 .5 .5 .5 1 .9\n0 0 0 1 0 1e0 .5\n", AS_YOLO);
    SEED(seeds, "nc: 2\nnames: ['a, c', # x\n b]\n", AS_CLASSES | CHOOSES_CLASS);
    SEED(seeds, "names:\n  0: a\n  '1': \"b\" # x\nkpt_shape: [1, 2]", AS_CLASSES | CHOOSES_CLASS);
}

const fuzz_target FUZZ_ANNOTATIONS = {"annotations", run, add_seeds};
