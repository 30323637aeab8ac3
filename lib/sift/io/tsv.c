/* Our own table. Columns are found by name, so a spreadsheet may reorder them, add others, quote
 * them, separate them by commas or semicolons, put a title above them, or write decimal commas. */
#include <glib.h>
#include <string.h>

#include "core/error.h"
#include "sift/io/fields.h"
#include "sift/io/formats.h"
#include "text/cell.h"
#include "text/names.h"

typedef enum column {
    COLUMN_X,
    COLUMN_Y,
    COLUMN_SIZE,
    COLUMN_ANGLE,
    COLUMN_RESPONSE,
    COLUMN_OCTAVE,
    COLUMN_LAYER,
    COLUMN_DESCRIPTOR,
    COLUMN_FILE, /* Only in a table that may hold several images. */
    COLUMN_COUNT,
} column;

static const char *const NAMES[COLUMN_COUNT] = {
    "x", "y", "size", "angle", "response", "octave", "layer", "descriptor_hex", "file"};
static const int DECIMALS[COLUMN_DESCRIPTOR] = {4, 4, 4, 3, 6, 0, 0};

enum {
    HEX_DIGITS = 2 * CLML_SIFT_DESCRIPTOR_BYTES,
    MAX_TITLE_ROWS = 20,
};

/* Without a table, so that the loop over it becomes vector code. */
static char hex_digit(uint8_t value)
{
    return (char)(value + (value < 10 ? '0' : 'a' - 10));
}

static char *put_hex(char *restrict at, const uint8_t *restrict descriptor)
{
    for (size_t i = 0; i < CLML_SIFT_DESCRIPTOR_BYTES; i++) {
        at[2 * i] = hex_digit(descriptor[i] / 16);
        at[2 * i + 1] = hex_digit(descriptor[i] % 16);
    }
    return at + HEX_DIGITS;
}

/* A path is quoted if it would split a cell or a row. One that a spreadsheet would take for a
 * formula gets "./" in front, which names the same file. */
static char *table_cell(const char *path)
{
    GString *cell = g_string_new(path[0] && path[1] && strchr("=+-@\t\r", path[0]) ? "./" : "");
    g_string_append(cell, path);
    if (strpbrk(path, "\t\r\n\"")) {
        g_string_replace(cell, "\"", "\"\"", 0);
        g_string_append_c(g_string_prepend_c(cell, '"'), '"');
    }
    return g_string_free(cell, FALSE);
}

void tsv_write(const clml_features *features, const char *image_path, clml_output *out)
{
    const column last = image_path ? COLUMN_FILE : COLUMN_DESCRIPTOR;
    g_autofree char *cell = image_path ? table_cell(image_path) : NULL;
    g_autofree char *row_end = cell ? g_strconcat("\t", cell, "\n", NULL) : g_strdup("\n");
    for (column c = 0; c <= last; c++) {
        clml_output_printf(out, "%s%c", NAMES[c], c < last ? '\t' : '\n');
    }
    for (size_t i = 0; i < features->count; i++) {
        const clml_keypoint *point = &features->keypoints[i];
        const double numbers[COLUMN_DESCRIPTOR] = {point->x,     point->y,        point->size,
                                                   point->angle, point->response, point->octave,
                                                   point->layer};
        char line[COLUMN_DESCRIPTOR * FIELD_MAX_BYTES + HEX_DIGITS];
        char *at = line;
        for (column c = 0; c < COLUMN_DESCRIPTOR; c++) {
            at = field_put_real(at, numbers[c], DECIMALS[c], '\t');
        }
        at = put_hex(at, features->descriptors + i * CLML_SIFT_DESCRIPTOR_BYTES);
        clml_output_write_text(out, line, (size_t)(at - line));
        clml_output_put(out, row_end);
    }
}

typedef struct table_layout {
    char separator; /* A space stands for any run of blanks. */
    size_t cell_count;
    size_t place[COLUMN_COUNT]; /* From 1; 0 if the column is absent. */
} table_layout;

static bool is_padding(char c)
{
    return c == '"' || g_ascii_isspace(c);
}

/* Takes a cell off the line, without its quotes and blanks. After the last, line->start is NULL. */
static bool next_cell(text_span *line, char separator, text_span *cell)
{
    if (!line->start || (separator == ' ' && !span_length(*cell = span_next_field(line)))) {
        return false;
    }
    if (separator != ' ') {
        *cell = (text_span){line->start, line->start};
        for (bool is_quoted = false;
             cell->end < line->end && (is_quoted || *cell->end != separator); cell->end++) {
            is_quoted ^= *cell->end == '"';
        }
        line->start = cell->end < line->end ? cell->end + 1 : NULL;
    }
    while (cell->start < cell->end && is_padding(*cell->start)) {
        cell->start++;
    }
    while (cell->start < cell->end && is_padding(cell->end[-1])) {
        cell->end--;
    }
    return true;
}

/* Skips lines with no content, such as a spreadsheet's empty rows. */
static bool next_row(text_lines *lines, text_span *line)
{
    while (text_next_line(lines, line)) {
        if (strspn(line->start, " \t,;\"") < span_length(*line)) {
            return true;
        }
    }
    return false;
}

static clml_status read_header(text_span line, bool needs_descriptors, table_layout *layout,
                               clml_error *error)
{
    const char *separator = line.start + strcspn(line.start, "\t,;\r\n");
    *layout = (table_layout){.separator = (char)(separator < line.end ? *separator : ' ')};
    for (text_span cell; next_cell(&line, layout->separator, &cell);) {
        layout->cell_count++;
        for (column c = 0; c < COLUMN_COUNT; c++) {
            if (!name_spans_equal(cell, span_of(NAMES[c]))) {
                continue;
            }
            if (layout->place[c]) {
                return FAIL(error, CLML_ERROR_MALFORMED, "two columns are named %s", NAMES[c]);
            }
            layout->place[c] = layout->cell_count;
        }
    }
    for (column c = 0; c < COLUMN_COUNT; c++) {
        const bool is_needed = c <= COLUMN_SIZE || (c == COLUMN_DESCRIPTOR && needs_descriptors);
        if (is_needed && !layout->place[c]) {
            return FAIL(error, CLML_ERROR_MALFORMED,
                        "not a feature file: a table starts with a header, and this line names no "
                        "column %s",
                        NAMES[c]);
        }
    }
    return CLML_OK;
}

/* Skips title rows. If no header follows, the error is about the first row. */
static clml_status find_header(text_lines *lines, bool needs_descriptors, table_layout *layout,
                               clml_error *error)
{
    text_span line;
    text_lines rest = *lines;
    for (size_t row = 0; row <= MAX_TITLE_ROWS && next_row(&rest, &line); row++) {
        if (read_header(line, needs_descriptors, layout, NULL) == CLML_OK) {
            *lines = rest;
            return CLML_OK;
        }
    }
    return next_row(lines, &line) ? read_header(line, needs_descriptors, layout, error)
                                  : FAIL(error, CLML_ERROR_MALFORMED, "the table has no header");
}

static bool read_with_decimal_comma(text_span cell, double *value)
{
    char text[FIELD_MAX_BYTES] = "";
    if (span_length(cell) >= sizeof text || !memchr(cell.start, ',', span_length(cell))) {
        return false;
    }
    return cell_read_number(memcpy(text, cell.start, span_length(cell)), ',', value);
}

/* Of a valid digit, in either case. Only letters have bit 6. */
static unsigned hex_value(unsigned char digit)
{
    return digit % 16 + 9 * (digit / 64);
}

static clml_status read_hex(text_span cell, uint8_t *descriptor, clml_error *error)
{
    if (span_length(cell) != HEX_DIGITS ||
        strspn(cell.start, "0123456789abcdefABCDEF") != HEX_DIGITS) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "descriptor_hex must be %d hexadecimal digits, but has %zu bytes from '%.*s'",
                    HEX_DIGITS, span_length(cell), FIELD_SHOWN(cell));
    }
    for (size_t i = 0; i < CLML_SIFT_DESCRIPTOR_BYTES; i++) {
        descriptor[i] =
            (uint8_t)(hex_value(cell.start[2 * i]) * 16 + hex_value(cell.start[2 * i + 1]));
    }
    return CLML_OK;
}

static clml_status read_cell(text_span cell, column c, feature *found, clml_error *error)
{
    clml_keypoint *point = &found->keypoint;
    if (c == COLUMN_DESCRIPTOR) {
        return read_hex(cell, found->descriptor, error);
    }
    if (c == COLUMN_OCTAVE || c == COLUMN_LAYER) {
        return field_whole(cell, NAMES[c], INT32_MIN, INT32_MAX,
                           c == COLUMN_OCTAVE ? &point->octave : &point->layer, error);
    }
    float *const targets[] = {&point->x, &point->y, &point->size, &point->angle, &point->response};
    double value = 0;
    if (!read_with_decimal_comma(cell, &value)) {
        TRY(field_real(cell, NAMES[c], &value, error));
    }
    *targets[c] = (float)value;
    return CLML_OK;
}

/* `image` is the one that earlier rows name, if any. */
static clml_status check_image(text_span cell, text_span *image, clml_error *error)
{
    if (image->start && !span_equal(cell, *image)) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "the column file names a second image, '%.*s', but a feature file holds one",
                    FIELD_SHOWN(cell));
    }
    *image = cell;
    return CLML_OK;
}

static clml_status read_row(text_span line, const table_layout *layout, text_span *image,
                            feature *found, clml_error *error)
{
    size_t place = 0;
    for (text_span cell; next_cell(&line, layout->separator, &cell);) {
        if (++place > layout->cell_count && span_length(cell) > 0) {
            return FAIL(error, CLML_ERROR_MALFORMED, "more cells than the header's %zu",
                        layout->cell_count);
        }
        for (column c = 0; c < COLUMN_COUNT; c++) {
            if (layout->place[c] == place) {
                TRY(c == COLUMN_FILE ? check_image(cell, image, error)
                                     : read_cell(cell, c, found, error));
            }
        }
    }
    for (column c = 0; c <= COLUMN_DESCRIPTOR; c++) {
        if (layout->place[c] > place) {
            return FAIL(error, CLML_ERROR_MALFORMED, "%s is missing", NAMES[c]);
        }
    }
    return CLML_OK;
}

clml_status tsv_read(text_lines *lines, const clml_feature_read_options *options,
                     feature_list *list, clml_error *error)
{
    table_layout layout;
    TRY(find_header(lines, !options->allow_no_descriptors, &layout, error));
    text_span image = {0};
    for (text_span line; next_row(lines, &line);) {
        feature found = {0};
        TRY(read_row(line, &layout, &image, &found, error));
        TRY(feature_list_add(list, &found, error));
    }
    return CLML_OK;
}
