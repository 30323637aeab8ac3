/* Collective operations, built on the two of a clml_ranks. With one rank they call neither. */
#ifndef CORE_RANKS_H
#define CORE_RANKS_H

#include <clml/ranks.h>

#include "core/arena.h"
#include "core/string_list.h"

/* Checks and copies a caller's struct. NULL gives a single rank. */
clml_status ranks_read(const clml_ranks *given, clml_ranks *out, clml_error *error);

clml_status ranks_sum(const clml_ranks *ranks, void *values, size_t count, clml_number_type type,
                      clml_error *error);

/* Sums CLML_UINT32 values. If few of them are non-zero, it sends only those. */
clml_status ranks_sum_changes(const clml_ranks *ranks, uint32_t *values, size_t count,
                              clml_error *error);

/* Lists every rank's `own`, in an array from `memory`. */
clml_status ranks_list_all(const clml_ranks *ranks, uint64_t own, arena *memory, uint64_t **out,
                           clml_error *error);

/* Gives the sum of `own` over the ranks before this one, and over all. */
clml_status ranks_scan(const clml_ranks *ranks, uint64_t own, uint64_t *before, uint64_t *total,
                       clml_error *error);

/* Fails on every rank, naming `what`, unless they all have the same value. */
clml_status ranks_check_same(const clml_ranks *ranks, uint64_t value, const char *what,
                             clml_error *error);

/* Turns the CLML_OK of a progress report into CLML_CANCELLED if any rank's was. */
clml_status ranks_share_cancel(const clml_ranks *ranks, clml_status reported, clml_error *error);

/* Concatenates the ranks' blocks in `joined`, an array of bytes: on every rank if `is_for_all`, and
 * otherwise on rank 0 while the others get an empty array. Free `joined` even if this fails. */
clml_status ranks_gather(const clml_ranks *ranks, const void *own, size_t bytes, bool is_for_all,
                         array *joined, clml_error *error);

/* The same for lists of strings, which are appended to `joined`. */
clml_status ranks_gather_strings(const clml_ranks *ranks, const string_list *own, bool is_for_all,
                                 string_list *joined, clml_error *error);

/* Call it with the `status` of work that each rank did alone. If any rank failed, all get the
 * status and the message of the lowest such rank. */
clml_status ranks_share_failure(const clml_ranks *ranks, clml_status status, clml_error *error);

#endif
