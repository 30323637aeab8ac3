#include "core/options.h"

#include <string.h>

#include "core/error.h"
#include "core/sizes.h"

clml_status options_read(void *defaults, const void *given, const char *type_name,
                         clml_error *error)
{
    if (!given) {
        return CLML_OK;
    }
    const size_t known_bytes = *(const size_t *)defaults;
    const size_t given_bytes = *(const size_t *)given;
    if (given_bytes < sizeof(size_t)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%s has size %zu: start from its _INIT macro",
                    type_name, given_bytes);
    }
    if (given_bytes > known_bytes) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "%s has size %zu, but libclml %s knows %zu bytes of it: the program needs a "
                    "newer library, or did not start from the _INIT macro",
                    type_name, given_bytes, clml_version(), known_bytes);
    }
    memcpy((char *)defaults + sizeof(size_t), (const char *)given + sizeof(size_t),
           given_bytes - sizeof(size_t));
    return CLML_OK;
}

clml_status options_check_names(clml_names names, clml_error *error)
{
    for (size_t i = 0; i < names.count; i++) {
        if (!names.items || !names.items[i]) {
            return FAIL(error, CLML_ERROR_ARGUMENT, "a list of names holds NULL at index %zu", i);
        }
    }
    return CLML_OK;
}

/* A struct from a newer header keeps its size, so that options_read refuses it. */
void options_init(void *options, size_t size, const void *defaults)
{
    if (options && size >= sizeof size) {
        memset(options, 0, size);
        memcpy(options, defaults, size_min(size, *(const size_t *)defaults));
        memcpy(options, &size, sizeof size);
    }
}
