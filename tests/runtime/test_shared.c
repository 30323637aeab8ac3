/* The table of holders and the shared buffers, against simple models, on seeded random sequences.
 */
#include <string.h>

#include "runtime/coherence.h"
#include "sched/multi/partition.h"
#include "support/device.h"

extern const unsigned char shared_probe_cl[];

TestSuite(shared, .timeout = 120);

static byte_range random_range(GRand *random, size_t size)
{
    const size_t first = g_rand_int_range(random, 0, (int)size);
    return (byte_range){first, g_rand_int_range(random, (int)first, (int)size) + 1};
}

Test(shared, the_table_agrees_with_a_set_of_holders_for_each_byte)
{
    enum {
        BYTES = 97,
        HOLDER_SETS = 8
    };
    GRand *random = test_random();
    uint32_t model[BYTES] = {0};
    coherence table;
    cr_assert(coherence_init(&table, BYTES, 0));
    size_t faults = 0;
    for (int round = 0; round < 20000; round++) {
        const bool is_reset = round % 500 == 499;
        const byte_range changed = is_reset ? (byte_range){0, BYTES} : random_range(random, BYTES);
        const uint32_t lost = is_reset ? UINT32_MAX : g_rand_int(random) % HOLDER_SETS;
        const uint32_t gained = g_rand_int(random) % HOLDER_SETS;
        if (is_reset) {
            coherence_reset(&table, gained);
        } else {
            faults += !coherence_change(&table, changed, lost, gained);
        }
        for (size_t i = changed.first; i < changed.end; i++) {
            model[i] = (model[i] & ~lost) | gained;
        }
        const byte_range asked = random_range(random, BYTES);
        size_t end = asked.first;
        while (end < asked.end && model[end] == model[asked.first]) {
            end++;
        }
        const coherence_segment got = coherence_first(&table, asked);
        faults += got.range.first != asked.first || got.range.end != end ||
                  got.holders != model[asked.first];
    }
    cr_assert_eq(faults, 0);
    coherence_free(&table);
}

enum {
    DEVICES = 2,
    SLICES = 12,
    SLICE_CELLS = 1024,
    SLICE_BYTES = SLICE_CELLS * sizeof(uint32_t),
    MOST_SLICES = 3, /* In one launch. */
};

typedef enum action {
    SET,
    MIX,
    ADD,
    READ,
    DRAIN,
    ACTIONS
} action;

/* A shared buffer on two devices, and the plain array that it must equal. */
typedef struct device_pair {
    clml_context *context;
    sched_partition partition;
    rt_kernel *kernels[DEVICES][ACTIONS];
    rt_buffer *copies[DEVICES];
    rt_shared *shared;
    uint32_t model[SLICES * SLICE_CELLS];
} device_pair;

static device_pair *open_device_pair(uint64_t memory_limit)
{
    static const char *const NAMES[] = {"set_cells", "mix_cells", "add_to_cells", "read_cells",
                                        "drain_cells"};
    device_pair *t = g_new0(device_pair, 1);
    t->context = test_limited_context(test_two_devices(), "split=even", memory_limit);
    ASSERT_OK(
        sched_partition_start(&t->partition, t->context, NULL, (sched_round_cost){0}, &test_error));
    cr_assert_eq(t->partition.count, DEVICES);
    const rt_program program = {"a probe", (const char *)shared_probe_cl, ""};
    for (size_t i = 0; i < DEVICES; i++) {
        rt_device *device = t->partition.workers[i].scheduler.device;
        for (size_t a = 0; a < ACTIONS; a++) {
            ASSERT_OK(rt_kernel_create(device, &program, NAMES[a], &t->kernels[i][a], &test_error));
        }
        ASSERT_OK(rt_buffer_reserve(device, &t->copies[i], (size_t)MOST_SLICES * SLICE_BYTES,
                                    "a copy", &test_error));
    }
    ASSERT_OK(rt_shared_create(t->partition.store, (rt_slicing){SLICES, SLICE_BYTES, NULL},
                               "the cells", &t->shared, &test_error));
    return t;
}

static void close_device_pair(device_pair *t)
{
    sched_partition_end(&t->partition);
    for (size_t i = 0; i < DEVICES; i++) {
        rt_buffer_release(t->copies[i]);
        for (size_t a = 0; a < ACTIONS; a++) {
            rt_kernel_destroy(t->kernels[i][a]);
        }
    }
    clml_context_destroy(t->context);
    g_free(t);
}

static clml_status launch(device_pair *t, size_t device, action what, size_t first, size_t slices,
                          uint32_t value)
{
    static const rt_access ACCESS[] = {RT_WRITE, RT_READ_WRITE, RT_READ_WRITE, RT_READ, RT_DRAIN};
    const uint32_t count = slices * SLICE_CELLS;
    const rt_arg args[] = {what == ADD ? RT_SUMS(t->shared, first, slices)
                                       : RT_SLICES(t->shared, ACCESS[what], first, slices),
                           RT_VALUE(count),
                           what < READ ? RT_VALUE(value) : RT_PRIVATE(t->copies[device])};
    const rt_launch one = {"probe", t->kernels[device][what], 1, 1, 1, args, G_N_ELEMENTS(args)};
    return rt_enqueue(t->partition.workers[device].stream, &one, &test_error);
}

/* Does the same to the buffer and to the model. Writes are not waited for. */
static void act(device_pair *t, size_t device, action what, size_t first, size_t slices,
                uint32_t value)
{
    ASSERT_OK(launch(t, device, what, first, slices, value));
    uint32_t *cells = t->model + first * SLICE_CELLS;
    for (uint32_t i = 0; what < READ && i < slices * SLICE_CELLS; i++) {
        cells[i] = what == MIX ? cells[i] * 3 + value : value + i + (what == ADD ? cells[i] : 0);
    }
    if (what >= READ) {
        uint32_t copy[MOST_SLICES * SLICE_CELLS];
        rt_stream *stream = t->partition.workers[device].stream;
        ASSERT_OK(
            rt_download(stream, t->copies[device], 0, copy, slices * SLICE_BYTES, &test_error));
        ASSERT_OK(rt_finish(stream, &test_error));
        cr_assert_eq(memcmp(copy, cells, slices * SLICE_BYTES), 0);
    }
}

static void act_on_host(device_pair *t, size_t first, size_t slices, bool changes)
{
    void *data;
    ASSERT_OK(rt_shared_host(t->shared, first, slices, changes ? RT_READ_WRITE : RT_READ, &data,
                             &test_error));
    uint32_t *cells = t->model + first * SLICE_CELLS;
    cr_assert_eq(memcmp(data, cells, slices * SLICE_BYTES), 0);
    if (changes) {
        *(uint32_t *)data = ++cells[0];
    }
}

/* Room for the copy and for five slices. */
static const uint64_t TIGHT_LIMIT = (uint64_t)(MOST_SLICES + 5) * SLICE_BYTES;

static void run_random_actions(uint64_t memory_limit)
{
    static const action CHOICES[] = {SET, MIX, MIX, READ};
    GRand *random = test_random();
    device_pair *t = open_device_pair(memory_limit);
    for (int round = 0; round < 1500; round++) {
        const size_t slices = 1 + g_rand_int(random) % MOST_SLICES;
        const size_t first = g_rand_int(random) % (SLICES + 1 - slices);
        const uint32_t choice = g_rand_int(random) % (G_N_ELEMENTS(CHOICES) + 1);
        if (choice == G_N_ELEMENTS(CHOICES)) {
            act_on_host(t, first, slices, g_rand_boolean(random));
        } else {
            act(t, g_rand_int(random) % DEVICES, CHOICES[choice], first, slices, round);
        }
    }
    act_on_host(t, 0, SLICES, false);
    cr_assert(memory_limit == 0 ||
              test_stats(t->context).peak_device_bytes <= DEVICES * memory_limit);
    close_device_pair(t);
}

Test(shared, launches_on_any_ranges_and_devices_act_as_on_one_array)
{
    run_random_actions(0);
    run_random_actions(TIGHT_LIMIT);
}

Test(shared, only_what_is_stale_is_moved)
{
    enum {
        HOST = 1 << DEVICES
    };
    static const action CHOICES[] = {SET, MIX, READ, READ};
    GRand *random = test_random();
    device_pair *t = open_device_pair(0);
    uint32_t holders[SLICES] = {0}; /* None: zeros, which are made in place. */
    uint64_t moves = 0;
    for (int round = 0; round < 1000; round++) {
        const size_t slice = g_rand_int(random) % SLICES;
        const size_t device = g_rand_int(random) % DEVICES;
        const action what = CHOICES[g_rand_int(random) % G_N_ELEMENTS(CHOICES)];
        act(t, device, what, slice, 1, round);
        uint32_t *held = &holders[slice];
        if (what != SET && *held && !(*held & 1U << device)) {
            moves += *held & HOST ? 1 : 2;
            *held |= HOST | 1U << device;
        }
        *held = what == READ ? *held : 1U << device;
    }
    cr_assert_eq(test_stats(t->context).moved_bytes, moves * SLICE_BYTES);
    close_device_pair(t);
}

static void run_random_sums(uint64_t memory_limit, size_t working)
{
    GRand *random = test_random();
    device_pair *t = open_device_pair(memory_limit);
    if (working < DEVICES) {
        rt_store_retire(t->partition.store, DEVICES - 1);
    }
    for (int round = 0; round < 150; round++) {
        rt_shared_clear(t->shared);
        memset(t->model, 0, sizeof t->model);
        const size_t devices = 1 + g_rand_int(random) % working;
        const size_t slices = 1 + round / 10 % MOST_SLICES;
        for (uint32_t left = g_rand_int(random) % 8; left > 0; left--) {
            act(t, g_rand_int(random) % devices, ADD,
                g_rand_int(random) % (SLICES / slices) * slices, slices, g_rand_int(random));
        }
        ASSERT_OK(rt_shared_sum(t->shared, &test_error));
        const action reading = g_rand_boolean(random) ? READ : DRAIN;
        for (size_t first = 0; first < SLICES; first += slices) {
            for (size_t device = 0; device < devices; device++) {
                act(t, device, reading, first, slices, 0);
            }
        }
    }
    close_device_pair(t);
}

Test(shared, sums_from_any_devices_reach_every_device)
{
    for (size_t working = 1; working <= DEVICES; working++) {
        run_random_sums(0, working);
        run_random_sums(TIGHT_LIMIT, working);
    }
}

/* A partition retires a device at the end of a round, before that round's sums are added up. */
Test(shared, a_retired_device_still_gives_its_last_sums)
{
    for (size_t retired = 0; retired < DEVICES; retired++) {
        device_pair *t = open_device_pair(0);
        rt_shared_clear(t->shared);
        for (size_t device = 0; device < DEVICES; device++) {
            act(t, device, ADD, 0, 1, 1 + device);
        }
        rt_store_retire(t->partition.store, retired);
        ASSERT_OK(rt_shared_sum(t->shared, &test_error));
        act(t, 1 - retired, READ, 0, 1, 0);
        close_device_pair(t);
    }
}

Test(shared, wrong_declarations_are_refused)
{
    device_pair *t = open_device_pair(TIGHT_LIMIT);
    ASSERT_FAILS(launch(t, 0, SET, SLICES - 1, 2, 0), CLML_ERROR_ARGUMENT, "past the 12");
    ASSERT_FAILS(launch(t, 0, SET, 0, 6, 0), CLML_ERROR_MEMORY, "no room for the cells");
    ASSERT_OK(launch(t, 0, ADD, 0, 1, 0));
    ASSERT_FAILS(launch(t, 0, READ, 0, 1, 0), CLML_ERROR_ARGUMENT, "not been summed");
    close_device_pair(t);
}
