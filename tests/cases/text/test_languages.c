/* Text in other languages than English, and text with markup. */
#include "cases/text/text_cases.h"
#include "lda/io/language.h"
#include "lda/model/model.h"

TestSuite(text_languages, .init = text_cases_copy, .fini = reading_end, .timeout = 60);

#define LINES(...) READ_OPTIONS(.format = CLML_CORPUS_LINES, __VA_ARGS__)
#define GERMAN "Die Katze war nicht auf dem Dach, aber sie hat den Hut"
#define ENGLISH "The man did not die in the war, and he has his hat"

Test(text_languages, french_articles_are_elided)
{
    text_cases_expect_counts("french.txt", "acqua 2,histoire 2,italie 1,raconte 1,usine 3,");
    EXPECT_READS("L’Usine aujourd'hui prud'homme", LINES(.language = "fr", .keep_case = true),
                 "0:Usine prud'homme");
    EXPECT_READS("d'Artagnan", LINES(.language = "en"), "0:d'artagnan");
}

Test(text_languages, turkish_has_its_own_cases)
{
    text_cases_expect_counts("turkish.txt --language Turkish", "istanbul 2,kitap 2,ışık 3,");
    EXPECT_READS("IŞIK ve İzmir'de bir Irmak için", LINES(.stop_words = READ_NAMES("IRMAK")),
                 "0:ışık izmir");
}

Test(text_languages, markup_is_no_word)
{
    const clml_corpus *corpus = reading_load(test_temp_path("markup.csv"), NULL);
    g_autoptr(GString) words = g_string_new(NULL);
    for (size_t w = 0; clml_corpus_word(corpus, w); w++) {
        g_string_append_printf(words, "%s ", clml_corpus_word(corpus, w));
    }
    cr_expect_str_eq(words->str, "anchor butter cargo choir chord crust dough ferry flour harbour "
                                 "link melody oven rhythm sail tempo tide violin yeast ");
    static const char *const texts[][2] = {
        {"owl<br/>fox<!-- <b>note</b> --><SCRIPT>var x</script><style>p{}</style>", "0:owl fox"},
        {"caf&eacute; M&#252;he Gr&#xFC;n Ma&szlig;&amp;nbsp;fox&hellip;",
         "0:café mühe grün maß fox"},
        {"owl &lt;p class=&quot;big&quot;&gt;fox&#0;emu&#99999999;", "0:owl fox emu"},
        {"owl<fox and emu>elk cat < dog <script> AT&T ant&", "0:owl fox emu elk cat dog ant"},
        {"owl (https://example.org/a?b=c) www.example.org ann.lee@example.org,fox", "0:owl fox"},
        {"猫https://example.org/x。犬 mailto:ann@example.org awww.nice", "0:猫 犬 awww.nice"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        EXPECT_READS(texts[i][0], LINES(.language = "en"), texts[i][1]);
    }
    EXPECT_READS("<num> ann@example.org", LINES(.split_on_whitespace = true),
                 "0:<num> ann@example.org");
}

Test(text_languages, a_word_has_its_commonest_spelling)
{
    const clml_corpus *corpus = reading_parse("Straße STRASSE straße ΛΌΓΟΣ λόγος", NULL);
    cr_expect_str_eq(reading_show(corpus), "0:straße straße straße λόγος λόγος");
    EXPECT_READS("Strasse λόγοσ", READ_OPTIONS(.model = reading_model(corpus)), "0:straße λόγος");
    EXPECT_READS("Straße STRASSE strasse", NULL, "0:strasse strasse strasse");
}

Test(text_languages, each_language_is_recognised)
{
    static const char *const texts[LANGUAGE_COUNT][2] = {
        {"en", ENGLISH},
        {"de", GERMAN},
        {"fr", "Nous avons vu le chat dans la rue avec elle"},
        {"it", "Il gatto non è nella casa che abbiamo visto"},
        {"es", "El gato no está en la casa porque hay un perro con ella"},
        {"pt", "O gato não está em casa porque ele foi com uma amiga"},
        {"ca", "El gat és amb els nens però també amb aquest gos"},
        {"nl", "De kat is niet in het huis maar zij heeft een hond"},
        {"sv", "Katten är inte här och jag har också en hund från staden"},
        {"da", "Jeg havde ikke noget af det, og hun blev hos mig efter festen"},
        {"no", "Jeg hadde ikke noe av det, og hun ble hos meg etter festen"},
        {"fi", "Kissa ei ole täällä mutta hän on kanssa koira ja minä"},
        {"hu", "A macska nem volt itt, mert az egy kutya és csak alszik"},
        {"pl", "Kot nie jest tutaj, ale jego pies się bawi przez dzień"},
        {"cs", "Kočka není doma, protože jsem ji nechal, když byl pes venku"},
        {"ro", "Pisica nu este aici pentru că acest câine vine după ea"},
        {"ru", "Кошка была здесь, но она уже ушла, потому что его нет"},
        {"bg", "Котката беше тук, защото това куче също ще дойде"},
        {"tr", "Kedi burada değil ama bir köpek ve onun için mama var"},
        {"ar", "ذهب الولد إلى المدرسة في الصباح مع هذا الرجل"},
        {"hi", "बिल्ली घर में है और वह कुत्ते के साथ नहीं है"},
    };
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        const clml_corpus_info *info = clml_corpus_get_info(reading_parse(texts[i][1], NULL));
        cr_expect_str_eq(info->languages, texts[i][0]);
        cr_expect(!info->is_language_assumed && info->removed->stop_words >= 3, "%s", texts[i][0]);
    }
}

Test(text_languages, the_tool_says_which_language)
{
    reading_file("de.txt", GERMAN);
    shell_expect(LDA_ONCE "de.txt >topics", 0, "", "language: de (--language)");
    reading_file("none.txt", "war hat die owl");
    shell_expect(LDA_ONCE "none.txt >topics", 0, "", "language: en, assumed");
    shell_expect(LDA_ONCE "de.txt --language de,xx", 1, "", "the language 'xx' is not one of en,");
}

Test(text_languages, no_list_takes_the_words_of_another_language)
{
    const clml_corpus *corpus =
        reading_parse(ENGLISH "\n" GERMAN "\n" ENGLISH "\nwar crimes", NULL);
    cr_expect_str_eq(clml_corpus_get_info(corpus)->languages, "en,de");
    cr_expect_str_eq(reading_show(corpus),
                     "0:man die war hat|1:katze dach hut|2:man die war hat|3:war crimes");
    EXPECT_READS(GERMAN "\n" ENGLISH "\n" GERMAN " of which they were",
                 LINES(.model = reading_model(corpus)),
                 "0:katze dach hut|1:man die war hat|2:katze dach hut");
    EXPECT_READS(GERMAN " of which they were", LINES(.language = "de,en"), "0:katze dach hut");
}

Test(text_languages, the_built_in_lists_can_be_chosen)
{
    EXPECT_READS("der the Hund", LINES(.language = "de"), "0:the hund");
    EXPECT_READS("der the Hund", LINES(.language = "de", .english_stop_words = CLML_CHOICE_YES),
                 "0:hund");
    EXPECT_READS("der the Hund", LINES(.language = "de", .english_stop_words = CLML_CHOICE_NO),
                 "0:der the hund");
    EXPECT_READS("1\nder the Hund\n", READ_OPTIONS(.language = "de"), "0:the Hund");
}

Test(text_languages, a_stem_is_named_by_its_commonest_spelling)
{
    clml_corpus *probe;
    if (clml_corpus_decode("owl", 3, LINES(.stem = true), &probe, &test_error) != CLML_OK) {
        cr_assert(strstr(test_error.message, "-Dstemmer=enabled"));
        cr_skip_test("this build has no stemmer");
    }
    clml_corpus_destroy(probe);
    const clml_corpus *corpus = reading_parse(
        "voting votes Voting games game", LINES(.stem = true, .stop_words = READ_NAMES("games")));
    cr_expect_str_eq(reading_show(corpus), "0:voting voting voting");
    EXPECT_READS("voted owls", LINES(.model = reading_model(corpus)), "0:voting");
    EXPECT_READS("Häuser Haus Häuser", LINES(.stem = true, .language = "de"),
                 "0:häuser häuser häuser");
    reading_expect_refusal("bg.txt", "pes", LINES(.stem = true, .language = "bg"),
                           CLML_ERROR_UNSUPPORTED, "libstemmer has no stemmer for the language bg");
}

static const char *repeat(const char *line, size_t times)
{
    const char *text = "";
    while (times-- > 0) {
        text = test_format("%s%s\n", text, line);
    }
    return text;
}

Test(text_languages, frequent_neighbours_are_a_phrase)
{
    const char *text =
        test_format("%s%s%s", repeat("Prime Minister, owl of fox. emu", 5), repeat("rare pair", 4),
                    "own name own name own name own name own name");
    const clml_corpus *corpus = reading_parse(text, LINES(.phrases = true));
    cr_expect(g_str_has_prefix(reading_show(corpus), "0:prime_minister owl fox emu|"));
    cr_expect_eq(clml_corpus_get_info(corpus)->phrase_count, 1);
    cr_expect_null(strchr(strstr(reading_show(corpus), "|5:"), '_'));
    const clml_lda_model *model = reading_model(corpus);
    EXPECT_READS(text, LINES(.model = model), reading_show(corpus));
    EXPECT_READS("prime-minister\nprime. Minister owl", LINES(.model = model),
                 "0:prime_minister|1:owl");
    corpus =
        reading_parse(text, LINES(.phrases = true, .stop_words = READ_NAMES("Prime_Minister")));
    cr_expect(g_str_has_prefix(reading_show(corpus), "0:owl fox emu|"));
    clml_corpus *bag;
    ASSERT_FAILS(clml_corpus_decode("1 0:1", 5, READ_OPTIONS(.phrases = true), &bag, &test_error),
                 CLML_ERROR_ARGUMENT, "need text");
}

Test(text_languages, a_model_without_forms_reads_as_in_the_first_release)
{
    clml_lda_model *model = (clml_lda_model *)reading_model(
        reading_parse("strasse l'usine href der", LINES(.language = "en")));
    static const char settings[] = "drop-numbers\0english-stop-words\0renumbered\0min-length=2";
    strings_free(&model->tokenizer);
    ASSERT_OK(strings_add_packed(&model->tokenizer, settings, sizeof settings, &test_error));
    EXPECT_READS("Straße the L'usine <a href=x> der", LINES(.model = model),
                 "0:strasse l'usine href der");
}
