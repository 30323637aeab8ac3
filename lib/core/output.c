/* clml_output: the buffer, compression, and the ways to write text. */
#include "core/output.h"

#include <errno.h>
#include <glib.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/error.h"
#include "core/file.h"

enum {
    BUFFER_BYTES = 1 << 14,
    PACKED_AT_ONCE_BYTES = 1 << 20,
};

clml_status clml_output_create_memory(uint32_t flags, clml_output **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    if (flags & ~(uint32_t)(CLML_OUTPUT_GZIP_BY_NAME | CLML_OUTPUT_NO_FORMULA_GUARD)) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "unknown output flags %#x", flags);
    }
    clml_output *output = malloc(sizeof *output);
    const locale_t c_locale = output ? newlocale(LC_ALL_MASK, "C", NULL) : NULL;
    if (!c_locale) {
        free(output);
        return FAIL_MEMORY(error, "an output");
    }
    *output = (clml_output){.file.descriptor = -1, .flags = flags, .c_locale = c_locale};
    *out = output;
    return CLML_OK;
}

static clml_status open_path(clml_output *output, const char *path, clml_error *error)
{
    TRY(atomic_file_open(&output->file, path, error));
    const char *dot = strrchr(path, '.');
    if (!(output->flags & CLML_OUTPUT_GZIP_BY_NAME) || !dot ||
        g_ascii_strcasecmp(dot, ".gz") != 0) {
        output->terminal = terminal_find(output->file.descriptor);
        return CLML_OK;
    }
    output->is_gzipped = true;
    return gzip_start(&output->gzip) ? CLML_OK : FAIL_MEMORY(error, "compression");
}

clml_status clml_output_create(const char *path, uint32_t flags, clml_output **out,
                               clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(path, error);
    TRY(clml_output_create_memory(flags, out, error));
    const clml_status status = open_path(*out, path, error);
    if (status != CLML_OK) {
        g_clear_pointer(out, clml_output_destroy);
    }
    return status;
}

int clml_output_descriptor(const clml_output *output)
{
    return output ? output->file.descriptor : -1;
}

clml_status clml_output_status(const clml_output *output, clml_error *error)
{
    REQUIRE(output, error);
    switch (output->failure) {
    case 0:
        return CLML_OK;
    case ENOMEM:
        return FAIL_MEMORY(error, "the output");
    case EDOM:
        return FAIL(error, CLML_ERROR_ARGUMENT, "a write had NULL text, or a bad escape or format");
    default:
        return fail_to_write(output->file.path, output->failure, error);
    }
}

static void record_failure(clml_output *output, int cause)
{
    if (output && !output->failure) {
        output->failure = cause;
    }
}

static void write_all(clml_output *output, const char *data, size_t size)
{
    for (size_t done = 0; done < size && !output->failure;) {
        const ssize_t written =
            write(output->file.descriptor, data + done, MIN(size - done, INT_MAX));
        if (written <= 0 && errno != EINTR) {
            record_failure(output, errno ? errno : EIO);
        }
        done += MAX(written, 0);
        atomic_file_count_written(&output->file, MAX(written, 0));
    }
}

static void write_packed(clml_output *output, bool was_packed)
{
    if (!was_packed) {
        record_failure(output, ENOMEM);
    }
    write_all(output, output->gzip.packed.items, output->gzip.packed.count);
    output->gzip.packed.count = 0;
}

/* `flush` is zlib's, for a compressed file. */
static void write_to_file(clml_output *output, const char *data, size_t size, int flush)
{
    if (!output->is_gzipped) {
        write_all(output, data, size);
        return;
    }
    for (; size > PACKED_AT_ONCE_BYTES && !output->failure; size -= PACKED_AT_ONCE_BYTES) {
        write_packed(output, gzip_pack(&output->gzip, data, PACKED_AT_ONCE_BYTES, Z_NO_FLUSH));
        data += PACKED_AT_ONCE_BYTES;
    }
    if (!output->failure) {
        write_packed(output, gzip_pack(&output->gzip, data, size, flush));
    }
}

static void write_buffer(clml_output *output, int flush)
{
    if (output->file.path) {
        write_to_file(output, output->buffer.items, output->buffer.count, flush);
        output->buffer.count = 0;
    }
}

static void append(clml_output *output, const char *data, size_t size)
{
    if (output->file.path && size >= BUFFER_BYTES) {
        write_buffer(output, Z_NO_FLUSH);
        write_to_file(output, data, size, Z_NO_FLUSH);
    } else if (!output->failure && !array_add(&output->buffer, data, size, 1)) {
        record_failure(output, ENOMEM);
    } else if (output->buffer.count >= BUFFER_BYTES) {
        write_buffer(output, Z_NO_FLUSH);
    }
}

char *output_make_room(clml_output *output, size_t bytes)
{
    if (output->buffer.count >= BUFFER_BYTES) {
        write_buffer(output, Z_NO_FLUSH);
    }
    char *room = array_extend(&output->buffer, bytes, 1);
    if (room) {
        output->buffer.count -= bytes;
    } else {
        record_failure(output, ENOMEM);
    }
    return room;
}

void output_append_part(clml_output *output, clml_output *part)
{
    if (output->is_gzipped) {
        write_buffer(output, Z_FULL_FLUSH);
        write_all(output, part->gzip.packed.items, part->gzip.packed.count);
        gzip_count_piece(&output->gzip, &part->gzip);
    } else {
        append(output, part->buffer.items, part->buffer.count);
    }
}

/* `character` is not valid where the text is not UTF-8. */
static bool needs_escape(gunichar character, clml_escape escape)
{
    switch (escape) {
    case CLML_ESCAPE_FIELD:
        return g_unichar_isspace(character) || g_unichar_iscntrl(character);
    case CLML_ESCAPE_JSON:
        return character > '~' && g_unichar_iscntrl(character);
    default:
        return !g_unichar_validate(character) ||
               (g_unichar_iscntrl(character) && character != '\t' && character != '\n');
    }
}

/* For the three escapes that replace a character with its code. */
static void put_with_codes(clml_output *output, const char *text, size_t size, clml_escape escape)
{
    /* Codes need no more escaping, but the bytes that are not UTF-8 in a field may. */
    const bool is_final = escape == CLML_ESCAPE_CONTROLS;
    void (*put)(clml_output *, const char *, size_t) = is_final ? append : clml_output_write_text;
    const char *const end = text + size;
    for (const char *at = text, *next; at < end; at = next) {
        const gunichar character =
            (uint8_t)*at <= '~' ? (gunichar)*at : g_utf8_get_char_validated(at, end - at);
        next = character > '~' && g_unichar_validate(character) ? g_utf8_next_char(at) : at + 1;
        if ((character > ' ' && character <= '~') || !needs_escape(character, escape)) {
            continue;
        }
        put(output, text, (size_t)(at - text));
        char code[sizeof "\\u0000"];
        if (escape == CLML_ESCAPE_JSON) {
            append(output, code,
                   (size_t)snprintf(code, sizeof code, "\\u%04X", (uint8_t)character));
        }
        for (; escape != CLML_ESCAPE_JSON && at < next; at++) {
            const int length =
                snprintf(code, sizeof code, "%s%02X", is_final ? "\\x" : "%", (uint8_t)*at);
            append(output, code, (size_t)length);
        }
        text = next;
    }
    put(output, text, (size_t)(end - text));
}

clml_status clml_output_write(clml_output *output, const void *data, size_t size, clml_error *error)
{
    REQUIRE(output, error);
    if (size > 0) {
        REQUIRE(data, error);
        if (output->terminal == TERMINAL_PRESENT) {
            put_with_codes(output, data, size, CLML_ESCAPE_CONTROLS);
        } else {
            append(output, data, size);
        }
    }
    write_buffer(output, Z_NO_FLUSH);
    return clml_output_status(output, error);
}

void clml_output_write_text(clml_output *output, const char *text, size_t size)
{
    if (!output || size == 0) {
        return;
    }
    if (!text) {
        record_failure(output, EDOM);
    } else if (output->terminal == TERMINAL_ABSENT) {
        append(output, text, size);
    } else {
        put_with_codes(output, text, size, CLML_ESCAPE_CONTROLS);
    }
}

void clml_output_put(clml_output *output, const char *text)
{
    clml_output_write_text(output, text, text ? strlen(text) : 1);
}

void clml_output_put_escaped(clml_output *output, const char *text, clml_escape escape)
{
    if (!output || !text || (unsigned)escape > CLML_ESCAPE_JSON) {
        record_failure(output, EDOM);
    } else if (escape == CLML_ESCAPE_LINE || escape == CLML_ESCAPE_MARKUP) {
        /* XML has no way to write most control characters. */
        g_autofree char *line = g_utf8_make_valid(text, -1);
        for (char *byte = line; *byte; byte++) {
            *byte = g_ascii_iscntrl(*byte) ? ' ' : *byte;
        }
        g_autofree char *markup =
            escape == CLML_ESCAPE_LINE ? NULL : g_markup_escape_text(line, -1);
        clml_output_put(output, markup ? markup : line);
    } else if (escape == CLML_ESCAPE_FIELD && !*text) {
        clml_output_put(output, "NA");
    } else {
        put_with_codes(output, text, strlen(text), escape);
    }
}

void clml_output_printf(clml_output *output, const char *format, ...)
{
    while (output && !output->failure) {
        array *room = &output->formatted;
        va_list arguments;
        va_start(arguments, format);
        const locale_t previous = uselocale(output->c_locale);
        const int length = format ? vsnprintf(room->items, room->count, format, arguments) : -1;
        uselocale(previous);
        va_end(arguments);
        if (length < 0) {
            record_failure(output, EDOM);
        } else if ((size_t)length < room->count) {
            clml_output_write_text(output, room->items, (size_t)length);
            return;
        } else if (!array_extend(room, (size_t)length + 1, 1)) {
            record_failure(output, ENOMEM);
        }
    }
}

clml_status clml_output_flush(clml_output *output, clml_error *error)
{
    REQUIRE(output, error);
    write_buffer(output, Z_SYNC_FLUSH);
    return clml_output_status(output, error);
}

clml_status clml_output_take_bytes(clml_output *output, clml_bytes **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(output, error);
    if (output->file.path) {
        return FAIL(error, CLML_ERROR_ARGUMENT, "%s is not a memory output", output->file.path);
    }
    append(output, "", 1);
    TRY(clml_output_status(output, error));
    const array taken = output->buffer;
    output->buffer = (array){0};
    if (bytes_adopt(taken.items, taken.count - 1, out, NULL) != CLML_OK) {
        record_failure(output, ENOMEM); /* The text is lost, so a second call must fail too. */
    }
    return clml_output_status(output, error);
}

clml_status clml_output_commit(clml_output *output, clml_error *error)
{
    REQUIRE(output, error);
    write_buffer(output, Z_NO_FLUSH);
    if (output->is_gzipped) {
        write_packed(output, gzip_finish(&output->gzip));
        output->is_gzipped = false;
    }
    TRY(clml_output_status(output, error));
    return output->file.path ? atomic_file_commit(&output->file, error) : CLML_OK;
}

void clml_output_destroy(clml_output *output)
{
    if (!output) {
        return;
    }
    if (!output->file.target) {
        clml_output_flush(output, NULL);
    }
    /* Without the gzip trailer, a pipe's reader sees that the data is incomplete. */
    gzip_free(&output->gzip);
    atomic_file_close(&output->file);
    freelocale(output->c_locale);
    free(output->buffer.items);
    free(output->formatted.items);
    free(output);
}

clml_status clml_output_finish(clml_output *output, clml_status status, clml_error *error)
{
    if (status == CLML_OK) {
        status = clml_output_commit(output, error);
    }
    clml_output_destroy(output);
    return status;
}

clml_status clml_output_save(const char *path, const void *data, size_t size, clml_error *error)
{
    clml_output *output = NULL;
    TRY(clml_output_create(path, 0, &output, error));
    return clml_output_finish(output, clml_output_write(output, data, size, error), error);
}
