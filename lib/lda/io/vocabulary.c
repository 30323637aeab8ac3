/* The vocabulary file of a bag of words: a word a line, or words with their numbers. */
#include "core/error.h"
#include "lda/io/reader.h"
#include "text/json_reader.h"
#include "text/table_records.h"

static const char DELIMITERS[] = "\t,; ";

/* Numbers run from 0 or from 1, so `slots` (const char *) has one item more than there are words.
 * False if the number is out of range or taken. */
static bool place_word(const array *slots, size_t number, const char *word)
{
    const char **words = (const char **)slots->items;
    if (number >= slots->count || words[number]) {
        return false;
    }
    words[number] = word;
    return !words[0] || !words[slots->count - 1];
}

static clml_status add_placed(const array *slots, string_list *words, clml_error *error)
{
    for (size_t i = 0; i < slots->count; i++) {
        const char *word = ((const char **)slots->items)[i];
        TRY(word ? strings_add_text(words, word, error) : CLML_OK);
    }
    return CLML_OK;
}

static clml_status make_slots(array *slots, size_t words, clml_error *error)
{
    return array_append(slots, words + 1, sizeof(char *)) ? CLML_OK
                                                          : FAIL_MEMORY(error, "the vocabulary");
}

static bool is_whole_number(const char *cell)
{
    return span_read_count(span_of(cell), NULL);
}

/* SIZE_MAX if it is none. */
static size_t read_number(const char *cell)
{
    size_t number;
    return span_read_count(span_of(cell), &number) ? number : SIZE_MAX;
}

/* A list of words, or an object from words to numbers or from numbers to words. */
static clml_status add_json(json_t *value, string_list *words, clml_error *error)
{
    g_auto(array) slots = {0};
    TRY(make_slots(&slots, json_array_size(value) + json_object_size(value), error));
    bool is_valid = true;
    for (size_t i = 0; is_valid && i < json_array_size(value); i++) {
        const char *word = json_string_value(json_array_get(value, i));
        is_valid = word && place_word(&slots, i, word);
    }
    for (void *field = json_object_iter(value); is_valid && field;
         field = json_object_iter_next(value, field)) {
        const char *key = json_object_iter_key(field);
        const json_t *item = json_object_iter_value(field);
        is_valid = json_is_string(item)
                       ? place_word(&slots, read_number(key), json_string_value(item))
                       : json_is_integer(item) && place_word(&slots, json_integer_value(item), key);
    }
    return is_valid ? add_placed(&slots, words, error)
                    : FAIL(error, CLML_ERROR_MALFORMED,
                           "this JSON is no list of words, and does not number its words from 0 "
                           "or 1 without a gap");
}

/* The records from `first` up to `end`, which have `width` cells. */
typedef struct word_rows {
    const record_list *list;
    size_t first;
    size_t end;
    size_t width;
} word_rows;

static const char *cell_at(const word_rows *rows, size_t row, size_t column)
{
    return records_cell(rows->list, records_get(rows->list, row), column);
}

static bool is_numeric_column(const word_rows *rows, size_t column)
{
    for (size_t r = rows->first; r < rows->end; r++) {
        if (!is_whole_number(cell_at(rows, r, column))) {
            return false;
        }
    }
    return true;
}

/* Finds the last rows that are as wide as the last, and have a number where it first has one. They
 * are a table if they are most of the file; above them may stand a count, a title or a header. */
static bool find_rows(const record_list *list, word_rows *rows)
{
    *rows = (word_rows){.list = list, .end = list->records.count};
    while (rows->end > 0 && !records_get(list, rows->end - 1)->filled) {
        rows->end--;
    }
    rows->width = rows->end > 0 ? records_get(list, rows->end - 1)->count : 0;
    size_t column = 0;
    while (column < rows->width && !is_whole_number(cell_at(rows, rows->end - 1, column))) {
        column++;
    }
    rows->first = rows->end;
    while (rows->first > 0 && records_get(list, rows->first - 1)->count == rows->width &&
           is_whole_number(cell_at(rows, rows->first - 1, column))) {
        rows->first--;
    }
    return rows->width > 1 && rows->end - rows->first > size_max(rows->first, 1);
}

static clml_status add_rows(const word_rows *rows, string_list *words, clml_error *error)
{
    size_t word_column = 0;
    size_t word_columns = 0;
    for (size_t c = 0; c < rows->width; c++) {
        if (!is_numeric_column(rows, c)) {
            word_column = c;
            word_columns++;
        }
    }
    for (size_t c = 0; word_columns == 1 && rows->first <= 1 && c < rows->width; c++) {
        g_auto(array) slots = {0};
        TRY(make_slots(&slots, rows->end - rows->first, error));
        bool is_valid = c != word_column;
        for (size_t r = rows->first; is_valid && r < rows->end; r++) {
            is_valid =
                place_word(&slots, read_number(cell_at(rows, r, c)), cell_at(rows, r, word_column));
        }
        if (is_valid) {
            return add_placed(&slots, words, error);
        }
    }
    return FAIL(error, CLML_ERROR_MALFORMED,
                "this is a table, but not one column of words beside their numbers from 0 or 1, "
                "under at most one line; write the words alone, one a line, in their order");
}

/* Adds nothing if the text is no table. */
static clml_status add_table(const char *text, string_list *words, clml_error *error)
{
    text_span last = span_trim(span_of(text));
    last.start = last.end;
    while (last.start > text && !strchr("\r\n", last.start[-1])) {
        last.start--;
    }
    for (const char *delimiter = DELIMITERS; *delimiter && !strings_count(words); delimiter++) {
        /* A table's last row has a number and the delimiter. */
        if (!strpbrk(last.start, "0123456789") ||
            !memchr(last.start, *delimiter, span_length(last))) {
            continue;
        }
        g_auto(record_list) list = {0};
        word_rows rows;
        clml_error cause;
        const clml_status status =
            records_parse((text_lines){.next = text}, *delimiter, RECORDS_ALL, &list, &cause);
        if (status == CLML_ERROR_MEMORY || find_rows(&list, &rows)) {
            TRY(status == CLML_OK ? add_rows(&rows, words, error)
                                  : FAIL(error, status, "%s", cause.message));
        }
    }
    return CLML_OK;
}

static clml_status add_lines(const char *text, string_list *words, clml_error *error)
{
    size_t blank_line = 0;
    size_t quoted = 0;
    text_lines lines = {.next = text};
    TRY(sniff_refuse_markup(lines, NULL, "write the words one a line", error));
    for (text_span line; text_next_line(&lines, &line);) {
        line = span_trim(line);
        if (span_length(line) == 0) {
            blank_line = blank_line ? blank_line : lines.number;
        } else if (blank_line) {
            return FAIL(error, CLML_ERROR_MALFORMED,
                        "line %zu: a blank line would shift the numbers of the words below",
                        blank_line);
        } else if (memchr(line.start, '\t', span_length(line))) {
            return FAIL(error, CLML_ERROR_MALFORMED,
                        "line %zu: expected one word, or on every line a word and its number",
                        lines.number);
        } else {
            TRY(strings_add_span(words, line, error));
            quoted += *line.start == '"' || *line.start == '\'';
        }
    }
    if (quoted > 1 && 2 * quoted >= strings_count(words)) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "the words stand in quotes, so the first line may be a header or a bracket; "
                    "write the words alone, one a line");
    }
    return CLML_OK;
}

clml_status vocabulary_parse(string_list *words, const char *text, clml_error *error)
{
    json_auto_t *value = NULL;
    const char *start = span_trim(span_of(text)).start;
    TRY(*start == '[' || *start == '{' ? json_try_text(text, &value, error) : CLML_OK);
    if (value) {
        return add_json(value, words, error);
    }
    TRY(add_table(text, words, error));
    return strings_count(words) == 0 ? add_lines(text, words, error) : CLML_OK;
}
