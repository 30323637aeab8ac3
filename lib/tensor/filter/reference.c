/* The filters in plain C. Each task makes one row of the result, from lines of doubles. */
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/parallel.h"
#include "tensor/border.h"
#include "tensor/filter/backend.h"

enum {
    MAX_SORTED_SIDE = 5,
    SCRATCH_LINES = MAX_SORTED_SIDE + 1
};

typedef struct row_work row_work;
/* Leaves row `y` of the result in the first of SCRATCH_LINES lines. */
typedef void row_fn(const row_work *work, int64_t y, double *lines);

struct row_work {
    const filter_job *job;
    row_fn *make_row;
    const void *pixels; /* In C order. */
    void *results;
    int64_t height;
    int64_t width;
    int64_t channels;
    int64_t row_length;  /* Elements in a row of the image, */
    int64_t line_length; /* and with all that its windows cover. */
    double *scratch;
};

static void fill_line(double *line, int64_t length, double value)
{
    for (int64_t i = 0; i < length; i++) {
        line[i] = value;
    }
}

#define WIDEN(type)                                      \
    for (int64_t i = 0; i < work->row_length; i++) {     \
        to[i] = ((const type *)work->pixels)[first + i]; \
    }

static void read_row(const row_work *work, int64_t y, double *to)
{
    const int64_t first = y * work->row_length;
    switch (work->job->image->info.dtype) {
    case CLML_DTYPE_UINT8:
        WIDEN(uint8_t)
        break;
    case CLML_DTYPE_FLOAT32:
        WIDEN(float)
        break;
    default:
        for (int64_t i = 0; i < work->row_length; i++) {
            to[i] = dtype_get(work->job->image->info.dtype, work->pixels, first + i);
        }
    }
}

/* Reads what row `i` of the windows of row `y` covers, with its border. */
static void read_line(const row_work *work, int64_t y, int64_t i, double *line)
{
    const filter_job *job = work->job;
    const int64_t row = border_index(job->border, y + i - job->anchors[FILTER_Y], work->height);
    if (row < 0) {
        fill_line(line, work->line_length, job->border_value);
        return;
    }
    double *inside = line + job->anchors[FILTER_X] * work->channels;
    read_row(work, row, inside);
    for (int64_t n = 0; n < job->sides[FILTER_X] - 1; n++) {
        const int64_t x =
            n - job->anchors[FILTER_X] + (n < job->anchors[FILTER_X] ? 0 : work->width);
        const int64_t from = border_index(job->border, x, work->width);
        for (int64_t c = 0; c < work->channels; c++) {
            inside[x * work->channels + c] =
                from < 0 ? job->border_value : inside[from * work->channels + c];
        }
    }
}

static void fold_line(filter_fold fold, double *restrict to, const double *restrict from,
                      int64_t length, double weight)
{
    if (fold == FILTER_SUM) {
        for (int64_t i = 0; i < length; i++) {
            to[i] += weight * from[i];
        }
    } else if (fold == FILTER_LEAST) {
        for (int64_t i = 0; i < length; i++) {
            to[i] = from[i] < to[i] ? from[i] : to[i];
        }
    } else {
        for (int64_t i = 0; i < length; i++) {
            to[i] = from[i] > to[i] ? from[i] : to[i];
        }
    }
}

static void separable_row(const row_work *work, int64_t y, double *lines)
{
    const filter_job *job = work->job;
    const double *y_weights = job->axis_weights[FILTER_Y];
    const double *x_weights = job->axis_weights[FILTER_X];
    double *columns = lines + work->line_length;
    double *line = columns + work->line_length;
    fill_line(lines, 2 * work->line_length, filter_fold_start(job));
    for (int64_t i = 0; i < job->sides[FILTER_Y]; i++) {
        read_line(work, y, i, line);
        fold_line(job->fold, columns, line, work->line_length, y_weights ? y_weights[i] : 1);
    }
    for (int64_t j = 0; j < job->sides[FILTER_X]; j++) {
        fold_line(job->fold, lines, columns + j * work->channels, work->row_length,
                  x_weights ? x_weights[j] : 1);
    }
    for (int64_t i = 0; i < work->row_length && job->fold == FILTER_SUM; i++) {
        const double value = lines[i] * job->scale + job->delta;
        lines[i] = job->is_fixed_point ? floor(value) : value;
    }
}

/* Fused multiply-adds in float32. A double holds each product exactly. */
static void add_as_floats(double *restrict to, const double *restrict from, int64_t length,
                          float weight)
{
    for (int64_t i = 0; i < length; i++) {
        to[i] = (float)(to[i] + weight * from[i]);
    }
}

static void general_row(const row_work *work, int64_t y, double *lines)
{
    const filter_job *job = work->job;
    const bool has_floats = job->weights && filter_real_dtype(job) == CLML_DTYPE_FLOAT32;
    double *line = lines + work->line_length;
    fill_line(lines, work->row_length,
              has_floats ? (float)job->delta : job->delta + filter_fold_start(job));
    for (int64_t i = 0; i < job->sides[FILTER_Y]; i++) {
        read_line(work, y, i, line);
        for (int64_t j = 0; j < job->sides[FILTER_X]; j++) {
            const int64_t cell = i * job->sides[FILTER_X] + j;
            const double weight = job->weights ? job->weights[cell] : job->mask[cell];
            const double *from = line + j * work->channels;
            if (weight != 0 && has_floats) {
                add_as_floats(lines, from, work->row_length, (float)weight);
            } else if (weight != 0) {
                fold_line(job->fold, lines, from, work->row_length, weight);
            }
        }
    }
}

static void sorted_median_row(const row_work *work, int64_t y, double *lines)
{
    const int64_t side = work->job->sides[FILTER_X];
    double *window = lines + work->line_length;
    for (int64_t i = 0; i < side; i++) {
        read_line(work, y, i, window + i * work->line_length);
    }
    for (int64_t x = 0; x < work->row_length; x++) {
        double sorted[MAX_SORTED_SIDE * MAX_SORTED_SIDE] = {0};
        int64_t count = 0;
        for (int64_t i = 0; i < side; i++) {
            for (int64_t j = 0; j < side; j++) {
                const double value = window[i * work->line_length + x + j * work->channels];
                int64_t at = count++;
                for (; at > 0 && sorted[at - 1] > value; at--) {
                    sorted[at] = sorted[at - 1];
                }
                sorted[at] = value;
            }
        }
        lines[x] = sorted[count / 2];
    }
}

/* A window's pixels of UINT8 by value, and how many of them lie below `median`. */
typedef struct histogram {
    int counts[UINT8_MAX + 1];
    int median;
    int below;
} histogram;

static void count_column(histogram *window, const uint8_t *const *rows, int64_t side, int64_t at,
                         int change)
{
    int below = 0;
    for (int64_t i = 0; i < side; i++) {
        window->counts[rows[i][at]] += change;
        below += rows[i][at] < window->median;
    }
    window->below += change * below;
}

/* The histogram slides along the row (Huang, Yang and Tang, 1979). */
static void counted_median_row(const row_work *work, int64_t y, double *lines)
{
    const int64_t side = work->job->sides[FILTER_X];
    const int64_t radius = side / 2;
    const uint8_t *rows[CLML_MAX_MEDIAN_SIDE];
    for (int64_t i = 0; i < side; i++) {
        rows[i] = (const uint8_t *)work->pixels +
                  border_replicate(y + i - radius, work->height) * work->row_length;
    }
    for (int64_t c = 0; c < work->channels; c++) {
        histogram window = {0};
        for (int64_t x = 1 - side; x < work->width; x++) {
            count_column(&window, rows, side,
                         border_replicate(x + radius, work->width) * work->channels + c, 1);
            if (x < 0) {
                continue;
            }
            while (window.below > side * side / 2) {
                window.below -= window.counts[--window.median];
            }
            while (window.below + window.counts[window.median] <= side * side / 2) {
                window.below += window.counts[window.median++];
            }
            lines[x * work->channels + c] = window.median;
            count_column(&window, rows, side,
                         border_replicate(x - radius, work->width) * work->channels + c, -1);
        }
    }
}

/* Adds one cell of each window of a row to the sums, and its weight to the totals. */
static void add_bilateral_cell(const row_work *work, const double *centres, const double *cells,
                               float space_weight, double *sums, double *totals)
{
    const filter_job *job = work->job;
    for (int64_t at = 0; at < work->row_length; at += work->channels) {
        double distance = 0;
        for (int64_t c = 0; c < work->channels; c++) {
            distance += fabs(cells[at + c] - centres[at + c]);
        }
        const float weight =
            space_weight * (job->color_weights
                                ? (float)job->color_weights[(int)distance]
                                : exp2f((float)(job->color_exponent * distance * distance)));
        totals[at] = (float)totals[at] + weight;
        add_as_floats(sums + at, cells + at, work->channels, weight);
    }
}

static void bilateral_row(const row_work *work, int64_t y, double *lines)
{
    const int64_t side = work->job->sides[FILTER_X];
    double *totals = lines + work->line_length;
    double *centres = totals + work->line_length;
    double *line = centres + work->line_length;
    fill_line(lines, 2 * work->line_length, 0);
    read_row(work, y, centres);
    for (int64_t i = 0; i < side; i++) {
        read_line(work, y, i, line);
        for (int64_t j = 0; j < side; j++) {
            const float weight = (float)work->job->weights[i * side + j];
            if (weight != 0) {
                add_bilateral_cell(work, centres, line + j * work->channels, weight, lines, totals);
            }
        }
    }
    /* OpenCV divides a grey pixel, and multiplies a colour by the reciprocal. */
    for (int64_t i = 0; i < work->row_length; i++) {
        const float total = (float)totals[i - i % work->channels];
        lines[i] = work->channels == 1 ? (float)lines[i] / total : (float)lines[i] * (1 / total);
    }
}

static void run_row(size_t y, size_t thread, void *user)
{
    const row_work *work = user;
    const clml_dtype dtype = work->job->dtype;
    double *lines = work->scratch + thread * SCRATCH_LINES * work->line_length;
    work->make_row(work, (int64_t)y, lines);
    for (int64_t i = 0; i < work->row_length; i++) {
        dtype_set(dtype, work->results, (int64_t)y * work->row_length + i,
                  dtype_is_float(dtype) ? lines[i] : rint(lines[i]));
    }
}

static clml_status run_rows(const filter_job *job, row_fn *make_row, clml_tensor **out,
                            clml_error *error)
{
    clml_tensor_engine *engine = job->image->info.engine;
    const clml_shape *shape = &job->image->info.shape;
    row_work work = {
        .job = job,
        .make_row = make_row,
        .height = (int64_t)shape->sides[FILTER_Y],
        .width = (int64_t)shape->sides[FILTER_X],
        .channels = (int64_t)shape->sides[FILTER_CHANNEL],
    };
    work.row_length = work.width * work.channels;
    work.line_length = (work.width + job->sides[FILTER_X] - 1) * work.channels;

    g_autoptr(clml_tensor) image = NULL;
    g_autoptr(clml_tensor) result = NULL;
    void *pixels;
    TRY(tensor_contiguous(job->image, &image, error));
    TRY(tensor_on_host(image, &pixels, error));
    TRY(tensor_new(engine, job->dtype, shape, &result, error));
    TRY(tensor_on_host(result, &work.results, error));
    const size_t threads = parallel_threads(work.height, engine->thread_limit);
    g_autofree double *scratch =
        g_try_malloc_n(work.line_length, threads * SCRATCH_LINES * sizeof(double));
    if (!scratch) {
        return FAIL_MEMORY(error, "a filter's rows");
    }
    work.pixels = pixels;
    work.scratch = scratch;
    parallel_for(work.height, engine->thread_limit, run_row, &work);
    *out = g_steal_pointer(&result);
    return CLML_OK;
}

static clml_status separable(const filter_job *job, clml_tensor **out, clml_error *error)
{
    return run_rows(job, separable_row, out, error);
}

static clml_status general(const filter_job *job, clml_tensor **out, clml_error *error)
{
    return run_rows(job, general_row, out, error);
}

static clml_status median(const filter_job *job, clml_tensor **out, clml_error *error)
{
    return run_rows(job, job->dtype == CLML_DTYPE_UINT8 ? counted_median_row : sorted_median_row,
                    out, error);
}

static clml_status bilateral(const filter_job *job, clml_tensor **out, clml_error *error)
{
    return run_rows(job, bilateral_row, out, error);
}

const filter_backend filter_reference = {separable, general, median, bilateral};
