/* A block starts with a line, so it starts either between records or inside a quoted cell. Each
 * thread works out how its block would end in both cases. Then the blocks learn in order which case
 * holds, and each hands the text of its unfinished record to the next. */
#include "text/table_pass.h"

#include <stdlib.h>

#include "core/error.h"
#include "text/table_split.h"

enum {
    BATCH_BYTES = 1 << 17,
    BATCH_CELLS = 1 << 14,
    BATCH_RECORDS = 64, /* At least, so that a column's cells come in runs even in a wide table. */
};

/* The start of a record that goes on in a later block. */
typedef struct carried_text {
    array text; /* char */
    size_t lines_before;
} carried_text;

typedef struct split_scratch {
    const char *open_record[2]; /* If the block starts outside quotes, and if inside. */
    carried_text head;
    const char *end; /* Of the block's whole records. */
    record_list list;
    clml_error failure;
    bool is_unsplittable;
} split_scratch;

typedef struct split_job {
    record_pass *pass;
    split_scratch *scratch;
    carried_text carried;
} split_job;

static clml_status scan_quotes(const text_block *block, void *user, clml_error *error)
{
    (void)error;
    const split_job *job = user;
    for (size_t in_quotes = 0; in_quotes < 2; in_quotes++) {
        job->scratch[block->thread].open_record[in_quotes] =
            split_find_open_record((text_span){block->start, block->end}, job->pass->delimiter,
                                   job->pass->quote, in_quotes);
    }
    return CLML_OK;
}

static size_t count_lines_from(const text_block *block, const char *start)
{
    if (start == block->start) {
        return block->line_count;
    }
    text_lines lines = {.next = start};
    while (text_next_line(&lines, &(text_span){0})) {
    }
    return lines.number;
}

static clml_status link_block(const text_block *block, void *user, clml_error *error)
{
    split_job *job = user;
    split_scratch *own = &job->scratch[block->thread];
    carried_text *carried = &job->carried;
    own->end = own->open_record[carried->text.count > 0];
    own->head.text.count = 0;
    if (own->end > block->start) {
        const carried_text spare = own->head;
        own->head = *carried;
        *carried = spare;
    }
    if (carried->text.count == 0) {
        carried->lines_before =
            block->lines_before + block->line_count - count_lines_from(block, own->end);
    }
    return array_add(&carried->text, own->end, (size_t)(block->end - own->end), 1)
               ? CLML_OK
               : FAIL_MEMORY(error, "the table");
}

static bool is_batch_full(const splitter *with)
{
    const record_list *list = with->list;
    return with->open.line == 0 && list->records.count >= BATCH_RECORDS &&
           (list->cells.text.count >= BATCH_BYTES || strings_count(&list->cells) >= BATCH_CELLS);
}

/* Splits until `rest` ends or the batch is full. */
static clml_status split_batch(splitter *with, text_span *rest, clml_error *error)
{
    while (rest->start < rest->end && !is_batch_full(with)) {
        TRY(split_line(with, rest, error));
    }
    return CLML_OK;
}

static clml_status split_carried(const carried_text *carried, splitter *with, clml_error *error)
{
    const char *start = carried->text.items;
    with->line = carried->lines_before;
    return split_batch(with, &(text_span){start, start + carried->text.count}, error);
}

static clml_status split_records(const record_pass *pass, const text_block *block,
                                 split_scratch *own, clml_error *error)
{
    splitter with = {.list = &own->list, .delimiter = pass->delimiter};
    text_span rest = {block->start, own->end};
    clml_status status = own->head.text.count ? split_carried(&own->head, &with, error) : CLML_OK;
    with.line = block->lines_before;
    while (status == CLML_OK && rest.start < rest.end) {
        status = split_batch(&with, &rest, error);
        TRY(pass->take ? pass->take(&own->list, block, pass->user, error) : CLML_OK);
        records_clear(&own->list);
    }
    status = status == CLML_OK ? split_finish(&with, error) : status;
    own->is_unsplittable = status != CLML_OK && status != CLML_ERROR_MEMORY;
    return status;
}

/* A failure waits for the block's turn, since `check` may find one on an earlier line. */
static clml_status split_block(const text_block *block, void *user, clml_error *error)
{
    (void)error;
    const split_job *job = user;
    split_scratch *own = &job->scratch[block->thread];
    const size_t before = own->head.text.count ? own->head.lines_before : block->lines_before;
    const bool is_wanted = before + 1 < job->pass->wanted.end &&
                           block->lines_before + block->line_count >= job->pass->wanted.first;
    own->list.quote = job->pass->quote;
    own->failure.status = is_wanted ? split_records(job->pass, block, own, &own->failure) : CLML_OK;
    return CLML_OK;
}

static clml_status collect_block(const text_block *block, void *user, clml_error *error)
{
    const split_job *job = user;
    record_pass *pass = job->pass;
    const split_scratch *own = &job->scratch[block->thread];
    TRY(pass->check ? pass->check(block, pass->user, error) : CLML_OK);
    if (own->failure.status != CLML_OK) {
        pass->is_unsplittable = own->is_unsplittable;
        return FAIL(error, own->failure.status, "%s", own->failure.message);
    }
    return pass->collect ? pass->collect(block, pass->user, error) : CLML_OK;
}

/* A record that is left over is a fault, and splitting it tells which. */
static clml_status check_end(split_job *job, clml_error *error)
{
    if (job->carried.text.count == 0) {
        return CLML_OK;
    }
    g_auto(record_list) list = {.quote = job->pass->quote};
    splitter with = {.list = &list, .delimiter = job->pass->delimiter};
    clml_status status = split_carried(&job->carried, &with, error);
    status = status == CLML_OK ? split_finish(&with, error) : status;
    job->pass->is_unsplittable = status != CLML_ERROR_MEMORY;
    return status;
}

clml_status record_pass_run(text_lines from, record_pass *pass, clml_error *error)
{
    const size_t threads = text_pass_threads(from.reader, pass->thread_limit);
    split_job job = {.pass = pass, .scratch = calloc(threads, sizeof *job.scratch)};
    if (!job.scratch) {
        return FAIL_MEMORY(error, "the table");
    }
    const text_pass steps = {.scan = scan_quotes,
                             .link = link_block,
                             .parse = split_block,
                             .collect = collect_block,
                             .user = &job,
                             .thread_limit = pass->thread_limit,
                             .is_last = pass->is_last};
    clml_status status = text_pass_run(from, &steps, error);
    status = status == CLML_OK ? check_end(&job, error) : status;
    for (split_scratch *own = job.scratch; own < job.scratch + threads; own++) {
        pass->long_records += own->list.long_records;
        pass->joined_records += own->list.joined_records;
        records_free(&own->list);
        free(own->head.text.items);
    }
    free(job.scratch);
    free(job.carried.text.items);
    return status;
}
