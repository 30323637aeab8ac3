/* The reference backend: a brute-force search in plain C. */
#include <glib.h>

#include "match/backend.h"

enum {
    RANGE_PAIRS = 1 << 23
};

static clml_status create(clml_matcher *matcher, G_GNUC_UNUSED clml_error *error)
{
    matcher->state = matcher->context;
    matcher->range_pairs = RANGE_PAIRS;
    return CLML_OK;
}

static int32_t squared_distance(const uint8_t *a, const uint8_t *b)
{
    int32_t sum = 0;
    for (size_t k = 0; k < MATCH_BYTES; k++) {
        const int16_t difference = (int16_t)(a[k] - b[k]);
        sum += difference * difference;
    }
    return sum;
}

static clml_status search_range(void *context, const match_range *range, match_nearest *nearest,
                                G_GNUC_UNUSED clml_error *error)
{
    const double start = rt_clock();
    const size_t end_column = range->first_column + range->columns;
    for (size_t row = 0; row < range->rows; row++) {
        const uint8_t *a = range->a->host + (range->first_row + row) * MATCH_BYTES;
        match_nearest found =
            range->first_column == 0 ? (match_nearest){0, MATCH_FAR, MATCH_FAR} : nearest[row];
        for (size_t column = range->first_column; column < end_column; column++) {
            const int32_t distance = squared_distance(a, range->b->host + column * MATCH_BYTES);
            if (distance < found.best) {
                found = (match_nearest){column, distance, found.best};
            } else if (distance < found.second) {
                found.second = distance;
            }
        }
        nearest[row] = found;
    }
    rt_stage_done(context, "match.reference", start);
    return CLML_OK;
}

const match_backend MATCH_REFERENCE = {.create = create, .search_range = search_range};
