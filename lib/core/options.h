/* Reading a caller's options struct, which may come from an older or a newer header. */
#ifndef CORE_OPTIONS_H
#define CORE_OPTIONS_H

#include <clml/base.h>

/* Copies `given`, if not NULL, over `defaults`. Both start with their own size as a size_t. */
clml_status options_read(void *defaults, const void *given, const char *type_name,
                         clml_error *error);

/* A field added in former tail padding would be read from an older caller's garbage. */
#define OPTIONS_ASSERT_NO_TAIL_PADDING(type, last_field)                                         \
    _Static_assert(offsetof(type, last_field) + sizeof(((type *)0)->last_field) == sizeof(type), \
                   #type " must not end in padding")

#endif
