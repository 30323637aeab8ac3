/* An export's documents: their proportions a block at a time, and their rows on all threads.
 *
 * A gzipped file's bytes depend on where the calls that write rows begin and end. So the blocks are
 * the same whatever the devices' batches or the ranks' records. */
#include <string.h>

#include "core/parallel.h"
#include "core/progress.h"
#include "lda/io/export.h"

enum {
    BLOCK_PROPORTIONS = 1 << 20,
    TASK_PROPORTIONS = 1 << 14,
    /* The rough sizes of a row's text. */
    PROPORTION_BYTES = 16,
    OTHER_ROW_BYTES = 64,
};

clml_status lda_export_report_progress(const lda_export *export, size_t documents_done)
{
    TRY(clml_output_status(export->output, export->error));
    return progress_report(export->options.progress, export->options.progress_user,
                           (clml_progress){documents_done, export->document_count}, export->error);
}

static size_t documents_with(const lda_export *export, size_t proportions)
{
    return size_div_up(proportions, export->model->info.topic_count);
}

size_t lda_export_next_block_size(const lda_export *export)
{
    return size_min(documents_with(export, BLOCK_PROPORTIONS),
                    export->document_count - export->block_end);
}

static double *block_row(const lda_export *export, size_t document)
{
    return export->block + (document - export->block_first) * export->model->info.topic_count;
}

static clml_status start_blocks(lda_export *export)
{
    const size_t rows = lda_export_next_block_size(export);
    if (export->is_inferred) {
        const lda_inference_request request = {.model = export->model,
                                               .corpus = export->options.corpus,
                                               .count = export->document_count,
                                               .options = &export->inference_options};
        TRY(lda_inference_start(&request, &export->inference, export->error));
    }
    export->block =
        arena_alloc(export->memory, rows * export->model->info.topic_count, sizeof *export->block);
    return arena_check(export->memory, "the topic proportions", export->error);
}

static clml_status copy_own_proportions(size_t task, size_t thread G_GNUC_UNUSED, void *user,
                                        clml_error *error)
{
    const lda_export *export = user;
    const size_t rows = documents_with(export, TASK_PROPORTIONS);
    const size_t first = export->block_first + task * rows;
    for (size_t d = first; d < size_min(first + rows, export->block_end); d++) {
        TRY(clml_lda_model_document_shares(export->model, d, block_row(export, d), error));
    }
    return CLML_OK;
}

clml_status lda_export_next_block(lda_export *export)
{
    export->block_first = export->block_end;
    TRY(lda_export_report_progress(export, export->block_first));
    TRY(export->block ? CLML_OK : start_blocks(export));
    const size_t count = lda_export_next_block_size(export);
    export->block_end += count;
    if (export->is_inferred) {
        return lda_inference_next(export->inference, count, export->block, export->error);
    }
    return parallel_try(size_div_up(count, documents_with(export, TASK_PROPORTIONS)),
                        export->options.threads, copy_own_proportions, export, export->error);
}

lda_document lda_export_document(const lda_export *export, size_t index)
{
    const clml_lda_model *model = export->model;
    const clml_corpus *corpus = export->options.corpus;
    const bool has_corpus_ids =
        export->is_inferred || (corpus && export->options.flags & CLML_LDA_EXPORT_CORPUS_IDS);
    return (lda_document){
        .index = index,
        .id = has_corpus_ids ? clml_corpus_id(corpus, index) : clml_lda_model_id(model, index),
        .tokens = export->is_inferred
                      ? corpus->info.offsets[index + 1] - corpus->info.offsets[index]
                      : clml_lda_model_document_length(model, index),
        .proportions = block_row(export, index)};
}

size_t lda_export_top_topic(const lda_export *export, const lda_document *row)
{
    size_t top = 0;
    for (size_t k = 1; k < export->model->info.topic_count; k++) {
        top = row->proportions[k] > row->proportions[top] ? k : top;
    }
    return top;
}

size_t lda_export_column_count(const lda_export *export)
{
    return export->options.corpus ? export->options.corpus->info.column_count : 0;
}

const char *lda_export_next_cell(lda_document *row)
{
    const char *cell = row->cells;
    row->cells += strlen(cell) + 1;
    return cell;
}

typedef struct block_writer {
    const lda_export *export;
    const char *const *cells;
    lda_row_writer *write_row;
} block_writer;

static clml_status write_part(clml_output *part, size_t first, size_t count, void *user,
                              clml_error *error)
{
    const block_writer *writer = user;
    for (size_t i = first; i < first + count; i++) {
        lda_document row = lda_export_document(writer->export, writer->export->block_first + i);
        row.cells = writer->cells ? writer->cells[i] : NULL;
        TRY(writer->write_row(writer->export, &row, part, error));
    }
    return CLML_OK;
}

clml_status lda_export_write_block(lda_export *export, const char *const *cells,
                                   lda_row_writer *write_row)
{
    TRY(lda_export_next_block(export));
    const size_t row_bytes =
        (size_t) export->model->info.topic_count * PROPORTION_BYTES + OTHER_ROW_BYTES;
    return clml_output_write_rows(export->output, export->block_end - export->block_first,
                                  row_bytes, export->options.threads, write_part,
                                  &(block_writer){export, cells, write_row}, export->error);
}

clml_status lda_export_write_documents(lda_export *export, lda_row_writer *write_row)
{
    while (export->block_end < export->document_count) {
        TRY(lda_export_write_block(export, NULL, write_row));
    }
    return CLML_OK;
}
