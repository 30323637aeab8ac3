/* Compares the names of columns and categories as people retype them, and finds columns by name. */
#ifndef TEXT_NAMES_H
#define TEXT_NAMES_H

#include "text/word_table.h"

enum {
    NAME_KEY_BYTES = 1024
};

/* What a normalization ignores. Each also ignores what those above it do. */
typedef enum normalization {
    NORMALIZE_SPACES, /* How accents are composed, and extra spaces. */
    NORMALIZE_CASE,   /* Letter case, full-width forms, invisible characters, a final full stop. */
    NORMALIZE_NAME,   /* Whether spaces, '_', '-' or '.' separate words; a leading "# ". */
} normalization;

/* The normalized text, in `buffer`. A text that does not fit there, or is not UTF-8, comes back
 * unchanged. */
text_span text_normalize(text_span text, normalization rule, char buffer[NAME_KEY_BYTES]);

static inline text_span name_key(const char *name, char buffer[NAME_KEY_BYTES])
{
    return text_normalize(span_of(name), NORMALIZE_NAME, buffer);
}

/* These compare by NORMALIZE_NAME, so "Bill Length" is bill_length. */
bool name_spans_equal(text_span a, text_span b);
bool names_equal(const char *a, const char *b);
bool names_contain(const string_list *names, const char *name);

/* Without the white space of any script around it. */
text_span name_trim(const char *name);

/* Start it as {0}. It needs name_index_free even after a failure. */
typedef struct name_index {
    const string_list *names; /* Borrowed. */
    word_table exact;
    word_table normalized;
} name_index;

clml_status name_index_build(const string_list *names, name_index *index, clml_error *error);
/* Fails, and lists the columns, unless exactly one has this name: spelled the same or, if none is,
 * as names_equal takes it. */
clml_status name_index_find(const name_index *index, const char *name, size_t *column,
                            clml_error *error);
void name_index_free(name_index *index);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(name_index, name_index_free)

#endif
