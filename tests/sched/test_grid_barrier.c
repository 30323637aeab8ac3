/* Phases and the barrier between groups. */
#include "support/device.h"

extern const unsigned char sched_probe_cl[];

enum {
    TASK_WORDS = 70
};

static void relay_on_host(uint32_t *words, size_t tasks, uint32_t phases)
{
    for (size_t phase = 0; phase < phases; phase++) {
        const uint32_t *from = words + phase % 2 * tasks * TASK_WORDS;
        uint32_t *to = words + (1 - phase % 2) * tasks * TASK_WORDS;
        for (size_t i = 0; i < tasks * TASK_WORDS; i++) {
            const size_t sender = (i / TASK_WORDS + 1 + phase) % tasks;
            to[i] = from[sender * TASK_WORDS + TASK_WORDS - 1 - i % TASK_WORDS] * 2654435761U +
                    i / TASK_WORDS;
        }
    }
}

/* Launches a group for each task, however few can run at once. Gives how many took part, or 0 if
 * each phase had a launch. */
static uint32_t check_relay(const char *schedule, uint32_t tasks, uint32_t phases)
{
    test_rig rig = test_rig_open(schedule);
    const size_t bytes = 2 * sizeof(uint32_t) * tasks * TASK_WORDS;
    g_autofree uint32_t *expected = g_malloc(bytes);
    g_autofree uint32_t *got = g_malloc(bytes);
    for (size_t i = 0; i < bytes / sizeof(uint32_t); i++) {
        expected[i] = g_rand_int(test_random());
    }
    sched_kernel kernel;
    ASSERT_OK(sched_build(&rig.scheduler, &(rt_program){"test", (const char *)sched_probe_cl, ""},
                          "relay",
                          sched_choose(&rig.scheduler, (sched_work){tasks, TASK_WORDS, true}),
                          NULL, &kernel, &test_error));
    const uint32_t task_words = TASK_WORDS;
    const rt_arg args[] = {RT_PRIVATE(test_rig_buffer(&rig, expected, bytes)), RT_VALUE(tasks),
                           RT_VALUE(task_words)};
    const rt_launch launch = sched_launch(&kernel, "test", tasks, tasks, args, G_N_ELEMENTS(args));
    rt_buffer *state = NULL;
    ASSERT_OK(sched_enqueue_cooperative(&rig.scheduler, rig.stream, &launch, 0, phases, &state,
                                        &test_error));
    test_rig_read(&rig, args[0].buffer, got, bytes);
    relay_on_host(expected, tasks, phases);
    cr_assert_arr_eq(got, expected, bytes, "%u tasks under \"%s\"", tasks, schedule);

    sched_grid_state after = {0};
    if (rig.scheduler.use_grid_barrier) {
        test_rig_read(&rig, state, &after, sizeof after);
        cr_assert(after.resident >= 1 && after.resident <= tasks &&
                  after.arrivals == after.resident * (phases - 1));
    }
    rt_buffer_release(state);
    rt_kernel_destroy(kernel.kernel);
    test_rig_close(&rig);
    return after.resident;
}

TestSuite(kernels_grid_barrier, .timeout = 300);

Test(kernels_grid_barrier, a_launch_for_each_phase_passes_every_message)
{
    cr_assert_eq(check_relay("sync=launch,group=8", 5, 7), 0);
}

TestSuite(grid_barrier, .timeout = 300);

Test(grid_barrier, the_barrier_passes_every_message_with_any_number_of_groups)
{
    clml_context *context = test_context(test_device(), NULL);
    const clml_device_info *device = clml_context_device(context, 0);
    /* A barrier takes a microsecond on a GPU, but a time slice on a busy CPU. */
    const uint32_t phases = device->type == CLML_DEVICE_GPU ? 20000 : 60;
    const uint32_t tasks[] = {1, 2, 3, device->compute_units, 8 * device->compute_units + 1, 20000};
    for (size_t i = 0; i < G_N_ELEMENTS(tasks); i++) {
        const uint32_t members =
            check_relay("sync=barrier,group=64", tasks[i], phases / (1 + tasks[i] / 1000));
        cr_log_info("%u of %u groups took part", members, tasks[i]);
    }
    check_relay("sync=barrier", 50, 60);
    clml_context_destroy(context);
}
