/* LIBSVM and SVMlight: a line is "label index:value ...", and an absent index means 0. */
#include "core/error.h"
#include "mlp/io/reader.h"

enum {
    SHOWN_BYTES = 40,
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

/* Empty at the end of the line. */
static text_span next_pair(text_span *rest)
{
    const text_span field = span_next_field(rest);
    return span_length(field) && strncmp(field.start, "qid:", strlen("qid:")) == 0
               ? span_next_field(rest)
               : field;
}

static bool read_pair(text_span pair, size_t *index, double *value)
{
    const char *colon = memchr(pair.start, ':', span_length(pair));
    return colon && span_read_count((text_span){pair.start, colon}, index) &&
           cell_read_plain_number((text_span){colon + 1, pair.end}, value);
}

bool libsvm_sniff(text_lines lines)
{
    text_span label;
    text_span rest;
    size_t index;
    double value;
    while (next_row(&lines, &label, &rest) &&
           (!span_length(label) || cell_read_plain_number(label, &value))) {
        const text_span pair = next_pair(&rest);
        if (span_length(pair)) {
            return read_pair(pair, &index, &value);
        }
    }
    return false;
}

typedef struct index_range {
    size_t first; /* 0 or 1. */
    size_t last;
} index_range;

/* Checks a row and widens `range` to hold it. */
static clml_status measure_row(reader *in, text_span rest, size_t line, index_range *range)
{
    size_t least = in->model ? range->first : 0;
    for (text_span pair = next_pair(&rest); span_length(pair); pair = next_pair(&rest)) {
        const int shown = (int)size_min(span_length(pair), SHOWN_BYTES);
        size_t index;
        double value;
        if (!read_pair(pair, &index, &value)) {
            return FAIL(in->error, CLML_ERROR_MALFORMED, "line %zu: '%.*s' is not index:value",
                        line, shown, pair.start);
        }
        if (index < least) {
            return FAIL(in->error, CLML_ERROR_MALFORMED,
                        "line %zu: the index of '%.*s' must be at least %zu", line, shown,
                        pair.start, least);
        }
        least = size_add(index, 1);
        range->first = size_min(range->first, index);
        range->last = size_max(range->last, index);
    }
    return CLML_OK;
}

static void fill_row(reader *in, text_span rest, float *values)
{
    size_t index;
    double value;
    while (read_pair(next_pair(&rest), &index, &value)) {
        if (index - in->first_index < in->width) {
            values[index - in->first_index] = (float)value;
        } else {
            in->set->info.unseen_categories++;
        }
    }
}

clml_status libsvm_scan(reader *in)
{
    text_lines lines = {.reader = in->text};
    text_span label;
    text_span rest;
    for (size_t row = 0; next_row(&lines, &label, &rest); row++) {
        TRY(in->is_paged ? reader_add_target(in, label, 0, lines.number) : CLML_OK);
        if (!in->skips_values) {
            fill_row(in, rest, memset(reader_values(in, row), 0, in->width * sizeof(float)));
        }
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
    index_range range = {.first = !in->model || strcmp(strings_get(names, 0), "0") != 0};
    text_lines lines = {.reader = in->text};
    text_span label;
    text_span rest;
    for (; next_row(&lines, &label, &rest); in->row_count++) {
        TRY(reader_add_target(in, label, 0, lines.number));
        TRY(measure_row(in, rest, lines.number, &range));
        TRY(rows_hand_over(in, 1));
    }
    const size_t width =
        in->model ? in->model->columns.count : size_add(range.last, 1 - range.first);
    TRY(check_width(in, width));
    TRY(reader_allocate_values(in, width));
    if (!in->model) {
        TRY(strings_add_numbers(names, "", range.first, in->width, in->error));
    }
    in->first_index = range.first;
    TRY(in->is_paged ? CLML_OK : libsvm_scan(in));
    return strings_add_text(&in->sheet.names, "label", in->error);
}
