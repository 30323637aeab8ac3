/* Sums, erosion and dilation on a device, as passes that each fold one small window. */
#include <math.h>
#include <string.h>

#include "core/error.h"
#include "tensor/filter/device.h"

enum {
    LONGEST_PLAIN_RUN = 32, /* Cells without weights that one pass folds along an axis. */
    PASS_COST = 16          /* A pass takes as long as this many more cells would. */
};

typedef struct pass {
    filter_job job;       /* Its image, window and type are those of this pass. */
    clml_dtype work;      /* The type that it computes in. */
    int64_t spacing[2];   /* Pixels between neighbouring cells, less one. */
    int64_t extra[2];     /* Outputs beyond the image's size. */
    clml_tensor *earlier; /* If not NULL, results that this pass goes on from. */
    double start;         /* Otherwise a sum starts from this. */
    bool is_last;         /* Of a sum, which it scales and rounds. */
} pass;

static void write_post(const pass *step, char *text, size_t size)
{
    const filter_job *job = &step->job;
    const char *type = dtype_kernel_name(job->dtype);
    const char *value = filter_real_dtype(job) == CLML_DTYPE_FLOAT64
                            ? "to_double(folded) * scale + delta"
                            : "to_float(folded) * scale + delta";
    if (!step->is_last) {
        g_snprintf(text, size, "out = to_%s(folded);", type);
    } else if (dtype_is_float(job->dtype)) {
        g_snprintf(text, size, "out = to_%s(%s);", type, value);
    } else if (job->is_fixed_point) {
        g_snprintf(text, size, "out = to_%s(to_int(%s));", type, value);
    } else {
        g_snprintf(text, size, "out = to_%s(round_within(to_float(%s), %g, %g));", type, value,
                   filter_nearest(job->dtype, -INFINITY), filter_nearest(job->dtype, INFINITY));
    }
}

static const char *loop_hook(const filter_job *job)
{
    static const char *const FOLDS[][2] = {
        [FILTER_SUM] = {"folded += pixel;", "folded += weight * pixel;"},
        [FILTER_LEAST] = {"folded = pixel < folded ? pixel : folded;",
                          "if (first_lane(weight)) folded = pixel < folded ? pixel : folded;"},
        [FILTER_GREATEST] = {"folded = pixel > folded ? pixel : folded;",
                             "if (first_lane(weight)) folded = pixel > folded ? pixel : folded;"},
    };
    return FOLDS[job->fold][job->weights || job->mask];
}

static clml_constant constant(const char *name, clml_dtype dtype, double value)
{
    return (clml_constant){name, dtype, value,
                           dtype_is_float(dtype) ? 0 : (int64_t)filter_nearest(dtype, value)};
}

static clml_status run_pass(const pass *step, clml_tensor **out, clml_error *error)
{
    const filter_job *job = &step->job;
    clml_tensor_engine *engine = job->image->info.engine;
    const size_t cells = job->sides[FILTER_Y] * job->sides[FILTER_X];
    g_autoptr(clml_tensor) weights = NULL;
    if (job->weights) {
        TRY(filter_upload(job, job->weights, cells, &weights, error));
    } else if (job->mask) {
        TRY(clml_tensor_create(engine, CLML_DTYPE_UINT8, &(clml_shape){1, {cells}}, job->mask,
                               &weights, error));
    }
    clml_inner_product product = filter_product(&job->image->info.shape, job->sides);
    clml_operand *input = product.inputs;
    *input = filter_window_input(job, job->image, "pixel");
    input->dtype = step->work;
    for (int axis = FILTER_Y; axis <= FILTER_X; axis++) {
        product.sizes[axis] += step->extra[axis];
        input->index[axis].strides[WINDOW_Y + axis] += step->spacing[axis];
    }
    if (weights) {
        *++input = (clml_operand){.name = "weight", .tensor = weights};
        input->index[0] = (clml_index){{[WINDOW_Y] = job->sides[FILTER_X], [WINDOW_X] = 1}, 0};
    }
    if (step->earlier) {
        *++input = (clml_operand){.name = "earlier", .tensor = step->earlier, .dtype = step->work};
        for (int axis = FILTER_Y; axis <= FILTER_CHANNEL; axis++) {
            input->index[axis].strides[axis] = 1;
        }
    }
    const double starts[] = {
        [FILTER_SUM] = step->start, [FILTER_LEAST] = INFINITY, [FILTER_GREATEST] = -INFINITY};
    product.constants[0] = constant("start", step->work, starts[job->fold]);
    product.constants[1] = constant("scale", filter_real_dtype(job), job->scale);
    product.constants[2] = constant("delta", filter_real_dtype(job), job->delta);
    product.results[0] = (clml_result){.name = "out", .dtype = job->dtype};
    char post[128];
    write_post(step, post, sizeof post);
    product.strategy.state[0] = (clml_variable){"folded", step->work, 0};
    product.strategy.pre = step->earlier ? "folded = earlier;" : "folded = start;";
    product.strategy.loop = loop_hook(job);
    product.strategy.post = post;
    product.strategy.flags |= CLML_STRATEGY_FUSED;
    return ranged_run(engine, &product, out, "tensor.filter", error);
}

/* Folds along one axis. A long run without weights takes about twice the root of its length: one
 * pass folds short runs from each pixel on, and another folds those at their spacing. The few
 * cells that are left lengthen the short runs, unless that would add them twice. */
static clml_status run_axis(pass step, int axis, clml_tensor **out, clml_error *error)
{
    filter_job *job = &step.job;
    job->sides[1 - axis] = 1;
    job->anchors[1 - axis] = 0;
    job->weights = job->axis_weights[axis];
    const int64_t side = job->sides[axis];
    if (job->weights || side <= LONGEST_PLAIN_RUN) {
        return run_pass(&step, out, error);
    }
    const int64_t root = (int64_t)sqrt((double)side);
    const int64_t left = side % root;
    pass part = {.job = *job, .work = step.work};
    part.job.dtype = step.work;
    g_autoptr(clml_tensor) tail = NULL;
    if (job->fold == FILTER_SUM && left > 0) {
        pass end = part;
        end.job.sides[axis] = left;
        end.job.anchors[axis] -= side - left;
        TRY(run_pass(&end, &tail, error));
        step.earlier = tail;
    }
    g_autoptr(clml_tensor) runs = NULL;
    part.job.sides[axis] = job->fold == FILTER_SUM ? root : root + left;
    part.extra[axis] = side - left - root;
    TRY(run_pass(&part, &runs, error));
    job->image = runs;
    job->sides[axis] = side / root;
    job->anchors[axis] = 0;
    step.spacing[axis] = root - 1;
    step.extra[axis] = -part.extra[axis];
    return run_pass(&step, out, error);
}

/* The type in which `cells` pixels are folded. A box adds integers exactly. */
static clml_dtype work_dtype(const filter_job *job, int64_t cells)
{
    const clml_dtype pixel = job->image->info.dtype;
    if (job->fold != FILTER_SUM) {
        return pixel;
    }
    if (job->axis_weights[FILTER_X] || dtype_is_float(pixel)) {
        return filter_real_dtype(job);
    }
    const int64_t most = cells * (pixel == CLML_DTYPE_UINT8 ? UINT8_MAX : UINT16_MAX);
    return most <= UINT8_MAX * 257 && pixel == CLML_DTYPE_UINT8 ? CLML_DTYPE_UINT16
           : most <= INT32_MAX                                  ? CLML_DTYPE_INT32
                                                                : CLML_DTYPE_INT64;
}

/* Folds along the rows, and then down the columns. */
static clml_status run_rectangle(const filter_job *job, clml_tensor *earlier, clml_tensor **out,
                                 clml_error *error)
{
    pass across = {.job = *job, .work = work_dtype(job, job->sides[FILTER_X])};
    across.job.dtype = job->is_fixed_point ? CLML_DTYPE_UINT16 : across.work;
    g_autoptr(clml_tensor) rows = NULL;
    TRY(run_axis(across, FILTER_X, &rows, error));
    pass down = {
        .job = *job,
        .work = work_dtype(job, job->sides[FILTER_X] * job->sides[FILTER_Y]),
        .earlier = earlier,
        .is_last = job->fold == FILTER_SUM,
    };
    down.job.image = rows;
    return run_axis(down, FILTER_Y, out, error);
}

clml_status filter_device_separable(const filter_job *job, clml_tensor **out, clml_error *error)
{
    TRY(filter_run_fused(job, work_dtype(job, job->sides[FILTER_X] * job->sides[FILTER_Y]), out,
                         error));
    return *out ? CLML_OK : run_rectangle(job, NULL, out, error);
}

/* Whether row `y` of the mask has all cells from `left` up to `right`; 2 if it has no neighbour of
 * them as well. */
static int covers(const filter_job *job, int64_t y, int64_t left, int64_t right)
{
    const int64_t width = job->sides[FILTER_X];
    if (y < 0 || y >= job->sides[FILTER_Y] ||
        memchr(job->mask + y * width + left, 0, right - left)) {
        return 0;
    }
    const uint8_t *row = job->mask + y * width;
    return (left > 0 && row[left - 1]) || (right < width && row[right]) ? 1 : 2;
}

/* Appends the rectangle that a run of row `y` gives when it grows up and down within the mask,
 * unless an earlier row gave the same. Returns its cost, in cells. */
static int64_t add_rectangle(const filter_job *job, int64_t y, int64_t left, int64_t right,
                             GArray *rectangles)
{
    int64_t top = y;
    for (int above; (above = covers(job, top - 1, left, right)); top--) {
        if (above == 2) {
            return 0;
        }
    }
    int64_t bottom = y + 1;
    while (covers(job, bottom, left, right)) {
        bottom++;
    }
    filter_job part = *job;
    part.mask = NULL;
    part.sides[FILTER_Y] = bottom - top;
    part.sides[FILTER_X] = right - left;
    part.anchors[FILTER_Y] -= top;
    part.anchors[FILTER_X] -= left;
    g_array_append_val(rectangles, part);
    return 2 * PASS_COST + MIN(bottom - top, 2 * PASS_COST) + MIN(right - left, 2 * PASS_COST);
}

/* Covers the mask with rectangles, which may overlap. False if its cells take less time. */
static bool cover_mask(const filter_job *job, GArray *rectangles)
{
    const int64_t width = job->sides[FILTER_X];
    int64_t saved = job->sides[FILTER_Y] * width;
    for (int64_t y = 0; y < job->sides[FILTER_Y] && saved > 0; y++) {
        for (int64_t left = 0, right = 0; left < width; left = ++right) {
            while (right < width && job->mask[y * width + right]) {
                right++;
            }
            saved -= right > left ? add_rectangle(job, y, left, right, rectangles) : 0;
        }
    }
    return saved > 0;
}

clml_status filter_device_general(const filter_job *job, clml_tensor **out, clml_error *error)
{
    g_autoptr(GArray) rectangles = g_array_new(false, false, sizeof(filter_job));
    if (!job->mask || !cover_mask(job, rectangles)) {
        /* A sum starts from delta, as in OpenCV. */
        pass whole = {.job = *job, .start = job->delta, .is_last = !job->mask};
        whole.work = job->mask ? job->dtype : filter_real_dtype(job);
        whole.job.delta = 0;
        return run_pass(&whole, out, error);
    }
    g_autoptr(clml_tensor) result = NULL;
    for (guint i = 0; i < rectangles->len; i++) {
        g_autoptr(clml_tensor) earlier = g_steal_pointer(&result);
        TRY(run_rectangle(&g_array_index(rectangles, filter_job, i), earlier, &result, error));
    }
    *out = g_steal_pointer(&result);
    return CLML_OK;
}
