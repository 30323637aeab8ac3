/* OpenCV reads cascades with a parser of its own, which takes much that XML forbids: a row of
 * dashes in a comment, bytes of any encoding whatever the declaration says, a bare ampersand. None
 * of that holds a number of the cascade, so it is blanked before Expat sees the file. */
#ifndef FACE_IO_CASCADE_SANITIZE_H
#define FACE_IO_CASCADE_SANITIZE_H

#include <stddef.h>

/* Turns the declaration, comments and attributes into spaces, and other bytes that XML might refuse
 * into question marks. Lines keep their numbers. `text` ends with a NUL after `size` bytes.
 * Returns the size without what OpenCV ignores after the root: a NUL or another root, and the rest.
 */
size_t cascade_sanitize(char *text, size_t size);

#endif
