/* A set of descriptors, stored where its context's matchers read it. */
#ifndef MATCH_MODEL_DESCRIPTORS_H
#define MATCH_MODEL_DESCRIPTORS_H

#include <clml/match.h>

#include "core/arena.h"
#include "match/layout.h"
#include "runtime/runtime.h"

enum {
    MATCH_MAX_COUNT = 1 << 24
};

/* The arrays are padded to whole blocks. They are on the device if it has memory to spare, and
 * otherwise on the host. */
struct clml_descriptors {
    clml_context *context;
    size_t count;
    rt_buffer *bytes;
    rt_buffer *keys; /* Each descriptor's squared norm and index, packed as in match/layout.h. */
    uint8_t *host;
    int32_t *host_keys; /* NULL for the reference, which needs no keys. */
};

/* The set's bytes: its own, or else a copy from the device in `memory`. */
clml_status match_descriptors_on_host(const clml_descriptors *set, arena *memory,
                                      const uint8_t **out, clml_error *error);

static inline int32_t match_squared_distance(const uint8_t *a, const uint8_t *b)
{
    int32_t sum = 0;
    for (size_t k = 0; k < MATCH_BYTES; k++) {
        const int16_t difference = (int16_t)(a[k] - b[k]);
        sum += difference * difference;
    }
    return sum;
}

#endif
