/* Loads a part of the tools that links a large library, so that other runs need not. */
#ifndef COMMON_MODULE_H
#define COMMON_MODULE_H

/* Gives a symbol of the module with this file name, which stays loaded; or NULL, and dlerror says
 * why. `scope` is RTLD_LOCAL or RTLD_GLOBAL. */
void *module_load(const char *name, int scope, const char *symbol);

#endif
