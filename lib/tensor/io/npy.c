/* A file is a mark, a version, the header's length, the header and the items. The header is a
 * Python dictionary, such as {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }. */
#include "tensor/io/npy.h"

#include <string.h>

#include "core/error.h"
#include "core/input.h"
#include "tensor/tensor.h"

static const char MARK[] = "\x93NUMPY";
static const char BLANKS[] = " \t\r\n";

enum {
    MARK_BYTES = sizeof MARK - 1,
    LENGTH_OFFSET = MARK_BYTES + 2, /* After the major and minor version. */
    LAST_VERSION = 3,
    MAX_HEADER_BYTES = 1 << 17,
    HEADER_ALIGNMENT = 64,
};

static const char *const TYPE_CODES[] = {
    [CLML_DTYPE_BOOL] = "b1",    [CLML_DTYPE_INT8] = "i1",    [CLML_DTYPE_UINT8] = "u1",
    [CLML_DTYPE_INT16] = "i2",   [CLML_DTYPE_UINT16] = "u2",  [CLML_DTYPE_INT32] = "i4",
    [CLML_DTYPE_UINT32] = "u4",  [CLML_DTYPE_INT64] = "i8",   [CLML_DTYPE_UINT64] = "u8",
    [CLML_DTYPE_FLOAT16] = "f2", [CLML_DTYPE_FLOAT32] = "f4", [CLML_DTYPE_FLOAT64] = "f8",
};

static clml_status fail_damaged(const char *part, clml_error *error)
{
    return FAIL(error, CLML_ERROR_MALFORMED, "damaged .npy file: its header has no valid %s", part);
}

/* Passes `text` and the blanks after it, if it comes next. */
static bool take(const char **at, const char *text)
{
    if (!g_str_has_prefix(*at, text)) {
        return false;
    }
    *at += strlen(text);
    *at += strspn(*at, BLANKS);
    return true;
}

static bool take_quote(const char **at)
{
    return take(at, "'") || take(at, "\"");
}

static clml_status refuse_type(const char *code, clml_error *error)
{
    static const struct {
        const char *letters;
        const char *name;
    } KINDS[] = {
        {"O", "Python objects"}, {"c", "complex numbers"}, {"[(V", "structured records"},
        {"SUa", "strings"},      {"Mm", "dates or times"},
    };
    const char *name = g_str_has_prefix(code, "f1") ? "long doubles" : NULL;
    for (size_t i = 0; *code && i < COUNT_OF(KINDS); i++) {
        name = strchr(KINDS[i].letters, *code) ? KINDS[i].name : name;
    }
    return name ? FAIL(error, CLML_ERROR_UNSUPPORTED,
                       "the array holds %s; it must hold booleans, integers, or floats of 16 to 64 "
                       "bits",
                       name)
                : fail_damaged("descr", error);
}

static clml_status parse_type(const char **at, npy_array *out, clml_error *error)
{
    if (!take_quote(at)) {
        return refuse_type(*at, error);
    }
    out->is_big_endian = **at == '>' || (**at != '<' && G_BYTE_ORDER == G_BIG_ENDIAN);
    *at += **at && strchr("<>|=", **at);
    for (size_t dtype = CLML_DTYPE_BOOL; dtype < COUNT_OF(TYPE_CODES); dtype++) {
        const char *rest = *at;
        if (take(&rest, TYPE_CODES[dtype]) && take_quote(&rest)) {
            out->dtype = (clml_dtype)dtype;
            *at = rest;
            return CLML_OK;
        }
    }
    return refuse_type(*at, error);
}

static clml_status parse_order(const char **at, npy_array *out, clml_error *error)
{
    out->is_fortran_order = take(at, "True");
    return out->is_fortran_order || take(at, "False") ? CLML_OK
                                                      : fail_damaged("fortran_order", error);
}

static clml_status parse_shape(const char **at, npy_array *out, clml_error *error)
{
    clml_shape *shape = &out->shape;
    bool may_go_on = take(at, "(");
    for (; may_go_on && g_ascii_isdigit(**at); shape->rank++) {
        char *end;
        const guint64 side = g_ascii_strtoull(*at, &end, 10);
        shape->sides[size_min(shape->rank, CLML_MAX_AXES - 1)] = MIN(side, SIZE_MAX);
        *at = end + (*end == 'L'); /* Python 2 marks long integers. */
        may_go_on = take(at, "") && take(at, ",");
    }
    return (may_go_on || shape->rank > 0) && take(at, ")") ? CLML_OK : fail_damaged("shape", error);
}

static clml_status parse_dictionary(const char *at, npy_array *out, clml_error *error)
{
    static const struct {
        const char *key;
        clml_status (*parse)(const char **at, npy_array *out, clml_error *error);
    } ENTRIES[] = {{"descr", parse_type}, {"fortran_order", parse_order}, {"shape", parse_shape}};
    bool is_seen[COUNT_OF(ENTRIES)] = {false};
    bool may_go_on = take(&at, "") && take(&at, "{");
    while (may_go_on && take_quote(&at)) {
        size_t i = 0;
        while (i < COUNT_OF(ENTRIES) && (is_seen[i] || !take(&at, ENTRIES[i].key))) {
            i++;
        }
        if (i == COUNT_OF(ENTRIES) || !take_quote(&at) || !take(&at, ":")) {
            return fail_damaged("dictionary", error);
        }
        is_seen[i] = true;
        TRY(ENTRIES[i].parse(&at, out, error));
        may_go_on = take(&at, ",");
    }
    for (size_t i = 0; i < COUNT_OF(ENTRIES); i++) {
        TRY(is_seen[i] ? CLML_OK : fail_damaged(ENTRIES[i].key, error));
    }
    return take(&at, "}") && !*at ? CLML_OK : fail_damaged("end", error);
}

bool npy_has_mark(const uint8_t *data, size_t size)
{
    return size >= MARK_BYTES && memcmp(data, MARK, MARK_BYTES) == 0;
}

static size_t preamble_bytes(uint8_t version)
{
    return LENGTH_OFFSET + (version == 1 ? sizeof(uint16_t) : sizeof(uint32_t));
}

static clml_status fail_cut_short(clml_error *error)
{
    return FAIL(error, CLML_ERROR_MALFORMED, "damaged .npy file: its header is cut short");
}

clml_status npy_measure_header(const uint8_t *data, size_t size, size_t *bytes, clml_error *error)
{
    if (!npy_has_mark(data, size)) {
        return FAIL(error, CLML_ERROR_MALFORMED, "not a .npy file");
    }
    TRY(size < NPY_PREAMBLE_BYTES ? fail_cut_short(error) : CLML_OK);
    const uint8_t version = data[MARK_BYTES];
    if (version < 1 || version > LAST_VERSION) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED, "the .npy version is %d; only 1 to %d are known",
                    version, LAST_VERSION);
    }
    const size_t start = preamble_bytes(version);
    const size_t length = read_unsigned(data + LENGTH_OFFSET, start - LENGTH_OFFSET, false);
    if (length > MAX_HEADER_BYTES) {
        return FAIL(error, CLML_ERROR_LIMIT, "the .npy header has %zu bytes; the limit is %d",
                    length, MAX_HEADER_BYTES);
    }
    *bytes = start + length;
    return CLML_OK;
}

clml_status npy_parse_header(const uint8_t *data, size_t size, npy_array *out, clml_error *error)
{
    *out = (npy_array){0};
    TRY(npy_measure_header(data, size, &out->header_bytes, error));
    TRY(size < out->header_bytes ? fail_cut_short(error) : CLML_OK);
    const size_t start = preamble_bytes(data[MARK_BYTES]);
    g_autofree char *text = g_strndup((const char *)data + start, out->header_bytes - start);
    TRY(parse_dictionary(text, out, error));
    size_t count;
    TRY(shape_count_elements(&out->shape, &count, error));
    out->item_bytes = size_mul(count, clml_dtype_bytes(out->dtype));
    return CLML_OK;
}

clml_status npy_check_size(const npy_array *from, size_t file_bytes, clml_error *error)
{
    if (from->item_bytes > file_bytes - from->header_bytes) {
        return FAIL(error, CLML_ERROR_MALFORMED,
                    "the file is cut short: %s of shape %s takes %zu bytes, but it holds %zu",
                    clml_dtype_name(from->dtype), shape_to_text(&from->shape).text,
                    from->item_bytes, file_bytes - from->header_bytes);
    }
    return CLML_OK;
}

clml_status npy_parse(const uint8_t *data, size_t size, npy_array *out, clml_error *error)
{
    TRY(npy_parse_header(data, size, out, error));
    TRY(npy_check_size(out, size, error));
    out->items = data + out->header_bytes;
    return CLML_OK;
}

double npy_get(const npy_array *from, size_t row, size_t column)
{
    const size_t index = from->is_fortran_order ? column * npy_side(from, 0) + row
                                                : row * npy_side(from, 1) + column;
    /* The usual types, for which constant arguments leave one load. */
    if (from->dtype == CLML_DTYPE_FLOAT32 && !from->is_big_endian) {
        return read_typed(from->items + index * sizeof(float), sizeof(float), 'f', false);
    }
    if (from->dtype == CLML_DTYPE_INT32 && !from->is_big_endian) {
        return read_typed(from->items + index * sizeof(int32_t), sizeof(int32_t), 'i', false);
    }
    const size_t bytes = clml_dtype_bytes(from->dtype);
    const uint8_t *item = from->items + index * bytes;
    if (from->dtype == CLML_DTYPE_FLOAT16) {
        return half_to_float((uint16_t)read_unsigned(item, bytes, from->is_big_endian));
    }
    return read_typed(item, bytes, TYPE_CODES[from->dtype][0], from->is_big_endian);
}

size_t npy_write_header(clml_dtype dtype, const clml_shape *shape,
                        char header[NPY_MAX_WRITTEN_HEADER_BYTES])
{
    const size_t start = preamble_bytes(1);
    const char *order = clml_dtype_bytes(dtype) == 1   ? "|"
                        : G_BYTE_ORDER == G_BIG_ENDIAN ? ">"
                                                       : "<";
    const size_t end =
        start + (size_t)g_snprintf(header + start, NPY_MAX_WRITTEN_HEADER_BYTES - start,
                                   "{'descr': '%s%s', 'fortran_order': False, 'shape': %s, }",
                                   order, TYPE_CODES[dtype], shape_to_text(shape).text);
    const size_t bytes = size_round_up(end + 1, HEADER_ALIGNMENT);
    const uint16_t length = GUINT16_TO_LE(bytes - start);
    memcpy(header, MARK, MARK_BYTES);
    header[MARK_BYTES] = 1;
    header[MARK_BYTES + 1] = 0;
    memcpy(header + LENGTH_OFFSET, &length, sizeof length);
    memset(header + end, ' ', bytes - end);
    header[bytes - 1] = '\n';
    return bytes;
}
