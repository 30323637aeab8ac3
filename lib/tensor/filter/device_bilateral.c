/* The bilateral filter on a device. */
#include "core/error.h"
#include "tensor/filter/device.h"

/* For UINT8 the operations and their order are OpenCV's, so that the same way is taken at a near
 * tie. A GPU's division is approximate, and one step of Newton's method rounds it correctly. */
static const char BILATERAL_FUNCTIONS[] =
    "SCHED_INLINE vfloat quotient(vfloat a, vfloat b)\n"
    "{\n"
    "    const vfloat q = a / b;\n"
    "    return q + multiply_add(-q, b, a) * native_recip(b);\n"
    "}\n";

/* Whether the steps are written out, so that a counter tells the compiler which lie in the disc. */
static bool has_known_cells(const filter_job *job)
{
    return job->color_weights && job->image->info.engine->scheduler->max_group_items > 1 &&
           job->sides[FILTER_Y] * job->sides[FILTER_X] <= RANGED_UNROLLED_STEPS;
}

static void write_bilateral_hooks(const filter_job *job, size_t channels, GString *loop,
                                  GString *post)
{
    if (has_known_cells(job)) {
        g_string_append_printf(loop, "const int r = %d;", (int)job->anchors[FILTER_X]);
        g_string_append(loop, "const int y = first_lane(cell) / (2 * r + 1) - r;"
                              "const int x = first_lane(cell) % (2 * r + 1) - r;"
                              "cell += 1;"
                              "if (x * x + y * y <= r * r)");
    } else {
        g_string_append(loop, "if (first_lane(space) != 0)");
    }
    g_string_append(loop, "{ const vfloat d = fabs(p0 - c0)");
    g_string_append(loop, channels == 3 ? " + fabs(p1 - c1) + fabs(p2 - c2);" : ";");
    g_string_append_printf(loop, "const vfloat weight = space * %s; total += weight;",
                           job->color_weights ? "color(to_int(d))" : "fast_exp2(exponent * d * d)");
    for (size_t c = 0; c < channels; c++) {
        g_string_append_printf(loop, "sums[%zu] = multiply_add(p%zu, weight, sums[%zu]);", c, c, c);
        g_string_append_printf(
            post, job->color_weights ? "out[%zu] = to_uchar(round_within(" : "out[%zu] = ", c);
        g_string_append_printf(
            post, channels == 1 ? "quotient(sums[%zu], total)" : "sums[%zu] * quotient(1, total)",
            c);
        g_string_append(post, job->color_weights ? ", 0, 255));" : ";");
    }
    g_string_append(loop, "}");
}

/* An output is a whole pixel, since its channels share their weights. */
clml_status filter_device_bilateral(const filter_job *job, clml_tensor **out, clml_error *error)
{
    static const char *const NAMES[][2] = {{"p0", "c0"}, {"p1", "c1"}, {"p2", "c2"}};
    const clml_shape *shape = &job->image->info.shape;
    const uint32_t channels = shape->sides[FILTER_CHANNEL] == 3 ? 3 : 1;
    const int64_t side = job->sides[FILTER_X];
    g_autoptr(clml_tensor) space = NULL;
    g_autoptr(clml_tensor) color = NULL;
    TRY(filter_upload(job, job->weights, side * side, &space, error));

    clml_inner_product product = filter_product(shape, job->sides);
    product.sizes[FILTER_CHANNEL] = 1;
    clml_operand *input = product.inputs;
    for (uint32_t c = 0; c < channels; c++, input += 2) {
        input[0] = filter_window_input(job, job->image, NAMES[c][0]);
        input[1] = (clml_operand){
            .name = NAMES[c][1],
            .tensor = job->image,
            .index = {{.strides[FILTER_Y] = 1}, {.strides[FILTER_X] = 1}},
        };
        input[0].index[FILTER_CHANNEL] = input[1].index[FILTER_CHANNEL] = (clml_index){.offset = c};
        input[0].dtype = input[1].dtype = CLML_DTYPE_FLOAT32;
    }
    *input++ = (clml_operand){
        .name = "space", .tensor = space, .index[0].strides = {[WINDOW_Y] = side, [WINDOW_X] = 1}};
    if (job->color_weights) {
        TRY(filter_upload(job, job->color_weights, channels * UINT8_MAX + 1, &color, error));
        *input = (clml_operand){.name = "color", .tensor = color, .is_table = true};
    }
    g_autoptr(GString) loop = g_string_new(NULL);
    g_autoptr(GString) post = g_string_new(NULL);
    write_bilateral_hooks(job, channels, loop, post);
    product.constants[0] = (clml_constant){"exponent", CLML_DTYPE_FLOAT32, job->color_exponent, 0};
    product.results[0] = (clml_result){.name = "out", .dtype = job->dtype, .block = {channels}};
    product.strategy.state[0] = (clml_variable){"sums", CLML_DTYPE_FLOAT32, channels};
    product.strategy.state[1] = (clml_variable){"total", CLML_DTYPE_FLOAT32, 0};
    if (has_known_cells(job)) {
        product.strategy.state[2] = (clml_variable){"cell", CLML_DTYPE_INT32, 0};
    }
    product.strategy.functions = BILATERAL_FUNCTIONS;
    product.strategy.loop = loop->str;
    product.strategy.post = post->str;

    g_autoptr(clml_tensor) pixels = NULL;
    TRY(ranged_run(job->image->info.engine, &product, &pixels, "tensor.bilateral", error));
    const tensor_layout layout = layout_in_c_order(shape);
    return tensor_view(pixels, job->dtype, shape, &layout, out, error);
}
