/* The source of the hooks. Each is a function in which the strategy's names are variables, and the
 * engine's own names start with ranged_. */
#include "tensor/ranged/arguments.h"
#include "tensor/ranged/source.h"

enum {
    /* A larger block is stored by a loop, since writing it out takes a compiler many seconds. */
    MAX_WRITTEN_BLOCK = 36,
    QUAD = 4,
};

typedef enum hook_kind {
    HOOK_PRE,
    HOOK_LOOP,
    HOOK_POST,
} hook_kind;

static const clml_variable *variable_at(const ranged_writer *w, size_t v)
{
    return v < ranged_variable_count(&w->operation->strategy) ? &w->operation->strategy.state[v]
                                                              : NULL;
}

static void declare_constants(const ranged_writer *w, const char *hook)
{
    for (size_t i = 0; i < w->operation->constant_count; i++) {
        const clml_constant *one = &w->operation->constants[i];
        if (ranged_mentions(hook, one->name)) {
            EMIT(w, "    const v%s %s = ranged_c->constant%zu;\n", dtype_kernel_name(one->dtype),
                 one->name, i);
        }
    }
}

/* `owner` is the expression of a ranged_variables. */
static void declare_variables(const ranged_writer *w, const char *prefix, const char *owner)
{
    const clml_variable *variable;
    for (size_t v = 0; (variable = variable_at(w, v)); v++) {
        EMIT(w, "    v%s %s%s%s = %svalue%zu;\n", dtype_kernel_name(variable->dtype),
             variable->length ? "*" : "", prefix, variable->name, owner, v);
    }
}

static void save_variables(const ranged_writer *w, const char *owner)
{
    const clml_variable *variable;
    for (size_t v = 0; (variable = variable_at(w, v)); v++) {
        if (!variable->length) {
            EMIT(w, "    %svalue%zu = %s;\n", owner, v, variable->name);
        }
    }
}

static void emit_body(const ranged_writer *w, const char *name, const char *hook)
{
    EMIT(w, "    {\n%s#line 1 \"%s\"\n%s\n#line 1 \"generated\"\n    }\n",
         w->operation->strategy.flags & CLML_STRATEGY_FUSED ? "#pragma OPENCL FP_CONTRACT ON\n"
                                                            : "",
         name, hook ? hook : "");
}

/* An input that is the same at every step is loaded once, into the state. */
static bool is_kept(const ranged_writer *w, size_t n)
{
    const ranged_operand *input = &w->operation->operands[n];
    return input->role <= RANGED_INDEX && !input->is_in_loop && !ranged_is_boxed(w, n) &&
           ranged_mentions(w->operation->strategy.loop, input->name);
}

static void start_state(const ranged_writer *w)
{
    const clml_variable *variable;
    for (size_t v = 0; (variable = variable_at(w, v)); v++) {
        if (variable->length) {
            EMIT(w,
                 "#pragma unroll\n    for (int i = 0; i < %u; i++) ranged_s->variables.value%zu[i] "
                 "= "
                 "0;\n",
                 variable->length, v);
        } else {
            EMIT(w, "    ranged_s->variables.value%zu = 0;\n", v);
        }
    }
    for (size_t n = 0; n < w->operation->count; n++) {
        if (is_kept(w, n)) {
            EMIT(w, "    ranged_s->input%zu = ranged_load%zu(ranged_c, ranged_k);\n", n, n);
        }
    }
}

static void declare_inputs(const ranged_writer *w, const char *hook, bool sees_steps)
{
    for (size_t n = 0; n < w->operation->count; n++) {
        const ranged_operand *input = &w->operation->operands[n];
        if (input->role > RANGED_INDEX || (input->is_in_loop && !sees_steps) ||
            !ranged_mentions(hook, input->name)) {
            continue;
        }
        EMIT(w, "    const v%s %s = ", dtype_kernel_name(input->seen), input->name);
        EMIT(w,
             ranged_is_handed(w, n) ? "ranged_b.input%zu;\n"
             : is_kept(w, n)        ? "ranged_s->input%zu;\n"
                                    : "ranged_load%zu(ranged_c, ranged_k);\n",
             n);
    }
}

static bool is_set_by(const ranged_writer *w, const ranged_operand *operand, hook_kind kind)
{
    const bool is_in_loop = operand->is_in_loop && !w->operation->has_second_pass;
    return operand->role == RANGED_RESULT && kind == (is_in_loop ? HOOK_LOOP : HOOK_POST);
}

static int block_elements(const ranged_operand *result)
{
    int elements = 1;
    for (size_t i = result->rank - result->whole_sides; i < result->rank; i++) {
        elements *= (int)result->sides[i].size;
    }
    return elements;
}

/* Whether a GPU without lanes can store a result's block in aligned vectors along its rows. */
static bool stores_quads(const ranged_writer *w, size_t n)
{
    const ranged_operand *result = &w->operation->operands[n];
    if (w->plan->is_serial || w->plan->lanes > 1 || result->whole_sides == 0 ||
        result->stored != CLML_DTYPE_FLOAT32) {
        return false;
    }
    const ranged_side *row = &result->sides[result->rank - 1];
    int64_t bits = ranged_first_address(w->operation, w->plan, n) | row->size |
                   (result->whole_sides > 1 ? row[-1].stride : 0);
    for (size_t j = 0; j < w->operation->axes; j++) {
        bits |= ranged_address_step(w->operation, result, j);
    }
    return row->stride == 1 && bits % QUAD == 0;
}

static void store_result(const ranged_writer *w, size_t n)
{
    const ranged_operand *result = &w->operation->operands[n];
    const int elements = block_elements(result);
    const bool is_rolled = elements > MAX_WRITTEN_BLOCK;
    const bool has_quads = !is_rolled && stores_quads(w, n);
    if (is_rolled) {
        EMIT(w, "#pragma unroll 1\n    for (int ranged_e = 0; ranged_e < %d; ranged_e++)\n",
             elements);
    }
    for (int element = 0; element < (is_rolled ? 1 : elements); element += has_quads ? QUAD : 1) {
        g_autofree char *at = is_rolled ? g_strdup("ranged_e") : g_strdup_printf("%d", element);
        EMIT(
            w,
            has_quads
                ? "    *(global float4 *)(ranged_c->data%zu + ranged_address%zu(ranged_c, ranged_k)"
                : "    ranged_store%zu(ranged_c, ranged_k, 0",
            n, n);
        int place = 1;
        for (size_t i = result->rank; i-- > result->rank - result->whole_sides;) {
            const int size = (int)result->sides[i].size;
            EMIT(w, " + %s / %d %% %d * ranged_c->stride%zu_%zu", at, place, size, n, i);
            place *= size;
        }
        EMIT(w,
             has_quads             ? ") = vload4(0, %s + %s);\n"
             : result->whole_sides ? ", %s[%s]);\n"
                                   : ", %s);\n",
             result->name, at);
    }
}

static void emit_hook(const ranged_writer *w, hook_kind kind, const char *name, const char *hook)
{
    const ranged_operation *operation = w->operation;
    EMIT(w, "RANGED_HOOK(ranged_%s)\n{\n", name);
    if (kind == HOOK_PRE) {
        start_state(w);
    }
    declare_constants(w, hook);
    declare_variables(w, "", "ranged_s->variables.");
    declare_inputs(w, hook, kind == HOOK_LOOP || (kind == HOOK_POST && operation->has_second_pass));
    FOR_OPERANDS (result, operation) {
        if (is_set_by(w, result, kind)) {
            EMIT(w, "    v%s %s", dtype_kernel_name(result->stored), result->name);
            EMIT(w, result->whole_sides ? "[%d] = {0};\n" : " = 0;\n", block_elements(result));
        }
    }
    emit_body(w, name, hook);
    for (size_t n = 0; n < operation->count; n++) {
        if (is_set_by(w, &operation->operands[n], kind)) {
            store_result(w, n);
        }
    }
    if (kind != HOOK_POST) {
        save_variables(w, "ranged_s->variables.");
    }
    EMIT(w, "}\n");
}

/* A butterfly, after which every lane has the merged state. */
static void emit_lane_merge(const ranged_writer *w)
{
    EMIT(w, "RANGED_MERGE_LANES\n{\n    ranged_variables other;\n");
    for (uint32_t mask = w->plan->lanes / 2; mask > 0; mask /= 2) {
        for (size_t v = 0; variable_at(w, v); v++) {
            EMIT(w, "    other.value%zu = s->value%zu.s", v, v);
            for (uint32_t l = 0; l < w->plan->lanes; l++) {
                EMIT(w, "%x", l ^ mask);
            }
            EMIT(w, ";\n");
        }
        EMIT(w, "    ranged_merge(c, s, &other);\n");
    }
    EMIT(w, "}\nRANGED_RESTORE_LANES\n{\n");
    static const char *const SIGNED[] = {[1] = "char", [2] = "short", [4] = "int", [8] = "long"};
    const clml_variable *variable;
    for (size_t v = 0; (variable = variable_at(w, v)); v++) {
        const char *mask = SIGNED[clml_dtype_bytes(dtype_computed(variable->dtype))];
        EMIT(
            w,
            "    s->value%zu = to_%s(LANE_NUMBERS) < (%s)count ? s->value%zu : before->value%zu;\n",
            v, mask, mask, v, v);
    }
    EMIT(w, "}\n");
}

static void emit_merge(const ranged_writer *w)
{
    EMIT(w, "RANGED_MERGE\n{\n");
    declare_constants(w, w->operation->strategy.merge);
    declare_variables(w, "", "ranged_s->");
    declare_variables(w, "other_", "ranged_other->");
    emit_body(w, "merge", w->operation->strategy.merge);
    save_variables(w, "ranged_s->");
    EMIT(w, "}\n");
    emit_lane_merge(w);
}

void ranged_emit_hooks(const ranged_writer *w)
{
    const ranged_operation *operation = w->operation;
    const clml_strategy *strategy = &operation->strategy;
    EMIT(w, "#pragma OPENCL FP_CONTRACT OFF\n");
    if (strategy->functions) {
        EMIT(w, "#line 1 \"functions\"\n%s\n#line 1 \"generated\"\n", strategy->functions);
    }
    if (strategy->merge && !w->plan->is_tiled) {
        emit_merge(w);
    }
    for (size_t n = 0; n < operation->count; n++) {
        if (operation->operands[n].role == RANGED_TABLE) {
            EMIT(w, "#define %s(i) RANGED_LOOK_UP(ranged_table%zu, i)\n",
                 operation->operands[n].name, n);
        }
    }
    emit_hook(w, HOOK_PRE, "pre", strategy->pre);
    emit_hook(w, HOOK_LOOP, "loop", strategy->loop);
    emit_hook(w, HOOK_POST, "post", strategy->post);
    FOR_OPERANDS (table, operation) {
        if (table->role == RANGED_TABLE) {
            EMIT(w, "#undef %s\n", table->name);
        }
    }
}
