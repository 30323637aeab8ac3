/* From UTF-8 text to normalised words. */
#ifndef LDA_IO_TOKENIZER_H
#define LDA_IO_TOKENIZER_H

#include <unicode/ubrk.h>
#include <unicode/unorm2.h>

#include "core/sizes.h"
#include "text/text.h"

/* Stands for punctuation among the forms, if pauses are marked. No word has a space. */
#define TOKENIZER_PAUSE " "

typedef struct tokenizer {
    const UNormalizer2 *normalizer;
    UBreakIterator *breaks; /* NULL splits on white space alone. */
    bool keep_case;
    bool drops_ignorables; /* Such as soft hyphens. */
    bool drops_addresses;
    bool marks_pauses;
    array source; /* UChar */
    array normal; /* UChar */
    array word;   /* char */
} tokenizer;

/* The word is valid during the call. */
typedef clml_status (*word_fn)(void *user, text_span word, clml_error *error);

/* `split` needs tokenizer_close even if this fails. */
clml_status tokenizer_open(tokenizer *split, bool on_whitespace, bool keep_case, clml_error *error);
/* Makes an open tokenizer give forms (terms.h), which keep their case and are no addresses. */
clml_status tokenizer_give_forms(tokenizer *split, bool marks_pauses, clml_error *error);
void tokenizer_close(tokenizer *split);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tokenizer, tokenizer_close)
clml_status tokenizer_run(tokenizer *split, text_span text, word_fn take, void *user,
                          clml_error *error);

/* A word_fn that appends to a string_list. */
clml_status tokenizer_collect(void *list, text_span word, clml_error *error);

/* These replace one word by a text that is valid until the tokenizer's next call. Folding needs one
 * that does not keep case. Turkish lowers I to ı, and İ to i. */
clml_status tokenizer_fold(tokenizer *split, text_span *word, clml_error *error);
clml_status tokenizer_lower(tokenizer *split, bool is_turkish, text_span *word, clml_error *error);

typedef struct word_traits {
    size_t characters;
    bool has_letter;
    bool has_digit;
    bool is_cjk;
} word_traits;

word_traits word_describe(text_span word);

#endif
