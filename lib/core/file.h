/* Results that are bytes, and saving them. Messages name the path. */
#ifndef CORE_FILE_H
#define CORE_FILE_H

#include <clml/base.h>

/* Writes the file in one piece, by the rules of clml/output.h. */
clml_status file_write(const char *path, const void *data, size_t size, clml_error *error);

/* Wraps malloc'ed `data` as a result. It takes the data over, and frees it on failure. */
clml_status bytes_adopt(void *data, size_t size, clml_bytes **out, clml_error *error);

/* Whether the extension is one of PNG, JPEG, PGM or PPM. The file is not opened. */
bool file_has_picture_extension(const char *path);

#endif
