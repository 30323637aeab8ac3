#include "core/input.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"
#include "core/file.h"
#include "core/gzip_member.h"

static const uint8_t GZIP_MAGIC[] = {0x1F, 0x8B};

enum {
    CHUNK_BYTES = 1 << 16,
    GZIP_WINDOW_BITS = 16 + MAX_WBITS,
    NS_PER_SECOND = 1000000000,
};

struct gzip_state {
    gzip_member member;
    bool is_between_members;
    uint8_t packed[CHUNK_BYTES];
};

static clml_status fail_by_errno(clml_error *error)
{
    return errno == ENOMEM ? FAIL_MEMORY(error, "the file")
                           : FAIL(error, CLML_ERROR_IO, "%s", g_strerror(errno));
}

size_t input_limit(const input_file *file)
{
    const size_t given = file->source.max_bytes;
    return given ? given : size_max(MIN(CLML_DEFAULT_MAX_BYTES, PTRDIFF_MAX), file->stored_bytes);
}

static clml_status check_limit(const input_file *file, clml_error *error)
{
    const size_t given = file->source.max_bytes;
    const size_t limit = input_limit(file);
    const bool is_too_long = size_max(file->stored_bytes, file->stored_offset) > limit;
    if (is_too_long || file->offset > limit) {
        return FAIL(error, CLML_ERROR_LIMIT, "it %s the limit of %zu bytes%s",
                    is_too_long ? "is longer than" : "unpacks past", limit,
                    given ? "" : "; if you trust it, raise the limit (--max-bytes)");
    }
    return CLML_OK;
}

/* This and read_unpacked give fewer than `size` bytes only at the end. */
static clml_status read_stored(input_file *file, void *bytes, size_t size, size_t *got,
                               clml_error *error)
{
    TRY(check_limit(file, error));
    if (file->stream) {
        *got = fread(bytes, 1, size, file->stream);
    } else if ((*got = size_min(size, file->stored_bytes - file->stored_offset)) > 0) {
        memcpy(bytes, (const char *)file->source.data + file->stored_offset, *got);
    }
    file->stored_offset += *got;
    return file->stream && ferror(file->stream) ? fail_by_errno(error) : CLML_OK;
}

/* Members that follow each other, as after cat, are one text, and zeros after a member are padding.
 * Anything else there is an error. zlib's gzread cannot do this job: it drops a later member whose
 * first bytes are damaged, with all that follows, and reports success. */
static clml_status read_unpacked(input_file *file, void *bytes, size_t size, size_t *got,
                                 clml_error *error)
{
    struct gzip_state *gzip = file->gzip;
    z_stream *stream = &gzip->member.stream;
    stream->next_out = bytes;
    stream->avail_out = size;
    while (stream->avail_out > 0) {
        if (stream->avail_in == 0) {
            size_t count;
            TRY(read_stored(file, gzip->packed, sizeof gzip->packed, &count, error));
            if (count == 0 && gzip->is_between_members) {
                break;
            }
            stream->next_in = gzip->packed;
            stream->avail_in = count;
        }
        if (gzip->is_between_members && *stream->next_in == 0) {
            stream->next_in++;
            stream->avail_in--;
            continue;
        }
        const int code = gzip_member_inflate(&gzip->member);
        gzip->is_between_members = code == Z_STREAM_END;
        if (code != Z_OK && (code != Z_STREAM_END || inflateReset(stream) != Z_OK)) {
            return code == Z_MEM_ERROR
                       ? FAIL_MEMORY(error, "unpacking")
                       : FAIL(error, CLML_ERROR_MALFORMED, "the gzip data is damaged or cut short");
        }
    }
    *got = size - stream->avail_out;
    return CLML_OK;
}

/* Reads what follows the buffer's bytes. */
static clml_status read_more(input_file *file, void *bytes, size_t size, size_t *got,
                             clml_error *error)
{
    TRY((file->gzip ? read_unpacked : read_stored)(file, bytes, size, got, error));
    file->offset += *got;
    file->is_at_end = *got < size;
    return check_limit(file, error);
}

clml_status input_fill(input_file *file, size_t count, clml_error *error)
{
    TRY(check_limit(file, error));
    while (file->buffer.count < count && !file->is_at_end) {
        /* Asking for one byte more than is known to be left finds the end in the same read. */
        const size_t known = input_known_size(file);
        const size_t step = known > file->offset ? known - file->offset + 1 : CHUNK_BYTES;
        const size_t wanted = size_min(step, count - file->buffer.count);
        void *space = array_extend(&file->buffer, wanted, 1);
        if (!space) {
            return FAIL_MEMORY(error, "the file");
        }
        file->buffer.count -= wanted;
        size_t got;
        TRY(read_more(file, space, wanted, &got, error));
        file->buffer.count += got;
    }
    return CLML_OK;
}

clml_status input_read(input_file *file, void *bytes, size_t size, size_t *got, clml_error *error)
{
    char *const buffered = file->buffer.items;
    *got = size_min(size, file->buffer.count);
    if (*got > 0) {
        memcpy(bytes, buffered, *got);
        file->buffer.count -= *got;
        memmove(buffered, buffered + *got, file->buffer.count);
    }
    while (*got < size && !file->is_at_end) {
        size_t more;
        TRY(read_more(file, (char *)bytes + *got, size_min(size - *got, INT_MAX), &more, error));
        *got += more;
    }
    return CLML_OK;
}

static clml_status fail_changed(clml_error *error)
{
    return FAIL(error, CLML_ERROR_IO, "the file changed while it was read");
}

static int64_t modified_ns(const struct stat *info)
{
#ifdef __APPLE__
    const struct timespec time = info->st_mtimespec;
#else
    const struct timespec time = info->st_mtim;
#endif
    return (int64_t)((uint64_t)time.tv_sec * NS_PER_SECOND + (uint64_t)time.tv_nsec);
}

clml_status input_check_unchanged(const input_file *file, clml_error *error)
{
    if (!file->stream || !input_can_rewind(file)) {
        return CLML_OK;
    }
    struct stat info;
    if (fstat(fileno(file->stream), &info) != 0) {
        return fail_by_errno(error);
    }
    const bool is_same =
        (uintmax_t)info.st_size == file->stored_bytes && modified_ns(&info) == file->modified_ns;
    return is_same ? CLML_OK : fail_changed(error);
}

/* Not mmap, which kills the process if the file shrinks. */
clml_status input_read_at(const input_file *file, size_t offset, void *bytes, size_t size,
                          clml_error *error)
{
    if (!file->stream) {
        memcpy(bytes, (const char *)file->source.data + offset, size);
        return CLML_OK;
    }
    for (size_t done = 0; done < size;) {
        const ssize_t got =
            pread(fileno(file->stream), (char *)bytes + done, size - done, (off_t)(offset + done));
        if (got == 0 || (got < 0 && errno != EINTR)) {
            return got == 0 ? fail_changed(error) : fail_by_errno(error);
        }
        done += (size_t)MAX(got, 0);
    }
    return input_check_unchanged(file, error);
}

static clml_status detect_gzip(input_file *file, clml_error *error)
{
    TRY(input_fill(file, sizeof GZIP_MAGIC, error));
    if (file->source.is_raw || file->is_at_end ||
        memcmp(file->buffer.items, GZIP_MAGIC, sizeof GZIP_MAGIC) != 0) {
        return CLML_OK;
    }
    file->gzip = calloc(1, sizeof *file->gzip);
    if (!file->gzip || inflateInit2(&file->gzip->member.stream, GZIP_WINDOW_BITS) != Z_OK) {
        return FAIL_MEMORY(error, "unpacking");
    }
    file->gzip->member.stream.next_in = (Bytef *)GZIP_MAGIC;
    file->gzip->member.stream.avail_in = sizeof GZIP_MAGIC;
    file->buffer.count = file->offset = 0;
    return CLML_OK;
}

static void end_gzip(input_file *file)
{
    if (file->gzip) {
        inflateEnd(&file->gzip->member.stream);
        free(file->gzip->member.body);
        g_clear_pointer(&file->gzip, free);
    }
}

clml_status input_open(input_file *file, input_source source, clml_error *error)
{
    *file = (input_file){.source = source, .stream = source.stream, .stored_bytes = source.size};
    if (!source.stream && source.path) {
        struct stat info;
        file->stream = fopen(source.path, "rbe");
        if (!file->stream || fstat(fileno(file->stream), &info) != 0) {
            return fail_by_errno(error);
        }
        file->stored_bytes = S_ISREG(info.st_mode) ? (size_t)MIN(info.st_size, PTRDIFF_MAX) : 0;
        file->modified_ns = modified_ns(&info);
    }
    return detect_gzip(file, error);
}

void input_close(input_file *file)
{
    end_gzip(file);
    if (file->stream && !file->source.stream) {
        fclose(file->stream);
    }
    free(file->buffer.items);
    *file = (input_file){0};
}

clml_status input_rewind(input_file *file, clml_error *error)
{
    if (file->stream && fseek(file->stream, 0, SEEK_SET) != 0) {
        return fail_by_errno(error);
    }
    end_gzip(file);
    file->buffer.count = file->offset = file->stored_offset = 0;
    file->is_at_end = false;
    return detect_gzip(file, error);
}

clml_status input_take_all(input_file *file, clml_bytes **out, clml_error *error)
{
    *out = NULL;
    TRY(input_fill(file, SIZE_MAX, error));
    const array all = file->buffer;
    file->buffer = (array){0};
    return bytes_adopt(all.items, all.count, out, error);
}

clml_status input_load(input_source source, clml_bytes **out, clml_error *error)
{
    *out = NULL;
    g_auto(input_file) file = {0};
    const clml_status status = input_open(&file, source, error);
    return error_in_file(source.path,
                         status == CLML_OK ? input_take_all(&file, out, error) : status, error);
}

input_source input_source_of_argument(const char *path, size_t max_bytes)
{
    const bool is_standard = strcmp(path, "-") == 0;
    return (input_source){.stream = is_standard ? stdin : NULL,
                          .path = is_standard ? "standard input" : path,
                          .max_bytes = max_bytes,
                          .is_raw = true};
}

clml_status clml_input_read(const char *path, FILE *stream, size_t max_bytes, clml_bytes **out,
                            clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(path, error);
    input_source source = input_source_of_argument(path, max_bytes);
    source.stream = stream ? stream : source.stream;
    return input_load(source, out, error);
}
