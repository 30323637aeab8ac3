/* LIBSVM and SVMlight: a line is "label index:value ...", and an absent index means 0. */
#include "mlp/io/text_numbers.h"

enum {
    DECIMAL_BASE = 10,
    FREE_VALUES = 1 << 25, /* Allowed beyond VALUES_PER_BYTE for each byte of the file. */
    VALUES_PER_BYTE = 4096,
};

/* Splits the next line that is more than a comment into a label, perhaps empty, and the rest. */
static bool next_row(text_lines *lines, text_span *label, text_span *rest)
{
    while (text_next_line(lines, rest)) {
        const char *comment = memchr(rest->start, '#', span_length(*rest));
        rest->end = comment ? comment : rest->end;
        *label = span_next_field(rest);
        if (span_length(*label)) {
            if (memchr(label->start, ':', span_length(*label))) {
                rest->start = label->start;
                label->end = label->start;
            }
            return true;
        }
    }
    return false;
}

/* Skips white space and a query's number. False at the end of the line. */
static inline bool find_pair(text_span *rest)
{
    if (skip_spaces(rest) && *rest->start == 'q' &&
        strncmp(rest->start, "qid:", strlen("qid:")) == 0) {
        span_next_field(rest);
    }
    return skip_spaces(rest);
}

/* An index of too many digits is SIZE_MAX. */
static inline bool take_pair(text_span *rest, size_t *index, double *value)
{
    const char *at = rest->start;
    for (*index = 0; at < rest->end && g_ascii_isdigit(*at); at++) {
        *index = size_add(size_mul(*index, DECIMAL_BASE), (size_t)(*at - '0'));
    }
    if (at == rest->start || at == rest->end || *at != ':') {
        return false;
    }
    rest->start = at + 1;
    return take_number(rest, value);
}

bool libsvm_sniff(text_lines lines)
{
    text_span label;
    text_span rest;
    size_t index;
    double value;
    while (next_row(&lines, &label, &rest) &&
           (!span_length(label) || take_number(&label, &value))) {
        if (find_pair(&rest)) {
            return take_pair(&rest, &index, &value);
        }
    }
    return false;
}

typedef struct index_range {
    size_t first; /* 0 or 1. */
    size_t last;
} index_range;

typedef struct libsvm_block {
    array labels; /* target_field */
    index_range range;
    size_t first_row;
    size_t row_count;
    size_t unseen; /* Values past the model's inputs, in all of this thread's blocks. */
} libsvm_block;

typedef struct libsvm_pass {
    reader *in;
    libsvm_block *blocks; /* One for each thread. */
    index_range range;
    size_t row_count; /* So far. */
} libsvm_pass;

/* Checks a row and widens `range` to hold it. */
static clml_status measure_row(const reader *in, text_span rest, size_t line, index_range *range,
                               clml_error *error)
{
    size_t least = in->model ? in->first_index : 0;
    while (find_pair(&rest)) {
        text_span from = rest;
        size_t index;
        double value;
        const bool is_pair = take_pair(&rest, &index, &value);
        if (!is_pair || index < least) {
            const text_span pair = span_next_field(&from);
            const int shown = (int)size_min(span_length(pair), SHOWN_BYTES);
            return is_pair ? FAIL(error, CLML_ERROR_MALFORMED,
                                  "line %zu: the index of '%.*s' must be at least %zu", line, shown,
                                  pair.start, least)
                           : FAIL(error, CLML_ERROR_MALFORMED,
                                  "line %zu: '%.*s' is not index:value", line, shown, pair.start);
        }
        least = size_add(index, 1);
        range->first = size_min(range->first, index);
        range->last = size_max(range->last, index);
    }
    return CLML_OK;
}

static clml_status measure_block(const text_block *block, void *user, clml_error *error)
{
    const libsvm_pass *pass = user;
    libsvm_block *own = &pass->blocks[block->thread];
    index_range range = {.first = 1};
    own->labels.count = 0;
    text_lines lines = text_block_lines(block);
    for (text_span label, rest; next_row(&lines, &label, &rest);) {
        TRY(targets_keep(&own->labels, (target_field){.text = label, .line = lines.number}, error));
        TRY(measure_row(pass->in, rest, lines.number, &range, error));
    }
    own->range = range;
    return CLML_OK;
}

static clml_status add_labels(reader *in, const array *labels)
{
    for (size_t r = 0; r < labels->count; r++) {
        const target_field *label = (const target_field *)labels->items + r;
        TRY(reader_add_target(in, label->text, 0, label->line));
    }
    return rows_hand_over(in, labels->count);
}

static clml_status collect_labels(const text_block *block, void *user, clml_error *error)
{
    libsvm_pass *pass = user;
    const libsvm_block *own = &pass->blocks[block->thread];
    pass->range.first = size_min(pass->range.first, own->range.first);
    pass->range.last = size_max(pass->range.last, own->range.last);
    pass->row_count += own->labels.count;
    return reader_pass_on(pass->in, add_labels(pass->in, &own->labels), error);
}

/* Gives the number of values past the last input. */
static size_t fill_row(const reader *in, text_span rest, size_t row)
{
    float *values = memset(reader_values(in, row), 0, in->width * sizeof *values);
    size_t unseen = 0;
    size_t index;
    double value;
    while (find_pair(&rest) && take_pair(&rest, &index, &value)) {
        if (index - in->first_index < in->width) {
            values[index - in->first_index] = (float)value;
        } else {
            unseen++;
        }
    }
    return unseen;
}

static clml_status count_rows(const text_block *block, void *user, clml_error *error G_GNUC_UNUSED)
{
    size_t count = 0;
    text_lines lines = text_block_lines(block);
    for (text_span label, rest; next_row(&lines, &label, &rest);) {
        count++;
    }
    ((libsvm_pass *)user)->blocks[block->thread].row_count = count;
    return CLML_OK;
}

static clml_status number_rows(const text_block *block, void *user, clml_error *error)
{
    libsvm_pass *pass = user;
    libsvm_block *own = &pass->blocks[block->thread];
    own->first_row = pass->row_count;
    pass->row_count += own->row_count;
    return pass->row_count <= pass->in->row_count
               ? CLML_OK
               : reader_pass_on(pass->in, rows_fail_changed(pass->in), error);
}

static clml_status fill_block(const text_block *block, void *user, clml_error *error G_GNUC_UNUSED)
{
    const libsvm_pass *pass = user;
    libsvm_block *own = &pass->blocks[block->thread];
    size_t unseen = 0;
    size_t row = own->first_row;
    text_lines lines = text_block_lines(block);
    for (text_span label, rest; next_row(&lines, &label, &rest); row++) {
        unseen += fill_row(pass->in, rest, row);
    }
    own->unseen += unseen;
    return CLML_OK;
}

static clml_status run_pass(libsvm_pass *pass, text_pass steps)
{
    reader *in = pass->in;
    steps.user = pass;
    steps.thread_limit = text_pass_threads(in->text, in->options.threads);
    g_auto(arena) memory = {0};
    pass->blocks = arena_alloc(&memory, steps.thread_limit, sizeof *pass->blocks);
    TRY(arena_check(&memory, "the rows", in->error));
    const clml_status status = text_pass_run((text_lines){.reader = in->text}, &steps, in->error);
    for (size_t t = 0; t < steps.thread_limit; t++) {
        in->set->info.unseen_categories += pass->blocks[t].unseen;
        array_free(&pass->blocks[t].labels);
    }
    return status;
}

static clml_status fill_all_rows(reader *in)
{
    libsvm_pass pass = {.in = in};
    TRY(run_pass(
        &pass, (text_pass){
                   .scan = count_rows, .link = number_rows, .parse = fill_block, .is_last = true}));
    return pass.row_count == in->row_count ? CLML_OK : rows_fail_changed(in);
}

/* A rank holds one row at a time, since a block's rows in full may take gigabytes. */
clml_status libsvm_scan(reader *in)
{
    text_lines lines = {.reader = in->text};
    size_t row = 0;
    for (text_span label, rest; next_row(&lines, &label, &rest); row++) {
        TRY(reader_add_target(in, label, 0, lines.number));
        in->set->info.unseen_categories += in->skips_values ? 0 : fill_row(in, rest, row);
        TRY(rows_hand_over(in, 1));
    }
    return CLML_OK;
}

/* Rows are stored in full, so one wrong index would make gigabytes of a small file. */
static clml_status check_width(const reader *in, size_t width)
{
    TRY(dataset_check_shape(in->row_count, width, in->error));
    const size_t limit =
        size_add(FREE_VALUES, size_mul(text_reader_size(in->text), VALUES_PER_BYTE));
    if (!in->model && in->row_count * width > limit) {
        return FAIL(in->error, CLML_ERROR_LIMIT,
                    "%zu rows of %zu numbers are past the limit of %zu for a file of this size",
                    in->row_count, width, limit);
    }
    return CLML_OK;
}

clml_status libsvm_read(reader *in)
{
    /* A model's columns are named by their indices, which tells where they start. */
    string_list *names = &in->set->encoding.column_names;
    in->first_index = !in->model || strcmp(strings_get(names, 0), "0") != 0;
    libsvm_pass pass = {.in = in, .range.first = in->first_index};
    TRY(run_pass(&pass, (text_pass){.parse = measure_block, .collect = collect_labels}));
    in->row_count = pass.row_count;
    const index_range range = pass.range;
    const size_t width =
        in->model ? in->model->columns.count : size_add(range.last, 1 - range.first);
    TRY(check_width(in, width));
    TRY(reader_allocate_values(in, width));
    if (!in->model) {
        TRY(strings_add_numbers(names, "", range.first, in->width, in->error));
    }
    in->first_index = range.first;
    TRY(in->is_paged ? CLML_OK : fill_all_rows(in));
    return strings_add_text(&in->sheet.names, "label", in->error);
}
