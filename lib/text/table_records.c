#include "text/table_records.h"

#include <csv.h>
#include <stdlib.h>

#include "core/error.h"

enum {
    OPTIONS = CSV_STRICT | CSV_STRICT_FINI,
    BUFFER_STEP_BYTES = 1 << 16,
    MAX_COLUMNS = 1 << 20,
};

typedef struct record_parser {
    struct csv_parser csv;
    record_list *list;
    text_range wanted;
    bool has_filled;      /* Whether a record so far has a cell that is not empty. */
    bool has_next_record; /* Whether one after the wanted lines is not blank. */
    record open;          /* Its line is 0 between records. */
    size_t closed_cells;  /* In the previous record. */
    size_t line_tabs;     /* In each line of a long record, or 0 if they differ. */
    bool is_quoted;       /* Whether the current cell is. */
    bool is_out_of_memory;
    records_fn *take; /* Or NULL, to gather them. */
    void *user;
} record_parser;

static void on_cell(void *text, size_t length, void *user)
{
    record_parser *p = user;
    record_list *list = p->list;
    p->is_out_of_memory |= strings_add(&list->cells, length ? text : "", length, NULL) != CLML_OK;
    if (p->is_quoted && !p->is_out_of_memory) {
        const size_t more = strings_count(&list->cells) - list->quoted.count;
        bool *marks = array_append(&list->quoted, more, sizeof *marks);
        p->is_out_of_memory = !marks;
        if (marks) {
            marks[more - 1] = true;
        }
    }
    p->is_quoted = false;
    p->open.count++;
    p->open.filled += length > 0;
}

static void drop_cells(record_list *list, size_t first)
{
    strings_truncate(&list->cells, first);
    list->quoted.count = size_min(list->quoted.count, first);
}

static bool keeps_open_record(record_parser *p)
{
    const record *open = &p->open;
    const bool is_next_record =
        !p->has_next_record && open->line >= p->wanted.end && open->count > 0;
    const bool is_sample = p->list->records.count < SAMPLE_ROWS || !p->has_filled;
    p->has_next_record |= is_next_record;
    p->has_filled |= open->filled > 0;
    return is_sample || is_next_record || range_has(p->wanted, open->line);
}

static void on_record(int terminator, void *user)
{
    (void)terminator;
    record_parser *p = user;
    if (keeps_open_record(p)) {
        p->is_out_of_memory |= !array_add(&p->list->records, &p->open, 1, sizeof p->open);
    } else {
        drop_cells(p->list, p->open.first);
    }
    p->closed_cells = p->open.count;
    p->open = (record){.first = strings_count(&p->list->cells)};
}

/* False if a quoted cell goes on after its closing quote, where libcsv's lenient mode would swallow
 * the next rows, or if there are too many cells. A quote inside an unquoted cell, as in 5" disk, is
 * harmless. */
static bool feed(record_parser *p, const char *bytes, size_t size)
{
    while (size > 0 && p->open.count < MAX_COLUMNS) {
        /* No more bytes than could start the first cell past the limit. */
        size_t piece = size_min(size, MAX_COLUMNS - p->open.count);
        /* libcsv shows only between calls that it is in a quoted cell, so a quote ends a piece. */
        const char *quote = memchr(bytes, p->list->quote, piece);
        piece = quote ? (size_t)(quote - bytes) + 1 : piece;
        p->is_quoted = p->csv.quoted;
        const size_t used = csv_parse(&p->csv, bytes, piece, on_cell, on_record, p);
        bytes += used;
        size -= used;
        if (used == piece) {
            continue;
        }
        p->is_out_of_memory |= csv_error(&p->csv) != CSV_EPARSE;
        if (p->csv.quoted || p->is_out_of_memory) {
            return false;
        }
        csv_set_opts(&p->csv, 0);
        csv_parse(&p->csv, bytes, 1, on_cell, on_record, p);
        csv_set_opts(&p->csv, OPTIONS);
        bytes++;
        size--;
    }
    return size == 0;
}

static size_t count_byte(text_span line, char byte)
{
    size_t count = 0;
    for (const char *at = line.start; at < line.end; at++) {
        count += *at == byte;
    }
    return count;
}

/* Outside quotes, makes one delimiter of each run of blanks between cells. */
static bool feed_aligned(record_parser *p, text_span line)
{
    bool is_in_quotes = p->csv.quoted;
    bool is_valid = true;
    const char *fed = line.start;
    for (text_span rest = line, field; is_valid && span_length(field = span_next_field(&rest));) {
        const char *start = is_in_quotes ? fed : field.start;
        is_valid = (is_in_quotes || fed == line.start || feed(p, " ", 1)) &&
                   feed(p, start, (size_t)(field.end - start));
        is_in_quotes = p->csv.quoted && is_in_quotes == (count_byte(field, '"') % 2 == 0);
        fed = field.end;
    }
    return is_valid && (!is_in_quotes || feed(p, fed, (size_t)(line.end - fed)));
}

/* Call it after feeding each line. Stray quotes show by joining whole rows into one record. */
static void count_long_record(record_parser *p, text_span line, bool is_first)
{
    const bool is_last = p->open.line == 0;
    if ((is_first && is_last) || span_length(line) == 0) {
        return;
    }
    const size_t tabs = count_byte(line, '\t');
    /* An indented line is a paragraph, not a row. */
    p->line_tabs = is_first || (tabs == p->line_tabs && *line.start != '\t') ? tabs : 0;
    if (is_last) {
        p->list->long_records++;
        p->list->joined_records += p->line_tabs > 0 && p->line_tabs + 1 == p->closed_cells;
    }
}

static clml_status pass_on_records(record_parser *p)
{
    TRY(p->take(p->list, p->user));
    drop_cells(p->list, 0);
    p->list->records.count = 0;
    p->open.first = 0;
    return CLML_OK;
}

static clml_status parse_lines(record_parser *p, text_lines lines, size_t max_records,
                               clml_error *error)
{
    bool is_valid = true;
    text_span line;
    while (is_valid && p->list->records.count < max_records && text_next_line(&lines, &line)) {
        const bool is_first = p->open.line == 0;
        if (is_first) {
            p->open.line = lines.number;
            if (span_length(span_trim(line)) == 0) {
                on_record(0, p);
                continue;
            }
        }
        is_valid = (csv_get_delim(&p->csv) == ' ' ? feed_aligned(p, line)
                                                  : feed(p, line.start, span_length(line))) &&
                   feed(p, "\n", 1);
        count_long_record(p, line, is_first);
        if (p->take && p->open.line == 0 && !p->is_out_of_memory) {
            TRY(pass_on_records(p));
        }
    }
    if (p->is_out_of_memory) {
        return FAIL_MEMORY(error, "the table");
    }
    if (p->open.count >= MAX_COLUMNS) {
        return FAIL(error, CLML_ERROR_LIMIT, "line %zu: more than the limit of %d columns",
                    p->open.line, MAX_COLUMNS);
    }
    if (p->open.line != 0) {
        return FAIL(error, CLML_ERROR_MALFORMED, "line %zu: %s", p->open.line,
                    is_valid ? "a quoted cell is never closed"
                             : "a quoted cell goes on after its closing quote; quotes inside it "
                               "must be doubled");
    }
    return CLML_OK;
}

static clml_status run_parser(record_parser p, text_lines lines, char delimiter, size_t max_records,
                              clml_error *error)
{
    csv_init(&p.csv, OPTIONS);
    csv_set_delim(&p.csv, (unsigned char)delimiter);
    csv_set_quote(&p.csv, (unsigned char)p.list->quote);
    csv_set_blk_size(&p.csv, BUFFER_STEP_BYTES);
    const clml_status status = parse_lines(&p, lines, max_records, error);
    csv_free(&p.csv);
    return status;
}

clml_status records_parse(text_lines lines, char delimiter, const text_range *wanted,
                          record_list *list, clml_error *error)
{
    const record_parser p = {.list = list, .wanted = wanted ? *wanted : TEXT_ALL};
    const size_t max_records = wanted ? SIZE_MAX : SAMPLE_ROWS;
    list->quote = '"';
    if (delimiter != '\t') {
        return run_parser(p, lines, delimiter, max_records, error);
    }
    const clml_status quoted = run_parser(p, lines, delimiter, max_records, NULL);
    const bool has_stray_quotes =
        list->joined_records > 0 && list->joined_records == list->long_records;
    if ((quoted == CLML_OK && !has_stray_quotes) || quoted == CLML_ERROR_MEMORY) {
        return quoted == CLML_OK ? CLML_OK : FAIL_MEMORY(error, "the table");
    }
    /* Spreadsheets quote tab-separated cells, but most programs write them as they are. */
    records_free(list); /* This also sets `quote` to 0. */
    return run_parser(p, lines, delimiter, max_records, error);
}

bool records_may_be_too_wide(text_lines lines, char delimiter)
{
    text_span line;
    for (size_t i = 0; i < SAMPLE_ROWS && text_next_line(&lines, &line); i++) {
        if (span_length(line) >= MAX_COLUMNS && count_byte(line, delimiter) >= MAX_COLUMNS) {
            return true;
        }
    }
    return false;
}

clml_status records_scan(text_lines lines, char delimiter, char quote, records_fn *take, void *user,
                         clml_error *error)
{
    g_auto(record_list) list = {.quote = quote};
    const record_parser p = {.list = &list, .wanted = TEXT_ALL, .take = take, .user = user};
    return run_parser(p, lines, delimiter, SIZE_MAX, error);
}

void records_free(record_list *list)
{
    strings_free(&list->cells);
    free(list->quoted.items);
    free(list->records.items);
    *list = (record_list){0};
}
