/* Vocabularies and stop lists as programs write them. */
#include "cases/text/text_cases.h"

TestSuite(text_word_lists, .init = text_cases_copy, .fini = reading_end, .timeout = 60);

static const clml_corpus_options *with_vocabulary(const char *text)
{
    static clml_corpus_options options = CLML_CORPUS_OPTIONS_INIT;
    options.vocabulary_path = reading_file("words", text);
    return &options;
}

Test(text_word_lists, gensims_dictionary_names_its_counts)
{
    text_cases_expect_counts("gensim.lda-c --vocab gensim-dictionary.txt",
                             "apple 3,pear 2,plum 2,bolt 2,nut 2,screw 2,fig 3,washer 1,");
}

Test(text_word_lists, numbered_words_go_by_their_numbers)
{
    static const char *const files[] = {
        "2\tcrow\t1\r\n1\tlark\t1\r\n0\towl\t1\r\n",
        "3\ncrow 2\nowl 0\nlark 1\n",
        "\"\",\"x\"\n\"1\",\"owl\"\n\"2\",\"lark\"\n\"3\",\"crow\"\n",
        "word;id\nowl;0\ncrow;2\nlark;1\n\n",
        "{\"crow\": 2, \"owl\": 0, \"lark\": 1}",
        "{\"2\": \"crow\", \"0\": \"owl\", \"1\": \"lark\"}",
        "[\n\"owl\",\n\"lark\",\n\"crow\"\n]\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        EXPECT_READS("3 0:1 1:1 2:2\n", with_vocabulary(files[i]), "0:owl lark crow crow");
    }
    EXPECT_READS("3 0:1 1:1 2:1\n", with_vocabulary("[\nnew york\nwindows 95\n"),
                 "0:[ new york windows 95");
}

Test(text_word_lists, a_table_that_does_not_number_its_words_is_refused)
{
    static const char *const files[][2] = {
        {"owl\t12\nlark\t7\ncrow\t7\n", "words: this is a table"},
        {"0,owl\n1,lark\n3,crow\n", "words: this is a table"},
        {"owl\t0.5\nlark\t0.25\n", "words: line 1: expected one word"},
        {"\"x\"\n\"owl\"\n\"lark\"\n", "words: the words stand in quotes"},
        {"{\"owl\": 0, \"lark\": 0}", "words: this JSON is no list"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        clml_corpus *corpus;
        ASSERT_FAILS(
            clml_corpus_decode("1 0:1", 5, with_vocabulary(files[i][0]), &corpus, &test_error),
            CLML_ERROR_MALFORMED, files[i][1]);
    }
}

Test(text_word_lists, a_stop_list_is_applied_whole)
{
    text_cases_expect_counts("words.txt --stop-list stop.json", "garden 1,house 2,");
    static const char *const files[] = {
        "[\n \"owl\",\n \"caf\\u00e9\",\n \"o'clock\"\n]",
        "{\"stopwords\": [\"owl\", \"café\", \"o'clock\"]}",
        "# set\nSTOP = set([u'owl', 'café', # 'set'\n 'o\\'clock'])\n",
        "{'owl', 'café', \"o'clock\"}",
        "stop <- c(\"owl\", \"café\", \"o'clock\")",
        "owl;café;o'clock",
        "owl|café|o'clock\n",
        "\"owl\" \"café\" \"o'clock\"\n",
        "(\n\"\nowl # set\ncafé | stop, set\no'clock\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        EXPECT_READS("owl set café stop o'clock",
                     READ_OPTIONS(.stop_paths = READ_NAMES(reading_file("stop", files[i]))),
                     "0:set stop");
    }
}

Test(text_word_lists, a_stop_list_with_more_than_one_list_is_refused)
{
    reading_file("stop.json", "{\"en\": [\"alpha\"], \"de\": [\"beta\"]}");
    shell_expect(LDA_ONCE "words.txt --stop-list stop.json", 1, "",
                 "stop.json: this JSON is not one list of words");
    reading_file("stop.py", "{'en': ['alpha'], 'de': ['beta']}");
    shell_expect(LDA_ONCE "words.txt --stop-list stop.py", 1, "", "without keys");
    reading_file("stop.md", "```json\n[\"alpha\"]\n```\n");
    shell_expect(LDA_ONCE "words.txt --stop-list stop.md", 1, "", "other text stands above");
}
