/* Reading corpora from strings. The corpora last until the test ends. */
#ifndef TESTS_LDA_IO_READING_H
#define TESTS_LDA_IO_READING_H

#include "core/sizes.h"
#include "support/support.h"

#define READ_OPTIONS(...) (&(clml_corpus_options){.size = sizeof(clml_corpus_options), __VA_ARGS__})
#define READ_NAMES(...)                                                                       \
    {                                                                                         \
        (const char *[]){__VA_ARGS__}, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *) \
    }

const char *reading_file(const char *name, const char *text);
const clml_corpus *reading_load(const char *path, const clml_corpus_options *options);
const clml_corpus *reading_parse(const char *text, const clml_corpus_options *options);
/* A model with one topic. */
const clml_lda_model *reading_model(const clml_corpus *corpus);
/* A suite's .fini. */
void reading_end(void);

/* "id:word word|id:word". */
const char *reading_show(const clml_corpus *corpus);
#define EXPECT_READS(text, options, shown) \
    cr_expect_str_eq(reading_show(reading_parse(text, options)), shown)

/* The message must name the file too. */
void reading_expect_refusal(const char *name, const char *text, const clml_corpus_options *options,
                            clml_status status, const char *message);

#endif
