/* Which spellings of a column's name, or of a category, people mean as the same. */
#ifndef TEXT_NORMALIZED_NAME_H
#define TEXT_NORMALIZED_NAME_H

#include "text/text.h"

enum {
    SPELLING_BYTES = 1024
};

/* Each rule ignores what those above it do. */
typedef enum spelling_rule {
    SPELLING_KEEP_CASE, /* How accents are composed, spaces around words and how many part them. */
    SPELLING_ANY_CASE, /* Letter case, full-width forms, invisible characters, a final full stop. */
    SPELLING_NAME,     /* Whether spaces, '_', '-' or '.' part words; a leading "# ". */
} spelling_rule;

/* What all spellings of `text` have in common, written to `buffer`. A text that does not fit there,
 * or is not UTF-8, is its own key. */
text_span spelling_key(text_span text, spelling_rule rule, char buffer[SPELLING_BYTES]);

bool spelling_equal(text_span a, text_span b, spelling_rule rule);

#endif
