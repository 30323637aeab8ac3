/* CSV fields, and the guard against formulas. */
#include <glib.h>
#include <math.h>
#include <string.h>

#include "core/output.h"

enum {
    COLUMN_LETTERS = 3 /* The most in the name of a spreadsheet's cell. */
};

static void start_field(clml_output *output)
{
    char *at = output_reserve(output, 1);
    if (at) {
        *at = ',';
        output_advance(output, at + output->is_in_csv_row);
        output->is_in_csv_row = true;
    }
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

void clml_output_csv_text(clml_output *output, const char *text)
{
    start_field(output);
    if (!output || !text) {
        return;
    }
    const bool is_guarded = !(output->flags & CLML_OUTPUT_NO_FORMULA_GUARD);
    /* Semicolons and tabs too, since some spreadsheets split cells there. */
    const char *quote = strpbrk(text, ",;\t\"\r\n") ? "\"" : "";
    clml_output_put(output, quote);
    clml_output_put(output, is_guarded && is_formula(text) ? "'" : "");
    for (const char *inner = NULL; (inner = strchr(text, '"')); text = inner + 1) {
        clml_output_write_text(output, text, (size_t)(inner - text));
        clml_output_put(output, "\"\"");
    }
    clml_output_put(output, text);
    clml_output_put(output, quote);
}

void clml_output_csv_integer(clml_output *output, uint64_t value)
{
    start_field(output);
    clml_output_put_integer(output, value);
}

void clml_output_csv_real(clml_output *output, double value, int significant_digits)
{
    start_field(output);
    if (isfinite(value)) {
        clml_output_put_real(output, value, significant_digits);
    }
}

void clml_output_csv_end_row(clml_output *output)
{
    clml_output_put(output, "\n");
    if (output) {
        output->is_in_csv_row = false;
    }
}
