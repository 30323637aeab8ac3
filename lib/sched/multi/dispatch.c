#include "sched/multi/dispatch.h"

#include <pthread.h>

#include "core/error.h"
#include "core/sizes.h"

typedef struct table table;

/* A hand during one deal. */
typedef struct player {
    table *table;
    size_t hand;
    pthread_t thread;
    sched_turn turns[SCHED_SLOTS]; /* Those that it has started, oldest first. */
    size_t turn_count;
    double busy_since; /* With the oldest. */
} player;

struct table {
    sched_hands *hands;
    const sched_deal *deal;
    pthread_mutex_t lock; /* Guards the hands and all below. Only the deal's calls run without. */
    pthread_cond_t changed;
    player players[CLML_MAX_DEVICES];
    size_t next;
    size_t end; /* Tasks from here on are not wanted. */
    size_t reported;
    sched_load load;
    clml_status status; /* Why `end` came early. */
    clml_error error;
};

static double weight_of(const table *t, size_t task)
{
    return t->hands->count > 1 && task < t->deal->tasks ? t->deal->weigh(t->deal->user, task) : 0;
}

static void end_at(table *t, size_t task, clml_status status, const clml_error *error)
{
    t->end = task;
    t->status = status;
    t->error = *error;
    pthread_cond_broadcast(&t->changed);
}

static size_t count_ended(const table *t)
{
    size_t ended = size_min(t->next, t->end);
    for (const player *p = t->players; p < t->players + t->hands->count; p++) {
        ended = p->turn_count > 0 ? size_min(ended, p->turns[0].task) : ended;
    }
    return ended;
}

static void report(table *t)
{
    clml_error error;
    pthread_mutex_unlock(&t->lock);
    const clml_status status = t->deal->report(t->deal->user, t->reported, &error);
    pthread_mutex_lock(&t->lock);
    if (status != CLML_OK) {
        end_at(t, t->reported, status, &error);
    }
}

static bool may_take(const table *t, const player *p)
{
    const sched_hands *hands = t->hands;
    /* A hand that was never timed may be slower than it looks. */
    const bool is_known = hands->count == 1 || hands->of[p->hand].timed_seconds > 0;
    if (t->next >= t->end || p->turn_count == (t->deal->start && is_known ? SCHED_SLOTS : 1)) {
        return false;
    }
    if (hands->split == SCHED_SPLIT_SPEED) {
        return hands->count == 1 || sched_hand_should_take(hands, p->hand, &t->load);
    }
    const size_t shift = hands->split == SCHED_SPLIT_SHIFTING ? t->next / 3 + hands->deals : 0;
    return (t->next + shift) % hands->count == p->hand;
}

/* Ends the player's turn at `place`, whatever came of it. */
static void let_go(table *t, player *p, size_t place)
{
    p->turns[place] = p->turns[--p->turn_count];
    t->load.held[p->hand] = p->turn_count > 0 ? weight_of(t, p->turns[0].task) : 0;
    pthread_cond_broadcast(&t->changed);
}

static void abandon(table *t, player *p, size_t place)
{
    if (t->deal->abandon) {
        pthread_mutex_unlock(&t->lock);
        t->deal->abandon(t->deal->user, p->turns[place]);
        pthread_mutex_lock(&t->lock);
    }
    let_go(t, p, place);
}

static void fail_turn(table *t, player *p, size_t place, clml_status status,
                      const clml_error *error)
{
    if (p->turns[place].task < t->end) {
        end_at(t, p->turns[place].task, status, error);
    }
    abandon(t, p, place);
}

static void take_next(table *t, player *p)
{
    const size_t place = p->turn_count++;
    p->turns[place] = (sched_turn){t->next++, p->hand, place > 0 ? 1 - p->turns[0].slot : 0};
    p->busy_since = place > 0 ? p->busy_since : rt_clock();
    t->load.held[p->hand] += t->load.next;
    t->load.left -= t->load.next;
    t->load.next = weight_of(t, t->next);
    pthread_cond_broadcast(&t->changed);
    if (!t->deal->start) {
        return;
    }
    clml_error error;
    pthread_mutex_unlock(&t->lock);
    const clml_status status = t->deal->start(t->deal->user, p->turns[place], &error);
    pthread_mutex_lock(&t->lock);
    if (status != CLML_OK) {
        fail_turn(t, p, place, status, &error);
    }
}

static void advance_oldest(table *t, player *p)
{
    clml_error error;
    bool is_done = false;
    pthread_mutex_unlock(&t->lock);
    const clml_status status = t->deal->advance(t->deal->user, p->turns[0], &is_done, &error);
    const double now = rt_clock();
    pthread_mutex_lock(&t->lock);
    if (status != CLML_OK) {
        fail_turn(t, p, 0, status, &error);
    } else if (is_done) {
        sched_hand_note(&t->hands->of[p->hand], weight_of(t, p->turns[0].task),
                        now - p->busy_since);
        p->busy_since = now;
        let_go(t, p, 0);
    } else if (p->hand == 0 && t->reported < t->end) {
        report(t);
    }
}

static void *play(void *opaque)
{
    player *p = opaque;
    table *t = p->table;
    const bool is_caller = p->hand == 0;
    pthread_mutex_lock(&t->lock);
    while (p->turn_count > 0 || (is_caller ? t->reported : t->next) < t->end) {
        if (is_caller && t->reported < count_ended(t)) {
            t->reported++;
            report(t);
        } else if (may_take(t, p)) {
            take_next(t, p);
        } else if (p->turn_count == 0) {
            pthread_cond_wait(&t->changed, &t->lock);
        } else if (p->turns[0].task < t->end) {
            advance_oldest(t, p);
        } else {
            abandon(t, p, 0);
        }
    }
    pthread_mutex_unlock(&t->lock);
    return NULL;
}

/* Gives the number of players that run, with the caller. */
static size_t start_players(table *t)
{
    size_t started = 1;
    pthread_mutex_lock(&t->lock);
    for (; started < t->hands->count; started++) {
        if (pthread_create(&t->players[started].thread, NULL, play, &t->players[started]) != 0) {
            t->end = 0;
            t->status = FAIL_MEMORY(&t->error, "a device's thread");
            break;
        }
    }
    pthread_mutex_unlock(&t->lock);
    return started;
}

static clml_status run_deal(sched_hands *hands, const sched_deal *deal, clml_error *error)
{
    table t = {.hands = hands, .deal = deal, .end = deal->tasks};
    pthread_mutex_init(&t.lock, NULL);
    pthread_cond_init(&t.changed, NULL);
    for (size_t i = 0; i < hands->count; i++) {
        t.players[i] = (player){.table = &t, .hand = i};
    }
    t.load.next = weight_of(&t, 0);
    for (size_t i = 0; i < deal->tasks; i++) {
        t.load.left += weight_of(&t, i);
    }
    const size_t started = start_players(&t);
    play(&t.players[0]);
    for (size_t i = 1; i < started; i++) {
        pthread_join(t.players[i].thread, NULL);
    }
    pthread_cond_destroy(&t.changed);
    pthread_mutex_destroy(&t.lock);
    hands->deals++;
    return t.status == CLML_OK ? CLML_OK : FAIL(error, t.status, "%s", t.error.message);
}

clml_status sched_deal_alone(const sched_deal *deal, clml_error *error)
{
    return run_deal(&(sched_hands){.count = 1, .split = SCHED_SPLIT_SPEED}, deal, error);
}

/* A lone task needs no threads, and goes to the same device every time. */
clml_status sched_deal_out(sched_hands *hands, const sched_deal *deal, clml_error *error)
{
    return deal->tasks > 1 ? run_deal(hands, deal, error) : sched_deal_alone(deal, error);
}
