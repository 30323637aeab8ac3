/* The quick functions against the C library's, and running sums. */
#include <math.h>

#include "support/device.h"

TestSuite(kernels_sched_math, .timeout = 300);

extern const unsigned char math_probe_cl[];

enum {
    COUNT = 512,
    SPECIALS = 6,
};

static void run_alone(test_rig *rig, const char *name, const rt_arg *args, size_t arg_count,
                      sched_kernel *kernel)
{
    ASSERT_OK(sched_build(&rig->scheduler, &(rt_program){"test", (const char *)math_probe_cl, ""},
                          name, (sched_shape){SCHED_ITEM, 1, 1}, NULL, kernel, &test_error));
    ASSERT_OK(sched_enqueue(rig->stream, kernel, "test", 1, 1, args, arg_count, &test_error));
}

static void check_functions(const char *schedule)
{
    float x[COUNT] = {0, -INFINITY, -1000, INFINITY, 1e30F, NAN};
    for (size_t i = SPECIALS; i < COUNT; i++) {
        x[i] = (float)g_rand_double_range(test_random(), i % 2 ? -125 : -1, i % 2 ? 127 : 1);
    }
    float powers[COUNT];
    float reciprocals[COUNT];
    test_rig rig = test_rig_open(schedule);
    const uint32_t count = COUNT;
    const rt_arg args[] = {RT_VALUE(count), RT_REPLICATED(test_rig_buffer(&rig, x, sizeof x)),
                           RT_PRIVATE(test_rig_buffer(&rig, NULL, sizeof x)),
                           RT_PRIVATE(test_rig_buffer(&rig, NULL, sizeof x))};
    sched_kernel kernel;
    run_alone(&rig, "apply_functions", args, G_N_ELEMENTS(args), &kernel);
    test_rig_read(&rig, args[2].buffer, powers, sizeof powers);
    test_rig_read(&rig, args[3].buffer, reciprocals, sizeof reciprocals);
    cr_assert(powers[0] == 1 && powers[1] == 0 && powers[2] == 0 && isinf(powers[3]) &&
                  isinf(powers[4]) && isnan(powers[5]) && reciprocals[3] == 0,
              "%s", schedule);
    for (size_t i = SPECIALS; i < COUNT; i++) {
        cr_assert_float_eq(powers[i] / exp2((double)x[i]), 1, 3e-7, "2^%a, %s", x[i], schedule);
        cr_assert_float_eq((double)reciprocals[i] * x[i], 1, 3e-7, "1/%a, %s", x[i], schedule);
    }
    rt_kernel_destroy(kernel.kernel);
    test_rig_close(&rig);
}

Test(kernels_sched_math, the_quick_functions_keep_their_bounds_and_saturate)
{
    check_functions("vector=1");
    check_functions("vector=8");
}

Test(kernels_sched_math, running_sums_start_afresh_and_leave_their_neighbours)
{
    test_rig rig = test_rig_open("vector=1");
    float sums[] = {7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7};
    const float expected[] = {6, 12, 18, 24, 7, 7, 7, 7, 60, 120, 180, 240, 7, 7, 7, 7};
    const uint32_t rounds = 3;
    const rt_arg args[] = {RT_VALUE(rounds), RT_PRIVATE(test_rig_buffer(&rig, sums, sizeof sums))};
    sched_kernel kernel;
    run_alone(&rig, "add_rounds", args, G_N_ELEMENTS(args), &kernel);
    test_rig_read(&rig, args[1].buffer, sums, sizeof sums);
    for (size_t i = 0; i < G_N_ELEMENTS(sums); i++) {
        cr_assert_eq(sums[i], expected[i], "sum %zu is %g", i, sums[i]);
    }
    rt_kernel_destroy(kernel.kernel);
    test_rig_close(&rig);
}
