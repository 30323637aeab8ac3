/* Copying a box of elements between two layouts in host memory. */
#ifndef TENSOR_STRIDED_COPY_H
#define TENSOR_STRIDED_COPY_H

#include <clml/base.h>

enum {
    STRIDED_MAX_AXES = 16
};

typedef struct strided_axis {
    int64_t size;
    int64_t to_stride; /* In elements. */
    int64_t from_stride;
} strided_axis;

typedef struct strided_copy {
    void *to;
    const void *from;
    size_t element_bytes; /* 1, 2, 4 or 8. */
    size_t rank;
    strided_axis axes[STRIDED_MAX_AXES]; /* The last should be the fastest of `to`. */
} strided_copy;

void strided_copy_run(const strided_copy *copy, size_t thread_limit);

#endif
