#include "common/wildcard.h"

#include <glib.h>
#include <glob.h>
#include <stdbool.h>
#include <string.h>

#include "common/extension.h"

/* The narrowest START*.EXTENSION that a shell would expand to `first` and then `second`, or NULL.
 * People name an output after its input, as in `-o photo-blurred.jpg photo.jpg`, and then their
 * common prefix is no sign of a wildcard. */
static char *make_pattern(const char *first, const char *second)
{
    const char *extension = extension_find(first);
    const bool is_sorted = strcmp(first, second) < 0 || g_ascii_strcasecmp(first, second) < 0;
    if (!is_sorted || !*extension || strcmp(extension, extension_find(second)) != 0) {
        return NULL;
    }
    const bool is_named_after = strncmp(first, second, strlen(second) - strlen(extension)) == 0;
    const char *slash = strrchr(first, '/');
    const char *name = slash ? slash + 1 : first;
    const char *start_end = is_named_after ? name : extension;
    GString *pattern = g_string_new(NULL);
    for (; first < start_end && *first == *second; first++, second++) {
        g_string_append(pattern, strchr("*?[\\", *first) ? "\\" : "");
        g_string_append_c(pattern, *first);
    }
    g_string_append_printf(pattern, "*%s", extension);
    return g_string_free(pattern, strchr(first, '/') || strchr(second, '/'));
}

static bool matches_only_arguments(const char *pattern, char *const *arguments)
{
    g_autoptr(GHashTable) given = g_hash_table_new(g_str_hash, g_str_equal);
    for (; *arguments; arguments++) {
        g_hash_table_add(given, *arguments);
    }
    glob_t matches = {0};
    bool are_given = glob(pattern, GLOB_NOSORT, NULL, &matches) == 0 && matches.gl_pathc > 1;
    for (size_t i = 0; are_given && i < matches.gl_pathc; i++) {
        are_given = g_hash_table_contains(given, matches.gl_pathv[i]);
    }
    globfree(&matches);
    return are_given;
}

char *wildcard_find(char *const *arguments, const char *path)
{
    for (char *const *at = arguments; at[0] && at[1] && at[2]; at++) {
        if (at[0][0] == '-' && strcmp(at[1], path) == 0) {
            g_autofree char *pattern = make_pattern(path, at[2]);
            if (pattern && matches_only_arguments(pattern, at + 1)) {
                return g_steal_pointer(&pattern);
            }
        }
    }
    return NULL;
}
