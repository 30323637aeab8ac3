/* The source that reads and writes global memory. */
#include "tensor/ranged/arguments.h"
#include "tensor/ranged/source.h"

#define SIGNATURE "(const ranged_context *c, ranged_point k"

void ranged_emit_cast(const ranged_writer *w, const ranged_operand *operand, const char *value,
                      bool is_vector)
{
    const char *seen = dtype_kernel_name(operand->seen);
    if (operand->seen == CLML_DTYPE_BOOL && operand->stored != CLML_DTYPE_BOOL) {
        EMIT(w, is_vector ? "to_bool(%s)" : "(uchar)(%s != 0)", value);
    } else {
        EMIT(w, is_vector ? "to_%s(%s)" : "(%s)(%s)", seen, value);
    }
}

void ranged_emit_border(const ranged_writer *w, size_t n, size_t side)
{
    static const char *const RULES[] = {
        [CLML_BORDER_CONSTANT] = "constant",       [CLML_BORDER_REPLICATE] = "replicate",
        [CLML_BORDER_REFLECT] = "reflect",         [CLML_BORDER_WRAP] = "wrap",
        [CLML_BORDER_REFLECT_101] = "reflect_101",
    };
    const ranged_operand *operand = &w->operation->operands[n];
    /* A tile may overhang a side that has no border. What it reads there is never used. */
    const clml_border border = ranged_side_has_border(w->operation, operand, &operand->sides[side])
                                   ? operand->border
                                   : CLML_BORDER_REPLICATE;
    /* Most windows reach less than the tensor's own size past its edge. */
    const ranged_side *along = &operand->sides[side];
    const ranged_span span = ranged_side_span(along, w->operation->sizes, w->operation->axes);
    const bool is_near = border != CLML_BORDER_REPLICATE && border != CLML_BORDER_CONSTANT &&
                         -span.low < along->size && span.high < 2 * along->size - 1;
    if (border == CLML_BORDER_CONSTANT) {
        EMIT(w, "    is_inside &= ranged_is_within(x%zu, c->size%zu_%zu);\n", side, n, side);
    }
    EMIT(w, "    x%zu = %s_%s(x%zu, c->size%zu_%zu);\n", side,
         is_near || border == CLML_BORDER_CONSTANT ? "ranged_near" : "border", RULES[border], side,
         n, side);
}

static const char *half_suffix(const ranged_operand *operand)
{
    return operand->stored == CLML_DTYPE_FLOAT16 ? "_half" : "";
}

/* One element, at an address that the indexed sides have yet to move. */
static void emit_fetch(const ranged_writer *w, size_t n)
{
    const ranged_operand *operand = &w->operation->operands[n];
    EMIT(w, "SCHED_INLINE %s ranged_fetch%zu(const ranged_context *c, tensor_index at",
         dtype_kernel_name(operand->stored), n);
    for (size_t i = 0; i < operand->rank; i++) {
        if (ranged_is_indexed(w->operation, w->plan, n, i)) {
            EMIT(w, ", tensor_index x%zu", i);
        }
    }
    EMIT(w, ")\n{\n    bool is_inside = true;\n");
    for (size_t i = 0; i < operand->rank; i++) {
        if (ranged_is_indexed(w->operation, w->plan, n, i)) {
            ranged_emit_border(w, n, i);
            EMIT(w, "    at += x%zu * c->stride%zu_%zu;\n", i, n, i);
        }
    }
    EMIT(w, "    const %s value = ranged_get%s(c->data%zu + at);\n",
         dtype_kernel_name(operand->stored), half_suffix(operand), n);
    if (operand->border == CLML_BORDER_CONSTANT && ranged_has_border(w->operation, operand)) {
        EMIT(w, "    return is_inside ? value : c->outside%zu;\n}\n", n);
    } else {
        EMIT(w, "    return value;\n}\n");
    }
}

static void emit_address(const ranged_writer *w, size_t n)
{
    EMIT(w, "SCHED_INLINE tensor_index ranged_address%zu" SIGNATURE ")\n{\n    return c->base%zu",
         n, n);
    for (size_t j = 0; j < w->operation->axes; j++) {
        if (ranged_address_step(w->operation, &w->operation->operands[n], j)) {
            EMIT(w, " + k.at[%zu] * c->step%zu_%zu", j, n, j);
        }
    }
    EMIT(w, ";\n}\n");
}

static void emit_fetch_call(const ranged_writer *w, size_t n, const char *point)
{
    const ranged_operand *operand = &w->operation->operands[n];
    EMIT(w, "ranged_fetch%zu(c, ranged_address%zu(c, %s)", n, n, point);
    for (size_t i = 0; i < operand->rank; i++) {
        if (ranged_is_indexed(w->operation, w->plan, n, i)) {
            EMIT(w, ", c->offset%zu_%zu", n, i);
            for (size_t j = 0; j < w->operation->axes; j++) {
                EMIT(w, " + %s.at[%zu] * c->move%zu_%zu_%zu", point, j, n, i, j);
            }
        }
    }
    EMIT(w, ")");
}

/* A GPU takes a vector in one instruction only if it knows that the vector is aligned. */
static const char *vector_form(const ranged_writer *w, size_t n)
{
    const ranged_operand *operand = &w->operation->operands[n];
    const int64_t lanes = w->plan->lanes;
    bool is_aligned = ranged_first_address(w->operation, w->plan, n) % lanes == 0;
    for (size_t j = 0; j < w->operation->axes; j++) {
        is_aligned &=
            j == w->plan->lane_axis || ranged_address_step(w->operation, operand, j) % lanes == 0;
    }
    for (size_t i = operand->rank - operand->whole_sides; i < operand->rank; i++) {
        is_aligned &= operand->sides[i].stride % lanes == 0;
    }
    return operand->stored == CLML_DTYPE_FLOAT16 ? "HALF"
           : is_aligned && !w->plan->is_serial   ? "ALIGNED"
                                                 : "UNALIGNED";
}

/* A CPU's loop over lanes stays rolled where it serves only the end of a row. */
static const char *lane_pragma(const ranged_writer *w, bool is_for_ends)
{
    return is_for_ends && w->plan->is_serial ? "#pragma unroll 1" : "#pragma unroll";
}

static void emit_gather(const ranged_writer *w, size_t n)
{
    const ranged_operand *operand = &w->operation->operands[n];
    const char *stored = dtype_kernel_name(operand->stored);
    const int64_t step = ranged_has_border(w->operation, operand)
                             ? 0
                             : ranged_address_step(w->operation, operand, w->plan->lane_axis);
    EMIT(w, "    v%s value;\n    const int count = ranged_lanes_at(c, k);\n    ", stored);
    const bool skips = step == 2 && w->plan->is_serial && operand->stored != CLML_DTYPE_FLOAT16;
    if (step == 1 || skips) {
        EMIT(w,
             "if (count == TENSOR_LANES) value = LOAD_%s(global, %s, c->data%zu + "
             "ranged_address%zu(c, k));\n    else ",
             skips ? "EVERY_OTHER" : vector_form(w, n), stored, n, n);
    }
    EMIT(w, "{\n    %s lanes[TENSOR_LANES];\n%s\n    for (int l = 0; l < TENSOR_LANES; l++) {\n",
         stored, lane_pragma(w, step == 1 || skips));
    EMIT(w, "        const ranged_point q = ranged_moved(k, RANGED_LANE_AXIS, min(l, count - 1));\n"
            "        lanes[l] = ");
    emit_fetch_call(w, n, "q");
    EMIT(w, ";\n    }\n    value = load_lanes(lanes);\n    }\n");
}

static void emit_load(const ranged_writer *w, size_t n)
{
    const ranged_operand *operand = &w->operation->operands[n];
    EMIT(w, "SCHED_INLINE v%s ranged_load%zu" SIGNATURE ")\n{\n", dtype_kernel_name(operand->seen),
         n);
    if (operand->role == RANGED_INDEX) {
        EMIT(w,
             "    const vindex value = ranged_address%zu(c, k) + LANE_NUMBERS * c->step%zu_%zu;\n",
             n, n, w->plan->lane_axis);
    } else if (w->plan->lanes > 1 && ranged_moves_along(operand, w->plan->lane_axis)) {
        emit_gather(w, n);
    } else {
        EMIT(w, "    const v%s value = ", dtype_kernel_name(operand->stored));
        emit_fetch_call(w, n, "k");
        EMIT(w, ";\n");
    }
    EMIT(w, "    return ");
    ranged_emit_cast(w, operand, "value", true);
    EMIT(w, ";\n}\n");
}

/* `shift` is the place in the result's block. */
static void emit_store(const ranged_writer *w, size_t n)
{
    const ranged_operand *operand = &w->operation->operands[n];
    const char *type = dtype_kernel_name(operand->stored);
    const int64_t step = ranged_address_step(w->operation, operand, w->plan->lane_axis);
    EMIT(w, "SCHED_INLINE void ranged_store%zu" SIGNATURE ", tensor_index shift, v%s value)\n{\n",
         n, type);
    EMIT(w, "    global %s *to = c->data%zu + ranged_address%zu(c, k) + shift;\n",
         ranged_stored_name(operand->stored), n, n);
    if (operand->stored == CLML_DTYPE_BOOL) {
        EMIT(w, "    value = to_bool(value);\n");
    }
    if (step == 0 || w->plan->lanes == 1) {
        EMIT(w, "    ranged_put%s(first_lane(value), to);\n}\n", half_suffix(operand));
        return;
    }
    EMIT(w, "    const int count = ranged_lanes_at(c, k);\n");
    if (step == 1) {
        EMIT(w, "    if (count == TENSOR_LANES) { STORE_%s(global, %s, value, to); return; }\n",
             vector_form(w, n), type);
    }
    EMIT(w,
         "    %s lanes[TENSOR_LANES];\n    store_lanes(value, lanes);\n%s\n"
         "    for (int l = 0; l < TENSOR_LANES; l++) {\n"
         "        if (l < count) ranged_put%s(lanes[l], to + l * c->step%zu_%zu);\n    }\n}\n",
         type, lane_pragma(w, step == 1), half_suffix(operand), n, w->plan->lane_axis);
}

void ranged_emit_table_copy(const ranged_writer *w, size_t n)
{
    const ranged_operand *table = &w->operation->operands[n];
    EMIT(w, "    local %s copy%zu[%u];\n    c.copy%zu = copy%zu;\n",
         dtype_kernel_name(table->stored), n, w->plan->copies[n], n, n);
    EMIT(w,
         "#pragma unroll 1\n"
         "    for (tensor_index i = sched_item(); i < c.size%zu_0; i += SCHED_GROUP_ITEMS)\n"
         "        copy%zu[i] = ranged_get%s(data%zu + c.base%zu + i);\n",
         n, n, half_suffix(table), n, n);
}

/* There is one function for indices of up to 32 bits, which a vector clamps faster. */
static void emit_table(const ranged_writer *w, size_t n, const char *index)
{
    const ranged_operand *operand = &w->operation->operands[n];
    const char *stored = dtype_kernel_name(operand->stored);
    EMIT(w,
         "SCHED_INLINE v%s ranged_table%zu_%s(const ranged_context *c, v%s index)\n{\n"
         "    const v%s last = (%s)min((long)c->size%zu_0 - 1, (long)%s);\n"
         "    index = index < last ? index : last;\n    index = index > 0 ? index : 0;\n",
         dtype_kernel_name(operand->seen), n, index, index, index, index, n,
         *index == 'i' ? "INT_MAX" : "LONG_MAX");
    const bool is_copied = w->plan->copies[n] > 0;
    if (is_copied) {
        EMIT(w, "    local const %s *table = c->copy%zu;\n", stored, n);
    } else {
        EMIT(w, "    global const %s *table = c->data%zu + c->base%zu;\n",
             ranged_stored_name(operand->stored), n, n);
    }
    EMIT(w, "    const v%s value = (v%s)(", stored, stored);
    for (uint32_t l = 0; l < w->plan->lanes; l++) {
        EMIT(w, "%sranged_get%s(table + (u%s)index", l ? ", " : "",
             is_copied ? "" : half_suffix(operand), index);
        EMIT(w, w->plan->lanes > 1 ? ".s%x)" : ")", l);
    }
    EMIT(w, ");\n    return ");
    ranged_emit_cast(w, operand, "value", true);
    EMIT(w, ";\n}\n");
}

void ranged_emit_access(const ranged_writer *w, size_t n)
{
    const ranged_role role = w->operation->operands[n].role;
    if (role == RANGED_TABLE) {
        emit_table(w, n, "int");
        emit_table(w, n, "long");
        return;
    }
    if (role == RANGED_INPUT) {
        emit_fetch(w, n);
    }
    if (!ranged_is_boxed(w, n)) {
        emit_address(w, n);
        (role == RANGED_RESULT ? emit_store : emit_load)(w, n);
    }
}
