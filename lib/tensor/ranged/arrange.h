/* Putting an operation's loop axes into their simplest form, and choosing its kind of kernel. */
#ifndef TENSOR_RANGED_ARRANGE_H
#define TENSOR_RANGED_ARRANGE_H

#include "tensor/ranged/operation.h"

/* No axis may be empty. Afterwards there is one parallel axis at least. */
void ranged_arrange(ranged_operation *operation);

/* Whether an input is read across its rows, as in a transpose. */
bool ranged_is_transposed(const ranged_operation *operation, const ranged_operand *input);

#endif
