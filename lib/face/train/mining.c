#include "face/train/mining.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/arena.h"
#include "core/memory.h"
#include "core/parallel.h"
#include "core/progress.h"
#include "core/sort.h"
#include "face/reference/reference.h"
#include "face/train/boost.h"

enum {
    MAX_NEGATIVES = 4000,
    LEAST_WINDOWS = 10 * MINER_MIN_NEGATIVES,
    VIEWS_PER_WINDOW = 32, /* Mirrored, turned and rescaled. */
    MAX_STAGE_WINDOWS = 6000000,
    GOAL_STAGE_HITS = 150, /* Enough to tell that the goal is met. */
    GOAL_PICTURE_HITS = 6,
    SOURCE_PIXELS = 128 << 20,
    ATLAS_WIDTH = 2048,
    ATLAS_PIXELS = 2 << 20,
    STEP = 2,                /* Between the detector's windows, at its first level. */
    MAX_PATCH_WINDOWS = 116, /* Along a side. */
    NEAR_DIVISOR = 10,       /* One patch in so many lies near a box. */
    NEAR_PATCH_WINDOWS = 24,
    USUAL_PATCH_HITS = 2,
    MAX_PATCH_HITS = 16,
};

/* A window that overlaps an object less than this is badly placed, or shows only a part of it. */
static const double MAX_OVERLAP = 0.36;
static const double MAX_CUT_OVERLAP = 0.45; /* With the frame of a cut object. */
static const double KEPT_SLACK = 0.1;
static const double MAX_TILT = 0.1;

static const double MIN_GOAL = 1e-5;
static const double MAX_GOAL = 1e-4;
static const double MIN_PASS_RATE = 0.62;
static const double MAX_PASS_RATE = 0.9;

static const char PURPOSE[] = "the negative samples";

typedef struct source {
    const train_picture *picture;
    clml_picture *decoded;
    double weight_sum; /* Of the sources up to this one. */
} source;

typedef struct patch {
    const source *from;
    view seen;
    uint32_t left; /* In the atlas. */
    uint32_t top;
    uint32_t taken;
} patch;

typedef struct atlas {
    arena memory;
    patch *patches; /* Row by row. */
    size_t count;
    double windows;
    uint8_t *pixels;
    uint32_t height;
} atlas;

static size_t window_area(const miner *m)
{
    return (size_t)m->data->window.window_width * m->data->window.window_height;
}

static double estimate_rate(const miner *m)
{
    return (m->stage_hits + 1) / (m->stage_scanned + 1 / m->rate);
}

/* ---- Pictures ---- */

static void drop_sources(miner *m)
{
    for (size_t i = 0; i < m->sources.count; i++) {
        clml_picture_free(((source *)m->sources.items)[i].decoded);
    }
    array_free(&m->sources);
}

static clml_status decode_source(size_t task, G_GNUC_UNUSED size_t thread, void *user,
                                 clml_error *error)
{
    source *s = (source *)user + task;
    return clml_annotations_read_picture(s->picture->owner, s->picture->index, &s->decoded, error);
}

/* If the pictures do not all fit in memory, each stage gets the next that do. */
static clml_status load_sources(miner *m, clml_error *error)
{
    const array *all = &m->data->with_negatives;
    drop_sources(m);
    size_t pixels = 0;
    double weight_sum = 0;
    while (m->sources.count < all->count && pixels < SOURCE_PIXELS) {
        const train_picture *picture =
            (const train_picture *)all->items + (m->next_picture + m->sources.count) % all->count;
        pixels += train_picture_pixels(picture) + sizeof(clml_picture) + sizeof(source);
        /* A large picture has more to show, but must not crowd the others out. */
        weight_sum += sqrt(train_picture_windows(picture, &m->data->window));
        if (!array_add(&m->sources, &(source){picture, NULL, weight_sum}, 1, sizeof(source))) {
            return FAIL_MEMORY(error, PURPOSE);
        }
    }
    TRY(parallel_try(m->sources.count, train_decoding_threads(m->data, all), decode_source,
                     m->sources.items, error));
    m->next_picture += m->sources.count;
    m->needs_pictures = false;
    return CLML_OK;
}

static const source *draw_source(const miner *m, draws *from)
{
    const source *sources = m->sources.items;
    size_t low = 0;
    size_t high = m->sources.count - 1;
    const double drawn = draw_between(from, 0, sources[high].weight_sum);
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (sources[middle].weight_sum > drawn) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return &sources[low];
}

/* ---- Patches ---- */

static uint32_t patch_side(uint32_t window, uint32_t windows, double room)
{
    const double steps = fmin(windows - 1, fmax(floor((room - window) / STEP), 0));
    return window + STEP * (uint32_t)steps;
}

static double place_within(double centre, double length, double room)
{
    return fmax(fmin(centre, room - length / 2), length / 2);
}

/* Every octave is as likely, as among the detector's levels. */
static double draw_scale(double max_scale, draws *from)
{
    const int octave = (int)draw_below(from, ilogb(max_scale) + 1);
    return draw_between(from, ldexp(1, octave), fmin(ldexp(2, octave), max_scale));
}

/* Annotated pictures are turned no further than their objects are: a 9 would become a 6. */
static patch draw_patch(const miner *m, uint32_t windows, draws from)
{
    const clml_cascade_info *window = &m->data->window;
    const source *s = draw_source(m, &from);
    const clml_annotated_picture *about = s->picture->about;
    const train_symmetry symmetry =
        s->picture->is_background ? SYMMETRY_ANY_TURN : m->data->symmetry;
    const bool is_sideways = symmetry >= SYMMETRY_SIDEWAYS && draw_below(&from, 2) &&
                             about->height >= window->window_width &&
                             about->width >= window->window_height;
    const double across = is_sideways ? about->height : about->width;
    const double down = is_sideways ? about->width : about->height;
    const double max_scale = fmin(across / window->window_width, down / window->window_height);
    double scale = draw_scale(max_scale, &from);
    double x = draw_between(&from, 0, about->width);
    double y = draw_between(&from, 0, about->height);
    if (about->box_count > 0 && draw_below(&from, NEAR_DIVISOR) == 0) {
        const region near =
            region_frame(region_of(&about->boxes[draw_below(&from, about->box_count)]), window);
        scale = near.width / window->window_width / draw_between(&from, 0.4, 2.5);
        scale = CLAMP(scale, 1, max_scale);
        x = near.x + near.width * draw_between(&from, -1, 1);
        y = near.y + near.height * draw_between(&from, -1, 1);
        windows = MIN(windows, NEAR_PATCH_WINDOWS);
    }
    view seen = {.width = patch_side(window->window_width, windows, across / scale),
                 .height = patch_side(window->window_height, windows, down / scale)};
    seen.across[is_sideways] = scale;
    seen.down[!is_sideways] =
        symmetry >= SYMMETRY_UPSIDE_DOWN && draw_below(&from, 2) ? -scale : scale;
    seen.x = place_within(x, scale * (is_sideways ? seen.height : seen.width), about->width);
    seen.y = place_within(y, scale * (is_sideways ? seen.width : seen.height), about->height);
    const double tilt = symmetry == SYMMETRY_ANY_TURN ? VIEW_EIGHTH_TURN : MAX_TILT;
    view_vary(&seen, draw_below(&from, 2) ? tilt : 0, &from);
    return (patch){.from = s, .seen = seen};
}

/* Draws patches that should hold the missing negatives, as far as one atlas has room. */
static bool draw_patches(const miner *m, array *patches, double *window_count)
{
    const clml_cascade_info *window = &m->data->window;
    const double rate = estimate_rate(m);
    const double side = ceil(sqrt(USUAL_PATCH_HITS / rate));
    const double missing = (double)(m->wanted - m->negatives.count) + 0.05 * (double)m->wanted;
    const double wanted = fmin(missing / rate, m->supply - m->scanned);
    for (size_t pixels = 0; pixels < ATLAS_PIXELS && *window_count < wanted;) {
        const patch p =
            draw_patch(m, (uint32_t)fmin(side, MAX_PATCH_WINDOWS),
                       (draws){m->data->seed, DRAW_PATCH, m->patch_count + patches->count, 0});
        if (!array_add(patches, &p, 1, sizeof p)) {
            return false;
        }
        const uint32_t columns = (p.seen.width - window->window_width) / STEP + 1;
        const uint32_t rows = (p.seen.height - window->window_height) / STEP + 1;
        *window_count += columns * rows;
        pixels += (size_t)p.seen.width * p.seen.height;
    }
    return true;
}

static void render_patch(size_t task, G_GNUC_UNUSED size_t thread, void *user)
{
    const atlas *a = user;
    const patch *p = &a->patches[task];
    view_render(&p->seen, &p->from->decoded->image,
                a->pixels + (size_t)p->top * ATLAS_WIDTH + p->left, ATLAS_WIDTH);
}

static clml_status make_atlas(const miner *m, atlas *a, clml_error *error)
{
    g_auto(array) drawn = {0};
    if (!draw_patches(m, &drawn, &a->windows)) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    const patch *patches = drawn.items;
    a->count = drawn.count;
    a->patches = arena_alloc(&a->memory, a->count, sizeof(patch));
    sort_item *order = arena_alloc(&a->memory, a->count, sizeof *order);
    TRY(arena_check(&a->memory, PURPOSE, error));
    for (size_t i = 0; i < drawn.count; i++) {
        order[i] = (sort_item){UINT32_MAX - patches[i].seen.height, i};
    }
    if (!sort_by_key(order, a->count)) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    uint32_t left = ATLAS_WIDTH;
    uint32_t top = 0;
    for (size_t i = 0; i < drawn.count; i++) {
        patch p = patches[order[i].value];
        if (left + p.seen.width > ATLAS_WIDTH) {
            left = 0;
            top = a->height;
            a->height += size_round_up(p.seen.height, STEP);
        }
        p.left = left;
        p.top = top;
        a->patches[i] = p;
        left += size_round_up(p.seen.width, STEP);
    }
    a->height += STEP; /* The detector may leave out the last row of windows. */
    a->pixels = arena_alloc(&a->memory, a->height, ATLAS_WIDTH);
    TRY(arena_check(&a->memory, PURPOSE, error));
    parallel_for(a->count, m->data->thread_limit, render_patch, a);
    return CLML_OK;
}

/* ---- Hits ---- */

/* The last patch in a row that starts at or above `y`, and at or left of `x`. */
static size_t patch_before(const atlas *a, uint32_t x, uint32_t y)
{
    size_t low = 0;
    for (size_t high = a->count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        const patch *p = &a->patches[middle];
        if (p->top < y || (p->top == y && p->left <= x)) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

/* NULL unless the hit lies wholly in one patch. */
static patch *patch_of(const atlas *a, const clml_face *hit)
{
    const uint32_t top = a->patches[patch_before(a, ATLAS_WIDTH, hit->y)].top;
    patch *p = &a->patches[patch_before(a, hit->x, top)];
    const bool is_inside = hit->x + hit->width <= p->left + p->seen.width &&
                           hit->y + hit->height <= p->top + p->seen.height;
    return is_inside ? p : NULL;
}

/* Whether the window would frame the object if the picture ended at one of the window's sides. */
static bool frames_cut_object(region seen, region object, const clml_cascade_info *window)
{
    for (int is_vertical = 0; is_vertical < 2; is_vertical++) {
        const double distance = is_vertical ? object.y - seen.y : object.x - seen.x;
        const double reach = (is_vertical ? seen.height : seen.width) / 2 - fabs(distance);
        const double kept = 0.5 + reach / (is_vertical ? object.height : object.width);
        if (kept <= 1 && kept >= TRAIN_LEAST_KEPT - KEPT_SLACK &&
            region_overlap(seen, region_cut_frame(object, window, is_vertical,
                                                  copysign(1, distance), kept)) > MAX_CUT_OVERLAP) {
            return true;
        }
    }
    return false;
}

static bool frames_object(const train_data *data, region seen, region object,
                          const clml_annotated_picture *about)
{
    const region frame = region_inside(region_frame(object, &data->window), about);
    return region_overlap(seen, object) > MAX_OVERLAP ||
           region_overlap(seen, frame) > MAX_OVERLAP ||
           (data->learns_cuts && frames_cut_object(seen, object, &data->window));
}

static bool is_negative(const miner *m, const patch *p, const clml_face *hit)
{
    const view *seen = &p->seen;
    const clml_annotated_picture *about = p->from->picture->about;
    const double u = hit->x - p->left + (hit->width - (double)seen->width) / 2;
    const double v = hit->y - p->top + (hit->height - (double)seen->height) / 2;
    const region bounds = {
        seen->x + u * seen->across[0] + v * seen->down[0],
        seen->y + u * seen->across[1] + v * seen->down[1],
        hit->width * fabs(seen->across[0]) + hit->height * fabs(seen->down[0]),
        hit->width * fabs(seen->across[1]) + hit->height * fabs(seen->down[1]),
    };
    if (fabs(2 * bounds.x - about->width) + bounds.width > about->width + 1.0 ||
        fabs(2 * bounds.y - about->height) + bounds.height > about->height + 1.0) {
        return false;
    }
    const double scale =
        sqrt(seen->across[0] * seen->across[0] + seen->across[1] * seen->across[1]);
    const region upright = {bounds.x, bounds.y, hit->width * scale, hit->height * scale};
    for (size_t i = 0; i < about->box_count; i++) {
        const clml_annotated_box *box = &about->boxes[i];
        if (box->is_ignored ? region_overlap(bounds, region_of(box)) > 0
                            : frames_object(m->data, upright, region_of(box), about)) {
            return false;
        }
    }
    return true;
}

static void free_bytes(void *bytes)
{
    g_bytes_unref(bytes);
}

/* Takes hits in a random order, and only a few from any patch. `known` is the set of negatives. */
static clml_status take_hits(miner *m, const atlas *a, const clml_faces *hits, GHashTable *known,
                             clml_error *error)
{
    g_auto(arena) memory = {0};
    sort_item *order = arena_alloc(&memory, hits->count, sizeof *order);
    TRY(arena_check(&memory, PURPOSE, error));
    size_t count = 0;
    draws from = {m->data->seed, DRAW_HIT, m->patch_count, 0};
    for (size_t i = 0; i < hits->count; i++) {
        const patch *p = patch_of(a, &hits->faces[i]);
        if (p && is_negative(m, p, &hits->faces[i])) {
            order[count++] = (sort_item){draw_bits(&from), i};
        }
    }
    if (!sort_by_key(order, count)) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    m->stage_hits += (double)count;
    const size_t area = window_area(m);
    for (size_t i = 0; i < count && m->negatives.count < m->wanted; i++) {
        const clml_face *hit = &hits->faces[order[i].value];
        patch *p = patch_of(a, hit);
        uint8_t *pixels = (uint8_t *)m->negatives.items + m->negatives.count * area;
        for (size_t y = 0; y < hit->height; y++) {
            memcpy(pixels + y * hit->width, a->pixels + (hit->y + y) * ATLAS_WIDTH + hit->x,
                   hit->width);
        }
        g_autoptr(GBytes) key = g_bytes_new_static(pixels, area);
        if (g_hash_table_contains(known, key)) {
            m->stage_hits--;
        } else if (p->taken < MAX_PATCH_HITS) {
            g_hash_table_add(known, g_steal_pointer(&key));
            p->taken++;
            m->negatives.count++;
        }
    }
    return CLML_OK;
}

static clml_status mine_atlas(miner *m, clml_face_detector *detector, GHashTable *known,
                              clml_error *error)
{
    clml_face_options options = CLML_FACE_OPTIONS_INIT;
    options.min_neighbors = 0;
    options.scale_factor = ATLAS_WIDTH; /* So there is one level. */
    atlas a = {0};
    clml_faces *hits = NULL;
    clml_status status = make_atlas(m, &a, error);
    if (status == CLML_OK) {
        const clml_image image = {a.pixels, ATLAS_WIDTH, a.height, ATLAS_WIDTH, CLML_PIXEL_GRAY8};
        status = clml_face_detect(detector, &image, &options, &hits, error);
    }
    if (status == CLML_OK) {
        status = take_hits(m, &a, hits, known, error);
    }
    if (status == CLML_OK) {
        m->patch_count += a.count;
        m->scanned += a.windows;
        m->stage_scanned += a.windows;
    }
    clml_faces_free(hits);
    arena_free(&a.memory);
    return status;
}

/* ---- Stages ---- */

/* A few scattered hits in a picture seldom make a box, and rejecting them loses objects. Crops do
 * not tell what the pictures are like. */
static double choose_goal(const train_data *data)
{
    double windows = 0;
    for (size_t i = 0; i < data->with_objects.count; i++) {
        windows +=
            train_picture_windows((train_picture *)data->with_objects.items + i, &data->window);
    }
    const double goal = GOAL_PICTURE_HITS * (double)data->with_objects.count / fmax(windows, 1);
    return data->has_crops ? MIN_GOAL : CLAMP(goal, MIN_GOAL, MAX_GOAL);
}

clml_status miner_start(miner *m, const train_data *data, clml_error *error)
{
    *m = (miner){.data = data, .rate = 1, .pass_rate = MIN_PASS_RATE, .needs_pictures = true};
    double windows = 0;
    for (size_t i = 0; i < data->with_negatives.count; i++) {
        windows +=
            train_picture_windows((train_picture *)data->with_negatives.items + i, &data->window);
    }
    if (windows < LEAST_WINDOWS) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "too little background: the pictures hold about %.0f windows of %ux%u, and "
                    "training needs %d; add background pictures",
                    windows, data->window.window_width, data->window.window_height, LEAST_WINDOWS);
    }
    m->supply = windows * VIEWS_PER_WINDOW;
    m->goal = choose_goal(data);
    m->stage_windows = fmin(MAX_STAGE_WINDOWS, GOAL_STAGE_HITS / m->goal);
    const size_t room =
        size_min(MAX_NEGATIVES,
                 booster_max_samples(data->window.window_width, data->window.window_height) / 2);
    m->wanted = (size_t)fmin((double)room, fmax(windows / 100, 2 * MINER_MIN_NEGATIVES));
    return array_reserve_large(&m->negatives, m->wanted, window_area(m))
               ? CLML_OK
               : FAIL_MEMORY(error, PURPOSE);
}

void miner_free(miner *m)
{
    drop_sources(m);
    array_free(&m->negatives);
}

bool miner_has_met_goal(const miner *m)
{
    return m->stage_scanned >= m->stage_windows && m->stage_hits < m->goal * m->stage_scanned;
}

static bool is_filled(const miner *m)
{
    return m->negatives.count == m->wanted || miner_is_used_up(m) || miner_has_met_goal(m) ||
           (m->stage_scanned >= m->stage_windows && m->negatives.count >= MINER_MIN_NEGATIVES);
}

clml_status miner_fill(miner *m, clml_face_detector *detector, clml_progress_fn progress,
                       void *user, clml_error *error)
{
    g_autoptr(GHashTable) known =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, free_bytes, NULL);
    const size_t area = window_area(m);
    for (size_t i = 0; i < m->negatives.count; i++) {
        g_hash_table_add(known, g_bytes_new_static((uint8_t *)m->negatives.items + i * area, area));
    }
    TRY(m->needs_pictures ? load_sources(m, error) : CLML_OK);
    while (!is_filled(m)) {
        TRY(mine_atlas(m, detector, known, error));
        TRY(progress_report(progress, user, (clml_progress){(uint64_t)m->stage_scanned, 0}, error));
    }
    return CLML_OK;
}

clml_status miner_advance(miner *m, const clml_cascade *cascade, clml_error *error)
{
    const size_t area = window_area(m);
    uint8_t *pixels = m->negatives.items;
    g_autofree face_verdict *verdicts = NULL;
    TRY(face_judge_windows(cascade, pixels, m->negatives.count, m->data->thread_limit, &verdicts,
                           error));
    size_t kept = 0;
    for (size_t i = 0; i < m->negatives.count; i++) {
        if (verdicts[i].is_hit) {
            memmove(pixels + kept++ * area, pixels + i * area, area);
        }
    }
    const double passed = (double)(kept + 1) / (double)(m->negatives.count + 1);
    m->rate = estimate_rate(m) * passed;
    m->pass_rate = CLAMP((3 * m->pass_rate + passed) / 4, MIN_PASS_RATE, MAX_PASS_RATE);
    m->negatives.count = kept;
    m->stage_scanned = m->stage_hits = 0;
    m->needs_pictures = m->sources.count < m->data->with_negatives.count;
    return CLML_OK;
}
