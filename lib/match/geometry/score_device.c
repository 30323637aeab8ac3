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
    /* The strips take this part of the free device memory at most, and the hypotheses a part of
     * what the strips take. */
    MEMORY_DIVISOR = 16,
    HYPOTHESES_DIVISOR = 4,
    MAX_STRIP_BYTES = 8 << 20, /* Enough to fill a device, and quick to pin. */
};

/* The kernel's arrays. They lie in this order in one block of the host. */
enum {
    STRIPS,
    TASKS,
    MATRICES,
    COSTS,
    ARRAYS
};

static const size_t ITEM_BYTES[ARRAYS] = {sizeof(verify_strip), sizeof(verify_task),
                                          sizeof(verify_matrix), sizeof(int32_t)};

struct device_scorer {
    sched scheduler;
    rt_stream *stream;
    sched_kernel kernel;
    rt_host_block host;
    rt_buffer *buffers[ARRAYS];
    size_t most_strips; /* That the buffers hold; 0 while there are none. */
    size_t most_hypotheses;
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

/* The buffers never grow, since a matcher that runs beside it may take all the memory that is left.
 */
static clml_status reserve_buffers(device_scorer *scorer, clml_error *error)
{
    const sched *scheduler = &scorer->scheduler;
    const size_t bytes = size_min(rt_device_free_bytes(scheduler->device) / MEMORY_DIVISOR,
                                  size_min(scheduler->buffer_bytes, MAX_STRIP_BYTES));
    const size_t strips = size_max(bytes / sizeof(verify_strip), 1);
    const size_t hypotheses =
        strips * sizeof(verify_strip) / HYPOTHESES_DIVISOR / sizeof(verify_matrix);
    for (size_t i = 0; i < ARRAYS; i++) {
        TRY(rt_buffer_reserve(scheduler->device, &scorer->buffers[i],
                              (i < MATRICES ? strips : hypotheses) * ITEM_BYTES[i],
                              "geometric verification", error));
    }
    scorer->most_strips = strips;
    scorer->most_hypotheses = hypotheses;
    return CLML_OK;
}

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
    TRY(sched_build(scheduler, &program, "verify_score", sched_choose(scheduler, work), NULL,
                    &scorer->kernel, error));
    return reserve_buffers(scorer, error);
}

void device_scorer_release_buffers(device_scorer *scorer)
{
    for (size_t i = 0; i < ARRAYS; i++) {
        g_clear_pointer(&scorer->buffers[i], rt_buffer_release);
    }
    scorer->most_strips = 0;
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
static launch_plan plan_launch(const device_scorer *scorer, const score_request *requests,
                               size_t count, size_t first_match)
{
    const sched *scheduler = &scorer->scheduler;
    const size_t most_scores =
        sched_launch_tasks(scheduler, (size_t)VERIFY_STRIP_MATCHES * VERIFY_MATCH_OPERATIONS);
    launch_plan plan = {requests, .first_match = first_match};
    size_t scores = 0;
    for (size_t r = 0, match = first_match; r < count; r++, match = 0) {
        const size_t hypotheses = plan.hypotheses + requests[r].hypotheses;
        for (; match < requests[r].count; match += VERIFY_STRIP_MATCHES) {
            const bool is_long = scores >= most_scores && plan.strips >= scheduler->model.units;
            if (plan.strips == scorer->most_strips || hypotheses > scorer->most_hypotheses ||
                is_long) {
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
    size_t bytes[ARRAYS];
    size_t total = 0;
    for (size_t i = 0; i < ARRAYS; i++) {
        total += bytes[i] = (i < MATRICES ? plan->strips : plan->hypotheses) * ITEM_BYTES[i];
    }
    TRY(rt_host_reserve(scorer->scheduler.device, &scorer->host, total, error));
    void *arrays[ARRAYS];
    for (size_t i = 0, offset = 0; i < ARRAYS; offset += bytes[i++]) {
        arrays[i] = (uint8_t *)scorer->host.data + offset;
    }
    fill_arrays(plan, arrays[STRIPS], arrays[TASKS], arrays[MATRICES]);
    TRY(rt_finish_or_abandon(scorer->stream, enqueue(scorer, plan->strips, arrays, bytes, error),
                             error));
    add_costs(plan, arrays[COSTS]);
    return CLML_OK;
}

/* Appends the request in parts whose hypotheses fit the buffers. False if memory is out. */
static bool add_parts(const device_scorer *scorer, score_request request, array *parts)
{
    for (size_t first = 0; first < request.hypotheses; first += scorer->most_hypotheses) {
        score_request part = request;
        part.matrices += first;
        part.costs += first;
        part.hypotheses = size_min(request.hypotheses - first, scorer->most_hypotheses);
        if (!array_add(parts, &part, 1, sizeof part)) {
            return false;
        }
    }
    return true;
}

clml_status device_scorer_run(device_scorer *scorer, const score_request *requests, size_t count,
                              clml_error *error)
{
    TRY(scorer->most_strips > 0 ? CLML_OK : reserve_buffers(scorer, error));
    g_auto(array) list = {0};
    for (size_t i = 0; i < count; i++) {
        if (!add_parts(scorer, requests[i], &list)) {
            return FAIL_MEMORY(error, "geometric verification");
        }
    }
    const score_request *parts = list.items;
    for (size_t done = 0, match = 0; done < list.count;) {
        const launch_plan plan = plan_launch(scorer, parts + done, list.count - done, match);
        TRY(launch(scorer, &plan, error));
        done += plan.request_count - 1;
        match = plan.end_match;
        if (match == parts[done].count) {
            done++;
            match = 0;
        }
    }
    return CLML_OK;
}
