/* Each OpenCL call and each allocation fails in turn: see fault_probe.c. The fast suite takes a
 * sample of the places that call, and the slow one all of them, several times. */
#include <stdlib.h>
#include <string.h>

#include "apps/shell.h"
#include "support/device.h"

#define READERS                                                                                    \
    "pictures cascades feature-files homography corpora corpus-folder topic-models topic-exports " \
    "datasets networks fundamental tensor-files text-classes dated-tables annotations"
#define MODULES                                                                                 \
    "face face-batch sift sift-batch sift-describe match match-pairs lda-dense lda-sparse mlp " \
    "lda-infer mlp-predict tensor tensor-products"
#define DIVISIBLE "face sift-strip match lda-dense lda-sparse lda-infer mlp mlp-predict tensor"
#define BATCHES "face-batch sift-batch"

TestSuite(faults, .timeout = 600);
TestSuite(slow_faults, .timeout = 7200);

static void sweep(const char *device, const char *schedule, const char *options, const char *jobs)
{
    const shell_result got =
        shell_run(test_format("CLML_DEVICE=%s CLML_SCHEDULE=%s '%s' '%s' %s %s", device, schedule,
                              test_build_path("tests/faults/fault-probe"),
                              test_source_path("data/samples"), options, jobs));
    cr_assert_eq(got.status, 0, "%s", got.err);
    /* A line is a job, its failed OpenCL calls and its failed allocations. */
    g_auto(GStrv) words = g_strsplit_set(got.out, " \n", -1);
    unsigned long calls = 0;
    unsigned long allocations = 0;
    for (size_t i = 0; i + 2 < g_strv_length(words); i += 3) {
        calls += strtoul(words[i + 1], NULL, 10);
        allocations += strtoul(words[i + 2], NULL, 10);
    }
    cr_assert_eq(calls > 0, strcmp(device, "ref") != 0, "%s", got.out);
    cr_assert_eq(allocations > 0, !strstr(options, "--dying"), "%s", got.out);
}

Test(faults, in_readers_and_on_the_reference)
{
    sweep("ref", "", "--stride 2", READERS);
    sweep("ref", "", "--stride 4", MODULES);
}

Test(faults, on_one_device)
{
    sweep(test_device(), "", "--stride 8 --discrete", MODULES " context");
}

Test(faults, in_cascade_training)
{
    sweep("ref", "", "--stride 8", "cascade-train");
    sweep(test_device(), "", "--stride 32 --discrete", "cascade-train");
}

Test(faults, on_two_devices)
{
    sweep(test_two_devices(), "split=even", "--stride 24", "face-batch lda-dense mlp");
}

Test(faults, under_a_memory_limit)
{
    sweep(test_device(), "", "--stride 32 --tight", DIVISIBLE);
}

/* On the CPU, since NVIDIA's driver is not asked for events. */
Test(faults, of_launches_as_they_run)
{
    sweep("cpu", "", "--dying", MODULES);
    sweep("cpu", "", "--dying --tight", DIVISIBLE);
}

static void sweep_fully(const char *device, const char *schedule, const char *options,
                        const char *jobs)
{
    if (g_getenv("CLML_TEST_SAMPLE")) {
        cr_skip_test("the suite called faults is the sample");
    }
    sweep(device, schedule, test_format("%s --repeats 3", options), jobs);
    sweep(device, schedule, test_format("%s --lasting --discrete", options), jobs);
}

Test(slow_faults, in_readers_and_on_the_reference)
{
    sweep_fully("ref", "", "", READERS " corpus-file " MODULES);
}

Test(slow_faults, on_one_device)
{
    sweep_fully(test_device(), "", "", MODULES " context");
    sweep_fully(test_device(), "fuse=off,sync=launch", "", "mlp mlp-predict");
}

Test(slow_faults, in_the_face_network)
{
    sweep("ref", "", "", "face-network");
    sweep(test_device(), "", "--discrete", "face-network");
    sweep("cpu", "", "--dying", "face-network");
}

Test(slow_faults, in_cascade_training)
{
    sweep("ref", "", "", "cascade-train");
    sweep(test_device(), "", "--discrete", "cascade-train");
    sweep("cpu", "", "--dying", "cascade-train");
}

Test(slow_faults, on_two_devices)
{
    sweep_fully(test_two_devices(), "split=even", "", DIVISIBLE " " BATCHES " context");
}

Test(slow_faults, under_a_memory_limit)
{
    sweep_fully(test_device(), "", "--tight", DIVISIBLE);
}

Test(slow_faults, while_compiling)
{
    g_setenv("CLML_CACHE_DIR", "/dev/null/nowhere", TRUE);
    sweep_fully(test_device(), "", "", "context");
}
