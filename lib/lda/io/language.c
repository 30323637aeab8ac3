/* Stored models name their languages and not the words, so a list must not change once released. */
#include "lda/io/language.h"

#include "core/error.h"

extern const char corpus_english_stop_words[];
extern const char corpus_other_stop_words[]; /* Each list follows its code in brackets. */

/* Of languages that fit a text equally well, the earlier is chosen. */
static const char *const NAMES[][2] = {
    {"en", "English"},  {"tr", "Turkish"},   {"fr", "French"},     {"it", "Italian"},
    {"ca", "Catalan"},  {"es", "Spanish"},   {"pt", "Portuguese"}, {"de", "German"},
    {"nl", "Dutch"},    {"sv", "Swedish"},   {"da", "Danish"},     {"no", "Norwegian"},
    {"fi", "Finnish"},  {"hu", "Hungarian"}, {"pl", "Polish"},     {"cs", "Czech"},
    {"ro", "Romanian"}, {"ru", "Russian"},   {"bg", "Bulgarian"},  {"ar", "Arabic"},
    {"hi", "Hindi"},
};
_Static_assert(COUNT_OF(NAMES) == LANGUAGE_COUNT, "each language has its names");

static const char ENGLISH_CONTENT_WORDS[] =
    "war die man hat bin den mit son ton pour car comment font era sin con hay pro ban van met "
    "door "
    "men dove fare ago solo fine sea tan ten dig till bare mine vi ad";

const char *language_code(size_t language)
{
    return NAMES[language][0];
}

void languages_add(language_list *list, size_t language)
{
    if (!(list->set >> language & 1)) {
        list->items[list->count++] = (uint8_t)language;
        list->set |= 1U << language;
    }
}

static size_t find_language(text_span name)
{
    size_t language = 0;
    while (language < LANGUAGE_COUNT && !span_is_listed(name, NAMES[language][0]) &&
           !span_is_listed(name, NAMES[language][1])) {
        language++;
    }
    return language;
}

clml_status languages_parse(language_list *list, const char *text, clml_error *error)
{
    do {
        const text_span name = {text, text + strcspn(text, ",")};
        const size_t language = find_language(span_trim(name));
        if (language == LANGUAGE_COUNT) {
            language_list all = {0};
            while (all.count < LANGUAGE_COUNT) {
                languages_add(&all, all.count);
            }
            g_autofree char *codes = languages_format(&all);
            return FAIL(error, CLML_ERROR_ARGUMENT,
                        "the language '%.*s' is not one of %s; for another, give a stop list",
                        (int)size_min(span_length(name), 40), name.start, codes);
        }
        languages_add(list, language);
        text = name.end;
    } while (*text++);
    return CLML_OK;
}

char *languages_format(const language_list *list)
{
    GString *codes = g_string_new(NULL);
    for (size_t i = 0; i < list->count; i++) {
        g_string_append_printf(codes, "%s%s", i ? "," : "", language_code(list->items[i]));
    }
    return g_string_free(codes, false);
}

static clml_status add_words(stop_lists *lists, tokenizer *folder, text_span words, uint32_t set,
                             clml_error *error)
{
    for (text_span word; span_length(word = span_next_field(&words)) > 0;) {
        if (*word.start == '+') {
            continue;
        }
        TRY(tokenizer_fold(folder, &word, error));
        uint32_t number = stop_lists_find(lists, word);
        if (number == 0) {
            number = (uint32_t)lists->sets.count;
            TRY(array_append(&lists->sets, 1, sizeof set) ? CLML_OK
                                                          : FAIL_MEMORY(error, "the stop lists"));
            TRY(word_table_add(&lists->numbers, word, number, error));
        }
        ((uint32_t *)lists->sets.items)[number] |= set;
    }
    return CLML_OK;
}

clml_status stop_lists_load(stop_lists *lists, uint32_t languages, clml_error *error)
{
    g_auto(tokenizer) folder = {0};
    TRY(tokenizer_open(&folder, true, false, error));
    TRY(array_append(&lists->sets, 1, sizeof languages) ? CLML_OK
                                                        : FAIL_MEMORY(error, "the stop lists"));
    TRY(add_words(lists, &folder, span_of(ENGLISH_CONTENT_WORDS), NO_EVIDENCE, error));
    TRY(add_words(lists, &folder, span_of(corpus_english_stop_words), 1 << LANGUAGE_ENGLISH,
                  error));
    for (const char *at = corpus_other_stop_words; *at;) {
        const text_span code = {at + 1, strchr(at, ']')};
        const uint32_t set = 1U << find_language(code);
        at = code.end + strcspn(code.end, "[");
        TRY(set & languages ? add_words(lists, &folder, (text_span){code.end + 1, at}, set, error)
                            : CLML_OK);
    }
    return CLML_OK;
}

void stop_lists_free(stop_lists *lists)
{
    word_table_free(&lists->numbers);
    array_free(&lists->sets);
}

uint32_t stop_lists_find(const stop_lists *lists, text_span folded)
{
    const uint32_t number = word_table_find(&lists->numbers, folded);
    return number == NO_WORD ? 0 : number;
}

text_span word_before_apostrophe(text_span word)
{
    const char *mark = memchr(word.start, '\'', span_length(word));
    return (text_span){word.start,
                       mark && mark > word.start && mark + 1 < word.end ? mark + 1 : word.start};
}
