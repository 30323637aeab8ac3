#include "common/ending.h"

#include <glib.h>
#include <string.h>

const char *ending_find(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : path + strlen(path);
}

bool ending_is_one_of(const char *path, const char *const *endings)
{
    const char *found = ending_find(path);
    for (const char *const *ending = endings; *ending; ending++) {
        if (g_ascii_strcasecmp(found, *ending) == 0) {
            return true;
        }
    }
    return false;
}
