#include "lda/io/reading.h"

TestSuite(corpus_text, .timeout = 60, .fini = reading_end);

Test(corpus_text, empty_documents_keep_their_place)
{
    const clml_corpus *corpus = reading_parse("\xEF\xBB\xBF"
                                              "Cats purr\r\n\r\nthe of\r\nDogs",
                                              NULL);
    cr_expect_str_eq(reading_show(corpus), "0:cats purr|1:|2:|3:dogs");
    cr_expect_eq(clml_corpus_get_info(corpus)->empty_document_count, 2);
    EXPECT_READS("", NULL, "");
}

Test(corpus_text, ids_survive_in_every_format)
{
    const char *const shown = "b 7:red fox|a:|c:blue";
    EXPECT_READS("ID;Text\nb 7;\"Red;\nfox\"\na;\nc;blue\n", NULL, shown);
    EXPECT_READS("{\"id\":\"b "
                 "7\",\"text\":[\"red\",\"fox\"]}\n\n{\"id\":\"a\",\"text\":null}\n{\"Text\":"
                 "\"blue\",\"id\":\"c\"}",
                 NULL, shown);
    EXPECT_READS("b 7\t\tred fox\na tag\nc, tag, blue\n",
                 READ_OPTIONS(.format = CLML_CORPUS_MALLET), shown);
    EXPECT_READS("{\"id\":4}\n{\"id\":5,\"body\":\"\\ud840\\udc00\"}\n", NULL, "4:|5:\U00020000");
    EXPECT_READS("3\nThe a.b\n\n7\n\n", NULL, "0:The a.b|1:|2:7");
}

Test(corpus_text, a_folder_is_sorted_and_labelled)
{
    reading_file("news/sport/2.txt", "goal");
    reading_file("news/sport/1.txt", "");
    reading_file("news/art/x.txt", "oil\npaint");
    reading_file("news/.git/config", "hidden");
    reading_file("news/top.txt", "loose");
    const clml_corpus *corpus =
        reading_load(test_temp_path("news/"), READ_OPTIONS(.keep_columns = READ_NAMES("label")));
    cr_expect_str_eq(reading_show(corpus),
                     "art/x.txt:oil paint|sport/1.txt:|sport/2.txt:goal|top.txt:loose");
    cr_expect_str_eq(clml_corpus_cell(corpus, 2, 0), "sport");
    cr_expect_str_eq(clml_corpus_cell(corpus, 3, 0), "");

    reading_file("news/art/y.txt", "good\ncaf\xE9");
    clml_corpus *refused;
    ASSERT_FAILS(clml_corpus_load(test_temp_path("news"), NULL, &refused, &test_error),
                 CLML_ERROR_MALFORMED, "y.txt: line 2: not UTF-8");
    corpus = reading_load(test_temp_path("news"), READ_OPTIONS(.encoding = "latin1"));
    cr_expect(strstr(reading_show(corpus), "|art/y.txt:good café|"));
}

Test(corpus_text, columns_are_inferred_or_named)
{
    const char *const text = "key,Title,story\n1,Moon,rockets fly high\n2,Sea,boats sail far\n";
    const clml_corpus *corpus = reading_load(reading_file("a.CSV", text), NULL);
    cr_expect_str_eq(clml_corpus_get_info(corpus)->text_columns, "story");
    cr_expect_null(clml_corpus_text(corpus, 0));
    corpus = reading_parse(text, READ_OPTIONS(.text_columns = READ_NAMES("title", "story"),
                                              .id_column = "key", .keep_texts = true));
    cr_expect_str_eq(reading_show(corpus), "1:moon rockets fly high|2:sea boats sail far");
    cr_expect_str_eq(clml_corpus_get_info(corpus)->text_columns, "Title, story");
    cr_expect_str_eq(clml_corpus_text(corpus, 1), "Sea\nboats sail far");
    const clml_lda_model *model = reading_model(corpus);
    EXPECT_READS(text, READ_OPTIONS(.model = model), reading_show(corpus));
    EXPECT_READS("id,story,key\na,boats,b\n",
                 READ_OPTIONS(.model = model, .text_columns = READ_NAMES("story")), "b:boats");
    EXPECT_READS("id,story,key\na,boats,b\n", READ_OPTIONS(.model = model, .id_column = "id"),
                 "a:boats");
    EXPECT_READS("id,key\na,boats\n",
                 READ_OPTIONS(.model = model, .text_columns = READ_NAMES("key")), "a:boats");
    reading_expect_refusal("a.csv", text, READ_OPTIONS(.id_column = "no"), CLML_ERROR_ARGUMENT,
                           "there is no column 'no'");
}

Test(corpus_text, every_script_is_kept_and_folded)
{
    EXPECT_READS("ΟΔΟΣ Straße Cafe\u0301 ﬁn\u00ADal हिन्दी o’clock, red\u00A0fox", NULL,
                 "0:οδος straße café final हिन्दी o'clock red fox");
}

/* ICU 72 takes an at sign for a letter, and other versions a colon for part of a word. */
Test(corpus_text, at_signs_and_colons_part_words)
{
    EXPECT_READS("@ann bob@mail note:owl", NULL, "0:ann bob mail note owl");
    EXPECT_READS("@ann note:owl", READ_OPTIONS(.split_on_whitespace = true), "0:@ann note:owl");
}

Test(corpus_text, chinese_and_japanese_are_split_and_may_be_short)
{
    EXPECT_READS("我们喜欢北京。\n猫と犬", NULL, "0:我们 喜欢 北京|1:猫 と 犬");
    EXPECT_READS("我们喜欢\u3000猫 C++ x", READ_OPTIONS(.split_on_whitespace = true),
                 "0:我们喜欢 猫 c++");
    EXPECT_READS("Rome rome THE", READ_OPTIONS(.keep_case = true), "0:Rome rome");
}

Test(corpus_text, plain_ascii_gives_the_words_that_icu_gives)
{
    const char *const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    for (const char *c = LETTERS; *c; c++) {
        /* The brackets take the second word through ICU. */
        const char *word = test_format("%c%s%c", *c, LETTERS, *c);
        const clml_corpus_info *info =
            clml_corpus_get_info(reading_parse(test_format("%s (%s)", word, word), NULL));
        cr_expect(info->token_count == 2 && info->word_count == 1);
    }
}

Test(corpus_text, each_filter_counts_its_tokens)
{
    const clml_corpus *corpus = reading_parse(
        "The 1,000 x news fox fox owl Acme\nnews fox owl rare b52 Ltd\nnews inc\n",
        READ_OPTIONS(.stop_paths = READ_NAMES(reading_file("stop", "# fox\n'ACME', \"ltd\"\n")),
                     .stop_words = READ_NAMES("Inc"), .min_documents = 2, .max_document_share = 0.9,
                     .max_words = 1));
    cr_expect_str_eq(reading_show(corpus), "0:fox fox|1:fox|2:");
    const clml_corpus_removed expected = {.numbers = 1,
                                          .stop_words = 4,
                                          .too_short = 1,
                                          .too_rare = 2,
                                          .too_common = 3,
                                          .over_cap = 2};
    cr_expect_arr_eq(clml_corpus_get_info(corpus)->removed, &expected, sizeof expected);
    EXPECT_READS("The 12 x",
                 READ_OPTIONS(.drop_numbers = CLML_CHOICE_NO, .english_stop_words = CLML_CHOICE_NO,
                              .min_length = 1),
                 "0:the 12 x");
}

Test(corpus_text, a_model_brings_its_tokeniser_and_skips_unseen_words)
{
    const clml_lda_model *model = reading_model(
        reading_parse("C++ rust java\n",
                      READ_OPTIONS(.split_on_whitespace = true, .stop_words = READ_NAMES("java"))));
    const clml_corpus *corpus =
        reading_parse("zig c++ the java\nzig", READ_OPTIONS(.model = model));
    cr_expect_str_eq(reading_show(corpus), "0:c++|1:");
    const clml_corpus_info *info = clml_corpus_get_info(corpus);
    cr_expect_eq(info->word_count, 2);
    cr_expect_eq(info->removed->unseen, 2);
    cr_expect_eq(info->removed->stop_words, 2);
}

Test(corpus_text, faults_name_the_file_and_line)
{
    reading_expect_refusal("a.jsonl", "{\"text\":\"a\"}\n{\"text\":\n", NULL, CLML_ERROR_MALFORMED,
                           "line 2");
    reading_expect_refusal("a.csv", "id,text\n1,a\n2,b,c\n", NULL, CLML_ERROR_MALFORMED, "line 3");
    reading_expect_refusal("a.txt", "3\nred fox\n", NULL, CLML_ERROR_MALFORMED,
                           "line 1: as gibbslda");
}

Test(corpus_text, bbc_articles_are_read_the_same_for_their_model)
{
    const char *path = test_data_path("lda/bbc.csv.gz");
    const clml_corpus *corpus =
        reading_load(path, READ_OPTIONS(.keep_columns = READ_NAMES("category")));
    const clml_corpus_info *info = clml_corpus_get_info(corpus);
    cr_assert_eq(info->document_count, 2225);
    cr_expect_str_eq(info->text_columns, "text");
    cr_expect_str_eq(info->id_column, "id");
    size_t sport = 0;
    for (size_t d = 0; d < info->document_count; d++) {
        sport += strcmp(clml_corpus_cell(corpus, d, 0), "sport") == 0;
    }
    cr_expect_eq(sport, 511);
    cr_expect_gt(info->removed->too_rare, 0);
    const clml_corpus_info *again =
        clml_corpus_get_info(reading_load(path, READ_OPTIONS(.model = reading_model(corpus))));
    cr_assert_eq(again->token_count, info->token_count);
    cr_expect_eq(memcmp(again->words, info->words, info->token_count * sizeof *info->words), 0);
    cr_expect_eq(again->removed->unseen, info->removed->too_rare);
}

Test(corpus_text, segmented_chinese_has_its_published_size)
{
    const clml_corpus_info *info = clml_corpus_get_info(reading_load(
        test_data_path("lda/zh-wiki.txt"),
        READ_OPTIONS(.split_on_whitespace = true, .keep_case = true, .drop_numbers = CLML_CHOICE_NO,
                     .english_stop_words = CLML_CHOICE_NO, .min_length = 1, .min_documents = 1)));
    cr_expect_eq(info->document_count, 1000);
    cr_expect_eq(info->token_count, 24675);
}

Test(corpus_text, a_header_implies_a_table)
{
    EXPECT_READS("note\nowl crow\n", READ_OPTIONS(.header = CLML_CHOICE_YES), "0:owl crow");
    EXPECT_READS("owl, crow\nlark, wren\n", READ_OPTIONS(.header = CLML_CHOICE_NO),
                 "0:owl crow|1:lark wren");
}

Test(corpus_text, keys_that_differ_in_case_are_two_fields_if_an_object_has_both)
{
    const char *const text = "{\"Text\":\"owl\",\"text\":\"crow\"}\n{\"Text\":\"lark\"}\n";
    EXPECT_READS(text, READ_OPTIONS(.text_columns = READ_NAMES("text")), "0:crow|1:");
    EXPECT_READS(text, READ_OPTIONS(.text_columns = READ_NAMES("Text")), "0:owl|1:lark");
    EXPECT_READS("{\"Text\":\"owl\"}\n{\"text\":\"lark\"}\n", NULL, "0:owl|1:lark");
}

Test(corpus_text, a_table_in_one_json_object_is_refused)
{
    reading_expect_refusal("t.json", "{\"text\":{\"0\":\"owl\",\"1\":\"crow\"}}", NULL,
                           CLML_ERROR_MALFORMED, "one JSON object holds the whole table");
    reading_expect_refusal("t.json", "{\"columns\":[\"text\"],\"data\":[[\"owl\"]]}", NULL,
                           CLML_ERROR_MALFORMED, "one JSON object holds the whole table");
    EXPECT_READS("{\"text\":\"owl\",\"more\":{}}", NULL, "0:owl");
    EXPECT_READS("{\"text\":[\"owl\",\"crow\"],\"more\":{}}", NULL, "0:owl crow");
}

Test(corpus_text, a_model_knows_its_training_corpus)
{
    const clml_lda_model *model = reading_model(reading_parse("owl crow\ncrow lark\n", NULL));
    const clml_corpus_options *options = READ_OPTIONS(.model = model);
    cr_expect(clml_lda_model_was_trained_on(model, reading_parse("Owl crow\ncrow lark", options)));
    cr_expect_not(
        clml_lda_model_was_trained_on(model, reading_parse("crow lark\nowl crow", options)));
    cr_expect_not(clml_lda_model_was_trained_on(model, reading_parse("tin lead\nlead zinc", NULL)));
    cr_expect_not(clml_lda_model_was_trained_on(model, NULL));
}
