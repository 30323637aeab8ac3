/* A table from Arrow's C stream interface as rows. */
#include <stdlib.h>

#include "lda/io/rows.h"
#include "text/arrow_table.h"

typedef struct arrow_rows {
    row_source source;
    reader *in;
    arrow_table frame;
    row_visitor *visitor;
} arrow_rows;

static clml_status visit_rows(const table *some, const text_block *block, void *user,
                              clml_error *error)
{
    const arrow_rows *rows = user;
    g_autofree text_span *cells = g_try_new(text_span, table_width(some));
    TRY(cells ? CLML_OK : FAIL_MEMORY(error, "the columns"));
    for (size_t r = 0; r < table_height(some); r++) {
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
    const arrow_rows *rows = user;
    TRY(rows->visitor->collect(rows->visitor, block->thread, error));
    return reader_advance(rows->in, 0, block->offset, error);
}

static clml_status scan(row_source *source, row_visitor *visitor)
{
    arrow_rows *rows = (arrow_rows *)source;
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

static void destroy(row_source *source)
{
    arrow_table_free(&((arrow_rows *)source)->frame);
    free(source);
}

clml_status arrow_rows_open(reader *in, row_source **out)
{
    const arrow_rows blank = {.source = {scan, destroy, 0, true}, .in = in};
    arrow_rows *rows = duplicate_bytes(&blank, sizeof blank);
    *out = (row_source *)rows;
    TRY(rows ? CLML_OK : FAIL_MEMORY(in->error, "the reader"));
    TRY(arrow_table_read(in->stream, CLML_CORPUS_MAX_DOCUMENTS, &rows->frame, in->error));
    in->input_size = rows->frame.row_count;
    return CLML_OK;
}
