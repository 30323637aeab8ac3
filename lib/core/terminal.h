/* Finds out whether output reaches a terminal, which would obey control characters in it. */
#ifndef CORE_TERMINAL_H
#define CORE_TERMINAL_H

typedef enum terminal_presence {
    TERMINAL_ABSENT,
    TERMINAL_UNKNOWN, /* An MPI launcher may pass the output on to one. */
    TERMINAL_PRESENT,
} terminal_presence;

terminal_presence terminal_find(int descriptor);

#endif
