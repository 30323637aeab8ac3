#include "common/csv_writer.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    COLUMN_LETTERS = 3 /* The most in the name of a spreadsheet's cell. */
};

static void start_cell(csv_writer *writer)
{
    if (writer->is_in_row) {
        text_put(writer->file, ",");
    }
    writer->is_in_row = true;
}

/* Such as A1 or xfd200. */
static bool names_cell(const char *start, const char *end)
{
    const char *digits = start;
    while (digits < end && g_ascii_isalpha(*digits)) {
        digits++;
    }
    return digits > start && digits - start <= COLUMN_LETTERS && digits < end &&
           digits + strspn(digits, "0123456789") == end;
}

static bool is_in_word(const char *at)
{
    const gunichar character = g_utf8_get_char(at);
    return g_unichar_isalnum(character) || g_unichar_ismark(character) || character == '_';
}

/* Words with spaces, full stops or hyphens between them. To call a function, a program or a link
 * takes a bracket, a bar, an exclamation mark or a quote. */
static bool is_plain_words(const char *text)
{
    if (!g_utf8_validate(text, -1, NULL)) {
        return false;
    }
    while (*text) {
        const char *word = text;
        while (is_in_word(text)) {
            text = g_utf8_next_char(text);
        }
        const bool is_hyphen = *text == '-' && g_unichar_isalpha(g_utf8_get_char(text + 1));
        if (names_cell(word, text) || (*text && !strchr(" .", *text) && !is_hyphen)) {
            return false;
        }
        text += *text != '\0';
    }
    return true;
}

static bool is_formula(const char *text)
{
    const char *start = text + strspn(text, " \t\r\n");
    if (!*start || !strchr("+-@", *start)) {
        return *start == '=';
    }
    char *end = NULL;
    const bool is_number = isfinite(g_ascii_strtod(start, &end)) && !*end;
    /* Such as -1,5 or -$5. */
    const bool is_amount = strchr("+-", *start) && strpbrk(start, "0123456789") &&
                           !start[1 + strspn(start + 1, "0123456789.,%$ ")];
    const bool is_signs = !start[strspn(start, "+-/")];
    return !is_number && !is_amount && !is_signs && !is_plain_words(start + 1);
}

void csv_put_text(csv_writer *writer, const char *text)
{
    start_cell(writer);
    if (!text) {
        return;
    }
    /* Semicolons and tabs too, since some spreadsheets split cells there. */
    const char *quote = strpbrk(text, ",;\t\"\r\n") ? "\"" : "";
    text_put(writer->file, quote);
    text_put(writer->file, !writer->is_unguarded && is_formula(text) ? "'" : "");
    for (const char *inner = NULL; (inner = strchr(text, '"')); text = inner + 1) {
        text_write(writer->file, text, (size_t)(inner - text));
        text_put(writer->file, "\"\"");
    }
    text_put(writer->file, text);
    text_put(writer->file, quote);
}

void csv_put_integer(csv_writer *writer, uint64_t value)
{
    start_cell(writer);
    text_printf(writer->file, "%" PRIu64, value);
}

void csv_put_real(csv_writer *writer, double value, int digits)
{
    start_cell(writer);
    if (isfinite(value)) {
        text_printf(writer->file, "%.*g", digits, value);
    }
}

void csv_end_row(csv_writer *writer)
{
    text_put(writer->file, "\n");
    writer->is_in_row = false;
}
