#include "core/sort.h"
#include "support/support.h"

TestSuite(sort, .timeout = 60);

Test(sort, keys_ascend_and_equal_ones_keep_their_order)
{
    const uint64_t masks[] = {0, 0x7, 0xF0F0, 0xFF000000FF000100U, UINT64_MAX};
    for (size_t round = 0; round < 4 * G_N_ELEMENTS(masks); round++) {
        const size_t count = round < 2 ? round : (size_t)g_rand_int_range(test_random(), 2, 3000);
        g_autofree uint64_t *keys = g_new(uint64_t, count + 1);
        g_autofree sort_item *items = g_new(sort_item, count + 1);
        for (size_t i = 0; i < count; i++) {
            const uint64_t high = g_rand_int(test_random());
            keys[i] = (high << 32 | g_rand_int(test_random())) & masks[round % G_N_ELEMENTS(masks)];
            items[i] = (sort_item){keys[i], i};
        }
        cr_assert(sort_by_key(items, count));
        size_t faults = 0;
        for (size_t i = 0; i < count; i++) {
            faults += items[i].key != keys[items[i].value];
            faults +=
                i > 0 && (items[i - 1].key != items[i].key ? items[i - 1].key > items[i].key
                                                           : items[i - 1].value >= items[i].value);
        }
        cr_assert_eq(faults, 0, "round %zu", round);
    }
}
