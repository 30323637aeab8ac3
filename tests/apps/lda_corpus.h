/* A small corpus with known themes, for the tests of the lda tool. */
#ifndef TESTS_APPS_LDA_CORPUS_H
#define TESTS_APPS_LDA_CORPUS_H

#include "apps/shell.h"

/* Makes m.lda from c.csv in silence. More options may follow; `&&` too. */
#define LDA_TRAIN "lda train c.csv -k 3 -o m.lda --iterations 60 --alpha 0.1 >topics 2>log "

enum {
    LDA_THEMES = 3,
    LDA_THEME_WORDS = 6,
    LDA_DOCUMENTS = 30,
    LDA_DOCUMENT_WORDS = 12,
};

/* Writes c.csv with the columns id, theme and text. Document "dN" has only words of theme N mod 3:
 * fruit, metal or bird. */
void lda_make_corpus(void);

/* Writes a file in the test's folder. */
void lda_write(const char *name, const char *text);

#endif
