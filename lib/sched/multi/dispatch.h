/* Dealing tasks of any weight, such as the images of a batch, to a context's devices.
 *
 * Tasks go out in order, each to a hand that has room and would not make the deal end later. Every
 * hand has a thread, and the first has the caller's, so one device alone starts none. To the caller
 * it is as if the tasks ran one by one: progress rises, and the earliest failure is the one given.
 */
#ifndef SCHED_MULTI_DISPATCH_H
#define SCHED_MULTI_DISPATCH_H

#include "sched/multi/pool.h"

enum {
    SCHED_SLOTS = 2 /* A hand starts a task before it ends the last, so that its device has work. */
};

typedef struct sched_turn {
    size_t task;
    size_t hand;
    size_t slot; /* No other task of the hand has it until this one ends. */
} sched_turn;

typedef struct sched_deal {
    size_t tasks;
    void *user;
    /* In proportion to the task's time, and in the same unit in every deal to these hands. */
    double (*weigh)(void *user, size_t task);
    /* These three run on the hand's thread. `start` queues work; if it is NULL, a hand takes one
     * task at a time. `advance` is called until the task is done. `abandon` may be NULL, and
     * follows a task that failed or is no longer wanted. */
    clml_status (*start)(void *user, sched_turn turn, clml_error *error);
    clml_status (*advance)(void *user, sched_turn turn, bool *is_done, clml_error *error);
    void (*abandon)(void *user, sched_turn turn);
    /* On the calling thread: the first `done` tasks have ended. It comes for each number from 1 up,
     * and with the same number again between the steps of a task. A failure ends the deal. */
    clml_status (*report)(void *user, size_t done, clml_error *error);
} sched_deal;

clml_status sched_deal_out(sched_hands *hands, const sched_deal *deal, clml_error *error);
/* The same with hand 0 for every task. */
clml_status sched_deal_alone(const sched_deal *deal, clml_error *error);

#endif
