/* Generated work of the kind that each job does, for checking a driver and for tuning it. */
#ifndef SELFTEST_WORKLOAD_H
#define SELFTEST_WORKLOAD_H

#include <clml/clml.h>
#include <glib.h>

/* A step that fails gives NULL or false, and fills the error. */
typedef struct workload_steps {
    /* The input, which is always the same for given settings and size, and serves any context. */
    void *(*make)(const void *settings, size_t size, clml_error *error);
    void (*discard)(void *input);
    void *(*open)(const void *input, clml_context *context, clml_error *error);
    /* Does the work once more, and appends the result to `answer` unless that is NULL. */
    bool (*run)(void *handle, GByteArray *answer, clml_error *error);
    void (*close)(void *handle);
    /* Whether the answers of two first runs agree as the library promises. Says how they differ. */
    bool (*compare)(const GByteArray *got, const GByteArray *expected, clml_error *error);
} workload_steps;

typedef struct workload {
    const char *job; /* As a schedule names it. NULL ends a list. */
    const char *name;
    const workload_steps *steps;
    const void *settings;
    size_t size;      /* In pixels, descriptors, tokens or rows. */
    size_t full_size; /* Timed ones grow from `size` to this with the device's speed. */
} workload;

/* Small ones that reach each regime of each job, and typical ones. */
extern const workload WORKLOAD_CHECKS[];
extern const workload WORKLOAD_TIMED[];
/* Ends with NULL. */
extern const char *const WORKLOAD_JOBS[];

size_t workload_size_for(const workload *work, const clml_ceilings *ceilings);

/* Whether the context gives the C reference's answer, and the same bytes a second time. */
bool workload_check(const workload *work, clml_context *context, clml_error *error);

/* ---- For the steps ---- */

/* Records a wrong answer, as CLML_ERROR_DEVICE. WORKLOAD_FAIL is always false. */
void workload_record_failure(clml_error *error, const char *format, ...) G_GNUC_PRINTF(2, 3);
#define WORKLOAD_FAIL(error, ...) (workload_record_failure(error, __VA_ARGS__), false)

/* Its text is freed with g_free. */
typedef char *(*workload_describe_fn)(const void *item);

/* A `compare` for arrays that must be identical. `noun` is such as "box". */
bool workload_compare_exactly(const GByteArray *got, const GByteArray *expected, size_t item_bytes,
                              const char *noun, workload_describe_fn describe, clml_error *error);

/* The same numbers at every call. */
GRand *workload_random(void);

#endif
