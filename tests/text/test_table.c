#include "support/support.h"
#include "support/tables.h"

TestSuite(table, .timeout = 30);

/* "names/row/row", with cells joined by "|". */
static const char *shown_with(const char *text, table_options options)
{
    table sheet = {0};
    ASSERT_OK(test_parse_table(text, &options, &sheet, &test_error));
    const char *all = "";
    for (size_t r = 0; r <= table_height(&sheet); r++) {
        for (size_t c = 0; c < table_width(&sheet); c++) {
            const char *cell = r ? table_cell(&sheet, r - 1, c) : strings_get(&sheet.names, c);
            all = test_format("%s%s%s", all, c ? "|" : r ? "/" : "", cell);
        }
    }
    table_free(&sheet);
    return all;
}

static const char *shown(const char *text)
{
    return shown_with(text, (table_options){0});
}

static void expect_refusal(const char *text, const char *message)
{
    table sheet = {0};
    ASSERT_FAILS(test_parse_table(text, &(table_options){0}, &sheet, &test_error),
                 CLML_ERROR_MALFORMED, message);
    table_free(&sheet);
}

Test(table, saved_forms_give_the_same_cells)
{
    const char *const forms[] = {
        "kind,size,age\ncat,1,2\ndog,3,4\n",
        "kind;size;age\r\ncat;1;2\r\ndog;3;4",
        "kind\tsize\tage\rcat\t1\t2\rdog\t3\t4\r",
        "kind,size,age,\ncat,1,2\ndog,3,4\n",
        "kind,size,age\ncat,1,2,\ndog,3,4,\n",
        "sep=|\nkind|size|age\ncat|1|2\ndog|3|4\n",
        "Pets, by size\nMay\n\nkind;size;age\ncat;1;2\ndog;3;4\n",
        "Pets,,\n,,\nkind,size,age\n\ncat,1,2\n,,\ndog,3,4\n\n\n",
        " kind , \"size \",age\n\"cat\", 1,2,,\ndog,3 ,4\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        cr_expect_str_eq(shown(forms[i]), "kind|size|age/cat|1|2/dog|3|4", "form %zu", i);
    }
}

Test(table, decimal_commas_are_not_delimiters)
{
    cr_expect_str_eq(shown("1,5;2,5\n3,5;4,5\n"), "1|2/1,5|2,5/3,5|4,5");
}

Test(table, a_column_of_decimal_commas_loses_no_row)
{
    const char *const column = "1\n2\n3,25\n4,5\n5,75\n";
    const table_options options = {.has_decimal_comma = true};
    cr_expect_str_eq(shown_with(column, options), "1/1/2/3,25/4,5/5,75");
    cr_expect_str_eq(shown_with("\"1,5\",2\n\"2,5\",3\n", options), "1|2/1,5|2/2,5|3");
    cr_expect_str_eq(shown_with("x,y\n1,2\n", options), "x|y/1|2");
    expect_refusal(column, "line 1: 1 cells");
}

Test(table, a_note_beside_the_table_makes_no_titles_of_the_rows_above)
{
    cr_expect_str_eq(shown("Pets,,,\nkind,size,,\ncat,1,,\ndog,2,,check\nowl,3,,\n"),
                     "kind|size||/cat|1||/dog|2||check/owl|3||");
    const char *text = "word,\n";
    for (int row = 0; row < 20; row++) {
        text = test_format("%sw%d,%s\n", text, row, row == 15 ? "check" : "");
    }
    table sheet = {0};
    ASSERT_OK(test_parse_table(text, &(table_options){0}, &sheet, &test_error));
    cr_expect_eq(table_height(&sheet), 20);
    cr_expect_eq(sheet.title_rows, 0);
    table_free(&sheet);
}

Test(table, titles_stay_titles_above_columns_that_are_mostly_empty)
{
    cr_expect_str_eq(shown("Pets,May,,\nkind,size,age,note\ncat,1,,\ndog,2,,\n"),
                     "kind|size|age|note/cat|1||/dog|2||");
}

Test(table, a_header_ends_the_titles_even_above_an_empty_column)
{
    cr_expect_str_eq(shown("Exported,May,,\nkind,food,home,\ncat,fish,sofa,\ndog,meat,yard,\n"),
                     "kind|food|home|/cat|fish|sofa|/dog|meat|yard|");
    cr_expect_str_eq(shown("Exported,May,,,\nkind,size,age,,note\ncat,1,2,,\ndog,3,4,,\n"),
                     "kind|size|age||note/cat|1|2||/dog|3|4||");
    const char *text = "size,kind,age\n1,cat,2\n";
    for (int row = 0; row < 12; row++) {
        text = test_format("Remark %c,,\n%s", 'a' + row, text);
    }
    cr_expect_str_eq(shown(text), "size|kind|age/1|cat|2");
    cr_expect_str_eq(shown("kind,size,,\ncat,1,,Mean\ndog,2,,2\nowl,3,,\nfox,2,,\n"),
                     "kind|size||/cat|1||Mean/dog|2||2/owl|3||/fox|2||");
}

Test(table, a_date_is_a_title)
{
    cr_expect_str_eq(shown("2024-01-05\n1,2\n3,4\n"), "1|2/1|2/3|4");
    cr_expect_str_eq(shown("2024\n1,2,3\n4,5,6\n"), "1|2|3/1|2|3/4|5|6");
}

Test(table, quotes)
{
    cr_expect_str_eq(shown("n\tnote\n1\t\"one\n\ttwo\"\n"), "n|note/1|one\n\ttwo");
    cr_expect_str_eq(shown("n\tnote\n1\t\"open\n2\tplain\n3\tshut\"\n"),
                     "n|note/1|\"open/2|plain/3|shut\"");
    cr_expect_str_eq(shown("n\tnote\tm\n1\t\"two\nlines\"\t2\n"), "n|note|m/1|two\nlines|2");
    cr_expect_str_eq(shown("n,note\n1,\"a, \"\"b\"\"\r\n\r\nc\"\n2,5\" disk\n"),
                     "n|note/1|a, \"b\"\n\nc/2|5\" disk");
    cr_expect_str_eq(shown("n\tnote\n1\t\"Hi\" he said\n2\t\"open\n"),
                     "n|note/1|\"Hi\" he said/2|\"open");
}

Test(table, the_header_is_inferred_or_given)
{
    cr_expect_str_eq(shown("5,cat\n6,dog\n"), "1|2/5|cat/6|dog");
    cr_expect_str_eq(shown("5,\n6,dog\n7,cat\n"), "1|2/5|/6|dog/7|cat");
    cr_expect_str_eq(shown("ham,hello\nspam,buy\nham,bye\n"), "1|2/ham|hello/spam|buy/ham|bye");
    cr_expect_str_eq(shown(",note\n0,cat\n1,dog\n"), "|note/0|cat/1|dog");
    cr_expect_str_eq(shown_with("a,b\n1,2\n", (table_options){.header = CLML_CHOICE_NO}),
                     "1|2/a|b/1|2");
    cr_expect_str_eq(shown_with("7,8\n1,2\n", (table_options){.header = CLML_CHOICE_YES}),
                     "7|8/1|2");
}

Test(table, a_single_column_keeps_its_commas_and_empty_cells)
{
    string_list likely = {0};
    ASSERT_OK(strings_add(&likely, "text", strlen("text"), &test_error));
    cr_expect_str_eq(
        shown_with("Text\nwell, yes\n\noh, no\n\"\"\n\n", (table_options){.likely_names = &likely}),
        "Text/well, yes//oh, no/");
    strings_free(&likely);
}

Test(table, faults_name_their_line)
{
    expect_refusal("a,b\n1,\"x\ny\"\n2,3,4\n5,6\n", "line 4: 3 cells, but the table has 2");
    expect_refusal("a,b\n1,2\n3\n5,6\n", "line 3: 1 cells");
    expect_refusal("a,b\n1,2\n3,\"open\n5,6\n", "line 3: a quoted cell is never closed");
    expect_refusal("a,b\n1,2\n3,\"Hi\" he said\n5,6\n", "line 3: a quoted cell goes on");
    expect_refusal("\n\n", "empty");
}

Test(table, columns_are_found_by_name)
{
    table sheet = {0};
    ASSERT_OK(test_parse_table("x,X,Größe\u00A0,ÉTÉ\n\n1,2,3,4\n", &(table_options){0}, &sheet,
                               &test_error));
    g_auto(name_index) index = {0};
    ASSERT_OK(name_index_build(&sheet.names, &index, &test_error));
    size_t column;
    ASSERT_OK(name_index_find(&index, " été", &column, &test_error));
    cr_expect_eq(column, 3);
    cr_expect_eq(table_get_row(&sheet, 0)->line, 3);
    ASSERT_OK(name_index_find(&index, "X", &column, &test_error));
    cr_expect_eq(column, 1);
    ASSERT_FAILS(name_index_find(&index, "x ", &column, &test_error), CLML_ERROR_ARGUMENT,
                 "more than one");
    ASSERT_FAILS(name_index_find(&index, "y", &column, &test_error), CLML_ERROR_ARGUMENT,
                 "no column 'y' among 'x', 'X', 'Größe', 'ÉTÉ'");
    table_free(&sheet);
}

Test(table, names_match_as_people_retype_them)
{
    static const char *const same[][2] = {
        {"bill_length_mm", "Bill Length  Mm"}, {"Sepal.Width", "sepal-width"},
        {"Größe", "GRO\u0308SSE\u00A0"},       {"ＩＤ", "id"},
        {"two\nlines", "two lines"},
    };
    static const char *const different[][2] = {
        {"x1_2", "x12"}, {"_id", "id"}, {"-1", "1"}, {"é", "e"}, {"x1", "x10"}, {"\xE9", "\xC9"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(same); i++) {
        cr_expect(names_equal(same[i][0], same[i][1]), "%s", same[i][0]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(different); i++) {
        cr_expect_not(names_equal(different[i][0], different[i][1]), "%s", different[i][0]);
    }
}
