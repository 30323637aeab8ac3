#include "common/whole_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/message.h"
#include "common/stream.h"

static void forget_draft(whole_file *file)
{
    stop_forget_draft(&file->draft);
    g_clear_pointer(&file->draft.path, g_free);
    g_clear_pointer(&file->final_path, g_free);
}

static bool fail_to_write(const whole_file *file, clml_error *error)
{
    const char *name = stream_is_standard(file->path) ? "standard output" : file->path;
    return FAIL(error, "cannot write to %s: %s", name, g_strerror(errno));
}

bool whole_file_open(whole_file *file, const char *path, clml_error *error)
{
    *file = (whole_file){.path = path};
    struct stat info;
    if (stream_is_standard(path)) {
        file->descriptor = dup(STDOUT_FILENO);
    } else if (stat(path, &info) == 0 && !S_ISREG(info.st_mode)) {
        file->descriptor = open(path, O_WRONLY | O_CLOEXEC);
    } else {
        char *resolved = realpath(path, NULL);
        file->final_path = g_strdup(resolved ? resolved : path);
        free(resolved);
        file->draft.path = g_strconcat(file->final_path, ".XXXXXX", NULL);
        file->descriptor = stop_create_draft(&file->draft);
    }
    if (file->descriptor < 0) {
        fail_to_write(file, error);
        forget_draft(file);
        return false;
    }
    return true;
}

bool whole_file_write(whole_file *file, const void *data, size_t size, clml_error *error)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(file->descriptor, (const char *)data + done, size - done);
        if (written < 0 && errno != EINTR) {
            return fail_to_write(file, error);
        }
        done += MAX(written, 0);
    }
    return true;
}

bool whole_file_commit(whole_file *file, clml_error *error)
{
    const bool is_closed = close(file->descriptor) == 0;
    file->descriptor = -1;
    if (!is_closed || (file->draft.path && rename(file->draft.path, file->final_path) != 0)) {
        return whole_file_fail(file, errno, error);
    }
    forget_draft(file);
    return true;
}

void whole_file_discard(whole_file *file)
{
    if (file->descriptor >= 0) {
        close(file->descriptor);
    }
    if (file->draft.path) {
        unlink(file->draft.path);
    }
    forget_draft(file);
}

bool whole_file_fail(whole_file *file, int cause, clml_error *error)
{
    whole_file_discard(file);
    errno = cause;
    return fail_to_write(file, error);
}

bool whole_file_put(const char *path, const clml_bytes *bytes, clml_error *error)
{
    whole_file file;
    if (!whole_file_open(&file, path, error)) {
        return false;
    }
    if (!whole_file_write(&file, bytes->data, bytes->size, error)) {
        whole_file_discard(&file);
        return false;
    }
    return whole_file_commit(&file, error);
}
