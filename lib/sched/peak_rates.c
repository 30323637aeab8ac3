/* Measuring the peak rates that the cost model otherwise estimates. */
#include <clml/tuning.h>
#include <glib.h>
#include <math.h>

#include "core/error.h"
#include "core/sizes.h"
#include "sched/peak_rates_layout.h"
#include "sched/sched.h"

extern const unsigned char sched_peak_rates_cl[];

enum {
    COPY_BYTES = 128 << 20, /* Each of two buffers; together they are larger than any cache. */
    CHUNK_BYTES = PEAK_CHUNK_FOURS * 4 * sizeof(float),
    SAMPLES = 7,
    MAX_RATE = 1000000, /* Each of the three schedule keys accepts this. */
};

static const double SAMPLE_SECONDS = 0.01;
static const double MULTIPLY_LAUNCH_SECONDS = 0.002;
static const char PURPOSE[] = "measuring the device";

typedef struct probe {
    sched scheduler;
    rt_stream *stream;
    sched_kernel copy;
    sched_kernel multiply;
    rt_buffer *from;
    rt_buffer *to;
} probe;

static uint32_t round_coarsely(double value)
{
    static const double STEPS[] = {1, 1.5, 2, 3, 5, 7, 10};
    const double bounded = fmin(fmax(value, 1), MAX_RATE);
    const double decade = pow(10, floor(log10(bounded)));
    size_t i = 0;
    while (i + 1 < COUNT_OF(STEPS) && bounded > decade * sqrt(STEPS[i] * STEPS[i + 1])) {
        i++;
    }
    return (uint32_t)lround(decade * STEPS[i]);
}

static clml_status time_launches(rt_stream *stream, const rt_launch *launch, size_t count,
                                 double *seconds, clml_error *error)
{
    const double start = rt_clock();
    clml_status status = CLML_OK;
    for (size_t i = 0; i < count && status == CLML_OK; i++) {
        status = rt_enqueue(stream, launch, error);
    }
    status = rt_finish_or_abandon(stream, status, error);
    *seconds = rt_clock() - start;
    return status;
}

/* The least time for one of many launches. Whatever else the machine does can only add to it. */
static clml_status best_time(rt_stream *stream, const rt_launch *launch, double *best,
                             clml_error *error)
{
    double seconds;
    /* Some drivers compile at the first launch. */
    TRY(time_launches(stream, launch, 1, &seconds, error));
    size_t count = 1;
    *best = INFINITY;
    for (int samples = 0; samples < SAMPLES;) {
        TRY(time_launches(stream, launch, count, &seconds, error));
        *best = fmin(*best, seconds / (double)count);
        if (seconds < SAMPLE_SECONDS) {
            count *= 2;
        } else {
            samples++;
        }
    }
    return CLML_OK;
}

static clml_status measure_copy(probe *p, clml_ceilings *out, clml_error *error)
{
    const size_t chunks = size_min(COPY_BYTES, p->scheduler.buffer_bytes) / CHUNK_BYTES;
    const size_t bytes = chunks * CHUNK_BYTES;
    TRY(rt_buffer_reserve(p->scheduler.device, &p->from, bytes, PURPOSE, error));
    TRY(rt_buffer_reserve(p->scheduler.device, &p->to, bytes, PURPOSE, error));
    /* Pages that were never written may all be the same one. */
    const float pattern = 1;
    TRY(rt_fill(p->stream, p->from, 0, &pattern, sizeof pattern, bytes, error));
    const rt_arg args[] = {RT_SLICED(p->from, RT_READ, CHUNK_BYTES),
                           RT_SLICED(p->to, RT_WRITE, CHUNK_BYTES)};
    const rt_launch launch =
        sched_launch(&p->copy, "peak_rates.copy", chunks, chunks, args, COUNT_OF(args));
    double seconds;
    TRY(best_time(p->stream, &launch, &seconds, error));
    out->gigabytes_per_second = round_coarsely(2e-9 * (double)bytes / seconds);
    return CLML_OK;
}

static clml_status time_multiply(probe *p, size_t groups, uint32_t rounds, double *seconds,
                                 clml_error *error)
{
    const size_t group_bytes = sizeof(float) * p->multiply.shape.group_items * p->scheduler.vector;
    TRY(rt_buffer_reserve(p->scheduler.device, &p->to, size_mul(groups, group_bytes), PURPOSE,
                          error));
    const float factor = 0.5F; /* The sums then tend to 1, far from any slow special value. */
    const rt_arg args[] = {RT_VALUE(rounds), RT_VALUE(factor),
                           RT_SLICED(p->to, RT_WRITE, group_bytes)};
    const rt_launch launch =
        sched_launch(&p->multiply, "peak_rates.multiply", groups, groups, args, COUNT_OF(args));
    return best_time(p->stream, &launch, seconds, error);
}

static clml_status measure_arithmetic(probe *p, clml_ceilings *out, clml_error *error)
{
    const size_t groups = sched_kernel_groups(&p->scheduler, &p->multiply, SIZE_MAX);
    const sched_cost round = {.operations = 2.0 * PEAK_CHAINS * PEAK_ROUND_STEPS *
                                            p->scheduler.vector * p->multiply.shape.group_items *
                                            (double)groups};
    const double wanted = MULTIPLY_LAUNCH_SECONDS / sched_model_seconds(&p->scheduler.model, round);
    const uint32_t rounds = (uint32_t)fmin(ceil(wanted), UINT32_MAX);
    double seconds;
    TRY(time_multiply(p, groups, rounds, &seconds, error));
    out->gflops = round_coarsely(1e-9 * round.operations * rounds / seconds);
    TRY(time_multiply(p, p->scheduler.model.units, 0, &seconds, error));
    out->launch_nanoseconds = round_coarsely(1e9 * seconds);
    return CLML_OK;
}

static clml_status measure(probe *p, clml_context *context, clml_ceilings *out, clml_error *error)
{
    TRY(sched_init(&p->scheduler, rt_context_device(context), NULL, error));
    TRY(rt_stream_create(p->scheduler.device, &p->stream, error));
    const rt_program program = {"measuring", (const char *)sched_peak_rates_cl, ""};
    const sched_shape shape = sched_item_shape(&p->scheduler);
    TRY(sched_build(&p->scheduler, &program, "peak_copy", shape, NULL, &p->copy, error));
    TRY(sched_build(&p->scheduler, &program, "peak_multiply", shape, NULL, &p->multiply, error));
    TRY(measure_copy(p, out, error));
    return measure_arithmetic(p, out, error);
}

clml_status clml_ceilings_measure(clml_context *context, clml_ceilings **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(context, error);
    if (!rt_context_device(context)) {
        return FAIL(error, CLML_ERROR_UNSUPPORTED,
                    "only an OpenCL device has peak rates to measure");
    }
    clml_ceilings rates = {0};
    probe p = {0};
    const clml_status status = measure(&p, context, &rates, error);
    rt_stream_destroy(p.stream);
    rt_kernel_destroy(p.copy.kernel);
    rt_kernel_destroy(p.multiply.kernel);
    rt_buffer_release(p.from);
    rt_buffer_release(p.to);
    *out = status == CLML_OK ? g_memdup2(&rates, sizeof rates) : NULL;
    return status;
}

void clml_ceilings_free(clml_ceilings *ceilings)
{
    g_free(ceilings);
}
