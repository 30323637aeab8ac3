/* Everything that a tool says on standard error: messages and the progress bar. Any thread may
 * call these. */
#ifndef COMMON_MESSAGE_H
#define COMMON_MESSAGE_H

#include <clml/base.h>
#include <glib.h>

typedef enum message_level {
    MESSAGE_NOTE,
    MESSAGE_WARNING,
    MESSAGE_ERROR
} message_level;

/* Prints one line that starts with the tool's name. `is_from_any_rank` is for a note or a warning
 * about this process or its machine, which may go on for more lines, as a compiler's log does. */
void message_print(message_level level, bool is_from_any_rank, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
#define message_note(...) message_print(MESSAGE_NOTE, false, __VA_ARGS__)
#define message_warning(...) message_print(MESSAGE_WARNING, false, __VA_ARGS__)
#define message_error(...) message_print(MESSAGE_ERROR, false, __VA_ARGS__)

/* From now on `line`, which is borrowed, follows each message. */
void message_set_hint(const char *line);

/* On a rank other than 0, notes, warnings and progress are dropped, and the last error is held back
 * until mpi_job_end knows whether another rank has printed it. */
void message_set_rank(size_t rank);
guint message_error_hash(void); /* Of the last error; 0 without one. */
void message_release_error(void);

/* Shows how far the work is, if standard error is a terminal. A `total` of 0 is unknown. */
void progress_show(uint64_t done, uint64_t total, const char *unit);
/* The same, followed by `status` and the time left at the speed since `start`. */
typedef struct progress_start {
    uint64_t done;
    gint64 time; /* From g_get_monotonic_time. */
} progress_start;
void progress_show_timed(const progress_start *start, uint64_t done, uint64_t total,
                         const char *status);
/* Takes the bar off the screen. Call it before writing results, which may share the terminal. */
void progress_hide(void);

/* Stores a message for the caller to print, as the library does. CLI_FAIL evaluates to false. */
void cli_record_error(clml_error *error, const char *format, ...) G_GNUC_PRINTF(2, 3);
#define CLI_FAIL(error, ...) (cli_record_error(error, __VA_ARGS__), false)

#endif
