/* Making an operation's OpenCL source. It is a list of definitions, then ranged_direct.cl or
 * ranged_tiled.cl, and then the functions that kernels/tensor/ranged.cl declares. */
#ifndef TENSOR_RANGED_SOURCE_H
#define TENSOR_RANGED_SOURCE_H

#include "tensor/ranged/plan.h"

/* The kernel is `ranged_kernel`. It takes the arguments, and then each operand's buffer, except for
 * those without storage. Free the text with g_free. */
char *ranged_source(const ranged_operation *operation, const ranged_plan *plan);

/* Whether a result shares its storage with another operand. */
bool ranged_is_in_place(const ranged_operation *operation);

/* ---- For the files that write its parts ---- */

typedef struct ranged_writer {
    const ranged_operation *operation;
    const ranged_plan *plan;
    GString *text;
} ranged_writer;

#define EMIT(writer, ...) g_string_append_printf((writer)->text, __VA_ARGS__)

static inline bool ranged_is_boxed(const ranged_writer *w, size_t n)
{
    return w->plan->boxes[n].elements > 0;
}

/* Whether the hooks are handed the operand, in a ranged_boxed. */
static inline bool ranged_is_handed(const ranged_writer *w, size_t n)
{
    const ranged_operand *operand = &w->operation->operands[n];
    return ranged_is_boxed(w, n) ||
           (w->plan->held_steps > 0 && operand->role == RANGED_INPUT && operand->is_in_loop);
}

/* The name of the type in global memory, which for FLOAT16 is "half". */
const char *ranged_stored_name(clml_dtype dtype);
/* Writes `value` cast from what an operand stores to what the hooks see. */
void ranged_emit_cast(const ranged_writer *w, const ranged_operand *operand, const char *value,
                      bool is_vector);
/* Writes statements that bring the variable x<side> within its side. One that reads the border's
 * constant instead clears the variable `is_inside`. */
void ranged_emit_border(const ranged_writer *w, size_t n, size_t side);

/* ranged_fetch<n>, ranged_load<n>, ranged_store<n> or ranged_table<n>, as the operand needs. */
void ranged_emit_access(const ranged_writer *w, size_t n);
/* The kernel's statements that copy a table to local memory. */
void ranged_emit_table_copy(const ranged_writer *w, size_t n);
void ranged_emit_hooks(const ranged_writer *w);
/* ranged_fill_boxes. */
void ranged_emit_filling(const ranged_writer *w);
/* ranged_worker_offset and ranged_take_steps. */
void ranged_emit_steps(const ranged_writer *w);

#endif
