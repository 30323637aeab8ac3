#include "sift/device/workspace.h"

#include <glib.h>
#include <math.h>

#include "core/error.h"
#include "core/sizes.h"

_Static_assert(sizeof(sift_keypoint) == sizeof(clml_keypoint), "kernels write clml_keypoints");

enum {
    MIN_QUEUE_CAPACITY = 1024,
    DESCRIPTION_PARTS = 2,
    MIN_PART_KEYPOINTS = 2048, /* Fewer descriptors are downloaded in the time of a launch. */
    /* Approximate registers per work-item, for the occupancy model. */
    SEARCH_REGISTERS = 56,
    MAX_SEARCH_ROWS = 31, /* The kernel has a bit of an int for each. */
    /* A CPU's tasks are short, so that the lines shared with the next task are still cached. */
    MAX_SERIAL_SEARCH_ROWS = 16,
};

/* The cost of a descriptor, the most expensive step for a keypoint. */
static const sched_cost KEYPOINT_COST = {.bytes = 8e3, .operations = 1e5};
static const double LARGEST_USUAL_SIZE = 6; /* The size that this cost is for, in octave pixels. */
/* For a pixel of an octave, the search reads and compares every plane. */
static const sched_cost SEARCH_COST = {.bytes = sizeof(float), .operations = 30};

static const char TABLES[] = "SIFT's tables";

/* Kernels take every segment, so unused ones repeat the first. */
#define SEGMENT(d, i) RT_PRIVATE((d)->segments[(d)->plan.segment_floats[i] ? (i) : 0])
#define SEGMENT_ARGS(d)                                                                       \
    SEGMENT(d, 0), SEGMENT(d, 1), SEGMENT(d, 2), SEGMENT(d, 3), SEGMENT(d, 4), SEGMENT(d, 5), \
        SEGMENT(d, 6), SEGMENT(d, 7)
#define PYRAMID_ARGS(d) RT_VALUE((d)->setup), SEGMENT_ARGS(d), RT_REPLICATED((d)->planes)

static void init_queues(sift_workspace *workspace)
{
    sched_queue *queues = workspace->queues;
    queues[SIFT_CANDIDATES] = queues[SIFT_OTHER_CANDIDATES] =
        SCHED_QUEUE_INIT("extrema", sift_candidate, MIN_QUEUE_CAPACITY);
    queues[SIFT_POINTS] = queues[SIFT_KEYPOINTS] =
        SCHED_QUEUE_INIT("keypoints", sift_keypoint, MIN_QUEUE_CAPACITY);
}

static void bound_launches(sift_workspace *workspace)
{
    const sched *scheduler = &workspace->program.scheduler;
    const double planes = workspace->program.scales->planes;
    const sched_cost pixel = {planes * SEARCH_COST.bytes, planes * SEARCH_COST.operations};
    workspace->launch_keypoints =
        size_max(sched_watchdog_tasks(scheduler, KEYPOINT_COST), MIN_QUEUE_CAPACITY);
    workspace->launch_pixels =
        size_min(sched_watchdog_tasks(scheduler, pixel),
                 size_mul(workspace->launch_keypoints, SIFT_PIXELS_PER_KEYPOINT));
}

clml_status sift_workspace_open(sift_workspace *workspace, rt_device *device, rt_stream *stream,
                                const sift_scales *scales, clml_error *error)
{
    workspace->stream = stream;
    workspace->setup = scales->setup;
    workspace->scratch_bytes = SIZE_MAX;
    init_queues(workspace);
    TRY(sift_program_create(&workspace->program, device, scales, error));
    bound_launches(workspace);
    return rt_upload_table(stream, &workspace->weights, scales->weights, sizeof scales->weights,
                           TABLES, error);
}

void sift_workspace_release_buffers(sift_workspace *workspace)
{
    sift_program *program = &workspace->program;
    rt_buffer **buffers[] = {
        &workspace->planes,         &workspace->jobs,           &workspace->phases,
        &workspace->descriptors[0], &workspace->descriptors[1], &workspace->marks,
        &program->blur.scratch,     &program->orient.scratch,   &program->describe.scratch};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        g_clear_pointer(buffers[i], rt_buffer_release);
    }
    for (size_t i = 0; i < SIFT_SEGMENTS; i++) {
        g_clear_pointer(&workspace->segments[i], rt_buffer_release);
    }
    for (size_t i = 0; i < SIFT_QUEUES; i++) {
        sched_queue_destroy(&workspace->queues[i]);
    }
    init_queues(workspace);
}

void sift_workspace_close(sift_workspace *workspace)
{
    sift_workspace_release_buffers(workspace);
    rt_buffer_release(workspace->weights);
    rt_buffer_release(workspace->sync_state);
    sift_program_destroy(&workspace->program);
}

sift_plan_limits sift_workspace_limits(const sift_workspace *workspace)
{
    const sift_program *program = &workspace->program;
    const sched *scheduler = &program->scheduler;
    return (sift_plan_limits){
        .vector = scheduler->vector,
        .buffer_bytes = scheduler->buffer_bytes,
        .occupancy =
            sched_model_occupancy(&scheduler->model, program->blur.kernel.shape.group_items,
                                  program->blur.tile.bytes, SIFT_BLUR_REGISTERS),
        .span = program->blur.tile.columns,
    };
}

static size_t mark_bytes(const sift_workspace *workspace)
{
    return size_div_up(workspace->plan.mark_count, 32) * sizeof(uint32_t);
}

static clml_status queue_table(sift_workspace *workspace, rt_buffer **buffer, const void *data,
                               size_t bytes, clml_error *error)
{
    TRY(rt_buffer_reserve(workspace->program.scheduler.device, buffer, bytes, TABLES, error));
    return rt_upload(workspace->stream, *buffer, 0, data, bytes, error);
}

static size_t affordable_groups(const sift_workspace *workspace, const sched_tiled *step,
                                size_t groups)
{
    return sched_groups_within(&step->tile, workspace->scratch_bytes, groups);
}

static size_t most_tasks(const sift_plan *plan, uint32_t first_phase, uint32_t end_phase)
{
    size_t tasks = 0;
    for (uint32_t i = first_phase; i < end_phase; i++) {
        tasks = size_max(tasks, plan->phases[i].task_count);
    }
    return tasks;
}

/* Reserves the blur's scratch for all phases at once. If it grew between phases, queued blurs would
 * use a buffer that the pool may have given to another handle. */
static clml_status reserve_rings(sift_workspace *workspace, clml_error *error)
{
    sched_tiled *blur = &workspace->program.blur;
    const size_t tasks = most_tasks(&workspace->plan, 0, workspace->plan.phase_count);
    rt_arg unused;
    return sched_tiled_arg(&workspace->program.scheduler, blur,
                           affordable_groups(workspace, blur, tasks), &unused, error);
}

clml_status sift_workspace_load_plan(sift_workspace *workspace, clml_error *error)
{
    rt_device *device = workspace->program.scheduler.device;
    const sift_plan *plan = &workspace->plan;
    for (size_t i = 0; i < SIFT_SEGMENTS && plan->segment_floats[i] > 0; i++) {
        TRY(rt_buffer_reserve(device, &workspace->segments[i],
                              plan->segment_floats[i] * sizeof(float), "the scale space", error));
    }
    TRY(rt_buffer_reserve(device, &workspace->marks, mark_bytes(workspace), "the map of keypoints",
                          error));
    TRY(reserve_rings(workspace, error));
    const size_t plane_count = (size_t)plan->octaves * workspace->program.scales->planes;
    TRY(queue_table(workspace, &workspace->planes, plan->planes, plane_count * sizeof *plan->planes,
                    error));
    TRY(queue_table(workspace, &workspace->jobs, plan->jobs, plan->job_count * sizeof *plan->jobs,
                    error));
    return queue_table(workspace, &workspace->phases, plan->phases,
                       plan->phase_count * sizeof *plan->phases, error);
}

clml_status sift_workspace_bound_scratch(sift_workspace *workspace, size_t bytes, clml_error *error)
{
    sift_program *program = &workspace->program;
    sched_tiled *steps[] = {&program->blur, &program->orient, &program->describe};
    size_t wanted = 0;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const size_t groups = sched_kernel_groups(&program->scheduler, &steps[i]->kernel, SIZE_MAX);
        wanted = size_max(wanted, groups * steps[i]->tile.bytes);
    }
    workspace->scratch_bytes = size_min(size_min(wanted, bytes), program->scheduler.buffer_bytes);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const size_t most =
            steps[i] == &program->blur
                ? SIZE_MAX
                : sched_kernel_groups(&program->scheduler, &steps[i]->kernel, SIZE_MAX);
        rt_arg memory;
        TRY(sched_tiled_arg(&program->scheduler, steps[i],
                            affordable_groups(workspace, steps[i], most), &memory, error));
    }
    return CLML_OK;
}

static clml_status launch_blurs(sift_workspace *workspace, const char *stage, rt_arg image,
                                uint32_t first, uint32_t end, clml_error *error)
{
    sched_tiled *blur = &workspace->program.blur;
    const sched *scheduler = &workspace->program.scheduler;
    const size_t tasks = most_tasks(&workspace->plan, first, end);
    const size_t groups = affordable_groups(workspace, blur, tasks);
    rt_arg memory;
    TRY(sched_tiled_arg(scheduler, blur, groups, &memory, error));
    const rt_arg args[] = {
        SEGMENT_ARGS(workspace),
        image,
        RT_REPLICATED(workspace->phases),
        RT_REPLICATED(workspace->jobs),
        RT_REPLICATED(workspace->weights),
        RT_VALUE(blur->tile.bytes),
        memory,
    };
    const rt_launch launch =
        sched_launch(&blur->kernel, stage, tasks, groups, args, COUNT_OF(args));
    return sched_enqueue_cooperative(scheduler, workspace->stream, &launch, first, end,
                                     &workspace->sync_state, error);
}

/* The last, small phases share a launch. */
clml_status sift_workspace_blur(sift_workspace *workspace, rt_arg image, uint32_t first,
                                uint32_t end, clml_error *error)
{
    const sift_plan *plan = &workspace->plan;
    uint32_t small = end;
    while (small > first && sched_grid_barrier_pays_off(&workspace->program.scheduler,
                                                        sift_phase_cost(plan, small - 1))) {
        small--;
    }
    for (uint32_t phase = first; phase < small; phase++) {
        TRY(launch_blurs(workspace, "sift.blur", image, phase, phase + 1, error));
    }
    return small < end ? launch_blurs(workspace, "sift.blur_small", image, small, end, error)
                       : CLML_OK;
}

clml_status sift_workspace_start_detection(sift_workspace *workspace, rt_stream *stream,
                                           clml_error *error)
{
    const sched *scheduler = &workspace->program.scheduler;
    const uint32_t zero = 0;
    TRY(rt_fill(stream, workspace->marks, 0, &zero, sizeof zero, mark_bytes(workspace), error));
    for (size_t i = 0; i < SIFT_QUEUES; i++) {
        TRY(sched_queue_clear(scheduler, &workspace->queues[i], stream, error));
    }
    return CLML_OK;
}

/* The rows in a task of the search, for octaves of which `largest` is the first. */
static uint32_t search_rows(const sift_program *program, sift_plane largest)
{
    const sched *scheduler = &program->scheduler;
    const sched_shape shape = program->search.shape;
    const sched_tiling tiling = {
        .strips = sched_groups_for(shape, sift_search_columns(largest, scheduler->vector)),
        .length = largest.height,
        .overhead = 2,
        .quantum = 1,
    };
    const sched_occupancy occupancy =
        sched_model_occupancy(&scheduler->model, shape.group_items, 0, SEARCH_REGISTERS);
    return size_min(sched_model_tile_length(occupancy, tiling),
                    scheduler->is_serial ? MAX_SERIAL_SEARCH_ROWS : MAX_SEARCH_ROWS);
}

clml_status sift_workspace_search(sift_workspace *workspace, const sift_plane *planes,
                                  rt_buffer *table, int32_t first, int32_t end, sift_queue output,
                                  clml_error *error)
{
    const sift_program *program = &workspace->program;
    const uint32_t rows =
        first < end ? search_rows(program, planes[(size_t)first * program->scales->planes]) : 1;
    size_t tasks = 0;
    for (int32_t octave = first; octave < end; octave++) {
        tasks += sift_search_tasks(planes[(size_t)octave * program->scales->planes],
                                   program->scheduler.vector, rows);
    }
    const rt_arg args[] = {RT_VALUE(workspace->setup),
                           SEGMENT_ARGS(workspace),
                           RT_REPLICATED(table),
                           RT_VALUE(first),
                           RT_VALUE(end),
                           RT_VALUE(rows),
                           RT_PRIVATE(workspace->queues[output].buffer)};
    return sched_enqueue(workspace->stream, &program->search, "sift.search", tasks,
                         sched_groups_for(program->search.shape, tasks), args, COUNT_OF(args),
                         error);
}

clml_status sift_workspace_refine(sift_workspace *workspace, sift_queue input, sift_bounds bounds,
                                  clml_error *error)
{
    const sift_program *program = &workspace->program;
    const sched_queue *queues = workspace->queues;
    const size_t tasks = queues[input].capacity;
    const size_t groups = sched_kernel_groups(&program->scheduler, &program->refine,
                                              sched_groups_for(program->refine.shape, tasks));
    /* Upright points are keypoints already. */
    const sift_queue output = workspace->setup.upright ? SIFT_KEYPOINTS : SIFT_POINTS;
    const rt_arg args[] = {
        PYRAMID_ARGS(workspace),           RT_VALUE(bounds),
        RT_PRIVATE(queues[input].buffer),  RT_PRIVATE(workspace->marks),
        RT_PRIVATE(queues[output].buffer), RT_PRIVATE(queues[SIFT_OTHER_CANDIDATES].buffer)};
    return sched_enqueue(workspace->stream, &program->refine, "sift.refine", tasks, groups, args,
                         COUNT_OF(args), error);
}

/* Teams that each fill a histogram, for keypoints `first` up to `end` or to the input's end. */
typedef struct histogram_launch {
    sched_tiled *step;
    const char *stage;
    const sched_queue *input;
    rt_arg output;
    size_t first;
    size_t end;
    size_t likely_count;
} histogram_launch;

static clml_status launch_histograms(sift_workspace *workspace, rt_stream *stream,
                                     const histogram_launch *launch, clml_error *error)
{
    const sched *scheduler = &workspace->program.scheduler;
    sched_tiled *step = launch->step;
    /* Groups without scratch memory take one task for each team, which evens out the load. */
    const size_t groups = size_max(
        affordable_groups(
            workspace, step,
            sched_kernel_groups(scheduler, &step->kernel, launch->end - launch->first)),
        step->tile.is_cached ? sched_groups_for(step->kernel.shape, launch->likely_count) : 0);
    rt_arg memory;
    TRY(sched_tiled_arg(scheduler, step, groups, &memory, error));
    const uint32_t range[] = {launch->first, launch->end};
    const rt_arg args[] = {
        PYRAMID_ARGS(workspace), RT_PRIVATE(launch->input->buffer), launch->output,
        RT_VALUE(range),         RT_VALUE(step->tile.bytes),        memory};
    return sched_enqueue(stream, &step->kernel, launch->stage, launch->end - launch->first, groups,
                         args, COUNT_OF(args), error);
}

clml_status sift_workspace_orient(sift_workspace *workspace, clml_error *error)
{
    const sched_queue *points = &workspace->queues[SIFT_POINTS];
    const histogram_launch launch = {
        .step = &workspace->program.orient,
        .stage = "sift.orient",
        .input = points,
        .output = RT_PRIVATE(workspace->queues[SIFT_KEYPOINTS].buffer),
        .end = points->capacity,
        .likely_count = size_min(points->usual_items, points->capacity),
    };
    return workspace->setup.upright
               ? CLML_OK
               : launch_histograms(workspace, workspace->stream, &launch, error);
}

clml_status sift_workspace_end_detection(sift_workspace *workspace, bool *did_fit,
                                         clml_error *error)
{
    sched_queue *queues = workspace->queues;
    for (size_t i = 0; i < SIFT_QUEUES; i++) {
        TRY(sched_queue_fetch(&queues[i], workspace->stream, false, error));
    }
    TRY(rt_finish(workspace->stream, error));
    *did_fit = true;
    for (size_t i = 0; i < SIFT_QUEUES; i++) {
        *did_fit &= sched_queue_check_fit(&queues[i]);
    }
    return CLML_OK;
}

clml_status sift_workspace_fetch(sift_workspace *workspace, rt_stream *stream,
                                 clml_keypoint *keypoints, size_t count, clml_error *error)
{
    return rt_download(stream, workspace->queues[SIFT_KEYPOINTS].buffer, sizeof(sched_queue_header),
                       keypoints, count * sizeof *keypoints, error);
}

clml_status sift_workspace_describe(sift_workspace *workspace, rt_stream *second, size_t count,
                                    uint8_t *descriptors, clml_error *error)
{
    const size_t bytes = CLML_SIFT_DESCRIPTOR_BYTES;
    histogram_launch launch = {.step = &workspace->program.describe,
                               .stage = "sift.describe",
                               .input = &workspace->queues[SIFT_KEYPOINTS]};
    /* Launches that run together cannot share scratch memory. */
    const size_t most_parts = second && launch.step->tile.is_cached ? DESCRIPTION_PARTS : 1;
    const size_t parts = CLAMP(count / MIN_PART_KEYPOINTS, 1, most_parts);
    for (size_t i = 0; i < size_min(parts, 2); i++) {
        TRY(rt_buffer_reserve(workspace->program.scheduler.device, &workspace->descriptors[i],
                              size_div_up(count, parts) * bytes, "the descriptors", error));
    }
    for (size_t part = 0; part < parts; part++) {
        rt_stream *stream = part % 2 ? second : workspace->stream;
        rt_buffer *output = workspace->descriptors[part % 2];
        launch.output = RT_SLICED(output, RT_WRITE, bytes);
        launch.first = count * part / parts;
        launch.end = count * (part + 1) / parts;
        launch.likely_count = launch.end - launch.first;
        TRY(launch_histograms(workspace, stream, &launch, error));
        TRY(rt_download(stream, output, 0, descriptors + launch.first * bytes,
                        launch.likely_count * bytes, error));
        TRY(rt_flush(stream, error));
    }
    return CLML_OK;
}

/* How many of the keypoints one launch takes, and 1 at least. A keypoint costs by its area. */
static size_t count_for_launch(const sift_workspace *workspace, const clml_keypoint *keypoints,
                               size_t count)
{
    double cost = 0;
    for (size_t i = 0; workspace->launch_keypoints < SIZE_MAX && i < count; i++) {
        const double sides = ldexp(keypoints[i].size, -keypoints[i].octave) / LARGEST_USUAL_SIZE;
        cost += fmax(sides * sides, 1);
        if (i > 0 && cost > (double)workspace->launch_keypoints) {
            return i;
        }
    }
    return count;
}

clml_status sift_workspace_describe_given(sift_workspace *workspace, const clml_keypoint *keypoints,
                                          size_t count, size_t most, uint8_t *descriptors,
                                          clml_error *error)
{
    for (size_t first = 0, batch; first < count; first += batch) {
        batch = count_for_launch(workspace, keypoints + first, size_min(most, count - first));
        TRY(sched_queue_load(&workspace->program.scheduler, &workspace->queues[SIFT_KEYPOINTS],
                             workspace->stream, keypoints + first, batch, error));
        TRY(sift_workspace_describe(workspace, NULL, batch,
                                    descriptors + first * CLML_SIFT_DESCRIPTOR_BYTES, error));
    }
    return CLML_OK;
}
