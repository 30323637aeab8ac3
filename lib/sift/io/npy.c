#include "sift/io/npy.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/input.h"
#include "sift/io/fields.h"

static const char MARK[] = "\x93NUMPY";

enum {
    MARK_BYTES = sizeof MARK - 1,
    LENGTH_OFFSET = MARK_BYTES + 2, /* After the major and minor version. */
    PREAMBLE_BYTES = LENGTH_OFFSET + 2,
    WRITTEN_HEADER_BYTES = 128, /* With the preamble: a multiple of 64, as NumPy asks. */
    MAX_HEADER_BYTES = 1024,
};

/* The header is a Python dictionary. An absent key gives "". */
static const char *value_of(const char *header, const char *key)
{
    const char *at = strstr(header, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), "'\": ") : "";
}

static bool parse_type(const char *type, npy_array *out)
{
    if (strlen(type) < sizeof "<f4" || !strchr("<>|", type[0]) || !strchr("fiu", type[1]) ||
        !strchr(type[1] == 'f' ? "48" : "1248", type[2]) || g_ascii_isdigit(type[3])) {
        return false;
    }
    out->is_big_endian = type[0] == '>';
    out->kind = type[1];
    out->item_bytes = (size_t)(type[2] - '0');
    return true;
}

static bool parse_shape(const char *at, npy_array *out)
{
    size_t *const sides[] = {&out->rows, &out->columns};
    if (*at++ != '(') {
        return false;
    }
    while (g_ascii_isdigit(*at) && out->dimensions < COUNT_OF(sides)) {
        char *end = NULL;
        const guint64 side = g_ascii_strtoull(at, &end, 10);
        *sides[out->dimensions++] = MIN(side, SIZE_MAX);
        at = end + strspn(end, "L, ");
    }
    return *at == ')';
}

clml_status npy_parse(const uint8_t *data, size_t size, npy_array *out, clml_error *error)
{
    if (size < LENGTH_OFFSET + sizeof(uint32_t) || memcmp(data, MARK, MARK_BYTES) != 0) {
        return FAIL(error, CLML_ERROR_MALFORMED, "not a NumPy array");
    }
    const size_t start = LENGTH_OFFSET + (data[MARK_BYTES] == 1 ? 2 : 4);
    const size_t length = read_unsigned(data + LENGTH_OFFSET, start - LENGTH_OFFSET, false);
    char header[MAX_HEADER_BYTES] = "";
    if (length > size - start) {
        return FAIL(error, CLML_ERROR_MALFORMED, "its header is cut short");
    }
    memcpy(header, data + start, size_min(length, sizeof header - 1));
    *out = (npy_array){
        .rows = 1,
        .columns = 1,
        .is_by_column = *value_of(header, "fortran_order") == 'T',
        .items = data + start + length,
    };
    if (!parse_type(value_of(header, "descr"), out) ||
        !parse_shape(value_of(header, "shape"), out)) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED,
                    "it must hold integers, float32 or float64, in at most two dimensions");
    }
    if (size_mul(size_mul(out->rows, out->columns), out->item_bytes) > size - start - length) {
        return FAIL(error, CLML_ERROR_MALFORMED, "its header promises more than it holds");
    }
    return CLML_OK;
}

double npy_get(const npy_array *from, size_t row, size_t column)
{
    const size_t index =
        from->is_by_column ? column * from->rows + row : row * from->columns + column;
    const uint8_t *item = from->items + index * from->item_bytes;
    return read_typed(item, from->item_bytes, from->kind, from->is_big_endian);
}

bool npy_write(const npy_array *from, size_t stride_bytes, array *out)
{
    char shape[FIELD_MAX_BYTES] = "";
    if (from->dimensions == 1) {
        snprintf(shape, sizeof shape, "%zu,", from->rows);
    } else if (from->dimensions == 2) {
        snprintf(shape, sizeof shape, "%zu, %zu", from->rows, from->columns);
    }
    char header[WRITTEN_HEADER_BYTES];
    const int length =
        g_snprintf(header, sizeof header,
                   "%s\1%c%c%c{'descr': '%c%c%zu', 'fortran_order': False, 'shape': (%s), }", MARK,
                   0, WRITTEN_HEADER_BYTES - PREAMBLE_BYTES, 0,
                   G_BYTE_ORDER == G_BIG_ENDIAN ? '>' : '<', from->kind, from->item_bytes, shape);
    memset(header + length, ' ', sizeof header - (size_t)length);
    header[sizeof header - 1] = '\n';
    const size_t row_bytes = from->columns * from->item_bytes;
    char *at = array_extend(out, size_add(sizeof header, size_mul(from->rows, row_bytes)), 1);
    if (!at) {
        return false;
    }
    memcpy(at, header, sizeof header);
    for (size_t row = 0; row < from->rows; row++) {
        memcpy(at + sizeof header + row * row_bytes, from->items + row * stride_bytes, row_bytes);
    }
    return true;
}
