/* Size arithmetic that cannot wrap around, and arrays that grow. */
#ifndef CORE_SIZES_H
#define CORE_SIZES_H

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* These two saturate at SIZE_MAX, which no allocation can satisfy and every limit refuses. */
static inline size_t size_mul(size_t a, size_t b)
{
    size_t product;
    return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}

static inline size_t size_add(size_t a, size_t b)
{
    size_t sum;
    return __builtin_add_overflow(a, b, &sum) ? SIZE_MAX : sum;
}

static inline size_t size_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t size_max(size_t a, size_t b)
{
    return a > b ? a : b;
}

static inline size_t size_div_up(size_t a, size_t b)
{
    return a / b + (a % b != 0);
}

static inline size_t size_round_up(size_t a, size_t multiple)
{
    return size_mul(size_div_up(a, multiple), multiple);
}

/* The nearest power of two on either side; 1 for 0. */
static inline size_t size_floor_pow2(size_t a)
{
    size_t power = 1;
    while (power <= a / 2) {
        power *= 2;
    }
    return power;
}

static inline size_t size_ceil_pow2(size_t a)
{
    const size_t below = size_floor_pow2(a);
    return below < a ? size_mul(below, 2) : below;
}

/* An array whose items the owner casts to their type. Start it as {0}; end it with free(items). */
typedef struct array {
    void *items;
    size_t count;
    size_t capacity;
} array;

/* Appends `count` zeroed items and returns the first; NULL, changing nothing, if memory is out. */
void *array_append(array *list, size_t count, size_t item_bytes);
/* The same, but leaves the items for the caller to fill. */
void *array_extend(array *list, size_t count, size_t item_bytes);
/* Appends copies of `items`, which may be NULL if there are none. False if memory is out. */
bool array_add(array *list, const void *items, size_t count, size_t item_bytes);
/* Frees the items, and leaves the array empty. */
void array_free(array *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(array, array_free)

/* A copy in memory from malloc, even of no bytes; NULL if memory is out. */
void *duplicate_bytes(const void *data, size_t bytes);

#endif
