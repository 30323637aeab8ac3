/* Reading text on several threads gives what the tokenizer gives, a document at a time. */
#include "lda/io/corpus.h"
#include "lda/io/lexicon.h"
#include "lda/io/reading.h"

TestSuite(corpus_threads, .fini = reading_end, .timeout = 120);

enum {
    DOCUMENTS = 1500,
    BLOCK_BYTES = 3000,
};

static const char *pick(const char *const *choices, size_t count)
{
    return choices[g_rand_int_range(test_random(), 0, (int)count)];
}

/* Spellings of no word, of one and of several, of every length, in several scripts. */
static void append_spellings(GString *text, int count, const char *const *spaces, size_t kinds)
{
    static const char *const PARTS[] = {"a",        "Fox",      "ÉTÉ",    "e\xCC\x81",  "ﬁn",
                                        "straße",   "Привет",   "日本語", "の",         "don’t",
                                        "3.5",      "-",        ".",      "@",          "x:y",
                                        "\xC2\xA0", "\xC2\xAD", "the",    "abcdefghij", "😀"};
    for (; count > 0; count--) {
        const int parts = g_rand_int_range(test_random(), 0, 40) ? 3 : 25;
        for (int part = g_rand_int_range(test_random(), 1, parts); part > 0; part--) {
            g_string_append(text, pick(PARTS, G_N_ELEMENTS(PARTS)));
        }
        g_string_append(text, count > 1 ? pick(spaces, kinds) : "");
    }
}

static clml_status append_word(void *user, text_span word, clml_error *error)
{
    (void)error;
    g_string_append_c(g_string_append_len(user, word.start, (gssize)span_length(word)), '\n');
    return CLML_OK;
}

static void assert_lexicon_agrees(bool on_whitespace, bool keep_case)
{
    static const char *const SPACES[] = {" ",  " ",  "\t",   "\r\n", "\f",
                                         "\v", "\b", "\x0E", "!",    "   "};
    g_auto(tokenizer) split = {0};
    ASSERT_OK(tokenizer_open(&split, on_whitespace, keep_case, &test_error));
    lexicon *known = lexicon_create();
    g_auto(array) tokens = {0};
    g_autoptr(GString) expected = g_string_new("");
    for (int round = 0; round < 400; round++) {
        g_autoptr(GString) text = g_string_new(round % 3 ? "" : " ");
        append_spellings(text, round % 10 ? round % 23 : round, SPACES, G_N_ELEMENTS(SPACES));
        /* Nothing may be read past the text. */
        g_autofree char *exact = duplicate_bytes(text->str, text->len);
        const text_span span = {exact, exact + text->len};
        ASSERT_OK(tokenizer_run(&split, span, append_word, expected, &test_error));
        ASSERT_OK(lexicon_split(known, &split, span, &tokens, &test_error));
    }
    g_auto(string_list) words = {0};
    ASSERT_OK(lexicon_list_words(known, &words, &test_error));
    lexicon_destroy(known);
    g_autoptr(GString) got = g_string_new("");
    for (size_t i = 0; i < tokens.count; i++) {
        append_word(got, span_of(strings_get(&words, ((uint32_t *)tokens.items)[i])), NULL);
    }
    cr_assert(tokens.count > strings_count(&words) && g_string_equal(got, expected));
}

Test(corpus_threads, the_lexicon_gives_the_tokenizers_words)
{
    for (int settings = 0; settings < 4; settings++) {
        assert_lexicon_agrees(settings & 1, settings & 2);
    }
}

/* Spellings of many words each fill the lexicon's lists, and it then remembers no more of them. */
Test(corpus_threads, a_full_lexicon_still_gives_every_word)
{
    enum {
        WORDS_EACH = 30,
        SPELLINGS = 70000,
    };
    g_auto(tokenizer) split = {0};
    ASSERT_OK(tokenizer_open(&split, false, false, &test_error));
    lexicon *known = lexicon_create();
    g_auto(array) tokens = {0};
    size_t faults = 0;
    for (uint32_t i = 0; i < 2 * SPELLINGS; i++) {
        const uint32_t bits = i / 2 << 1;
        char text[2 * WORDS_EACH];
        for (size_t w = 0; w < WORDS_EACH; w++) {
            text[2 * w] = (char)('a' + (bits >> w & 1));
            text[2 * w + 1] = '-';
        }
        tokens.count = 0;
        faults += lexicon_split(known, &split, (text_span){text, text + sizeof text}, &tokens,
                                NULL) != CLML_OK ||
                  tokens.count != WORDS_EACH;
        for (size_t w = 0; w < tokens.count; w++) {
            faults += ((const uint32_t *)tokens.items)[w] != (bits >> w & 1);
        }
    }
    lexicon_destroy(known);
    cr_assert_eq(faults, 0);
}

static bool are_same(const string_list *a, const string_list *b)
{
    return a->text.count == b->text.count && strings_count(a) == strings_count(b) &&
           memcmp(a->text.items, b->text.items, a->text.count) == 0 &&
           memcmp(a->starts.items, b->starts.items, strings_count(a) * sizeof(size_t)) == 0;
}

static void assert_same_documents(const clml_corpus *a, const clml_corpus *b, const char *what)
{
    cr_assert_eq(a->info.document_count, b->info.document_count, "%s", what);
    cr_assert_arr_eq(a->info.offsets, b->info.offsets,
                     (a->info.document_count + 1) * sizeof(uint64_t), "%s", what);
    const size_t bytes = a->info.token_count * sizeof(uint32_t);
    cr_assert_arr_eq(a->info.words, b->info.words, bytes, "%s", what);
    cr_assert_arr_eq(a->as_read.words, b->as_read.words, bytes, "%s", what);
    cr_assert_arr_eq(&a->removed, &b->removed, sizeof a->removed, "%s", what);
    cr_assert(are_same(&a->vocabulary, &b->vocabulary), "%s", what);
    cr_assert(are_same(&a->texts, &b->texts), "%s", what);
}

/* Each document is written as `before`, its number, `between`, its text and `after`. */
typedef struct layout {
    const char *name;
    const char *start;
    const char *before;
    const char *between;
    const char *after;
    const char *end;
} layout;

static const char *write_documents(layout format, char *const *texts)
{
    g_autoptr(GString) file = g_string_new(format.start);
    for (size_t d = 0; texts[d]; d++) {
        if (format.between) {
            g_string_append_printf(file, "%s%04zu%s", format.before, d, format.between);
        }
        g_string_append(g_string_append(file, texts[d]), format.after);
    }
    return reading_file(format.name, g_string_append(file, format.end)->str);
}

Test(corpus_threads, every_format_gives_the_same_corpus_on_any_number_of_threads)
{
    static const layout FORMATS[] = {
        {"lines.txt", "", NULL, NULL, "\r\n", ""},
        {"named.csv", "id,text\n", "", ",\"", "\"\n", ""},
        {"longest.csv", "id,kind,body\n", "", ",news,", "\n", "\nSource: zymurgy\n"},
        {"lines.jsonl", "", "{\"id\": \"", "\", \"text\": \"", "\"}\n", ""},
        {"pretty.json", "[\n", " {\n  \"id\": \"", "\",\n  \"body\": \"", "\"\n },\n", "]\n"},
        {"flat.json", "[", "{\"id\":\"", "\",\"text\":\"", "\"},", "]"},
    };
    g_auto(GStrv) texts = g_new0(char *, DOCUMENTS + 1);
    for (size_t d = 0; d < DOCUMENTS; d++) {
        GString *text = g_string_new("");
        append_spellings(text, d % 100 == 50 ? 900 : 1 + (int)d % 60, (const char *[]){" "}, 1);
        texts[d] = g_string_free(text, false);
        reading_file(test_format("folder/%04zu", d), texts[d]);
    }
    const clml_corpus *expected =
        reading_load(write_documents(FORMATS[0], texts),
                     READ_OPTIONS(.threads = 1, .keep_texts = true, .min_documents = 1));
    text_set_block_bytes(BLOCK_BYTES);
    for (size_t f = 0; f <= G_N_ELEMENTS(FORMATS); f++) {
        const char *path = f < G_N_ELEMENTS(FORMATS) ? write_documents(FORMATS[f], texts)
                                                     : test_temp_path("folder");
        const clml_corpus *got =
            reading_load(path, READ_OPTIONS(.threads = 7, .keep_texts = true, .min_documents = 1));
        assert_same_documents(got, expected, path);
        cr_assert_str_eq(clml_corpus_id(got, 987), f == 0 ? "987" : "0987");
        cr_assert_str_eq(clml_corpus_text(got, DOCUMENTS - 1), texts[DOCUMENTS - 1]);
    }
}

Test(corpus_threads, the_notes_below_a_table_add_no_word)
{
    const clml_corpus *corpus = reading_parse("text,kind\nred fox,a\nblue hen,b\nred hen,a\n\n"
                                              "Source: zymurgy,\n",
                                              READ_OPTIONS(.format = CLML_CORPUS_CSV));
    cr_assert_str_eq(reading_show(corpus), "0:red fox|1:blue hen|2:red hen");
    cr_assert_eq(corpus->info.word_count, 4);
}

/* Enough tokens for the filters' passes to be divided. */
Test(corpus_threads, filtering_and_sorting_keep_each_documents_tokens)
{
    enum {
        LINES = 1200,
        VOCABULARY = 3000,
    };
    g_autoptr(GString) text = g_string_new("");
    g_autoptr(GArray) kept = g_array_new(false, false, sizeof(uint32_t));
    uint64_t stopped = 0;
    for (int d = 0; d < LINES; d++) {
        for (int i = 0; i < d; i++) {
            const uint32_t word = g_rand_int_range(test_random(), 0, VOCABULARY + 300);
            g_string_append_printf(text, word < VOCABULARY ? "longword%04u " : "The ", word);
            g_array_append_vals(kept, &word, word < VOCABULARY);
            stopped += word >= VOCABULARY;
        }
        g_string_append_c(text, '\n');
    }
    const clml_corpus *corpus = reading_parse(text->str, READ_OPTIONS(.threads = 3));
    cr_assert_eq(corpus->removed.stop_words, stopped);
    cr_assert_eq(corpus->info.token_count, kept->len);
    cr_assert_arr_eq(corpus->as_read.words, kept->data, kept->len * sizeof(uint32_t));
    size_t faults = 0;
    int balance[VOCABULARY] = {0};
    for (size_t d = 0; d < LINES; d++) {
        const uint64_t *offsets = corpus->info.offsets + d;
        for (size_t i = offsets[0]; i < offsets[1]; i++) {
            balance[corpus->as_read.words[i]]++;
        }
        for (size_t i = offsets[0]; i < offsets[1]; i++) {
            faults += balance[corpus->info.words[i]]-- == 0;
            faults += i > offsets[0] && corpus->info.words[i - 1] > corpus->info.words[i];
        }
    }
    cr_assert_eq(faults, 0);
}

static const char *json_lines(size_t count, size_t first, const char *first_text, size_t second,
                              const char *second_text)
{
    g_autoptr(GString) text = g_string_new("");
    for (size_t line = 1; line <= count; line++) {
        g_string_append(text, line == first    ? first_text
                              : line == second ? second_text
                                               : "{\"body\": \"red fox and blue hen\"}");
        g_string_append_c(text, '\n');
    }
    return test_format("%s", text->str);
}

Test(corpus_threads, an_error_names_the_first_bad_line)
{
    text_set_block_bytes(BLOCK_BYTES);
    const char *const later_faults[] = {"{\"body\": nonsense}", "{\"body\": \"\xFF\"}", "7"};
    const size_t later_lines[] = {9001, 9200, 23000};
    for (size_t i = 0; i < G_N_ELEMENTS(later_lines) * G_N_ELEMENTS(later_faults); i++) {
        const size_t later = later_lines[i % G_N_ELEMENTS(later_lines)];
        const char *fault = later_faults[i / G_N_ELEMENTS(later_lines)];
        reading_expect_refusal("a.jsonl", json_lines(30000, 9000, "{\"body\" 1}", later, fault),
                               READ_OPTIONS(.threads = 5), CLML_ERROR_MALFORMED,
                               "line 9000: not valid JSON");
    }
}

Test(corpus_threads, a_field_that_first_appears_in_a_late_batch_is_a_column)
{
    text_set_block_bytes(BLOCK_BYTES);
    const char *text = json_lines(20000, 12000, "{\"body\": \"grey owl\", \"id\": \"late\"}", 19000,
                                  "{\"body\": \"grey cat\", \"tag\": \"pet\"}");
    const clml_corpus *corpus = reading_parse(text, READ_OPTIONS(.threads = 4));
    cr_assert_eq(corpus->info.document_count, 20000);
    cr_assert_str_eq(clml_corpus_id(corpus, 11999), "late");
    cr_assert_str_eq(clml_corpus_id(corpus, 12000), "12000");
    corpus = reading_parse(text, READ_OPTIONS(.threads = 4, .keep_columns = READ_NAMES("tag")));
    cr_assert_str_eq(clml_corpus_cell(corpus, 18999, 0), "pet");
    cr_assert_str_eq(clml_corpus_cell(corpus, 19000, 0), "");
}
