/* Scoring on a device. A launch takes strips of as many pairs as fit its memory and its time, so a
 * large pair may be spread over several. Nothing stays on the device between launches. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/sizes.h"
#include "match/geometry/score.h"
#include "sched/sched.h"

extern const unsigned char verify_score_cl[];

enum {
    TYPICAL_HYPOTHESES = 200,
    /* A launch takes this part of the free device memory at most. */
    MEMORY_DIVISOR = 8,
    MAX_LAUNCH_BYTES = 8 << 20, /* Enough to fill a device, and quick to pin. */
    TASK_BYTES = sizeof(verify_strip) + sizeof(verify_task),
    HYPOTHESIS_BYTES = sizeof(verify_matrix) + sizeof(int32_t),
};

/* The kernel's arrays. They lie in this order in one block of the host. */
enum {
    STRIPS,
    TASKS,
    MATRICES,
    COSTS,
    ARRAYS
};

struct device_scorer {
    sched scheduler;
    rt_stream *stream;
    sched_kernel kernel;
    rt_host_block host;
    rt_buffer *buffers[ARRAYS];
};

/* The strips of one launch. They start within requests[0], and go on through the next requests. */
typedef struct launch_plan {
    const score_request *requests;
    size_t request_count;
    size_t first_match;
    size_t end_match; /* In the last request. */
    size_t strips;
    size_t hypotheses;
} launch_plan;

clml_status device_scorer_create(clml_context *context, verify_residual residual,
                                 device_scorer **out, clml_error *error)
{
    device_scorer *scorer = *out = calloc(1, sizeof *scorer);
    if (!scorer) {
        return FAIL_MEMORY(error, "geometric verification");
    }
    sched *scheduler = &scorer->scheduler;
    TRY(sched_init(scheduler, rt_context_device(context), "match", error));
    TRY(rt_stream_create(scheduler->device, &scorer->stream, error));
    char defines[32];
    snprintf(defines, sizeof defines, "-DVERIFY_RESIDUAL=%d", (int)residual);
    const rt_program program = {"geometric verification", (const char *)verify_score_cl, defines};
    const sched_work work = {.parts = TYPICAL_HYPOTHESES, .needs_group = true};
    return sched_build(scheduler, &program, "verify_score", sched_choose(scheduler, work), NULL,
                       &scorer->kernel, error);
}

void device_scorer_release_buffers(device_scorer *scorer)
{
    for (size_t i = 0; i < ARRAYS; i++) {
        g_clear_pointer(&scorer->buffers[i], rt_buffer_release);
    }
}

void device_scorer_destroy(device_scorer *scorer)
{
    if (scorer) {
        rt_stream_destroy(scorer->stream);
        device_scorer_release_buffers(scorer);
        rt_host_release(&scorer->host);
        rt_kernel_destroy(scorer->kernel.kernel);
        free(scorer);
    }
}

/* It takes one strip at least. */
static launch_plan plan_launch(const sched *scheduler, const score_request *requests, size_t count,
                               size_t first_match)
{
    const size_t most_bytes = size_min(
        size_min(rt_device_free_bytes(scheduler->device) / MEMORY_DIVISOR, scheduler->buffer_bytes),
        MAX_LAUNCH_BYTES);
    const size_t most_scores =
        sched_launch_tasks(scheduler, (size_t)VERIFY_STRIP_MATCHES * VERIFY_MATCH_OPERATIONS);
    launch_plan plan = {requests, .first_match = first_match};
    size_t scores = 0;
    for (size_t r = 0, match = first_match; r < count; r++, match = 0) {
        const size_t hypotheses = plan.hypotheses + requests[r].hypotheses;
        for (; match < requests[r].count; match += VERIFY_STRIP_MATCHES) {
            const size_t bytes = (plan.strips + 1) * TASK_BYTES + hypotheses * HYPOTHESIS_BYTES;
            const bool is_long = scores >= most_scores && plan.strips >= scheduler->model.units;
            if (plan.strips > 0 && (bytes > most_bytes || is_long)) {
                return plan;
            }
            scores += requests[r].hypotheses;
            plan.request_count = r + 1;
            plan.end_match = size_min(match + VERIFY_STRIP_MATCHES, requests[r].count);
            plan.strips++;
            plan.hypotheses = hypotheses;
        }
    }
    return plan;
}

static void fill_arrays(const launch_plan *plan, verify_strip *strips, verify_task *tasks,
                        verify_matrix *matrices)
{
    uint32_t first_hypothesis = 0;
    for (size_t r = 0, match = plan->first_match; r < plan->request_count; r++, match = 0) {
        const score_request *request = &plan->requests[r];
        const size_t end = r + 1 == plan->request_count ? plan->end_match : request->count;
        for (; match < end; match += VERIFY_STRIP_MATCHES) {
            const size_t matches = size_min(end - match, VERIFY_STRIP_MATCHES);
            frame_fill_strip(request->frame, request->pairs + match, matches, strips++);
            *tasks++ = (verify_task){request->frame->scale, matches, first_hypothesis,
                                     request->hypotheses};
        }
        memcpy(matrices + first_hypothesis, request->matrices,
               request->hypotheses * sizeof *matrices);
        first_hypothesis += request->hypotheses;
    }
}

static void add_costs(const launch_plan *plan, const int32_t *costs)
{
    for (size_t r = 0; r < plan->request_count; r++) {
        const score_request *request = &plan->requests[r];
        const bool is_continued = r == 0 && plan->first_match > 0;
        for (size_t h = 0; h < request->hypotheses; h++) {
            request->costs[h] = (is_continued ? request->costs[h] : 0) + *costs++;
        }
    }
}

static clml_status enqueue(device_scorer *scorer, size_t strips, void *const arrays[ARRAYS],
                           const size_t bytes[ARRAYS], clml_error *error)
{
    rt_buffer **buffers = scorer->buffers;
    memset(arrays[COSTS], 0, bytes[COSTS]);
    for (size_t i = 0; i < ARRAYS; i++) {
        TRY(rt_upload(scorer->stream, buffers[i], 0, arrays[i], bytes[i], error));
    }
    const rt_arg args[] = {
        RT_SLICED(buffers[TASKS], RT_READ, sizeof(verify_task)),
        RT_SLICED(buffers[STRIPS], RT_READ, sizeof(verify_strip)),
        RT_REPLICATED(buffers[MATRICES]),
        RT_PRIVATE(buffers[COSTS]),
    };
    TRY(sched_enqueue(scorer->stream, &scorer->kernel, "verify.score", strips, strips, args,
                      COUNT_OF(args), error));
    return rt_download(scorer->stream, buffers[COSTS], 0, arrays[COSTS], bytes[COSTS], error);
}

static clml_status launch(device_scorer *scorer, const launch_plan *plan, clml_error *error)
{
    rt_device *device = scorer->scheduler.device;
    const size_t bytes[ARRAYS] = {
        [STRIPS] = plan->strips * sizeof(verify_strip),
        [TASKS] = plan->strips * sizeof(verify_task),
        [MATRICES] = plan->hypotheses * sizeof(verify_matrix),
        [COSTS] = plan->hypotheses * sizeof(int32_t),
    };
    TRY(rt_host_reserve(device, &scorer->host,
                        plan->strips * TASK_BYTES + plan->hypotheses * HYPOTHESIS_BYTES, error));
    void *arrays[ARRAYS];
    for (size_t i = 0, offset = 0; i < ARRAYS; offset += bytes[i++]) {
        arrays[i] = (uint8_t *)scorer->host.data + offset;
        TRY(rt_buffer_reserve(device, &scorer->buffers[i], bytes[i], "geometric verification",
                              error));
    }
    fill_arrays(plan, arrays[STRIPS], arrays[TASKS], arrays[MATRICES]);
    TRY(rt_finish_or_abandon(scorer->stream, enqueue(scorer, plan->strips, arrays, bytes, error),
                             error));
    add_costs(plan, arrays[COSTS]);
    return CLML_OK;
}

clml_status device_scorer_run(device_scorer *scorer, const score_request *requests, size_t count,
                              clml_error *error)
{
    for (size_t done = 0, match = 0; done < count;) {
        const launch_plan plan =
            plan_launch(&scorer->scheduler, requests + done, count - done, match);
        TRY(launch(scorer, &plan, error));
        done += plan.request_count - 1;
        match = plan.end_match;
        if (match == requests[done].count) {
            done++;
            match = 0;
        }
    }
    return CLML_OK;
}
