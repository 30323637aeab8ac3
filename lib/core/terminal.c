#include "core/terminal.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool has_mpi_launcher(void)
{
    return g_getenv("OMPI_COMM_WORLD_SIZE") || g_getenv("PMI_SIZE") ||
           g_getenv("SLURM_STEP_NUM_TASKS");
}

/* The nearest ancestor that is an mpirun, or 0 if this machine has none. */
static int find_mpirun(void)
{
    int process = getppid();
    while (process > 0) {
        g_autofree char *path = g_strdup_printf("/proc/%d/stat", process);
        g_autofree char *status = NULL;
        if (!g_file_get_contents(path, &status, NULL, NULL) || !strrchr(status, ')')) {
            return 0;
        }
        /* The line starts "PID (NAME) S PARENT", where S is one letter. */
        if (g_regex_match_simple("^\\d+ \\((mpirun|mpiexec|orterun|prterun)", status, G_REGEX_RAW,
                                 0)) {
            break;
        }
        process = (int)g_ascii_strtoll(strrchr(status, ')') + strlen(") S"), NULL, 10);
    }
    return process;
}

/* Where the launcher's own standard output or error goes. A pipe may not be the launcher's at all,
 * but part of a script that it started. */
static terminal_presence find_behind_launcher(int standard)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/fd/%d", find_mpirun(), standard);
    struct stat info;
    if (stat(path, &info) != 0) {
        return TERMINAL_UNKNOWN;
    }
    if (!S_ISCHR(info.st_mode)) {
        return TERMINAL_ABSENT;
    }
    return isatty(standard) ? TERMINAL_PRESENT : TERMINAL_UNKNOWN;
}

/* A launcher gives its processes pipes or pseudo-terminals, wherever its own output goes. */
terminal_presence terminal_find(int descriptor)
{
    struct stat own;
    if (has_mpi_launcher() && fstat(descriptor, &own) == 0 && !S_ISREG(own.st_mode)) {
        for (int standard = STDOUT_FILENO; standard <= STDERR_FILENO; standard++) {
            struct stat given;
            if (fstat(standard, &given) == 0 && given.st_dev == own.st_dev &&
                given.st_ino == own.st_ino) {
                return find_behind_launcher(standard);
            }
        }
    }
    return isatty(descriptor) ? TERMINAL_PRESENT : TERMINAL_ABSENT;
}
