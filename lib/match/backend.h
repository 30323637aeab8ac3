/* Finding each descriptor's two nearest in another set: the reference and the device path. */
#ifndef MATCH_BACKEND_H
#define MATCH_BACKEND_H

#include "match/model/descriptors.h"
#include "runtime/shared.h"
#include "sched/sched.h"

/* A rectangle of pairs: rows are descriptors of A, and columns of B. A range of rows meets all the
 * columns, in order, before the next range starts. Columns start at a whole block. */
typedef struct match_range {
    const clml_descriptors *a;
    const clml_descriptors *b;
    size_t first_row;
    size_t rows;
    size_t first_column;
    size_t columns;
} match_range;

/* Both searches have set nearest[0] to nearest[rows - 1] once they have had the last columns. */
void match_reference_search(const match_range *range, match_nearest *nearest);

/* A set on the host, as shared buffers whose slices are blocks. */
typedef struct match_source {
    rt_shared *bytes;
    rt_shared *keys;
} match_source;

/* Start it as {0}. */
typedef struct match_device {
    sched scheduler;
    rt_stream *stream;
    sched_tiled search; /* With no tile if it uses tensors. */
    sched_kernel merge;
    bool uses_tensors;
    uint32_t group_rows; /* Of one task. */
    rt_buffer *partial;
    rt_buffer *results;
    /* For the search at hand. */
    size_t work_bytes; /* The most for each of the tiles, `partial` and `results`. */
    rt_store *store;   /* NULL if both sets are on the device. */
    match_source a;
    match_source b;
} match_device;

clml_status match_device_create(match_device *device, clml_context *context, clml_error *error);
/* Those that it keeps between searches. */
void match_device_release_buffers(match_device *device);
void match_device_destroy(match_device *device);

/* The most pairs that a range should hold. */
size_t match_device_range_pairs(const match_device *device);

/* The most descriptors that a range may have of each set. */
typedef struct match_sides {
    size_t rows;
    size_t columns;
} match_sides;

/* These two go around the ranges of two sets that are not empty. The second is needed even if the
 * first fails. */
clml_status match_device_begin(match_device *device, const clml_descriptors *a,
                               const clml_descriptors *b, match_sides *most, clml_error *error);
void match_device_end(match_device *device);

clml_status match_device_search(match_device *device, const match_range *range,
                                match_nearest *nearest, clml_error *error);

#endif
