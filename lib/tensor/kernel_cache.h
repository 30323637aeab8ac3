/* The kernels that an engine used last on one device, each with its plan. */
#ifndef TENSOR_KERNEL_CACHE_H
#define TENSOR_KERNEL_CACHE_H

#include <glib.h>

#include "sched/sched.h"

enum {
    KERNEL_CACHE_ENTRIES = 512
};

typedef struct cached_kernel {
    sched_kernel kernel;
    void *plan;
    GString *key;
    GList link;
} cached_kernel;

/* Start it as {0}. */
typedef struct kernel_cache {
    GHashTable *by_key;
    GQueue by_use; /* The most recent first. */
} kernel_cache;

/* A key is any bytes. NULL if there is no such entry. */
const cached_kernel *kernel_cache_find(kernel_cache *cache, const GString *key);
/* Takes the kernel, and `plan`, which is NULL or for g_free. A full cache drops the entry that has
 * been unused longest. */
const cached_kernel *kernel_cache_add(kernel_cache *cache, const GString *key, sched_kernel kernel,
                                      void *plan);
void kernel_cache_clear(kernel_cache *cache);

#endif
