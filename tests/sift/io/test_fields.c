#include <math.h>

#include "sift/io/fields.h"
#include "support/support.h"

TestSuite(feature_fields, .timeout = 60);

static void expect_as_printf(double value)
{
    for (int decimals = 0; decimals <= 6; decimals++) {
        char got[FIELD_MAX_BYTES];
        char expected[FIELD_MAX_BYTES];
        field_put_real(got, value, decimals, '\0');
        g_snprintf(expected, sizeof expected, "%.*f", decimals, value);
        if (g_strcmp0(got, expected) != 0) {
            cr_assert_fail("%a gives %s, not %s", value, got, expected);
        }
    }
}

Test(feature_fields, real_numbers_are_written_as_by_printf)
{
    const double edges[] = {0, 0.5, 2.5, 0.03125, 1.00005, 9.9999999, 1e-9, 1e12, 3e38, INFINITY};
    for (size_t i = 0; i < G_N_ELEMENTS(edges); i++) {
        expect_as_printf(edges[i]);
        expect_as_printf(-edges[i]);
    }
    GRand *random = test_random();
    for (int i = 0; i < 5000; i++) {
        const double value = ldexp(g_rand_double(random) - 0.5, g_rand_int_range(random, -20, 45));
        expect_as_printf(value);
        expect_as_printf((float)value);
    }
    g_rand_free(random);
}
