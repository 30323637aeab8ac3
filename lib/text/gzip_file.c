#include "text/gzip_file.h"

#include <errno.h>
#include <glib.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#include "core/error.h"
#include "core/sizes.h"

static const char MARK[] = "\x1F\x8B";
static const char PURPOSE[] = "unpacking";

enum {
    MARK_BYTES = sizeof MARK - 1,
    INPUT_BYTES = 1 << 16,
    GZIP_WINDOW_BITS = 16 + MAX_WBITS,
    DEFAULT_LIMIT_BYTES = 256 << 20,
    DEFAULT_LIMIT_RATIO = 128,
};

struct gzip_file {
    FILE *source;
    bool is_packed;
    bool is_after_member;
    size_t max_bytes;
    uint64_t packed_bytes; /* So far. */
    uint64_t unpacked_bytes;
    z_stream stream;
    uint8_t input[INPUT_BYTES];
};

bool gzip_sniff(const void *data, size_t size)
{
    return size >= MARK_BYTES && memcmp(data, MARK, MARK_BYTES) == 0;
}

static clml_status fail_by_errno(clml_error *error)
{
    return errno == ENOMEM ? FAIL_MEMORY(error, PURPOSE)
                           : FAIL(error, CLML_ERROR_IO, "%s", g_strerror(errno));
}

static clml_status read_source(gzip_file *file, void *bytes, size_t size, size_t *got,
                               clml_error *error)
{
    *got = fread(bytes, 1, size, file->source);
    return ferror(file->source) ? fail_by_errno(error) : CLML_OK;
}

static clml_status start(gzip_file *file, clml_error *error)
{
    if (inflateInit2(&file->stream, GZIP_WINDOW_BITS) != Z_OK) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    size_t size;
    TRY(read_source(file, file->input, MARK_BYTES, &size, error));
    file->is_packed = gzip_sniff(file->input, size);
    return gzip_rewind(file, error);
}

/* Takes over `source`, which is NULL if opening it failed. */
static clml_status open_source(FILE *source, gzip_file **out, clml_error *error)
{
    *out = NULL;
    if (!source) {
        return fail_by_errno(error);
    }
    gzip_file *file = calloc(1, sizeof *file);
    if (!file) {
        fclose(source);
        return FAIL_MEMORY(error, PURPOSE);
    }
    file->source = source;
    const clml_status status = start(file, error);
    if (status == CLML_OK) {
        *out = file;
    } else {
        gzip_close(file);
    }
    return status;
}

clml_status gzip_open(const char *path, gzip_file **out, clml_error *error)
{
    struct stat info;
    if (stat(path, &info) == 0 && !S_ISREG(info.st_mode)) {
        *out = NULL;
        return FAIL(error, CLML_ERROR_IO,
                    "it must be read more than once, so it has to be a regular file");
    }
    return open_source(fopen(path, "rbe"), out, error);
}

clml_status gzip_open_bytes(const void *data, size_t size, gzip_file **out, clml_error *error)
{
    return open_source(fmemopen((void *)data, size, "rb"), out, error);
}

void gzip_close(gzip_file *file)
{
    if (file) {
        inflateEnd(&file->stream);
        fclose(file->source);
        free(file);
    }
}

void gzip_set_limit(gzip_file *file, size_t max_bytes)
{
    file->max_bytes = max_bytes;
}

static clml_status check_limit(const gzip_file *file, clml_error *error)
{
    const uint64_t usual = MAX(DEFAULT_LIMIT_BYTES, DEFAULT_LIMIT_RATIO * file->packed_bytes);
    const uint64_t limit = file->max_bytes ? file->max_bytes : usual;
    if (file->unpacked_bytes > limit) {
        return FAIL(error, CLML_ERROR_LIMIT, "it unpacks past the limit of %ju bytes%s",
                    (uintmax_t)limit,
                    file->max_bytes ? "" : "; if you trust it, raise the limit (--max-bytes)");
    }
    return CLML_OK;
}

/* Tapes and tar fill their last block with zeros. Gives whether any input is left. */
static bool skip_padding(gzip_file *file)
{
    z_stream *stream = &file->stream;
    while (file->is_after_member && stream->avail_in > 0 && *stream->next_in == 0) {
        stream->next_in++;
        stream->avail_in--;
    }
    return !file->is_after_member || stream->avail_in > 0;
}

/* Unpacks some of the input that is at hand. Having none is being cut short. */
static clml_status unpack_some(gzip_file *file, uint8_t *bytes, size_t size, size_t *got,
                               clml_error *error)
{
    z_stream *stream = &file->stream;
    const size_t held = stream->avail_in;
    stream->next_out = bytes;
    stream->avail_out = size_min(size, UINT_MAX);
    const int code = inflate(stream, Z_NO_FLUSH);
    *got = (size_t)(stream->next_out - bytes);
    file->packed_bytes += held - stream->avail_in;
    file->unpacked_bytes += *got;
    file->is_after_member = code == Z_STREAM_END;
    if (code == Z_MEM_ERROR) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    return code == Z_OK || (code == Z_STREAM_END && inflateReset(stream) == Z_OK)
               ? CLML_OK
               : FAIL(error, CLML_ERROR_MALFORMED, "the gzip data is damaged or cut short");
}

clml_status gzip_read(gzip_file *file, void *bytes, size_t size, size_t *got, clml_error *error)
{
    if (!file->is_packed) {
        return read_source(file, bytes, size, got, error);
    }
    size_t count;
    for (*got = 0; *got < size; *got += count) {
        if (file->stream.avail_in == 0) {
            TRY(read_source(file, file->input, sizeof file->input, &count, error));
            if (count == 0 && file->is_after_member) {
                break;
            }
            file->stream.next_in = file->input;
            file->stream.avail_in = count;
        }
        count = 0;
        if (skip_padding(file)) {
            TRY(unpack_some(file, (uint8_t *)bytes + *got, size - *got, &count, error));
        }
    }
    return check_limit(file, error);
}

clml_status gzip_rewind(gzip_file *file, clml_error *error)
{
    inflateReset(&file->stream);
    file->stream.avail_in = 0;
    file->is_after_member = false;
    file->packed_bytes = file->unpacked_bytes = 0;
    return fseek(file->source, 0, SEEK_SET) == 0 ? CLML_OK : fail_by_errno(error);
}
