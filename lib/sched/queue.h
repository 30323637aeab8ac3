/* A queue of tasks in device memory: the host's side of kernels/sched/queue.cl.
 *
 * Launches push to it and later ones pop from it, with no wait on the host. Nothing is ever
 * dropped: after rt_finish, sched_queue_check_fit says whether the round must be run again.
 *
 *     do {
 *         sched_queue_clear();  ...launches...  sched_queue_fetch();  rt_finish();
 *     } while (!sched_queue_check_fit());
 */
#ifndef SCHED_QUEUE_H
#define SCHED_QUEUE_H

#include "sched/sched.h"

/* Start it with SCHED_QUEUE_INIT. A round pushes fewer than 2^32 items. */
typedef struct sched_queue {
    const char *purpose; /* For error messages. */
    size_t item_bytes;
    size_t capacity;
    rt_device *device;
    rt_buffer *buffer;
    rt_host_block fetched; /* The host's copy: the header, then fetched_items items. */
    size_t fetched_items;
    size_t usual_items; /* How many the last round pushed. */
} sched_queue;

#define SCHED_QUEUE_INIT(what, type, first_capacity) \
    ((sched_queue){.purpose = (what), .item_bytes = sizeof(type), .capacity = (first_capacity)})

void sched_queue_destroy(sched_queue *queue);

/* Empties the queue for a round. */
clml_status sched_queue_clear(const sched *scheduler, sched_queue *queue, rt_stream *stream,
                              clml_error *error);

/* Makes a queue without items (start it as {0}) yield the task indices 0 to count - 1, in order.
 * Put costly tasks first, so that the launch does not end waiting for one. */
clml_status sched_queue_fill_indices(const sched *scheduler, sched_queue *queue, rt_stream *stream,
                                     uint32_t count, clml_error *error);

/* Starts a round with `count` items from the host, which must stay until the stream has finished.
 */
clml_status sched_queue_load(const sched *scheduler, sched_queue *queue, rt_stream *stream,
                             const void *items, uint32_t count, clml_error *error);

/* Asks for the count and, if wanted, about as many items as the last round pushed, so that one wait
 * usually brings both. */
clml_status sched_queue_fetch(sched_queue *queue, rt_stream *stream, bool with_items,
                              clml_error *error);

/* True if everything fitted. Otherwise the next sched_queue_clear makes enough room. */
bool sched_queue_check_fit(sched_queue *queue);

/* After a round that fitted: its items in no fixed order, valid until the next fetch. */
clml_status sched_queue_items(sched_queue *queue, rt_stream *stream, const void **items,
                              size_t *count, clml_error *error);

#endif
