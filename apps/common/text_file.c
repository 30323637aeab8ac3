#include "common/text_file.h"

#include <string.h>

#include "common/ending.h"
#include "common/message.h"

static const char *const GZIP_ENDINGS[] = {".gz", NULL};

enum {
    BUFFER_BYTES = 1 << 14,
    GZIP_WINDOW_BITS = MAX_WBITS + 16, /* As zlib is asked for a gzip header. */
    GZIP_MEMORY_LEVEL = 8,
};

bool text_file_open(text_file *file, const char *path, clml_error *error)
{
    *file = (text_file){0};
    if (!whole_file_open(&file->target, path, error)) {
        return false;
    }
    file->unsent = g_string_new(NULL);
    file->scratch = g_string_new(NULL);
    if (ending_is_one_of(path, GZIP_ENDINGS)) {
        file->packer = g_new0(z_stream, 1);
        if (deflateInit2(file->packer, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW_BITS,
                         GZIP_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK) {
            text_file_discard(file);
            return FAIL(error, "out of memory for compressing %s", path);
        }
    }
    return true;
}

static bool send_packed(text_file *file, int flush)
{
    z_stream *packer = file->packer;
    packer->next_in = (Bytef *)file->unsent->str;
    packer->avail_in = (uInt)file->unsent->len;
    bool is_sent = true;
    do {
        Bytef packed[BUFFER_BYTES];
        packer->next_out = packed;
        packer->avail_out = sizeof packed;
        deflate(packer, flush);
        is_sent = whole_file_write(&file->target, packed, sizeof packed - packer->avail_out,
                                   &file->cause);
    } while (is_sent && packer->avail_out == 0);
    return is_sent;
}

/* `flush` is one of zlib's. */
static void send_text(text_file *file, int flush)
{
    GString *text = file->unsent;
    if (!file->failure) {
        file->failure = !(file->packer ? send_packed(file, flush)
                                       : whole_file_write_text(&file->target, text->str, text->len,
                                                               &file->cause));
    }
    g_string_truncate(text, 0);
}

void text_write(text_file *file, const char *text, size_t bytes)
{
    g_string_append_len(file->unsent, text, (gssize)bytes);
    if (file->unsent->len >= BUFFER_BYTES) {
        send_text(file, Z_NO_FLUSH);
    }
}

void text_put(text_file *file, const char *text)
{
    text_write(file, text, strlen(text));
}

void text_printf(text_file *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(file->scratch, format, arguments);
    va_end(arguments);
    text_write(file, file->scratch->str, file->scratch->len);
}

void text_put_exact(text_file *file, double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.15g", value), NULL) != value) {
        g_ascii_dtostr(digits, sizeof digits, value);
    }
    text_put(file, digits);
}

void text_flush(text_file *file)
{
    send_text(file, Z_SYNC_FLUSH);
}

void text_put_field(text_file *file, const char *text)
{
    const char *unwritten = *text ? text : "NA";
    while (*text) {
        const char *next = g_utf8_find_next_char(text, NULL);
        const gunichar character = g_utf8_get_char_validated(text, next - text);
        if (g_unichar_isspace(character) || g_unichar_iscntrl(character)) {
            text_write(file, unwritten, (size_t)(text - unwritten));
            for (unwritten = text; unwritten < next; unwritten++) {
                text_printf(file, "%%%02X", (unsigned char)*unwritten);
            }
        }
        text = next;
    }
    text_put(file, unwritten);
}

static char *make_printable(const char *text)
{
    char *valid = g_utf8_make_valid(text, -1);
    for (char *byte = valid; *byte; byte++) {
        if (g_ascii_iscntrl(*byte)) {
            *byte = ' ';
        }
    }
    return valid;
}

void text_put_line(text_file *file, const char *text)
{
    g_autofree char *line = make_printable(text);
    text_put(file, line);
}

void text_put_markup(text_file *file, const char *text)
{
    /* XML has no way to write most control characters. */
    g_autofree char *valid = make_printable(text);
    g_autofree char *escaped = g_markup_escape_text(valid, -1);
    text_put(file, escaped);
}

static void free_buffers(text_file *file)
{
    if (file->packer) {
        deflateEnd(file->packer);
        g_free(file->packer);
    }
    g_string_free(file->scratch, TRUE);
    g_string_free(file->unsent, TRUE);
}

bool text_file_commit(text_file *file, clml_error *error)
{
    send_text(file, Z_FINISH);
    free_buffers(file);
    if (file->failure) {
        whole_file_discard(&file->target);
        return FAIL(error, "%s", file->cause.message);
    }
    return whole_file_commit(&file->target, error);
}

void text_file_discard(text_file *file)
{
    send_text(file, Z_SYNC_FLUSH); /* A stream's reader gets all that was written. */
    free_buffers(file);
    whole_file_discard(&file->target);
}

bool text_file_finish(text_file *file, bool is_complete, clml_error *error)
{
    progress_hide();
    if (!is_complete) {
        text_file_discard(file);
    }
    return is_complete && text_file_commit(file, error);
}
