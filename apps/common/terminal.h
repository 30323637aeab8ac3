/* Text from outside on its way to a terminal, which would obey its control characters. */
#ifndef COMMON_TERMINAL_H
#define COMMON_TERMINAL_H

#include <glib.h>
#include <stdbool.h>

typedef enum terminal_presence {
    TERMINAL_ABSENT,
    TERMINAL_UNKNOWN, /* A launcher may pass the output on to one. */
    TERMINAL_PRESENT,
} terminal_presence;

/* Whether output to this descriptor reaches a terminal, directly or through mpirun. */
terminal_presence terminal_find(int descriptor);

/* What to write in place of the data, which it may borrow. Anything is escaped for a terminal.
 * Where there may be none only text is, since that would ruin a picture or a model. */
GBytes *terminal_filter(terminal_presence terminal, const void *data, size_t size, bool is_text);

/* The text with each control character other than a tab or LF, and each byte that is not UTF-8,
 * written as \xNN. Free it with g_free. */
char *terminal_escape(const char *text, size_t bytes);

/* Writes to standard output through the filter. What holds no NUL counts as text. */
void terminal_print(const char *text, size_t bytes);

#endif
