/* The buffer pool and transfers. */
#include <string.h>

#include "support/device.h"

TestSuite(memory, .timeout = 60);

Test(memory, the_pool_reuses_buffers_and_keeps_few_spare)
{
    test_rig rig = test_rig_open(NULL);
    rt_buffer *buffer = NULL;
    for (size_t bytes = 1000000; bytes > 900000; bytes -= 1000) {
        ASSERT_OK(rt_buffer_reserve(rig.scheduler.device, &buffer, bytes, "a test", &test_error));
        rt_buffer_release(g_steal_pointer(&buffer));
    }
    cr_assert_leq(test_stats(rig.context).peak_device_bytes, 1 << 20);

    for (size_t megabytes = 1; megabytes <= 60; megabytes++) {
        ASSERT_OK(rt_buffer_reserve(rig.scheduler.device, &buffer, megabytes << 20, "a test",
                                    &test_error));
    }
    rt_buffer_release(buffer);
    cr_assert_leq(test_stats(rig.context).device_bytes, 64 << 20);
    clml_context_reset_stats(rig.context);
    cr_assert_eq(test_stats(rig.context).peak_device_bytes, test_stats(rig.context).device_bytes);
    test_rig_close(&rig);
}

Test(memory, a_buffer_that_is_too_large_names_its_purpose_and_the_limit)
{
    test_rig rig = test_rig_open(NULL);
    rt_buffer *buffer = NULL;
    ASSERT_FAILS(
        rt_buffer_reserve(rig.scheduler.device, &buffer, (size_t)1 << 50, "the moon", &test_error),
        CLML_ERROR_MEMORY, "the moon (1073741824.0 MB): the largest buffer");
    cr_assert_null(buffer);
    test_rig_close(&rig);
}

Test(memory, transfers_of_any_size_arrive_from_ordinary_and_pinned_memory)
{
    /* Either side of a staged chunk, more than the staging block holds, and a long one. */
    const size_t sizes[] = {
        1, 4099, (512 << 10) - 1, (512 << 10) + 1, (40 << 20) + 7, (67 << 20) + 3};
    test_rig rig = test_rig_open(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autofree uint8_t *sent = g_malloc(sizes[i]);
        g_autofree uint8_t *received = g_malloc0(sizes[i]);
        for (size_t j = 0; j < sizes[i]; j++) {
            sent[j] = (j * 2654435761U >> 13) + i;
        }
        void *pinned;
        ASSERT_OK(clml_pinned_alloc(rig.context, sizes[i], &pinned, &test_error));
        test_rig_read(&rig, test_rig_buffer(&rig, sent, sizes[i]), pinned, sizes[i]);
        test_rig_read(&rig, test_rig_buffer(&rig, pinned, sizes[i]), received, sizes[i]);
        cr_assert_eq(memcmp(sent, received, sizes[i]), 0, "%zu bytes", sizes[i]);
        clml_pinned_free(rig.context, pinned);
    }
    test_rig_close(&rig);
}

Test(memory, results_are_distinct_however_many_are_kept_and_outlive_their_context)
{
    enum {
        COUNT = 40,
        BYTES = 3 << 20
    };
    test_rig rig = test_rig_open(NULL);
    rt_buffer *buffer = test_rig_buffer(&rig, NULL, BYTES);
    uint8_t *results[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        rt_result_free(rt_result_alloc(rig.scheduler.device, BYTES));
        results[i] = rt_result_alloc(rig.scheduler.device, BYTES);
        ASSERT_OK(rt_fill(rig.stream, buffer, 0, &(uint8_t){i}, 1, BYTES, &test_error));
        test_rig_read(&rig, buffer, results[i], BYTES);
    }
    test_rig_close(&rig);
    for (size_t i = 0; i < COUNT; i++) {
        cr_assert(results[i][0] == i && results[i][BYTES - 1] == i);
        rt_result_free(results[i]);
    }
}
