#include "common/message.h"

#include <clml/output.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char BAR[] = "##############################";
static const char ERASE_LINE[] = "\r\033[K";

enum {
    BAR_COLUMNS = sizeof BAR - 1,
    REDRAW_MICROSECONDS = 100000,
    STATUS_BYTES = 128,
};

static size_t own_rank;

static GMutex terminal; /* Guards standard error and the variables below. */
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
static void print_line(const char *label, const char *text)
{
    clml_output *escaped = NULL;
    clml_bytes *bytes = NULL;
    clml_output_create_memory(0, &escaped, NULL);
    clml_output_put_escaped(escaped, text, CLML_ESCAPE_CONTROLS);
    clml_output_take_bytes(escaped, &bytes, NULL);
    clml_output_destroy(escaped);
    const char *shown = bytes ? (const char *)bytes->data : "out of memory";
    erase_bar();
    if (own_rank == 0) {
        fprintf(stderr, "%s: %s%s\n", g_get_prgname(), label, shown);
    } else {
        fprintf(stderr, "%s: rank %zu: %s%s\n", g_get_prgname(), own_rank, label, shown);
    }
    clml_bytes_free(bytes);
}

void message_local(bool is_warning, const char *text)
{
    g_mutex_lock(&terminal);
    print_line(is_warning ? "warning: " : "", text);
    g_mutex_unlock(&terminal);
}

G_GNUC_PRINTF(2, 0) static void say(bool is_warning, const char *format, va_list arguments)
{
    if (own_rank == 0) {
        g_autofree char *text = g_strdup_vprintf(format, arguments);
        message_local(is_warning, text);
    }
}

void message_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(false, format, arguments);
    va_end(arguments);
}

void message_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(true, format, arguments);
    va_end(arguments);
}

/* Called with the lock held. */
static void print_held_error(void)
{
    if (held_error) {
        print_line("error: ", held_error);
        g_clear_pointer(&held_error, g_free);
    }
}

void message_error(const char *format, ...)
{
    g_mutex_lock(&terminal);
    print_held_error();
    va_list arguments;
    va_start(arguments, format);
    held_error = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    error_hash = g_str_hash(held_error);
    if (own_rank == 0) {
        print_held_error();
    }
    g_mutex_unlock(&terminal);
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
    g_mutex_lock(&terminal);
    print_held_error();
    g_mutex_unlock(&terminal);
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
    g_mutex_lock(&terminal);
    if (!is_bar_shown || now - bar_drawn_at >= REDRAW_MICROSECONDS) {
        draw_bar(done, total, unit);
        is_bar_shown = true;
        bar_drawn_at = now;
    }
    g_mutex_unlock(&terminal);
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
    g_mutex_lock(&terminal);
    erase_bar();
    g_mutex_unlock(&terminal);
}

void failure_record(clml_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}
