/* Fast number formatting against printf, and rows that are formatted on several threads. */
#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <zlib.h>

#include "core/error.h"
#include "core/output_number.h"
#include "core/sizes.h"
#include "support/support.h"

TestSuite(output_rows, .timeout = 120);

enum {
    ROWS = 5000,
    ROW_BYTES = 4000, /* Overstated, for many small parts. */
};

static void check_text(char *text, char *end, const char *expected, double value, int precision)
{
    *end = '\0';
    if (strcmp(text, expected) != 0) {
        cr_assert_fail("%a with precision %d: %s, not %s", value, precision, text, expected);
    }
}

static void check_real(double value)
{
    char text[NUMBER_BYTES];
    char expected[NUMBER_BYTES];
    for (int precision = 0; precision <= NUMBER_MAX_PRECISION; precision++) {
        snprintf(expected, sizeof expected, "%.*f", precision, value);
        check_text(text, format_fixed(text, value, precision), expected, value, precision);
        if (precision > 0) {
            snprintf(expected, sizeof expected, "%.*g", precision, value);
            check_text(text, format_real(text, value, precision), expected, value, precision);
        }
    }
}

static void check_with_neighbours(double value)
{
    check_real(value);
    check_real(-nextafter(value, 0));
    check_real(nextafter(value, INFINITY));
}

static uint64_t random_bits(void)
{
    return (uint64_t)g_rand_int(test_random()) << 32 | g_rand_int(test_random());
}

Test(output_rows, reals_have_the_bytes_of_printf)
{
    const double edges[] = {0,       -0.0,    0.5,          2.5,      0.125,
                            DBL_MAX, DBL_MIN, DBL_TRUE_MIN, INFINITY, NAN};
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        check_with_neighbours(edges[i]);
    }
    for (int exponent = -110; exponent <= 110; exponent++) {
        check_with_neighbours(pow(10, exponent));
        check_with_neighbours(9.9999995 * pow(10, exponent));
    }
    GRand *random = test_random();
    for (int i = 0; i < 1500; i++) {
        const uint64_t bits = random_bits();
        double any = 0;
        memcpy(&any, &bits, sizeof any);
        check_real(any);
        check_real(exp(g_rand_double_range(random, -60, 40)));
        const double tie = (double)(bits >> g_rand_int_range(random, 14, 64)) + 0.5;
        check_with_neighbours(tie * pow(10, g_rand_int_range(random, -40, 6)));
    }
}

Test(output_rows, integers_have_the_bytes_of_printf)
{
    uint64_t power = 1;
    for (int shift = 0; shift < 64; shift++, power *= 10) {
        const uint64_t values[] = {power - 1, power, UINT64_MAX >> shift, random_bits() >> shift};
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            char text[INTEGER_BYTES];
            *format_integer(text, values[i]) = '\0';
            cr_assert_str_eq(text, test_format("%" PRIu64, values[i]));
        }
    }
}

Test(output_rows, any_precision_is_taken)
{
    clml_output *output = NULL;
    clml_bytes *text = NULL;
    ASSERT_OK(clml_output_create_memory(0, &output, &test_error));
    clml_output_put_real(output, 0.26, 0);
    clml_output_put_real(output, 0.1, 400);
    clml_output_put_fixed(output, DBL_MAX, 400);
    clml_output_put_fixed(output, 0.1, -1);
    ASSERT_OK(clml_output_take_bytes(output, &text, &test_error));
    cr_assert_str_eq((const char *)text->data,
                     test_format("%.0g%.400g%.400f%f", 0.26, 0.1, DBL_MAX, 0.1));
    clml_bytes_free(text);
    clml_output_destroy(output);
}

typedef struct table {
    size_t first_bad_row;
    atomic_size_t formatted_rows;
} table;

static clml_status format_rows(clml_output *part, size_t first, size_t count, void *user,
                               clml_error *error)
{
    table *rows = user;
    for (size_t row = first; row < first + count; row++) {
        if (row >= rows->first_bad_row) {
            return FAIL(error, CLML_ERROR_MALFORMED, "row %zu is bad", row);
        }
        clml_output_csv_integer(part, row);
        clml_output_csv_real(part, (double)row / 4, 7);
        clml_output_csv_text(part, "=a,b");
        clml_output_csv_end_row(part);
        rows->formatted_rows++;
    }
    return CLML_OK;
}

static clml_status write_table(const char *path, size_t threads, table *rows)
{
    clml_output *output = NULL;
    ASSERT_OK(clml_output_create(path, CLML_OUTPUT_GZIP_BY_NAME | CLML_OUTPUT_NO_FORMULA_GUARD,
                                 &output, &test_error));
    clml_output_put(output, "around the rows\n");
    const clml_status status =
        clml_output_write_rows(output, ROWS, ROW_BYTES, threads, format_rows, rows, &test_error);
    clml_output_put(output, "around the rows\n");
    return clml_output_finish(output, status, &test_error);
}

Test(output_rows, a_file_is_the_same_for_any_number_of_threads)
{
    g_autoptr(GString) expected = g_string_new("around the rows\n");
    for (size_t row = 0; row < ROWS; row++) {
        g_string_append_printf(expected, "%zu,%.7g,\"=a,b\"\n", row, (double)row / 4);
    }
    g_string_append(expected, "around the rows\n");
    const char *const paths[] = {test_temp_path("rows.csv"), test_temp_path("rows.csv.gz")};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        g_autoptr(GBytes) first = NULL;
        for (size_t threads = 1; threads < 30; threads *= 3) {
            ASSERT_OK(write_table(paths[i], threads, &(table){.first_bad_row = ROWS}));
            char *data = NULL;
            size_t size = 0;
            cr_assert(g_file_get_contents(paths[i], &data, &size, NULL));
            g_autoptr(GBytes) bytes = g_bytes_new_take(data, size);
            first = first ? first : g_bytes_ref(bytes);
            cr_assert(g_bytes_equal(first, bytes), "%s, %zu threads", paths[i], threads);
        }
        gzFile file = gzopen(paths[i], "r");
        g_autofree char *text = g_malloc0(expected->len + 2);
        cr_assert_eq(gzread(file, text, expected->len + 1), (int)expected->len);
        cr_assert_eq(gzdirect(file), i == 0);
        cr_assert_eq(gzclose(file), Z_OK);
        cr_assert(strcmp(text, expected->str) == 0, "%s", paths[i]);
    }
}

Test(output_rows, the_first_failure_is_reported_and_leaves_no_file)
{
    const char *path = test_temp_path("rows.csv");
    ASSERT_FAILS(write_table(path, 8, &(table){.first_bad_row = 1234}), CLML_ERROR_MALFORMED,
                 "row 1234 is bad");
    cr_assert_not(g_file_test(path, G_FILE_TEST_EXISTS));
}

Test(output_rows, a_full_disk_stops_the_formatting)
{
    table rows = {.first_bad_row = ROWS};
    ASSERT_FAILS(write_table("/dev/full", 2, &rows), CLML_ERROR_IO, "No space left");
    cr_assert_lt(rows.formatted_rows, ROWS / 2);
}
