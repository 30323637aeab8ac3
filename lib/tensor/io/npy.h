/* NumPy's .npy format: the library's one parser and writer of it. */
#ifndef TENSOR_IO_NPY_H
#define TENSOR_IO_NPY_H

#include <clml/tensor.h>

enum {
    NPY_PREAMBLE_BYTES = 12, /* Enough to hold the header's length in any version. */
    NPY_MAX_WRITTEN_HEADER_BYTES = 320,
};

typedef struct npy_array {
    clml_dtype dtype;
    clml_shape shape;
    bool is_big_endian;
    bool is_fortran_order; /* The first axis is the fastest. */
    size_t header_bytes;   /* With the preamble. The items follow. */
    size_t item_bytes;     /* Of them all. */
    const uint8_t *items;  /* Set by npy_parse. They may have any alignment. */
} npy_array;

bool npy_has_mark(const uint8_t *data, size_t size);
/* Where the items start, by the file's first NPY_PREAMBLE_BYTES. */
clml_status npy_measure_header(const uint8_t *data, size_t size, size_t *bytes, clml_error *error);
/* `data` need not go on after the header. */
clml_status npy_parse_header(const uint8_t *data, size_t size, npy_array *out, clml_error *error);
/* Refuses a file of this size, if that is too short for the items. */
clml_status npy_check_size(const npy_array *from, size_t file_bytes, clml_error *error);
/* Reads the header of a whole file. The result borrows `data`. */
clml_status npy_parse(const uint8_t *data, size_t size, npy_array *out, clml_error *error);

/* For at most two axes. A missing axis has one index. */
double npy_get(const npy_array *from, size_t row, size_t column);

static inline size_t npy_side(const npy_array *from, size_t axis)
{
    return axis < from->shape.rank ? from->shape.sides[axis] : 1;
}

/* The header for items in C order and the host's byte order. Gives its size. */
size_t npy_write_header(clml_dtype dtype, const clml_shape *shape,
                        char header[NPY_MAX_WRITTEN_HEADER_BYTES]);

#endif
