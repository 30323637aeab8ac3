/* Reading annotations, and training a cascade on them. */
#include <glib/gstdio.h>
#include <string.h>

#include "faults/jobs.h"

enum {
    SCENES = 10, /* One of them is held out. */
    SIDE = 24,
    BOX = 8,
    WINDOW = 6,
    STAGES = 2,
};

/* A path in the folder, and the file's text. */
static const char *const FILES[][2] = {
    {"voc/0.xml", "<annotation><object><name>a</name><bndbox><xmin>2</xmin><ymin>2</ymin>"
                  "<xmax>99</xmax><ymax>9</ymax></bndbox></object></annotation>"},
    {"yolo/0.txt", "1 0.5 0.5 0.25 0.25\n"},
    {"yolo/data.yaml", "names: [a, b]\n"},
    {"coco.json", "{\"images\": [{\"id\": 1, \"file_name\": \"0.pgm\"}], \"annotations\": "
                  "[{\"image_id\": 1, \"category_id\": 1, \"bbox\": [1, 2, 8, 8]}]}"},
    {"dlib.xml", "<dataset><images><image file='0.pgm'><box left='1' top='2' width='8' "
                 "height='8'/></image></images></dataset>"},
    {"backgrounds.txt", "crops/0.pgm\n"},
};

static void write_file(const char *folder, const char *name, const void *data, size_t size)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    if (g_mkdir_with_parents(parent, 0700) != 0 ||
        !g_file_set_contents_full(path, data, (gssize)size, 0, 0600, NULL)) {
        die("cannot write %s", path);
    }
}

/* Noise, with a brighter square at `corner` along both axes. */
static void write_scene(const char *folder, const char *name, int corner)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(corner);
    g_autoptr(GString) file = g_string_new(NULL);
    g_string_printf(file, "P5 %d %d 255\n", SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const bool is_inside =
            MIN(i % SIDE, i / SIDE) >= corner && MAX(i % SIDE, i / SIDE) < corner + BOX;
        g_string_append_c(file, (char)(g_rand_int_range(random, 0, 150) + 100 * is_inside));
    }
    write_file(folder, name, file->str, file->len);
}

char *annotated_folder_make(void)
{
    char *folder = g_dir_make_tmp("clml-annotated-XXXXXX", NULL);
    if (!folder) {
        die("cannot make a temporary folder");
    }
    g_autoptr(GString) info = g_string_new(NULL);
    for (int i = 0; i < SCENES; i++) {
        g_autofree char *name = g_strdup_printf("%d.pgm", i);
        write_scene(folder, name, i / 2 * 4);
        g_string_append_printf(info, "%s 1 %d %d %d %d\n", name, i / 2 * 4, i / 2 * 4, BOX, BOX);
    }
    write_file(folder, "scenes.info", info->str, info->len);
    write_scene(folder, "voc/0.pgm", 1);
    write_scene(folder, "yolo/0.pgm", 1);
    write_scene(folder, "crops/0.pgm", SIDE);
    static const uint8_t VEC[12 + 1 + 2 * WINDOW * WINDOW] = {1, [4] = WINDOW * WINDOW};
    write_file(folder, "one.vec", VEC, sizeof VEC);
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        write_file(folder, FILES[i][0], FILES[i][1], strlen(FILES[i][1]));
    }
    return folder;
}

/* NOLINTNEXTLINE(misc-no-recursion): the folder is two levels deep. */
void annotated_folder_remove(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        annotated_folder_remove(path);
    }
    (void)g_remove(folder);
}

/* NULL after a failure. */
static clml_annotations *load(attempt *run, const char *name)
{
    g_autofree char *path = g_build_filename(run->given->annotated_folder, name, NULL);
    clml_annotations_options options = CLML_ANNOTATIONS_OPTIONS_INIT;
    options.width = options.height = WINDOW;
    clml_annotations *set;
    (void)STEP(run, g_str_has_prefix(name, "backgrounds")
                        ? clml_annotations_load_backgrounds(path, &set, &run->error)
                        : clml_annotations_load(path, &options, &set, &run->error));
    return set;
}

void annotation_files(attempt *run)
{
    static const char *const NAMES[] = {"voc",         "yolo",    "coco.json", "dlib.xml",
                                        "scenes.info", "one.vec", "crops",     "backgrounds.txt"};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        clml_annotations *set = load(run, NAMES[i]);
        clml_picture *picture;
        if (set && STEP(run, clml_annotations_read_picture(set, 0, &picture, &run->error))) {
            const clml_annotations_info *info = clml_annotations_get_info(set);
            const clml_annotated_picture *first = clml_annotations_get_picture(set, 0);
            const size_t counts[] = {info->format, info->picture_count, info->object_count,
                                     info->warnings.count};
            attempt_digest(run, counts, sizeof counts);
            attempt_digest(run, first->boxes, first->box_count * 4 * sizeof(float));
            attempt_digest(run, picture->pixels, first->width);
            clml_picture_free(picture);
        }
        clml_annotations_destroy(set);
    }
}

/* A call that fails may have added its stage. */
static clml_status run_stages(clml_cascade_trainer *trainer, uint32_t stages, clml_error *error)
{
    const clml_cascade_trainer_info *info = clml_cascade_trainer_get_info(trainer);
    clml_status status = CLML_OK;
    while (status == CLML_OK && !info->end_reason && info->stage_count < stages) {
        status = clml_cascade_trainer_run_stage(trainer, NULL, NULL, error);
    }
    return status;
}

/* Destroys the trainer. NULL after a failure. */
static clml_cascade *finish(attempt *run, clml_cascade_trainer *trainer, uint32_t stages)
{
    clml_cascade *cascade = NULL;
    (void)(STEP(run, run_stages(trainer, stages, &run->error)) &&
           STEP(run, clml_cascade_trainer_get_cascade(trainer, &cascade, &run->error)));
    clml_cascade_trainer_destroy(trainer);
    return cascade;
}

/* The first trainer tries both kinds of features, and the second resumes after its stage. */
void train_cascade(attempt *run)
{
    clml_annotations *objects = load(run, "scenes.info");
    clml_cascade_train_options options = CLML_CASCADE_TRAIN_OPTIONS_INIT;
    options.width = options.height = WINDOW;
    clml_cascade_trainer *trainer;
    clml_cascade *first = NULL;
    clml_cascade *second = NULL;
    clml_cascade_score score;
    clml_bytes *xml;
    if (objects && STEP(run, clml_cascade_trainer_create(run->context, objects, NULL, &options,
                                                         &trainer, &run->error))) {
        first = finish(run, trainer, 1);
    }
    if (first && STEP(run, clml_cascade_trainer_resume(run->context, objects, NULL, first, NULL,
                                                       &trainer, &run->error))) {
        second = finish(run, trainer, STAGES);
    }
    if (second &&
        STEP(run,
             clml_cascade_evaluate(run->context, second, objects, NULL, &score, &run->error)) &&
        STEP(run, clml_cascade_encode(second, &xml, &run->error))) {
        attempt_digest(run, &score, sizeof score);
        attempt_take(run, xml);
    }
    clml_cascade_destroy(second);
    clml_cascade_destroy(first);
    clml_annotations_destroy(objects);
}
