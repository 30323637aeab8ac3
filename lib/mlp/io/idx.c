/* IDX, as in MNIST: two zero bytes, a type, a rank, then big-endian dimensions and values. */
#include <float.h>
#include <glib.h>
#include <limits.h>
#include <math.h>

#include "core/error.h"
#include "core/memory.h"
#include "core/parallel.h"
#include "mlp/io/reader.h"

enum {
    TYPE_AT = 2,
    RANK_AT = 3,
    DIMENSION_BYTES = 4,
    BATCH_VALUES = 1 << 21, /* Read by one thread, and then converted by all. */
    TASK_VALUES = 1 << 16,
};
enum {
    IDX_U8 = 0x08,
    IDX_I8,
    IDX_I16 = 0x0B,
    IDX_I32,
    IDX_F32,
    IDX_F64,
    IDX_TYPES
};

static const uint8_t VALUE_BYTES[IDX_TYPES] = {
    [IDX_U8] = 1, [IDX_I8] = 1, [IDX_I16] = 2, [IDX_I32] = 4, [IDX_F32] = 4, [IDX_F64] = 8};

typedef struct idx_header {
    size_t bytes;
    uint8_t type;
    size_t rows;
    size_t width;
} idx_header;

bool idx_sniff(const input_file *file)
{
    const uint8_t *data = file->buffer.items;
    return file->buffer.count >= IDX_MAGIC_BYTES && !data[0] && !data[1] &&
           data[TYPE_AT] < IDX_TYPES && VALUE_BYTES[data[TYPE_AT]] && data[RANK_AT];
}

static clml_status check_size(const idx_header *header, size_t file_bytes, clml_error *error)
{
    const size_t promised = size_mul(header->rows * header->width, VALUE_BYTES[header->type]);
    if (promised != file_bytes - header->bytes) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "the header promises %zu bytes of values, but there are %zu", promised,
                    file_bytes - header->bytes);
    }
    return CLML_OK;
}

/* Leaves the file at its first value, with an empty buffer. */
static clml_status read_header(input_file *file, idx_header *header, clml_error *error)
{
    TRY(input_fill(file, IDX_MAGIC_BYTES, error));
    const size_t rank = idx_sniff(file) ? ((const uint8_t *)file->buffer.items)[RANK_AT] : 0;
    *header = (idx_header){.bytes = IDX_MAGIC_BYTES + rank * DIMENSION_BYTES, .width = 1};
    TRY(input_fill(file, header->bytes, error));
    if (rank == 0 || file->is_at_end) {
        return FAIL(error, CLML_ERROR_MALFORMED, "not an IDX file");
    }
    const uint8_t *data = file->buffer.items;
    header->type = data[TYPE_AT];
    header->rows = read_unsigned(data + IDX_MAGIC_BYTES, DIMENSION_BYTES, true);
    for (size_t at = IDX_MAGIC_BYTES + DIMENSION_BYTES; at < header->bytes; at += DIMENSION_BYTES) {
        header->width = size_mul(header->width, read_unsigned(data + at, DIMENSION_BYTES, true));
    }
    file->buffer.count = 0;
    TRY(dataset_check_shape(header->rows, header->width, error));
    return input_known_size(file) ? check_size(header, input_known_size(file), error) : CLML_OK;
}

static double value_at(const input_file *file, uint8_t type, size_t index)
{
    const size_t bytes = VALUE_BYTES[type];
    const char kind = type == IDX_U8 ? 'u' : type < IDX_F32 ? 'i' : 'f';
    return read_typed((const uint8_t *)file->buffer.items + index * bytes, bytes, kind, true);
}

static clml_status read_labels(reader *in)
{
    g_auto(input_file) file = {0};
    const input_source source = {.path = in->options.labels_path,
                                 .max_bytes = in->options.max_bytes};
    TRY(input_open(&file, source, in->error));
    idx_header header;
    TRY(read_header(&file, &header, in->error));
    if (header.rows != in->row_count || header.width != 1) {
        return FAIL(in->error, CLML_ERROR_MALFORMED,
                    "%zu rows of %zu values, but one label is needed for each of %zu rows",
                    header.rows, header.width, in->row_count);
    }
    TRY(input_fill(&file, SIZE_MAX, in->error));
    TRY(check_size(&header, file.offset, in->error));
    double *labels = array_extend(&in->idx_labels, header.rows, sizeof *labels);
    if (!labels) {
        return FAIL_MEMORY(in->error, "the labels");
    }
    for (size_t r = 0; r < header.rows; r++) {
        labels[r] = value_at(&file, header.type, r);
    }
    return strings_add_text(&in->sheet.names, "label", in->error);
}

/* The rows in the file's buffer. */
typedef struct idx_batch {
    const reader *in;
    uint8_t type;
    size_t first_row;
    size_t value_count;
} idx_batch;

static clml_status convert_values(size_t task, size_t thread G_GNUC_UNUSED, void *user,
                                  clml_error *error)
{
    const idx_batch *batch = user;
    const reader *in = batch->in;
    const uint8_t *bytes = in->file.buffer.items;
    float *values = reader_values(in, batch->first_row);
    const size_t end = size_min((task + 1) * TASK_VALUES, batch->value_count);
    if (batch->type == IDX_U8) { /* Nearly all files are, and it needs no check. */
        for (size_t i = task * TASK_VALUES; i < end; i++) {
            values[i] = bytes[i];
        }
        return CLML_OK;
    }
    for (size_t i = task * TASK_VALUES; i < end; i++) {
        const double value = value_at(&in->file, batch->type, i);
        if (!(fabs(value) <= FLT_MAX)) {
            return FAIL(error, CLML_ERROR_MALFORMED,
                        "row %zu has a value that is not a finite float",
                        batch->first_row + i / in->width + 1);
        }
        values[i] = (float)value;
    }
    return CLML_OK;
}

/* Unless the file's size has confirmed the header, the values grow batch by batch, so that a header
 * alone cannot claim gigabytes. */
static clml_status read_values(reader *in, const idx_header *header, size_t row, size_t count)
{
    idx_batch batch = {in, header->type, row, count * in->width};
    in->file.buffer.count = 0;
    TRY(input_fill(&in->file, batch.value_count * VALUE_BYTES[header->type], in->error));
    if (in->file.is_at_end) {
        return check_size(header, in->file.offset, in->error);
    }
    const size_t sure =
        in->is_paged || !input_known_size(&in->file) ? 0 : in->row_count * in->width;
    in->values.count = (row - in->first_row) * in->width;
    if (!array_reserve_large(&in->values, sure, sizeof(float)) ||
        !array_extend(&in->values, batch.value_count, sizeof(float))) {
        return FAIL_MEMORY(in->error, "the rows");
    }
    return parallel_try(size_div_up(batch.value_count, TASK_VALUES), in->options.threads,
                        convert_values, &batch, in->error);
}

static clml_status read_rows(reader *in, const idx_header *header)
{
    /* A rank should hold little more than its share. */
    const size_t batch_rows = size_div_up(in->is_paged ? TASK_VALUES : BATCH_VALUES, in->width);
    for (size_t first = 0; first < in->row_count; first += batch_rows) {
        const size_t count = size_min(batch_rows, in->row_count - first);
        TRY(in->skips_values ? CLML_OK : read_values(in, header, first, count));
        for (size_t row = first; in->idx_labels.count && row < first + count; row++) {
            char text[G_ASCII_DTOSTR_BUF_SIZE];
            g_ascii_dtostr(text, sizeof text, ((const double *)in->idx_labels.items)[row]);
            TRY(reader_add_target(in, span_of(text), 0, row + 1));
        }
        TRY(rows_hand_over(in, count));
    }
    return CLML_OK;
}

clml_status idx_read(reader *in)
{
    idx_header header;
    TRY(read_header(&in->file, &header, in->error));
    const char *labels_path = in->options.labels_path;
    if (!in->model && !labels_path) {
        return FAIL(in->error, CLML_ERROR_ARGUMENT,
                    "IDX keeps its labels in a second file; name it (--labels)");
    }
    in->row_count = header.rows;
    TRY(reader_check_width(in, header.width));
    TRY(labels_path ? error_in_file(labels_path, read_labels(in), in->error) : CLML_OK);
    TRY(read_rows(in, &header));
    while (!in->file.is_at_end) {
        in->file.buffer.count = 0;
        TRY(input_fill(&in->file, BATCH_VALUES, in->error));
    }
    TRY(input_check_unchanged(&in->file, in->error));
    return check_size(&header, in->file.offset, in->error);
}

clml_status idx_scan(reader *in)
{
    idx_header header;
    TRY(input_rewind(&in->file, in->error));
    TRY(read_header(&in->file, &header, in->error));
    const bool is_same = header.rows == in->row_count && header.width == in->width;
    return is_same ? read_rows(in, &header) : rows_fail_changed(in);
}
