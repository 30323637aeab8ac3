/* What the two halves of runtime/shared.h share: shared.c for the host, views.c for the devices. */
#ifndef RUNTIME_STORE_H
#define RUNTIME_STORE_H

#include "runtime/coherence.h"
#include "runtime/internal.h"
#include "runtime/shared.h"

/* The low bits of a holder mask are the store's devices, and these two follow. Data moves between
 * devices through the host, so a range that has neither of these bits is on exactly one device. */
enum {
    HOLDER_HOST = 1 << CLML_MAX_DEVICES,
    HOLDER_ZERO = HOLDER_HOST << 1, /* The range is all zeros, so a fill makes a valid copy. */
    ALL_HOLDERS = 2 * HOLDER_ZERO - 1,
};

/* A range of a shared buffer in a device's memory. One device's views never overlap. */
typedef struct view {
    byte_range range;
    rt_buffer *buffer;
    uint64_t last_launch;
    cl_event last_use; /* Completes after the last command that uses the view; or NULL. */
    bool is_partial;   /* It holds partial sums, which the directory does not track. */
    bool is_zero;      /* It is all zeros. */
    bool is_idle;      /* No queued command uses it. */
    struct view *next;
} view;

/* A device of a store. */
struct rt_store_device {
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
    uint32_t working; /* The holder mask of the devices that are not retired. */
    rt_store_device devices[CLML_MAX_DEVICES];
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

/* Downloads the parts of the range that are valid on one device only, unless that device is in
 * `skipped`. The caller holds no lock. */
clml_status views_write_back(rt_shared *shared, byte_range range, uint32_t skipped,
                             clml_error *error);
/* Adds a view's partial sums to the host's copy. */
clml_status view_add_to_host(rt_store_device *store_device, rt_shared *shared, view *v,
                             clml_error *error);
/* Frees a device's views of a buffer without writing them back. */
void views_discard(rt_store_device *store_device, rt_shared *shared);

#endif
