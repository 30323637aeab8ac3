#include "runtime/opencl.h"

opencl_functions opencl;

/* Before it searches the system's folders, GModule looks for the name with one of these extensions
 * in the working folder. That folder may hold anyone's files, so such a file is never loaded. */
static const char *const EXTENSIONS[] = {".la", ".so", ".dylib"};

GModule *opencl_open_library(const char *name, GModuleFlags flags, char **problem)
{
    for (size_t i = 0; !g_path_is_absolute(name) && i < G_N_ELEMENTS(EXTENSIONS); i++) {
        g_autofree char *local = g_strconcat(name, EXTENSIONS[i], NULL);
        if (g_file_test(local, G_FILE_TEST_EXISTS)) {
            *problem = g_strdup_printf("%s in the working folder would be loaded instead", local);
            return NULL;
        }
    }
    GModule *library = g_module_open(name, flags);
    *problem = library ? NULL : g_strdup(g_module_error());
    return library;
}

/* The loader joins the process's global symbols, and the functions are looked up among those, as
 * the dynamic linker would. So a preloaded library such as Oclgrind's takes the loader's place. */
static char *find_functions(void)
{
    g_autofree char *problem = NULL;
    opencl_open_library(CLML_OPENCL_LOADER, G_MODULE_BIND_LAZY, &problem);
    GModule *process = g_module_open(NULL, G_MODULE_BIND_LAZY);
#define FIND(name)                                                                            \
    if (!g_module_symbol(process, #name, (gpointer *)&opencl.name)) {                         \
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
