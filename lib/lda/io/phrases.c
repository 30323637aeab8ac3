/* A phrase is two terms with nothing between them, not even a stop word or a comma, that are a pair
 * in several documents and far more often than by chance: their normalised pointwise mutual
 * information, log(p(ab) / p(a) p(b)) / -log p(ab), is at least a half. */
#include <math.h>

#include "core/ranks.h"
#include "lda/io/terms.h"

static const char PURPOSE[] = "the phrases";

enum {
    /* Also keeps the wording of any one document out of the model. */
    MIN_DOCUMENTS = 5
};

typedef struct pair {
    uint32_t first;
    uint32_t second;
} pair;

typedef struct joining {
    reader *in;
    term_list *terms;
    uint32_t gap;    /* What the tokens without a term become: the number of single terms. */
    uint32_t *words; /* The corpus's tokens, as terms. */
    double total;    /* Of the tokens that have a term, on all ranks. */
    array pairs;
    word_table pair_numbers;
} joining;

static text_span pair_bytes(const pair *p)
{
    return (text_span){(const char *)p, (const char *)(p + 1)};
}

static uint32_t find_pair(const joining *j, uint32_t first, uint32_t second)
{
    const pair p = {first, second};
    return first == j->gap || second == j->gap ? NO_WORD
                                               : word_table_find(&j->pair_numbers, pair_bytes(&p));
}

static clml_status add_pair(joining *j, pair p)
{
    if (find_pair(j, p.first, p.second) != NO_WORD) {
        return CLML_OK;
    }
    TRY(word_table_add(&j->pair_numbers, pair_bytes(&p), (uint32_t)j->pairs.count, j->in->error));
    return array_add(&j->pairs, &p, 1, sizeof p) ? CLML_OK : FAIL_MEMORY(j->in->error, PURPOSE);
}

static void forget_pairs(joining *j)
{
    array_free(&j->pairs);
    word_table_free(&j->pair_numbers);
}

/* The rule above, as p(ab)^3 >= (p(a) p(b))^2. Products round alike on every machine. */
static bool is_associated(const joining *j, pair p, double count)
{
    const uint32_t *tokens = j->terms->tokens.items;
    const double singles = (double)tokens[p.first] * tokens[p.second];
    return count >= MIN_DOCUMENTS && p.first != p.second &&
           count * count * count * j->total >= singles * singles;
}

/* Counts each term's followers into `ends`, or with `followers` puts them there. */
static void list_followers(const joining *j, uint32_t *ends, uint32_t *followers)
{
    const clml_corpus_info *info = &j->in->corpus->info;
    for (size_t d = 0; d < info->document_count; d++) {
        for (uint64_t i = info->offsets[d] + 1; i < info->offsets[d + 1]; i++) {
            if (j->words[i - 1] != j->gap && j->words[i] != j->gap) {
                const uint32_t place = ends[j->words[i - 1]]++;
                if (followers) {
                    followers[place] = j->words[i];
                }
            }
        }
    }
}

/* The pairs that would be associated if every rank had as many of them as this one. Some rank has
 * at least the average, so no phrase is missed. */
static clml_status propose_pairs(const joining *j, array *proposed)
{
    g_auto(arena) memory = {0};
    uint32_t *ends = arena_alloc(&memory, j->gap, sizeof *ends);
    uint32_t *counts = arena_alloc(&memory, j->gap, sizeof *counts);
    TRY(arena_check(&memory, PURPOSE, j->in->error));
    list_followers(j, ends, NULL);
    uint32_t all = 0;
    for (size_t t = 0; t < j->gap; t++) {
        all += ends[t];
        ends[t] = all - ends[t];
    }
    uint32_t *followers = arena_alloc(&memory, all, sizeof *followers);
    TRY(arena_check(&memory, PURPOSE, j->in->error));
    list_followers(j, ends, followers);
    const uint32_t *tokens = j->terms->tokens.items;
    for (uint32_t t = 0, start = 0; t < j->gap; start = ends[t++]) {
        for (size_t i = start; i < ends[t]; i++) {
            counts[followers[i]]++;
        }
        for (size_t i = start; i < ends[t]; i++) {
            const pair p = {t, followers[i]};
            const double most = fmin((double)counts[p.second] * (double)j->in->ranks.count,
                                     MIN(tokens[t], tokens[p.second]));
            counts[p.second] = 0;
            if (is_associated(j, p, most) && !array_add(proposed, &p, 1, sizeof p)) {
                return FAIL_MEMORY(j->in->error, PURPOSE);
            }
        }
    }
    return CLML_OK;
}

/* `counts` gets each pair's tokens, and then each pair's documents. */
static void count_pairs(const joining *j, uint32_t *counts, uint32_t *last_documents)
{
    const clml_corpus_info *info = &j->in->corpus->info;
    for (uint32_t d = 0; d < info->document_count; d++) {
        for (uint64_t i = info->offsets[d] + 1; i < info->offsets[d + 1]; i++) {
            const uint32_t p = find_pair(j, j->words[i - 1], j->words[i]);
            if (p != NO_WORD) {
                counts[p]++;
                counts[j->pairs.count + p] += last_documents[p] != d + 1;
                last_documents[p] = d + 1;
            }
        }
    }
}

/* Lists each phrase in the settings, as its two terms with a tab between them. */
static clml_status choose_phrases(joining *j)
{
    reader *in = j->in;
    g_auto(array) own = {0};
    g_auto(array) all = {0};
    TRY(propose_pairs(j, &own));
    TRY(ranks_gather(&in->ranks, own.items, own.count * sizeof(pair), true, &all, in->error));
    for (size_t i = 0; i < all.count / sizeof(pair); i++) {
        TRY(add_pair(j, ((const pair *)all.items)[i]));
    }
    const size_t count = j->pairs.count;
    g_auto(arena) memory = {0};
    uint32_t *counts = arena_alloc(&memory, 2 * count, sizeof *counts);
    uint32_t *last_documents = arena_alloc(&memory, count, sizeof *last_documents);
    TRY(arena_check(&memory, PURPOSE, in->error));
    count_pairs(j, counts, last_documents);
    TRY(ranks_sum(&in->ranks, counts, 2 * count, CLML_UINT32, in->error));
    g_auto(string_list) phrases = {0};
    for (size_t i = 0; i < count; i++) {
        const pair p = ((const pair *)j->pairs.items)[i];
        if (counts[count + i] >= MIN_DOCUMENTS && is_associated(j, p, counts[i])) {
            g_autofree char *phrase = g_strconcat(strings_get(&j->terms->texts, p.first), "\t",
                                                  strings_get(&j->terms->texts, p.second), NULL);
            TRY(strings_add_text(&phrases, phrase, in->error));
        }
    }
    forget_pairs(j);
    return corpus_copy_sorted(&in->settings.phrases, &phrases, in->error);
}

static clml_status look_up_phrases(joining *j)
{
    const string_list *phrases = &j->in->settings.phrases;
    for (size_t i = 0; i < strings_count(phrases); i++) {
        const char *phrase = strings_get(phrases, i);
        const char *tab = phrase + strcspn(phrase, "\t");
        const pair p = {word_table_find(&j->terms->numbers, (text_span){phrase, tab}),
                        word_table_find(&j->terms->numbers, span_of(tab + (*tab != '\0')))};
        TRY(p.first != NO_WORD && p.second != NO_WORD ? add_pair(j, p) : CLML_OK);
    }
    return CLML_OK;
}

/* From left to right. Pair p becomes the number gap + 1 + p, and a gap. */
static void join_tokens(const joining *j, uint32_t *counts)
{
    const clml_corpus_info *info = &j->in->corpus->info;
    for (size_t d = 0; d < info->document_count; d++) {
        for (uint64_t i = info->offsets[d] + 1; i < info->offsets[d + 1]; i++) {
            const uint32_t p = find_pair(j, j->words[i - 1], j->words[i]);
            if (p != NO_WORD) {
                j->words[i - 1] = j->gap + 1 + p;
                j->words[i] = j->gap;
                counts[p]++;
            }
        }
    }
}

static clml_status add_phrase_term(joining *j, pair p, uint32_t tokens, uint32_t *number)
{
    const char *a = strings_get(&j->terms->texts, p.first);
    const char *b = strings_get(&j->terms->texts, p.second);
    g_autofree char *spelling = g_strdup_printf("%.*s_%.*s", (int)span_length(term_spelling(a)), a,
                                                (int)span_length(term_spelling(b)), b);
    g_autofree char *key = g_strconcat(term_key(a).start, "_", term_key(b).start, NULL);
    g_autofree char *term = g_strconcat(spelling, strcmp(spelling, key) ? " " : NULL, key, NULL);
    uint32_t *singles = j->terms->tokens.items;
    singles[p.first] -= tokens;
    singles[p.second] -= tokens;
    if (word_table_find(&j->terms->own_stop_words, span_of(spelling)) != NO_WORD ||
        word_table_find(&j->terms->own_stop_words, span_of(key)) != NO_WORD) {
        j->in->corpus->removed.stop_words += tokens;
        *number = NO_WORD;
        return CLML_OK;
    }
    return terms_add(j->terms, span_of(term), tokens, number, j->in->error);
}

static clml_status join(joining *j)
{
    reader *in = j->in;
    TRY(in->options.model ? CLML_OK : choose_phrases(j));
    TRY(look_up_phrases(j));
    g_auto(arena) memory = {0};
    uint32_t *counts = arena_alloc(&memory, j->pairs.count, sizeof *counts);
    TRY(arena_check(&memory, PURPOSE, in->error));
    join_tokens(j, counts);
    TRY(ranks_sum(&in->ranks, counts, j->pairs.count, CLML_UINT32, in->error));
    j->terms->of_token.count = 0;
    uint32_t *of_token =
        array_extend(&j->terms->of_token, j->gap + 1 + j->pairs.count, sizeof *of_token);
    TRY(of_token ? CLML_OK : FAIL_MEMORY(in->error, PURPOSE));
    for (uint32_t t = 0; t <= j->gap; t++) {
        of_token[t] = t < j->gap ? t : NO_WORD;
    }
    for (size_t p = 0; p < j->pairs.count; p++) {
        TRY(add_phrase_term(j, ((const pair *)j->pairs.items)[p], counts[p],
                            &of_token[j->gap + 1 + p]));
    }
    return CLML_OK;
}

clml_status phrases_join(reader *in, term_list *terms)
{
    const clml_corpus_info *info = &in->corpus->info;
    joining j = {in, terms, (uint32_t)terms->tokens.count, .words = (uint32_t *)info->words};
    const uint32_t *of_token = terms->of_token.items;
    for (uint64_t i = 0; i < info->offsets[info->document_count]; i++) {
        j.words[i] = MIN(of_token[j.words[i]], j.gap);
    }
    for (size_t t = 0; t < j.gap; t++) {
        j.total += ((const uint32_t *)terms->tokens.items)[t];
    }
    const clml_status status = join(&j);
    forget_pairs(&j);
    return status;
}
