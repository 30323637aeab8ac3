/* A token's draw in floats. The reference lays the weights end to end, and takes the topic in which
 * a random point falls. Floats place that point, relative to the ends, only within a window. If one
 * topic covers the whole window, it is the reference's. Otherwise the draw is in doubt. */
#ifndef LDA_FOLD_IN_DRAW_CL
#define LDA_FOLD_IN_DRAW_CL

#include "lda/fold_in/state.cl"
#include "sched/exchange.cl"

typedef struct fold_window {
    float low;
    float high;
} fold_window;

/* A run as it is loaded. Nothing looks at it until it is weighed, so the load need not be awaited.
 */
typedef struct fold_entries {
    uint4 counts;
    uint2 topics; /* Two in each. */
} fold_entries;

typedef struct fold_run {
    uint number; /* In the row. */
    float start;
    float ends[FOLD_IN_RUN]; /* Counted from `start`. */
    uint topics[FOLD_IN_RUN];
} fold_run;

SCHED_INLINE fold_entries load_run(const fold_model *model, fold_row row, uint number)
{
    const uint at = number < row.size ? row.first + number : 0;
    return (fold_entries){((global const uint4 *)model->row_counts)[at],
                          ((global const uint2 *)model->row_topics)[at]};
}

SCHED_INLINE fold_run weigh_run(const fold_state *state, uint number, fold_entries loaded)
{
    const uint4 topics = convert_uint4(as_ushort4(loaded.topics));
    float4 ends = convert_float4(loaded.counts);
    ends.x = ends.x * state->weights[topics.x];
    ends.y = ends.y * state->weights[topics.y] + ends.x;
    ends.z = ends.z * state->weights[topics.z] + ends.y;
    ends.w = ends.w * state->weights[topics.w] + ends.z;
    return (fold_run){
        number, 0, {ends.x, ends.y, ends.z, ends.w}, {topics.x, topics.y, topics.z, topics.w}};
}

/* Collective. The team weighs the row in blocks, each of which has a run for every lane. Gives the
 * row's weight, and this lane's last run. `loaded` is its first. */
SCHED_INLINE float weigh_row(const fold_model *model, const fold_state *state, fold_row row,
                             uint blocks, fold_entries loaded, fold_run *run, local uint *scratch)
{
    float total = 0;
    for (uint block = 1;; block++) {
        *run = weigh_run(state, (block - 1) * SCHED_TEAM_ITEMS + sched_lane(), loaded);
        if (block < blocks) {
            loaded = load_run(model, row, run->number + SCHED_TEAM_ITEMS);
        }
        const float2 sums = sched_team_scan_floats(run->ends[FOLD_IN_RUN - 1], scratch);
        run->start = total + sums.x;
        total += sums.y;
        if (block >= blocks) {
            return total;
        }
        state->run_starts[run->number] = run->start;
    }
}

/* Errors are counted in roundings of 2^-24 of the total. An end has six from its term, three from
 * its run, one for each level of the scan and each block, and two from being put together. The
 * total has as many. Eight more cover the point, the window's own ends and the reference's doubles,
 * and a sixteenth for each block the errors of errors. Each token's mass is also off by half a
 * unit. */
SCHED_INLINE fold_window place_point(const fold_model *model, float uniform, float total,
                                     uint blocks, uint length)
{
    const uint levels = 31 - clz((uint)SCHED_TEAM_ITEMS);
    const float roundings = (float)(2 * (11 + levels) + 8) + 2.0625F * (float)blocks;
    const float margin =
        roundings * 0x1p-24F * total + 1.0625F * (float)length * model->setup.mass_unit;
    const float point = uniform * total;
    return (fold_window){point - margin, point + margin};
}

/* The topic of this lane's runs that covers the window, or NO_TOPIC. `run` is its last. */
SCHED_INLINE uint find_in_row(const fold_model *model, const fold_state *state, fold_row row,
                              fold_run run, fold_window window)
{
    if (run.number >= SCHED_TEAM_ITEMS && run.start > window.low) {
        uint number = run.number - SCHED_TEAM_ITEMS;
        while (number >= SCHED_TEAM_ITEMS && state->run_starts[number] > window.low) {
            number -= SCHED_TEAM_ITEMS;
        }
        run = weigh_run(state, number, load_run(model, row, number));
        run.start = state->run_starts[number];
    }
    const float4 ends = run.start + (float4)(run.ends[0], run.ends[1], run.ends[2], run.ends[3]);
    const bool is_late = ends.y <= window.low;
    const float2 pair_ends = is_late ? ends.hi : ends.lo;
    const uint2 pair =
        is_late ? (uint2)(run.topics[2], run.topics[3]) : (uint2)(run.topics[0], run.topics[1]);
    const bool is_second = pair_ends.x <= window.low;
    const float end = is_second ? pair_ends.y : pair_ends.x;
    const uint topic = is_second ? pair.y : pair.x;
    return run.start <= window.low && window.high < end ? topic : NO_TOPIC;
}

/* The same for the document's terms, which follow `start`. */
SCHED_INLINE uint find_in_document(const fold_model *model, const fold_state *state, float start,
                                   fold_window window)
{
    ulong mass = 0;
#pragma unroll 1
    for (uint i = 0; i < state->active_count; i++) {
        const uint topic = state->active[i];
        mass += (ulong)state->counts[topic] * model->topics[topic].mass;
        const float end = start + (float)mass * model->setup.mass_unit;
        if (end > window.low) {
            return window.high < end ? topic : NO_TOPIC;
        }
    }
    return NO_TOPIC;
}

SCHED_INLINE uint find_in_smoothing(const fold_model *model, float start, fold_window window)
{
    uint low = 0;
    for (uint high = model->setup.topics - 1; low < high;) {
        const uint middle = (low + high) / 2;
        const bool is_above = start + model->topics[middle].smoothing > window.low;
        high = is_above ? middle : high;
        low = is_above ? low : middle + 1;
    }
    return window.high < start + model->topics[low].smoothing ? low : NO_TOPIC;
}

/* For the leader, if no topic of the row covers the window. */
SCHED_INLINE uint find_after_row(const fold_model *model, const fold_state *state, float row_end,
                                 float document_end, fold_window window)
{
    if (window.low >= document_end) {
        return find_in_smoothing(model, document_end, window);
    }
    return window.low >= row_end ? find_in_document(model, state, row_end, window) : NO_TOPIC;
}

#endif
