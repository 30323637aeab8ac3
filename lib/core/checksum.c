#include "core/checksum.h"

#include <zlib.h>

#include "core/parallel.h"
#include "core/sizes.h"

enum {
    MIN_PART_BYTES = 1 << 20,
    MAX_PARTS = 256,
};

typedef struct summing {
    const uint8_t *data;
    size_t bytes;
    size_t part_bytes;
    uLong sums[MAX_PARTS];
} summing;

static size_t bytes_of_part(const summing *s, size_t part)
{
    return size_min(s->part_bytes, s->bytes - part * s->part_bytes);
}

static void sum_part(size_t part, size_t thread, void *user)
{
    (void)thread;
    summing *s = user;
    s->sums[part] = crc32_z(0, s->data + part * s->part_bytes, bytes_of_part(s, part));
}

uint32_t checksum_of(const void *data, size_t bytes, size_t thread_limit)
{
    summing s = {data, bytes, size_max(size_div_up(bytes, MAX_PARTS), MIN_PART_BYTES), {0}};
    const size_t parts = size_div_up(bytes, s.part_bytes);
    parallel_for(parts, thread_limit, sum_part, &s);
    uLong sum = 0;
    for (size_t part = 0; part < parts; part++) {
        sum = crc32_combine(sum, s.sums[part], (z_off_t)bytes_of_part(&s, part));
    }
    return (uint32_t)sum;
}
