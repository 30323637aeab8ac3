#include "tensor/ranged/source.h"

#include "tensor/ranged/arguments.h"

extern const unsigned char ranged_direct_cl[];
extern const unsigned char ranged_tiled_cl[];

const char *ranged_stored_name(clml_dtype dtype)
{
    return dtype == CLML_DTYPE_FLOAT16 ? "half" : dtype_kernel_name(dtype);
}

bool ranged_is_in_place(const ranged_operation *operation)
{
    FOR_OPERANDS (result, operation) {
        FOR_OPERANDS (other, operation) {
            if (result->role == RANGED_RESULT && other != result &&
                other->storage == result->storage) {
                return true;
            }
        }
    }
    return false;
}

static void define_list(const ranged_writer *w, const char *name, const int64_t *values)
{
    EMIT(w, "#define %s {", name);
    for (size_t j = 0; j < w->operation->axes; j++) {
        EMIT(w, "%d, ", (int)values[j]);
    }
    EMIT(w, "}\n");
}

static void define_plan(const ranged_writer *w)
{
    const ranged_operation *operation = w->operation;
    const ranged_plan *plan = w->plan;
    EMIT(w,
         "#define TENSOR_LANES %u\n#define RANGED_INDEX %s\n#define RANGED_PARALLEL %zu\n"
         "#define RANGED_AXES %zu\n#define RANGED_LANE_AXIS %zu\n#define RANGED_IS_FULL %d\n"
         "#define RANGED_IS_SERIAL %d\n",
         plan->lanes, plan->has_long_index ? "long" : "int", operation->parallel, operation->axes,
         plan->lane_axis, plan->is_full, plan->is_serial);
    if (!plan->is_tiled) {
        EMIT(w,
             "#define RANGED_INNER_TEAM %u\n#define RANGED_RUN %u\n#define RANGED_PASSES %d\n"
             "#define RANGED_HELD_STEPS %u\n",
             plan->inner_team, plan->run, 1 + operation->has_second_pass, plan->held_steps);
        return;
    }
    define_list(w, "RANGED_TILE", plan->tile);
    define_list(w, "RANGED_BLOCK", plan->slots);
    EMIT(w, "#define RANGED_SLOTS %d\n#define RANGED_WORKERS %d\n#define RANGED_HAS_STAGES %d\n",
         (int)ranged_product(plan->slots, 0, operation->parallel),
         (int)ranged_product(plan->workers, 0, operation->parallel),
         ranged_has_stages(operation, plan));
}

static const char *constness(const ranged_operand *operand)
{
    return operand->role == RANGED_RESULT ? "" : "const ";
}

static void define_structs(const ranged_writer *w, const char *argument_fields)
{
    const ranged_operation *operation = w->operation;
    g_autoptr(GString) kept = g_string_new(NULL);
    g_autoptr(GString) boxed = g_string_new(NULL);
    EMIT(w, "#define RANGED_CONTEXT_FIELDS%s", argument_fields);
    for (size_t n = 0; n < operation->count; n++) {
        const ranged_operand *operand = &operation->operands[n];
        const char *seen = dtype_kernel_name(operand->seen);
        if (operand->storage) {
            EMIT(w, " global %s%s *data%zu;", constness(operand),
                 ranged_stored_name(operand->stored), n);
        }
        if (w->plan->copies[n]) {
            EMIT(w, " local %s *copy%zu;", dtype_kernel_name(operand->stored), n);
        }
        if (ranged_is_boxed(w, n)) {
            EMIT(w, " local %s *box%zu;", seen, n);
        }
        if (ranged_is_handed(w, n)) {
            g_string_append_printf(boxed, " v%s input%zu;", seen, n);
        } else if (operand->role <= RANGED_INDEX && !operand->is_in_loop &&
                   ranged_mentions(operation->strategy.loop, operand->name)) {
            g_string_append_printf(kept, " v%s input%zu;", seen, n);
        }
    }
    EMIT(w, "\n#define RANGED_KEPT_FIELDS%s\n#define RANGED_BOXED_FIELDS%s\n", kept->str,
         boxed->len ? boxed->str : " char unused;");
    EMIT(w, "#define RANGED_VARIABLE_FIELDS%s",
         operation->strategy.state[0].name ? "" : " char unused;");
    for (size_t v = 0; v < ranged_variable_count(&operation->strategy); v++) {
        const clml_variable *variable = &operation->strategy.state[v];
        EMIT(w, " v%s value%zu", dtype_kernel_name(variable->dtype), v);
        EMIT(w, variable->length ? "[%u];" : ";", variable->length);
    }
    EMIT(w, "\n");
}

static void emit_step_load(const ranged_writer *w)
{
    EMIT(w, "RANGED_LOAD_STEP\n{\n    ranged_boxed inputs = NO_BOXES;\n");
    for (size_t n = 0; n < w->operation->count; n++) {
        if (ranged_is_handed(w, n)) {
            EMIT(w, "    inputs.input%zu = ranged_load%zu(c, k);\n", n, n);
        }
    }
    EMIT(w, "    return inputs;\n}\n");
}

static void emit_kernel(const ranged_writer *w, const ranged_arguments *arguments)
{
    const ranged_operation *operation = w->operation;
    EMIT(w, "typedef struct { long values[%zu]; } ranged_arguments;\n", arguments->count);
    EMIT(w, "SCHED_KERNEL void ranged_kernel(ranged_arguments arguments");
    for (size_t n = 0; n < operation->count; n++) {
        const ranged_operand *operand = &operation->operands[n];
        if (operand->storage) {
            EMIT(w, ", global %s%s *%s data%zu", constness(operand),
                 ranged_stored_name(operand->stored),
                 ranged_is_in_place(operation) ? "" : "restrict", n);
        }
    }
    EMIT(w, ")\n{\n    ranged_context c;\n%s", arguments->statements->str);
    for (size_t n = 0; n < operation->count; n++) {
        if (operation->operands[n].storage) {
            EMIT(w, "    c.data%zu = data%zu;\n", n, n);
        }
        if (w->plan->copies[n]) {
            ranged_emit_table_copy(w, n);
        }
        if (ranged_is_boxed(w, n)) {
            EMIT(w,
                 "    local %s box%zu[%u] __attribute__((aligned(%d)));\n    c.box%zu = box%zu;\n",
                 dtype_kernel_name(operation->operands[n].seen), n, w->plan->boxes[n].elements,
                 w->plan->is_serial ? 64 : 16, n, n);
        }
    }
    EMIT(w, "    RANGED_RUN_GROUP(&c);\n}\n");
}

char *ranged_source(const ranged_operation *operation, const ranged_plan *plan)
{
    g_autoptr(GString) fields = g_string_new(NULL);
    g_autoptr(GString) statements = g_string_new(NULL);
    ranged_arguments arguments = {.fields = fields, .statements = statements};
    ranged_list_arguments(operation, plan, &arguments);

    const ranged_writer w = {operation, plan, g_string_new(NULL)};
    define_plan(&w);
    define_structs(&w, fields->str);
    g_string_append(w.text, (const char *)(plan->is_tiled ? ranged_tiled_cl : ranged_direct_cl));
    EMIT(&w, "#line 1 \"generated\"\n");
    for (size_t n = 0; n < operation->count; n++) {
        ranged_emit_access(&w, n);
    }
    ranged_emit_hooks(&w);
    if (plan->is_tiled) {
        ranged_emit_filling(&w);
        ranged_emit_steps(&w);
    } else if (plan->held_steps > 0) {
        emit_step_load(&w);
    }
    emit_kernel(&w, &arguments);
    return g_string_free(w.text, false);
}
