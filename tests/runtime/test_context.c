/* Choosing devices, and what users are told when there is none. */
#include <string.h>

#include "support/device.h"

TestSuite(context, .timeout = 60);

static clml_status create_on(const char *device, clml_context **out)
{
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = device;
    return clml_context_create(&options, out, &test_error);
}

Test(context, auto_takes_the_first_listed_device)
{
    clml_device_list *list;
    ASSERT_OK(clml_list_devices(&list, &test_error));
    cr_assert_gt(list->count, 0);
    for (size_t i = 0; i < list->count; i++) {
        cr_assert(list->devices[i]->index == (int32_t)i && *list->devices[i]->name);
    }
    clml_context *context = test_context("auto", NULL);
    cr_assert_str_eq(clml_context_device(context, 0)->name, list->devices[0]->name);
    cr_assert_null(clml_context_device(context, 1));
    clml_context_destroy(context);
    clml_device_list_free(list);
}

Test(context, the_option_wins_over_the_environment)
{
    g_setenv("CLML_DEVICE", "REF", TRUE);
    clml_context *from_environment = test_context(NULL, NULL);
    clml_context *from_option = test_context("0", NULL);
    cr_assert_eq(clml_context_device(from_environment, 0)->type, CLML_DEVICE_REFERENCE);
    cr_assert_eq(clml_context_device(from_option, 0)->index, 0);
    clml_context_destroy(from_environment);
    clml_context_destroy(from_option);
}

Test(context, a_device_that_does_not_exist_is_never_replaced)
{
    clml_context *context;
    ASSERT_FAILS(create_on("99", &context), CLML_ERROR_NO_DEVICE, "\"99\"");
    ASSERT_FAILS(create_on("cuda", &context), CLML_ERROR_ARGUMENT, "auto, gpu, cpu, ref");
    ASSERT_FAILS(create_on("-1", &context), CLML_ERROR_ARGUMENT, "\"-1\"");
    cr_assert_null(context);
}

Test(context, without_a_driver_auto_is_the_reference_and_the_rest_advise)
{
    g_setenv("OCL_ICD_VENDORS", test_temp_path(""), TRUE);
    g_unsetenv("OCL_ICD_FILENAMES");
    clml_device_list *list;
    ASSERT_OK(clml_list_devices(&list, &test_error));
    cr_assert(list->count == 0 && strstr(list->advice, "driver"));

    clml_context *context;
    ASSERT_FAILS(create_on("gpu", &context), CLML_ERROR_NO_DEVICE, list->advice);
    ASSERT_FAILS(create_on("cpu", &context), CLML_ERROR_NO_DEVICE, list->advice);
    ASSERT_OK(create_on("auto", &context));
    cr_assert_eq(clml_context_device(context, 0)->type, CLML_DEVICE_REFERENCE);
    clml_context_destroy(context);
    clml_device_list_free(list);
}
