#include "clml/target.h"

#include <clml/tuning.h>

#include "common/device.h"
#include "common/json_line.h"

static const char *name_in(const cli_options *options)
{
    return options->device ? options->device : g_getenv("CLML_DEVICE");
}

exit_status target_open(cli_options *options, clml_context **out)
{
    const char *name = name_in(options);
    if (!name || !*name || g_ascii_strcasecmp(name, "auto") == 0) {
        g_free(options->device);
        options->device = g_strdup("0");
    } else if (g_ascii_strcasecmp(name, "ref") == 0) {
        cli_refuse("'%s' needs an OpenCL device, but %s is ref", options->operands[0],
                   options->device ? "--device" : "CLML_DEVICE");
    }
    return device_open(options, &(clml_job){0}, out);
}

static bool are_twins(const clml_device_info *a, const clml_device_info *b)
{
    return g_str_equal(a->name, b->name) && g_str_equal(a->platform, b->platform) &&
           g_str_equal(a->driver_version, b->driver_version) &&
           a->compute_units == b->compute_units;
}

GArray *target_list(const clml_context *context, bool skips_twins)
{
    GArray *indices = g_array_new(FALSE, FALSE, sizeof(int32_t));
    const clml_device_info *device = NULL;
    for (size_t i = 0; (device = clml_context_device(context, i)); i++) {
        bool is_new = true;
        for (size_t k = 0; k < i; k++) {
            const clml_device_info *earlier = clml_context_device(context, k);
            is_new &=
                earlier->index != device->index && !(skips_twins && are_twins(earlier, device));
        }
        if (is_new) {
            g_array_append_vals(indices, &device->index, 1);
        }
    }
    return indices;
}

clml_context *target_reopen(const clml_device_info *device, const char *schedule, clml_error *error)
{
    g_autofree char *index = g_strdup_printf("%d", device->index);
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.device = index;
    options.schedule = schedule;
    options.memory_limit = device->memory_bytes;
    options.flags = CLML_CONTEXT_UNTUNED;
    clml_context *context;
    return clml_context_create(&options, &context, error) == CLML_OK ? context : NULL;
}

void target_print(const clml_device_info *device)
{
    printf("Device %d: %s (%s, driver %s)\n", device->index, device->name, device->platform,
           device->driver_version);
    cli_flush();
}

const char *target_type_name(clml_device_type type)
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

json_t *target_describe(const clml_device_info *device)
{
    json_t *object =
        json_pack("{si ss}", "index", device->index, "type", target_type_name(device->type));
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
    g_autofree char *tuning = target_stored_schedule(device, NULL);
    json_object_set_new(object, "tuning", json_line_text(tuning));
    return object;
}

char *target_stored_schedule(const clml_device_info *device, clml_error *error)
{
    clml_tuning *tuning;
    if (clml_tuning_load(device, NULL, &tuning, error) != CLML_OK) {
        return NULL;
    }
    char *schedule = g_strdup(tuning->schedule);
    clml_tuning_free(tuning);
    return schedule;
}
