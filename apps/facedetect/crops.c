/* The names of crops, and the files that an earlier run may have left under such names. */
#include <string.h>

#include "common/extension.h"
#include "common/message.h"
#include "facedetect/job.h"

char *crop_path(const face_job *job, size_t input, size_t index)
{
    const char *path = job->plan[input];
    const char *extension = extension_find(path);
    return job->options->keeps_one
               ? g_strdup(path)
               : g_strdup_printf("%.*s-%zu%s", (int)(extension - path), path, index + 1, extension);
}

/* Whether `path` is in `planned`, either as it is or without a crop's number. */
static bool is_crop_name(GHashTable *planned, const char *path)
{
    const char *extension = extension_find(path);
    const char *dash = g_strrstr_len(path, extension - path, "-");
    const bool has_number = dash && dash[1] > '0' && dash + 1 < extension &&
                            dash + 1 + strspn(dash + 1, "0123456789") == extension;
    g_autofree char *plain =
        has_number ? g_strdup_printf("%.*s%s", (int)(dash - path), path, extension) : NULL;
    return g_hash_table_contains(planned, path) || (plain && g_hash_table_contains(planned, plain));
}

/* Shorter names come first, so that a-2 precedes a-10. */
static int compare_names(const void *first, const void *second)
{
    const char *a = *(char *const *)first;
    const char *b = *(char *const *)second;
    return strlen(a) == strlen(b) ? strcmp(a, b) : strlen(a) < strlen(b) ? -1 : 1;
}

void warn_of_stale_crops(const face_job *job)
{
    g_autoptr(GHashTable) planned = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t input = 0; input < job->sources->paths->len; input++) {
        char *path = job->plan[input];
        if (job->face_counts[input] == SIZE_MAX || clml_output_is_stream(path)) {
            continue;
        }
        const char *slash = strrchr(path, '/');
        g_hash_table_add(planned, path);
        g_hash_table_add(folders, g_strndup(path, slash ? slash + 1 - path : 0));
        for (size_t i = 0; i < job->face_counts[input]; i++) {
            g_hash_table_add(written, crop_path(job, input, i));
        }
    }
    g_autoptr(GPtrArray) stale = g_ptr_array_new_with_free_func(g_free);
    g_autofree char **prefixes = (char **)g_hash_table_get_keys_as_array(folders, NULL);
    for (char **prefix = prefixes; *prefix; prefix++) {
        g_autoptr(GDir) folder = g_dir_open(**prefix ? *prefix : ".", 0, NULL);
        for (const char *name = NULL; folder && (name = g_dir_read_name(folder));) {
            g_autofree char *path = g_strconcat(*prefix, name, NULL);
            if (!g_hash_table_contains(written, path) && is_crop_name(planned, path) &&
                !outputs_is_input(path)) {
                g_ptr_array_add(stale, g_strdup(path));
            }
        }
    }
    g_ptr_array_sort(stale, compare_names);
    for (size_t i = 0; i < stale->len; i++) {
        message_warning(
            "%s is not from this run; delete it if it is a stale crop of an earlier one",
            (char *)stale->pdata[i]);
    }
}
