/* The two passes over a corpus's tokens that filtering its words takes. They run on all threads. */
#ifndef LDA_IO_WORD_USES_H
#define LDA_IO_WORD_USES_H

#include "lda/io/corpus.h"

typedef struct word_use {
    uint32_t tokens;
    uint32_t documents;
} word_use;

/* Fills one for each of `count` words. `words` has the word of each number in the tokens, or
 * NO_WORD; if it is NULL, the numbers are the words. */
clml_status corpus_count_uses(const clml_corpus *corpus, const uint32_t *words, size_t count,
                              word_use *uses, clml_error *error);

/* Gives each token its word's new number, and drops it if that is NO_WORD. */
clml_status corpus_renumber(clml_corpus *corpus, const uint32_t *numbers, clml_error *error);

#endif
