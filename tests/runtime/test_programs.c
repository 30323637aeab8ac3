/* Building, caching and launching kernels. */
#include <string.h>
#include <sys/xattr.h>
#include <utime.h>

#include "runtime/cache.h"
#include "runtime/internal.h"
#include "support/device.h"

TestSuite(programs, .timeout = 120);

static const char SOURCE[] = "kernel void put(global int *out, local int *unused)"
                             "{ out[get_global_id(0)] = VALUE; }";

static void append_message(clml_log_level level, const char *message, void *user)
{
    g_string_append_printf(user, "%d %s\n", level, message);
}

static clml_status launch_put(test_rig *rig, rt_kernel *kernel, rt_arg out, size_t local_bytes)
{
    const rt_arg args[] = {out, RT_LOCAL(local_bytes)};
    const rt_launch launch = {"put", kernel, 2, 2, 1, args, 2};
    return rt_enqueue(rig->stream, &launch, &test_error);
}

static test_rig open_cached(const char *cache_dir, GString *log)
{
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = test_device();
    options.schedule = "";
    options.cache_dir = cache_dir;
    options.log = append_message;
    options.log_user = log;
    options.flags = CLML_CONTEXT_PROFILE;
    return test_rig_open_with(&options);
}

static rt_kernel *make_put(test_rig *rig, int value)
{
    const rt_program program = {"test", SOURCE, test_format("-DVALUE=%d", value)};
    rt_kernel *kernel;
    ASSERT_OK(rt_kernel_create(rig->scheduler.device, &program, "put", &kernel, &test_error));
    return kernel;
}

/* Checks the kernel's answer, and destroys it. */
static void run_put(test_rig *rig, rt_kernel *kernel, int value)
{
    int32_t answer[2];
    rt_buffer *out = test_rig_buffer(rig, NULL, sizeof answer);
    ASSERT_OK(launch_put(rig, kernel, RT_SLICED(out, RT_WRITE, sizeof *answer), 4));
    test_rig_read(rig, out, answer, sizeof answer);
    cr_assert(answer[0] == value && answer[1] == value);
    rt_kernel_destroy(kernel);
}

/* Runs the kernel in a new context, checks its answer and its timing, and gives the log. */
static const char *run_cached(const char *cache_dir, int value)
{
    g_autoptr(GString) log = g_string_new("");
    test_rig rig = open_cached(cache_dir, log);
    run_put(&rig, make_put(&rig, value), value);
    cr_assert_eq(test_stage_calls(rig.context, "put"), 1);
    test_rig_close(&rig);
    return test_format("%s", log->str);
}

Test(programs, a_program_is_compiled_once_for_each_set_of_defines)
{
    const char *cache = test_temp_path("cache");
    cr_assert(strstr(run_cached(cache, 1), "compiling the test kernels"));
    cr_assert(!strstr(run_cached(cache, 1), "compiling"));
    cr_assert(strstr(run_cached(cache, 2), "compiling"));
    cr_assert(strstr(run_cached("", 1), "compiling"));
}

Test(programs, a_damaged_cache_file_is_replaced)
{
    const char *cache = test_temp_path("cache");
    run_cached(cache, 1);
    g_autoptr(GDir) folder = g_dir_open(cache, 0, NULL);
    const char *name = test_format("cache/%s", g_dir_read_name(folder));
    g_autofree char *content = NULL;
    gsize size;
    cr_assert(g_file_get_contents(test_temp_path(name), &content, &size, NULL));

    content[size * 3 / 4] ^= 1;
    const size_t lengths[] = {0, 32, size / 2, size};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        test_temp_file(name, content, lengths[i]);
        cr_assert(strstr(run_cached(cache, 1), "is damaged"));
        cr_assert(!strstr(run_cached(cache, 1), "compiling"));
    }
}

Test(programs, an_unwritable_cache_is_only_a_warning)
{
    const char *below_a_file = test_format("%s/cache", test_temp_file("file", "", 0));
    cr_assert(strstr(run_cached(below_a_file, 1), "0 kernel cache: cannot create"));
}

Test(programs, the_program_unused_longest_is_dropped_and_its_kernel_still_runs)
{
    g_autoptr(GString) log = g_string_new("");
    test_rig rig = open_cached(test_temp_path("cache"), log);
    rig.scheduler.device->programs.max_count = 2;
    rt_kernel_destroy(make_put(&rig, 1));
    rt_kernel *dropped = make_put(&rig, 2);
    static const int VALUES[] = {1, 3, 1, 3};
    for (size_t i = 0; i < G_N_ELEMENTS(VALUES); i++) {
        rt_kernel_destroy(make_put(&rig, VALUES[i]));
    }
    cr_assert_eq(test_stage_calls(rig.context, "load kernels"), 3);
    run_put(&rig, dropped, 2);
    run_put(&rig, make_put(&rig, 2), 2);
    cr_assert_eq(test_stage_calls(rig.context, "load kernels"), 4);

    const char *notice = test_format("%d compiling the test kernels", CLML_LOG_NOTICE);
    cr_assert(strstr(log->str, notice) && strstr(log->str, notice) == g_strrstr(log->str, notice));
    test_rig_close(&rig);
}

static const char *key_of(int number)
{
    return test_format("%064d", number);
}

/* Stores a file of 1,000 bytes, which was last used at the time `number`. */
static const char *store_old(const char *folder, int number)
{
    static const char BINARY[1000 - 32];
    ASSERT_OK(cache_store(folder, key_of(number), BINARY, sizeof BINARY, &test_error));
    const char *path = test_format("%s/%s", folder, key_of(number));
    cr_assert_eq(utime(path, &(struct utimbuf){number, number}), 0);
    return path;
}

Test(programs, a_full_disk_cache_loses_only_its_own_oldest_binaries)
{
    const char *cache = test_temp_path("cache");
    const char *verdict = store_old(test_temp_path("cache/verdicts"), 0);
    const char *foreign = test_temp_file(test_format("cache/%s", key_of(99)), "a blob", 6);
    const char *notes = test_temp_file("cache/notes", SOURCE, sizeof SOURCE);
    cr_assert(utime(foreign, &(struct utimbuf){0}) == 0 && utime(notes, &(struct utimbuf){0}) == 0);
    const char *paths[9];
    for (int i = 0; i < 9; i++) {
        paths[i] = store_old(cache, i + 1);
    }
    removexattr(paths[1], "user.creator");
    cache_trim(cache, 9006);
    cr_assert(g_file_test(paths[0], G_FILE_TEST_EXISTS));

    cache_mark_used(cache, key_of(1));
    cache_trim(cache, 8000);
    for (int i = 0; i < 9; i++) {
        cr_assert_eq(g_file_test(paths[i], G_FILE_TEST_EXISTS), i == 0 || i > 3, "file %d", i);
    }
    cache_trim(cache, 0);
    cr_assert(!g_file_test(paths[0], G_FILE_TEST_EXISTS));
    cr_assert(g_file_test(verdict, G_FILE_TEST_EXISTS) &&
              g_file_test(foreign, G_FILE_TEST_EXISTS) && g_file_test(notes, G_FILE_TEST_EXISTS));
}

Test(programs, storing_a_binary_trims_the_disk_cache)
{
    const char *cache = test_temp_path("cache");
    const char *old = store_old(cache, 1);
    g_autoptr(GString) log = g_string_new("");
    test_rig rig = open_cached(cache, log);
    rig.scheduler.device->programs.max_disk_bytes = 1000;
    rt_kernel_destroy(make_put(&rig, 1));
    cr_assert(!g_file_test(old, G_FILE_TEST_EXISTS));
    test_rig_close(&rig);
}

Test(programs, a_build_error_carries_the_compilers_words)
{
    test_rig rig = test_rig_open(NULL);
    const rt_program program = {"test", SOURCE, "-DVALUE=no_such_name"};
    rt_kernel *kernel;
    ASSERT_FAILS(rt_kernel_create(rig.scheduler.device, &program, "put", &kernel, &test_error),
                 CLML_ERROR_DEVICE, "no_such_name");
    test_rig_close(&rig);
}

Test(programs, a_launch_that_does_not_fit_is_refused)
{
    test_rig rig = test_rig_open(NULL);
    rt_kernel *kernel;
    ASSERT_OK(rt_kernel_create(rig.scheduler.device, &(rt_program){"test", SOURCE, "-DVALUE=1"},
                               "put", &kernel, &test_error));
    rt_buffer *out = test_rig_buffer(&rig, NULL, 8);
    ASSERT_OK(launch_put(&rig, kernel, RT_SLICED(out, RT_WRITE, 4), 4));
    ASSERT_FAILS(launch_put(&rig, kernel, RT_SLICED(out, RT_WRITE, 8), 4), CLML_ERROR_ARGUMENT,
                 "need 16 bytes");
    const size_t local_bytes = rt_device_traits(rig.scheduler.device)->local_bytes;
    ASSERT_FAILS(launch_put(&rig, kernel, RT_PRIVATE(out), local_bytes + 64), CLML_ERROR_DEVICE,
                 "local memory");
    rt_kernel_destroy(kernel);
    test_rig_close(&rig);
}

/* PoCL aborts here unless runtime/grid_guard.c keeps the launches apart. */
Test(programs, one_kernel_may_run_on_several_streams_while_its_grid_grows)
{
    enum {
        STREAMS = 4,
        ROUNDS = 3
    };
    static const char COUNT[] = "kernel void count(volatile global uint *out, uint turns)"
                                "{ while (get_global_id(0) == 0 && turns--) { ++*out; } }";
    const uint32_t turns = 20000000;
    g_setenv("POCL_MAX_PTHREAD_COUNT", "4", TRUE);
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = "cpu";
    test_rig rigs[STREAMS];
    rt_kernel *kernels[STREAMS];
    rt_buffer *counts[STREAMS];
    for (size_t i = 0; i < STREAMS; i++) {
        rigs[i] = test_rig_open_with(&options);
        counts[i] = test_rig_buffer(&rigs[i], NULL, sizeof(uint32_t));
        ASSERT_OK(rt_kernel_create(rigs[i].scheduler.device, &(rt_program){"test", COUNT, ""},
                                   "count", &kernels[i], &test_error));
    }
    for (size_t round = 1; round <= ROUNDS; round++) {
        for (size_t i = 0; i < STREAMS; i++) {
            const rt_arg args[] = {RT_PRIVATE(counts[i]), RT_VALUE(turns)};
            const rt_launch launch = {"count", kernels[i], 1, round * STREAMS + i, 1, args, 2};
            ASSERT_OK(rt_enqueue(rigs[i].stream, &launch, &test_error));
            ASSERT_OK(rt_flush(rigs[i].stream, &test_error));
        }
        for (size_t i = 0; i < STREAMS; i++) {
            uint32_t count;
            test_rig_read(&rigs[i], counts[i], &count, sizeof count);
            cr_assert_eq(count, turns * round);
        }
    }
    for (size_t i = 0; i < STREAMS; i++) {
        rt_kernel_destroy(kernels[i]);
        test_rig_close(&rigs[i]);
    }
}
