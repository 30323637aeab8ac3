/* FANN's training data: the numbers of rows, inputs and outputs, then each row's inputs and
 * outputs. Line breaks carry no meaning. */
#include <stdlib.h>

#include "core/error.h"
#include "mlp/input/reader.h"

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

static bool read_header(fields *from, const char *text, size_t *header)
{
    *from = (fields){{.next = text}, {text, text}};
    for (size_t f = 0; f < HEADER_FIELDS; f++) {
        if (!field_read_count(next_field(from), &header[f])) {
            return false;
        }
    }
    return true;
}

bool fann_sniff(const char *text)
{
    text += strspn(text, " \r\n");
    fields from;
    size_t header[HEADER_FIELDS];
    if (!read_header(&from, text, header) || from.lines.number != 1 ||
        span_length(span_trim(from.rest))) {
        return false;
    }
    if (!memchr(text, '\t', (size_t)(from.rest.end - text))) {
        return true;
    }
    /* With tabs it could be a table of three columns, unless the count of numbers fits. */
    size_t count = 0;
    while (span_length(next_field(&from))) {
        count++;
    }
    return count && count == size_mul(header[ROWS], size_add(header[INPUTS], header[OUTPUTS]));
}

static clml_status read_number(reader *in, fields *from, size_t row, text_span *field,
                               double *value)
{
    *field = next_field(from);
    if (!span_length(*field)) {
        return FAIL(in->error, CLML_ERROR_MALFORMED, "the file ends in row %zu of %zu", row + 1,
                    in->row_count);
    }
    if (!field_read_number(*field, value)) {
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
    array winners; /* size_t: each row's largest output. */
} output_kind;

static clml_status read_row(reader *in, fields *from, size_t row, size_t outputs, output_kind *kind)
{
    text_span field;
    double value;
    for (size_t c = 0; c < in->width; c++) {
        TRY(read_number(in, from, row, &field, &value));
        ((float *)in->values.items)[row * in->width + c] = (float)value;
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
    return reader_add_index(in, &kind->winners, winner);
}

/* Turns an output for each class into one column of labels. */
static clml_status name_winners(reader *in, size_t outputs, const array *winners)
{
    string_list *labels = &in->set->encoding.labels;
    if (!in->model) {
        TRY(names_add_numbered(labels, "", 0, outputs, in->error));
    }
    if (strings_count(labels) != outputs) {
        return FAIL(in->error, CLML_ERROR_MALFORMED,
                    "a row has %zu outputs, but the model has %zu classes", outputs,
                    strings_count(labels));
    }
    table_free(&in->sheet);
    for (size_t r = 0; r < winners->count; r++) {
        TRY(reader_add_target(in, span_of(strings_get(labels, index_at(winners, r))), 0, r + 1));
    }
    return CLML_OK;
}

static clml_status read_rows(reader *in, fields *from, size_t outputs, output_kind *kind)
{
    for (size_t r = 0; r < in->row_count; r++) {
        TRY(read_row(in, from, r, outputs, kind));
    }
    if (span_length(next_field(from))) {
        return FAIL(in->error, CLML_ERROR_MALFORMED,
                    "line %zu: more than the %zu rows that the first line promises",
                    from->lines.number, in->row_count);
    }
    clml_task *task = &in->set->encoding.task;
    if (*task == CLML_TASK_AUTO) {
        *task = kind->has_other || (kind->has_zero && kind->has_minus_one) ? CLML_TASK_REGRESS
                                                                           : CLML_TASK_CLASSIFY;
    }
    if (*task == CLML_TASK_REGRESS || outputs == 0) {
        return names_add_numbered(&in->sheet.names, "output ", 1, outputs, in->error);
    }
    if (outputs > 1) {
        TRY(name_winners(in, outputs, &kind->winners));
    }
    return strings_add(&in->sheet.names, "label", strlen("label"), in->error);
}

clml_status fann_read(reader *in, const char *text)
{
    fields from;
    size_t header[HEADER_FIELDS];
    if (!read_header(&from, text, header)) {
        return FAIL(in->error, CLML_ERROR_MALFORMED,
                    "FANN data starts with the numbers of rows, inputs and outputs");
    }
    in->row_count = header[ROWS];
    TRY(dataset_check_shape(header[ROWS], size_max(header[INPUTS], header[OUTPUTS]), in->error));
    /* Each number takes a digit and a space. */
    if (size_mul(header[ROWS], header[INPUTS] + header[OUTPUTS]) > strlen(text) / 2) {
        return FAIL(in->error, CLML_ERROR_MALFORMED,
                    "read as FANN data, the first line promises %zu rows of %zu inputs and %zu "
                    "outputs, but the file is too short",
                    header[ROWS], header[INPUTS], header[OUTPUTS]);
    }
    TRY(reader_allocate_values(in, header[INPUTS]));
    output_kind kind = {0};
    const clml_status status = read_rows(in, &from, header[OUTPUTS], &kind);
    free(kind.winners.items);
    return status;
}
