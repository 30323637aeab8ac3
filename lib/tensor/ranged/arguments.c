#include "tensor/ranged/arguments.h"

#include <stdio.h>
#include <string.h>

/* A field's name is its stem, and then those of its numbers that are not -1. */
typedef struct field {
    const char *stem;
    int numbers[3];
} field;

#define FIELD(stem, n, i, j) ((field){stem, {(int)(n), (int)(i), (int)(j)}})

static void declare(ranged_arguments *out, const char *type, field name, const char *value)
{
    g_autoptr(GString) text = g_string_new(name.stem);
    for (size_t i = 0; i < COUNT_OF(name.numbers) && name.numbers[i] >= 0; i++) {
        g_string_append_printf(text, "%s%d", i ? "_" : "", name.numbers[i]);
    }
    g_string_append_printf(out->fields, " %s %s;", type, text->str);
    g_string_append_printf(out->statements, "    c.%s = %s;\n", text->str, value);
}

static size_t push(ranged_arguments *out, int64_t value)
{
    out->values[size_min(out->count, RANGED_MAX_VALUES - 1)] = value;
    return out->count++;
}

static void add_index(ranged_arguments *out, field name, int64_t value, bool is_literal)
{
    const size_t place = is_literal ? 0 : push(out, value);
    if (out->fields) {
        char text[48];
        snprintf(text, sizeof text, is_literal ? "%d" : "arguments.values[%d]",
                 is_literal ? (int)value : (int)place);
        declare(out, "tensor_index", name, text);
    }
}

static void add_stride(ranged_arguments *out, field name, int64_t value)
{
    add_index(out, name, value, value == 0 || value == 1);
}

/* Floats go as their bits. */
static void add_number(ranged_arguments *out, field name, clml_dtype dtype, double real,
                       int64_t integer)
{
    const bool is_single = dtype_computed(dtype) == CLML_DTYPE_FLOAT32;
    if (is_single) {
        const float single =
            dtype == CLML_DTYPE_FLOAT16 ? half_to_float(half_from_double(real)) : (float)real;
        uint32_t bits;
        memcpy(&bits, &single, sizeof bits);
        integer = bits;
    } else if (dtype == CLML_DTYPE_FLOAT64) {
        memcpy(&integer, &real, sizeof integer);
    }
    const size_t place = push(out, dtype == CLML_DTYPE_BOOL ? integer != 0 : integer);
    if (out->fields) {
        g_autofree char *text = g_strdup_printf("%sarguments.values[%zu])",
                                                is_single               ? "as_float((uint)"
                                                : dtype_is_float(dtype) ? "as_double("
                                                                        : "(",
                                                place);
        declare(out, dtype_kernel_name(dtype), name, text);
    }
}

static void add_border_value(ranged_arguments *out, const ranged_operand *operand, size_t n)
{
    union {
        int64_t integer;
        double real;
    } element;
    dtype_set(operand->stored, &element, 0, operand->border_value);
    const double value = dtype_get(operand->stored, &element, 0);
    const bool is_wide = clml_dtype_bytes(operand->stored) == sizeof(int64_t);
    const int64_t integer = dtype_is_float(operand->stored) ? 0
                            : is_wide                       ? element.integer
                                                            : (int64_t)value;
    add_number(out, FIELD("outside", n, -1, -1), operand->stored, value, integer);
}

bool ranged_is_indexed(const ranged_operation *operation, const ranged_plan *plan, size_t n,
                       size_t side)
{
    const ranged_operand *operand = &operation->operands[n];
    return plan->boxes[n].elements > 0 || side + operand->whole_sides >= operand->rank ||
           ranged_side_has_border(operation, operand, &operand->sides[side]);
}

int64_t ranged_first_address(const ranged_operation *operation, const ranged_plan *plan, size_t n)
{
    const ranged_operand *operand = &operation->operands[n];
    int64_t address = operand->base;
    for (size_t i = 0; i < operand->rank; i++) {
        if (!ranged_is_indexed(operation, plan, n, i)) {
            address += operand->sides[i].offset * operand->sides[i].stride;
        }
    }
    return address;
}

static void add_operand(const ranged_operation *operation, const ranged_plan *plan, size_t n,
                        ranged_arguments *out)
{
    const ranged_operand *operand = &operation->operands[n];
    const bool is_boxed = plan->boxes[n].elements > 0;
    add_index(out, FIELD("base", n, -1, -1), ranged_first_address(operation, plan, n),
              operand->role == RANGED_TABLE && operand->base == 0);
    for (size_t j = 0; j < operation->axes && !is_boxed; j++) {
        add_stride(out, FIELD("step", n, j, -1), ranged_address_step(operation, operand, j));
    }
    for (size_t i = 0; i < operand->rank; i++) {
        const ranged_side *side = &operand->sides[i];
        if (!ranged_is_indexed(operation, plan, n, i)) {
            continue;
        }
        add_stride(out, FIELD("stride", n, i, -1), side->stride);
        if (operand->role == RANGED_RESULT) {
            continue;
        }
        add_index(out, FIELD("size", n, i, -1), side->size, false);
        add_index(out, FIELD("offset", n, i, -1), side->offset, false);
        for (size_t j = 0; j < operation->axes && !is_boxed; j++) {
            add_stride(out, FIELD("move", n, i, j), side->steps[j]);
        }
    }
    if (operand->border == CLML_BORDER_CONSTANT && ranged_has_border(operation, operand)) {
        add_border_value(out, operand, n);
    }
}

void ranged_list_arguments(const ranged_operation *operation, const ranged_plan *plan,
                           ranged_arguments *out)
{
    out->count = 0;
    add_index(out, FIELD("first_group", -1, -1, -1), 0, false);
    add_index(out, FIELD("item_tasks", -1, -1, -1), 1, false);
    for (size_t j = 0; j < operation->axes; j++) {
        const size_t place = push(out, operation->sizes[j]);
        if (out->statements) {
            g_string_append_printf(out->statements, "    c.sizes[%zu] = arguments.values[%zu];\n",
                                   j, place);
        }
    }
    for (size_t n = 0; n < operation->count; n++) {
        add_operand(operation, plan, n, out);
    }
    for (size_t i = 0; i < operation->constant_count; i++) {
        const clml_constant *one = &operation->constants[i];
        add_number(out, FIELD("constant", i, -1, -1), one->dtype, one->real, one->integer);
    }
}
