/* What the tests of text cases share. */
#ifndef TESTS_CASES_TEXT_CASES_H
#define TESTS_CASES_TEXT_CASES_H

#include "apps/shell.h"
#include "lda/io/reading.h"
#include "text/text.h"

#define LDA_ONCE "lda train -k 1 --iterations 1 -o m.lda "

/* A suite's .init: copies the inputs into the test's folder. */
void text_cases_copy(void);

/* Trains with these arguments, and compares the model's "word count,word count,". */
void text_cases_expect_counts(const char *arguments, const char *counts);

#endif
