#include "mlp/io/cells.h"

#include <math.h>

enum {
    DECIMAL_BASE = 10,
    NO_GROUP = UINT16_MAX,
};

#define SIGNED(divisor) divisor, -(divisor)
#define FRACTION_DIVISORS                                                                      \
    SIGNED(1e1), SIGNED(1e2), SIGNED(1e3), SIGNED(1e4), SIGNED(1e5), SIGNED(1e6), SIGNED(1e7), \
        SIGNED(1e8), SIGNED(1e9), SIGNED(1e10), SIGNED(1e11), SIGNED(1e12), SIGNED(1e13),      \
        SIGNED(1e14), SIGNED(1e15)

const double CODE_DIVISORS[2 * FORM_COUNT] = {NAN, NAN, SIGNED(1), FRACTION_DIVISORS,
                                              FRACTION_DIVISORS};

static const char *spell_short(uint32_t code, char buffer[CELL_TEXT_BYTES])
{
    const char mark = code_mark(code);
    const unsigned decimals = code_form(code) - (mark == ',' ? FORM_COMMA : FORM_POINT);
    uint32_t digits = code & CODE_DIGITS;
    char *at = buffer + CELL_TEXT_BYTES;
    *--at = '\0';
    for (unsigned place = 0; digits > 0 || place <= decimals; place++, digits /= DECIMAL_BASE) {
        if (mark && place == decimals) {
            *--at = mark;
        }
        *--at = (char)('0' + digits % DECIMAL_BASE);
    }
    if (code & CODE_MINUS) {
        *--at = '-';
    }
    return at;
}

static const char *spell_double(double value, char mark, char buffer[CELL_TEXT_BYTES])
{
    *strchr(g_ascii_formatd(buffer, CELL_TEXT_BYTES, "%.16e", value), '.') = mark;
    return buffer;
}

const char *cells_text(const cell_run *cells, size_t row, char buffer[CELL_TEXT_BYTES])
{
    const packed_cell cell = cells_get(cells, row);
    if (packed_is_text(cell)) {
        return cells->block->texts + cells->block->text_starts[cell & CODE_DIGITS];
    }
    if (packed_is_code(cell)) {
        return spell_short((uint32_t)cell, buffer);
    }
    return packed_is_double(cell) ? spell_double(packed_double(cell), cells->double_mark, buffer)
                                  : pattern_spell(packed_pattern(cell, cells->block->patterns),
                                                  packed_digits(cell), buffer);
}

bool cells_read_numbers(const cell_run *cells, char mark, double *values)
{
    const unsigned other_forms = (mark == ',' ? FORM_POINT : FORM_COMMA) + 1;
    const cell_run run = *cells;
    bool has_texts = false;
    for (size_t r = 0; r < run.count; r++) {
        const packed_cell cell = cells_get(&run, r);
        const uint32_t code = (uint32_t)cell;
        if (packed_is_double(cell)) {
            values[r] = run.double_mark == mark ? packed_double(cell) : NAN;
        } else if (!packed_is_code(cell)) {
            values[r] =
                pattern_value(packed_pattern(cell, run.block->patterns), packed_digits(cell), mark);
        } else if (code_form(code) - other_forms < MOST_DECIMALS) {
            values[r] = code_may_be_grouped(code) ? code_grouped_value(code) : NAN;
        } else {
            values[r] = code_value(code);
            has_texts |= code_form(code) == FORM_TEXT;
        }
    }
    return has_texts;
}

void cells_group(const cell_run *cells, const bool *wanted, cell_groups *groups)
{
    const uint64_t GOLDEN_RATIO = UINT64_C(0x9E3779B97F4A7C15);
    const unsigned SLOT_SHIFT = 48;
    uint16_t slots[2 * BLOCK_ROWS];
    const size_t slot_count = 2 * size_ceil_pow2(cells->count);
    memset(slots, UINT8_MAX, slot_count * sizeof *slots);
    groups->count = 0;
    for (size_t r = 0; r < cells->count; r++) {
        if (wanted && !wanted[r]) {
            continue;
        }
        const packed_cell cell = cells_get(cells, r);
        size_t slot = (cell ^ cell >> CODE_BITS) * GOLDEN_RATIO >> SLOT_SHIFT & (slot_count - 1);
        while (slots[slot] != NO_GROUP &&
               cells_get(cells, groups->first_row[slots[slot]]) != cell) {
            slot = (slot + 1) & (slot_count - 1);
        }
        if (slots[slot] == NO_GROUP) {
            groups->first_row[groups->count] = (uint16_t)r;
            groups->size[groups->count] = 0;
            slots[slot] = (uint16_t)groups->count++;
        }
        groups->of_row[r] = slots[slot];
        groups->size[slots[slot]]++;
    }
}

void cells_group_texts(const cell_run *cells, cell_groups *groups)
{
    bool is_text[BLOCK_ROWS];
    for (size_t r = 0; r < cells->count; r++) {
        is_text[r] = packed_is_text(cells_get(cells, r));
    }
    cells_group(cells, is_text, groups);
}
