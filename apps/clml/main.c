/* clml: looks after the devices that libclml runs on. man/clml.1.scd is the manual. */
#include "clml/devices.h"
#include "clml/selftest.h"
#include "clml/target.h"
#include "clml/tune.h"
#include "common/device.h"
#include "common/message.h"

/* `given` names the device. */
static exit_status run_on_device(settings *given, const clml_device_info *device)
{
    if (given->command != COMMAND_TUNE) {
        return selftest_run(given, device);
    }
    clml_context *context = NULL;
    exit_status status = target_open(&given->common, &context);
    if (status == STATUS_DONE) {
        status = tune_run(given, context);
        device_close(&given->common, context);
    }
    return status;
}

/* Checks and tunings are of one whole device, so those of a list take turns. */
static exit_status run_in_turn(settings *given, const GArray *indices)
{
    clml_device_list *list = NULL;
    clml_error error;
    if (clml_list_devices(&list, &error) != CLML_OK) {
        message_error("%s", error.message);
        return STATUS_FAILED;
    }
    exit_status worst = STATUS_DONE;
    for (size_t i = 0; i < indices->len; i++) {
        const int32_t index = g_array_index(indices, int32_t, i);
        g_free(given->common.device);
        given->common.device = g_strdup_printf("%d", index);
        const exit_status status = (size_t)index < list->count
                                       ? run_on_device(given, list->devices[index])
                                       : STATUS_FAILED;
        worst = MAX(worst, status);
    }
    clml_device_list_free(list);
    return worst;
}

static exit_status run_on_devices(settings *given)
{
    const bool is_tuning = given->command == COMMAND_TUNE;
    if (is_tuning) {
        g_unsetenv("CLML_SCHEDULE"); /* It would distort the ceilings. */
    }
    clml_context *context = NULL;
    const exit_status status = target_open(&given->common, &context);
    if (status != STATUS_DONE) {
        return status;
    }
    g_autoptr(GArray) indices = target_list(context, is_tuning);
    clml_context_destroy(context);
    return run_in_turn(given, indices);
}

int main(int argc, char **argv)
{
    settings given;
    settings_parse(argc, argv, &given);
    const exit_status status =
        given.command == COMMAND_DEVICES ? devices_run(&given.common) : run_on_devices(&given);
    settings_clear(&given);
    return cli_finish(status);
}
