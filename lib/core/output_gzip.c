#include "core/output_gzip.h"

enum {
    MEMORY_LEVEL = 8, /* The default of zlib. */
    STEP_BYTES = 1 << 16,
};

bool gzip_start(gzip_packer *packer)
{
    /* Deflate, with no name and no time, at its fastest level, on Unix. */
    static const uint8_t HEADER[] = {0x1f, 0x8b, Z_DEFLATED, 0, 0, 0, 0, 0, 4, 3};
    return array_add(&packer->packed, HEADER, sizeof HEADER, 1);
}

bool gzip_pack(gzip_packer *packer, const void *data, size_t size, int flush)
{
    z_stream *stream = &packer->stream;
    if (!stream->state && deflateInit2(stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL,
                                       Z_DEFAULT_STRATEGY) != Z_OK) {
        return false;
    }
    if (size > 0) {
        packer->sum = (gzip_sum){crc32_z(packer->sum.crc, data, size), packer->sum.bytes + size};
    }
    stream->next_in = (Bytef *)data;
    do {
        const uInt offered = stream->avail_in = (uInt)size_min(size, UINT_MAX);
        stream->avail_out = STEP_BYTES;
        if (!(stream->next_out = array_extend(&packer->packed, STEP_BYTES, 1))) {
            return false;
        }
        deflate(stream, offered == size ? flush : Z_NO_FLUSH);
        size -= offered - stream->avail_in;
        packer->packed.count -= stream->avail_out;
    } while (size > 0 || stream->avail_out == 0);
    return true;
}

void gzip_count_piece(gzip_packer *file, gzip_packer *piece)
{
    file->sum.crc = crc32_combine(file->sum.crc, piece->sum.crc, (z_off_t)piece->sum.bytes);
    file->sum.bytes += piece->sum.bytes;
    piece->sum = (gzip_sum){0};
    piece->packed.count = 0;
    deflateReset(&piece->stream);
}

bool gzip_finish(gzip_packer *packer)
{
    const uint32_t trailer[] = {GUINT32_TO_LE(packer->sum.crc), GUINT32_TO_LE(packer->sum.bytes)};
    return gzip_pack(packer, NULL, 0, Z_FINISH) &&
           array_add(&packer->packed, trailer, sizeof trailer, 1);
}

void gzip_free(gzip_packer *packer)
{
    deflateEnd(&packer->stream);
    array_free(&packer->packed);
}
