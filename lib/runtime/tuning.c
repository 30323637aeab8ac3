/* Stored tunings. Each device has a file of its own, so that two writers cannot lose each other's
 * work. docs/devices.md gives the format. */
#include <clml/tuning.h>
#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/file.h"
#include "core/input.h"
#include "runtime/internal.h"

enum {
    FORMAT = 1,
    MAX_SCHEDULE_BYTES = 4096,
    MAX_FILE_BYTES = 1 << 16,
    NAME_DIGITS = 16,
};

static const char GROUP[] = "tuning";

char *rt_tuning_folder(const char *given)
{
    const char *folder = given ? given : g_getenv("CLML_TUNING_DIR");
    return folder ? g_strdup(folder) : g_build_filename(g_get_user_config_dir(), "clml", NULL);
}

/* Leaves `*path` NULL if tunings are turned off. */
static clml_status find_path(const clml_device_info *device, const char *given, char **path,
                             clml_error *error)
{
    if (device->type == CLML_DEVICE_REFERENCE) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "the C reference has no tuning");
    }
    g_autofree char *folder = rt_tuning_folder(given);
    if (*folder) {
        g_autofree char *identity =
            g_strdup_printf("%s\n%s\n%s\n%u", device->name, device->platform,
                            device->driver_version, device->compute_units);
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
        g_autofree char *name = g_strdup_printf("%.*s.tuning", NAME_DIGITS, digest);
        *path = g_build_filename(folder, name, NULL);
    }
    return CLML_OK;
}

static bool is_storable(const char *schedule)
{
    size_t length = 0;
    while (g_ascii_isprint(schedule[length])) {
        length++;
    }
    return !schedule[length] && length <= MAX_SCHEDULE_BYTES;
}

static clml_status decode(const clml_bytes *file, char **schedule, clml_error *error)
{
    g_autoptr(GKeyFile) keys = g_key_file_new();
    /* A file that was cut short may still parse, with `group=12` for `group=128`. */
    const bool is_whole =
        file->size > 0 && file->data[file->size - 1] == '\n' &&
        g_key_file_load_from_data(keys, (const char *)file->data, file->size, 0, NULL);
    const int format = is_whole ? g_key_file_get_integer(keys, GROUP, "format", NULL) : 0;
    if (format > FORMAT) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED,
                    "the tuning has format %d, and this version reads up to %d", format, FORMAT);
    }
    g_autofree char *text =
        format == FORMAT ? g_key_file_get_string(keys, GROUP, "schedule", NULL) : NULL;
    if (!text || !is_storable(text)) {
        return FAIL(error, CLML_ERROR_MALFORMED, "the tuning is damaged");
    }
    *schedule = g_steal_pointer(&text);
    return CLML_OK;
}

static bool is_absent(int cause)
{
    return cause == ENOENT || cause == ENOTDIR;
}

static clml_status read_schedule(const char *path, char **schedule, clml_error *error)
{
    if (!path || (g_access(path, F_OK) != 0 && is_absent(errno))) {
        return CLML_OK;
    }
    clml_bytes *file;
    TRY(clml_input_read(path, NULL, MAX_FILE_BYTES, &file, error));
    const clml_status status = decode(file, schedule, error);
    clml_bytes_free(file);
    if (status != CLML_OK) {
        error_prefix(error, "%s", path);
    }
    return status;
}

clml_status clml_tuning_load(const clml_device_info *device, const char *folder, clml_tuning **out,
                             clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(device, error);
    g_autofree char *path = NULL;
    char *schedule = NULL;
    TRY(find_path(device, folder, &path, error));
    TRY(read_schedule(path, &schedule, error));
    *out = g_new(clml_tuning, 1);
    **out = (clml_tuning){schedule, g_steal_pointer(&path)};
    return CLML_OK;
}

void clml_tuning_free(clml_tuning *tuning)
{
    if (tuning) {
        g_free((char *)tuning->schedule);
        g_free((char *)tuning->path);
        g_free(tuning);
    }
}

static char *encode(const clml_device_info *device, const char *schedule)
{
    g_autoptr(GKeyFile) keys = g_key_file_new();
    g_key_file_set_integer(keys, GROUP, "format", FORMAT);
    /* These are for people: the file's name says which device it is for. */
    g_key_file_set_string(keys, GROUP, "device", device->name);
    g_key_file_set_string(keys, GROUP, "platform", device->platform);
    g_key_file_set_string(keys, GROUP, "driver", device->driver_version);
    g_key_file_set_uint64(keys, GROUP, "compute_units", device->compute_units);
    g_key_file_set_string(keys, GROUP, "libclml", CLML_VERSION);
    g_key_file_set_string(keys, GROUP, "schedule", schedule);
    return g_key_file_to_data(keys, NULL, NULL);
}

clml_status clml_tuning_save(const clml_device_info *device, const char *folder,
                             const char *schedule, clml_error *error)
{
    REQUIRE(device, error);
    REQUIRE(schedule, error);
    if (!is_storable(schedule)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "a stored schedule is at most %d characters of printable ASCII",
                    MAX_SCHEDULE_BYTES);
    }
    g_autofree char *path = NULL;
    TRY(find_path(device, folder, &path, error));
    if (!path) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "cannot store a tuning: its folder (CLML_TUNING_DIR) is set to \"\"");
    }
    g_autofree char *parent = g_path_get_dirname(path);
    if (g_mkdir_with_parents(parent, 0777) != 0) {
        return FAIL(error, CLML_ERROR_IO, "cannot create %s: %s", parent, g_strerror(errno));
    }
    g_autofree char *text = encode(device, schedule);
    return file_write(path, text, strlen(text), error);
}

clml_status clml_tuning_remove(const clml_device_info *device, const char *folder,
                               clml_error *error)
{
    REQUIRE(device, error);
    g_autofree char *path = NULL;
    TRY(find_path(device, folder, &path, error));
    if (path && g_unlink(path) != 0 && !is_absent(errno)) {
        return FAIL(error, CLML_ERROR_IO, "cannot remove %s: %s", path, g_strerror(errno));
    }
    return CLML_OK;
}

/* Appends each valid entry and a comma. */
static void append_valid_entries(const log_sink *log, const clml_tuning *tuning,
                                 rt_entry_check is_valid, GString *schedule)
{
    log_message(log, CLML_LOG_INFO, "tuning in use: \"%s\" from %s", tuning->schedule,
                tuning->path);
    g_auto(GStrv) entries = g_strsplit(tuning->schedule, ",", -1);
    for (char **entry = entries; *entry; entry++) {
        if (is_valid(*entry)) {
            g_string_append_printf(schedule, "%s,", *entry);
        } else {
            log_message(log, CLML_LOG_WARNING,
                        "%s: ignoring the entry \"%s\"; `clml tune` replaces it", tuning->path,
                        *entry);
        }
    }
}

static char *join_schedules(const rt_device *device, rt_entry_check is_valid)
{
    const clml_context *context = device->context;
    GString *schedule = g_string_new("");
    clml_tuning *tuning;
    clml_error error;
    if (clml_tuning_load(&device->description.info, context->tuning_dir, &tuning, &error) !=
        CLML_OK) {
        log_message(&context->log, CLML_LOG_WARNING,
                    "%s; running untuned until `clml tune` replaces it", error.message);
    } else if (tuning->schedule) {
        append_valid_entries(&context->log, tuning, is_valid, schedule);
    }
    clml_tuning_free(tuning);
    return g_string_free(g_string_append(schedule, context->schedule), FALSE);
}

const char *rt_device_schedule(rt_device *device, rt_entry_check is_valid)
{
    g_mutex_lock(&device->build_lock);
    if (!device->tuned_schedule) {
        device->tuned_schedule = join_schedules(device, is_valid);
    }
    g_mutex_unlock(&device->build_lock);
    return device->tuned_schedule;
}
