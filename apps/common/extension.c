#include "common/extension.h"

#include <glib.h>
#include <string.h>

const char *extension_find(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : path + strlen(path);
}

bool extension_is_one_of(const char *path, const char *const *extensions)
{
    const char *found = extension_find(path);
    for (const char *const *extension = extensions; *extension; extension++) {
        if (g_ascii_strcasecmp(found, *extension) == 0) {
            return true;
        }
    }
    return false;
}
