/* NumPy's .npy arrays of up to two dimensions. */
#ifndef SIFT_IO_NPY_H
#define SIFT_IO_NPY_H

#include <clml/base.h>

#include "core/sizes.h"

typedef struct npy_array {
    char kind; /* 'f', 'i' or 'u'. */
    size_t item_bytes;
    size_t dimensions;
    size_t rows; /* 1 where there is no such dimension. */
    size_t columns;
    bool is_big_endian;
    bool is_by_column;
    const uint8_t *items;
} npy_array;

/* The result borrows `data`. */
clml_status npy_parse(const uint8_t *data, size_t size, npy_array *out, clml_error *error);
double npy_get(const npy_array *from, size_t row, size_t column);

/* Appends rows that lie `stride_bytes` apart, in native byte order. False if memory is out. */
bool npy_write(const npy_array *from, size_t stride_bytes, array *out);

#endif
