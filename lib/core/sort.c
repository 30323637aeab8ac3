/* A radix sort, from the lowest digit up. */
#include "core/sort.h"

#include <stdlib.h>
#include <string.h>

#include "core/memory.h"

enum {
    KEY_BITS = 64,
    DIGIT_BITS = 8,
    DIGIT_VALUES = 1 << DIGIT_BITS,
};

static void sort_by_digit(const sort_item *from, size_t count, unsigned shift, sort_item *to)
{
    size_t starts[DIGIT_VALUES + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        starts[(from[i].key >> shift) % DIGIT_VALUES + 1]++;
    }
    for (size_t digit = 1; digit < DIGIT_VALUES; digit++) {
        starts[digit] += starts[digit - 1];
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[(from[i].key >> shift) % DIGIT_VALUES]++] = from[i];
    }
}

bool sort_by_key(sort_item *items, size_t count)
{
    sort_item *room = memory_large(count, sizeof *room);
    if (!room) {
        return false;
    }
    uint64_t varying_bits = 0;
    for (size_t i = 0; i < count; i++) {
        varying_bits |= items[i].key ^ items[0].key;
    }
    bool is_in_room = false;
    for (unsigned shift = 0; shift < KEY_BITS; shift += DIGIT_BITS) {
        if ((varying_bits >> shift) % DIGIT_VALUES != 0) {
            sort_by_digit(is_in_room ? room : items, count, shift, is_in_room ? items : room);
            is_in_room = !is_in_room;
        }
    }
    if (is_in_room) {
        memcpy(items, room, count * sizeof *items);
    }
    free(room);
    return true;
}
