#include "sched/model.h"

#include <math.h>

#include "core/sizes.h"

enum {
    /* Typical ratios of arithmetic to bandwidth, which estimate the bandwidth until it is measured.
     */
    OPERATIONS_PER_BYTE = 24,
    OPERATIONS_PER_BYTE_OF_HOST_MEMORY = 10,
    /* A work-item has about this many bytes of loads in flight. */
    BYTES_IN_FLIGHT = 16,
    /* A GPU's unit has this many registers for each work-item that it can hold. */
    REGISTERS_PER_ITEM = 32,
    DRIVER_LOCAL_BYTES = 1024, /* The driver reserves this in each group. */
    MAX_WAVES = 8,             /* With more waves, a partial last one hardly matters. */
};

static const double GPU_LATENCY_SECONDS = 6e-7;
static const double GPU_LAUNCH_SECONDS = 5e-6;
static const double CPU_LAUNCH_SECONDS = 2e-5;
/* A barrier is an atomic and a read, one after the other. */
static const double BARRIER_LATENCIES = 2;

static double measured_or(uint32_t measured, double unit, double estimate)
{
    return measured ? measured * unit : estimate;
}

sched_model sched_model_make(const rt_traits *traits, const sched_overrides *overrides)
{
    sched_model model = {.units = traits->compute_units, .unit = traits->unit};
    model.operations_per_second = measured_or(
        overrides->gigaflops, 1e9, 2e6 * traits->megahertz * model.unit.lanes * model.units);
    const double balance =
        traits->shares_host_memory ? OPERATIONS_PER_BYTE_OF_HOST_MEMORY : OPERATIONS_PER_BYTE;
    model.bytes_per_second =
        measured_or(overrides->gigabytes_per_second, 1e9, model.operations_per_second / balance);
    model.launch_seconds =
        measured_or(overrides->launch_nanoseconds, 1e-9,
                    traits->items_are_serial ? CPU_LAUNCH_SECONDS : GPU_LAUNCH_SECONDS);
    model.barrier_seconds = BARRIER_LATENCIES * GPU_LATENCY_SECONDS;

    /* Little's law; and no fewer than keep the lanes busy between dependent instructions. */
    const double by_memory =
        model.bytes_per_second * GPU_LATENCY_SECONDS / BYTES_IN_FLIGHT / model.units;
    model.hiding_items = (uint32_t)fmin(fmax(by_memory, 4.0 * model.unit.lanes), model.unit.items);
    return model;
}

double sched_model_seconds(const sched_model *model, sched_cost cost)
{
    return fmax(cost.bytes / model->bytes_per_second,
                cost.operations / model->operations_per_second);
}

sched_occupancy sched_model_occupancy(const sched_model *model, uint32_t group_items,
                                      size_t group_local_bytes, uint32_t registers)
{
    const rt_unit *unit = &model->unit;
    const size_t items = size_round_up(group_items, unit->lockstep_items);
    const size_t fitting_items =
        (size_t)unit->items * REGISTERS_PER_ITEM / size_max(registers, REGISTERS_PER_ITEM);
    const size_t by_memory = unit->local_bytes / (group_local_bytes + DRIVER_LOCAL_BYTES);
    const size_t resident =
        size_max(size_min(size_min(fitting_items / items, unit->groups), by_memory), 1);
    return (sched_occupancy){model->units, resident,
                             size_min(size_div_up(model->hiding_items, items), resident)};
}

/* When the busiest unit ends, in the time that a saturated unit takes for one group. */
static size_t finishing_time(sched_occupancy occupancy, size_t groups)
{
    const size_t busiest = size_div_up(groups, occupancy.units);
    const size_t last_wave = busiest % occupancy.resident;
    return busiest - last_wave + (last_wave ? size_max(last_wave, occupancy.hiding) : 0);
}

size_t sched_model_tile_length(sched_occupancy occupancy, sched_tiling tiling)
{
    const size_t most_tiles =
        size_div_up((size_t)MAX_WAVES * occupancy.units * occupancy.resident, tiling.strips);
    size_t best_span = 0;
    size_t best_time = SIZE_MAX;
    for (size_t tiles = 1; tiles <= size_min(most_tiles, size_max(tiling.length, 1)); tiles++) {
        const size_t wanted = size_max(size_div_up(tiling.length, tiles), 1);
        const size_t span = size_round_up(wanted + tiling.overhead, tiling.quantum);
        const size_t groups = tiling.strips * size_div_up(tiling.length, span - tiling.overhead);
        const size_t time = size_mul(span, finishing_time(occupancy, groups));
        if (time < best_time) {
            best_time = time;
            best_span = span;
        }
    }
    return best_span - tiling.overhead;
}
