/* The ordered gather between ranks. */
#include <clml/ranks.h>
#include <string.h>

#include "support/ranks.h"
#include "support/support.h"

TestSuite(gather, .timeout = 60);

enum {
    MAX_RANKS = 3,
    RECORDS = 2000,
};

typedef struct job {
    size_t run; /* How many records in a row one rank has. */
    size_t cancelled_at;
    size_t received;
    size_t faults;
    clml_status statuses[MAX_RANKS];
} job;

/* Record i is i % 13 bytes of the value i. */
static bool receive(uint64_t key, const void *data, size_t bytes, void *user)
{
    job *j = user;
    uint8_t expected[13];
    memset(expected, (uint8_t)j->received, sizeof expected);
    j->faults += key != j->received / j->run || bytes != j->received % 13 ||
                 memcmp(data, expected, bytes) != 0;
    return ++j->received != j->cancelled_at;
}

static void put_own(const clml_ranks *ranks, void *user)
{
    job *j = user;
    clml_gather *gather;
    clml_status status = clml_gather_create(ranks, receive, j, &gather, NULL);
    for (size_t i = 0; status == CLML_OK && i < RECORDS; i++) {
        uint8_t data[13];
        memset(data, (uint8_t)i, sizeof data);
        if (i / j->run % ranks->count == ranks->rank) {
            status = clml_gather_put(gather, i / j->run, data, i % 13, NULL);
        }
    }
    j->statuses[ranks->rank] = status == CLML_OK ? clml_gather_finish(gather, NULL) : status;
    clml_gather_destroy(gather);
}

Test(gather, records_come_in_order_however_the_ranks_share_them)
{
    static const size_t runs[] = {1, 7, 700, RECORDS};
    for (size_t ranks = 1; ranks <= MAX_RANKS; ranks++) {
        for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
            job j = {.run = runs[i]};
            test_run_ranks(ranks, put_own, &j);
            cr_assert(j.received == RECORDS && j.faults == 0, "%zu ranks, run %zu", ranks, j.run);
            cr_assert(j.statuses[0] == CLML_OK && j.statuses[ranks - 1] == CLML_OK);
        }
    }
}

Test(gather, cancelling_reaches_every_rank)
{
    for (size_t ranks = 1; ranks <= MAX_RANKS; ranks++) {
        for (size_t at = 1; at <= RECORDS; at += RECORDS - 1) {
            job j = {.run = 1, .cancelled_at = at};
            test_run_ranks(ranks, put_own, &j);
            cr_assert_eq(j.received, at);
            cr_assert(j.statuses[0] == CLML_CANCELLED && j.statuses[ranks - 1] == CLML_CANCELLED);
        }
    }
}

Test(gather, a_falling_key_is_refused)
{
    job j = {.run = 1};
    clml_gather *gather;
    ASSERT_OK(clml_gather_create(NULL, receive, &j, &gather, &test_error));
    ASSERT_OK(clml_gather_put(gather, 5, "", 0, &test_error));
    ASSERT_FAILS(clml_gather_put(gather, 4, "", 0, &test_error), CLML_ERROR_ARGUMENT, "order");
    cr_assert_eq(j.received, 1);
    clml_gather_destroy(gather);
}
