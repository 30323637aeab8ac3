#include "sift/device/whole.h"

#include "core/error.h"
#include "core/sizes.h"

/* The pyramid is built and searched in two parts: the first octave, and the others. */
enum {
    PARTS = 2
};

void sift_whole_empty(sift_whole *whole)
{
    whole->width = whole->height = 0;
    sift_workspace_empty(&whole->workspace);
    sift_release(&whole->image);
    sift_release(&whole->sort_spare);
}

/* Pieces take over from a lack of memory, and so from this too. */
static clml_status check_duration(size_t tasks, size_t most, clml_error *error)
{
    return tasks <= most ? CLML_OK
                         : FAIL(error, CLML_ERROR_MEMORY, "the image is too large for one launch");
}

static clml_status update_plan(sift_whole *whole, uint32_t width, uint32_t height,
                               clml_error *error)
{
    sift_workspace *workspace = &whole->workspace;
    whole->width = whole->height = 0;
    const sift_plan_limits limits = sift_workspace_limits(workspace);
    TRY(sift_plan_make(&workspace->plan, workspace->program.scales, width, height, &limits, error));
    const sift_plane *first = workspace->plan.planes;
    TRY(check_duration((size_t)first->width * first->height, workspace->launch_pixels, error));
    TRY(rt_buffer_reserve(workspace->program.scheduler.device, &whole->image,
                          (size_t)width * height, "the pixels", error));
    TRY(rt_conclude(workspace->stream, sift_workspace_load_plan(workspace, error), error));

    const size_t likely = (size_t)first->width * first->height / SIFT_PIXELS_PER_KEYPOINT;
    for (size_t i = 0; i < SIFT_QUEUES; i++) {
        workspace->queues[i].capacity = size_max(workspace->queues[i].capacity, likely);
    }
    whole->width = width;
    whole->height = height;
    return CLML_OK;
}

clml_status sift_whole_load(sift_whole *whole, const clml_image *gray, clml_error *error)
{
    if (gray->width != whole->width || gray->height != whole->height) {
        TRY(update_plan(whole, gray->width, gray->height, error));
    }
    return rt_upload(whole->workspace.stream, whole->image, 0, gray->data,
                     (size_t)gray->width * gray->height, error);
}

static clml_status build_part(sift_whole *whole, int32_t part, clml_error *error)
{
    sift_workspace *workspace = &whole->workspace;
    const uint32_t starts[] = {0, workspace->program.scales->planes, workspace->plan.phase_count};
    return sift_workspace_blur(workspace, RT_REPLICATED(whole->image), starts[part],
                               starts[part + 1], error);
}

clml_status sift_whole_build(sift_whole *whole, clml_error *error)
{
    TRY(build_part(whole, 0, error));
    return build_part(whole, 1, error);
}

/* Runs everything up to the keypoints, and says whether they all fitted their queues. */
static clml_status try_detection(sift_whole *whole, bool *did_fit, clml_error *error)
{
    sift_workspace *workspace = &whole->workspace;
    const sift_bounds bounds = {0, 0, SIFT_BORDER, SIFT_BORDER, SIFT_BORDER, SIFT_BORDER, false};
    TRY(sift_workspace_start_detection(workspace, error));
    for (int32_t part = 0; part < PARTS; part++) {
        const sift_queue candidates = part == 0 ? SIFT_CANDIDATES : SIFT_OTHER_CANDIDATES;
        TRY(build_part(whole, part, error));
        TRY(sift_workspace_search(workspace, workspace->plan.planes, workspace->planes, part,
                                  part == 0 ? 1 : (int32_t)workspace->plan.octaves, candidates,
                                  error));
        TRY(sift_workspace_refine(workspace, candidates, bounds, error));
    }
    return sift_workspace_end_detection(workspace, did_fit, error);
}

clml_status sift_whole_detect(sift_whole *whole, size_t *count, clml_error *error)
{
    sift_workspace *workspace = &whole->workspace;
    for (bool did_fit = false; !did_fit;) {
        TRY(check_duration(workspace->queues[SIFT_POINTS].capacity, workspace->launch_keypoints,
                           error));
        TRY(check_duration(workspace->queues[SIFT_KEYPOINTS].capacity, workspace->launch_keypoints,
                           error));
        TRY(try_detection(whole, &did_fit, error));
    }
    const sched_queue *keypoints = &workspace->queues[SIFT_KEYPOINTS];
    *count = keypoints->usual_items;

    const sift_program *program = &workspace->program;
    TRY(rt_buffer_reserve(program->scheduler.device, &whole->sort_spare,
                          *count * sizeof(sift_keypoint), "sorting the keypoints", error));
    const size_t groups = sched_kernel_groups(&program->scheduler, &program->sort,
                                              sched_groups_for(program->sort.shape, *count));
    const rt_arg args[] = {RT_PRIVATE(keypoints->buffer), RT_PRIVATE(whole->sort_spare)};
    const rt_launch launch =
        sched_launch(&program->sort, "sift.sort", *count, groups, args, COUNT_OF(args));
    return sched_enqueue_phases(&program->scheduler, workspace->stream, &launch, 0,
                                sched_sort_phases(*count), &workspace->sync_state, error);
}
