#include "support/ranks.h"

#include <glib.h>
#include <pthread.h>
#include <string.h>

#include "core/parallel.h"

enum {
    MAX_RANKS = 8
};

typedef struct world {
    size_t count;
    test_rank_fn *run;
    void *user;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t arrivals;
    bool has_lost_rank;
    const void *blocks[MAX_RANKS];
    uint64_t bytes;
} world;

typedef struct seat {
    world *world;
    size_t rank;
} seat;

static void add(void *sums, const void *values, size_t count, clml_number_type type)
{
    for (size_t i = 0; i < count; i++) {
        if (type == CLML_UINT32) {
            ((uint32_t *)sums)[i] += ((const uint32_t *)values)[i];
        } else if (type == CLML_UINT64) {
            ((uint64_t *)sums)[i] += ((const uint64_t *)values)[i];
        } else if (type == CLML_FLOAT) {
            ((float *)sums)[i] += ((const float *)values)[i];
        } else {
            ((double *)sums)[i] += ((const double *)values)[i];
        }
    }
}

/* Waits for all ranks. False if one has ended instead. */
static bool meet(world *w)
{
    pthread_mutex_lock(&w->lock);
    const size_t goal = (w->arrivals / w->count + 1) * w->count;
    w->arrivals += !w->has_lost_rank;
    pthread_cond_broadcast(&w->changed);
    while (w->arrivals < goal && !w->has_lost_rank) {
        pthread_cond_wait(&w->changed, &w->lock);
    }
    const bool has_met = w->arrivals >= goal;
    pthread_mutex_unlock(&w->lock);
    return has_met;
}

static bool offer(const seat *own, const void *block)
{
    own->world->blocks[own->rank] = block;
    return meet(own->world);
}

static bool sum(void *values, size_t count, clml_number_type type, void *user)
{
    const seat *own = user;
    const size_t bytes = count * (type == CLML_UINT32 || type == CLML_FLOAT ? 4 : 8);
    world *w = own->world;
    if (!offer(own, values)) {
        return false;
    }
    void *sums = g_malloc0(bytes);
    for (size_t rank = 0; rank < w->count; rank++) {
        add(sums, w->blocks[rank], count, type);
    }
    meet(w);
    memcpy(values, sums, bytes);
    g_free(sums);
    if (own->rank == 0) {
        w->bytes += bytes;
    }
    return true;
}

static bool gather(const void *block, const uint64_t *bytes, void *joined, bool is_for_all,
                   void *user)
{
    const seat *own = user;
    world *w = own->world;
    if (!offer(own, block)) {
        return false;
    }
    size_t done = 0;
    for (size_t rank = 0; rank < w->count && (is_for_all || own->rank == 0); rank++) {
        if (bytes[rank] > 0) {
            memcpy((char *)joined + done, w->blocks[rank], bytes[rank]);
        }
        done += bytes[rank];
    }
    if (own->rank == 0) {
        w->bytes += done;
    }
    return meet(w);
}

static void run_rank(size_t rank, size_t thread, void *shared)
{
    (void)thread;
    world *w = shared;
    seat own = {w, rank};
    const clml_ranks ranks = {sizeof ranks, rank, w->count, rank, sum, gather, &own};
    w->run(&ranks, w->user);
    pthread_mutex_lock(&w->lock);
    w->has_lost_rank = true;
    pthread_cond_broadcast(&w->changed);
    pthread_mutex_unlock(&w->lock);
}

uint64_t test_run_ranks(size_t count, test_rank_fn *run, void *user)
{
    g_assert(count <= MAX_RANKS);
    world w = {.count = count,
               .run = run,
               .user = user,
               .lock = PTHREAD_MUTEX_INITIALIZER,
               .changed = PTHREAD_COND_INITIALIZER};
    parallel_for(count, count, run_rank, &w);
    return w.bytes;
}
