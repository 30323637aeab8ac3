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

/* An item is a deferred candidate or a given keypoint. This says where one came from. */
typedef struct item_origin {
    size_t tile;
    size_t index; /* In the array that it was copied from. */
} item_origin;

/* The state for one image. Its octaves run in turn, each in one or more rounds over its tiles. */
typedef struct tiled_run {
    const sift_request *request;
    sched_partition partition;
    sift_tile_worker *workers; /* One for each device of the partition. */
    sift_tile_budget budget;
    sift_octave octave;
    array items;       /* This round's, sorted by tile. */
    array origins;     /* An item_origin for each item. */
    array descriptors; /* Of the items, if they are given keypoints. */
} tiled_run;

typedef struct tile_task {
    sift_area area;
    size_t first_item;
    size_t items;
} tile_task;

typedef clml_status tile_fn(const tiled_run *run, sift_tile_worker *worker, tile_task tile,
                            clml_error *error);

static sched_round image_cost(const sift_request *request)
{
    const sift_scales *scales = request->scales;
    const double first = (double)sift_octave_side(scales, request->gray.width, 0) *
                         sift_octave_side(scales, request->gray.height, 0);
    const double pixels = first * 4 / 3 * scales->planes;
    return (sched_round){{pixels * PIXEL_COST.bytes, pixels * PIXEL_COST.operations},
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

/* Frees the run, even after start_run failed, and returns `status`. */
static clml_status end_run(tiled_run *run, clml_status status, clml_error *error)
{
    sched_partition_end(&run->partition);
    for (size_t i = 0; run->workers && i < run->partition.count; i++) {
        sift_tile_worker_close(&run->workers[i]);
    }
    free(run->workers);
    free(run->origins.items);
    free(run->items.items);
    free(run->descriptors.items);
    if (status == CLML_ERROR_MEMORY) {
        error_prefix(error, "not enough memory for even one tile of a %ux%u image",
                     run->request->gray.width, run->request->gray.height);
    }
    return status;
}

/* If no tile fits the watchdog's bound together with its halo, the bound is doubled until one does.
 */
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
    run->origins.count = 0;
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
    sched_partition_divide(&run->partition, tiling->tile_rows);
    const rt_slicing rows = {tiling->height / 2, tiling->width / 2 * sizeof(float), NULL};
    return number + 1 < count ? rt_shared_create(run->partition.store, rows, "an octave's base",
                                                 &run->octave.next, error)
                              : CLML_OK;
}

/* Notes that item `index` lies at pixel (x, y) of the octave. */
static clml_status locate_item(tiled_run *run, int32_t x, int32_t y, size_t index,
                               clml_error *error)
{
    const item_origin added = {sift_tiling_tile_at(&run->octave.tiling, x, y), index};
    return array_add(&run->origins, &added, 1, sizeof added) ? CLML_OK
                                                             : FAIL_MEMORY(error, "the keypoints");
}

static int compare_tiles(const void *first, const void *second)
{
    const size_t a = ((const item_origin *)first)->tile;
    const size_t b = ((const item_origin *)second)->tile;
    return (a > b) - (a < b);
}

/* Copies the located items out of `from`, sorted by tile. */
static clml_status gather_items(tiled_run *run, const void *from, size_t item_bytes,
                                clml_error *error)
{
    const size_t count = run->origins.count;
    run->items.count = 0;
    if (count == 0) {
        return CLML_OK;
    }
    uint8_t *items = array_extend(&run->items, count, item_bytes);
    if (!items) {
        return FAIL_MEMORY(error, "the keypoints");
    }
    item_origin *origins = run->origins.items;
    qsort(origins, count, sizeof *origins, compare_tiles);
    for (size_t i = 0; i < count; i++) {
        memcpy(items + i * item_bytes, (const uint8_t *)from + origins[i].index * item_bytes,
               item_bytes);
    }
    return CLML_OK;
}

/* The number of items in the tiles before this one. */
static size_t items_before(const tiled_run *run, size_t tile)
{
    const item_origin *origins = run->origins.items;
    size_t low = 0;
    for (size_t high = run->origins.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (origins[middle].tile < tile) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

typedef struct round_job {
    const tiled_run *run;
    tile_fn *process;
} round_job;

static clml_status run_tile_row(const sched_worker *on, size_t tile_row, void *user,
                                clml_error *error)
{
    const round_job *job = user;
    const tiled_run *run = job->run;
    const sift_tiling *tiling = &run->octave.tiling;
    for (size_t number = tile_row * tiling->columns; number < (tile_row + 1) * tiling->columns;
         number++) {
        const size_t first = items_before(run, number);
        const tile_task tile = {sift_tiling_tile(tiling, number), first,
                                items_before(run, number + 1) - first};
        TRY(job->process(run, &run->workers[on->index], tile, error));
    }
    return CLML_OK;
}

/* Processes every tile of the octave, on the devices' threads, and waits. */
static clml_status run_round(tiled_run *run, tile_fn *process, clml_error *error)
{
    TRY(sched_partition_round(&run->partition, run_tile_row, &(round_job){run, process}, error));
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

static clml_status detect_tile(const tiled_run *run, sift_tile_worker *worker, tile_task tile,
                               clml_error *error)
{
    TRY(sift_tile_build(worker, &run->octave, tile.area, run->request->scales->planes, error));
    TRY(sift_tile_halve(worker, tile.area, error));
    return sift_tile_detect(worker, tile.area, error);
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

static clml_status resume_tile(const tiled_run *run, sift_tile_worker *worker, tile_task tile,
                               clml_error *error)
{
    if (tile.items == 0) {
        return CLML_OK;
    }
    const sift_candidate *deferred = (const sift_candidate *)run->items.items + tile.first_item;
    TRY(sift_tile_build(worker, &run->octave, tile_around(deferred, tile.items),
                        run->request->scales->planes, error));
    return sift_tile_resume(worker, deferred, tile.items, error);
}

/* Makes all workers' deferred candidates the next round's items. */
static clml_status collect_deferred(tiled_run *run, clml_error *error)
{
    array *all = &run->workers[0].deferred;
    for (sift_tile_worker *worker = run->workers + 1; worker < run->workers + run->partition.count;
         worker++) {
        if (!array_add(all, worker->deferred.items, worker->deferred.count,
                       sizeof(sift_candidate))) {
            return FAIL_MEMORY(error, "the extrema");
        }
        worker->deferred.count = 0;
    }
    const sift_candidate *deferred = all->items;
    run->origins.count = 0;
    for (size_t i = 0; i < all->count; i++) {
        TRY(locate_item(run, deferred[i].x, deferred[i].y, i, error));
    }
    all->count = 0;
    return gather_items(run, deferred, sizeof *deferred, error);
}

/* This ends, since each round advances a deferred candidate by one of its SIFT_MAX_SOLVES steps. */
static clml_status detect_octave(tiled_run *run, clml_error *error)
{
    tile_fn *process = detect_tile;
    do {
        TRY(run_round(run, process, error));
        TRY(collect_deferred(run, error));
        process = resume_tile;
    } while (run->items.count > 0);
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

/* Also drops duplicates, since candidates of two tiles can converge on one pixel. Returns the
 * count. */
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
    feature *all = malloc(size_max(count, 1) * sizeof *all);
    if (!all) {
        return FAIL_MEMORY(error, "sorting the keypoints");
    }
    const double start = rt_clock();
    count = sort_features(run, all);
    const clml_status status = features_create(NULL, count, out, error);
    for (size_t i = 0; status == CLML_OK && i < count; i++) {
        memcpy(&(*out)->keypoints[i], &all[i].keypoint, sizeof all[i].keypoint);
        memcpy((*out)->descriptors + i * CLML_SIFT_DESCRIPTOR_BYTES, all[i].descriptor,
               CLML_SIFT_DESCRIPTOR_BYTES);
    }
    free(all);
    rt_stage_done(run->request->context, "sift.merge", start);
    return status;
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

static clml_status describe_tile(const tiled_run *run, sift_tile_worker *worker, tile_task tile,
                                 clml_error *error)
{
    const uint32_t planes = run->request->scales->setup.layers + 1;
    TRY(sift_tile_build(worker, &run->octave, tile.area, planes, error));
    TRY(sift_tile_halve(worker, tile.area, error));
    TRY(rt_finish(worker->workspace.stream, error)); /* The next tile may then change the plan. */
    if (tile.items == 0) {
        return CLML_OK;
    }
    uint8_t *descriptors = run->descriptors.items;
    return sift_tile_describe(worker, (const clml_keypoint *)run->items.items + tile.first_item,
                              tile.items,
                              descriptors + tile.first_item * CLML_SIFT_DESCRIPTOR_BYTES, error);
}

/* Starts an octave with the margin that its largest keypoint needs, and its keypoints as items. */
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
    run->descriptors.count = 0;
    for (size_t i = 0; i < count; i++) {
        const clml_keypoint *k = &keypoints[i];
        if (k->octave == octave) {
            TRY(locate_item(run, (int32_t)(k->x * unit), (int32_t)(k->y * unit), i, error));
        }
    }
    if (run->origins.count > 0 &&
        !array_extend(&run->descriptors, run->origins.count, CLML_SIFT_DESCRIPTOR_BYTES)) {
        return FAIL_MEMORY(error, "the descriptors");
    }
    return gather_items(run, keypoints, sizeof *keypoints, error);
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
        const item_origin *origins = run->origins.items;
        for (size_t i = 0; i < run->origins.count; i++) {
            memcpy(descriptors + origins[i].index * CLML_SIFT_DESCRIPTOR_BYTES,
                   (const uint8_t *)run->descriptors.items + i * CLML_SIFT_DESCRIPTOR_BYTES,
                   CLML_SIFT_DESCRIPTOR_BYTES);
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
