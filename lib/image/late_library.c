#include "image/late_library.h"

#include <dlfcn.h>
#include <string.h>

#include "core/error.h"

static char *find_functions(const late_library *library)
{
    g_autofree char *path = g_build_filename(library->folder, library->file, NULL);
    void *handle = dlopen(library->file, RTLD_LAZY | RTLD_LOCAL);
    handle = handle ? handle : dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    if (!handle) {
        return g_strdup(dlerror());
    }
    for (size_t i = 0; i < library->function_count; i++) {
        void *address = dlsym(handle, library->functions[i].name);
        if (!address) {
            return g_strdup_printf("this version lacks %s", library->functions[i].name);
        }
        memcpy(library->functions[i].pointer, (const void *)&address, sizeof address);
    }
    if (library->start) {
        library->start();
    }
    return NULL;
}

clml_status late_library_open(late_library *library, clml_error *error)
{
    if (g_once_init_enter(&library->once)) {
        library->problem = find_functions(library);
        g_once_init_leave(&library->once, 1);
    }
    return library->problem
               ? FAIL(error, CLML_ERROR_UNSUPPORTED, "this format needs %s: install it (%s)",
                      library->file, library->problem)
               : CLML_OK;
}
