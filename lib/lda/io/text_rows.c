/* The formats with a document a line: plain lines, MALLET's and GibbsLDA++'s. */
#include "core/error.h"
#include "lda/io/reader.h"

clml_status text_rows_name_labelled(table *sheet, clml_error *error)
{
    TRY(strings_add_text(&sheet->names, "id", error));
    TRY(strings_add_text(&sheet->names, "label", error));
    return strings_add_text(&sheet->names, "text", error);
}

/* Tabs separate the fields if there are two, so that names may hold spaces. Otherwise white space
 * and commas do, as in MALLET. */
static text_span take_field(text_span *line, bool has_tabs)
{
    const char *const separators = has_tabs ? "\t" : " \t,";
    const char *end = line->start;
    while (end < line->end && !strchr(separators, *end)) {
        end++;
    }
    const text_span field = {line->start, end};
    line->start = end + (has_tabs ? 1 : strspn(end, separators));
    line->start = line->start < line->end ? line->start : line->end;
    return span_trim(field);
}

static clml_status read_mallet(text_lines lines, text_range wanted, table *sheet, clml_error *error)
{
    TRY(text_rows_name_labelled(sheet, error));
    for (text_span line; text_next_line(&lines, &line);) {
        const char *tab = memchr(line.start, '\t', span_length(line));
        const bool has_tabs = tab && memchr(tab + 1, '\t', (size_t)(line.end - tab - 1));
        if (range_has(wanted, lines.number) && span_length(span_trim(line)) > 0) {
            line = has_tabs ? line : span_trim(line);
            TRY(table_start_row(sheet, lines.number, error));
            TRY(strings_add_span(&sheet->cells, take_field(&line, has_tabs), error));
            TRY(strings_add_span(&sheet->cells, take_field(&line, has_tabs), error));
            TRY(strings_add_span(&sheet->cells, line, error));
        }
    }
    return CLML_OK;
}

/* Blank lines after `promised` documents are not documents. It counts the documents in `found`. */
static clml_status read_lines(text_lines lines, text_range wanted, uint64_t promised, size_t *found,
                              table *sheet, clml_error *error)
{
    TRY(strings_add_text(&sheet->names, "text", error));
    for (text_span line; text_next_line(&lines, &line);) {
        const bool is_document = *found < promised || span_length(span_trim(line)) > 0;
        *found += is_document;
        if (is_document && range_has(wanted, lines.number)) {
            TRY(table_start_row(sheet, lines.number, error));
            TRY(strings_add_span(&sheet->cells, line, error));
        }
    }
    return CLML_OK;
}

static clml_status read_gibbslda(text_lines lines, text_range wanted, table *sheet,
                                 clml_error *error)
{
    size_t promised;
    if (!span_read_count(text_next_filled_line(&lines), &promised)) {
        return FAIL(error, CLML_ERROR_MALFORMED, "line %zu: expected the number of documents",
                    size_max(lines.number, 1));
    }
    size_t found = 0;
    TRY(read_lines(lines, wanted, promised, &found, sheet, error));
    if (found != promised) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "line %zu: as gibbslda this promises %zu documents, but %zu follow; for plain "
                    "text, name the format 'lines' (--format)",
                    lines.number, promised, found);
    }
    return CLML_OK;
}

clml_status text_rows_read(const reader *in, table *sheet)
{
    const clml_corpus_format format = in->options.format;
    const text_lines lines = {.reader = in->text};
    const text_range wanted = shard_lines(in);
    if (format == CLML_CORPUS_LINES) {
        return read_lines(lines, wanted, UINT64_MAX, &(size_t){0}, sheet, in->error);
    }
    return (format == CLML_CORPUS_MALLET ? read_mallet : read_gibbslda)(lines, wanted, sheet,
                                                                        in->error);
}
