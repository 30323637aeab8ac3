#include <string.h>

#include "apps/shell.h"

TestSuite(app_clml, .timeout = 120);

Test(app_clml, lists_the_devices_that_the_library_finds)
{
    clml_device_list *list = NULL;
    ASSERT_OK(clml_list_devices(&list, &test_error));
    const shell_result text = shell_run("clml devices");
    cr_assert_eq(text.status, 0);
    json_auto_t *lines = shell_json_lines(shell_run("clml devices --json").out);
    json_t *devices = json_object_get(json_array_get(lines, 0), "devices");
    cr_assert_eq(json_array_size(devices), list->count);
    for (size_t i = 0; i < list->count; i++) {
        const char *name = NULL;
        int index = -1;
        int units = 0;
        cr_assert_eq(json_unpack(json_array_get(devices, i), "{ss si si}", "name", &name, "index",
                                 &index, "compute_units", &units),
                     0);
        cr_assert_str_eq(name, list->devices[i]->name);
        cr_assert_eq(index, (int)i);
        cr_assert_eq(units, (int)list->devices[i]->compute_units);
        cr_assert_not_null(strstr(text.out, test_format("%-4zu %s", i, name)));
    }
    clml_device_list_free(list);
}

Test(app_clml, gives_advice_without_a_driver)
{
    const char *command = "unset OCL_ICD_FILENAMES; OCL_ICD_VENDORS=$PWD clml devices";
    json_auto_t *lines = shell_json_lines(shell_run(test_format("%s --json", command)).out);
    const char *advice = NULL;
    cr_assert_eq(json_unpack(lines, "[{s[!] ss}]", "devices", "advice", &advice), 0);
    shell_expect(command, 0,
                 test_format("ref  The plain C reference (needs no driver)\n\n%s\n", advice), NULL);
}

Test(app_clml, explains_its_usage)
{
    shell_expect("clml --version", 0, test_format("clml (libclml) %s\n", clml_version()), NULL);
    shell_expect("clml --help | grep -c 'clml devices --json'", 0, "1\n", NULL);
    shell_expect("clml", 2, "", "no command");
    shell_expect("clml device", 2, "", "unknown command 'device'");
    shell_expect("clml devices all", 2, "", "takes no argument");
    shell_expect("clml --help > /dev/full", 1, "", "cannot write to standard output");
}
