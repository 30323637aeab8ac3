/* Documents as sequences of words: what topic models are trained on and applied to. */
#ifndef CLML_CORPUS_H
#define CLML_CORPUS_H

#include <clml/base.h>

CLML_BEGIN_DECLS

/* Read-only once made: any number of threads may share one. */
typedef struct clml_corpus clml_corpus;

/* Document d has the words words[offsets[d]] up to words[offsets[d + 1]], and may be empty. */
typedef struct clml_corpus_arrays {
    size_t size;
    size_t document_count;
    size_t word_count;             /* In the vocabulary. */
    const uint64_t *offsets;       /* document_count + 1, from 0. */
    const uint32_t *words;         /* Each below word_count. */
    const char *const *vocabulary; /* word_count names; NULL names words by their numbers. */
    const char *const *ids;        /* document_count names; NULL numbers the documents. */
} clml_corpus_arrays;

#define CLML_CORPUS_ARRAYS_INIT                                  \
    {                                                            \
        sizeof(clml_corpus_arrays), 0, 0, NULL, NULL, NULL, NULL \
    }

/* Copies the arrays. */
CLML_API clml_status clml_corpus_create(const clml_corpus_arrays *arrays, clml_corpus **out,
                                        clml_error *error);
CLML_API void clml_corpus_destroy(clml_corpus *corpus);

typedef struct clml_corpus_info {
    size_t document_count;
    size_t word_count; /* In the vocabulary. */
    uint64_t token_count;
    const uint64_t *offsets; /* As in clml_corpus_arrays. */
    const uint32_t *words;
} clml_corpus_info;

/* These are valid as long as the corpus is. An index out of range gives NULL. */
CLML_API const clml_corpus_info *clml_corpus_get_info(const clml_corpus *corpus);
CLML_API const char *clml_corpus_word(const clml_corpus *corpus, size_t word);
CLML_API const char *clml_corpus_id(const clml_corpus *corpus, size_t document);

CLML_END_DECLS

#endif
