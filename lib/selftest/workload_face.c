#include <string.h>

#include "selftest/mosaic.h"
#include "selftest/workload_kinds.h"

typedef struct scene {
    clml_image *image;
    clml_cascade *cascade;
    clml_face_options options;
} scene;

typedef struct finder {
    const scene *input;
    clml_face_detector *detector;
} finder;

static clml_status make_cascade(face_recipe recipe, clml_cascade **out, clml_error *error)
{
    if (recipe.stages == 0) {
        return clml_cascade_load_default(out, error);
    }
    g_autoptr(GRand) random = workload_random();
    g_autofree char *xml = random_cascade_xml(recipe, random);
    return clml_cascade_decode(xml, strlen(xml), out, error);
}

static void discard_scene(void *input)
{
    scene *s = input;
    clml_cascade_destroy(s->cascade);
    g_free(s->image);
    g_free(s);
}

static void *make_scene(const void *settings, size_t pixels, clml_error *error)
{
    const face_settings *wanted = settings;
    scene *s = g_new(scene, 1);
    *s = (scene){mosaic_make(pixels, error), NULL, CLML_FACE_OPTIONS_INIT};
    s->options.scale_factor = wanted->scale_factor;
    s->options.min_neighbors = wanted->min_neighbors;
    if (!s->image || make_cascade(wanted->cascade, &s->cascade, error) != CLML_OK) {
        g_clear_pointer(&s, discard_scene);
    }
    return s;
}

static void *open_finder(const void *input, clml_context *context, clml_error *error)
{
    g_autofree finder *f = g_new(finder, 1);
    f->input = input;
    const clml_status status =
        clml_face_detector_create(context, f->input->cascade, &f->detector, error);
    return status == CLML_OK ? g_steal_pointer(&f) : NULL;
}

static bool find_faces(void *handle, GByteArray *answer, clml_error *error)
{
    const finder *f = handle;
    clml_faces *found;
    if (clml_face_detect(f->detector, f->input->image, &f->input->options, &found, error) !=
        CLML_OK) {
        return false;
    }
    if (answer) {
        g_byte_array_append(answer, (const guint8 *)found->faces, found->count * sizeof(clml_face));
    }
    clml_faces_free(found);
    return true;
}

static void close_finder(void *handle)
{
    clml_face_detector_destroy(((finder *)handle)->detector);
    g_free(handle);
}

static char *describe_box(const void *item)
{
    const clml_face *box = item;
    return g_strdup_printf("%ux%u at (%u, %u) with %u neighbours and score %.9g", box->width,
                           box->height, box->x, box->y, box->neighbors, box->score);
}

static bool compare_boxes(const GByteArray *got, const GByteArray *expected, clml_error *error)
{
    return workload_compare_exactly(got, expected, sizeof(clml_face), "box", describe_box, error);
}

const workload_steps FACE_STEPS = {make_scene, discard_scene, open_finder,
                                   find_faces, close_finder,  compare_boxes};
