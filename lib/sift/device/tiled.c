#include "sift/device/tiled.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "sift/device/tile_worker.h"

/* The cost of one pixel of a plane: the blur reads and writes it, and the search and histograms
 * read it. */
static const sched_cost PIXEL_COST = {.bytes = 16, .operations = 150};
/* The devices' setup and the small octaves' latency, as an equivalent number of bytes moved. */
static const double SETUP_BYTES = 8e6;

/* What a round has for one tile: deferred candidates, or given keypoints. */
typedef struct tile_items {
    array items;
    array indices;     /* For each given keypoint, its size_t index in the caller's array. */
    array descriptors; /* Of the given keypoints. */
} tile_items;

typedef clml_status tile_fn(sift_tile_worker *worker, const sift_octave *octave, sift_area tile,
                            tile_items *given, clml_error *error);

/* The state for one image. Its octaves run in turn, each in one or more rounds over its tiles. */
typedef struct tiled_run {
    const sift_request *request;
    sched_partition partition;
    sift_tile_worker *workers; /* One for each device of the partition. */
    sift_tile_budget budget;
    sift_octave octave;
    array tiles;      /* A tile_items for each tile of the octave. */
    tile_fn *process; /* What this round does with a tile. */
} tiled_run;

static sched_round_cost image_cost(const sift_request *request)
{
    const sift_scales *scales = request->scales;
    const double first = (double)sift_octave_side(scales, request->gray.width, 0) *
                         sift_octave_side(scales, request->gray.height, 0);
    const double pixels = first * 4 / 3 * scales->planes;
    return (sched_round_cost){{pixels * PIXEL_COST.bytes, pixels * PIXEL_COST.operations},
                              first / 3 * sizeof(float) + SETUP_BYTES};
}

static clml_status start_run(tiled_run *run, clml_error *error)
{
    const sift_request *request = run->request;
    const clml_image *gray = &request->gray;
    TRY(sched_partition_start(&run->partition, request->context, "sift", image_cost(request),
                              error));
    run->workers = calloc(run->partition.count, sizeof *run->workers);
    if (!run->workers) {
        return FAIL_MEMORY(error, "the tiles of an image");
    }
    run->budget = (sift_tile_budget){SIZE_MAX, SIZE_MAX, 1, run->partition.count, SIZE_MAX};
    for (size_t i = 0; i < run->partition.count; i++) {
        TRY(sift_tile_worker_open(&run->workers[i], &run->partition.workers[i], request->scales,
                                  &run->budget, error));
    }
    const size_t pitch =
        sift_plane_pitch(sift_octave_side(request->scales, gray->width, 0), run->budget.vector);
    run->budget.plane_floats = size_min(run->budget.plane_floats,
                                        pitch * sift_octave_side(request->scales, gray->height, 0));
    for (size_t i = 0; i < run->partition.count; i++) {
        TRY(sift_tile_worker_reserve(&run->workers[i], &run->budget, error));
    }
    return rt_shared_borrow(run->partition.store, (rt_slicing){gray->height, gray->width, NULL},
                            gray->data, "the pixels", &run->octave.next, error);
}

static void free_tiles(tiled_run *run)
{
    tile_items *tiles = run->tiles.items;
    for (size_t i = 0; i < run->tiles.count; i++) {
        array_free(&tiles[i].items);
        array_free(&tiles[i].indices);
        array_free(&tiles[i].descriptors);
    }
    array_free(&run->tiles);
}

/* Frees the run, even after start_run failed, and returns `status`. */
static clml_status end_run(tiled_run *run, clml_status status, clml_error *error)
{
    sched_partition_end(&run->partition);
    for (size_t i = 0; run->workers && i < run->partition.count; i++) {
        sift_tile_worker_close(&run->workers[i]);
    }
    free(run->workers);
    free_tiles(run);
    if (status == CLML_ERROR_MEMORY) {
        error_prefix(error, "not enough memory for even one tile of a %ux%u image",
                     run->request->gray.width, run->request->gray.height);
    }
    return status;
}

/* The watchdog's bound is doubled until a tile with its halo fits it. */
static bool choose_tiling(tiled_run *run)
{
    sift_tile_budget budget = run->budget;
    for (size_t pixels = budget.launch_pixels;; pixels = size_mul(pixels, 2)) {
        budget.plane_floats = size_min(pixels, run->budget.plane_floats);
        if (sift_tiling_choose(&run->octave.tiling, run->request->scales, &budget)) {
            return true;
        }
        if (budget.plane_floats == run->budget.plane_floats) {
            return false;
        }
    }
}

static clml_status start_octave(tiled_run *run, uint32_t number, uint32_t count, int32_t margin,
                                clml_error *error)
{
    const sift_request *request = run->request;
    rt_shared_destroy(run->octave.source);
    free_tiles(run);
    run->octave = (sift_octave){.source = run->octave.next};
    sift_tiling *tiling = &run->octave.tiling;
    tiling->octave = number;
    tiling->width = (int32_t)sift_octave_side(request->scales, request->gray.width, number);
    tiling->height = (int32_t)sift_octave_side(request->scales, request->gray.height, number);
    tiling->margin = margin;
    if (!choose_tiling(run)) {
        return FAIL(error, CLML_ERROR_MEMORY,
                    "with a halo of %d pixels, it exceeds the largest tile size, or what "
                    "the device or the memory limit leaves",
                    margin);
    }
    if (!array_append(&run->tiles, tiling->columns * tiling->tile_rows, sizeof(tile_items))) {
        return FAIL_MEMORY(error, "the tiles of an image");
    }
    sched_partition_divide(&run->partition, tiling->tile_rows);
    const rt_slicing rows = {tiling->height / 2, tiling->width / 2 * sizeof(float), NULL};
    return number + 1 < count ? rt_shared_create(run->partition.store, rows, "an octave's base",
                                                 &run->octave.next, error)
                              : CLML_OK;
}

/* The items of the tile that holds pixel (x, y) of the octave. */
static tile_items *items_at(const tiled_run *run, int32_t x, int32_t y)
{
    return (tile_items *)run->tiles.items + sift_tiling_tile_at(&run->octave.tiling, x, y);
}

static clml_status run_tile_row(const sched_worker *on, size_t tile_row, void *user,
                                clml_error *error)
{
    const tiled_run *run = user;
    const sift_tiling *tiling = &run->octave.tiling;
    tile_items *tiles = run->tiles.items;
    for (size_t i = tile_row * tiling->columns; i < (tile_row + 1) * tiling->columns; i++) {
        TRY(run->process(&run->workers[on->index], &run->octave, sift_tiling_tile(tiling, i),
                         &tiles[i], error));
    }
    return CLML_OK;
}

/* Processes every tile of the octave, on the devices' threads, and waits. */
static clml_status run_round(tiled_run *run, tile_fn *process, clml_error *error)
{
    run->process = process;
    TRY(sched_partition_round(&run->partition, false, run_tile_row, run, error));
    return sched_partition_finish(&run->partition, error);
}

clml_status sift_tiled_pays_off(const sift_request *request, bool *pays_off, clml_error *error)
{
    sched_pool pool;
    TRY(sched_pool_init(&pool, request->context, "sift", image_cost(request), false, error));
    *pays_off = pool.count > 1;
    return CLML_OK;
}

/* ---- Extracting ---- */

static clml_status detect_tile(sift_tile_worker *worker, const sift_octave *octave, sift_area tile,
                               G_GNUC_UNUSED tile_items *given, clml_error *error)
{
    TRY(sift_tile_build(worker, octave, tile, worker->workspace.program.scales->planes, error));
    TRY(sift_tile_halve(worker, tile, error));
    return sift_tile_detect(worker, tile, error);
}

/* The smallest tile that holds the candidates. */
static sift_area tile_around(const sift_candidate *deferred, size_t count)
{
    sift_area tile = {INT32_MAX, INT32_MAX, 0, 0};
    for (size_t i = 0; i < count; i++) {
        const int32_t x = deferred[i].x / 2 * 2;
        const int32_t y = deferred[i].y / 2 * 2;
        tile = (sift_area){MIN(tile.left, x), MIN(tile.top, y), MAX(tile.right, x + 2),
                           MAX(tile.bottom, y + 2)};
    }
    return tile;
}

static clml_status resume_tile(sift_tile_worker *worker, const sift_octave *octave,
                               G_GNUC_UNUSED sift_area tile, tile_items *given, clml_error *error)
{
    const sift_candidate *deferred = given->items.items;
    const size_t count = given->items.count;
    if (count == 0) {
        return CLML_OK;
    }
    given->items.count = 0;
    TRY(sift_tile_build(worker, octave, tile_around(deferred, count),
                        worker->workspace.program.scales->planes, error));
    return sift_tile_resume(worker, deferred, count, error);
}

/* Moves the workers' deferred candidates to their tiles, and counts them. */
static clml_status collect_deferred(tiled_run *run, size_t *count, clml_error *error)
{
    *count = 0;
    for (size_t i = 0; i < run->partition.count; i++) {
        array *deferred = &run->workers[i].deferred;
        for (size_t j = 0; j < deferred->count; j++) {
            const sift_candidate *c = (const sift_candidate *)deferred->items + j;
            if (!array_add(&items_at(run, c->x, c->y)->items, c, 1, sizeof *c)) {
                return FAIL_MEMORY(error, "the extrema");
            }
        }
        *count += deferred->count;
        deferred->count = 0;
    }
    return CLML_OK;
}

/* This ends, since each round advances a deferred candidate by one of its SIFT_MAX_SOLVES steps. */
static clml_status detect_octave(tiled_run *run, clml_error *error)
{
    size_t deferred = 0;
    do {
        TRY(run_round(run, deferred > 0 ? resume_tile : detect_tile, error));
        TRY(collect_deferred(run, &deferred, error));
    } while (deferred > 0);
    return CLML_OK;
}

typedef struct feature {
    sift_keypoint keypoint;
    const uint8_t *descriptor;
} feature;

static int compare_features(const void *a, const void *b)
{
    return sift_compare_keypoints(((const feature *)a)->keypoint, ((const feature *)b)->keypoint);
}

/* Returns their count without duplicates: candidates of two tiles can converge on one pixel. */
static size_t sort_features(const tiled_run *run, feature *all)
{
    size_t count = 0;
    for (const sift_tile_worker *worker = run->workers;
         worker < run->workers + run->partition.count; worker++) {
        const sift_keypoint *keypoints = worker->keypoints.items;
        const uint8_t *descriptors = worker->descriptors.items;
        for (size_t i = 0; i < worker->keypoints.count; i++) {
            all[count++] = (feature){keypoints[i], descriptors + i * CLML_SIFT_DESCRIPTOR_BYTES};
        }
    }
    qsort(all, count, sizeof *all, compare_features);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || compare_features(&all[kept - 1], &all[i]) != 0) {
            all[kept++] = all[i];
        }
    }
    return kept;
}

static clml_status merge_features(const tiled_run *run, features_block **out, clml_error *error)
{
    size_t count = 0;
    for (size_t i = 0; i < run->partition.count; i++) {
        count += run->workers[i].keypoints.count;
    }
    g_autofree feature *all = malloc(size_max(count, 1) * sizeof *all);
    if (!all) {
        return FAIL_MEMORY(error, "sorting the keypoints");
    }
    const double start = rt_clock();
    count = sort_features(run, all);
    TRY(features_create(NULL, count, out, error));
    for (size_t i = 0; i < count; i++) {
        memcpy(&(*out)->keypoints[i], &all[i].keypoint, sizeof all[i].keypoint);
        memcpy((*out)->descriptors + i * CLML_SIFT_DESCRIPTOR_BYTES, all[i].descriptor,
               CLML_SIFT_DESCRIPTOR_BYTES);
    }
    rt_stage_done(run->request->context, "sift.merge", start);
    return CLML_OK;
}

static clml_status extract(tiled_run *run, features_block **out, clml_error *error)
{
    const sift_request *request = run->request;
    const uint32_t octaves =
        sift_octave_count(request->scales, request->gray.width, request->gray.height);
    TRY(start_run(run, error));
    for (uint32_t i = 0; i < octaves; i++) {
        TRY(start_octave(run, i, octaves, sift_detection_margin(request->scales, i), error));
        TRY(detect_octave(run, error));
    }
    return merge_features(run, out, error);
}

clml_status sift_tiled_extract(const sift_request *request, features_block **out, clml_error *error)
{
    tiled_run run = {.request = request};
    return end_run(&run, extract(&run, out, error), error);
}

/* ---- Describing given keypoints ---- */

static clml_status describe_tile(sift_tile_worker *worker, const sift_octave *octave,
                                 sift_area tile, tile_items *given, clml_error *error)
{
    sift_workspace *workspace = &worker->workspace;
    TRY(sift_tile_build(worker, octave, tile, workspace->setup.layers + 1, error));
    TRY(sift_tile_halve(worker, tile, error));
    TRY(rt_finish(workspace->stream, error)); /* The next tile may then change the plan. */
    return sift_workspace_describe_given(workspace, given->items.items, given->items.count,
                                         worker->capacity, given->descriptors.items, error);
}

/* Starts an octave with the margin for its largest keypoint, and gives the tiles their keypoints.
 */
static clml_status start_describing(tiled_run *run, uint32_t number, uint32_t octaves,
                                    const clml_keypoint *keypoints, size_t count, clml_error *error)
{
    const sift_scales *scales = run->request->scales;
    const int32_t octave = scales->setup.first_octave + (int32_t)number;
    const float unit = ldexpf(1, -octave);
    float largest = 0;
    for (size_t i = 0; i < count; i++) {
        largest = keypoints[i].octave == octave ? fmaxf(largest, keypoints[i].size) : largest;
    }
    TRY(start_octave(run, number, octaves,
                     sift_description_margin(scales, number, 0.5 * largest * unit), error));
    for (size_t i = 0; i < count; i++) {
        const clml_keypoint *k = &keypoints[i];
        if (k->octave != octave) {
            continue;
        }
        tile_items *tile = items_at(run, (int32_t)(k->x * unit), (int32_t)(k->y * unit));
        if (!array_add(&tile->items, k, 1, sizeof *k) ||
            !array_add(&tile->indices, &i, 1, sizeof i) ||
            !array_extend(&tile->descriptors, 1, CLML_SIFT_DESCRIPTOR_BYTES)) {
            return FAIL_MEMORY(error, "the keypoints");
        }
    }
    return CLML_OK;
}

static clml_status describe(tiled_run *run, const clml_keypoint *keypoints, size_t count,
                            uint8_t *descriptors, clml_error *error)
{
    uint32_t octaves = 0;
    for (size_t i = 0; i < count; i++) {
        octaves =
            size_max(octaves, keypoints[i].octave - run->request->scales->setup.first_octave + 1);
    }
    TRY(start_run(run, error));
    for (uint32_t number = 0; number < octaves; number++) {
        TRY(start_describing(run, number, octaves, keypoints, count, error));
        TRY(run_round(run, describe_tile, error));
        for (size_t i = 0; i < run->tiles.count; i++) {
            const tile_items *tile = (const tile_items *)run->tiles.items + i;
            features_scatter(descriptors, tile->indices.items, tile->descriptors.items,
                             tile->items.count);
        }
    }
    return CLML_OK;
}

clml_status sift_tiled_describe(const sift_request *request, const clml_keypoint *keypoints,
                                size_t count, uint8_t *descriptors, clml_error *error)
{
    tiled_run run = {.request = request};
    return end_run(&run, describe(&run, keypoints, count, descriptors, error), error);
}
