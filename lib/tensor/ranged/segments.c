#include "tensor/ranged/segments.h"

#include <stdio.h>

#include "core/error.h"
#include "tensor/ranged/arrange.h"
#include "tensor/ranged/pieces.h"

enum {
    /* This bounds the rounding error of a float sum, and what the smallest piece has to hold. */
    MAX_SEGMENT_STEPS = 1 << 16,
    LEAST_SEGMENT_STEPS = 32,
    /* With less for each group, the second launch costs more than the segments save. */
    LEAST_GROUP_STEPS = 1 << 14,
    GROUPS_PER_UNIT = 8,
    /* About what one group takes where its lanes are different outputs. */
    DIRECT_GROUP_OUTPUTS = 128,
    LARGE_GROUP_OUTPUTS = 4096,
};

/* Accumulation axes before `axis` are cut into single steps, and those after it not at all. */
typedef struct segmentation {
    size_t axis;
    int64_t length;
    int64_t count; /* Along `axis`. The last may be shorter. */
    size_t variables;
    /* Each variable's values, in C order of: the axes before `axis`, the segments, the outputs. */
    tensor_storage *partials[CLML_MAX_VARIABLES];
} segmentation;

static int64_t segment_steps(const sched *scheduler, const ranged_operation *operation)
{
    const int64_t outputs = ranged_product(operation->sizes, 0, operation->parallel);
    const int64_t steps = ranged_product(operation->sizes, operation->parallel, operation->axes);
    const bool is_large = operation->wants_boxes || scheduler->is_serial;
    const int64_t group_outputs =
        operation->lanes_accumulate
            ? 1
            : MIN(outputs, is_large ? LARGE_GROUP_OUTPUTS : DIRECT_GROUP_OUTPUTS);
    const size_t segments = size_div_up((size_t)scheduler->model.units * GROUPS_PER_UNIT,
                                        size_div_up(outputs, group_outputs));
    const int64_t least = MAX(LEAST_SEGMENT_STEPS, LEAST_GROUP_STEPS / group_outputs);
    return CLAMP((int64_t)size_div_up(steps, segments), least, MAX_SEGMENT_STEPS);
}

static segmentation choose_segments(const ranged_operation *operation, int64_t steps)
{
    size_t axis = operation->parallel;
    while (ranged_product(operation->sizes, axis + 1, operation->axes) > steps) {
        axis++;
    }
    const int64_t size = operation->sizes[axis];
    const int64_t most =
        MIN(steps / ranged_product(operation->sizes, axis + 1, operation->axes), size);
    /* A length that divides the axis saves the launch for the rest. */
    int64_t length = most;
    while (length > most / 2 && size % length != 0) {
        length--;
    }
    length = length > most / 2 ? length : most;
    return (segmentation){.axis = axis,
                          .length = length,
                          .count = (int64_t)size_div_up(size, length),
                          .variables = ranged_variable_count(&operation->strategy)};
}

static void keep_inputs(ranged_operation *operation, bool in_loop_too)
{
    size_t kept = 0;
    FOR_OPERANDS (operand, operation) {
        if (in_loop_too ? operand->role != RANGED_RESULT : !operand->is_in_loop) {
            operation->operands[kept++] = *operand;
        }
    }
    operation->count = kept;
}

/* Makes loop axis `operation->axes` step from segment to segment, starting at segment `first`. */
static void add_segment_axis(ranged_operation *operation, const segmentation *cut, int64_t first)
{
    FOR_OPERANDS (operand, operation) {
        for (ranged_side *side = operand->sides; side < operand->sides + operand->rank; side++) {
            side->steps[operation->axes] = side->steps[cut->axis] * cut->length;
            side->offset += side->steps[operation->axes] * first;
        }
    }
}

/* Stores the states of `count` segments from `first` on, which all have `length` steps. */
static clml_status run_segments(clml_tensor_engine *engine, const ranged_operation *whole,
                                const segmentation *cut, int64_t first, int64_t count,
                                int64_t length, clml_error *error)
{
    g_autofree ranged_operation *part = g_new(ranged_operation, 1);
    ranged_copy(part, whole);
    keep_inputs(part, true);
    add_segment_axis(part, cut, first);
    part->sizes[whole->axes] = count;
    part->sizes[cut->axis] = length;
    const size_t outer = cut->axis - whole->parallel;
    size_t order[RANGED_MAX_AXES];
    for (size_t j = 0; j <= whole->axes; j++) {
        order[j] = j < outer        ? whole->parallel + j
                   : j == outer     ? whole->axes
                   : j <= cut->axis ? j - outer - 1
                                    : j - 1;
    }
    ranged_permute(part, order, cut->axis + 1, whole->axes + 1);

    g_autoptr(GString) post = g_string_new(NULL);
    char names[CLML_MAX_VARIABLES][48];
    for (size_t v = 0; v < cut->variables; v++) {
        const clml_variable *variable = &whole->strategy.state[v];
        snprintf(names[v], sizeof names[v], "ranged_partial%zu", v);
        g_string_append_printf(post, "%s = %s;", names[v], variable->name);
        ranged_operand *partial =
            ranged_add_operand(part, names[v], RANGED_RESULT, dtype_computed(variable->dtype));
        partial->storage = cut->partials[v];
        int64_t stride = 1;
        for (size_t j = part->parallel; j-- > 0;) {
            const int64_t size = j == outer ? cut->count : part->sizes[j];
            ranged_add_side(partial, j, size, stride)->offset = j == outer ? first : 0;
            stride *= size;
        }
    }
    part->strategy.post = post->str;
    ranged_arrange(part);
    return ranged_run_in_pieces(engine, part, error);
}

/* Turns the operation into the one that merges its segments. The new names go into `names`. */
static void merge_segments(ranged_operation *operation, const segmentation *cut, GPtrArray *names)
{
    const size_t parallel = operation->parallel;
    operation->sizes[parallel] = ranged_product(operation->sizes, parallel, cut->axis) * cut->count;
    operation->axes = parallel + 1;
    operation->strategy.loop = operation->strategy.merge;
    keep_inputs(operation, false);
    for (size_t v = 0; v < cut->variables; v++) {
        const clml_variable *variable = &operation->strategy.state[v];
        char *name = g_strconcat("other_", variable->name, NULL);
        g_ptr_array_add(names, name);
        ranged_operand *partial =
            ranged_add_operand(operation, name, RANGED_INPUT, dtype_computed(variable->dtype));
        partial->storage = cut->partials[v];
        partial->is_in_loop = true;
        ranged_add_side(partial, parallel, operation->sizes[parallel],
                        ranged_product(operation->sizes, 0, parallel));
        for (size_t j = 0; j < parallel; j++) {
            ranged_add_side(partial, j, operation->sizes[j],
                            ranged_product(operation->sizes, j + 1, parallel));
        }
    }
    ranged_arrange(operation);
}

static clml_status reduce_to_segments(clml_tensor_engine *engine, ranged_operation *operation,
                                      int64_t steps, GPtrArray *storages, GPtrArray *names,
                                      clml_error *error)
{
    segmentation cut = choose_segments(operation, steps);
    const size_t values = size_mul(ranged_product(operation->sizes, 0, cut.axis), cut.count);
    for (size_t v = 0; v < cut.variables; v++) {
        const clml_dtype dtype = dtype_computed(operation->strategy.state[v].dtype);
        cut.partials[v] = storage_create(engine, size_mul(values, clml_dtype_bytes(dtype)));
        g_ptr_array_add(storages, cut.partials[v]);
    }
    const int64_t full = operation->sizes[cut.axis] / cut.length;
    const int64_t rest = operation->sizes[cut.axis] % cut.length;
    TRY(run_segments(engine, operation, &cut, 0, full, cut.length, error));
    TRY(rest ? run_segments(engine, operation, &cut, full, 1, rest, error) : CLML_OK);
    merge_segments(operation, &cut, names);
    return CLML_OK;
}

clml_status ranged_run_in_segments(clml_tensor_engine *engine, ranged_operation *operation,
                                   clml_error *error)
{
    if (!operation->strategy.merge || !operation->strategy.state[0].name ||
        operation->has_second_pass) {
        return ranged_run_in_pieces(engine, operation, error);
    }
    g_autoptr(GPtrArray) storages = g_ptr_array_new_with_free_func((GDestroyNotify)storage_release);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    int64_t steps = segment_steps(engine->scheduler, operation);
    /* Merging is so little work that only its length divides it again. */
    for (; ranged_product(operation->sizes, operation->parallel, operation->axes) >= 2 * steps;
         steps = MAX_SEGMENT_STEPS) {
        TRY(reduce_to_segments(engine, operation, steps, storages, names, error));
    }
    return ranged_run_in_pieces(engine, operation, error);
}
