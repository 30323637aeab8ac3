/* The numbers that a generated kernel gets at each launch: sizes, strides and constants. They are
 * the fields of its `ranged_context`. A stride of 0 or 1 is source instead. */
#ifndef TENSOR_RANGED_ARGUMENTS_H
#define TENSOR_RANGED_ARGUMENTS_H

#include "tensor/ranged/plan.h"

enum {
    RANGED_MAX_VALUES = 384,
    /* These two are for the launch to set. */
    RANGED_FIRST_GROUP = 0,
    RANGED_ITEM_TASKS = 1,
};

typedef struct ranged_arguments {
    /* For making the source, or else NULL: the fields, and the statements that set them. */
    GString *fields;
    GString *statements;
    size_t count; /* It may exceed RANGED_MAX_VALUES. */
    int64_t values[RANGED_MAX_VALUES];
} ranged_arguments;

void ranged_list_arguments(const ranged_operation *operation, const ranged_plan *plan,
                           ranged_arguments *out);

/* Whether the kernel works out a side's own index. The other sides only move the address. */
bool ranged_is_indexed(const ranged_operation *operation, const ranged_plan *plan, size_t n,
                       size_t side);
/* The address at the first point, through the sides that are not indexed. */
int64_t ranged_first_address(const ranged_operation *operation, const ranged_plan *plan, size_t n);

#endif
