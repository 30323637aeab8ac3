/* On a device with a watchdog, each module cuts its longest launches, and its results stay. A slow
 * device in the schedule makes small work count as long. */
#include <string.h>

#include "selftest/workload.h"
#include "support/device.h"

TestSuite(watchdog, .timeout = 300);

/* Checks the work against the reference, and gives the launches of a stage. */
static uint64_t count_launches(const workload *work, const char *stage, const char *watchdog)
{
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = test_device();
    options.schedule = test_format("gflops=1,bandwidth=1,launch=1,watchdog=%s", watchdog);
    options.flags = CLML_CONTEXT_PROFILE;
    clml_context *context;
    ASSERT_OK(clml_context_create(&options, &context, &test_error));
    ASSERT_OK(workload_check(work, context, &test_error));
    const uint64_t launches = test_stage_calls(context, stage);
    clml_context_destroy(context);
    return launches;
}

static void expect_cut(const workload *work, const char *stage, uint64_t least_factor)
{
    const uint64_t whole = count_launches(work, stage, "off");
    const uint64_t cut = count_launches(work, stage, "on");
    cr_assert(whole > 0 && cut >= least_factor * whole, "%s: %zu launches, and %zu when cut", stage,
              (size_t)whole, (size_t)cut);
}

Test(watchdog, cuts_a_fused_epoch)
{
    expect_cut(&(workload){"", &MLP_OPS, 10000, .mlp = {21, {32}, 3, 3, false, false}}, "mlp.rows",
               4);
}

Test(watchdog, cuts_the_products_of_a_wide_network)
{
    expect_cut(&(workload){"", &MLP_OPS, 601, .mlp = {301, {257, 65}, 10, 3, false, false}},
               "mlp.forward", 4);
}

Test(watchdog, cuts_a_step_of_either_sampler)
{
    expect_cut(&(workload){"", &LDA_OPS, 200000, .lda = {128, 0, 0}}, "lda.sample", 2);
    expect_cut(&(workload){"", &LDA_OPS, 100000, .lda = {300, 0, 0}}, "lda.sample", 2);
}

Test(watchdog, cuts_an_image_into_tiles)
{
    expect_cut(&(workload){"", &SIFT_OPS, .size = 120000}, "sift.describe", 8);
}
