#include "sched/queue.h"

#include "core/sizes.h"

enum {
    /* Fetching this much costs no more than fetching the header. */
    FREE_FETCH_BYTES = 16 << 10
};

static size_t with_margin(size_t items)
{
    return size_min(items + items / 4, UINT32_MAX);
}

static size_t bytes_for(const sched_queue *queue, size_t items)
{
    return size_add(sizeof(sched_queue_header), size_mul(items, queue->item_bytes));
}

void sched_queue_destroy(sched_queue *queue)
{
    rt_buffer_release(queue->buffer);
    rt_host_release(&queue->fetched);
}

static clml_status start_round(const sched *scheduler, sched_queue *queue, rt_stream *stream,
                               uint32_t pushed, clml_error *error)
{
    TRY(rt_buffer_reserve(scheduler->device, &queue->buffer, bytes_for(queue, queue->capacity),
                          queue->purpose, error));
    queue->device = scheduler->device;
    const sched_queue_header header = {.pushed = pushed, .capacity = queue->capacity};
    return rt_fill(stream, queue->buffer, 0, &header, sizeof header, sizeof header, error);
}

clml_status sched_queue_clear(const sched *scheduler, sched_queue *queue, rt_stream *stream,
                              clml_error *error)
{
    return start_round(scheduler, queue, stream, 0, error);
}

clml_status sched_queue_fill_indices(const sched *scheduler, sched_queue *queue, rt_stream *stream,
                                     uint32_t count, clml_error *error)
{
    queue->purpose = "a task counter";
    queue->capacity = count;
    return start_round(scheduler, queue, stream, count, error);
}

clml_status sched_queue_load(const sched *scheduler, sched_queue *queue, rt_stream *stream,
                             const void *items, uint32_t count, clml_error *error)
{
    queue->capacity = size_max(queue->capacity, count);
    TRY(start_round(scheduler, queue, stream, count, error));
    return rt_upload(stream, queue->buffer, sizeof(sched_queue_header), items,
                     count * queue->item_bytes, error);
}

static const sched_queue_header *fetched_header(const sched_queue *queue)
{
    return queue->fetched.data;
}

static clml_status fetch(sched_queue *queue, rt_stream *stream, size_t items, clml_error *error)
{
    TRY(rt_host_reserve(queue->device, &queue->fetched, bytes_for(queue, items), error));
    queue->fetched_items = items;
    return rt_download(stream, queue->buffer, 0, queue->fetched.data, bytes_for(queue, items),
                       error);
}

clml_status sched_queue_fetch(sched_queue *queue, rt_stream *stream, bool with_items,
                              clml_error *error)
{
    const size_t likely =
        size_max(with_margin(queue->usual_items), FREE_FETCH_BYTES / queue->item_bytes);
    return fetch(queue, stream, with_items ? size_min(likely, queue->capacity) : 0, error);
}

bool sched_queue_check_fit(sched_queue *queue)
{
    queue->usual_items = fetched_header(queue)->pushed;
    if (queue->usual_items <= queue->capacity) {
        return true;
    }
    queue->capacity = with_margin(queue->usual_items);
    return false;
}

clml_status sched_queue_items(sched_queue *queue, rt_stream *stream, const void **items,
                              size_t *count, clml_error *error)
{
    *count = fetched_header(queue)->pushed;
    if (*count > queue->fetched_items) {
        TRY(fetch(queue, stream, *count, error));
        TRY(rt_finish(stream, error));
    }
    *items = fetched_header(queue) + 1;
    return CLML_OK;
}
