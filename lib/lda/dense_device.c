/* A dense chain on an OpenCL device: the host's side of kernels/lda/lda_dense.cl. */
#include <stdlib.h>

#include "core/error.h"
#include "lda/dense_plan.h"
#include "lda/device.h"

extern const unsigned char lda_dense_cl[];

enum {
    OPERATIONS_PER_TOPIC = 8
};

typedef enum buffer_name {
    STEPS,
    SLOTS,
    DRAWN,
    COUNTED,
    COUNTS,
    SYNC_STATE,
    BUFFER_COUNT,
} buffer_name;

typedef struct dense {
    lda_device device;
    sched_kernel sweep;
    size_t step_slots; /* In the average step. */
    bool is_joined;    /* A sweep is one launch. */
    rt_buffer *buffers[BUFFER_COUNT];
} dense;

static clml_status run_phases(dense *d, const char *stage, uint32_t first, uint32_t end,
                              clml_error *error)
{
    lda_device *device = &d->device;
    const rt_arg args[] = {
        RT_VALUE(device->setup),          RT_REPLICATED(d->buffers[STEPS]),
        RT_REPLICATED(d->buffers[SLOTS]), RT_REPLICATED(device->alpha),
        RT_PRIVATE(d->buffers[DRAWN]),    RT_PRIVATE(d->buffers[COUNTED]),
        RT_SUMMED(d->buffers[COUNTS]),
    };
    const size_t groups = sched_kernel_groups(&device->scheduler, &d->sweep,
                                              sched_groups_for(d->sweep.shape, d->step_slots));
    const rt_launch launch =
        sched_launch(&d->sweep, stage, d->step_slots, groups, args, COUNT_OF(args));
    return sched_enqueue_phases(&device->scheduler, device->stream, &launch, first, end,
                                &d->buffers[SYNC_STATE], error);
}

static clml_status sweep(lda_sampler *sampler, uint32_t number, clml_error *error)
{
    static const char *const STAGES[] = {"lda.sample", "lda.update"};
    dense *d = (dense *)sampler;
    const uint32_t phases = d->device.chain->steps * LDA_DENSE_PHASES;
    d->device.setup.sweep = number;
    if (d->is_joined) {
        TRY(run_phases(d, "lda.sweep", 0, phases, error));
    }
    for (uint32_t phase = 0; !d->is_joined && phase < phases; phase++) {
        TRY(run_phases(d, STAGES[phase % LDA_DENSE_PHASES], phase, phase + 1, error));
    }
    return rt_finish(d->device.stream, error);
}

static clml_status tally_counts(lda_sampler *sampler, lda_tally *tally, clml_error *error)
{
    dense *d = (dense *)sampler;
    return lda_device_tally(&d->device, &d->buffers[COUNTS], 1, tally, error);
}

static clml_status read_assignments(lda_sampler *sampler, uint16_t *assignments, clml_error *error)
{
    dense *d = (dense *)sampler;
    const lda_chain *chain = d->device.chain;
    uint16_t *by_slot = calloc(chain->corpus->token_count, sizeof *by_slot);
    if (!by_slot) {
        return FAIL_MEMORY(error, "the tokens' topics");
    }
    const clml_status status = lda_device_read(&d->device, d->buffers[DRAWN], by_slot, error);
    if (status == CLML_OK) {
        lda_dense_topics_by_token(chain, by_slot, assignments);
    }
    free(by_slot);
    return status;
}

static void destroy(lda_sampler *sampler)
{
    dense *d = (dense *)sampler;
    lda_device_end(&d->device, d->buffers, BUFFER_COUNT);
    rt_kernel_destroy(d->sweep.kernel);
    free(d);
}

static clml_status build_kernels(dense *d, clml_error *error)
{
    const sched *scheduler = &d->device.scheduler;
    const lda_chain *chain = d->device.chain;
    const rt_program program = {"topic sampling", (const char *)lda_dense_cl, ""};
    const sched_shape shape = sched_item_shape(scheduler);
    TRY(sched_build(scheduler, &program, "lda_dense_sweep", shape, NULL, &d->sweep, error));
    d->step_slots = size_div_up(chain->corpus->token_count, chain->steps);
    /* A document's row serves several slots, so it is the words' that count. */
    const double cells = (double)d->step_slots * lda_dense_pitch(chain->topics);
    const sched_cost cost = {cells * sizeof(int32_t), cells * OPERATIONS_PER_TOPIC};
    d->is_joined = scheduler->use_global_sync && sched_should_join(scheduler, cost);
    return sched_build(scheduler, &program, "lda_dense_tally", shape, NULL, &d->device.tally,
                       error);
}

static clml_status upload_corpus(dense *d, const uint16_t *assignments, clml_error *error)
{
    const lda_chain *chain = d->device.chain;
    const size_t tokens = chain->corpus->token_count;
    const double start = rt_clock();
    lda_dense_plan plan;
    clml_status status = lda_dense_plan_make(chain, assignments, &plan, error);
    rt_stage_done(d->device.scheduler.context, "lda.arrange", start);
    if (status == CLML_OK) {
        rt_buffer **b = d->buffers;
        const lda_contents contents[] = {
            {&b[STEPS], sizeof plan.steps, .data = plan.steps},
            {&b[SLOTS], tokens * sizeof *plan.slots, .data = plan.slots},
            {&b[DRAWN], tokens * sizeof(uint16_t), .data = plan.slot_topics},
            {&b[COUNTED], tokens * sizeof(uint16_t), .pattern = LDA_NO_TOPIC},
            {&b[COUNTS], size_mul(lda_chain_dense_cells(chain), sizeof(int32_t)), .pattern = 0},
            {&d->device.alpha, chain->topics * sizeof(float), .pattern = 0},
        };
        status = lda_device_fill(&d->device, contents, COUNT_OF(contents), error);
    }
    lda_dense_plan_free(&plan);
    return status;
}

clml_status lda_dense_device_create(clml_context *context, const lda_chain *chain,
                                    const uint16_t *assignments, lda_sampler **out,
                                    clml_error *error)
{
    dense *d = calloc(1, sizeof *d);
    *out = (lda_sampler *)d;
    if (!d) {
        return FAIL_MEMORY(error, "the sampler");
    }
    const lda_sampler sampler = {.sweep = sweep, tally_counts, read_assignments, destroy};
    TRY(lda_device_start(&d->device, context, chain, sampler, error));
    TRY(build_kernels(d, error));
    TRY(upload_corpus(d, assignments, error));
    /* The tokens are counted as moves from no topic. */
    for (uint32_t step = 0; step < chain->steps; step++) {
        const uint32_t phase = step * LDA_DENSE_PHASES + LDA_DENSE_UPDATE;
        TRY(run_phases(d, "lda.count", phase, phase + 1, error));
    }
    return rt_finish(d->device.stream, error);
}
