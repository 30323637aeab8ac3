#include "common/message.h"

#include <clml/output.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

static const char BAR[] = "##############################";
static const char ERASE_LINE[] = "\r\033[K";

enum {
    BAR_COLUMNS = sizeof BAR - 1,
    REDRAW_MICROSECONDS = 100000,
    STATUS_BYTES = 128,
};

static size_t own_rank;
static const char *hint;

static GMutex lock; /* Guards standard error and the variables below. */
static char *held_error;
static guint error_hash;
static bool is_bar_shown;
static gint64 bar_drawn_at;

static void erase_bar(void)
{
    if (is_bar_shown) {
        fputs(ERASE_LINE, stderr);
        is_bar_shown = false;
    }
}

/* Called with the lock held. */
static void print_line(message_level level, const char *text)
{
    static const char *const LABELS[] = {"", "warning: ", "error: "};
    clml_output *line = NULL;
    clml_output_create_memory(0, &line, NULL);
    clml_output_printf(line, own_rank ? "%s: rank %zu: " : "%s: ", g_get_prgname(), own_rank);
    clml_output_put(line, LABELS[level]);
    clml_output_put_escaped(line, text, CLML_ESCAPE_CONTROLS);
    clml_bytes *bytes = NULL;
    clml_output_take_bytes(line, &bytes, NULL);
    erase_bar();
    fprintf(stderr, "%s\n", bytes ? (const char *)bytes->data : "out of memory");
    clml_bytes_free(bytes);
    clml_output_destroy(line);
}

/* Called with the lock held. */
static void print_held_error(void)
{
    if (held_error) {
        print_line(MESSAGE_ERROR, held_error);
        g_clear_pointer(&held_error, g_free);
    }
}

void message_print(message_level level, bool is_from_any_rank, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!is_from_any_rank) {
        g_strdelimit(line, "\n", ' '); /* A user's text must not start a line of its own. */
    }
    g_autofree char *text = g_strjoin("\n", line, hint, NULL);
    g_mutex_lock(&lock);
    if (level == MESSAGE_ERROR) {
        print_held_error();
        error_hash = g_str_hash(text);
    }
    if (own_rank == 0 || is_from_any_rank) {
        print_line(level, text);
    } else if (level == MESSAGE_ERROR) {
        held_error = g_steal_pointer(&text);
    }
    g_mutex_unlock(&lock);
}

void message_set_hint(const char *line)
{
    hint = line;
}

void message_set_rank(size_t rank)
{
    own_rank = rank;
}

guint message_error_hash(void)
{
    return error_hash;
}

void message_release_error(void)
{
    g_mutex_lock(&lock);
    print_held_error();
    g_mutex_unlock(&lock);
}

static void draw_bar(uint64_t done, uint64_t total, const char *unit)
{
    if (total == 0) {
        fprintf(stderr, "%s%" PRIu64 " %s", ERASE_LINE, done, unit);
        return;
    }
    const int filled = (int)((double)done / (double)total * BAR_COLUMNS);
    fprintf(stderr, "%s[%-*.*s] %" PRIu64 "/%" PRIu64 " %s", ERASE_LINE, BAR_COLUMNS, filled, BAR,
            done, total, unit);
}

void progress_show(uint64_t done, uint64_t total, const char *unit)
{
    if (own_rank != 0 || !isatty(STDERR_FILENO)) {
        return;
    }
    const gint64 now = g_get_monotonic_time();
    g_mutex_lock(&lock);
    if (!is_bar_shown || now - bar_drawn_at >= REDRAW_MICROSECONDS) {
        draw_bar(done, total, unit);
        is_bar_shown = true;
        bar_drawn_at = now;
    }
    g_mutex_unlock(&lock);
}

void progress_show_timed(const progress_start *start, uint64_t done, uint64_t total,
                         const char *status)
{
    const double elapsed = (double)(g_get_monotonic_time() - start->time) / G_USEC_PER_SEC;
    const uint64_t left =
        (uint64_t)(elapsed * (double)(total - done) / (double)MAX(done - start->done, 1));
    char text[STATUS_BYTES];
    g_snprintf(text, sizeof text, "%s, %" PRIu64 ":%02d:%02d left", status, left / 3600,
               (int)(left / 60 % 60), (int)(left % 60));
    progress_show(done, total, text);
}

void progress_hide(void)
{
    g_mutex_lock(&lock);
    erase_bar();
    g_mutex_unlock(&lock);
}

void cli_record_error(clml_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}
