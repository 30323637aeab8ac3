/* IDX, as in MNIST: two zero bytes, a type, a rank, the dimensions and the values, all big-endian.
 */
#include <float.h>
#include <glib.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/file.h"
#include "mlp/io/reader.h"
#include "text/text_decoder.h"

enum {
    TYPE_AT = 2,
    RANK_AT = 3,
    MAGIC_BYTES = 4,
    DIMENSION_BYTES = 4,
    MOST_HEADER_BYTES = MAGIC_BYTES + UINT8_MAX * DIMENSION_BYTES,
    PIECE_BYTES = 1 << 16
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

typedef struct idx_file {
    const uint8_t *values;
    uint8_t type;
    size_t rows;
    size_t width;
} idx_file;

bool idx_sniff(const uint8_t *data, size_t size)
{
    return size >= MAGIC_BYTES && !data[0] && !data[1] && data[TYPE_AT] < IDX_TYPES &&
           VALUE_BYTES[data[TYPE_AT]] && data[RANK_AT];
}

static uint64_t big_endian(const uint8_t *data, size_t bytes)
{
    uint64_t bits = 0;
    for (size_t b = 0; b < bytes; b++) {
        bits = bits << CHAR_BIT | data[b];
    }
    return bits;
}

/* `data` need hold only the header of a file of `size` bytes. */
static clml_status open_idx(const uint8_t *data, size_t size, idx_file *file, clml_error *error)
{
    if (!idx_sniff(data, size) || size < MAGIC_BYTES + (size_t)data[RANK_AT] * DIMENSION_BYTES) {
        return FAIL(error, CLML_ERROR_MALFORMED, "not an IDX file");
    }
    const uint8_t *at = data + MAGIC_BYTES;
    *file = (idx_file){.type = data[TYPE_AT], .rows = big_endian(at, DIMENSION_BYTES), .width = 1};
    for (size_t d = 1; d < data[RANK_AT]; d++) {
        file->width = size_mul(file->width, big_endian(at + d * DIMENSION_BYTES, DIMENSION_BYTES));
    }
    file->values = at + (size_t)data[RANK_AT] * DIMENSION_BYTES;
    TRY(dataset_check_shape(file->rows, file->width, error));
    const size_t promised = size_mul(file->rows * file->width, VALUE_BYTES[file->type]);
    const size_t held = size - (size_t)(file->values - data);
    if (promised != held) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "the header promises %zu bytes of values, but there are %zu", promised, held);
    }
    return CLML_OK;
}

clml_status idx_guard(file_start start, const void *user, clml_error *error)
{
    if (!idx_sniff(start.data, start.size)) {
        return text_guard(start, user, error);
    }
    idx_file file;
    clml_error cause;
    const clml_status status =
        open_idx(start.data, size_max(start.stated_bytes, start.size), &file, &cause);
    /* A pipe's size is not known yet. */
    const bool is_certain =
        status == CLML_ERROR_LIMIT || (status != CLML_OK && start.stated_bytes > 0);
    return is_certain ? FAIL(error, status, "%s", cause.message) : CLML_OK;
}

static double value_at(const idx_file *file, size_t index)
{
    const size_t bytes = VALUE_BYTES[file->type];
    const uint64_t bits = big_endian(file->values + index * bytes, bytes);
    const union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    const union {
        uint64_t bits;
        double value;
    } wide = {bits};
    switch (file->type) {
    case IDX_U8:
        return (double)bits;
    case IDX_I8:
        return (int8_t)bits;
    case IDX_I16:
        return (int16_t)bits;
    case IDX_I32:
        return (int32_t)bits;
    default:
        return file->type == IDX_F32 ? narrow.value : wide.value;
    }
}

static clml_status take_labels(reader *in, const uint8_t *data, size_t size)
{
    idx_file file;
    TRY(open_idx(data, size, &file, in->error));
    if (file.rows != in->row_count || file.width != 1) {
        return FAIL(in->error, CLML_ERROR_MALFORMED,
                    "%zu rows of %zu values, but one label is needed for each of %zu rows",
                    file.rows, file.width, in->row_count);
    }
    double *labels = array_extend(&in->idx_labels, file.rows, sizeof *labels);
    if (!labels) {
        return FAIL_MEMORY(in->error, "the labels");
    }
    for (size_t r = 0; r < file.rows; r++) {
        labels[r] = value_at(&file, r);
    }
    return strings_add(&in->sheet.names, "label", strlen("label"), in->error);
}

static clml_status read_labels(reader *in, const char *path)
{
    clml_bytes *file;
    TRY(file_read_guarded(path, CLML_DATASET_MAX_BYTES, idx_guard, NULL, &file, in->error));
    array unpacked = {0};
    clml_status status =
        text_unpack(file->data, file->size, in->options.max_bytes, &unpacked, in->error);
    if (status == CLML_OK) {
        status = unpacked.items ? take_labels(in, unpacked.items, unpacked.count)
                                : take_labels(in, file->data, file->size);
    }
    free(unpacked.items);
    clml_bytes_free(file);
    if (status != CLML_OK) {
        error_prefix(in->error, "%s", path);
    }
    return status;
}

static clml_status start_rows(reader *in, const idx_file *file)
{
    if (!in->model && !in->options.labels_path) {
        return FAIL(in->error, CLML_ERROR_ARGUMENT,
                    "IDX keeps its labels in a second file; name it (--labels)");
    }
    in->row_count = file->rows;
    TRY(reader_allocate_values(in, file->width));
    return in->options.labels_path ? read_labels(in, in->options.labels_path) : CLML_OK;
}

/* The values of `file` start with those of in->first_row. */
static clml_status take_row(reader *in, const idx_file *file, size_t row)
{
    float *values = reader_values(in, row);
    for (size_t c = 0; !in->skips_values && c < in->width; c++) {
        const double value = value_at(file, (row - in->first_row) * in->width + c);
        if (!(fabs(value) <= FLT_MAX)) {
            return FAIL(in->error, CLML_ERROR_MALFORMED,
                        "row %zu has a value that is not a finite float", row + 1);
        }
        values[c] = (float)value;
    }
    if (in->idx_labels.count) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_dtostr(text, sizeof text, ((const double *)in->idx_labels.items)[row]);
        TRY(reader_add_target(in, span_of(text), 0, row + 1));
    }
    return rows_hand_over(in, 1);
}

clml_status idx_read(reader *in, const uint8_t *data, size_t size)
{
    idx_file file;
    TRY(open_idx(data, size, &file, in->error));
    TRY(start_rows(in, &file));
    for (size_t row = 0; row < in->row_count; row++) {
        TRY(take_row(in, &file, row));
    }
    return CLML_OK;
}

/* Reads the whole header, or as much of it as there is. */
static clml_status page_header(reader *in, uint8_t header[MOST_HEADER_BYTES], size_t *size)
{
    TRY(gzip_rewind(in->idx, in->error));
    TRY(gzip_read(in->idx, header, MAGIC_BYTES, size, in->error));
    size_t rest = 0;
    if (idx_sniff(header, *size)) {
        TRY(gzip_read(in->idx, header + MAGIC_BYTES, (size_t)header[RANK_AT] * DIMENSION_BYTES,
                      &rest, in->error));
    }
    *size += rest;
    return CLML_OK;
}

clml_status idx_sniff_paged(reader *in, bool *is_idx)
{
    uint8_t header[MOST_HEADER_BYTES];
    size_t size;
    TRY(page_header(in, header, &size));
    *is_idx = idx_sniff(header, size);
    return CLML_OK;
}

static clml_status page_rows(reader *in, uint8_t type, uint8_t *bytes)
{
    const idx_file file = {.values = bytes, .type = type};
    const size_t wanted = in->skips_values ? 0 : in->width * VALUE_BYTES[type];
    for (size_t row = 0; row < in->row_count; row++) {
        size_t got;
        TRY(gzip_read(in->idx, bytes, wanted, &got, in->error));
        TRY(got == wanted ? take_row(in, &file, row) : rows_fail_changed(in));
    }
    return CLML_OK;
}

clml_status idx_scan(reader *in)
{
    uint8_t header[MOST_HEADER_BYTES];
    size_t size;
    TRY(page_header(in, header, &size));
    if (!idx_sniff(header, size)) {
        return rows_fail_changed(in);
    }
    uint8_t *bytes = malloc(in->width * VALUE_BYTES[header[TYPE_AT]]);
    const clml_status status =
        bytes ? page_rows(in, header[TYPE_AT], bytes) : FAIL_MEMORY(in->error, "the rows");
    free(bytes);
    return status;
}

clml_status idx_read_paged(reader *in)
{
    uint8_t header[MOST_HEADER_BYTES];
    size_t size;
    TRY(page_header(in, header, &size));
    for (size_t got = PIECE_BYTES; got == PIECE_BYTES; size += got) {
        char piece[PIECE_BYTES];
        TRY(gzip_read(in->idx, piece, sizeof piece, &got, in->error));
        TRY(decoded_check_limit(size + got, CLML_DATASET_MAX_BYTES, in->error));
    }
    idx_file file;
    TRY(open_idx(header, size, &file, in->error));
    TRY(start_rows(in, &file));
    return idx_scan(in);
}
