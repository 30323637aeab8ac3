/* FANN, libsvm and IDX files of many blocks, on several threads. */
#include "mlp/io/shares.h"
#include "support/support.h"
#include "text/text.h"

TestSuite(dataset_numeric, .timeout = 60);

enum {
    ROWS = 30,
    WIDTH = 5,
    CLASSES = 3,
    IDX_ROWS = 2200, /* With IDX_WIDTH, more than one batch. */
    IDX_WIDTH = 1000,
};

static clml_dataset_options plain_options(clml_dataset_format format, size_t threads)
{
    clml_dataset_options options = CLML_DATASET_OPTIONS_INIT;
    options.format = format;
    options.threads = threads;
    options.flags = CLML_DATASET_UNSCALED;
    options.validation_fraction = 0;
    return options;
}

/* FANN's line breaks may fall anywhere, even in the header. */
static GString *write_rows(const float *values, bool is_fann, GRand *random)
{
    static const char *const GAPS[] = {" ", " ", "\t", "\n", " \r\n\n"};
    GString *text = g_string_new(NULL);
    g_string_printf(text, is_fann ? "%d\n%d %d " : "# %d %d %d\n", ROWS, WIDTH, CLASSES);
    for (int row = 0; row < ROWS; row++) {
        g_string_append(text, is_fann ? "" : test_format("%d qid:1", row % CLASSES));
        for (int c = 0; c < WIDTH + (is_fann ? CLASSES : 0); c++) {
            const double value = c < WIDTH ? values[row * WIDTH + c] : c - WIDTH == row % CLASSES;
            const char *gap = GAPS[g_rand_int_range(random, 0, COUNT_OF(GAPS))];
            if (is_fann) {
                g_string_append_printf(text, "%.9g%s", value, gap);
            } else if (value != 0) {
                g_string_append_printf(text, " %d:%.9g", c + 1, value);
            }
        }
        g_string_append(text, is_fann ? "" : row % 4 ? "\n" : " # 9:1\r\n\n");
    }
    return text;
}

Test(dataset_numeric, blocks_and_threads_change_neither_rows_nor_errors)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 30; round++) {
        float values[ROWS * WIDTH];
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            values[i] = i % 3 ? (float)g_rand_double_range(random, -100, 100) : 0;
        }
        g_autoptr(GString) text = write_rows(values, round % 2, random);
        const clml_dataset_options options =
            plain_options(round % 2 ? CLML_DATASET_FANN : CLML_DATASET_LIBSVM, 1 + round % 5);
        text_set_block_bytes(g_rand_int_range(random, 1, 200));
        const char *path = test_temp_file("rows", text->str, text->len);
        clml_dataset *set;
        ASSERT_OK(clml_dataset_load(path, &options, &set, &test_error));
        const clml_dataset_info *info = clml_dataset_get_info(set);
        cr_assert(info->row_count == ROWS && info->input_count == WIDTH);
        cr_assert_arr_eq(info->inputs, values, sizeof values);
        for (size_t row = 0; row < ROWS; row++) {
            cr_assert_eq(info->labels[row], row % CLASSES);
        }
        clml_dataset_destroy(set);
        expect_same_shares(path, &options);

        char *bad = strchr(text->str + g_rand_int_range(random, 0, (int)text->len / 2), '.');
        *bad = *strrchr(text->str, '.') = 'x';
        const size_t line = 1 + span_count_line_ends((text_span){text->str, bad});
        ASSERT_FAILS(clml_dataset_decode(text->str, text->len, &options, &set, &test_error),
                     CLML_ERROR_MALFORMED, test_format("line %zu: '", line));
    }
}

static void append_word(GByteArray *bytes, uint32_t word)
{
    g_byte_array_append(bytes, (const uint8_t *)&(uint32_t){GUINT32_TO_BE(word)}, sizeof word);
}

Test(dataset_numeric, idx_rows_keep_their_places_across_batches)
{
    g_autoptr(GByteArray) labels = g_byte_array_new();
    g_autoptr(GByteArray) rows = g_byte_array_new();
    append_word(labels, 0x0C01);
    append_word(labels, IDX_ROWS);
    for (size_t row = 0; row < IDX_ROWS; row++) {
        append_word(labels, row % CLASSES);
    }
    append_word(rows, 0x0C02);
    append_word(rows, IDX_ROWS);
    append_word(rows, IDX_WIDTH);
    for (uint32_t i = 0; i < IDX_ROWS * IDX_WIDTH; i++) {
        append_word(rows, i);
    }
    clml_dataset_options options = plain_options(CLML_DATASET_IDX, 3);
    options.labels_path = test_temp_file("labels", labels->data, labels->len);
    clml_dataset *set;
    ASSERT_OK(clml_dataset_decode(rows->data, rows->len, &options, &set, &test_error));
    const clml_dataset_info *info = clml_dataset_get_info(set);
    size_t wrong = 0;
    for (uint32_t i = 0; i < IDX_ROWS * IDX_WIDTH; i++) {
        wrong +=
            info->inputs[i] != (float)i || info->labels[i / IDX_WIDTH] != i / IDX_WIDTH % CLASSES;
    }
    cr_expect_eq(wrong, 0);
    clml_dataset_destroy(set);

    rows->data[2] = 0x0D; /* Floats, of which the last and one in row 2,101 are NaN. */
    memset(rows->data + rows->len - sizeof(float), 0xFF, sizeof(float));
    memset(rows->data + rows->len - sizeof(float) * 100 * IDX_WIDTH, 0xFF, sizeof(float));
    ASSERT_FAILS(clml_dataset_decode(rows->data, rows->len, &options, &set, &test_error),
                 CLML_ERROR_MALFORMED, "row 2101 has a value");
}
