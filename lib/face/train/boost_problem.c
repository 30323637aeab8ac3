#include "face/train/boost_problem.h"

#include <stdlib.h>

#include "common/random.h"
#include "core/parallel.h"
#include "core/simd.h"
#include "face/reference/reference.h"

/* These bound a stage's memory. They decide which features it tries, so no device may change them.
 */
enum {
    MOST_CODE_BYTES = 256 << 20,
    MOST_FEATURES = 1 << 13,
    MOST_INTEGRAL_BYTES = 128 << 20, /* Every OpenCL device allows a buffer of this size. */
    MOST_SAMPLES = 1 << 18,
};

enum {
    SPOTS_ALONG = 4 /* A cell that is compared with the window fits so many times along it. */
};

typedef union float_bits {
    float value;
    int32_t bits;
} float_bits;

/* ---- Samples ---- */

size_t booster_max_samples(uint32_t width, uint32_t height)
{
    const size_t bytes = ((size_t)width + 1) * (height + 1) * sizeof(int32_t);
    return size_min(MOST_INTEGRAL_BYTES / bytes / BOOST_BLOCK * BOOST_BLOCK, MOST_SAMPLES);
}

static float haar_norm(const clml_cascade_info *cascade, const uint8_t *pixels)
{
    const size_t width = cascade->window_width;
    const size_t height = cascade->window_height;
    uint64_t sum = 0;
    uint64_t squares = 0;
    for (size_t y = 1; y + 1 < height; y++) {
        for (size_t x = 1; x + 1 < width; x++) {
            const uint64_t pixel = pixels[y * width + x];
            sum += pixel;
            squares += pixel * pixel;
        }
    }
    const uint64_t d = (width - 2) * (height - 2) * squares - sum * sum;
    return d == 0 || face_is_flat(cascade, face_norm(d)) ? 0 : face_norm(d);
}

typedef struct integration {
    const boost_problem *problem;
    const uint8_t *pixels;
} integration;

static void integrate_block(size_t block, G_GNUC_UNUSED size_t thread, void *user)
{
    const integration *job = user;
    const boost_problem *p = job->problem;
    const size_t width = p->cascade.window_width;
    const size_t height = p->cascade.window_height;
    const size_t first = block * BOOST_BLOCK;
    const size_t count = size_min(BOOST_BLOCK, p->sample_count - first);
    const uint8_t *pixels = job->pixels + first * width * height;
    for (size_t y = 0; y < height; y++) {
        int32_t row_sums[BOOST_BLOCK] = {0};
        for (size_t x = 0; x < width; x++) {
            const int32_t *above =
                p->sums + (block * p->cell_count + y * (width + 1) + x + 1) * BOOST_BLOCK;
            int32_t *cell =
                p->sums + (block * p->cell_count + (y + 1) * (width + 1) + x + 1) * BOOST_BLOCK;
            for (size_t i = 0; i < count; i++) {
                row_sums[i] += pixels[(i * height + y) * width + x];
                cell[i] = above[i] + row_sums[i];
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        p->norms[first + i] = p->cascade.kind == CLML_CASCADE_HAAR
                                  ? haar_norm(&p->cascade, pixels + i * width * height)
                                  : 1;
    }
}

/* ---- Features ---- */

/* A grid of equal cells. The pool has it with every size of cell, at every place in the window. */
typedef struct pattern {
    int32_t columns, rows;
    struct {
        int32_t column, row, columns, rows, weight;
    } rects[BOOST_RECTS];
    /* If not 0, the one cell's mean, times this percentage, is compared with the whole window's. */
    int32_t percent;
} pattern;

static const pattern LBP_PATTERN = {3, 3, {{0, 0, 1, 1, 0}}, 0};
static const pattern HAAR_PATTERNS[] = {
    {2, 1, {{0, 0, 2, 1, -1}, {1, 0, 1, 1, 2}}, 0},
    {1, 2, {{0, 0, 1, 2, -1}, {0, 1, 1, 1, 2}}, 0},
    {3, 1, {{0, 0, 3, 1, -1}, {1, 0, 1, 1, 3}}, 0},
    {1, 3, {{0, 0, 1, 3, -1}, {0, 1, 1, 1, 3}}, 0},
    {2, 2, {{0, 0, 2, 2, -1}, {0, 0, 1, 1, 2}, {1, 1, 1, 1, 2}}, 0},
    {3, 3, {{0, 0, 3, 3, -1}, {1, 1, 1, 1, 9}}, 0},
    /* Brightness tells a dark object from a pale one of the same shape, or a strong contrast from a
     * weak one. */
    {2, 1, {{0, 0, 1, 1, 1}, {1, 0, 1, 1, 1}}, 0},
    /* A spot that is much darker or lighter than the window may lie anywhere in an object. */
    {1, 1, {{0, 0, 1, 1, 1}}, 70},
    {1, 1, {{0, 0, 1, 1, 1}}, 85},
    {1, 1, {{0, 0, 1, 1, 1}}, 100},
    {1, 1, {{0, 0, 1, 1, 1}}, 115},
    {1, 1, {{0, 0, 1, 1, 1}}, 130},
    {1, 1, {{0, 0, 1, 1, 1}}, 150},
};

/* A pattern with one size of cell. */
typedef struct shape {
    const pattern *pattern;
    int32_t cell_width, cell_height;
    size_t across; /* Its places in a row. */
    size_t end;    /* The pool's features up to its last place. */
} shape;

/* `shapes` has room for the window's area times the patterns. Gives the size of the pool. */
static size_t list_shapes(const clml_cascade_info *cascade, shape *shapes)
{
    const bool is_lbp = cascade->kind == CLML_CASCADE_LBP;
    const int32_t width = (int32_t)cascade->window_width;
    const int32_t height = (int32_t)cascade->window_height;
    size_t total = 0;
    for (size_t i = 0; i < (is_lbp ? 1 : COUNT_OF(HAAR_PATTERNS)); i++) {
        const pattern *grid = is_lbp ? &LBP_PATTERN : &HAAR_PATTERNS[i];
        const int32_t least = grid->percent ? SPOTS_ALONG : 1;
        for (int32_t down = 1; down * grid->rows * least <= height; down++) {
            for (int32_t right = 1; right * grid->columns * least <= width; right++) {
                const size_t across = width - right * grid->columns + 1;
                total += across * (height - down * grid->rows + 1);
                *shapes++ = (shape){grid, right, down, across, total};
            }
        }
    }
    return total;
}

static boost_feature place_shape(const clml_cascade_info *cascade, const shape *s, size_t place)
{
    const int32_t pitch = (int32_t)cascade->window_width + 1;
    const int32_t corner = (int32_t)(place / s->across * pitch + place % s->across);
    const int32_t down = s->cell_height * pitch;
    const pattern *grid = s->pattern;
    boost_feature feature = {0};
    for (size_t i = 0; i < BOOST_RECTS && grid->rects[i].columns > 0; i++) {
        feature.rects[i] =
            (boost_rect){corner + grid->rects[i].row * down + grid->rects[i].column * s->cell_width,
                         grid->rects[i].columns * s->cell_width, grid->rects[i].rows * down,
                         grid->rects[i].weight};
    }
    /* The codes reach up to where two halves differ by four of the window's standard deviations.
     * What sees brightness reaches further, since a window's deviation may be as little as 10. */
    const double reach = grid->percent ? 16 : grid->rects[0].weight > 0 ? 32 : 2;
    int32_t area = grid->columns * s->cell_width * grid->rows * s->cell_height;
    if (grid->percent) {
        const int32_t height = (int32_t)cascade->window_height;
        const int32_t whole = (pitch - 1) * height;
        feature.rects[0].weight = (grid->percent * whole / area + 50) / 100;
        feature.rects[1] = (boost_rect){0, pitch - 1, height * pitch, -1};
        area = whole;
    }
    const uint32_t inner_area = (cascade->window_width - 2) * (cascade->window_height - 2);
    const float_bits largest = {(float)(reach * area / inner_area)};
    feature.first_step = (largest.bits >> BOOST_STEP_SHIFT) - (BOOST_STEPS - 1);
    return feature;
}

/* Cuts the pool into equal runs, and draws one feature from each. */
static void draw_features(const boost_problem *p, const shape *shapes, uint64_t pool, uint64_t seed)
{
    size_t shape_start = 0;
    for (size_t i = 0; i < p->feature_count; i++) {
        const uint64_t first = i * pool / p->feature_count;
        const uint64_t run = (i + 1) * pool / p->feature_count - first;
        const size_t drawn = first + sched_random_below(sched_random_at(seed, i, 0, 0).first, run);
        for (; drawn >= shapes->end; shapes++) {
            shape_start = shapes->end;
        }
        p->features[i] = place_shape(&p->cascade, shapes, drawn - shape_start);
    }
}

clml_status boost_problem_make(const clml_cascade_info *cascade, const boost_samples *samples,
                               uint64_t seed, size_t thread_limit, arena *memory,
                               boost_problem *out, clml_error *error)
{
    const size_t count = samples->positive_count + samples->negative_count;
    const size_t padded = size_round_up(count, BOOST_BLOCK);
    const size_t cells = ((size_t)cascade->window_width + 1) * (cascade->window_height + 1);
    shape *shapes = arena_alloc(memory, cells * COUNT_OF(HAAR_PATTERNS), sizeof *shapes);
    TRY(arena_check(memory, "the features", error));
    const size_t pool = list_shapes(cascade, shapes);
    const size_t fitting = MOST_CODE_BYTES / padded / BOOST_FEATURES * BOOST_FEATURES;
    const size_t features = size_min(pool, size_min(fitting, MOST_FEATURES));
    *out = (boost_problem){
        .cascade = *cascade,
        .positive_count = samples->positive_count,
        .sample_count = count,
        .block_count = padded / BOOST_BLOCK,
        .cell_count = cells,
        .sums = arena_alloc(memory, padded * cells, sizeof(int32_t)),
        .norms = arena_alloc(memory, padded, sizeof(float)),
        .feature_count = features,
        .features =
            arena_alloc(memory, size_round_up(features, BOOST_FEATURES), sizeof(boost_feature)),
    };
    TRY(arena_check(memory, "the samples' integral images", error));
    parallel_for(out->block_count, thread_limit, integrate_block,
                 &(integration){out, samples->pixels});
    draw_features(out, shapes, pool, seed);
    return CLML_OK;
}

/* ---- Codes ---- */

ALWAYS_INLINE int32_t rect_sum(const int32_t *sums, boost_rect rect, ptrdiff_t column,
                               ptrdiff_t row)
{
    const ptrdiff_t right = (ptrdiff_t)rect.right * BOOST_BLOCK;
    const ptrdiff_t down = (ptrdiff_t)rect.down * BOOST_BLOCK;
    const int32_t *corner =
        sums + (ptrdiff_t)rect.corner * BOOST_BLOCK + column * right + row * down;
    return corner[0] - corner[right] - corner[down] + corner[down + right];
}

ALWAYS_INLINE void code_lbp(boost_rect cell, const int32_t *restrict sums, uint8_t *restrict codes)
{
    for (size_t i = 0; i < BOOST_BLOCK; i++) {
        const int32_t *own = sums + i;
        const int32_t centre = rect_sum(own, cell, 1, 1);
        codes[i] = (rect_sum(own, cell, 0, 0) >= centre) << 7 |
                   (rect_sum(own, cell, 1, 0) >= centre) << 6 |
                   (rect_sum(own, cell, 2, 0) >= centre) << 5 |
                   (rect_sum(own, cell, 2, 1) >= centre) << 4 |
                   (rect_sum(own, cell, 2, 2) >= centre) << 3 |
                   (rect_sum(own, cell, 1, 2) >= centre) << 2 |
                   (rect_sum(own, cell, 0, 2) >= centre) << 1 |
                   (rect_sum(own, cell, 0, 1) >= centre);
    }
}

/* The detector adds the rectangles as floats, but their sums stay below 2^24 and so are exact. */
ALWAYS_INLINE void code_haar(const boost_feature *restrict feature, const int32_t *restrict sums,
                             const float *restrict norms, uint8_t *restrict codes)
{
    const boost_rect *rects = feature->rects;
    for (size_t i = 0; i < BOOST_BLOCK; i++) {
        const int32_t sum = rects[0].weight * rect_sum(sums + i, rects[0], 0, 0) +
                            rects[1].weight * rect_sum(sums + i, rects[1], 0, 0) +
                            rects[2].weight * rect_sum(sums + i, rects[2], 0, 0);
        const float_bits value = {(float)sum * norms[i]};
        const int32_t above = ((value.bits & INT32_MAX) >> BOOST_STEP_SHIFT) - feature->first_step;
        const int32_t step = CLAMP(above, 0, BOOST_STEPS - 1);
        codes[i] = sum < 0 ? BOOST_STEPS - 1 - step : BOOST_STEPS + step;
    }
}

SIMD_FUNCTION(code_lbp_block, code_lbp,
              (boost_rect cell, const int32_t *restrict sums, uint8_t *restrict codes),
              (cell, sums, codes))
SIMD_FUNCTION(code_haar_block, code_haar,
              (const boost_feature *feature, const int32_t *restrict sums,
               const float *restrict norms, uint8_t *restrict codes),
              (feature, sums, norms, codes))

void boost_code_block(const boost_problem *problem, size_t feature, size_t block, uint8_t *codes)
{
    const int32_t *sums = problem->sums + block * problem->cell_count * BOOST_BLOCK;
    const boost_feature *own = &problem->features[feature];
    if (problem->cascade.kind == CLML_CASCADE_LBP) {
        code_lbp_block(own->rects[0], sums, codes);
    } else {
        code_haar_block(own, sums, problem->norms + block * BOOST_BLOCK, codes);
    }
}

/* The least value whose code is `code` or more. */
static float haar_edge(const boost_feature *feature, int32_t code)
{
    if (code == BOOST_STEPS) {
        return 0;
    }
    const int32_t least = (feature->first_step + abs(code - BOOST_STEPS)) << BOOST_STEP_SHIFT;
    return code > BOOST_STEPS ? (float_bits){.bits = least}.value
                              : -(float_bits){.bits = least - 1}.value;
}

cascade_node boost_node(const boost_problem *problem, size_t feature,
                        const bool goes_left[BOOST_CODES])
{
    const boost_feature *own = &problem->features[feature];
    const int32_t pitch = (int32_t)problem->cascade.window_width + 1;
    cascade_node node = {0};
    for (size_t i = 0; i < BOOST_RECTS && own->rects[i].right > 0; i++) {
        const boost_rect rect = own->rects[i];
        node.rects[node.rect_count++] =
            (cascade_rect){rect.corner % pitch, rect.corner / pitch, rect.right, rect.down / pitch,
                           (float)rect.weight};
    }
    if (problem->cascade.kind == CLML_CASCADE_LBP) {
        for (size_t code = 0; code < BOOST_CODES; code++) {
            node.lbp_set[code / 32] |= (uint32_t)goes_left[code] << code % 32;
        }
        return node;
    }
    int32_t first_right = 0;
    while (goes_left[first_right]) {
        first_right++;
    }
    node.threshold = haar_edge(own, first_right);
    return node;
}
