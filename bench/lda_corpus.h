/* A large corpus of 100,000 words from selftest/generate.h, written on all cores. */
#ifndef BENCH_LDA_CORPUS_H
#define BENCH_LDA_CORPUS_H

#include <clml/corpus.h>

/* The same count gives the same corpus, of which a rank gets its equal share. Each document is
 * sorted by word, as a bag of words is. */
clml_status synthesize_corpus(size_t documents, const clml_ranks *ranks, clml_corpus **out,
                              clml_error *error);

#endif
