/* Packed cells keep their values and spellings, however the work is divided. */
#include <math.h>
#include <sys/resource.h>

#include "mlp/io/reader.h"
#include "mlp/io/shares.h"
#include "support/dataset_shares.h"
#include "support/support.h"
#include "text/cell.h"

TestSuite(dataset_cells, .timeout = 60);

enum {
    ROWS = 1500 /* More than a block of cells holds. */
};

static int pick(int count)
{
    return g_rand_int_range(test_random(), 0, count);
}

static clml_dataset *decode(const GString *text, clml_dataset_options options)
{
    options.size = sizeof options;
    clml_dataset *set;
    ASSERT_OK(clml_dataset_decode(text->str, text->len, &options, &set, &test_error));
    return set;
}

static void expect_refusal(const GString *text, clml_dataset_options options, const char *message)
{
    options.size = sizeof options;
    clml_dataset *set;
    ASSERT_FAILS(clml_dataset_decode(text->str, text->len, &options, &set, &test_error),
                 CLML_ERROR_MALFORMED, message);
}

static void append_digits(GString *text, int count)
{
    for (int d = 0; d < count; d++) {
        g_string_append_c(text, (char)(pick(3) ? '0' + pick(10) : '0'));
    }
}

/* Of every length, around each limit of the packed forms. `style` favours whole numbers (0), short
 * fractions (1) or long ones (2). */
static const char *spell_number(int style, char mark)
{
    static const char *const EDGES[] = {"0",  "-0", "67108863", "67108864",         "-67108863",
                                        "+7", "07", "1e3",      "9007199254740993", "(12)"};
    if (pick(20) == 0) {
        return EDGES[pick(G_N_ELEMENTS(EDGES))];
    }
    g_autoptr(GString) text = g_string_new(pick(2) ? "-" : pick(30) ? "" : "$");
    style = pick(10) ? style : pick(3);
    append_digits(text, 1 + pick(style == 0 ? 18 : 4));
    if (style > 0) {
        g_string_append_c(text, mark);
        append_digits(text, pick(style == 1 ? 6 : 22));
        g_string_append(text, pick(10) ? "" : "e-07");
    }
    return test_format("%s", text->str);
}

Test(dataset_cells, values_and_kept_spellings_are_exact)
{
    static const char *const NAMES[] = {"y"};
    for (int round = 0; round < 12; round++) {
        const char mark = round % 2 ? ',' : '.';
        const bool keeps = round >= 6;
        const char *cells[ROWS];
        g_autoptr(GString) text = g_string_new("x;y\n");
        for (int r = 0; r < ROWS; r++) {
            cells[r] = spell_number(round % 3, mark);
            g_string_append_printf(text, "%d;%s\n", r % 7, cells[r]);
        }
        clml_dataset *set = decode(text, (clml_dataset_options){.target_columns = {NAMES, 1},
                                                                .keep_columns = {NAMES, keeps},
                                                                .task = CLML_TASK_REGRESS});
        for (int r = 0; r < ROWS; r++) {
            double value;
            cr_assert(cell_read_number(cells[r], mark, &value), "%s", cells[r]);
            const double read = clml_dataset_get_info(set)->true_targets[r];
            cr_assert(read == value && signbit(read) == signbit(value), "%s is %a", cells[r], read);
            cr_assert(!keeps || strcmp(clml_dataset_cell(set, r, 0), cells[r]) == 0, "%s",
                      cells[r]);
        }
        clml_dataset_destroy(set);
    }
}

static const char *pick_word(const char *words)
{
    g_auto(GStrv) list = g_strsplit(words, "|", -1);
    return test_format("%s", list[pick((int)g_strv_length(list))]);
}

Test(dataset_cells, a_pattern_gives_the_value_and_the_spelling_of_its_cell)
{
    int patterns = 0;
    for (int round = 0; round < 20000; round++) {
        g_autoptr(GString) text = g_string_new(pick_word("||||-|+|$|-€ |(|\u2212"));
        append_digits(text, pick(4));
        for (int parts = pick(3); parts > 0; parts--) {
            g_string_append(text, pick_word(".|.|,|,| |'"));
            append_digits(text, pick(2) ? 3 : pick(12));
        }
        g_string_append(text, pick_word("||||000000000000"));
        g_string_append(text, pick_word("|||e+05|E-3|e22|e-31|e+32|e36|e-310|e"));
        g_string_append(text, pick_word("||||||%| €|)|-"));
        number_pattern pattern = {0};
        uint64_t digits;
        if (!pattern_split(span_of(text->str), &pattern, &digits) || !pattern_analyze(&pattern)) {
            continue;
        }
        patterns++;
        cr_assert_str_eq(pattern_spell(&pattern, digits, (char[PATTERN_BYTES]){0}), text->str);
        for (const char *mark = ".,"; *mark; mark++) {
            double value;
            const double read = pattern_value(&pattern, digits, *mark);
            cr_assert(cell_read_number(text->str, *mark, &value)
                          ? read == value && !signbit(read) == !signbit(value)
                          : isnan(read),
                      "%s with '%c' is %a", text->str, *mark, read);
        }
    }
    cr_assert_gt(patterns, 3000);
}

Test(dataset_cells, numbers_as_programs_write_them_are_not_texts)
{
    static const char *const CELLS[] = {"1.234e+05",
                                        "1,23E+05",
                                        "1.234",
                                        "-1.234e-30",
                                        "1,234,567",
                                        "1.234,50",
                                        "1 234,5",
                                        "$1,299.90",
                                        "12.5%",
                                        ".5",
                                        "123456789012",
                                        "0.30000000000000004",
                                        "1.234560000000000000e+05"};
    for (size_t c = 0; c < G_N_ELEMENTS(CELLS); c++) {
        g_auto(table) sheet = {0};
        ASSERT_OK(strings_add_text(&sheet.names, "x", &test_error));
        ASSERT_OK(table_start_row(&sheet, 1, &test_error));
        ASSERT_OK(strings_add_text(&sheet.cells, CELLS[c], &test_error));
        packer with = {0};
        ASSERT_OK(pack_rows(&with, &(table_packing){.columns = &(column_packing){0}}, &sheet, 1,
                            &test_error));
        const cell_run cells = block_column(with.blocks.items, 0);
        cr_expect(!packed_is_text(cells_get(&cells, 0)), "%s", CELLS[c]);
        packer_free(&with);
    }
}

Test(dataset_cells, a_doubtful_point_before_an_exponent_is_settled_like_any_other)
{
    g_autoptr(GString) text = g_string_new("x;y\n1;1.234e+05\n2;5.678e+02\n");
    clml_dataset_options options = {.task = CLML_TASK_REGRESS};
    expect_refusal(text, options, "line 2, column 'y': '1.234e+05' is ambiguous");
    options.decimal_comma = CLML_CHOICE_NO;
    clml_dataset *set = decode(text, options);
    cr_assert_eq(clml_dataset_get_info(set)->true_targets[1], 567.8);
    clml_dataset_destroy(set);
}

Test(dataset_cells, a_listed_missing_cell_may_have_any_form_of_number)
{
    static const char *const MISSING[] = {"9,999", "$0.00", "9.999e+09", "-9999.9999999999999"};
    for (size_t m = 0; m < G_N_ELEMENTS(MISSING); m++) {
        g_autoptr(GString) text =
            g_string_new(test_format("x;y\n1.5;a\n%s;b\n2.5;a\n", MISSING[m]));
        clml_dataset *set = decode(text, (clml_dataset_options){.missing_cells = {&MISSING[m], 1}});
        cr_expect_eq(clml_dataset_get_info(set)->filled_cells, 1, "%s", MISSING[m]);
        clml_dataset_destroy(set);
    }
}

static const char *spell_label(int number)
{
    return test_format("%d.1000000000000000%s", number / 2, number % 2 ? "0" : "");
}

/* The first rows have only long fractions, and only the later ones show that they are labels. */
Test(dataset_cells, long_fractions_that_turn_out_to_be_labels_stay_as_written)
{
    enum {
        FRACTIONS = 40
    };
    g_autoptr(GString) text = g_string_new("kind,label\n");
    for (int r = 0; r < ROWS; r++) {
        const char *cell = r < ROWS / 3 ? spell_label(r % FRACTIONS) : "other";
        g_string_append_printf(text, "%s,%s\n", cell, cell);
    }
    text_set_block_bytes(2000);
    clml_dataset *set = decode(text, (clml_dataset_options){0});
    const string_list *lists[] = {&set->encoding.labels, &set->encoding.categories};
    for (size_t l = 0; l < G_N_ELEMENTS(lists); l++) {
        cr_assert_eq(strings_count(lists[l]), FRACTIONS + 1);
        for (int f = 0; f < FRACTIONS; f++) {
            cr_assert_str_eq(strings_get(lists[l], f), spell_label(f));
        }
    }
    clml_dataset_destroy(set);
    expect_same_shares(test_temp_file("rows.csv", text->str, text->len), NULL);
}

Test(dataset_cells, long_fractions_that_the_options_make_classes_stay_as_written)
{
    g_autoptr(GString) text = g_string_new("x,y\n");
    for (int r = 0; r < ROWS; r++) {
        g_string_append_printf(text, "%d,%s\n", r % 7, spell_label(r % 40));
    }
    clml_dataset *set = decode(text, (clml_dataset_options){.task = CLML_TASK_CLASSIFY});
    for (int r = 0; r < ROWS; r++) {
        cr_assert_str_eq(strings_get(&set->encoding.labels, set->info.labels[r]),
                         spell_label(r % 40));
    }
    clml_dataset_destroy(set);
}

static GString *write_mixed_table(void)
{
    static const char *const COLOURS[] = {"red", "Red", "\"NA\"", "NA", "\"sea\ngreen\"",
                                          "4",   "4.0"};
    GString *text = g_string_new("Survey\n\nname,id,short,long,colour,label,remark\n");
    double sum = 0;
    for (int r = 0; r < ROWS; r++) {
        const int size = pick(50) ? pick(1000) : -999;
        sum += size;
        g_string_append_printf(text, "p%d,%d,%d,%s,%s,%s,remark %d of %040d\n", r % 3,
                               2000000000 + r, size, pick(30) ? spell_number(2, '.') : "",
                               COLOURS[pick(G_N_ELEMENTS(COLOURS))],
                               pick(40) ? pick(2) ? "a" : "b" : "", r, ROWS);
        sum -= size < 0 ? size : 0;
    }
    g_string_append_printf(text, "Total,,%.0f,,,,\n\nSource: a survey,,,,,,\n", sum);
    return text;
}

Test(dataset_cells, blocks_and_threads_change_nothing)
{
    g_autoptr(GString) text = write_mixed_table();
    clml_dataset_options options = {.size = sizeof options,
                                    .keep_columns = {(const char *[]){"colour"}, 1},
                                    .missing_cells = {(const char *[]){"-999", "NA"}, 2},
                                    .validation_fraction = 0.25,
                                    .threads = 1};
    clml_dataset *expected = decode(text, options);
    const clml_dataset_info *all = clml_dataset_get_info(expected);
    cr_assert(all->totals_line > ROWS && all->notes_line == all->totals_line + 2);
    cr_assert_eq(all->row_count + all->rows_without_target, ROWS);
    cr_assert_eq(clml_dataset_get_column(expected, 1)->role, CLML_COLUMN_IDENTIFIER);
    for (int round = 0; round < 12; round++) {
        text_set_block_bytes(30 << round);
        options.threads = 1 + (size_t)round % 5;
        rows_set_spare_bytes(round % 2 ? 0 : SIZE_MAX);
        clml_dataset *set = decode(text, options);
        const clml_dataset_info *info = clml_dataset_get_info(set);
        cr_assert(info->row_count == all->row_count && info->input_count == all->input_count &&
                  info->filled_cells == all->filled_cells &&
                  info->totals_line == all->totals_line && info->notes_line == all->notes_line);
        for (size_t row = 0; row < all->row_count; row++) {
            cr_assert(test_is_same_row(set, row, expected, row), "row %zu", row);
        }
        clml_dataset_destroy(set);
    }
    clml_dataset_destroy(expected);
    text_set_block_bytes(2000);
    expect_same_shares(test_temp_file("rows.csv", text->str, text->len), &options);
}

Test(dataset_cells, the_first_bad_cell_is_named_whatever_its_column_or_part)
{
    for (int round = 0; round < 20; round++) {
        const int first = pick(ROWS / 2);
        const int column = pick(3);
        g_autoptr(GString) text = g_string_new("a,b,y\n");
        for (int r = 0; r < ROWS; r++) {
            const int bad = r == first ? column : r > first && pick(20) == 0 ? pick(3) : -1;
            g_string_append_printf(text, "%s,%s,%s\n",
                                   bad == 0 ? "x"
                                   : r % 2  ? "1.5"
                                            : "2",
                                   bad == 1 ? "x"
                                   : r % 3  ? "1.5"
                                            : "2",
                                   bad == 2 ? "x" : "0.5");
        }
        text_set_block_bytes(100 + pick(3000));
        expect_refusal(text, (clml_dataset_options){.validation_fraction = 0.5, .threads = 4},
                       test_format("line %d, column '%c': 'x' is not", first + 2, "aby"[column]));
    }
}

Test(dataset_cells, a_long_fraction_with_the_wrong_mark_is_refused)
{
    static const char *const FIRST[] = {"1.2340000000000000000", "3.000000000000",
                                        "1.000000000e-07"};
    for (size_t f = 0; f < G_N_ELEMENTS(FIRST); f++) {
        g_autoptr(GString) text = g_string_new(test_format("x;y\n%s;1\n", FIRST[f]));
        for (int r = 0; r < ROWS; r++) {
            g_string_append_printf(text, "%d%c123456789;%d\n", r, r < 200 ? '.' : ',', r % 2);
        }
        expect_refusal(text, (clml_dataset_options){0},
                       test_format("line 2, column 'x': '%s' has another", FIRST[f]));
    }
}

static long peak_kilobytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

/* Writes 60 MB, with a padded number or a long remark in each row. */
static void expect_text_is_not_held(const char *remark)
{
    const char *path = test_temp_path("long.csv");
    FILE *file = fopen(path, "w");
    cr_assert(file);
    fputs("x,remark,label\n", file);
    for (int r = 0; r < 10 * ROWS; r++) {
        fprintf(file, "%d.5,%s%4000d,%d\n", r % 9, remark, r, r % 2);
    }
    cr_assert_eq(fclose(file), 0);
    const clml_dataset_options options = {.size = sizeof options, .threads = 2};
    G_GNUC_UNUSED const long before = peak_kilobytes();
    clml_dataset *set;
    ASSERT_OK(clml_dataset_load(path, &options, &set, &test_error));
    cr_expect_eq(clml_dataset_get_info(set)->row_count, 10 * ROWS);
    cr_expect_eq(clml_dataset_get_column(set, 1)->role,
                 *remark ? CLML_COLUMN_FREE_TEXT : CLML_COLUMN_IDENTIFIER);
#ifndef __SANITIZE_ADDRESS__ /* It keeps freed memory. */
    cr_expect_lt(peak_kilobytes() - before, 40000, "kB, for a file of 60 MB");
#endif
    clml_dataset_destroy(set);
}

Test(dataset_cells, the_text_is_not_held)
{
    expect_text_is_not_held("");
}

Test(dataset_cells, much_free_text_is_not_held)
{
    rows_set_spare_bytes(1 << 20);
    expect_text_is_not_held("this is row");
}
