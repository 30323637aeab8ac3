/* Defines the min-plus product, and finds the shortest trips of at most two roads with it. */
#include <clml/clml.h>
#include <stdio.h>

int main(void)
{
    float km[3][3] = {{0, 4, 99}, {4, 0, 1}, {99, 1, 0}};
    clml_error error;
    clml_context *context = NULL;
    clml_tensor_engine *engine = NULL;
    clml_tensor *roads = NULL, *trips = NULL;
    bool failed = clml_context_create(NULL, &context, &error) ||
                  clml_tensor_engine_create(context, NULL, &engine, &error) ||
                  clml_tensor_create(engine, CLML_DTYPE_FLOAT32, &(clml_shape){2, {3, 3}}, km,
                                     &roads, &error);
    const clml_index from = {{1, 0, 0}, 0}, to = {{0, 1, 0}, 0}, via = {{0, 0, 1}, 0};
    const clml_inner_product min_plus = {
        .parallel_axes = 2,
        .accumulation_axes = 1,
        .sizes = {3, 3, 3},
        .inputs = {{.name = "first", .tensor = roads, .index = {from, via}},
                   {.name = "second", .tensor = roads, .index = {via, to}}},
        .results = {{.name = "trip", .dtype = CLML_DTYPE_FLOAT32}},
        .strategy = {.state = {{.name = "best", .dtype = CLML_DTYPE_FLOAT32}},
                     .pre = "best = INFINITY;",
                     .loop = "best = min(best, first + second);",
                     .post = "trip = best;"},
    };
    failed = failed || clml_inner_product_run(engine, &min_plus, &trips, &error) ||
             clml_tensor_read(trips, km, sizeof km, &error);
    failed ? fprintf(stderr, "%s\n", error.message) : printf("from 0 to 2: %g km\n", km[0][2]);
    clml_tensor_destroy(trips);
    clml_tensor_destroy(roads);
    clml_tensor_engine_destroy(engine);
    clml_context_destroy(context);
    return failed;
}
