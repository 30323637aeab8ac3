/* clml devices: lists the OpenCL devices, and says how to get a missing driver working. */
#include <inttypes.h>

#include "clml/tool.h"
#include "common/message.h"

enum {
    KIB = 1 << 10,
    MIB = 1 << 20,
};

static const char *type_name(clml_device_type type)
{
    return type == CLML_DEVICE_GPU ? "gpu" : type == CLML_DEVICE_CPU ? "cpu" : "other";
}

json_t *devices_describe(const clml_device_info *device)
{
    clml_tuning *tuning;
    clml_tuning_load(device, NULL, &tuning, NULL);
    json_t *object = json_pack("{si ss}", "index", device->index, "type", type_name(device->type));
    json_object_set_new(object, "name", json_line_text(device->name));
    json_object_set_new(object, "platform", json_line_text(device->platform));
    json_object_set_new(object, "driver_version", json_line_text(device->driver_version));
    json_object_set_new(object, "opencl_version", json_line_text(device->opencl_version));
    json_object_set_new(object, "compute_units", json_integer(device->compute_units));
    json_object_set_new(object, "max_group_items", json_integer(device->max_group_items));
    json_object_set_new(object, "memory_bytes", json_integer(device->memory_bytes));
    json_object_set_new(object, "max_buffer_bytes", json_integer(device->max_buffer_bytes));
    json_object_set_new(object, "local_memory_bytes", json_integer(device->local_memory_bytes));
    json_object_set_new(object, "tested", json_boolean(device->flags & CLML_DEVICE_TESTED));
    json_object_set_new(object, "tuning", json_line_text(tuning ? tuning->schedule : NULL));
    clml_tuning_free(tuning);
    return object;
}

static void print_tuning(const clml_device_info *device)
{
    clml_tuning *tuning;
    clml_error error;
    if (clml_tuning_load(device, NULL, &tuning, &error) != CLML_OK) {
        message_warning("%s", error.message);
    }
    puts(tuning && tuning->schedule ? "tuned" : "not tuned");
    clml_tuning_free(tuning);
}

static void print_json(const clml_device_list *list)
{
    json_t *devices = json_array();
    for (size_t i = 0; i < list->count; i++) {
        json_array_append_new(devices, devices_describe(list->devices[i]));
    }
    json_line_print(
        stdout, json_pack("{so so}", "devices", devices, "advice", json_line_text(list->advice)));
}

static void print_text(const clml_device_list *list, bool verbose)
{
    for (size_t i = 0; i < list->count; i++) {
        const clml_device_info *device = list->devices[i];
        printf("%-4" PRId32 " %s (%s, %" PRIu32 " compute units, %" PRIu64 " MiB)\n", device->index,
               device->name, type_name(device->type), device->compute_units,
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

exit_status devices_run(const cli_options *options, const clml_device_list *list)
{
    if (options->json) {
        print_json(list);
    } else {
        print_text(list, options->verbose);
    }
    return STATUS_DONE;
}
