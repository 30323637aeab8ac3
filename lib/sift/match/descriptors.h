/* A set of descriptors, where its context works on it. */
#ifndef SIFT_MATCH_DESCRIPTORS_H
#define SIFT_MATCH_DESCRIPTORS_H

#include <clml/match.h>

#include "runtime/runtime.h"
#include "sift/match_layout.h"

enum {
    MATCH_MAX_COUNT = 1 << 24
};

struct clml_descriptors {
    clml_context *context;
    size_t count;
    uint8_t *host;    /* Only for the reference. */
    rt_buffer *bytes; /* Only on a device, and padded to whole blocks. */
    rt_buffer *keys;  /* Each one's key against a row of zeros. */
};

#endif
