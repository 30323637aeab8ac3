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

static const char *spell_digits(bool is_negative, uint64_t digits, char mark, unsigned decimals,
                                char buffer[CELL_TEXT_BYTES])
{
    char *at = buffer + CELL_TEXT_BYTES;
    *--at = '\0';
    for (unsigned place = 0; digits > 0 || place <= decimals; place++, digits /= DECIMAL_BASE) {
        if (mark && place == decimals) {
            *--at = mark;
        }
        *--at = (char)('0' + digits % DECIMAL_BASE);
    }
    if (is_negative) {
        *--at = '-';
    }
    return at;
}

static const char *spell_fraction(double value, char mark, char buffer[CELL_TEXT_BYTES])
{
    static const char *const FORMATS[] = {"%#.15g", "%#.16g", "%#.17g"};
    for (size_t f = 0; f < COUNT_OF(FORMATS); f++) {
        if (g_ascii_strtod(g_ascii_formatd(buffer, CELL_TEXT_BYTES, FORMATS[f], value), NULL) ==
            value) {
            break;
        }
    }
    char *fraction = strchr(buffer, '.') + 1;
    const size_t written = strcspn(fraction, "e");
    size_t decimals = written;
    while (decimals > 1 && fraction[decimals - 1] == '0') {
        decimals--;
    }
    decimals += decimals == GROUP_DECIMALS && decimals < written;
    memmove(fraction + decimals, fraction + written, strlen(fraction + written) + 1);
    fraction[-1] = mark;
    return buffer;
}

const char *cells_text(const cell_run *cells, size_t row, char buffer[CELL_TEXT_BYTES])
{
    const packed_cell cell = cells_get(cells, row);
    if (packed_is_text(cell)) {
        return cells->block->texts + cells->block->text_starts[cell & CODE_DIGITS];
    }
    if (!packed_is_long(cell)) {
        const uint32_t code = (uint32_t)cell;
        const unsigned decimals =
            code_form(code) - (code_mark(code) == ',' ? FORM_COMMA : FORM_POINT);
        return spell_digits(code & CODE_MINUS, code & CODE_DIGITS, code_mark(code), decimals,
                            buffer);
    }
    const double value = packed_long_value(cell);
    return cells->longs == LONG_WHOLE ? spell_digits(value < 0, (uint64_t)fabs(value), 0, 0, buffer)
                                      : spell_fraction(value, (char)cells->longs, buffer);
}

bool cells_read_numbers(const cell_run *cells, char mark, double *values)
{
    const unsigned other_forms = (mark == ',' ? FORM_POINT : FORM_COMMA) + 1;
    const cell_run run = *cells;
    const bool fits_longs = run.longs == LONG_WHOLE || (char)run.longs == mark;
    bool has_texts = false;
    for (size_t r = 0; r < run.count; r++) {
        const packed_cell cell = cells_get(&run, r);
        const uint32_t code = (uint32_t)cell;
        if (packed_is_long(cell)) {
            values[r] = fits_longs ? packed_long_value(cell) : NAN;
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
        size_t slot = cell * GOLDEN_RATIO >> SLOT_SHIFT & (slot_count - 1);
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
