#include "common/csv_writer.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static void start_cell(csv_writer *writer)
{
    if (writer->is_in_row) {
        text_put(writer->file, ",");
    }
    writer->is_in_row = true;
}

static bool is_formula(const char *text)
{
    const char *start = text + strspn(text, " \t\r\n");
    if (!*start || !strchr("=+-@", *start)) {
        return false;
    }
    char *end = NULL;
    const bool is_number = isfinite(g_ascii_strtod(start, &end)) && !*end;
    /* Such as -1,5 or -$5. */
    const bool is_amount = strchr("+-", *start) && strpbrk(start, "0123456789") &&
                           !start[1 + strspn(start + 1, "0123456789.,%$ ")];
    return !is_number && !is_amount;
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
