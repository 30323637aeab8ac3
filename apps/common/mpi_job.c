#include "common/mpi_job.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/cli.h"
#include "common/message.h"
#include "common/module.h"
#include "common/mpi_transport.h"

enum {
    PATIENCE_SECONDS = 3,        /* How long a rank that has failed waits for the others to end. */
    DRAIN_MICROSECONDS = 200000, /* For the launcher to pass on the last message. */
    STATUS_BITS = 8,
    STATUS_MASK = (1 << STATUS_BITS) - 1,
};

static mpi_transport joined = {.ranks = CLML_RANKS_INIT};

/* What a launcher has told this process; a count of 0 if there is none. */
typedef struct launch {
    uint64_t rank;
    uint64_t count;
} launch;

static launch find_launch(void)
{
    static const char *const variables[][2] = {
        {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
        {"PMI_RANK", "PMI_SIZE"},
        {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        const char *rank = g_getenv(variables[i][0]);
        const char *count = g_getenv(variables[i][1]);
        if (rank && count) {
            return (launch){g_ascii_strtoull(rank, NULL, 10), g_ascii_strtoull(count, NULL, 10)};
        }
    }
    return (launch){0};
}

/* Gives NULL, or else why it cannot. */
static const char *open_transport(void)
{
    if (!HAS_MPI) {
        return "this program was built without MPI. Install Open MPI or MPICH, and build it again "
               "with -Dmpi=enabled";
    }
    /* The plug-ins of some MPIs expect its symbols to be global. */
    mpi_transport_opener *const *opener =
        module_load("clml-mpi.so", RTLD_GLOBAL, "MPI_TRANSPORT_OPENER");
    return opener ? (*opener)(&joined) : dlerror();
}

void mpi_job_start(bool has_mpi_flag)
{
    const launch told = find_launch();
    if (!has_mpi_flag) {
        /* No refusal, since a script may give each copy a job of its own. */
        if (told.count > 1 && told.rank == 0) {
            message_warning("%ju processes were started, but without --mpi each works alone",
                            (uintmax_t)told.count);
        }
        return;
    }
    const char *obstacle = open_transport();
    if (obstacle) {
        cli_refuse("--mpi: %s", obstacle);
    }
    if (told.count > 1 && joined.ranks.count == 1) {
        cli_refuse("--mpi: %ju processes were started, but they do not see each other. Use the "
                   "mpirun of the MPI that this program was built with, or srun --mpi=pmix",
                   (uintmax_t)told.count);
    }
    message_set_rank(joined.ranks.rank);
    if (!mpi_job_is_root() && !freopen("/dev/null", "w", stdout)) {
        message_error("cannot open /dev/null");
        _Exit(mpi_job_end(STATUS_FAILED));
    }
}

const clml_ranks *mpi_job_ranks(void)
{
    return &joined.ranks;
}

bool mpi_job_is_root(void)
{
    return joined.ranks.rank == 0;
}

uint64_t mpi_job_exchanged_bytes(void)
{
    return joined.exchanged_bytes ? *joined.exchanged_bytes : 0;
}

void mpi_job_sum(void *values, size_t count, clml_number_type type)
{
    if (joined.ranks.count > 1) {
        joined.ranks.sum(values, count, type, joined.ranks.user);
    }
}

GBytes *mpi_job_broadcast(GBytes *own)
{
    const clml_ranks *ranks = &joined.ranks;
    if (ranks->count == 1) {
        return own;
    }
    g_autoptr(GBytes) given = own;
    g_autofree uint64_t *sizes = g_new0(uint64_t, ranks->count);
    sizes[0] = mpi_job_is_root() ? g_bytes_get_size(given) : 0;
    mpi_job_sum(sizes, 1, CLML_UINT64);
    void *data = g_malloc(sizes[0]);
    ranks->gather(given ? g_bytes_get_data(given, NULL) : NULL, sizes, data, true, ranks->user);
    return g_bytes_new_take(data, sizes[0]);
}

void mpi_job_barrier(void)
{
    uint32_t nothing = 0;
    mpi_job_sum(&nothing, 1, CLML_UINT32);
}

/* The others may be waiting for this rank in the middle of their work. */
static G_GNUC_NORETURN void abort_job(int status)
{
    message_release_error();
    g_usleep(DRAIN_MICROSECONDS);
    joined.abort(status);
    _Exit(status);
}

int mpi_job_end(int status)
{
    if (!joined.close) {
        return status;
    }
    const uint64_t own = (uint64_t)message_error_hash() << STATUS_BITS | (uint64_t)status;
    g_autofree uint64_t *all = g_new0(uint64_t, joined.ranks.count);
    const gint64 soon = g_get_monotonic_time() + (gint64)PATIENCE_SECONDS * G_USEC_PER_SEC;
    if (!joined.exchange_statuses(&own, all, status == STATUS_DONE ? G_MAXINT64 : soon)) {
        abort_job(status);
    }
    bool is_news = true;
    int agreed = STATUS_DONE;
    for (size_t rank = 0; rank < joined.ranks.count; rank++) {
        is_news &= rank >= joined.ranks.rank || all[rank] != own;
        const int each = (int)(all[rank] & STATUS_MASK);
        agreed = agreed == STATUS_FAILED || each == STATUS_DONE ? agreed : each;
    }
    if (is_news) {
        message_release_error();
    }
    joined.close();
    joined = (mpi_transport){.ranks = CLML_RANKS_INIT};
    return agreed;
}
