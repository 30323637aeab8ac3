#include "core/options.h"

#include <string.h>

#include "core/error.h"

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
