/* A set of descriptors, stored where its context's matchers read it. */
#ifndef MATCH_MODEL_DESCRIPTORS_H
#define MATCH_MODEL_DESCRIPTORS_H

#include <clml/match.h>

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

#endif
