/* The example of docs/internals.md: a fifth algorithm on the scheduler. */
#include "core/error.h"
#include "sched/queue.h"
#include "support/device.h"

TestSuite(kernels_example, .timeout = 300);

extern const unsigned char example_cl[];

typedef struct pair {
    int32_t first;
    int32_t second;
} pair;

typedef struct problem {
    rt_buffer *points;
    uint32_t point_count;
    rt_buffer *sites;
    uint32_t site_count;
    int32_t reach;
} problem;

static clml_status find_pairs(const sched *s, rt_stream *stream, const problem *p, sched_tiled *k,
                              sched_queue *pairs, clml_error *error)
{
    const sched_shape shape = sched_choose(s, (sched_work){p->point_count, p->site_count, false});
    k->tile = sched_plan_memory(s, p->site_count * sizeof(pair), 0);
    const rt_program program = {"pair finding", (const char *)example_cl, ""};
    TRY(sched_tiled_build(s, &program, "find_pairs", shape, k, error));
    const size_t groups = sched_groups_for(k->kernel.shape, p->point_count);
    rt_arg tile;
    TRY(sched_tiled_arg(s, k, groups, &tile, error));
    do {
        TRY(sched_queue_clear(s, pairs, stream, error));
        const rt_arg args[] = {RT_SLICED(p->points, RT_READ, sizeof(pair)),
                               RT_VALUE(p->point_count),
                               RT_REPLICATED(p->sites),
                               RT_VALUE(p->site_count),
                               RT_VALUE(p->reach),
                               RT_PRIVATE(pairs->buffer),
                               RT_VALUE(k->tile.bytes),
                               tile};
        TRY(sched_enqueue(stream, &k->kernel, "pairs.find", p->point_count, groups, args,
                          G_N_ELEMENTS(args), error));
        TRY(sched_queue_fetch(pairs, stream, true, error));
        TRY(rt_finish(stream, error));
    } while (!sched_queue_check_fit(pairs));
    return CLML_OK;
}

enum {
    POINTS = 70,
    SITES = 45,
    SIDE = 100,
    REACH = 20,
};

Test(kernels_example, it_finds_each_near_pair_once_on_every_schedule)
{
    GRand *random = test_random();
    pair places[POINTS + SITES];
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        places[i] = (pair){g_rand_int_range(random, 0, SIDE), g_rand_int_range(random, 0, SIDE)};
    }
    for (size_t i = 0; i < TEST_SCHEDULE_COUNT; i++) {
        test_rig rig = test_rig_open(TEST_SCHEDULES[i]);
        const problem p = {test_rig_buffer(&rig, places, POINTS * sizeof(pair)), POINTS,
                           test_rig_buffer(&rig, places + POINTS, SITES * sizeof(pair)), SITES,
                           REACH};
        sched_tiled kernel = {0};
        sched_queue pairs = SCHED_QUEUE_INIT("pairs", pair, 8);
        ASSERT_OK(find_pairs(&rig.scheduler, rig.stream, &p, &kernel, &pairs, &test_error));
        const void *items;
        size_t count;
        ASSERT_OK(sched_queue_items(&pairs, rig.stream, &items, &count, &test_error));
        int found[POINTS][SITES] = {{0}};
        for (const pair *item = items; count > 0; item++, count--) {
            found[item->first][item->second]++;
        }
        for (size_t n = 0; n < (size_t)POINTS * SITES; n++) {
            const int x = places[n / SITES].first - places[POINTS + n % SITES].first;
            const int y = places[n / SITES].second - places[POINTS + n % SITES].second;
            cr_assert_eq(found[n / SITES][n % SITES], x * x + y * y <= REACH * REACH, "%s",
                         TEST_SCHEDULES[i]);
        }
        sched_queue_destroy(&pairs);
        sched_tiled_destroy(&kernel);
        test_rig_close(&rig);
    }
}
