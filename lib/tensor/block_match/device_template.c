/* Template matching as ranged inner products: the template's product with every window, the
 * windows' own sums in two separable passes, and the score from those.
 *
 * 8-bit pictures are summed exactly in integers. Floats are summed as differences from a nearby
 * value, so that nothing cancels in a window that is almost flat. */
#include <clml/array.h>
#include <math.h>

#include "core/error.h"
#include "tensor/block_match/backend.h"
#include "tensor/ranged/ranged.h"

enum {
    /* So many products of bytes add up within 32 bits. */
    MAX_32_BIT_TERMS = UINT32_MAX / (UINT8_MAX * UINT8_MAX),
};

/* A word holds the pixels of a few rows in one column, so that one instruction multiplies them all.
 * x86 has that for two 16-bit numbers, and NVIDIA's GPUs for four bytes. */
static const char DOT_OF_PAIRS[] =
    "#ifdef __AVX512BW__\n"
    "typedef short short32 __attribute__((vector_size(64)));\n"
    "#endif\n"
    "SCHED_INLINE vuint add_dot(vuint sum, vuint a, vuint b) {\n"
    "#if defined(__AVX512BW__) && TENSOR_LANES == 16\n"
    "    return sum + as_uint16(__builtin_ia32_pmaddwd512(__builtin_astype(a, short32),\n"
    "                                                     __builtin_astype(b, short32)));\n"
    "#elif defined(__AVX2__) && TENSOR_LANES == 8\n"
    "    return sum + as_uint8(__builtin_ia32_pmaddwd256(as_short16(a), as_short16(b)));\n"
    "#else\n"
    "    return sum + (a & 0xFFFFU) * (b & 0xFFFFU) + (a >> 16) * (b >> 16);\n"
    "#endif\n"
    "}\n";
static const char DOT_OF_QUADS[] =
    "SCHED_INLINE vuint add_dot(vuint sum, vuint a, vuint b) {\n"
    "#if SCHED_PTX >= 61\n"
    "    uint sums[TENSOR_LANES], as[TENSOR_LANES], bs[TENSOR_LANES];\n"
    "    store_lanes(sum, sums); store_lanes(a, as); store_lanes(b, bs);\n"
    "#pragma unroll\n"
    "    for (uint i = 0; i < TENSOR_LANES; i++) { PTX_DP4A(sums[i], as[i], bs[i]); }\n"
    "    return load_lanes(sums);\n"
    "#else\n"
    "    return sum + (a & 255U) * (b & 255U) + (a >> 8 & 255U) * (b >> 8 & 255U) +\n"
    "           (a >> 16 & 255U) * (b >> 16 & 255U) + (a >> 24) * (b >> 24);\n"
    "#endif\n"
    "}\n";

typedef struct template_plan {
    const template_job *job;
    clml_tensor_engine *engine;
    bool is_exact;
    size_t word_rows;    /* 1 for floats. */
    clml_dtype sum_type; /* Of a whole window. */
    size_t height;       /* Of the scores. */
    size_t width;
} template_plan;

/* The picture as words. Here and below, both have the shape (channels, height, width). */
static clml_status pack_picture(const template_plan *plan, clml_tensor *image, clml_tensor **out,
                                clml_error *error)
{
    const clml_dtype dtype = plan->is_exact ? CLML_DTYPE_UINT32 : CLML_DTYPE_FLOAT32;
    clml_inner_product pack = {
        .parallel_axes = 3,
        .sizes = {plan->job->channels, image->info.shape.sides[1], image->info.shape.sides[2]},
        .results = {{.name = "word", .dtype = dtype}},
        .strategy = {.post = plan->word_rows == 1   ? "word = a;"
                             : plan->word_rows == 2 ? "word = a | b << 16;"
                                                    : "word = a | b << 8 | c << 16 | d << 24;",
                     .flags = CLML_STRATEGY_VECTORS},
    };
    static const char *const names[] = {"a", "b", "c", "d"};
    for (size_t i = 0; i < plan->word_rows; i++) {
        pack.inputs[i] = (clml_operand){.name = names[i],
                                        .tensor = image,
                                        .index = {{{1}, 0}, {{0, 1}, (int64_t)i}, {{0, 0, 1}, 0}},
                                        .dtype = dtype};
    }
    return ranged_run(plan->engine, &pack, out, "tensor.template_pack", error);
}

/* The same for the template, whose words do not overlap. Floats lose their mean if they should. */
static clml_status pack_template(const template_plan *plan, clml_tensor **out, clml_error *error)
{
    const template_job *job = plan->job;
    const size_t rows = size_div_up(job->height, plan->word_rows);
    g_autofree void *words = g_try_malloc0_n(job->channels * rows * job->width, sizeof(uint32_t));
    if (!words) {
        return FAIL_MEMORY(error, "a template");
    }
    const size_t pixels = job->height * job->width;
    for (size_t i = 0; i < pixels * job->channels; i++) {
        const size_t c = i % job->channels;
        const size_t x = i / job->channels % job->width;
        const size_t y = i / job->channels / job->width;
        const size_t to = (c * rows + y / plan->word_rows) * job->width + x;
        if (plan->is_exact) {
            const uint32_t pixel = ((const uint8_t *)job->pixels)[i];
            ((uint32_t *)words)[to] |= pixel << (y % plan->word_rows * 32 / plan->word_rows);
        } else {
            const double mean =
                template_is_centred(job->method) ? job->sums[c] / (double)pixels : 0;
            ((float *)words)[to] = (float)(((const float *)job->pixels)[i] - mean);
        }
    }
    return clml_tensor_create(plan->engine, plan->is_exact ? CLML_DTYPE_UINT32 : CLML_DTYPE_FLOAT32,
                              &(clml_shape){3, {job->channels, rows, job->width}}, words, out,
                              error);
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
    const char *const loop = plan->is_exact ? "sum = add_dot(sum, w, t);"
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
                                  : step == 2 ? DOT_OF_PAIRS
                                              : DOT_OF_QUADS,
                     .flags = CLML_STRATEGY_VECTORS | CLML_STRATEGY_FUSED},
    };
    return ranged_run(plan->engine, &product, out, "tensor.template_products", error);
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
static clml_status correlate(const template_plan *plan, clml_tensor *words, clml_tensor *weights,
                             clml_tensor **out, clml_error *error)
{
    const template_job *job = plan->job;
    const size_t rows = weights->info.shape.sides[1];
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

/* Sums each channel down the window's columns, and then along its rows. Integers give the sum and
 * the sum of squares; floats give the mean and the spread, which is Chan's rule for merging them.
 */
static clml_status sum_windows(const template_plan *plan, clml_tensor *image, clml_tensor *out[2],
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
    clml_tensor *columns[2];
    TRY(ranged_run(plan->engine, &pass, columns, "tensor.template_columns", error));

    pass.sizes[2] = plan->width;
    pass.sizes[3] = job->width;
    pass.inputs[0] = (clml_operand){
        .name = "v", .tensor = columns[0], .index = {{{1}, 0}, {{0, 1}, 0}, {{0, 0, 1, 1}, 0}}};
    pass.inputs[1] = (clml_operand){.name = "square",
                                    .tensor = columns[1],
                                    .index = {{{1}, 0}, {{0, 1}, 0}, {{0, 0, 1, 1}, 0}},
                                    .dtype = plan->sum_type};
    pass.inputs[2] = (clml_operand){.name = is_exact ? NULL : "start",
                                    .tensor = columns[0],
                                    .index = {{{1}, 0}, {{0, 1}, 0}, {{0, 0, 1}, 0}}};
    pass.constants[0].real = (double)job->width;
    pass.constants[1].real = (double)job->height;
    pass.strategy.state[1].dtype = pass.results[1].dtype = plan->sum_type;
    pass.strategy.loop = is_exact ? "s += v; q += square;"
                                  : "s += v - start; q += (v - start) * (v - start);"
                                    "inner += square;";
    const clml_status status = ranged_run(plan->engine, &pass, out, "tensor.template_rows", error);
    clml_tensor_destroy(columns[0]);
    clml_tensor_destroy(columns[1]);
    return status;
}

/* Sets `raw`, the score before it is normed, and `square`, the square of the window's norm. */
static const char *raw_score(const template_plan *plan)
{
    const clml_template_method method = plan->job->method;
    if (!plan->is_exact) {
        return template_is_centred(method) ? "raw = product; square = spread;"
                                           : "raw = product; square = energy;";
    }
    if (template_is_centred(method)) {
        return "raw = to_float(pixels * product - cross) / to_float(pixels);"
               "square = to_float(pixels * energy - spread) / to_float(pixels);";
    }
    return template_is_difference(method)
               ? "raw = to_float(energy - 2 * product + own_energy); square = to_float(energy);"
               : "raw = to_float(product); square = to_float(energy);";
}

static clml_status score(const template_plan *plan, clml_tensor *products, clml_tensor *sums[2],
                         clml_tensor *scores, clml_error *error)
{
    const template_job *job = plan->job;
    const clml_dtype wide = plan->is_exact ? CLML_DTYPE_INT64 : CLML_DTYPE_FLOAT32;
    const size_t pixels = job->height * job->width;
    const double own_square = template_is_centred(job->method) ? job->spread : job->energy;
    g_autofree char *post = g_strconcat(
        "vfloat raw, square;", raw_score(plan),
        !template_is_normed(job->method)
            ? "score = raw;"
            : "const vfloat norms = sqrt(square) * own_norm, ratio = raw / norms;"
              "score = ((square <= flat_spread) & (square <= flat_share * to_float(energy))) |"
              "        (norms == 0.0F) ? if_flat"
              "        : ratio > 1.0F ? (vfloat)1 : ratio < -1.0F ? (vfloat)-1 : ratio;",
        NULL);
    clml_inner_product last = {
        .parallel_axes = 2,
        .accumulation_axes = 1,
        .sizes = {plan->height, plan->width, job->channels},
        .inputs = {{.name = "product",
                    .tensor = products,
                    .index = {{{1}, 0}, {{0, 1}, 0}},
                    .dtype = wide},
                   {.name = "first",
                    .tensor = sums[0],
                    .index = {{{0, 0, 1}, 0}, {{1}, 0}, {{0, 1}, 0}}},
                   {.name = "second",
                    .tensor = sums[1],
                    .index = {{{0, 0, 1}, 0}, {{1}, 0}, {{0, 1}, 0}},
                    .dtype = wide},
                   {.name = "c", .index = {{{0, 0, 1}, 0}}, .dtype = CLML_DTYPE_INT32}},
        .constants =
            {{.name = "pixels", .dtype = wide, .real = (double)pixels, .integer = (int64_t)pixels},
             {.name = "own_norm", .dtype = CLML_DTYPE_FLOAT32, .real = sqrt(own_square)},
             {.name = "if_flat",
              .dtype = CLML_DTYPE_FLOAT32,
              .real = template_is_difference(job->method)},
             {.name = "flat_spread", .dtype = CLML_DTYPE_FLOAT32, .real = FLAT_SPREAD},
             {.name = "flat_share", .dtype = CLML_DTYPE_FLOAT32, .real = FLAT_SHARE}},
        .results = {{.name = "score", .dtype = CLML_DTYPE_FLOAT32}},
        .strategy = {.state = {{.name = "energy", .dtype = wide},
                               {.name = "spread", .dtype = wide},
                               {.name = "cross", .dtype = wide}},
                     .loop = "spread += second; energy += second + pixels * first * first;",
                     .post = post,
                     .flags = CLML_STRATEGY_VECTORS},
    };
    if (plan->is_exact) {
        static const char *const names[] = {"own0", "own1", "own2", "own3"};
        for (size_t c = 0; c < TEMPLATE_MAX_CHANNELS; c++) {
            last.constants[5 + c] =
                (clml_constant){names[c], CLML_DTYPE_UINT32, .integer = (int64_t)job->sums[c]};
        }
        last.constants[9] = (clml_constant){"own_energy", wide, .integer = (int64_t)job->energy};
        last.strategy.loop =
            "const vuint own = c == 0 ? own0 : c == 1 ? own1 : c == 2 ? own2 : own3;"
            "energy += second; spread += to_long(first) * to_long(first);"
            "cross += to_long(first) * to_long(own);";
    }
    return ranged_run_into(plan->engine, &last, &scores, "tensor.template_scores", error);
}

clml_status device_match_template(const template_job *job, clml_tensor *image, clml_tensor *scores,
                                  clml_error *error)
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
    const size_t *sides = image->info.shape.sides;
    const int64_t *strides = image->layout.strides;
    const tensor_layout layout = {image->layout.offset, {strides[2], strides[0], strides[1]}};
    g_autoptr(clml_tensor) planes = NULL;
    g_autoptr(clml_tensor) weights = NULL;
    g_autoptr(clml_tensor) words = NULL;
    g_autoptr(clml_tensor) products = NULL;
    clml_tensor *sums[2];
    TRY(tensor_view(image, image->info.dtype, &(clml_shape){3, {job->channels, sides[0], sides[1]}},
                    &layout, &planes, error));
    TRY(pack_template(&plan, &weights, error));
    TRY(pack_picture(&plan, planes, &words, error));
    TRY(correlate(&plan, words, weights, &products, error));
    TRY(sum_windows(&plan, planes, sums, error));
    const clml_status status = score(&plan, products, sums, scores, error);
    clml_tensor_destroy(sums[0]);
    clml_tensor_destroy(sums[1]);
    return status;
}
