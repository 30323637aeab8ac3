/* Filters the vocabulary: tests each word once, then drops and renumbers the tokens. */
#include <stdlib.h>

#include "core/error.h"
#include "core/ranks.h"
#include "lda/io/reader.h"

extern const char corpus_english_stop_words[];

enum {
    /* Text of this many documents drops, by default, the words that only one of them has. */
    LARGE_CORPUS_DOCUMENTS = 100,
    LARGE_CORPUS_MIN_DOCUMENTS = 2,
};

typedef struct word_use {
    uint32_t tokens;
    uint32_t documents;
    uint32_t last_document; /* Plus 1. */
    uint32_t number;        /* After filtering; NO_WORD if it is removed. */
} word_use;

typedef struct word_filter {
    reader *in;
    size_t word_count;
    word_use *uses;
    uint32_t *order;       /* The new order of a text's words; NULL keeps the file's. */
    tokenizer case_folder; /* Stop words match in any case. */
    word_table stop_words;
    bool is_stopped;
} word_filter;

static clml_status add_stop_word(void *user, text_span word, clml_error *error)
{
    return word_table_add(&((word_filter *)user)->stop_words, word, 0, error);
}

static clml_status check_stop_word(void *user, text_span word, clml_error *error)
{
    (void)error;
    word_filter *s = user;
    s->is_stopped &= word_table_find(&s->stop_words, word) != NO_WORD;
    return CLML_OK;
}

static clml_status gather_stop_words(word_filter *s)
{
    const preprocessing *how = &s->in->settings;
    clml_error *error = s->in->error;
    TRY(tokenizer_open(&s->case_folder, true, false, error));
    if (how->english_stop_words) {
        TRY(tokenizer_run(&s->case_folder, span_of(corpus_english_stop_words), add_stop_word, s,
                          error));
    }
    for (size_t i = 0; i < strings_count(&how->stop_words); i++) {
        TRY(tokenizer_run(&s->case_folder, span_of(strings_get(&how->stop_words, i)), add_stop_word,
                          s, error));
    }
    return CLML_OK;
}

static clml_status count_uses(word_filter *s)
{
    const clml_corpus_info *info = &s->in->corpus->info;
    for (uint32_t d = 0; d < info->document_count; d++) {
        for (uint64_t i = info->offsets[d]; i < info->offsets[d + 1]; i++) {
            word_use *use = &s->uses[info->words[i]];
            use->tokens++;
            use->documents += use->last_document != d + 1;
            use->last_document = d + 1;
        }
    }
    /* The sum also covers `number`, which is still 0, and `last_document`, now unused. */
    return ranks_sum(&s->in->ranks, s->uses, s->word_count * (sizeof *s->uses / sizeof(uint32_t)),
                     CLML_UINT32, s->in->error);
}

static void remove_word(word_use *use, uint64_t *removed_tokens)
{
    use->number = NO_WORD;
    *removed_tokens += use->tokens;
}

/* The filters that look at the word alone. */
static clml_status filter_by_text(word_filter *s, size_t w)
{
    const preprocessing *how = &s->in->settings;
    clml_corpus_removed *removed = &s->in->corpus->removed;
    const text_span word = span_of(strings_get(&s->in->corpus->vocabulary, w));
    const word_traits traits = word_describe(word);
    s->is_stopped = s->stop_words.entries != NULL;
    if (s->is_stopped) {
        TRY(tokenizer_run(&s->case_folder, word, check_stop_word, s, s->in->error));
    }
    if (how->drop_numbers && traits.has_digit && !traits.has_letter) {
        remove_word(&s->uses[w], &removed->numbers);
    } else if (s->is_stopped) {
        remove_word(&s->uses[w], &removed->stop_words);
    } else if (traits.characters < how->min_length && !traits.is_cjk) {
        remove_word(&s->uses[w], &removed->too_short);
    }
    return CLML_OK;
}

static int compare_keys(const void *a, const void *b)
{
    const uint64_t left = *(const uint64_t *)a;
    const uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static size_t word_at(const word_filter *s, size_t place)
{
    return s->order ? s->order[place] : place;
}

/* Of equally frequent words, those that come earlier in the new vocabulary stay. */
static clml_status apply_cap(word_filter *s, size_t cap)
{
    g_auto(arena) memory = {0};
    uint64_t *keys = arena_alloc(&memory, s->word_count, sizeof *keys);
    TRY(arena_check(&memory, "ranking the words", s->in->error));
    size_t count = 0;
    for (size_t place = 0; place < s->word_count; place++) {
        const word_use *use = &s->uses[word_at(s, place)];
        if (use->number != NO_WORD) {
            keys[count++] = (uint64_t)(UINT32_MAX - use->tokens) << 32 | place;
        }
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = cap; i < count; i++) {
        remove_word(&s->uses[word_at(s, (uint32_t)keys[i])], &s->in->corpus->removed.over_cap);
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
        word_use *use = &s->uses[w];
        TRY(s->in->has_word_names ? filter_by_text(s, w) : CLML_OK);
        if (use->number != NO_WORD && use->documents < min_documents) {
            remove_word(use, &corpus->removed.too_rare);
        } else if (use->number != NO_WORD &&
                   use->documents / (double)size_max(documents, 1) > max_share) {
            remove_word(use, &corpus->removed.too_common);
        }
    }
    /* In the order of their first appearance, the words would spell out the first documents. */
    if (!format_has_word_numbers(options->format)) {
        TRY(corpus_order_words(&corpus->vocabulary, &s->order, s->in->error));
    }
    TRY(options->max_words ? apply_cap(s, options->max_words) : CLML_OK);
    for (size_t place = 0; place < s->word_count; place++) {
        const size_t w = word_at(s, place);
        if (s->uses[w].number != NO_WORD) {
            const char *word = strings_get(&corpus->vocabulary, w);
            s->uses[w].number = (uint32_t)strings_count(kept);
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
            s->uses[w].number = number;
            continue;
        }
        TRY(in->has_word_names ? filter_by_text(s, w) : CLML_OK);
        if (s->uses[w].number != NO_WORD) {
            remove_word(&s->uses[w], &in->corpus->removed.unseen);
        }
    }
    return CLML_OK;
}

static void renumber_tokens(const word_filter *s)
{
    clml_corpus_info *info = &s->in->corpus->info;
    uint64_t *offsets = (uint64_t *)info->offsets;
    uint32_t *words = (uint32_t *)info->words;
    uint64_t from = 0;
    uint64_t to = 0;
    for (size_t d = 1; d <= info->document_count; d++) {
        for (; from < offsets[d]; from++) {
            words[to] = s->uses[words[from]].number;
            to += words[to] != NO_WORD;
        }
        offsets[d] = to;
    }
    const uint32_t *fitted = realloc(words, (to + 1) * sizeof *words);
    info->words = fitted ? fitted : words;
}

static clml_status filter_words(word_filter *s, string_list *kept)
{
    TRY(gather_stop_words(s));
    TRY(count_uses(s));
    TRY(s->in->options.model ? map_to_model(s, kept) : choose_words(s, kept));
    renumber_tokens(s);
    return CLML_OK;
}

clml_status filter_apply(reader *in)
{
    const clml_corpus_options *options = &in->options;
    const preprocessing *how = &in->settings;
    const bool needs_word_names = how->drop_numbers || how->english_stop_words ||
                                  how->min_length > 1 || strings_count(&how->stop_words);
    if (needs_word_names && !in->has_word_names && !options->model) {
        return FAIL(in->error, CLML_ERROR_ARGUMENT,
                    "filtering by stop words, length or digits needs the vocabulary file");
    }
    if (!needs_word_names && format_has_word_numbers(options->format) && !options->model &&
        !options->min_documents && options->max_document_share == 0 && !options->max_words) {
        return CLML_OK;
    }
    word_filter s = {.in = in, .word_count = strings_count(&in->corpus->vocabulary)};
    s.uses = calloc(s.word_count + 1, sizeof *s.uses);
    string_list kept = {0};
    const clml_status status =
        s.uses ? filter_words(&s, &kept) : FAIL_MEMORY(in->error, "the filters");
    strings_free(&in->corpus->vocabulary);
    in->corpus->vocabulary = kept;
    tokenizer_close(&s.case_folder);
    word_table_free(&s.stop_words);
    free(s.uses);
    free(s.order);
    return status;
}
