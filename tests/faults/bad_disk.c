/* Preloaded into a tool, spoils its writes to files in a folder named "out". Half of the first is
 * written. Then the disk is full or, if $BAD_DISK is "kill" or "term", the process gets that
 * signal. With $BAD_DISK_NO_TMPFILE the file system lacks O_TMPFILE, as NFS does. */
#include <errno.h>
#include <limits.h>
#include <linux/fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool is_output(int descriptor)
{
    char link[64];
    char path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    char *name = readlink(link, path, sizeof path - 1) > 0 ? strrchr(path, '/') : NULL;
    if (name) {
        *name = '\0';
    }
    const char *folder = strrchr(path, '/');
    return folder && strcmp(folder, "/out") == 0;
}

ssize_t write(int fd, const void *buf, size_t n)
{
    static atomic_bool is_full;
    const char *fault = getenv("BAD_DISK");
    if (!fault || !*fault || !is_output(fd)) {
        return syscall(SYS_write, fd, buf, n);
    }
    if (!atomic_exchange(&is_full, true)) {
        return syscall(SYS_write, fd, buf, n / 2);
    }
    if (strcmp(fault, "full") != 0) {
        raise(strcmp(fault, "kill") == 0 ? SIGKILL : SIGTERM);
    }
    errno = ENOSPC;
    return -1;
}

/* The build asks for 64-bit offsets, so the programs call open by this name. */
int open64(const char *path, int flags, mode_t mode);

int open64(const char *path, int flags, mode_t mode)
{
    if ((flags & O_TMPFILE) == O_TMPFILE && getenv("BAD_DISK_NO_TMPFILE")) {
        errno = EOPNOTSUPP;
        return -1;
    }
    return (int)syscall(SYS_openat, AT_FDCWD, path, flags | O_LARGEFILE, mode);
}
