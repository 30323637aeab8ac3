/* From a text's forms to its words. A form is what the tokenizer gives, such as "L'Usine". Its
 * language makes it a term: a spelling in lower case, "usine", with a key, which is folded and
 * perhaps a stem. The terms of one key are a word, which is named by the commonest spelling. */
#ifndef LDA_IO_TERMS_H
#define LDA_IO_TERMS_H

#include "lda/io/reader.h"

/* Start it as {0}. */
typedef struct term_list {
    string_list texts; /* The spelling; then, if the key differs, a space and the key. */
    word_table numbers;
    array tokens;   /* uint32_t: how many each has on all ranks. */
    array of_token; /* uint32_t: the term of each number in the corpus's tokens, or NO_WORD. */
    word_table own_stop_words; /* The user's: folded, and their stems. */
    string_list spellings;     /* Only with keep_removed_words; see corpus_forms. */
} term_list;

static inline text_span term_spelling(const char *term)
{
    return (text_span){term, term + strcspn(term, " ")};
}

static inline text_span term_key(const char *term)
{
    const char *space = strchr(term, ' ');
    return span_of(space ? space + 1 : term);
}

/* terms.c. Collective. Finds the languages and the terms, and counts the tokens that have none: the
 * numbers, stop words and short words. */
clml_status terms_find(reader *in, term_list *terms);
/* Adds to the tokens of a term, which may be new. */
clml_status terms_add(term_list *terms, text_span term, uint32_t tokens, uint32_t *number,
                      clml_error *error);
void terms_free(term_list *terms);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(term_list, terms_free)

/* phrases.c. Collective. Makes one token of each pair that is a phrase: of the model, or else of
 * this corpus. */
clml_status phrases_join(reader *in, term_list *terms);

#endif
