/* A corpus in memory. */
#ifndef LDA_CORPUS_H
#define LDA_CORPUS_H

#include <clml/corpus.h>

#include "core/string_list.h"

struct clml_corpus {
    clml_corpus_info info; /* It owns the offsets and the words. */
    string_list vocabulary;
    string_list ids;
    /* How text became words, for a model to keep and to read new text with. Only the readers look
     * inside. Empty if the corpus did not come from text. */
    string_list tokenizer;
};

#endif
