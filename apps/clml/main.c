/* clml: lists, checks and tunes the devices that libclml runs on. man/clml.1.scd is the manual. */
#include "clml/tool.h"
#include "common/device.h"
#include "common/message.h"

/* Identical devices share a tuning. */
static bool are_identical(const clml_device_info *a, const clml_device_info *b)
{
    return g_str_equal(a->name, b->name) && g_str_equal(a->platform, b->platform) &&
           g_str_equal(a->driver_version, b->driver_version) &&
           a->compute_units == b->compute_units;
}

/* Adds the whole devices that --device names to `chosen`, each once. `auto` is device 0. */
static exit_status choose_devices(settings *given, const clml_device_list *list, GPtrArray *chosen)
{
    cli_options *options = &given->common;
    const char *name = options->device ? options->device : g_getenv("CLML_DEVICE");
    if (!name || !*name || g_ascii_strcasecmp(name, "auto") == 0) {
        options->device = "0";
    } else if (g_ascii_strcasecmp(name, "ref") == 0) {
        cli_refuse("'%s' needs an OpenCL device, but %s is ref", options->operands[0],
                   options->device ? "--device" : "CLML_DEVICE");
    }
    clml_context *context = NULL;
    const exit_status status = device_open(options, &(clml_job){0}, &context);
    const clml_device_info *opened;
    for (size_t i = 0; (opened = clml_context_device(context, i)); i++) {
        const clml_device_info *device = list->devices[opened->index];
        bool is_new = true;
        for (size_t k = 0; k < chosen->len; k++) {
            is_new &= given->command == COMMAND_TUNE ? !are_identical(chosen->pdata[k], device)
                                                     : chosen->pdata[k] != device;
        }
        if (is_new) {
            g_ptr_array_add(chosen, (void *)device);
        }
    }
    clml_context_destroy(context);
    return status;
}

static exit_status run_on_each_device(settings *given, const clml_device_list *list)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    exit_status worst = choose_devices(given, list, chosen);
    for (size_t i = 0; i < chosen->len; i++) {
        const clml_device_info *device = chosen->pdata[i];
        g_autofree char *index = g_strdup_printf("%d", device->index);
        given->common.device = index;
        if (!given->common.json) {
            printf("Device %d: %s (%s, driver %s)\n", device->index, device->name, device->platform,
                   device->driver_version);
            cli_flush();
        }
        const exit_status status =
            (given->command == COMMAND_TUNE ? tune_run : selftest_run)(given, device);
        worst = MAX(worst, status);
    }
    return worst;
}

int main(int argc, char **argv)
{
    settings given;
    settings_parse(argc, argv, &given);
    clml_device_list *list;
    clml_error error;
    exit_status status = STATUS_FAILED;
    if (clml_list_devices(&list, &error) != CLML_OK) {
        message_error("%s", error.message);
    } else if (given.command == COMMAND_DEVICES) {
        status = devices_run(&given.common, list);
    } else {
        status = run_on_each_device(&given, list);
    }
    clml_device_list_free(list);
    return cli_finish(status);
}
