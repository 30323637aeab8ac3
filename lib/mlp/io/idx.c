/* IDX, as in MNIST: two zero bytes, a type, a rank, then big-endian dimensions and values. */
#include <float.h>
#include <glib.h>
#include <limits.h>
#include <math.h>

#include "core/error.h"
#include "mlp/io/reader.h"

enum {
    TYPE_AT = 2,
    RANK_AT = 3,
    DIMENSION_BYTES = 4,
    BATCH_BYTES = 1 << 16, /* zlib is slow in smaller pieces. */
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

/* The values grow row by row, so that a header alone cannot claim gigabytes. */
static clml_status read_values(reader *in, const idx_header *header, size_t row)
{
    const size_t row_bytes = in->width * VALUE_BYTES[header->type];
    const size_t batch = size_div_up(BATCH_BYTES, row_bytes);
    if (row % batch == 0) {
        in->file.buffer.count = 0;
        TRY(input_fill(&in->file, size_min(batch, in->row_count - row) * row_bytes, in->error));
    }
    if (in->file.is_at_end) {
        return check_size(header, in->file.offset, in->error);
    }
    in->values.count = (row - in->first_row) * in->width;
    float *values = array_extend(&in->values, in->width, sizeof *values);
    if (!values) {
        return FAIL_MEMORY(in->error, "the rows");
    }
    const size_t first = row % batch * in->width;
    for (size_t c = 0; c < in->width; c++) {
        const double value = value_at(&in->file, header->type, first + c);
        if (!(fabs(value) <= FLT_MAX)) {
            return FAIL(in->error, CLML_ERROR_MALFORMED,
                        "row %zu has a value that is not a finite float", row + 1);
        }
        values[c] = (float)value;
    }
    return CLML_OK;
}

static clml_status read_rows(reader *in, const idx_header *header)
{
    for (size_t row = 0; row < in->row_count; row++) {
        TRY(in->skips_values ? CLML_OK : read_values(in, header, row));
        if (in->idx_labels.count) {
            char text[G_ASCII_DTOSTR_BUF_SIZE];
            g_ascii_dtostr(text, sizeof text, ((const double *)in->idx_labels.items)[row]);
            TRY(reader_add_target(in, span_of(text), 0, row + 1));
        }
        TRY(rows_hand_over(in, 1));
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
        TRY(input_fill(&in->file, BATCH_BYTES, in->error));
    }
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
