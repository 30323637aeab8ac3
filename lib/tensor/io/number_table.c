/* A matrix that someone typed, or saved from a spreadsheet or with numpy.savetxt. */
#include <math.h>

#include "core/error.h"
#include "tensor/io/io.h"
#include "text/cell.h"
#include "text/table.h"

static const char BLANKS[] = " \t\r\n";

/* No number has thousands separators, so a mark is always the decimal one. */
static bool read_decimal(char *text, double *value)
{
    return cell_read_number(text, strchr(text, ',') && !strchr(text, '.') ? ',' : '.', value) &&
           !strchr(g_strstrip(text), ' ');
}

static bool read_cell(const char *cell, double *value)
{
    g_autofree char *text = g_strdup(cell);
    char *slash = strchr(text, '/');
    double divisor = 1;
    if (slash) {
        *slash = '\0';
    }
    if (!read_decimal(text, value) || (slash && !read_decimal(slash + 1, &divisor))) {
        return false;
    }
    *value /= divisor;
    return isfinite(*value);
}

static clml_status start_rows(G_GNUC_UNUSED const table *first_rows, void *user,
                              G_GNUC_UNUSED clml_error *error)
{
    ((array *)user)->count = 0;
    return CLML_OK;
}

/* A spreadsheet pads a title with empty cells, to the table's width. */
static bool is_padded_title(const table *rows, size_t row)
{
    size_t filled = 0;
    for (size_t c = 0; c < table_width(rows); c++) {
        filled += *table_cell(rows, row, c) != '\0';
    }
    const char *first = table_cell(rows, row, 0);
    return table_width(rows) > 1 && filled == 1 && *first && !read_cell(first, &(double){0});
}

/* An empty cell becomes NaN, which no number gives. */
static clml_status add_rows(const table *rows, G_GNUC_UNUSED const text_block *block, void *user,
                            clml_error *error)
{
    for (size_t r = 0; r < table_height(rows); r++) {
        if (((array *)user)->count == 0 && is_padded_title(rows, r)) {
            continue;
        }
        double *values = array_extend(user, table_width(rows), sizeof *values);
        if (!values) {
            return FAIL_MEMORY(error, "the table");
        }
        for (size_t c = 0; c < table_width(rows); c++) {
            const char *cell = table_cell(rows, r, c);
            values[c] = NAN;
            if (*cell && !read_cell(cell, &values[c])) {
                return FAIL(error, CLML_ERROR_MALFORMED,
                            "line %zu, column %zu: '%s' is not a number; the table must hold "
                            "numbers alone, without a header",
                            table_get_row(rows, r)->line, c + 1, cell);
            }
        }
    }
    return CLML_OK;
}

/* Leaves out the columns that are wholly empty, as after a delimiter at the end of each line. */
static clml_status drop_empty_columns(array *values, clml_shape *shape, clml_error *error)
{
    double *cells = values->items;
    const size_t width = shape->sides[1];
    const size_t count = shape->sides[0] * width;
    for (size_t i = width; i < count; i++) {
        if (!isnan(cells[i]) != !isnan(cells[i % width])) {
            return FAIL(error, CLML_ERROR_MALFORMED, "row %zu has no number in column %zu",
                        isnan(cells[i]) ? i / width + 1 : 1, i % width + 1);
        }
    }
    size_t first = 0;
    size_t end = width;
    for (; count > 0 && first < end && isnan(cells[first]); first++) {
    }
    for (; count > 0 && first < end && isnan(cells[end - 1]); end--) {
    }
    values->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (i % width >= first && i % width < end) {
            if (isnan(cells[i])) {
                return FAIL(error, CLML_ERROR_MALFORMED, "column %zu is empty", i % width + 1);
            }
            cells[values->count++] = cells[i];
        }
    }
    shape->sides[1] = end - first;
    return values->count ? CLML_OK : FAIL(error, CLML_ERROR_MALFORMED, "the table is empty");
}

/* A title is skipped, but a lone number there may be a factor or a row that is too short. */
static clml_status check_titles(text_reader *text, const table *sheet, clml_error *error)
{
    text_lines lines = {.reader = text};
    for (text_span line;
         lines.number + 1 < sheet->row_lines.first && text_next_line(&lines, &line);) {
        g_autofree char *title = g_strndup(line.start, span_length(line));
        if (cell_looks_numeric(g_strdelimit(title, "\t;|", ' '))) {
            return FAIL(error, CLML_ERROR_MALFORMED,
                        "line %zu has fewer numbers than the rows below", lines.number);
        }
    }
    return CLML_OK;
}

static clml_status read_text(text_reader *text, array *values, clml_shape *shape, clml_error *error)
{
    const table_options options = {.header = CLML_CHOICE_NO, .may_be_aligned = true};
    const table_visitor visitor = {
        .start = start_rows, .rows = add_rows, .user = values, .thread_limit = 1};
    g_auto(table) sheet = {0};
    TRY(table_read((text_lines){.reader = text}, &options, &visitor, &sheet, error));
    TRY(check_titles(text, &sheet, error));
    *shape = (clml_shape){2, {values->count / table_width(&sheet), table_width(&sheet)}};
    return drop_empty_columns(values, shape, error);
}

/* A blank must follow the mark, since a spreadsheet's failed cell is such as #DIV/0!. */
static void remove_comments(char *text)
{
    for (char *mark = strstr(text, "# "); mark; mark = strstr(mark, "# ")) {
        memset(mark, ' ', strcspn(mark, "\r\n"));
    }
}

/* Leaves only the list of such as "k = np.array([1, 2], dtype=float32)". */
static void remove_code(char *text)
{
    char *list = strchr(text, '[');
    char *end = strrchr(text, ']');
    if (!list || !end || end < list) {
        return;
    }
    g_autofree char *head = g_strndup(text, list - text);
    if (!g_regex_match_simple("^\\s*+(\\w++ *+= *+)?((np\\.|numpy\\.)?array\\(\\s*+)?$", head,
                              G_REGEX_RAW, 0)) {
        return;
    }
    char *close = strchr(head, '(') ? strchr(end, ')') : NULL;
    const char next = end[1 + strspn(end + 1, BLANKS)];
    if (close && (next == ',' || next == ')')) {
        memset(end + 1, ' ', close - end);
    }
    memset(text, ' ', list - text);
}

/* One line such as "1 2; 3 4". In "0,5; 1,5" the semicolon separates cells instead. */
static bool is_line_of_rows(const char *text)
{
    const size_t line = strcspn(text, "\r\n");
    const size_t row = strcspn(text, ";");
    if (row >= line || text[line + strspn(text + line, BLANKS)]) {
        return false;
    }
    g_autofree char *first = g_strndup(text, row);
    return strpbrk(g_strstrip(first), " \t") || strchr(first, ',') != strrchr(first, ',');
}

/* Makes lines of a list that was pasted from Python, [[1, 2], [3, 4]], or MATLAB, [1 2; 3 4]. */
static clml_status split_list(char *text, clml_error *error)
{
    const char *first = text + strspn(text, BLANKS);
    const char *end = strrchr(first, ']');
    if (*first == '[' && end && strpbrk(end, "*/")) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "a factor after the list is not read; put it into the numbers, as in 1/9");
    }
    if (*first == '[' || is_line_of_rows(first)) {
        g_strdelimit(text, strchr(first + 1, '[') ? "[,\r\n" : "[,", ' ');
        g_strdelimit(text, "];", '\n');
    }
    return CLML_OK;
}

clml_status number_table_read(input_file *file, array *values, clml_shape *shape, clml_error *error)
{
    g_autoptr(clml_bytes) whole = NULL;
    TRY(text_read(file, NULL, 0, &whole, error));
    remove_comments((char *)whole->data);
    remove_code((char *)whole->data);
    TRY(split_list((char *)whole->data, error));
    g_auto(input_file) plain = {0};
    TRY(input_open(&plain, (input_source){.data = whole->data, .size = whole->size}, error));
    text_reader *text = NULL;
    clml_status status = text_reader_open(&plain, NULL, &text, error);
    if (status == CLML_OK) {
        status = text_reader_check(text, read_text(text, values, shape, error), error);
    }
    text_reader_free(text);
    return status;
}
