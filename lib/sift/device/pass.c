#include "sift/device/pass.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"

/* For a pixel of a plane: the blur reads and writes it, and the search and histograms read it. */
static const sched_cost PIXEL_COST = {.bytes = 16, .operations = 150};
/* Setting up the devices, and the small octaves' waits, take as long as moving this much. */
static const double SETUP_BYTES = 8e6;

sched_round sift_pass_cost(const sift_request *request)
{
    const sift_scales *scales = request->scales;
    const double first = (double)sift_octave_side(scales, request->gray.width, 0) *
                         sift_octave_side(scales, request->gray.height, 0);
    const double pixels = first * 4 / 3 * scales->planes;
    return (sched_round){{pixels * PIXEL_COST.bytes, pixels * PIXEL_COST.operations},
                         first / 3 * sizeof(float) + SETUP_BYTES};
}

clml_status sift_pass_start(sift_pass *pass, clml_error *error)
{
    const sift_request *request = pass->request;
    const clml_image *gray = &request->gray;
    TRY(sched_partition_start(&pass->partition, request->context, "sift", sift_pass_cost(request),
                              error));
    pass->pieces = calloc(pass->partition.count, sizeof *pass->pieces);
    if (!pass->pieces) {
        return FAIL_MEMORY(error, "the pieces of an image");
    }
    pass->room = (sift_room){SIZE_MAX, SIZE_MAX, 1, pass->partition.count, SIZE_MAX};
    for (size_t i = 0; i < pass->partition.count; i++) {
        TRY(sift_piece_open(&pass->pieces[i], &pass->partition.workers[i], request->scales,
                            &pass->room, error));
    }
    const size_t pitch =
        sift_plane_pitch(sift_octave_side(request->scales, gray->width, 0), pass->room.vector);
    pass->room.plane_floats = size_min(pass->room.plane_floats,
                                       pitch * sift_octave_side(request->scales, gray->height, 0));
    for (size_t i = 0; i < pass->partition.count; i++) {
        TRY(sift_piece_reserve(&pass->pieces[i], &pass->room, error));
    }
    return rt_shared_borrow(pass->partition.store, (rt_slicing){gray->height, gray->width, NULL},
                            gray->data, "the pixels", &pass->octave.next, error);
}

clml_status sift_pass_end(sift_pass *pass, clml_status status, clml_error *error)
{
    sched_partition_end(&pass->partition);
    for (size_t i = 0; pass->pieces && i < pass->partition.count; i++) {
        sift_piece_close(&pass->pieces[i]);
    }
    free(pass->pieces);
    free(pass->places.items);
    free(pass->items.items);
    free(pass->descriptors.items);
    if (status == CLML_ERROR_MEMORY) {
        error_prefix(error, "no room for even a piece of a %ux%u image", pass->request->gray.width,
                     pass->request->gray.height);
    }
    return status;
}

/* A window must hold its margins, so it outgrows a watchdog's bound as little as it can. */
static bool choose_cut(sift_pass *pass)
{
    sift_room room = pass->room;
    for (size_t pixels = room.launch_pixels;; pixels = size_mul(pixels, 2)) {
        room.plane_floats = size_min(pixels, pass->room.plane_floats);
        if (sift_cut_choose(&pass->octave.cut, pass->request->scales, &room)) {
            return true;
        }
        if (room.plane_floats == pass->room.plane_floats) {
            return false;
        }
    }
}

clml_status sift_pass_next_octave(sift_pass *pass, uint32_t number, uint32_t count, int32_t margin,
                                  clml_error *error)
{
    const sift_request *request = pass->request;
    rt_shared_destroy(pass->octave.source);
    pass->places.count = 0;
    pass->octave = (sift_octave){.source = pass->octave.next};
    sift_cut *cut = &pass->octave.cut;
    cut->octave = number;
    cut->width = (int32_t)sift_octave_side(request->scales, request->gray.width, number);
    cut->height = (int32_t)sift_octave_side(request->scales, request->gray.height, number);
    cut->margin = margin;
    if (!choose_cut(pass)) {
        return FAIL(error, CLML_ERROR_MEMORY,
                    "with margins of %d pixels, it is past the largest size of a piece, or what "
                    "the device or the memory limit leaves",
                    margin);
    }
    sched_partition_divide(&pass->partition, cut->bands);
    const rt_slicing rows = {cut->height / 2, cut->width / 2 * sizeof(float), NULL};
    return number + 1 < count ? rt_shared_create(pass->partition.store, rows, "an octave's base",
                                                 &pass->octave.next, error)
                              : CLML_OK;
}

clml_status sift_pass_place(sift_pass *pass, int32_t x, int32_t y, size_t index, clml_error *error)
{
    const sift_placed added = {sift_cut_core_at(&pass->octave.cut, x, y), index};
    return array_add(&pass->places, &added, 1, sizeof added) ? CLML_OK
                                                             : FAIL_MEMORY(error, "the keypoints");
}

static int compare_cores(const void *first, const void *second)
{
    const size_t a = ((const sift_placed *)first)->core;
    const size_t b = ((const sift_placed *)second)->core;
    return (a > b) - (a < b);
}

clml_status sift_pass_gather(sift_pass *pass, const void *from, size_t item_bytes,
                             clml_error *error)
{
    const size_t count = pass->places.count;
    pass->items.count = 0;
    if (count == 0) {
        return CLML_OK;
    }
    uint8_t *items = array_extend(&pass->items, count, item_bytes);
    if (!items) {
        return FAIL_MEMORY(error, "the keypoints");
    }
    sift_placed *places = pass->places.items;
    qsort(places, count, sizeof *places, compare_cores);
    for (size_t i = 0; i < count; i++) {
        memcpy(items + i * item_bytes, (const uint8_t *)from + places[i].index * item_bytes,
               item_bytes);
    }
    return CLML_OK;
}

/* The number of items in the cores before this one. */
static size_t items_before(const sift_pass *pass, size_t core)
{
    const sift_placed *places = pass->places.items;
    size_t low = 0;
    for (size_t high = pass->places.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (places[middle].core < core) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

typedef struct round_job {
    const sift_pass *pass;
    sift_core_fn *run;
} round_job;

static clml_status run_band(const sched_worker *worker, size_t band, void *user, clml_error *error)
{
    const round_job *job = user;
    const sift_pass *pass = job->pass;
    const sift_cut *cut = &pass->octave.cut;
    for (size_t number = band * cut->columns; number < (band + 1) * cut->columns; number++) {
        const size_t first = items_before(pass, number);
        const sift_core core = {sift_cut_core(cut, number), first,
                                items_before(pass, number + 1) - first};
        TRY(job->run(pass, &pass->pieces[worker->index], core, error));
    }
    return CLML_OK;
}

clml_status sift_pass_round(sift_pass *pass, sift_core_fn *run, clml_error *error)
{
    TRY(sched_partition_round(&pass->partition, run_band, &(round_job){pass, run}, error));
    return sched_partition_finish(&pass->partition, error);
}
