/* One job on several processes, called ranks. libclml links no MPI: the program gives it the two
 * collective operations below, made from MPI or from anything else. */
#ifndef CLML_RANKS_H
#define CLML_RANKS_H

#include <clml/base.h>

CLML_BEGIN_DECLS

typedef enum clml_number_type {
    CLML_UINT32 = 0, /* Sums of integers wrap around. */
    CLML_UINT64 = 1,
    CLML_FLOAT = 2,
    CLML_DOUBLE = 3,
} clml_number_type;

/* Replaces `count` values with their sums over all ranks. Every rank must get the same bytes. */
typedef bool (*clml_ranks_sum_fn)(void *values, size_t count, clml_number_type type, void *user);

/* Joins the ranks' blocks in order of rank, where rank r has `bytes[r]` bytes at `own`. The result
 * goes to `joined`: on every rank if `is_for_all`, and else on rank 0 alone. */
typedef bool (*clml_ranks_gather_fn)(const void *own, const uint64_t *bytes, void *joined,
                                     bool is_for_all, void *user);

/* A call that is documented as collective must be made by every rank, in the same order and with
 * the same options. It runs the two operations on the calling thread; one that returns false ends
 * the call with CLML_ERROR_RANKS.
 *
 * When a collective call fails on one rank, the others may be waiting for it. So the program must
 * then end the whole job, as MPI_Abort does. CLML_CANCELLED and CLML_ERROR_DIVERGED are exceptions:
 * all ranks get them together. */
typedef struct clml_ranks {
    size_t size;
    size_t rank; /* From 0. */
    size_t count;
    size_t local_rank; /* Its number among the ranks on this machine, which picks its GPU. */
    clml_ranks_sum_fn sum;
    clml_ranks_gather_fn gather;
    void *user;
} clml_ranks;

#define CLML_RANKS_INIT                               \
    {                                                 \
        sizeof(clml_ranks), 0, 1, 0, NULL, NULL, NULL \
    }
CLML_API void clml_ranks_init(clml_ranks *options, size_t size);

/* An ordered gather brings records from all ranks to rank 0, by rising key. Every rank buffers a
 * bounded amount, so there may be any number of records. One thread at a time.
 *
 * Each rank puts its own records and then finishes. Both calls may exchange data with the others,
 * so make no other collective call between the first and the last. */
typedef struct clml_gather clml_gather;

/* Runs on rank 0, within its calls. `data` is aligned to 8 bytes, unless the job has one rank: then
 * it is what was put. Returning false ends the gather on every rank with CLML_CANCELLED. */
typedef bool (*clml_record_fn)(uint64_t key, const void *data, size_t bytes, void *user);

/* NULL `ranks` is a job of one rank, whose records are received as they are put. */
CLML_API clml_status clml_gather_create(const clml_ranks *ranks, clml_record_fn receive, void *user,
                                        clml_gather **out, clml_error *error);
/* Copies the record. A rank's keys must not fall, and no two ranks may use the same key. */
CLML_API clml_status clml_gather_put(clml_gather *gather, uint64_t key, const void *data,
                                     size_t bytes, clml_error *error);
/* Collective. Returns once rank 0 has received every record. */
CLML_API clml_status clml_gather_finish(clml_gather *gather, clml_error *error);
CLML_API void clml_gather_destroy(clml_gather *gather);

CLML_END_DECLS

#endif
