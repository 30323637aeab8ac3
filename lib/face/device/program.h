/* A cascade's kernels, tile plans and tables on one device. Only its budget changes later. */
#ifndef FACE_DEVICE_PROGRAM_H
#define FACE_DEVICE_PROGRAM_H

#include "face/layout.h"
#include "face/model/cascade.h"
#include "sched/sched.h"

enum {
    FACE_MAX_CELLS = 1 << 16 /* In all planes of a tile together: corners are 16 bits. */
};

/* The layouts of planes, each with its own copy of the nodes. */
typedef enum face_layout {
    FACE_LAYOUT_STEP_1,
    FACE_LAYOUT_STEP_2,
    FACE_LAYOUT_PATCH,
    FACE_LAYOUT_COUNT,
} face_layout;

/* The most that a job takes for each purpose, unless a single tile or row of windows needs more. */
typedef struct face_budget {
    size_t image_bytes;
    size_t flag_bytes;
    size_t queue_bytes; /* For the survivors, and again for the hits. */
    size_t tile_bytes;  /* For all groups, where tiles are not in local memory. */
    size_t patch_bytes;
} face_budget;

typedef struct face_program {
    const clml_cascade *cascade;
    size_t cascade_count; /* The detector's, which share the device's memory. */
    sched scheduler;
    sched_tile tile;
    sched_tile patch;
    sched_kernel scan;
    sched_kernel finish;
    sched_kernel link;
    /* The host clusters more hits than this faster than `link` does. If 0, `link` is not built. */
    uint32_t max_linked_hits;
    face_planes planes[FACE_LAYOUT_COUNT];
    face_setup setup;
    face_budget budget;
    uint32_t unrolled_stages;     /* See unroll.h. */
    uint32_t tree_parallel_nodes; /* See tree_parallel.h. */
    rt_buffer *stages;
    rt_buffer *roots;
    rt_buffer *nodes;
    rt_buffer *leaves;
    rt_buffer *blocks;
} face_program;

/* `program` starts as {0}, and needs face_program_destroy even if this fails. */
clml_status face_program_create(face_program *program, clml_context *context,
                                const clml_cascade *cascade, size_t cascade_count,
                                clml_error *error);
/* Divides the memory that is free now between the buffers of a search. Release those first. */
void face_program_set_budget(face_program *program);
void face_program_destroy(face_program *program);

face_haar_node face_pack_haar(const cascade_node *node, face_planes planes);

/* The part of face_program_create that fills the tables, given the planes. */
clml_status face_tables_upload(face_program *program, rt_stream *stream, clml_error *error);

#endif
