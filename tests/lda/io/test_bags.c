#include "lda/io/reading.h"
#include "text/text.h"

TestSuite(corpus_bags, .timeout = 60, .fini = reading_end);

#define BANNER "%%MatrixMarket matrix coordinate real general\n"

static const char UCI[] = "3\n4\n3\n1 3 2\n1 1 1\n3 2 1\n";

static const char *vocabulary(void)
{
    return reading_file("words", "the\r\nfox\r\n7\r\nunused\r\n\r\n");
}

Test(corpus_bags, pairs_expand_in_file_order_unfiltered)
{
    const clml_corpus_options *options = READ_OPTIONS(.vocabulary_path = vocabulary());
    const char *const shown = "1:7 7 the|2:|3:fox";
    EXPECT_READS(UCI, options, shown);
    EXPECT_READS("3\r\n4\r\n3\r\n1 3 2\r\n\r\n3\t2 1 \r\n1 1 1", options, shown);
    EXPECT_READS(BANNER "% note\n3 4 3   \n1 3 2.0\n1 1 1e0\n3 2 1\n", options, shown);
    EXPECT_READS(BANNER "4 3 3\n2 3 1\n3 1 2\n1 1 1\n", options, shown);
    EXPECT_READS("2 2:2 0:1\n0\n1 1:1\n", options, "0:7 7 the|1:|2:fox");
    cr_expect_eq(clml_corpus_get_info(reading_parse(UCI, options))->word_count, 4);
}

Test(corpus_bags, words_are_numbered_as_in_the_file)
{
    EXPECT_READS(UCI, NULL, "1:3 3 1|2:|3:2");
    EXPECT_READS("1 5:9\n", NULL, "0:5 5 5 5 5 5 5 5 5");
    EXPECT_READS("%%MatrixMarket matrix coordinate pattern general\n2 1 1\n2 1\n",
                 READ_OPTIONS(.documents_rows = CLML_CHOICE_NO), "1:2");
}

Test(corpus_bags, a_model_maps_by_name_or_number)
{
    const clml_lda_model *model =
        reading_model(reading_parse(UCI, READ_OPTIONS(.vocabulary_path = vocabulary())));
    EXPECT_READS("2 0:1 1:1\n",
                 READ_OPTIONS(.model = model, .vocabulary_path = reading_file("new", "owl\nthe\n")),
                 "0:the");
    EXPECT_READS("2 1:1 9:1\n", READ_OPTIONS(.model = model), "0:fox");

    const clml_corpus *capped = reading_parse(UCI, READ_OPTIONS(.max_words = 1));
    EXPECT_READS(UCI, READ_OPTIONS(.model = reading_model(capped)), "1:3 3|2:|3:");

    model = reading_model(reading_parse(
        UCI, READ_OPTIONS(.vocabulary_path = vocabulary(), .english_stop_words = CLML_CHOICE_YES)));
    EXPECT_READS(UCI, READ_OPTIONS(.model = model, .vocabulary_path = vocabulary()),
                 "1:7 7|2:|3:fox");
    reading_expect_refusal("a", UCI, READ_OPTIONS(.model = model), CLML_ERROR_ARGUMENT,
                           "the model numbers its words");
}

Test(corpus_bags, faults_name_the_file_and_line)
{
    const char *const faults[][2] = {
        {"1\n2\n1\n1 0 1\n", "line 4: document 1, word 0"},
        {"1\n2\n1\n2 1 1\n", "line 4: document 2"},
        {"1\n2\n2\n1 1 1\n1 2\n", "line 5: expected a count"},
        {"1\n2\n1\n1 1 1 1\n", "line 4: expected"},
        {"1\n2\n99999999999\n1 1 1\n", "line 5: the file ends after 1 entries"},
        {BANNER "1 1 1\n1 1 0.25\n", "line 3: 0.25 is not a count"},
        {BANNER "1 1 1\n1 1 -1\n", "line 3: -1 is not a count"},
        {"1 0:1\n2 0:1\n", "line 2: 1 pairs"},
        {"1 0:1\n1 fox\n", "line 2: expected"},
        {"1 4000000000:1\n", "line 1: word 4000000000"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        reading_expect_refusal("bad", faults[i][0], NULL, CLML_ERROR_MALFORMED, faults[i][1]);
    }
    reading_expect_refusal("bad", "1\n5\n0\n", READ_OPTIONS(.vocabulary_path = vocabulary()),
                           CLML_ERROR_MALFORMED, "line 3: the header has 1 documents and 5 words");
}

Test(corpus_bags, a_nul_does_not_end_the_file)
{
    const char text[] = "1 0:1\n1 0:1\n\0 0:1\n1 0:1\n1 0:1\n";
    clml_corpus *corpus;
    ASSERT_FAILS(
        clml_corpus_load(test_temp_file("a", text, sizeof text - 1), NULL, &corpus, &test_error),
        CLML_ERROR_MALFORMED, "line 3");
}

Test(corpus_bags, absurd_sizes_are_refused)
{
    reading_expect_refusal("big", "90000000\n1\n0\n", NULL, CLML_ERROR_LIMIT, "line 3");
    reading_expect_refusal("big", "1\n99999999999999999999999\n0\n", NULL, CLML_ERROR_LIMIT,
                           "line 3");
    reading_expect_refusal("big", "1 0:4000000000\n", NULL, CLML_ERROR_LIMIT, "line 1");
    GString *text = g_string_new("");
    for (int line = 0; line < 500; line++) {
        g_string_append(text, "1 0:10000000\n");
    }
    reading_expect_refusal("big", text->str, NULL, CLML_ERROR_LIMIT,
                           "line 4: past the limit of 35218432 tokens");
    text_set_block_bytes(20);
    reading_expect_refusal("big", text->str, NULL, CLML_ERROR_LIMIT, "line 4: past the limit");
    g_string_free(text, true);
}

Test(corpus_bags, published_corpora_have_their_sizes)
{
    const struct {
        const char *file;
        const char *vocabulary;
        size_t documents;
        size_t words;
        uint64_t tokens;
    } corpora[] = {
        {"lda/ap.ldac.gz", "lda/ap.vocab", 2246, 10473, 435838},
        {"lda/docword.kos.txt.gz", "lda/vocab.kos.txt", 3430, 6906, 467714},
        {"lda/reuters.ldac", "lda/reuters.vocab", 395, 4258, 84010},
        {"lda/bbc.mtx.gz", "lda/bbc.terms", 2225, 9635, 425832},
    };
    for (size_t i = 0; i < COUNT_OF(corpora); i++) {
        const clml_corpus_info *info = clml_corpus_get_info(
            reading_load(test_data_path(corpora[i].file),
                         READ_OPTIONS(.vocabulary_path = test_data_path(corpora[i].vocabulary))));
        cr_expect_eq(info->document_count, corpora[i].documents);
        cr_expect_eq(info->word_count, corpora[i].words);
        cr_expect_eq(info->token_count, corpora[i].tokens);
    }
}

enum {
    SIDE = 12
};

/* A symmetric matrix, as the kind-th of: sorted UCI, UCI by word, a lower triangle, a dense matrix,
 * its lower triangle, and LDA-C. In each, a document's words come in rising order. */
static GString *write_bag(int counts[SIDE][SIDE], int kind)
{
    const bool is_triangle = kind == 2 || kind == 4;
    g_autoptr(GString) body = g_string_new(NULL);
    int entries = 0;
    for (int i = 0; i < SIDE; i++) {
        g_string_append_printf(body, kind == 5 ? "%d" : "%% %d\n\n", SIDE);
        for (int j = is_triangle ? i : 0; j < SIDE; j++, entries++) {
            if (kind < 3) {
                g_string_append_printf(body, "%d %d ", (kind ? j : i) + 1, (kind ? i : j) + 1);
            }
            if (kind == 5) {
                g_string_append_printf(body, " %d:", j);
            }
            g_string_append_printf(body, "%d%s", counts[i][j],
                                   kind < 5 || j + 1 == SIDE ? "\r\n" : "");
        }
    }
    GString *text = g_string_new(NULL);
    if (kind >= 2 && kind < 5) {
        g_string_printf(text, "%%%%MatrixMarket matrix %s integer %s\n",
                        kind == 2 ? "coordinate" : "array", is_triangle ? "symmetric" : "general");
    }
    if (kind < 3) {
        g_string_append_printf(text, "%d\n%d %d\n", SIDE, SIDE, entries);
    } else if (kind < 5) {
        g_string_append_printf(text, "%d %d\n", SIDE, SIDE);
    }
    return g_string_append(text, body->str);
}

static void expect_tokens(const clml_corpus *corpus, int counts[SIDE][SIDE])
{
    const clml_corpus_info *info = clml_corpus_get_info(corpus);
    cr_assert(info->document_count == SIDE && info->word_count == SIDE);
    g_autoptr(GArray) words = g_array_new(false, false, sizeof(uint32_t));
    for (size_t d = 0; d < SIDE; d++) {
        for (uint32_t word = 0; word < SIDE; word++) {
            for (int i = 0; i < counts[d][word]; i++) {
                g_array_append_val(words, word);
            }
        }
        cr_assert_eq(info->offsets[d + 1], words->len);
    }
    cr_assert_arr_eq(info->words, words->data, words->len * sizeof(uint32_t));
}

Test(corpus_bags, blocks_and_threads_change_neither_tokens_nor_errors)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 60; round++) {
        int counts[SIDE][SIDE];
        for (int i = 0; i < SIDE; i++) {
            for (int j = 0; j <= i; j++) {
                /* The larger counts outgrow the room of the first reading. */
                counts[i][j] = counts[j][i] = g_rand_int_range(random, 0, round < 30 ? 3 : 30);
            }
        }
        const int kind = round % 6;
        g_autoptr(GString) text = write_bag(counts, kind);
        const clml_corpus_options *options =
            READ_OPTIONS(.threads = 1 + round % 5, .format = kind < 2   ? CLML_CORPUS_UCI
                                                             : kind < 5 ? CLML_CORPUS_MM
                                                                        : CLML_CORPUS_LDAC);
        text_set_block_bytes(g_rand_int_range(random, 1, 100));
        expect_tokens(reading_parse(text->str, options), counts);

        char *bad = strchr(text->str + g_rand_int_range(random, 80, (int)text->len - 2), '\r');
        bad[-1] = text->str[text->len - 3] = 'x';
        const size_t line = 1 + span_count_line_ends((text_span){text->str, bad});
        reading_expect_refusal("bad", text->str, options, CLML_ERROR_MALFORMED,
                               test_format("line %zu: expected", line));
    }
}
