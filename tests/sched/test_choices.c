/* What the scheduler chooses for devices that are only described. */
#include "support/device.h"

TestSuite(sched_choices, .timeout = 30);

static const rt_traits GPU = {.compute_units = 100,
                              .unit = {2048, 32, 200 << 10, 32, 128},
                              .megahertz = 1875,
                              .max_group_items = 1024,
                              .local_bytes = 48 << 10,
                              .local_is_dedicated = true};
static const rt_traits CPU = {.compute_units = 4,
                              .unit = {1, 1, 512 << 10, 1, 16},
                              .megahertz = 3000,
                              .max_group_items = 4096,
                              .local_bytes = 512 << 10,
                              .items_are_serial = true};

static sched configured(const rt_traits *traits, const char *overrides)
{
    sched scheduler;
    ASSERT_OK(sched_configure(&scheduler, traits, overrides, "face", &test_error));
    return scheduler;
}

static sched_shape shape_for(const rt_traits *traits, const char *overrides, size_t tasks,
                             size_t parts)
{
    const sched scheduler = configured(traits, overrides);
    return sched_choose(&scheduler, (sched_work){.tasks = tasks, .parts = parts});
}

Test(sched_choices, tasks_are_shared_only_when_they_are_too_few_to_fill_a_gpu)
{
    cr_assert_eq(shape_for(&GPU, "", 1000000, 1000).granularity, SCHED_ITEM);
    cr_assert_eq(shape_for(&GPU, "", 20000, 1000).granularity, SCHED_TEAM);
    cr_assert_eq(shape_for(&GPU, "", 100, 1000).granularity, SCHED_GROUP);
    cr_assert_eq(shape_for(&GPU, "", 100, 1).granularity, SCHED_ITEM);
    cr_assert_eq(shape_for(&CPU, "", 2, 1000).granularity, SCHED_ITEM);
}

Test(sched_choices, overrides_force_the_granularity_within_the_devices_limit)
{
    cr_assert_eq(shape_for(&GPU, "granularity=item", 1, 1000).granularity, SCHED_ITEM);
    cr_assert_eq(shape_for(&CPU, "granularity=team", 1000000, 1).granularity, SCHED_TEAM);
    cr_assert_eq(shape_for(&CPU, " granularity = group ,", 1000000, 1).granularity, SCHED_GROUP);
    rt_traits small = GPU;
    small.max_group_items = 100;
    cr_assert_eq(shape_for(&small, "group=512", 1, 100000).group_items, 64);
}

Test(sched_choices, a_wrong_override_is_named)
{
    const char *wrong[] = {
        "cache",     "cache=of",      "queues=off",   "granularity=", "group=0",
        "bundle=99", "faces:group=4", "sift:group=x", "face:",        ":group=4"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        sched scheduler;
        ASSERT_FAILS(sched_configure(&scheduler, &GPU, test_format("sync=launch,%s", wrong[i]),
                                     "face", &test_error),
                     CLML_ERROR_ARGUMENT, test_format("\"%s\"", wrong[i]));
    }
}

Test(sched_choices, a_tile_covers_its_tasks_and_keeps_every_limit)
{
    const sched scheduler = configured(&GPU, "local=32");
    GRand *random = test_random();
    for (int i = 0; i < 2000; i++) {
        const sched_tile_request request = {
            .footprint_width = g_rand_int_range(random, 1, 120),
            .footprint_height = g_rand_int_range(random, 1, 120),
            .step = g_rand_int_range(random, 1, 4),
            .cell_bytes = g_rand_int_range(random, 1, 10),
            .task_bytes = g_rand_int_range(random, 0, 10),
            .max_cells = 20000,
            .max_tasks = g_rand_int_range(random, 1, 5000),
            .other_local_bytes = g_rand_int_range(random, 0, 40000),
        };
        const sched_tile tile = sched_plan_tile(&scheduler, &request);
        const uint32_t tasks = tile.columns * tile.rows;
        const uint32_t cells = tile.pitch * tile.height;
        cr_assert(tasks >= 1 && tasks <= request.max_tasks && cells <= request.max_cells);
        cr_assert_geq(tile.pitch, (tile.columns - 1) * request.step + request.footprint_width);
        cr_assert_geq(tile.height, (tile.rows - 1) * request.step + request.footprint_height);
        cr_assert_geq(tile.bytes, cells * request.cell_bytes + tasks * request.task_bytes);
        cr_assert(!tile.is_cached || tile.bytes + request.other_local_bytes <= 32 << 10);
    }
}

Test(sched_choices, tiles_are_cached_only_in_dedicated_memory)
{
    const sched_tile_request request = {9, 9, 1, 4, 0, UINT32_MAX, 1024, 0};
    const sched gpu = configured(&GPU, "");
    const sched gpu_off = configured(&GPU, "cache=off");
    const sched cpu = configured(&CPU, "");
    const sched_tile tile = sched_plan_tile(&gpu, &request);
    cr_assert(tile.is_cached && tile.columns == 32 && tile.rows == 32);
    cr_assert(!sched_plan_tile(&gpu_off, &request).is_cached);
    cr_assert(!sched_plan_tile(&cpu, &request).is_cached);
}

Test(sched_choices, an_entry_holds_for_its_job_and_the_last_one_wins)
{
    cr_assert_eq(configured(&GPU, "group=32,face:group=64,sift:group=128").max_group_items, 64);
    cr_assert_eq(configured(&GPU, "face:group=64,group=32").max_group_items, 32);
    cr_assert_eq(configured(&GPU, "local=16,local=32").local_bytes, 32 << 10);
    cr_assert(configured(&GPU, "cache=off, face : cache=on").use_cache);
}

Test(sched_choices, measured_peak_rates_replace_the_estimates)
{
    const sched_model estimated = configured(&GPU, "").model;
    cr_assert_float_eq(estimated.operations_per_second, 48e12, 1);
    const sched measured = configured(&GPU, "bandwidth=500,gflops=10000,launch=9000");
    cr_assert_float_eq(sched_model_seconds(&measured.model, (sched_cost){1e9, 1e9}), 2e-3, 1e-9);
    cr_assert_float_eq(sched_model_seconds(&measured.model, (sched_cost){1e9, 1e11}), 1e-2, 1e-9);
    cr_assert_lt(measured.model.hiding_items, estimated.hiding_items);

    const sched quick_launches = configured(&GPU, "bandwidth=500,launch=2000");
    cr_assert(sched_grid_barrier_pays_off(&measured, (sched_cost){.bytes = 2e6}));
    cr_assert(!sched_grid_barrier_pays_off(&quick_launches, (sched_cost){.bytes = 2e6}));
}

Test(sched_choices, the_scarcest_resource_limits_the_resident_groups)
{
    const sched_model model = configured(&GPU, "").model;
    cr_assert_eq(sched_model_occupancy(&model, 256, 0, 0).resident, 8);
    cr_assert_eq(sched_model_occupancy(&model, 8, 0, 0).resident, 32);
    cr_assert_eq(sched_model_occupancy(&model, 256, 39 << 10, 0).resident, 5);
    cr_assert_eq(sched_model_occupancy(&model, 256, 0, 128).resident, 2);
    cr_assert_eq(sched_model_occupancy(&model, 1024, 0, 255).resident, 1);
}

Test(sched_choices, work_is_cut_into_whole_waves_and_no_finer)
{
    const sched_occupancy gpu = {.units = 100, .resident = 4, .hiding = 4};
    cr_assert_eq(sched_model_tile_length(gpu, (sched_tiling){40, 1000, 10, 1}), 100);
    cr_assert_eq(sched_model_tile_length(gpu, (sched_tiling){400, 1000, 10, 1}), 1000);
    /* Whole, these would leave three quarters of the second wave empty. */
    cr_assert_eq(sched_model_tile_length(gpu, (sched_tiling){500, 1000, 10, 1}), 250);
    cr_assert_eq(sched_model_tile_length(gpu, (sched_tiling){1, 3, 10, 32}), 22);
}
