#include "small_models.h"

TestSuite(lda_query, .timeout = 30);

Test(lda_query, names_and_totals)
{
    clml_lda_model *model = small_model(SMALL_TEXT, 2);
    cr_assert_str_eq(clml_lda_model_word(model, 5), "f");
    cr_assert_str_eq(clml_lda_model_id(model, 3), "3");
    cr_assert(!clml_lda_model_word(model, 6) && !clml_lda_model_id(model, 4));
    const uint64_t frequencies[] = {2, 2, 2, 1, 0, 0, 0};
    const uint64_t lengths[] = {4, 0, 1, 2, 0, 0, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        cr_assert_eq(clml_lda_model_word_frequency(model, i), frequencies[i]);
        cr_assert_eq(clml_lda_model_document_length(model, i), lengths[i]);
    }
    clml_lda_model_destroy(model);
}

Test(lda_query, rows_follow_the_formulas)
{
    clml_lda_model *model = small_model(SMALL_TEXT, 2);
    const double words[][SMALL_WORDS] = {{2.5, 1.5, 0.5, 1.5, 0.5, 0.5},
                                         {0.5, 1.5, 2.5, 0.5, 0.5, 0.5}};
    double row[SMALL_WORDS];
    for (uint32_t topic = 0; topic < 2; topic++) {
        ASSERT_OK(clml_lda_model_topic_words(model, topic, row, &test_error));
        for (size_t word = 0; word < SMALL_WORDS; word++) {
            ASSERT_NEAR(row[word], words[topic][word] / (topic == 0 ? 7 : 6));
        }
    }
    const double first_shares[] = {3.25 / 4.75, 0.25 / 0.75, 0.25 / 1.75, 1.25 / 2.75};
    for (size_t document = 0; document < 4; document++) {
        ASSERT_OK(clml_lda_model_document_shares(model, document, row, &test_error));
        ASSERT_NEAR(row[0], first_shares[document]);
        ASSERT_NEAR(row[1], 1 - first_shares[document]);
    }
    ASSERT_FAILS(clml_lda_model_topic_words(model, 2, row, &test_error), CLML_ERROR_ARGUMENT,
                 "no topic 2");
    ASSERT_FAILS(clml_lda_model_document_shares(model, 4, row, &test_error), CLML_ERROR_ARGUMENT,
                 "no document 4");
    clml_lda_model_destroy(model);
}

Test(lda_query, a_words_topics_come_largest_first)
{
    clml_lda_model *model = small_model("a0a1a1|a3b2", 4);
    clml_lda_count counts[4];
    size_t used = 0;
    ASSERT_OK(clml_lda_model_word_topics(model, 0, counts, &used, &test_error));
    const clml_lda_count expected[] = {{1, 2}, {3, 1}, {0, 1}};
    cr_assert_eq(used, 3);
    cr_assert_arr_eq(counts, expected, sizeof expected);
    ASSERT_OK(clml_lda_model_word_topics(model, 5, counts, &used, &test_error));
    cr_assert_eq(used, 0);
    clml_lda_model_destroy(model);
}

Test(lda_query, top_words_stop_at_the_limit_or_the_last_word_used)
{
    clml_lda_model *model = small_model(SMALL_TEXT, 3);
    const size_t limits[] = {0, 1, 2, SIZE_MAX};
    const char *const expected[] = {"|||", "a2|c2||", "a2d1|c2b1||", "a2d1b1|c2b1||"};
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        clml_lda_top_words *top = NULL;
        ASSERT_OK(clml_lda_model_top_words(model, limits[i], &top, &test_error));
        const char *text = "";
        for (size_t topic = 0; topic < top->topic_count; topic++) {
            for (size_t at = top->offsets[topic]; at < top->offsets[topic + 1]; at++) {
                const clml_lda_top_word word = top->words[at];
                text = test_format("%s%c%u", text, 'a' + word.word, word.count);
                ASSERT_NEAR(word.probability, (word.count + 0.5) / (topic == 0 ? 7 : 6));
            }
            text = test_format("%s|", text);
        }
        cr_assert_str_eq(text, expected[i]);
        clml_lda_top_words_free(top);
    }
    clml_lda_model_destroy(model);
}
