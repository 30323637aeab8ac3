/* From views to tiles, and from the cells that a backend finds to faces. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/arena.h"
#include "core/error.h"
#include "core/sort.h"
#include "face/model/group.h"
#include "face/network/backend.h"

enum {
    BATCH_PIXELS = 32 << 20, /* Between two waits, and two chances to cancel. */
    MOST_SCALE = 64,
};

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static const float MOST_OVERLAP = 0.3F; /* Intersection over union. */
static const double DEGREE = G_PI / 180;

network_view network_whole_view(const clml_image *image, double angle, double scale,
                                uint32_t margin)
{
    const double cosine = fabs(cos(angle * DEGREE)) * scale;
    const double sine = fabs(sin(angle * DEGREE)) * scale;
    const double width = ceil(image->width * cosine + image->height * sine - 1e-6);
    const double height = ceil(image->width * sine + image->height * cosine - 1e-6);
    return (network_view){image->width / 2.0,
                          image->height / 2.0,
                          angle,
                          scale,
                          (uint32_t)fmax(width, 1) + 2 * margin,
                          (uint32_t)fmax(height, 1) + 2 * margin,
                          false};
}

static void to_picture(const network_view *view, double u, double v, double point[2])
{
    const double cosine = cos(view->angle * DEGREE) / view->scale;
    const double sine = sin(view->angle * DEGREE) / view->scale;
    u -= view->width / 2.0;
    v -= view->height / 2.0;
    point[0] = view->center_x + u * cosine - v * sine;
    point[1] = view->center_y + u * sine + v * cosine;
}

/* ---- Tiles ---- */

/* The whole view, on the level where its pixels are 0.75 to 1.5 apart. */
static network_tile place_view(const clml_image *image, const network_view *view, size_t index)
{
    const int level = (int)fmin(fmax(floor(log2(1 / (0.75 * view->scale))), 0), NETWORK_LEVELS - 1);
    const double unit = ldexp(1, NETWORK_FRACTION_BITS - level);
    /* Half a pixel to its centre, and half a step so that network_sample rounds. */
    const double shift = ldexp(1.0 / 128 - 0.5, NETWORK_FRACTION_BITS);
    double origin[2];
    to_picture(view, 0.5, 0.5, origin);
    return (network_tile){
        .origin_x = llround(origin[0] * unit + shift),
        .origin_y = llround(origin[1] * unit + shift),
        .cosine = llround(cos(view->angle * DEGREE) / view->scale * unit),
        .sine = llround(sin(view->angle * DEGREE) / view->scale * unit),
        .level = level,
        .level_width = (int32_t)network_level_side(image->width, level),
        .level_height = (int32_t)network_level_side(image->height, level),
        .view = (int32_t)index,
        .is_mirrored = view->is_mirrored,
        .width = (int32_t)size_round_up(view->width, NETWORK_COARSEST),
        .height = (int32_t)size_round_up(view->height, NETWORK_COARSEST),
        .view_width = (int32_t)view->width,
        .view_height = (int32_t)view->height,
    };
}

/* The sides of equal cores that fit with their halo. A core is not made smaller than its halo. */
static void choose_core(const network_worker *worker, const network_tile *whole, size_t core[2])
{
    const size_t halo = worker->network->halo;
    const size_t sides[2] = {whole->width, whole->height};
    for (size_t counts[2] = {1, 1};; counts[core[1] > core[0]]++) {
        size_t pixels = 1;
        for (size_t i = 0; i < 2; i++) {
            core[i] = size_round_up(size_div_up(sides[i], counts[i]), NETWORK_COARSEST);
            pixels *= size_min(core[i] + size_min(counts[i] - 1, 2) * halo, sides[i]);
        }
        if (pixels <= worker->tile_pixels || size_max(core[0], core[1]) <= halo) {
            return;
        }
    }
}

static clml_status add_tiles(const network_worker *worker, const network_view *view, size_t index,
                             array *tiles, clml_error *error)
{
    if (!(view->scale * NETWORK_MAX_SIDE >= 1 && view->scale <= MOST_SCALE) ||
        size_max(view->width, view->height) > 2 * (size_t)NETWORK_MAX_SIDE) {
        return FAIL(error, CLML_ERROR_LIMIT, "a view of %ux%u pixels at a scale of %g is too large",
                    view->width, view->height, view->scale);
    }
    const network_tile whole = place_view(&worker->image, view, index);
    const int32_t halo = (int32_t)worker->network->halo;
    size_t core[2];
    choose_core(worker, &whole, core);
    const int32_t width = (int32_t)core[0];
    const int32_t height = (int32_t)core[1];
    for (int32_t y = 0; y < whole.height; y += height) {
        for (int32_t x = 0; x < whole.width; x += width) {
            network_tile tile = whole;
            tile.core_left = x;
            tile.core_top = y;
            tile.core_right = x + width;
            tile.core_bottom = y + height;
            tile.left = MAX(x - halo, 0);
            tile.top = MAX(y - halo, 0);
            tile.width = MIN(x + width + halo, whole.width) - tile.left;
            tile.height = MIN(y + height + halo, whole.height) - tile.top;
            tile.origin_x += tile.left * whole.cosine - tile.top * whole.sine;
            tile.origin_y += tile.left * whole.sine + tile.top * whole.cosine;
            if (network_is_near(&whole, x + width / 2, y + height / 2, width / 2 + NETWORK_RIM,
                                height / 2 + NETWORK_RIM) &&
                !array_add(tiles, &tile, 1, sizeof tile)) {
                return FAIL_MEMORY(error, "the tiles");
            }
        }
    }
    return CLML_OK;
}

static int compare_levels(const void *first, const void *second)
{
    return ORDER(((const network_tile *)first)->level, ((const network_tile *)second)->level);
}

static clml_status run_tiles(network_worker *worker, const array *list, double min_score,
                             array *cells, clml_error *error)
{
    network_tile *tiles = list->items;
    if (tiles) {
        qsort(tiles, list->count, sizeof *tiles, compare_levels);
    }
    /* The host decides about scores that are this close. */
    const float least = (float)(min_score * min_score * 0.999);
    for (size_t first = 0, end = 0; first < list->count; first = end) {
        for (size_t pixels = 0; end < list->count && pixels < BATCH_PIXELS; end++) {
            pixels += (size_t)tiles[end].width * tiles[end].height;
        }
        TRY(worker->call ? pipeline_check_cancelled(worker->call, error) : CLML_OK);
        TRY(worker->backend->run(worker->state, tiles + first, end - first, least, cells, error));
    }
    return CLML_OK;
}

/* ---- Faces ---- */

/* A cell's box in its view. */
typedef struct candidate {
    const network_cell *cell;
    double x, y, width, height;
    float score;
    int32_t view;
    bool is_taken;
} candidate;

static candidate decode(const network_cell *cell)
{
    const float *c = cell->channels;
    const double stride = cell->stride;
    const double inverse = (1.0 + expf(-c[HEAD_CLASS])) * (1.0 + expf(-c[HEAD_OBJECT]));
    bool is_finite = true;
    for (size_t i = HEAD_BOX; i < NETWORK_PLANE; i++) {
        is_finite &= fabsf(c[i]) < 64;
    }
    return (candidate){cell,
                       cell->x + c[HEAD_BOX] * stride,
                       cell->y + c[HEAD_BOX + 1] * stride,
                       expf(c[HEAD_BOX + 2]) * stride,
                       expf(c[HEAD_BOX + 3]) * stride,
                       .score = is_finite ? (float)(1 / sqrt(inverse)) : 0,
                       .view = cell->view};
}

/* Keys that order candidates within each view. */
static uint64_t key_of_y(const candidate *c)
{
    return (uint64_t)c->view << 32 | (uint32_t)(c->y + NETWORK_MAX_SIDE);
}

static uint64_t key_of_score(const candidate *c)
{
    uint32_t bits;
    memcpy(&bits, &c->score, sizeof bits);
    return (uint64_t)c->view << 32 | ~bits;
}

/* The cells come in any order, so this breaks ties. */
static uint64_t key_of_cell(const candidate *c)
{
    return (uint64_t)c->cell->y << 32 | (uint64_t)c->cell->x << 6 | (uint64_t)c->cell->stride;
}

/* Sorts indices into `all`, and keeps the order of equals. */
static bool sort_candidates(const candidate *all, sort_item *order, size_t count,
                            uint64_t (*key_of)(const candidate *))
{
    for (size_t i = 0; i < count; i++) {
        order[i].key = key_of(&all[order[i].value]);
    }
    return count == 0 || sort_by_key(order, count);
}

static double shared_length(double a, double a_length, double b, double b_length)
{
    return CLAMP((a_length + b_length) / 2 - fabs(a - b), 0, MIN(a_length, b_length));
}

/* Takes the candidates that `best` suppresses, and counts them with it. Those are at most
 * 1 / MOST_OVERLAP times as high, and share MOST_OVERLAP of their height. So they lie near it in
 * the list, which is sorted by whole rows. */
static uint32_t suppress(candidate *all, size_t count, candidate *best)
{
    const double reach = best->height * (1 / MOST_OVERLAP - 1) / 2 + 1;
    const int32_t view = best->view;
    candidate *c = best;
    while (c > all && c[-1].view == view && c[-1].y > best->y - reach) {
        c--;
    }
    uint32_t taken = 1;
    best->is_taken = true;
    for (; c < all + count && c->view == view && c->y < best->y + reach; c++) {
        if (2 * fabs(best->x - c->x) >= best->width + c->width) {
            continue;
        }
        const double shared = shared_length(best->x, best->width, c->x, c->width) *
                              shared_length(best->y, best->height, c->y, c->height);
        const double united = best->width * best->height + c->width * c->height - shared;
        if (!c->is_taken && shared > MOST_OVERLAP * united) {
            c->is_taken = true;
            taken++;
        }
    }
    return taken;
}

/* The line of the eyes and that from the eyes to the mouth vote by their lengths, since the first
 * is short in a profile. */
static float tilt_of(const clml_face_pose *pose)
{
    const float(*at)[2] = pose->landmarks;
    float across[2];
    float down[2];
    for (size_t i = 0; i < 2; i++) {
        across[i] = at[1][i] - at[0][i];
        down[i] = (at[3][i] + at[4][i] - at[0][i] - at[1][i]) / 2;
    }
    return atan2f(across[1] - down[0], across[0] + down[1]) / (float)DEGREE;
}

static clml_face_pose pose_of(const candidate *c, const network_view *view)
{
    double point[2];
    to_picture(view, c->x, c->y, point);
    clml_face_pose pose = {(float)point[0], (float)point[1], (float)(c->width / view->scale),
                           (float)(c->height / view->scale),
                           .angle = (float)remainder(view->angle, 360)};
    const network_cell *cell = c->cell;
    for (size_t i = 0; i < CLML_FACE_LANDMARKS; i++) {
        const float *offset = cell->channels + HEAD_LANDMARKS + 2 * i;
        to_picture(view, cell->x + (double)offset[0] * cell->stride,
                   cell->y + (double)offset[1] * cell->stride, point);
        pose.landmarks[i][0] = (float)point[0];
        pose.landmarks[i][1] = (float)point[1];
    }
    pose.tilt = tilt_of(&pose);
    return pose;
}

static clml_status add_faces(const array *cells, const network_view *views, double min_score,
                             array *found, clml_error *error)
{
    g_auto(arena) memory = {0};
    candidate *decoded = arena_alloc(&memory, cells->count, sizeof *decoded);
    candidate *all = arena_alloc(&memory, cells->count, sizeof *all);
    sort_item *order = arena_alloc(&memory, cells->count, sizeof *order);
    TRY(arena_check(&memory, "the faces", error));
    size_t count = 0;
    for (size_t i = 0; i < cells->count; i++) {
        decoded[count] = decode((const network_cell *)cells->items + i);
        order[count].value = count;
        count += decoded[count].score >= min_score;
    }
    if (!sort_candidates(decoded, order, count, key_of_cell) ||
        !sort_candidates(decoded, order, count, key_of_y)) {
        return FAIL_MEMORY(error, "the faces");
    }
    for (size_t i = 0; i < count; i++) {
        all[i] = decoded[order[i].value];
        order[i].value = i;
    }
    if (!sort_candidates(all, order, count, key_of_score)) {
        return FAIL_MEMORY(error, "the faces");
    }
    for (size_t i = 0; i < count; i++) {
        candidate *best = &all[order[i].value];
        if (best->is_taken) {
            continue;
        }
        const network_face face = {pose_of(best, &views[best->view]), best->score,
                                   suppress(all, count, best), best->view};
        if (!array_add(found, &face, 1, sizeof face)) {
            return FAIL_MEMORY(error, "the faces");
        }
    }
    return CLML_OK;
}

clml_status network_pass(network_worker *worker, const network_view *views, size_t count,
                         double min_score, array *found, clml_error *error)
{
    g_auto(array) tiles = {0};
    g_auto(array) cells = {0};
    for (size_t i = 0; i < count; i++) {
        TRY(add_tiles(worker, &views[i], i, &tiles, error));
    }
    TRY(run_tiles(worker, &tiles, min_score, &cells, error));
    return add_faces(&cells, views, min_score, found, error);
}

/* ---- Results ---- */

typedef struct boxed_face {
    clml_face box;
    clml_face_pose pose;
} boxed_face;

static clml_face enclose(const network_face *face, uint32_t width, uint32_t height)
{
    const clml_face_pose *p = &face->pose;
    const double cosine = fabs(cos(p->angle * DEGREE)) / 2;
    const double sine = fabs(sin(p->angle * DEGREE)) / 2;
    const double across = p->width * cosine + p->height * sine;
    const double down = p->width * sine + p->height * cosine;
    const uint32_t left = lround(fmin(fmax(p->center_x - across, 0), width));
    const uint32_t top = lround(fmin(fmax(p->center_y - down, 0), height));
    const uint32_t right = lround(fmin(fmax(p->center_x + across, 0), width));
    const uint32_t bottom = lround(fmin(fmax(p->center_y + down, 0), height));
    return (clml_face){left, top, right - left, bottom - top, face->cells, face->score};
}

static int compare_boxes(const void *first, const void *second)
{
    return face_compare(&((const boxed_face *)first)->box, &((const boxed_face *)second)->box);
}

clml_status network_make_faces(const network_face *faces, size_t count, uint32_t width,
                               uint32_t height, clml_faces **out, clml_error *error)
{
    g_autofree boxed_face *sorted = g_try_new(boxed_face, count + 1);
    clml_faces *result = sorted ? malloc(sizeof *result + count * sizeof *sorted) : NULL;
    if (!result) {
        return FAIL_MEMORY(error, "the faces");
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        sorted[kept] = (boxed_face){enclose(&faces[i], width, height), faces[i].pose};
        kept += sorted[kept].box.width > 0 && sorted[kept].box.height > 0;
    }
    qsort(sorted, kept, sizeof *sorted, compare_boxes);
    clml_face *boxes = (clml_face *)(result + 1);
    clml_face_pose *poses = (clml_face_pose *)(boxes + kept);
    for (size_t i = 0; i < kept; i++) {
        boxes[i] = sorted[i].box;
        poses[i] = sorted[i].pose;
    }
    *result = (clml_faces){kept, boxes, poses};
    *out = result;
    return CLML_OK;
}
