/* Reading an input on all threads when only one at a time can find where its batches end. */
#ifndef LDA_IO_BATCHES_H
#define LDA_IO_BATCHES_H

#include <clml/base.h>

enum {
    BATCH_BYTES = 1 << 18
};

/* A thread takes a batch through these steps, and then takes the next. `thread` indexes the batch's
 * memory, and thread 0 is the caller's. */
typedef struct batch_steps {
    /* One at a time. Even if it fails, what it has taken is parsed, and may fail first. */
    clml_status (*take)(void *user, size_t thread, bool *is_last, clml_error *error);
    clml_status (*parse)(void *user, size_t thread, clml_error *error);
    /* One at a time, in the order of taking. */
    clml_status (*collect)(void *user, size_t thread, clml_error *error);
    void *user;
} batch_steps;

/* Gives the failure of the first batch that fails. */
clml_status batches_run(const batch_steps *steps, size_t threads, clml_error *error);

#endif
