#include "core/file.h"

#include <clml/output.h>
#include <glib.h>
#include <stdlib.h>

#include "core/error.h"

clml_status bytes_adopt(void *data, size_t size, clml_bytes **out, clml_error *error)
{
    data = data ? data : malloc(1); /* Even an empty result has an address. */
    *out = data ? malloc(sizeof **out) : NULL;
    if (!*out) {
        free(data);
        return FAIL_MEMORY(error, "a result");
    }
    **out = (clml_bytes){.data = data, .size = size};
    return CLML_OK;
}

void clml_bytes_free(clml_bytes *bytes)
{
    if (bytes) {
        free(bytes->data);
        free(bytes);
    }
}

clml_status file_write(const char *path, const void *data, size_t size, clml_error *error)
{
    /* To the _save calls, "-" is an ordinary name. */
    return clml_output_save(g_strcmp0(path, "-") == 0 ? "./-" : path, data, size, error);
}
