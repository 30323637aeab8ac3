/* From photos to matches and homographies, against OpenCV's results and the published maps. */
#include <stdlib.h>
#include <string.h>

#include "match/matching.h"

TestSuite(slow_match, .timeout = 1800);

/* The columns of expected.tsv. */
enum {
    KIND,
    IMAGE_A,
    IMAGE_B,
    CORRECT = 8,
    CORNER_ERROR = 10,
    COLUMNS,
};

typedef struct album {
    test_matcher rig;
    clml_sift *sift;
    GHashTable *features; /* By file name. */
    GPtrArray *rows;      /* Each is the columns of a line. */
} album;

/* The sample has two scenes, and two pairs of each. */
static bool is_chosen(const char *name)
{
    return !g_getenv("CLML_TEST_SAMPLE") ||
           g_regex_match_simple("^(bikes|leuven/img[146])", name, 0, 0);
}

static album album_open(const char *device, const char *kind)
{
    g_autofree char *table = NULL;
    cr_assert(g_file_get_contents(test_data_path("sift/expected.tsv"), &table, NULL, NULL));
    album photos = {
        .rig = test_matcher_open(device, NULL),
        .features = g_hash_table_new_full(g_str_hash, g_str_equal, NULL,
                                          (GDestroyNotify)clml_features_free),
        .rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev),
    };
    ASSERT_OK(clml_sift_create(photos.rig.context, NULL, &photos.sift, &test_error));
    g_auto(GStrv) lines = g_strsplit(table, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) row = g_strsplit(*line, "\t", -1);
        if (g_strv_length(row) == COLUMNS && g_str_equal(row[KIND], kind) &&
            is_chosen(row[g_str_equal(kind, "pair") ? IMAGE_B : IMAGE_A])) {
            g_ptr_array_add(photos.rows, g_steal_pointer(&row));
        }
    }
    cr_assert_geq(photos.rows->len, 4);
    return photos;
}

static void album_close(album photos)
{
    g_hash_table_unref(photos.features);
    g_ptr_array_unref(photos.rows);
    clml_sift_destroy(photos.sift);
    test_matcher_close(photos.rig);
}

static const clml_features *features_of(album photos, char *name)
{
    clml_features *features = g_hash_table_lookup(photos.features, name);
    if (!features) {
        clml_picture *picture;
        ASSERT_OK(clml_picture_load(test_data_path(test_format("sift/%s", name)), NULL, &picture,
                                    &test_error));
        ASSERT_OK(clml_sift_extract(photos.sift, &picture->image, NULL, &features, &test_error));
        clml_picture_free(picture);
        g_hash_table_insert(photos.features, name, features);
    }
    return features;
}

static clml_homography *relate(album photos, char *name_a, char *name_b, clml_point_pair **pairs)
{
    const clml_features *a = features_of(photos, name_a);
    const clml_features *b = features_of(photos, name_b);
    clml_matches *found =
        test_match(photos.rig, a->descriptors, a->count, b->descriptors, b->count, NULL);
    *pairs = g_new(clml_point_pair, found->count);
    for (size_t i = 0; i < found->count; i++) {
        const clml_keypoint p = a->keypoints[found->matches[i].a];
        const clml_keypoint q = b->keypoints[found->matches[i].b];
        (*pairs)[i] = (clml_point_pair){p.x, p.y, q.x, q.y};
    }
    clml_homography *homography;
    ASSERT_OK(clml_homography_find(*pairs, found->count, NULL, &homography, &test_error));
    clml_matches_free(found);
    return homography;
}

/* The map from SCENE/img1.png to SCENE/imgN.png is in SCENE/H1toN.txt. */
static void read_published_map(const char *name_b, double matrix[9])
{
    const char *image = strstr(name_b, "img");
    const char *path = test_format("sift/%.*sH1to%c.txt", (int)(image - name_b), name_b, image[3]);
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(test_data_path(path), &text, NULL, NULL));
    char *next = text;
    for (size_t i = 0; i < 9; i++) {
        matrix[i] = g_ascii_strtod(next, &next);
    }
}

static void check_pair(album photos, char **row)
{
    double published[9];
    read_published_map(row[IMAGE_B], published);
    g_autofree clml_point_pair *pairs = NULL;
    clml_homography *homography = relate(photos, row[IMAGE_A], row[IMAGE_B], &pairs);
    long correct = 0;
    for (size_t i = 0; i < homography->pair_count; i++) {
        correct += test_transfer_error(published, pairs[i]) <= 3;
    }
    const long expected = strtol(row[CORRECT], NULL, 10);
    cr_expect_leq(labs(correct - expected), MAX(expected / 50, 3),
                  "%s: %ld correct matches, and OpenCV has %ld", row[IMAGE_B], correct, expected);

    cr_expect_eq(homography->outcome, CLML_HOMOGRAPHY_FOUND, "%s", row[IMAGE_B]);
    const clml_features *a = features_of(photos, row[IMAGE_A]);
    double error = 0;
    for (int i = 0; i < 4; i++) {
        const clml_point_pair corner =
            test_transfer(published, i & 1 ? a->image_width : 0, i & 2 ? a->image_height : 0);
        error += test_transfer_error((const double *)homography->matrix, corner) / 4;
    }
    /* The published maps are estimates too, and OpenCV's figure depends on its samples. */
    cr_expect_leq(error, g_ascii_strtod(row[CORNER_ERROR], NULL) + 1,
                  "%s: the corners are %.2f px off", row[IMAGE_B], error);
    clml_homography_free(homography);
}

static void check_pairs(const char *device)
{
    const album photos = album_open(device, "pair");
    for (size_t i = 0; i < photos.rows->len; i++) {
        check_pair(photos, photos.rows->pdata[i]);
    }
    album_close(photos);
}

Test(slow_match, the_reference_gives_opencvs_matches_and_the_published_maps)
{
    check_pairs("ref");
}

Test(slow_match, the_device_gives_opencvs_matches_and_the_published_maps)
{
    check_pairs(test_device());
}

Test(slow_match, photos_of_different_scenes_give_no_homography)
{
    const album photos = album_open(test_device(), "image");
    for (size_t i = 0; i < photos.rows->len; i++) {
        for (size_t j = 0; j < photos.rows->len; j++) {
            char *a = ((char **)photos.rows->pdata[i])[IMAGE_A];
            char *b = ((char **)photos.rows->pdata[j])[IMAGE_A];
            if (strncmp(a, b, strcspn(a, "/") + 1) != 0) {
                g_autofree clml_point_pair *pairs = NULL;
                clml_homography *homography = relate(photos, a, b, &pairs);
                cr_expect_neq(homography->outcome, CLML_HOMOGRAPHY_FOUND, "%s and %s", a, b);
                clml_homography_free(homography);
            }
        }
    }
    album_close(photos);
}
