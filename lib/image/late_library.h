/* Libraries that are opened when a file first needs them, since linking them would slow the start
 * of every program. */
#ifndef IMAGE_LATE_LIBRARY_H
#define IMAGE_LATE_LIBRARY_H

#include <clml/base.h>
#include <glib.h>

typedef struct late_function {
    const char *name;
    void *pointer; /* To the variable that takes the function's address. */
} late_function;

/* Declares a pointer to the function, under its own name, as a member of a struct. */
#define LATE_MEMBER(name) __typeof__(name) *(name);

typedef struct late_library {
    const char *file;
    const char *folder; /* Where the build found it, in case the dynamic linker does not. */
    const late_function *functions;
    size_t function_count;
    void (*start)(void); /* Called once, if not NULL. */
    gsize once;
    char *problem;
} late_library;

/* From any thread. A library that is missing or too old is CLML_ERROR_UNSUPPORTED. */
clml_status late_library_open(late_library *library, clml_error *error);

#endif
