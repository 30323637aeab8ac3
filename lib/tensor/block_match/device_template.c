/* Template matching as ranged inner products: the template's product with every window, the
 * windows' sums in two separable passes, the template's own, and the score from those.
 *
 * 8-bit pictures are summed exactly in integers. Floats are summed as differences from a nearby
 * value, so that nothing cancels in a window that is almost flat. */
#include <clml/array.h>
#include <string.h>

#include "core/error.h"
#include "tensor/block_match/backend.h"
#include "tensor/block_match/words.h"

enum {
    /* So many products of bytes add up within 32 bits. */
    MAX_32_BIT_TERMS = UINT32_MAX / (UINT8_MAX * UINT8_MAX),
    ROW_ALIGNMENT = 8,
};

typedef struct template_plan {
    const template_job *job;
    clml_tensor_engine *engine;
    bool is_exact;
    size_t word_rows;    /* A word holds so many pixels of one column; 1 for floats. */
    clml_dtype sum_type; /* Of a whole window. */
    size_t height;       /* Of the scores. */
    size_t width;
} template_plan;

/* Here and below, pictures have the shape (channels, height, width). */
static clml_status view_planes(clml_tensor *picture, size_t channels, clml_tensor **out,
                               clml_error *error)
{
    const size_t *sides = picture->info.shape.sides;
    const int64_t *strides = picture->layout.strides;
    const tensor_layout layout = {picture->layout.offset, {strides[2], strides[0], strides[1]}};
    return tensor_view(picture, picture->info.dtype,
                       &(clml_shape){3, {channels, sides[0], sides[1]}}, &layout, out, error);
}

/* `rows` rows of words, which start `step` rows of pixels apart. */
static clml_status pack_rows(const template_plan *plan, clml_tensor *picture, size_t rows,
                             size_t step, clml_tensor **out, clml_error *error)
{
    const clml_operand first = {.tensor = picture,
                                .index = {{{1}, 0}, {{0, (int64_t)step}, 0}, {{0, 0, 1}, 0}}};
    const size_t *sides = picture->info.shape.sides;
    return words_pack(&first, 1, plan->word_rows, &(clml_shape){3, {sides[0], rows, sides[2]}}, out,
                      error);
}

/* ranged_run, into results whose rows are aligned. A GPU then stores whole vectors. */
static clml_status run_aligned(const template_plan *plan, const clml_inner_product *product,
                               clml_tensor **out, const char *stage, clml_error *error)
{
    clml_shape shape = {product->parallel_axes, {0}};
    memcpy(shape.sides, product->sizes, shape.rank * sizeof *shape.sides);
    clml_shape padded = shape;
    padded.sides[shape.rank - 1] = size_round_up(shape.sides[shape.rank - 1], ROW_ALIGNMENT);
    for (size_t i = 0; product->results[i].name; i++) {
        const clml_dtype dtype = product->results[i].dtype;
        g_autoptr(clml_tensor) whole = NULL;
        TRY(tensor_new(plan->engine, dtype, &padded, &whole, error));
        TRY(tensor_view(whole, dtype, &shape, &whole->layout, &out[i], error));
    }
    return ranged_run_into(plan->engine, product, out, stage, error);
}

/* The products with a band of the template's words. For floats and SQDIFF they are the squared
 * differences. */
static clml_status correlate_band(const template_plan *plan, clml_tensor *words,
                                  clml_tensor *weights, size_t channel, size_t channels,
                                  size_t first_row, size_t rows, clml_tensor **out,
                                  clml_error *error)
{
    const int64_t step = (int64_t)plan->word_rows;
    const clml_index c = {{0, 0, 1}, (int64_t)channel};
    /* A centred template adds up to 0, so any number may be taken from a window's channel. */
    const bool has_start = !plan->is_exact && template_is_centred(plan->job->method);
    const char *const loop = plan->is_exact ? "sum = add_words(sum, w, t);"
                             : has_start    ? "sum += (w - start) * t;"
                             : template_is_difference(plan->job->method)
                                 ? "sum += (w - t) * (w - t);"
                                 : "sum += w * t;";
    const clml_inner_product product = {
        .parallel_axes = 2,
        .accumulation_axes = 3,
        .sizes = {plan->height, plan->width, channels, rows, plan->job->width},
        .inputs =
            {{.name = "w",
              .tensor = words,
              .index = {c, {{1, 0, 0, step}, (int64_t)first_row * step}, {{0, 1, 0, 0, 1}, 0}}},
             {.name = "t",
              .tensor = weights,
              .index = {c, {{0, 0, 0, 1}, (int64_t)first_row}, {{0, 0, 0, 0, 1}, 0}}},
             {.name = has_start ? "start" : NULL,
              .tensor = words,
              .index = {{{0}, (int64_t)channel}, {{1}, 0}, {{0, 1}, 0}}}},
        .results = {{.name = "total", .dtype = words->info.dtype}},
        .strategy = {.state = {{.name = "sum", .dtype = words->info.dtype}},
                     .loop = loop,
                     .post = "total = sum;",
                     .functions = step == 1   ? NULL
                                  : step == 2 ? WORDS_PAIR_PRODUCTS
                                              : WORDS_QUAD_PRODUCTS,
                     .flags = CLML_STRATEGY_VECTORS | CLML_STRATEGY_FUSED},
    };
    return run_aligned(plan, &product, out, "tensor.template_products", error);
}

/* `*total` starts as NULL. */
static clml_status add_band(const template_plan *plan, clml_tensor *band, clml_tensor **total,
                            clml_error *error)
{
    if (!*total) {
        *total = tensor_retain(band);
        return CLML_OK;
    }
    g_autoptr(clml_tensor) before = g_steal_pointer(total);
    g_autoptr(clml_tensor) wide = NULL;
    TRY(clml_tensor_cast(band, plan->sum_type, &wide, error));
    TRY(clml_tensor_binary(CLML_OP_ADD, clml_value_tensor(before), clml_value_tensor(wide), total,
                           error));
    return clml_tensor_evaluate(*total, error);
}

/* A large template goes in bands, whose sums each fit 32 bits. Floats go channel by channel. */
static clml_status correlate(const template_plan *plan, clml_tensor *image, clml_tensor *pattern,
                             clml_tensor **out, clml_error *error)
{
    const template_job *job = plan->job;
    const size_t rows = size_div_up(job->height, plan->word_rows);
    g_autoptr(clml_tensor) weights = NULL;
    g_autoptr(clml_tensor) words = NULL;
    TRY(pack_rows(plan, pattern, rows, plan->word_rows, &weights, error));
    TRY(pack_rows(plan, image, plan->height + (rows - 1) * plan->word_rows, 1, &words, error));
    const size_t row_terms = job->width * plan->word_rows;
    const size_t channels =
        plan->is_exact && row_terms * job->channels <= MAX_32_BIT_TERMS ? job->channels : 1;
    const size_t band = MAX_32_BIT_TERMS / (row_terms * channels);
    for (size_t c = 0; c < job->channels; c += channels) {
        for (size_t first = 0; first < rows; first += band) {
            g_autoptr(clml_tensor) part = NULL;
            TRY(correlate_band(plan, words, weights, c, channels, first,
                               size_min(band, rows - first), &part, error));
            TRY(add_band(plan, part, out, error));
        }
    }
    return CLML_OK;
}

/* The first and the second, for each channel. */
typedef struct moments {
    clml_tensor *tensors[2];
} moments;

static void moments_clear(moments *m)
{
    clml_tensor_destroy(m->tensors[0]);
    clml_tensor_destroy(m->tensors[1]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(moments, moments_clear)

/* Sums each channel down the window's columns, and then along its rows. Integers give the sum and
 * the sum of squares; floats give the mean and the spread, which is Chan's rule for merging them.
 */
static clml_status sum_windows(const template_plan *plan, clml_tensor *image, moments *out,
                               clml_error *error)
{
    const template_job *job = plan->job;
    const bool is_exact = plan->is_exact;
    const clml_dtype narrow = is_exact ? CLML_DTYPE_UINT32 : CLML_DTYPE_FLOAT32;
    const char *const post = is_exact ? "first = s; second = q;"
                                      : "first = start + s / count;"
                                        "second = inner + weight * (q - s * s / count);";
    clml_inner_product pass = {
        .parallel_axes = 3,
        .accumulation_axes = 1,
        .sizes = {job->channels, plan->height, image->info.shape.sides[2], job->height},
        .inputs = {{.name = "v",
                    .tensor = image,
                    .index = {{{1}, 0}, {{0, 1, 0, 1}, 0}, {{0, 0, 1}, 0}},
                    .dtype = narrow},
                   {.name = is_exact ? NULL : "start",
                    .tensor = image,
                    .index = {{{1}, 0}, {{0, 1}, 0}, {{0, 0, 1}, 0}}}},
        .constants = {{.name = "count", .dtype = CLML_DTYPE_FLOAT32, .real = (double)job->height},
                      {.name = "weight", .dtype = CLML_DTYPE_FLOAT32, .real = 1}},
        .results = {{.name = "first", .dtype = narrow}, {.name = "second", .dtype = narrow}},
        .strategy = {.state = {{.name = "s", .dtype = narrow},
                               {.name = "q", .dtype = narrow},
                               {.name = "inner", .dtype = narrow}},
                     .loop = is_exact ? "s += v; q += to_uint(to_ushort(v * v));"
                                      : "s += v - start; q += (v - start) * (v - start);",
                     .post = post,
                     .flags = CLML_STRATEGY_VECTORS | CLML_STRATEGY_FUSED},
    };
    g_auto(moments) columns = {0};
    TRY(run_aligned(plan, &pass, columns.tensors, "tensor.template_columns", error));

    pass.sizes[2] = plan->width;
    pass.sizes[3] = job->width;
    pass.inputs[0] = (clml_operand){.name = "v",
                                    .tensor = columns.tensors[0],
                                    .index = {{{1}, 0}, {{0, 1}, 0}, {{0, 0, 1, 1}, 0}}};
    pass.inputs[1] = (clml_operand){.name = "square",
                                    .tensor = columns.tensors[1],
                                    .index = {{{1}, 0}, {{0, 1}, 0}, {{0, 0, 1, 1}, 0}},
                                    .dtype = plan->sum_type};
    pass.inputs[2] = (clml_operand){.name = is_exact ? NULL : "start",
                                    .tensor = columns.tensors[0],
                                    .index = {{{1}, 0}, {{0, 1}, 0}, {{0, 0, 1}, 0}}};
    pass.constants[0].real = (double)job->width;
    pass.constants[1].real = (double)job->height;
    pass.strategy.state[1].dtype = pass.results[1].dtype = plan->sum_type;
    pass.strategy.loop = is_exact ? "s += v; q += square;"
                                  : "s += v - start; q += (v - start) * (v - start);"
                                    "inner += square;";
    return run_aligned(plan, &pass, out->tensors, "tensor.template_rows", error);
}

/* For each channel, the sum and the sum of squares. Floats give the mean in place of the sum. */
static clml_status sum_template(const template_plan *plan, clml_tensor *pattern, moments *out,
                                clml_error *error)
{
    const template_job *job = plan->job;
    const clml_dtype dtype = plan->sum_type;
    const clml_inner_product sums = {
        .parallel_axes = 1,
        .accumulation_axes = 2,
        .sizes = {job->channels, job->height, job->width},
        .inputs = {{.name = "v",
                    .tensor = pattern,
                    .index = {{{1}, 0}, {{0, 1}, 0}, {{0, 0, 1}, 0}},
                    .dtype = dtype},
                   {.name = plan->is_exact ? NULL : "start",
                    .tensor = pattern,
                    .index = {{{1}, 0}}}},
        .constants = {{"count", CLML_DTYPE_FLOAT32, .real = (double)(job->height * job->width)}},
        .results = {{.name = "first", .dtype = dtype}, {.name = "second", .dtype = dtype}},
        .strategy = {.state = {{.name = "s", .dtype = dtype}, {.name = "q", .dtype = dtype}},
                     .loop = plan->is_exact ? "s += v; q += v * v;" : "s += v - start; q += v * v;",
                     .merge = "s += other_s; q += other_q;",
                     .post = plan->is_exact ? "first = s; second = q;"
                                            : "first = start + s / count; second = q;",
                     .flags = CLML_STRATEGY_VECTORS},
    };
    return ranged_run(plan->engine, &sums, out->tensors, "tensor.template_own_sums", error);
}

/* Replaces a template of floats by one whose channels have lost their means. */
static clml_status centre(const template_plan *plan, clml_tensor **pattern, clml_error *error)
{
    g_autoptr(clml_tensor) before = g_steal_pointer(pattern);
    g_auto(moments) own = {0};
    g_autoptr(clml_tensor) means = NULL;
    TRY(sum_template(plan, before, &own, error));
    TRY(clml_tensor_reshape(own.tensors[0], &(clml_shape){3, {plan->job->channels, 1, 1}}, &means,
                            error));
    return clml_tensor_binary(CLML_OP_SUBTRACT, clml_value_tensor(before), clml_value_tensor(means),
                              pattern, error);
}

/* Sets `raw`, the score before it is normed, and the squares of both factors' norms. */
static const char *raw_score(const template_plan *plan)
{
    const clml_template_method method = plan->job->method;
    if (!plan->is_exact) {
        return template_is_centred(method)
                   ? "raw = product; square = spread; own_square = own_energy;"
                   : "raw = product; square = energy; own_square = own_energy;";
    }
    if (template_is_centred(method)) {
        return "raw = to_float(pixels * product - cross) / to_float(pixels);"
               "square = to_float(pixels * energy - spread) / to_float(pixels);"
               "own_square = to_float(pixels * own_energy - own_spread) / to_float(pixels);";
    }
    return template_is_difference(method)
               ? "raw = to_float(energy - 2 * product + own_energy);"
                 "square = to_float(energy); own_square = to_float(own_energy);"
               : "raw = to_float(product);"
                 "square = to_float(energy); own_square = to_float(own_energy);";
}

static clml_status score(const template_plan *plan, clml_tensor *products, const moments *windows,
                         const moments *own, clml_tensor *scores, clml_error *error)
{
    const template_job *job = plan->job;
    const clml_dtype real = CLML_DTYPE_FLOAT32;
    const clml_dtype wide = plan->is_exact ? CLML_DTYPE_INT64 : real;
    const size_t pixels = job->height * job->width;
    g_autofree char *post = g_strconcat(
        "vfloat raw, square, own_square;", raw_score(plan),
        !template_is_normed(job->method)
            ? "score = raw;"
            : "const vfloat norms = sqrt(square) * sqrt(own_square), ratio = raw / norms;"
              "score = own_square < own_flat ? (vfloat)1"
              "        : ((square <= flat_spread) & (square <= flat_share * to_float(energy))) |"
              "          (norms == 0.0F) ? if_flat"
              "        : ratio > 1.0F ? (vfloat)1 : ratio < -1.0F ? (vfloat)-1 : ratio;",
        NULL);
    const clml_index c = {{0, 0, 1}, 0};
    const clml_index y = {{1}, 0};
    const clml_index x = {{0, 1}, 0};
    const clml_inner_product last = {
        .parallel_axes = 2,
        .accumulation_axes = 1,
        .sizes = {plan->height, plan->width, job->channels},
        .inputs =
            {{.name = "product", .tensor = products, .index = {y, x}, .dtype = wide},
             {.name = "first", .tensor = windows->tensors[0], .index = {c, y, x}, .dtype = wide},
             {.name = "second", .tensor = windows->tensors[1], .index = {c, y, x}, .dtype = wide},
             {.name = "own_first", .tensor = own->tensors[0], .index = {c}, .dtype = wide},
             {.name = "own_second", .tensor = own->tensors[1], .index = {c}, .dtype = wide}},
        .constants = {{"pixels", wide, (double)pixels, (int64_t)pixels},
                      {"if_flat", real, .real = template_is_difference(job->method)},
                      {"own_flat", real, .real = template_flat_spread(job)},
                      {"flat_spread", real, .real = FLAT_SPREAD},
                      {"flat_share", real, .real = FLAT_SHARE}},
        .results = {{.name = "score", .dtype = real}},
        .strategy = {.state = {{.name = "energy", .dtype = wide},
                               {.name = "spread", .dtype = wide},
                               {.name = "own_energy", .dtype = wide},
                               {.name = "own_spread", .dtype = wide},
                               {.name = "cross", .dtype = wide}},
                     .loop = plan->is_exact
                                 ? "energy += second; spread += first * first;"
                                   "own_energy += own_second; own_spread += own_first * own_first;"
                                   "cross += first * own_first;"
                                 : "spread += second; energy += second + pixels * first * first;"
                                   "own_energy += own_second;",
                     .post = post,
                     .flags = CLML_STRATEGY_VECTORS},
    };
    return ranged_run_into(plan->engine, &last, &scores, "tensor.template_scores", error);
}

clml_status device_match_template(const template_job *job, clml_tensor *image, clml_tensor *pattern,
                                  clml_tensor *scores, clml_error *error)
{
    clml_tensor_engine *engine = image->info.engine;
    const bool is_exact = image->info.dtype == CLML_DTYPE_UINT8;
    const bool is_large = job->height * job->width * job->channels > MAX_32_BIT_TERMS;
    const template_plan plan = {
        .job = job,
        .engine = engine,
        .is_exact = is_exact,
        .word_rows = !is_exact                       ? 1
                     : engine->scheduler->vector > 1 ? 2
                                                     : 4,
        .sum_type = !is_exact  ? CLML_DTYPE_FLOAT32
                    : is_large ? CLML_DTYPE_UINT64
                               : CLML_DTYPE_UINT32,
        .height = scores->info.shape.sides[0],
        .width = scores->info.shape.sides[1],
    };
    g_autoptr(clml_tensor) planes = NULL;
    g_autoptr(clml_tensor) own_planes = NULL;
    TRY(view_planes(image, job->channels, &planes, error));
    TRY(view_planes(pattern, job->channels, &own_planes, error));
    if (!is_exact && template_is_centred(job->method)) {
        /* The second time takes away the rounding error of the first means. */
        TRY(centre(&plan, &own_planes, error));
        TRY(centre(&plan, &own_planes, error));
    }
    g_autoptr(clml_tensor) products = NULL;
    g_auto(moments) windows = {0};
    g_auto(moments) own = {0};
    TRY(correlate(&plan, planes, own_planes, &products, error));
    TRY(sum_windows(&plan, planes, &windows, error));
    TRY(sum_template(&plan, own_planes, &own, error));
    return score(&plan, products, &windows, &own, scores, error);
}
