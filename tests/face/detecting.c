#include "face/detecting.h"

#include <string.h>

static int between(int low, int high)
{
    return g_rand_int_range(test_random(), low, high + 1);
}

clml_image face_test_image(uint32_t width, uint32_t height)
{
    static const int CONTRASTS[] = {0, 17, 60, 400};
    uint8_t *pixels = g_malloc((size_t)width * height);
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            const int contrast = CONTRASTS[(x / 19 + y / 23 * 3 + 3) % G_N_ELEMENTS(CONTRASTS)];
            const int value = 128 + between(-contrast, contrast);
            pixels[y * width + x] = CLAMP(value, 0, 255);
        }
    }
    return (clml_image){pixels, width, height, 0, CLML_PIXEL_GRAY8};
}

static void add_haar_feature(GString *xml, face_recipe recipe)
{
    const int columns = (int)recipe.width;
    const int rows = (int)recipe.height;
    const bool tilted = recipe.tilted && between(0, 1);
    const int side = MIN(columns, rows) / 2;
    const int width = between(1, tilted ? side : columns);
    const int height = between(1, tilted ? side : rows);
    const int count = between(2, 3);
    g_string_append(xml, "<_><rects>");
    for (int i = 0; i < count; i++) {
        g_string_append_printf(xml, "<_>%d %d %d %d %s</_>",
                               between(tilted ? height : 0, columns - width),
                               between(0, rows - height - (tilted ? width : 0)), width, height,
                               i > 0        ? "0.7"
                               : count == 2 ? "-0.7"
                                            : "-1.4");
    }
    g_string_append_printf(xml, "</rects><tilted>%d</tilted></_>", tilted);
}

static void add_lbp_feature(GString *xml, face_recipe recipe)
{
    const int width = between(1, (int)recipe.width / 3);
    const int height = between(1, (int)recipe.height / 3);
    g_string_append_printf(xml, "<_><rect>%d %d %d %d</rect></_>",
                           between(0, (int)recipe.width - 3 * width),
                           between(0, (int)recipe.height - 3 * height), width, height);
}

/* Each node but the last has a leaf on a random side and the next node on the other. */
static void add_tree(GString *xml, face_recipe recipe, int first_feature)
{
    const int nodes = (int)recipe.tree_nodes;
    g_string_append(xml, "<_><internalNodes>");
    for (int i = 0; i < nodes; i++) {
        const int children[] = {-i, i + 1 < nodes ? i + 1 : -nodes};
        const int side = between(0, 1);
        g_string_append_printf(xml, " %d %d %d", children[side], children[!side],
                               first_feature + i);
        for (int word = 0; recipe.lbp && word < 8; word++) {
            g_string_append_printf(xml, " %d", (int32_t)g_rand_int(test_random()));
        }
        g_string_append(xml, recipe.lbp ? "" : test_format(" %de-4", between(-100, 100)));
    }
    g_string_append(xml, "</internalNodes><leafValues>");
    for (int i = 0; i <= nodes; i++) {
        g_string_append_printf(xml, " %de-6", between(500000, 1000000) * (i % 2 ? 1 : -1));
    }
    g_string_append(xml, "</leafValues></_>");
}

clml_cascade *face_test_cascade(face_recipe recipe)
{
    g_autoptr(GString) stages = g_string_new("");
    g_autoptr(GString) features = g_string_new("");
    int feature_count = 0;
    for (uint32_t stage = 0; stage < recipe.stages; stage++) {
        const uint32_t trees = 3 + 4 * stage;
        g_string_append_printf(stages,
                               "<_><stageThreshold>-%ue-1</stageThreshold><weakClassifiers>",
                               recipe.tree_nodes > 1 ? 2 * trees : 1);
        for (uint32_t tree = 0; tree < trees; tree++) {
            add_tree(stages, recipe, feature_count);
            for (uint32_t i = 0; i < recipe.tree_nodes; i++, feature_count++) {
                (recipe.lbp ? add_lbp_feature : add_haar_feature)(features, recipe);
            }
        }
        g_string_append(stages, "</weakClassifiers></_>");
    }
    return face_test_cascade_of(recipe, stages->str, features->str);
}

clml_cascade *face_test_cascade_of(face_recipe recipe, const char *stages, const char *features)
{
    const char *xml = test_format(
        "<opencv_storage><cascade><stageType>BOOST</stageType><featureType>%s</featureType>"
        "<width>%u</width><height>%u</height><featureParams><maxCatCount>%d</maxCatCount>"
        "</featureParams><stages>%s</stages><features>%s</features></cascade></opencv_storage>",
        recipe.lbp ? "LBP" : "HAAR", recipe.width, recipe.height, recipe.lbp ? 256 : 0, stages,
        features);
    clml_cascade *cascade;
    ASSERT_OK(clml_cascade_decode(xml, strlen(xml), &cascade, &test_error));
    return cascade;
}

clml_face_options face_test_raw_options(double scale_factor)
{
    clml_face_options options = CLML_FACE_OPTIONS_INIT;
    options.scale_factor = scale_factor;
    options.min_neighbors = 0;
    return options;
}

clml_faces *face_test_detect(clml_context *context, const clml_cascade *cascade,
                             const clml_image *image, const clml_face_options *options)
{
    clml_face_detector *detector;
    clml_faces *faces;
    ASSERT_OK(clml_face_detector_create(context, cascade, &detector, &test_error));
    ASSERT_OK(clml_face_detect(detector, image, options, &faces, &test_error));
    clml_face_detector_destroy(detector);
    return faces;
}

static const char *describe(const clml_faces *faces, size_t i)
{
    if (i >= faces->count) {
        return "none";
    }
    const clml_face *f = &faces->faces[i];
    return test_format("%u,%u %ux%u n=%u score=%.9g", f->x, f->y, f->width, f->height, f->neighbors,
                       f->score);
}

static bool is_same(const clml_face *a, const clml_face *b)
{
    return a->x == b->x && a->y == b->y && a->width == b->width && a->height == b->height &&
           a->neighbors == b->neighbors && a->score == b->score;
}

void face_assert_equal(const clml_faces *got, const clml_faces *expected, const char *what)
{
    size_t i = 0;
    while (i < got->count && i < expected->count && is_same(&got->faces[i], &expected->faces[i])) {
        i++;
    }
    cr_assert(i == got->count && i == expected->count,
              "%s: box %zu of %zu is %s, but of %zu expected it is %s", what, i, got->count,
              describe(got, i), expected->count, describe(expected, i));
}

size_t face_assert_agreement(clml_context *context, const clml_cascade *cascade,
                             const clml_image *image, const clml_face_options *options,
                             const char *what)
{
    clml_context *reference = test_context("ref", NULL);
    clml_faces *expected = face_test_detect(reference, cascade, image, options);
    clml_faces *got = face_test_detect(context, cascade, image, options);
    face_assert_equal(got, expected, what);
    const size_t count = got->count;
    clml_faces_free(got);
    clml_faces_free(expected);
    clml_context_destroy(reference);
    return count;
}
