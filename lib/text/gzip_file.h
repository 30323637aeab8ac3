/* A file, gzipped or not, read a piece at a time. Members that follow each other, as after cat, are
 * one text, and zeros after a member are padding. It refuses anything else there, which may be a
 * damaged member; zlib's gzread would drop the rest in silence. Messages do not name the path. */
#ifndef TEXT_GZIP_FILE_H
#define TEXT_GZIP_FILE_H

#include <clml/base.h>

typedef struct gzip_file gzip_file;

bool gzip_sniff(const void *data, size_t size);

/* Of a regular file only. */
clml_status gzip_open(const char *path, gzip_file **out, clml_error *error);
/* The same for a file's bytes, which it borrows. */
clml_status gzip_open_bytes(const void *data, size_t size, gzip_file **out, clml_error *error);
void gzip_close(gzip_file *file);

/* Unpacking more is CLML_ERROR_LIMIT. A file starts with the default, 0, which allows 256 MiB, or
 * 128 times the packed bytes read if that is more. */
void gzip_set_limit(gzip_file *file, size_t max_bytes);

/* Gives fewer than `size` bytes only at the end. */
clml_status gzip_read(gzip_file *file, void *bytes, size_t size, size_t *got, clml_error *error);
clml_status gzip_rewind(gzip_file *file, clml_error *error);

#endif
