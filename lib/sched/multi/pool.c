#include "sched/multi/pool.h"

#include <math.h>

#include "core/error.h"
#include "core/parallel.h"

enum {
    TASKS_PER_HAND = 8 /* The last task is then a small part of a hand's time. */
};

/* Kernels on images reach about these parts of the cost model's ceiling. A CPU's is that of its
 * widest vectors. */
static const double PARALLEL_EFFICIENCY = 0.25;
static const double SERIAL_EFFICIENCY = 0.06;
/* A device below this part of the best one's speed gains less than a wrong guess about it costs. */
static const double LEAST_SPEED = 0.125;
/* A task is to outweigh starting threads, planning and waiting. */
static const double LEAST_TASK_SECONDS = 1e-3;
static const double TIMING_KEPT = 0.75;

static clml_status list_hands(sched_hands *hands, clml_context *context, const char *module,
                              clml_error *error)
{
    for (rt_device *device; (device = rt_context_device_at(context, hands->count));) {
        sched scheduler;
        TRY(sched_init_on(&scheduler, device, module, error));
        hands->split = scheduler.split;
        const sched_hand added = {
            .context = clml_context_member(context, hands->count),
            .estimate = scheduler.model.operations_per_second *
                        (scheduler.is_serial ? SERIAL_EFFICIENCY : PARALLEL_EFFICIENCY)};
        sched_hand *place = &hands->of[hands->count++];
        for (; place > hands->of && place[-1].estimate < added.estimate; place--) {
            *place = place[-1];
        }
        *place = added;
    }
    return CLML_OK;
}

/* Those left out stay in the list, past its count. */
static clml_status choose_quietly(sched_hands *hands, clml_context *context, const char *module,
                                  clml_error *error)
{
    *hands = (sched_hands){.split = SCHED_SPLIT_SPEED};
    TRY(list_hands(hands, context, module, error));
    if (hands->count == 0) {
        hands->of[hands->count++] = (sched_hand){.context = context, .estimate = 1};
    }
    while (hands->split == SCHED_SPLIT_SPEED &&
           hands->of[hands->count - 1].estimate < LEAST_SPEED * hands->of[0].estimate) {
        hands->count--;
    }
    return CLML_OK;
}

clml_status sched_hands_choose(sched_hands *hands, clml_context *context, const char *module,
                               clml_error *error)
{
    TRY(choose_quietly(hands, context, module, error));
    for (size_t i = hands->count; rt_context_device_at(context, i); i++) {
        sched_log_left_out(rt_context_device(hands->of[i].context));
    }
    return CLML_OK;
}

double clml_context_share(clml_context *context, size_t position)
{
    const clml_context *member = clml_context_member(context, position);
    sched_hands hands;
    /* A wrong schedule is reported when a handle is made. */
    if (!member || choose_quietly(&hands, context, NULL, NULL) != CLML_OK) {
        return member && position == 0;
    }
    double own = 0;
    double total = 0;
    for (const sched_hand *hand = hands.of; hand < hands.of + hands.count; hand++) {
        const double speed = hands.split == SCHED_SPLIT_SPEED ? hand->estimate : 1;
        own += hand->context == member ? speed : 0;
        total += speed;
    }
    return own / total;
}

typedef struct errand {
    sched_hand_fn *run;
    void *user;
    clml_status statuses[CLML_MAX_DEVICES];
    clml_error errors[CLML_MAX_DEVICES];
} errand;

static void run_errand(size_t hand, size_t thread, void *shared)
{
    (void)thread;
    errand *e = shared;
    e->statuses[hand] = e->run(e->user, hand, &e->errors[hand]);
}

clml_status sched_hands_each(const sched_hands *hands, sched_hand_fn *run, void *user,
                             clml_error *error)
{
    errand e = {.run = run, .user = user};
    parallel_for(hands->count, hands->count, run_errand, &e);
    for (size_t i = 0; i < hands->count; i++) {
        if (e.statuses[i] != CLML_OK) {
            return FAIL(error, e.statuses[i], "%s", e.errors[i].message);
        }
    }
    return CLML_OK;
}

size_t sched_hands_cut(const sched_hands *hands, double operations)
{
    if (hands->count == 1) {
        return 1;
    }
    const double most = (double)hands->count * TASKS_PER_HAND;
    const double repaid = operations / hands->of[0].estimate / LEAST_TASK_SECONDS;
    return (size_t)(hands->split == SCHED_SPLIT_SPEED ? fmax(fmin(repaid, most), 1) : most);
}

/* A hand's first task also waits for the driver to compile and allocate. */
void sched_hand_note(sched_hand *hand, double weight, double seconds)
{
    if (hand->ended++ > 0 && weight > 0 && seconds > 0) {
        hand->timed_weight = hand->timed_weight * TIMING_KEPT + weight;
        hand->timed_seconds = hand->timed_seconds * TIMING_KEPT + seconds;
    }
}

/* Until a hand is timed, its estimate is taken to be as far off as that of one that is. */
static double speed_of(const sched_hands *hands, const sched_hand *hand)
{
    const sched_hand *timed = hand;
    for (size_t i = 0; timed->timed_seconds == 0 && i < hands->count; i++) {
        timed = &hands->of[i];
    }
    if (timed->timed_seconds == 0) {
        return hand->estimate;
    }
    return timed->timed_weight / timed->timed_seconds * hand->estimate / timed->estimate;
}

bool sched_hand_should_take(const sched_hands *hands, size_t hand, const sched_load *load)
{
    double own_seconds = 0;
    double soonest_other = INFINITY;
    double others_weight = load->left;
    double others_speed = 0;
    for (size_t i = 0; i < hands->count; i++) {
        const double speed = speed_of(hands, &hands->of[i]);
        const double seconds = (load->held[i] + load->next) / speed;
        if (i == hand) {
            own_seconds = seconds;
        } else {
            soonest_other = fmin(soonest_other, seconds);
            others_weight += load->held[i];
            others_speed += speed;
        }
    }
    return own_seconds <= soonest_other || own_seconds * others_speed <= others_weight;
}
