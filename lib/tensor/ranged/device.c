/* A ranged inner product on the engine's devices: in one launch if it can be, in segments if its
 * accumulation is long, and in pieces if it is too large or several devices share it. */
#include "core/error.h"
#include "tensor/ranged/arrange.h"
#include "tensor/ranged/backend.h"
#include "tensor/ranged/segments.h"

/* An empty accumulation leaves only `pre` and `post`. */
static void drop_loop(ranged_operation *operation)
{
    size_t kept = 0;
    FOR_OPERANDS (operand, operation) {
        if (!operand->is_in_loop) {
            operation->operands[kept++] = *operand;
        }
    }
    operation->count = kept;
    operation->axes = operation->parallel;
    operation->strategy.loop = NULL;
}

static clml_status run(clml_tensor_engine *engine, ranged_operation *operation, clml_error *error)
{
    if (ranged_product(operation->sizes, operation->parallel, operation->axes) == 0) {
        drop_loop(operation);
    }
    ranged_arrange(operation);
    return ranged_run_in_segments(engine, operation, error);
}

const ranged_backend RANGED_DEVICE = {run};
