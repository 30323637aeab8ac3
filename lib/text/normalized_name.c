#include "text/normalized_name.h"

#include <glib.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

/* At either end of a name, as in "_id" or "-1", a mark is part of the word. */
static bool is_gap(const UChar *units, int32_t at, int32_t count, spelling_rule rule)
{
    const bool is_mark = units[at] == '_' || units[at] == '-' || units[at] == '.';
    return u_isUWhiteSpace(units[at]) ||
           (rule == SPELLING_NAME && is_mark && at > 0 && at + 1 < count);
}

/* Leaves one space between words, and none around them. Returns the new count. */
static int32_t close_gaps(UChar *units, int32_t count, spelling_rule rule)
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

text_span spelling_key(text_span text, spelling_rule rule, char buffer[SPELLING_BYTES])
{
    if (span_length(text) > SPELLING_BYTES) {
        return text;
    }
    if (rule == SPELLING_NAME && span_length(text) > 2 && memcmp(text.start, "# ", 2) == 0) {
        text.start += 2;
    }
    UErrorCode code = U_ZERO_ERROR; /* After a failure, ICU's calls do nothing. */
    const UNormalizer2 *normalizer = rule == SPELLING_KEEP_CASE
                                         ? unorm2_getNFCInstance(&code)
                                         : unorm2_getNFKCCasefoldInstance(&code);
    UChar typed[SPELLING_BYTES];
    UChar normal[SPELLING_BYTES];
    int32_t count = 0;
    u_strFromUTF8(typed, SPELLING_BYTES, &count, text.start, (int32_t)span_length(text), &code);
    count = unorm2_normalize(normalizer, typed, count, normal, SPELLING_BYTES, &code);
    count = U_SUCCESS(code) ? close_gaps(normal, count, rule) : 0;
    if (rule != SPELLING_KEEP_CASE && count > 1 && normal[count - 1] == '.' &&
        u_isalpha(normal[count - 2])) {
        count--;
    }
    u_strToUTF8(buffer, SPELLING_BYTES, &count, normal, count, &code);
    return U_SUCCESS(code) ? (text_span){buffer, buffer + count} : text;
}

/* Spares ICU nearly all the pairs among a wide table's names, such as "x12" and "x13". */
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

bool spelling_equal(text_span a, text_span b, spelling_rule rule)
{
    if (differ_plainly(a, b)) {
        return false;
    }
    char buffers[2][SPELLING_BYTES];
    return span_equal(spelling_key(a, rule, buffers[0]), spelling_key(b, rule, buffers[1]));
}
