/* The list that keeps tasks apart by their bank of local memory. */
#include "support/device.h"

TestSuite(kernels_banks, .timeout = 300);

extern const unsigned char banks_probe_cl[];

enum {
    NUMBERS = 16 * SCHED_BANKS,
    ROUNDS = 4,
};

static uint32_t expected_visits(uint32_t number)
{
    for (uint32_t round = 0; round < ROUNDS; round++) {
        if (number % (round + 2) == 0) {
            return round + 1;
        }
    }
    return ROUNDS + 100;
}

Test(kernels_banks, tasks_stay_with_their_bank)
{
    test_rig rig = test_rig_open("group=64,cache=on");
    sched_kernel kernel;
    ASSERT_OK(sched_build(&rig.scheduler, &(rt_program){"test", (const char *)banks_probe_cl, ""},
                          "strike_in_banks", sched_item_shape(&rig.scheduler), NULL, &kernel,
                          &test_error));
    const uint32_t rounds = ROUNDS;
    uint32_t visits[NUMBERS];
    const rt_arg args[] = {RT_VALUE(rounds),
                           RT_PRIVATE(test_rig_buffer(&rig, NULL, sizeof visits))};
    ASSERT_OK(
        sched_enqueue(rig.stream, &kernel, "test", 1, 1, args, G_N_ELEMENTS(args), &test_error));
    test_rig_read(&rig, args[1].buffer, visits, sizeof visits);
    for (uint32_t number = 0; number < NUMBERS; number++) {
        cr_assert_eq(visits[number], expected_visits(number), "%u", number);
    }
    rt_kernel_destroy(kernel.kernel);
    test_rig_close(&rig);
}
