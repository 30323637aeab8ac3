/* A set of descriptors, where its context works on it. */
#ifndef MATCH_MODEL_DESCRIPTORS_H
#define MATCH_MODEL_DESCRIPTORS_H

#include <clml/match.h>

#include "match/layout.h"
#include "runtime/runtime.h"

enum {
    MATCH_MAX_COUNT = 1 << 24
};

/* Its arrays are padded to whole blocks. They are on the device if it has room to spare, and
 * otherwise on the host. */
struct clml_descriptors {
    clml_context *context;
    size_t count;
    rt_buffer *bytes;
    rt_buffer *keys; /* Each one's key against a row of zeros. */
    uint8_t *host;
    int32_t *host_keys; /* Not for the reference. */
};

#endif
