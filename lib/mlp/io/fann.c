/* FANN's training data: the numbers of rows, inputs and outputs, then each row's inputs and
 * outputs. Line breaks carry no meaning. */
#include "core/error.h"
#include "mlp/io/reader.h"

enum {
    ROWS,
    INPUTS,
    OUTPUTS,
    HEADER_FIELDS,
    SHOWN_BYTES = 40
};

typedef struct fields {
    text_lines lines;
    text_span rest;
} fields;

/* Empty at the end. */
static text_span next_field(fields *from)
{
    text_span field = span_next_field(&from->rest);
    while (!span_length(field) && text_next_line(&from->lines, &from->rest)) {
        field = span_next_field(&from->rest);
    }
    return field;
}

static bool read_header(fields *from, size_t *header)
{
    for (size_t f = 0; f < HEADER_FIELDS; f++) {
        if (!span_read_count(next_field(from), &header[f])) {
            return false;
        }
    }
    return true;
}

bool fann_sniff(text_lines lines)
{
    fields from = {.lines = lines};
    do {
        if (!text_next_line(&from.lines, &from.rest)) {
            return false;
        }
    } while (strspn(from.rest.start, " ") == span_length(from.rest));
    const size_t first_line = from.lines.number;
    const bool has_tabs = memchr(from.rest.start, '\t', span_length(from.rest));
    size_t header[HEADER_FIELDS];
    if (!read_header(&from, header) || from.lines.number != first_line ||
        span_length(span_trim(from.rest))) {
        return false;
    }
    /* It may be a table of three columns, if it has no other lines and the count does not fit. */
    const size_t width = size_add(header[INPUTS], header[OUTPUTS]);
    bool may_be_table = has_tabs || (width != HEADER_FIELDS && (header[INPUTS] != HEADER_FIELDS ||
                                                                header[OUTPUTS] != HEADER_FIELDS));
    size_t count = 0;
    while (may_be_table && text_next_line(&from.lines, &from.rest)) {
        const size_t on_line = span_count_fields(from.rest);
        count += on_line;
        may_be_table = has_tabs || on_line == 0 || on_line == HEADER_FIELDS;
    }
    return !may_be_table || (count ? count == size_mul(header[ROWS], width) : !has_tabs);
}

static clml_status read_number(reader *in, fields *from, size_t row, text_span *field,
                               double *value)
{
    *field = next_field(from);
    if (!span_length(*field)) {
        return FAIL(in->error, CLML_ERROR_MALFORMED,
                    "read as FANN data, the file ends in row %zu of %zu", row + 1, in->row_count);
    }
    if (!cell_read_plain_number(*field, value)) {
        return FAIL(in->error, CLML_ERROR_MALFORMED, "line %zu: '%.*s' is not a number",
                    from->lines.number, (int)size_min(span_length(*field), SHOWN_BYTES),
                    field->start);
    }
    return CLML_OK;
}

/* Whether the outputs are all on or off, with exactly one on in each row that has several. */
typedef struct output_kind {
    bool has_zero;
    bool has_minus_one;
    bool has_other;
    array *winners; /* size_t: the largest output of each current row. */
} output_kind;

static clml_status read_row(reader *in, fields *from, size_t row, size_t outputs, output_kind *kind)
{
    text_span field;
    double value;
    float *values = reader_values(in, row);
    for (size_t c = 0; c < in->width; c++) {
        if (in->skips_values) {
            next_field(from);
        } else {
            TRY(read_number(in, from, row, &field, &value));
            values[c] = (float)value;
        }
    }
    size_t ones = 0;
    size_t winner = 0;
    double largest = 0;
    for (size_t c = 0; c < outputs; c++) {
        TRY(read_number(in, from, row, &field, &value));
        TRY(reader_add_target(in, field, c, from->lines.number));
        ones += value == 1;
        kind->has_zero |= value == 0;
        kind->has_minus_one |= value == -1;
        kind->has_other |= value != 0 && value != 1 && value != -1;
        if (c == 0 || value > largest) {
            largest = value;
            winner = c;
        }
    }
    kind->has_other |= outputs > 1 && ones != 1;
    return columns_add(kind->winners, winner, in->error);
}

/* Turns an output for each class into one column of labels. */
static clml_status label_rows(reader *in, const array *winners)
{
    table_drop_rows(&in->sheet);
    for (size_t r = 0; r < winners->count; r++) {
        const char *label = strings_get(&in->set->encoding.labels, columns_get(winners, r));
        TRY(reader_add_target(in, span_of(label), 0, in->first_row + r + 1));
    }
    return CLML_OK;
}

static clml_status name_winners(reader *in, size_t outputs, const array *winners)
{
    string_list *labels = &in->set->encoding.labels;
    if (!in->model) {
        TRY(strings_add_numbers(labels, "", 0, outputs, in->error));
    }
    if (strings_count(labels) != outputs) {
        return FAIL(in->error, CLML_ERROR_MALFORMED,
                    "a row has %zu outputs, but the model has %zu classes", outputs,
                    strings_count(labels));
    }
    return label_rows(in, winners);
}

static clml_status scan_rows(reader *in, fields *from, size_t outputs, output_kind *kind)
{
    const bool has_winners = in->visit && outputs != table_width(&in->sheet);
    for (size_t r = 0; r < in->row_count; r++) {
        TRY(read_row(in, from, r, outputs, kind));
        TRY(has_winners ? label_rows(in, kind->winners) : CLML_OK);
        TRY(rows_hand_over(in, 1));
        kind->winners->count = r + 1 - in->first_row;
    }
    return CLML_OK;
}

static clml_status read_rows(reader *in, fields *from, size_t outputs, output_kind *kind)
{
    TRY(scan_rows(in, from, outputs, kind));
    if (span_length(next_field(from))) {
        return FAIL(in->error, CLML_ERROR_MALFORMED,
                    "line %zu: more than the %zu rows that the first line promises, if it is FANN "
                    "data (--format)",
                    from->lines.number, in->row_count);
    }
    clml_task *task = &in->set->encoding.task;
    if (*task == CLML_TASK_AUTO) {
        *task = kind->has_other || (kind->has_zero && kind->has_minus_one) ? CLML_TASK_REGRESS
                                                                           : CLML_TASK_CLASSIFY;
    }
    if (*task == CLML_TASK_REGRESS || outputs == 0) {
        return strings_add_numbers(&in->sheet.names, "output ", 1, outputs, in->error);
    }
    if (outputs > 1) {
        TRY(name_winners(in, outputs, kind->winners));
    }
    return strings_add_text(&in->sheet.names, "label", in->error);
}

clml_status fann_scan(reader *in)
{
    fields from = {{.reader = in->text}, span_of("")};
    size_t header[HEADER_FIELDS];
    if (!read_header(&from, header) || header[OUTPUTS] != in->fann_outputs) {
        return rows_fail_changed(in);
    }
    g_auto(array) winners = {0};
    return scan_rows(in, &from, header[OUTPUTS], &(output_kind){.winners = &winners});
}

clml_status fann_read(reader *in)
{
    fields from = {{.reader = in->text}, span_of("")};
    size_t header[HEADER_FIELDS];
    if (!read_header(&from, header)) {
        return FAIL(in->error, CLML_ERROR_MALFORMED,
                    "FANN data starts with the numbers of rows, inputs and outputs");
    }
    in->row_count = header[ROWS];
    in->fann_outputs = header[OUTPUTS];
    TRY(dataset_check_shape(header[ROWS], size_max(header[INPUTS], header[OUTPUTS]), in->error));
    /* Each number takes a digit and a space. */
    if (size_mul(header[ROWS], header[INPUTS] + header[OUTPUTS]) > text_reader_size(in->text) / 2) {
        return FAIL(in->error, CLML_ERROR_MALFORMED,
                    "read as FANN data, the first line promises %zu rows of %zu inputs and %zu "
                    "outputs, but the file is too short",
                    header[ROWS], header[INPUTS], header[OUTPUTS]);
    }
    TRY(reader_allocate_values(in, header[INPUTS]));
    g_auto(array) winners = {0};
    return read_rows(in, &from, header[OUTPUTS], &(output_kind){.winners = &winners});
}
