/* Drivers that are untested, wrong or short of memory, as odd_driver.c imitates them. */
#include <math.h>
#include <string.h>

#include "apps/shell.h"
#include "support/device.h"

TestSuite(drivers, .timeout = 300);
TestSuite(slow_drivers, .timeout = 900);

/* The start of a command on an odd driver, with its verdicts in the test's folder. */
static const char *on_odd(const char *device, const char *settings)
{
    return test_format("CLML_DEVICE=%s %s ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 "
                       "LD_PRELOAD='%s'",
                       device, settings, test_build_path("tests/faults/odd-driver.so"));
}

static const char *with_own_cache(const char *device, const char *settings)
{
    return on_odd(device, test_format("CLML_CACHE_DIR=$PWD/cache %s", settings));
}

static shell_result probe(const char *start, const char *job)
{
    return shell_run(test_format("%s '%s' '%s' %s", start,
                                 test_build_path("tests/faults/driver-probe"),
                                 test_source_path("data/samples"), job));
}

static json_t *results_of(shell_result run)
{
    cr_assert_eq(run.status, 0, "%s", run.err);
    json_t *results = json_loads(run.out, 0, NULL);
    cr_assert_not_null(results, "%s", run.out);
    return results;
}

static void expect_results(shell_result run, shell_result expected_run)
{
    json_auto_t *got = results_of(run);
    json_auto_t *expected = results_of(expected_run);
    cr_assert(json_equal(json_object_get(got, "digest"), json_object_get(expected, "digest")),
              "%s%s", run.out, run.err);
    const double measure = shell_number(expected, "measure");
    cr_assert_leq(fabs(shell_number(got, "measure") - measure), 1e-5 * measure);
}

static void expect_text(const char *text, const char *part, bool is_there)
{
    cr_assert_eq(strstr(text, part) != NULL, is_there, "\"%s\" in: %s", part, text);
}

Test(drivers, an_untested_one_is_checked_once_for_each_module)
{
    const char *start = with_own_cache(test_device(), "ODD_DRIVER=untested");
    const shell_result first = probe(start, "match");
    expect_results(first, probe("", "match"));
    expect_text(first.err, "checking match against the reference", true);
    expect_text(first.err, "warning", false);
    const shell_result second = probe(start, "match");
    expect_results(second, first);
    expect_text(second.err, "checking", false);
    shell_expect("ls cache/verdicts | wc -l", 0, "1\n", NULL);
    shell_expect(test_format("%s clml devices | grep -q 'An untested driver'", start), 0, "", NULL);
}

static void expect_refused_then_passed_over(const char *how, const char *job, const char *cause)
{
    const char *settings = test_format("ODD_DRIVER=%s", how);
    const shell_result named = probe(with_own_cache(test_device(), settings), job);
    cr_assert(named.status != 0 && !*named.out, "%s", named.out);
    expect_text(named.err, cause, true);
    expect_text(named.err, "Use another device", true);

    const shell_result automatic = probe(with_own_cache("auto", settings), job);
    expect_results(automatic, probe("", job));
    expect_text(automatic.err, cause, true);
    expect_text(automatic.err, "Trying C reference instead", true);
}

Test(drivers, one_that_computes_wrongly_is_never_used)
{
    expect_refused_then_passed_over("wrong", "match", "fails the check of match: in match/");
}

Test(drivers, one_that_crashes_ends_only_the_check)
{
    expect_refused_then_passed_over("crash", "match", "crashed in match/both-ways (Segmentation");
}

Test(drivers, one_that_compiles_nothing_is_passed_over_by_every_module)
{
    static const char *const JOBS[] = {"face",       "sift", "match", "lda-dense",
                                       "lda-sparse", "mlp",  "tensor"};
    for (size_t i = 0; i < G_N_ELEMENTS(JOBS); i++) {
        expect_refused_then_passed_over("mute", JOBS[i], "cannot compile");
    }
}

static void require_pocl_3(void)
{
    if (!strstr(shell_run("POCL_DEVICES='basic pthread' clml devices | head -1").out, "pthread-")) {
        cr_skip_test("needs PoCL 3 as the first driver");
    }
}

/* PoCL's second device then comes first, and is odd. */
static const char *two_devices(const char *settings)
{
    require_pocl_3();
    return with_own_cache("auto", test_format("POCL_DEVICES='basic pthread' ODD_DEVICES=basic "
                                              "ODD_UNITS=1000 %s",
                                              settings));
}

Test(drivers, auto_takes_the_next_device_after_a_failure)
{
    const shell_result run = probe(two_devices("ODD_DRIVER=crash"), "match");
    expect_results(run, probe("", "match"));
    expect_text(run.err, "warning: basic", true);
    expect_text(run.err, "Trying pthread", true);
    json_auto_t *results = results_of(run);
    cr_assert_gt(shell_number(results, "peak_bytes"), 0);
}

Test(drivers, auto_never_takes_a_software_rasteriser)
{
    const shell_result alone = probe(with_own_cache("auto", "ODD_NAME='llvmpipe (LLVM)'"), "match");
    expect_results(alone, probe("", "match"));
    expect_text(alone.err, "device: C reference", true);
    expect_text(probe(two_devices("ODD_NAME=llvmpipe"), "match").err, "device: pthread", true);
}

Test(drivers, a_check_that_cannot_run_is_no_pass_and_is_not_remembered)
{
    static const char *const PROGRAMS[] = {"/no/such/program", "/bin/true"};
    for (size_t i = 0; i < G_N_ELEMENTS(PROGRAMS); i++) {
        const char *settings =
            test_format("ODD_DRIVER=untested CLML_CHECK_PROGRAM=%s", PROGRAMS[i]);
        const shell_result run = probe(with_own_cache(test_device(), settings), "match");
        cr_assert_neq(run.status, 0);
        expect_text(run.err, "could not be checked", true);
        expect_text(run.err, PROGRAMS[i], true);
    }
    shell_expect("test -e cache/verdicts", 1, "", NULL);
}

Test(drivers, the_self_test_survives_a_crash_and_renews_the_verdict)
{
    const char *command = "clml selftest --jobs match";
    const shell_result crashed =
        shell_run(test_format("unset CLML_CHECK_PROGRAM; %s %s",
                              with_own_cache(test_device(), "ODD_DRIVER=crash"), command));
    cr_assert_eq(crashed.status, 1, "%s", crashed.err);
    expect_text(crashed.out, "the driver crashed in match/both-ways", true);

    const char *mended = with_own_cache(test_device(), "ODD_DRIVER=untested");
    expect_text(probe(mended, "match").err, "the driver crashed", true);
    cr_assert_eq(shell_run(test_format("%s %s", mended, command)).status, 0);
    expect_results(probe(mended, "match"), probe("", "match"));
}

Test(drivers, the_advice_names_what_hides_a_device)
{
    const char *hide_nvidia = "unset OCL_ICD_FILENAMES;";
    const shell_result mesa = shell_run(
        test_format("%s %s clml devices", hide_nvidia, on_odd("", "ODD_PLATFORM=rusticl")));
    if (strstr(mesa.out, "NVIDIA's OpenCL driver is installed")) {
        cr_skip_test("NVIDIA's advice comes first");
    }
    expect_text(mesa.out, "RUSTICL_ENABLE=radeonsi", true);
    const shell_result broken = shell_run(test_format(
        "%s echo libno-such-driver.so > x.icd; OCL_ICD_VENDORS=$PWD clml devices", hide_nvidia));
    expect_text(broken.out, "x.icd names does not load: libno-such-driver.so", true);
}

/* The job must do with two thirds of what it takes on an empty card. */
static void expect_to_fit(const char *job, const char *settings)
{
    const shell_result roomy = probe(on_odd(test_device(), ""), job);
    json_auto_t *results = results_of(roomy);
    const double free_bytes = shell_number(results, "peak_bytes") * 2 / 3;
    const shell_result tight =
        probe(on_odd(test_device(), test_format("ODD_FREE=%.0f %s", free_bytes, settings)), job);
    expect_results(tight, roomy);
    expect_text(tight.err, "so the work is planned for that", true);
}

Test(drivers, work_is_planned_again_on_a_card_that_is_partly_full)
{
    static const char *const JOBS[] = {"face", "sift-strip", "lda-dense", "lda-sparse"};
    for (size_t i = 0; i < G_N_ELEMENTS(JOBS); i++) {
        expect_to_fit(JOBS[i], "");
        expect_to_fit(JOBS[i], "ODD_LAZY=1");
    }
}

Test(drivers, a_networks_rows_go_in_pieces_on_a_card_that_is_partly_full)
{
    shell_expect("awk 'BEGIN { print \"a,b,label\"; for (i = 0; i < 60000; i++) "
                 "print i % 97 / 7 \",\" i % 89 / 7 \",\" (i % 97 > 48) }' > t.csv",
                 0, "", NULL);
    const char *train = "mlp train t.csv --epochs 3 --validation 0 --hidden 4 -o t.mlp --json -v";
    const shell_result roomy = shell_run(test_format("%s %s", on_odd(test_device(), ""), train));
    const shell_result tight =
        shell_run(test_format("%s %s", on_odd(test_device(), "ODD_FREE=800000"), train));
    expect_text(tight.err, "so the work is planned for that", true);
    expect_text(tight.err, "the rows go in", true);
    json_auto_t *expected = results_of(roomy);
    json_auto_t *got = results_of(tight);
    const double accuracy = shell_number(json_object_get(expected, "training"), "accuracy");
    cr_assert_leq(fabs(shell_number(json_object_get(got, "training"), "accuracy") - accuracy),
                  1e-3);
}

Test(drivers, threads_take_turns_on_a_card_that_is_partly_full)
{
    json_auto_t *results = results_of(probe(on_odd(test_device(), ""), "sift-strip"));
    const char *settings = test_format("ODD_FREE=%.0f", 2 * shell_number(results, "peak_bytes"));
    const shell_result run = shell_run(test_format(
        "%s '%s' '%s' shared sift-strip", on_odd(test_device(), settings),
        test_build_path("tests/faults/thread-probe"), test_source_path("data/samples")));
    cr_assert_eq(run.status, 0, "%s", run.err);
}

Test(drivers, a_full_card_gives_an_error_that_says_so)
{
    const shell_result run = probe(on_odd(test_device(), "ODD_FREE=20000"), "sift");
    cr_assert_neq(run.status, 0);
    expect_text(run.err, "memory are free for this program", true);
}

/* No CPU takes the unrolled and spread stages of its own accord. */
Test(slow_drivers, faces_are_found_as_on_a_gpu_that_is_not_nvidias)
{
    require_pocl_3();
    const shell_result run = probe(with_own_cache("0", "ODD_GPU=1"), "face");
    expect_results(run, probe("", "face"));
    expect_text(run.err, "face_scan has groups of 256", true);
}
