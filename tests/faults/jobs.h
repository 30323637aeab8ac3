/* Small, whole uses of the public API, for the probes to run under faults and on threads. */
#ifndef TESTS_FAULTS_JOBS_H
#define TESTS_FAULTS_JOBS_H

#include <clml/clml.h>
#include <glib.h>

enum {
    DESCRIPTORS = 400
};

/* Read-only inputs, which every run shares. */
typedef struct materials {
    const char *samples; /* The folder data/samples. */
    char *annotated_folder;
    clml_picture *photo;
    clml_image head;
    clml_cascade *cascade;
    clml_features *features;
    uint8_t *descriptors; /* Two sets of DESCRIPTORS. */
    clml_corpus *corpus;
    clml_lda_model *topics;
    clml_dataset *dataset;
    clml_mlp_model *network;
} materials;

/* Uses no OpenCL. */
materials materials_make(const char *samples);
void materials_clear(materials *given);

/* One run of a job. */
typedef struct attempt {
    const materials *given;
    clml_context *context;
    /* Called as a step fails. Without it, that ends the process. */
    void (*on_failure)(const struct attempt *run, clml_status status, const char *call);
    uint64_t digest; /* Of the results. */
    double measure;  /* The sum of those whose last bits depend on how the work is cut. */
    bool has_given_up;
    bool
        queues_work; /* Its calls return before their transfers end, and use memory of their own. */
    clml_error error;
} attempt;

/* Whether the call succeeds. One that fails is tried once more, as a caller might. */
#define STEP(run, call) \
    (attempt_settle(run, call, #call) || attempt_settle(run, call, #call) || attempt_give_up(run))
bool attempt_settle(attempt *run, clml_status status, const char *call);
bool attempt_give_up(attempt *run);
void attempt_digest(attempt *run, const void *data, size_t bytes);
bool attempt_agrees(const attempt *run, const attempt *expected);
/* Digests and frees. */
void attempt_take(attempt *run, clml_bytes *bytes);
void attempt_take_features(attempt *run, clml_features *features);

typedef struct job {
    const char *name;
    void (*run)(attempt *run);
} job;

/* Both end with a NULL name. The first need a context. */
extern const job DEVICE_JOBS[];
extern const job HOST_JOBS[];
const job *job_find(const job *jobs, const char *name);

/* Those of analyst_jobs.c. */
void text_classes(attempt *run);
void dated_tables(attempt *run);

/* Those of cascade_jobs.c, and the temporary folder that they read. */
void annotation_files(attempt *run);
void train_cascade(attempt *run);
char *annotated_folder_make(void);
void annotated_folder_remove(const char *folder);

/* Those of tensor_jobs.c. */
void tensor_windows(attempt *run);
void tensor_products(attempt *run);
void tensor_files(attempt *run);

clml_status export_topics(const clml_lda_model *model, const clml_corpus *corpus,
                          clml_lda_export_format format, clml_bytes **out, clml_error *error);

clml_image image_part(const clml_image *image, uint32_t x, uint32_t y, uint32_t width,
                      uint32_t height);

G_GNUC_NORETURN void die(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* For calls that cannot be expected to fail, which are given `&must_error`. */
#define MUST(call) ((call) == CLML_OK ? (void)0 : die("%s: %s", #call, must_error.message))
extern _Thread_local clml_error must_error;

#endif
