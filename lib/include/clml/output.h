/* Atomic output: a file appears complete or not at all. Every _save call writes its file in this
 * way, and the calls that export a result write to a clml_output.
 *
 * - A link is followed. The new file gets the mode and the access control list of the one that it
 *   replaces, and its owner and group where that is permitted.
 * - A read-only file is never replaced, even by root.
 * - A model replaces only a model of its kind or an empty file, and nothing else replaces a model.
 * - Until it is committed the file has no name, so a killed process leaves nothing behind. It has
 *   a temporary name only in the instant in which it replaces another file, and on a file system
 *   without O_TMPFILE, such as NFS.
 * - Streams are written directly: pipes, devices, /dev/stdout, /dev/stderr and /dev/fd/N. To the
 *   calls in this header, the path "-" is standard output.
 * - What goes to a terminal, directly or through mpirun, is escaped as by CLML_ESCAPE_CONTROLS.
 *   Under a launcher whose own output is unknown, text is escaped and raw bytes are not.
 *
 * Every refusal is CLML_ERROR_IO. Nothing here depends on the locale. */
#ifndef CLML_OUTPUT_H
#define CLML_OUTPUT_H

#include <clml/base.h>

CLML_BEGIN_DECLS

typedef struct clml_output clml_output; /* One thread at a time. */

typedef enum clml_output_kind {
    CLML_OUTPUT_OTHER = 0, /* Anything but one of libclml's models. */
    CLML_OUTPUT_TOPIC_MODEL = 1,
    CLML_OUTPUT_NETWORK = 2,
} clml_output_kind;

typedef enum clml_output_flags {
    /* Compresses if the path ends in .gz. There is no timestamp, so equal data gives equal bytes.
     */
    CLML_OUTPUT_GZIP_BY_NAME = 1,
    CLML_OUTPUT_NO_FORMULA_GUARD = 2, /* See clml_output_csv_text. */
} clml_output_flags;

/* Ways to write a user's text so that it stays text. */
typedef enum clml_escape {
    /* For a terminal. Control characters but tab and LF, and bytes that are not UTF-8, are \xNN. */
    CLML_ESCAPE_CONTROLS = 0,
    /* As one field of a line that is split at white space. White space and control characters are
     * percent-encoded, as in a URL, and empty text is NA. */
    CLML_ESCAPE_FIELD = 1,
    /* Within a line for a person to read. ASCII control characters become spaces, and bytes that
     * are not UTF-8 become U+FFFD. */
    CLML_ESCAPE_LINE = 2,
    /* The same, and safe in the content and the quoted attributes of XML and HTML. */
    CLML_ESCAPE_MARKUP = 3,
    /* For text that is JSON already. DEL and the C1 controls become \u00NN, so that the same bytes
     * suit a terminal and a parser. */
    CLML_ESCAPE_JSON = 4,
} clml_escape;

/* Fails if a file of this kind cannot be written to `path`, or may not replace what is there. It
 * changes nothing, so call it before long work. */
CLML_API clml_status clml_output_check(const char *path, clml_output_kind kind, clml_error *error);

CLML_API bool clml_output_is_stream(const char *path);

/* Whether libclml wrote the file, by its extended attribute user.creator. Copies may lack that, and
 * some file systems keep none. */
CLML_API bool clml_output_is_own(const char *path);

/* Creates, writes and commits a file in one call. */
CLML_API clml_status clml_output_save(const char *path, const void *data, size_t size,
                                      clml_error *error);

/* `flags` is 0, or clml_output_flags joined by |. */
CLML_API clml_status clml_output_create(const char *path, uint32_t flags, clml_output **out,
                                        clml_error *error);

/* An output that collects what is written in memory, for clml_output_take_bytes. */
CLML_API clml_status clml_output_create_memory(uint32_t flags, clml_output **out,
                                               clml_error *error);

/* Hands over what a memory output holds, and empties it. A NUL follows the last byte. */
CLML_API clml_status clml_output_take_bytes(clml_output *output, clml_bytes **out,
                                            clml_error *error);

/* For calls such as fchmod. It is -1 for a memory output. */
CLML_API int clml_output_descriptor(const clml_output *output);

/* Appends raw bytes, and passes them on at once. */
CLML_API clml_status clml_output_write(clml_output *output, const void *data, size_t size,
                                       clml_error *error);

/* These append text in whole UTF-8 characters to a buffer. The first failure is kept: later writes
 * do nothing, and every call that returns a status reports it. A NULL output is ignored. */
CLML_API void clml_output_write_text(clml_output *output, const char *text, size_t size);
CLML_API void clml_output_put(clml_output *output, const char *text);
CLML_API void clml_output_put_escaped(clml_output *output, const char *text, clml_escape escape);
/* These three give the bytes of printf's "%llu", "%.*g" and "%.*f", many times faster. */
CLML_API void clml_output_put_integer(clml_output *output, uint64_t value);
CLML_API void clml_output_put_real(clml_output *output, double value, int significant_digits);
CLML_API void clml_output_put_fixed(clml_output *output, double value, int decimals);
/* Writes 15 digits if they read back as the same number, and otherwise 17. */
CLML_API void clml_output_put_exact(clml_output *output, double value);
#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
CLML_API void
clml_output_printf(clml_output *output, const char *format, ...);

/* These append a CSV field, quoted as in RFC 4180. Rows end in LF.
 *
 * Text that a spreadsheet would run as a formula gets an apostrophe in front, unless the output has
 * CLML_OUTPUT_NO_FORMULA_GUARD. Numbers, signs and plain words, such as -1.5, +, -ve and @anna,
 * stay as they are. NULL text, and a number that is not finite, give an empty field. */
CLML_API void clml_output_csv_text(clml_output *output, const char *text);
CLML_API void clml_output_csv_integer(clml_output *output, uint64_t value);
CLML_API void clml_output_csv_real(clml_output *output, double value, int significant_digits);
CLML_API void clml_output_csv_end_row(clml_output *output);

/* Appends rows `first` to `first + count - 1` to `part`, with the calls above. */
typedef clml_status (*clml_rows_fn)(clml_output *part, size_t first, size_t count, void *user,
                                    clml_error *error);

/* Writes many rows in order. Up to `threads` threads, or one for each core if that is 0, call
 * `format` at once, and compress and write the parts that are done. `row_bytes` is the rough size
 * of a row's text; from it, the parts are cut to about 256 KiB, and each thread holds two. The
 * bytes do not depend on the threads. It stops at the first part that fails, and gives its error.
 */
CLML_API clml_status clml_output_write_rows(clml_output *output, size_t row_count, size_t row_bytes,
                                            size_t threads, clml_rows_fn format, void *user,
                                            clml_error *error);

/* The first failure so far, or CLML_OK. A long export asks, so that it can stop early. */
CLML_API clml_status clml_output_status(const clml_output *output, clml_error *error);

/* Passes the buffered text on, for a reader who is waiting. */
CLML_API clml_status clml_output_flush(clml_output *output, clml_error *error);

/* Discards a file that was not committed. A stream still gets all that was written. */
CLML_API void clml_output_destroy(clml_output *output);

/* Puts the file in its place. Afterwards the output can only be destroyed. */
CLML_API clml_status clml_output_commit(clml_output *output, clml_error *error);

/* Commits the file if `status`, the result of the writing, is CLML_OK. Then destroys the output in
 * any case. Returns the first failure. If `status` is one, `output` may be NULL and `error` is left
 * alone. */
CLML_API clml_status clml_output_finish(clml_output *output, clml_status status, clml_error *error);

/* Removes the temporary files of all outputs, for a signal handler that is about to end the
 * process. It is async-signal-safe. Afterwards the calling thread has all signals blocked, and any
 * thread that would give a file a temporary name waits for ever. */
CLML_API void clml_output_abandon_all(void);

CLML_END_DECLS

#endif
