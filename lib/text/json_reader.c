#include "text/json_reader.h"

#include <errno.h>
#include <math.h>

#include "core/error.h"
#include "text/names.h"

#define PUNCTUATION "{}[],: \t"

enum {
    MAX_VALUE_BYTES = 64 << 20,
    SAFE_DIGITS = 18, /* Any integer of so many fits json_int_t. */
    ESCAPE_BYTES = sizeof "\\u0000" - 1,
    FIRST_HIGH_SURROGATE = 0xD800,
    FIRST_LOW_SURROGATE = 0xDC00,
    SURROGATE_MASK = 0xFC00,
};

static clml_status parse(text_span text, json_t **value, json_error_t *cause, clml_error *error)
{
    errno = 0; /* Jansson takes most failed allocations for mistakes in the text. */
    *value = json_loadb(text.start, span_length(text), JSON_DECODE_ANY, cause);
    return !*value && errno == ENOMEM ? FAIL_MEMORY(error, "a JSON value") : CLML_OK;
}

clml_status json_try_text(const char *text, json_t **value, clml_error *error)
{
    return parse(span_of(text), value, NULL, error);
}

static bool put(json_reader *in, const char *text)
{
    return array_add(in->text, text, strlen(text), 1);
}

/* Takes `length` bytes off the line, and puts them or else `replacement` into the value. */
static bool copy(json_reader *in, size_t length, const char *replacement)
{
    const char *start = in->rest.start;
    in->rest.start += length;
    return replacement ? put(in, replacement) : array_add(in->text, start, length, 1);
}

/* The code unit of a \u escape, or -1. */
static int escaped_unit(const char *at)
{
    int unit = at[0] == '\\' && at[1] == 'u' ? 0 : -1;
    for (size_t i = 2; unit >= 0 && i < ESCAPE_BYTES; i++) {
        const int digit = g_ascii_xdigit_value(at[i]);
        unit = digit < 0 ? -1 : unit * 16 + digit;
    }
    return unit;
}

static bool copy_escape(json_reader *in)
{
    const int unit = escaped_unit(in->rest.start);
    if (unit < 0) {
        return copy(in, size_min(2, span_length(in->rest)), NULL);
    }
    const int half = unit & SURROGATE_MASK;
    if (half == FIRST_HIGH_SURROGATE &&
        (escaped_unit(in->rest.start + ESCAPE_BYTES) & SURROGATE_MASK) == FIRST_LOW_SURROGATE) {
        return copy(in, (size_t)2 * ESCAPE_BYTES, NULL);
    }
    if (half == FIRST_HIGH_SURROGATE || half == FIRST_LOW_SURROGATE) {
        return copy(in, ESCAPE_BYTES, "\\ufffd");
    }
    return copy(in, ESCAPE_BYTES, unit == 0 ? " " : NULL);
}

/* A string that its line does not close ends the value, which Jansson then refuses. */
static bool copy_string(json_reader *in, size_t *depth)
{
    bool has_memory = copy(in, 1, NULL);
    while (has_memory && span_length(in->rest) > 0 && *in->rest.start != '"') {
        has_memory = *in->rest.start == '\\' ? copy_escape(in)
                                             : copy(in, strcspn(in->rest.start, "\"\\\r\n"), NULL);
    }
    const bool is_closed = span_length(in->rest) > 0;
    *depth = is_closed ? *depth : 0;
    return has_memory && copy(in, is_closed, NULL);
}

static bool is_too_large(text_span word)
{
    const char *digits = word.start + (*word.start == '-');
    if (digits + strspn(digits, "0123456789") == word.end) {
        return word.end - digits > SAFE_DIGITS;
    }
    char *end;
    return isinf(g_ascii_strtod(word.start, &end)) && end == word.end;
}

/* A number, true, false or null. Python writes NaN for a missing value. */
static bool copy_word(json_reader *in)
{
    const size_t length = strcspn(in->rest.start, PUNCTUATION "\"\r\n");
    const text_span word = {in->rest.start, in->rest.start + length};
    if (is_too_large(word)) {
        return put(in, "\"") && copy(in, length, NULL) && put(in, "\"");
    }
    return copy(in, length, span_equal(word, span_of("NaN")) ? "null" : NULL);
}

static clml_status collect_value(json_reader *in, clml_error *error)
{
    size_t depth = 0;
    bool has_memory = true;
    const size_t first = in->text->count;
    do {
        const char next = *in->rest.start;
        if (span_length(in->rest) == 0) {
            if (in->text->count - first > MAX_VALUE_BYTES) {
                return FAIL(error, CLML_ERROR_LIMIT,
                            "this JSON value does not end within the limit of %d bytes",
                            MAX_VALUE_BYTES);
            }
            depth = text_next_line(&in->lines, &in->rest) ? depth : 0;
            in->rest = depth > 0 ? in->rest : span_of("");
            has_memory = put(in, "\n");
        } else if (next == '"') {
            has_memory = copy_string(in, &depth);
        } else if (strchr(PUNCTUATION, next)) {
            depth += next == '{' || next == '[';
            depth -= depth > 0 && (next == '}' || next == ']');
            has_memory = copy(in, 1, NULL);
        } else {
            has_memory = copy_word(in);
        }
    } while (has_memory && depth > 0);
    return has_memory ? CLML_OK : FAIL_MEMORY(error, "a JSON value");
}

/* Skips what lies between values, and the brackets of an enclosing array. False at the end. */
static bool find_value(json_reader *in)
{
    for (;; in->rest.start++) {
        while (span_length(in->rest) == 0) {
            if (!text_next_line(&in->lines, &in->rest)) {
                return false;
            }
        }
        const char next = *in->rest.start;
        if (next == '[' && !in->has_started && !in->is_in_array && !in->is_after_array) {
            in->is_in_array = true;
        } else if (next == ']' && in->is_in_array) {
            in->is_in_array = false;
            in->is_after_array = true;
        } else if (next != ',' && !g_ascii_isspace(next)) {
            return true;
        }
    }
}

clml_status json_reader_next(json_reader *in, array *text, json_piece *piece, clml_error *error)
{
    *piece = (json_piece){0};
    if (!find_value(in)) {
        return in->is_in_array
                   ? FAIL(error, CLML_ERROR_MALFORMED,
                          "line %zu: the file ends before its JSON array does", in->lines.number)
                   : CLML_OK;
    }
    in->has_started = true;
    in->text = text;
    *piece = (json_piece){.first = text->count,
                          .line = in->lines.number,
                          .offset = in->lines.offset - span_length(in->rest),
                          .is_in_array = in->is_in_array};
    const clml_status status =
        in->is_after_array
            ? FAIL(error, CLML_ERROR_MALFORMED, "expected one JSON array, or an object a line")
            : collect_value(in, error);
    piece->end = text->count;
    if (status != CLML_OK) {
        error_prefix(error, "line %zu", piece->line);
    }
    return status;
}

clml_status json_piece_parse(const array *text, const json_piece *piece, json_t **value,
                             clml_error *error)
{
    const char *bytes = text->items;
    json_error_t cause;
    TRY(parse((text_span){bytes + piece->first, bytes + piece->end}, value, &cause, error));
    return *value ? CLML_OK
                  : FAIL(error, CLML_ERROR_MALFORMED, "line %zu: not valid JSON: %s", piece->line,
                         cause.text);
}

/* Such an object lacks the text field, and has either a list of several objects or lists, or nested
 * values and no string. */
bool json_holds_table(json_t *object, const string_list *asked)
{
    bool has_rows = false;
    bool has_text = false;
    bool is_nested = false;
    for (void *field = json_object_iter(object); field;
         field = json_object_iter_next(object, field)) {
        const char *key = json_object_iter_key(field);
        const json_t *value = json_object_iter_value(field);
        const json_t *item = json_array_get(value, 0);
        if ((json_is_string(value) || json_is_string(item)) && names_contain(asked, key) &&
            !names_equal(key, "id")) {
            return false;
        }
        const bool is_list = json_is_object(item) || json_is_array(item);
        has_rows |= is_list && json_array_size(value) > 1;
        has_text |= json_is_string(value);
        is_nested |= is_list || json_is_object(value);
    }
    return has_rows || (is_nested && !has_text);
}

/* JSON starts with an object, or is one array. A list on each line is just a document's words. */
bool json_sniff(text_lines lines)
{
    const text_span first = text_next_filled_line(&lines);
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
    return opens_value && last == ']' && span_length(text_next_filled_line(&lines)) == 0;
}
