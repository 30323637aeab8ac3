/* Packed cells keep their values and spellings, however the work is divided. */
#include <math.h>
#include <sys/resource.h>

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

static GString *write_mixed_table(void)
{
    static const char *const COLOURS[] = {"red", "Red", "\"NA\"", "NA", "\"sea\ngreen\"",
                                          "4",   "4.0"};
    GString *text = g_string_new("Survey\n\nname,id,short,long,colour,label\n");
    double sum = 0;
    for (int r = 0; r < ROWS; r++) {
        const int size = pick(50) ? pick(1000) : -999;
        sum += size;
        g_string_append_printf(text, "p%d,%d,%d,%s,%s,%s\n", r % 3, 2000000000 + r, size,
                               pick(30) ? spell_number(2, '.') : "",
                               COLOURS[pick(G_N_ELEMENTS(COLOURS))],
                               pick(40) ? pick(2) ? "a" : "b" : "");
        sum -= size < 0 ? size : 0;
    }
    g_string_append_printf(text, "Total,,%.0f,,,\n\nSource: a survey,,,,,\n", sum);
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
    static const char *const FIRST[][2] = {
        {"1.234000000000", "1.2340"}, {"3.000000000000", "3.0"}, {"1.000000000e-07", "1.0e-07"}};
    for (size_t f = 0; f < G_N_ELEMENTS(FIRST); f++) {
        g_autoptr(GString) text = g_string_new(test_format("x;y\n%s;1\n", FIRST[f][0]));
        for (int r = 0; r < ROWS; r++) {
            g_string_append_printf(text, "%d%c123456789;%d\n", r, r < 200 ? '.' : ',', r % 2);
        }
        expect_refusal(text, (clml_dataset_options){0},
                       test_format("line 2, column 'x': '%s' has another", FIRST[f][1]));
    }
}

static long peak_kilobytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

Test(dataset_cells, the_text_is_not_held)
{
    const char *path = test_temp_path("padded.csv");
    FILE *file = fopen(path, "w");
    cr_assert(file);
    for (int r = 0; r < 10 * ROWS; r++) {
        fprintf(file, "%d.5,%4000d\n", r % 9, r % 2);
    }
    cr_assert_eq(fclose(file), 0);
    const clml_dataset_options options = {.size = sizeof options, .threads = 2};
    const long before = peak_kilobytes();
    clml_dataset *set;
    ASSERT_OK(clml_dataset_load(path, &options, &set, &test_error));
    cr_expect_eq(clml_dataset_get_info(set)->row_count, 10 * ROWS);
    cr_expect_lt(peak_kilobytes() - before, 40000, "kB, for a file of 60 MB");
    clml_dataset_destroy(set);
}
