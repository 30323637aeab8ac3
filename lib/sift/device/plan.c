#include "sift/device/plan.h"

#include <string.h>

#include "core/error.h"
#include "core/sizes.h"

enum {
    PITCH_FLOATS = 32, /* A GPU's memory transaction. */
    REUSED_PLANES = 3,
    /* For each pixel of a small phase, whose tiles are one block high and mostly halo. */
    PHASE_ACCESSES = 6,
};

uint32_t sift_plane_pitch(uint32_t width, uint32_t vector)
{
    return size_round_up(width + vector - 1, PITCH_FLOATS);
}

static size_t plane_floats(const sift_plane *plane)
{
    return (size_t)plane->pitch * plane->height;
}

/* The unused rest of a first-octave plane, which later octaves may reuse. */
typedef struct gap {
    uint32_t segment;
    uint64_t offset;
    size_t floats;
} gap;

static bool place_in_gap(gap *gaps, sift_plane *plane)
{
    for (gap *g = gaps; g < gaps + REUSED_PLANES; g++) {
        if (g->floats >= plane_floats(plane)) {
            plane->segment = g->segment;
            plane->offset = g->offset;
            g->offset += plane_floats(plane);
            g->floats -= plane_floats(plane);
            return true;
        }
    }
    return false;
}

static bool place_at_end(sift_plan *plan, size_t buffer_floats, sift_plane *plane)
{
    for (uint32_t segment = 0; segment < SIFT_SEGMENTS; segment++) {
        if (plan->segment_floats[segment] + plane_floats(plane) <= buffer_floats) {
            plane->segment = segment;
            plane->offset = plan->segment_floats[segment];
            plan->segment_floats[segment] += plane_floats(plane);
            return true;
        }
    }
    return false;
}

static clml_status place_planes(sift_plan *plan, const sift_scales *scales, sift_area first,
                                const sift_plan_limits *limits, clml_error *error)
{
    gap gaps[REUSED_PLANES] = {{0}};
    size_t gap_count = 0;
    for (uint32_t i = 0; i < plan->octaves * scales->planes; i++) {
        const uint32_t octave = i / scales->planes;
        sift_plane *plane = &plan->planes[i];
        *plane = (sift_plane){.width = (first.right - first.left) >> octave,
                              .height = (first.bottom - first.top) >> octave,
                              .left = first.left,
                              .top = first.top};
        plane->pitch = (int32_t)sift_plane_pitch(plane->width, limits->vector);
        if (!(octave > 0 && place_in_gap(gaps, plane)) &&
            !place_at_end(plan, limits->buffer_bytes / sizeof(float), plane)) {
            return FAIL(
                error, CLML_ERROR_MEMORY,
                "its %u planes of %zu MB do not fit in %d buffers of %zu MB, the device's largest",
                scales->planes, size_div_up(plane_floats(plan->planes) * sizeof(float), 1 << 20),
                SIFT_SEGMENTS, limits->buffer_bytes >> 20);
        }
        const uint32_t layer = i % scales->planes;
        plane->first_mark = plan->mark_count;
        if (layer >= 1 && layer <= (uint32_t)scales->setup.layers) {
            plan->mark_count += (size_t)plane->width * plane->height;
        } else if (octave == 0 && !(layer == 0 && scales->is_for_bases)) {
            gaps[gap_count++] = (gap){plane->segment, plane->offset, plane_floats(plane)};
        }
    }
    return CLML_OK;
}

/* Adds the blur that makes a plane to the last phase. */
static void add_job(sift_plan *plan, const sift_scales *scales, uint32_t octave, uint32_t layer,
                    const sift_plan_limits *limits)
{
    sift_blur_phase *phase = &plan->phases[plan->phase_count - 1];
    const sift_plane *target = &plan->planes[octave * scales->planes + layer];
    sift_blur_job *job = &plan->jobs[plan->job_count++];
    *job = (sift_blur_job){
        .target = *target,
        .source_kind = SIFT_FROM_PLANE,
        .radius = scales->radii[layer],
        .weights = layer * COUNT_OF(scales->weights[0]),
        .is_upward = layer % 2,
        .first_task = phase->task_count,
        .strips = size_div_up(target->pitch,
                              sift_blur_strip(limits->span, scales->radii[layer], limits->vector)),
    };
    if (octave > 0 && layer == 1) {
        job->source_kind = SIFT_FROM_HALVED_PLANE;
        job->source = plan->planes[(octave - 1) * scales->planes + scales->setup.layers];
        job->base = target[-1];
    } else if (layer > 0) {
        job->source = target[-1];
    }

    /* Starting a tile, and reading its halo, costs about as much as a block. */
    const sched_tiling tiling = {
        .strips = job->strips,
        .length = target->height,
        .overhead = SIFT_BLUR_BLOCK,
        .quantum = SIFT_BLUR_BLOCK,
    };
    job->tile_rows =
        size_min(sched_model_tile_length(limits->occupancy, tiling), SIFT_BLUR_MAX_ROWS);
    phase->job_count++;
    phase->task_count += job->strips * size_div_up(target->height, size_max(job->tile_rows, 1));
}

static void add_phase(sift_plan *plan)
{
    plan->phases[plan->phase_count++] = (sift_blur_phase){.first_job = plan->job_count};
}

clml_status sift_plan_start(sift_plan *plan, const sift_scales *scales, sift_area first,
                            uint32_t octaves, const sift_plan_limits *limits, clml_error *error)
{
    plan->octaves = octaves;
    plan->job_count = plan->phase_count = 0;
    plan->mark_count = 0;
    memset(plan->segment_floats, 0, sizeof plan->segment_floats);
    TRY(place_planes(plan, scales, first, limits, error));
    for (uint32_t layer = 0; layer < scales->planes; layer++) {
        add_phase(plan);
        add_job(plan, scales, 0, layer, limits);
    }
    plan->jobs[0].source_kind = scales->first_source;
    return CLML_OK;
}

clml_status sift_plan_make(sift_plan *plan, const sift_scales *scales, uint32_t width,
                           uint32_t height, const sift_plan_limits *limits, clml_error *error)
{
    const sift_area first = {0, 0, (int32_t)sift_octave_side(scales, width, 0),
                             (int32_t)sift_octave_side(scales, height, 0)};
    TRY(sift_plan_start(plan, scales, first, sift_octave_count(scales, width, height), limits,
                        error));
    plan->jobs[0].source =
        (sift_plane){.width = (int32_t)width, .height = (int32_t)height, .pitch = (int32_t)width};

    /* An octave's first blurs share their phases with the previous octave's last two. */
    const uint32_t layers = scales->setup.layers;
    for (uint32_t step = 1; plan->octaves > 1 && step <= (plan->octaves - 1) * layers + 2; step++) {
        add_phase(plan);
        for (uint32_t octave = 1; octave < plan->octaves && (octave - 1) * layers < step;
             octave++) {
            const uint32_t layer = step - (octave - 1) * layers;
            if (layer < scales->planes) {
                add_job(plan, scales, octave, layer, limits);
            }
        }
    }
    return CLML_OK;
}

sched_cost sift_phase_cost(const sift_plan *plan, uint32_t phase)
{
    const sift_blur_job *jobs = plan->jobs + plan->phases[phase].first_job;
    sched_cost cost = {0};
    for (uint32_t i = 0; i < plan->phases[phase].job_count; i++) {
        cost.bytes += (double)(PHASE_ACCESSES * sizeof(float) * plane_floats(&jobs[i].target));
    }
    return cost;
}
