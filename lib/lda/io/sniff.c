/* Which format a corpus has, from its name or else from its first lines. */
#include <glib.h>

#include "core/error.h"
#include "lda/io/reader.h"

enum {
    UCI_HEADER_LINES = 3,
    MAX_TAG_BYTES = 100,
};

static bool take_suffix(text_span *name, const char *suffix)
{
    const size_t length = strlen(suffix);
    if (span_length(*name) < length || g_ascii_strncasecmp(name->end - length, suffix, length)) {
        return false;
    }
    name->end -= length;
    return true;
}

static clml_corpus_format from_name(const char *path)
{
    static const struct {
        const char *suffix;
        clml_corpus_format format;
    } SUFFIXES[] = {
        {".csv", CLML_CORPUS_CSV},      {".tsv", CLML_CORPUS_CSV},    {".jsonl", CLML_CORPUS_JSONL},
        {".ndjson", CLML_CORPUS_JSONL}, {".json", CLML_CORPUS_JSONL}, {".uci", CLML_CORPUS_UCI},
        {".ldac", CLML_CORPUS_LDAC},    {".lda-c", CLML_CORPUS_LDAC}, {".mtx", CLML_CORPUS_MM},
        {".mm", CLML_CORPUS_MM},
    };
    text_span name = span_of(path);
    take_suffix(&name, ".gz");
    for (size_t i = 0; i < COUNT_OF(SUFFIXES); i++) {
        if (take_suffix(&name, SUFFIXES[i].suffix)) {
            return SUFFIXES[i].format;
        }
    }
    return CLML_CORPUS_AUTO;
}

static bool is_made_of(text_span span, const char *characters)
{
    return span_length(span) > 0 && strspn(span.start, characters) >= span_length(span);
}

static bool is_count(text_span line)
{
    return is_made_of(line, "0123456789");
}

text_span sniff_next_line(text_lines *lines)
{
    text_span line = span_of("");
    while (span_length(line) == 0 && text_next_line(lines, &line)) {
        line = span_trim(line);
    }
    return line;
}

static bool is_ldac(text_lines lines)
{
    text_span line = sniff_next_line(&lines);
    while (span_length(line) == 1 && *line.start == '0') {
        line = sniff_next_line(&lines);
    }
    return is_count(span_next_field(&line)) && is_made_of(line, "0123456789:. \t") &&
           memchr(line.start, ':', span_length(line));
}

static bool is_uci(text_lines lines)
{
    for (int i = 0; i < UCI_HEADER_LINES; i++) {
        if (!is_count(sniff_next_line(&lines))) {
            return false;
        }
    }
    return true;
}

static bool starts_with(text_span line, const char *start)
{
    return g_ascii_strncasecmp(line.start, start, strlen(start)) == 0;
}

/* An object, or an array that is the whole text. A list on each line is a document's words. */
static bool is_json(text_lines lines)
{
    const text_span first = sniff_next_line(&lines);
    if (*first.start != '{' && *first.start != '[') {
        return false;
    }
    const text_span inner = span_trim((text_span){first.start + 1, first.end});
    const char last = first.end[-1];
    const bool opens_value = span_length(inner) == 0 || strchr("\"{[", *inner.start);
    if (opens_value && strchr("{[,", last)) {
        return true;
    }
    if (*first.start == '{') {
        return last == '}';
    }
    if (span_length(inner) > 0 && *inner.start == '{') {
        return last == '}' || last == ']';
    }
    return opens_value && last == ']' && span_length(sniff_next_line(&lines)) == 0;
}

/* Whether the text starts with a tag, and ends by closing one of that name. */
static bool is_element(text_lines lines)
{
    text_span line = sniff_next_line(&lines);
    if (*line.start != '<') {
        return false;
    }
    const int length = (int)size_min(strcspn(line.start + 1, " \t\r\n/>"), MAX_TAG_BYTES);
    char closing[MAX_TAG_BYTES + sizeof "</>"];
    g_snprintf(closing, sizeof closing, "</%.*s>", length, line.start + 1);
    bool is_closed = false;
    for (; span_length(line) > 0; line = sniff_next_line(&lines)) {
        is_closed = take_suffix(&line, closing);
    }
    return is_closed;
}

/* NULL if it is none of these. */
static const char *name_markup(text_lines all, const char *path)
{
    text_lines rest = all;
    text_span line = sniff_next_line(&rest);
    text_span name = span_of(path && *line.start == '<' ? path : "");
    take_suffix(&name, ".gz");
    if (starts_with(line, "<!DOCTYPE html") || starts_with(line, "<html") ||
        take_suffix(&name, ".html") || take_suffix(&name, ".htm")) {
        return "HTML";
    }
    if (starts_with(line, "<?xml") || take_suffix(&name, ".xml")) {
        return "XML";
    }
    if (starts_with(line, "<!DOCTYPE") || starts_with(line, "<!--")) {
        return "XML or HTML";
    }
    while (*line.start == '%') {
        line = sniff_next_line(&rest);
    }
    if (starts_with(line, "@relation ") || starts_with(line, "@relation\t")) {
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
    const text_span first = sniff_next_line(&rest);
    if (starts_with(first, "%%MatrixMarket")) {
        return CLML_CORPUS_MM;
    }
    const bool is_counted = is_count(first);
    if (is_json(all)) {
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

/* R's write.table starts with names in quotes, parted by spaces. */
static bool has_quoted_names(text_lines lines)
{
    size_t count = 0;
    for (text_span rest = sniff_next_line(&lines), name; span_length(name = span_next_field(&rest));
         count++) {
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
    TRY(sniff_refuse_markup(all, path,
                            "export its documents as CSV or JSON Lines; or to take each line, with "
                            "its markup, as a document, name the format (--format lines)",
                            in->error));
    options->format = path ? from_name(path) : CLML_CORPUS_AUTO;
    options->format = options->format != CLML_CORPUS_AUTO ? options->format : from_content(all);
    if (options->format != CLML_CORPUS_AUTO) {
        return CLML_OK;
    }
    if (!options->delimiter && has_quoted_names(all)) {
        options->delimiter = ' ';
    }
    bool is_table = options->text_columns.count || options->keep_columns.count ||
                    options->id_column || has_csv_option(options);
    TRY(is_table ? CLML_OK : sniff_table(in, &is_table));
    options->format = is_table ? CLML_CORPUS_CSV : CLML_CORPUS_LINES;
    return CLML_OK;
}
