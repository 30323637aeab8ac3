/* clml: looks after the devices that libclml runs on. man/clml.1.scd is the manual. */
#include <string.h>

#include "devices.h"

int main(int argc, char **argv)
{
    static const cli_command command = {
        .tool = "clml",
        .operands = "COMMAND",
        .summary = "Commands:\n"
                   "  devices    List the OpenCL devices, and say how to fix a missing driver",
        .examples = "Examples:\n"
                    "  clml devices\n"
                    "  clml devices --json",
    };
    cli_options options;
    cli_parse(&command, argc, argv, &options);
    const char *name = options.operands[0];
    if (!name) {
        cli_refuse("no command; 'clml devices' lists the devices");
    }
    if (strcmp(name, "devices") != 0) {
        cli_refuse("unknown command '%s'", name);
    }
    if (options.operands[1]) {
        cli_refuse("'%s' takes no argument, but got '%s'", name, options.operands[1]);
    }
    const exit_status status = devices_run(&options);
    cli_options_clear(&options);
    return cli_finish(status);
}
