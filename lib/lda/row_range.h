/* Dividing rows of tokens, such as documents, among the tasks of parallel_for. Row r has the tokens
 * from offsets[r] up to offsets[r + 1]. */
#ifndef LDA_ROW_RANGE_H
#define LDA_ROW_RANGE_H

#include "core/sizes.h"

enum {
    ROW_TASK_TOKENS = 1 << 18 /* Enough to be worth a thread, for a few operations on each. */
};

typedef struct row_range {
    size_t first;
    size_t end;
} row_range;

/* A row weighs its tokens and one more, so that empty rows are divided too. */
static inline uint64_t rows_weight(const uint64_t *offsets, row_range rows)
{
    return offsets[rows.end] - offsets[rows.first] + (rows.end - rows.first);
}

static inline size_t rows_task_count(const uint64_t *offsets, size_t rows)
{
    return (size_t)(rows_weight(offsets, (row_range){0, rows}) / ROW_TASK_TOKENS + 1);
}

static inline size_t rows_part_start(const uint64_t *offsets, row_range rows, size_t part,
                                     size_t parts)
{
    const uint64_t weight = rows_weight(offsets, rows) * part / parts;
    size_t low = rows.first;
    for (size_t high = rows.end; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (rows_weight(offsets, (row_range){rows.first, middle}) < weight) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* One of `parts` consecutive ranges of about equal weight. It may be empty. */
static inline row_range rows_part(const uint64_t *offsets, row_range rows, size_t part,
                                  size_t parts)
{
    return (row_range){rows_part_start(offsets, rows, part, parts),
                       rows_part_start(offsets, rows, part + 1, parts)};
}

/* The rows of one of rows_task_count() tasks. */
static inline row_range rows_of_task(const uint64_t *offsets, size_t rows, size_t task)
{
    return rows_part(offsets, (row_range){0, rows}, task, rows_task_count(offsets, rows));
}

#endif
