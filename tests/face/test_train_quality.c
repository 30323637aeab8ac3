/* What training with the default settings reaches on real pictures. */
#include <math.h>
#include <string.h>

#include "face/detecting.h"
#include "face/model/cascade.h"

TestSuite(slow_cascade_train, .timeout = 3600);

/* Takes the annotations. */
static clml_cascade *train(clml_context *context, clml_annotations *objects,
                           clml_annotations *backgrounds)
{
    clml_cascade_trainer *trainer;
    ASSERT_OK(
        clml_cascade_trainer_create(context, objects, backgrounds, NULL, &trainer, &test_error));
    const clml_cascade_trainer_info *info = clml_cascade_trainer_get_info(trainer);
    uint32_t least_expected = UINT32_MAX;
    while (!info->end_reason) {
        ASSERT_OK(clml_cascade_trainer_run_stage(trainer, NULL, NULL, &test_error));
        least_expected = MIN(least_expected, info->expected_stages);
    }
    cr_expect_geq(3 * least_expected, 2 * info->stage_count, "it expected %u of %u stages",
                  least_expected, info->stage_count);
    clml_cascade *cascade;
    ASSERT_OK(clml_cascade_trainer_get_cascade(trainer, &cascade, &test_error));
    clml_cascade_trainer_destroy(trainer);
    clml_annotations_destroy(backgrounds);
    clml_annotations_destroy(objects);
    return cascade;
}

/* `fields` has a name, then x and y of both eyes, the nose, and the mouth's corner and centre. */
static bool holds_face(const clml_face *box, char **fields)
{
    double at[10];
    for (size_t i = 0; i < G_N_ELEMENTS(at); i++) {
        at[i] = g_ascii_strtod(fields[i + 1], NULL);
    }
    bool holds = box->width <= 5 * hypot(at[0] - at[2], at[1] - at[3]);
    static const size_t EYES_AND_MOUTH[] = {0, 2, 8};
    for (size_t i = 0; i < G_N_ELEMENTS(EYES_AND_MOUTH); i++) {
        const double *point = at + EYES_AND_MOUTH[i];
        holds &= point[0] >= box->x && point[0] <= box->x + box->width && point[1] >= box->y &&
                 point[1] <= box->y + box->height;
    }
    return holds;
}

static size_t count_found(const char *photo, const clml_faces *boxes, char **lines)
{
    g_autofree bool *is_used = g_new0(bool, boxes->count + 1);
    size_t found = 0;
    for (; *lines; lines++) {
        g_auto(GStrv) fields = g_strsplit(*lines, "\t", -1);
        for (size_t i = 0; g_strcmp0(fields[0], photo) == 0 && i < boxes->count; i++) {
            if (!is_used[i] && holds_face(&boxes->faces[i], fields)) {
                is_used[i] = true;
                found++;
                break;
            }
        }
    }
    return found;
}

Test(slow_cascade_train, finds_93_of_98_faces_with_at_most_8_false_boxes)
{
    static const char *const PHOTOS[] = {
        "addams-family", "audrybt1",    "bttf301",   "churchill-downs",        "class57",     "er",
        "karen-and-rob", "larroquette", "mona-lisa", "rehg-thanksgiving-1994", "waynesworld2"};
    clml_annotations_options reading = CLML_ANNOTATIONS_OPTIONS_INIT;
    reading.width = reading.height = 24;
    clml_annotations *objects;
    clml_annotations *backgrounds;
    ASSERT_OK(clml_annotations_load(test_data_path("train/faces/faces24.vec"), &reading, &objects,
                                    &test_error));
    ASSERT_OK(clml_annotations_load_backgrounds(test_data_path("train/faces/bg.txt"), &backgrounds,
                                                &test_error));
    clml_context *context = test_context(test_device(), NULL);
    g_autoptr(clml_cascade) cascade = train(context, objects, backgrounds);
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(test_data_path("faces/landmarks.tsv"), &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    size_t found = 0;
    size_t box_count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(PHOTOS); i++) {
        const char *name = test_format("%s.png", PHOTOS[i]);
        clml_picture *photo;
        ASSERT_OK(clml_picture_load(test_data_path(test_format("faces/%s", name)), NULL, &photo,
                                    &test_error));
        clml_faces *boxes = face_test_detect(context, cascade, &photo->image, NULL);
        found += count_found(name, boxes, lines);
        box_count += boxes->count;
        clml_faces_free(boxes);
        clml_picture_free(photo);
    }
    cr_expect_geq(found, 93, "%zu found", found);
    cr_expect_leq(box_count - found, 8, "%zu false boxes", box_count - found);
    clml_context_destroy(context);
}

static void copy_cell_file(const char *part, const char *relative)
{
    g_autofree char *bytes = NULL;
    size_t size = 0;
    cr_assert(g_file_get_contents(test_data_path(test_format("train/cells/%s", relative)), &bytes,
                                  &size, NULL));
    test_temp_file(test_format("%s/%s", part, relative), bytes, size);
}

static clml_annotations *load_cells(const char *path)
{
    clml_annotations_options reading = CLML_ANNOTATIONS_OPTIONS_INIT;
    reading.class_name = "WBC";
    clml_annotations *cells;
    ASSERT_OK(clml_annotations_load(path, &reading, &cells, &test_error));
    return cells;
}

Test(slow_cascade_train, finds_unseen_white_blood_cells)
{
    clml_annotations *all = load_cells(test_data_path("train/cells"));
    for (size_t i = 0; i < clml_annotations_get_info(all)->picture_count; i++) {
        g_autofree char *stem = g_path_get_basename(clml_annotations_get_picture(all, i)->name);
        stem[strcspn(stem, ".")] = '\0';
        const char *part = i % 5 == 4 ? "unseen" : "seen";
        copy_cell_file(part, test_format("JPEGImages/%s.jpg", stem));
        copy_cell_file(part, test_format("Annotations/%s.xml", stem));
    }
    clml_annotations_destroy(all);
    clml_context *context = test_context(test_device(), NULL);
    g_autoptr(clml_cascade) cascade = train(context, load_cells(test_temp_path("seen")), NULL);
    clml_annotations *unseen = load_cells(test_temp_path("unseen"));
    clml_cascade_score score;
    ASSERT_OK(clml_cascade_evaluate(context, cascade, unseen, NULL, &score, &test_error));
    cr_expect_geq(10 * score.found, 9 * score.objects, "%zu of %zu", score.found, score.objects);
    cr_expect_leq(5 * score.false_boxes, clml_annotations_get_info(unseen)->picture_count,
                  "%zu false boxes", score.false_boxes);
    clml_annotations_destroy(unseen);
    clml_context_destroy(context);
}
