/* Text is first cut at ASCII white space, which no word and no normalisation crosses. Each run is
 * normalised before it is split, so ligatures, soft hyphens and full-width forms change nothing. */
#include "lda/io/tokenizer.h"

#include <stdlib.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/ustring.h>

#include "core/error.h"
#include "lda/io/markup.h"

enum {
    MAX_RUN_BYTES = 1 << 26, /* Normalised, it still fits ICU's 32-bit lengths. */
    UTF8_BYTES_PER_UNIT = 3,
    CURLY_APOSTROPHE = 0x2019,
    FIRST_CJK_CHARACTER = 0x1100,
};

static clml_status check_icu(UErrorCode code, clml_error *error)
{
    if (U_FAILURE(code)) {
        const bool is_memory = code == U_MEMORY_ALLOCATION_ERROR;
        return FAIL(error, is_memory ? CLML_ERROR_MEMORY : CLML_ERROR_UNSUPPORTED,
                    "ICU cannot split the text: %s", u_errorName(code));
    }
    return CLML_OK;
}

clml_status tokenizer_open(tokenizer *split, bool on_whitespace, bool keep_case, clml_error *error)
{
    UErrorCode code = U_ZERO_ERROR;
    *split = (tokenizer){
        .normalizer =
            keep_case ? unorm2_getNFCInstance(&code) : unorm2_getNFKCCasefoldInstance(&code),
        .keep_case = keep_case,
    };
    if (!on_whitespace) {
        split->breaks = ubrk_open(UBRK_WORD, "root", NULL, 0, &code);
    }
    return check_icu(code, error);
}

clml_status tokenizer_give_forms(tokenizer *split, bool marks_pauses, clml_error *error)
{
    UErrorCode code = U_ZERO_ERROR;
    if (!split->keep_case) {
        split->normalizer = unorm2_getNFKCInstance(&code);
        split->keep_case = split->drops_ignorables = true;
    }
    split->drops_addresses = split->breaks != NULL;
    split->marks_pauses = marks_pauses;
    return check_icu(code, error);
}

void tokenizer_close(tokenizer *split)
{
    g_clear_pointer(&split->breaks, ubrk_close);
    free(split->source.items);
    free(split->normal.items);
    free(split->word.items);
    *split = (tokenizer){0};
}

word_traits word_describe(text_span word)
{
    word_traits traits = {0};
    for (const char *at = word.start; at < word.end; at = g_utf8_next_char(at)) {
        const UChar32 c = (UChar32)g_utf8_get_char(at);
        traits.characters++;
        traits.has_letter |= u_isUAlphabetic(c);
        traits.has_digit |= u_isdigit(c);
        traits.is_cjk |=
            c >= FIRST_CJK_CHARACTER && u_isUAlphabetic(c) &&
            (uscript_hasScript(c, USCRIPT_HAN) || uscript_hasScript(c, USCRIPT_HIRAGANA) ||
             uscript_hasScript(c, USCRIPT_KATAKANA) || uscript_hasScript(c, USCRIPT_HANGUL));
    }
    return traits;
}

static clml_status resize(array *buffer, size_t count, size_t item_bytes, clml_error *error)
{
    buffer->count = 0;
    return array_extend(buffer, count, item_bytes) ? CLML_OK : FAIL_MEMORY(error, "a word");
}

/* ICU's versions disagree on whether an at sign or a colon joins letters, and a model must find
 * its words again under any of them. */
static UChar unify_punctuation(const tokenizer *split, UChar unit)
{
    if (split->breaks && (unit == '@' || unit == ':')) {
        return ' ';
    }
    return unit == CURLY_APOSTROPHE ? '\'' : unit;
}

static int32_t drop_ignorables(UChar *units, int32_t count)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < count;) {
        UChar32 c;
        U16_NEXT_UNSAFE(units, i, c);
        if (c <= SCHAR_MAX || !u_hasBinaryProperty(c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT)) {
            U16_APPEND_UNSAFE(units, kept, c);
        }
    }
    return kept;
}

static clml_status read_units(tokenizer *split, text_span run, clml_error *error)
{
    UErrorCode code = U_ZERO_ERROR;
    int32_t units = (int32_t)span_length(run);
    TRY(resize(&split->source, (size_t)units, sizeof(UChar), error));
    u_strFromUTF8(split->source.items, units, &units, run.start, units, &code);
    TRY(check_icu(code, error));
    split->source.count =
        (size_t)(split->drops_ignorables ? drop_ignorables(split->source.items, units) : units);
    return CLML_OK;
}

static clml_status normalize(tokenizer *split, text_span run, clml_error *error)
{
    TRY(read_units(split, run, error));
    UErrorCode code;
    const int32_t units = (int32_t)split->source.count;
    int32_t needed = units;
    do {
        code = U_ZERO_ERROR;
        TRY(resize(&split->normal, (size_t)needed, sizeof(UChar), error));
        needed = unorm2_normalize(split->normalizer, split->source.items, units,
                                  split->normal.items, needed, &code);
    } while (code == U_BUFFER_OVERFLOW_ERROR);
    TRY(check_icu(code, error));
    split->normal.count = (size_t)needed;
    UChar *normal = split->normal.items;
    for (int32_t i = 0; i < needed; i++) {
        normal[i] = unify_punctuation(split, normal[i]);
    }
    return CLML_OK;
}

static clml_status write_units(tokenizer *split, int32_t start, int32_t end, text_span *word,
                               clml_error *error)
{
    TRY(resize(&split->word, (size_t)(end - start) * UTF8_BYTES_PER_UNIT, 1, error));
    char *bytes = split->word.items;
    int32_t length = 0;
    UErrorCode code = U_ZERO_ERROR;
    u_strToUTF8(bytes, (int32_t)size_min(split->word.count, INT32_MAX), &length,
                (UChar *)split->normal.items + start, end - start, &code);
    *word = (text_span){bytes, bytes + length};
    return check_icu(code, error);
}

static clml_status emit_word(tokenizer *split, int32_t start, int32_t end, word_fn take, void *user,
                             clml_error *error)
{
    text_span word;
    TRY(write_units(split, start, end, &word, error));
    const word_traits traits = word_describe(word);
    const bool is_word = split->breaks ? traits.has_letter || traits.has_digit : end > start;
    if (!is_word && split->marks_pauses && end > start && !span_equal(word, span_of("-"))) {
        return take(user, span_of(TOKENIZER_PAUSE), error);
    }
    return is_word ? take(user, word, error) : CLML_OK;
}

static clml_status split_run(tokenizer *split, text_span run, word_fn take, void *user,
                             clml_error *error)
{
    TRY(normalize(split, run, error));
    const UChar *units = split->normal.items;
    const int32_t count = (int32_t)split->normal.count;
    int32_t start = 0;
    if (!split->breaks) {
        for (int32_t end = 0; end <= count; end++) {
            if (end == count || u_isUWhiteSpace(units[end])) {
                TRY(emit_word(split, start, end, take, user, error));
                start = end + 1;
            }
        }
        return CLML_OK;
    }
    UErrorCode code = U_ZERO_ERROR;
    ubrk_setText(split->breaks, units, count, &code);
    TRY(check_icu(code, error));
    for (int32_t end; (end = ubrk_next(split->breaks)) != UBRK_DONE; start = end) {
        TRY(emit_word(split, start, end, take, user, error));
    }
    return CLML_OK;
}

static clml_status split_around_addresses(tokenizer *split, text_span run, word_fn take, void *user,
                                          clml_error *error)
{
    while (span_length(run) > 0) {
        const text_span address =
            split->drops_addresses ? markup_find_address(run) : (text_span){run.end, run.end};
        if (address.start > run.start) {
            TRY(split_run(split, (text_span){run.start, address.start}, take, user, error));
        }
        if (split->marks_pauses && span_length(address) > 0) {
            TRY(take(user, span_of(TOKENIZER_PAUSE), error));
        }
        run.start = address.end;
    }
    return CLML_OK;
}

/* A run of ASCII letters needs no ICU: Unicode never breaks between letters (UAX #29, WB5), and
 * folding them only lowers their case. */
static bool is_plain(text_span run)
{
    while (run.start < run.end && g_ascii_isalpha(*run.start)) {
        run.start++;
    }
    return run.start == run.end;
}

static clml_status lower_plain(tokenizer *split, text_span *word, clml_error *error)
{
    const size_t length = span_length(*word);
    TRY(resize(&split->word, length, 1, error));
    char *lower = split->word.items;
    for (size_t i = 0; i < length; i++) {
        lower[i] = (char)(word->start[i] | ('a' - 'A'));
    }
    *word = (text_span){lower, lower + length};
    return CLML_OK;
}

static clml_status emit_plain(tokenizer *split, text_span run, word_fn take, void *user,
                              clml_error *error)
{
    TRY(split->keep_case ? CLML_OK : lower_plain(split, &run, error));
    return take(user, run, error);
}

clml_status tokenizer_fold(tokenizer *split, text_span *word, clml_error *error)
{
    if (is_plain(*word)) {
        return lower_plain(split, word, error);
    }
    TRY(normalize(split, *word, error));
    return write_units(split, 0, (int32_t)split->normal.count, word, error);
}

clml_status tokenizer_lower(tokenizer *split, bool is_turkish, text_span *word, clml_error *error)
{
    if (!is_turkish && is_plain(*word)) {
        return lower_plain(split, word, error);
    }
    TRY(read_units(split, *word, error));
    const int32_t units = (int32_t)split->source.count;
    UErrorCode code;
    int32_t needed = units;
    do {
        code = U_ZERO_ERROR;
        TRY(resize(&split->normal, (size_t)needed, sizeof(UChar), error));
        needed = u_strToLower(split->normal.items, needed, split->source.items, units,
                              is_turkish ? "tr" : "", &code);
    } while (code == U_BUFFER_OVERFLOW_ERROR);
    TRY(check_icu(code, error));
    return write_units(split, 0, needed, word, error);
}

clml_status tokenizer_collect(void *list, text_span word, clml_error *error)
{
    return strings_add_span(list, word, error);
}

clml_status tokenizer_run(tokenizer *split, text_span text, word_fn take, void *user,
                          clml_error *error)
{
    for (text_span run; span_length(run = span_next_field(&text)) > 0;) {
        if (span_length(run) > MAX_RUN_BYTES) {
            return FAIL(error, CLML_ERROR_LIMIT, "more than %d bytes without a space or a line end",
                        MAX_RUN_BYTES);
        }
        TRY((is_plain(run) ? emit_plain : split_around_addresses)(split, run, take, user, error));
    }
    return CLML_OK;
}
