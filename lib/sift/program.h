/* SIFT's kernels, built for one set of options on one device. */
#ifndef SIFT_PROGRAM_H
#define SIFT_PROGRAM_H

#include "sched/sched.h"
#include "sift/scales.h"

/* A kernel whose groups need working memory. */
typedef struct sift_step {
    sched_kernel kernel;
    sched_tile memory;
    rt_buffer *scratch;
} sift_step;

typedef struct sift_program {
    const sift_scales *scales;
    sched scheduler;
    sift_step blur;
    sched_kernel search;
    sched_kernel refine;
    sift_step orient;
    sched_kernel sort;
    sift_step describe;
} sift_program;

/* `program` starts as {0}, and needs sift_program_destroy even if this fails. */
clml_status sift_program_create(sift_program *program, clml_context *context,
                                const sift_scales *scales, clml_error *error);
void sift_program_destroy(sift_program *program);

#endif
