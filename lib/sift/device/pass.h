/* One pass of a partition over an image's octaves, in rounds over each one's pieces. */
#ifndef SIFT_DEVICE_PASS_H
#define SIFT_DEVICE_PASS_H

#include "sift/device/piece.h"
#include "sift/device/pieces.h"

/* An item in the order of the cores. */
typedef struct sift_placed {
    size_t core;
    size_t index;
} sift_placed;

typedef struct sift_pass {
    const sift_request *request;
    sched_partition partition;
    sift_piece *pieces; /* One for each worker. */
    sift_room room;
    sift_octave octave;
    /* The strays or the given keypoints of this round: where they are from, and they themselves. */
    array places;
    array items;
    array descriptors; /* Of the given keypoints. */
} sift_pass;

sched_round sift_pass_cost(const sift_request *request);

/* `pass` starts with its request alone. The second call is needed even if the first fails, and
 * gives `status` back. */
clml_status sift_pass_start(sift_pass *pass, clml_error *error);
clml_status sift_pass_end(sift_pass *pass, clml_status status, clml_error *error);

/* Moves on to octave `number` of `count`, with no items. */
clml_status sift_pass_next_octave(sift_pass *pass, uint32_t number, uint32_t count, int32_t margin,
                                  clml_error *error);

/* The first notes the pixel of `from[index]`. The second makes those noted the items, core by core.
 */
clml_status sift_pass_place(sift_pass *pass, int32_t x, int32_t y, size_t index, clml_error *error);
clml_status sift_pass_gather(sift_pass *pass, const void *from, size_t item_bytes,
                             clml_error *error);

typedef struct sift_core {
    sift_area area;
    size_t first_item;
    size_t items;
} sift_core;

typedef clml_status sift_core_fn(const sift_pass *pass, sift_piece *piece, sift_core core,
                                 clml_error *error);

/* Runs something for every core, on each worker's thread, and waits. */
clml_status sift_pass_round(sift_pass *pass, sift_core_fn *run, clml_error *error);

#endif
