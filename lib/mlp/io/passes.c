/* Passes over all rows of the file, whether their blocks are held or read again. */
#include <stdlib.h>

#include "core/error.h"
#include "core/parallel.h"
#include "mlp/io/reader.h"

enum {
    MOST_COLUMN_TASKS = 256,
    USUAL_SPARE_BYTES = 64 << 20,
};

static size_t spare_bytes = USUAL_SPARE_BYTES;

void rows_set_spare_bytes(size_t bytes)
{
    spare_bytes = bytes;
}

/* One of the two functions is set. */
struct row_pass {
    reader *in;
    block_fn *visit_block;
    column_fn *visit_column;
    size_t column_count;
    void *user;
};

clml_status rows_fail_changed(reader *in)
{
    return FAIL_CHANGED(in->error);
}

static row_block *held_block(const reader *in, size_t index)
{
    return (row_block *)in->blocks.items + index;
}

/* Rows past row_count are notes or totals. */
static clml_status visit(const row_pass *pass, row_block block, size_t first_column,
                         size_t end_column, size_t thread, clml_error *error)
{
    reader *in = pass->in;
    if (block.first_row >= in->row_count) {
        return CLML_OK;
    }
    block.count = size_min(block.count, in->row_count - block.first_row);
    for (size_t c = first_column; c < end_column; c++) {
        TRY(pass->visit_column(in, &block, c, pass->user, error));
    }
    return pass->visit_block ? pass->visit_block(in, &block, thread, pass->user, error) : CLML_OK;
}

static clml_status run_block(size_t task, size_t thread, void *user, clml_error *error)
{
    const row_pass *pass = user;
    row_block *block = held_block(pass->in, task);
    TRY(visit(pass, *block, 0, 0, thread, error));
    if (pass->in->is_last_pass) {
        block_release(block);
    }
    return CLML_OK;
}

static clml_status run_columns(size_t task, size_t thread, void *user, clml_error *error)
{
    const row_pass *pass = user;
    const mlp_span own =
        mlp_shard_of(pass->column_count, task, size_min(pass->column_count, MOST_COLUMN_TASKS));
    for (size_t b = 0; b < pass->in->blocks.count; b++) {
        TRY(visit(pass, *held_block(pass->in, b), own.first, own.first + own.count, thread, error));
    }
    return CLML_OK;
}

clml_status rows_pack(reader *in, const table *rows, size_t count, size_t thread, clml_error *error)
{
    return pack_rows(&in->packers[thread], &in->packing, rows, count, error);
}

static void drop_blocks(reader *in)
{
    for (size_t b = 0; b < in->blocks.count; b++) {
        block_release(held_block(in, b));
    }
    array_free(&in->blocks);
    in->held_bytes = 0;
}

/* No number takes more than a packed_cell. What is past that is text, which is seldom of use. */
static bool holds_too_much_text(const reader *in)
{
    const size_t cells = size_mul(in->collected_rows, table_width(&in->sheet));
    return format_is_table(in->set->info.format) &&
           in->held_bytes > size_add(size_mul(cells, sizeof(packed_cell)), spare_bytes);
}

static clml_status hold_block(reader *in, row_block *block, clml_error *error)
{
    if (!array_add(&in->blocks, block, 1, sizeof *block)) {
        return FAIL_MEMORY(error, "the rows");
    }
    block->slab = NULL;
    in->held_bytes += block->bytes;
    if (holds_too_much_text(in)) {
        drop_blocks(in);
        in->is_paged = in->has_much_text = true;
    }
    return CLML_OK;
}

clml_status rows_collect(reader *in, size_t thread, clml_error *error)
{
    array *packed = &in->packers[thread].blocks;
    for (size_t b = 0; b < packed->count; b++) {
        row_block *block = (row_block *)packed->items + b;
        block->first_row = in->collected_rows;
        in->collected_rows += block->count;
        if (!in->is_paged) {
            TRY(hold_block(in, block, error));
        } else if (in->visit) {
            TRY(visit(in->visit, *block, 0, in->visit->column_count, 0, error));
        }
        block_release(block);
    }
    packed->count = 0;
    return CLML_OK;
}

void rows_free(reader *in)
{
    drop_blocks(in);
    rows_end_packing(in);
    g_clear_pointer(&in->packers, free);
    in->packer_count = 0;
    in->collected_rows = 0;
}

clml_status rows_start_packing(reader *in, size_t threads, clml_error *error)
{
    rows_free(in);
    const size_t width = table_width(&in->sheet);
    in->packing =
        (table_packing){.columns = arena_alloc(&in->memory, width, sizeof(column_packing)),
                        .is_held = !in->is_paged};
    in->packers = calloc(threads, sizeof *in->packers);
    in->packer_count = in->packers ? threads : 0;
    return in->packers && in->packing.columns ? CLML_OK : FAIL_MEMORY(error, "the columns");
}

void rows_end_packing(reader *in)
{
    for (size_t p = 0; p < in->packer_count; p++) {
        packer_free(&in->packers[p]);
    }
    in->packing.is_held = !in->is_paged;
}

clml_status rows_take_sheet(reader *in, size_t count)
{
    TRY(rows_pack(in, &in->sheet, count, 0, in->error));
    return rows_collect(in, 0, in->error);
}

clml_status rows_hand_over(reader *in, size_t count)
{
    if (in->is_paged) {
        TRY(in->visit ? rows_take_sheet(in, count) : CLML_OK);
        in->first_row += count;
        table_drop_rows(&in->sheet);
    }
    return CLML_OK;
}

static void skip_columns(reader *in, bool is_skipped)
{
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        in->packing.columns[c].is_skipped = is_skipped;
    }
}

void rows_narrow_next_pass(reader *in, const array *columns)
{
    skip_columns(in, in->is_paged);
    for (size_t i = 0; i < columns->count; i++) {
        in->packing.columns[columns_get(columns, i)].is_skipped = false;
    }
}

/* A pass that fails leaves the blocks that other threads had packed beyond its last. */
static void drop_uncollected_blocks(reader *in)
{
    for (size_t p = 0; p < in->packer_count; p++) {
        array *packed = &in->packers[p].blocks;
        for (size_t b = 0; b < packed->count; b++) {
            block_release((row_block *)packed->items + b);
        }
        packed->count = 0;
    }
}

/* Without a pass, it only packs the blocks. */
static clml_status read_again(reader *in, const row_pass *pass)
{
    static clml_status (*const SCANS[])(reader *) = {
        [CLML_DATASET_CSV] = csv_scan,       [CLML_DATASET_FANN] = fann_scan,
        [CLML_DATASET_LIBSVM] = libsvm_scan, [CLML_DATASET_IDX] = idx_scan,
        [CLML_DATASET_ARFF] = csv_scan,      [CLML_DATASET_JSONL] = csv_scan};
    in->first_row = in->collected_rows = 0;
    in->visit = pass;
    const clml_status status = SCANS[in->set->info.format](in);
    in->visit = NULL;
    drop_uncollected_blocks(in);
    skip_columns(in, false);
    const bool is_same = in->collected_rows == in->row_count + (in->set->info.totals_line != 0);
    return status != CLML_OK || is_same ? status : rows_fail_changed(in);
}

size_t rows_threads(const reader *in)
{
    return parallel_threads(in->blocks.count, in->options.threads);
}

clml_status rows_visit_blocks(reader *in, size_t threads, block_fn *visit_block, void *user)
{
    row_pass pass = {.in = in, .visit_block = visit_block, .user = user};
    return in->is_paged ? read_again(in, &pass)
                        : parallel_try(in->blocks.count, threads, run_block, &pass, in->error);
}

clml_status rows_visit_columns(reader *in, size_t count, column_fn *visit_column, void *user)
{
    row_pass pass = {.in = in, .visit_column = visit_column, .column_count = count, .user = user};
    if (in->is_paged) {
        return count ? read_again(in, &pass) : CLML_OK;
    }
    return parallel_try(size_min(count, MOST_COLUMN_TASKS), rows_threads(in), run_columns, &pass,
                        in->error);
}

clml_status rows_visit_last(reader *in, block_fn *visit_block, void *user)
{
    const row_pass pass = {.in = in, .visit_block = visit_block, .user = user};
    if (in->row_count == 0) {
        return CLML_OK;
    }
    if (!in->is_paged) {
        const row_block *last = held_block(in, in->blocks.count - 1);
        while (last->first_row >= in->row_count) {
            last--;
        }
        return visit(&pass, *last, 0, 0, 0, in->error);
    }
    in->collected_rows = in->row_count - 1;
    in->visit = &pass;
    const clml_status status = csv_scan_last_row(in);
    in->visit = NULL;
    return status;
}

static clml_status hold_anew(reader *in)
{
    drop_blocks(in);
    rows_end_packing(in);
    TRY(read_again(in, NULL));
    rows_end_packing(in);
    return CLML_OK;
}

clml_status rows_keep_spellings(reader *in, const array *columns)
{
    bool has_lost_some = false;
    for (size_t i = 0; i < columns->count; i++) {
        const size_t column = columns_get(columns, i);
        in->packing.columns[column].keeps_spelling = true;
        has_lost_some |= in->profiles[column].has_doubles;
        in->profiles[column].has_doubles = false;
    }
    if (!has_lost_some || in->is_paged || !format_is_table(in->set->info.format)) {
        return CLML_OK;
    }
    return hold_anew(in);
}

clml_status rows_hold_only(reader *in, const array *columns)
{
    if (!in->has_much_text) {
        return CLML_OK;
    }
    rows_narrow_next_pass(in, columns);
    in->is_paged = in->has_much_text = false;
    return hold_anew(in);
}

void reader_get_cell(const reader *in, const cell_run *cells, size_t row, cell_view *cell)
{
    const mlp_encoding *encoding = &in->set->encoding;
    const packed_cell packed = cells_get(cells, row);
    cell->text = cells_text(cells, row, cell->buffer);
    cell->line = block_line(cells->block, row);
    cell->is_quoted = packed_is_text(packed) && packed & CODE_QUOTED;
    if (packed_is_text(packed) && mlp_is_listed_missing(encoding, cell->text)) {
        cell->text = "";
    }
}
