/* kernels/common/soft_double.h against the processor's own doubles. */
#include <math.h>
#include <string.h>

#include "common/soft_double.h"
#include "support/support.h"

TestSuite(soft_double, .timeout = 60);

static soft_double bits_of(double value)
{
    soft_double bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Short significands give ties, and those of nearly all ones give carries. Some are 0. */
static uint64_t random_integer(GRand *random)
{
    const uint64_t bits = (uint64_t)g_rand_int(random) << 32 | g_rand_int(random);
    const uint64_t few = bits >> g_rand_int_range(random, 0, 64) >> 1;
    const uint64_t choices[] = {bits, few, ~few, few << g_rand_int_range(random, 0, 64)};
    return choices[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))];
}

Test(soft_double, every_operation_rounds_as_the_hardware_does)
{
    GRand *random = test_random();
    size_t wrong = 0;
    for (int i = 0; i < 1000000 && wrong == 0; i++) {
        const uint64_t integer = random_integer(random);
        const int32_t power = g_rand_int_range(random, -70, 70) >> i % 8;
        const double a = ldexp((double)integer, power);
        const double b = (double)random_integer(random);
        wrong += soft_from_integer(integer, power) != bits_of(a);
        wrong += soft_add(bits_of(a), bits_of(b)) != bits_of(a + b);
        wrong += soft_multiply(bits_of(a), bits_of(b)) != bits_of(a * b);
        wrong += soft_subtract(bits_of(fmax(a, b)), bits_of(fmin(a, b))) != bits_of(fabs(a - b));
        if (wrong > 0) {
            cr_log_error("%a and %a", a, b);
        }
    }
    cr_assert_eq(wrong, 0);
}
