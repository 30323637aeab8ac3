/* A tool as one rank of an MPI job. Without --mpi it is rank 0 of 1, and all of this holds too.
 *
 * A command offers a flag "mpi" with MPI_JOB_HELP, and calls mpi_job_start. From then on
 * device_open makes collective contexts, and only rank 0's standard output, notes, warnings and
 * progress are shown. The command itself must keep the other ranks from writing files.
 *
 * A rank fails as a lone process does, by message_error and then cli_finish or cli_refuse. That
 * ends the whole job, and an error that several ranks share is printed once. */
#ifndef COMMON_MPI_JOB_H
#define COMMON_MPI_JOB_H

#include <clml/ranks.h>
#include <glib.h>

#define MPI_JOB_HELP "Share the work among the processes that mpirun starts"

/* Call it right after parsing, with or without --mpi. Exits if the job cannot be joined. */
void mpi_job_start(bool has_mpi_flag);

/* Its `sum` and `gather` are NULL without --mpi. One thread at a time may call them. */
const clml_ranks *mpi_job_ranks(void);
/* Whether this is rank 0, which writes the output. */
bool mpi_job_is_root(void);
/* What this rank has given to the collective operations and got from them. */
uint64_t mpi_job_exchanged_bytes(void);

/* Collective: replaces the values with their sums over all ranks. */
void mpi_job_sum(void *values, size_t count, clml_number_type type);
/* Collective: gives every rank what rank 0 passes. Takes over `own`, which others may leave NULL.
 */
GBytes *mpi_job_broadcast(GBytes *own);
/* Collective: returns once all have come. Call it before a failure or a stop that all ranks share,
 * if rank 0 has files to write first: a rank that ends so gives the others only a few seconds. */
void mpi_job_barrier(void);

/* Leaves the job, and gives the status that all its ranks exit with. cli_finish calls it. */
int mpi_job_end(int status);

#endif
