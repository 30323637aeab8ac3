/* Random tables, cut into blocks anywhere, must give the cells that were written. */
#include "support/support.h"
#include "text/table.h"

TestSuite(table_blocks, .timeout = 60);

enum {
    ROUNDS = 150,
    COLUMNS = 3,
    MOST_ROWS = 160,
    MOST_THREADS = 4,
};

typedef struct written_table {
    GString *text;
    GString *rows; /* As describe_rows gives them. */
    size_t lines;
    char delimiter;
    const char *line_end;
} written_table;

static int pick(size_t count)
{
    return g_rand_int_range(test_random(), 0, (int)count);
}

static void end_line(written_table *out)
{
    g_string_append(out->text, out->line_end);
    out->lines++;
}

static void write_cell(written_table *out)
{
    static const char *const BARE[] = {"1.5", "word", "5\"", "a\"\"b", "seventeen-letters"};
    static const char PIECES[] = "ab \n\n\",;|";
    if (pick(2)) {
        const char *cell = BARE[pick(G_N_ELEMENTS(BARE))];
        g_string_append_printf(out->text, "%s%s", pick(4) ? "" : " ", cell);
        g_string_append(out->rows, cell);
        return;
    }
    g_string_append(out->text, pick(4) ? "\"" : " \"");
    for (int left = pick(pick(8) ? 6 : 60); left > 0; left--) {
        const char piece = PIECES[pick(strlen(PIECES))];
        g_string_append_c(out->rows, piece);
        if (piece == '\n') {
            end_line(out);
        } else {
            g_string_append_printf(out->text, "%c%s", piece, piece == '"' ? "\"" : "");
        }
    }
    g_string_append(out->text, pick(4) ? "\"" : "\" ");
}

static void write_rows(written_table *out, int count)
{
    for (int r = 0; r < count; r++) {
        g_string_append_printf(out->rows, "<%zu>%d/", out->lines + 1, r);
        g_string_append_printf(out->text, "%d", r);
        for (int c = 1; c < COLUMNS; c++) {
            g_string_append_c(out->text, out->delimiter);
            write_cell(out);
            g_string_append_c(out->rows, '/');
        }
        for (int ends = pick(10) ? 1 : 2; ends > 0; ends--) {
            end_line(out);
        }
    }
}

static written_table start_table(void)
{
    static const char *const LINE_ENDS[] = {"\n", "\r\n", "\r"};
    static const char DELIMITERS[] = ",;\t ";
    written_table out = {.text = g_string_new(""),
                         .rows = g_string_new(""),
                         .delimiter = DELIMITERS[pick(strlen(DELIMITERS))],
                         .line_end = LINE_ENDS[pick(G_N_ELEMENTS(LINE_ENDS))]};
    g_string_append_printf(out.text, "n%ca%cb", out.delimiter, out.delimiter);
    end_line(&out);
    return out;
}

typedef struct description {
    GString *parts[MOST_THREADS];
    GString *all;
} description;

static clml_status start_afresh(const table *first_rows, void *user, clml_error *error)
{
    (void)first_rows;
    (void)error;
    description *out = user;
    for (size_t t = 0; t < MOST_THREADS; t++) {
        g_string_truncate(out->parts[t], 0);
    }
    g_string_truncate(out->all, 0);
    return CLML_OK;
}

static clml_status describe_rows(const table *rows, const text_block *block, void *user,
                                 clml_error *error)
{
    (void)error;
    GString *part = ((description *)user)->parts[block->thread];
    for (size_t r = 0; r < table_height(rows); r++) {
        g_string_append_printf(part, "<%zu>", table_get_row(rows, r)->line);
        for (size_t c = 0; c < table_width(rows); c++) {
            const text_span cell = table_cell_span(rows, r, c);
            g_string_append_printf(part, "%.*s/", (int)span_length(cell), cell.start);
        }
    }
    return CLML_OK;
}

static clml_status join_part(const text_block *block, void *user, clml_error *error)
{
    (void)error;
    description *out = user;
    g_string_append(out->all, out->parts[block->thread]->str);
    g_string_truncate(out->parts[block->thread], 0);
    return CLML_OK;
}

/* Gives the rows, or the message. With `wanted`, the rows are those of a second reading. */
static const char *read_in_blocks(const char *text, char delimiter, const text_range *wanted)
{
    text_set_block_bytes(1 + pick(pick(2) ? 20 : 400));
    description out = {.all = g_string_new("")};
    for (size_t t = 0; t < MOST_THREADS; t++) {
        out.parts[t] = g_string_new("");
    }
    const table_visitor visitor = {start_afresh, describe_rows,          join_part,
                                   &out,         1 + pick(MOST_THREADS), false};
    const table_options options = {
        .delimiter = delimiter, .header = CLML_CHOICE_YES, .leaves_out_notes = true};
    g_auto(input_file) file = {0};
    g_auto(table) sheet = {0};
    text_reader *reader;
    ASSERT_OK(input_open(&file, (input_source){.data = text, .size = strlen(text)}, &test_error));
    ASSERT_OK(text_reader_open(&file, NULL, &reader, &test_error));
    const clml_status status =
        table_read((text_lines){.reader = reader}, &options, &visitor, &sheet, &test_error);
    if (status == CLML_OK && wanted) {
        g_string_truncate(out.all, 0);
        ASSERT_OK(table_scan(&sheet, *wanted, &visitor, &test_error));
    }
    text_reader_free(reader);
    const char *result = test_format("%s", status == CLML_OK ? out.all->str : test_error.message);
    for (size_t t = 0; t < MOST_THREADS; t++) {
        g_string_free(out.parts[t], TRUE);
    }
    g_string_free(out.all, TRUE);
    return result;
}

static void free_table(written_table *written)
{
    g_string_free(written->text, TRUE);
    g_string_free(written->rows, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(written_table, free_table)

Test(table_blocks, cells_and_lines_are_those_that_were_written)
{
    for (int round = 0; round < ROUNDS; round++) {
        g_auto(written_table) written = start_table();
        write_rows(&written, 1 + pick(MOST_ROWS));
        cr_assert_str_eq(read_in_blocks(written.text->str, written.delimiter, NULL),
                         written.rows->str, "round %d", round);
    }
}

Test(table_blocks, ranges_of_lines_divide_the_rows_and_leave_out_the_notes)
{
    for (int round = 0; round < ROUNDS; round++) {
        g_auto(written_table) written = start_table();
        write_rows(&written, 2 + pick(MOST_ROWS));
        const size_t cut = (size_t)pick(written.lines + 2);
        g_string_append_printf(written.text, "Source:%cx%cy\nsurvey\n", written.delimiter,
                               written.delimiter);
        const char *text = written.text->str;
        const char *first = read_in_blocks(text, written.delimiter, &(text_range){0, cut});
        const char *rest = read_in_blocks(text, written.delimiter, &(text_range){cut, UINT64_MAX});
        cr_assert_str_eq(test_format("%s%s", first, rest), written.rows->str, "round %d", round);
    }
}

Test(table_blocks, the_first_bad_line_is_named)
{
    static const char *const FAULTS[][2] = {
        {"1,2", "2 cells, but the table has 3"},
        {"1,2,3,4", "4 cells, but the table has 3"},
        {"1,\"a\nb\"c,3", "a quoted cell goes on"},
    };
    for (int round = 0; round < ROUNDS; round++) {
        g_auto(written_table) written = {g_string_new("n,a,b\n"), g_string_new(""), 1, ',', "\n"};
        write_rows(&written, 3 + pick(round % 2 ? SAMPLE_ROWS + MOST_ROWS : 10));
        const char *const *fault = FAULTS[pick(G_N_ELEMENTS(FAULTS))];
        const char *expected = test_format("line %zu: %s", written.lines + 1, fault[1]);
        g_string_append_printf(written.text, "%s\n", fault[0]);
        write_rows(&written, pick(20));
        g_string_append_printf(written.text, "%s\n1,2,\"open", FAULTS[round % 3][0]);
        const char *message = read_in_blocks(written.text->str, ',', NULL);
        cr_assert(g_str_has_prefix(message, expected), "%s, not %s", message, expected);
    }
}

Test(table_blocks, a_late_quote_decides_for_the_whole_text)
{
    g_autoptr(GString) text = g_string_new("n\tnote\n0\t\"quoted\"\n");
    for (int r = 1; r < 2 * SAMPLE_ROWS; r++) {
        g_string_append_printf(text, "%d\tplain\n", r);
    }
    cr_expect(g_str_has_prefix(read_in_blocks(text->str, '\t', NULL), "<2>0/quoted/<3>1/"));
    static const char *const STRAY[] = {"1\t\"Hi\" he said\n", "1\t\"open\n",
                                        "1\t\"open\n2\tshut\"\n"};
    for (size_t s = 0; s < G_N_ELEMENTS(STRAY); s++) {
        const char *rows = read_in_blocks(test_format("%s%s", text->str, STRAY[s]), '\t', NULL);
        cr_expect(g_str_has_prefix(rows, "<2>0/\"quoted\"/<3>1/"), "%.40s", rows);
    }
}

Test(table_blocks, a_quote_that_is_never_closed_names_its_line)
{
    g_autoptr(GString) text = g_string_new("n,note\n");
    for (int r = 0; r < 3 * SAMPLE_ROWS; r++) {
        g_string_append_printf(text, "%d,%splain\n", r, r == 2 * SAMPLE_ROWS ? "\"" : "");
    }
    cr_expect_str_eq(read_in_blocks(text->str, ',', NULL),
                     "line 202: a quoted cell is never closed");
}

Test(table_blocks, a_wrong_width_comes_before_a_later_quote_among_the_first_records)
{
    static const char *const CASES[][2] = {
        {"a,b,c\n1,2\n1,\"x\"y,3\n4,5,6\n", "line 2: 2 cells"},
        {"a,b,c\n1,2,3\n1,2,3,4\n1,\"open,3\n4,5,6\n", "line 3: 4 cells"},
        {"a,b,c\n1,\"x\"y,3\n1,2\n4,5,6\n", "line 2: a quoted cell"},
        {"Title\n\na,\"b\"x,c\n1,2,3\n4,5,6\n", "line 3: a quoted cell"},
        {"\"a\"b\n", "line 1: a quoted cell"},
    };
    for (size_t c = 0; c < G_N_ELEMENTS(CASES); c++) {
        const char *message = read_in_blocks(CASES[c][0], ',', NULL);
        cr_expect(g_str_has_prefix(message, CASES[c][1]), "case %zu: %s", c, message);
    }
}
