/* IDX, as in MNIST: two zero bytes, a type, a rank, the dimensions and the values, all big-endian.
 */
#include <float.h>
#include <glib.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/file.h"
#include "mlp/input/reader.h"

enum {
    TYPE_AT = 2,
    RANK_AT = 3,
    MAGIC_BYTES = 4,
    DIMENSION_BYTES = 4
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
    const size_t held = (size_t)(data + size - file->values);
    if (promised != held) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "the header promises %zu bytes of values, but there are %zu", promised, held);
    }
    return CLML_OK;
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
    for (size_t r = 0; r < file.rows; r++) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        TRY(reader_add_target(in, span_of(g_ascii_dtostr(text, sizeof text, value_at(&file, r))), 0,
                              r + 1));
    }
    return strings_add(&in->sheet.names, "label", strlen("label"), in->error);
}

static clml_status read_labels(reader *in, const char *path)
{
    clml_bytes *file;
    TRY(file_read(path, CLML_DATASET_MAX_BYTES, &file, in->error));
    array unpacked = {0};
    clml_status status =
        text_unpack(file->data, file->size, CLML_DATASET_MAX_BYTES, &unpacked, in->error);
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

clml_status idx_read(reader *in, const uint8_t *data, size_t size)
{
    idx_file file;
    TRY(open_idx(data, size, &file, in->error));
    if (!in->model && !in->options.labels_path) {
        return FAIL(in->error, CLML_ERROR_ARGUMENT,
                    "IDX keeps its labels in a second file; name it");
    }
    in->row_count = file.rows;
    TRY(reader_allocate_values(in, file.width));
    for (size_t i = 0; i < in->values.count; i++) {
        const double value = value_at(&file, i);
        if (!(fabs(value) <= FLT_MAX)) {
            return FAIL(in->error, CLML_ERROR_MALFORMED,
                        "row %zu has a value that is not a finite float", i / file.width + 1);
        }
        ((float *)in->values.items)[i] = (float)value;
    }
    return in->options.labels_path ? read_labels(in, in->options.labels_path) : CLML_OK;
}
