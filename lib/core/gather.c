/* The ordered gather. It works in rounds, which a rank joins when its buffer is full or old, or
 * when it has finished. In a round the ranks find the lowest key that any of them may still put,
 * and send every record up to that key. So the slowest rank empties its buffer in each round. */
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/ranks.h"

enum {
    MAX_BUFFERED_RECORDS = 256,
    MAX_BUFFERED_BYTES = 4 << 20,
    ROUND_MICROSECONDS = 1000000, /* So that results and progress show on a slow job. */
};

static const uint64_t FINISHED = UINT64_MAX;
static const char PURPOSE[] = "the records of other ranks";

typedef struct record {
    uint64_t key;
    uint64_t bytes;
    uint64_t data[];
} record;

struct clml_gather {
    clml_ranks ranks;
    clml_record_fn receive;
    void *user;
    array buffer; /* The bytes of the records that are not sent yet. */
    size_t buffered_records;
    uint64_t last_key;
    gint64 last_round;
    bool is_cancelled;
};

static size_t record_size(size_t data_bytes)
{
    return size_add(sizeof(record), size_round_up(data_bytes, sizeof(uint64_t)));
}

static record *record_at(void *records, size_t offset)
{
    return (record *)((char *)records + offset);
}

static clml_status check_cancelled(const clml_gather *gather, clml_error *error)
{
    return gather->is_cancelled ? FAIL(error, CLML_CANCELLED, "cancelled by rank 0") : CLML_OK;
}

/* Records with one key come from one rank, so their addresses give their order. */
static int compare_records(const void *first, const void *second)
{
    const record *a = *(const record *const *)first;
    const record *b = *(const record *const *)second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : (a > b) - (a < b);
}

static void receive_in_order(clml_gather *gather, const array *received)
{
    g_autoptr(GPtrArray) records = g_ptr_array_new(); /* The ranks' buffers bound their number. */
    for (size_t at = 0; at < received->count;
         at += record_size(record_at(received->items, at)->bytes)) {
        g_ptr_array_add(records, record_at(received->items, at));
    }
    g_ptr_array_sort(records, compare_records);
    for (guint i = 0; i < records->len && !gather->is_cancelled; i++) {
        const record *next = records->pdata[i];
        gather->is_cancelled = !gather->receive(next->key, next->data, next->bytes, gather->user);
    }
}

/* `*lowest` is the lowest key that any rank may still put, or FINISHED. */
static clml_status run_round(clml_gather *gather, uint64_t *lowest, clml_error *error)
{
    g_auto(arena) scratch = {0};
    uint64_t *keys;
    TRY(ranks_list_all(&gather->ranks, gather->last_key, &scratch, &keys, error));
    *lowest = FINISHED;
    for (size_t rank = 0; rank < gather->ranks.count; rank++) {
        *lowest = MIN(*lowest, keys[rank]);
    }
    array *buffer = &gather->buffer;
    size_t sent = 0;
    while (sent < buffer->count && record_at(buffer->items, sent)->key <= *lowest) {
        sent += record_size(record_at(buffer->items, sent)->bytes);
        gather->buffered_records--;
    }
    g_auto(array) received = {0};
    TRY(ranks_gather(&gather->ranks, buffer->items, sent, false, &received, error));
    receive_in_order(gather, &received);
    if (sent > 0) {
        buffer->count -= sent;
        memmove(buffer->items, record_at(buffer->items, sent), buffer->count);
    }
    gather->last_round = g_get_monotonic_time();
    return ranks_share_cancel(&gather->ranks, check_cancelled(gather, error), error);
}

clml_status clml_gather_create(const clml_ranks *ranks, clml_record_fn receive, void *user,
                               clml_gather **out, clml_error *error)
{
    REQUIRE(out, error);
    *out = NULL;
    REQUIRE(receive, error);
    clml_gather gather = {.receive = receive, .user = user, .last_round = g_get_monotonic_time()};
    TRY(ranks_read(ranks, &gather.ranks, error));
    *out = duplicate_bytes(&gather, sizeof gather);
    return *out ? CLML_OK : FAIL_MEMORY(error, PURPOSE);
}

clml_status clml_gather_put(clml_gather *gather, uint64_t key, const void *data, size_t bytes,
                            clml_error *error)
{
    REQUIRE(gather, error);
    if (key < gather->last_key || key == FINISHED || (bytes > 0 && !data)) {
        return FAIL(error, CLML_ERROR_ARGUMENT,
                    "the record with key %ju has no data, or is out of order", (uintmax_t)key);
    }
    gather->last_key = key;
    if (gather->ranks.count == 1) {
        gather->is_cancelled =
            gather->is_cancelled || !gather->receive(key, data, bytes, gather->user);
        return check_cancelled(gather, error);
    }
    record *added = array_append(&gather->buffer, record_size(bytes), 1);
    if (!added) {
        return FAIL_MEMORY(error, PURPOSE);
    }
    *added = (record){key, bytes};
    memcpy(added->data, bytes > 0 ? data : "", bytes);
    gather->buffered_records++;
    while (gather->buffered_records >= MAX_BUFFERED_RECORDS ||
           gather->buffer.count >= MAX_BUFFERED_BYTES ||
           g_get_monotonic_time() - gather->last_round >= ROUND_MICROSECONDS) {
        uint64_t lowest;
        TRY(run_round(gather, &lowest, error));
    }
    return CLML_OK;
}

clml_status clml_gather_finish(clml_gather *gather, clml_error *error)
{
    REQUIRE(gather, error);
    gather->last_key = FINISHED;
    for (uint64_t lowest = 0; gather->ranks.count > 1 && lowest != FINISHED;) {
        TRY(run_round(gather, &lowest, error));
    }
    return check_cancelled(gather, error);
}

void clml_gather_destroy(clml_gather *gather)
{
    if (gather) {
        free(gather->buffer.items);
        free(gather);
    }
}
