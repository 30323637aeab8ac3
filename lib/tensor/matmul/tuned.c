/* Large products of floats and halves, on the kernels of sched/matmul.h. Those use a GPU's
 * asynchronous copies and tensor cores, which the engine does not. On a CPU they take about 0.7 of
 * its time for sides from 256 to 1024.
 *
 * They take padded matrices without gaps, so any other operand is copied first. They know no
 * batches, but MATMUL_ATB gives a result for each split of its sum. So matrices that are stacked
 * along k are multiplied in one launch, each as a split. */
#include "core/error.h"
#include "sched/matmul.h"
#include "tensor/matmul/backend.h"
#include "tensor/matmul/tile_scratch.h"
#include "tensor/ranged/ranged.h"

extern const unsigned char product_packed_cl[];
extern const unsigned char product_tiled_cl[];

enum {
    COPY_BYTES = 16, /* Each side of a factor is a multiple of this. */
    /* A smaller product does not repay the copies, or fill a tile. */
    MIN_PACKED_SIDE = 128,
    MIN_TILED_SIDE = 32,
    MIN_PRODUCTS = 1 << 20,
    /* The tiled kernel multiplies floats 7% faster if `a` is transposed. From this width on, that
     * repays a copy. */
    MIN_TRANSPOSING_WIDTH = 2048,
    MAX_SIDE = 1 << 26,
    MAX_PARTIAL_FLOATS = 1 << 24,
};

static const rt_program PROGRAMS[MATMUL_METHODS] = {
    [MATMUL_PACKED] = {"tensor", (const char *)product_packed_cl, ""},
    [MATMUL_TILED] = {"tensor", (const char *)product_tiled_cl, ""},
};

typedef struct built_product {
    matmul_config config;
    sched_tile tile;
} built_product;

typedef struct tuned_plan {
    matmul product;
    matmul_precision precision;
    clml_dtype dtype; /* Of the factors that the kernel reads. */
    size_t matrices;  /* Those that are stacked along k; else 1. */
    size_t splits;    /* Of one matrix's sum. */
    size_t height;    /* Of each matrix of the job, with its padding. */
    size_t depth;
} tuned_plan;

static bool has_one_right_factor(const matmul_job *job)
{
    for (size_t i = 0; i + 2 < job->shape.rank; i++) {
        if (job->shape.sides[i] > 1 && job->b->layout.strides[i] != 0) {
            return false;
        }
    }
    return true;
}

/* False if the job does not suit the kernels. */
static bool make_plan(const matmul_job *job, matmul_precision precision, tuned_plan *plan)
{
    const clml_dtype dtype = precision == MATMUL_HALF ? CLML_DTYPE_FLOAT16 : CLML_DTYPE_FLOAT32;
    const size_t unit = COPY_BYTES / clml_dtype_bytes(dtype);
    const sched *scheduler = job->a->info.engine->scheduler;
    const size_t batch = matmul_batch_count(job);
    const size_t matrices = has_one_right_factor(job) ? 1 : batch;
    *plan = (tuned_plan){.precision = precision,
                         .dtype = dtype,
                         .matrices = matrices,
                         .splits = 1,
                         .height = size_round_up(side_from_end(&job->shape, 2), unit),
                         .depth = size_round_up(side_from_end(&job->a->info.shape, 1), unit)};
    const size_t height = size_mul(plan->height, batch / matrices);
    const size_t width =
        size_round_up(side_from_end(&job->shape, 1), size_max(matmul_vector(scheduler), unit));
    const size_t depth = size_mul(plan->depth, matrices);
    const size_t least = scheduler->vector > 1 ? MIN_PACKED_SIDE : MIN_TILED_SIDE;
    if (dtype_computed(job->dtype) != CLML_DTYPE_FLOAT32 ||
        size_min(size_min(height, width), plan->depth) < least ||
        size_max(size_max(height, width), depth) > MAX_SIDE ||
        size_mul(height * width, depth) < MIN_PRODUCTS) {
        return false;
    }
    matmul *p = &plan->product;
    *p = (matmul){.kind = MATMUL_ATB,
                  .height = height,
                  .width = width,
                  .depth = depth,
                  .split_depth = plan->depth};
    const matmul_config config = matmul_choose(scheduler, p, precision);
    if (batch == 1 && matmul_tile_count(&config, p) < scheduler->model.units) {
        p->split_depth = matmul_choose_split_depth(scheduler, &config, p, MAX_PARTIAL_FLOATS);
        plan->splits = size_div_up(depth, p->split_depth);
    }
    /* A watchdog needs the other kind, whose rows can be cut into launches. */
    const bool gains = config.method == MATMUL_TILED && precision == MATMUL_FLOAT &&
                       width >= MIN_TRANSPOSING_WIDTH && !scheduler->has_watchdog;
    const bool is_transposed = batch == 1 && (stride_from_end(job->a, 2) == 1 || gains);
    if (matrices == 1 && plan->splits == 1 && !is_transposed) {
        p->kind = MATMUL_AB_IN_PLACE;
    }
    return config.method != MATMUL_DIRECT && config.precision == precision;
}

/* ---- Copies ---- */

/* Each loop axis of `product` moves along the same axis of its first input. */
static clml_inner_product over_elements(clml_tensor *from, const clml_shape *shape,
                                        clml_dtype dtype)
{
    clml_inner_product product = {
        .parallel_axes = shape->rank,
        .inputs = {{.name = "from", .tensor = from, .dtype = CLML_DTYPE_FLOAT32}},
        .results = {{.name = "to", .dtype = dtype}},
        .strategy = {.post = "to = from;", .flags = CLML_STRATEGY_VECTORS},
    };
    for (size_t i = 0; i < shape->rank; i++) {
        product.sizes[i] = shape->sides[i];
        product.inputs[0].index[i].strides[i] = 1;
    }
    return product;
}

/* Whether the kernels can read the operand as `shape`. Spare columns may hold anything unless they
 * are summed, since they only reach spare rows and columns of the result. */
static bool is_packed(const clml_tensor *tensor, clml_dtype dtype, const clml_shape *shape,
                      bool sums_columns)
{
    const clml_shape *own = &tensor->info.shape;
    const tensor_layout packed = layout_in_c_order(shape);
    const int64_t end = tensor->layout.offset + packed.strides[0] * (int64_t)shape->sides[0];
    const size_t bytes = clml_dtype_bytes(dtype);
    bool is_same = tensor->info.dtype == dtype &&
                   tensor->layout.offset * bytes %
                           (matmul_vector(tensor->info.engine->scheduler) * sizeof(float)) ==
                       0 &&
                   end * bytes <= tensor->storage->bytes &&
                   side_from_end(own, 2) == side_from_end(shape, 2) &&
                   (!sums_columns || side_from_end(own, 1) == side_from_end(shape, 1));
    for (size_t i = 0; i < shape->rank; i++) {
        is_same &= shape->sides[i] == 1 || tensor->layout.strides[i] == packed.strides[i];
    }
    return is_same;
}

typedef struct packing {
    size_t rows;
    size_t columns;
    bool transposes;
    bool sums_columns;
    bool is_one_matrix; /* The batch repeats it. */
} packing;

static clml_status pack(clml_tensor *tensor, clml_dtype dtype, packing how, clml_tensor **out,
                        clml_error *error)
{
    clml_shape shape = tensor->info.shape;
    tensor_layout layout = tensor->layout;
    const size_t rows = shape.rank - 2;
    for (size_t i = 0; i < rows && how.is_one_matrix; i++) {
        shape.sides[i] = 1;
    }
    for (size_t i = 0; i < 2 && how.transposes; i++) {
        shape.sides[rows + i] = side_from_end(&tensor->info.shape, i + 1);
        layout.strides[rows + i] = stride_from_end(tensor, i + 1);
    }
    g_autoptr(clml_tensor) view = NULL;
    TRY(tensor_view(tensor, tensor->info.dtype, &shape, &layout, &view, error));
    shape.sides[rows] = how.rows;
    shape.sides[rows + 1] = how.columns;
    if (is_packed(view, dtype, &shape, how.sums_columns)) {
        *out = g_steal_pointer(&view);
        return CLML_OK;
    }
    const clml_inner_product copy = over_elements(view, &shape, dtype);
    return ranged_run(tensor->info.engine, &copy, out, "tensor.matmul_copy", error);
}

/* The result is a view of `sums`, unless splits must be added or the type differs. */
static clml_status unpack(const matmul_job *job, const tuned_plan *plan, clml_tensor *sums,
                          clml_tensor **out, clml_error *error)
{
    const size_t rank = job->shape.rank;
    clml_shape padded = job->shape;
    padded.sides[rank - 2] = plan->height + (plan->product.kind == MATMUL_ATB);
    padded.sides[rank - 1] = plan->product.width;
    const tensor_layout layout = layout_in_c_order(&padded);
    if (plan->splits == 1 && job->dtype == sums->info.dtype) {
        return tensor_view(sums, job->dtype, &job->shape, &layout, out, error);
    }
    g_autoptr(clml_tensor) rows = NULL;
    const int64_t split_rows = (int64_t)padded.sides[rank - 2];
    padded.sides[rank - 2] *= plan->splits;
    TRY(tensor_view(sums, CLML_DTYPE_FLOAT32, &padded, &layout, &rows, error));
    clml_inner_product total = over_elements(rows, &job->shape, job->dtype);
    total.accumulation_axes = 1;
    total.sizes[rank] = plan->splits;
    total.inputs[0].index[rank - 2].strides[rank] = split_rows;
    total.strategy.state[0] = (clml_variable){"sum", CLML_DTYPE_FLOAT32, 0};
    total.strategy.loop = "sum += from;";
    total.strategy.post = "to = sum;";
    return ranged_run(sums->info.engine, &total, out, "tensor.matmul_copy", error);
}

/* ---- Launches ---- */

static clml_status find_kernel(clml_tensor_engine *engine, const tuned_plan *plan,
                               sched_kernel *kernel, built_product *built, clml_error *error)
{
    const matmul_config wanted = matmul_choose(engine->scheduler, &plan->product, plan->precision);
    g_autoptr(GString) key = g_string_new("matmul");
    g_string_append_len(key, (const char *)&wanted, sizeof wanted);
    const cached_kernel *found = kernel_cache_find(&engine->kernels[0], key);
    if (!found) {
        sched_tiled made = {0};
        TRY(matmul_build(engine->scheduler, PROGRAMS, &plan->product, plan->precision,
                         &built->config, &made, error));
        built->tile = made.tile;
        found = kernel_cache_add(&engine->kernels[0], key, made.kernel,
                                 g_memdup2(built, sizeof *built));
    }
    *kernel = found->kernel;
    *built = *(const built_product *)found->plan;
    return CLML_OK;
}

/* Some of a product's splits if it has several, and else some of its rows of tiles. */
static matmul part_of(const matmul *whole, uint32_t tile_rows, size_t first, size_t count)
{
    matmul part = *whole;
    if (whole->kind == MATMUL_ATB) {
        const size_t k = first * whole->split_depth;
        part.a += k * whole->height;
        part.b += k * whole->width;
        part.result += first * (whole->height + 1) * whole->width;
        part.depth = size_min(count * whole->split_depth, whole->depth - k);
    } else {
        const size_t m = first * tile_rows;
        part.a += m * whole->depth;
        part.result += m * whole->width;
        part.height = size_min(count * tile_rows, whole->height - m);
    }
    return part;
}

static clml_status launch(const tuned_plan *plan, clml_tensor *a, clml_tensor *b, clml_tensor *sums,
                          clml_error *error)
{
    clml_tensor_engine *engine = a->info.engine;
    sched_kernel kernel;
    built_product built;
    const matmul *p = &plan->product;
    TRY(find_kernel(engine, plan, &kernel, &built, error));
    const bool is_packed = built.config.method == MATMUL_PACKED;
    const size_t most_groups =
        is_packed ? sched_kernel_groups(engine->scheduler, &kernel, SIZE_MAX) : SIZE_MAX;
    g_autoptr(clml_tensor) scratch = NULL;
    TRY(is_packed ? tile_scratch_new(engine, &built.tile, most_groups, &scratch, error) : CLML_OK);
    TRY(tensor_hold_on_device(engine, (clml_tensor *[]){a, b, sums, scratch}, 4, error));

    const size_t slices = p->kind == MATMUL_ATB ? size_div_up(p->depth, p->split_depth)
                                                : size_div_up(p->height, built.config.rows);
    const sched_cost slice = {0, 2.0 * p->height * p->width * p->depth / (double)slices};
    const size_t step = size_min(sched_watchdog_tasks(engine->scheduler, slice), slices);
    for (size_t first = 0; first < slices; first += step) {
        const matmul part = part_of(p, built.config.rows, first, step);
        const size_t tiles =
            matmul_tile_count(&built.config, &part) * size_div_up(part.depth, part.split_depth);
        const rt_arg args[] = {RT_VALUE(part), RT_REPLICATED(a->storage->buffer),
                               RT_REPLICATED(b->storage->buffer), RT_PRIVATE(sums->storage->buffer),
                               is_packed ? tile_scratch_arg(&built.tile, scratch) : (rt_arg){0}};
        TRY(sched_enqueue(engine->stream, &kernel, "tensor.matmul_tuned", tiles,
                          size_min(tiles, most_groups), args, COUNT_OF(args) - !is_packed, error));
    }
    return CLML_OK;
}

clml_status matmul_try_tuned(const matmul_job *job, clml_tensor **out, clml_error *error)
{
    *out = NULL;
    tuned_plan plan;
    const matmul_precision lowest = job->dtype == CLML_DTYPE_FLOAT16 ? MATMUL_HALF
                                    : job->allows_tf32               ? MATMUL_TF32
                                                                     : MATMUL_FLOAT;
    if (!make_plan(job, lowest, &plan) && !make_plan(job, MATMUL_FLOAT, &plan)) {
        return CLML_OK;
    }
    matmul *p = &plan.product;
    const bool is_atb = p->kind == MATMUL_ATB;
    const packing left = is_atb ? (packing){plan.depth, plan.height, .transposes = true}
                                : (packing){plan.height, plan.depth, .sums_columns = true};
    const packing right = {plan.depth, p->width, .is_one_matrix = plan.matrices == 1};
    const clml_shape shape = {3, {plan.matrices * plan.splits, p->height + is_atb, p->width}};
    g_autoptr(clml_tensor) a = NULL;
    g_autoptr(clml_tensor) b = NULL;
    g_autoptr(clml_tensor) sums = NULL;
    TRY(tensor_new(job->a->info.engine, is_atb ? CLML_DTYPE_FLOAT32 : plan.dtype, &shape, &sums,
                   error));
    TRY(pack(job->a, plan.dtype, left, &a, error));
    TRY(pack(job->b, plan.dtype, right, &b, error));
    p->a = a->layout.offset;
    p->b = b->layout.offset;
    TRY(launch(&plan, a, b, sums, error));
    return unpack(job, &plan, sums, out, error);
}
