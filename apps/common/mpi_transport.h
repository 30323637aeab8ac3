/* All that the tools ask of MPI. One thread at a time may call these, and MPI itself ends the job
 * when a call fails.
 *
 * mpi_transport.c is a module that only --mpi loads, because merely linking an MPI can add tenths
 * of a second to every start. */
#ifndef COMMON_MPI_TRANSPORT_H
#define COMMON_MPI_TRANSPORT_H

#include <clml/ranks.h>
#include <glib.h>

typedef struct mpi_transport {
    clml_ranks ranks;
    /* Gives every rank's number, even if some are stuck in another operation. It is called once.
     * False if they have not all come by `deadline`, a time of g_get_monotonic_time. */
    bool (*exchange_statuses)(const uint64_t *own, uint64_t *all, gint64 deadline);
    void (*close)(void);
    void (*abort)(int status); /* Ends every rank. */
    const uint64_t *exchanged_bytes;
} mpi_transport;

/* The module's one symbol. It gives NULL, or else why MPI cannot be used. */
typedef const char *mpi_transport_opener(mpi_transport *out);
extern mpi_transport_opener *const MPI_TRANSPORT_OPENER;

#endif
