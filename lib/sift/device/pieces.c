#include "sift/device/pieces.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "sift/device/pass.h"

clml_status sift_pieces_repay(const sift_request *request, bool *do_repay, clml_error *error)
{
    size_t count;
    TRY(sched_partition_size(request->context, "sift", sift_pass_cost(request), &count, error));
    *do_repay = count > 1;
    return CLML_OK;
}

/* ---- Extracting ---- */

static clml_status detect_core(const sift_pass *pass, sift_piece *piece, sift_core core,
                               clml_error *error)
{
    TRY(sift_piece_build(piece, &pass->octave, core.area, pass->request->scales->planes, error));
    TRY(sift_piece_halve(piece, core.area, error));
    return sift_piece_detect(piece, core.area, error);
}

/* The smallest core that holds them. */
static sift_area core_around(const sift_candidate *strays, size_t count)
{
    sift_area core = {INT32_MAX, INT32_MAX, 0, 0};
    for (size_t i = 0; i < count; i++) {
        const int32_t x = strays[i].x / 2 * 2;
        const int32_t y = strays[i].y / 2 * 2;
        core = (sift_area){MIN(core.left, x), MIN(core.top, y), MAX(core.right, x + 2),
                           MAX(core.bottom, y + 2)};
    }
    return core;
}

static clml_status resume_core(const sift_pass *pass, sift_piece *piece, sift_core core,
                               clml_error *error)
{
    if (core.items == 0) {
        return CLML_OK;
    }
    const sift_candidate *strays = (const sift_candidate *)pass->items.items + core.first_item;
    TRY(sift_piece_build(piece, &pass->octave, core_around(strays, core.items),
                         pass->request->scales->planes, error));
    return sift_piece_resume(piece, strays, core.items, error);
}

/* Makes the workers' strays the items. */
static clml_status collect_strays(sift_pass *pass, clml_error *error)
{
    array *all = &pass->pieces[0].strays;
    for (sift_piece *piece = pass->pieces + 1; piece < pass->pieces + pass->partition.count;
         piece++) {
        if (!array_add(all, piece->strays.items, piece->strays.count, sizeof(sift_candidate))) {
            return FAIL_MEMORY(error, "the extrema");
        }
        piece->strays.count = 0;
    }
    const sift_candidate *strays = all->items;
    pass->places.count = 0;
    for (size_t i = 0; i < all->count; i++) {
        TRY(sift_pass_place(pass, strays[i].x, strays[i].y, i, error));
    }
    all->count = 0;
    return sift_pass_gather(pass, strays, sizeof *strays, error);
}

/* Each round takes a stray at least one of its few solves further. */
static clml_status detect_octave(sift_pass *pass, clml_error *error)
{
    sift_core_fn *run = detect_core;
    do {
        TRY(sift_pass_round(pass, run, error));
        TRY(collect_strays(pass, error));
        run = resume_core;
    } while (pass->items.count > 0);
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

/* Candidates of different pieces can settle on one pixel. Gives how many features are distinct. */
static size_t sort_features(const sift_pass *pass, feature *all)
{
    size_t count = 0;
    for (const sift_piece *piece = pass->pieces; piece < pass->pieces + pass->partition.count;
         piece++) {
        const sift_keypoint *keypoints = piece->keypoints.items;
        const uint8_t *descriptors = piece->descriptors.items;
        for (size_t i = 0; i < piece->keypoints.count; i++) {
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

static clml_status merge_features(const sift_pass *pass, features_block **out, clml_error *error)
{
    size_t count = 0;
    for (size_t i = 0; i < pass->partition.count; i++) {
        count += pass->pieces[i].keypoints.count;
    }
    feature *all = malloc(size_max(count, 1) * sizeof *all);
    if (!all) {
        return FAIL_MEMORY(error, "sorting the keypoints");
    }
    const double start = rt_clock();
    count = sort_features(pass, all);
    const clml_status status = features_create(count, out, error);
    for (size_t i = 0; status == CLML_OK && i < count; i++) {
        memcpy(&(*out)->keypoints[i], &all[i].keypoint, sizeof all[i].keypoint);
        memcpy((*out)->descriptors + i * CLML_SIFT_DESCRIPTOR_BYTES, all[i].descriptor,
               CLML_SIFT_DESCRIPTOR_BYTES);
    }
    free(all);
    rt_stage_done(pass->request->context, "sift.merge", start);
    return status;
}

static clml_status extract(sift_pass *pass, features_block **out, clml_error *error)
{
    const sift_request *request = pass->request;
    const uint32_t octaves =
        sift_octave_count(request->scales, request->gray.width, request->gray.height);
    TRY(sift_pass_start(pass, error));
    for (uint32_t i = 0; i < octaves; i++) {
        TRY(sift_pass_next_octave(pass, i, octaves, sift_detection_margin(request->scales, i),
                                  error));
        TRY(detect_octave(pass, error));
    }
    return merge_features(pass, out, error);
}

clml_status sift_pieces_extract(const sift_request *request, features_block **out,
                                clml_error *error)
{
    sift_pass pass = {.request = request};
    return sift_pass_end(&pass, extract(&pass, out, error), error);
}

/* ---- Describing given keypoints ---- */

static clml_status describe_core(const sift_pass *pass, sift_piece *piece, sift_core core,
                                 clml_error *error)
{
    const uint32_t planes = pass->request->scales->setup.layers + 1;
    TRY(sift_piece_build(piece, &pass->octave, core.area, planes, error));
    TRY(sift_piece_halve(piece, core.area, error));
    TRY(rt_finish(piece->workspace.stream, error)); /* The next piece may then change the plan. */
    if (core.items == 0) {
        return CLML_OK;
    }
    uint8_t *descriptors = pass->descriptors.items;
    return sift_piece_describe(piece, (const clml_keypoint *)pass->items.items + core.first_item,
                               core.items,
                               descriptors + core.first_item * CLML_SIFT_DESCRIPTOR_BYTES, error);
}

/* Starts an octave with the margin that its largest keypoint needs, and its keypoints as items. */
static clml_status start_describing(sift_pass *pass, uint32_t number, uint32_t octaves,
                                    const clml_keypoint *keypoints, size_t count, clml_error *error)
{
    const sift_scales *scales = pass->request->scales;
    const int32_t octave = scales->setup.first_octave + (int32_t)number;
    const float unit = ldexpf(1, -octave);
    float largest = 0;
    for (size_t i = 0; i < count; i++) {
        largest = keypoints[i].octave == octave ? fmaxf(largest, keypoints[i].size) : largest;
    }
    TRY(sift_pass_next_octave(pass, number, octaves,
                              sift_description_margin(scales, number, 0.5 * largest * unit),
                              error));
    pass->descriptors.count = 0;
    for (size_t i = 0; i < count; i++) {
        const clml_keypoint *k = &keypoints[i];
        if (k->octave == octave) {
            TRY(sift_pass_place(pass, (int32_t)(k->x * unit), (int32_t)(k->y * unit), i, error));
        }
    }
    if (pass->places.count > 0 &&
        !array_extend(&pass->descriptors, pass->places.count, CLML_SIFT_DESCRIPTOR_BYTES)) {
        return FAIL_MEMORY(error, "the descriptors");
    }
    return sift_pass_gather(pass, keypoints, sizeof *keypoints, error);
}

static clml_status describe(sift_pass *pass, const clml_keypoint *keypoints, size_t count,
                            uint8_t *descriptors, clml_error *error)
{
    uint32_t octaves = 0;
    for (size_t i = 0; i < count; i++) {
        octaves =
            size_max(octaves, keypoints[i].octave - pass->request->scales->setup.first_octave + 1);
    }
    TRY(sift_pass_start(pass, error));
    for (uint32_t number = 0; number < octaves; number++) {
        TRY(start_describing(pass, number, octaves, keypoints, count, error));
        TRY(sift_pass_round(pass, describe_core, error));
        const sift_placed *places = pass->places.items;
        for (size_t i = 0; i < pass->places.count; i++) {
            memcpy(descriptors + places[i].index * CLML_SIFT_DESCRIPTOR_BYTES,
                   (const uint8_t *)pass->descriptors.items + i * CLML_SIFT_DESCRIPTOR_BYTES,
                   CLML_SIFT_DESCRIPTOR_BYTES);
        }
    }
    return CLML_OK;
}

clml_status sift_pieces_describe(const sift_request *request, const clml_keypoint *keypoints,
                                 size_t count, uint8_t *descriptors, clml_error *error)
{
    sift_pass pass = {.request = request};
    return sift_pass_end(&pass, describe(&pass, keypoints, count, descriptors, error), error);
}
