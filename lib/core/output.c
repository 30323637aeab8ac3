#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for O_TMPFILE. */
#include <clml/output.h>

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "core/container.h"
#include "core/error.h"

static const char CREATOR_KEY[] = "user.creator";
static const char CREATOR[] = "libclml";
static const char ACL_KEY[] = "system.posix_acl_access";

static const char *const KIND_TITLES[] = {
    [CLML_OUTPUT_OTHER] = "something else",
    [CLML_OUTPUT_TOPIC_MODEL] = "a topic model",
    [CLML_OUTPUT_NETWORK] = "a neural network",
};

enum {
    DECIMAL_BASE = 10,
    LINK_BYTES = 32,
};

struct clml_output {
    clml_output_info info;
    char *path;
    char *target;          /* What `path` leads to; NULL for a stream. */
    char link[LINK_BYTES]; /* The file's entry in /proc, if it was made without a name. */
    bool is_temporary;     /* The file is at info.temporary_path. */
    bool is_replacing;
    int failure; /* The errno of a write that failed. */
};

/* The descriptor that the path names, or -1. Opening it again would lose its place in a file. */
static int named_descriptor(const char *path)
{
    guint64 number;
    if ((g_str_has_prefix(path, "/dev/fd/") || g_str_has_prefix(path, "/proc/self/fd/")) &&
        g_ascii_string_to_unsigned(strrchr(path, '/') + 1, DECIMAL_BASE, 0, INT_MAX, &number,
                                   NULL)) {
        return (int)number;
    }
    if (strcmp(path, "/dev/stderr") == 0) {
        return STDERR_FILENO;
    }
    return strcmp(path, "/dev/stdout") == 0 ? STDOUT_FILENO : -1;
}

static clml_status fail_to_write(const char *path, int cause, clml_error *error)
{
    return FAIL(error, CLML_ERROR_IO, "cannot write to %s: %s",
                named_descriptor(path) == STDOUT_FILENO ? "standard output" : path,
                g_strerror(cause));
}

bool clml_output_is_stream(const char *path)
{
    struct stat info;
    return path && (named_descriptor(path) >= 0 ||
                    (stat(path, &info) == 0 && !S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode)));
}

bool clml_output_is_own(const char *path)
{
    char creator[sizeof CREATOR] = "";
    return path && getxattr(path, CREATOR_KEY, creator, sizeof creator - 1) > 0 &&
           strcmp(creator, CREATOR) == 0;
}

/* Describes the file that would be replaced. `old` is all zeros if there is none. */
static clml_status check_writable(const char *path, struct stat *old, clml_error *error)
{
    if (stat(path, old) != 0) {
        *old = (struct stat){0};
        return errno == ENOENT ? CLML_OK : fail_to_write(path, errno, error);
    }
    if (S_ISDIR(old->st_mode)) {
        return fail_to_write(path, EISDIR, error);
    }
    if (!(old->st_mode & (S_IWUSR | S_IWGRP | S_IWOTH))) {
        return FAIL(error, CLML_ERROR_IO, "cannot write to %s: %s, since the file is read-only",
                    path, g_strerror(EACCES));
    }
    return faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) == 0 ? CLML_OK
                                                            : fail_to_write(path, errno, error);
}

static clml_output_kind read_kind(int descriptor)
{
    uint8_t start[CONTAINER_KIND_END] = {0};
    return pread(descriptor, start, sizeof start, 0) == sizeof start ? container_kind(start)
                                                                     : CLML_OUTPUT_OTHER;
}

clml_status clml_output_check(const char *path, clml_output_kind kind, clml_error *error)
{
    REQUIRE(path, error);
    if ((size_t)kind >= G_N_ELEMENTS(KIND_TITLES)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "unknown kind of output %d", (int)kind);
    }
    if (clml_output_is_stream(path)) {
        return CLML_OK;
    }
    struct stat old;
    TRY(check_writable(path, &old, error));
    if (old.st_size == 0) {
        return CLML_OK;
    }
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    const clml_output_kind found = descriptor < 0 ? CLML_OUTPUT_OTHER : read_kind(descriptor);
    if (descriptor >= 0) {
        close(descriptor);
    }
    if (found == kind) {
        return CLML_OK;
    }
    return FAIL(error, CLML_ERROR_IO,
                "will not replace %s with %s, since it is %s; delete it, or give another name",
                path, KIND_TITLES[kind],
                found == CLML_OUTPUT_OTHER ? "not a libclml model" : KIND_TITLES[found]);
}

/* A file can be linked into its folder only through /proc, which may not be mounted. */
static bool open_unnamed(clml_output *output, const char *folder, mode_t mode)
{
    const int descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
    if (descriptor < 0) {
        return false;
    }
    snprintf(output->link, sizeof output->link, "/proc/self/fd/%d", descriptor);
    if (access(output->link, F_OK) != 0) {
        close(descriptor);
        return false;
    }
    output->info.descriptor = descriptor;
    return true;
}

/* Each step may be forbidden, or unknown to the file system. The file then stays private. */
static void copy_permissions(const char *from, const struct stat *old, int descriptor)
{
    if (fchown(descriptor, old->st_uid, old->st_gid) != 0) {
        G_GNUC_UNUSED const int result = fchown(descriptor, (uid_t)-1, old->st_gid);
    }
    const ssize_t acl_bytes = getxattr(from, ACL_KEY, NULL, 0);
    if (acl_bytes > 0) {
        g_autofree void *acl = g_malloc0((size_t)acl_bytes);
        getxattr(from, ACL_KEY, acl, (size_t)acl_bytes);
        fsetxattr(descriptor, ACL_KEY, acl, (size_t)acl_bytes, 0);
    } else {
        fremovexattr(descriptor, ACL_KEY); /* One that the folder passes on. */
    }
    fchmod(descriptor, old->st_mode & ACCESSPERMS);
}

static clml_status open_file(clml_output *output, clml_error *error)
{
    struct stat old;
    TRY(check_writable(output->path, &old, error));
    output->is_replacing = S_ISREG(old.st_mode);
    char resolved[PATH_MAX];
    output->target = g_strdup(realpath(output->path, resolved) ? resolved : output->path);
    g_autofree char *folder = g_path_get_dirname(output->target);
    uint64_t unique = 0;
    if (getentropy(&unique, sizeof unique) != 0) {
        return fail_to_write(output->path, errno, error);
    }
    /* The file's own name is no part of it, since that may leave no room for more. */
    output->info.temporary_path = g_strdup_printf("%s/.clml-%016" PRIx64, folder, unique);

    const mode_t mode = output->is_replacing ? S_IRUSR | S_IWUSR : DEFFILEMODE;
    if (!open_unnamed(output, folder, mode)) {
        output->info.descriptor =
            open(output->info.temporary_path, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode);
        if (output->info.descriptor < 0) {
            return fail_to_write(output->path, errno, error);
        }
        output->is_temporary = true;
    }
    fsetxattr(output->info.descriptor, CREATOR_KEY, CREATOR, strlen(CREATOR), 0);
    if (output->is_replacing) {
        copy_permissions(output->target, &old, output->info.descriptor);
    }
    return CLML_OK;
}

static clml_status open_stream(clml_output *output, clml_error *error)
{
    const int named = named_descriptor(output->path);
    output->info.descriptor =
        named >= 0 ? fcntl(named, F_DUPFD_CLOEXEC, 0) : open(output->path, O_WRONLY | O_CLOEXEC);
    return output->info.descriptor >= 0 ? CLML_OK : fail_to_write(output->path, errno, error);
}

clml_status clml_output_create(const char *path, clml_output **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(path, error);
    clml_output *output = malloc(sizeof *output);
    if (!output) {
        return FAIL_MEMORY(error, "an output");
    }
    *output = (clml_output){.info.descriptor = -1, .path = g_strdup(path)};
    const clml_status status =
        clml_output_is_stream(path) ? open_stream(output, error) : open_file(output, error);
    if (status != CLML_OK) {
        clml_output_destroy(output);
        return status;
    }
    *out = output;
    return CLML_OK;
}

const clml_output_info *clml_output_get_info(const clml_output *output)
{
    return output ? &output->info : NULL;
}

clml_status clml_output_write(clml_output *output, const void *data, size_t size, clml_error *error)
{
    REQUIRE(output, error);
    if (size > 0) {
        REQUIRE(data, error);
    }
    for (size_t done = 0; done < size && !output->failure;) {
        const ssize_t written =
            write(output->info.descriptor, (const char *)data + done, size - done);
        output->failure = written < 0 && errno != EINTR ? errno : 0;
        done += MAX(written, 0);
    }
    return output->failure ? fail_to_write(output->path, output->failure, error) : CLML_OK;
}

static bool link_as(const clml_output *output, const char *path)
{
    return linkat(AT_FDCWD, output->link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

/* Some file systems report a failed write only now. */
static bool close_file(clml_output *output)
{
    const int descriptor = output->info.descriptor;
    output->info.descriptor = -1;
    return close(descriptor) == 0;
}

/* Sets errno on failure. A link cannot replace a file, so that takes the temporary name for the
 * time between two system calls. */
static bool take_place(clml_output *output)
{
    /* Else a machine that fails now could lose both the old file and the new. */
    if (output->is_replacing && fsync(output->info.descriptor) != 0) {
        return false;
    }
    if (!output->is_temporary) {
        if (!output->is_replacing && link_as(output, output->target)) {
            return close_file(output);
        }
        output->is_temporary = link_as(output, output->info.temporary_path);
    }
    if (!output->is_temporary || !close_file(output) ||
        rename(output->info.temporary_path, output->target) != 0) {
        return false;
    }
    output->is_temporary = false;
    return true;
}

clml_status clml_output_commit(clml_output *output, clml_error *error)
{
    REQUIRE(output, error);
    if (output->info.descriptor < 0) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%s was committed already", output->path);
    }
    if (output->failure) {
        return fail_to_write(output->path, output->failure, error);
    }
    if (output->target) {
        TRY(clml_output_check(output->path, read_kind(output->info.descriptor), error));
    }
    const bool is_done = output->target ? take_place(output) : close_file(output);
    return is_done ? CLML_OK : fail_to_write(output->path, errno, error);
}

void clml_output_destroy(clml_output *output)
{
    if (!output) {
        return;
    }
    if (output->info.descriptor >= 0) {
        close(output->info.descriptor);
    }
    if (output->is_temporary) {
        unlink(output->info.temporary_path);
    }
    g_free((char *)output->info.temporary_path);
    g_free(output->target);
    g_free(output->path);
    free(output);
}
