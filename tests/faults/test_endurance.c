/* Many processes on one cache, and many images in one process. */

#include <sys/resource.h>
#include <sys/wait.h>

#include "apps/shell.h"

enum {
    MANY_IMAGES = 10000,
    SAMPLE_IMAGES = 400,
    PICTURES = 200,
    /* A tool lists its inputs and outputs, which is all that may grow. */
    BYTES_FOR_A_NAME = 600,
};

TestSuite(endurance, .timeout = 600);
TestSuite(slow_endurance, .timeout = 3600);

static void skip_in_the_sample(void)
{
    if (g_getenv("CLML_TEST_SAMPLE")) {
        cr_skip_test("the suite called endurance is the sample");
    }
}

/* Afterwards the cache holds whole programs and nothing else, and spares a run its compiling. */
static void share_a_cold_cache(void)
{
    shell_make_photos();
    g_setenv("CLML_CACHE_DIR", test_temp_path("not/yet/made"), TRUE);
    shell_expect(
        test_format(
            "sift extract face.png --max-keypoints 50 -o keys.tsv && sift match keys.tsv keys.tsv "
            ">expected && "
            "match() { sift match --device %s \"$@\" keys.tsv keys.tsv; } && "
            "for i in 1 2 3 4 5 6 7 8; do { match >got$i 2>said$i; echo $?; } & done; wait; "
            "for got in got?; do cmp $got expected; done; grep -h cache said?; "
            "match -v 2>&1 | grep compiling; find not -type f -name '*.*'; "
            "find not -type f -size +1 | grep -q .",
            test_device()),
        0, "0\n0\n0\n0\n0\n0\n0\n0\n", "");
}

Test(endurance, eight_processes_share_a_cold_cache)
{
    share_a_cold_cache();
}

Test(slow_endurance, eight_processes_share_a_cold_cache_when_pocls_is_cold_too)
{
    skip_in_the_sample();
    g_setenv("POCL_CACHE_DIR", test_temp_path("pocl"), TRUE);
    share_a_cold_cache();
}

static void assert_library_stays_flat(int images)
{
    const shell_result got = shell_run(test_format("CLML_DEVICE=%s '%s' '%s' %d", test_device(),
                                                   test_build_path("tests/faults/memory-probe"),
                                                   test_source_path("data/samples"), images));
    cr_assert_eq(got.status, 0, "%s", got.err);
    struct {
        double host_bytes, device_bytes, objects;
    } peaks[2];
    char *next = (char *)got.out;
    for (size_t i = 0; i < G_N_ELEMENTS(peaks); i++) {
        peaks[i].host_bytes = g_ascii_strtod(next, &next);
        peaks[i].device_bytes = g_ascii_strtod(next, &next);
        peaks[i].objects = g_ascii_strtod(next, &next);
    }
    cr_assert(peaks[1].device_bytes > 0 && peaks[1].objects > 0, "%s", got.out);
    /* An image with more features than any before may enlarge a buffer. */
    cr_expect_leq(peaks[1].host_bytes, peaks[0].host_bytes + (64 << 10), "%s", got.out);
    cr_expect_leq(peaks[1].device_bytes, peaks[0].device_bytes + (64 << 10), "%s", got.out);
    cr_expect_leq(peaks[1].objects, peaks[0].objects + 4, "%s", got.out);
}

Test(endurance, images_leave_the_librarys_memory_flat)
{
    assert_library_stays_flat(SAMPLE_IMAGES);
}

Test(slow_endurance, ten_thousand_images_leave_the_librarys_memory_flat)
{
    skip_in_the_sample();
    assert_library_stays_flat(MANY_IMAGES);
}

/* Fills the folders all/0 to all/4 alike. */
static void make_pictures(void)
{
    shell_make_photos();
    clml_picture *photo = shell_load("astronaut.jpg", CLML_PIXEL_RGB);
    shell_expect("mkdir -p all/0/0", 0, "", NULL);
    for (size_t i = 0; i < PICTURES; i++) {
        clml_image part = photo->image;
        part.data = photo->pixels + 2 * i * (part.stride_bytes + 3);
        part.width = g_rand_int_range(test_random(), 8, 65);
        part.height = g_rand_int_range(test_random(), 8, 65);
        const char *name = test_format("all/0/0/%zu.%s", i, i % 2 ? "png" : "jpg");
        ASSERT_OK(clml_image_save(&part, test_temp_path(name), NULL, &test_error));
    }
    clml_picture_free(photo);
    shell_expect(test_format("cd all; for i in $(seq %d); do cp -rl 0/0 0/$i; done; for i in 1 2 3 "
                             "4; do cp -rl 0 $i; done",
                             MANY_IMAGES / 5 / PICTURES - 1),
                 0, "", NULL);
}

/* The peak of resident memory. Buffers on PoCL count too. */
static long peak_bytes(const char *command, const char *folder)
{
    const char *line =
        test_format("cd '%s' && exec '%s'/%s --device %s %s >/dev/null", test_temp_path("."),
                    test_build_path("apps"), command, test_device(), folder);
    const char *arguments[] = {"/bin/sh", "-c", line, NULL};
    GPid child;
    cr_assert(g_spawn_async(NULL, (char **)arguments, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                            &child, NULL));
    int status;
    struct rusage usage;
    cr_assert(wait4(child, &status, 0, &usage) == child && status == 0, "%s", line);
    return usage.ru_maxrss * 1024;
}

Test(slow_endurance, ten_thousand_images_leave_the_tools_memory_flat)
{
    static const char *const COMMANDS[] = {"facedetect -o marked", "sift extract -o features",
                                           "imfilter box -o soft"};
    skip_in_the_sample();
    make_pictures();
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        peak_bytes(COMMANDS[i], "all/0/0"); /* Compiling takes more than all else. */
        const long fifth = peak_bytes(COMMANDS[i], "all/0");
        const long all = peak_bytes(COMMANDS[i], "all");
        cr_log_info("%s: %ld bytes, then %ld", COMMANDS[i], fifth, all);
        cr_expect_leq(all, fifth + (long)MANY_IMAGES * BYTES_FOR_A_NAME, "%s: %ld bytes, then %ld",
                      COMMANDS[i], fifth, all);
    }
}
