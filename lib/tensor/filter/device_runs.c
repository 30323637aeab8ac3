/* Windows without weights, of any size and shape, as runs of neighbouring pixels.
 *
 * Level n holds the fold of radix^n pixels from each pixel on. Any run is then a few terms from the
 * levels, and an element-wise pass folds a dozen terms. So the time grows with the logarithm of a
 * rectangle's sides, or with a mask's runs. Terms differ only in their offsets, which are
 * arguments, so a few kernels serve all windows. */
#include "core/error.h"
#include "tensor/filter/device.h"

enum {
    PASS_TERMS = CLML_MAX_INPUTS,
    MASK_RADIX = 3, /* All of a mask's runs share the levels, so more levels cost little. */
    MAX_LEVELS = 16
};

/* A fold of shifted images that is being collected. */
typedef struct terms {
    filter_job job; /* Its image is unused. */
    clml_dtype work;
    clml_shape shape;
    clml_operand inputs[PASS_TERMS];
    int64_t count;
    clml_tensor *folded; /* The terms that have been run. */
} terms;

typedef struct levels {
    int axis;
    int count;
    clml_tensor *images[MAX_LEVELS];
    int64_t lengths[MAX_LEVELS];
} levels;

static void terms_clear(terms *all)
{
    clml_tensor_destroy(all->folded);
}

static void levels_clear(levels *all)
{
    for (int i = 0; i < all->count; i++) {
        clml_tensor_destroy(all->images[i]);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(terms, terms_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(levels, levels_clear)

static clml_operand shifted(clml_tensor *image, int64_t y, int64_t x)
{
    return (clml_operand){
        .name = "pixel",
        .tensor = image,
        .index = {{{[FILTER_Y] = 1}, y}, {{[FILTER_X] = 1}, x}, {{[FILTER_CHANNEL] = 1}, 0}},
    };
}

static clml_status run_terms(const terms *all, bool is_last, clml_tensor **out, clml_error *error)
{
    static const char *const NAMES[PASS_TERMS] = {"t0", "t1", "t2", "t3", "t4",  "t5",
                                                  "t6", "t7", "t8", "t9", "t10", "t11"};
    clml_inner_product product = filter_product(&all->shape, NULL);
    g_autoptr(GString) post = g_string_new("folded = t0;");
    for (int i = 0; i < PASS_TERMS; i++) {
        product.inputs[i] = all->inputs[MIN(i, all->count - 1)];
        product.inputs[i].name = NAMES[i];
        product.inputs[i].dtype = all->work;
        if (i > 0) {
            g_string_append_printf(post, "if (first_lane(count) > %d) FOLD(t%d);", i, i);
        }
    }
    /* A count in the type of the terms leaves the vectors as long as they can be. */
    product.constants[0] = (clml_constant){"count", all->work, (double)all->count, all->count};
    filter_describe_fold(&all->job, all->work, is_last, post, &product);
    return ranged_run(all->inputs[0].tensor->info.engine, &product, out, "tensor.filter", error);
}

static clml_status add_term(terms *all, clml_operand term, clml_error *error)
{
    if (all->count == PASS_TERMS) {
        clml_tensor *folded;
        TRY(run_terms(all, false, &folded, error));
        clml_tensor_destroy(all->folded);
        all->folded = folded;
        all->inputs[0] = shifted(all->folded, 0, 0);
        all->count = 1;
    }
    all->inputs[all->count++] = term;
    return CLML_OK;
}

/* Adds the run that starts at (y, x). Its last term may overlap the others, except in a sum. */
static clml_status add_run(terms *all, const levels *from, int64_t y, int64_t x, int64_t length,
                           clml_error *error)
{
    int level = from->count - 1;
    for (int64_t done = 0; done < length; done += from->lengths[level]) {
        while (from->lengths[level] > (all->job.fold == FILTER_SUM ? length - done : length)) {
            level--;
        }
        const int64_t at = MIN(done, length - from->lengths[level]);
        clml_tensor *image = from->images[level];
        TRY(add_term(all,
                     from->axis == FILTER_Y ? shifted(image, y + at, x) : shifted(image, y, x + at),
                     error));
    }
    return CLML_OK;
}

/* Makes the levels that runs of up to `longest` pixels need. */
static clml_status make_levels(const terms *like, clml_tensor *image, int axis, int64_t longest,
                               levels *out, clml_error *error)
{
    const bool has_mask = like->job.mask;
    const int64_t radix =
        has_mask ? MASK_RADIX : MIN((int64_t)ceil(sqrt((double)longest)), PASS_TERMS);
    *out = (levels){axis, 1, {tensor_retain(image)}, {1}};
    for (int64_t length = radix;
         out->count < MAX_LEVELS &&
         longest > out->lengths[out->count - 1] * (has_mask ? MASK_RADIX : PASS_TERMS);
         length *= radix) {
        terms level = {.job = like->job, .work = like->work, .shape = image->info.shape};
        level.shape.sides[axis] -= length - 1;
        TRY(add_run(&level, out, 0, 0, length, error));
        TRY(run_terms(&level, false, &out->images[out->count], error));
        out->lengths[out->count++] = length;
    }
    return CLML_OK;
}

/* The image with all that its windows cover. The middle columns are copied apart from the others,
 * because only without a border do their channels make one long row. */
static clml_status pad(const filter_job *job, clml_tensor **out, clml_error *error)
{
    clml_shape shape = job->image->info.shape;
    const int64_t width = (int64_t)shape.sides[FILTER_X];
    const int64_t left = job->anchors[FILTER_X];
    const int64_t starts[] = {0, left, left + width, width + job->sides[FILTER_X] - 1};
    shape.sides[FILTER_Y] += job->sides[FILTER_Y] - 1;
    shape.sides[FILTER_X] = starts[3];
    TRY(tensor_new(job->image->info.engine, job->image->info.dtype, &shape, out, error));
    for (int i = 0; i < 3; i++) {
        shape.sides[FILTER_X] = starts[i + 1] - starts[i];
        tensor_layout layout = (*out)->layout;
        layout.offset = starts[i] * layout.strides[FILTER_X];
        g_autoptr(clml_tensor) part = NULL;
        TRY(tensor_view(*out, job->image->info.dtype, &shape, &layout, &part, error));
        clml_inner_product copy = filter_product(&shape, NULL);
        copy.inputs[0] = shifted(job->image, -job->anchors[FILTER_Y], starts[i] - left);
        copy.inputs[0].border = job->border;
        copy.inputs[0].border_value = job->border_value;
        copy.results[0] = (clml_result){.name = "out", .dtype = part->info.dtype};
        copy.strategy.post = "out = pixel;";
        TRY(ranged_run_into(part->info.engine, &copy, &part, "tensor.filter", error));
    }
    return CLML_OK;
}

static clml_status fold_mask(const filter_job *job, clml_tensor *padded, clml_tensor **out,
                             clml_error *error)
{
    const int64_t width = job->sides[FILTER_X];
    g_auto(terms) all = {.job = *job, .work = job->dtype, .shape = job->image->info.shape};
    g_auto(levels) along = {0};
    TRY(make_levels(&all, padded, FILTER_X, width, &along, error));
    for (int64_t y = 0; y < job->sides[FILTER_Y]; y++) {
        for (int64_t left = 0, right = 0; left < width; left = ++right) {
            while (right < width && job->mask[y * width + right]) {
                right++;
            }
            TRY(add_run(&all, &along, y, left, right - left, error));
        }
    }
    return run_terms(&all, true, out, error);
}

static clml_status fold_axis(const filter_job *job, clml_tensor *image, int axis, clml_tensor **out,
                             clml_error *error)
{
    const bool is_last = axis == FILTER_Y;
    const int64_t side = job->sides[axis];
    g_auto(terms) all = {
        .job = *job,
        .work = filter_work_dtype(job, is_last ? side * job->sides[FILTER_X] : side),
        .shape = image->info.shape,
    };
    all.shape.sides[axis] -= side - 1;
    g_auto(levels) along = {0};
    TRY(make_levels(&all, image, axis, side, &along, error));
    TRY(add_run(&all, &along, 0, 0, side, error));
    return run_terms(&all, is_last, out, error);
}

clml_status filter_fold_runs(const filter_job *job, clml_tensor **out, clml_error *error)
{
    g_autoptr(clml_tensor) padded = NULL;
    g_autoptr(clml_tensor) rows = NULL;
    TRY(pad(job, &padded, error));
    if (job->mask) {
        return fold_mask(job, padded, out, error);
    }
    TRY(fold_axis(job, padded, FILTER_X, &rows, error));
    return fold_axis(job, rows, FILTER_Y, out, error);
}
