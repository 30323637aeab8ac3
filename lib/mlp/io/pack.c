#include "mlp/io/pack.h"

#include <float.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/memory.h"
#include "text/cell.h"
#include "text/number.h"

enum {
    DECIMAL_BASE = 10,
    LONGEST_SHORT_BYTES = 19,   /* Fewer digits than overflow 64 bits. */
    SURELY_SHORT_BYTES = 10,    /* A longer number seldom fits a code. */
    MOST_BLOCK_CELLS = 1 << 24, /* So that codes can number its texts. */
    FIRST_SLAB_BYTES = 1 << 18,
    SLAB_BYTES = 8 << 20,
};

/* An allocation for several blocks, which the last of them frees. */
typedef struct slab {
    atomic_size_t users;
    size_t used;
    size_t size;
    uint32_t words[];
} slab;

static void slab_release(slab *shared)
{
    if (shared && atomic_fetch_sub(&shared->users, 1) == 1) {
        free(shared);
    }
}

void block_release(row_block *block)
{
    slab_release(g_steal_pointer(&block->slab));
}

/* Gives the block room for `count` words. */
static uint32_t *allocate_words(packer *with, bool is_held, size_t count, row_block *block)
{
    if (!with->slab || with->slab->size - with->slab->used < count) {
        const size_t usual_bytes = with->slab ? SLAB_BYTES : FIRST_SLAB_BYTES;
        const size_t size = size_max(count, is_held ? usual_bytes / sizeof(uint32_t) : 0);
        slab_release(with->slab);
        with->slab = memory_large(sizeof(slab) + size * sizeof(uint32_t), 1);
        if (!with->slab) {
            return NULL;
        }
        atomic_init(&with->slab->users, 1);
        with->slab->size = size;
    }
    block->slab = with->slab;
    block->slab->users++;
    block->slab->used += count;
    return block->slab->words + block->slab->used - count;
}

static inline const char *read_digits(const char *at, uint64_t *digits)
{
    for (unsigned digit; (digit = (unsigned char)*at - (unsigned)'0') < DECIMAL_BASE; at++) {
        *digits = *digits * DECIMAL_BASE + digit;
    }
    return at;
}

/* The code of a short decimal, or 0. Each code has one spelling, so 007, +7 and .7 are texts. */
static inline uint32_t pack_short(const char *cell)
{
    const bool is_negative = *cell == '-';
    const char *first = cell + is_negative;
    uint64_t digits = 0;
    const char *mark = read_digits(first, &digits);
    const char *end = mark;
    uint32_t form = FORM_WHOLE;
    if (*mark == '.' || *mark == ',') {
        end = read_digits(mark + 1, &digits);
        const size_t decimals = (size_t)(end - mark - 1);
        if (decimals == 0 || decimals > MOST_DECIMALS) {
            return 0;
        }
        form = (*mark == '.' ? FORM_POINT : FORM_COMMA) + (uint32_t)decimals;
    }
    if (*end || mark == first || (mark - first > 1 && *first == '0') ||
        end - first > LONGEST_SHORT_BYTES || digits > CODE_DIGITS) {
        return 0;
    }
    return form << CODE_FORM_SHIFT | (uint32_t)is_negative << CODE_DIGIT_BITS | (uint32_t)digits;
}

static bool read_long_whole(text_span cell, double *value)
{
    const char *first = cell.start + (*cell.start == '-');
    uint64_t digits = 0;
    const bool is_exact = *first != '0' && cell.end > first && cell.end - first <= DBL_DIG &&
                          read_digits(first, &digits) == cell.end;
    *value = first > cell.start ? -(double)digits : (double)digits;
    return is_exact;
}

/* Whether the cell is a number with this decimal mark, and none with the other. */
static inline bool read_long_fraction(text_span cell, char mark, double *value)
{
    const char *at = cell.start + (*cell.start == '-');
    while (g_ascii_isdigit(*at)) {
        at++;
    }
    /* A fourth decimal rules out a group of thousands. */
    if (*at == mark && g_ascii_isdigit(at[1]) && g_ascii_isdigit(at[2]) && g_ascii_isdigit(at[3]) &&
        g_ascii_isdigit(at[4]) && span_length(cell) < CELL_LONGEST_NUMBER &&
        number_read(cell.start, cell.end, mark, value) == cell.end) {
        return fabs(*value) <= FLT_MAX;
    }
    return strchr(cell.start, mark) && cell_read_number(cell.start, mark, value) &&
           !cell_read_number(cell.start, mark == '.' ? ',' : '.', &(double){0});
}

/* The packed double, or 0. */
static inline packed_cell pack_long(text_span cell, long_kind kind)
{
    double value;
    if (!(kind == LONG_WHOLE ? read_long_whole(cell, &value)
                             : read_long_fraction(cell, (char)kind, &value))) {
        return 0;
    }
    packed_cell bits;
    memcpy(&bits, &value, sizeof bits);
    return ~bits;
}

long_kind pack_find_long_kind(text_span cell)
{
    static const long_kind KINDS[] = {LONG_WHOLE, LONG_POINT, LONG_COMMA};
    for (size_t k = 0; k < COUNT_OF(KINDS) && !pack_short(cell.start); k++) {
        const packed_cell packed = pack_long(cell, KINDS[k]);
        const double value = packed_long_value(packed);
        if (packed && (KINDS[k] == LONG_WHOLE || value != floor(value))) {
            return KINDS[k];
        }
    }
    return LONG_NONE;
}

/* The rows of one block. */
typedef struct row_source {
    const table *sheet;
    const table_packing *packing;
    size_t first;
    size_t count;
    clml_choice has_bare_cell[BLOCK_ROWS]; /* Found when it is first wanted. */
} row_source;

static bool is_spelled(const table_packing *packing, packed_cell cell)
{
    const double value =
        packed_is_long(cell) ? packed_long_value(cell) : code_value((uint32_t)cell);
    for (size_t v = 0; v < packing->spelled_count; v++) {
        if (packing->spelled_values[v] == value) {
            return true;
        }
    }
    return false;
}

static bool is_marked_as_text(row_source *from, size_t row, size_t column)
{
    if (!table_has_quotes(from->sheet, from->first + row, column)) {
        return false;
    }
    clml_choice *known = &from->has_bare_cell[row];
    if (*known == CLML_CHOICE_DEFAULT) {
        *known =
            table_has_bare_cell(from->sheet, from->first + row) ? CLML_CHOICE_YES : CLML_CHOICE_NO;
    }
    return *known == CLML_CHOICE_YES;
}

static clml_status pack_text(packer *with, row_source *from, size_t row, size_t column,
                             uint32_t *code, clml_error *error)
{
    const text_span text = table_cell_span(from->sheet, from->first + row, column);
    uint32_t number = word_table_find(&with->text_numbers, text);
    if (number == NO_WORD) {
        number = (uint32_t)strings_count(&with->texts);
        TRY(word_table_add(&with->text_numbers, text, number, error));
        TRY(strings_add_span(&with->texts, text, error));
    }
    *code = number | (is_marked_as_text(from, row, column) ? CODE_QUOTED : 0);
    return CLML_OK;
}

/* These two leave 0 for each cell that is a text. */
static void pack_short_column(const row_source *from, size_t column, uint32_t *codes)
{
    const table_row *rows = table_get_row(from->sheet, from->first);
    const size_t *starts = (const size_t *)from->sheet->cells.starts.items + column;
    const char *texts = from->sheet->cells.text.items;
    for (size_t r = 0, count = from->count; r < count; r++) {
        codes[r] = pack_short(texts + starts[rows[r].first]);
    }
}

static void pack_long_column(const row_source *from, size_t column, uint32_t *low, uint32_t *high)
{
    const long_kind kind = from->packing->columns[column].longs;
    for (size_t r = 0; r < from->count; r++) {
        const text_span text = table_cell_span(from->sheet, from->first + r, column);
        packed_cell cell = span_length(text) <= SURELY_SHORT_BYTES ? pack_short(text.start) : 0;
        cell = cell ? cell : pack_long(text, kind);
        low[r] = (uint32_t)cell;
        high[r] = (uint32_t)(cell >> CODE_BITS);
    }
}

static clml_status pack_column(packer *with, row_source *from, size_t column, clml_error *error)
{
    const table_packing *packing = from->packing;
    uint32_t *low = (uint32_t *)with->planes.items + column * from->count;
    uint32_t *high = NULL;
    if (packing->columns[column].longs) {
        high = (uint32_t *)with->planes.items + packing->columns[column].high_plane * from->count;
        pack_long_column(from, column, low, high);
    } else {
        pack_short_column(from, column, low);
    }
    const cell_run cells = {.count = from->count, .low = low, .high = high};
    const bool has_spelled = packing->spelled_count > 0;
    for (size_t r = 0; r < cells.count; r++) {
        const packed_cell cell = cells_get(&cells, r);
        if (cell == 0 || (has_spelled && is_spelled(packing, cell))) {
            TRY(pack_text(with, from, r, column, &low[r], error));
            if (high) {
                high[r] = 0;
            }
        }
    }
    return CLML_OK;
}

static size_t line_of(const row_source *from, size_t row)
{
    return table_width(from->sheet) ? table_get_row(from->sheet, from->first + row)->line : row;
}

static bool are_lines_consecutive(const row_source *from)
{
    bool is_so = true;
    for (size_t r = 1; r < from->count; r++) {
        is_so &= line_of(from, r) == line_of(from, 0) + r;
    }
    return is_so;
}

/* Copies what the packer has gathered to the block's own memory. */
static bool store_block(packer *with, const row_source *from, row_block *block)
{
    const size_t line_count = are_lines_consecutive(from) ? 0 : from->count;
    const size_t text_count = strings_count(&with->texts);
    const size_t text_words = size_div_up(with->texts.text.count, sizeof(uint32_t));
    uint32_t *planes =
        allocate_words(with, from->packing->is_held,
                       with->planes.count + line_count + text_count + text_words, block);
    if (!planes) {
        return false;
    }
    uint32_t *lines = planes + with->planes.count;
    uint32_t *text_starts = lines + line_count;
    block->count = block->plane_size = from->count;
    block->planes = memcpy(planes, with->planes.items, with->planes.count * sizeof *planes);
    block->first_line = line_of(from, 0);
    block->lines = line_count ? lines : NULL;
    for (size_t r = 0; r < line_count; r++) {
        lines[r] = (uint32_t)(line_of(from, r) - block->first_line);
    }
    block->text_starts = text_starts;
    for (size_t t = 0; t < text_count; t++) {
        text_starts[t] = (uint32_t)((const size_t *)with->texts.starts.items)[t];
    }
    if (text_count > 0) {
        block->texts =
            memcpy(text_starts + text_count, with->texts.text.items, with->texts.text.count);
    }
    return true;
}

static clml_status pack_block(packer *with, row_source *from, clml_error *error)
{
    with->planes.count = 0;
    strings_truncate(&with->texts, 0);
    word_table_free(&with->text_numbers);
    row_block *block = array_append(&with->blocks, 1, sizeof *block);
    if (!block ||
        !array_extend(&with->planes, from->packing->plane_count * from->count, sizeof(uint32_t))) {
        return FAIL_MEMORY(error, "the rows");
    }
    for (size_t c = 0; c < table_width(from->sheet); c++) {
        TRY(pack_column(with, from, c, error));
    }
    return store_block(with, from, block) ? CLML_OK : FAIL_MEMORY(error, "the rows");
}

clml_status pack_rows(packer *with, const table_packing *packing, const table *sheet, size_t count,
                      clml_error *error)
{
    const size_t most_rows =
        size_min(BLOCK_ROWS, MOST_BLOCK_CELLS / size_max(table_width(sheet), 1));
    for (size_t first = 0; first < count; first += most_rows) {
        row_source from = {sheet, packing, first, size_min(most_rows, count - first), {0}};
        TRY(pack_block(with, &from, error));
    }
    return CLML_OK;
}

void packer_free(packer *with)
{
    for (size_t b = 0; b < with->blocks.count; b++) {
        block_release((row_block *)with->blocks.items + b);
    }
    free(with->blocks.items);
    free(with->planes.items);
    strings_free(&with->texts);
    word_table_free(&with->text_numbers);
    slab_release(with->slab);
    *with = (packer){0};
}
