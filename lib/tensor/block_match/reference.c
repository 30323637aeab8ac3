/* Block matching in plain C. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/parallel.h"
#include "core/simd.h"
#include "tensor/block_match/backend.h"
#include "tensor/border.h"

enum {
    RUN = 16, /* Loops go in runs of a fixed length, which compilers turn into vectors. */
    STEREO_BAND_ROWS = 64,
};

/* A picture in C order on the host. */
typedef struct picture {
    clml_tensor *tensor;
    void *pixels;
    int64_t height;
    int64_t width;
} picture;

static void picture_close(picture *p)
{
    clml_tensor_destroy(p->tensor);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(picture, picture_close)

static clml_status picture_open(clml_tensor *tensor, picture *p, clml_error *error)
{
    p->height = (int64_t)tensor->info.shape.sides[0];
    p->width = (int64_t)tensor->info.shape.sides[1];
    TRY(tensor_contiguous(tensor, &p->tensor, error));
    return tensor_on_host(p->tensor, &p->pixels, error);
}

/* ---- Template matching, in double precision, which is exact for sums of 8-bit pixels ---- */

typedef struct template_work {
    const template_job *job;
    const picture *image;
    const picture *pattern;
    const picture *scores;
    double sums[TEMPLATE_MAX_CHANNELS]; /* Of the template's elements. */
    double energy;                      /* The sum of their squares. */
    double spread;                      /* The same after taking each channel's mean from it. */
} template_work;

/* The sums over one window, named like those of the template. */
typedef struct window_sums {
    double product;
    double energy;
    double spread;
} window_sums;

static float template_score(const template_work *work, window_sums window)
{
    const template_job *job = work->job;
    double score = window.product;
    if (template_is_difference(job->method)) {
        score = window.energy - 2 * window.product + work->energy;
        score = score < 0 ? 0 : score;
    }
    if (!template_is_normed(job->method)) {
        return (float)score;
    }
    if (work->spread < template_flat_spread(job)) {
        return 1;
    }
    const bool is_centred = template_is_centred(job->method);
    const double square = is_centred ? window.spread : window.energy;
    const double norms = sqrt(square * (is_centred ? work->spread : work->energy));
    if (square <= fmin(FLAT_SPREAD, FLAT_SHARE * window.energy) || norms == 0) {
        return template_is_difference(job->method) ? 1 : 0;
    }
    return (float)CLAMP(score / norms, -1, 1);
}

ALWAYS_INLINE void correlate_body(const double *restrict line, const double *restrict weights,
                                  size_t width, size_t outputs, double *restrict products)
{
    for (size_t x = 0; x < outputs; x += RUN) {
        double sums[RUN] = {0};
        for (size_t j = 0; j < width; j++) {
#pragma GCC unroll 16
            for (size_t k = 0; k < RUN; k++) {
                sums[k] += weights[j] * line[x + j + k];
            }
        }
        for (size_t k = 0; k < RUN; k++) {
            products[x + k] += sums[k];
        }
    }
}
SIMD_FUNCTION(correlate, correlate_body,
              (const double *line, const double *weights, size_t width, size_t outputs,
               double *products),
              (line, weights, width, outputs, products))

static double pixel_at(clml_dtype dtype, const void *pixels, size_t i)
{
    return dtype == CLML_DTYPE_UINT8 ? ((const uint8_t *)pixels)[i] : ((const float *)pixels)[i];
}

/* Adds channel `c` to the windows of row `y`. `lines` is five lines of `pitch` zeros. */
static void add_channel(const template_work *work, size_t y, size_t c, double *lines, size_t pitch,
                        window_sums *windows)
{
    const template_job *job = work->job;
    const clml_dtype dtype = work->image->tensor->info.dtype;
    const size_t width = work->image->width;
    const double count = (double)(job->height * job->width);
    const double mean = template_is_centred(job->method) ? work->sums[c] / count : 0;
    double *line = lines;
    double *weights = line + pitch;
    double *products = weights + pitch;
    double *column_sums = products + pitch;
    double *column_energies = column_sums + pitch;
    for (size_t i = 0; i < job->height; i++) {
        for (size_t x = 0; x < width; x++) {
            line[x] =
                pixel_at(dtype, work->image->pixels, ((y + i) * width + x) * job->channels + c);
            column_sums[x] += line[x];
            column_energies[x] += line[x] * line[x];
        }
        for (size_t j = 0; j < job->width; j++) {
            weights[j] =
                pixel_at(dtype, work->pattern->pixels, (i * job->width + j) * job->channels + c) -
                mean;
        }
        correlate(line, weights, job->width, work->scores->width, products);
    }
    for (int64_t x = 0; x < work->scores->width; x++) {
        double sum = 0;
        double energy = 0;
        for (size_t j = 0; j < job->width; j++) {
            sum += column_sums[x + j];
            energy += column_energies[x + j];
        }
        windows[x].product += products[x];
        windows[x].energy += energy;
        windows[x].spread += energy - sum * (sum / count);
    }
}

static clml_status score_row(size_t y, size_t thread, void *user, clml_error *error)
{
    (void)thread;
    const template_work *work = user;
    const size_t outputs = work->scores->width;
    const size_t pitch = work->image->width + RUN;
    g_autofree double *lines = g_try_new0(double, 5 * pitch * work->job->channels);
    g_autofree window_sums *windows = g_try_new0(window_sums, outputs);
    if (!lines || !windows) {
        return FAIL_MEMORY(error, "template matching");
    }
    for (size_t c = 0; c < work->job->channels; c++) {
        add_channel(work, y, c, lines + 5 * pitch * c, pitch, windows);
    }
    for (size_t x = 0; x < outputs; x++) {
        ((float *)work->scores->pixels)[y * outputs + x] = template_score(work, windows[x]);
    }
    return CLML_OK;
}

static void measure_template(template_work *work)
{
    const template_job *job = work->job;
    const clml_dtype dtype = work->pattern->tensor->info.dtype;
    const size_t pixels = job->height * job->width;
    for (size_t c = 0; c < job->channels; c++) {
        for (size_t i = 0; i < pixels; i++) {
            work->sums[c] += pixel_at(dtype, work->pattern->pixels, i * job->channels + c);
        }
        for (size_t i = 0; i < pixels; i++) {
            const double value = pixel_at(dtype, work->pattern->pixels, i * job->channels + c);
            const double centred = value - work->sums[c] / (double)pixels;
            work->energy += value * value;
            work->spread += centred * centred;
        }
    }
}

static clml_status match_template(const template_job *job, clml_tensor *image, clml_tensor *pattern,
                                  clml_tensor *scores, clml_error *error)
{
    g_auto(picture) from = {0};
    g_auto(picture) own = {0};
    g_auto(picture) to = {0};
    TRY(picture_open(image, &from, error));
    TRY(picture_open(pattern, &own, error));
    TRY(picture_open(scores, &to, error));
    template_work work = {.job = job, .image = &from, .pattern = &own, .scores = &to};
    measure_template(&work);
    return parallel_try(to.height, image->info.engine->thread_limit, score_row, &work, error);
}

/* ---- Block stereo ---- */

typedef struct stereo_work {
    const stereo_job *job;
    const picture *left;
    const picture *right;
    int16_t *result;
} stereo_work;

/* The clipped Sobel gradient plus the cap. OpenCV filters rows in pairs, so an odd one is flat. */
static void prefilter_row(const picture *p, int64_t y, int cap, uint8_t *out)
{
    memset(out, cap, p->width);
    if (y == p->height - 1 && p->height % 2 == 1) {
        return;
    }
    const uint8_t *row = (const uint8_t *)p->pixels + y * p->width;
    const uint8_t *above = y > 0 ? row - p->width : row + p->width;
    const uint8_t *below = y < p->height - 1 ? row + p->width : row - p->width;
    for (int64_t x = 1; x < p->width - 1; x++) {
        const int gradient = above[x + 1] - above[x - 1] + 2 * (row[x + 1] - row[x - 1]) +
                             below[x + 1] - below[x - 1];
        out[x] = CLAMP(gradient, -cap, cap) + cap;
    }
}

/* A column has a cost for each disparity, from the largest down, and then its texture. */
ALWAYS_INLINE void add_costs_body(const stereo_job *job, const uint8_t *restrict left,
                                  const uint8_t *restrict right, int sign, int *restrict columns)
{
    const int count = job->disparities;
    for (int x = job->first_x - job->radius; x < job->end_x + job->radius; x++) {
        int *column = columns + (size_t)x * (count + RUN);
        const uint8_t *others = right + MIN(x - job->max_disparity, job->width - count);
        for (int s = 0; s < count / RUN * RUN; s++) {
            column[s] += sign * abs(left[x] - others[s]);
        }
        column[count] += sign * abs(left[x] - job->cap);
    }
}
SIMD_FUNCTION(add_costs, add_costs_body,
              (const stereo_job *job, const uint8_t *left, const uint8_t *right, int sign,
               int *columns),
              (job, left, right, sign, columns))

/* Leaves a rejected pixel alone. */
ALWAYS_INLINE void pick_disparity(const stereo_job *job, const int *costs, int16_t *out)
{
    const int count = job->disparities / RUN * RUN;
    int least = INT32_MAX;
    for (int s = 0; s < count; s++) {
        least = MIN(least, costs[s]);
    }
    int best = 0;
    while (costs[best] != least) {
        best++;
    }
    const int limit = least + (int)((int64_t)least * job->uniqueness_ratio / 100);
    int rivals = 0;
    for (int s = 0; s < count; s++) {
        rivals += (costs[s] <= limit) & (abs(s - best) > 1);
    }
    if ((uint32_t)costs[count] < job->texture_threshold || (job->uniqueness_ratio && rivals)) {
        return;
    }
    const int a = costs[best == count - 1 ? best - 1 : best + 1];
    const int b = costs[best == 0 ? 1 : best - 1];
    const int divisor = a + b - 2 * least + abs(a - b);
    const int fraction = divisor ? 256 * (a - b) / divisor : 0;
    *out = (int16_t)(((job->max_disparity - best) * 256 + fraction + 15) >> 4);
}

ALWAYS_INLINE void pick_row_body(const stereo_job *job, const int *restrict columns,
                                 int *restrict block, int16_t *restrict out)
{
    const size_t pitch = (size_t)(job->disparities / RUN + 1) * RUN;
    memset(block, 0, pitch * sizeof *block);
    for (int x = job->first_x - 2 * job->radius; x < job->end_x; x++) {
        for (size_t s = 0; s < pitch; s++) {
            block[s] += columns[(x + job->radius) * pitch + s];
        }
        if (x >= job->first_x) {
            pick_disparity(job, block, out + x);
            for (size_t s = 0; s < pitch; s++) {
                block[s] -= columns[(x - job->radius) * pitch + s];
            }
        }
    }
}
SIMD_FUNCTION(pick_row, pick_row_body,
              (const stereo_job *job, const int *columns, int *block, int16_t *out),
              (job, columns, block, out))

static void add_row(const stereo_work *work, int y, int sign, uint8_t *lines, int *columns)
{
    prefilter_row(work->left, y, work->job->cap, lines);
    prefilter_row(work->right, y, work->job->cap, lines + work->job->width);
    add_costs(work->job, lines, lines + work->job->width, sign, columns);
}

static clml_status match_band(size_t band, size_t thread, void *user, clml_error *error)
{
    (void)thread;
    const stereo_work *work = user;
    const stereo_job *job = work->job;
    const size_t pitch = job->disparities + RUN;
    g_autofree uint8_t *lines = g_try_malloc_n(2, job->width);
    g_autofree int *columns = g_try_new0(int, (job->width + 1) * pitch);
    if (!lines || !columns) {
        return FAIL_MEMORY(error, "block stereo");
    }
    const int first = job->radius + (int)band * STEREO_BAND_ROWS;
    const int end = MIN(first + STEREO_BAND_ROWS, job->height - job->radius);
    for (int y = first - 2 * job->radius; y < end; y++) {
        add_row(work, y + job->radius, 1, lines, columns);
        if (y >= first) {
            pick_row(job, columns, columns + job->width * pitch,
                     work->result + (size_t)y * job->width);
            add_row(work, y - job->radius, -1, lines, columns);
        }
    }
    return CLML_OK;
}

static clml_status stereo(const stereo_job *job, clml_tensor *left, clml_tensor *right,
                          clml_tensor *result, clml_error *error)
{
    g_auto(picture) a = {0};
    g_auto(picture) b = {0};
    stereo_work work = {job, &a, &b, NULL};
    TRY(picture_open(left, &a, error));
    TRY(picture_open(right, &b, error));
    TRY(tensor_on_host(result, (void **)&work.result, error));
    return parallel_try(size_div_up(job->height - 2 * job->radius, STEREO_BAND_ROWS),
                        left->info.engine->thread_limit, match_band, &work, error);
}

/* ---- Block motion ---- */

typedef struct motion_work {
    int block;
    int range;
    const picture *before;
    const picture *after;
    int32_t *shifts;
    int32_t *costs;
} motion_work;

static int line_cost(const uint8_t *a, const uint8_t *b, int count)
{
    int cost = 0;
    for (; count >= RUN; count -= RUN, a += RUN, b += RUN) {
        for (int j = 0; j < RUN; j++) {
            cost += abs(a[j] - b[j]);
        }
    }
    for (int j = 0; j < count; j++) {
        cost += abs(a[j] - b[j]);
    }
    return cost;
}

/* `area` has room for the block and the range on every side. */
static void search_block(const motion_work *work, int64_t top, int64_t left, uint8_t *area,
                         int32_t *shift, int32_t *least)
{
    const picture *p = work->after;
    const int range = work->range;
    const int height = (int)MIN(work->block, p->height - top);
    const int width = (int)MIN(work->block, p->width - left);
    const int64_t pitch = width + 2 * range;
    for (int i = 0; i < height + 2 * range; i++) {
        const int64_t y = border_replicate(top + i - range, p->height);
        for (int j = 0; j < pitch; j++) {
            const int64_t x = border_replicate(left + j - range, p->width);
            area[i * pitch + j] = ((const uint8_t *)p->pixels)[y * p->width + x];
        }
    }
    const uint8_t *block = (const uint8_t *)work->before->pixels + top * p->width + left;
    int shortest = 0;
    *least = INT32_MAX;
    for (int dy = -range; dy <= range; dy++) {
        for (int dx = -range; dx <= range; dx++) {
            const uint8_t *moved = area + (range + dy) * pitch + range + dx;
            int cost = 0;
            for (int i = 0; i < height && cost <= *least; i++) {
                cost += line_cost(block + i * p->width, moved + i * pitch, width);
            }
            if (cost < *least || (cost == *least && dx * dx + dy * dy < shortest)) {
                *least = cost;
                shortest = dx * dx + dy * dy;
                shift[0] = dx;
                shift[1] = dy;
            }
        }
    }
}

static void search_row(size_t row, size_t thread, void *user)
{
    (void)thread;
    const motion_work *work = user;
    const size_t side = work->block + 2 * work->range;
    const size_t columns = size_div_up(work->before->width, work->block);
    g_autofree uint8_t *area = g_malloc(side * side);
    for (size_t column = 0; column < columns; column++) {
        const size_t at = row * columns + column;
        search_block(work, (int64_t)row * work->block, (int64_t)column * work->block, area,
                     work->shifts + 2 * at, work->costs + at);
    }
}

static clml_status motion(const clml_motion_options *options, clml_tensor *before,
                          clml_tensor *after, clml_tensor *shifts, clml_tensor *costs,
                          clml_error *error)
{
    g_auto(picture) a = {0};
    g_auto(picture) b = {0};
    motion_work work = {(int)options->block_size, (int)options->range, &a, &b, NULL, NULL};
    TRY(picture_open(before, &a, error));
    TRY(picture_open(after, &b, error));
    TRY(tensor_on_host(shifts, (void **)&work.shifts, error));
    TRY(tensor_on_host(costs, (void **)&work.costs, error));
    parallel_for(costs->info.shape.sides[0], before->info.engine->thread_limit, search_row, &work);
    return CLML_OK;
}

const block_match_backend BLOCK_MATCH_REFERENCE = {match_template, stereo, motion};
