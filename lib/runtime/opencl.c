#include "runtime/opencl.h"

#include <dlfcn.h>
#include <glib.h>

opencl_functions opencl;

/* The loader joins the process's global symbols, and the functions are looked up among those, as
 * the dynamic linker would. So a preloaded library such as Oclgrind's takes the loader's place.
 * GModule is not used: for a bare name, it first looks in the working folder. */
static char *find_functions(void)
{
    g_autofree char *problem =
        dlopen(CLML_OPENCL_LOADER, RTLD_LAZY | RTLD_GLOBAL) ? NULL : g_strdup(dlerror());
    void *process = dlopen(NULL, RTLD_LAZY);
#define FIND(name)                                                                            \
    if (!(*(void **)&opencl.name = dlsym(process, #name))) {                                  \
        return problem ? g_steal_pointer(&problem) : g_strdup("it is older than OpenCL 1.2"); \
    }
    OPENCL_FUNCTIONS(FIND)
    return NULL;
}

const char *opencl_load(void)
{
    static gsize once;
    static char *problem;
    if (g_once_init_enter(&once)) {
        problem = find_functions();
        g_once_init_leave(&once, 1);
    }
    return problem;
}
