/* Runs jobs on eight threads at once, for ThreadSanitizer to watch. They share the cascade,
 * the models and their data. The devices are those of the environment. */
#include <errno.h>
#include <pthread.h>
#include <string.h>

#include "faults/jobs.h"
#include "text/text_reader.h"

enum {
    THREADS = 8,
    SMALL_BLOCK_BYTES = 8,
};

typedef struct worker {
    pthread_t thread;
    attempt run;
    char **names;
} worker;

static pthread_barrier_t together;
static clml_context *shared_context;

static void run_jobs(attempt *run, char **names, pthread_barrier_t *barrier)
{
    for (; *names; names++) {
        const job *work = job_find(DEVICE_JOBS, *names);
        work = work ? work : job_find(HOST_JOBS, *names);
        if (!work) {
            die("no job is called %s", *names);
        }
        if (barrier) {
            pthread_barrier_wait(barrier);
        }
        work->run(run);
    }
}

static void *work(void *opaque)
{
    worker *self = opaque;
    pthread_barrier_wait(&together);
    self->run.context = shared_context;
    if (!shared_context) {
        MUST(clml_context_create(NULL, &self->run.context, &must_error));
    }
    run_jobs(&self->run, self->names, &together);
    if (!shared_context) {
        clml_context_destroy(self->run.context);
    }
    return NULL;
}

static clml_context *open_profiling(void)
{
    clml_context_options options = CLML_CONTEXT_OPTIONS_INIT;
    options.flags = CLML_CONTEXT_PROFILE;
    clml_context *context;
    MUST(clml_context_create(&options, &context, &must_error));
    return context;
}

int main(int argc, char **argv)
{
    if (argc < 4 || !g_strv_contains((const char *[]){"shared", "own", "blocks", NULL}, argv[2])) {
        die("Usage: thread-probe SAMPLES shared|own|blocks JOB...\nwhich says whose the context "
            "is. "
            "With blocks it is each thread's own, and even a short text is read in many blocks.");
    }
    /* GLib keeps such texts under a lock that ThreadSanitizer cannot see. A cold kernel cache needs
     * this one. */
    G_GNUC_UNUSED const char *volatile text = g_strerror(ENOENT);
    materials given = materials_make(argv[1]);
    if (strcmp(argv[2], "blocks") == 0) {
        text_set_block_bytes(SMALL_BLOCK_BYTES);
    }
    shared_context = strcmp(argv[2], "shared") == 0 ? open_profiling() : NULL;
    pthread_barrier_init(&together, NULL, THREADS);
    worker workers[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        workers[i] = (worker){.run = {.given = &given}, .names = argv + 3};
        if (pthread_create(&workers[i].thread, NULL, work, &workers[i]) != 0) {
            die("cannot start a thread");
        }
    }
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(workers[i].thread, NULL);
    }
    attempt alone = {.given = &given};
    alone.context = shared_context ? shared_context : open_profiling();
    run_jobs(&alone, argv + 3, NULL);
    for (size_t i = 0; i < THREADS; i++) {
        if (!attempt_agrees(&workers[i].run, &alone)) {
            die("thread %zu has other results than one that runs alone", i);
        }
    }
    clml_context_destroy(alone.context);
    materials_clear(&given);
    return 0;
}
