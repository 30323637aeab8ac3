#include "sched/multi/pool.h"

#include <math.h>

#include "core/error.h"

const sched_round_cost SCHED_IMAGE_BATCH = {.work = {.operations = 1e15}};

/* Kernels reach about these fractions of the cost model's peak rates. */
static const double EFFICIENCY = 0.25;
static const double IRREGULAR_CPU_EFFICIENCY = 0.06;
/* Exchanges pass through one thread of the host, and each round starts and joins threads. */
static const double HOST_BYTES_PER_SECOND = 2e9;
static const double ROUND_SECONDS = 2e-4;
/* More devices must save this fraction of the time, or a wrong estimate could make them a loss. */
static const double LEAST_DEVICE_GAIN = 0.1;
/* Other load only ever slows a device. So its speed is the best seen lately, and decays by this. */
static const double SPEED_DECAY = 0.9;

static clml_status sort_devices(sched_pool *pool, clml_context *context, const char *module,
                                sched_round_cost round, bool is_irregular, clml_error *error)
{
    for (rt_device *device; (device = rt_context_device_at(context, pool->count)); pool->count++) {
        sched_device added = {.context = clml_context_member(context, pool->count)};
        TRY(sched_init(&added.scheduler, device, module, error));
        const bool is_slowed = is_irregular && added.scheduler.is_serial;
        added.predicted = (is_slowed ? IRREGULAR_CPU_EFFICIENCY : EFFICIENCY) /
                          fmax(sched_model_seconds(&added.scheduler.model, round.work), 1e-12);
        sched_device *place = &pool->devices[pool->count];
        for (; place > pool->devices && place[-1].predicted < added.predicted; place--) {
            *place = place[-1];
        }
        *place = added;
    }
    return CLML_OK;
}

static size_t count_worthwhile(const sched_pool *pool, double exchanged_bytes)
{
    size_t best = 1;
    double speed = pool->devices[0].predicted;
    double best_seconds = 1 / speed;
    for (size_t count = 2; count <= pool->count; count++) {
        speed += pool->devices[count - 1].predicted;
        const double seconds =
            1 / speed + ROUND_SECONDS + (double)count * exchanged_bytes / HOST_BYTES_PER_SECOND;
        if (seconds < best_seconds * (1 - LEAST_DEVICE_GAIN)) {
            best = count;
            best_seconds = seconds;
        }
    }
    return best;
}

clml_status sched_pool_init(sched_pool *pool, clml_context *context, const char *module,
                            sched_round_cost round, bool is_irregular, clml_error *error)
{
    *pool = (sched_pool){.split = SCHED_SPLIT_SPEED};
    if (!rt_context_device(context)) {
        pool->devices[pool->count++] = (sched_device){.context = context, .predicted = 1};
        return CLML_OK;
    }
    TRY(sort_devices(pool, context, module, round, is_irregular, error));
    pool->split = pool->devices[0].scheduler.split;
    if (pool->split == SCHED_SPLIT_SPEED) {
        pool->count = count_worthwhile(pool, round.exchanged_bytes);
    }
    return CLML_OK;
}

void sched_pool_log_left_out(const sched_pool *pool)
{
    for (size_t i = pool->count; i < CLML_MAX_DEVICES && pool->devices[i].context; i++) {
        sched_log_left_out(pool->devices[i].scheduler.device);
    }
}

/* A device's first work also waits for the driver to compile and allocate, so it is not counted. */
void sched_pool_record(sched_pool *pool, size_t device, double work, double seconds)
{
    sched_device *timed = &pool->devices[device];
    if (timed->timings++ > 0) {
        timed->measured = fmax(work / fmax(seconds, 1e-9), timed->measured * SPEED_DECAY);
    }
}

/* Until a device is timed, its estimate is assumed to be off by as much as a timed device's. */
double sched_pool_speed(const sched_pool *pool, size_t device)
{
    const sched_device *own = &pool->devices[device];
    const sched_device *timed = own;
    for (size_t i = 0; timed->measured == 0 && i < pool->count; i++) {
        timed = &pool->devices[i];
    }
    return timed->measured == 0 ? own->predicted
                                : timed->measured * own->predicted / timed->predicted;
}

double clml_context_share(clml_context *context, size_t position)
{
    const clml_context *member = clml_context_member(context, position);
    sched_pool pool;
    /* A wrong schedule is reported when a handle is made. */
    if (!member ||
        sched_pool_init(&pool, context, NULL, SCHED_IMAGE_BATCH, true, NULL) != CLML_OK) {
        return member && position == 0;
    }
    double own = 0;
    double total = 0;
    for (size_t i = 0; i < pool.count; i++) {
        const double speed = pool.split == SCHED_SPLIT_SPEED ? pool.devices[i].predicted : 1;
        own += pool.devices[i].context == member ? speed : 0;
        total += speed;
    }
    return own / total;
}
