/* The pictures of sift's tests. */
#ifndef TESTS_APPS_SIFT_PHOTOS_H
#define TESTS_APPS_SIFT_PHOTOS_H

#include "apps/shell.h"

/* What is at (x, y) in a.png is at (x - SHIFT_X, y - SHIFT_Y) in b.png. */
enum {
    PHOTO_WIDTH = 160,
    PHOTO_HEIGHT = 128,
    SHIFT_X = 24,
    SHIFT_Y = 16,
};

/* Puts a.png, b.png, flat.png, and turned.jpg with EXIF orientation 6, in the test's folder. */
void sift_make_photos(void);

/* The one line of JSON that a command prints. The caller frees it. */
json_t *sift_json(const char *command);
double json_number_at(const json_t *object, const char *key);

#endif
