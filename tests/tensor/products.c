#include "tensor/products.h"

#include <math.h>
#include <stdlib.h>

static int64_t term(const clml_hook_values *v)
{
    return (int64_t)(v->inputs[0] * v->inputs[1] + v->inputs[2] + v->inputs[3]);
}

static void ordered_loop(const clml_hook_values *v)
{
    v->state[0] = (double)(((int64_t)v->state[0] * 3 + term(v)) & 0xFFFF);
}

static void scan_loop(const clml_hook_values *v)
{
    ordered_loop(v);
    v->results[0] = v->state[0];
}

static void merged_pre(const clml_hook_values *v)
{
    v->state[1] = -1000;
}

static void merged_loop(const clml_hook_values *v)
{
    v->state[0] = (double)(((int64_t)v->state[0] + term(v)) & 0xFFFF);
    v->state[1] = fmax(v->state[1], v->inputs[0]);
}

static void plain_post(const clml_hook_values *v)
{
    v->results[0] = v->state[0] + v->inputs[2] + 7;
    v->results[1] = v->state[1];
}

static void second_post(const clml_hook_values *v)
{
    v->results[0] = v->state[0] + v->state[1] - v->inputs[0];
}

static void block_post(const clml_hook_values *v)
{
    for (size_t i = 0; i < 6; i++) {
        v->results[i] = v->state[0] + (double)i;
    }
}

#define ORDERED_LOOP "sum = (sum * 3 + a * b + c + index) & 0xFFFF;"
#define MERGED                                                                          \
    .pre = "most = (vshort)(-1000);",                                                   \
    .loop = "sum = (sum + a * b + c + index) & 0xFFFF; most = max(most, to_short(a));", \
    .merge = "sum = (sum + other_sum) & 0xFFFF; most = max(most, other_most);",         \
    .host_pre = merged_pre, .host_loop = merged_loop
#define PLAIN_POST                                                                      \
    .post = "out = sum + c + seven * to_int(to_bool(to_char(c) == to_char(c))); top = " \
            "to_float(most);",                                                          \
    .host_post = plain_post

void product_set_strategy(clml_inner_product *product, product_kind kind, bool has_vectors)
{
    static const clml_strategy STRATEGIES[] = {
        [PRODUCT_ORDERED] = {.loop = ORDERED_LOOP, .host_loop = ordered_loop, PLAIN_POST},
        [PRODUCT_MERGED] = {MERGED, PLAIN_POST},
        [PRODUCT_SCAN] = {.loop = ORDERED_LOOP "out = sum;", .host_loop = scan_loop},
        [PRODUCT_SECOND_PASS] = {MERGED, .post = "out = sum + to_int(most) - a;",
                                 .host_post = second_post},
        [PRODUCT_BLOCK] = {.loop = ORDERED_LOOP,
                           .post = "for (int i = 0; i < 6; i++) out[i] = sum + i;",
                           .host_loop = ordered_loop,
                           .host_post = block_post},
    };
    static const char *const NAMES[] = {"a", "b", "c", "index"};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        product->inputs[i].name = NAMES[i];
        product->inputs[i].dtype = CLML_DTYPE_INT32;
    }
    product->strategy = STRATEGIES[kind];
    product->strategy.flags = has_vectors ? CLML_STRATEGY_VECTORS : 0;
    product->strategy.state[0] = (clml_variable){"sum", CLML_DTYPE_INT32, 0};
    product->strategy.state[1] = (clml_variable){"most", CLML_DTYPE_INT16, 0};
    product->constants[0] = (clml_constant){"seven", CLML_DTYPE_INT32, 0, 7};
    product->results[0] = (clml_result){
        .name = "out",
        .dtype = CLML_DTYPE_INT32,
        .kind = kind == PRODUCT_SCAN          ? CLML_RESULT_IN_LOOP
                : kind == PRODUCT_SECOND_PASS ? CLML_RESULT_SECOND_PASS
                                              : CLML_RESULT_ONCE,
        .block = {kind == PRODUCT_BLOCK ? 2 : 0, kind == PRODUCT_BLOCK ? 3 : 0},
    };
    product->results[1] =
        (clml_result){.name = kind <= PRODUCT_MERGED ? "top" : NULL, .dtype = CLML_DTYPE_FLOAT16};
}

static clml_operand small_numbers(clml_tensor_engine *engine, const clml_shape *shape, size_t rows,
                                  size_t columns)
{
    clml_operand input = {.tensor = test_random_tensor(engine, CLML_DTYPE_INT16, shape, -20, 20)};
    input.index[0].strides[rows] = shape->rank > 0;
    input.index[1].strides[columns] = shape->rank > 1;
    return input;
}

clml_inner_product product_window(clml_tensor_engine *engine, size_t height, size_t width,
                                  size_t window, clml_border border)
{
    clml_inner_product product = {
        .parallel_axes = 2,
        .accumulation_axes = 2,
        .sizes = {height, width, window, window},
        .inputs = {small_numbers(engine, SHAPE(height, width), 0, 1),
                   small_numbers(engine, SHAPE(window, window), 2, 3),
                   small_numbers(engine, SHAPE(height), 0, 0)},
    };
    for (size_t i = 0; i < 2; i++) {
        product.inputs[0].index[i].strides[2 + i] = 1;
        product.inputs[0].index[i].offset = -(int64_t)window / 2;
    }
    product.inputs[0].border = border;
    product_set_strategy(&product, PRODUCT_ORDERED, true);
    return product;
}

clml_inner_product product_rows(clml_tensor_engine *engine, size_t rows, size_t columns)
{
    clml_inner_product product = {
        .parallel_axes = 1,
        .accumulation_axes = 1,
        .sizes = {rows, columns},
        .inputs = {small_numbers(engine, SHAPE(rows, columns), 0, 1),
                   small_numbers(engine, SHAPE(columns), 1, 0),
                   small_numbers(engine, SHAPE(rows), 0, 0)},
    };
    product_set_strategy(&product, PRODUCT_MERGED, true);
    return product;
}

static size_t below(GRand *random, size_t end)
{
    return g_rand_int_range(random, 0, (int)end);
}

static void draw_sizes(GRand *random, clml_inner_product *product, size_t points)
{
    static const size_t SIZES[] = {1,  2,  3,  3,  4,  5,  7,   8,   9,
                                   16, 17, 31, 32, 40, 70, 131, 300, 2500};
    product->parallel_axes = below(random, 4);
    product->accumulation_axes = below(random, 4);
    const size_t axes = product->parallel_axes + product->accumulation_axes;
    size_t count;
    do {
        count = 1;
        for (size_t j = 0; j < axes; j++) {
            count *= product->sizes[j] = SIZES[below(random, G_N_ELEMENTS(SIZES))];
        }
    } while (count > points);
    if (axes > 0 && below(random, 20) == 0) {
        product->sizes[below(random, axes)] = 0;
    }
}

/* A plain input has a side for each axis that moves it, in any order, and no border. */
static void draw_input(clml_tensor_engine *engine, GRand *random, const clml_inner_product *product,
                       size_t axes, bool is_plain, clml_operand *input)
{
    static const int64_t STRIDES[] = {1, 1, 1, 1, 1, 2, 3, -1, -2};
    clml_shape shape = {.rank = is_plain ? axes : 1 + below(random, 3)};
    const size_t turn = below(random, 3) == 0 ? below(random, axes + 1) : 0;
    for (size_t j = 0; j < axes; j++) {
        if (below(random, 5) > 0) {
            input->index[is_plain ? (j + turn) % axes : below(random, shape.rank)].strides[j] =
                is_plain && below(random, 4) ? 1 : STRIDES[below(random, G_N_ELEMENTS(STRIDES))];
        }
    }
    for (size_t i = 0; i < shape.rank; i++) {
        int64_t reach = 0;
        for (size_t j = 0; j < axes; j++) {
            const int64_t moved = input->index[i].strides[j] * (int64_t)MAX(product->sizes[j], 1) -
                                  input->index[i].strides[j];
            input->index[i].offset -= MIN(moved, 0);
            reach += llabs(moved);
        }
        const bool has_border = !is_plain && below(random, 2);
        input->index[i].offset -= has_border ? (int64_t)below(random, 7) : 0;
        shape.sides[i] = has_border ? 1 + below(random, reach + 1) : (size_t)reach + 1;
    }
    input->border = below(random, 5);
    input->border_value = (double)below(random, 2);
    const clml_dtype dtype = 1 + below(random, CLML_DTYPE_FLOAT32);
    input->tensor = test_random_tensor(engine, CLML_DTYPE_INT8, &shape, -20, 20);
    input->tensor = test_tensor(engine, dtype, &shape, test_values(input->tensor));
}

clml_inner_product product_draw(clml_tensor_engine *engine, GRand *random, product_kind kind,
                                size_t points)
{
    clml_inner_product product = {0};
    draw_sizes(random, &product, points);
    const size_t axes = product.parallel_axes + product.accumulation_axes;
    const bool is_plain = below(random, 5) < 2;
    draw_input(engine, random, &product, axes, is_plain, &product.inputs[0]);
    draw_input(engine, random, &product, axes, is_plain || below(random, 2), &product.inputs[1]);
    draw_input(engine, random, &product, product.parallel_axes, is_plain || below(random, 2),
               &product.inputs[2]);
    const bool has_index = below(random, 2);
    for (size_t j = 0; j < axes && has_index; j++) {
        product.inputs[3].index[0].strides[j] = g_rand_int_range(random, -3, 4);
    }
    product_set_strategy(&product, kind, below(random, 4) > 0);
    return product;
}

void product_assert_agrees(clml_tensor_engine *engine, const clml_inner_product *product,
                           const char *what)
{
    clml_inner_product moved = *product;
    for (size_t i = 0; i < CLML_MAX_INPUTS; i++) {
        if (product->inputs[i].tensor) {
            moved.inputs[i].tensor = test_tensor_in(engine, product->inputs[i].tensor);
        }
    }
    clml_tensor *expected[CLML_MAX_RESULTS] = {0};
    clml_tensor *got[CLML_MAX_RESULTS] = {0};
    ASSERT_OK(clml_inner_product_run(product->inputs[0].tensor->info.engine, product, expected,
                                     &test_error));
    ASSERT_OK(clml_inner_product_run(engine, &moved, got, &test_error));
    for (size_t i = 0; i < CLML_MAX_RESULTS && expected[i]; i++) {
        test_assert_tensors_close(test_keep(got[i]), test_keep(expected[i]), 0, what);
    }
}
