/* Other tables of the same kinds as those in this folder, through the library. */
#include "mlp/io/shares.h"
#include "mlp/model/dataset.h"
#include "mlp/model/model.h"
#include "support/support.h"
#include "support/tables.h"

TestSuite(table_kinds, .timeout = 120);

enum {
    ROWS = 40
};

/* They stay reachable until the test's process ends. */
static GSList *held;

static clml_status try_reading(const char *text, clml_dataset_options options, clml_dataset **out)
{
    options.size = sizeof options;
    expect_same_shares(test_temp_file("table", text, strlen(text)), &options);
    const clml_status status = clml_dataset_decode(text, strlen(text), &options, out, &test_error);
    held = g_slist_prepend(held, *out);
    return status;
}

static const clml_dataset *read_with(const char *text, clml_dataset_options options)
{
    clml_dataset *set;
    cr_assert_eq(try_reading(text, options, &set), CLML_OK, "%s in %.60s", test_error.message,
                 text);
    return set;
}

static const clml_dataset *read_table(const char *text)
{
    return read_with(text, (clml_dataset_options){0});
}

static void expect_refusal(const char *text, const char *words)
{
    ASSERT_FAILS(try_reading(text, (clml_dataset_options){0}, &(clml_dataset *){0}),
                 CLML_ERROR_MALFORMED, words);
}

/* Two fractions and a class in each, parted by `gap`. */
static const char *make_rows(const char *gap)
{
    const char *text = "";
    for (int r = 0; r < ROWS; r++) {
        text =
            test_format("%s%d.25%s%d.5%s%d\n", text, r * 7 % 9, gap, r * 5 % 11 + 20, gap, r % 2);
    }
    return text;
}

static const char *first_role(const char *name, int rows, int first, int step, int period)
{
    g_autoptr(GString) text = g_string_new(name);
    g_string_append(text, ",a,label\n");
    for (int r = 0; r < rows; r++) {
        g_string_append_printf(text, "%d,0.%d,%d\n", first + r % period * step, r % 7, r % 2);
    }
    return clml_column_role_name(clml_dataset_get_column(read_table(text->str), 0)->role);
}

Test(table_kinds, names_tell_identifiers_from_quantities)
{
    static const char *const identifiers[] = {
        "Nr",      "userid",   "Customer Number", "numero_cliente", "id_cliente", "Artikel-Nr.",
        "order #", "顧客番号", "Номер",           "ISBN",           "record",     "level_0"};
    static const char *const quantities[] = {"amount_paid", "num_visits", "population",
                                             "revenue_per_customer", "number of staff"};
    for (size_t i = 0; i < COUNT_OF(identifiers); i++) {
        cr_expect_str_eq(first_role(identifiers[i], ROWS, 5003, 37, ROWS), "identifier", "%s",
                         identifiers[i]);
    }
    for (size_t i = 0; i < COUNT_OF(quantities); i++) {
        cr_expect_str_eq(first_role(quantities[i], ROWS, 5003, 37, ROWS), "number", "%s",
                         quantities[i]);
    }
}

Test(table_kinds, a_run_numbers_the_rows_unless_it_repeats_or_measures)
{
    cr_expect_str_eq(first_role("foo", ROWS, 1, 1, ROWS), "identifier");
    cr_expect_str_eq(first_role("foo", 12000, 1001, 1, 12000), "identifier");
    cr_expect_str_eq(first_role("foo", 15000, 0, 1, 12000), "number");
    cr_expect_str_eq(first_role("foo", 48, 0, 1, 24), "number");
    cr_expect_str_eq(first_role("foo", ROWS, 1960, 1, ROWS), "number");
    cr_expect_str_eq(first_role("day", ROWS, 1, 1, ROWS), "number");
    cr_expect_str_eq(first_role("week_no", ROWS, 1, 1, ROWS), "number");
}

Test(table_kinds, numbers_are_judged_as_their_marks_and_names_make_them)
{
    cr_expect_str_eq(first_role("Sale Date", ROWS, 45000, 3, ROWS), "date input");
    cr_expect_str_eq(first_role("income", ROWS, 45000, 3, ROWS), "number");
    const clml_dataset *set = read_table("id;a;label\n370.124;0,5;p\n736.864;1,5;q\n");
    cr_expect_eq(clml_dataset_get_column(set, 0)->role, CLML_COLUMN_IDENTIFIER);
}

static const char *const COLUMNS[][4] = {
    {"category", "1.2.0", "1.10.2", "2.0.11"},
    {"category", "16:10", "16:9", "1:20"},
    {"category", "Oct4", "Sep2", "Mar1"},
    {"category", "10-10-10", "20-20-20", "5-10-10"},
    {"category", "Red", "red", "blue"},
    {"category", "\"NA\"", "NA", "EU"},
    {"date input", "2024-01-01", "2024-01-02", "2024-02-01"},
    {"date input", "1/2/24", "1/13/24", "2/3/24"},
    {"date", "May 2024 a", "May 2024 b", "June 2024 a"},
    {"number", "1.234", "12.500", "3.000"},
    {"number", "#WERT!", "1", "2"},
    {"number", "Err:502", "1", "2"},
    {"number", "#N/D", "1", "2"},
    {"number", "\"NA\"", "1", "2"},
};

/* Each of COLUMNS, a row number, an hour, and a class. */
static const char *make_mixed(const int *order)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t c = 0; c < COUNT_OF(COLUMNS); c++) {
        g_string_append_printf(text, "c%zu,", c);
    }
    g_string_append(text, "foo,bar,label\n");
    for (int r = 0; r < 48; r++) {
        const int row = order ? order[r] : r;
        for (size_t c = 0; c < COUNT_OF(COLUMNS); c++) {
            g_string_append_printf(text, "%s,", COLUMNS[c][1 + row % 3]);
        }
        g_string_append_printf(text, "%d,%d,%s\n", row, row % 24,
                               (const char *[]){"1", "1.0", "01", "001"}[row % 4]);
    }
    return test_format("%s", text->str);
}

static const char *join(const string_list *list)
{
    const char *text = "";
    for (size_t i = 0; i < strings_count(list); i++) {
        text = test_format("%s%s|", text, strings_get(list, i));
    }
    return text;
}

Test(table_kinds, columns_are_told_by_their_values_in_any_order)
{
    const clml_dataset *sorted = read_table(make_mixed(NULL));
    for (size_t c = 0; c < COUNT_OF(COLUMNS); c++) {
        cr_expect_str_eq(clml_column_role_name(clml_dataset_get_column(sorted, c)->role),
                         COLUMNS[c][0], "%s", COLUMNS[c][1]);
    }
    cr_expect_str_eq(join(&sorted->encoding.labels), "001|01|1|");
    GRand *random = test_random();
    for (int round = 0; round < 20; round++) {
        int order[48] = {0};
        for (int r = 0; r < 48; r++) {
            const int other = g_rand_int_range(random, 0, r + 1);
            order[r] = order[other];
            order[other] = r;
        }
        const clml_dataset *shuffled = read_table(make_mixed(order));
        for (size_t c = 0; c < sorted->info.column_count; c++) {
            cr_assert_eq(clml_dataset_get_column(shuffled, c)->role,
                         clml_dataset_get_column(sorted, c)->role);
        }
        cr_assert_str_eq(join(&shuffled->encoding.categories), join(&sorted->encoding.categories));
        cr_assert_str_eq(join(&shuffled->encoding.labels), join(&sorted->encoding.labels));
        cr_assert_eq(shuffled->info.filled_cells, sorted->info.filled_cells);
    }
}

Test(table_kinds, a_row_of_cells_is_matched_as_a_file_is)
{
    const clml_dataset *set =
        read_with("k,label\n4,a\n2.5,b\n01,a\n001,b\n\"NA\",a\n-9,b\n",
                  (clml_dataset_options){.categorical_columns = {(const char *[]){"k"}, 1},
                                         .missing_cells = {(const char *[]){"-9"}, 1}});
    cr_assert_str_eq(join(&set->encoding.categories), "001|01|2.5|4|NA|");
    const clml_mlp_model model = {.encoding = set->encoding};
    static const struct {
        const char *cell;
        int category;
    } cases[] = {{"4.0", 3}, {"4e+00", 3}, {"2.50", 2}, {"01", 1},
                 {"1", -1},  {"NA", 4},    {"-9.0", -1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        float inputs[5];
        ASSERT_OK(mlp_encode_row(&model.encoding, &cases[i].cell, inputs, &test_error));
        set = read_with(test_format("k\n%s\n", cases[i].cell),
                        (clml_dataset_options){.model = &model});
        for (int k = 0; k < 5; k++) {
            cr_expect(inputs[k] == (k == cases[i].category) && set->info.inputs[k] == inputs[k],
                      "%s", cases[i].cell);
        }
    }
}

Test(table_kinds, quotes_mean_nothing_if_every_cell_has_them)
{
    cr_expect_eq(
        read_table("\"a\",\"label\"\n\"1\",\"p\"\n\"2\",\"q\"\n\"3\",\"NA\"\n")->info.row_count, 2);
}

Test(table_kinds, headers_may_be_numbers)
{
    static const char *const headers[] = {"0,1,2",
                                          "2019,2021,2024",
                                          "400,410,420",
                                          "2024-01,2024-02,2024-03",
                                          "Sales,,\n2025,2024,2023",
                                          "a,b,label\n-,-,"};
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        const clml_dataset *set = read_table(test_format("%s\n%s", headers[i], make_rows(",")));
        cr_expect(set->info.has_header && set->info.row_count == ROWS, "%s", headers[i]);
    }
    cr_expect_eq(read_table(test_format("3,20,1\n%s", make_rows(",")))->info.row_count, ROWS + 1);
    expect_refusal("0,1,2\n5,9,1\n7,3,4\n0,8,8\n2,0,1\n9,9,0\n4,1,3\n6,2,2\n1,7,5\n",
                   "line 1 may name the columns or be a row of data");
    const char *titled = "Sales, by shop\nshop,2023,2024\n";
    for (int r = 0; r < ROWS; r++) {
        titled = test_format("%ss%d,%d.5,1.%d\n", titled, r, r, r);
    }
    cr_expect_eq(read_table(titled)->info.row_count, ROWS);
    /* A row that holds the model's names in another order is not its header. */
    const clml_mlp_model model = {
        .encoding = read_table(test_format("0,1,2\n%s", make_rows(",")))->encoding};
    cr_expect_eq(read_with("1,0\n5,1\n", (clml_dataset_options){.model = &model})->info.row_count,
                 2);
    cr_expect_eq(read_with("0,1\n5,1\n", (clml_dataset_options){.model = &model})->info.row_count,
                 1);
}

Test(table_kinds, aligned_files_are_read_as_their_csv_is)
{
    const clml_dataset *clean = read_table(make_rows(","));
    static const char *const forms[][2] = {{"", " "},
                                           {"# a b label\n", " "},
                                           {"# made by a script today\n  a  b  label\n", "    "},
                                           {"", " \t\t "}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const clml_dataset *set =
            read_table(test_format("%s%s", forms[i][0], make_rows(forms[i][1])));
        cr_assert(set->info.row_count == ROWS && set->info.input_count == 2, "form %zu", i);
        cr_expect_arr_eq(set->info.inputs, clean->info.inputs, sizeof(float) * 2 * ROWS);
    }
    cr_expect_str_eq(
        join(&read_table("\"a\" \"city\"\n\"1\" 2.5 \"New  York\"\n\"2\" 3.5 \"Rome\"\n")
                  ->encoding.labels),
        "New  York|Rome|");
    cr_expect_eq(read_table("7 5 0\n2 9 1\n4 4 1\n")->info.row_count, 3);
    cr_expect_eq(read_table("1,5  2,5\n3,5  4,25\n")->info.column_count, 2);
    cr_expect_eq(read_table("1 234\t5 678\n2 345\t6 789\n")->info.column_count, 2);
    expect_refusal("3 2 1\n0 1 1\n1 0 1\n", "FANN");
}

Test(table_kinds, notes_below_are_left_out_but_a_cut_row_is_an_error)
{
    static const char *const footers[] = {"Source: x,,\n", "\nNotes\n1) a, b\n", "(40 rows)\n",
                                          "Exported by Anna\n2024-01-05\n", ",,\nSource: a, b,\n"};
    const char *table_text = test_format("a,b,label\n%s", make_rows(","));
    for (size_t i = 0; i < COUNT_OF(footers); i++) {
        const clml_dataset *set = read_table(test_format("%s%s", table_text, footers[i]));
        cr_expect(set->info.row_count == ROWS && set->info.notes_line > ROWS + 1, "%s", footers[i]);
    }
    expect_refusal(test_format("%s1.5,2\n", table_text), "line 42: 2 cells");
    expect_refusal(test_format("%s\nSource: x\n1,2,0\n", table_text), "line 43: 1 cells");
    cr_expect_eq(
        read_table("shop,a,target\np,1,1.5\nq,2,2.5\nr,2,3.5\nMean,1.67,2.5\n")->info.totals_line,
        5);
}

static void expect_shape(const char *text, size_t rows, size_t titles)
{
    table sheet = {0};
    ASSERT_OK(test_parse_table(text, &(table_options){0}, &sheet, &test_error));
    cr_expect(table_height(&sheet) == rows && sheet.title_rows == titles && sheet.has_header,
              "%zu rows and %zu titles in\n%s", table_height(&sheet), sheet.title_rows, text);
    table_free(&sheet);
}

Test(table_kinds, a_note_beside_any_row_costs_none)
{
    static const char *const forms[][2] = {
        {"word,\n", "w%,"}, {"word,,\n", "w%,,"}, {"a,b,,\n", "%,p,,"}, {"a,b,,,\n", "p%,q%,,,"}};
    for (size_t f = 0; f < COUNT_OF(forms); f++) {
        for (int noted = 0; noted < 12; noted++) {
            g_autoptr(GString) text = g_string_new(forms[f][0]);
            for (int r = 0; r < 12; r++) {
                g_string_append_printf(text, "%s%s\n", forms[f][1], r == noted ? "check" : "");
                g_string_replace(text, "%", test_format("%d", r), 0);
            }
            expect_shape(text->str, 12, 0);
        }
    }
}

Test(table_kinds, titles_may_outnumber_the_rows)
{
    static const char *const forms[][2] = {
        {"Remark,,\n", "kind,size,age\ncat,1,2\ndog,3,4\n"},
        {"Remark,,\n", "kind,food,home\ncat,fish,sofa\ndog,meat,yard\n"},
        {"Remark\n", "kind,size,age\ncat,1,2\ndog,3,4\n"},
        {"Date:,May,\n", "kind,size,age\ncat,1,2\ndog,3,4\n"},
    };
    for (size_t f = 0; f < COUNT_OF(forms); f++) {
        const char *text = forms[f][1];
        for (size_t titles = 1; titles < 16; titles++) {
            text = test_format("%s%s", forms[f][0], text);
            expect_shape(text, 2, titles);
        }
    }
}

Test(table_kinds, titles_may_outnumber_the_sample)
{
    static const char *const forms[][3] = {{"# key: a, b\n", "a,b,label\n", ","},
                                           {"# key: value\n", "# a b label\n", " "},
                                           {"A remark,,\n", "a,b,label\n", ","},
                                           {"Key: value\n", "a;b;label\n", ";"}};
    for (size_t f = 0; f < COUNT_OF(forms); f++) {
        const char *text = test_format("%s%s", forms[f][1], make_rows(forms[f][2]));
        for (size_t titles = 1; titles <= 210; titles++) {
            text = test_format("%s%s", forms[f][0], text);
            if (titles % 70 == 0 || titles == 99) {
                const clml_dataset *set = read_table(text);
                cr_expect(set->info.row_count == ROWS && set->info.title_rows == titles &&
                              set->info.has_header,
                          "%zu of %s", titles, forms[f][0]);
            }
        }
    }
}

Test(table_kinds, uneven_numbers_and_years_above_years_are_not_trained_on)
{
    cr_expect_eq(read_table(test_format("405,450,633\n%s", make_rows(",")))->info.row_count, ROWS);
    const char *text = "2019,2020,2021\n";
    for (int r = 0; r < ROWS; r++) {
        text = test_format("%s%d,%d,%d\n", text, 1950 + r * 7 % 90, 1960 + r * 13 % 97,
                           1955 + r * r % 83);
    }
    expect_refusal(text, "line 1 may name the columns");
}

Test(table_kinds, a_swept_quantity_is_an_input)
{
    static const char *const names[] = {"temperature", "Depth (m)", "dose_mg", "dayofyear"};
    for (size_t n = 0; n < COUNT_OF(names); n++) {
        cr_expect_str_eq(first_role(names[n], ROWS, 0, 1, ROWS), "number", "%s", names[n]);
    }
    cr_expect_str_eq(first_role("CUSTNO", ROWS, 5000, 37, ROWS), "identifier");
}
