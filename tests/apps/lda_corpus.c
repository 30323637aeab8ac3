#include "apps/lda_corpus.h"

#include <string.h>

static const char *const NAMES[LDA_THEMES] = {"fruit", "metal", "bird"};
static const char *const WORDS[LDA_THEMES][LDA_THEME_WORDS] = {
    {"apple", "cherry", "lemon", "mango", "peach", "plum"},
    {"copper", "gold", "iron", "nickel", "silver", "zinc"},
    {"crow", "eagle", "finch", "heron", "owl", "swan"},
};

void lda_make_corpus(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new("id,theme,text\n");
    for (int d = 0; d < LDA_DOCUMENTS; d++) {
        g_string_append_printf(text, "d%d,%s,The", d, NAMES[d % LDA_THEMES]);
        for (int i = 0; i < LDA_DOCUMENT_WORDS; i++) {
            g_string_append_printf(
                text, " %s", WORDS[d % LDA_THEMES][g_rand_int_range(random, 0, LDA_THEME_WORDS)]);
        }
        g_string_append(text, " 42.\n");
    }
    lda_write("c.csv", text->str);
}

void lda_write(const char *name, const char *text)
{
    test_temp_file(name, text, strlen(text));
}
