/* Which format a corpus has, from its name or else from its first lines. */
#include "core/error.h"
#include "lda/io/reader.h"
#include "text/json_reader.h"
#include "text/named_table.h"

enum {
    UCI_HEADER_LINES = 3,
    MAX_TAG_BYTES = 100,
};

/* `list` is as for span_is_listed. A final ".gz" does not count. */
static bool has_extension(const char *path, const char *list)
{
    text_span name = span_of(path ? path : "");
    name.end -= span_has_listed_suffix(name, ".gz") ? strlen(".gz") : 0;
    return span_has_listed_suffix(name, list);
}

static clml_corpus_format from_name(const char *path)
{
    static const char *const EXTENSIONS[] = {
        [CLML_CORPUS_CSV] = ".csv|.tsv", [CLML_CORPUS_JSONL] = ".jsonl|.ndjson|.json",
        [CLML_CORPUS_UCI] = ".uci",      [CLML_CORPUS_LDAC] = ".ldac|.lda-c",
        [CLML_CORPUS_MM] = ".mtx|.mm",
    };
    for (size_t format = 0; format < COUNT_OF(EXTENSIONS); format++) {
        if (EXTENSIONS[format] && has_extension(path, EXTENSIONS[format])) {
            return (clml_corpus_format)format;
        }
    }
    return CLML_CORPUS_AUTO;
}

static bool is_ldac(text_lines lines)
{
    text_span line = text_next_filled_line(&lines);
    while (span_length(line) == 1 && *line.start == '0') {
        line = text_next_filled_line(&lines);
    }
    return span_read_count(span_next_field(&line), NULL) &&
           strspn(line.start, "0123456789:. \t") >= span_length(line) &&
           memchr(line.start, ':', span_length(line));
}

static bool is_uci(text_lines lines)
{
    for (int i = 0; i < UCI_HEADER_LINES; i++) {
        if (!span_read_count(text_next_filled_line(&lines), NULL)) {
            return false;
        }
    }
    return true;
}

/* Whether the text starts with a tag, and ends by closing one of that name. */
static bool is_element(text_lines lines)
{
    text_span line = text_next_filled_line(&lines);
    if (*line.start != '<') {
        return false;
    }
    const int length = (int)size_min(strcspn(line.start + 1, " \t\r\n/>|"), MAX_TAG_BYTES);
    char closing[MAX_TAG_BYTES + sizeof "</>"];
    g_snprintf(closing, sizeof closing, "</%.*s>", length, line.start + 1);
    bool is_closed = false;
    for (; span_length(line) > 0; line = text_next_filled_line(&lines)) {
        is_closed = span_has_listed_suffix(line, closing);
    }
    return is_closed;
}

/* "HTML", "XML" or the like; NULL if the text is no markup. */
static const char *name_markup(text_lines all, const char *path)
{
    text_lines rest = all;
    text_span line = text_next_filled_line(&rest);
    path = *line.start == '<' ? path : NULL;
    if (span_starts_with(line, "<!DOCTYPE html") || span_starts_with(line, "<html") ||
        has_extension(path, ".html|.htm")) {
        return "HTML";
    }
    if (span_starts_with(line, "<?xml") || has_extension(path, ".xml")) {
        return "XML";
    }
    if (span_starts_with(line, "<!DOCTYPE") || span_starts_with(line, "<!--")) {
        return "XML or HTML";
    }
    if (arff_sniff(all)) {
        return "ARFF";
    }
    return is_element(all) ? "XML or HTML" : NULL;
}

clml_status sniff_refuse_markup(text_lines lines, const char *path, const char *advice,
                                clml_error *error)
{
    const char *name = name_markup(lines, path);
    return name ? FAIL(error, CLML_ERROR_UNSUPPORTED, "this is %s: %s", name, advice) : CLML_OK;
}

/* CLML_CORPUS_AUTO for lines or a table. */
static clml_corpus_format from_content(text_lines all)
{
    text_lines rest = all;
    const text_span first = text_next_filled_line(&rest);
    if (span_starts_with(first, "%%MatrixMarket")) {
        return CLML_CORPUS_MM;
    }
    const bool is_counted = span_read_count(first, NULL);
    if (json_sniff(all)) {
        return CLML_CORPUS_JSONL;
    }
    if (is_ldac(all)) {
        return CLML_CORPUS_LDAC;
    }
    if (is_counted) {
        return is_uci(all) ? CLML_CORPUS_UCI : CLML_CORPUS_GIBBSLDA;
    }
    return CLML_CORPUS_AUTO;
}

/* R's write.table starts with names in quotes, separated by spaces. */
static bool has_quoted_names(text_lines lines)
{
    size_t count = 0;
    for (text_span rest = text_next_filled_line(&lines), name;
         span_length(name = span_next_field(&rest)); count++) {
        if (span_length(name) <= 2 || *name.start != '"' ||
            memchr(name.start + 1, '"', span_length(name) - 1) != name.end - 1 ||
            g_ascii_ispunct(name.end[-2]) || name.end[0] == '\t') {
            return false;
        }
    }
    return count > 1;
}

clml_status sniff_format(reader *in, const char *path)
{
    clml_corpus_options *options = &in->options;
    const text_lines all = {.reader = in->text};
    if (arff_sniff(all)) {
        options->format = CLML_CORPUS_ARFF;
        return CLML_OK;
    }
    TRY(sniff_refuse_markup(all, path,
                            "export its documents as CSV or JSON Lines; or to take each line, with "
                            "its markup, as a document, name the format (--format lines)",
                            in->error));
    options->format = from_name(path);
    options->format = options->format != CLML_CORPUS_AUTO ? options->format : from_content(all);
    if (options->format != CLML_CORPUS_AUTO) {
        return CLML_OK;
    }
    if (!options->delimiter && has_quoted_names(all)) {
        options->delimiter = ' ';
    }
    bool is_table = options->text_columns.count || options->keep_columns.count ||
                    options->id_column || options->label_column || has_csv_option(options);
    TRY(is_table ? CLML_OK : sniff_table(in, &is_table));
    options->format = is_table ? CLML_CORPUS_CSV : CLML_CORPUS_LINES;
    return CLML_OK;
}
