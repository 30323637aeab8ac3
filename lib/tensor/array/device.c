/* The array operations as ranged inner products. */
#include <string.h>

#include "core/error.h"
#include "tensor/array/axes.h"
#include "tensor/array/backend.h"
#include "tensor/array/hook_text.h"
#include "tensor/ranged/ranged.h"

enum {
    TEXT_BYTES = 500,
    /* A longer floating-point sum has two levels, lest it grow until its terms vanish in it. */
    LONG_SUM = 1 << 16,
};

/* The loop axes are the chain's, with those in `folded` last as the accumulation. */
static void describe(const array_chain *chain, uint32_t folded, int order[CLML_MAX_AXES],
                     clml_inner_product *product)
{
    const size_t rank = chain->shape->rank;
    memset(product, 0, sizeof *product);
    product->parallel_axes = axes_order(rank, folded, order);
    product->accumulation_axes = rank - product->parallel_axes;
    product->strategy.flags = CLML_STRATEGY_VECTORS;
    for (size_t j = 0; j < rank; j++) {
        product->sizes[j] = chain->shape->sides[order[j]];
    }
    clml_operand *input = product->inputs;
    clml_constant *constant = product->constants;
    for (size_t i = 0; i < chain->count; i++) {
        const chain_step *step = &chain->steps[i];
        if (step->op == OP_CONSTANT) {
            *constant++ = (clml_constant){hook_step_name(i), dtype_computed(step->dtype),
                                          step->constant.real, step->constant.integer};
        } else if (step->operand_count == 0) {
            input->name = hook_step_name(i);
            input->tensor = step->op == OP_INPUT ? step->tensor : NULL;
            for (size_t j = 0; j < rank; j++) {
                const int own = broadcast_axis(&step->tensor->info.shape, rank, order[j]);
                if (own >= 0) {
                    input->index[own].strides[j] = 1;
                }
            }
            input++;
        }
    }
}

/* A hook: the chain if there is one, and then the pattern, with $a for the chain's value. */
static GString *write_hook(const array_chain *chain, const char *pattern, clml_dtype dtype)
{
    GString *text = g_string_sized_new(TEXT_BYTES);
    const char *names[STEP_MAX_OPERANDS] = {chain ? hook_step_name(chain->count - 1) : NULL};
    if (chain) {
        hook_append_chain(text, chain);
    }
    hook_append(text, pattern, dtype, names);
    return text;
}

/* Appends "total = total OP value;". */
static void append_fold(GString *text, int op, clml_dtype dtype, const char *value)
{
    g_string_append(text, "total = ");
    hook_append_operator(text, op, dtype, (const char *[STEP_MAX_OPERANDS]){"total", value});
    g_string_append(text, ";\n");
}

static clml_status map(const array_chain *chain, clml_tensor *into, clml_error *error)
{
    int order[CLML_MAX_AXES];
    clml_inner_product product;
    describe(chain, 0, order, &product);
    g_autoptr(GString) post = write_hook(chain, "result = $a;", chain_dtype(chain));
    product.results[0] = (clml_result){.name = "result", .dtype = into->info.dtype};
    product.strategy.post = post->str;
    product.strategy.functions = hook_functions(post);
    return ranged_run_into(chain->engine, &product, &into, "tensor.elementwise", error);
}

static clml_status reduce(const array_chain *chain, const array_fold *fold, clml_tensor *into,
                          clml_error *error)
{
    static const char TWO_LEVELS[] = "recent += $a;\n"
                                     "steps += (v$s)1;\n"
                                     "const v$s is_full = (steps & (v$s)1023) == (v$s)0;\n"
                                     "total += is_full ? recent : (v$t)0;\n"
                                     "recent = is_full ? (v$t)0 : recent;\n";
    const clml_dtype dtype = chain_dtype(chain);
    const bool is_long = fold->op == CLML_OP_ADD && dtype == CLML_DTYPE_FLOAT32 &&
                         axes_count(chain->shape, fold->axes) > LONG_SUM;
    int order[CLML_MAX_AXES];
    clml_inner_product product;
    describe(chain, fold->axes, order, &product);
    clml_strategy *strategy = &product.strategy;
    g_autoptr(GString) loop = write_hook(chain, is_long ? TWO_LEVELS : "", dtype);
    g_autoptr(GString) merge = write_hook(NULL, is_long ? "recent += other_recent;\n" : "", dtype);
    g_autoptr(GString) post =
        write_hook(NULL, is_long ? "result = (total + recent)" : "result = total", dtype);
    g_string_append(post, fold->divides ? " / divisor;" : ";");
    append_fold(merge, fold->op, dtype, "other_total");
    strategy->state[0] = (clml_variable){"total", dtype, 0};
    if (is_long) {
        strategy->state[1] = (clml_variable){"recent", dtype, 0};
        strategy->state[2] = (clml_variable){"steps", CLML_DTYPE_INT32, 0};
    } else {
        append_fold(loop, fold->op, dtype, hook_step_name(chain->count - 1));
    }
    clml_constant *constants = &product.constants[chain->constant_count];
    constants[0] = (clml_constant){"start", dtype, fold->start.real, fold->start.integer};
    constants[1] = (clml_constant){fold->divides ? "divisor" : NULL, dtype, fold->divisor, 0};
    product.results[0] = (clml_result){.name = "result", .dtype = into->info.dtype};
    strategy->pre = "total = start;";
    strategy->loop = loop->str;
    strategy->merge = merge->str;
    strategy->post = post->str;
    strategy->functions = hook_functions(loop);
    return ranged_run_into(chain->engine, &product, &into, "tensor.reduce", error);
}

/* Keeps the value $a, found at $b, if it is better than `best`, or as good and earlier. NaN is the
 * best of all. $c compares, and $t is the type of a position. */
static const char KEEP_BETTER[] = "const v$s is_as_good = to_$s($a == best || $a != $a);\n"
                                  "const v$s wins = to_$s($a $c best || ($a != $a && best == "
                                  "best)) | (is_as_good & ($b < place));\n"
                                  "place = wins ? $b : place;\n";

static void append_keep_better(GString *text, const array_fold *fold, clml_dtype dtype,
                               clml_dtype counter, const char *value, const char *position)
{
    const char *names[] = {value, position, fold->op == CLML_OP_MAXIMUM ? ">" : "<"};
    hook_append(text, KEEP_BETTER, counter, names);
    hook_append(text, "best = to_$s(wins) ? $a : best;\n", dtype, names);
}

static clml_status locate(const array_chain *chain, const array_fold *fold, clml_tensor *into,
                          clml_error *error)
{
    const clml_dtype dtype = chain_dtype(chain);
    const size_t steps = axes_count(chain->shape, fold->axes);
    const clml_dtype counter = steps < INT32_MAX ? CLML_DTYPE_INT32 : CLML_DTYPE_INT64;
    int order[CLML_MAX_AXES];
    clml_inner_product product;
    describe(chain, fold->axes, order, &product);
    clml_operand *position = &product.inputs[chain->input_count];
    position->name = "position";
    position->dtype = counter;
    int64_t stride = 1;
    for (size_t j = chain->shape->rank; j-- > product.parallel_axes;) {
        position->index[0].strides[j] = stride;
        stride *= (int64_t)product.sizes[j];
    }
    g_autoptr(GString) loop = write_hook(chain, "", dtype);
    g_autoptr(GString) merge = write_hook(NULL, "", dtype);
    append_keep_better(loop, fold, dtype, counter, hook_step_name(chain->count - 1), "position");
    append_keep_better(merge, fold, dtype, counter, "other_best", "other_place");
    clml_constant *constants = &product.constants[chain->constant_count];
    constants[0] = (clml_constant){"start", dtype, fold->start.real, fold->start.integer};
    constants[1] = (clml_constant){"nowhere", counter, 0, (int64_t)steps};
    product.results[0] = (clml_result){.name = "result", .dtype = CLML_DTYPE_INT64};
    product.strategy = (clml_strategy){
        .state = {{"best", dtype, 0}, {"place", counter, 0}},
        .pre = "best = start; place = nowhere;",
        .loop = loop->str,
        .post = "result = to_long(place);",
        .merge = merge->str,
        .functions = hook_functions(loop),
        .flags = CLML_STRATEGY_VECTORS,
    };
    return ranged_run_into(chain->engine, &product, &into, "tensor.reduce", error);
}

/* For a result that has all the loop axes. */
static clml_status run_along_axis(clml_inner_product *product, clml_result_kind kind,
                                  const int *order, clml_tensor *into, const char *stage,
                                  clml_error *error)
{
    g_autoptr(clml_tensor) view = NULL;
    TRY(clml_tensor_permute(into, order, into->info.shape.rank, &view, error));
    product->results[0] = (clml_result){.name = "result", .dtype = into->info.dtype, .kind = kind};
    return ranged_run_into(into->info.engine, product, &view, stage, error);
}

static clml_status scan(const array_chain *chain, size_t axis, clml_tensor *starts,
                        clml_tensor *into, clml_error *error)
{
    const clml_dtype dtype = chain_dtype(chain);
    int order[CLML_MAX_AXES];
    clml_inner_product product;
    describe(chain, 1U << axis, order, &product);
    if (starts) {
        clml_operand *start = &product.inputs[chain->input_count];
        start->name = "start";
        start->tensor = starts;
        for (size_t j = 0; j < product.parallel_axes; j++) {
            start->index[j].strides[j] = 1;
        }
        product.strategy.pre = "total = start;";
    }
    g_autoptr(GString) loop = write_hook(chain, "", dtype);
    append_fold(loop, CLML_OP_ADD, dtype, hook_step_name(chain->count - 1));
    g_string_append(loop, "result = total;");
    product.strategy.state[0] = (clml_variable){"total", dtype, 0};
    product.strategy.loop = loop->str;
    product.strategy.functions = hook_functions(loop);
    return run_along_axis(&product, CLML_RESULT_IN_LOOP, order, into, "tensor.scan", error);
}

/* `total` is the sum of exp(x - peak). The peak starts finite, so -inf adds 0 and not NaN. A peak
 * of +inf makes peak - peak NaN, and with it the whole row. */
static clml_status softmax(const array_chain *chain, size_t axis, clml_tensor *into,
                           clml_error *error)
{
    const clml_dtype dtype = chain_dtype(chain);
    int order[CLML_MAX_AXES];
    clml_inner_product product;
    describe(chain, 1U << axis, order, &product);
    g_autoptr(GString) loop = write_hook(chain, "op_add_power_$t(&peak, &total, $a, 1);", dtype);
    g_autoptr(GString) merge =
        write_hook(NULL, "op_add_power_$t(&peak, &total, other_peak, other_total);", dtype);
    g_autoptr(GString) post = write_hook(
        chain, "result = op_quick_exp_$t($a - peak) * (1 / (total + (peak - peak)));", dtype);
    product.strategy = (clml_strategy){
        .state = {{"peak", dtype, 0}, {"total", dtype, 0}},
        .pre = dtype == CLML_DTYPE_FLOAT64 ? "peak = -DBL_MAX;" : "peak = -FLT_MAX;",
        .loop = loop->str,
        .post = post->str,
        .merge = merge->str,
        .functions = hook_functions(loop),
        .flags = CLML_STRATEGY_VECTORS,
    };
    return run_along_axis(&product, CLML_RESULT_SECOND_PASS, order, into, "tensor.softmax", error);
}

static clml_status take(clml_tensor *table, clml_tensor *indices, clml_tensor *into,
                        clml_error *error)
{
    const size_t *sides = into->info.shape.sides;
    const int64_t side = (int64_t)table->info.shape.sides[1];
    const int64_t run = (int64_t)sides[2];
    const clml_inner_product product = {
        .parallel_axes = 3,
        .sizes = {sides[0], sides[1], sides[2]},
        .inputs = {{.name = "table", .tensor = table, .is_table = true},
                   {.name = "chosen", .tensor = indices, .index = {{.strides = {0, 1}}}},
                   {.name = "base", .index = {{.strides = {side * run, 0, 1}}}}},
        .constants = {{"side", CLML_DTYPE_INT64, 0, side}, {"run", CLML_DTYPE_INT64, 0, run}},
        .results = {{.name = "result", .dtype = into->info.dtype}},
        .strategy = {.post = "result = table(base + (chosen < 0 ? chosen + side : chosen) * run);"},
    };
    return ranged_run_into(into->info.engine, &product, &into, "tensor.take", error);
}

const array_backend ARRAY_DEVICE = {map, reduce, locate, scan, softmax, take};
