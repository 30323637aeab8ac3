/* Holds documents out of training. */
#ifndef LDA_SPLIT_H
#define LDA_SPLIT_H

#include <clml/corpus.h>

typedef struct split {
    clml_corpus *training;
    clml_corpus *held_out;
} split;

/* Holds out about `share` of the documents that have words. Those with the same words, in any
 * order, stay on one side. Clear `out` in any case. */
bool split_make(const clml_corpus *corpus, double share, uint64_t seed, split *out,
                clml_error *error);
void split_clear(split *parts);

/* Equal for documents with the same words in any order, and otherwise as good as random. */
uint64_t split_fingerprint(const clml_corpus *corpus, size_t document, uint64_t seed);

#endif
