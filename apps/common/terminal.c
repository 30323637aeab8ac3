#include "common/terminal.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/ranks.h"

char *terminal_escape(const char *text, size_t bytes)
{
    GString *shown = g_string_sized_new(bytes);
    for (const char *const end = text + bytes; text < end;) {
        const gunichar character = g_utf8_get_char_validated(text, end - text);
        if (g_unichar_validate(character) &&
            (!g_unichar_iscntrl(character) || character == '\t' || character == '\n')) {
            g_string_append_unichar(shown, character);
            text = g_utf8_next_char(text);
        } else {
            g_string_append_printf(shown, "\\x%02X", (unsigned char)*text++);
        }
    }
    return g_string_free(shown, FALSE);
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
    if (ranks_are_launched() && fstat(descriptor, &own) == 0 && !S_ISREG(own.st_mode)) {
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

GBytes *terminal_filter(terminal_presence terminal, const void *data, size_t size, bool is_text)
{
    if (terminal == TERMINAL_ABSENT || (terminal == TERMINAL_UNKNOWN && !is_text)) {
        return g_bytes_new_static(data, size);
    }
    char *shown = terminal_escape(data, size);
    return g_bytes_new_take(shown, strlen(shown));
}

static void *find_for_standard_output(void *found)
{
    *(terminal_presence *)found = terminal_find(STDOUT_FILENO);
    return found;
}

void terminal_print(const char *text, size_t bytes)
{
    static GOnce once = G_ONCE_INIT;
    static terminal_presence terminal;
    g_once(&once, find_for_standard_output, &terminal);
    g_autoptr(GBytes) shown = terminal_filter(terminal, text, bytes, !memchr(text, 0, bytes));
    text = g_bytes_get_data(shown, &bytes);
    fwrite(text, 1, bytes, stdout);
}
