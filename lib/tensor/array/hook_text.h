/* A chain as OpenCL statements, which are right for vectors of any width. */
#ifndef TENSOR_ARRAY_HOOK_TEXT_H
#define TENSOR_ARRAY_HOOK_TEXT_H

#include "tensor/array/chain.h"

/* What the statements call a step's value. The caller supplies those without operands. */
const char *hook_step_name(size_t step);

/* Appends the pattern, in which $a, $b and $c stand for the names, and $t for the type's name in
 * OpenCL. $s and $u are the signed and the unsigned integer of its width. */
void hook_append(GString *text, const char *pattern, clml_dtype dtype,
                 const char *const names[STEP_MAX_OPERANDS]);
/* Appends the expression for an operator on operands of that type. */
void hook_append_operator(GString *text, int op, clml_dtype dtype,
                          const char *const names[STEP_MAX_OPERANDS]);
/* Appends a declaration of each step that has operands. */
void hook_append_chain(GString *text, const array_chain *chain);

/* The definitions that the text needs, or NULL. */
const char *hook_functions(const GString *text);

#endif
