/* The languages that have a built-in stop list. In a set of them, bit i stands for language i. */
#ifndef LDA_IO_LANGUAGE_H
#define LDA_IO_LANGUAGE_H

#include "lda/io/tokenizer.h"
#include "text/word_table.h"

enum {
    LANGUAGE_ENGLISH,
    LANGUAGE_TURKISH,
    LANGUAGE_FRENCH,
    LANGUAGE_ITALIAN,
    LANGUAGE_CATALAN,
    LANGUAGE_COUNT = 21,

    ALL_LANGUAGES = (1 << LANGUAGE_COUNT) - 1,
    ELIDING_LANGUAGES = 1 << LANGUAGE_FRENCH | 1 << LANGUAGE_ITALIAN | 1 << LANGUAGE_CATALAN,
    /* In a stop word's set: it is also a content word of English, and so tells no language. */
    NO_EVIDENCE = 1 << LANGUAGE_COUNT,
};

/* The main language comes first. */
typedef struct language_list {
    uint8_t items[LANGUAGE_COUNT];
    size_t count;
    uint32_t set;
} language_list;

/* ISO 639-1. */
const char *language_code(size_t language);
void languages_add(language_list *list, size_t language);
/* Adds codes or English names, separated by commas. */
clml_status languages_parse(language_list *list, const char *text, clml_error *error);
/* The codes, separated by commas. Free it with g_free. */
char *languages_format(const language_list *list);

/* The folded words of several lists. An elided word, such as "l'", has its apostrophe. */
typedef struct stop_lists {
    word_table numbers;
    array sets; /* uint32_t, by number: the languages that list the word. Number 0 has none. */
} stop_lists;

/* Start `lists` as {0}, and free it even if this fails. */
clml_status stop_lists_load(stop_lists *lists, uint32_t languages, clml_error *error);
void stop_lists_free(stop_lists *lists);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(stop_lists, stop_lists_free)

/* The word's number, or 0. */
uint32_t stop_lists_find(const stop_lists *lists, text_span folded);

static inline uint32_t stop_lists_set(const stop_lists *lists, uint32_t number)
{
    return ((const uint32_t *)lists->sets.items)[number];
}

/* A word's start, up to and with its first apostrophe; empty if it has none inside. */
text_span word_before_apostrophe(text_span word);

#endif
