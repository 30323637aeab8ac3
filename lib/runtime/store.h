/* What the two halves of runtime/shared.h share: shared.c for the host, views.c for the devices. */
#ifndef RUNTIME_STORE_H
#define RUNTIME_STORE_H

#include "runtime/coherence.h"
#include "runtime/internal.h"
#include "runtime/shared.h"

/* The holders after the places, which have the low bits. Data goes between devices by way of the
 * host, so what neither of these two holds is on one place alone. */
enum {
    HOLDER_HOST = 1 << CLML_MAX_DEVICES,
    HOLDER_ZERO = HOLDER_HOST << 1, /* It is all zeros, which anyone can make. */
    ALL_HOLDERS = 2 * HOLDER_ZERO - 1,
};

/* A range of a shared buffer in a device's memory. Those of one place never overlap. */
typedef struct view {
    byte_range range;
    rt_buffer *buffer;
    uint64_t last_launch;
    cl_event idle;   /* Follows the last command that uses it; or NULL. */
    bool is_partial; /* It has sums that are nowhere else, and that the table knows nothing of. */
    bool is_blank;   /* It is all zeros. */
    bool is_at_rest; /* No queued command uses it. */
    struct view *next;
} view;

/* A device of a store. */
struct rt_place {
    rt_store *store;
    uint32_t index;
    rt_stream *launches;
    GMutex lock; /* Guards its views and the rest. It is taken before a table's lock. */
    rt_stream *transfers;
    uint32_t *addends;
    uint64_t launch_count;
};

struct rt_shared {
    rt_store *store;
    const char *purpose;
    rt_slicing slicing;
    size_t bytes;
    uint8_t *host;
    bool is_borrowed;
    GMutex lock; /* Guards the table, and additions to the host's copy. */
    coherence table;
    view *views[CLML_MAX_DEVICES];
    rt_shared *next;
};

struct rt_store {
    clml_context *context;
    rt_shared *buffers;
    size_t count;
    uint32_t working; /* The places that are not retired, as holders. */
    rt_place places[CLML_MAX_DEVICES];
};

clml_status shared_range(const rt_shared *shared, size_t first, size_t count, byte_range *out,
                         clml_error *error);

/* The table's functions under its lock. */
coherence_segment shared_first(rt_shared *shared, byte_range range);
clml_status shared_change(rt_shared *shared, byte_range range, uint32_t lost, uint32_t gained,
                          clml_error *error);
#define SHARED_FOR_SEGMENTS(segment, shared, whole)                                         \
    for (coherence_segment segment = {{(whole).first, (whole).first}, 0};                   \
         (segment).range.end < (whole).end &&                                               \
         ((segment) = shared_first(shared, (byte_range){(segment).range.end, (whole).end}), \
         true);)

/* Adds to the host's copy, at a byte offset. */
clml_status shared_add(rt_shared *shared, size_t offset, const uint32_t *addends, size_t count,
                       clml_error *error);

/* Downloads what only a place other than those in `spared` holds. The caller has no lock. */
clml_status views_bring_home(rt_shared *shared, byte_range range, uint32_t spared,
                             clml_error *error);
/* For a partial view. */
clml_status view_add_to_host(rt_place *place, rt_shared *shared, view *v, clml_error *error);
/* Frees a place's views of a buffer, and loses their contents. */
void views_discard(rt_place *place, rt_shared *shared);

#endif
