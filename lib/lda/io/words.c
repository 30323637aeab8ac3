/* Gathers a text's terms into words: its own, or a model's. */
#include "core/arena.h"
#include "lda/io/terms.h"
#include "lda/io/word_uses.h"

static const char PURPOSE[] = "the words";

static void compose(array *of_token, const uint32_t *word_of_term)
{
    uint32_t *numbers = of_token->items;
    for (size_t i = 0; i < of_token->count; i++) {
        numbers[i] = numbers[i] == NO_WORD ? NO_WORD : word_of_term[numbers[i]];
    }
}

/* Of equally common spellings, the first in the order of bytes names a word. */
static bool is_commoner(const term_list *terms, size_t a, size_t b)
{
    const uint32_t *tokens = terms->tokens.items;
    return tokens[a] != tokens[b]
               ? tokens[a] > tokens[b]
               : strcmp(strings_get(&terms->texts, a), strings_get(&terms->texts, b)) < 0;
}

/* Gives each term the commonest one of its key. */
static clml_status find_leaders(const term_list *terms, uint32_t *leaders, clml_error *error)
{
    const uint32_t count = (uint32_t)terms->tokens.count;
    g_auto(arena) memory = {0};
    uint32_t *best = arena_alloc(&memory, count, sizeof *best);
    TRY(arena_check(&memory, PURPOSE, error));
    g_auto(word_table) other_keys = {0}; /* Those that are not also a term. */
    for (uint32_t t = 0; t < count; t++) {
        best[t] = t;
    }
    for (uint32_t t = 0; t < count; t++) {
        const char *term = strings_get(&terms->texts, t);
        const text_span key = term_key(term);
        uint32_t group = key.start == term ? t : word_table_find(&terms->numbers, key);
        if (group == NO_WORD) {
            TRY(word_table_add(&other_keys, key, t, error));
            group = word_table_find(&other_keys, key);
        }
        leaders[t] = group;
        best[group] = best[group] != t && is_commoner(terms, t, best[group]) ? t : best[group];
    }
    for (uint32_t t = 0; t < count; t++) {
        leaders[t] = best[leaders[t]];
    }
    return CLML_OK;
}

/* Keys of two languages may have the same name, and are then one word. */
static clml_status name_words(const term_list *terms, const uint32_t *leaders, uint32_t *words,
                              string_list *names, clml_error *error)
{
    g_auto(word_table) numbers = {0};
    for (size_t t = 0; t < terms->tokens.count; t++) {
        if (leaders[t] == t) {
            const text_span name = term_spelling(strings_get(&terms->texts, t));
            TRY(word_table_add(&numbers, name, (uint32_t)strings_count(names), error));
            const bool is_new = numbers.count > strings_count(names);
            words[t] = is_new ? (uint32_t)strings_count(names) : word_table_find(&numbers, name);
            TRY(is_new ? strings_add_span(names, name, error) : CLML_OK);
        }
    }
    for (size_t t = 0; t < terms->tokens.count; t++) {
        words[t] = words[leaders[t]];
    }
    return CLML_OK;
}

/* Lists the commonest term of each key of the words that the filters kept, unless a word's name is
 * its only key. */
static clml_status list_keys(reader *in, const term_list *terms, const uint32_t *leaders,
                             const uint32_t *words)
{
    const string_list *names = &in->corpus->vocabulary;
    g_auto(arena) memory = {0};
    bool *has_keys = arena_alloc(&memory, strings_count(names), sizeof *has_keys);
    TRY(arena_check(&memory, PURPOSE, in->error));
    for (size_t t = 0; t < terms->tokens.count; t++) {
        if (leaders[t] == t && words[t] != NO_WORD && strchr(strings_get(&terms->texts, t), ' ')) {
            has_keys[words[t]] = true;
        }
    }
    g_auto(string_list) keys = {0};
    for (size_t t = 0; t < terms->tokens.count; t++) {
        if (leaders[t] == t && words[t] != NO_WORD && has_keys[words[t]]) {
            TRY(strings_add_text(&keys, strings_get(&terms->texts, t), in->error));
        }
    }
    return corpus_copy_sorted(&in->settings.keys, &keys, in->error);
}

static clml_status make_words(reader *in, term_list *terms, uint32_t *words)
{
    const size_t count = terms->tokens.count;
    g_auto(arena) memory = {0};
    uint32_t *leaders = arena_alloc(&memory, count, sizeof *leaders);
    uint32_t *kept = arena_alloc(&memory, count, sizeof *kept);
    TRY(arena_check(&memory, PURPOSE, in->error));
    TRY(find_leaders(terms, leaders, in->error));
    TRY(name_words(terms, leaders, words, &in->corpus->vocabulary, in->error));
    compose(&terms->of_token, words);
    TRY(filter_choose(in, terms->of_token.items, kept));
    compose(&terms->of_token, kept);
    for (size_t t = 0; t < count; t++) {
        words[t] = kept[words[t]];
    }
    return list_keys(in, terms, leaders, words);
}

static clml_status index_keys(const reader *in, word_table *by_key)
{
    const string_list *names = &in->corpus->vocabulary;
    const string_list *keys = &in->settings.keys;
    g_auto(word_table) by_name = {0};
    g_auto(arena) memory = {0};
    bool *has_keys = arena_alloc(&memory, strings_count(names), sizeof *has_keys);
    TRY(arena_check(&memory, PURPOSE, in->error));
    for (uint32_t w = 0; strings_count(keys) > 0 && w < strings_count(names); w++) {
        TRY(word_table_add(&by_name, span_of(strings_get(names, w)), w, in->error));
    }
    for (size_t i = 0; i < strings_count(keys); i++) {
        const char *term = strings_get(keys, i);
        const uint32_t w = word_table_find(&by_name, term_spelling(term));
        if (w == NO_WORD) {
            return FAIL(in->error, CLML_ERROR_MALFORMED,
                        "the model's tokenizer settings are damaged");
        }
        has_keys[w] = true;
        TRY(word_table_add(by_key, term_key(term), w, in->error));
    }
    for (uint32_t w = 0; w < strings_count(names); w++) {
        TRY(has_keys[w] ? CLML_OK
                        : word_table_add(by_key, span_of(strings_get(names, w)), w, in->error));
    }
    return CLML_OK;
}

static clml_status find_model_words(reader *in, term_list *terms, uint32_t *words)
{
    TRY(strings_copy(&in->corpus->vocabulary, &in->options.model->vocabulary, in->error));
    g_auto(word_table) by_key = {0};
    TRY(index_keys(in, &by_key));
    const uint32_t *tokens = terms->tokens.items;
    for (size_t t = 0; t < terms->tokens.count; t++) {
        words[t] = word_table_find(&by_key, term_key(strings_get(&terms->texts, t)));
        in->corpus->removed.unseen += words[t] == NO_WORD ? tokens[t] : 0;
    }
    compose(&terms->of_token, words);
    return CLML_OK;
}

clml_status words_from_forms(reader *in)
{
    g_auto(term_list) terms = {0};
    TRY(terms_find(in, &terms));
    strings_free(&in->corpus->vocabulary);
    g_auto(arena) memory = {0};
    const clml_corpus_info *info = &in->corpus->info;
    const uint32_t *forms = info->words;
    const size_t tokens = info->offsets[info->document_count];
    if (in->settings.find_phrases && in->options.keep_removed_words && tokens > 0) {
        uint32_t *copy = arena_alloc(&memory, tokens, sizeof *copy); /* Phrases overwrite them. */
        TRY(arena_check(&memory, PURPOSE, in->error));
        forms = memcpy(copy, forms, tokens * sizeof *copy);
    }
    TRY(in->settings.find_phrases ? phrases_join(in, &terms) : CLML_OK);
    uint32_t *words = arena_alloc(&memory, terms.tokens.count, sizeof *words);
    TRY(arena_check(&memory, PURPOSE, in->error));
    TRY((in->options.model ? find_model_words : make_words)(in, &terms, words));
    in->corpus->info.languages = languages_format(&in->settings.languages);
    in->corpus->info.phrase_count = strings_count(&in->settings.phrases);
    in->corpus->lacks_removed_words = !in->options.keep_removed_words;
    if (in->options.keep_removed_words) {
        const corpus_forms all = {forms, &terms.spellings, terms.of_token.items};
        TRY(corpus_keep_removed(in->corpus, &all, in->error));
    }
    return corpus_renumber(in->corpus, terms.of_token.items, in->error);
}
