#include "sift/device/tile_worker.h"

#include <glib.h>
#include <stdlib.h>

#include "core/error.h"

enum {
    /* Larger windows would save under a tenth in halos, and overlap less with transfers. */
    MAX_PLANE_FLOATS = 1 << 24,
    /* No two neighbouring directions are both peaks. */
    MAX_ORIENTATIONS = SIFT_DIRECTIONS / 2,
    /* The keypoints of a single pixel must always fit a queue. */
    MIN_CAPACITY = SIFT_MAX_LAYERS * MAX_ORIENTATIONS,
    KEYPOINT_BYTES =
        2 * (sizeof(sift_candidate) + sizeof(sift_keypoint)) + CLML_SIFT_DESCRIPTOR_BYTES,
    /* The tables, the smallest queues, and what rounding adds to small buffers. */
    FIXED_BYTES = MIN_CAPACITY * KEYPOINT_BYTES + (48 << 10),
    /* Fractions of the device's free memory. */
    SCRATCH_DIVISOR = 16,
    SHARED_DIVISOR = 3,
    SPARE_DIVISOR = 8, /* Buffers are rounded up by that much. */
};

clml_status sift_tile_worker_open(sift_tile_worker *worker, const sched_worker *on,
                                  const sift_scales *scales, sift_tile_budget *budget,
                                  clml_error *error)
{
    const sched *scheduler = &on->scheduler;
    sift_workspace *workspace = &worker->workspace;
    TRY(sift_workspace_open(workspace, scheduler->device, on->stream, scales, error));
    TRY(sift_program_add_copy(&workspace->program, error));
    TRY(sift_workspace_bound_scratch(
        workspace, rt_device_free_bytes(scheduler->device) / SCRATCH_DIVISOR, error));

    size_t bytes = rt_device_free_bytes(scheduler->device);
    bytes -= size_min(bytes / SPARE_DIVISOR + FIXED_BYTES, bytes);
    const size_t shared_bytes = size_min(bytes / SHARED_DIVISOR, scheduler->buffer_bytes);
    const size_t planes_bytes = scales->planes * sizeof(float);
    /* A pixel takes a float in each plane, a mark bit for each layer, and some queue space. */
    const size_t pixel_bytes =
        planes_bytes +
        size_div_up(scales->setup.layers * SIFT_PIXELS_PER_KEYPOINT / 8 + KEYPOINT_BYTES,
                    SIFT_PIXELS_PER_KEYPOINT);
    const size_t floats =
        size_min((bytes - shared_bytes) / pixel_bytes, scheduler->buffer_bytes / planes_bytes);
    budget->plane_floats = size_min(budget->plane_floats, size_min(floats, MAX_PLANE_FLOATS));
    budget->launch_pixels = size_min(budget->launch_pixels, workspace->launch_pixels);
    budget->shared_bytes = size_min(budget->shared_bytes, shared_bytes);
    budget->vector = size_max(budget->vector, scheduler->vector);
    return CLML_OK;
}

/* Everything is reserved now, because the shared buffers then take all remaining memory. */
clml_status sift_tile_worker_reserve(sift_tile_worker *worker, const sift_tile_budget *budget,
                                     clml_error *error)
{
    sift_workspace *workspace = &worker->workspace;
    const sift_scales *scales = workspace->program.scales;
    rt_device *device = workspace->program.scheduler.device;
    sift_plan *plan = &workspace->plan;
    plan->octaves = 1;
    plan->job_count = plan->phase_count = scales->planes;
    plan->segment_floats[0] = scales->planes * budget->plane_floats;
    plan->mark_count = scales->setup.layers * budget->plane_floats;
    worker->capacity = size_max(
        size_min(budget->plane_floats / SIFT_PIXELS_PER_KEYPOINT, workspace->launch_keypoints),
        MIN_CAPACITY);
    TRY(sift_workspace_load_plan(workspace, error));
    for (size_t i = 0; i < SIFT_QUEUES; i++) {
        workspace->queues[i].capacity = worker->capacity;
    }
    TRY(sift_workspace_start_detection(workspace, workspace->stream, error));
    TRY(rt_buffer_reserve(device, &workspace->descriptors[0],
                          worker->capacity * CLML_SIFT_DESCRIPTOR_BYTES, "the descriptors", error));
    TRY(rt_buffer_reserve(device, &workspace->sync_state, sizeof(sched_grid_state), "a barrier",
                          error));
    return rt_upload_table(workspace->stream, &worker->searched_table, worker->searched,
                           sizeof worker->searched, "SIFT's tables", error);
}

void sift_tile_worker_close(sift_tile_worker *worker)
{
    sift_workspace_close(&worker->workspace);
    rt_buffer_release(worker->searched_table);
    free(worker->keypoints.items);
    free(worker->descriptors.items);
    free(worker->deferred.items);
}

/* The area in packed rows of `pitch` pixels, counted from its first row. */
static sift_plane in_rows(sift_area area, int32_t pitch)
{
    return (sift_plane){.offset = area.left,
                        .width = area.right - area.left,
                        .height = area.bottom - area.top,
                        .pitch = pitch};
}

static rt_arg rows_of(rt_shared *shared, rt_access access, sift_area area)
{
    return RT_SLICES(shared, access, area.top, area.bottom - area.top);
}

static sift_area halved(sift_area area)
{
    return (sift_area){area.left / 2, area.top / 2, area.right / 2, area.bottom / 2};
}

/* The part of a window's plane that an area of the octave covers. */
static sift_plane part_of(sift_plane plane, sift_area area)
{
    plane.offset += (size_t)(area.top - plane.top) * plane.pitch + (area.left - plane.left);
    plane.width = area.right - area.left;
    plane.height = area.bottom - area.top;
    return plane;
}

static clml_status copy(sift_workspace *workspace, sift_copy_job job, rt_arg source, rt_arg target,
                        clml_error *error)
{
    const rt_arg args[] = {RT_VALUE(job), source, target};
    return sched_enqueue(workspace->stream, &workspace->program.copy, "sift.copy",
                         job.target.height, job.target.height, args, COUNT_OF(args), error);
}

clml_status sift_tile_build(sift_tile_worker *worker, const sift_octave *octave, sift_area tile,
                            uint32_t planes, clml_error *error)
{
    sift_workspace *workspace = &worker->workspace;
    const sift_scales *scales = workspace->program.scales;
    const sift_plan_limits limits = sift_workspace_limits(workspace);
    worker->octave = octave;
    worker->window = sift_tiling_window(&octave->tiling, tile);
    workspace->setup.first_octave = scales->setup.first_octave + (int32_t)octave->tiling.octave;
    sift_plan *plan = &workspace->plan;
    TRY(sift_plan_start(plan, scales, worker->window, 1, &limits, error));
    if (octave->tiling.octave == 0) {
        const bool is_doubled = scales->setup.first_octave < 0;
        const sift_area pixels = is_doubled ? halved(worker->window) : worker->window;
        plan->jobs[0].source = in_rows(pixels, octave->tiling.width >> is_doubled);
        TRY(sift_workspace_load_plan(workspace, error));
        return sift_workspace_blur(workspace, rows_of(octave->source, RT_READ, pixels), 0, planes,
                                   error);
    }
    const sift_copy_job base = {in_rows(worker->window, octave->tiling.width), plan->planes[0], 1,
                                plan->planes[0].pitch};
    TRY(sift_workspace_load_plan(workspace, error));
    TRY(copy(workspace, base, rows_of(octave->source, RT_READ, worker->window),
             RT_PRIVATE(workspace->segments[0]), error));
    /* The weights stand in for the image, which these blurs do not read. */
    return sift_workspace_blur(workspace, RT_REPLICATED(workspace->weights), 1, planes, error);
}

clml_status sift_tile_halve(sift_tile_worker *worker, sift_area tile, clml_error *error)
{
    sift_workspace *workspace = &worker->workspace;
    const sift_octave *octave = worker->octave;
    const sift_plane target = in_rows(halved(tile), octave->tiling.width / 2);
    if (!octave->next || target.width == 0) {
        return CLML_OK;
    }
    const sift_plane source = part_of(workspace->plan.planes[workspace->setup.layers], tile);
    return copy(workspace, (sift_copy_job){source, target, 2, target.width},
                RT_PRIVATE(workspace->segments[0]),
                rows_of(octave->next, RT_READ_WRITE, halved(tile)), error);
}

/* Where the window's edge is the octave's edge, the blur is exact and needs no margin. */
static sift_bounds bounds_of(const sift_tile_worker *worker, int32_t shift_x, int32_t shift_y)
{
    const sift_tiling *tiling = &worker->octave->tiling;
    const sift_area window = worker->window;
    return (sift_bounds){
        .shift_x = shift_x - window.left,
        .shift_y = shift_y - window.top,
        .left = window.left > 0 ? tiling->margin : SIFT_BORDER,
        .top = window.top > 0 ? tiling->margin : SIFT_BORDER,
        .right = window.right < tiling->width ? tiling->margin : SIFT_BORDER,
        .bottom = window.bottom < tiling->height ? tiling->margin : SIFT_BORDER,
        .may_defer = true,
    };
}

/* Where the octave may have keypoints. */
static sift_area inside_border(const sift_tiling *tiling, sift_area area)
{
    return (sift_area){MAX(area.left, SIFT_BORDER), MAX(area.top, SIFT_BORDER),
                       MIN(area.right, tiling->width - SIFT_BORDER),
                       MIN(area.bottom, tiling->height - SIFT_BORDER)};
}

static bool is_empty(sift_area area)
{
    return area.left >= area.right || area.top >= area.bottom;
}

static clml_status keep_deferred(sift_tile_worker *worker, clml_error *error)
{
    const void *items;
    size_t count;
    TRY(sched_queue_items(&worker->workspace.queues[SIFT_OTHER_CANDIDATES],
                          worker->workspace.stream, &items, &count, error));
    for (size_t i = 0; i < count; i++) {
        sift_candidate c = ((const sift_candidate *)items)[i];
        c.x += worker->window.left;
        c.y += worker->window.top;
        if (is_empty(
                inside_border(&worker->octave->tiling, (sift_area){c.x, c.y, c.x + 1, c.y + 1}))) {
            continue;
        }
        if (!array_add(&worker->deferred, &c, 1, sizeof c)) {
            return FAIL_MEMORY(error, "the extrema");
        }
    }
    return CLML_OK;
}

/* Does not wait for the descriptors, so that they overlap the next tile's transfers. */
static clml_status keep_features(sift_tile_worker *worker, clml_error *error)
{
    sift_workspace *workspace = &worker->workspace;
    const size_t count = workspace->queues[SIFT_KEYPOINTS].usual_items;
    if (count == 0) {
        return CLML_OK;
    }
    clml_keypoint *keypoints = array_extend(&worker->keypoints, count, sizeof *keypoints);
    uint8_t *descriptors = array_extend(&worker->descriptors, count, CLML_SIFT_DESCRIPTOR_BYTES);
    if (!keypoints || !descriptors) {
        return FAIL_MEMORY(error, "the features");
    }
    TRY(sift_workspace_fetch(workspace, workspace->stream, keypoints, count, error));
    return sift_workspace_describe(workspace, NULL, count, descriptors, error);
}

/* Refines, orients and describes the queued candidates, whose origin is (x, y) in the octave. */
static clml_status finish_candidates(sift_tile_worker *worker, int32_t x, int32_t y, bool *did_fit,
                                     clml_error *error)
{
    sift_workspace *workspace = &worker->workspace;
    TRY(sift_workspace_refine(workspace, SIFT_CANDIDATES, bounds_of(worker, x, y), error));
    TRY(sift_workspace_orient(workspace, error));
    TRY(sift_workspace_end_detection(workspace, did_fit, error));
    for (size_t i = 0; i < SIFT_QUEUES; i++) {
        workspace->queues[i].capacity = worker->capacity;
    }
    if (!*did_fit) {
        return CLML_OK;
    }
    TRY(keep_deferred(worker, error));
    return keep_features(worker, error);
}

static clml_status try_area(sift_tile_worker *worker, sift_area area, bool *did_fit,
                            clml_error *error)
{
    sift_workspace *workspace = &worker->workspace;
    const uint32_t planes = workspace->program.scales->planes;
    const sift_area framed = {area.left - SIFT_BORDER, area.top - SIFT_BORDER,
                              area.right + SIFT_BORDER, area.bottom + SIFT_BORDER};
    for (uint32_t i = 0; i < planes; i++) {
        worker->searched[i] = part_of(workspace->plan.planes[i], framed);
    }
    TRY(rt_upload(workspace->stream, worker->searched_table, 0, worker->searched,
                  planes * sizeof *worker->searched, error));
    TRY(sift_workspace_start_detection(workspace, workspace->stream, error));
    TRY(sift_workspace_search(workspace, worker->searched, worker->searched_table, 0, 1,
                              SIFT_CANDIDATES, error));
    return finish_candidates(worker, framed.left, framed.top, did_fit, error);
}

/* The queues cannot grow, so where they overflow the tile is searched in smaller parts. */
clml_status sift_tile_detect(sift_tile_worker *worker, sift_area tile, clml_error *error)
{
    const sift_area all = inside_border(&worker->octave->tiling, tile);
    if (is_empty(all)) {
        return rt_finish(worker->workspace.stream, error);
    }
    int32_t rows = all.bottom - all.top;
    int32_t columns = all.right - all.left;
    for (int32_t x = all.left, y = all.top; y < all.bottom;) {
        const sift_area part = {x, y, MIN(x + columns, all.right), MIN(y + rows, all.bottom)};
        bool did_fit;
        TRY(try_area(worker, part, &did_fit, error));
        if (did_fit) {
            x = part.right < all.right ? part.right : all.left;
            y = part.right < all.right ? y : part.bottom;
        } else if (rows > 1) {
            rows = (rows + 1) / 2;
        } else {
            columns = (columns + 1) / 2;
        }
    }
    return CLML_OK;
}

clml_status sift_tile_resume(sift_tile_worker *worker, const sift_candidate *deferred, size_t count,
                             clml_error *error)
{
    sift_workspace *workspace = &worker->workspace;
    const size_t batch = worker->capacity / MAX_ORIENTATIONS;
    for (size_t first = 0; first < count; first += batch) {
        bool did_fit; /* A batch of this size always fits. */
        TRY(sift_workspace_start_detection(workspace, workspace->stream, error));
        TRY(sched_queue_load(&workspace->program.scheduler, &workspace->queues[SIFT_CANDIDATES],
                             workspace->stream, deferred + first, size_min(batch, count - first),
                             error));
        TRY(finish_candidates(worker, 0, 0, &did_fit, error));
    }
    return CLML_OK;
}
