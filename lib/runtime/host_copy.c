#include "runtime/host_copy.h"

#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "core/parallel.h"
#include "core/sizes.h"

enum {
    TASK_BYTES = 2 << 20
};

typedef struct copy {
    uint8_t *to;
    const uint8_t *from;
    size_t bytes;
    bool is_for_device;
} copy;

static void copy_part(size_t task, size_t thread, void *shared)
{
    (void)thread;
    const copy *c = shared;
    size_t done = task * TASK_BYTES;
    const size_t end = size_min(done + TASK_BYTES, c->bytes);
#ifdef __SSE2__
    /* Streaming stores bypass the CPU's caches, from which a GPU would read half as fast. */
    if (c->is_for_device && (uintptr_t)c->to % sizeof(__m128i) == 0) {
        uint8_t *to = c->to;
        const uint8_t *from = c->from;
        /* Reading a whole cache line before writing it is a third faster. */
        for (__m128i line[4]; done + sizeof line <= end; done += sizeof line) {
#pragma GCC unroll 4
            for (size_t i = 0; i < COUNT_OF(line); i++) {
                line[i] = _mm_loadu_si128((const __m128i *)(from + done) + i);
            }
#pragma GCC unroll 4
            for (size_t i = 0; i < COUNT_OF(line); i++) {
                _mm_stream_si128((__m128i *)(to + done) + i, line[i]);
            }
        }
        _mm_sfence();
    }
#endif
    memcpy(c->to + done, c->from + done, end - done);
}

void host_copy(void *to, const void *from, size_t bytes, bool is_for_device, size_t thread_limit)
{
    parallel_for(size_div_up(bytes, TASK_BYTES), thread_limit, copy_part,
                 &(copy){to, from, bytes, is_for_device});
}
