#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for O_TMPFILE. */
#include "core/atomic_file.h"

#include <clml/output.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>

#include "core/container.h"
#include "core/error.h"

static const size_t WRITE_BACK_BYTES = 16 << 20;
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
    LOCK_RETRY_NANOSECONDS = 50000,
};

/* The files that have a temporary name. A signal handler reads the list, so its lock is a spin
 * lock, whose holder blocks all signals and makes only system calls. The lock holds the id of the
 * process, so a forked child finds it free. */
static atomic_file *temporaries;
static atomic_int temporaries_lock;

/* Returns the signal mask to restore. */
static sigset_t lock_temporaries(void)
{
    sigset_t all;
    sigset_t mask;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &mask);
    const int process = getpid();
    while (atomic_exchange(&temporaries_lock, process) == process) {
        nanosleep(&(struct timespec){.tv_nsec = LOCK_RETRY_NANOSECONDS}, NULL);
    }
    return mask;
}

static void unlock_temporaries(const sigset_t *mask)
{
    atomic_store(&temporaries_lock, 0);
    pthread_sigmask(SIG_SETMASK, mask, NULL);
}

void clml_output_abandon_all(void)
{
    lock_temporaries();
    for (const atomic_file *file = temporaries; file; file = file->next) {
        unlink(file->temporary_path);
    }
}

static void list_temporary(atomic_file *file)
{
    file->has_temporary_name = true;
    file->next = temporaries;
    temporaries = file;
}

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
    return strcmp(path, "/dev/stdout") == 0 || strcmp(path, "-") == 0 ? STDOUT_FILENO : -1;
}

clml_status fail_to_write(const char *path, int cause, clml_error *error)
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
        return FAIL(error, CLML_ERROR_IO, "cannot write to %s: it is a folder", path);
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

static clml_status check_kind(const char *path, clml_output_kind kind, clml_error *error)
{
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

/* The path in /proc by which a file without a name can be linked into its folder. */
static const char *proc_path(int descriptor, char path[LINK_BYTES])
{
    snprintf(path, LINK_BYTES, "/proc/self/fd/%d", descriptor);
    return path;
}

/* Gives -1 if the file system lacks O_TMPFILE, or /proc is not mounted. */
static int open_unnamed(const char *folder, mode_t mode)
{
    const int descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
    char link[LINK_BYTES];
    if (descriptor >= 0 && access(proc_path(descriptor, link), F_OK) != 0) {
        close(descriptor);
        return -1;
    }
    return descriptor;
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

static clml_status open_file(atomic_file *file, clml_error *error)
{
    struct stat old;
    TRY(check_writable(file->path, &old, error));
    file->is_replacing = S_ISREG(old.st_mode);
    char resolved[PATH_MAX];
    file->target = g_strdup(realpath(file->path, resolved) ? resolved : file->path);
    g_autofree char *folder = g_path_get_dirname(file->target);
    uint64_t unique = 0;
    if (getentropy(&unique, sizeof unique) != 0) {
        return fail_to_write(file->path, errno, error);
    }
    /* The file's own name is no part of it, since that may leave no room for more. */
    file->temporary_path = g_strdup_printf("%s/.clml-%016" PRIx64, folder, unique);

    const mode_t mode = file->is_replacing ? S_IRUSR | S_IWUSR : DEFFILEMODE;
    file->descriptor = open_unnamed(folder, mode);
    if (file->descriptor < 0) {
        const sigset_t mask = lock_temporaries();
        file->descriptor = open(file->temporary_path, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode);
        if (file->descriptor >= 0) {
            list_temporary(file);
        }
        unlock_temporaries(&mask);
    }
    if (file->descriptor < 0) {
        return fail_to_write(file->path, errno, error);
    }
    fsetxattr(file->descriptor, CREATOR_KEY, CREATOR, strlen(CREATOR), 0);
    if (file->is_replacing) {
        copy_permissions(file->target, &old, file->descriptor);
    }
    return CLML_OK;
}

clml_status atomic_file_open(atomic_file *file, const char *path, clml_error *error)
{
    *file = (atomic_file){.descriptor = -1, .path = g_strdup(path)};
    if (!clml_output_is_stream(path)) {
        return open_file(file, error);
    }
    const int named = named_descriptor(path);
    file->descriptor =
        named >= 0 ? fcntl(named, F_DUPFD_CLOEXEC, 0) : open(path, O_WRONLY | O_CLOEXEC);
    return file->descriptor >= 0 ? CLML_OK : fail_to_write(path, errno, error);
}

/* Some file systems report a failed write only now. */
static bool close_descriptor(atomic_file *file)
{
    const int descriptor = file->descriptor;
    file->descriptor = -1;
    return close(descriptor) == 0;
}

/* A replacement waits for the disk when it is committed, so the disk starts on it early. */
void atomic_file_count_written(atomic_file *file, size_t bytes)
{
    file->unsynced_bytes += bytes;
    if (file->is_replacing && file->unsynced_bytes >= WRITE_BACK_BYTES) {
        file->unsynced_bytes = 0;
#ifdef SYNC_FILE_RANGE_WRITE
        sync_file_range(file->descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
    }
}

/* Sets errno on failure. A link cannot replace a file, so a replacement has the temporary name
 * between linkat and rename. */
static bool move_into_place(atomic_file *file)
{
    /* Without this, a crash of the machine could lose both the old file and the new. */
    if (file->is_replacing && fsync(file->descriptor) != 0) {
        return false;
    }
    if (!file->has_temporary_name) {
        char link[LINK_BYTES];
        proc_path(file->descriptor, link);
        if (!file->is_replacing &&
            linkat(AT_FDCWD, link, AT_FDCWD, file->target, AT_SYMLINK_FOLLOW) == 0) {
            return close_descriptor(file);
        }
        const sigset_t mask = lock_temporaries();
        if (linkat(AT_FDCWD, link, AT_FDCWD, file->temporary_path, AT_SYMLINK_FOLLOW) == 0) {
            list_temporary(file);
        }
        unlock_temporaries(&mask);
    }
    return file->has_temporary_name && close_descriptor(file) &&
           rename(file->temporary_path, file->target) == 0;
}

clml_status atomic_file_commit(atomic_file *file, clml_error *error)
{
    if (file->target) {
        TRY(check_kind(file->path, read_kind(file->descriptor), error));
    }
    const bool is_done = file->target ? move_into_place(file) : close_descriptor(file);
    return is_done ? CLML_OK : fail_to_write(file->path, errno, error);
}

void atomic_file_close(atomic_file *file)
{
    if (file->descriptor >= 0) {
        close(file->descriptor);
    }
    if (file->has_temporary_name) {
        unlink(file->temporary_path); /* After a commit, nothing is there. */
        const sigset_t mask = lock_temporaries();
        atomic_file **link = &temporaries;
        while (*link != file) {
            link = &(*link)->next;
        }
        *link = file->next;
        unlock_temporaries(&mask);
    }
    g_free(file->temporary_path);
    g_free(file->target);
    g_free(file->path);
}

clml_status clml_output_check(const char *path, clml_output_kind kind, clml_error *error)
{
    REQUIRE(path, error);
    if ((size_t)kind >= G_N_ELEMENTS(KIND_TITLES)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "unknown kind of output %d", (int)kind);
    }
    if (clml_output_is_stream(path)) {
        /* Opening a pipe would wait for its reader, and closing it would end the reader's input. */
        const bool is_allowed = named_descriptor(path) == STDOUT_FILENO || access(path, W_OK) == 0;
        return is_allowed ? CLML_OK : fail_to_write(path, errno, error);
    }
    atomic_file trial;
    const clml_status status = atomic_file_open(&trial, path, error);
    atomic_file_close(&trial);
    return status == CLML_OK ? check_kind(path, kind, error) : status;
}
