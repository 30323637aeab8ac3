#include "text/kept_blocks.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"

static bool open_file(kept_blocks *kept)
{
    const char *folder = g_getenv("TMPDIR");
    g_autofree char *path =
        g_build_filename(folder && *folder ? folder : "/tmp", "clml-XXXXXX", NULL);
    kept->descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
    kept->has_file = kept->descriptor >= 0;
    return kept->has_file && unlink(path) == 0;
}

/* Writing past the limit on a file's size would end the process. */
static bool may_write_up_to(size_t end)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && end <= limit.rlim_cur;
}

/* A block has the same offset in the file as in the text. */
static bool write_block(kept_blocks *kept, text_span text, size_t offset)
{
    const size_t size = span_length(text);
    kept->has_file_failed =
        kept->has_file_failed || !may_write_up_to(offset + size) ||
        (!kept->has_file && !open_file(kept)) ||
        pwrite(kept->descriptor, text.start, size, (off_t)offset) != (ssize_t)size;
    return !kept->has_file_failed;
}

clml_status kept_add(kept_blocks *kept, text_span text, size_t offset, clml_error *error)
{
    kept_block copy = {.size = span_length(text), .offset = offset};
    copy.is_in_file =
        kept->blocks.count >= KEPT_BLOCKS_IN_MEMORY && write_block(kept, text, offset);
    copy.bytes = copy.is_in_file ? NULL : duplicate_bytes(text.start, copy.size);
    if (!(copy.is_in_file || copy.bytes) || !array_add(&kept->blocks, &copy, 1, sizeof copy)) {
        free(copy.bytes);
        return FAIL_MEMORY(error, "the text");
    }
    return CLML_OK;
}

static clml_status read_from_file(const kept_blocks *kept, const kept_block *copy, char *bytes,
                                  clml_error *error)
{
    for (size_t done = 0; done < copy->size;) {
        const ssize_t got =
            pread(kept->descriptor, bytes + done, copy->size - done, (off_t)(copy->offset + done));
        if (got == 0 || (got < 0 && errno != EINTR)) {
            return FAIL(error, CLML_ERROR_IO, "cannot read the temporary copy of the pipe: %s",
                        g_strerror(got ? errno : EIO));
        }
        done += got > 0 ? (size_t)got : 0;
    }
    return CLML_OK;
}

clml_status kept_read(kept_blocks *kept, size_t index, bool is_last, char *bytes, clml_error *error)
{
    kept_block *copy = (kept_block *)kept->blocks.items + index;
    if (copy->is_in_file) {
        return read_from_file(kept, copy, bytes, error);
    }
    if (!copy->bytes) {
        return FAIL(error, CLML_ERROR_IO, "a pipe cannot be read again");
    }
    memcpy(bytes, copy->bytes, copy->size);
    if (is_last) {
        g_clear_pointer(&copy->bytes, free);
    }
    return CLML_OK;
}

void kept_free(kept_blocks *kept)
{
    for (size_t b = 0; b < kept->blocks.count; b++) {
        free(kept_get(kept, b)->bytes);
    }
    array_free(&kept->blocks);
    if (kept->has_file) {
        close(kept->descriptor);
    }
}
