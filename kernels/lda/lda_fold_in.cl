/* Fold-in, with the very draws of lib/lda/reference/fold_in.c. A team takes a document through all
 * its sweeps, one token after another: the lanes weigh the word's row together, and the leader
 * moves the token. The teams of a group keep in step, so their documents should be about as long.
 */
#include "lda/fold_in/draw.cl"
#include "lda/fold_in/exact.cl"
#include "sched/queue.cl"

#define TEAMS (SCHED_GROUP_ITEMS / SCHED_TEAM_ITEMS)

/* What a draw needs of a token. The lanes each fetch one, for the team's next draws. */
typedef struct __attribute__((aligned(16))) fold_token {
    fold_row row; /* Empty past the document's end. */
    float uniform;
    ushort topic;
    ushort blocks; /* Of the longest row that a team of the group has at this place. */
} fold_token;

/* What a team's leader and its other lanes tell each other. */
typedef struct fold_messages {
    float mass;
    uint found;
    uint active_count;
} fold_messages;

typedef struct fold_team {
    lda_fold_in_task task; /* Of no length if the team has no document. */
    uint longest;          /* In the group. */
    global const uint *words;
    global ushort *topics;
    global ulong *sums;
    local fold_token *tokens;
    local fold_messages *messages;
    local uint *scratch;
} fold_team;

SCHED_INLINE ulong draw_bits(const fold_team *team, uint token, uint sweep)
{
    return sched_random_at(team->task.key, token, sweep, FOLD_IN_STREAM_DRAW).first;
}

/* The topic of a random training token of the word. */
SCHED_INLINE uint start_topic(const fold_model *model, fold_row row, ulong bits)
{
    size_t at = (size_t)row.first * FOLD_IN_RUN;
    ulong frequency = 0;
    for (uint i = 0; i < row.size * FOLD_IN_RUN; i++) {
        frequency += model->row_counts[at + i];
    }
    for (ulong token = sched_random_below(bits, frequency); token >= model->row_counts[at]; at++) {
        token -= model->row_counts[at];
    }
    return model->row_topics[at];
}

/* Collective. */
SCHED_INLINE void start_document(const fold_model *model, const fold_team *team, fold_state *state)
{
    const uint length = team->task.length;
    for (uint k = sched_lane(); length > 0 && k < model->setup.topics; k += SCHED_TEAM_ITEMS) {
        team->sums[k] = 0;
    }
    for (uint k = sched_lane(); k < model->setup.topics; k += SCHED_TEAM_ITEMS) {
        set_count(state, k, model->topics[k], 0);
    }
    for (uint i = sched_lane(); i < length; i += SCHED_TEAM_ITEMS) {
        const ulong bits = sched_random_at(team->task.key, i, 0, FOLD_IN_STREAM_START).first;
        team->topics[i] = (ushort)start_topic(model, row_of(model, team->words[i]), bits);
    }
    sched_global_barrier();
    for (uint i = 0; sched_lane() == 0 && i < length; i++) {
        add_token(model, state, team->topics[i]);
    }
    sched_barrier();
}

/* Collective. */
SCHED_INLINE void fetch_tokens(const fold_model *model, const fold_team *team, uint first,
                               uint sweep)
{
    const uint i = first + sched_lane();
    fold_token token = {{0, 0}, 0, 0, 0};
    if (i < team->task.length) {
        token.row = row_of(model, team->words[i]);
        token.uniform = (float)(uint)(draw_bits(team, i, sweep) >> 40) * 0x1p-24F;
        token.topic = team->topics[i];
    }
    token.blocks =
        (ushort)sched_max_over_teams(sched_div_up(token.row.size, SCHED_TEAM_ITEMS), team->scratch);
    team->tokens[sched_lane()] = token;
    sched_global_barrier();
}

/* Collective. */
SCHED_INLINE void move_token(const fold_model *model, const fold_team *team, fold_state *state,
                             fold_token token, uint i, uint sweep)
{
    const bool leads = sched_lane() == 0 && token.row.size > 0;
    const fold_entries loaded = load_run(model, token.row, sched_lane());
    if (leads) {
        remove_token(model, state, token.topic);
        team->messages->mass = (float)state->mass * model->setup.mass_unit;
        team->messages->found = NO_TOPIC;
    }
    sched_barrier();
    fold_run run;
    const float row_end =
        weigh_row(model, state, token.row, token.blocks, loaded, &run, team->scratch);
    const float document_end = row_end + team->messages->mass;
    const fold_window window =
        place_point(model, token.uniform, document_end + model->setup.smoothing, token.blocks,
                    team->task.length);
    const uint found = find_in_row(model, state, token.row, run, window);
    if (found != NO_TOPIC) {
        team->messages->found = found;
    }
    sched_barrier();
    if (leads) {
        uint topic = team->messages->found;
        if (topic == NO_TOPIC) {
            topic = find_after_row(model, state, row_end, document_end, window);
        }
        if (topic == NO_TOPIC) {
            topic = draw_exactly(model, state, token.row, draw_bits(team, i, sweep));
        }
        add_token(model, state, topic);
        team->topics[i] = (ushort)topic;
    }
}

/* Collective. Ends a sweep, and adds its counts to the sums if it is past the burn-in. */
SCHED_INLINE void end_sweep(const fold_team *team, const fold_state *state, bool is_summed)
{
    if (sched_lane() == 0) {
        team->messages->active_count = is_summed ? state->active_count : 0;
    }
    sched_global_barrier();
    for (uint i = sched_lane(); i < team->messages->active_count; i += SCHED_TEAM_ITEMS) {
        team->sums[state->active[i]] += state->counts[state->active[i]];
    }
    sched_global_barrier();
}

/* Collective. */
SCHED_INLINE void sample_document(const fold_model *model, const fold_team *team, fold_state state)
{
    start_document(model, team, &state);
    for (uint sweep = 0; sweep < model->setup.sweeps; sweep++) {
        for (uint first = 0; first < team->longest; first += SCHED_TEAM_ITEMS) {
            fetch_tokens(model, team, first, sweep);
            const uint count = min(team->longest - first, (uint)SCHED_TEAM_ITEMS);
#pragma unroll 1
            for (uint i = 0; i < count; i++) {
                move_token(model, team, &state, team->tokens[i], first + i, sweep);
            }
        }
        end_sweep(team, &state, sweep >= model->setup.burn_in);
    }
}

/* The queue has tasks that are not empty, the longest first. Each fills its row of `sums`. */
SCHED_KERNEL void lda_fold_in(lda_fold_in_setup setup, global const lda_fold_in_topic *constants,
                              global const lda_fold_in_exact_topic *exact_constants,
                              global const uint *first_runs, global const ushort *row_topics,
                              global const uint *row_counts, global sched_queue_header *queue,
                              global const uint *words, global ushort *topics, global ulong *sums,
                              uint tile_bytes, SCHED_CACHED uint4 *tile)
{
    local fold_token tokens[SCHED_GROUP_ITEMS];
    local fold_messages messages[TEAMS];
    local uint scratch[SCHED_GROUP_ITEMS];
    local uint ticket;
    const fold_model model = {setup,      constants,  exact_constants,
                              first_runs, row_topics, row_counts};
    const uint slot = sched_item() / SCHED_TEAM_ITEMS;
    const fold_state state =
        state_in(sched_tile_memory(tile, tile_bytes) + slot * setup.team_bytes, setup.topics);
    global const lda_fold_in_task *tasks = sched_queue_items(queue);
    if (sched_lane() == 0) {
        messages[slot].mass = 0; /* A team without a document still reads it. */
    }
    for (uint first; (first = sched_queue_pop(queue, TEAMS, &ticket)) != SCHED_NO_TASK;) {
        const bool has_task = first + slot < sched_queue_count(queue);
        lda_fold_in_task task = tasks[has_task ? first + slot : first];
        task.length = has_task ? task.length : 0;
        const fold_team team = {task,
                                tasks[first].length,
                                words + task.first,
                                topics + task.first,
                                sums + (size_t)task.row * setup.topics,
                                tokens + slot * SCHED_TEAM_ITEMS,
                                messages + slot,
                                scratch};
        sample_document(&model, &team, state);
    }
}
