#include "sift/device.h"

#include <stdlib.h>

#include "core/error.h"
#include "core/sizes.h"

_Static_assert(sizeof(sift_keypoint) == sizeof(clml_keypoint), "kernels write clml_keypoints");

enum {
    /* Photos have under one keypoint in this many pixels of their first octave. */
    PIXELS_PER_KEYPOINT = 128,
    MIN_QUEUE_CAPACITY = 1024,
    /* What the kernels' work-items hold, about. */
    BLUR_REGISTERS = 128,
    SEARCH_REGISTERS = 72,
    /* The next task reads the same cache lines, which must still be there. */
    MAX_SEARCH_ROWS = 16,
};

static const char TABLES[] = "SIFT's tables";

/* Kernels take every segment, so unused ones repeat the first. */
#define SEGMENT(d, i) RT_PRIVATE((d)->segments[(d)->plan.segment_floats[i] ? (i) : 0])
#define SEGMENT_ARGS(d)                                                                       \
    SEGMENT(d, 0), SEGMENT(d, 1), SEGMENT(d, 2), SEGMENT(d, 3), SEGMENT(d, 4), SEGMENT(d, 5), \
        SEGMENT(d, 6), SEGMENT(d, 7)
#define PYRAMID_ARGS(d) \
    RT_VALUE((d)->program.scales->setup), SEGMENT_ARGS(d), RT_REPLICATED((d)->planes)

static clml_status open_device(sift_device *device, clml_context *context,
                               const sift_scales *scales, clml_error *error)
{
    device->candidates[0] = SCHED_QUEUE_INIT("extrema", sift_candidate, MIN_QUEUE_CAPACITY);
    device->candidates[1] = device->candidates[0];
    device->points = SCHED_QUEUE_INIT("keypoints", sift_keypoint, MIN_QUEUE_CAPACITY);
    device->keypoints = device->points;
    TRY(sift_program_create(&device->program, context, scales, error));
    TRY(rt_stream_create(device->program.scheduler.device, &device->stream, error));
    return rt_upload_table(device->stream, &device->weights, scales->weights,
                           sizeof scales->weights, TABLES, error);
}

clml_status sift_device_create(clml_context *context, const sift_scales *scales, sift_device **out,
                               clml_error *error)
{
    *out = calloc(1, sizeof **out);
    if (!*out) {
        return FAIL_MEMORY(error, "an extractor");
    }
    const clml_status status = open_device(*out, context, scales, error);
    if (status != CLML_OK) {
        sift_device_destroy(*out);
        *out = NULL;
    }
    return status;
}

void sift_device_destroy(sift_device *device)
{
    if (!device) {
        return;
    }
    rt_stream_destroy(device->stream);
    rt_buffer *buffers[] = {device->image,       device->weights, device->planes,
                            device->jobs,        device->phases,  device->sync_state,
                            device->descriptors, device->marks,   device->sort_spare};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        rt_buffer_release(buffers[i]);
    }
    for (size_t i = 0; i < SIFT_SEGMENTS; i++) {
        rt_buffer_release(device->segments[i]);
    }
    sched_queue_destroy(&device->candidates[0]);
    sched_queue_destroy(&device->candidates[1]);
    sched_queue_destroy(&device->points);
    sched_queue_destroy(&device->keypoints);
    sift_program_destroy(&device->program);
    free(device);
}

static size_t mark_bytes(const sift_device *device)
{
    return size_div_up(device->plan.mark_count, 32) * sizeof(uint32_t);
}

static clml_status reserve_pyramid(sift_device *device, uint32_t width, uint32_t height,
                                   clml_error *error)
{
    const sift_program *program = &device->program;
    const sched *scheduler = &program->scheduler;
    const sift_plan_limits limits = {
        .vector = scheduler->vector,
        .buffer_bytes = scheduler->buffer_bytes,
        .occupancy =
            sched_model_occupancy(&scheduler->model, program->blur.kernel.shape.group_items,
                                  program->blur.tile.bytes, BLUR_REGISTERS),
        .ring = &program->blur.tile,
    };
    TRY(sift_plan_make(&device->plan, program->scales, width, height, &limits, error));
    for (size_t i = 0; i < SIFT_SEGMENTS && device->plan.segment_floats[i] > 0; i++) {
        TRY(rt_buffer_reserve(scheduler->device, &device->segments[i],
                              device->plan.segment_floats[i] * sizeof(float), "its scale space",
                              error));
    }
    TRY(rt_buffer_reserve(scheduler->device, &device->marks, mark_bytes(device),
                          "its map of keypoints", error));
    return rt_buffer_reserve(scheduler->device, &device->image, (size_t)width * height,
                             "its pixels", error);
}

static clml_status update_plan(sift_device *device, uint32_t width, uint32_t height,
                               clml_error *error)
{
    device->width = device->height = 0;
    const clml_status status = reserve_pyramid(device, width, height, error);
    if (status != CLML_OK) {
        error_prefix(error,
                     "a %ux%u image is too large for the device without a maximum image size",
                     width, height);
        return status;
    }
    const sift_plan *plan = &device->plan;
    const size_t plane_count = (size_t)plan->octaves * device->program.scales->planes;
    TRY(rt_upload_table(device->stream, &device->planes, plan->planes,
                        plane_count * sizeof *plan->planes, TABLES, error));
    TRY(rt_upload_table(device->stream, &device->jobs, plan->jobs,
                        plan->job_count * sizeof *plan->jobs, TABLES, error));
    TRY(rt_upload_table(device->stream, &device->phases, plan->phases,
                        plan->phase_count * sizeof *plan->phases, TABLES, error));

    const size_t likely =
        (size_t)plan->planes[0].width * plan->planes[0].height / PIXELS_PER_KEYPOINT;
    sched_queue *queues[] = {&device->candidates[0], &device->candidates[1], &device->points,
                             &device->keypoints};
    for (size_t i = 0; i < COUNT_OF(queues); i++) {
        queues[i]->capacity = size_max(queues[i]->capacity, likely);
    }
    device->width = width;
    device->height = height;
    return CLML_OK;
}

clml_status sift_device_load(sift_device *device, const clml_image *gray, clml_error *error)
{
    if (gray->width != device->width || gray->height != device->height) {
        TRY(update_plan(device, gray->width, gray->height, error));
    }
    return rt_upload(device->stream, device->image, 0, gray->data,
                     (size_t)gray->width * gray->height, error);
}

static clml_status launch_blurs(sift_device *device, const char *stage, uint32_t first,
                                uint32_t end, clml_error *error)
{
    sched_tiled *blur = &device->program.blur;
    const sched *scheduler = &device->program.scheduler;
    size_t tasks = 0;
    for (uint32_t i = first; i < end; i++) {
        tasks = size_max(tasks, device->plan.phases[i].task_count);
    }
    rt_arg memory;
    TRY(sched_tiled_arg(scheduler, blur, tasks, &memory, error));
    const rt_arg args[] = {
        SEGMENT_ARGS(device),        RT_REPLICATED(device->image),   RT_REPLICATED(device->phases),
        RT_REPLICATED(device->jobs), RT_REPLICATED(device->weights), memory,
    };
    const rt_launch launch = sched_launch(&blur->kernel, stage, tasks, tasks, args, COUNT_OF(args));
    return sched_enqueue_phases(scheduler, device->stream, &launch, first, end, &device->sync_state,
                                error);
}

/* Part 0 is the first octave, and part 1 the others. Their last, small phases share a launch. */
static clml_status build_part(sift_device *device, size_t part, clml_error *error)
{
    const sift_plan *plan = &device->plan;
    const uint32_t first = part == 0 ? 0 : device->program.scales->planes;
    const uint32_t end = part == 0 ? device->program.scales->planes : plan->phase_count;
    uint32_t small = end;
    while (small > first &&
           sched_should_join(&device->program.scheduler, sift_phase_cost(plan, small - 1))) {
        small--;
    }
    for (uint32_t phase = first; phase < small; phase++) {
        TRY(launch_blurs(device, "sift.blur", phase, phase + 1, error));
    }
    return small < end ? launch_blurs(device, "sift.blur_small", small, end, error) : CLML_OK;
}

clml_status sift_device_build(sift_device *device, clml_error *error)
{
    TRY(build_part(device, 0, error));
    return build_part(device, 1, error);
}

/* Where refined extrema go: upright ones are keypoints already. */
static sched_queue *refined_queue(sift_device *device)
{
    return device->program.scales->setup.upright ? &device->keypoints : &device->points;
}

/* The rows in a task of the search, for octaves of which `largest` is the first. */
static uint32_t search_rows(const sift_program *program, sift_plane largest)
{
    const sched *scheduler = &program->scheduler;
    const sched_shape shape = program->search.shape;
    const sched_cut cut = {
        .strips = sched_groups_for(shape, sift_search_columns(largest, scheduler->vector)),
        .length = largest.height,
        .overhead = 2,
        .quantum = 1,
    };
    const sched_occupancy occupancy =
        sched_model_occupancy(&scheduler->model, shape.group_items, 0, SEARCH_REGISTERS);
    return size_min(sched_model_cut(occupancy, cut), MAX_SEARCH_ROWS);
}

static clml_status search_part(sift_device *device, size_t part, clml_error *error)
{
    const sift_program *program = &device->program;
    const int32_t first = (int32_t)part;
    const int32_t end = part == 0 ? 1 : (int32_t)device->plan.octaves;
    const sift_plane *planes = device->plan.planes;
    const uint32_t rows =
        first < end ? search_rows(program, planes[(size_t)first * program->scales->planes]) : 1;
    size_t tasks = 0;
    for (int32_t octave = first; octave < end; octave++) {
        tasks += sift_search_tasks(planes[(size_t)octave * program->scales->planes],
                                   program->scheduler.vector, rows);
    }
    sched_queue *candidates = &device->candidates[part];
    TRY(sched_queue_clear(&program->scheduler, candidates, device->stream, error));
    const rt_arg search_args[] = {PYRAMID_ARGS(device), RT_VALUE(first), RT_VALUE(end),
                                  RT_VALUE(rows), RT_PRIVATE(candidates->buffer)};
    TRY(sched_enqueue(device->stream, &program->search, "sift.search", tasks,
                      sched_groups_for(program->search.shape, tasks), search_args,
                      COUNT_OF(search_args), error));

    const size_t groups =
        sched_kernel_groups(&program->scheduler, &program->refine,
                            sched_groups_for(program->refine.shape, candidates->capacity));
    const rt_arg refine_args[] = {PYRAMID_ARGS(device), RT_PRIVATE(candidates->buffer),
                                  RT_PRIVATE(device->marks),
                                  RT_PRIVATE(refined_queue(device)->buffer)};
    return sched_enqueue(device->stream, &program->refine, "sift.refine", candidates->capacity,
                         groups, refine_args, COUNT_OF(refine_args), error);
}

/* Launches a kernel whose teams each fill a histogram for one of at most `tasks` keypoints. */
static clml_status launch_histograms(sift_device *device, sched_tiled *step, const char *stage,
                                     const sched_queue *input, size_t tasks, rt_arg output,
                                     clml_error *error)
{
    const sched *scheduler = &device->program.scheduler;
    const size_t groups = sched_kernel_groups(scheduler, &step->kernel, tasks);
    rt_arg memory;
    TRY(sched_tiled_arg(scheduler, step, groups, &memory, error));
    const rt_arg args[] = {PYRAMID_ARGS(device), RT_PRIVATE(input->buffer), output,
                           RT_VALUE(step->tile.bytes), memory};
    return sched_enqueue(device->stream, &step->kernel, stage, tasks, groups, args, COUNT_OF(args),
                         error);
}

/* Runs everything up to the keypoints, and says whether they all fitted their queues. */
static clml_status try_detection(sift_device *device, bool *did_fit, clml_error *error)
{
    const sched *scheduler = &device->program.scheduler;
    const uint32_t zero = 0;
    TRY(rt_fill(device->stream, device->marks, &zero, sizeof zero, mark_bytes(device), error));
    TRY(sched_queue_clear(scheduler, &device->points, device->stream, error));
    TRY(sched_queue_clear(scheduler, &device->keypoints, device->stream, error));
    for (size_t part = 0; part < COUNT_OF(device->candidates); part++) {
        TRY(build_part(device, part, error));
        TRY(search_part(device, part, error));
    }
    if (refined_queue(device) == &device->points) {
        TRY(launch_histograms(device, &device->program.orient, "sift.orient", &device->points,
                              device->points.capacity, RT_PRIVATE(device->keypoints.buffer),
                              error));
    }
    sched_queue *queues[] = {&device->candidates[0], &device->candidates[1], &device->points,
                             &device->keypoints};
    for (size_t i = 0; i < COUNT_OF(queues); i++) {
        TRY(sched_queue_fetch(queues[i], device->stream, false, error));
    }
    TRY(rt_finish(device->stream, error));
    *did_fit = true;
    for (size_t i = 0; i < COUNT_OF(queues); i++) {
        *did_fit &= sched_queue_settle(queues[i]);
    }
    return CLML_OK;
}

clml_status sift_device_detect(sift_device *device, size_t *count, clml_error *error)
{
    for (bool did_fit = false; !did_fit;) {
        TRY(try_detection(device, &did_fit, error));
    }
    *count = device->keypoints.usual_items;

    const sift_program *program = &device->program;
    TRY(rt_buffer_reserve(program->scheduler.device, &device->sort_spare,
                          *count * sizeof(sift_keypoint), "sorting the keypoints", error));
    const size_t groups = sched_kernel_groups(&program->scheduler, &program->sort,
                                              sched_groups_for(program->sort.shape, *count));
    const rt_arg args[] = {RT_PRIVATE(device->keypoints.buffer), RT_PRIVATE(device->sort_spare)};
    const rt_launch launch =
        sched_launch(&program->sort, "sift.sort", *count, groups, args, COUNT_OF(args));
    return sched_enqueue_phases(&program->scheduler, device->stream, &launch, 0,
                                sched_sort_phases(*count), &device->sync_state, error);
}

clml_status sift_device_fetch(sift_device *device, clml_keypoint *keypoints, size_t count,
                              clml_error *error)
{
    return rt_download(device->stream, device->keypoints.buffer, sizeof(sched_queue_header),
                       keypoints, count * sizeof *keypoints, error);
}

clml_status sift_device_describe(sift_device *device, const clml_keypoint *keypoints, size_t count,
                                 uint8_t *descriptors, clml_error *error)
{
    const sched *scheduler = &device->program.scheduler;
    const size_t bytes = count * CLML_SIFT_DESCRIPTOR_BYTES;
    TRY(rt_buffer_reserve(scheduler->device, &device->descriptors, bytes, "the descriptors",
                          error));
    if (keypoints) {
        TRY(sched_queue_load(scheduler, &device->keypoints, device->stream, keypoints, count,
                             error));
    }
    TRY(launch_histograms(
        device, &device->program.describe, "sift.describe", &device->keypoints, count,
        RT_SLICED(device->descriptors, RT_WRITE, CLML_SIFT_DESCRIPTOR_BYTES), error));
    TRY(rt_download(device->stream, device->descriptors, 0, descriptors, bytes, error));
    return rt_finish(device->stream, error);
}
