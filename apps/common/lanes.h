/* Lets several threads keep a GPU busy. A lane is one of the library's handles, which takes one
 * image at a time; while one lane's image is copied or finished on the host, another's runs. */
#ifndef COMMON_LANES_H
#define COMMON_LANES_H

#include <clml/context.h>
#include <clml/image.h>
#include <glib.h>

enum {
    MAX_LANES = 4
};

typedef struct lanes {
    size_t count;
    uint64_t max_shared_pixels; /* A larger image takes lane 0, so that only one grows large. */
    GMutex lock;
    GCond changed;
    uint64_t arrived; /* Threads enter in the order in which they arrive. */
    uint64_t entered;
    bool is_taken[MAX_LANES];
} lanes;

/* Sets as many lanes as suit the device and the number of images. */
void lanes_init(lanes *self, const clml_context *context, size_t image_count);
/* Accepts a zeroed struct. */
void lanes_clear(lanes *self);

/* Waits for a lane that suits the image, and gives its number. */
size_t lanes_enter(lanes *self, const clml_image *image);
void lanes_leave(lanes *self, size_t lane);

#endif
