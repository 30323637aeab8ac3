#include "text/table_notes.h"

#include "core/error.h"
#include "text/cell.h"

/* Records on consecutive lines that are alike to the rules below. */
typedef struct record_shape {
    size_t line;
    uint32_t count;
    uint32_t cells; /* Without the empty ones past the table's width. */
    uint8_t filled; /* 0, 1, or 2 for more. */
    /* Of the first cell. */
    bool is_number;
    bool is_word;
    bool is_remark;
    bool has_space;
} record_shape;

static bool is_remark(const char *cell)
{
    const char *colon = strrchr(cell, ':');
    return strstr(cell, ": ") || (colon && !colon[1]) || strspn(cell, "#*(`") > 0;
}

static record_shape find_shape(const record_list *list, const record *row, size_t width)
{
    const char *first = records_cell(list, row, 0);
    const bool is_number = cell_looks_numeric(first);
    const bool is_word = !is_number && !cell_lacks_number(first);
    return (record_shape){.line = row->line,
                          .count = 1,
                          .cells = (uint32_t)records_unpadded_width(list, row, width),
                          .filled = (uint8_t)size_min(row->filled, 2),
                          .is_number = is_number,
                          .is_word = is_word,
                          .is_remark = is_word && is_remark(first),
                          .has_space = is_word && row->filled == 1 && strchr(first, ' ')};
}

static bool continues_shape(const record_shape *last, const record_shape *next)
{
    return last->line + last->count == next->line && last->cells == next->cells &&
           last->filled == next->filled && last->is_number == next->is_number &&
           last->is_word == next->is_word && last->is_remark == next->is_remark &&
           last->has_space == next->has_space;
}

clml_status ending_add_shapes(const table *sheet, const record_list *list, array *shapes,
                              clml_error *error)
{
    for (size_t r = 0; r < list->records.count; r++) {
        const record *row = records_get(list, r);
        if (!range_has(sheet->row_lines, row->line)) {
            continue;
        }
        const record_shape shape = find_shape(list, row, table_width(sheet));
        record_shape *last =
            shapes->count ? (record_shape *)shapes->items + shapes->count - 1 : NULL;
        if (last && continues_shape(last, &shape)) {
            last->count++;
        } else if (!array_add(shapes, &shape, 1, sizeof shape)) {
            return FAIL_MEMORY(error, "the table");
        }
    }
    return CLML_OK;
}

/* A note starts with words, does not fit the columns, and is set off from them. */
static bool starts_notes(const table_ending *ending, const record_shape *row)
{
    if (!ending->has_notes || ending->plain_rows == 0 || !row->is_word) {
        return false;
    }
    const bool is_short = row->cells < ending->width;
    const bool is_below_numbers = 2 * ending->number_rows > ending->plain_rows;
    const bool is_apart = ending->is_after_blank && !ending->has_blank_lines;
    const bool is_set_off = is_apart || row->is_remark;
    if (ending->has_prose && !is_short && (row->filled > 1 || !(is_apart || is_below_numbers))) {
        return false;
    }
    if (row->filled == 1) {
        return is_set_off || ((is_below_numbers || is_short) && row->has_space);
    }
    return is_set_off && (is_below_numbers || row->cells != ending->width);
}

static bool is_note(const table_ending *ending, const record_shape *row)
{
    return (ending->notes_line && (row->filled == 1 || row->cells < ending->width)) ||
           starts_notes(ending, row);
}

/* The record is a row, and so are all above it that seemed to be notes. */
static void accept_rows(table_ending *ending, size_t line)
{
    ending->row_count = ending->candidates;
    ending->last_line = line;
    ending->notes_line = 0;
}

static void follow_record(table_ending *ending, const record_shape *row, size_t line)
{
    ending->candidates += row->filled ? row->cells == ending->width : ending->width == 1;
    if (!row->filled) {
        ending->is_after_blank = true;
        if (ending->width == 1 && row->cells > 0) {
            accept_rows(ending, line);
        }
    } else if (is_note(ending, row)) {
        ending->notes_line = ending->notes_line ? ending->notes_line : line;
        ending->is_after_blank = true;
    } else {
        accept_rows(ending, line);
        ending->has_blank_lines |= ending->is_after_blank && ending->plain_rows > 0;
        ending->is_after_blank = false;
        ending->number_rows += row->is_number;
        ending->plain_rows++;
    }
}

clml_status ending_follow(table_ending *ending, array *shapes, clml_error *error)
{
    table_ending now = *ending;
    for (size_t s = 0; s < shapes->count; s++) {
        const record_shape *shape = (const record_shape *)shapes->items + s;
        if (shape->filled && shape->cells != now.width && !now.misfit_line) {
            now.misfit_line = shape->line;
            now.misfit_cells = shape->cells;
        }
        for (size_t r = 0; r < shape->count; r++) {
            follow_record(&now, shape, shape->line + r);
        }
    }
    *ending = now;
    shapes->count = 0;
    if (now.misfit_line && now.misfit_line <= now.last_line) {
        return FAIL(
            error, CLML_ERROR_MALFORMED, "line %zu: %zu cells, but the table has %zu columns%s",
            now.misfit_line, now.misfit_cells, now.width,
            now.misfit_cells > now.width ? "; a cell that holds the delimiter needs quotes" : "");
    }
    return CLML_OK;
}
