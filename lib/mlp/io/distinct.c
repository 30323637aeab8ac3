/* Counts the different values in the columns whose role may depend on that. */
#include <limits.h>

#include "core/error.h"
#include "mlp/io/reader.h"

enum {
    LONGEST_KEY_BYTES = 512,
    DIGEST_BYTES = 32,
};

typedef struct value_counter {
    size_t column;
    word_table seen;
    uint8_t *bits; /* NULL, or one for each whole number in the column's range. */
} value_counter;

bool profile_may_be_long_run(const column_profile *profile)
{
    const double filled = (double)profile->filled;
    return profile->filled > CLML_DATASET_MAX_CATEGORIES &&
           profile->values.whole == profile->filled &&
           is_nearly_all(filled, profile_span(profile)) &&
           is_nearly_all(profile_span(profile), filled);
}

/* False if the value has no bit. */
static bool count_bit(column_profile *profile, uint8_t *bits, double value)
{
    if (!(value >= profile->values.low && value <= profile->values.high)) {
        return false;
    }
    const size_t place = (size_t)(value - profile->values.low);
    const uint8_t bit = (uint8_t)(1U << place % CHAR_BIT);
    if (!(bits[place / CHAR_BIT] & bit)) {
        bits[place / CHAR_BIT] |= bit;
        profile->distinct++;
    }
    return true;
}

static void count_run(reader *in, const row_block *block, value_counter *counter)
{
    double values[BLOCK_ROWS];
    numbers_read(in, block, counter->column, values);
    for (size_t r = 0; r < block->count; r++) {
        count_bit(&in->profiles[counter->column], counter->bits, values[r]);
    }
}

/* A long text is known by its SHA-256, since thousands of whole documents would take much memory.
 */
static text_span key_of(const char *cell, guint8 digest[DIGEST_BYTES])
{
    const text_span text = span_of(cell);
    if (span_length(text) <= LONGEST_KEY_BYTES) {
        return text;
    }
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, (const guchar *)cell, (gssize)span_length(text));
    g_checksum_get_digest(sum, digest, &(gsize){DIGEST_BYTES});
    return (text_span){(const char *)digest, (const char *)digest + DIGEST_BYTES};
}

/* Counts spellings. A short whole number has only one, except for 0 and -0. */
static clml_status count_spellings(reader *in, const row_block *block, value_counter *counter,
                                   clml_error *error)
{
    column_profile *profile = &in->profiles[counter->column];
    const cell_run cells = block_column(block, counter->column);
    bool is_left[BLOCK_ROWS];
    for (size_t r = 0; r < cells.count; r++) {
        const packed_cell cell = cells_get(&cells, r);
        const bool is_whole = cell >> CODE_FORM_SHIFT == FORM_WHOLE &&
                              (cell & (CODE_MINUS | CODE_DIGITS)) != CODE_MINUS;
        is_left[r] = !counter->bits || !is_whole ||
                     !count_bit(profile, counter->bits, code_value((uint32_t)cell));
    }
    cell_groups groups;
    cells_group(&cells, is_left, &groups);
    for (size_t g = 0; g < groups.count; g++) {
        cell_view cell;
        reader_get_cell(in, &cells, groups.first_row[g], &cell);
        guint8 digest[DIGEST_BYTES];
        const text_span key = key_of(cell.text, digest);
        if (word_table_find(&counter->seen, key) == NO_WORD && !cell_lacks_number(cell.text)) {
            TRY(word_table_add(&counter->seen, key, 0, error));
            profile->distinct++;
        }
    }
    if (profile->distinct > CLML_DATASET_MAX_CATEGORIES) {
        profile->distinct = CLML_DATASET_MAX_CATEGORIES + 1;
        word_table_free(&counter->seen);
    }
    return CLML_OK;
}

static clml_status count_block(reader *in, const row_block *block, size_t index, void *user,
                               clml_error *error)
{
    value_counter *counter = (value_counter *)user + index;
    const column_profile *profile = &in->profiles[counter->column];
    if (profile_may_be_long_run(profile)) {
        count_run(in, block, counter);
    } else if (profile->distinct <= CLML_DATASET_MAX_CATEGORIES) {
        TRY(count_spellings(in, block, counter, error));
    }
    if (block->first_row + block->count == in->row_count) {
        word_table_free(&counter->seen);
    }
    return CLML_OK;
}

/* A column of fractions is numeric in any case, and counting its values would take much memory. */
static bool needs_distinct(const column_profile *profile)
{
    return profile->values.whole == profile->numbers || !profile_is_numeric(profile);
}

static clml_status count_columns(reader *in, const array *columns)
{
    g_auto(arena) memory = {0};
    value_counter *counters = arena_alloc(&memory, columns->count, sizeof *counters);
    for (size_t i = 0; counters && i < columns->count; i++) {
        counters[i].column = columns_get(columns, i);
        const column_profile *profile = &in->profiles[counters[i].column];
        const double bytes = profile_span(profile) / CHAR_BIT;
        if (profile->numbers && bytes <= (double)profile->filled) {
            counters[i].bits = arena_alloc(&memory, (size_t)bytes + 1, 1);
        }
    }
    TRY(arena_check(&memory, "the columns", in->error));
    TRY(rows_keep_spellings(in, columns));
    rows_narrow_next_pass(in, columns);
    const clml_status status = rows_visit_columns(in, columns->count, count_block, counters);
    for (size_t i = 0; i < columns->count; i++) {
        word_table_free(&counters[i].seen);
    }
    return status;
}

clml_status profile_count_distinct(reader *in)
{
    g_auto(array) columns = {0};
    for (size_t c = 0; c < table_width(&in->sheet); c++) {
        TRY(needs_distinct(&in->profiles[c]) ? columns_add(&columns, c, in->error) : CLML_OK);
    }
    return columns.count ? count_columns(in, &columns) : CLML_OK;
}
