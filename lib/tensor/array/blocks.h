/* The reference's arithmetic, on blocks of values. A block holds floats for FLOAT16 and FLOAT32,
 * doubles for FLOAT64, and for all other types integers that are widened to 64 bits. */
#ifndef TENSOR_ARRAY_BLOCKS_H
#define TENSOR_ARRAY_BLOCKS_H

#include "tensor/array/chain.h"

enum {
    BLOCK_VALUES = 1024,
    BLOCK_BYTES = BLOCK_VALUES * sizeof(int64_t),
};

static inline size_t block_value_bytes(clml_dtype dtype)
{
    return dtype_computed(dtype) == CLML_DTYPE_FLOAT32 ? sizeof(float) : sizeof(int64_t);
}

/* Between a block and a tensor's elements, which are `stride` elements apart. */
void block_load(clml_dtype dtype, void *block, const void *elements, int64_t stride, size_t count);
void block_store(clml_dtype dtype, void *elements, int64_t stride, const void *block, size_t count);
void block_fill(clml_dtype dtype, void *block, array_number value, size_t count);

/* One step, whose operands have the type `from` and whose result has the type `to`. `out` is none
 * of the operands. */
void block_apply(int op, clml_dtype from, clml_dtype to, void *out,
                 const void *const operands[STEP_MAX_OPERANDS], size_t count);

#endif
