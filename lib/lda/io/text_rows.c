/* The formats with a document a line: plain lines, MALLET's and GibbsLDA++'s. */
#include <stdatomic.h>
#include <stdlib.h>

#include "lda/io/rows.h"
#include "text/text_blocks.h"

enum {
    LABELLED_COLUMNS = 3
};

typedef struct text_rows {
    row_source source;
    reader *in;
    string_list names;
    text_range wanted; /* Of bytes. This rank has the lines that start there. */
    row_visitor *visitor;
    /* Blank lines after this one are not documents. */
    size_t last_promised_line;
    atomic_size_t found; /* The documents of all ranks, for GibbsLDA++'s format. */
} text_rows;

clml_status rows_name_labelled(string_list *names, clml_error *error)
{
    TRY(strings_add_text(names, "id", error));
    TRY(strings_add_text(names, "label", error));
    return strings_add_text(names, "text", error);
}

/* Tabs separate the fields if there are two, so that names may hold spaces. Otherwise white space
 * and commas do, as in MALLET. */
static text_span take_field(text_span *line, bool has_tabs)
{
    const char *const separators = has_tabs ? "\t" : " \t,";
    const char *end = line->start;
    while (end < line->end && !strchr(separators, *end)) {
        end++;
    }
    const text_span field = {line->start, end};
    line->start = end + (has_tabs ? 1 : strspn(end, separators));
    line->start = line->start < line->end ? line->start : line->end;
    return span_trim(field);
}

static void split_labelled(text_span line, text_span cells[LABELLED_COLUMNS])
{
    const char *tab = memchr(line.start, '\t', span_length(line));
    const bool has_tabs = tab && memchr(tab + 1, '\t', (size_t)(line.end - tab - 1));
    line = has_tabs ? line : span_trim(line);
    cells[0] = take_field(&line, has_tabs);
    cells[1] = take_field(&line, has_tabs);
    cells[2] = line;
}

static clml_status parse_block(const text_block *block, void *user, clml_error *error)
{
    text_rows *rows = user;
    const clml_corpus_format format = rows->in->options.format;
    TRY(reader_advance(rows->in, block->thread, block->offset, error));
    const bool is_outside_shard =
        block->offset >= rows->wanted.end ||
        block->offset + (size_t)(block->end - block->start) <= rows->wanted.first;
    if (is_outside_shard && format != CLML_CORPUS_GIBBSLDA) {
        return CLML_OK;
    }
    size_t found = 0;
    text_lines lines = text_block_lines(block);
    for (text_span cells[LABELLED_COLUMNS]; text_next_line(&lines, &cells[0]);) {
        const bool is_document =
            lines.number <= rows->last_promised_line || span_length(span_trim(cells[0])) > 0;
        found += is_document;
        if (is_document &&
            range_has(rows->wanted, block->offset + (size_t)(cells[0].start - block->start))) {
            if (format == CLML_CORPUS_MALLET) {
                split_labelled(cells[0], cells);
            }
            TRY(rows_visit_line(rows->visitor, block->thread, cells, lines.number, error));
        }
    }
    rows->found += found;
    return CLML_OK;
}

static clml_status collect_block(const text_block *block, void *user, clml_error *error)
{
    const text_rows *rows = user;
    return rows->visitor->collect(rows->visitor, block->thread, error);
}

static clml_status read_from(text_rows *rows, text_lines from)
{
    const reader *in = rows->in;
    TRY(rows->visitor->start(rows->visitor, &rows->names,
                             text_pass_threads(in->text, in->options.threads), in->error));
    const text_pass pass = {.parse = parse_block,
                            .collect = collect_block,
                            .user = rows,
                            .thread_limit = in->options.threads,
                            .is_last = true};
    return text_pass_run(from, &pass, in->error);
}

static clml_status read_gibbslda(text_rows *rows, text_lines lines)
{
    clml_error *error = rows->in->error;
    size_t promised;
    if (!span_read_count(text_next_filled_line(&lines), &promised)) {
        return FAIL(error, CLML_ERROR_MALFORMED, "line %zu: expected the number of documents",
                    size_max(lines.number, 1));
    }
    rows->last_promised_line = size_add(lines.number, promised);
    TRY(read_from(rows, lines));
    const size_t found = rows->found;
    if (found != promised) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "line %zu: as gibbslda this promises %zu documents, but %zu follow; for plain "
                    "text, name the format 'lines' (--format)",
                    lines.number, promised, found);
    }
    return CLML_OK;
}

static clml_status scan(row_source *source, row_visitor *visitor)
{
    text_rows *rows = (text_rows *)source;
    const text_lines all = {.reader = rows->in->text};
    rows->visitor = visitor;
    return rows->in->options.format == CLML_CORPUS_GIBBSLDA ? read_gibbslda(rows, all)
                                                            : read_from(rows, all);
}

static void destroy(row_source *source)
{
    strings_free(&((text_rows *)source)->names);
    free(source);
}

clml_status text_rows_open(reader *in, row_source **out)
{
    const bool is_labelled = in->options.format == CLML_CORPUS_MALLET;
    const text_rows blank = {.source = {scan, destroy, 0, false},
                             .in = in,
                             .wanted = shard_range(in, in->input_size),
                             .last_promised_line = is_labelled ? 0 : SIZE_MAX};
    text_rows *rows = duplicate_bytes(&blank, sizeof blank);
    *out = (row_source *)rows;
    if (!rows) {
        return FAIL_MEMORY(in->error, "the reader");
    }
    return is_labelled ? rows_name_labelled(&rows->names, in->error)
                       : strings_add_text(&rows->names, "text", in->error);
}
