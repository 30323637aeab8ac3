#include "common/heap.h"

#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    MAX_REUSED_BYTES = 32 << 20, /* The most that glibc allows. */
    MAX_IDLE_BYTES = 256 << 20,
};

void heap_reuse_freed_memory(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, MAX_REUSED_BYTES);
    mallopt(M_TRIM_THRESHOLD, MAX_IDLE_BYTES);
#endif
}
