/* Collective operations, built on the two of a clml_ranks. With one rank they call neither. */
#ifndef CORE_RANKS_H
#define CORE_RANKS_H

#include <clml/ranks.h>

#include "core/string_list.h"

/* Checks and copies a caller's struct. NULL gives a single rank. */
clml_status ranks_read(const clml_ranks *given, clml_ranks *out, clml_error *error);

clml_status ranks_sum(const clml_ranks *ranks, void *values, size_t count, clml_number_type type,
                      clml_error *error);

/* The sum of CLML_UINT32 values, sending only those that are not 0 if that is less. */
clml_status ranks_sum_changes(const clml_ranks *ranks, uint32_t *values, size_t count,
                              clml_error *error);

/* Gives every rank's `own`. The caller frees `*out` in any case. */
clml_status ranks_list_all(const clml_ranks *ranks, uint64_t own, uint64_t **out,
                           clml_error *error);

/* Gives the sum of `own` over the ranks before this one, and over all. */
clml_status ranks_scan(const clml_ranks *ranks, uint64_t own, uint64_t *before, uint64_t *total,
                       clml_error *error);

/* Fails on every rank, naming `what`, unless they all have the same value. */
clml_status ranks_check_same(const clml_ranks *ranks, uint64_t value, const char *what,
                             clml_error *error);

/* Turns the CLML_OK of a progress report into CLML_CANCELLED if any rank's was. */
clml_status ranks_share_cancel(const clml_ranks *ranks, clml_status reported, clml_error *error);

/* The ranks' blocks, one after another. Rank r's has sizes[r] bytes. */
typedef struct ranks_blocks {
    void *data; /* NULL on a rank that does not get them. */
    size_t bytes;
    uint64_t *sizes;
} ranks_blocks;

/* For every rank if `is_for_all`, else for rank 0. `out` needs ranks_blocks_free in any case. */
clml_status ranks_gather(const clml_ranks *ranks, const void *own, size_t bytes, bool is_for_all,
                         ranks_blocks *out, clml_error *error);
void ranks_blocks_free(ranks_blocks *blocks);

/* The same for lists of strings, which are appended to `joined`. */
clml_status ranks_gather_strings(const clml_ranks *ranks, const string_list *own, bool is_for_all,
                                 string_list *joined, clml_error *error);

/* Ends a stage that each rank did alone with `status`. If any failed, all get the failure of the
 * first that did, with its message. */
clml_status ranks_share_failure(const clml_ranks *ranks, clml_status status, clml_error *error);

#endif
