/* Corpora as programs write them, from files and from pipes. */
#include "cases/text/text_cases.h"

TestSuite(text_formats, .init = text_cases_copy, .fini = reading_end, .timeout = 120);

#define STORY "owls hunt voles tonight outdoors barns"
#define EITHER "so it may be a table (--format csv) or have a document a line (--format lines)"

Test(text_formats, the_cases_have_thirty_documents)
{
    const char *expected = reading_show(reading_load(test_temp_path("table.txt"), NULL));
    cr_expect(g_str_has_prefix(expected, "0:harbour cargo") && strstr(expected, "|29:"));
    cr_expect(!strstr(expected, "|30:") && !strstr(expected, "newsroom"));
    cr_expect_str_eq(reading_show(reading_load(test_temp_path("array.json"), NULL)), expected);
    cr_expect_str_eq(reading_show(reading_load(test_temp_path("odd-values.jsonl"), NULL)),
                     expected);
}

Test(text_formats, a_table_is_known_by_its_content)
{
    static const char *const tables[] = {
        "desk,body\nnews,\"" STORY "\"\n",
        "Export of May\n\ndesk|body\nnews|" STORY "\n",
        "Export;;\nday;desk;body\n1;news;" STORY "\n",
        ",body\n0," STORY "\n",
        "\"text\"\n\"" STORY "\"\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        EXPECT_READS(tables[i], NULL, "0:" STORY);
    }
    reading_expect_refusal("a.txt", "ham\t" STORY "\nspam\t" STORY "\nham\t" STORY "\n", NULL,
                           CLML_ERROR_MALFORMED, "its lines have the same number of tabs, " EITHER);
}

Test(text_formats, prose_is_no_table)
{
    EXPECT_READS("Owl, crow\nlark, " STORY "\nwren, " STORY, NULL,
                 "0:owl crow|1:lark " STORY "|2:wren " STORY);
    EXPECT_READS("\towl\n\tcrow\n\tlark\n", NULL, "0:owl|1:crow|2:lark");
    EXPECT_READS("owl,crow\nlark\nwren,tit,jay\n", NULL, "0:owl crow|1:lark|2:wren tit jay");
    EXPECT_READS("<user> owl\n[crow] lark\n", NULL, "0:owl|1:crow lark");
    EXPECT_READS("[\"owl\", \"crow\"]\n[\"lark\"]\n", NULL, "0:owl crow|1:lark");
}

Test(text_formats, markup_is_named)
{
    static const char *const cases[][2] = {
        {"\n<!doctype HTML>\n<p>owl", "this is HTML"},
        {"<data>\n<row>owl</row>\n</data>\n", "this is XML or HTML"},
        {"<table border=\"1\"><tr><td>owl</td></tr></table>", "this is XML or HTML"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        reading_expect_refusal("a.csv", cases[i][0], NULL, CLML_ERROR_UNSUPPORTED, cases[i][1]);
    }
    shell_expect("cat export.xml | " LDA_ONCE "-", 1, "", "this is XML: export its documents");
    shell_expect(LDA_ONCE "export.xml --format lines >topics", 0, "", "documents: 33");
}

Test(text_formats, arff_is_a_table)
{
    EXPECT_READS("% Birds\n\n@RELATION birds\n@attribute story string\n@attribute kind {a,b}\n"
                 "@data\n'owl\\nwren',a\n{0 crow}\n",
                 NULL, "0:owl wren|1:crow");
}

Test(text_formats, json_is_read_in_every_layout)
{
    static const char *const layouts[] = {
        "[{\"text\":\"owl\"},{\"text\":\"crow\"}]",
        "[\r\n{\"text\":\"owl\"}\r\n,{\"text\":\"crow\"}\r\n]\r\n",
        "{\n  \"text\": \"owl\"\n}\n{\n  \"text\": \"crow\"\n}\n",
        "[\"owl\", \"crow\"]",
        "{\"body\":\"owl\",\"user\":{\"name\":\"somebody\"}}\n{\"body\":\"crow\"}\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
        EXPECT_READS(layouts[i], NULL, "0:owl|1:crow");
    }
    static const char *const faults[][2] = {
        {"[\n{\"text\":\"owl\"},\n", "line 2: the file ends before its JSON array does"},
        {"[\"owl\"]\n[\"crow\"]\n", "line 2: expected one JSON array"},
        {"[[1, \"owl\"]]", "line 1: expected a JSON object for each document"},
        {"{\"text\":\"owl\"}\n{\"text\":\"crow\n{\"text\":\"lark\"}\n", "line 2: not valid JSON"},
        {"{\"v\":\"1\",\n\"data\":[{\"text\":\"owl\"},{\"text\":\"crow\"}]}", "one JSON object"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        reading_expect_refusal("a.json", faults[i][0], NULL, CLML_ERROR_MALFORMED, faults[i][1]);
    }
}

Test(text_formats, odd_json_values_keep_their_meaning)
{
    EXPECT_READS("{\"id\":12345678901234567890,\"text\":\"owl\\u0000crow \\ud83d NaN\"}\n"
                 "{\"id\":-7,\"text\":NaN,\"a\\u0000\":[-Infinity,1e999,\"\\udc00\\\\u0000\"]}\n",
                 NULL, "12345678901234567890:owl crow nan|-7:");
}

Test(text_formats, every_matrix_that_scipy_writes_is_read)
{
    text_cases_expect_counts("unsigned.mtx", "1 3,2 2,3 4,");
    EXPECT_READS("%%MatrixMarket matrix coordinate integer symmetric\n2 2 2\n1 1 2\n2 1 1\n", NULL,
                 "1:1 1 2|2:1");
    EXPECT_READS("%%MatrixMarket matrix array real symmetric\n%\n2 2\n2.0\n1.0\n0.0\n", NULL,
                 "1:1 1 2|2:1");
    EXPECT_READS("%%MatrixMarket matrix array integer general\n2 3\n1\n0\n0\n2\n1\n1\n", NULL,
                 "1:1 3|2:2 2 3");
    reading_expect_refusal("a", "%%MatrixMarket matrix array integer general\n2 2\n1\n0\n", NULL,
                           CLML_ERROR_MALFORMED, "line 5: the file ends after 2 entries");
}

Test(text_formats, zeros_after_gzip_are_padding_and_nothing_else_is)
{
    text_cases_expect_counts("zero-padded.txt.gz", "alpha 1,beta 2,delta 1,gamma 2,");
    shell_expect("(cat zero-padded.txt.gz; head -c 200000 /dev/zero; echo owl | gzip) >two.gz", 0,
                 "", NULL);
    text_cases_expect_counts("two.gz", "alpha 1,beta 2,delta 1,gamma 2,owl 1,");
    shell_expect("(cat zero-padded.txt.gz; echo owl) | " LDA_ONCE "-", 1, "", "damaged");
}

Test(text_formats, a_tightly_packed_one_hot_table_is_unpacked_whole)
{
    enum {
        ROWS = 9500,
        COLUMNS = 4000,
    };
    shell_expect("yes \"1$(printf %03999d 0 | sed s/0/,0/g)\" | head -9500 | gzip >hot.csv.gz && "
                 "test $(wc -c <hot.csv.gz) -lt 200000",
                 0, "", NULL);
    clml_bytes *text;
    ASSERT_OK(
        text_load((input_source){.path = test_temp_path("hot.csv.gz")}, NULL, &text, &test_error));
    cr_expect_eq(text->size, (size_t)ROWS * COLUMNS * 2);
    cr_expect_eq(strlen((const char *)text->data), text->size);
    clml_bytes_free(text);
}

Test(text_formats, the_limit_on_a_file_can_be_set)
{
    shell_expect("gzip <table.txt | " LDA_ONCE "- --max-bytes 3K", 1, "", "limit of 3072 bytes");
    shell_expect(LDA_ONCE "table.txt --max-bytes 3K", 1, "", "limit of 3072 bytes");
    shell_expect(LDA_ONCE "table.txt --max-bytes 3", 2, "", "a size with its unit");
    shell_expect("gzip <table.txt | " LDA_ONCE "- --max-bytes 4K >topics", 0, "", "saved");
}

Test(text_formats, a_pipe_is_read_as_its_file_is)
{
    shell_expect(
        "tr '\\t' , <table.txt >t.csv && cut -f3 table.txt >one.csv && "
        "sed 1d table.txt >bare.tsv && gzip -c table.txt >t.tsv.gz && "
        "for f in t.csv one.csv bare.tsv t.tsv.gz array.json odd-values.jsonl "
        "unsigned.mtx gensim.lda-c; do lda train $f -k 2 --iterations 5 -o m.lda >topics "
        "&& for c in 'infer m.lda' 'eval m.lda' 'report m.lda --title t --corpus'; do "
        "lda $c $f >file && cat $f | lda $c - | cmp - file || exit 1; done || exit 1; done",
        0, "", "");
    shell_expect("for f in t.csv array.json; do lda train $f -k 2 --iterations 5 -o - >file && "
                 "cat $f | lda train - -k 2 --iterations 5 -o - | cmp - file || exit 1; done",
                 0, "", "");
}

Test(text_formats, links_are_followed_and_each_folder_is_visited_once)
{
    reading_file("news/sport/1.txt", "goal");
    reading_file("outside/2.txt", "oil");
    reading_file("3.txt", "loose");
    shell_expect("cd news && ln -s sport best && ln -s .. sport/up && ln -s ../outside art && "
                 "ln -s ../outside more && ln -s ../3.txt top.txt && ln -s news ../link",
                 0, "", NULL);
    const char *const shown = "art/2.txt:oil|sport/1.txt:goal|top.txt:loose";
    cr_expect_str_eq(reading_show(reading_load(test_temp_path("news"), NULL)), shown);
    cr_expect_str_eq(reading_show(reading_load(test_temp_path("link"), NULL)), shown);
}

Test(text_formats, the_formula_guard_can_be_turned_off)
{
    reading_file("t.csv", "id,text\n=A1,=sum(b1)\n");
    shell_expect("for o in '' --no-formula-guard; do " LDA_ONCE
                 "t.csv --split-on-whitespace --documents - $o && lda infer m.lda t.csv $o && "
                 "lda export m.lda --format documents $o && "
                 "lda export m.lda --format topic-words $o | cut -d, -f3; done | "
                 "grep = | cut -d, -f1 | tr '\\n' ' '",
                 0, "'=A1 '=A1 '=A1 '=sum(b1) =A1 =A1 =A1 =sum(b1) ", "");
}

Test(text_formats, tables_of_r_and_pandas_lose_their_header)
{
    static const char *const tables[] = {
        "\"desk\" \"body\"\n\"1\" \"news\" \"" STORY "\"\n\"2\" \"news\" \"" STORY "\"\n",
        "\"desk\" \"body\"\n\"news\" \"" STORY "\"\n\"arts\" \"" STORY "\"\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        EXPECT_READS(tables[i], NULL, "0:" STORY "|1:" STORY);
    }
    shell_expect("for t in ',0\\n0,' '0\\n' '0,1\\nnews,'; do printf \"$t" STORY
                 "\\n\" >t.csv && " LDA_ONCE "t.csv 2>&1 | grep -c 'documents: 1,'; done",
                 0, "1\n1\n1\n", "");
}

Test(text_formats, a_short_first_sentence_may_be_no_header)
{
    reading_expect_refusal(
        "a.txt", "Hello, world\nowl, " STORY "\ntit, " STORY "\njay, " STORY "\nemu, " STORY "\n",
        NULL, CLML_ERROR_MALFORMED, "its lines have the same number of ',', " EITHER);
}

Test(text_formats, notes_below_a_table_are_no_documents)
{
    shell_expect("for n in 'Source: wire' '\\t\\t\\nSource: wire\\t\\t' '(30 rows)'; do (cat "
                 "table.txt; printf \"$n\\n\") >t.tsv && " LDA_ONCE
                 "t.tsv 2>&1 | grep -c -e 'documents: 30,' -e 'left out as notes'; done",
                 0, "2\n2\n2\n", "");
    EXPECT_READS("text,label\nowl crow,bird\nnews: lark,\nwren tit,\n", NULL,
                 "0:owl crow|1:news lark|2:wren tit");
}

Test(text_formats, markup_in_a_folder_is_named)
{
    shell_expect(
        "mkdir in && echo owl >in/a.txt && echo '<h1>Crow</h1><p>lark' >in/b.html && " LDA_ONCE
        "in",
        1, "", "in/b.html: this is HTML");
    shell_expect(LDA_ONCE "in/b.html", 1, "", "this is HTML");
    shell_expect(LDA_ONCE "in --format folder >topics", 0, "", "documents: 2");
}

Test(text_formats, a_model_tells_a_columns_position_from_its_name)
{
    shell_expect("printf '0,1,2\\nnews," STORY ",mon\\narts," STORY
                 ",tue\\n' >t.csv && for h in '' '--header no'; do " LDA_ONCE
                 "t.csv $h >topics 2>&1 && cat t.csv | lda infer m.lda - 2>&1 | grep -o 'tokens: "
                 "[0-9]*'; done",
                 0, "tokens: 12\ntokens: 12\n", "");
}
