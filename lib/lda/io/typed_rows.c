/* A table with typed columns as rows: from Arrow's C stream interface, or ARFF. */
#include <stdlib.h>

#include "lda/io/rows.h"
#include "text/arrow_table.h"
#include "text/named_table.h"

typedef struct typed_rows {
    row_source source;
    reader *in;
    arrow_table frame;
    named_table arff;
    text_range lines; /* This rank's. */
    row_visitor *visitor;
} typed_rows;

static clml_status visit_rows(const table *some, const text_block *block, void *user,
                              clml_error *error)
{
    const typed_rows *rows = user;
    g_autofree text_span *cells = g_try_new(text_span, table_width(some));
    TRY(cells ? CLML_OK : FAIL_MEMORY(error, "the columns"));
    for (size_t r = 0; r < table_height(some); r++) {
        if (!range_has(rows->lines, table_get_row(some, r)->line)) {
            continue;
        }
        for (size_t c = 0; c < table_width(some); c++) {
            cells[c] = table_cell_span(some, r, c);
        }
        TRY(rows_visit_line(rows->visitor, block->thread, cells, table_get_row(some, r)->line,
                            error));
    }
    return CLML_OK;
}

static clml_status collect_block(const text_block *block, void *user, clml_error *error)
{
    const typed_rows *rows = user;
    TRY(rows->visitor->collect(rows->visitor, block->thread, error));
    return reader_advance(rows->in, 0, block->offset, error);
}

static clml_status scan(row_source *source, row_visitor *visitor)
{
    typed_rows *rows = (typed_rows *)source;
    const reader *in = rows->in;
    const arrow_table *frame = &rows->frame;
    rows->visitor = visitor;
    TRY(visitor->start(visitor, &frame->names, arrow_table_threads(frame, in->options.threads),
                       in->error));
    for (size_t c = 0; c < frame->columns.count; c++) {
        if (visitor->is_wanted[c]) {
            TRY(arrow_table_check_column(frame, c, "name other columns for the text", in->error));
        }
    }
    const table_visitor steps = {.rows = visit_rows,
                                 .collect = collect_block,
                                 .user = rows,
                                 .thread_limit = in->options.threads};
    return arrow_table_scan(frame, visitor->is_wanted, &steps, in->error);
}

static clml_status scan_arff(row_source *source, row_visitor *visitor)
{
    typed_rows *rows = (typed_rows *)source;
    rows->visitor = visitor;
    TRY(visitor->start(visitor, &rows->arff.names, 1, rows->in->error));
    const table_visitor steps = {.rows = visit_rows, .collect = collect_block, .user = rows};
    return named_table_scan(&rows->arff, &steps, rows->in->error);
}

static void destroy(row_source *source)
{
    arrow_table_free(&((typed_rows *)source)->frame);
    named_table_free(&((typed_rows *)source)->arff);
    free(source);
}

clml_status arrow_rows_open(reader *in, row_source **out)
{
    const typed_rows blank = {.source = {scan, destroy, 0, true}, .in = in, .lines = TEXT_ALL};
    typed_rows *rows = duplicate_bytes(&blank, sizeof blank);
    *out = (row_source *)rows;
    TRY(rows ? CLML_OK : FAIL_MEMORY(in->error, "the reader"));
    TRY(arrow_table_read(in->stream, CLML_CORPUS_MAX_DOCUMENTS, &rows->frame, in->error));
    in->input_size = rows->frame.row_count;
    return CLML_OK;
}

clml_status arff_rows_open(reader *in, row_source **out)
{
    const typed_rows blank = {
        .source = {scan_arff, destroy, 0, true}, .in = in, .lines = shard_lines(in)};
    typed_rows *rows = duplicate_bytes(&blank, sizeof blank);
    *out = (row_source *)rows;
    TRY(rows ? CLML_OK : FAIL_MEMORY(in->error, "the reader"));
    return arff_table_open((text_lines){.reader = in->text}, &rows->arff, in->error);
}
