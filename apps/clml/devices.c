#include "devices.h"

#include <clml/context.h>
#include <inttypes.h>

#include "common/json_line.h"
#include "common/message.h"

enum {
    KIB = 1 << 10,
    MIB = 1 << 20,
};

static const char *type_name(clml_device_type type)
{
    switch (type) {
    case CLML_DEVICE_CPU:
        return "cpu";
    case CLML_DEVICE_GPU:
        return "gpu";
    default:
        return "other";
    }
}

static json_t *describe(const clml_device_info *device)
{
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
    return object;
}

static void print_json(const clml_device_list *list)
{
    json_t *devices = json_array();
    for (size_t i = 0; i < list->count; i++) {
        json_array_append_new(devices, describe(list->devices[i]));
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
        printf("     %s, driver %s\n", device->platform, device->driver_version);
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
