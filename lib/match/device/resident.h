/* The descriptors of a list's images on one device, in one buffer, so that a launch can match any
 * pairs of them. The device's workers share it.
 *
 * An image is uploaded when a pair first needs it, after those before it. When the buffer is full
 * and no launch is using it, it starts again as empty. */
#ifndef MATCH_DEVICE_RESIDENT_H
#define MATCH_DEVICE_RESIDENT_H

#include "match/device/worker.h"

/* It takes no device memory until it is used. */
match_resident *match_resident_create(const clml_pair_list *list,
                                      const clml_features *const *features);
/* For one worker, whose last of `count` images changes from pair to pair. It calls
 * match_resident_replace after each change. The other images stay while the new one fits. */
match_resident *match_resident_create_empty(const clml_features *const *features, size_t count);
void match_resident_replace(match_resident *resident, size_t last);
/* Both accept NULL. The first waits until nothing is held. */
void match_resident_release_buffers(match_resident *resident);
void match_resident_destroy(match_resident *resident);

/* Where the images of some pairs are. */
typedef struct resident_pairs {
    size_t count;
    match_side side;
    image_pair blocks[MAX_BATCH_PAIRS]; /* Unset for a pair without distances. */
} resident_pairs;

/* Makes the images of up to `count` of the batch's next pairs resident, and keeps them so until
 * match_resident_let_go, which follows unless this fails. It holds no pair if the first is larger
 * than the buffer. */
clml_status match_resident_hold(match_resident *resident, match_worker *worker,
                                const pair_batch *batch, size_t count, resident_pairs *out,
                                clml_error *error);
void match_resident_let_go(match_resident *resident);

#endif
