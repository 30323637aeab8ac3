/* A decoded text, seen a page of whole lines at a time. Either it is all in memory, as one page, or
 * the pages are read from its file when they are wanted. */
#ifndef TEXT_TEXT_PAGES_H
#define TEXT_TEXT_PAGES_H

#include <clml/base.h>

/* Of a file at a time. A page ends with the last whole line that has been read. */
enum {
    TEXT_PAGES_READ_BYTES = 1 << 16
};

typedef struct text_pages text_pages;

/* Takes over the result of text_decode or text_load, even if it fails. */
clml_status text_pages_hold(clml_bytes *text, text_pages **out, clml_error *error);

/* The same text as text_load gives, but of a regular file only. It is read through once, to check
 * and measure it. Messages do not name the path. */
clml_status text_pages_open(const char *path, const char *encoding, size_t max_bytes,
                            text_pages **out, clml_error *error);
void text_pages_free(text_pages *pages);

size_t text_pages_size(const text_pages *pages);

/* The text from `offset` to the end of its page, valid until the next call. Going back before the
 * present page reads the file again from its start. It is "" at the end, and after a failure. */
const char *text_pages_at(text_pages *pages, size_t offset);

/* That failure if there was one, since it explains any other; else `status`. */
clml_status text_pages_check(const text_pages *pages, clml_status status, clml_error *error);

#endif
