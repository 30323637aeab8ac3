/* A text output of any length that appears whole or not at all. A name that ends in .gz is
 * compressed, without a timestamp, so that equal text gives equal bytes. One at a time. */
#ifndef COMMON_TEXT_FILE_H
#define COMMON_TEXT_FILE_H

#include <clml/output.h>
#include <glib.h>

typedef struct text_file {
    clml_output *output;
    bool failure;
} text_file;

/* `path` may be "-". */
bool text_file_open(text_file *file, const char *path, clml_error *error);

/* Text comes in whole characters. A terminal is shown the control characters among them. */
void text_write(text_file *file, const char *text, size_t bytes);
void text_put(text_file *file, const char *text);
void text_printf(text_file *file, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The shorter of 15 and 17 digits that reads back as the same number. */
void text_put_exact(text_file *file, double value);
/* Sends what has been written on its way, for a reader who is waiting. */
void text_flush(text_file *file);

/* Text from outside, as one field of a line that is split at white space. White space and control
 * characters are percent-encoded, as in a URL, and empty text is "NA". */
void text_put_field(text_file *file, const char *text);
/* Text from outside, within a line for a person to read. Control characters become spaces. */
void text_put_line(text_file *file, const char *text);
/* Text from outside, made safe for XML and HTML, in content and in quoted attributes. */
void text_put_markup(text_file *file, const char *text);

/* One of these ends a file that was opened. Committing reports any write that failed. */
bool text_file_commit(text_file *file, clml_error *error);
/* Commits it if it is complete. Otherwise discards it, and leaves `error` as it is. */
bool text_file_finish(text_file *file, bool is_complete, clml_error *error);

#endif
