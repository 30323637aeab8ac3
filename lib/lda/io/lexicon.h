/* From text to its words' numbers, on any number of threads at once. A spelling is a run of text
 * between ASCII white space, such as "Don't," or "U.S.-made". The lexicon remembers the words of
 * each, so that the tokenizer sees a spelling only once. */
#ifndef LDA_IO_LEXICON_H
#define LDA_IO_LEXICON_H

#include "lda/io/tokenizer.h"

typedef struct lexicon lexicon;

/* NULL if memory is out. */
lexicon *lexicon_create(void);
void lexicon_destroy(lexicon *known);

/* Appends the numbers of the text's words to `tokens`, an array of uint32_t. Each thread has its
 * own tokenizer, and all have the same settings. Words are numbered as the threads come upon them.
 */
clml_status lexicon_split(lexicon *known, tokenizer *split, text_span text, array *tokens,
                          clml_error *error);
/* Appends the number of one word, as it is. */
clml_status lexicon_add(lexicon *known, text_span word, array *tokens, clml_error *error);

size_t lexicon_word_count(const lexicon *known);
/* Appends the words in the order of their numbers, once all splitting has succeeded. */
clml_status lexicon_list_words(const lexicon *known, string_list *out, clml_error *error);

#endif
