#include "tensor/array/expression.h"

#include "core/error.h"
#include "tensor/array/backend.h"

enum {
    MAX_PENDING = 256,
    /* Storages of at least LARGE_BYTES that only expressions keep alive are held to this. */
    MAX_ORPHANED_BYTES = 512 << 20,
    LARGE_BYTES = 1 << 20,
    /* In a smaller result, computing a broadcast operand again costs less than a launch. */
    LEAST_COUNT_TO_SPLIT = 1 << 14,
};

typedef struct tensor_expression {
    expression_recipe recipe;
    size_t operand_count;
    size_t steps; /* Of its chain when it was made. */
    size_t runs;  /* How many kernels have computed it without keeping it. */
    GList link;
} tensor_expression;

void expression_discard(clml_tensor *tensor)
{
    tensor_expression *expression = g_steal_pointer(&tensor->expression);
    if (!expression) {
        return;
    }
    if (expression->operand_count > 0) {
        g_queue_unlink(&tensor->info.engine->pending, &expression->link);
    }
    for (size_t i = 0; i < expression->operand_count; i++) {
        clml_tensor_destroy(expression->recipe.operands[i]);
    }
    g_free(expression);
}

/* Whether computing it again costs more than reading it would. */
static bool is_worth_keeping(const clml_tensor *tensor)
{
    const tensor_expression *expression = tensor->expression;
    if (!expression || expression->operand_count == 0) {
        return false;
    }
    const clml_tensor *first = expression->recipe.operands[0];
    if (expression->recipe.op != OP_CAST) {
        return true;
    }
    return first->expression
               ? first->expression->operand_count > 0
               : clml_dtype_bytes(first->info.dtype) >= clml_dtype_bytes(tensor->info.dtype);
}

static clml_tensor *longest_operand(const tensor_expression *expression)
{
    clml_tensor *longest = NULL;
    for (size_t i = 0; i < expression->operand_count; i++) {
        clml_tensor *operand = expression->recipe.operands[i];
        if (operand->expression &&
            (!longest || operand->expression->steps > longest->expression->steps)) {
            longest = operand;
        }
    }
    return longest;
}

/* NOLINTBEGIN(misc-no-recursion): an expression is never deeper than CHAIN_MAX_STEPS. */

/* Gives the tensor's place in the chain, or -1 if the chain is full or `reused` was set. A tensor
 * that has run more often than its consumer also serves others, and is better kept. */
static int add_steps(array_chain *chain, clml_tensor *tensor, size_t consumer_runs,
                     clml_tensor **reused)
{
    for (size_t i = 0; i < chain->count; i++) {
        if (chain->steps[i].tensor == tensor) {
            return (int)i;
        }
    }
    const tensor_expression *expression = tensor->expression;
    chain_step step = {.op = OP_INPUT, .dtype = tensor->info.dtype, .tensor = tensor};
    if (expression) {
        if (expression->runs > consumer_runs && is_worth_keeping(tensor)) {
            *reused = tensor;
            return -1;
        }
        step.op = expression->recipe.op;
        step.constant = expression->recipe.constant;
        step.operand_count = expression->operand_count;
    }
    for (size_t i = 0; i < step.operand_count; i++) {
        const int place =
            add_steps(chain, expression->recipe.operands[i], expression->runs, reused);
        if (place < 0) {
            return -1;
        }
        step.operands[i] = (uint8_t)place;
    }
    chain->input_count += step.op == OP_INPUT || step.op == OP_POSITION;
    chain->constant_count += step.op == OP_CONSTANT;
    if (chain->count == CHAIN_MAX_STEPS || chain->input_count > CHAIN_MAX_INPUTS ||
        chain->constant_count > CHAIN_MAX_CONSTANTS) {
        return -1;
    }
    chain->steps[chain->count] = step;
    return (int)chain->count++;
}

static clml_status fit_chain(clml_tensor *tensor, size_t consumer_runs, array_chain *chain,
                             clml_error *error)
{
    chain->engine = tensor->info.engine;
    chain->shape = &tensor->info.shape;
    for (;;) {
        chain->count = chain->input_count = chain->constant_count = 0;
        clml_tensor *reused = NULL;
        if (add_steps(chain, tensor, consumer_runs, &reused) >= 0) {
            return CLML_OK;
        }
        TRY(clml_tensor_evaluate(reused ? reused : longest_operand(tensor->expression), error));
    }
}

static void count_run(const array_chain *chain)
{
    for (const chain_step *step = chain->steps; step < chain->steps + chain->count; step++) {
        if (step->tensor->expression) {
            step->tensor->expression->runs++;
        }
    }
}

clml_status clml_tensor_evaluate(clml_tensor *tensor, clml_error *error)
{
    REQUIRE(tensor, error);
    tensor_expression *expression = tensor->expression;
    if (!expression) {
        return CLML_OK;
    }
    array_chain chain;
    TRY(fit_chain(tensor, expression->runs, &chain, error));
    tensor->expression = NULL; /* The backend takes it as a plain tensor. */
    const clml_status status = array_backend_of(chain.engine)->map(&chain, tensor, error);
    tensor->expression = expression;
    if (status == CLML_OK) {
        count_run(&chain);
        expression_discard(tensor);
    }
    return status;
}

/* NOLINTEND(misc-no-recursion) */

clml_status expression_chain(clml_tensor *tensor, array_chain *chain, clml_error *error)
{
    TRY(fit_chain(tensor, 0, chain, error));
    count_run(chain);
    return CLML_OK;
}

static bool reads(const tensor_expression *expression, const tensor_storage *storage)
{
    for (size_t i = 0; i < expression->operand_count; i++) {
        if (expression->recipe.operands[i]->storage == storage) {
            return true;
        }
    }
    return false;
}

clml_status expression_evaluate_readers(const tensor_storage *storage, clml_error *error)
{
    const GQueue *pending = &storage->engine->pending;
    for (const GList *link = pending->head; link;) {
        clml_tensor *tensor = link->data;
        link = link->next;
        if (reads(tensor->expression, storage)) {
            TRY(clml_tensor_evaluate(tensor, error));
            link = pending->head; /* That may have ended any of the others. */
        }
    }
    return CLML_OK;
}

static bool is_large(const clml_tensor *tensor)
{
    return !tensor->expression && tensor->storage->bytes >= LARGE_BYTES;
}

static size_t count_one_more(GHashTable *counts, void *key)
{
    const size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, key)) + 1;
    g_hash_table_insert(counts, key, GSIZE_TO_POINTER(count)); /* NOLINT(performance-*) */
    return count;
}

/* An expression whose operands, with those of newer ones, are past MAX_ORPHANED_BYTES; or NULL. */
static clml_tensor *find_holder_of_orphans(const clml_tensor_engine *engine)
{
    g_autoptr(GHashTable) references = g_hash_table_new(NULL, NULL);
    size_t bytes = 0;
    for (const GList *link = engine->pending.head; link; link = link->next) {
        const tensor_expression *expression = ((clml_tensor *)link->data)->expression;
        for (size_t i = 0; i < expression->operand_count; i++) {
            clml_tensor *operand = expression->recipe.operands[i];
            if (is_large(operand) && count_one_more(references, operand) == operand->references &&
                count_one_more(references, operand->storage) == operand->storage->references) {
                bytes += operand->storage->bytes;
            }
        }
        if (bytes > MAX_ORPHANED_BYTES) {
            return link->data;
        }
    }
    return NULL;
}

/* A tensor that cannot be evaluated stays as it is. Whoever needs it gets the error. */
static void limit_pending(clml_tensor_engine *engine, bool checks_memory)
{
    for (;;) {
        clml_tensor *tensor = engine->pending.length >= MAX_PENDING ? engine->pending.tail->data
                              : checks_memory                       ? find_holder_of_orphans(engine)
                                                                    : NULL;
        if (!tensor) {
            return;
        }
        if (clml_tensor_evaluate(tensor, NULL) != CLML_OK) {
            g_queue_unlink(&engine->pending, &tensor->expression->link);
            g_queue_push_head_link(&engine->pending, &tensor->expression->link);
            return;
        }
    }
}

static clml_status attach(clml_tensor *tensor, const expression_recipe *recipe, clml_error *error)
{
    const size_t count = tensor->info.count;
    size_t operand_count = 0;
    bool has_large_operand = false;
    for (; operand_count < STEP_MAX_OPERANDS && recipe->operands[operand_count]; operand_count++) {
        clml_tensor *operand = recipe->operands[operand_count];
        if (count >= LEAST_COUNT_TO_SPLIT && operand->info.count < count &&
            is_worth_keeping(operand)) {
            TRY(clml_tensor_evaluate(operand, error));
        }
        has_large_operand |= is_large(operand);
    }
    limit_pending(tensor->info.engine, has_large_operand);

    tensor_expression *expression = g_new(tensor_expression, 1);
    *expression = (tensor_expression){*recipe, operand_count, .link = {.data = tensor}};
    tensor->expression = expression;
    for (size_t i = 0; i < operand_count; i++) {
        tensor_retain(recipe->operands[i]);
    }
    if (operand_count > 0) {
        g_queue_push_head_link(&tensor->info.engine->pending, &expression->link);
    }
    array_chain chain;
    TRY(fit_chain(tensor, 0, &chain, error));
    expression->steps = chain.count;
    return CLML_OK;
}

clml_status expression_create(clml_tensor_engine *engine, const expression_recipe *recipe,
                              const clml_shape *shape, clml_tensor **out, clml_error *error)
{
    *out = NULL;
    g_autoptr(clml_tensor) tensor = NULL;
    TRY(tensor_new(engine, recipe->dtype, shape, &tensor, error));
    if (tensor->info.count > 0) {
        TRY(attach(tensor, recipe, error));
    }
    *out = g_steal_pointer(&tensor);
    return CLML_OK;
}

clml_status expression_as(clml_tensor *tensor, clml_dtype dtype, clml_tensor **out,
                          clml_error *error)
{
    if (tensor->info.dtype == dtype) {
        *out = tensor_retain(tensor);
        return CLML_OK;
    }
    const expression_recipe cast = {.op = OP_CAST, .dtype = dtype, .operands = {tensor}};
    return expression_create(tensor->info.engine, &cast, &tensor->info.shape, out, error);
}
