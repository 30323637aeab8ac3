/* A tensor's elements in the order in which the reference walks them. */
#ifndef TENSOR_ARRAY_STREAMS_H
#define TENSOR_ARRAY_STREAMS_H

#include "tensor/tensor.h"

/* Axes that continue each other are one. */
typedef struct stream {
    char *first; /* NULL: each point's value is its offset. */
    clml_dtype dtype;
    size_t rank;
    int64_t sides[CLML_MAX_AXES];
    int64_t strides[CLML_MAX_AXES];
} stream;

/* The tensor's offsets, broadcast to `shape`, whose axes run in `order` unless that is NULL. */
stream stream_along(const clml_tensor *tensor, const clml_shape *shape, const int *order);
/* The same with its elements. */
clml_status stream_open(clml_tensor *tensor, const clml_shape *shape, const int *order, stream *out,
                        clml_error *error);

/* Points `at` and on in place, if they lie as in a block; otherwise NULL. */
char *stream_as_block(const stream *along, size_t at, size_t count);
/* Copies them to or from a block. */
void stream_transfer(const stream *along, size_t at, size_t count, char *block, bool stores);

#endif
