/* Reading a caller's options struct, which may come from an older or a newer header. */
#ifndef CORE_OPTIONS_H
#define CORE_OPTIONS_H

#include <clml/base.h>

/* Copies `given`, if not NULL, over `defaults`. Both start with their own size as a size_t. */
clml_status options_read(void *defaults, const void *given, const char *type_name,
                         clml_error *error);

/* Refuses a caller's list that holds NULL. */
clml_status options_check_names(clml_names names, clml_error *error);

/* Fills the first `size` bytes of a caller's struct from `defaults`. */
void options_init(void *options, size_t size, const void *defaults);

/* Defines a public struct's init function. It also checks that the struct has no tail padding,
 * since a field added there would be read from an older caller's garbage. */
#define OPTIONS_DEFINE(type, defaults, last_field)                                               \
    void type##_init(type *options, size_t size) /* NOLINT: `type` takes no parentheses. */      \
    {                                                                                            \
        static const type initial = defaults;                                                    \
        options_init(options, size, &initial);                                                   \
    }                                                                                            \
    _Static_assert(offsetof(type, last_field) + sizeof(((type *)0)->last_field) == sizeof(type), \
                   #type " must not end in padding")

#endif
