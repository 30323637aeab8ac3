/* A coherence directory: for each range of a buffer, the set of holders (the host and devices) that
 * have a valid copy. Each holder is one bit of a mask. */
#ifndef RUNTIME_COHERENCE_H
#define RUNTIME_COHERENCE_H

#include "core/sizes.h"

/* Bytes `first` up to `end`. */
typedef struct byte_range {
    size_t first;
    size_t end;
} byte_range;

typedef struct coherence_segment {
    byte_range range;
    uint32_t holders;
} coherence_segment;

/* Its segments are in order and cover the buffer, and neighbours differ in their holders. */
typedef struct coherence {
    array segments;
} coherence;

/* coherence_init and coherence_change return false, and change nothing, if memory runs out. */
bool coherence_init(coherence *table, size_t bytes, uint32_t holders);
void coherence_free(coherence *table);

/* Removes the `lost` holders from each byte of the range, and then adds those `gained`. */
bool coherence_change(coherence *table, byte_range range, uint32_t lost, uint32_t gained);
/* Gives the whole buffer to these holders alone. */
void coherence_reset(coherence *table, uint32_t holders);

/* The first part of `range`, which is not empty, whose bytes have the same holders. */
coherence_segment coherence_first(const coherence *table, byte_range range);

#endif
