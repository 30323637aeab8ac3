/* The devices of a context that are worth dealing tasks to, and how fast each has proved. */
#ifndef SCHED_MULTI_POOL_H
#define SCHED_MULTI_POOL_H

#include "sched/sched.h"

typedef struct sched_hand {
    clml_context *context; /* Of this device alone. */
    double estimate;       /* Operations a second, by the cost model. */
    uint64_t ended;        /* Tasks. */
    double timed_weight;   /* Of the latest tasks, and their time. */
    double timed_seconds;
} sched_hand;

typedef struct sched_hands {
    size_t count; /* The reference is one hand. */
    sched_hand of[CLML_MAX_DEVICES];
    sched_split_rule split; /* Never unset. */
    uint64_t deals;
} sched_hands;

/* Takes the devices that the cost model does not find far slower than the best, fastest first. */
clml_status sched_hands_choose(sched_hands *hands, clml_context *context, const char *module,
                               clml_error *error);

/* Runs something for all hands at once, such as compiling, and gives the first one's failure. */
typedef clml_status sched_hand_fn(void *user, size_t hand, clml_error *error);
clml_status sched_hands_each(const sched_hands *hands, sched_hand_fn *run, void *user,
                             clml_error *error);

/* How many tasks to cut one piece of work into, so that the hands end together. 1 if dividing it
 * would not repay. */
size_t sched_hands_cut(const sched_hands *hands, double operations);

/* Notes that a hand took so long for a task. Weights may be in any one unit. */
void sched_hand_note(sched_hand *hand, double weight, double seconds);

/* The work of a deal at one moment, by weight. */
typedef struct sched_load {
    double next;                   /* The task to be dealt. */
    double left;                   /* That and all later ones. */
    double held[CLML_MAX_DEVICES]; /* What each hand has started. */
} sched_load;

/* Whether the deal ends no later if this hand takes the next task. It is true for one at least. */
bool sched_hand_should_take(const sched_hands *hands, size_t hand, const sched_load *load);

#endif
