#include "sift/device/piece.h"

#include <glib.h>
#include <stdlib.h>

#include "core/error.h"

enum {
    /* Larger planes save under a tenth in margins, and leave less to overlap with transfers. */
    MAX_PLANE_FLOATS = 1 << 24,
    /* No two neighbouring directions are both peaks. */
    MAX_ORIENTATIONS = SIFT_DIRECTIONS / 2,
    /* So that what one pixel gives always fits. */
    MIN_CAPACITY = SIFT_MAX_LAYERS * MAX_ORIENTATIONS,
    KEYPOINT_BYTES =
        2 * (sizeof(sift_candidate) + sizeof(sift_keypoint)) + CLML_SIFT_DESCRIPTOR_BYTES,
    /* The tables, the smallest queues, and what rounding adds to small buffers. */
    FIXED_BYTES = MIN_CAPACITY * KEYPOINT_BYTES + (48 << 10),
    /* Parts of a device's room. */
    SCRATCH_PARTS = 16,
    BAND_PARTS = 3,
    SPARE_PARTS = 8, /* Buffers are rounded up by that much. */
};

clml_status sift_piece_open(sift_piece *piece, const sched_worker *worker,
                            const sift_scales *scales, sift_room *room, clml_error *error)
{
    const sched *scheduler = &worker->scheduler;
    sift_workspace *workspace = &piece->workspace;
    TRY(sift_workspace_open(workspace, scheduler->device, worker->stream, scales, error));
    TRY(sift_program_add_copy(&workspace->program, error));
    TRY(sift_workspace_bound_scratch(workspace, rt_device_room(scheduler->device) / SCRATCH_PARTS,
                                     error));

    size_t bytes = rt_device_room(scheduler->device);
    bytes -= size_min(bytes / SPARE_PARTS + FIXED_BYTES, bytes);
    const size_t band_bytes = size_min(bytes / BAND_PARTS, scheduler->buffer_bytes);
    const size_t planes_bytes = scales->planes * sizeof(float);
    /* With a bit in the map for each layer, and a share of the queues. */
    const size_t pixel_bytes =
        planes_bytes +
        size_div_up(scales->setup.layers * SIFT_PIXELS_PER_KEYPOINT / 8 + KEYPOINT_BYTES,
                    SIFT_PIXELS_PER_KEYPOINT);
    const size_t floats =
        size_min((bytes - band_bytes) / pixel_bytes, scheduler->buffer_bytes / planes_bytes);
    room->plane_floats = size_min(room->plane_floats, size_min(floats, MAX_PLANE_FLOATS));
    room->launch_pixels = size_min(room->launch_pixels, workspace->launch_pixels);
    room->band_bytes = size_min(room->band_bytes, band_bytes);
    room->vector = size_max(room->vector, scheduler->vector);
    return CLML_OK;
}

/* Shared buffers take all the room that there is, so this leaves nothing to reserve later. */
clml_status sift_piece_reserve(sift_piece *piece, const sift_room *room, clml_error *error)
{
    sift_workspace *workspace = &piece->workspace;
    const sift_scales *scales = workspace->program.scales;
    rt_device *device = workspace->program.scheduler.device;
    sift_plan *plan = &workspace->plan;
    plan->octaves = 1;
    plan->job_count = plan->phase_count = scales->planes;
    plan->segment_floats[0] = scales->planes * room->plane_floats;
    plan->mark_count = scales->setup.layers * room->plane_floats;
    piece->capacity = size_max(
        size_min(room->plane_floats / SIFT_PIXELS_PER_KEYPOINT, workspace->launch_keypoints),
        MIN_CAPACITY);
    TRY(sift_workspace_load_plan(workspace, error));
    for (size_t i = 0; i < SIFT_QUEUES; i++) {
        workspace->queues[i].capacity = piece->capacity;
    }
    TRY(sift_workspace_start_detection(workspace, error));
    TRY(rt_buffer_reserve(device, &workspace->descriptors,
                          piece->capacity * CLML_SIFT_DESCRIPTOR_BYTES, "the descriptors", error));
    TRY(rt_buffer_reserve(device, &workspace->sync_state, sizeof(sched_sync_state), "a barrier",
                          error));
    return rt_upload_table(workspace->stream, &piece->sought_table, piece->sought,
                           sizeof piece->sought, "SIFT's tables", error);
}

void sift_piece_close(sift_piece *piece)
{
    sift_workspace_close(&piece->workspace);
    rt_buffer_release(piece->sought_table);
    free(piece->keypoints.items);
    free(piece->descriptors.items);
    free(piece->strays.items);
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

static clml_status copy(sift_workspace *workspace, sift_copying job, rt_arg source, rt_arg target,
                        clml_error *error)
{
    const rt_arg args[] = {RT_VALUE(job), source, target};
    return sched_enqueue(workspace->stream, &workspace->program.copy, "sift.copy",
                         job.target.height, job.target.height, args, COUNT_OF(args), error);
}

static clml_status build_from_image(sift_piece *piece, uint32_t planes, clml_error *error)
{
    sift_workspace *workspace = &piece->workspace;
    const bool is_doubled = workspace->program.scales->setup.first_octave < 0;
    const sift_area pixels = is_doubled ? halved(piece->window) : piece->window;
    workspace->plan.jobs[0].source = in_rows(pixels, piece->octave->cut.width >> is_doubled);
    TRY(sift_workspace_load_plan(workspace, error));
    return sift_workspace_blur(workspace, rows_of(piece->octave->source, RT_READ, pixels), 0,
                               planes, error);
}

static clml_status build_from_base(sift_piece *piece, uint32_t planes, clml_error *error)
{
    sift_workspace *workspace = &piece->workspace;
    const sift_plane base = workspace->plan.planes[0];
    TRY(sift_workspace_load_plan(workspace, error));
    TRY(copy(workspace,
             (sift_copying){in_rows(piece->window, piece->octave->cut.width), base, 1, base.pitch},
             rows_of(piece->octave->source, RT_READ, piece->window),
             RT_PRIVATE(workspace->segments[0]), error));
    return sift_workspace_blur(workspace, RT_REPLICATED(workspace->weights), 1, planes,
                               error); /* Unread. */
}

clml_status sift_piece_build(sift_piece *piece, const sift_octave *octave, sift_area core,
                             uint32_t planes, clml_error *error)
{
    sift_workspace *workspace = &piece->workspace;
    const sift_scales *scales = workspace->program.scales;
    const sift_plan_limits limits = sift_workspace_limits(workspace);
    piece->octave = octave;
    piece->window = sift_cut_window(&octave->cut, core);
    workspace->setup.first_octave = scales->setup.first_octave + (int32_t)octave->cut.octave;
    TRY(sift_plan_window(&workspace->plan, scales, piece->window, &limits, error));
    return octave->cut.octave == 0 ? build_from_image(piece, planes, error)
                                   : build_from_base(piece, planes, error);
}

clml_status sift_piece_halve(sift_piece *piece, sift_area core, clml_error *error)
{
    sift_workspace *workspace = &piece->workspace;
    const sift_octave *octave = piece->octave;
    const sift_plane target = in_rows(halved(core), octave->cut.width / 2);
    if (!octave->next || target.width == 0) {
        return CLML_OK;
    }
    const sift_plane source = part_of(workspace->plan.planes[workspace->setup.layers], core);
    return copy(workspace, (sift_copying){source, target, 2, target.width},
                RT_PRIVATE(workspace->segments[0]),
                rows_of(octave->next, RT_READ_WRITE, halved(core)), error);
}

/* An edge that the window shares with the octave spoils nothing. */
static sift_bounds bounds_of(const sift_piece *piece, int32_t shift_x, int32_t shift_y)
{
    const sift_cut *cut = &piece->octave->cut;
    const sift_area window = piece->window;
    return (sift_bounds){
        .shift_x = shift_x - window.left,
        .shift_y = shift_y - window.top,
        .left = window.left > 0 ? cut->margin : SIFT_BORDER,
        .top = window.top > 0 ? cut->margin : SIFT_BORDER,
        .right = window.right < cut->width ? cut->margin : SIFT_BORDER,
        .bottom = window.bottom < cut->height ? cut->margin : SIFT_BORDER,
        .keeps_strays = true,
    };
}

/* Where the octave may have keypoints. */
static sift_area inside_border(const sift_cut *cut, sift_area area)
{
    return (sift_area){MAX(area.left, SIFT_BORDER), MAX(area.top, SIFT_BORDER),
                       MIN(area.right, cut->width - SIFT_BORDER),
                       MIN(area.bottom, cut->height - SIFT_BORDER)};
}

static bool is_empty(sift_area area)
{
    return area.left >= area.right || area.top >= area.bottom;
}

static clml_status keep_strays(sift_piece *piece, clml_error *error)
{
    const void *items;
    size_t count;
    TRY(sched_queue_items(&piece->workspace.queues[SIFT_OTHER_CANDIDATES], piece->workspace.stream,
                          &items, &count, error));
    for (size_t i = 0; i < count; i++) {
        sift_candidate c = ((const sift_candidate *)items)[i];
        c.x += piece->window.left;
        c.y += piece->window.top;
        if (is_empty(inside_border(&piece->octave->cut, (sift_area){c.x, c.y, c.x + 1, c.y + 1}))) {
            continue;
        }
        if (!array_add(&piece->strays, &c, 1, sizeof c)) {
            return FAIL_MEMORY(error, "the extrema");
        }
    }
    return CLML_OK;
}

/* The descriptors are not waited for, so the next piece's transfers run beside them. */
static clml_status keep_features(sift_piece *piece, clml_error *error)
{
    sift_workspace *workspace = &piece->workspace;
    const size_t count = workspace->queues[SIFT_KEYPOINTS].usual_items;
    if (count == 0) {
        return CLML_OK;
    }
    clml_keypoint *keypoints = array_extend(&piece->keypoints, count, sizeof *keypoints);
    uint8_t *descriptors = array_extend(&piece->descriptors, count, CLML_SIFT_DESCRIPTOR_BYTES);
    if (!keypoints || !descriptors) {
        return FAIL_MEMORY(error, "the features");
    }
    TRY(sift_workspace_fetch(workspace, keypoints, count, error));
    return sift_workspace_describe(workspace, NULL, count, descriptors, error);
}

/* Makes features of the queued candidates, whose coordinates count from (x, y) in the octave. */
static clml_status conclude(sift_piece *piece, int32_t x, int32_t y, bool *did_fit,
                            clml_error *error)
{
    sift_workspace *workspace = &piece->workspace;
    TRY(sift_workspace_refine(workspace, SIFT_CANDIDATES, bounds_of(piece, x, y), error));
    TRY(sift_workspace_end_detection(workspace, did_fit, error));
    for (size_t i = 0; i < SIFT_QUEUES; i++) {
        workspace->queues[i].capacity = piece->capacity;
    }
    if (!*did_fit) {
        return CLML_OK;
    }
    TRY(keep_strays(piece, error));
    return keep_features(piece, error);
}

static clml_status try_area(sift_piece *piece, sift_area area, bool *did_fit, clml_error *error)
{
    sift_workspace *workspace = &piece->workspace;
    const uint32_t planes = workspace->program.scales->planes;
    const sift_area framed = {area.left - SIFT_BORDER, area.top - SIFT_BORDER,
                              area.right + SIFT_BORDER, area.bottom + SIFT_BORDER};
    for (uint32_t i = 0; i < planes; i++) {
        piece->sought[i] = part_of(workspace->plan.planes[i], framed);
    }
    TRY(rt_upload(workspace->stream, piece->sought_table, 0, piece->sought,
                  planes * sizeof *piece->sought, error));
    TRY(sift_workspace_start_detection(workspace, error));
    TRY(sift_workspace_search(workspace, piece->sought, piece->sought_table, 0, 1, SIFT_CANDIDATES,
                              error));
    return conclude(piece, framed.left, framed.top, did_fit, error);
}

/* The queues cannot grow, so where they overflow the core is searched in smaller parts. */
clml_status sift_piece_detect(sift_piece *piece, sift_area core, clml_error *error)
{
    const sift_area all = inside_border(&piece->octave->cut, core);
    if (is_empty(all)) {
        return rt_finish(piece->workspace.stream, error);
    }
    int32_t rows = all.bottom - all.top;
    int32_t columns = all.right - all.left;
    for (int32_t x = all.left, y = all.top; y < all.bottom;) {
        const sift_area part = {x, y, MIN(x + columns, all.right), MIN(y + rows, all.bottom)};
        bool did_fit;
        TRY(try_area(piece, part, &did_fit, error));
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

clml_status sift_piece_resume(sift_piece *piece, const sift_candidate *strays, size_t count,
                              clml_error *error)
{
    sift_workspace *workspace = &piece->workspace;
    const size_t batch = piece->capacity / MAX_ORIENTATIONS;
    for (size_t first = 0; first < count; first += batch) {
        bool did_fit; /* A batch always does. */
        TRY(sift_workspace_start_detection(workspace, error));
        TRY(sched_queue_load(&workspace->program.scheduler, &workspace->queues[SIFT_CANDIDATES],
                             workspace->stream, strays + first, size_min(batch, count - first),
                             error));
        TRY(conclude(piece, 0, 0, &did_fit, error));
    }
    return CLML_OK;
}

clml_status sift_piece_describe(sift_piece *piece, const clml_keypoint *keypoints, size_t count,
                                uint8_t *descriptors, clml_error *error)
{
    return sift_workspace_describe_given(&piece->workspace, keypoints, count, piece->capacity,
                                         descriptors, error);
}
