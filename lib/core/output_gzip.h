/* A gzip file whose pieces can be compressed apart, on several threads, and then joined. */
#ifndef CORE_OUTPUT_GZIP_H
#define CORE_OUTPUT_GZIP_H

#include <zlib.h>

#include "core/sizes.h"

/* What a gzip trailer says of the unpacked data. */
typedef struct gzip_sum {
    uLong crc;
    uint64_t bytes;
} gzip_sum;

/* Start it as {0}. The calls return false if memory is out. */
typedef struct gzip_packer {
    z_stream stream;
    gzip_sum sum;
    array packed; /* Grows with each call, until the owner takes the bytes and zeroes the count. */
} gzip_packer;

/* A file starts with this, and ends with gzip_finish. A piece needs neither. */
bool gzip_start(gzip_packer *packer);
/* `flush` is zlib's. After Z_FULL_FLUSH, a piece may follow that ends with one too. */
bool gzip_pack(gzip_packer *packer, const void *data, size_t size, int flush);
/* Counts a piece whose packed bytes the caller has put into the file, and empties it. */
void gzip_count_piece(gzip_packer *file, gzip_packer *piece);
bool gzip_finish(gzip_packer *packer);
void gzip_free(gzip_packer *packer);

#endif
