/* The source in which a worker takes the steps of one tile. Every address in a box is linear, so
 * within the steps that are written out it is a literal, and slots that read the same element share
 * its load. */
#include <string.h>

#include "tensor/ranged/boxes.h"
#include "tensor/ranged/source.h"

/* Straight-line code. */
typedef struct block {
    const ranged_writer *w;
    GString *loads; /* Statements for the next call. */
    GHashTable *loaded;
    int64_t steps[RANGED_MAX_OPERANDS][RANGED_MAX_AXES];
    uint32_t widths[RANGED_MAX_OPERANDS];
} block;

static const char *seen_name(const ranged_writer *w, size_t n)
{
    return dtype_kernel_name(w->operation->operands[n].seen);
}

/* True if the block has no such variable yet. */
static bool is_new(block *b, const char *name)
{
    return g_hash_table_add(b->loaded, g_strdup(name));
}

static void append_element(block *b, size_t n, int64_t address, GString *call)
{
    const uint32_t width = b->widths[n];
    const int first = (int)(address - address % width);
    const char *type = seen_name(b->w, n);
    g_autofree char *name = g_strdup_printf("e%zu_%d", n, first);
    if (is_new(b, name)) {
        g_autofree char *wide = g_strdup_printf(width > 1 ? "%s%u" : "%s", type, width);
        g_string_append_printf(b->loads, "    const %s %s = *(local const %s *)(from%zu + %d);\n",
                               wide, name, wide, n, first);
    }
    g_string_append_printf(call, width > 1 ? "%s.s%d" : "%s", name, (int)(address - first));
}

static void append_vector(block *b, size_t n, int64_t address, GString *call)
{
    const ranged_plan *plan = b->w->plan;
    const int64_t step = b->steps[n][plan->lane_axis];
    const char *type = seen_name(b->w, n);
    if (plan->is_serial && plan->lanes > 1 && (step == 1 || step == 2)) {
        g_string_append_printf(call, "LOAD_%s(local, %s, from%zu + %d)",
                               step == 1 ? "UNALIGNED" : "EVERY_OTHER", type, n, (int)address);
        return;
    }
    g_string_append_printf(call, "(v%s)(", type);
    for (uint32_t l = 0; l < (step ? plan->lanes : 1); l++) {
        g_string_append(call, l ? ", " : "");
        append_element(b, n, address + l * step, call);
    }
    g_string_append(call, ")");
}

/* The address of the tile's first point, which is not the first element if a step is negative. */
static int64_t origin(const ranged_writer *w, size_t n)
{
    const ranged_operand *operand = &w->operation->operands[n];
    const ranged_box *box = &w->plan->boxes[n];
    int64_t address = 0;
    for (size_t i = 0; i < operand->rank; i++) {
        const ranged_side *side = &operand->sides[i];
        const ranged_span span = ranged_side_span(side, w->plan->tile, w->operation->axes);
        address += (side->offset - span.low) / box->grain[i] * box->pitch[i];
    }
    return address;
}

static bool needs_points(const ranged_operation *operation)
{
    bool has_index = false;
    FOR_OPERANDS (operand, operation) {
        has_index |= operand->role == RANGED_INDEX && operand->is_in_loop;
    }
    return has_index || operation->axes == operation->parallel;
}

/* `at` is the point within the block. */
static void emit_call(block *b, int64_t slot, const int64_t *at)
{
    const ranged_writer *w = b->w;
    const ranged_operation *operation = w->operation;
    g_autoptr(GString) call = g_string_new(NULL);
    g_string_printf(call,
                    operation->axes > operation->parallel ? "ranged_loop(c, &s[%d], "
                                                          : "ranged_finish_slot(c, ",
                    (int)slot);
    g_string_append(call, needs_points(operation) ? "ranged_add(k, (ranged_point){{" : "k");
    for (size_t j = 0; j < operation->axes && needs_points(operation); j++) {
        g_string_append_printf(call, j < operation->parallel ? "%d, " : "%d + a%zu, ", (int)at[j],
                               j);
    }
    g_string_append(call, needs_points(operation) ? "}}), (ranged_boxed){" : ", (ranged_boxed){");
    const size_t empty = call->len;
    for (size_t n = 0; n < operation->count; n++) {
        if (ranged_is_boxed(w, n)) {
            int64_t address = origin(w, n);
            for (size_t j = 0; j < operation->axes; j++) {
                address += at[j] * b->steps[n][j];
            }
            append_vector(b, n, address, call);
            g_string_append(call, ", ");
        }
    }
    EMIT(w, "%s    %s%s});\n", b->loads->str, call->str, call->len == empty ? "0" : "");
    g_string_truncate(b->loads, 0);
}

/* Writes out `unroll` steps of each accumulation axis j from a<j> on, for all slots. */
static void emit_block(const ranged_writer *w, const int64_t *unroll, bool is_aligned)
{
    const ranged_operation *operation = w->operation;
    const ranged_plan *plan = w->plan;
    g_autoptr(GString) loads = g_string_new(NULL);
    g_autoptr(GHashTable) loaded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    block b = {.w = w, .loads = loads, .loaded = loaded};
    EMIT(w, "    {\n");
    for (size_t n = 0; n < operation->count; n++) {
        if (!ranged_is_boxed(w, n)) {
            continue;
        }
        b.widths[n] = is_aligned ? plan->boxes[n].width : 1;
        EMIT(w, "    local const %s *from%zu = c->box%zu + (0", seen_name(w, n), n, n);
        for (size_t j = 0; j < operation->axes; j++) {
            b.steps[n][j] = ranged_box_step(plan, &operation->operands[n], &plan->boxes[n], j);
            EMIT(w, j < operation->parallel ? " + offset.at[%zu] * %d" : " + a%zu * %d", j,
                 (int)b.steps[n][j]);
        }
        EMIT(w, ");\n");
    }
    const int64_t slots = ranged_product(plan->slots, 0, operation->parallel);
    const int64_t calls = slots * ranged_product(unroll, operation->parallel, operation->axes);
    for (int64_t number = 0; number < calls; number++) {
        int64_t at[RANGED_MAX_AXES];
        int64_t rests[2] = {number % slots, number / slots};
        for (size_t j = operation->axes; j-- > 0;) {
            const bool is_step = j >= operation->parallel;
            const int64_t base = is_step ? unroll[j] : plan->slots[j];
            at[j] = rests[is_step] % base * (j == plan->lane_axis ? plan->lanes : 1);
            rests[is_step] /= base;
        }
        emit_call(&b, number % slots, at);
    }
    EMIT(w, "    }\n");
}

static void emit_worker_offset(const ranged_writer *w)
{
    ranged_digit digits[RANGED_MAX_AXES + 1];
    const size_t count = ranged_worker_digits(w->operation, w->plan, digits);
    EMIT(w, "RANGED_WORKER_OFFSET\n{\n    ranged_point offset = {{0}};\n");
    int64_t place = 1;
    for (const ranged_digit *digit = digits; digit < digits + count; place *= digit++->base) {
        EMIT(w, "    offset.at[%zu] += worker / %d %% %d * %d;\n", digit->axis, (int)place,
             (int)digit->base, (int)digit->points);
    }
    EMIT(w, "    return offset;\n}\n");
}

void ranged_emit_steps(const ranged_writer *w)
{
    const ranged_operation *operation = w->operation;
    const ranged_plan *plan = w->plan;
    emit_worker_offset(w);
    EMIT(w, "RANGED_TAKE_STEPS\n{\n");
    /* Only the last axis can be written out in part, and so leave a rest. */
    bool has_rest = false;
    for (size_t j = operation->parallel; j < operation->axes; j++) {
        const int unroll = (int)plan->unroll[j];
        EMIT(w, "    {\n    tensor_index a%zu = 0;\n", j);
        has_rest = unroll > 1 && unroll != operation->sizes[j];
        if (unroll != operation->sizes[j]) {
            EMIT(w,
                 "    const tensor_index end%zu = min((tensor_index)%d, c->sizes[%zu] - "
                 "k.at[%zu]);\n"
                 "#pragma unroll 1\n    for (; a%zu + %d <= end%zu; a%zu += %d)\n",
                 j, (int)plan->tile[j], j, j, j, unroll, j, j, unroll);
        }
    }
    emit_block(w, plan->unroll, true);
    if (has_rest) {
        const size_t last = operation->axes - 1;
        int64_t single[RANGED_MAX_AXES];
        memcpy(single, plan->unroll, sizeof single);
        single[last] = 1;
        EMIT(w, "#pragma unroll 1\n    for (; a%zu < end%zu; a%zu++)\n", last, last, last);
        emit_block(w, single, false);
    }
    for (size_t j = operation->parallel; j < operation->axes; j++) {
        EMIT(w, "    }\n");
    }
    EMIT(w, "}\n");
}
