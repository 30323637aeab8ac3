/* Finds the languages of a corpus, and of each document, by their stop words. Both choices are
 * greedy: first the list that has most of the stop words, then any that has enough of those that
 * are left. Different words count for more than repeated ones, so an English text about a war is
 * not German. Nothing here depends on the order of a document's words. */
#include "core/parallel.h"
#include "core/ranks.h"
#include "lda/io/reader.h"
#include "lda/row_range.h"

static const char PURPOSE[] = "finding the languages";

enum {
    TASK_FORMS = 1 << 12,
    /* A corpus's languages come from a sample that has about this much of both. */
    SAMPLE_TOKENS = 1 << 19,
    SAMPLE_DOCUMENTS = 2000,
    /* What a document must have of a list: different words, and a share of its tokens. */
    FIRST_LIST_WORDS = 2,
    FURTHER_LIST_WORDS = 3,
    LIST_TOKEN_PERCENT = 8,
    COVERED_WORDS_PER_FURTHER_WORD = 3,
    QUOTED_ENGLISH_WORDS = 5, /* Enough in a document of any length, if the corpus has English. */
    /* The share of a corpus's tokens that such documents must have. */
    FIRST_LANGUAGE_PERCENT = 10,
    FURTHER_LANGUAGE_PERCENT = 1,
};

typedef struct votes {
    uint64_t words[LANGUAGE_COUNT];  /* Stop words of the documents that need the list most. */
    uint64_t tokens[LANGUAGE_COUNT]; /* All tokens of those documents. */
    uint64_t all_tokens;
} votes;

typedef struct choosing {
    reader *in;
    const stop_lists *lists;
    size_t form_count;
    uint32_t *stop_numbers; /* By form. */
    uint64_t first_document;
    uint64_t stride; /* One in so many documents is sampled. */
    votes *task_votes;
} choosing;

/* A document's stop words. */
typedef struct profile {
    uint32_t *tokens; /* By stop word. */
    uint32_t *found;  /* Those that it has. */
    size_t found_count;
    uint64_t length;
} profile;

/* What each list has of the stop words that the chosen lists lack. */
typedef struct coverage {
    uint32_t words[LANGUAGE_COUNT];
    uint64_t tokens[LANGUAGE_COUNT];
    uint32_t covered_words;
} coverage;

static clml_status look_up_forms(size_t task, size_t thread, void *user, clml_error *error)
{
    (void)thread;
    const choosing *c = user;
    g_auto(tokenizer) folder = {0};
    TRY(tokenizer_open(&folder, true, false, error));
    for (size_t f = task * TASK_FORMS; f < size_min((task + 1) * TASK_FORMS, c->form_count); f++) {
        text_span word = span_of(strings_get(&c->in->corpus->vocabulary, f));
        if (span_length(word) > 1) { /* Single letters occur in any text. */
            TRY(tokenizer_fold(&folder, &word, error));
            const uint32_t whole = stop_lists_find(c->lists, word);
            c->stop_numbers[f] =
                whole ? whole : stop_lists_find(c->lists, word_before_apostrophe(word));
        }
    }
    return CLML_OK;
}

static clml_status profile_create(const choosing *c, arena *memory, profile *out, clml_error *error)
{
    *out = (profile){.tokens = arena_alloc(memory, c->lists->sets.count, sizeof *out->tokens),
                     .found = arena_alloc(memory, c->lists->sets.count + 1, sizeof *out->found)};
    return arena_check(memory, PURPOSE, error);
}

static void profile_read(const choosing *c, size_t document, profile *p)
{
    const clml_corpus_info *info = &c->in->corpus->info;
    while (p->found_count > 0) {
        p->tokens[p->found[--p->found_count]] = 0;
    }
    p->length = info->offsets[document + 1] - info->offsets[document];
    for (uint64_t i = info->offsets[document]; i < info->offsets[document + 1]; i++) {
        const uint32_t number = c->stop_numbers[info->words[i]];
        p->found[p->found_count] = number;
        p->found_count += p->tokens[number]++ == 0;
    }
}

static coverage cover(const choosing *c, const profile *p, uint32_t chosen)
{
    coverage left = {0};
    for (size_t i = 0; i < p->found_count; i++) {
        const uint32_t set = stop_lists_set(c->lists, p->found[i]);
        left.covered_words += (set & chosen) != 0;
        for (uint32_t bits = set & (chosen | NO_EVIDENCE) ? 0 : set; bits; bits &= bits - 1) {
            left.words[__builtin_ctz(bits)]++;
            left.tokens[__builtin_ctz(bits)] += p->tokens[p->found[i]];
        }
    }
    return left;
}

static bool needs_list(const profile *p, const coverage *left, size_t language, uint32_t chosen)
{
    const uint32_t words = left->words[language];
    return words >= (chosen ? FURTHER_LIST_WORDS : FIRST_LIST_WORDS) &&
           words * COVERED_WORDS_PER_FURTHER_WORD >= left->covered_words &&
           left->tokens[language] * 100 >= p->length * LIST_TOKEN_PERCENT;
}

static clml_status vote(size_t task, size_t thread, void *user, clml_error *error)
{
    (void)thread;
    const choosing *c = user;
    const clml_corpus_info *info = &c->in->corpus->info;
    const uint32_t chosen = c->in->settings.languages.set;
    g_auto(arena) memory = {0};
    profile p;
    TRY(profile_create(c, &memory, &p, error));
    votes own = {0};
    const row_range documents = rows_of_task(info->offsets, info->document_count, task);
    for (size_t d = documents.first; d < documents.end; d++) {
        /* Not at even steps, as the languages may take turns. */
        if (((c->first_document + d) * 0x9E3779B97F4A7C15U >> 32) > UINT32_MAX / c->stride) {
            continue;
        }
        profile_read(c, d, &p);
        const coverage left = cover(c, &p, chosen);
        uint32_t most = 0;
        for (size_t l = 0; l < LANGUAGE_COUNT; l++) {
            most = MAX(most, left.words[l]);
        }
        for (size_t l = 0; l < LANGUAGE_COUNT; l++) {
            if (left.words[l] == most && needs_list(&p, &left, l, chosen)) {
                own.words[l] += most;
                own.tokens[l] += p.length;
            }
        }
        own.all_tokens += p.length;
    }
    c->task_votes[task] = own;
    return CLML_OK;
}

/* Gives the language that the corpus needs next, or LANGUAGE_COUNT. */
static clml_status elect(choosing *c, size_t tasks, size_t *best)
{
    const reader *in = c->in;
    TRY(parallel_try(tasks, in->options.threads, vote, c, in->error));
    votes sum = {0};
    for (size_t task = 0; task < tasks; task++) {
        for (size_t l = 0; l < LANGUAGE_COUNT; l++) {
            sum.words[l] += c->task_votes[task].words[l];
            sum.tokens[l] += c->task_votes[task].tokens[l];
        }
        sum.all_tokens += c->task_votes[task].all_tokens;
    }
    TRY(ranks_sum(&in->ranks, &sum, sizeof sum / sizeof(uint64_t), CLML_UINT64, in->error));
    const uint64_t percent =
        in->settings.languages.count ? FURTHER_LANGUAGE_PERCENT : FIRST_LANGUAGE_PERCENT;
    *best = LANGUAGE_COUNT;
    for (uint64_t l = 0, most = 0; l < LANGUAGE_COUNT; l++) {
        if (sum.words[l] > most && sum.tokens[l] * 100 >= sum.all_tokens * percent) {
            most = sum.words[l];
            *best = l;
        }
    }
    return CLML_OK;
}

static clml_status choose_for_corpus(choosing *c, size_t tasks)
{
    reader *in = c->in;
    const clml_corpus_info *info = &in->corpus->info;
    uint64_t tokens = info->offsets[info->document_count];
    uint64_t documents;
    TRY(ranks_sum(&in->ranks, &tokens, 1, CLML_UINT64, in->error));
    TRY(ranks_scan(&in->ranks, info->document_count, &c->first_document, &documents, in->error));
    c->stride = MAX(MIN(tokens / SAMPLE_TOKENS, documents / SAMPLE_DOCUMENTS), 1);
    size_t best;
    TRY(elect(c, tasks, &best));
    in->corpus->info.is_language_assumed = best == LANGUAGE_COUNT;
    best = best == LANGUAGE_COUNT ? LANGUAGE_ENGLISH : best;
    while (best < LANGUAGE_COUNT) {
        languages_add(&in->settings.languages, best);
        TRY(elect(c, tasks, &best));
    }
    return CLML_OK;
}

/* The corpus's languages that a document needs. It has at least one. */
static language_list choose_for_document(const choosing *c, const profile *p)
{
    const language_list *all = &c->in->settings.languages;
    language_list own = {0};
    for (;;) {
        const coverage left = cover(c, p, own.set);
        size_t best = all->items[0];
        for (size_t i = 1; i < all->count; i++) {
            best = left.words[all->items[i]] > left.words[best] ? all->items[i] : best;
        }
        const bool quotes_english =
            best == LANGUAGE_ENGLISH && left.words[best] >= QUOTED_ENGLISH_WORDS;
        if (own.count > 0 && !quotes_english && !needs_list(p, &left, best, own.set)) {
            return own;
        }
        languages_add(&own, best);
    }
}

/* A token has its document's main language, unless only another of its languages lists it. */
static clml_status tag_tokens(size_t task, size_t thread, void *user, clml_error *error)
{
    (void)thread;
    const choosing *c = user;
    const clml_corpus_info *info = &c->in->corpus->info;
    const language_list *all = &c->in->settings.languages;
    uint32_t starts[LANGUAGE_COUNT] = {0};
    for (size_t i = 0; i < all->count; i++) {
        starts[all->items[i]] = (uint32_t)(i * c->form_count);
    }
    g_auto(arena) memory = {0};
    profile p;
    TRY(profile_create(c, &memory, &p, error));
    uint32_t *words = (uint32_t *)info->words;
    const row_range documents = rows_of_task(info->offsets, info->document_count, task);
    for (size_t d = documents.first; d < documents.end; d++) {
        profile_read(c, d, &p);
        const language_list own = choose_for_document(c, &p);
        for (uint64_t i = info->offsets[d]; i < info->offsets[d + 1]; i++) {
            const uint32_t set = stop_lists_set(c->lists, c->stop_numbers[words[i]]) & own.set;
            const bool is_main = !set || set >> own.items[0] & 1;
            words[i] += starts[is_main ? own.items[0] : __builtin_ctz(set)];
        }
    }
    return CLML_OK;
}

clml_status languages_choose(reader *in, const stop_lists *lists)
{
    const language_list *languages = &in->settings.languages;
    if (languages->count == 1) {
        return CLML_OK;
    }
    const clml_corpus_info *info = &in->corpus->info;
    const size_t tasks = rows_task_count(info->offsets, info->document_count);
    g_auto(arena) memory = {0};
    choosing c = {.in = in, .lists = lists, .form_count = strings_count(&in->corpus->vocabulary)};
    c.stop_numbers = arena_alloc(&memory, c.form_count, sizeof *c.stop_numbers);
    c.task_votes = arena_alloc(&memory, tasks, sizeof *c.task_votes);
    TRY(arena_check(&memory, PURPOSE, in->error));
    TRY(parallel_try(size_div_up(c.form_count, TASK_FORMS), in->options.threads, look_up_forms, &c,
                     in->error));
    TRY(languages->count == 0 ? choose_for_corpus(&c, tasks) : CLML_OK);
    return parallel_try(languages->count > 1 ? tasks : 0, in->options.threads, tag_tokens, &c,
                        in->error);
}
