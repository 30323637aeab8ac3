/* clml: looks after the devices that libclml runs on. man/clml.1.scd is the manual. */
#include "clml/devices.h"
#include "clml/selftest.h"
#include "clml/target.h"
#include "clml/tune.h"
#include "common/device.h"

static exit_status run_on_device(settings *given)
{
    const bool is_tuning = given->command == COMMAND_TUNE;
    if (is_tuning) {
        g_unsetenv("CLML_SCHEDULE"); /* It would distort the ceilings. */
    }
    clml_context *context = NULL;
    exit_status status = target_open(&given->common, &context);
    if (status == STATUS_DONE) {
        status = (is_tuning ? tune_run : selftest_run)(given, context);
    }
    device_close(&given->common, context);
    return status;
}

int main(int argc, char **argv)
{
    settings given;
    settings_parse(argc, argv, &given);
    const exit_status status =
        given.command == COMMAND_DEVICES ? devices_run(&given.common) : run_on_device(&given);
    settings_clear(&given);
    return cli_finish(status);
}
