/* The parser of decimal numbers, against the C library's. */
#include <math.h>
#include <string.h>

#include "support/support.h"
#include "text/number.h"

TestSuite(number, .timeout = 30);

/* The copy has no byte to spare, so that a sanitizer sees any read past its end. */
static size_t read_copy(const char *text, char mark, double *value)
{
    const size_t size = strlen(text);
    g_autofree char *copy = g_memdup2(text, MAX(size, 1));
    return (size_t)(number_read(copy, copy + size, mark, value) - copy);
}

static void expect_like_strtod(const char *text)
{
    char *end;
    const double expected = g_ascii_strtod(text, &end);
    g_autofree char *swapped = g_strdelimit(g_strdup(text), ".", ',');
    for (int has_comma = 0; has_comma < 2; has_comma++) {
        double value = 0;
        const size_t length = read_copy(has_comma ? swapped : text, ".,"[has_comma], &value);
        const bool is_same = isnan(expected)
                                 ? isnan(value)
                                 : value == expected && !signbit(value) == !signbit(expected);
        if (length != (size_t)(end - text) || !is_same) {
            cr_assert_fail("'%s': %zu bytes, %a", text, length, value);
        }
    }
}

Test(number, hard_cases_round_correctly)
{
    g_auto(GStrv) cases = g_strsplit(
        "|-|+|.|-.|e5|.e5|--1|+-1|-+1|-0|-0.0|+.5|5.|5.e1|1e|1e+|1E-2x|1.2.3|1-2|007|inf|-Infinity|"
        "+NaN|infinit|in|999999999999999|9007199254740993|9007199254740993.0000000000000000001|"
        "0.000000000000001|18446744073709551616|1e23|1.7976931348623158e308|1.7976931348623159e308|"
        "-1e999|1e-999|2.4703282292062327e-324|2.4703282292062328e-324|2.2250738585072011e-308|"
        "1e99999999999999999999|0e99999999999999999999|"
        "1.00000000000000011102230246251565404236316680908203125000000000000000000000001",
        "|", 0);
    for (char **text = cases; *text; text++) {
        expect_like_strtod(*text);
    }
}

Test(number, random_numbers_round_correctly)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 100000; i++) {
        g_string_assign(text, i % 3 ? "" : "-");
        const int digits = g_rand_int_range(random, 1, 24);
        const int point = g_rand_int_range(random, 0, digits + 2);
        for (int d = 0; d < digits; d++) {
            g_string_append(text, d == point ? "." : "");
            g_string_append_c(text, (char)g_rand_int_range(random, '0', '9' + 1));
        }
        if (i % 4 == 0) {
            g_string_append_printf(text, "e%d", g_rand_int_range(random, -340, 320));
        }
        expect_like_strtod(text->str);
    }
}

Test(number, only_the_span_and_its_own_mark_are_read)
{
    double value;
    const char *text = "12.5e10";
    cr_expect(number_read(text, text + 6, '.', &value) == text + 6 && value == 125);
    cr_expect(number_read(text, text + 1, '.', &value) == text + 1 && value == 1);
    cr_expect(read_copy("1.5", ',', &value) == 1 && value == 1);
    cr_expect(read_copy("1234567890123456,5", '.', &value) == 16 && value == 1234567890123456);
    cr_expect(read_copy("0x10", '.', &value) == 1 && value == 0);
    cr_expect_eq(read_copy(" 1", '.', &value), 0);
}
