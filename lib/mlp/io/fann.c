/* FANN's training data: the numbers of rows, inputs and outputs, then each row's inputs and
 * outputs. Line breaks carry no meaning. */
#include "mlp/io/text_numbers.h"

enum {
    ROWS,
    INPUTS,
    OUTPUTS,
    HEADER_FIELDS,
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

/* Whether the outputs are all on or off, with exactly one on in each row that has several. */
typedef struct output_kind {
    bool has_zero;
    bool has_minus_one;
    bool has_other;
} output_kind;

/* A block's fields. They are numbered through the whole file, the header's included. */
typedef struct fann_block {
    size_t first_field;
    size_t field_count;
    array inputs;  /* float. Only if paged; else they go straight to the reader's values. */
    array outputs; /* target_field */
} fann_block;

typedef struct fann_pass {
    reader *in;
    fann_block *blocks; /* One for each thread. */
    size_t field_count; /* So far. */
    output_kind kind;
    array winners; /* size_t: the largest output of each current row. */
    /* Of the row that is being collected. */
    size_t ones;
    size_t winner;
    double largest;
} fann_pass;

typedef struct field_place {
    size_t row;
    size_t column; /* The outputs follow the inputs. */
} field_place;

/* The header's fields have the place of the first input. */
static field_place place_of(const reader *in, size_t field)
{
    const size_t number = field - size_min(field, HEADER_FIELDS);
    const size_t row_fields = in->width + in->fann_outputs;
    return (field_place){number / row_fields, number % row_fields};
}

static size_t inputs_before(const reader *in, field_place place)
{
    return place.row * in->width + size_min(place.column, in->width);
}

static inline uint8_t is_gap(uint8_t c)
{
    return (c == ' ') | (c == '\n') | (c == '\r') | (c == '\t') | (c == '\f') | (c == 0);
}

/* It counts the fields' ends in runs of a fixed length, which compilers turn into vector code. */
static clml_status count_fields(const text_block *block, void *user,
                                clml_error *error G_GNUC_UNUSED)
{
    size_t count = 0;
    for (const char *run = block->start; run < block->end; run += TEXT_PADDING_BYTES) {
        uint8_t ends = 0;
        for (size_t i = 0; i < TEXT_PADDING_BYTES; i++) {
            ends += (is_gap(run[i]) ^ 1) & is_gap(run[i + 1]);
        }
        count += ends;
    }
    ((fann_pass *)user)->blocks[block->thread].field_count = count;
    return CLML_OK;
}

static clml_status number_fields(const text_block *block, void *user,
                                 clml_error *error G_GNUC_UNUSED)
{
    fann_pass *pass = user;
    fann_block *own = &pass->blocks[block->thread];
    own->first_field = pass->field_count;
    pass->field_count += own->field_count;
    return CLML_OK;
}

typedef struct field_parser {
    const reader *in;
    size_t header_left;
    field_place place;
    float *next_input;
    array *outputs;
} field_parser;

static clml_status parse_line(field_parser *p, text_span rest, size_t line, clml_error *error)
{
    const reader *in = p->in;
    for (; p->header_left > 0 && span_length(span_next_field(&rest)); p->header_left--) {
    }
    while (skip_spaces(&rest)) {
        if (p->place.row >= in->row_count) {
            return FAIL(error, CLML_ERROR_MALFORMED,
                        "line %zu: more than the %zu rows that the first line promises, if it is "
                        "FANN data (--format)",
                        line, in->row_count);
        }
        const bool is_input = p->place.column < in->width;
        const char *const start = rest.start;
        double value = 0;
        if (is_input && in->skips_values) {
            span_next_field(&rest);
        } else if (!take_number(&rest, &value)) {
            const text_span field = span_next_field(&rest);
            return FAIL(error, CLML_ERROR_MALFORMED, "line %zu: '%.*s' is not a number", line,
                        (int)size_min(span_length(field), SHOWN_BYTES), field.start);
        }
        if (is_input) {
            *p->next_input++ = (float)value;
        } else {
            TRY(targets_keep(p->outputs, (target_field){{start, rest.start}, line, value}, error));
        }
        if (++p->place.column == in->width + in->fann_outputs) {
            p->place = (field_place){p->place.row + 1, 0};
        }
    }
    return CLML_OK;
}

static clml_status parse_fields(const text_block *block, void *user, clml_error *error)
{
    const fann_pass *pass = user;
    const reader *in = pass->in;
    fann_block *own = &pass->blocks[block->thread];
    field_parser p = {.in = in,
                      .header_left = HEADER_FIELDS - size_min(own->first_field, HEADER_FIELDS),
                      .place = place_of(in, own->first_field),
                      .outputs = &own->outputs};
    own->inputs.count = own->outputs.count = 0;
    p.next_input = in->is_paged ? array_extend(&own->inputs, own->field_count, sizeof(float))
                                : (float *)in->values.items + size_min(inputs_before(in, p.place),
                                                                       in->row_count * in->width);
    if (!p.next_input) {
        return FAIL_MEMORY(error, "the rows");
    }
    text_lines lines = text_block_lines(block);
    for (text_span line; text_next_line(&lines, &line);) {
        TRY(parse_line(&p, line, lines.number, error));
    }
    return CLML_OK;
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

static clml_status add_output(fann_pass *pass, target_field field, size_t output)
{
    const double value = field.value;
    pass->ones += value == 1;
    pass->kind.has_zero |= value == 0;
    pass->kind.has_minus_one |= value == -1;
    pass->kind.has_other |= value != 0 && value != 1 && value != -1;
    if (output == 0 || value > pass->largest) {
        pass->largest = value;
        pass->winner = output;
    }
    return reader_add_target(pass->in, field.text, output, field.line);
}

static clml_status end_row(fann_pass *pass, size_t row)
{
    reader *in = pass->in;
    pass->kind.has_other |= in->fann_outputs > 1 && pass->ones != 1;
    pass->ones = 0;
    TRY(columns_add(&pass->winners, pass->winner, in->error));
    const bool has_winners = in->visit && in->fann_outputs != table_width(&in->sheet);
    TRY(has_winners ? label_rows(in, &pass->winners) : CLML_OK);
    TRY(rows_hand_over(in, 1));
    pass->winners.count = row + 1 - in->first_row;
    return CLML_OK;
}

/* A block may start and end anywhere in a row. */
static clml_status add_rows(fann_pass *pass, const fann_block *own)
{
    reader *in = pass->in;
    const size_t row_fields = in->width + in->fann_outputs;
    const field_place end = place_of(in, own->first_field + own->field_count);
    const float *inputs = own->inputs.items;
    const target_field *outputs = own->outputs.items;
    for (field_place at = place_of(in, own->first_field); at.row <= end.row;
         at = (field_place){at.row + 1, 0}) {
        const size_t stop = at.row < end.row ? row_fields : end.column;
        if (in->is_paged && at.column < size_min(stop, in->width)) {
            const size_t count = size_min(stop, in->width) - at.column;
            memcpy(reader_values(in, at.row) + at.column, inputs, count * sizeof *inputs);
            inputs += count;
        }
        for (size_t c = size_max(at.column, in->width); c < stop; c++) {
            TRY(add_output(pass, *outputs++, c - in->width));
        }
        TRY(at.row < end.row ? end_row(pass, at.row) : CLML_OK);
    }
    return CLML_OK;
}

static clml_status collect_rows(const text_block *block, void *user, clml_error *error)
{
    fann_pass *pass = user;
    return reader_pass_on(pass->in, add_rows(pass, &pass->blocks[block->thread]), error);
}

static clml_status read_rows(fann_pass *pass)
{
    reader *in = pass->in;
    const size_t threads = text_pass_threads(in->text, in->options.threads);
    g_auto(arena) memory = {0};
    pass->blocks = arena_alloc(&memory, threads, sizeof *pass->blocks);
    TRY(arena_check(&memory, "the rows", in->error));
    const text_pass steps = {.scan = count_fields,
                             .link = number_fields,
                             .parse = parse_fields,
                             .collect = collect_rows,
                             .user = pass,
                             .thread_limit = threads,
                             .is_last = !in->is_paged};
    const clml_status status = text_pass_run((text_lines){.reader = in->text}, &steps, in->error);
    for (size_t t = 0; t < threads; t++) {
        array_free(&pass->blocks[t].inputs);
        array_free(&pass->blocks[t].outputs);
    }
    const size_t rows = place_of(in, pass->field_count).row;
    if (status == CLML_OK && rows < in->row_count) {
        return FAIL(in->error, CLML_ERROR_MALFORMED,
                    "read as FANN data, the file ends in row %zu of %zu", rows + 1, in->row_count);
    }
    return status;
}

static clml_status name_targets(const fann_pass *pass)
{
    reader *in = pass->in;
    const output_kind *kind = &pass->kind;
    const size_t outputs = in->fann_outputs;
    clml_task *task = &in->set->encoding.task;
    if (*task == CLML_TASK_AUTO) {
        *task = kind->has_other || (kind->has_zero && kind->has_minus_one) ? CLML_TASK_REGRESS
                                                                           : CLML_TASK_CLASSIFY;
    }
    if (*task == CLML_TASK_REGRESS || outputs == 0) {
        return strings_add_numbers(&in->sheet.names, "output ", 1, outputs, in->error);
    }
    if (outputs > 1) {
        TRY(name_winners(in, outputs, &pass->winners));
    }
    return strings_add_text(&in->sheet.names, "label", in->error);
}

clml_status fann_scan(reader *in)
{
    fann_pass pass = {.in = in};
    const clml_status status = read_rows(&pass);
    array_free(&pass.winners);
    return status;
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
    const size_t numbers = size_mul(header[ROWS], header[INPUTS] + header[OUTPUTS]);
    if (numbers > text_reader_size_hint(in->text) / 2 && numbers > text_reader_size(in->text) / 2) {
        return FAIL(in->error, CLML_ERROR_MALFORMED,
                    "read as FANN data, the first line promises %zu rows of %zu inputs and %zu "
                    "outputs, but the file is too short",
                    header[ROWS], header[INPUTS], header[OUTPUTS]);
    }
    TRY(reader_allocate_values(in, header[INPUTS]));
    fann_pass pass = {.in = in};
    clml_status status = read_rows(&pass);
    status = status == CLML_OK ? name_targets(&pass) : status;
    array_free(&pass.winners);
    return status;
}
