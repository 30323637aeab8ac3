#include "clml/devices.h"

#include <clml/context.h>
#include <inttypes.h>

#include "clml/target.h"
#include "common/json_line.h"
#include "common/message.h"

enum {
    KIB = 1 << 10,
    MIB = 1 << 20,
};

static void print_tuning(const clml_device_info *device)
{
    clml_error error = {CLML_OK, ""};
    g_autofree char *schedule = target_stored_schedule(device, &error);
    if (error.status != CLML_OK) {
        message_warning("%s", error.message);
    }
    puts(schedule ? "tuned" : "not tuned");
}

static void print_json(const clml_device_list *list)
{
    json_t *devices = json_array();
    for (size_t i = 0; i < list->count; i++) {
        json_array_append_new(devices, target_describe(list->devices[i]));
    }
    json_line_print(
        stdout, json_pack("{so so}", "devices", devices, "advice", json_line_text(list->advice)));
}

static void print_text(const clml_device_list *list, bool verbose)
{
    for (size_t i = 0; i < list->count; i++) {
        const clml_device_info *device = list->devices[i];
        printf("%-4" PRId32 " %s (%s, %" PRIu32 " compute units, %" PRIu64 " MiB)\n", device->index,
               device->name, target_type_name(device->type), device->compute_units,
               device->memory_bytes / MIB);
        printf("     %s, driver %s, ", device->platform, device->driver_version);
        print_tuning(device);
        if (device->flags & CLML_DEVICE_RASTERISER) {
            puts("     A software rasteriser, which auto never takes");
        } else if (!(device->flags & CLML_DEVICE_TESTED)) {
            puts("     An untested driver: each module is checked on it at first use");
        }
        if (verbose) {
            printf("     %s\n", device->opencl_version);
            printf("     buffers up to %" PRIu64 " MiB, groups up to %" PRIu32 " items, %" PRIu64
                   " KiB of local memory\n",
                   device->max_buffer_bytes / MIB, device->max_group_items,
                   device->local_memory_bytes / KIB);
        }
    }
    puts("ref  The plain C reference (needs no driver)");
    if (list->advice) {
        printf("\n%s\n", list->advice);
    }
}

exit_status devices_run(const cli_options *options)
{
    clml_device_list *list = NULL;
    clml_error error;
    if (clml_list_devices(&list, &error) != CLML_OK) {
        message_error("%s", error.message);
        return STATUS_FAILED;
    }
    if (options->json) {
        print_json(list);
    } else {
        print_text(list, options->verbose);
    }
    clml_device_list_free(list);
    return STATUS_DONE;
}
