/* A chain of element-wise operations, as the backends get it: a list of steps, each of which uses
 * only earlier ones. The last step is the result. */
#ifndef TENSOR_ARRAY_CHAIN_H
#define TENSOR_ARRAY_CHAIN_H

#include <clml/array.h>

#include "tensor/tensor.h"

enum {
    CHAIN_MAX_STEPS = 32,
    CHAIN_MAX_INPUTS = 8, /* Tensors and positions. */
    CHAIN_MAX_CONSTANTS = 12,
    STEP_MAX_OPERANDS = 3,
};

/* What a step may be besides a clml_operator. */
enum {
    OP_INPUT = CLML_OP_BITWISE_RIGHT_SHIFT + 1, /* The elements of an evaluated tensor. */
    OP_POSITION,                                /* 0, 1, 2 and so on along a tensor's only axis. */
    OP_CONSTANT,
    OP_CAST,
    OP_WHERE,
    OP_NEXTAFTER_HALF, /* A value that rounds to the next half. */
    OP_COUNT,
};

/* The field that suits its type holds the value exactly. UINT64 takes the bits of `integer`. */
typedef struct array_number {
    int64_t integer;
    double real;
} array_number;

/* Its operands have one type, but for the BOOL condition of OP_WHERE. */
typedef struct chain_step {
    int op;
    clml_dtype dtype;
    size_t operand_count;
    uint8_t operands[STEP_MAX_OPERANDS];
    clml_tensor *tensor; /* Whose elements it gives. Its shape broadcasts to the chain's. */
    array_number constant;
} chain_step;

typedef struct array_chain {
    clml_tensor_engine *engine;
    const clml_shape *shape; /* It has elements. */
    size_t count;
    size_t input_count;
    size_t constant_count;
    chain_step steps[CHAIN_MAX_STEPS];
} array_chain;

static inline clml_dtype chain_dtype(const array_chain *chain)
{
    return chain->steps[chain->count - 1].dtype;
}

/* The type that a step with operands works on. */
static inline clml_dtype chain_operand_dtype(const array_chain *chain, const chain_step *step)
{
    return chain->steps[step->operands[step->operand_count - 1]].dtype;
}

#endif
