/* Dynamic dispatch: each independent task, such as an image, goes to the device of the pool that
 * would finish it first.
 *
 * The dispatcher has no threads. Any thread calls sched_dispatch, waits for a device and runs its
 * task there. pipeline.h supplies the threads for a stream of images.
 *
 * A task runs on a worker: a module's kernels, queue and buffers on one device. A GPU has several
 * workers, so that one's kernels run while another's data is copied or finished on the host. */
#ifndef SCHED_MULTI_DISPATCH_H
#define SCHED_MULTI_DISPATCH_H

#include <glib.h>

#include "sched/multi/pool.h"

enum {
    SCHED_MAX_DEVICE_WORKERS = 4
};

/* How a module's workers are made. */
typedef struct sched_worker_type {
    /* `context` has one device. `close` follows whatever was stored in `*worker`. */
    clml_status (*open)(void *module, clml_context *context, void **worker, clml_error *error);
    /* Frees the device memory that the worker keeps between tasks. */
    void (*release_buffers)(void *worker);
    void (*close)(void *worker);
} sched_worker_type;

/* One device's workers. */
typedef struct sched_device_workers {
    size_t limit;
    void *workers[SCHED_MAX_DEVICE_WORKERS]; /* NULL until first needed. */
    double pixels[SCHED_MAX_DEVICE_WORKERS]; /* Of the task that each runs; 0 while it is free. */
    uint64_t started;                        /* Tasks so far. */
} sched_device_workers;

typedef struct sched_dispatcher {
    clml_context *context;
    const sched_worker_type *type;
    void *module;
    GMutex lock; /* Guards the pool's timings and all below. */
    GCond changed;
    sched_pool pool;
    sched_device_workers devices[CLML_MAX_DEVICES];
    uint64_t arrived; /* Tasks start in the order in which they arrive. */
    uint64_t started;
    double waiting_pixels;
} sched_dispatcher;

typedef struct sched_task {
    sched_dispatcher *dispatcher;
    clml_status (*run)(void *worker, void *user, clml_error *error);
    void *user;
    double pixels;    /* The task's size, from which its time and memory are estimated. */
    bool needs_first; /* Only the first worker of the fastest device may run it. */
} sched_task;

/* Chooses the devices, and opens a worker on each, so that no task waits for kernels to compile.
 * The dispatcher needs sched_dispatcher_end even if this fails. */
clml_status sched_dispatcher_start(sched_dispatcher *dispatcher, clml_context *context,
                                   const char *module_name, const sched_worker_type *type,
                                   void *module, clml_error *error);
void sched_dispatcher_end(sched_dispatcher *dispatcher);
/* The dispatcher must be idle. Workers are opened again when tasks need them. */
void sched_dispatcher_close_workers(sched_dispatcher *dispatcher);

/* How many threads with tasks keep every device as busy as it should be. */
size_t sched_dispatcher_threads(const sched_dispatcher *dispatcher);
/* Into how many tasks to split one piece of work for the devices; 1 if that would not pay off. */
size_t sched_dispatcher_split(const sched_dispatcher *dispatcher, double operations);

/* Runs the task on the calling thread. If another process has taken device memory that the task
 * planned for, it runs again. */
clml_status sched_dispatch(sched_task task, clml_error *error);

#endif
