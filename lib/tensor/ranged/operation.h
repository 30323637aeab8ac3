/* A ranged inner product in the form that the engine transforms and plans. */
#ifndef TENSOR_RANGED_OPERATION_H
#define TENSOR_RANGED_OPERATION_H

#include <clml/inner_product.h>
#include <math.h>

#include "tensor/tensor.h"

enum {
    RANGED_MAX_AXES = CLML_MAX_LOOP_AXES + 1, /* A split accumulation adds one. */
    RANGED_LEAST_LANES = 4,                   /* A shorter axis is not worth vectors. */
    RANGED_MAX_SIDES = RANGED_MAX_AXES + 2,
    RANGED_MAX_OPERANDS = CLML_MAX_INPUTS + CLML_MAX_VARIABLES + CLML_MAX_RESULTS,
};

/* One axis of an operand's tensor. Its index is offset + the sum of steps[j] * k[j]. */
typedef struct ranged_side {
    int64_t size;
    int64_t stride; /* In elements. */
    int64_t offset;
    int64_t steps[RANGED_MAX_AXES];
} ranged_side;

typedef enum ranged_role {
    RANGED_INPUT,
    RANGED_INDEX, /* Has no storage. Its value is the address that it would read. */
    RANGED_TABLE,
    RANGED_RESULT,
} ranged_role;

typedef struct ranged_operand {
    const char *name;
    ranged_role role;
    clml_dtype stored;
    clml_dtype seen; /* By the hooks. */
    clml_border border;
    double border_value;
    /* An input that moves along an accumulation axis, or a result that is set at every step. */
    bool is_in_loop;
    tensor_storage *storage;
    int64_t base; /* The address of the tensor's first element. */
    size_t rank;
    size_t whole_sides; /* The last sides, which a hook indexes: a table's, or a block's. */
    ranged_side sides[RANGED_MAX_SIDES];
} ranged_operand;

typedef struct ranged_operation {
    const char *stage;
    clml_strategy strategy;
    const clml_constant *constants;
    size_t constant_count;
    bool has_second_pass;
    size_t parallel; /* The first of `axes`. */
    size_t axes;
    int64_t sizes[RANGED_MAX_AXES];

    /* ranged_arrange sets these. A piece keeps those of the whole operation, so that it adds up in
     * the same order. */
    bool wants_boxes;
    bool lanes_accumulate; /* Neighbouring elements are steps of one output. */
    int64_t whole_sizes[RANGED_MAX_AXES];

    size_t count;
    ranged_operand operands[RANGED_MAX_OPERANDS]; /* Those past `count` are not initialised. */
} ranged_operation;

#define FOR_OPERANDS(operand, operation)                                          \
    for (__typeof__ (&(operation)->operands[0])(operand) = (operation)->operands; \
         (operand) < (operation)->operands + (operation)->count; (operand)++)

void ranged_copy(ranged_operation *to, const ranged_operation *from);
/* Appends an operand that has no sides yet. */
ranged_operand *ranged_add_operand(ranged_operation *operation, const char *name, ranged_role role,
                                   clml_dtype dtype);
/* Appends a side that moves one element for each step of a loop axis. */
ranged_side *ranged_add_side(ranged_operand *operand, size_t axis, int64_t size, int64_t stride);
/* New loop axis j is the old order[j]. Those that are left out stay at 0. */
void ranged_permute(ranged_operation *operation, const size_t *order, size_t parallel, size_t axes);

/* The product of sizes[first] to sizes[end - 1]. */
int64_t ranged_product(const int64_t *sizes, size_t first, size_t end);
size_t ranged_variable_count(const clml_strategy *strategy);
/* Whether a hook, which may be NULL, has the word. */
bool ranged_mentions(const char *hook, const char *name);
/* A rough count of a hook's instructions, from its text. */
double ranged_hook_operations(const char *hook);

/* The least and the greatest index. */
typedef struct ranged_span {
    int64_t low;
    int64_t high;
} ranged_span;

/* What a side's index reaches while each loop axis runs from 0 to its entry of `sizes`. */
ranged_span ranged_side_span(const ranged_side *side, const int64_t *sizes, size_t axes);
bool ranged_side_has_border(const ranged_operation *operation, const ranged_operand *operand,
                            const ranged_side *side);
bool ranged_has_border(const ranged_operation *operation, const ranged_operand *operand);
static inline bool ranged_has_zero_border(const ranged_operand *operand)
{
    return operand->border == CLML_BORDER_CONSTANT && operand->border_value == 0 &&
           !signbit(operand->border_value);
}
/* How far the address moves for one step of a loop axis, through the sides without a border. */
int64_t ranged_address_step(const ranged_operation *operation, const ranged_operand *operand,
                            size_t axis);
bool ranged_moves_along(const ranged_operand *operand, size_t axis);
/* About how many different elements the operand has within loop axes of these sizes. */
double ranged_touched(const ranged_operand *operand, const int64_t *sizes, size_t axes);
/* The bytes and the operations of all of it. */
sched_cost ranged_cost(const ranged_operation *operation);

#endif
