/* Tensors in files. peers/test_files.py compares the formats with NumPy and OpenCV. */
#include <math.h>
#include <string.h>

#include "core/input.h"
#include "image/fixtures.h"
#include "tensor/tensors.h"

TestSuite(tensor_files, .fini = test_destroy_kept, .timeout = 60);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(clml_tensor_file, clml_tensor_file_free)

static const uint64_t ALL_FORMATS = CLML_TENSOR_FILE_PICTURES | CLML_TENSOR_FILE_TABLES;

static clml_status decode(const void *data, size_t size, uint64_t flags, clml_tensor_file **out)
{
    clml_tensor_file_options options = CLML_TENSOR_FILE_OPTIONS_INIT;
    options.flags = flags;
    return clml_tensor_file_decode(data, size, &options, out, &test_error);
}

/* Its items are the bytes 0 to 7. */
static GString *npy_file(const char *type, const char *order, const char *shape)
{
    const char *header =
        test_format("{'descr': %s, 'fortran_order': %s, 'shape': %s}\n", type, order, shape);
    GString *file = g_string_new_len("\x93NUMPY\1\0", 8);
    g_string_append_c(g_string_append_c(file, (char)strlen(header)), '\0');
    return g_string_append_len(g_string_append(file, header), "\0\1\2\3\4\5\6\7", 8);
}

Test(tensor_files, a_saved_tensor_loads_again)
{
    clml_tensor_engine *engine = test_engine(test_device(), NULL);
    const clml_shape *shapes[] = {&(clml_shape){0}, SHAPE(3, 0), SHAPE(2, 1, 1, 1, 1, 1, 3, 5)};
    const char *path = test_temp_path("a.npy");
    for (clml_dtype dtype = CLML_DTYPE_BOOL; dtype <= CLML_DTYPE_FLOAT32; dtype++) {
        for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
            clml_tensor *saved = test_random_tensor(engine, dtype, shapes[i], 0, 100);
            clml_tensor *loaded;
            ASSERT_OK(clml_tensor_save(saved, path, &test_error));
            ASSERT_OK(clml_tensor_load(engine, path, NULL, &loaded, &test_error));
            test_assert_tensors_close(test_keep(loaded), saved, 0, clml_dtype_name(dtype));
        }
    }
}

Test(tensor_files, big_endian_columns_become_native_rows)
{
    g_autoptr(GString) npy = npy_file("'>u2'", "True", "(2L, 2L)");
    g_autoptr(clml_tensor_file) file = NULL;
    ASSERT_OK(decode(npy->str, npy->len, 0, &file));
    static const uint16_t EXPECTED[] = {0x0001, 0x0405, 0x0203, 0x0607};
    cr_assert(file->bytes == sizeof EXPECTED && !file->has_more && !file->picture);
    cr_assert_arr_eq(file->tensor.data, EXPECTED, sizeof EXPECTED);
}

Test(tensor_files, a_bad_array_is_refused_with_its_cause)
{
    static const struct {
        const char *type, *order, *shape;
        clml_status status;
        const char *text;
    } CASES[] = {
        {"'|O'", "False", "(1,)", CLML_ERROR_UNSUPPORTED, "Python objects"},
        {"'<c8'", "False", "(1,)", CLML_ERROR_UNSUPPORTED, "complex numbers"},
        {"[('a', '<f4')]", "False", "(1,)", CLML_ERROR_UNSUPPORTED, "structured records"},
        {"'<U2'", "False", "(1,)", CLML_ERROR_UNSUPPORTED, "strings"},
        {"'<M8[s]'", "False", "(1,)", CLML_ERROR_UNSUPPORTED, "dates"},
        {"'<f16'", "False", "()", CLML_ERROR_UNSUPPORTED, "long doubles"},
        {"'<i3'", "False", "(1,)", CLML_ERROR_MALFORMED, "descr"},
        {"'<f4'", "0", "(1,)", CLML_ERROR_MALFORMED, "fortran_order"},
        {"'<f4'", "False", "(-1,)", CLML_ERROR_MALFORMED, "shape"},
        {"'<f4'", "False", "(1 2)", CLML_ERROR_MALFORMED, "shape"},
        {"'<f4'", "False", "(3,)", CLML_ERROR_MALFORMED, "takes 12 bytes, but it holds 8"},
        {"'<f4'", "False", "(1000000, 1000000)", CLML_ERROR_MALFORMED, "cut short"},
        {"'<f4'", "False", "(9223372036854775808, 2)", CLML_ERROR_LIMIT, "2^48"},
        {"'<f4'", "False", "(1,1,1,1,1,1,1,1,1)", CLML_ERROR_LIMIT, "8 axes, not 9"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GString) npy = npy_file(CASES[i].type, CASES[i].order, CASES[i].shape);
        clml_tensor_file *file;
        ASSERT_FAILS(decode(npy->str, npy->len, 0, &file), CASES[i].status, CASES[i].text);
        cr_assert_null(file);
    }
    g_autoptr(GString) npy = npy_file("'<f8'", "False", "()");
    clml_tensor_file *file;
    for (size_t size = 0; size < npy->len; size++) {
        ASSERT_FAILS(decode(npy->str, size, 0, &file), CLML_ERROR_MALFORMED, "");
    }
    ASSERT_FAILS(decode("PK\3\4", 4, ALL_FORMATS, &file), CLML_ERROR_UNSUPPORTED, ".npz");
    ASSERT_FAILS(decode("P5 1 1 255\na", 12, 0, &file), CLML_ERROR_MALFORMED,
                 "set CLML_TENSOR_FILE_PICTURES");
}

Test(tensor_files, a_stream_that_promises_too_much_is_refused_by_its_header)
{
    g_autoptr(GString) npy = npy_file("'<f4'", "False", "(1000000, 1000000)");
    FILE *stream = fmemopen(npy->str, npy->len, "rb");
    clml_tensor_file *file;
    ASSERT_FAILS(clml_tensor_file_read("pipe", stream, NULL, &file, &test_error), CLML_ERROR_LIMIT,
                 "pipe: float32 of shape (1000000, 1000000)");
    fclose(stream);
}

Test(tensor_files, tables_are_read_as_people_type_them)
{
    static const char *const TEXTS[] = {
        "0.25 -1 2\n0 0.125 3",
        "# A kernel\n\n  1/4   -1  +2\n  0    1/8   3\n\n",
        "0.25, -1, 2,\r\n0, .125, 3,\r\n",
        "\uFEFF0,25;\u22121;2\n0;0,125;3\n",
        "Weights,,\n,,\n0.25,-1,2\n0,0.125,3\n",
        "[[ 0.25, -1.,\n   2. ],\n [ 0., 0.125, 3. ]]\n",
        "[1/4 -1 2; 0 1/8 3];",
        "1/4 -1 2; 0 1/8 3\n",
        "0.25,-1,2;0,0.125,3",
        "0.25 -1 2 # top\n# Then:\n0 0.125 3\n",
        "array([[0.25, -1, 2],\n       [0, 0.125, 3]], dtype=float32)",
        "k = np.array([[1/4, -1, 2], [0, 1/8, 3]])  # [y, x]\n",
        "0,25 -1 2\n0 0,125 3\n",
        "2.5e-01\t-1.0e+00\t2\n0\t1.25e-01\t3\n",
    };
    static const double EXPECTED[] = {0.25, -1, 2, 0, 0.125, 3};
    for (size_t i = 0; i < G_N_ELEMENTS(TEXTS); i++) {
        g_autoptr(clml_tensor_file) file = NULL;
        ASSERT_OK(decode(TEXTS[i], strlen(TEXTS[i]), ALL_FORMATS, &file));
        cr_assert(shapes_equal(&file->tensor.shape, SHAPE(2, 3)), "%s", TEXTS[i]);
        cr_assert_arr_eq(file->tensor.data, EXPECTED, sizeof EXPECTED, "%s", TEXTS[i]);
    }
}

Test(tensor_files, a_doubtful_table_is_refused)
{
    static const char *const CASES[][2] = {
        {"1 2 1\n2 x 2\n1 2 1\n", "line 2, column 2: 'x'"},
        {"1 2 1\n2 4\n1 2 1\n", "line 2"},
        {"1/16\n1 2 1\n2 4 2\n1 2 1\n", "line 1"},
        {"1,2,1\n2,,2\n", "row 2 has no number in column 2"},
        {"np.array([[1, 2], [3, 4]]) / 10", "factor"},
        {"np.array([[1, 2], [3, 4]] * 2)", "factor"},
        {"0.1 * np.array([[1, 2], [3, 4]])", "not a number"},
        {"1,2\n#N/A,4\n5,6\n", "'#N/A'"},
        {"1 1/0\n1 1\n", "'1/0'"},
        {"1 nan\n1 1\n", "'nan'"},
        {"\n\n", "empty"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        clml_tensor_file *file;
        ASSERT_FAILS(decode(CASES[i][0], strlen(CASES[i][0]), ALL_FORMATS, &file),
                     CLML_ERROR_MALFORMED, CASES[i][1]);
    }
}

Test(tensor_files, a_deep_picture_is_turned_upright_and_may_lose_its_alpha)
{
    static const uint16_t GREY_AND_ALPHA[] = {1000, 1, 2000, 2, 3000, 3, 4000, 4, 5000, 5, 6000, 6};
    static const uint16_t UPRIGHT[] = {4000, 1000, 5000, 2000, 6000, 3000};
    static const char TURN_RIGHT[] = "II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0\6\0\0\0\0\0\0";
    const clml_host_tensor stored = {CLML_DTYPE_UINT16, {3, {2, 3, 2}}, GREY_AND_ALPHA};
    g_autoptr(clml_bytes) png = NULL;
    ASSERT_OK(clml_host_tensor_encode_picture(&stored, NULL, &png, &test_error));
    g_autoptr(GByteArray) bytes = g_byte_array_append(g_byte_array_new(), png->data, png->size);
    fixture_insert_png_chunk(bytes, 33, "eXIf", TURN_RIGHT, sizeof TURN_RIGHT);
    g_autoptr(clml_tensor_file) file = NULL;
    ASSERT_OK(decode(bytes->data, bytes->len, ALL_FORMATS | CLML_TENSOR_FILE_NO_ALPHA, &file));
    cr_assert(shapes_equal(&file->tensor.shape, SHAPE(3, 2)));
    cr_assert(file->picture->orientation == 6 && file->picture->is_deep);
    cr_assert_arr_eq(file->tensor.data, UPRIGHT, sizeof UPRIGHT);

    clml_encode_options jpeg = CLML_ENCODE_OPTIONS_INIT;
    jpeg.codec = CLML_CODEC_JPEG;
    clml_bytes *none;
    ASSERT_FAILS(clml_host_tensor_encode_picture(&stored, &jpeg, &none, &test_error),
                 CLML_ERROR_UNSUPPORTED, "16-bit");
    ASSERT_FAILS(clml_host_tensor_encode_picture(
                     &(clml_host_tensor){CLML_DTYPE_UINT8, {3, {1, 1, 5}}, UPRIGHT}, NULL, &none,
                     &test_error),
                 CLML_ERROR_ARGUMENT, "(1, 1, 5)");
}

Test(tensor_files, numbers_become_levels)
{
    static const float VALUES[] = {-2, 0, 1, 3, NAN, INFINITY};
    const clml_host_tensor tensor = {CLML_DTYPE_FLOAT32, {1, {6}}, VALUES};
    uint8_t levels[6];
    ASSERT_OK(clml_host_tensor_quantize(&tensor, 0, 0, levels, &test_error));
    cr_assert_arr_eq(levels, ((uint8_t[]){0, 102, 153, 255, 0, 255}), sizeof levels);
    ASSERT_OK(clml_host_tensor_quantize(&tensor, 1, 0, levels, &test_error));
    cr_assert_arr_eq(levels, ((uint8_t[]){255, 255, 0, 0, 0, 0}), sizeof levels);
}

Test(tensor_files, motion_becomes_colours)
{
    static const int32_t SHIFTS[] = {0, 0, 4, 0, -4, 0, 0, 4};
    static const uint8_t COLOURS[][3] = {
        {255, 255, 255}, {255, 0, 0}, {0, 255, 255}, {128, 255, 0}};
    const clml_host_tensor shifts = {CLML_DTYPE_INT32, {3, {2, 2, 2}}, SHIFTS};
    g_autoptr(clml_picture) picture = NULL;
    ASSERT_FAILS(clml_motion_draw(&shifts, 2, 5, 3, &picture, &test_error), CLML_ERROR_ARGUMENT,
                 "5x3");
    ASSERT_OK(clml_motion_draw(&shifts, 2, 3, 4, &picture, &test_error));
    for (size_t i = 0; i < 12; i++) {
        cr_assert_arr_eq(picture->pixels + 3 * i, COLOURS[i / 6 * 2 + i % 3 / 2], 3, "pixel %zu",
                         i);
    }
}
