/* Filters the vocabulary: tests each word once, then drops and renumbers the tokens. */
#include <stdlib.h>

#include "core/arena.h"
#include "core/parallel.h"
#include "core/ranks.h"
#include "core/sort.h"
#include "lda/io/reader.h"
#include "lda/io/word_uses.h"

enum {
    /* Text of this many documents drops, by default, the words that only one of them has. */
    LARGE_CORPUS_DOCUMENTS = 100,
    LARGE_CORPUS_MIN_DOCUMENTS = 2,
    TASK_WORDS = 1 << 12,
};

static const char PURPOSE[] = "the filters";

typedef struct word_filter {
    reader *in;
    size_t word_count;
    arena memory;
    word_use *uses;
    uint32_t *numbers; /* After filtering; NO_WORD if the word is removed. */
    /* The count in corpus->removed of the first filter that a word's text fails, or NULL. */
    uint64_t **failed_filters;
    uint32_t *order;       /* The new order of a text's words; NULL keeps the file's. */
    word_table stop_words; /* The user's. */
    stop_lists lists;
    uint32_t languages; /* Whose lists apply. */
} word_filter;

/* Stop words match in any case. */
typedef struct stop_test {
    const word_filter *filter;
    tokenizer case_folder;
    bool is_stopped;
} stop_test;

static clml_status add_stop_word(void *user, text_span word, clml_error *error)
{
    return word_table_add(&((word_filter *)user)->stop_words, word, 0, error);
}

static clml_status check_stop_word(void *user, text_span word, clml_error *error)
{
    (void)error;
    stop_test *test = user;
    const word_filter *s = test->filter;
    test->is_stopped &= word_table_find(&s->stop_words, word) != NO_WORD ||
                        stop_lists_set(&s->lists, stop_lists_find(&s->lists, word)) & s->languages;
    return CLML_OK;
}

static clml_status gather_stop_words(word_filter *s)
{
    const preprocessing *how = &s->in->settings;
    clml_error *error = s->in->error;
    g_auto(tokenizer) case_folder = {0};
    TRY(tokenizer_open(&case_folder, true, false, error));
    s->languages = (how->language_stop_words ? how->languages.set : 0) |
                   (uint32_t)how->english_stop_words << LANGUAGE_ENGLISH;
    TRY(stop_lists_load(&s->lists, s->languages, error));
    for (size_t i = 0; i < strings_count(&how->stop_words); i++) {
        TRY(tokenizer_run(&case_folder, span_of(strings_get(&how->stop_words, i)), add_stop_word, s,
                          error));
    }
    return CLML_OK;
}

/* The filters that look at the word alone. */
static clml_status test_text(const word_filter *s, size_t w, stop_test *test, clml_error *error)
{
    const preprocessing *how = &s->in->settings;
    clml_corpus_removed *removed = &s->in->corpus->removed;
    const text_span word = span_of(strings_get(&s->in->corpus->vocabulary, w));
    const word_traits traits = word_describe(word);
    test->is_stopped = s->stop_words.count > 0 || s->languages;
    if (test->is_stopped) {
        TRY(tokenizer_run(&test->case_folder, word, check_stop_word, test, error));
    }
    if (how->drop_numbers && traits.has_digit && !traits.has_letter) {
        s->failed_filters[w] = &removed->numbers;
    } else if (test->is_stopped) {
        s->failed_filters[w] = &removed->stop_words;
    } else if (traits.characters < how->min_length && !traits.is_cjk) {
        s->failed_filters[w] = &removed->too_short;
    }
    return CLML_OK;
}

static clml_status test_texts(size_t task, size_t thread, void *user, clml_error *error)
{
    (void)thread;
    const word_filter *s = user;
    stop_test test = {.filter = s};
    clml_status status = tokenizer_open(&test.case_folder, true, false, error);
    const size_t end = size_min((task + 1) * TASK_WORDS, s->word_count);
    for (size_t w = task * TASK_WORDS; status == CLML_OK && w < end; w++) {
        status = test_text(s, w, &test, error);
    }
    tokenizer_close(&test.case_folder);
    return status;
}

static void remove_word(const word_filter *s, size_t w, uint64_t *removed_tokens)
{
    s->numbers[w] = NO_WORD;
    *removed_tokens += s->uses[w].tokens;
}

static size_t word_at(const word_filter *s, size_t place)
{
    return s->order ? s->order[place] : place;
}

/* Of equally frequent words, those that come earlier in the new vocabulary stay. */
static clml_status apply_cap(word_filter *s, size_t cap)
{
    g_auto(arena) memory = {0};
    sort_item *ranking = arena_alloc(&memory, s->word_count, sizeof *ranking);
    TRY(arena_check(&memory, PURPOSE, s->in->error));
    size_t count = 0;
    for (size_t place = 0; place < s->word_count; place++) {
        const size_t w = word_at(s, place);
        if (s->numbers[w] != NO_WORD) {
            ranking[count++] = (sort_item){UINT32_MAX - s->uses[w].tokens, w};
        }
    }
    TRY(sort_by_key(ranking, count) ? CLML_OK : FAIL_MEMORY(s->in->error, PURPOSE));
    for (size_t i = cap; i < count; i++) {
        remove_word(s, ranking[i].value, &s->in->corpus->removed.over_cap);
    }
    return CLML_OK;
}

static clml_status choose_words(word_filter *s, string_list *kept)
{
    const clml_corpus_options *options = &s->in->options;
    clml_corpus *corpus = s->in->corpus;
    const size_t documents = s->in->all_documents;
    uint32_t min_documents = options->min_documents;
    if (!min_documents && format_is_text(options->format) && documents >= LARGE_CORPUS_DOCUMENTS) {
        min_documents = LARGE_CORPUS_MIN_DOCUMENTS;
    }
    const double max_share = options->max_document_share > 0 ? options->max_document_share : 1;
    for (size_t w = 0; w < s->word_count; w++) {
        const word_use *use = &s->uses[w];
        /* Such a word was in the notes below a table, or only in phrases. */
        const bool is_unused = use->tokens == 0 && !format_has_word_numbers(options->format);
        if (s->failed_filters[w]) {
            remove_word(s, w, s->failed_filters[w]);
        } else if (use->documents < min_documents || is_unused) {
            remove_word(s, w, &corpus->removed.too_rare);
        } else if (use->documents / (double)size_max(documents, 1) > max_share) {
            remove_word(s, w, &corpus->removed.too_common);
        }
    }
    /* The order in which they were found depends on the threads, and spells out the first
     * documents. */
    if (!format_has_word_numbers(options->format)) {
        TRY(corpus_order_words(&corpus->vocabulary, &s->order, s->in->error));
    }
    TRY(options->max_words ? apply_cap(s, options->max_words) : CLML_OK);
    for (size_t place = 0; place < s->word_count; place++) {
        const size_t w = word_at(s, place);
        if (s->numbers[w] != NO_WORD) {
            const char *word = strings_get(&corpus->vocabulary, w);
            s->numbers[w] = (uint32_t)strings_count(kept);
            TRY(strings_add_text(kept, word, s->in->error));
        }
    }
    s->in->settings.is_renumbered |= strings_count(kept) < s->word_count;
    return CLML_OK;
}

static clml_status map_to_model(word_filter *s, string_list *kept)
{
    const reader *in = s->in;
    const bool is_by_number = !in->has_word_names && !in->settings.is_renumbered;
    if (!in->has_word_names && !is_by_number && !in->settings.has_numbered_words) {
        return FAIL(
            in->error, CLML_ERROR_ARGUMENT,
            "the model numbers its words in its own way, so this corpus needs its vocabulary file");
    }
    TRY(strings_copy(kept, &in->options.model->vocabulary, in->error));
    const size_t known = strings_count(kept);
    g_auto(word_table) trained = {0};
    for (uint32_t w = 0; !is_by_number && w < known; w++) {
        TRY(word_table_add(&trained, span_of(strings_get(kept, w)), w, in->error));
    }
    uint32_t next = 0; /* Following the model's order tells apart a word that is listed twice. */
    for (size_t w = 0; w < s->word_count; w++) {
        const char *word = strings_get(&in->corpus->vocabulary, w);
        const bool is_next =
            next < known && (is_by_number || strcmp(word, strings_get(kept, next)) == 0);
        const uint32_t number = is_next ? next++ : word_table_find(&trained, span_of(word));
        if (number != NO_WORD) {
            s->numbers[w] = number;
        } else {
            uint64_t *failed = s->failed_filters[w];
            remove_word(s, w, failed ? failed : &in->corpus->removed.unseen);
        }
    }
    return CLML_OK;
}

static clml_status count_words(word_filter *s, const uint32_t *words)
{
    reader *in = s->in;
    s->uses = arena_alloc(&s->memory, s->word_count, sizeof *s->uses);
    s->numbers = arena_alloc(&s->memory, s->word_count, sizeof *s->numbers);
    s->failed_filters = arena_alloc(&s->memory, s->word_count, sizeof *s->failed_filters);
    TRY(arena_check(&s->memory, PURPOSE, in->error));
    TRY(corpus_count_uses(in->corpus, words, s->word_count, s->uses, in->error));
    return ranks_sum(&in->ranks, s->uses, s->word_count * (sizeof *s->uses / sizeof(uint32_t)),
                     CLML_UINT32, in->error);
}

static clml_status filter_words(word_filter *s, string_list *kept)
{
    reader *in = s->in;
    TRY(gather_stop_words(s));
    TRY(count_words(s, NULL));
    TRY(parallel_try(in->has_word_names ? size_div_up(s->word_count, TASK_WORDS) : 0,
                     in->options.threads, test_texts, s, in->error));
    TRY(in->options.model ? map_to_model(s, kept) : choose_words(s, kept));
    return corpus_renumber(in->corpus, s->numbers, in->error);
}

static void finish(word_filter *s, const string_list *kept)
{
    strings_free(&s->in->corpus->vocabulary);
    s->in->corpus->vocabulary = *kept;
    word_table_free(&s->stop_words);
    stop_lists_free(&s->lists);
    arena_free(&s->memory);
    free(s->order);
}

clml_status filter_choose(reader *in, const uint32_t *words, uint32_t *kept)
{
    word_filter s = {.in = in, .word_count = strings_count(&in->corpus->vocabulary)};
    string_list names = {0};
    clml_status status = count_words(&s, words);
    status = status == CLML_OK ? choose_words(&s, &names) : status;
    if (status == CLML_OK) {
        memcpy(kept, s.numbers, s.word_count * sizeof *kept);
    }
    finish(&s, &names);
    return status;
}

clml_status filter_apply(reader *in)
{
    const clml_corpus_options *options = &in->options;
    const preprocessing *how = &in->settings;
    const bool needs_word_names = how->drop_numbers || how->english_stop_words ||
                                  how->language_stop_words || how->min_length > 1 ||
                                  strings_count(&how->stop_words);
    if (needs_word_names && !in->has_word_names && !options->model) {
        return FAIL(in->error, CLML_ERROR_ARGUMENT,
                    "filtering by stop words, length or digits needs the vocabulary file");
    }
    if (!needs_word_names && format_has_word_numbers(options->format) && !options->model &&
        !options->min_documents && options->max_document_share == 0 && !options->max_words) {
        return CLML_OK;
    }
    word_filter s = {.in = in, .word_count = strings_count(&in->corpus->vocabulary)};
    string_list kept = {0};
    const clml_status status = filter_words(&s, &kept);
    finish(&s, &kept);
    return status;
}
