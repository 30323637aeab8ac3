#include "support/support.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

clml_error test_error;

static GStringChunk *strings;
static GRand *generator;
static const char *temp_dir;

void test_assert_status(clml_status got, clml_status expected, const char *text, const char *file,
                        int line)
{
    const char *message = got == CLML_OK ? "" : test_error.message;
    cr_assert(got == expected && strstr(message, text), "%s:%d: expected %s \"%s\", got %s \"%s\"",
              file, line, clml_status_string(expected), text, clml_status_string(got), message);
    cr_assert(expected != CLML_OK || test_error.status == CLML_OK,
              "%s:%d: it succeeded, but wrote \"%s\"", file, line, test_error.message);
}

const char *test_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!strings) {
        strings = g_string_chunk_new(4096);
    }
    return g_string_chunk_insert(strings, text);
}

static const char *setting(const char *variable, const char *fallback)
{
    const char *value = getenv(variable);
    return value && *value ? value : fallback;
}

/* Neither the tests nor the programs that they start take the developer's own tuning. */
__attribute__((constructor)) static void isolate_tuning(void)
{
    g_setenv("CLML_TUNING_DIR", setting("CLML_TEST_TUNING_DIR", ""), TRUE);
}

/* The tests and the probes have libclml linked into them, and are not installed. */
__attribute__((constructor)) static void find_check_program(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : ".");
    g_autofree char *path = g_build_filename(folder, "../lib/clml-check", NULL);
    g_setenv("CLML_CHECK_PROGRAM", path, TRUE);
}

const char *test_source_path(const char *relative)
{
    return test_format("%s/%s", setting("CLML_TEST_SOURCE", CLML_SOURCE_DIR), relative);
}

const char *test_build_path(const char *relative)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    cr_assert_not_null(program);
    g_autofree char *folder = g_path_get_dirname(program);
    return test_format("%s/../%s", folder, relative);
}

const char *test_data_path(const char *relative)
{
    const char *folder = setting("CLML_TEST_DATA", NULL);
    if (!folder) {
        cr_skip_test("missing data: CLML_TEST_DATA is not set");
    }
    return test_format("%s/%s", folder, relative);
}

const char *test_cascade_path(const char *name)
{
    const char *folder = setting("CLML_TEST_CASCADES", "/usr/share/opencv4");
    const char *family = g_str_has_prefix(name, "lbp") ? "lbpcascades" : "haarcascades";
    if (!g_file_test(test_format("%s/%s", folder, family), G_FILE_TEST_IS_DIR)) {
        cr_skip_test("missing cascades in %s: install opencv-data", folder);
    }
    return test_format("%s/%s/%s", folder, family, name);
}

static void remove_temp_dir(void)
{
    const char *command[] = {"rm", "-rf", temp_dir, NULL};
    g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL,
                 NULL);
}

const char *test_temp_path(const char *relative)
{
    if (!temp_dir) {
        g_autofree char *made = g_dir_make_tmp("clml-test-XXXXXX", NULL);
        cr_assert_not_null(made);
        temp_dir = test_format("%s", made);
        atexit(remove_temp_dir);
    }
    return test_format("%s/%s", temp_dir, relative);
}

const char *test_temp_file(const char *relative, const void *data, size_t size)
{
    const char *path = test_temp_path(relative);
    g_autofree char *folder = g_path_get_dirname(path);
    cr_assert_eq(g_mkdir_with_parents(folder, 0700), 0);
    cr_assert(g_file_set_contents(path, data, (gssize)size, NULL));
    return path;
}

const char *test_device(void)
{
    return setting("CLML_TEST_DEVICE", "0");
}

uint64_t test_peak_bytes(void)
{
    struct rusage usage;
    cr_assert_eq(getrusage(RUSAGE_SELF, &usage), 0);
    return (uint64_t)usage.ru_maxrss * 1024;
}

GRand *test_random(void)
{
    if (!generator) {
        generator = g_rand_new_with_seed(strtoul(setting("CLML_TEST_SEED", "1"), NULL, 10));
    }
    return generator;
}
