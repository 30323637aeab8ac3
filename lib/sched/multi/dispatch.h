/* Dynamic dispatch: each independent task, such as an image, goes to the device with the shortest
 * expected wait, by its speed and the work that it has. choose_worker has the rule.
 *
 * The dispatcher has no threads. Any thread calls sched_dispatch, waits for a device and runs its
 * task there. lib/pipeline supplies the threads for a sequence of images.
 *
 * A task runs on a worker: a module's kernels, stream and buffers on one device. A GPU has several
 * workers, so that one's kernels run while another's data is copied or finished on the host. The
 * reference may have several too, which share the context's threads. */
#ifndef SCHED_MULTI_DISPATCH_H
#define SCHED_MULTI_DISPATCH_H

#include <glib.h>

#include "sched/multi/pool.h"

enum {
    SCHED_MAX_DEVICE_WORKERS = 4,
    SCHED_MAX_WORKERS = 16, /* The reference's. */
};

/* How a module's workers are made. */
typedef struct dispatch_worker_ops {
    /* `context` has one device. `close` follows whatever was stored in `*worker`. */
    clml_status (*open)(void *handle, clml_context *context, void **worker, clml_error *error);
    /* Frees the device memory that the worker keeps between tasks. */
    void (*release_buffers)(void *worker);
    void (*close)(void *worker);
    bool starts_with_one; /* Only the fastest device gets a worker before the first task. */
} dispatch_worker_ops;

/* One device's workers. */
typedef struct dispatch_device {
    size_t limit;
    size_t threads;                   /* That the reference's workers share; else 0. */
    void *workers[SCHED_MAX_WORKERS]; /* NULL until first needed. */
    double pixels[SCHED_MAX_WORKERS]; /* Of the task that each runs; 0 while it is free. */
    uint64_t started;                 /* Tasks so far, */
    double seconds;                   /* and the time of those that have ended. */
} dispatch_device;

typedef struct sched_dispatcher {
    clml_context *context;
    const dispatch_worker_ops *type;
    void *handle;
    GMutex lock; /* Guards the pool's timings and all below. */
    GCond changed;
    sched_pool pool;
    dispatch_device devices[CLML_MAX_DEVICES];
    uint64_t arrived; /* Tasks start in the order in which they arrive. */
    uint64_t started;
    double waiting_pixels;
} sched_dispatcher;

typedef struct dispatch_task {
    sched_dispatcher *dispatcher;
    clml_status (*run)(void *worker, void *user, clml_error *error);
    void *user;
    double pixels;     /* The task's size, from which its time and memory are estimated. */
    bool has_affinity; /* Only the first worker of the fastest device may run it. */
} dispatch_task;

/* Chooses the devices, and opens their first workers, which compiles the kernels. The dispatcher
 * needs sched_dispatcher_end even if this fails. */
clml_status sched_dispatcher_start(sched_dispatcher *dispatcher, clml_context *context,
                                   const char *module, const dispatch_worker_ops *type,
                                   void *handle, clml_error *error);
void sched_dispatcher_end(sched_dispatcher *dispatcher);
/* The dispatcher must be idle. Workers are opened again when tasks need them. */
void sched_dispatcher_close_workers(sched_dispatcher *dispatcher);

/* How many threads with tasks keep every device as busy as it should be. */
size_t sched_dispatcher_threads(const sched_dispatcher *dispatcher);
/* Into how many tasks to split one piece of work for the devices; 1 if that would not pay off. */
size_t sched_dispatcher_split(const sched_dispatcher *dispatcher, double operations);

/* Call it before the first task, if on the reference each runs on sched_reference_threads(). */
void sched_dispatcher_share_threads(sched_dispatcher *dispatcher);
/* An image's share of the context's threads. A large one gets all, so that only one is in memory.
 * Small ones cannot use them all, and run side by side. */
size_t sched_reference_threads(const clml_context *context, double pixels);

/* Runs the task on the calling thread. If another process has taken device memory that the task
 * planned for, it runs again. */
clml_status sched_dispatch(dispatch_task task, clml_error *error);

#endif
