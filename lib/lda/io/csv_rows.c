/* A delimited table as rows. */
#include <stdatomic.h>
#include <stdlib.h>

#include "lda/io/rows.h"

enum {
    CELLS_PER_CACHE_LINE = 4
};

typedef struct csv_rows {
    row_source source;
    reader *in;
    const string_list *likely_names;
    table sheet;
    bool is_known; /* The sheet describes the whole table. */
    string_list names;
    row_visitor *visitor;
    text_span *cells; /* For each thread, a padded row. */
    atomic_size_t visited;
} csv_rows;

static size_t row_pitch(const csv_rows *rows)
{
    return strings_count(&rows->names) + CELLS_PER_CACHE_LINE;
}

static clml_status start(const table *sheet, void *user, clml_error *error)
{
    csv_rows *rows = user;
    const size_t threads = text_pass_threads(rows->in->text, rows->in->options.threads);
    rows->visited = 0;
    strings_truncate(&rows->names, 0);
    TRY(strings_copy(&rows->names, &sheet->names, error));
    free(rows->cells);
    rows->cells = calloc(threads, row_pitch(rows) * sizeof *rows->cells);
    return rows->cells ? rows->visitor->start(rows->visitor, &rows->names, threads, error)
                       : FAIL_MEMORY(error, "the columns");
}

static clml_status visit_rows(const table *some, const text_block *block, void *user,
                              clml_error *error)
{
    csv_rows *rows = user;
    TRY(reader_advance(rows->in, block->thread, block->offset, error));
    text_span *cells = rows->cells + block->thread * row_pitch(rows);
    for (size_t r = 0; r < table_height(some); r++) {
        for (size_t c = 0; c < strings_count(&rows->names); c++) {
            cells[c] = table_cell_span(some, r, c);
        }
        TRY(rows_visit_line(rows->visitor, block->thread, cells, table_get_row(some, r)->line,
                            error));
    }
    rows->visited += table_height(some);
    return CLML_OK;
}

static clml_status collect_block(const text_block *block, void *user, clml_error *error)
{
    const csv_rows *rows = user;
    return rows->visitor->collect(rows->visitor, block->thread, error);
}

static clml_status read_first(csv_rows *rows, const table_visitor *steps)
{
    const reader *in = rows->in;
    const table_options layout = {.delimiter = in->options.delimiter,
                                  .likely_names = rows->likely_names,
                                  .header = in->options.header,
                                  .leaves_out_notes = true,
                                  .has_prose = true,
                                  .has_no_numbered_header =
                                      preprocessing_expects_no_header(&in->settings)};
    TRY(table_read((text_lines){.reader = in->text}, &layout, steps, &rows->sheet, in->error));
    rows->is_known = true;
    rows->source.has_header = rows->sheet.has_header;
    in->corpus->info.title_rows = rows->sheet.title_rows;
    in->corpus->info.notes_line = rows->sheet.notes_line;
    return CLML_OK;
}

/* A single process visits the rows while it finds where the table ends. Ranks find that first. */
static clml_status scan(row_source *source, row_visitor *visitor)
{
    csv_rows *rows = (csv_rows *)source;
    const reader *in = rows->in;
    const table_visitor steps = {.start = start,
                                 .rows = visit_rows,
                                 .collect = collect_block,
                                 .user = rows,
                                 .thread_limit = in->options.threads};
    rows->visitor = visitor;
    if (!rows->is_known && in->ranks.count == 1) {
        TRY(read_first(rows, &steps));
        source->extra_rows = rows->visited - rows->sheet.row_count;
        return CLML_OK;
    }
    TRY(rows->is_known ? CLML_OK
                       : read_first(rows, &(table_visitor){.thread_limit = in->options.threads}));
    source->extra_rows = 0;
    TRY(start(&rows->sheet, rows, in->error));
    return table_scan(&rows->sheet, shard_lines(in), &steps, in->error);
}

static void destroy(row_source *source)
{
    csv_rows *rows = (csv_rows *)source;
    table_free(&rows->sheet);
    strings_free(&rows->names);
    free(rows->cells);
    free(rows);
}

clml_status csv_rows_open(reader *in, const string_list *names, row_source **out)
{
    const csv_rows blank = {.source = {scan, destroy, 0, false}, .in = in, .likely_names = names};
    *out = duplicate_bytes(&blank, sizeof blank);
    return *out ? CLML_OK : FAIL_MEMORY(in->error, "the reader");
}
