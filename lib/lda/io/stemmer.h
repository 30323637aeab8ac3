/* Snowball's stemmers, from libstemmer. One thread at a time may use one. */
#ifndef LDA_IO_STEMMER_H
#define LDA_IO_STEMMER_H

#include "text/text.h"

typedef struct sb_stemmer stemmer;

/* `*out` is NULL if the language has none. It fails in a build without the feature `stemmer`. */
clml_status stemmer_open(const char *code, stemmer **out, clml_error *error);
void stemmer_close(stemmer *stems);
/* Replaces a word by its stem, which is valid until the next call. */
clml_status stemmer_run(stemmer *stems, text_span *word, clml_error *error);

#endif
