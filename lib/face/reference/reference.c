#include "face/reference/reference.h"

#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/parallel.h"
#include "core/parallel_append.h"
#include "face/backend.h"
#include "face/layout.h"
#include "sched/multi/dispatch.h"

enum {
    STRIP_ROWS = 32 /* Of windows. */
};

typedef struct window {
    const face_integrals *level;
    size_t x;
    size_t y;
    float norm;
} window;

/* Blends a row of the image between two pixels, by an entry of a resize table. */
static uint32_t blend(const uint8_t *row, uint32_t entry)
{
    const uint8_t *pixel = row + (entry >> FACE_AXIS_SHIFT);
    const uint32_t weight = entry % (1 << FACE_AXIS_SHIFT);
    return pixel[0] * (FACE_AXIS_ONE - weight) + pixel[weight != 0] * weight;
}

/* `axes` has room for the strip's `width` plus its `height`. */
static void resize(const clml_image *gray, face_strip strip, uint32_t *axes, face_integrals *level)
{
    face_axis_fill(gray->width, strip.width, axes);
    face_axis_fill(gray->height, strip.height, axes + strip.width);
    const uint32_t *y_axis = axes + strip.width + strip.top;
    for (size_t y = 0; y < level->height; y++) {
        const uint32_t weight = y_axis[y] % (1 << FACE_AXIS_SHIFT);
        const uint8_t *upper =
            (const uint8_t *)gray->data + (size_t)(y_axis[y] >> FACE_AXIS_SHIFT) * gray->width;
        const uint8_t *lower = weight ? upper + gray->width : upper;
        for (size_t x = 0; x < level->width; x++) {
            const uint32_t sum =
                blend(upper, axes[x]) * (FACE_AXIS_ONE - weight) + blend(lower, axes[x]) * weight;
            level->pixels[y * level->width + x] = (sum + 32768) >> 16;
        }
    }
}

static void integrate(face_integrals *level)
{
    const size_t pitch = level->width + 1;
    for (size_t y = 0; y < level->height; y++) {
        uint32_t row_sum = 0;
        uint32_t row_squares = 0;
        for (size_t x = 0; x < level->width; x++) {
            const uint32_t pixel = level->pixels[y * level->width + x];
            const size_t cell = (y + 1) * pitch + x + 1;
            row_sum += pixel;
            row_squares += pixel * pixel;
            level->sums[cell] = level->sums[cell - pitch] + row_sum;
            level->squares[cell] = level->squares[cell - pitch] + row_squares;
        }
    }
}

/* Cell (x, y) sums the triangle that widens upwards from pixel (x - 1, y - 1): the two triangles
 * above it, less their overlap, plus the two pixels that they miss (Lienhart and Maydt, 2002). */
static void integrate_tilted(face_integrals *level)
{
    const size_t pitch = level->width + 1;
    for (size_t y = 1; y <= level->height; y++) {
        uint32_t *row = level->tilted + y * pitch;
        const uint32_t *above = row - pitch;
        const uint32_t *two_above = y >= 2 ? above - pitch : above; /* Row 0 is all zero. */
        for (size_t x = 0; x <= level->width; x++) {
            const uint32_t left = x > 0 ? above[x - 1] : two_above[x];
            const uint32_t right = x < level->width ? above[x + 1] : two_above[x];
            row[x] = left + right - two_above[x];
            if (x > 0) {
                const uint8_t *pixel = &level->pixels[(y - 1) * level->width + x - 1];
                row[x] += *pixel + (y >= 2 ? *(pixel - level->width) : 0);
            }
        }
    }
}

clml_status face_integrals_make(const clml_image *gray, face_strip strip, bool with_tilted,
                                arena *memory, face_integrals *out, clml_error *error)
{
    const size_t width = strip.width;
    const size_t height = strip.bottom - strip.top;
    const size_t cells = size_mul(width + 1, height + 1);
    uint32_t *axes = arena_alloc(memory, width + strip.height, sizeof *axes);
    *out = (face_integrals){
        .width = width,
        .height = height,
        .pixels = arena_alloc(memory, width, height),
        .sums = arena_alloc(memory, cells, sizeof(uint32_t)),
        .squares = arena_alloc(memory, cells, sizeof(uint32_t)),
        .tilted = with_tilted ? arena_alloc(memory, cells, sizeof(uint32_t)) : NULL,
    };
    TRY(arena_check(memory, "the integral images", error));
    resize(gray, strip, axes, out);
    integrate(out);
    if (with_tilted) {
        integrate_tilted(out);
    }
    return CLML_OK;
}

static uint32_t upright_sum(const uint32_t *corner, size_t pitch, size_t width, size_t height)
{
    return corner[0] - corner[width] - corner[height * pitch] + corner[height * pitch + width];
}

int32_t face_rect_sum(const face_integrals *integrals, size_t x, size_t y, cascade_rect rect,
                      bool tilted)
{
    const size_t pitch = integrals->width + 1;
    const size_t first = (y + rect.y) * pitch + x + rect.x;
    if (!tilted) {
        return (int32_t)upright_sum(integrals->sums + first, pitch, rect.width, rect.height);
    }
    const uint32_t *top = integrals->tilted + first;
    const size_t down_left = rect.height * (pitch - 1);
    const size_t down_right = rect.width * (pitch + 1);
    return (int32_t)(top[0] - top[down_left] - top[down_right] + top[down_left + down_right]);
}

float face_norm(uint64_t d)
{
    return (float)(1 / sqrt((double)d));
}

bool face_is_flat(const clml_cascade_info *cascade, float norm)
{
    const double area = (cascade->window_width - 2) * (cascade->window_height - 2);
    return !(area * norm < 0.1);
}

/* Sets the window's norm, unless it is flat. */
static bool normalise(const clml_cascade_info *cascade, window *w)
{
    const size_t pitch = w->level->width + 1;
    const size_t first = (w->y + 1) * pitch + w->x + 1;
    const size_t width = cascade->window_width - 2;
    const size_t height = cascade->window_height - 2;
    const uint64_t sum = upright_sum(w->level->sums + first, pitch, width, height);
    const uint64_t squares = upright_sum(w->level->squares + first, pitch, width, height);
    const uint64_t d = width * height * squares - sum * sum;
    if (d == 0) {
        return false;
    }
    w->norm = face_norm(d);
    return !face_is_flat(cascade, w->norm);
}

static bool haar_goes_left(const cascade_node *node, const window *w)
{
    float feature = 0;
    for (size_t i = 0; i < node->rect_count; i++) {
        const cascade_rect rect = node->rects[i];
        feature += rect.weight * (float)face_rect_sum(w->level, w->x, w->y, rect, node->tilted);
    }
    return feature * w->norm < node->threshold;
}

static int32_t lbp_cell(const cascade_node *node, const window *w, size_t column, size_t row)
{
    const cascade_rect cell = node->rects[0];
    return face_rect_sum(w->level, w->x + column * cell.width, w->y + row * cell.height, cell,
                         false);
}

static bool lbp_goes_left(const cascade_node *node, const window *w)
{
    static const uint8_t CLOCKWISE[8][2] = {{0, 0}, {1, 0}, {2, 0}, {2, 1},
                                            {2, 2}, {1, 2}, {0, 2}, {0, 1}};
    const int32_t centre = lbp_cell(node, w, 1, 1);
    uint32_t code = 0;
    for (size_t i = 0; i < COUNT_OF(CLOCKWISE); i++) {
        code = code << 1 | (lbp_cell(node, w, CLOCKWISE[i][0], CLOCKWISE[i][1]) >= centre);
    }
    return node->lbp_set[code / 32] >> code % 32 & 1;
}

static double stage_sum(const clml_cascade *cascade, const cascade_stage *stage, const window *w)
{
    const bool is_lbp = cascade->info.kind == CLML_CASCADE_LBP;
    const uint32_t *roots = cascade->tree_roots + stage->first_tree;
    double sum = 0;
    for (size_t tree = 0; tree < stage->tree_count; tree++) {
        /* A tree's last node has only leaves, so a stump need not wait for the load of `next`. */
        const uint32_t last = roots[tree + 1] - 1;
        for (uint32_t at = roots[tree]; at <= last;) {
            const cascade_node *node = &cascade->nodes[at];
            const size_t side = !(is_lbp ? lbp_goes_left(node, w) : haar_goes_left(node, w));
            sum += node->value[side];
            if (at == last) {
                break;
            }
            at = node->next[side];
        }
    }
    return sum;
}

/* How many stages the window passes; `sum` is that of the last one run. */
static uint32_t stages_passed(const clml_cascade *cascade, const window *w, double *sum)
{
    uint32_t passed = 0;
    for (; passed < cascade->info.stage_count; passed++) {
        *sum = stage_sum(cascade, &cascade->stages[passed], w);
        if (*sum < cascade->stages[passed].threshold) {
            break;
        }
    }
    return passed;
}

typedef struct judge_job {
    const clml_cascade *cascade;
    const uint8_t *pixels;
    size_t count;
    face_verdict *verdicts;
} judge_job;

/* The windows are one tall image. */
static clml_status judge_strip(size_t strip, G_GNUC_UNUSED size_t thread, void *user,
                               clml_error *error)
{
    const judge_job *job = user;
    const clml_cascade_info *info = &job->cascade->info;
    const size_t first = strip * STRIP_ROWS;
    const size_t count = size_min(job->count - first, STRIP_ROWS);
    const uint32_t width = info->window_width;
    const uint32_t height = count * info->window_height;
    const clml_image gray = {job->pixels + first * width * info->window_height, width, height,
                             width, CLML_PIXEL_GRAY8};
    g_auto(arena) memory = {0};
    face_integrals integrals;
    TRY(face_integrals_make(&gray, (face_strip){width, height, 0, height},
                            info->has_tilted_features, &memory, &integrals, error));
    for (size_t i = 0; i < count; i++) {
        window w = {&integrals, 0, i * info->window_height, 0};
        face_verdict *verdict = &job->verdicts[first + i];
        verdict->is_hit = (info->kind != CLML_CASCADE_HAAR || normalise(info, &w)) &&
                          stages_passed(job->cascade, &w, &verdict->sum) == info->stage_count;
    }
    return CLML_OK;
}

clml_status face_judge_windows(const clml_cascade *cascade, const uint8_t *pixels, size_t count,
                               size_t thread_limit, face_verdict **out, clml_error *error)
{
    *out = calloc(count + 1, sizeof **out);
    if (!*out) {
        return FAIL_MEMORY(error, "the windows");
    }
    return parallel_try(size_div_up(count, STRIP_ROWS), thread_limit, judge_strip,
                        &(judge_job){cascade, pixels, count, *out}, error);
}

static clml_status add_hit(const face_level *level, uint32_t column, uint32_t row, double score,
                           array *hits, clml_error *error)
{
    face_hit *hit = array_extend(hits, 1, sizeof *hit);
    if (!hit) {
        return FAIL_MEMORY(error, "the windows found");
    }
    *hit = (face_hit){
        .x = lrintf((float)(column * level->step) * level->scale),
        .y = lrintf((float)(row * level->step) * level->scale),
        .width = level->box_width,
        .height = level->box_height,
        .score = (float)score,
    };
    return CLML_OK;
}

/* Scans the rows of windows from `first_row` up to `end_row`. */
static clml_status scan(const clml_cascade *cascade, const clml_image *gray,
                        const face_level *level, size_t first_row, size_t end_row, array *hits,
                        clml_error *error)
{
    const face_strip strip = {level->width, level->height, first_row * level->step,
                              (end_row - 1) * level->step + cascade->info.window_height};
    g_auto(arena) memory = {0};
    face_integrals integrals;
    TRY(face_integrals_make(gray, strip, cascade->info.has_tilted_features, &memory, &integrals,
                            error));
    for (size_t row = first_row; row < end_row; row++) {
        for (size_t column = 0; column < level->columns; column++) {
            window w = {&integrals, column * level->step, row * level->step - strip.top, 0};
            if (cascade->info.kind == CLML_CASCADE_HAAR && !normalise(&cascade->info, &w)) {
                continue;
            }
            double sum = 0;
            const uint32_t passed = stages_passed(cascade, &w, &sum);
            if (passed == cascade->info.stage_count) {
                TRY(add_hit(level, column, row, sum, hits, error));
            } else if (passed == 0) {
                column++; /* OpenCV skips the next position. */
            }
        }
    }
    return CLML_OK;
}

typedef struct reference_state {
    clml_context *context;
    const clml_cascade *cascade;
} reference_state;

static clml_status create(clml_context *context, const clml_cascade *cascade,
                          G_GNUC_UNUSED size_t cascade_count, void **out, clml_error *error)
{
    *out = duplicate_bytes(&(reference_state){context, cascade}, sizeof(reference_state));
    return *out ? CLML_OK : FAIL_MEMORY(error, "a detector");
}

typedef struct strip_job {
    const clml_cascade *cascade;
    const face_search *search;
} strip_job;

static size_t count_strips(const face_level *level)
{
    return size_div_up(level->rows, STRIP_ROWS);
}

/* The strips of all levels are numbered in one sequence. */
static clml_status scan_strip(size_t strip, void *user, array *hits, clml_error *error)
{
    const strip_job *job = user;
    TRY(strip > 0 ? pipeline_check_cancelled(job->search->call, error) : CLML_OK);
    const face_level *level = job->search->levels->items;
    for (; strip >= count_strips(level); level++) {
        strip -= count_strips(level);
    }
    return scan(job->cascade, &job->search->gray, level, strip * STRIP_ROWS,
                size_min((strip + 1) * STRIP_ROWS, level->rows), hits, error);
}

static clml_status search_image(void *user, const face_search *search, face_found *found,
                                clml_error *error)
{
    const reference_state *state = user;
    const double start = rt_clock();
    size_t strips = 0;
    for (size_t i = 0; i < search->levels->count; i++) {
        strips += count_strips((const face_level *)search->levels->items + i);
    }
    const size_t threads =
        sched_reference_threads(state->context, (double)search->gray.width * search->gray.height);
    TRY(parallel_append(strips, threads, scan_strip, &(strip_job){state->cascade, search},
                        sizeof(face_hit), &found->hits, error));
    rt_stage_done(state->context, "face.reference", start);
    return CLML_OK;
}

const face_backend FACE_REFERENCE = {.create = create, .destroy = free, .search = search_image};
