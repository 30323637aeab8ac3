/* The index of each row's second nearest, of which a backend gives only the distance.
 *
 * So the columns are cut into many ranges. The second is then nearly always the nearest of another
 * range, whose index is known. Otherwise the host looks through the nearest's own range. */
#ifndef MATCH_SECONDS_H
#define MATCH_SECONDS_H

#include "match/backend.h"

/* The most columns that a range should have. */
size_t match_seconds_range_columns(size_t columns);
/* Before a range is merged into `all`: moves each of its rows' `starts` to the row's second, or to
 * the first column of a range that has both of its nearest. */
void match_seconds_note(const match_range *range, const match_nearest *all, uint32_t *starts);
/* Turns the start of each row of `a` into the second of each match. */
clml_status match_seconds_find(const clml_descriptors *a, const clml_descriptors *b,
                               const match_nearest *all, clml_matches matches, uint32_t *starts,
                               clml_error *error);

#endif
