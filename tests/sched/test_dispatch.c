/* The dealer, on hands that need no device. */
#include <stdatomic.h>

#include "core/error.h"
#include "sched/multi/dispatch.h"
#include "support/device.h"

TestSuite(dealer, .timeout = 60);

enum {
    TASKS = 200,
    HANDS = 3,
    NEVER = TASKS + 1,
};

typedef struct game {
    size_t fails_to_start;
    size_t fails_to_end;
    size_t cancelled_at;
    GThread *caller;
    size_t reported;
    atomic_bool is_wrong;
    atomic_bool has_ended[TASKS];
    size_t steps[TASKS];
    size_t taken[HANDS];
    bool is_busy[HANDS][SCHED_SLOTS];
} game;

static double weigh(G_GNUC_UNUSED void *user, size_t task)
{
    return (double)(1 + task % 3);
}

static clml_status start(void *user, sched_turn turn, clml_error *error)
{
    game *g = user;
    g->is_wrong |= g->is_busy[turn.hand][turn.slot] || g->steps[turn.task]++ > 0;
    g->is_busy[turn.hand][turn.slot] = true;
    g->taken[turn.hand]++;
    return turn.task == g->fails_to_start ? FAIL(error, CLML_ERROR_LIMIT, "start %zu", turn.task)
                                          : CLML_OK;
}

static clml_status advance(void *user, sched_turn turn, bool *is_done, clml_error *error)
{
    game *g = user;
    g_thread_yield();
    if (turn.task == g->fails_to_end) {
        return FAIL(error, CLML_ERROR_DEVICE, "end %zu", turn.task);
    }
    *is_done = g->steps[turn.task]++ > turn.task % 3;
    g->has_ended[turn.task] = *is_done;
    g->is_busy[turn.hand][turn.slot] = !*is_done;
    return CLML_OK;
}

static void abandon(void *user, sched_turn turn)
{
    ((game *)user)->is_busy[turn.hand][turn.slot] = false;
}

static clml_status report(void *user, size_t done, clml_error *error)
{
    game *g = user;
    g->is_wrong |= g_thread_self() != g->caller || done - g->reported > 1 ||
                   (done > 0 && !g->has_ended[done - 1]);
    g->reported = done;
    return done == g->cancelled_at ? FAIL(error, CLML_CANCELLED, "cancelled") : CLML_OK;
}

static clml_status play(game *g, size_t hand_count, sched_split_rule split)
{
    sched_hands hands = {hand_count, {{.estimate = 3}, {.estimate = 2}, {.estimate = 1}}, split, 0};
    g->caller = g_thread_self();
    const clml_status status = sched_deal_out(
        &hands, &(sched_deal){TASKS, g, weigh, start, advance, abandon, report}, &test_error);
    cr_assert(!g->is_wrong);
    for (size_t i = 0; i < HANDS; i++) {
        cr_assert(!g->is_busy[i][0] && !g->is_busy[i][1]);
    }
    return status;
}

Test(dealer, progress_failures_and_cancelling_come_in_order_under_every_rule)
{
    for (size_t round = 0; round < 6 * HANDS; round++) {
        const size_t hands = 1 + round % HANDS;
        const sched_split_rule split = SCHED_SPLIT_SPEED + round / HANDS % 3;
        game all = {.fails_to_start = NEVER, .fails_to_end = NEVER, .cancelled_at = NEVER};
        ASSERT_OK(play(&all, hands, split));
        cr_assert_eq(all.reported, TASKS);
        cr_assert(split == SCHED_SPLIT_SPEED || all.taken[hands - 1] >= TASKS / 4);

        game late = {.fails_to_start = 51, .fails_to_end = 50, .cancelled_at = NEVER};
        ASSERT_FAILS(play(&late, hands, split), CLML_ERROR_DEVICE, "end 50");
        cr_assert_eq(late.reported, 50);
        game early = {.fails_to_start = 50, .fails_to_end = 51, .cancelled_at = NEVER};
        ASSERT_FAILS(play(&early, hands, split), CLML_ERROR_LIMIT, "start 50");
        cr_assert_eq(early.reported, 50);
        game stopped = {.fails_to_start = 50, .fails_to_end = NEVER, .cancelled_at = 50};
        ASSERT_FAILS(play(&stopped, hands, split), CLML_CANCELLED, "cancelled");
        cr_assert_eq(stopped.reported, 50);
    }
}

Test(dealer, a_hand_timed_as_slow_takes_only_what_it_ends_before_the_others)
{
    sched_hands hands = {2, {{.estimate = 1}, {.estimate = 1}}, SCHED_SPLIT_SPEED, 0};
    const sched_load few = {.next = 1, .left = 5, .held = {1, 0}};
    cr_assert(sched_hand_should_take(&hands, 1, &few));
    for (size_t i = 0; i < 2; i++) {
        sched_hand_note(&hands.of[0], 1, i == 0 ? 100 : 1); /* The first time does not count. */
        sched_hand_note(&hands.of[1], 1, 10);
    }
    cr_assert(sched_hand_should_take(&hands, 0, &few) && !sched_hand_should_take(&hands, 1, &few));
    cr_assert(sched_hand_should_take(&hands, 1, &(sched_load){.next = 1, .left = 20}));
}

Test(dealer, a_contexts_members_have_one_device_each_and_shares_that_add_up)
{
    clml_context *context = test_context(test_two_devices(), "split=even");
    for (size_t i = 0; i < 2; i++) {
        clml_context *member = clml_context_member(context, i);
        cr_assert_eq(clml_context_device(member, 0), clml_context_device(context, i));
        cr_assert(!clml_context_device(member, 1) && clml_context_member(member, 0) == member);
        cr_assert(clml_context_share(context, i) == 0.5 && clml_context_share(member, 0) == 1);
        clml_context_destroy(member); /* Ignored. */
    }
    cr_assert(!clml_context_member(context, 2) && clml_context_share(context, 2) == 0);
    clml_context_destroy(context);
}
