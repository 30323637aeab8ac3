#include <mpi.h>

#include "common/mpi_transport.h"

/* MPI counts in ints, so larger data goes in chunks. A test makes them small. */
#ifndef TRANSPORT_CHUNK_BYTES
#define TRANSPORT_CHUNK_BYTES ((size_t)1 << 30)
#endif

enum {
    POLL_MICROSECONDS = 500 /* MPI's own waits spin, and have no deadline. */
};

static MPI_Comm status_communicator; /* Collectives match by their order within a communicator. */
static size_t own_rank;
static size_t rank_count;
static uint64_t exchanged_bytes;

static bool sum(void *values, size_t count, clml_number_type type, G_GNUC_UNUSED void *user)
{
    const MPI_Datatype types[] = {[CLML_UINT32] = MPI_UINT32_T,
                                  [CLML_UINT64] = MPI_UINT64_T,
                                  [CLML_FLOAT] = MPI_FLOAT,
                                  [CLML_DOUBLE] = MPI_DOUBLE};
    const size_t width = type == CLML_UINT32 || type == CLML_FLOAT ? 4 : 8;
    const size_t chunk = TRANSPORT_CHUNK_BYTES / width;
    for (size_t first = 0; first < count; first += chunk) {
        MPI_Allreduce(MPI_IN_PLACE, (char *)values + first * width, (int)MIN(count - first, chunk),
                      types[type], MPI_SUM, MPI_COMM_WORLD);
    }
    exchanged_bytes += rank_count > 1 ? 2 * count * width : 0;
    return true;
}

/* Joins the chunk of the result that starts at byte `start`. Gives the bytes taken from `own`. */
static size_t gather_chunk(const char *own, const uint64_t *bytes, char *chunk, bool is_for_all,
                           uint64_t start)
{
    int *counts = g_new0(int, 2 * rank_count);
    int *places = counts + rank_count;
    const uint64_t end = start + TRANSPORT_CHUNK_BYTES;
    uint64_t before = 0;
    for (size_t rank = 0; rank < rank_count; before += bytes[rank++]) {
        places[rank] = (int)(CLAMP(before, start, end) - start);
        counts[rank] = (int)(CLAMP(before + bytes[rank], start, end) - start) - places[rank];
    }
    const int count = counts[own_rank];
    if (is_for_all) {
        MPI_Allgatherv(own, count, MPI_BYTE, chunk, counts, places, MPI_BYTE, MPI_COMM_WORLD);
    } else {
        MPI_Gatherv(own, count, MPI_BYTE, chunk, counts, places, MPI_BYTE, 0, MPI_COMM_WORLD);
    }
    g_free(counts);
    return count;
}

static bool gather(const void *own, const uint64_t *bytes, void *joined, bool is_for_all,
                   G_GNUC_UNUSED void *user)
{
    const bool receives = is_for_all || own_rank == 0;
    const bool sends = is_for_all ? rank_count > 1 : own_rank != 0;
    uint64_t total = 0;
    for (size_t rank = 0; rank < rank_count; rank++) {
        total += bytes[rank];
    }
    const char *rest = own ? own : "";
    for (uint64_t start = 0; start < total; start += TRANSPORT_CHUNK_BYTES) {
        char *chunk = receives ? (char *)joined + start : NULL;
        rest += gather_chunk(rest, bytes, chunk, is_for_all, start);
    }
    exchanged_bytes += (sends ? bytes[own_rank] : 0) + (receives ? total - bytes[own_rank] : 0);
    return true;
}

/* The analyser knows MPI_Wait as a request's end, but not MPI_Test. */
/* NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker) */
static bool exchange_statuses(const uint64_t *own, uint64_t *all, gint64 deadline)
{
    MPI_Request request;
    MPI_Iallgather(own, 1, MPI_UINT64_T, all, 1, MPI_UINT64_T, status_communicator, &request);
    int is_done = 0;
    while (MPI_Test(&request, &is_done, MPI_STATUS_IGNORE),
           !is_done && g_get_monotonic_time() < deadline) {
        g_usleep(POLL_MICROSECONDS);
    }
    return is_done;
}
/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */

static void close_transport(void)
{
    MPI_Comm_free(&status_communicator);
    MPI_Finalize();
}

static void abort_job(int status)
{
    MPI_Abort(MPI_COMM_WORLD, status);
}

static size_t rank_in(MPI_Comm communicator)
{
    int rank = 0;
    MPI_Comm_rank(communicator, &rank);
    return rank;
}

static size_t local_rank(void)
{
    MPI_Comm machine;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    const size_t rank = rank_in(machine);
    MPI_Comm_free(&machine);
    return rank;
}

static const char *open_transport(mpi_transport *out)
{
    int threading = MPI_THREAD_SINGLE;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &threading);
    if (threading < MPI_THREAD_SERIALIZED) {
        MPI_Finalize();
        return "this MPI was built without support for threads";
    }
    int count = 0;
    MPI_Comm_size(MPI_COMM_WORLD, &count);
    MPI_Comm_dup(MPI_COMM_WORLD, &status_communicator);
    rank_count = count;
    own_rank = rank_in(MPI_COMM_WORLD);
    *out = (mpi_transport){
        .ranks = {sizeof(clml_ranks), own_rank, rank_count, local_rank(), sum, gather, NULL},
        .exchange_statuses = exchange_statuses,
        .close = close_transport,
        .abort = abort_job,
        .exchanged_bytes = &exchanged_bytes,
    };
    return NULL;
}

mpi_transport_opener *const MPI_TRANSPORT_OPENER = open_transport;
