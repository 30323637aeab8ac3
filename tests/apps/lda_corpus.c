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

const json_t *lda_json_lines(const char *command)
{
    static json_t *kept;
    const shell_result got = shell_run(command);
    cr_assert_eq(got.status, 0, "%s: %s", command, got.err);
    json_t *lines = shell_json_lines(got.out);
    kept = kept ? kept : json_array();
    json_array_append_new(kept, lines);
    return lines;
}

const json_t *lda_json(const char *command)
{
    const json_t *lines = lda_json_lines(command);
    cr_assert_eq(json_array_size(lines), 1);
    return json_array_get(lines, 0);
}

double lda_number(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    cr_assert(json_is_number(value), "no number called %s", key);
    return json_number_value(value);
}
