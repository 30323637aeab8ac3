/* Corpora and models written out in full. The vocabulary is the letters a to f, and `text` holds
 * documents parted by |. A digit after a letter is that token's topic, as in "a0a0b1|c1". */
#ifndef TESTS_SMALL_MODELS_H
#define TESTS_SMALL_MODELS_H

#include "lda/model/model.h"
#include "support/support.h"

enum {
    SMALL_WORDS = 6
};

#define ASSERT_NEAR(got, expected) cr_assert_float_eq(got, expected, 1e-12, "%.15g", (double)(got))

/* Two topics of 4 and 3 tokens, an empty document, and the unseen words e and f. */
#define SMALL_TEXT "a0a0b0c1||b1|d0c1"

clml_corpus *small_corpus(const char *text);

/* Topic k has alpha (k + 1) / 4, and beta is 1 / 2. */
clml_lda_model *small_model(const char *text, uint32_t topics);

/* Copies the assignments. */
clml_lda_model *model_of(const clml_corpus *corpus, const uint16_t *assignments, uint32_t topics,
                         const double *alpha, double beta);

#endif
