#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for dladdr. */
#include "common/module.h"

#include <clml/base.h>
#include <dlfcn.h>
#include <glib.h>
#include <stdlib.h>

static const char IN_PROGRAM[] = "";

/* The module's path if it lay in `subfolder`, beside the program or library that holds `symbol`. */
static char *module_beside(const void *symbol, const char *subfolder, const char *module)
{
    Dl_info holder;
    const char *name = dladdr(symbol, &holder) ? holder.dli_fname : "";
    g_autofree char *found = g_find_program_in_path(name); /* A program's name may be as typed. */
    g_autofree char *path = found ? realpath(found, NULL) : NULL;
    g_autofree char *folder = g_path_get_dirname(path ? path : name);
    return g_build_filename(folder, subfolder, module, NULL);
}

/* A program that is not installed has the module beside it. */
void *module_load(const char *name, int scope, const char *symbol)
{
    g_autofree char *beside = module_beside(IN_PROGRAM, "", name);
    g_autofree char *installed = module_beside(clml_version(), "clml", name);
    void *module =
        dlopen(g_file_test(beside, G_FILE_TEST_EXISTS) ? beside : installed, RTLD_NOW | scope);
    return module ? dlsym(module, symbol) : NULL;
}
