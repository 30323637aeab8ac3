/* Files of stop words: plain lists, and lists as JSON, Python or R write them. */
#include "core/error.h"
#include "lda/io/reader.h"
#include "text/json_reader.h"

#define BLANKS " \t\r\n"

static const char QUOTES[] = "\"'";

/* A comment starts with # or | at the start of a line. Further on it starts with a # between
 * spaces or, as in Snowball's lists, with the line's only bar if that is beside a space. */
static text_span cut_comment(text_span line)
{
    line = span_trim(line);
    const char *bar = memchr(line.start, '|', span_length(line));
    if (bar == line.start || (span_length(line) > 0 && *line.start == '#')) {
        return span_of("");
    }
    if (bar && !memchr(bar + 1, '|', (size_t)(line.end - bar - 1)) &&
        (g_ascii_isspace(bar[-1]) || g_ascii_isspace(bar[1]))) {
        line.end = bar;
    }
    text_span rest = line;
    for (text_span field; span_length(field = span_next_field(&rest));) {
        if (span_equal(field, span_of("#"))) {
            return span_trim((text_span){line.start, field.start});
        }
    }
    return span_trim(line);
}

/* Without the quotes at its ends, unless they are all that it has. */
static text_span unquote(text_span word)
{
    if (span_length(word) > 2 && strchr(QUOTES, *word.start) && *word.start == word.end[-1]) {
        return (text_span){word.start + 1, word.end - 1};
    }
    return word;
}

/* White space separates the words of a cell. Quotes may stand around them all, or around each. */
static clml_status add_plain_cell(string_list *words, text_span cell, clml_error *error)
{
    const text_span inner = unquote(span_trim(cell));
    const bool has_more_quotes = memchr(inner.start, '"', span_length(inner)) ||
                                 g_strstr_len(inner.start, (gssize)span_length(inner), "' '");
    text_span rest = has_more_quotes ? cell : inner;
    for (text_span word; span_length(word = span_next_field(&rest));) {
        TRY(strings_add_span(words, unquote(word), error));
    }
    return CLML_OK;
}

static clml_status add_plain_line(string_list *words, text_span line, clml_error *error)
{
    /* A single punctuation mark is a word, in a list for text that is split at white space. */
    if (span_length(line) == 1) {
        return strings_add_span(words, line, error);
    }
    for (const char *start = line.start, *at = start; at <= line.end; at++) {
        if (at == line.end || strchr(",;|", *at)) {
            TRY(add_plain_cell(words, (text_span){start, at}, error));
            start = at + 1;
        }
    }
    return CLML_OK;
}

/* Whether `at` has brackets, a quoted word, and then a comma or a closing bracket. */
static bool starts_program_list(const char *at)
{
    at += strspn(at, "[{(" BLANKS);
    while (*at == '#') {
        at += strcspn(at, "\r\n");
        at += strspn(at, BLANKS);
    }
    at += *at == 'u';
    if (!*at || !strchr(QUOTES, *at)) {
        return false;
    }
    const char ends[] = {*at, '\r', '\n', '\0'};
    do {
        at += 1 + strcspn(at + 1, ends);
    } while (*at == *ends && at[-1] == '\\');
    const char *after = *at == *ends ? at + 1 + strspn(at + 1, BLANKS) : "";
    return *after && strchr(",:]})", *after);
}

/* Where such a list opens, at the first bracket of the text; or NULL. `is_first` tells whether only
 * comments stand on the lines above it. */
static const char *find_program_list(const char *text, bool *is_first)
{
    *is_first = true;
    text_lines lines = {.next = text};
    for (text_span line; text_next_line(&lines, &line);) {
        line = cut_comment(line);
        const char *bracket = line.start + strcspn(line.start, "[{(\r\n");
        if (bracket < line.end) {
            return starts_program_list(bracket) ? bracket : NULL;
        }
        *is_first &= span_length(line) == 0;
    }
    return NULL;
}

/* Takes the string that starts at `*at`. A backslash keeps the quote or backslash after it. */
static clml_status add_quoted(string_list *words, const char **at, clml_error *error)
{
    const char quote = **at;
    const char *start = *at + 1;
    const char *end = start;
    while (*end && *end != quote && (*end != '\\' || (end[1] && strchr("\"'\\", end[1])))) {
        end += 1 + (*end == '\\');
    }
    if (*end != quote) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "a quoted word is not closed, or has an escape; write the words one a line");
    }
    *at = end + 1;
    TRY(strings_add(words, start, (size_t)(end - start), error));
    char *word = (char *)strings_get(words, strings_count(words) - 1);
    for (const char *from = start; from < end; from++) {
        from += *from == '\\';
        *word++ = *from;
    }
    *word = '\0';
    words->text.count = (size_t)(word + 1 - (char *)words->text.items);
    return CLML_OK;
}

static clml_status add_program_list(string_list *words, const char *at, clml_error *error)
{
    while (*(at += strcspn(at, "\"'#:"))) {
        if (*at == ':') {
            return FAIL(error, CLML_ERROR_MALFORMED, "expected one list of words, without keys");
        }
        if (*at == '#') {
            at += strcspn(at, "\r\n");
        } else {
            TRY(add_quoted(words, &at, error));
        }
    }
    return CLML_OK;
}

/* An array of strings, or an object whose only field is one. */
static clml_status add_json_list(string_list *words, json_t *value, clml_error *error)
{
    const json_t *list =
        json_object_size(value) == 1 ? json_object_iter_value(json_object_iter(value)) : value;
    bool is_list = json_is_array(list);
    for (size_t i = 0; is_list && i < json_array_size(list); i++) {
        const char *word = json_string_value(json_array_get(list, i));
        is_list = word != NULL;
        TRY(word && *word ? strings_add_text(words, word, error) : CLML_OK);
    }
    return is_list ? CLML_OK
                   : FAIL(error, CLML_ERROR_MALFORMED,
                          "this JSON is not one list of words; `jq .KEY FILE` takes one out of an "
                          "object");
}

clml_status stop_list_parse(string_list *words, const char *text, clml_error *error)
{
    bool is_first;
    const char *list = find_program_list(text, &is_first);
    if (list && !is_first) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "other text stands above a list in brackets; keep only the list, or write the "
                    "words one a line");
    }
    if (list) {
        json_auto_t *value = NULL;
        TRY(json_try_text(list, &value, error));
        return value ? add_json_list(words, value, error) : add_program_list(words, list, error);
    }
    text_lines lines = {.next = text};
    TRY(sniff_refuse_markup(lines, NULL, "write the words one a line", error));
    for (text_span line; text_next_line(&lines, &line);) {
        TRY(add_plain_line(words, cut_comment(line), error));
    }
    return CLML_OK;
}
