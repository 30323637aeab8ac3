#include "text/table_records.h"

#include <csv.h>
#include <stdlib.h>

#include "core/error.h"

enum {
    OPTIONS = CSV_STRICT | CSV_STRICT_FINI,
    BUFFER_STEP_BYTES = 1 << 16,
    MAX_COLUMNS = 1 << 20,
};

typedef struct cutter {
    struct csv_parser parser;
    record_list *list;
    text_range wanted;
    bool has_filled;     /* Whether a record so far has a cell that is not empty. */
    bool has_follower;   /* Whether one after the wanted lines is not blank. */
    record open;         /* Its line is 0 between records. */
    size_t closed_cells; /* Of the record before it. */
    size_t line_tabs;    /* In each line of a long record, or 0 if they differ. */
    bool is_quoted;      /* The next cell that ends. */
    bool is_out_of_memory;
    records_fn *take; /* Or NULL, to gather them. */
    void *user;
} cutter;

static void on_cell(void *text, size_t length, void *user)
{
    cutter *cut = user;
    record_list *list = cut->list;
    cut->is_out_of_memory |= strings_add(&list->cells, length ? text : "", length, NULL) != CLML_OK;
    if (cut->is_quoted && !cut->is_out_of_memory) {
        const size_t more = strings_count(&list->cells) - list->quoted.count;
        bool *marks = array_append(&list->quoted, more, sizeof *marks);
        cut->is_out_of_memory = !marks;
        if (marks) {
            marks[more - 1] = true;
        }
    }
    cut->is_quoted = false;
    cut->open.count++;
    cut->open.filled += length > 0;
}

static void drop_cells(record_list *list, size_t first)
{
    strings_truncate(&list->cells, first);
    list->quoted.count = size_min(list->quoted.count, first);
}

static bool keeps_open_record(cutter *cut)
{
    const record *open = &cut->open;
    const bool is_follower = !cut->has_follower && open->line >= cut->wanted.end && open->count > 0;
    const bool is_sample = cut->list->records.count < SAMPLE_RECORDS || !cut->has_filled;
    cut->has_follower |= is_follower;
    cut->has_filled |= open->filled > 0;
    return is_sample || is_follower || range_has(cut->wanted, open->line);
}

static void on_record(int terminator, void *user)
{
    (void)terminator;
    cutter *cut = user;
    if (keeps_open_record(cut)) {
        cut->is_out_of_memory |= !array_add(&cut->list->records, &cut->open, 1, sizeof cut->open);
    } else {
        drop_cells(cut->list, cut->open.first);
    }
    cut->closed_cells = cut->open.count;
    cut->open = (record){.first = strings_count(&cut->list->cells)};
}

/* False if a quoted cell goes on after its closing quote, where libcsv's lenient mode would swallow
 * the next rows, or if there are too many cells. A quote inside an unquoted cell, as in 5" disk, is
 * harmless. */
static bool feed(cutter *cut, const char *bytes, size_t size)
{
    while (size > 0 && cut->open.count < MAX_COLUMNS) {
        /* No more bytes than could start the first cell past the limit. */
        size_t piece = size_min(size, MAX_COLUMNS - cut->open.count);
        /* libcsv shows only between calls that it is in a quoted cell, so a quote ends a piece. */
        const char *quote = memchr(bytes, cut->list->quote, piece);
        piece = quote ? (size_t)(quote - bytes) + 1 : piece;
        cut->is_quoted = cut->parser.quoted;
        const size_t used = csv_parse(&cut->parser, bytes, piece, on_cell, on_record, cut);
        bytes += used;
        size -= used;
        if (used == piece) {
            continue;
        }
        cut->is_out_of_memory |= csv_error(&cut->parser) != CSV_EPARSE;
        if (cut->parser.quoted || cut->is_out_of_memory) {
            return false;
        }
        csv_set_opts(&cut->parser, 0);
        csv_parse(&cut->parser, bytes, 1, on_cell, on_record, cut);
        csv_set_opts(&cut->parser, OPTIONS);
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
static bool feed_aligned(cutter *cut, text_span line)
{
    bool is_in_quotes = cut->parser.quoted;
    bool is_sound = true;
    const char *fed = line.start;
    for (text_span rest = line, field; is_sound && span_length(field = span_next_field(&rest));) {
        const char *start = is_in_quotes ? fed : field.start;
        is_sound = (is_in_quotes || fed == line.start || feed(cut, " ", 1)) &&
                   feed(cut, start, (size_t)(field.end - start));
        is_in_quotes = cut->parser.quoted && is_in_quotes == (count_byte(field, '"') % 2 == 0);
        fed = field.end;
    }
    return is_sound && (!is_in_quotes || feed(cut, fed, (size_t)(line.end - fed)));
}

/* For a line that has just been fed. */
static void count_long_record(cutter *cut, text_span line, bool is_first)
{
    const bool is_last = cut->open.line == 0;
    if ((is_first && is_last) || span_length(line) == 0) {
        return;
    }
    const size_t tabs = count_byte(line, '\t');
    /* An indented line is a paragraph, not a row. */
    cut->line_tabs = is_first || (tabs == cut->line_tabs && *line.start != '\t') ? tabs : 0;
    if (is_last) {
        cut->list->long_records++;
        cut->list->joined_records += cut->line_tabs > 0 && cut->line_tabs + 1 == cut->closed_cells;
    }
}

static clml_status hand_over(cutter *cut)
{
    TRY(cut->take(cut->list, cut->user));
    drop_cells(cut->list, 0);
    cut->list->records.count = 0;
    cut->open.first = 0;
    return CLML_OK;
}

static clml_status cut_lines(cutter *cut, text_lines lines, size_t max_records, clml_error *error)
{
    bool is_sound = true;
    text_span line;
    while (is_sound && cut->list->records.count < max_records && text_next_line(&lines, &line)) {
        const bool is_first = cut->open.line == 0;
        if (is_first) {
            cut->open.line = lines.number;
            if (span_length(span_trim(line)) == 0) {
                on_record(0, cut);
                continue;
            }
        }
        is_sound =
            (csv_get_delim(&cut->parser) == ' ' ? feed_aligned(cut, line)
                                                : feed(cut, line.start, span_length(line))) &&
            feed(cut, "\n", 1);
        count_long_record(cut, line, is_first);
        if (cut->take && cut->open.line == 0 && !cut->is_out_of_memory) {
            TRY(hand_over(cut));
        }
    }
    if (cut->is_out_of_memory) {
        return FAIL_MEMORY(error, "the table");
    }
    if (cut->open.count >= MAX_COLUMNS) {
        return FAIL(error, CLML_ERROR_LIMIT, "line %zu: more than the limit of %d columns",
                    cut->open.line, MAX_COLUMNS);
    }
    if (cut->open.line != 0) {
        return FAIL(error, CLML_ERROR_MALFORMED, "line %zu: %s", cut->open.line,
                    is_sound ? "a quoted cell is never closed"
                             : "a quoted cell goes on after its closing quote; quotes inside it "
                               "must be doubled");
    }
    return CLML_OK;
}

static clml_status run_cutter(cutter cut, text_lines lines, char delimiter, size_t max_records,
                              clml_error *error)
{
    csv_init(&cut.parser, OPTIONS);
    csv_set_delim(&cut.parser, (unsigned char)delimiter);
    csv_set_quote(&cut.parser, (unsigned char)cut.list->quote);
    csv_set_blk_size(&cut.parser, BUFFER_STEP_BYTES);
    const clml_status status = cut_lines(&cut, lines, max_records, error);
    csv_free(&cut.parser);
    return status;
}

static clml_status parse_with(text_lines lines, char delimiter, char quote,
                              const text_range *wanted, record_list *list, clml_error *error)
{
    list->quote = quote;
    list->is_aligned = delimiter == ' ';
    const cutter cut = {.list = list, .wanted = wanted ? *wanted : TEXT_ALL};
    return run_cutter(cut, lines, delimiter, wanted ? SIZE_MAX : SAMPLE_RECORDS, error);
}

clml_status records_parse(text_lines lines, char delimiter, const text_range *wanted,
                          record_list *list, clml_error *error)
{
    if (delimiter != '\t') {
        return parse_with(lines, delimiter, '"', wanted, list, error);
    }
    const clml_status quoted = parse_with(lines, delimiter, '"', wanted, list, NULL);
    const bool has_stray_quotes =
        list->joined_records > 0 && list->joined_records == list->long_records;
    if ((quoted == CLML_OK && !has_stray_quotes) || quoted == CLML_ERROR_MEMORY) {
        return quoted == CLML_OK ? CLML_OK : FAIL_MEMORY(error, "the table");
    }
    /* Spreadsheets quote tab-separated cells, but most programs write them as they are. */
    records_free(list);
    return parse_with(lines, delimiter, '\0', wanted, list, error);
}

bool records_may_be_too_wide(text_lines lines, char delimiter)
{
    text_span line;
    for (size_t i = 0; i < SAMPLE_RECORDS && text_next_line(&lines, &line); i++) {
        if (span_length(line) >= MAX_COLUMNS && count_byte(line, delimiter) >= MAX_COLUMNS) {
            return true;
        }
    }
    return false;
}

clml_status records_scan(text_lines lines, char delimiter, char quote, records_fn *take, void *user,
                         clml_error *error)
{
    record_list list = {.quote = quote};
    const cutter cut = {.list = &list, .wanted = TEXT_ALL, .take = take, .user = user};
    const clml_status status = run_cutter(cut, lines, delimiter, SIZE_MAX, error);
    records_free(&list);
    return status;
}

void records_free(record_list *list)
{
    strings_free(&list->cells);
    free(list->quoted.items);
    free(list->records.items);
    *list = (record_list){0};
}
