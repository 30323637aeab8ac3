#include "tensor/array/streams.h"

#include "tensor/array/axes.h"
#include "tensor/array/blocks.h"

stream stream_along(const clml_tensor *tensor, const clml_shape *shape, const int *order)
{
    stream along = {.dtype = tensor->info.dtype, .rank = 1, .sides = {1}};
    for (size_t i = 0; i < shape->rank; i++) {
        const size_t axis = order ? (size_t)order[i] : i;
        const int own = broadcast_axis(&tensor->info.shape, shape->rank, axis);
        const int64_t side = (int64_t)shape->sides[axis];
        const int64_t stride = own < 0 ? 0 : tensor->layout.strides[own];
        if (side > 1) {
            if (along.sides[along.rank - 1] > 1 && along.strides[along.rank - 1] != side * stride) {
                along.sides[along.rank++] = 1;
            }
            along.sides[along.rank - 1] *= side;
            along.strides[along.rank - 1] = stride;
        }
    }
    return along;
}

clml_status stream_open(clml_tensor *tensor, const clml_shape *shape, const int *order, stream *out,
                        clml_error *error)
{
    *out = stream_along(tensor, shape, order);
    void *first;
    TRY(tensor_on_host(tensor, &first, error));
    out->first = first;
    return CLML_OK;
}

static int64_t offset_of(const stream *along, size_t at)
{
    int64_t offset = 0;
    int64_t rest = (int64_t)at;
    for (size_t i = along->rank - 1; i > 0; rest /= along->sides[i--]) {
        offset += rest % along->sides[i] * along->strides[i];
    }
    return offset + rest * along->strides[0];
}

char *stream_as_block(const stream *along, size_t at, size_t count)
{
    const size_t bytes = clml_dtype_bytes(along->dtype);
    const size_t side = along->sides[along->rank - 1];
    const bool is_block = along->first && bytes == block_value_bytes(along->dtype) &&
                          along->strides[along->rank - 1] == 1 && at % side + count <= side;
    return is_block ? along->first + offset_of(along, at) * (int64_t)bytes : NULL;
}

void stream_transfer(const stream *along, size_t at, size_t count, char *block, bool stores)
{
    const int64_t side = along->sides[along->rank - 1];
    const int64_t stride = along->strides[along->rank - 1];
    const int64_t bytes = (int64_t)clml_dtype_bytes(along->dtype);
    while (count > 0) {
        const int64_t offset = offset_of(along, at);
        const size_t run = size_min(count, side - at % side);
        if (stores) {
            block_store(along->dtype, along->first + offset * bytes, stride, block, run);
        } else if (along->first) {
            block_load(along->dtype, block, along->first + offset * bytes, stride, run);
        } else {
            for (int64_t i = 0; i < (int64_t)run; i++) {
                ((int64_t *)block)[i] = offset + i * stride;
            }
        }
        block += run * block_value_bytes(along->dtype);
        at += run;
        count -= run;
    }
}
