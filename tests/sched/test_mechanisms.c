/* The scheduler's device half, under every schedule. */
#include "sched/queue.h"
#include "support/device.h"

TestSuite(kernels_sched, .timeout = 300);

extern const unsigned char sched_probe_cl[];
static const rt_program PROBE = {"test", (const char *)sched_probe_cl, ""};

enum {
    TASKS = 37,
    PARTS = 50,
    BLOCKS = 11,
    BLOCK_SIZE = 150,
};

Test(kernels_sched, every_part_of_every_task_runs_once)
{
    for (size_t i = 0; i < TEST_SCHEDULE_COUNT; i++) {
        test_rig rig = test_rig_open(TEST_SCHEDULES[i]);
        const sched_shape shape = sched_choose(&rig.scheduler, (sched_work){TASKS, PARTS, false});
        sched_kernel kernel;
        ASSERT_OK(
            sched_build(&rig.scheduler, &PROBE, "add_parts", shape, NULL, &kernel, &test_error));
        const uint32_t tasks = TASKS;
        const uint32_t parts = PARTS;
        uint32_t totals[TASKS + 1];
        rt_buffer *buffer = test_rig_buffer(&rig, NULL, sizeof totals);
        const rt_arg args[] = {RT_VALUE(tasks), RT_VALUE(parts), RT_PRIVATE(buffer)};
        const rt_launch launch =
            sched_launch(&kernel, "test", TASKS, sched_groups_for(kernel.shape, TASKS), args, 3);
        ASSERT_OK(rt_enqueue(rig.stream, &launch, &test_error));
        test_rig_read(&rig, buffer, totals, sizeof totals);
        for (size_t task = 0; task <= TASKS; task++) {
            cr_assert_eq(totals[task], task < TASKS ? PARTS * (PARTS + 1) / 2 : 0, "%s",
                         TEST_SCHEDULES[i]);
        }
        rt_kernel_destroy(kernel.kernel);
        test_rig_close(&rig);
    }
}

/* Runs the sieve until its queue holds everything, and gives the number of rounds. */
static int run_sieve(test_rig *rig, sched_queue *found, rt_buffer *sums)
{
    const sched *scheduler = &rig->scheduler;
    const sched_tile_request request = {BLOCK_SIZE, 1,          1, 2 * sizeof(uint16_t),
                                        0,          UINT32_MAX, 1, 8192};
    const sched_tile tile = sched_plan_tile(scheduler, &request);
    sched_kernel kernel;
    ASSERT_OK(sched_build(scheduler, &PROBE, "sieve",
                          sched_choose(scheduler, (sched_work){BLOCKS, BLOCK_SIZE, true}),
                          &tile, &kernel, &test_error));
    const size_t groups = sched_kernel_groups(scheduler, &kernel, BLOCKS / 2);
    rt_buffer *scratch = NULL;
    rt_arg tile_arg;
    ASSERT_OK(sched_tile_arg(scheduler, &tile, groups, &scratch, &tile_arg, &test_error));

    sched_queue blocks = {0};
    const uint32_t block_size = BLOCK_SIZE;
    int rounds = 0;
    do {
        ASSERT_OK(sched_queue_fill_indices(scheduler, &blocks, rig->stream, BLOCKS, &test_error));
        ASSERT_OK(sched_queue_clear(scheduler, found, rig->stream, &test_error));
        const rt_arg args[] = {
            RT_PRIVATE(blocks.buffer), RT_VALUE(block_size),
            RT_PRIVATE(found->buffer), RT_SLICED(sums, RT_WRITE, sizeof(int64_t)),
            RT_VALUE(tile.bytes),      tile_arg};
        const rt_launch launch =
            sched_launch(&kernel, "test", BLOCKS, groups, args, G_N_ELEMENTS(args));
        ASSERT_OK(rt_enqueue(rig->stream, &launch, &test_error));
        ASSERT_OK(sched_queue_fetch(found, rig->stream, false, &test_error));
        ASSERT_OK(rt_finish(rig->stream, &test_error));
        rounds++;
    } while (!sched_queue_check_fit(found));
    sched_queue_destroy(&blocks);
    rt_buffer_release(scratch);
    rt_kernel_destroy(kernel.kernel);
    return rounds;
}

Test(kernels_sched, survivors_are_repacked_and_a_full_queue_drops_none)
{
    for (size_t i = 0; i < TEST_SCHEDULE_COUNT; i++) {
        test_rig rig = test_rig_open(TEST_SCHEDULES[i]);
        sched_queue found = SCHED_QUEUE_INIT("numbers", uint32_t, 5);
        int64_t sums[BLOCKS];
        rt_buffer *sums_buffer = test_rig_buffer(&rig, NULL, sizeof sums);
        cr_assert_eq(run_sieve(&rig, &found, sums_buffer), 2, "%s", TEST_SCHEDULES[i]);
        test_rig_read(&rig, sums_buffer, sums, sizeof sums);

        const void *items;
        size_t count;
        ASSERT_OK(sched_queue_items(&found, rig.stream, &items, &count, &test_error));
        int times_found[BLOCKS * BLOCK_SIZE] = {0};
        for (size_t j = 0; j < count; j++) {
            times_found[((const uint32_t *)items)[j]]++;
        }
        for (int n = 0; n < BLOCKS * BLOCK_SIZE; n++) {
            const int survives = n % 2 && n % 3 && n % 5 && n % 7;
            cr_assert_eq(times_found[n], survives, "%d under %s", n, TEST_SCHEDULES[i]);
            sums[n / BLOCK_SIZE] -= survives * n;
        }
        for (size_t block = 0; block < BLOCKS; block++) {
            cr_assert_eq(sums[block], 0, "block %zu under %s", block, TEST_SCHEDULES[i]);
        }
        sched_queue_destroy(&found);
        test_rig_close(&rig);
    }
}
