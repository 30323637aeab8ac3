/* A small tool on apps/common/mpi_job.c, whose MPI module moves data in very small pieces. */
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "common/cli.h"
#include "common/message.h"
#include "common/mpi_job.h"

enum {
    VALUE_COUNT = 23,
    BLOCK_BYTES = 57,
};

static void print_sums(const clml_ranks *ranks)
{
    uint32_t small[VALUE_COUNT];
    uint64_t large[VALUE_COUNT];
    float singles[VALUE_COUNT];
    double doubles[VALUE_COUNT];
    for (size_t i = 0; i < VALUE_COUNT; i++) {
        small[i] = UINT32_MAX - i;
        large[i] = (uint64_t)(i + ranks->local_rank) << 32;
        singles[i] = (float)(i + ranks->rank) / 2;
        doubles[i] = (double)(i + ranks->rank) / 4;
    }
    ranks->sum(small, VALUE_COUNT, CLML_UINT32, ranks->user);
    ranks->sum(large, VALUE_COUNT, CLML_UINT64, ranks->user);
    ranks->sum(singles, VALUE_COUNT, CLML_FLOAT, ranks->user);
    ranks->sum(doubles, VALUE_COUNT, CLML_DOUBLE, ranks->user);
    for (size_t i = 0; i < VALUE_COUNT; i += VALUE_COUNT / 2) {
        printf("%d %d %g %g\n", (int)small[i], (int)(large[i] >> 32), singles[i], doubles[i]);
    }
}

/* Of three ranks, the second has nothing. */
static bool moves_blocks(const clml_ranks *ranks)
{
    const uint64_t sizes[] = {BLOCK_BYTES, 0, 2 * BLOCK_BYTES};
    char whole[3 * BLOCK_BYTES];
    for (size_t i = 0; i < sizeof whole; i++) {
        whole[i] = (char)i;
    }
    const char *blocks[] = {whole, NULL, whole + BLOCK_BYTES};
    char for_all[sizeof whole] = {0};
    char for_first[sizeof whole] = {0};
    ranks->gather(blocks[ranks->rank], sizes, for_all, true, ranks->user);
    ranks->gather(blocks[ranks->rank], sizes, mpi_job_is_root() ? for_first : NULL, false,
                  ranks->user);
    g_autoptr(GBytes) expected = g_bytes_new(whole, sizeof whole);
    g_autoptr(GBytes) told = mpi_job_broadcast(mpi_job_is_root() ? g_bytes_ref(expected) : NULL);
    return memcmp(for_all, whole, sizeof whole) == 0 &&
           (!mpi_job_is_root() || memcmp(for_first, whole, sizeof whole) == 0) &&
           g_bytes_equal(told, expected);
}

static exit_status act(const char *action, const clml_ranks *ranks)
{
    const bool is_last = ranks->rank + 1 == ranks->count;
    if (strcmp(action, "exchange") == 0) {
        message_note("once");
        print_sums(ranks);
        return moves_blocks(ranks) ? STATUS_DONE : STATUS_FAILED;
    }
    if (strcmp(action, "refuse") == 0) {
        cli_refuse("all refuse");
    }
    if (strcmp(action, "fail") == 0 && is_last) {
        message_error("one fails");
        return STATUS_FAILED;
    }
    if (strcmp(action, "die") == 0 && is_last) {
        raise(SIGKILL);
    }
    mpi_job_barrier();
    return STATUS_DONE;
}

int main(int argc, char **argv)
{
    g_set_prgname("probe");
    mpi_job_start(argc > 1);
    return cli_finish(act(argc > 1 ? argv[1] : "", mpi_job_ranks()));
}
