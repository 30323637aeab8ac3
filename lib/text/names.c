#include "text/names.h"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

#include "core/error.h"

enum {
    LISTED_NAMES_BYTES = 600 /* In a message. */
};

/* At either end of a name, as in "_id" or "-1", punctuation is part of the word. */
static bool is_gap(const UChar *units, int32_t at, int32_t count, normalization rule)
{
    const bool is_mark = units[at] == '_' || units[at] == '-' || units[at] == '.';
    return u_isUWhiteSpace(units[at]) ||
           (rule == NORMALIZE_NAME && is_mark && at > 0 && at + 1 < count);
}

/* Leaves one space between words, and none around them. Returns the new count. */
static int32_t close_gaps(UChar *units, int32_t count, normalization rule)
{
    int32_t kept = 0;
    bool is_after_gap = false;
    for (int32_t i = 0; i < count; i++) {
        if (is_gap(units, i, count, rule)) {
            is_after_gap = kept > 0;
            continue;
        }
        if (is_after_gap) {
            units[kept++] = ' ';
        }
        units[kept++] = units[i];
        is_after_gap = false;
    }
    return kept;
}

text_span text_normalize(text_span text, normalization rule, char buffer[NAME_KEY_BYTES])
{
    if (span_length(text) > NAME_KEY_BYTES) {
        return text;
    }
    if (rule == NORMALIZE_NAME && span_length(text) > 2 && memcmp(text.start, "# ", 2) == 0) {
        text.start += 2;
    }
    UErrorCode code = U_ZERO_ERROR; /* After a failure, ICU's calls do nothing. */
    const UNormalizer2 *normalizer = rule == NORMALIZE_SPACES
                                         ? unorm2_getNFCInstance(&code)
                                         : unorm2_getNFKCCasefoldInstance(&code);
    UChar typed[NAME_KEY_BYTES];
    UChar normal[NAME_KEY_BYTES];
    int32_t count = 0;
    u_strFromUTF8(typed, NAME_KEY_BYTES, &count, text.start, (int32_t)span_length(text), &code);
    count = unorm2_normalize(normalizer, typed, count, normal, NAME_KEY_BYTES, &code);
    count = U_SUCCESS(code) ? close_gaps(normal, count, rule) : 0;
    if (rule != NORMALIZE_SPACES && count > 1 && normal[count - 1] == '.' &&
        u_isalpha(normal[count - 2])) {
        count--;
    }
    u_strToUTF8(buffer, NAME_KEY_BYTES, &count, normal, count, &code);
    return U_SUCCESS(code) ? (text_span){buffer, buffer + count} : text;
}

/* Names like "x12" and "x13", as in a wide table, can be told apart without ICU. */
static bool differ_plainly(text_span a, text_span b)
{
    while (a.start < a.end && b.start < b.end && (unsigned char)*a.start <= SCHAR_MAX &&
           g_ascii_tolower(*a.start) == g_ascii_tolower(*b.start)) {
        a.start++;
        b.start++;
    }
    return a.start < a.end && b.start < b.end && g_ascii_isalnum(*a.start) &&
           g_ascii_isalnum(*b.start);
}

bool name_spans_equal(text_span a, text_span b)
{
    char buffers[2][NAME_KEY_BYTES];
    return !differ_plainly(a, b) && span_equal(text_normalize(a, NORMALIZE_NAME, buffers[0]),
                                               text_normalize(b, NORMALIZE_NAME, buffers[1]));
}

bool names_equal(const char *a, const char *b)
{
    return name_spans_equal(span_of(a), span_of(b));
}

bool names_contain(const string_list *names, const char *name)
{
    for (size_t n = 0; n < strings_count(names); n++) {
        if (names_equal(strings_get(names, n), name)) {
            return true;
        }
    }
    return false;
}

text_span name_trim(const char *name)
{
    text_span span = span_of(name);
    while (span.start < span.end && u_isUWhiteSpace((UChar32)g_utf8_get_char(span.start))) {
        span.start = g_utf8_next_char(span.start);
    }
    while (span.start < span.end &&
           u_isUWhiteSpace((UChar32)g_utf8_get_char(g_utf8_prev_char(span.end)))) {
        span.end = g_utf8_prev_char(span.end);
    }
    return span;
}

clml_status name_index_build(const string_list *names, name_index *index, clml_error *error)
{
    index->names = names;
    for (uint32_t n = 0; n < strings_count(names); n++) {
        char buffer[NAME_KEY_BYTES];
        TRY(word_table_add_unique(&index->exact, span_of(strings_get(names, n)), n, error));
        TRY(word_table_add_unique(&index->normalized, name_key(strings_get(names, n), buffer), n,
                                  error));
    }
    return CLML_OK;
}

clml_status name_index_find(const name_index *index, const char *name, size_t *column,
                            clml_error *error)
{
    char buffer[NAME_KEY_BYTES];
    *column = word_table_find(&index->exact, span_of(name));
    *column =
        *column != NO_WORD ? *column : word_table_find(&index->normalized, name_key(name, buffer));
    if (*column < AMBIGUOUS_WORD) {
        return CLML_OK;
    }
    char names[LISTED_NAMES_BYTES] = "";
    for (size_t n = 0; error && n < strings_count(index->names); n++) {
        const char *own = strings_get(index->names, n);
        if (strlen(names) + strlen(own) + sizeof ", ''" <= sizeof names) {
            sprintf(names + strlen(names), "%s'%s'", *names ? ", " : "", own);
        }
    }
    return FAIL(error, CLML_ERROR_ARGUMENT, "there is %s column '%s' among %s",
                *column == NO_WORD ? "no" : "more than one", name, names);
}

void name_index_free(name_index *index)
{
    word_table_free(&index->exact);
    word_table_free(&index->normalized);
}
