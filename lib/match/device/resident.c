#include "match/device/resident.h"

#include "core/error.h"

enum {
    BLOCK_BYTES = MATCH_BLOCK * MATCH_BYTES,
    BLOCK_KEY_BYTES = MATCH_BLOCK * sizeof(int32_t),
    MEMORY_DIVISOR = 2, /* The buffer may take half of the free device memory. */
    /* A sequence needs only its window. With room for so many, few images are uploaded twice. */
    WINDOWS = 16,
};

struct match_resident {
    const clml_features *const *features;
    size_t wanted_blocks;
    GMutex lock; /* Guards all below. */
    GCond is_idle;
    size_t holders;
    rt_buffer *bytes;
    rt_buffer *keys;
    size_t capacity; /* In blocks; 0 without buffers. */
    /* Blocks are numbered from 1 as they are uploaded. The buffer has those from `start` up to
     * `end`, so emptying it is one step however many images there are. */
    uint64_t start;
    uint64_t end;
    uint64_t *firsts; /* Of each image's last upload. */
};

static size_t image_blocks(const match_resident *resident, size_t image)
{
    const clml_features *features = resident->features[image];
    return features ? size_div_up(features->count, MATCH_BLOCK) : 0;
}

match_resident *match_resident_create_empty(const clml_features *const *features, size_t count)
{
    match_resident *resident = g_new(match_resident, 1);
    *resident = (match_resident){
        .features = features, .start = 1, .end = 1, .firsts = g_new0(uint64_t, count)};
    g_mutex_init(&resident->lock);
    g_cond_init(&resident->is_idle);
    return resident;
}

match_resident *match_resident_create(const clml_pair_list *list,
                                      const clml_features *const *features)
{
    match_resident *resident = match_resident_create_empty(features, list->names->len);
    size_t all = 0;
    size_t largest = 0;
    for (size_t image = 0; image < list->names->len; image++) {
        const size_t blocks = list->uses[image] > 0 ? image_blocks(resident, image) : 0;
        all += blocks;
        largest = size_max(largest, blocks);
    }
    resident->wanted_blocks = size_min(all, size_mul(size_add(list->window, 1), WINDOWS * largest));
    return resident;
}

void match_resident_replace(match_resident *resident, size_t last)
{
    bool is_at_end = resident->firsts[last] >= resident->start;
    size_t blocks = image_blocks(resident, last);
    for (size_t image = 0; image < last; image++) {
        is_at_end &= resident->firsts[image] < resident->firsts[last];
        blocks += image_blocks(resident, image);
    }
    resident->end = is_at_end ? resident->firsts[last] : resident->end;
    resident->firsts[last] = 0;
    if (blocks > resident->wanted_blocks) {
        resident->wanted_blocks = 2 * blocks; /* So that it seldom grows again. */
        match_resident_release_buffers(resident);
    }
}

/* The caller holds the lock, here and in all static functions below. */
static void wait_until_idle(match_resident *resident)
{
    while (resident->holders > 0) {
        g_cond_wait(&resident->is_idle, &resident->lock);
    }
}

void match_resident_release_buffers(match_resident *resident)
{
    if (!resident) {
        return;
    }
    g_mutex_lock(&resident->lock);
    wait_until_idle(resident);
    g_clear_pointer(&resident->bytes, rt_buffer_release);
    g_clear_pointer(&resident->keys, rt_buffer_release);
    resident->capacity = 0;
    resident->start = resident->end;
    g_mutex_unlock(&resident->lock);
}

void match_resident_destroy(match_resident *resident)
{
    if (resident) {
        match_resident_release_buffers(resident);
        g_cond_clear(&resident->is_idle);
        g_mutex_clear(&resident->lock);
        g_free(resident->firsts);
        g_free(resident);
    }
}

/* Leaves the capacity at 0 if it would be less than `least_blocks`. */
static clml_status allocate(match_resident *resident, const sched *scheduler, size_t least_blocks,
                            clml_error *error)
{
    rt_device *device = scheduler->device;
    const size_t room_bytes =
        size_min(rt_device_free_bytes(device) / MEMORY_DIVISOR, scheduler->buffer_bytes);
    const size_t blocks =
        size_min(resident->wanted_blocks, room_bytes / (BLOCK_BYTES + BLOCK_KEY_BYTES));
    if (blocks == 0 || blocks < least_blocks) {
        return CLML_OK;
    }
    TRY(rt_buffer_reserve(device, &resident->bytes, blocks * BLOCK_BYTES, "the descriptors",
                          error));
    TRY(rt_buffer_reserve(device, &resident->keys, blocks * BLOCK_KEY_BYTES,
                          "the descriptors' norms", error));
    resident->capacity = blocks;
    return CLML_OK;
}

/* The blocks of a pair's images that were uploaded before block `since`, or never. */
static size_t blocks_before(const match_resident *resident, const pair_batch *batch, size_t index,
                            uint64_t since)
{
    const image_pair pair = batch->pairs[index];
    const bool needs_a = resident->firsts[pair.a] < since;
    const bool needs_b = resident->firsts[pair.b] < since && pair.b != pair.a;
    return pair_batch_size_of(batch, index).rows == 0
               ? 0
               : needs_a * image_blocks(resident, pair.a) +
                     needs_b * image_blocks(resident, pair.b);
}

static bool has_room_for(const match_resident *resident, const pair_batch *batch, size_t index)
{
    return resident->end - resident->start +
               blocks_before(resident, batch, index, resident->start) <=
           resident->capacity;
}

/* Makes room for the batch's next pair, unless that is larger than the buffer. */
static clml_status make_room(match_resident *resident, const sched *scheduler,
                             const pair_batch *batch, clml_error *error)
{
    const size_t blocks = blocks_before(resident, batch, batch->matched, UINT64_MAX);
    for (;;) {
        TRY(resident->capacity == 0 ? allocate(resident, scheduler, blocks, error) : CLML_OK);
        if (blocks > resident->capacity || has_room_for(resident, batch, batch->matched)) {
            return CLML_OK;
        }
        if (resident->holders == 0) {
            resident->start = resident->end;
        }
        wait_until_idle(resident); /* Another worker may then be the first to empty it. */
    }
}

/* The images that one call gives a place. */
typedef struct arrivals {
    size_t count;
    size_t images[2 * MAX_BATCH_PAIRS];
} arrivals;

/* Gives the image's first block in the buffer. */
static size_t place(match_resident *resident, size_t image, arrivals *arrived)
{
    if (resident->firsts[image] < resident->start) {
        resident->firsts[image] = resident->end;
        resident->end += image_blocks(resident, image);
        arrived->images[arrived->count++] = image;
    }
    return resident->firsts[image] - resident->start;
}

static clml_status launch_keys(const match_resident *resident, match_worker *worker, size_t image,
                               clml_error *error)
{
    const uint32_t first_block = resident->firsts[image] - resident->start;
    const uint32_t count = resident->features[image]->count;
    const size_t blocks = image_blocks(resident, image);
    const rt_arg args[] = {RT_VALUE(first_block), RT_VALUE(count), RT_PRIVATE(resident->bytes),
                           RT_PRIVATE(resident->keys)};
    return sched_enqueue(worker->stream, &worker->keys, "match.keys", blocks, blocks, args,
                         COUNT_OF(args), error);
}

static clml_status upload(const match_resident *resident, match_worker *worker,
                          const arrivals *arrived, clml_error *error)
{
    for (size_t i = 0; i < arrived->count; i++) {
        const size_t image = arrived->images[i];
        const clml_features *features = resident->features[image];
        TRY(rt_upload(worker->stream, resident->bytes,
                      (resident->firsts[image] - resident->start) * BLOCK_BYTES,
                      features->descriptors, features->count * MATCH_BYTES, error));
        TRY(rt_finish(worker->stream, error)); /* So the stream pins memory for one image only. */
    }
    for (size_t i = 0; i < arrived->count; i++) {
        TRY(launch_keys(resident, worker, arrived->images[i], error));
    }
    return CLML_OK;
}

static clml_status admit(match_resident *resident, match_worker *worker, const pair_batch *batch,
                         size_t count, resident_pairs *out, clml_error *error)
{
    TRY(make_room(resident, &worker->scheduler, batch, error));
    arrivals arrived = {0};
    for (out->count = 0;
         out->count < count && has_room_for(resident, batch, batch->matched + out->count);
         out->count++) {
        const size_t index = batch->matched + out->count;
        if (pair_batch_size_of(batch, index).rows > 0) {
            out->blocks[out->count].a = place(resident, batch->pairs[index].a, &arrived);
            out->blocks[out->count].b = place(resident, batch->pairs[index].b, &arrived);
        }
    }
    out->side = (match_side){RT_REPLICATED(resident->bytes), RT_REPLICATED(resident->keys)};
    const clml_status status =
        rt_finish_or_abandon(worker->stream, upload(resident, worker, &arrived, error), error);
    for (size_t i = 0; status != CLML_OK && i < arrived.count; i++) {
        resident->firsts[arrived.images[i]] = 0;
    }
    return status;
}

clml_status match_resident_hold(match_resident *resident, match_worker *worker,
                                const pair_batch *batch, size_t count, resident_pairs *out,
                                clml_error *error)
{
    g_mutex_lock(&resident->lock);
    const clml_status status = admit(resident, worker, batch, count, out, error);
    resident->holders += status == CLML_OK;
    g_mutex_unlock(&resident->lock);
    return status;
}

void match_resident_let_go(match_resident *resident)
{
    g_mutex_lock(&resident->lock);
    if (--resident->holders == 0) {
        g_cond_broadcast(&resident->is_idle);
    }
    g_mutex_unlock(&resident->lock);
}
