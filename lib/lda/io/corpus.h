/* A corpus in memory. */
#ifndef LDA_IO_CORPUS_H
#define LDA_IO_CORPUS_H

#include <clml/corpus.h>

#include "core/string_list.h"

struct clml_corpus {
    /* What is trained on. It owns its arrays and strings. A text's tokens are sorted by word
     * within each document, so that nothing in a model depends on the order in which they came. */
    clml_corpus_info info;
    clml_corpus_info as_read; /* What callers see: the same, but a text's tokens are not sorted. */
    string_list vocabulary;
    string_list ids;
    bool has_numbered_ids; /* It was given none, so on several ranks each numbers its own from 0. */
    /* How text became words, for a model to keep and to read new text with. Only the readers look
     * inside. Empty if the corpus was made from arrays. */
    string_list tokenizer;
    string_list column_names;
    string_list cells;  /* By document, then by column. */
    string_list labels; /* Empty without a label column. */
    string_list texts;  /* Empty if not kept. */
    clml_corpus_removed removed;
    /* For a classifier: the same documents, with the words that were removed. Or NULL. */
    clml_corpus *removed_words;
    bool lacks_removed_words; /* It could have kept them, and was not asked to. */
    size_t thread_limit;      /* For work on the corpus by calls that take no limit of their own. */
};

static inline bool format_is_text(clml_corpus_format format)
{
    return format <= CLML_CORPUS_MALLET || format == CLML_CORPUS_ARFF;
}

/* Whether it has a file of its own for the vocabulary. */
static inline bool format_has_word_numbers(clml_corpus_format format)
{
    return !format_is_text(format) && format != CLML_CORPUS_GIBBSLDA;
}

static inline bool corpus_is_sorted(const clml_corpus *corpus)
{
    return corpus->info.words != corpus->as_read.words;
}

clml_status corpus_check_size(size_t documents, size_t words, uint64_t tokens, clml_error *error);

/* Appends numbers as names, each its own index plus `first`, until the list has `count`. */
clml_status corpus_number_names(string_list *names, size_t count, size_t first, clml_error *error);

/* Gives the words' numbers in the order of the words' bytes, in memory from malloc. */
clml_status corpus_order_words(const string_list *words, uint32_t **order, clml_error *error);

/* Appends the strings in the order of their bytes. */
clml_status corpus_copy_sorted(string_list *list, const string_list *from, clml_error *error);

/* A text's tokens before any is removed. */
typedef struct corpus_forms {
    const uint32_t *tokens;       /* Each token's form. */
    const string_list *spellings; /* Each form's; empty if a classifier must not read it. */
    const uint32_t *kept;         /* What corpus_renumber is about to get. */
} corpus_forms;

/* Sets `removed_words`. */
clml_status corpus_keep_removed(clml_corpus *corpus, const corpus_forms *forms, clml_error *error);

/* Gives `info` a sorted copy of the tokens of `as_read`. */
clml_status corpus_sort_tokens(clml_corpus *corpus, clml_error *error);

/* Equal for documents with the same words in any order, and otherwise as good as random. */
uint64_t corpus_hash_document(const clml_corpus *corpus, size_t document, uint64_t seed);

typedef enum token_order {
    TOKENS_BY_WORD, /* As in `info`. */
    TOKENS_AS_READ,
} token_order;

/* Copies the tokens' topics from the other order. `*out` needs freeing even if this fails. */
clml_status corpus_reorder_topics(const clml_corpus *corpus, const uint16_t *topics,
                                  token_order wanted, size_t thread_limit, const uint16_t **out,
                                  clml_error *error);

/* Completes a corpus whose offsets, words, document count and vocabulary are set, and gives it to
 * `out`. If `status`, that of building it, is a failure, destroys it instead. */
clml_status corpus_hand_over(clml_corpus *corpus, clml_status status, clml_corpus **out,
                             clml_error *error);

#endif
