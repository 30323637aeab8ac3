/* SIFT's kernels, built for one set of options on one device. */
#ifndef SIFT_DEVICE_PROGRAM_H
#define SIFT_DEVICE_PROGRAM_H

#include "sched/sched.h"
#include "sift/model/scales.h"

enum {
    SIFT_BLUR_REGISTERS = 64 /* For each work-item. NVIDIA's compiler would take twice as many. */
};

typedef struct sift_program {
    const sift_scales *scales;
    sched scheduler;
    sched_tiled blur; /* Its tile's columns are a strip's, with the halo. */
    sched_kernel search;
    sched_kernel refine;
    sched_tiled orient;
    sched_kernel sort;
    sched_tiled describe;
    sched_kernel copy; /* Built only for tiled images. */
} sift_program;

/* `program` starts as {0}, and needs sift_program_destroy even if this fails. */
clml_status sift_program_create(sift_program *program, rt_device *device, const sift_scales *scales,
                                clml_error *error);
clml_status sift_program_add_copy(sift_program *program, clml_error *error);
void sift_program_destroy(sift_program *program);

#endif
