/* Whether a text whose name says nothing is a table, or has a document a line. */
#include <glib.h>

#include "core/error.h"
#include "lda/io/reader.h"
#include "text/table_records.h"

enum {
    MAX_HEADER_BYTES = 1 << 20,
    MAX_TITLE_ROWS = 10,
    MAX_NAME_WORDS = 3,
    REGULAR_TENTHS = 9,  /* Of the rows have the table's width. */
    DOUBTFUL_ROWS = 3,   /* Fewer may have one width by chance. */
    PUNCTUATED_ROWS = 5, /* The same, where the delimiter is followed by a space. */
    TEXT_TO_HEADER = 2,  /* Rows are over so many times as long as their header. */
};

/* "text", or a column that the model was trained on. */
static bool is_text_name(const reader *in, text_span name)
{
    char *copy = g_strndup(name.start, span_length(name));
    bool is_so = table_names_equal(copy, "text");
    const string_list *trained = &in->recipe.text_columns;
    for (size_t i = 0; i < strings_count(trained) && !column_name_is_number(copy); i++) {
        is_so |= table_names_equal(copy, strings_get(trained, i));
    }
    g_free(copy);
    return is_so;
}

static bool line_names_text(const reader *in, text_span line)
{
    for (const char *start = line.start, *at = start; at <= line.end; at++) {
        if (at == line.end || strchr(TABLE_DELIMITERS, *at)) {
            text_span cell = span_trim((text_span){start, at});
            if (span_length(cell) > 1 && *cell.start == '"' && cell.end[-1] == '"') {
                cell = (text_span){cell.start + 1, cell.end - 1};
            }
            if (is_text_name(in, cell)) {
                return true;
            }
            start = at + 1;
        }
    }
    return false;
}

/* The first records, as one delimiter cuts them. */
typedef struct sample {
    const record_list *list;
    const record *top; /* The first that is no title. */
    size_t rows;       /* From it on, those that are not empty. */
    size_t regular;    /* Of them, those of its width. */
    size_t crowded;    /* Those with more than one cell filled. */
    size_t bytes;      /* Of the cells below it. */
} sample;

static size_t record_bytes(const record_list *list, const record *row)
{
    size_t bytes = 0;
    for (size_t c = 0; c < row->count; c++) {
        bytes += strlen(records_cell(list, row, c));
    }
    return bytes;
}

static sample measure_from(const record_list *list, size_t top)
{
    sample s = {.list = list, .top = records_get(list, top)};
    for (size_t r = top; r < list->records.count; r++) {
        const record *row = records_get(list, r);
        s.rows += row->filled > 0;
        s.regular += row->filled > 0 && row->count == s.top->count;
        s.crowded += row->filled > 1;
        s.bytes += r > top ? record_bytes(list, row) : 0;
    }
    return s;
}

/* Finds the first record, of more than a title, whose width nearly all below it share. */
static bool find_regular(const record_list *list, sample *s)
{
    for (size_t top = 0; top < size_min(list->records.count, MAX_TITLE_ROWS); top++) {
        *s = measure_from(list, top);
        const bool is_title =
            s->top->count < 2 || (s->top->filled < 2 && *records_cell(list, s->top, 0));
        if (!is_title && s->top->filled && s->rows >= top && 2 * s->crowded >= s->rows &&
            10 * s->regular >= REGULAR_TENTHS * s->rows) {
            return true;
        }
    }
    return false;
}

static bool names_id_or_text(const reader *in, const sample *s)
{
    for (size_t c = 0; c < s->top->count; c++) {
        const char *cell = records_cell(s->list, s->top, c);
        if (table_names_equal(cell, "id") || is_text_name(in, span_of(cell))) {
            return true;
        }
    }
    return false;
}

/* It has only short names, above rows that are much longer. */
static bool has_short_names(const sample *s)
{
    bool has_only_names = true;
    for (size_t c = 0; c < s->top->count; c++) {
        const char *cell = records_cell(s->list, s->top, c);
        const size_t words = span_count_fields(span_of(cell));
        has_only_names &= words <= MAX_NAME_WORDS && !g_ascii_isdigit(*cell);
    }
    return has_only_names &&
           s->bytes > TEXT_TO_HEADER * record_bytes(s->list, s->top) * (s->rows - 1);
}

/* Prose puts a space after a comma or a semicolon, and programs do not. */
static bool is_punctuation(text_lines lines, size_t number, char delimiter)
{
    text_span line = span_of("");
    while (lines.number < number && text_next_line(&lines, &line)) {
    }
    const char *found = memchr(line.start, delimiter, span_length(line));
    return strchr(",;", delimiter) && found && found[1] == ' ';
}

typedef enum evidence {
    OF_LINES,
    OF_EITHER,
    OF_TABLE,
} evidence;

static evidence weigh(const reader *in, const record_list *list, char delimiter)
{
    sample s;
    if (!find_regular(list, &s)) {
        return OF_LINES;
    }
    if (is_punctuation((text_lines){.reader = in->text}, s.top->line, delimiter)) {
        const evidence unnamed = has_short_names(&s) ? OF_EITHER : OF_LINES;
        return s.rows < PUNCTUATED_ROWS ? OF_LINES : names_id_or_text(in, &s) ? OF_TABLE : unnamed;
    }
    if (in->recipe.has_numbered_header || recipe_expects_no_header(&in->recipe) ||
        (s.rows > 1 && (names_id_or_text(in, &s) || has_short_names(&s)))) {
        return OF_TABLE;
    }
    return s.rows >= DOUBTFUL_ROWS ? OF_EITHER : OF_LINES;
}

clml_status sniff_table(const reader *in, bool *is_table)
{
    const text_lines all = {.reader = in->text};
    text_lines rest = all;
    const text_span first = sniff_next_line(&rest);
    *is_table = g_ascii_strncasecmp(first.start, "sep=", strlen("sep=")) == 0;
    if (*is_table || span_length(first) > MAX_HEADER_BYTES) {
        return CLML_OK;
    }
    const bool has_delimiter = strcspn(first.start, TABLE_DELIMITERS) < span_length(first);
    *is_table =
        line_names_text(in, first) && (has_delimiter || span_length(sniff_next_line(&rest)) > 0);
    char doubtful = 0;
    for (const char *delimiter = TABLE_DELIMITERS; *delimiter && !*is_table; delimiter++) {
        record_list list = {0};
        const clml_status status = records_parse(all, *delimiter, NULL, &list, NULL);
        const evidence found =
            status == CLML_ERROR_MEMORY ? OF_LINES : weigh(in, &list, *delimiter);
        records_free(&list);
        if (status == CLML_ERROR_MEMORY) {
            return FAIL_MEMORY(in->error, "the table");
        }
        *is_table = found == OF_TABLE;
        doubtful = found == OF_EITHER && !doubtful ? *delimiter : doubtful;
    }
    if (*is_table || !doubtful) {
        return CLML_OK;
    }
    const char name[] = {'\'', doubtful, '\'', '\0'};
    return FAIL(in->error, CLML_ERROR_MALFORMED,
                "its lines have the same number of %s, so it may be a table (--format csv) or "
                "have a document a line (--format lines)",
                doubtful == '\t' ? "tabs" : name);
}
