#include "lda/io/terms.h"

#include "core/parallel.h"
#include "core/ranks.h"
#include "lda/io/stemmer.h"
#include "lda/io/word_uses.h"

static const char PURPOSE[] = "the words";

enum {
    TASK_FORMS = 1 << 12
};

/* A token's number is its form's, plus the number of forms for each language before its own. */
typedef struct finding {
    reader *in;
    stop_lists lists;
    word_table *own_stop_words;
    size_t form_count;
    size_t tasks_per_language;
    word_use *uses;
    uint64_t **failed_filters;   /* The count in corpus->removed that it adds to, or NULL. */
    string_list *task_terms;     /* One for each used form that is a word and fails no filter. */
    string_list *task_spellings; /* With keep_removed_words, one for each used form. */
} finding;

/* One thread's means to analyse the forms of one language, and the last form's results. */
typedef struct analyser {
    size_t language;
    tokenizer lower;
    tokenizer folder;
    stemmer *stems;
    text_span spelling;
    text_span folded;
    text_span key;
} analyser;

static void analyser_close(analyser *a)
{
    tokenizer_close(&a->lower);
    tokenizer_close(&a->folder);
    g_clear_pointer(&a->stems, stemmer_close);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(analyser, analyser_close)

static clml_status analyser_open(analyser *a, const preprocessing *how, size_t place,
                                 clml_error *error)
{
    a->language = how->languages.items[place];
    TRY(tokenizer_open(&a->lower, true, true, error));
    TRY(tokenizer_open(&a->folder, true, false, error));
    const char *code = language_code(a->language);
    TRY(how->stem ? stemmer_open(code, &a->stems, error) : CLML_OK);
    return how->stem && !a->stems && place == 0
               ? FAIL(error, CLML_ERROR_UNSUPPORTED,
                      "libstemmer has no stemmer for the language %s", code)
               : CLML_OK;
}

/* Cuts off an elided article or pronoun, or the endings of a Turkish name. */
static clml_status cut_at_apostrophe(const finding *f, analyser *a, text_span *form,
                                     clml_error *error)
{
    const text_span start = word_before_apostrophe(*form);
    if (span_length(start) == 0 || f->in->settings.on_whitespace) {
        return CLML_OK;
    }
    if (a->language == LANGUAGE_TURKISH) {
        form->end = start.end - 1;
    } else if (ELIDING_LANGUAGES >> a->language & 1) {
        text_span folded = start;
        TRY(tokenizer_fold(&a->folder, &folded, error));
        form->start = stop_lists_find(&f->lists, folded) ? start.end : form->start;
    }
    return CLML_OK;
}

static clml_status analyse(const finding *f, analyser *a, text_span form, clml_error *error)
{
    const bool keep_case = f->in->settings.keep_case;
    form = span_trim(form); /* A combining mark without a letter may stand on a space. */
    TRY(cut_at_apostrophe(f, a, &form, error));
    a->folded = form;
    TRY(tokenizer_lower(&a->lower, a->language == LANGUAGE_TURKISH, &a->folded, error));
    a->spelling = keep_case ? form : a->folded;
    TRY(tokenizer_fold(&a->folder, &a->folded, error));
    a->key = keep_case ? form : a->folded;
    return a->stems ? stemmer_run(a->stems, &a->key, error) : CLML_OK;
}

static clml_status gather_own_stop_words(finding *f, size_t place)
{
    const preprocessing *how = &f->in->settings;
    clml_error *error = f->in->error;
    g_auto(analyser) a = {0};
    g_auto(tokenizer) split = {0};
    g_auto(string_list) forms = {0};
    TRY(analyser_open(&a, how, place, error));
    TRY(tokenizer_open(&split, true, true, error));
    for (size_t i = 0; i < strings_count(&how->stop_words); i++) {
        TRY(tokenizer_run(&split, span_of(strings_get(&how->stop_words, i)), tokenizer_collect,
                          &forms, error));
    }
    for (size_t i = 0; i < strings_count(&forms); i++) {
        TRY(analyse(f, &a, span_of(strings_get(&forms, i)), error));
        TRY(word_table_add(f->own_stop_words, a.folded, 0, error));
        TRY(word_table_add(f->own_stop_words, a.key, 0, error));
    }
    return CLML_OK;
}

static bool is_own_stop_word(const finding *f, const analyser *a)
{
    return word_table_find(f->own_stop_words, a->folded) != NO_WORD ||
           word_table_find(f->own_stop_words, a->key) != NO_WORD;
}

static uint64_t *find_failed_filter(const finding *f, const analyser *a)
{
    const preprocessing *how = &f->in->settings;
    clml_corpus_removed *removed = &f->in->corpus->removed;
    const word_traits traits = word_describe(a->spelling);
    const uint32_t lists = (uint32_t)how->language_stop_words << a->language |
                           (uint32_t)how->english_stop_words << LANGUAGE_ENGLISH;
    if (how->drop_numbers && traits.has_digit && !traits.has_letter) {
        return &removed->numbers;
    }
    if (stop_lists_set(&f->lists, stop_lists_find(&f->lists, a->folded)) & lists ||
        is_own_stop_word(f, a)) {
        return &removed->stop_words;
    }
    return traits.characters < how->min_length && !traits.is_cjk ? &removed->too_short : NULL;
}

typedef struct form_range {
    size_t place; /* Of the language. */
    size_t first;
    size_t end;
} form_range;

static form_range forms_of_task(const finding *f, size_t task)
{
    const size_t first = task % f->tasks_per_language * TASK_FORMS;
    return (form_range){task / f->tasks_per_language, first,
                        size_min(first + TASK_FORMS, f->form_count)};
}

static clml_status analyse_forms(size_t task, size_t thread, void *user, clml_error *error)
{
    (void)thread;
    const finding *f = user;
    const form_range forms = forms_of_task(f, task);
    g_auto(analyser) a = {0};
    TRY(analyser_open(&a, &f->in->settings, forms.place, error));
    g_autoptr(GString) term = g_string_new(NULL);
    for (size_t w = forms.first; w < forms.end; w++) {
        const size_t number = forms.place * f->form_count + w;
        const char *form = strings_get(&f->in->corpus->vocabulary, w);
        if (strcmp(form, TOKENIZER_PAUSE) == 0) {
            f->uses[number].tokens = 0;
        }
        if (f->uses[number].tokens == 0) {
            continue;
        }
        TRY(analyse(f, &a, span_of(form), error));
        f->failed_filters[number] = find_failed_filter(f, &a);
        if (f->in->options.keep_removed_words) {
            TRY(strings_add_span(&f->task_spellings[task],
                                 is_own_stop_word(f, &a) ? span_of("") : a.spelling, error));
        }
        if (!f->failed_filters[number]) {
            g_string_truncate(term, 0);
            g_string_append_len(term, a.spelling.start, (gssize)span_length(a.spelling));
            if (!span_equal(a.key, a.spelling)) {
                g_string_append_c(term, ' ');
                g_string_append_len(term, a.key.start, (gssize)span_length(a.key));
            }
            TRY(strings_add(&f->task_terms[task], term->str, term->len, error));
        }
    }
    return CLML_OK;
}

clml_status terms_add(term_list *terms, text_span term, uint32_t tokens, uint32_t *number,
                      clml_error *error)
{
    *number = word_table_find(&terms->numbers, term);
    if (*number == NO_WORD) {
        *number = (uint32_t)terms->tokens.count;
        TRY(array_append(&terms->tokens, 1, sizeof tokens) ? CLML_OK : FAIL_MEMORY(error, PURPOSE));
        TRY(strings_add_span(&terms->texts, term, error));
        TRY(word_table_add(&terms->numbers, term, *number, error));
    }
    ((uint32_t *)terms->tokens.items)[*number] += tokens;
    return CLML_OK;
}

static clml_status collect_terms(const finding *f, size_t task, term_list *terms)
{
    const form_range forms = forms_of_task(f, task);
    uint32_t *of_token = terms->of_token.items;
    for (size_t w = forms.first, next = 0, used = 0; w < forms.end; w++) {
        const size_t number = forms.place * f->form_count + w;
        const uint32_t tokens = f->uses[number].tokens;
        of_token[number] = NO_WORD;
        if (f->in->options.keep_removed_words) {
            const char *spelling = tokens > 0 ? strings_get(&f->task_spellings[task], used++) : "";
            TRY(strings_add_text(&terms->spellings, spelling, f->in->error));
        }
        if (f->failed_filters[number]) {
            *f->failed_filters[number] += tokens;
        } else if (tokens > 0) {
            TRY(terms_add(terms, span_of(strings_get(&f->task_terms[task], next++)), tokens,
                          &of_token[number], f->in->error));
        }
    }
    return CLML_OK;
}

static clml_status find_terms(finding *f, term_list *terms)
{
    reader *in = f->in;
    const language_list *languages = &in->settings.languages;
    const uint32_t given = languages->set;
    TRY(stop_lists_load(&f->lists,
                        given ? given | (given & ELIDING_LANGUAGES ? ELIDING_LANGUAGES : 0)
                              : ALL_LANGUAGES,
                        in->error));
    TRY(languages_choose(in, &f->lists));
    for (size_t place = 0; place < languages->count; place++) {
        TRY(gather_own_stop_words(f, place));
    }
    const size_t count = languages->count * f->form_count;
    const size_t tasks = languages->count * f->tasks_per_language;
    g_auto(arena) memory = {0};
    f->uses = arena_alloc(&memory, count, sizeof *f->uses);
    f->failed_filters = arena_alloc(&memory, count, sizeof *f->failed_filters);
    f->task_terms = arena_alloc(&memory, tasks, sizeof *f->task_terms);
    f->task_spellings = arena_alloc(&memory, tasks, sizeof *f->task_spellings);
    TRY(arena_check(&memory, PURPOSE, in->error));
    TRY(array_extend(&terms->of_token, count, sizeof(uint32_t)) ? CLML_OK
                                                                : FAIL_MEMORY(in->error, PURPOSE));
    TRY(corpus_count_uses(in->corpus, NULL, count, f->uses, in->error));
    TRY(ranks_sum(&in->ranks, f->uses, count * (sizeof *f->uses / sizeof(uint32_t)), CLML_UINT32,
                  in->error));
    clml_status status = parallel_try(tasks, in->options.threads, analyse_forms, f, in->error);
    for (size_t task = 0; task < tasks; task++) {
        status = status == CLML_OK ? collect_terms(f, task, terms) : status;
        strings_free(&f->task_terms[task]);
        strings_free(&f->task_spellings[task]);
    }
    return status;
}

clml_status terms_find(reader *in, term_list *terms)
{
    finding f = {.in = in,
                 .own_stop_words = &terms->own_stop_words,
                 .form_count = strings_count(&in->corpus->vocabulary)};
    f.tasks_per_language = size_div_up(f.form_count, TASK_FORMS);
    const clml_status status = find_terms(&f, terms);
    stop_lists_free(&f.lists);
    return status;
}

void terms_free(term_list *terms)
{
    strings_free(&terms->texts);
    strings_free(&terms->spellings);
    word_table_free(&terms->numbers);
    array_free(&terms->tokens);
    array_free(&terms->of_token);
    word_table_free(&terms->own_stop_words);
}
