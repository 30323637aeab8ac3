/* The README's C example, which the build cuts out and links against the shared library. */
#include <string.h>

#include "support/support.h"

TestSuite(readme, .timeout = 120);

static const char *run_example(const char *path, bool succeeds)
{
    const char *command[] = {test_build_path("tests/apps/readme-example"), path, NULL};
    g_autofree char *out = NULL;
    g_autofree char *err = NULL;
    int status;
    g_setenv("CLML_DEVICE", test_device(), TRUE);
    cr_assert(g_spawn_sync(NULL, (char **)command, NULL, 0, NULL, NULL, &out, &err, &status, NULL));
    cr_assert_eq(status == 0, succeeds, "%s", err);
    return test_format("%s", succeeds ? out : err);
}

Test(readme, the_example_prints_the_box_that_opencv_finds)
{
    cr_assert_str_eq(run_example(test_source_path("data/samples/astronaut.jpg"), true),
                     "176 65 98 98\n");
}

Test(readme, the_example_reports_a_missing_file)
{
    cr_assert(strstr(run_example("absent.jpg", false), "absent.jpg: No such file"));
}
