/* The layered mode: choosing matrix-product kernels, running them on larger layers, and TF32. */
#include <math.h>
#include <string.h>

#include "mlp/training.h"
#include "sched/matmul.h"

TestSuite(mlp_layered, .timeout = 600);

static const rt_traits GPU = {.compute_units = 100,
                              .unit = {2048, 32, 200 << 10, 32, 128},
                              .megahertz = 1875,
                              .max_group_items = 1024,
                              .local_bytes = 48 << 10,
                              .local_is_dedicated = true,
                              .ptx_level = 90};

static const matmul GRADIENT = {.kind = MATMUL_ATB, .height = 784, .width = 512, .depth = 60032};

static sched gpu_with(const char *schedule)
{
    sched scheduler;
    ASSERT_OK(sched_configure(&scheduler, &GPU, schedule, "mlp", &test_error));
    return scheduler;
}

Test(mlp_layered, tiles_shrink_to_the_limits_and_only_tensor_cores_round)
{
    const struct {
        const char *schedule;
        matmul_method method;
        bool has_tf32;
    } cases[] = {
        {"", MATMUL_TILED, true},
        {"group=64", MATMUL_TILED, true},
        {"local=32", MATMUL_TILED, true},
        {"group=32,local=16", MATMUL_TILED, true},
        {"vendor=off", MATMUL_TILED, false},
        {"group=16", MATMUL_DIRECT, false},
        {"local=4", MATMUL_DIRECT, false},
        {"cache=off", MATMUL_DIRECT, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const sched scheduler = gpu_with(cases[i].schedule);
        const matmul_config config = matmul_choose(&scheduler, &GRADIENT, MATMUL_TF32);
        cr_assert(config.method == cases[i].method &&
                      (config.precision == MATMUL_TF32) == cases[i].has_tf32 &&
                      config.group_items <= scheduler.max_group_items &&
                      matmul_local_bytes(&config) <= scheduler.local_bytes,
                  "%s", cases[i].schedule);
        cr_assert_eq(matmul_choose(&scheduler, &GRADIENT, MATMUL_FLOAT).precision, MATMUL_FLOAT);
    }
}

Test(mlp_layered, splits_fill_the_device_and_fit_their_budget)
{
    const sched scheduler = gpu_with("");
    const matmul_config config = matmul_choose(&scheduler, &GRADIENT, MATMUL_FLOAT);
    const uint32_t depth = matmul_choose_split_depth(&scheduler, &config, &GRADIENT, SIZE_MAX);
    cr_assert_geq(GRADIENT.depth / depth * matmul_tile_count(&config, &GRADIENT),
                  GPU.compute_units);
    const size_t one_split = ((size_t)GRADIENT.height + 1) * GRADIENT.width;
    cr_assert_eq(matmul_choose_split_depth(&scheduler, &config, &GRADIENT, 3 * one_split - 1),
                 GRADIENT.depth / 2);
    cr_assert_eq(matmul_choose_split_depth(&scheduler, &config, &GRADIENT, 1), GRADIENT.depth);
}

/* Every side passes a packed tile's, and ends inside a tile. */
Test(mlp_layered, layers_of_several_tiles_agree_with_the_reference)
{
    clml_dataset *dataset = mlp_test_dataset((mlp_recipe){300, 20, 270, 3, false});
    const clml_mlp_options options = mlp_test_options((uint32_t[]){275, 262}, 2);
    mlp_assert_agreement("fuse=off,sync=launch", dataset, &options, 2);
    clml_dataset_destroy(dataset);
}

static void keep_precision(clml_log_level level, const char *message, void *user)
{
    if (level == CLML_LOG_INFO && g_str_has_prefix(message, "precision: ")) {
        g_string_assign(user, message);
    }
}

/* The length of the difference between the last epochs' gradients, over that of the second. */
static double gradient_distance(const clml_mlp_model *got, const clml_mlp_model *expected)
{
    const size_t count = mlp_test_weight_count(got);
    double difference = 0;
    double length = 0;
    for (size_t i = MLP_GRADIENTS * count; i < (MLP_GRADIENTS + 1) * count; i++) {
        difference = hypot(difference, got->checkpoint.arrays[i] - expected->checkpoint.arrays[i]);
        length = hypot(length, expected->checkpoint.arrays[i]);
    }
    return difference / length;
}

/* Rounding a factor to 11 bits changes it by up to 5e-4, and a gradient has passed through up to
 * five products. A device that says it does not round must give float32's bytes. */
static void check_tf32(const char *schedule, const clml_dataset *dataset, clml_mlp_options options)
{
    g_autoptr(GString) said = g_string_new("");
    clml_context_options where = CLML_CONTEXT_OPTIONS_INIT;
    where.device = test_device();
    where.schedule = schedule;
    where.log = keep_precision;
    where.log_user = said;
    test_rig rig = test_rig_open_with(&where);
    for (uint32_t epochs = 0; epochs <= 8; epochs += 4) {
        clml_mlp_model *before = mlp_test_train(rig.context, dataset, &options, epochs);
        clml_mlp_model *exact = mlp_test_resume(rig.context, dataset, before, 1);
        cr_assert_str_empty(said->str);
        before->checkpoint.precision = CLML_MLP_TF32;
        clml_mlp_model *rounded = mlp_test_resume(rig.context, dataset, before, 1);
        const double distance = gradient_distance(rounded, exact);
        const double loss_error = fabs((double)rounded->info.records[epochs].training_loss /
                                           exact->info.records[epochs].training_loss -
                                       1);
        cr_log_info("\"%s\": the gradient differs by %.2g, the loss by %.2g", schedule, distance,
                    loss_error);
        if (rig.scheduler.ptx_level >= MATMUL_PTX_TF32 && rig.scheduler.use_cache) {
            cr_assert(g_str_has_prefix(said->str, "precision: TF32"), "%s", said->str);
            cr_assert(distance > 1e-5 && distance < 2e-3 && loss_error < 5e-4);
        } else {
            cr_assert(g_str_has_prefix(said->str, "precision: float32; TF32 needs"));
            cr_assert(distance == 0 && loss_error == 0);
        }
        g_string_truncate(said, 0);
        clml_mlp_model_destroy(before);
        clml_mlp_model_destroy(exact);
        clml_mlp_model_destroy(rounded);
    }
    test_rig_close(&rig);
}

Test(mlp_layered, tf32_is_within_its_tolerance_or_says_that_it_is_not_used)
{
    clml_dataset *dataset = mlp_test_dataset((mlp_recipe){600, 0, 50, 3, false});
    check_tf32("fuse=off,sync=launch", dataset, mlp_test_options((uint32_t[]){133, 49}, 2));
    clml_dataset_destroy(dataset);
}

Test(mlp_layered, a_saved_run_in_tf32_resumes_in_it)
{
    clml_dataset *dataset = mlp_test_dataset((mlp_recipe){300, 0, 50, 3, false});
    clml_context *context = test_context(test_device(), "fuse=off,sync=launch");
    clml_mlp_options options = mlp_test_options((uint32_t[]){49}, 1);
    options.precision = CLML_MLP_TF32;
    clml_mlp_model *unbroken = mlp_test_train(context, dataset, &options, 12);
    clml_mlp_model *part = mlp_test_train(context, dataset, &options, 5);
    const char *path = test_temp_path("part.mlp");
    ASSERT_OK(clml_mlp_model_save(part, path, CLML_MLP_SAVE_CHECKPOINT, &test_error));
    clml_mlp_model_destroy(part);
    ASSERT_OK(clml_mlp_model_load(path, &part, &test_error));
    clml_mlp_options saved = CLML_MLP_OPTIONS_INIT;
    ASSERT_OK(clml_mlp_model_get_options(part, &saved, &test_error));
    cr_assert_eq(saved.precision, CLML_MLP_TF32);
    clml_mlp_model *resumed = mlp_test_resume(context, dataset, part, 7);
    cr_assert_arr_eq(resumed->checkpoint.arrays, unbroken->checkpoint.arrays,
                     MLP_ARRAYS * mlp_test_weight_count(part) * sizeof(float));
    clml_mlp_model_destroy(resumed);

    part->checkpoint.precision = options.precision = CLML_MLP_TF32 + 1;
    ASSERT_OK(clml_mlp_model_save(part, path, CLML_MLP_SAVE_CHECKPOINT, &test_error));
    ASSERT_FAILS(clml_mlp_model_load(path, &resumed, &test_error), CLML_ERROR_MALFORMED,
                 "settings are out of range");
    clml_mlp_trainer *trainer;
    ASSERT_FAILS(clml_mlp_trainer_create(context, dataset, &options, &trainer, &test_error),
                 CLML_ERROR_ARGUMENT, "unknown precision (2)");
    clml_mlp_model_destroy(part);
    clml_mlp_model_destroy(unbroken);
    clml_context_destroy(context);
    clml_dataset_destroy(dataset);
}

TestSuite(slow_mlp_layered, .timeout = 1800);

static void check_large_layers(const char *schedule)
{
    clml_context *context = test_context(test_device(), NULL);
    const bool is_gpu = clml_context_device(context, 0)->type == CLML_DEVICE_GPU;
    clml_context_destroy(context);
    if (!is_gpu) {
        cr_skip_test("it needs a GPU");
    }
    clml_dataset *dataset = mlp_test_dataset((mlp_recipe){1500, 100, 301, 19, false});
    const clml_mlp_options options = mlp_test_options((uint32_t[]){500, 122}, 2);
    mlp_assert_agreement(schedule, dataset, &options, 2);
    check_tf32(schedule, dataset, options);
    clml_dataset_destroy(dataset);
}

Test(slow_mlp_layered, large_layers_agree_in_chunks)
{
    check_large_layers("buffer=1");
}

Test(slow_mlp_layered, large_layers_agree_in_small_groups)
{
    check_large_layers("group=64");
}

Test(slow_mlp_layered, large_layers_agree_in_little_local_memory)
{
    check_large_layers("local=32");
}

Test(slow_mlp_layered, large_layers_agree_without_vendor_instructions)
{
    check_large_layers("vendor=off");
}

Test(slow_mlp_layered, large_layers_agree_without_local_memory)
{
    check_large_layers("cache=off");
}
