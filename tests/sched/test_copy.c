/* Copies into local memory. */
#include "support/device.h"

TestSuite(kernels_sched_copy, .timeout = 300);

extern const unsigned char copy_probe_cl[];

enum {
    SIDE = 16,
    COLUMNS = 12,
    ROWS = 21,
    GROUP_ITEMS = 32,
};

Test(kernels_sched_copy, a_rectangle_arrives_with_zeros_past_its_edges)
{
    test_rig rig = test_rig_open(NULL);
    sched_kernel kernel;
    ASSERT_OK(sched_build(&rig.scheduler, &(rt_program){"test", (const char *)copy_probe_cl, ""},
                          "copy_squares", (sched_shape){SCHED_GROUP, GROUP_ITEMS, GROUP_ITEMS},
                          NULL, &kernel, &test_error));
    float cells[ROWS * COLUMNS];
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++) {
        cells[i] = (float)(i + 1);
    }
    float turned[2][SIDE][SIDE];
    rt_buffer *to = test_rig_buffer(&rig, NULL, sizeof turned);
    const uint32_t pitch = COLUMNS;
    const int32_t there[] = {COLUMNS, ROWS};
    const rt_arg args[] = {RT_REPLICATED(test_rig_buffer(&rig, cells, sizeof cells)),
                           RT_VALUE(pitch), RT_VALUE(there), RT_PRIVATE(to)};
    ASSERT_OK(
        sched_enqueue(rig.stream, &kernel, "test", 1, 1, args, G_N_ELEMENTS(args), &test_error));
    test_rig_read(&rig, to, turned, sizeof turned);
    for (int y = 0; y < 2 * SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            cr_assert_eq(turned[y / SIDE][x][y % SIDE],
                         x < COLUMNS && y < ROWS ? cells[y * COLUMNS + x] : 0, "%d, %d", x, y);
        }
    }
    rt_kernel_destroy(kernel.kernel);
    test_rig_close(&rig);
}
