/* The library's clml_output as the tools need it: "-" is standard output, a signal leaves no
 * temporary file, and a terminal gets no control characters. It must not move while it is open. */
#ifndef COMMON_WHOLE_FILE_H
#define COMMON_WHOLE_FILE_H

#include <clml/output.h>

#include "common/stop.h"
#include "common/terminal.h"

typedef struct whole_file {
    clml_output *output;
    stop_draft draft; /* Without a path for a stream. */
    int descriptor;
    terminal_presence terminal;
} whole_file;

/* True for standard output, pipes, devices and the like, which are written directly. */
bool whole_file_is_stream(const char *path);
/* False for those, and for folders. */
bool whole_file_takes_draft(const char *path);

/* As clml_output_check. A NULL path passes. */
bool whole_file_check(const char *path, clml_output_kind kind, clml_error *error);

bool whole_file_open(whole_file *file, const char *path, clml_error *error);
/* The first is for any bytes, and the second for text in whole characters. */
bool whole_file_write(whole_file *file, const void *data, size_t size, clml_error *error);
bool whole_file_write_text(whole_file *file, const char *text, size_t bytes, clml_error *error);

/* One of these ends a file that was opened. */
bool whole_file_commit(whole_file *file, clml_error *error);
void whole_file_discard(whole_file *file);
/* Writes the last bytes, and commits. */
bool whole_file_finish(whole_file *file, const clml_bytes *bytes, clml_error *error);

/* Opens, writes and commits. */
bool whole_file_put(const char *path, const clml_bytes *bytes, clml_error *error);

#endif
