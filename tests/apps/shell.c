#include "apps/shell.h"

#include <string.h>
#include <sys/wait.h>

/* Criterion gives a test's process the suite's data unaligned. */
static double suite_timeout(void)
{
    struct criterion_test_extra_data data;
    const char *bytes = (const char *)criterion_current_suite->data;
    memcpy(&data, bytes, sizeof data);
    return data.timeout;
}

shell_result shell_run(const char *command)
{
    g_auto(GStrv) environment = g_get_environ();
    const char *path = test_format("%s:%s", test_build_path("apps"), g_getenv("PATH"));
    environment = g_environ_setenv(environment, "PATH", path, TRUE);
    environment = g_environ_setenv(environment, "CLML_DEVICE", "ref", TRUE);
    environment = g_environ_setenv(environment, "LC_ALL", "C", TRUE);

    /* Criterion's timeout leaves children running, and with several jobs it may not fire. */
    const char *seconds = test_format("%.0f", suite_timeout());
    const char *arguments[] = {"timeout", seconds, "/bin/sh", "-c", command, NULL};
    g_autofree char *out = NULL;
    g_autofree char *err = NULL;
    int status = 0;
    cr_assert(g_spawn_sync(test_temp_path("."), (char **)arguments, environment,
                           G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &err, &status, NULL));
    cr_assert(WIFEXITED(status), "%s: ended by a signal: %s", command, err);
    return (shell_result){WEXITSTATUS(status), test_format("%s", out), test_format("%s", err)};
}

void shell_expect(const char *command, int status, const char *out, const char *err)
{
    const shell_result got = shell_run(command);
    const bool err_matches = err ? strstr(got.err, err) != NULL : !*got.err;
    cr_assert(got.status == status && strcmp(got.out, out) == 0 && err_matches,
              "%s\nexpected status %d, \"%s\" and \"%s\"\ngot status %d, \"%s\" and \"%s\"",
              command, status, out, err ? err : "", got.status, got.out, got.err);
}

const char *shell_mpirun(size_t rank_count)
{
    /* Open MPI's settings, as variables so that MPICH ignores them: root may run it, on more ranks
     * than cores, without a network, and in a container that forbids reading another's memory. */
    static const char SETTINGS[] =
        "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_orte_execute_quiet=1 "
        "OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_hwloc_base_binding_policy=none "
        "OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_plm=isolated OMPI_MCA_oob_tcp_if_include=lo "
        "OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_btl_vader_single_copy_mechanism=none "
        "UCX_TLS=self,posix "
        /* MPI leaks from plug-ins that it has unloaded, which no suppression can name. */
        "ASAN_OPTIONS=\"$ASAN_OPTIONS:detect_leaks=0\"";
    if (!CLML_HAS_MPI) {
        cr_skip_test("missing MPI: the build has none");
    }
    const char *launcher = g_getenv("CLML_TEST_MPIRUN");
    /* Launchers that start together race to make their common folder. */
    return test_format("env %s OMPI_MCA_orte_tmpdir_base='%s' %s -n %zu", SETTINGS,
                       test_temp_path("."), launcher ? launcher : "mpirun", rank_count);
}

json_t *shell_json_lines(const char *text)
{
    cr_assert(g_str_has_suffix(text, "\n"), "not whole lines: %s", text);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    json_t *all = json_array();
    for (char **line = lines; line[1]; line++) {
        cr_assert_eq(json_array_append_new(all, json_loads(*line, 0, NULL)), 0, "not JSON: %s",
                     *line);
    }
    return all;
}

clml_picture *shell_load(const char *name, clml_pixel_format format)
{
    clml_picture_options options = CLML_PICTURE_OPTIONS_INIT;
    options.format = format;
    clml_picture *picture = NULL;
    ASSERT_OK(clml_picture_load(test_temp_path(name), &options, &picture, &test_error));
    return picture;
}

void shell_make_photos(void)
{
    const char *samples = test_source_path("data/samples");
    shell_expect(
        test_format("cp '%s/astronaut.jpg' . && cp '%s/coffee.jpg' none.jpg", samples, samples), 0,
        "", NULL);
    clml_picture *photo = shell_load("astronaut.jpg", CLML_PIXEL_RGB);
    const size_t stride = photo->image.stride_bytes;
    const clml_image head = {photo->pixels + 20 * stride + 130 * 3, FACE_PICTURE_WIDTH,
                             FACE_PICTURE_HEIGHT, stride, CLML_PIXEL_RGB};
    ASSERT_OK(clml_image_save(&head, test_temp_path("face.png"), NULL, &test_error));
    clml_picture_free(photo);
}

const json_t *shell_json_all(const char *command)
{
    static json_t *kept;
    const shell_result got = shell_run(command);
    cr_assert_eq(got.status, 0, "%s: %s", command, got.err);
    json_t *lines = shell_json_lines(got.out);
    kept = kept ? kept : json_array();
    json_array_append_new(kept, lines);
    return lines;
}

const json_t *shell_json(const char *command)
{
    const json_t *lines = shell_json_all(command);
    cr_assert_eq(json_array_size(lines), 1);
    return json_array_get(lines, 0);
}

double shell_number(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    cr_assert(json_is_number(value), "no number called %s", key);
    return json_number_value(value);
}
