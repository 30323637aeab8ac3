#include "io/table_records.h"

#include <csv.h>
#include <stdlib.h>

#include "core/error.h"

enum {
    OPTIONS = CSV_STRICT | CSV_STRICT_FINI,
    BUFFER_STEP_BYTES = 1 << 16,
};

typedef struct cutter {
    struct csv_parser parser;
    record_list *list;
    record open; /* Its line is 0 between records. */
    bool is_out_of_memory;
} cutter;

static void on_cell(void *text, size_t length, void *user)
{
    cutter *cut = user;
    cut->is_out_of_memory |=
        strings_add(&cut->list->cells, length ? text : "", length, NULL) != CLML_OK;
    cut->open.count++;
    cut->open.filled += length > 0;
}

static void on_record(int terminator, void *user)
{
    (void)terminator;
    cutter *cut = user;
    record *added = array_append(&cut->list->records, 1, sizeof *added);
    if (added) {
        *added = cut->open;
    }
    cut->is_out_of_memory |= !added;
    cut->open = (record){.first = strings_count(&cut->list->cells)};
}

/* False if a quoted cell goes on after its closing quote, where libcsv's lenient mode would swallow
 * the next rows. A quote inside an unquoted cell, as in 5" disk, is harmless. */
static bool feed(cutter *cut, const char *bytes, size_t size)
{
    for (;;) {
        const size_t used = csv_parse(&cut->parser, bytes, size, on_cell, on_record, cut);
        if (used == size) {
            return true;
        }
        cut->is_out_of_memory |= csv_error(&cut->parser) != CSV_EPARSE;
        if (cut->parser.quoted || cut->is_out_of_memory) {
            return false;
        }
        csv_set_opts(&cut->parser, 0);
        csv_parse(&cut->parser, bytes + used, 1, on_cell, on_record, cut);
        csv_set_opts(&cut->parser, OPTIONS);
        bytes += used + 1;
        size -= used + 1;
    }
}

static clml_status cut_lines(cutter *cut, text_lines lines, size_t max_records, clml_error *error)
{
    bool is_sound = true;
    text_span line;
    while (is_sound && cut->list->records.count < max_records && text_next_line(&lines, &line)) {
        if (cut->open.line == 0) {
            cut->open.line = lines.number;
            if (span_length(span_trim(line)) == 0) {
                on_record(0, cut);
                continue;
            }
        }
        is_sound = feed(cut, line.start, span_length(line)) && feed(cut, "\n", 1);
    }
    if (cut->is_out_of_memory) {
        return FAIL_MEMORY(error, "the table");
    }
    if (cut->open.line != 0) {
        return FAIL(error, CLML_ERROR_MALFORMED, "line %zu: %s", cut->open.line,
                    is_sound ? "a quoted cell is never closed"
                             : "a quoted cell goes on after its closing quote; quotes inside it "
                               "must be doubled");
    }
    return CLML_OK;
}

static clml_status parse_with(text_lines lines, char delimiter, char quote, size_t max_records,
                              record_list *list, clml_error *error)
{
    cutter cut = {.list = list};
    csv_init(&cut.parser, OPTIONS);
    csv_set_delim(&cut.parser, (unsigned char)delimiter);
    csv_set_quote(&cut.parser, (unsigned char)quote);
    csv_set_blk_size(&cut.parser, BUFFER_STEP_BYTES);
    const clml_status status = cut_lines(&cut, lines, max_records, error);
    csv_free(&cut.parser);
    return status;
}

clml_status records_parse(text_lines lines, char delimiter, size_t max_records, record_list *list,
                          clml_error *error)
{
    if (delimiter != '\t') {
        return parse_with(lines, delimiter, '"', max_records, list, error);
    }
    if (parse_with(lines, delimiter, '"', max_records, list, NULL) == CLML_OK) {
        return CLML_OK;
    }
    /* Spreadsheets quote tab-separated cells, but most programs write them as they are. */
    records_free(list);
    return parse_with(lines, delimiter, '\0', max_records, list, error);
}

void records_free(record_list *list)
{
    strings_free(&list->cells);
    free(list->records.items);
    *list = (record_list){0};
}
