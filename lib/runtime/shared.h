/* Shared buffers: arrays that follow their launches from device to device, and that may be larger
 * than any device.
 *
 * A shared buffer lives in host memory and is divided into slices. A launch declares the slices
 * that it uses, and how. The runtime gives the kernel a pointer to the first of them in the
 * device's memory, after moving whatever is stale there. When memory is short, the slices that have
 * been idle longest go back to the host. Those transfers run beside the launches that are already
 * queued.
 *
 * So a kernel indexes from the first slice that it declared. A device caches a range for as long as
 * launches declare exactly that range; a different range that overlaps it evicts it.
 *
 * Each of a store's streams may have a thread of its own. While those run together, none may use
 * what another writes, and the functions here are not called. */
#ifndef RUNTIME_SHARED_H
#define RUNTIME_SHARED_H

#include "runtime/runtime.h"

/* The shared buffers of one handle. */
typedef struct rt_store rt_store;

/* Launches on these streams, one for each device, may then use the store's buffers. The store may
 * take all of a device's free memory, so reserve plain buffers first. */
rt_store *rt_store_create(rt_stream *const *streams, size_t count);
/* Destroys its buffers too. Call it before destroying the streams. */
void rt_store_destroy(rt_store *store);
/* Says that one of its streams gets no more launches. */
void rt_store_retire(rt_store *store, size_t stream);

typedef struct rt_slicing {
    size_t slices;
    size_t unit_bytes;       /* Of one slice, or of one unit of the table. */
    const uint64_t *offsets; /* If not NULL, slice s has units offsets[s] up to offsets[s + 1]. */
} rt_slicing;

/* It starts as zeros. The table is copied. `purpose` is a literal, for error messages. */
clml_status rt_shared_create(rt_store *store, rt_slicing slicing, const char *purpose,
                             rt_shared **out, clml_error *error);
/* The buffer starts as `data`, which is malloc's and is taken over even if this fails. */
clml_status rt_shared_adopt(rt_store *store, rt_slicing slicing, void *data, const char *purpose,
                            rt_shared **out, clml_error *error);
/* A read-only buffer on memory that stays the caller's and does not change. */
clml_status rt_shared_borrow(rt_store *store, rt_slicing slicing, const void *data,
                             const char *purpose, rt_shared **out, clml_error *error);
/* Only needed to destroy a buffer before its store. Accepts NULL. */
void rt_shared_destroy(rt_shared *shared);

/* The slices in host memory, which may be used as `access` says until the next launch on them. It
 * waits for the launches that write them. */
clml_status rt_shared_host(rt_shared *shared, size_t first, size_t count, rt_access access,
                           void **out, clml_error *error);

/* Sums. After rt_shared_clear, launches add 32-bit integers to the buffer with RT_SUMS, each device
 * to a copy of its own. rt_shared_sum adds those up, over the context's ranks too, and only then
 * may it be read. That call is collective, and every rank's buffer has the same size. */
void rt_shared_clear(rt_shared *shared);
clml_status rt_shared_sum(rt_shared *shared, clml_error *error);

/* Declarations. Any number of devices may read the same slices. RT_WRITE promises to write every
 * byte of them, so they are not uploaded. */
#define RT_SLICES(s, how, first, count) RT_SHARED_ARG(RT_ARG_SLICED, s, how, first, count)
#define RT_SUMS(s, first, count) RT_SHARED_ARG(RT_ARG_SUMMED, s, RT_READ_WRITE, first, count)
#define RT_WHOLE(s) RT_SHARED_ARG(RT_ARG_REPLICATED, s, RT_READ, 0, 0)

#define RT_SHARED_ARG(what, s, how, first, count) \
    ((rt_arg){.kind = (what),                     \
              .access = (how),                    \
              .shared = (s),                      \
              .first_slice = (first),             \
              .slices = (count)})

#endif
