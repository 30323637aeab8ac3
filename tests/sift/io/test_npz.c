#include <string.h>
#include <zip.h>

#include "support/support.h"
#include "tensor/io/npy.h"

TestSuite(feature_npz, .timeout = 120);

static const clml_keypoint KEYPOINT = {1.2345678F, 2.1F, 3.3F, 359.9999F, 1e-7F, -1, 2};
static const uint8_t DESCRIPTOR[CLML_SIFT_DESCRIPTOR_BYTES] = {1, 2, [127] = 255};
static const clml_features ONE = {1, &KEYPOINT, DESCRIPTOR, 64, 48, CLML_SIFT_DOUBLING_PRECISE};

static void expect_one(clml_features *got)
{
    const clml_keypoint *point = got->keypoints;
    cr_assert(got->count == 1 && got->image_width == 64 && got->image_height == 48);
    cr_assert_eq(got->doubling, CLML_SIFT_DOUBLING_PRECISE);
    cr_assert(point->x == KEYPOINT.x && point->y == KEYPOINT.y && point->size == KEYPOINT.size);
    cr_assert(point->angle == KEYPOINT.angle && point->response == KEYPOINT.response);
    cr_assert(point->octave == -1 && point->layer == 2);
    cr_assert_eq(memcmp(got->descriptors, DESCRIPTOR, sizeof DESCRIPTOR), 0);
    clml_features_free(got);
}

Test(feature_npz, keeps_every_bit_and_refuses_every_cut)
{
    const char *path = test_temp_path("a.npz");
    ASSERT_OK(clml_features_save(&ONE, path, NULL, &test_error));
    clml_features *got = NULL;
    ASSERT_OK(clml_features_load(path, NULL, &got, &test_error));
    expect_one(got);

    g_autofree char *data = NULL;
    gsize size = 0;
    cr_assert(g_file_get_contents(path, &data, &size, NULL));
    for (size_t kept = 1; kept < size; kept++) {
        cr_assert_eq(clml_features_decode(data, kept, NULL, &got, NULL), CLML_ERROR_MALFORMED);
    }
    data[100] ^= 1; /* Within the first array. */
    ASSERT_FAILS(clml_features_decode(data, size, NULL, &got, &test_error), CLML_ERROR_MALFORMED,
                 "keypoints.npy: CRC error");
}

/* An array whose items are the bytes FF FE 00 02 00 03 00 04. The caller frees it. */
static GString *npy_file(const char *type, const char *is_by_column, const char *shape)
{
    const char *header = test_format("{'descr': '%s', 'fortran_order': %s, 'shape': %s}\n", type,
                                     is_by_column, shape);
    GString *file = g_string_new(NULL);
    g_string_append_len(file, "\x93NUMPY\1\0", 8);
    g_string_append_c(g_string_append_c(file, (char)strlen(header)), '\0');
    return g_string_append_len(g_string_append(file, header), "\xFF\xFE\0\2\0\3\0\4", 8);
}

Test(feature_npz, reads_any_byte_order_and_layout)
{
    static const struct {
        const char *type;
        const char *is_by_column;
        double first_row[2];
    } cases[] = {
        {">i2", "False", {-2, 2}},
        {">i2", "True", {-2, 3}},
        {"<u2", "False", {0xFEFF, 0x200}},
        {"|u1", "False", {255, 254}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) file = npy_file(cases[i].type, cases[i].is_by_column, "(2, 2)");
        npy_array got;
        ASSERT_OK(npy_parse((const uint8_t *)file->str, file->len, &got, &test_error));
        cr_assert_eq(npy_get(&got, 0, 0), cases[i].first_row[0]);
        cr_assert_eq(npy_get(&got, 0, 1), cases[i].first_row[1]);
    }
}

static void add_array(zip_t *archive, const char *name, GString *header, const void *items,
                      size_t bytes)
{
    g_string_append_len(g_string_truncate(header, header->len - 8), items, (gssize)bytes);
    const size_t size = header->len;
    zip_source_t *source = zip_source_buffer(archive, g_string_free(header, FALSE), size, 1);
    cr_assert_geq(zip_file_add(archive, name, source, 0), 0);
}

/* Bytes by rows are copied, and any other descriptors are converted and checked. */
Test(feature_npz, descriptors_of_any_type_and_layout_are_read_alike)
{
    enum {
        ITEMS = 2 * CLML_SIFT_DESCRIPTOR_BYTES
    };
    static const float zeros[4];
    uint8_t by_row[ITEMS];
    uint8_t by_column[ITEMS];
    uint8_t wide[ITEMS][2] = {0};
    for (size_t i = 0; i < ITEMS; i++) {
        by_row[i] = by_column[i % (ITEMS / 2) * 2 + i / (ITEMS / 2)] = wide[i][0] = i;
    }
    const struct {
        const char *type;
        const char *is_by_column;
        const void *items;
        size_t bytes;
    } cases[] = {
        {"|u1", "False", by_row, ITEMS},
        {"|u1", "True", by_column, ITEMS},
        {"<u2", "False", wide, sizeof wide},
        {"|i1", "False", by_row, ITEMS},
    };
    const char *path = test_temp_path("a.npz");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        zip_t *archive = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
        add_array(archive, "keypoints.npy", npy_file("<f4", "False", "(2, 2)"), zeros, 16);
        add_array(archive, "sizes.npy", npy_file("<f4", "False", "(2,)"), zeros, 8);
        add_array(archive, "descriptors.npy",
                  npy_file(cases[i].type, cases[i].is_by_column, "(2, 128)"), cases[i].items,
                  cases[i].bytes);
        cr_assert_eq(zip_close(archive), 0);
        clml_features *got = NULL;
        if (cases[i].type[1] == 'i') {
            ASSERT_FAILS(clml_features_load(path, NULL, &got, &test_error), CLML_ERROR_MALFORMED,
                         "row 1: descriptors.npy: a value is -128");
        } else {
            ASSERT_OK(clml_features_load(path, NULL, &got, &test_error));
            cr_expect_arr_eq(got->descriptors, by_row, ITEMS);
        }
        clml_features_free(got);
    }
}
