/* The source that fills the boxes of a tile. Borders and casts are settled here. */
#include "tensor/ranged/boxes.h"
#include "tensor/ranged/source.h"

#include <inttypes.h>

enum {
    /* Loads that a GPU's work-item has in flight. */
    FILLS_AT_ONCE = 32,
    /* Asynchronous copies overlap anyway, and each one's address takes registers. */
    COPIES_AT_ONCE = 4,
    PREFETCHED_RUNS = 4,
    PREFETCHED_BYTES = 512,
};

/* low<i> is the index of the box's first element along side i. */
static void emit_corner(const ranged_writer *w, size_t n)
{
    const ranged_operand *operand = &w->operation->operands[n];
    for (size_t i = 0; i < operand->rank; i++) {
        EMIT(w, "    const tensor_index low%zu = c->offset%zu_%zu", i, n, i);
        for (size_t j = 0; j < w->operation->axes; j++) {
            const int64_t step = operand->sides[i].steps[j];
            if (step) {
                EMIT(w, " + (corner.at[%zu] + %" PRId64 ") * %" PRId64, j,
                     step < 0 ? w->plan->tile[j] - 1 : 0, step);
            }
        }
        EMIT(w, ";\n");
    }
}

/* Copies the element at place i<side> on each side. */
static void emit_element(const ranged_writer *w, size_t n)
{
    const ranged_operand *operand = &w->operation->operands[n];
    const ranged_box *box = &w->plan->boxes[n];
    g_autoptr(GString) value = g_string_new(NULL);
    g_string_printf(value, "ranged_fetch%zu(c, c->base%zu", n, n);
    EMIT(w, "    c->box%zu[0", n);
    for (size_t i = 0; i < operand->rank; i++) {
        EMIT(w, " + i%zu * %u", i, box->pitch[i]);
        g_string_append_printf(value, ", low%zu + i%zu * %" PRId64, i, i, box->grain[i]);
    }
    g_string_append(value, ")");
    EMIT(w, "] = ");
    ranged_emit_cast(w, operand, value->str, false);
    EMIT(w, ";\n");
}

static bool is_copied_as_words(const ranged_operation *operation, const ranged_operand *operand)
{
    return operand->stored == operand->seen &&
           clml_dtype_bytes(operand->stored) == sizeof(uint32_t) &&
           (!ranged_has_border(operation, operand) || ranged_has_zero_border(operand));
}

/* Starts copying that element. It is 0 outside the tensor. */
static void emit_async_element(const ranged_writer *w, size_t n)
{
    const ranged_operand *operand = &w->operation->operands[n];
    const ranged_box *box = &w->plan->boxes[n];
    EMIT(w, "    bool is_inside = true;\n    tensor_index from = c->base%zu, to = 0;\n", n);
    for (size_t i = 0; i < operand->rank; i++) {
        EMIT(w, "    const tensor_index x%zu = low%zu + i%zu * %" PRId64 ";\n", i, i, i,
             box->grain[i]);
        EMIT(w, "    is_inside &= ranged_is_within(x%zu, c->size%zu_%zu);\n", i, n, i);
        EMIT(w, "    from += x%zu * c->stride%zu_%zu;\n    to += i%zu * %u;\n", i, n, i, i,
             box->pitch[i]);
    }
    EMIT(w, "    sched_copy_word(c->box%zu + to, c->data%zu + from, is_inside);\n", n, n);
}

/* Each work-item takes a grid of elements, so that it settles a border once for a row or a column.
 * Nothing branches, so its loads overlap: one past the box's edge repeats the last element. */
static void emit_parallel_fill(const ranged_writer *w, size_t n)
{
    const ranged_operand *operand = &w->operation->operands[n];
    const ranged_box *box = &w->plan->boxes[n];
    size_t order[RANGED_MAX_SIDES];
    ranged_box_source_order(operand, box, order);
    const bool is_async = w->plan->copies_async && is_copied_as_words(w->operation, operand);
    EMIT(w, "    RANGED_FOR_OWN_WORKERS(worker) {\n");
    uint32_t place = 1;
    uint32_t unrolled[RANGED_MAX_SIDES];
    for (size_t i = 0, room = is_async ? COPIES_AT_ONCE : FILLS_AT_ONCE; i < operand->rank; i++) {
        const size_t side = order[i];
        const size_t count = size_div_up(box->extent[side], box->fillers[side]);
        EMIT(w, "    const tensor_index first%zu = worker / %u %% %u;\n", side, place,
             box->fillers[side]);
        place *= box->fillers[side];
        unrolled[side] = size_min(count, size_max(room, 1));
        room /= count;
    }
    for (size_t i = operand->rank; i-- > 0;) {
        const size_t side = order[i];
        const uint32_t extent = box->extent[side];
        EMIT(w, "#pragma unroll %u\n    for (int at%zu = 0; at%zu < %u; at%zu += %u) {\n",
             unrolled[side], side, side, extent, side, box->fillers[side]);
        EMIT(w, "    const tensor_index i%zu = ranged_place_within(first%zu, at%zu, %u, %u);\n",
             side, side, side, box->fillers[side], extent);
    }
    (is_async ? emit_async_element : emit_element)(w, n);
    for (size_t i = 0; i <= operand->rank; i++) {
        EMIT(w, "    }\n");
    }
}

/* The part of a run that lies inside the tensor needs no border. */
static void emit_inner_run(const ranged_writer *w, size_t n, size_t side)
{
    const ranged_operand *operand = &w->operation->operands[n];
    const ranged_box *box = &w->plan->boxes[n];
    const char *stored = dtype_kernel_name(operand->stored);
    const bool is_half = operand->stored == CLML_DTYPE_FLOAT16;
    EMIT(w, "    tensor_index i = 0;\n    const tensor_index count = end - start;\n");
    if (box->pitch[side] == 1 && box->grain[side] == 1 && operand->sides[side].stride == 1 &&
        w->plan->lanes > 1) {
        /* The last vector overlaps the one before it. */
        EMIT(w,
             "    for (; count >= TENSOR_LANES && i < count; i += TENSOR_LANES) {\n"
             "        const tensor_index at = min(i, count - TENSOR_LANES);\n"
             "        const v%s value = LOAD_%s(global, %s, from + at);\n"
             "        STORE_UNALIGNED(local, %s, ",
             stored, is_half ? "HALF" : "UNALIGNED", stored, dtype_kernel_name(operand->seen));
        ranged_emit_cast(w, operand, "value", true);
        EMIT(w, ", to + at);\n    }\n#pragma clang loop vectorize(disable) unroll(disable)\n");
    }
    g_autofree char *value =
        g_strdup_printf("ranged_get%s(from + i * %" PRId64 " * c->stride%zu_%zu)",
                        is_half ? "_half" : "", box->grain[side], n, side);
    EMIT(w, "    for (; i < count; i++) to[i * %u] = ", box->pitch[side]);
    ranged_emit_cast(w, operand, value, false);
    EMIT(w, ";\n");
}

/* A CPU's own prefetcher follows a run, but not the jump to the next. */
static void emit_prefetch(const ranged_writer *w, size_t n, size_t side, const size_t *order)
{
    const ranged_operand *operand = &w->operation->operands[n];
    const ranged_box *box = &w->plan->boxes[n];
    if (operand->rank > 1 && side == order[0] && operand->sides[side].stride == 1) {
        const size_t next = order[1];
        EMIT(w, "    sched_prefetch(from + %" PRId64 " * c->stride%zu_%zu, %zu);\n",
             PREFETCHED_RUNS * box->grain[next], n, next,
             size_min(box->extent[side] * clml_dtype_bytes(operand->stored), PREFETCHED_BYTES));
    }
}

/* extent<i> leaves out what only workers past the edge would read, since a CPU skips those. */
static void emit_needed_extents(const ranged_writer *w, size_t n)
{
    const ranged_operand *operand = &w->operation->operands[n];
    const ranged_box *box = &w->plan->boxes[n];
    for (size_t i = 0; i < operand->rank; i++) {
        EMIT(w, "    const tensor_index extent%zu = %u", i, box->extent[i]);
        for (size_t j = 0; j < w->operation->axes; j++) {
            const int64_t step = operand->sides[i].steps[j] / box->grain[i];
            if (step > 0 && w->plan->tile[j] > 1) {
                EMIT(w, " - ranged_overhang(c, corner, %zu) * %" PRId64, j, step);
            }
        }
        EMIT(w, ";\n");
    }
}

static void emit_serial_fill(const ranged_writer *w, size_t n)
{
    const ranged_operand *operand = &w->operation->operands[n];
    const ranged_box *box = &w->plan->boxes[n];
    const size_t side = ranged_box_copied_side(operand, box);
    size_t order[RANGED_MAX_SIDES];
    ranged_box_source_order(operand, box, order);
    emit_needed_extents(w, n);
    EMIT(w,
         "    const ranged_range inside = ranged_places_inside(low%zu, %" PRId64
         ", extent%zu, c->size%zu_%zu);\n",
         side, box->grain[side], side, n, side);
    for (size_t i = operand->rank; i-- > 0;) {
        if (order[i] != side) {
            EMIT(w, "#pragma unroll 1\n    for (tensor_index i%zu = 0; i%zu < extent%zu; i%zu++)\n",
                 order[i], order[i], order[i], order[i]);
        }
    }
    EMIT(w, "    {\n    bool is_inside = true;\n    local %s *to = c->box%zu;\n",
         dtype_kernel_name(operand->seen), n);
    EMIT(w, "    global const %s *from = c->data%zu + c->base%zu;\n",
         ranged_stored_name(operand->stored), n, n);
    for (size_t i = 0; i < operand->rank; i++) {
        if (i != side) {
            EMIT(w, "    tensor_index x%zu = low%zu + i%zu * %" PRId64 ";\n", i, i, i,
                 box->grain[i]);
            ranged_emit_border(w, n, i);
            EMIT(w, "    from += x%zu * c->stride%zu_%zu;\n    to += i%zu * %u;\n", i, n, i, i,
                 box->pitch[i]);
        }
    }
    EMIT(w, "    const tensor_index start = inside.start;\n"
            "    const tensor_index end = is_inside ? inside.end : start;\n");
    EMIT(w, "    RANGED_FOR_OUTSIDE(i%zu, start, end, extent%zu)\n", side, side);
    emit_element(w, n);
    EMIT(w,
         "    from += (low%zu + start * %" PRId64 ") * c->stride%zu_%zu;\n    to += start * %u;\n",
         side, box->grain[side], n, side, box->pitch[side]);
    emit_prefetch(w, n, side, order);
    emit_inner_run(w, n, side);
    EMIT(w, "    }\n");
}

void ranged_emit_filling(const ranged_writer *w)
{
    EMIT(w, "RANGED_FILL_BOXES\n{\n");
    for (size_t n = 0; n < w->operation->count; n++) {
        if (ranged_is_boxed(w, n)) {
            const bool has_runs = w->plan->is_serial && w->operation->operands[n].rank > 0;
            EMIT(w, "    {\n");
            emit_corner(w, n);
            (has_runs ? emit_serial_fill : emit_parallel_fill)(w, n);
            EMIT(w, "    }\n");
        }
    }
    EMIT(w, "}\n");
}
